//! A position on bitboards, cropped to what the players can reach.
//!
//! The searches are compiled for a few sizes of board, and [`with_board`] picks the least that fits.

use super::bits::Bits;
use super::position::{Direction, LONGEST_SIDE, Position};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board<const STRIDE: usize, const WORDS: usize> {
    pub(super) open: Bits<STRIDE, WORDS>,
    pub(super) heads: [usize; 2],
}

impl<const STRIDE: usize, const WORDS: usize> Board<STRIDE, WORDS> {
    fn cropped(position: &Position, [first, last]: [Cell; 2]) -> Option<Self> {
        let rows = (last.row - first.row + 1) as usize;
        let columns = (last.column - first.column + 1) as usize;
        if columns >= STRIDE || rows * STRIDE > WORDS * 64 {
            return None;
        }
        let index = |cell: Cell| {
            (cell.row - first.row) as usize * STRIDE + (cell.column - first.column) as usize
        };
        let mut open = Bits::EMPTY;
        Cell::rectangle(rows, columns)
            .map(|cell| Cell::new(first.row + cell.row - 1, first.column + cell.column - 1))
            .filter(|&cell| position.is_open(cell))
            .for_each(|cell| open.flip(index(cell)));
        Some(Self { open, heads: position.heads.map(index) })
    }

    pub(super) fn target(&self, player: usize, step: Direction) -> usize {
        step.of_index(self.heads[player], STRIDE)
    }

    /// The moves that do not run into a wall.
    pub(super) fn moves(&self, player: usize) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&step| self.open.has(self.target(player, step)))
    }

    pub(super) fn can_move(&self) -> [bool; 2] {
        [0, 1].map(|player| self.moves(player).next().is_some())
    }

    /// The board after two of [`moves`](Self::moves), unless they meet in one cell.
    pub(super) fn after(&self, ours: Direction, theirs: Direction) -> Option<Self> {
        let (mut open, heads) = (self.open, [self.target(0, ours), self.target(1, theirs)]);
        heads.into_iter().for_each(|head| open.flip(head));
        (heads[0] != heads[1]).then_some(Self { open, heads })
    }

    /// Whether no cell can be reached by both players.
    pub(super) fn is_separated(&self) -> bool {
        (self.open.reach(self.heads[0]) & Bits::only(self.heads[1]).beside()).is_empty()
    }

    /// Without the cells that neither player can reach, so that more boards are the same.
    pub(super) fn trimmed(&self) -> Self {
        let [ours, theirs] = self.heads;
        let reached = self.open.reach(ours);
        Self { open: reached | (self.open - reached).reach(theirs), ..*self }
    }

    pub(super) fn key(&self) -> u64 {
        self.open.digest((self.heads[0] << 16 | self.heads[1]) as u64)
    }
}

/// Work that can be done on a board of any size.
pub(super) trait Task {
    type Output;

    fn run<const STRIDE: usize, const WORDS: usize>(
        self,
        board: Board<STRIDE, WORDS>,
    ) -> Self::Output;
}

pub(super) fn with_board<T: Task>(position: &Position, task: T) -> T::Output {
    const WIDEST: usize = LONGEST_SIDE + 1;
    const MOST_WORDS: usize = (LONGEST_SIDE * WIDEST).div_ceil(64);
    let frame = frame(position);
    if let Some(board) = Board::<16, 4>::cropped(position, frame) {
        task.run(board)
    } else if let Some(board) = Board::<24, 9>::cropped(position, frame) {
        task.run(board)
    } else if let Some(board) = Board::<50, 40>::cropped(position, frame) {
        task.run(board)
    } else {
        let board = Board::<WIDEST, MOST_WORDS>::cropped(position, frame);
        task.run(board.expect("the reader limits a map's size"))
    }
}

/// The top-left and bottom-right corners of what is still in play.
fn frame(position: &Position) -> [Cell; 2] {
    let cells = position.heads.into_iter().flat_map(|head| position.reach(head));
    cells.chain(position.heads).fold([position.heads[0]; 2], |[first, last], cell| {
        [
            Cell::new(first.row.min(cell.row), first.column.min(cell.column)),
            Cell::new(last.row.max(cell.row), last.column.max(cell.column)),
        ]
    })
}
