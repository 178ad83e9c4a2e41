//! The cells of a small king's grid as the bits of one vector register.
//!
//! The even rows lie in one half and the odd rows in the other, each followed by a bit that is no
//! cell. So no step carries from half to half or wraps round a row, and none needs a mask.
//!
//! A test of a set gives [`ALL`] or [`NONE`], to be used as a mask where a branch would be a guess.

use wide::u64x2;

use super::Puzzle;
use crate::grid::{Adjacency, Cell};

pub(super) type Cells = u64x2;

/// An index is taken modulo this where that saves a bounds check.
pub(super) const BITS: usize = 128;
pub(super) const NONE: Cells = Cells::ZERO;
pub(super) const ALL: Cells = Cells::MAX;

/// From a cell to the one that is two rows below it.
const STRIDE: u32 = 12;
const MOST_ROWS: usize = 10;

pub(super) fn fits(puzzle: &Puzzle) -> bool {
    puzzle.adjacency == Adjacency::King
        && puzzle.height <= MOST_ROWS
        && puzzle.width < STRIDE as usize
}

pub(super) fn bit(Cell { row, column }: Cell) -> usize {
    let (row, column) = (row as usize - 1, column as usize - 1);
    row % 2 * 64 + row / 2 * STRIDE as usize + column
}

pub(super) fn only(bit: usize) -> Cells {
    static ONLY: [Cells; BITS] = {
        let (mut bits, mut bit) = ([NONE; BITS], 0);
        while bit < 64 {
            (bits[bit], bits[64 + bit]) =
                (Cells::from_array([1 << bit, 0]), Cells::from_array([0, 1 << bit]));
            bit += 1;
        }
        bits
    };
    ONLY[bit % BITS]
}

pub(super) fn whole(cells: Cells) -> u128 {
    let [low, high] = cells.to_array();
    u128::from(low) | u128::from(high) << 64
}

/// The places of the ones, from the lowest.
pub(super) fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize % BITS)?;
        set &= set - 1;
        Some(bit)
    })
}

pub(super) fn is_empty(cells: Cells) -> bool {
    whole(cells) == 0
}

pub(super) fn if_empty(cells: Cells) -> Cells {
    (cells | swapped(cells)).simd_eq(NONE)
}

/// Subtracting 1 clears only the lowest bit.
pub(super) fn if_at_most_one(cells: Cells) -> Cells {
    let (either, both) = (cells | swapped(cells), cells & swapped(cells));
    (either & (either + ALL) | both).simd_eq(NONE)
}

/// The places one step from any of `cells`.
pub(super) fn beside(cells: Cells) -> Cells {
    let sides = cells << 1 | cells >> 1;
    sides | swapped(sides | cells) | crossed(sides | cells)
}

/// The places one step from at least two of `cells`.
pub(super) fn beside_two(cells: Cells) -> Cells {
    let (east, west) = (cells << 1, cells >> 1);
    let (one_side, both_sides) = (east | west, east & west);
    let (once, twice) = (one_side | cells, both_sides | one_side & cells);
    let (near, far) = (swapped(once), crossed(once));
    both_sides | swapped(twice) | crossed(twice) | one_side & (near | far) | near & far
}

/// Moves the even rows down by one, and the odd rows up.
fn swapped(cells: Cells) -> Cells {
    let [even, odd] = cells.to_array();
    Cells::from_array([odd, even])
}

/// Moves the even rows up by one, and the odd rows down.
fn crossed(cells: Cells) -> Cells {
    Cells::from_array([(cells << STRIDE).to_array()[1], (cells >> STRIDE).to_array()[0]])
}
