//! Marking the key of any model whose answer, its first `find`, can be typed as a grid: a value for
//! each cell, or some of the cells. The judge names the first rule that the key breaks.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::audit::differences;
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::input::{self};
use crate::instance::{Entries, Instance, Key, Value};
use crate::language;
use crate::record::{Halt, Marking, Record, Status};
use crate::solve::Model;

pub(super) fn not_a_grid(key: &Key) -> Marking {
    let cause = "this model's answer is not a grid, so its key cannot be read";
    Marking::Unreadable(Error::new(cause).in_file(&key.file))
}

impl Model {
    /// `None` if a limit left the verdict open.
    pub(super) fn mark(
        &self,
        instance: &Instance,
        key: &Key,
        record: &Record,
        budget: Budget<'_>,
    ) -> Result<Option<Marking>, Halt> {
        // With every variable at its greatest, a subset has every member that it can have.
        let (flat, unknowns) = language::ground(&self.program, instance, budget)?;
        let greatest = unknowns.decode(&flat.domains.iter().map(|d| d.max()).collect_vec());
        let least = flat.decisions.iter().map(|&var| flat.domain(var).min()).min();
        let Some(entries) = greatest.first().and_then(|first| entries(first, least)) else {
            return Ok(Some(not_a_grid(key)));
        };
        let grid = match input::key_grid(key, entries, instance) {
            Ok(grid) => grid,
            Err(error) => return Ok(Some(Marking::Unreadable(error))),
        };
        let misfit = instance.board().and_then(|board| input::misfit(&grid, board));
        let typed = Typed { key, grid: &grid, instance };
        Ok(match misfit.map_or_else(|| typed.answer(&greatest[0]), |fault| Err(differs(fault))) {
            Err(marking) => Some(marking),
            Ok(answer) if greatest.len() == 1 => {
                let ruling = language::judge(&self.program, instance, &[answer], budget)?;
                Self::by_judge(ruling, record)
            }
            Ok(answer) => self.by_comparison(key, answer, record),
        })
    }

    fn by_judge(ruling: Result<Option<i64>, String>, record: &Record) -> Option<Marking> {
        let fault = match ruling {
            Err(broken) => Some(broken),
            Ok(None) => None,
            Ok(Some(own)) => {
                let best = record.objective.filter(|_| record.status == Status::Optimal)?;
                (own != best).then(|| format!("the objective is {own}, and the best is {best}"))
            }
        };
        Some(Marking::of(fault))
    }

    /// A key has no values for the other `find`s, and the judge needs them all.
    fn by_comparison(&self, key: &Key, answer: Value, record: &Record) -> Option<Marking> {
        let (_, answer) = self.program.present(&[answer]).pop()?;
        let mut known = record.solution.iter().chain(&record.rival).map(|it| &it.values[0].1);
        let fault = match (record.status, record.unique) {
            (Status::Unknown, _) => return None,
            (Status::Infeasible, _) => {
                Some("some rule is broken, as the puzzle has no solution".to_owned())
            }
            _ if known.clone().contains(&answer) => None,
            (_, None) => return None,
            (_, Some(true)) => {
                let place = differences(&answer, known.next()?).first()?.to_string();
                Some(format!("{place} is not as in the solution"))
            }
            (_, Some(false)) => {
                let cause = "with several solutions and several `find`s, a key cannot be judged";
                return Some(Marking::Unreadable(Error::new(cause).in_file(&key.file)));
            }
        };
        Some(Marking::of(fault))
    }
}

/// What a grid that spells such an answer holds, if one can. No unknown is below `least`.
fn entries(answer: &Value, least: Option<i64>) -> Option<Entries> {
    match answer {
        Value::Set(members) => matches!(members.first()?, Value::Pair(_)).then_some(Entries::Int),
        Value::Map(map) => match map.iter().next()? {
            (Value::Pair(_), Value::Int(_)) if least > Some(0) => Some(Entries::Positive),
            (Value::Pair(_), Value::Int(_)) => Some(Entries::Int),
            (Value::Pair(_), Value::Word(_)) => Some(Entries::Word),
            _ => None,
        },
        _ => None,
    }
}

fn differs(fault: String) -> Marking {
    Marking::of(Some(fault))
}

const ONE: Square<Value> = Square::Filled(Value::Int(1));
const ZERO: Square<Value> = Square::Filled(Value::Int(0));

/// A key that has been read as a grid.
struct Typed<'a> {
    key: &'a Key,
    grid: &'a Grid<Value>,
    instance: &'a Instance,
}

