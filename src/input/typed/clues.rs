//! What was read for one `given`, with the spot where each of its entries stands.

use itertools::Itertools;

use super::fields::{Field, Rows};
use super::marks::{Legend, Mark};
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Given, Shape, Spot, Value};

/// Its entries are still whole, if they are in parts.
pub(crate) struct Found {
    pub(crate) given: Given,
    pub(crate) spots: Vec<(Value, Spot)>,
}

impl Found {
    /// With no entry traced to its place in the text.
    pub(crate) fn unplaced(given: Given) -> Self {
        Self { given, spots: Vec::new() }
    }

    pub(crate) fn value(value: Value) -> Self {
        Self::unplaced(Given::Value(value))
    }

    /// A grid, and the rows that it was read from. If labels or padding were cut off, only the clues
    /// can be matched with their fields, and not the blanks.
    pub(super) fn grid(
        grid: Grid<Value>,
        Rows { rows, .. }: &Rows<'_>,
        legend: Legend<'_>,
    ) -> Self {
        let fields = || rows.iter().flatten();
        let spot = |(cell, field): (Cell, &Field<'_>)| (Value::Pair(cell), field.spot());
        let spots = if rows.len() == grid.height() && rows.iter().all(|it| it.len() == grid.width())
        {
            Cell::rectangle(grid.height(), grid.width()).zip(fields()).map(spot).collect()
        } else {
            let is_clue = |it: &&Field<'_>| matches!(legend.read(it.text()), Some(Mark::Value(_)));
            let cells = grid.filled().map(|(cell, _)| cell).collect_vec();
            cells.into_iter().rev().zip(fields().rev().filter(is_clue)).map(spot).collect()
        };
        Self { given: Given::Grid(grid), spots }
    }

    /// From the grid that `corners` or `points` were typed as, to their own map.
    pub(crate) fn keyed_by(self, shape: &Shape) -> Result<Self, Error> {
        let Given::Grid(typed) = &self.given else { return Ok(self) };
        let (rows, columns) = (typed.height(), typed.width());
        let (height, width, key): (_, _, fn(Cell) -> Value) = match shape {
            Shape::Corners(_) if rows.min(columns) > 1 => (rows - 1, columns - 1, Value::Corner),
            Shape::Points(_) if rows % 2 == 1 && columns % 2 == 1 => {
                (rows.div_ceil(2), columns.div_ceil(2), cells_at)
            }
            Shape::Corners(_) => {
                return Err(Error::new("a grid of corners has at least two rows and two columns"));
            }
            Shape::Points(_) => {
                let cause = format!("this grid is {rows}x{columns}, but both numbers must be odd");
                let help =
                    "type an entry for each cell, each border between two, and each inner corner";
                return Err(Error::new(cause).help(help));
            }
            _ => return Ok(self),
        };
        let map = map_of(typed.filled().map(|(at, value)| (key(at), value.clone())));
        let spots = self.spots.into_iter().map(|(at, spot)| (key(at.cell()), spot)).collect();
        Ok(Self { given: Given::Clues { map, board: Some(blank_board(height, width)) }, spots })
    }
}

/// The cells that touch a place of the grid that has 2h - 1 rows of 2w - 1.
pub(crate) fn cells_at(Cell { row, column }: Cell) -> Value {
    let touching = |at: i64| (at + 1) / 2..=at / 2 + 1;
    let cells = touching(row).cartesian_product(touching(column));
    Value::set(cells.map(|(row, column)| Value::Pair(Cell::new(row, column))))
}

/// No key comes twice.
pub(crate) fn map_of(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
    let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().sorted().unzip();
    Value::map(keys.into(), values.into())
}

pub(crate) fn blank_board(height: usize, width: usize) -> Grid<Value> {
    Grid::new(width, vec![Square::Blank; height * width])
}
