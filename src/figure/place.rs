//! Cells, the edges between them, their corners and the margins, in one system of coordinates.

use crate::grid::Cell;
use crate::instance::Value;

/// Far enough for any board, and near enough that sums cannot overflow.
const FARTHEST: u64 = 1 << 40;

/// A point of the board, counted in half cells.
///
/// The middle of the cell (r, c) is (2r, 2c). So a corner has two odd coordinates, the middle of an
/// edge has one, and the margins are the cells of the rows and columns just outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) row: i64,
    pub(crate) column: i64,
}

impl Place {
    /// Where a cell, a corner, a link or the point between some cells is.
    pub(crate) fn of(value: &Value) -> Option<Self> {
        let is_near = |at: &Cell| at.row.unsigned_abs().max(at.column.unsigned_abs()) < FARTHEST;
        match value {
            Value::Pair(cell) if is_near(cell) => Some(Self::from(*cell)),
            Value::Corner(cell) if is_near(cell) => Some(Self::from(*cell).plus(Cell::new(-1, -1))),
            Value::Link(_) | Value::Set(_) => {
                let ends = value.members();
                Some(Self::of(ends.first()?)?.halfway(Self::of(ends.last()?)?))
            }
            _ => None,
        }
    }

    /// The cell whose middle it is.
    pub(crate) fn cell(self) -> Option<Cell> {
        let is_middle = self.row % 2 == 0 && self.column % 2 == 0;
        is_middle.then_some(Cell::new(self.row / 2, self.column / 2))
    }

    pub(crate) fn is_corner(self) -> bool {
        self.row % 2 != 0 && self.column % 2 != 0
    }

    /// So many half cells on.
    pub(crate) fn plus(self, step: Cell) -> Self {
        Self { row: self.row + step.row, column: self.column + step.column }
    }

    /// The corners of a cell, or the cells at a corner.
    pub(crate) fn diagonals(self) -> impl Iterator<Item = Self> {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .into_iter()
            .map(move |(down, across)| self.plus(Cell::new(down, across)))
    }

    pub(crate) fn halfway(self, other: Self) -> Self {
        Self { row: self.row.midpoint(other.row), column: self.column.midpoint(other.column) }
    }

    /// The step that leads to `other` along a row, a column or a diagonal, and how often to take it.
    pub(crate) fn way_to(self, other: Self) -> Option<(Cell, i64)> {
        let (down, across) = (other.row - self.row, other.column - self.column);
        let is_straight = down == 0 || across == 0 || down.abs() == across.abs();
        let step = Cell::new(down.signum(), across.signum());
        is_straight.then_some((step, down.abs().max(across.abs())))
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { row: 2 * cell.row, column: 2 * cell.column }
    }
}
