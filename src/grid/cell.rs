//! A place on a grid, or a step between two places.

use std::cmp::Ordering;
use std::fmt;

/// A row and a column, counted from 1. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) row: i64,
    pub(crate) column: i64,
}

impl Cell {
    pub(crate) const NORTH: Self = Self::new(-1, 0);
    pub(crate) const EAST: Self = Self::new(0, 1);
    pub(crate) const SOUTH: Self = Self::new(1, 0);
    pub(crate) const WEST: Self = Self::new(0, -1);

    pub(crate) const fn new(row: i64, column: i64) -> Self {
        Self { row, column }
    }

    /// The cell one `step` away, unless the sum overflows.
    pub(crate) fn plus(self, step: Self) -> Option<Self> {
        Some(Self::new(self.row.checked_add(step.row)?, self.column.checked_add(step.column)?))
    }

    pub(crate) fn times(self, factor: i64) -> Option<Self> {
        Some(Self::new(self.row.checked_mul(factor)?, self.column.checked_mul(factor)?))
    }

    pub(crate) fn is_within(self, height: usize, width: usize) -> bool {
        (1..=height as i64).contains(&self.row) && (1..=width as i64).contains(&self.column)
    }

    /// Its place in reading order. With one number to compare, a binary search needs no branch.
    fn rank(self) -> i128 {
        i128::from(self.row) << 64 | i128::from(self.column.abs_diff(i64::MIN))
    }

    /// Every cell of a rectangle, in reading order.
    pub(crate) fn rectangle(height: usize, width: usize) -> impl Iterator<Item = Self> + Clone {
        let mut next = Self::new(1, 1);
        (0..height * width).map(move |_| {
            let cell = next;
            next.column += 1;
            if next.column > width as i64 {
                next = Self::new(next.row + 1, 1);
            }
            cell
        })
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    fn lt(&self, other: &Self) -> bool {
        self.rank() < other.rank()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}
