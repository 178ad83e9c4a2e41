//! The named ways in which cells touch.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adjacency {
    King,
    Rook,
    Knight,
    /// Axial: each row lies half a cell to the right of the row above it.
    Hex,
}

const fn steps<const N: usize>(pairs: [(i64, i64); N]) -> [Cell; N] {
    let mut steps = [Cell::new(0, 0); N];
    let mut at = 0;
    while at < N {
        steps[at] = Cell::new(pairs[at].0, pairs[at].1);
        at += 1;
    }
    steps
}

const KING: &[Cell] =
    &steps([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]);
const ROOK: &[Cell] = &steps([(-1, 0), (0, -1), (0, 1), (1, 0)]);
const KNIGHT: &[Cell] =
    &steps([(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]);
const HEX: &[Cell] = &steps([(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]);

impl Adjacency {
    pub(crate) const ALL: [Self; 4] = [Self::King, Self::Rook, Self::Knight, Self::Hex];

    /// The `param` whose value tells the reader how rows are typed.
    pub(crate) const PARAM: &str = "adjacency";

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Rook => "rook",
            Self::Knight => "knight",
            Self::Hex => "hex",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|adjacency| adjacency.name() == name)
    }

    /// In ascending order.
    pub(crate) fn steps(self) -> &'static [Cell] {
        match self {
            Self::King => KING,
            Self::Rook => ROOK,
            Self::Knight => KNIGHT,
            Self::Hex => HEX,
        }
    }
}