impl Typed<'_> {
    /// The answer that it spells over the cells of `greatest`, or else what is wrong with it.
    fn answer(&self, greatest: &Value) -> Result<Value, Marking> {
        let square = |cell: &Value| self.grid.get(cell.cell());
        if let Value::Map(map) = greatest {
            self.nothing_beyond(&map.keys, None)?;
            let missing = |cell| differs(format!("{cell} has no value"));
            let value = |cell| square(cell).value().cloned().ok_or_else(|| missing(cell));
            return Ok(Value::map(map.keys.clone(), map.keys.iter().map(value).try_collect()?));
        }
        let cells = greatest.members();
        let sign = self.sign(&cells.iter().map(Value::cell).collect_vec())?;
        self.nothing_beyond(cells, Some(&sign))?;
        Ok(Value::Set(cells.iter().filter(|cell| *square(cell) == sign).cloned().collect()))
    }

    /// How the chosen ones among `cells` are marked: as a hole is, or with 1 among 0s and blanks.
    fn sign(&self, cells: &[Cell]) -> Result<Square<Value>, Marking> {
        let square = |cell: Cell| self.grid.get(cell);
        let is_bit = |cell| [ONE, ZERO, Square::Blank].contains(square(cell));
        let is_untouched =
            |cell| self.instance.board().is_some_and(|it| it.get(cell) == square(cell));
        let mut cells = cells.iter().copied();
        let (sign, doubt) = if cells.clone().any(|cell| square(cell).is_hole()) {
            (Square::Hole, cells.find(|&cell| *square(cell) == ONE && !self.is_copied(cell)))
        } else if cells.clone().all(is_untouched) {
            (Square::Hole, None)
        } else {
            (ONE, cells.find(|&cell| !is_bit(cell)))
        };
        let Some(cell) = doubt else { return Ok(sign) };
        let first = self.key.text.lines().next().unwrap_or_default();
        let error = Error::new(format!("it is not clear whether this key chooses {cell}"))
            .help("mark the chosen cells with `#`, or else write 1 for them and 0 for the others")
            .at(self.key.line, first, 0..first.len());
        Err(Marking::Unreadable(error.in_file(&self.key.file)))
    }

    /// Outside the answer's `cells`, a key may repeat the puzzle, draw a wall or leave a gap.
    fn nothing_beyond(&self, cells: &[Value], sign: Option<&Square<Value>>) -> Result<(), Marking> {
        let inside: FxHashSet<_> = cells.iter().map(Value::cell).collect();
        let puzzle = self.instance.board().unwrap_or(self.grid);
        let beyond = puzzle.cells().filter(|(cell, _)| !inside.contains(cell)).collect_vec();
        // Where the other clues are left out, a 1 is no clue either.
        let keeps_clues =
            beyond.iter().all(|&(cell, own)| own.value().is_none() || self.is_copied(cell));
        // `x` and `*` read as `#` does, but only `#` draws a wall.
        let unwalled = (sign.is_some() && !beyond.is_empty()).then(|| {
            let key = Key { text: self.key.text.replace('#', "."), ..self.key.clone() };
            input::key_grid(&key, Entries::Int, self.instance).ok()
        });
        let unwalled = unwalled.flatten().filter(|grid| is_same_size(grid, self.grid));
        let is_astray = |&(cell, own): &(Cell, &Square<Value>)| match self.grid.get(cell) {
            Square::Hole => {
                let is_wall = unwalled.as_ref().is_none_or(|grid| !grid.get(cell).is_hole());
                sign.is_some_and(Square::is_hole) && (own.value().is_none() || !is_wall)
            }
            Square::Blank | Square::Filled(Value::Int(0)) => false,
            square => !self.is_copied(cell) || sign == Some(square) && !keeps_clues,
        };
        beyond.into_iter().find(is_astray).map_or(Ok(()), |(cell, _)| {
            Err(differs(format!("{cell} is marked, but it cannot be part of the answer")))
        })
    }

    /// Whether the key only repeats what one of the puzzle's grids has here.
    fn is_copied(&self, cell: Cell) -> bool {
        let spelt = |grid: &Grid<Value>| grid.get(cell).value().map(Value::to_string);
        self.instance
            .grids()
            .any(|grid| is_same_size(grid, self.grid) && spelt(grid) == spelt(self.grid))
    }
}

fn is_same_size(one: &Grid<Value>, other: &Grid<Value>) -> bool {
    (one.height(), one.width()) == (other.height(), other.width())
}
