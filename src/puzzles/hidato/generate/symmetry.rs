//! Which cells are clues together or not at all.

use itertools::Itertools;

use super::super::read::Puzzle;
use crate::budget::{Budget, Pacer};
use crate::grid::{Adjacency, Cell, Symmetry};
use crate::record::Halt;

impl Symmetry {
    /// Each cell with its image, every pair once. A cell that is its own image is paired with itself.
    pub(super) fn pairs(self, shape: &Puzzle, budget: Budget<'_>) -> Result<Vec<[usize; 2]>, Halt> {
        // Where a cell is on paper, across in half cells.
        let slant = i64::from(shape.adjacency == Adjacency::Hex);
        let point = |cell: &Cell| (cell.row, 2 * cell.column + slant * cell.row);
        let points = shape.cells.iter().map(point).collect_vec();
        let ends = |axis: fn(&(i64, i64)) -> i64| {
            points.iter().map(axis).minmax().into_option().map_or(0, |(low, high)| low + high)
        };
        let (down, across) = (ends(|point| point.0), ends(|point| point.1));
        let (mut pairs, pacer) = (Vec::new(), Pacer::new(budget));
        for (cell, &(y, x)) in points.iter().enumerate() {
            pacer.spend(1)?;
            let image = points.binary_search(&self.image((y, x), (down, across)));
            let image = image.map_err(|_| Self::lacking(shape.cells[cell]))?;
            if cell <= image {
                pairs.push([cell, image]);
            }
        }
        Ok(pairs)
    }
}
