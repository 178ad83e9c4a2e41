//! Faces, boards and cards. The nine cells are numbered 0 to 8 in reading order.

use std::fmt;

use itertools::Itertools;

use crate::grid::Cell;
use crate::instance::Value;
use crate::record::Step;

pub(super) const SIDE: usize = 3;
pub(super) const CELLS: usize = SIDE * SIDE;

pub(super) const NAMES: [&str; 8] =
    ["Sun", "Moon", "Fish", "Bird", "Horse", "Boat", "Seed", "Tree"];

/// How many tiles of each kind a board has.
pub(super) const STOCK: [usize; 4] = [1, 2, 3, 3];

/// One side of a tile, from 0 to 7. The last bit is the side, and the others are the kind of tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face(pub(super) u8);

impl Face {
    pub(super) fn kind(self) -> usize {
        usize::from(self.0 >> 1)
    }

    pub(super) fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

/// The first kind of tile whose count among `faces` `is_wrong`, given its stock. With it come that
/// count, and its name, such as `Sun/Moon`.
pub(super) fn census(
    faces: impl Iterator<Item = Face> + Clone,
    is_wrong: impl Fn(usize, usize) -> bool,
) -> Option<Miscount> {
    STOCK.into_iter().enumerate().find_map(|(kind, stock)| {
        let count = faces.clone().filter(|face| face.kind() == kind).count();
        let name = || format!("{}/{}", NAMES[2 * kind], NAMES[2 * kind + 1]);
        is_wrong(count, stock).then(|| Miscount { name: name(), count, stock })
    })
}

pub(super) struct Miscount {
    pub(super) name: String,
    pub(super) count: usize,
    pub(super) stock: usize,
}

/// Nine faces in 27 bits, the first cell highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Two cells side by side, the smaller first.
    Swap(usize, usize),
    Flip(usize),
}

impl Move {
    /// As the model's action.
    pub(super) fn step(self) -> Step {
        let cell = |number| Value::Pair(cell(number));
        match self {
            Self::Swap(a, b) => Step { action: "swap".into(), args: vec![cell(a), cell(b)] },
            Self::Flip(only) => Step { action: "flip".into(), args: vec![cell(only)] },
        }
    }

    /// From a step that the judge has accepted.
    pub(super) fn of(step: &Step) -> Self {
        let number = |cell: Cell| (cell.row as usize - 1) * SIDE + cell.column as usize - 1;
        match &step.args[..] {
            [a, b] => Self::Swap(number(a.cell()), number(b.cell())),
            args => Self::Flip(number(args[0].cell())),
        }
    }
}

pub(super) fn cell(number: usize) -> Cell {
    Cell::new((number / SIDE + 1) as i64, (number % SIDE + 1) as i64)
}

pub(super) const SWAPS: [(usize, usize); 12] = [
    (0, 1),
    (0, 3),
    (1, 2),
    (1, 4),
    (2, 5),
    (3, 4),
    (3, 6),
    (4, 5),
    (4, 7),
    (5, 8),
    (6, 7),
    (7, 8),
];

const fn shift(cell: usize) -> usize {
    3 * (CELLS - 1 - cell)
}

impl Board {
    pub(super) fn new(faces: impl IntoIterator<Item = Face>) -> Self {
        Self(faces.into_iter().fold(0, |bits, face| bits << 3 | u32::from(face.0)))
    }

    pub(super) fn face(self, cell: usize) -> Face {
        Face((self.0 >> shift(cell) & 7) as u8)
    }

    pub(super) fn faces(self) -> impl Iterator<Item = Face> + Clone {
        (0..CELLS).map(move |cell| self.face(cell))
    }

    pub(super) fn shows(self, placement: &Placement) -> bool {
        self.faces().zip(placement).all(|(face, wanted)| wanted.is_none_or(|wanted| wanted == face))
    }

    pub(super) fn after(self, change: Move) -> Self {
        match change {
            Move::Flip(cell) => Self(self.0 ^ 1 << shift(cell)),
            Move::Swap(a, b) => {
                let difference = u32::from(self.face(a).0 ^ self.face(b).0);
                Self(self.0 ^ difference << shift(a) ^ difference << shift(b))
            }
        }
    }
}

/// A rectangle of at most 3 by 3, in reading order. `None` is a wildcard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub(super) width: usize,
    pub(super) marks: Vec<Option<Face>>,
}

/// A card in one place: the face that each cell must show, if any.
pub(super) type Placement = [Option<Face>; CELLS];

impl Card {
    pub(super) fn placements(&self) -> impl Iterator<Item = Placement> {
        let height = self.marks.len() / self.width;
        (0..=SIDE - height).cartesian_product(0..=SIDE - self.width).map(|(top, left)| {
            let mut placement = [None; CELLS];
            for (row, marks) in self.marks.chunks(self.width).enumerate() {
                placement[(top + row) * SIDE + left..][..self.width].copy_from_slice(marks);
            }
            placement
        })
    }
}

impl From<Board> for Card {
    fn from(board: Board) -> Self {
        Self { width: SIDE, marks: board.faces().map(Some).collect() }
    }
}

/// In digits, like `.7./2.2`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |mark: &Option<Face>| mark.map_or('.', |face| char::from(b'0' + face.0));
        let rows = self.marks.chunks(self.width).map(|row| row.iter().map(sign).format(""));
        rows.format("/").fmt(f)
    }
}
