//! The rectangle that a board is seen to fill.
//!
//! The cells of a hex grid are axial, so its squares make a slanted shape with holes at two corners.
//! Its frame is the staggered rows that a person sees. A position in a frame stays the same when the
//! grid is resized, gains holes or changes its adjacency.

use itertools::Itertools;
use serde::Serialize;

use crate::grid::{Adjacency, Cell, Grid, Square};
use crate::instance::{Instance, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) size: Size,
    /// If it is hex, how far to the right its leftmost cell is, in half cells.
    left: Option<i64>,
}

impl Frame {
    pub(super) fn of(grid: &Grid<Value>, instance: &Instance) -> Self {
        let across = grid.cells().map(|(cell, _)| 2 * cell.column + cell.row);
        let span = across.minmax().into_option().filter(|_| is_hex(instance));
        let columns = span.map_or(grid.width(), |(left, right)| (right - left) as usize / 2 + 1);
        Self { size: Size { rows: grid.height(), columns }, left: span.map(|(left, _)| left) }
    }

    /// The frame in which the instance, with its present adjacency, has this size.
    pub(super) fn resized(self, size: Size, instance: &Instance) -> Self {
        Self { size, left: is_hex(instance).then_some(self.left.unwrap_or(3)) }
    }

    /// The same frame, for a grid that has a square for all of it.
    pub(super) fn widened(self) -> Self {
        let shift = 1 - self.cell(Cell::new(self.size.rows as i64, 1)).column;
        Self { left: self.left.map(|left| left + 2 * shift), ..self }
    }

    pub(super) fn positions(self) -> impl Iterator<Item = Cell> {
        Cell::rectangle(self.size.rows, self.size.columns)
    }

    /// The cell at a position. If it is hex, that may be off its grid.
    pub(super) fn cell(self, Cell { row, column }: Cell) -> Cell {
        Cell::new(row, column + self.left.map_or(0, |left| (left - row - 1).div_euclid(2)))
    }

    /// The grid in another frame, which has been [widened](Self::widened). A new position gets `fresh`.
    pub(super) fn refit(self, grid: &Grid<Value>, to: Self, fresh: &Square<Value>) -> Grid<Value> {
        let width = to.cell(Cell::new(1, to.size.columns as i64)).column as usize;
        let mut fitted = Grid::new(width, vec![Square::Hole; width * to.size.rows]);
        for at in to.positions() {
            let is_old = at.is_within(self.size.rows, self.size.columns);
            fitted.set(to.cell(at), if is_old { grid.get(self.cell(at)) } else { fresh }.clone());
        }
        fitted
    }
}

pub(super) fn is_hex(instance: &Instance) -> bool {
    instance.adjacency() == Some(Adjacency::Hex)
}
