//! The four sides of a margin.

use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) name: &'static str,
    /// The step from the board to it.
    outwards: Cell,
}

pub(crate) const SIDES: [Side; 4] = [
    Side { name: "top", outwards: Cell::NORTH },
    Side { name: "bottom", outwards: Cell::SOUTH },
    Side { name: "left", outwards: Cell::WEST },
    Side { name: "right", outwards: Cell::EAST },
];

impl Side {
    /// Whether it has a square for each column, and not for each row.
    pub(crate) fn is_level(self) -> bool {
        self.outwards.column == 0
    }

    pub(crate) fn has(self, square: Cell, height: usize, width: usize) -> bool {
        let inner = square.plus(Cell::new(-self.outwards.row, -self.outwards.column));
        !square.is_within(height, width) && inner.is_some_and(|it| it.is_within(height, width))
    }

    /// Its squares beside a board of this size, rightwards or downwards.
    pub(crate) fn squares(self, height: usize, width: usize) -> impl Iterator<Item = Cell> + Clone {
        let beyond = |step: i64, size: usize| if step < 0 { 0 } else { size as i64 + 1 };
        let count = if self.is_level() { width } else { height };
        (1..=count as i64).map(move |at| match self.is_level() {
            true => Cell::new(beyond(self.outwards.row, height), at),
            false => Cell::new(at, beyond(self.outwards.column, width)),
        })
    }
}
