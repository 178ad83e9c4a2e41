//! A level and the rules of play.
//!
//! Only the squares that the player could ever reach count as floor. They are walled in, so each of
//! them has four neighbours on the board, and no step needs a bounds test.

use crate::grid::Cell;
use crate::words::counted;

/// A place on the board, in reading order from 0.
pub(super) type Square = u16;

/// The most squares that a board may have. Squares and distances both fit in 16 bits.
pub(super) const MOST_SQUARES: usize = 65_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub(super) fn step(self) -> Cell {
        [Cell::WEST, Cell::NORTH, Cell::EAST, Cell::SOUTH][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) direction: Direction,
    pub(super) is_push: bool,
}

/// What a plan is to have few of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Metric {
    #[default]
    Moves,
    Pushes,
}

impl Metric {
    pub(super) const PARAM: &str = "metric";
    pub(super) const ALL: [Self; 2] = [Self::Moves, Self::Pushes];
    pub(super) const NAMES: [&str; 2] = ["moves", "pushes"];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Like `1 move` or `3 pushes`.
    pub(super) fn counted(self, count: usize) -> String {
        let noun = if count == 1 { ["move", "push"][self as usize] } else { self.name() };
        format!("{count} {noun}")
    }

    /// The cost of a move that pushes nothing. A push costs 1.
    pub(super) fn walk(self) -> u32 {
        (self == Self::Moves).into()
    }

    pub(super) fn cost(self, moves: &[Move]) -> u32 {
        moves.iter().map(|step| if step.is_push { 1 } else { self.walk() }).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) player: Square,
    /// Ascending.
    pub(super) boxes: Vec<Square>,
}

impl Position {
    pub(super) fn has_box(&self, square: Square) -> bool {
        self.boxes.binary_search(&square).is_ok()
    }
}

/// Moves the `index`th of some ascending boxes, and keeps them ascending.
pub(super) fn shift(boxes: &mut [Square], mut index: usize, to: Square) {
    while index > 0 && boxes[index - 1] > to {
        boxes[index] = boxes[index - 1];
        index -= 1;
    }
    while index + 1 < boxes.len() && boxes[index + 1] < to {
        boxes[index] = boxes[index + 1];
        index += 1;
    }
    boxes[index] = to;
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("walks into a wall")]
    Wall,
    #[error("pushes a box into a wall")]
    BoxAtWall,
    #[error("pushes a box into another box")]
    BoxAtBox,
}

/// Why a board is not a level.
#[derive(Debug)]
pub(super) struct Flaw {
    pub(super) cause: String,
    pub(super) help: &'static str,
    pub(super) at: Option<Cell>,
}

#[derive(Debug)]
pub(super) struct Level {
    width: usize,
    /// The board as it was given, in the signs `#@+$*.` and the space.
    signs: Vec<u8>,
    is_floor: Vec<bool>,
    /// What to add to a square for each [`Direction`], modulo 2¹⁶.
    offsets: [Square; 4],
    /// The goals on the floor, ascending.
    pub(super) goals: Vec<Square>,
    /// With the boxes on the floor. Any others are scenery.
    pub(super) start: Position,
    /// A lone box or goal that is walled off from the player. No play solves a level that has one.
    pub(super) stranded: Option<Square>,
}

impl Level {
    /// Takes the signs of a rectangle, in reading order.
    pub(super) fn new(width: usize, signs: Vec<u8>) -> Result<Self, Flaw> {
        let offsets = [-1, -(width as isize), 1, width as isize].map(|offset| offset as Square);
        let (is_floor, start) = (vec![false; signs.len()], Position { player: 0, boxes: vec![] });
        let (goals, stranded) = (Vec::new(), None);
        let mut level = Self { width, signs, is_floor, offsets, goals, start, stranded };
        level.count_pieces()?;
        level.find_floor()?;
        level.goals = level.marked(b".+*").filter(|&goal| level.is_floor(goal)).collect();
        level.start.boxes = level.marked(b"$*").filter(|&square| level.is_floor(square)).collect();
        let stranded = level.marked(b"$.").find(|&square| !level.is_floor(square));
        Ok(Self { stranded, ..level })
    }

    fn count_pieces(&self) -> Result<(), Flaw> {
        let (cause, help, at) = if self.signs.len() > MOST_SQUARES {
            return Err(Flaw::too_large());
        } else if self.marked(b"@+").next().is_none() {
            ("this level has no player".into(), "the player is `@`, or `+` on a goal", None)
        } else if let Some(second) = self.marked(b"@+").nth(1) {
            ("this is a second player".into(), "a blank line parts two levels", Some(second))
        } else {
            let (boxes, goals) = (self.marked(b"$*").count(), self.marked(b".+*").count());
            if boxes == goals {
                return Ok(());
            }
            let boxes = format!("{boxes} {}", if boxes == 1 { "box" } else { "boxes" });
            let cause = format!("this level has {boxes} but {}", counted(goals, "goal"));
            (cause, "a box on a goal is `*`, and the player on a goal is `+`", None)
        };
        Err(Flaw { cause, help, at: at.map(|square| self.cell(square)) })
    }

