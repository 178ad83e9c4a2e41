//! The grid words: an instance's geometry, all of it known before solving.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use crate::grid::{Adjacency, Cell, Grid};
use crate::instance::{Given, Instance, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GridWord {
    Whole(Whole),
    /// The cells of this `given`, blanks included.
    Area(usize),
    /// The labels of this `given`'s rows, or with `false` of its columns.
    Labels(usize, bool),
    /// The cells with equal labels in a map, which is this `given` if it is one.
    Regions(Option<usize>),
    Windows,
    Beside,
    Around,
    Steps,
    Sides,
}

/// The words that take no argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whole {
    Cells,
    Width,
    Height,
    Rows,
    Columns,
    Boxes,
    Borders,
    Links,
}

pub(super) struct Board<'a> {
    pub(super) instance: &'a Instance,
    wholes: [OnceCell<Result<Value, String>>; 8],
}

impl<'a> Board<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        Self { instance, wholes: Default::default() }
    }

    /// The word's value, or why it has none.
    pub(super) fn word(&self, word: GridWord, operands: &[Value]) -> Result<Value, String> {
        Ok(match (word, operands) {
            (GridWord::Whole(whole), []) => {
                return self.wholes[whole as usize].get_or_init(|| self.whole(whole)).clone();
            }
            (GridWord::Area(given), []) => {
                cells(self.given_grid(given).cells().map(|(cell, _)| cell))
            }
            (GridWord::Labels(given, are_of_rows), []) => {
                let grid = self.given_grid(given);
                let own = grid.labels().map(|it| if are_of_rows { &it.side } else { &it.top });
                let label = |at: usize| match own.and_then(|own| own.get(at)) {
                    Some(label) => Value::word(label),
                    None => Value::word(&(at + 1).to_string()),
                };
                Value::List(
                    (0..if are_of_rows { grid.height() } else { grid.width() })
                        .map(label)
                        .collect(),
                )
            }
            (GridWord::Regions(given), [labels]) => self.regions(given, labels)?,
            (GridWord::Windows, [height, width, held @ ..]) => {
                self.windows(height.int(), width.int(), held.first().map(Value::cell))?
            }
            (GridWord::Beside, [cell]) => cells(self.neighbours(cell.cell(), Adjacency::Rook)),
            (GridWord::Around, [cell]) => cells(self.neighbours(cell.cell(), Adjacency::King)),
            (GridWord::Steps, [name]) => steps(&name.to_string())?,
            (GridWord::Sides, [cell]) => Value::set(sides(cell.cell())),
            _ => unreachable!("the type check counts the operands"),
        })
    }

    /// About how many values' worth of memory the word would newly take.
    pub(super) fn size_of(&self, word: GridWord, operands: &[Value]) -> usize {
        let squares = |grid: &Grid<Value>| grid.height() * grid.width();
        match (word, operands) {
            (GridWord::Whole(whole), _) if self.wholes[whole as usize].get().is_some() => 0,
            (GridWord::Whole(Whole::Width | Whole::Height), _) => 0,
            // There are two links to a cell, and each takes as much as four values.
            (GridWord::Whole(Whole::Borders | Whole::Links), _) => 8 * self.grid().cells().count(),
            (GridWord::Whole(_), _) => squares(self.grid()),
            (GridWord::Area(given) | GridWord::Labels(given, _), _) => {
                squares(self.given_grid(given))
            }
            (GridWord::Regions(_), [labels]) => 4 * labels.as_map().keys.len(),
            (GridWord::Windows, [height, width, held @ ..]) => {
                let (height, width) = (height.int(), width.int());
                let [down, across] = self.placings(height, width, held.first().map(Value::cell));
                let area = height.saturating_mul(width) as usize;
                (down.count() * across.count()).saturating_mul(area.saturating_add(2))
            }
            _ => 0,
        }
    }

    /// The filled cells of a grid. Where they are just `cells`, the two share their memory.
    pub(super) fn filled_cells(&self, grid: &Grid<Value>) -> Arc<[Value]> {
        let filled = grid.filled().map(|(cell, _)| cell);
        let is_all = filled.clone().eq(self.grid().cells().map(|(cell, _)| cell));
        match is_all.then(|| self.word(GridWord::Whole(Whole::Cells), &[])) {
            Some(Ok(Value::Set(cells))) => cells,
            _ => in_place(filled.map(Value::Pair)),
        }
    }

    fn grid(&self) -> &'a Grid<Value> {
        self.instance.board().expect("the type check demands a grid for this word")
    }

    fn given_grid(&self, index: usize) -> &'a Grid<Value> {
        match &self.instance.givens()[index] {
            Given::Grid(grid) => grid,
            _ => unreachable!("the type check knows which givens are grids"),
        }
    }

    fn whole(&self, whole: Whole) -> Result<Value, String> {
        let grid = self.grid();
        let (height, width) = (grid.height() as i64, grid.width() as i64);
        let all = || grid.cells().map(|(cell, _)| cell);
        let blocks = |tall: i64, wide: i64| {
            let corners = Cell::rectangle((height / tall) as usize, (width / wide) as usize);
            let corner = |at: Cell| Cell::new((at.row - 1) * tall + 1, (at.column - 1) * wide + 1);
            Value::List(corners.map(|at| cells(self.block(corner(at), tall, wide))).collect())
        };
        Ok(match whole {
            Whole::Cells => Value::Set(in_place(all().map(Value::Pair))),
            Whole::Width => Value::Int(width),
            Whole::Height => Value::Int(height),
            Whole::Rows => blocks(1, width),
            Whole::Columns => blocks(height, 1),
            Whole::Boxes if height != width => {
                return Err(format!(
                    "only a square grid has boxes, and this one is {height}x{width}"
                ));
            }
            Whole::Boxes => {
                let tall = (1..=width.isqrt()).rfind(|tall| width % tall == 0).unwrap_or(1);
                // Grids that overlap, as in a Samurai Sudoku, only have a square around them.
                let holes = width * width - all().count() as i64;
                if tall * tall != width && holes > width {
                    return Err(format!(
                        "only a square grid has boxes, and this one has {holes} holes"
                    ));
                }
                blocks(tall, width / tall)
            }
            Whole::Borders => {
                // Each corner's border to the east and then to the south, so that they ascend.
                let corners = Cell::rectangle(grid.height() + 1, grid.width() + 1);
                let ways = [(Cell::EAST, Cell::NORTH), (Cell::SOUTH, Cell::WEST)];
                let borders =
                    corners.cartesian_product(ways).filter_map(|(at, (along, across))| {
                        let ends = [at, at.plus(along)?].map(Value::Corner);
                        (self.has(at) || self.has(at.plus(across)?))
                            .then(|| Value::Link(ends.into()))
                    });
                Value::Set(borders.collect())
            }
            Whole::Links => {
                let links =
                    all().cartesian_product([Cell::EAST, Cell::SOUTH]).filter_map(|(at, step)| {
                        let ends = [at, at.plus(step).filter(|&to| self.has(to))?];
                        Some(Value::Link(ends.map(Value::Pair).into()))
                    });
                Value::Set(links.collect())
            }
        })
    }

    fn has(&self, cell: Cell) -> bool {
        !self.grid().get(cell).is_hole()
    }

    fn neighbours(&self, cell: Cell, adjacency: Adjacency) -> impl Iterator<Item = Cell> {
        adjacency.steps().iter().filter_map(move |&step| cell.plus(step)).filter(|&to| self.has(to))
    }

    fn block(&self, corner: Cell, height: i64, width: i64) -> impl Iterator<Item = Cell> {
        let shift = Cell::new(corner.row - 1, corner.column - 1);
        let block = Cell::rectangle(height as usize, width as usize);
        block.filter_map(move |cell| cell.plus(shift)).filter(|&cell| self.has(cell))
    }

    /// The rows and the columns where a window of this size can start, if it must hold `held`.
    fn placings(&self, height: i64, width: i64, held: Option<Cell>) -> [RangeInclusive<i64>; 2] {
        let starts = |size: usize, window: i64, held: Option<i64>| {
            let last = if window < 1 { 0 } else { size as i64 - window + 1 };
            let first = |held: i64| held.saturating_sub(window).saturating_add(1).max(1);
            held.map_or(1..=last, |held| first(held)..=last.min(held))
        };
        [
            starts(self.grid().height(), height, held.map(|cell| cell.row)),
            starts(self.grid().width(), width, held.map(|cell| cell.column)),
        ]
    }

    fn windows(&self, height: i64, width: i64, held: Option<Cell>) -> Result<Value, String> {
        if height < 1 || width < 1 {
            return Err(format!("a window cannot be {height}x{width}"));
        }
        let [down, across] = self.placings(height, width, held);
        let window = |(row, column)| cells(self.block(Cell::new(row, column), height, width));
        let is_whole = |window: &Value| window.members().len() as i64 == height * width;
        Ok(Value::List(down.cartesian_product(across).map(window).filter(is_whole).collect()))
    }

    fn regions(&self, given: Option<usize>, labels: &Value) -> Result<Value, String> {
        let size = |grid: &Grid<Value>| format!("{}x{}", grid.height(), grid.width());
        if let Some(own) = given.map(|given| size(self.given_grid(given))) {
            let first = size(self.grid());
            if own != first {
                return Err(format!("this grid of labels is {own}, but the first grid is {first}"));
            }
        }
        let regions =
            labels.as_map().iter().map(|(key, label)| (label, key.clone())).into_group_map();
        Ok(Value::List(
            regions.into_values().map(|keys| Value::Set(keys.into())).sorted().collect(),
        ))
    }
}

