//! Sets of cells as bits, and the shifts that take a step from all of them at once.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use super::Puzzle;
use crate::grid::{Adjacency, Cell};

/// A set of cells, in `WORDS` machine words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Board<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    pub(super) const FULL: Self = Self([!0; WORDS]);

    pub(super) fn only(bit: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(super) fn has(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    /// Whether there are two cells or more: subtracting 1 clears only the lowest.
    pub(super) fn has_several(self) -> bool {
        let mut borrow = true;
        self.meets(Self(self.0.map(|word| {
            let less;
            (less, borrow) = word.overflowing_sub(borrow.into());
            less
        })))
    }

    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest bit of a board that is not empty.
    pub(super) fn first(self) -> usize {
        let zeros = |above, &word: &u64| if word == 0 { 64 + above } else { word.trailing_zeros() };
        self.0.iter().rev().fold(0, zeros) as usize
    }

    pub(super) fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let bit = (!self.is_empty()).then(|| self.first())?;
            self &= !Self::only(bit);
            Some(bit)
        })
    }

    /// Shifts towards the high bits, by 1 to 63 places.
    fn up(self, by: u32) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 };
        Self(array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    /// Shifts towards the low bits, by 1 to 63 places.
    fn down(self, by: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |above| above << (64 - by));
        Self(array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

impl<const WORDS: usize> BitAnd for Board<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Board<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Board<WORDS> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const WORDS: usize> BitAndAssign for Board<WORDS> {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for Board<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The cells that lie in at least one, and in at least two, of some boards.
#[derive(Clone, Copy)]
pub(super) struct Coverage<const WORDS: usize> {
    pub(super) once: Board<WORDS>,
    pub(super) twice: Board<WORDS>,
}

impl<const WORDS: usize> Coverage<WORDS> {
    pub(super) const ZERO: Self = Self { once: Board::EMPTY, twice: Board::EMPTY };

    pub(super) fn of(boards: impl IntoIterator<Item = Board<WORDS>>) -> Self {
        boards.into_iter().fold(Self::ZERO, Self::with)
    }

    pub(super) fn with(self, board: Board<WORDS>) -> Self {
        Self { once: self.once | board, twice: self.twice | self.once & board }
    }
}

/// The words that a board of this puzzle needs. A single line is padded to two, so that every place
/// is beside two others.
pub(super) fn words(puzzle: &Puzzle) -> usize {
    puzzle.width.max(2).saturating_mul(puzzle.height.max(2)).div_ceil(64)
}

/// Where the cells of a puzzle lie in a board: row after row.
///
/// A grid that is wider than tall is laid out by columns, so that a step is a shift by less than a
/// word. No adjacency can tell: each is its own mirror image in the main diagonal.
#[derive(Clone, Copy)]
pub(super) struct Layout<const WORDS: usize> {
    adjacency: Adjacency,
    transposed: bool,
    stride: u32,
    /// Every place but the first of its row, and every place but the last.
    inner: [Board<WORDS>; 2],
}

impl<const WORDS: usize> Layout<WORDS> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let stride = puzzle.width.min(puzzle.height).max(2);
        assert!(words(puzzle) <= WORDS && stride < 64, "the grid fits the board");
        let edge = |column| {
            (column..64 * WORDS)
                .step_by(stride)
                .fold(Board::EMPTY, |edge, bit| edge | Board::only(bit))
        };
        Self {
            adjacency: puzzle.adjacency,
            transposed: puzzle.width > puzzle.height,
            stride: stride as u32,
            inner: [!edge(0), !edge(stride - 1)],
        }
    }

    pub(super) fn bit(&self, Cell { row, column }: Cell) -> usize {
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        (row as usize - 1) * self.stride as usize + column as usize - 1
    }

    /// The places one step from any of `cells`. Holes are not left out.
    #[inline(always)]
    pub(super) fn beside(&self, cells: Board<WORDS>) -> Board<WORDS> {
        let (east, west) = (self.east(cells), self.west(cells));
        let row = east | west;
        match self.adjacency {
            Adjacency::King => row | self.north(row | cells) | self.south(row | cells),
            Adjacency::Rook => row | self.north(cells) | self.south(cells),
            Adjacency::Hex => row | self.north(east | cells) | self.south(west | cells),
            Adjacency::Knight => {
                let far = self.east(east) | self.west(west);
                self.north(far | self.north(row)) | self.south(far | self.south(row))
            }
        }
    }

    /// The places one step from at least two of `cells`. For a knight, from at least one.
    #[inline(always)]
    pub(super) fn beside_two(&self, cells: Board<WORDS>) -> Board<WORDS> {
        let (east, west) = (self.east(cells), self.west(cells));
        let row = Coverage::of([east, west]);
        // What arrives from the rows below and above, counted before it is shifted.
        let (below, above) = match self.adjacency {
            Adjacency::King => (row.with(cells), row.with(cells)),
            Adjacency::Rook => (Coverage::of([cells]), Coverage::of([cells])),
            Adjacency::Hex => (Coverage::of([east, cells]), Coverage::of([west, cells])),
            Adjacency::Knight => return self.beside(cells),
        };
        let rows = row.with(self.north(below.once)).with(self.south(above.once));
        rows.twice | self.north(below.twice) | self.south(above.twice)
    }

    fn east(&self, cells: Board<WORDS>) -> Board<WORDS> {
        cells.up(1) & self.inner[0]
    }

    fn west(&self, cells: Board<WORDS>) -> Board<WORDS> {
        cells.down(1) & self.inner[1]
    }

    fn north(&self, cells: Board<WORDS>) -> Board<WORDS> {
        cells.down(self.stride)
    }

    fn south(&self, cells: Board<WORDS>) -> Board<WORDS> {
        cells.up(self.stride)
    }
}
