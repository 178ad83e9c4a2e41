//! Marking the key of any model whose answer, its first `find`, can be typed as a grid: a value for
//! each cell, or some of the cells. The judge names the first rule that the key breaks.

use itertools::Itertools;

use super::Model;
use super::audit::differences;
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::input::{self, Entries};
use crate::language;
use crate::record::{Halt, Instance, Key, Marking, Record, Status, Value};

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
        Ok(match misfit.map_or_else(|| answer(&grid, &greatest[0]), Err) {
            Err(fault) => Some(Marking::of(Some(fault))),
            Ok(answer) if greatest.len() == 1 => self.by_judge(instance, answer, record),
            Ok(answer) => self.by_comparison(key, answer, record),
        })
    }

    fn by_judge(&self, instance: &Instance, answer: Value, record: &Record) -> Option<Marking> {
        let fault = match language::judge(&self.program, instance, &[answer]) {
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

/// The answer that a grid spells, over the cells of `greatest`. A chosen cell is marked as a hole is,
/// or with 1 where all are 0 or 1.
fn answer(grid: &Grid<Value>, greatest: &Value) -> Result<Value, String> {
    let square = |cell: &Value| grid.get(cell.cell());
    if let Value::Map(map) = greatest {
        let value = |cell| square(cell).value().cloned().ok_or(format!("{cell} has no value"));
        return Ok(Value::map(map.keys.clone(), map.keys.iter().map(value).try_collect()?));
    }
    let cells = greatest.members().iter();
    let is_bit = |cell| matches!(square(cell), Square::Filled(Value::Int(0 | 1)));
    let chosen = if cells.clone().all(is_bit) { Square::Filled(true.into()) } else { Square::Hole };
    Ok(Value::Set(cells.filter(|cell| *square(cell) == chosen).cloned().collect()))
}
