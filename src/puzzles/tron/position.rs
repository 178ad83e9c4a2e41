//! A position, and the rules of one turn. Nothing here is tuned, so the referee and the checker
//! can be read against the rules.

use std::cmp::Ordering;
use std::fmt;

use crate::grid::Cell;

/// The most rows or columns that a map may have.
pub(super) const LONGEST_SIDE: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// As the contest's protocol has it.
    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(super) fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub(super) fn of(self, cell: Cell) -> Cell {
        let step = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST][self as usize];
        Cell::new(cell.row + step.row, cell.column + step.column)
    }

    /// The same step, where cells are numbered with `stride` to a row.
    pub(super) fn of_index(self, index: usize, stride: usize) -> usize {
        index.wrapping_add([stride.wrapping_neg(), 1, stride, usize::MAX][self as usize])
    }
}

/// How a game ends for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    /// For the first of two players, when whoever has more of something wins.
    pub(super) fn by_more<T: Ord>([ours, theirs]: [T; 2]) -> Self {
        match ours.cmp(&theirs) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

/// Everything off the map is wall, and so are the two heads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(super) width: usize,
    /// In reading order.
    pub(super) open: Vec<bool>,
    pub(super) heads: [Cell; 2],
}

impl Position {
    pub(super) fn height(&self) -> usize {
        self.open.len() / self.width
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row as usize - 1) * self.width + cell.column as usize - 1
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        cell.is_within(self.height(), self.width) && self.open[self.index(cell)]
    }

    pub(super) fn set_open(&mut self, cell: Cell, is_open: bool) {
        let index = self.index(cell);
        self.open[index] = is_open;
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::rectangle(self.height(), self.width)
    }

    /// The moves that do not run into a wall.
    pub(super) fn moves(&self, player: usize) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |step| self.is_open(step.of(self.heads[player])))
    }

    /// The open cells that can be reached from `start`.
    pub(super) fn reach(&self, start: Cell) -> Vec<Cell> {
        let (mut unseen, mut reached, mut waiting) = (self.clone(), Vec::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            for next in Direction::ALL.map(|step| step.of(cell)) {
                if unseen.is_open(next) {
                    unseen.set_open(next, false);
                    reached.push(next);
                    waiting.push(next);
                }
            }
        }
        reached
    }

    /// Whether no cell can be reached by both players.
    pub(super) fn is_separated(&self) -> bool {
        let ours = self.reach(self.heads[0]);
        !self.moves(1).any(|step| ours.contains(&step.of(self.heads[1])))
    }

    /// The position as the other player is shown it.
    pub(super) fn swapped(&self) -> Self {
        Self { heads: [self.heads[1], self.heads[0]], ..self.clone() }
    }

    /// Makes both moves and says who survived. Unless both did, the position stays as it was.
    pub(super) fn play(&mut self, moves: [Direction; 2]) -> [bool; 2] {
        let heads = [0, 1].map(|player| moves[player].of(self.heads[player]));
        let survived = heads.map(|head| self.is_open(head) && heads[0] != heads[1]);
        if survived == [true; 2] {
            self.heads = heads;
            heads.into_iter().for_each(|head| self.set_open(head, false));
        }
        survived
    }

    pub(super) fn mark(&self, cell: Cell) -> char {
        match self.heads.iter().position(|&head| head == cell) {
            Some(player) => ['1', '2'][player],
            None if self.is_open(cell) => ' ',
            None => '#',
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = String> {
        let marks = move |row| (1..=self.width as i64).map(move |at| self.mark(Cell::new(row, at)));
        (1..=self.height() as i64).map(move |row| marks(row).collect())
    }
}

/// The contest's notation.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.width, self.height())?;
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