/// Counts the values first, so that a large grid is never held twice while it is collected.
pub(super) fn in_place(mut values: impl Iterator<Item = Value> + Clone) -> Arc<[Value]> {
    (0..values.clone().count()).map(|_| values.next().expect("they were counted")).collect()
}

/// They come in reading order.
fn cells(cells: impl Iterator<Item = Cell>) -> Value {
    Value::Set(cells.map(Value::Pair).collect())
}

pub(super) fn step_set(adjacency: Adjacency) -> Value {
    cells(adjacency.steps().iter().copied())
}

fn steps(name: &str) -> Result<Value, String> {
    Adjacency::named(name).map(step_set).ok_or_else(|| unknown_steps(name))
}

pub(super) fn unknown_steps(name: &str) -> String {
    let names =
        Adjacency::ALL.iter().map(|adjacency| format!("\"{}\"", adjacency.name())).join(", ");
    format!("`steps` takes one of {names}, not \"{name}\"")
}

fn sides(cell: Cell) -> impl Iterator<Item = Value> {
    let corner = move |down, right| cell.plus(Cell::new(down, right)).map(Value::Corner);
    [((0, 0), (0, 1)), ((0, 0), (1, 0)), ((0, 1), (1, 1)), ((1, 0), (1, 1))]
        .into_iter()
        .filter_map(move |(a, b)| Some(Value::link(corner(a.0, a.1)?, corner(b.0, b.1)?)))
}
