//! The patterns that a puzzle's clues can make.

use super::Cell;
use crate::error::Error;

/// The pattern that the clues of a new puzzle make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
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
    /// The image of a point. `ends` are the sums of the first and the last coordinate, down and across.
    pub(crate) fn image(self, (y, x): (i64, i64), (down, across): (i64, i64)) -> (i64, i64) {
        match self {
            Self::None => (y, x),
            Self::Turn => (down - y, across - x),
            Self::Mirror => (y, across - x),
        }
    }

    pub(crate) fn lacking(cell: Cell) -> Error {
        Error::new(format!("the shape lacks this symmetry: no cell is opposite {cell}"))
            .help("choose another --symmetry, or give a --mask that has it")
    }
}
