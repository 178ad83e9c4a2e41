//! Which cells are clues together or not at all.

use itertools::Itertools;

use super::super::read::Puzzle;
use crate::budget::{Budget, Pacer};
use crate::error::Error;
use crate::grid::{Adjacency, Cell};
use crate::record::Halt;

/// The pattern that the clues of a new puzzle make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// The clues may be anywhere
    None,
    /// The same after a half turn
    Turn,
    /// The same with left and right swapped
    Mirror,
}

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
            let image = match self {
                Self::None => (y, x),
                Self::Turn => (down - y, across - x),
                Self::Mirror => (y, across - x),
            };
            let image = points.binary_search(&image).map_err(|_| {
                let cell = shape.cells[cell];
                Error::new(format!("the shape lacks this symmetry: no cell is opposite {cell}"))
                    .help("choose another --symmetry, or give a --mask that has it")
            })?;
            if cell <= image {
                pairs.push([cell, image]);
            }
        }
        Ok(pairs)
    }
}