    /// Spreads from the player, through boxes, as far as the walls.
    fn find_floor(&mut self) -> Result<(), Flaw> {
        let mut found: Vec<_> = self.marked(b"@+").collect();
        self.start.player = found[0];
        self.is_floor[usize::from(found[0])] = true;
        let (height, mut done) = (self.signs.len() / self.width, 0);
        while let Some(&square) = found.get(done) {
            let cell = self.cell(square);
            if [1, height as i64].contains(&cell.row)
                || [1, self.width as i64].contains(&cell.column)
            {
                let cause = "this level is not enclosed: the player can get out here".into();
                return Err(Flaw { cause, help: "close the gap with `#`", at: Some(cell) });
            }
            for next in Direction::ALL.map(|direction| self.next(square, direction)) {
                if self.sign(next) != b'#' && !self.is_floor(next) {
                    self.is_floor[usize::from(next)] = true;
                    found.push(next);
                }
            }
            done += 1;
        }
        Ok(())
    }

    fn marked(&self, signs: &[u8]) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| signs.contains(&self.sign(square)))
    }

    pub(super) fn squares(&self) -> impl ExactSizeIterator<Item = Square> + use<> {
        0..self.signs.len() as Square
    }

    pub(super) fn sign(&self, square: Square) -> u8 {
        self.signs[usize::from(square)]
    }

    pub(super) fn cell(&self, square: Square) -> Cell {
        let square = usize::from(square);
        Cell::new((square / self.width) as i64 + 1, (square % self.width) as i64 + 1)
    }

    /// The neighbour of a floor square.
    pub(super) fn next(&self, square: Square, direction: Direction) -> Square {
        square.wrapping_add(self.offsets[direction as usize])
    }

    pub(super) fn is_floor(&self, square: Square) -> bool {
        self.is_floor[usize::from(square)]
    }

    pub(super) fn is_goal(&self, square: Square) -> bool {
        matches!(self.sign(square), b'.' | b'+' | b'*')
    }

    pub(super) fn is_solved(&self, boxes: &[Square]) -> bool {
        boxes == self.goals && self.stranded.is_none()
    }

    /// Whether a box is off the goals, with a wall beside it and a wall above or below it. Boxes that
    /// are walled off from the player count too.
    pub(super) fn has_cornered(&self, boxes: &[Square]) -> bool {
        let height = self.signs.len() / self.width;
        let is_cornered = |square| {
            let cell = self.cell(square);
            let [left, up, right, down] = Direction::ALL.map(|direction| {
                cell.plus(direction.step()).is_some_and(|next| next.is_within(height, self.width))
                    && self.sign(self.next(square, direction)) == b'#'
            });
            (left || right) && (up || down) && !self.is_goal(square)
        };
        let mut walled_off = self.marked(b"$").filter(|&square| !self.is_floor(square));
        boxes.iter().copied().any(is_cornered)
            || self.stranded.is_some() && walled_off.any(is_cornered)
    }

    /// Makes one move. A move that is refused changes nothing.
    pub(super) fn play(&self, at: &mut Position, direction: Direction) -> Result<Move, Obstacle> {
        let ahead = self.next(at.player, direction);
        if !self.is_floor(ahead) {
            return Err(Obstacle::Wall);
        }
        let pushed = at.boxes.binary_search(&ahead);
        if let Ok(index) = pushed {
            match self.next(ahead, direction) {
                beyond if !self.is_floor(beyond) => return Err(Obstacle::BoxAtWall),
                beyond if at.has_box(beyond) => return Err(Obstacle::BoxAtBox),
                beyond => shift(&mut at.boxes, index, beyond),
            }
        }
        at.player = ahead;
        Ok(Move { direction, is_push: pushed.is_ok() })
    }

    /// Each legal move, with where it leads.
    pub(super) fn successors(&self, from: &Position) -> impl Iterator<Item = (Move, Position)> {
        Direction::ALL.into_iter().filter_map(|direction| {
            let mut next = from.clone();
            Some((self.play(&mut next, direction).ok()?, next))
        })
    }

    /// The position in the usual notation.
    pub(super) fn draw(&self, position: &Position) -> String {
        let mut signs = self.signs.clone();
        let mut put = |square: Square, pair: &[u8; 2]| {
            signs[usize::from(square)] = pair[usize::from(self.is_goal(square))];
        };
        self.start.boxes.iter().chain([&self.start.player]).for_each(|&square| put(square, b" ."));
        position.boxes.iter().for_each(|&square| put(square, b"$*"));
        put(position.player, b"@+");
        write_rows(&signs, self.width)
    }
}

/// Signs as lines of text. An empty row is written `-`, since a blank line would end the level.
pub(super) fn write_rows(signs: &[u8], width: usize) -> String {
    let mut text = Vec::with_capacity(signs.len() + signs.len() / width);
    for row in signs.chunks(width).map(<[u8]>::trim_ascii_end) {
        text.extend_from_slice(if row.is_empty() { b"-" } else { row });
        text.push(b'\n');
    }
    String::from_utf8(text).expect("the signs are ASCII")
}

impl Flaw {
    pub(super) fn too_large() -> Self {
        let cause = format!("this level has more than {MOST_SQUARES} squares, which is the limit");
        Self { cause, help: "a blank line parts two levels", at: None }
    }
}
