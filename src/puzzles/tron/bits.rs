//! Sets of cells as bitboards, so that a flood takes one step everywhere at once.
//!
//! Cell (row, column) is bit `row * STRIDE + column`. The last column is never used, which keeps a
//! sideways shift from reaching the next row.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const STRIDE: usize, const WORDS: usize>([u64; WORDS]);

impl<const STRIDE: usize, const WORDS: usize> Bits<STRIDE, WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn only(cell: usize) -> Self {
        Self(array::from_fn(|at| u64::from(at == cell / 64) << (cell % 64)))
    }

    /// Any number may be asked about, so a step off the board needs no test of its own.
    pub(super) fn has(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    pub(super) fn flip(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn count(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(at * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Folds the set into `seed`, well enough mixed to stand for it in a table.
    pub(super) fn digest(&self, seed: u64) -> u64 {
        let mix = |number: u64| {
            let product = u128::from(number) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(self.0.iter().fold(mix(seed), |digest, word| mix(digest ^ word)))
    }

    /// Each cell moved `by` bits, up if that is positive.
    #[inline(always)]
    fn shifted(&self, by: isize) -> Self {
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64));
        let word = |at: isize| self.0.get(at as usize).copied().unwrap_or(0);
        Self::of_words(|at| {
            let from = at as isize - words;
            if bits == 0 { word(from) } else { word(from) << bits | word(from - 1) >> (64 - bits) }
        })
    }

    /// The cells to the north, east, south and west of these. Some may be off the board.
    #[inline(always)]
    pub(super) fn sides(&self) -> [Self; 4] {
        let row = STRIDE as isize;
        [self.shifted(-row), self.shifted(1), self.shifted(row), self.shifted(-1)]
    }

    #[inline(always)]
    pub(super) fn beside(&self) -> Self {
        let [north, east, south, west] = self.sides();
        north | east | south | west
    }

    /// How many of these cells are one of the `offsets` away from `cell`, in either direction.
    pub(super) fn count_around(&self, cell: usize, offsets: [usize; 2]) -> i32 {
        let around = offsets.into_iter().flat_map(|by| [cell + by, cell.wrapping_sub(by)]);
        around.filter(|&cell| self.has(cell)).count() as i32
    }

    /// Those of these cells that can be reached from `start`.
    pub(super) fn reach(&self, start: usize) -> Self {
        let (mut rest, mut wave) = (*self, Self::only(start));
        while !wave.is_empty() {
            wave = wave.beside() & rest;
            rest = rest - wave;
        }
        *self - rest
    }

    #[inline(always)]
    fn of_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        for (at, place) in words.iter_mut().enumerate() {
            *place = word(at);
        }
        Self(words)
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const STRIDE: usize, const WORDS: usize> $operator for Bits<STRIDE, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of_words(|at| {
                    let ($a, $b) = (self.0[at], other.0[at]);
                    $word
                })
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(Sub, sub, |a, b| a & !b);
