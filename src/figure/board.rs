//! A grid and all that stands on it, in layers. Nothing here says how large or how dark a thing is.

use std::collections::{BTreeMap, BTreeSet};

use super::{Place, Sign};
use crate::grid::{Adjacency, Cell, Grid, Square};
use crate::instance::Value;

pub(crate) type Cells = BTreeSet<Cell>;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Which squares are cells, and which are holes.
    pub(crate) shape: Grid<()>,
    pub(crate) is_hex: bool,
    pub(crate) ruling: Ruling,
    pub(crate) fills: BTreeMap<Cell, Fill>,
    pub(crate) groups: Vec<(Outline, Cells)>,
    pub(crate) strokes: Vec<(Stroke, Vec<Place>)>,
    pub(crate) signs: BTreeSet<(Place, Sign)>,
    pub(crate) entries: BTreeMap<(Place, Slot), Entry>,
    /// What an audit has to say.
    pub(crate) marks: BTreeMap<(Place, Slot), Mark>,
    /// Whether an answer has written in the cells, so that the clues there must be told from it.
    pub(crate) is_filled_in: bool,
    /// Whether an answer has or will.
    pub(crate) awaits_entries: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Lines,
    /// At the corners.
    Dots,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Wall,
    Shade,
    /// What the last move has changed.
    Highlight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Box,
    Cage,
    Pill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// So many side by side.
    Lines(u8),
    /// From corner to corner, like the border of a room.
    Border,
    /// A walk from cell to cell.
    Path,
    /// The order of a chain's numbers, which the numbers also tell.
    Chain,
    /// Of a thermometer.
    Tube,
    Arrow,
    /// The whole way of a walker.
    Route,
    /// The way of a walker since the frame before.
    Track,
}

/// Where in a place something is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Middle,
    /// Small print, in a cell's top left.
    Note,
    /// Below and above a cell's diagonal.
    Down,
    Across,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) value: Value,
    pub(crate) is_clue: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// A clue that is part of a conflict.
    Named,
    Spare,
    AtFault,
}

impl Entry {
    /// The numbers of a list, of which an empty one is printed as 0; or any other value as it is.
    pub(crate) fn words(&self) -> Vec<String> {
        match &self.value {
            Value::List(members) if members.is_empty() => vec!["0".to_owned()],
            Value::List(members) => members.iter().map(Value::to_string).collect(),
            other => vec![other.to_string()],
        }
    }

    pub(crate) fn text(&self) -> String {
        match &self.value {
            Value::List(_) => self.words().join(" "),
            other => other.to_string(),
        }
    }
}

impl Board {
    pub(super) fn new(height: usize, width: usize, has: impl Fn(Cell) -> bool) -> Self {
        Self {
            shape: shape(height, width, has),
            is_hex: false,
            ruling: Ruling::Lines,
            fills: BTreeMap::new(),
            groups: Vec::new(),
            strokes: Vec::new(),
            signs: BTreeSet::new(),
            entries: BTreeMap::new(),
            marks: BTreeMap::new(),
            is_filled_in: false,
            awaits_entries: false,
        }
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        !self.shape.get(cell).is_hole()
    }

    /// The place in the bottom right corner of the margins. The one in the top left is (0, 0).
    pub(crate) fn last_place(&self) -> Place {
        Cell::new(self.shape.height() as i64 + 1, self.shape.width() as i64 + 1).into()
    }

    /// Where the value is, if that is on the board or in its margins.
    pub(crate) fn place(&self, value: &Value) -> Option<Place> {
        let last = self.last_place();
        Place::of(value)
            .filter(|at| (0..=last.row).contains(&at.row) && (0..=last.column).contains(&at.column))
    }

    /// The direction in which the place lies outside the grid, if it is in a margin.
    pub(crate) fn margin(&self, place: Place) -> Option<Cell> {
        let last = self.last_place();
        let side = |at: i64, last: i64| i64::from(at == last) - i64::from(at == 0);
        Some(Cell::new(side(place.row, last.row), side(place.column, last.column)))
            .filter(|&side| side != Cell::new(0, 0))
    }

    /// The cell whose middle the place is, unless that is in a margin.
    pub(crate) fn cell_at(&self, place: Place) -> Option<Cell> {
        place.cell().filter(|_| self.margin(place).is_none())
    }

    pub(crate) fn signs_at(&self, place: Place) -> impl Iterator<Item = Sign> + Clone {
        self.signs.range((place, Sign::Bulb)..=(place, Sign::Player)).map(|&(_, sign)| sign)
    }

    pub(crate) fn entry(&self, place: Place, slot: Slot) -> Option<&Entry> {
        self.entries.get(&(place, slot))
    }

    /// Every place that has an entry or a sign. One may come more than once.
    pub(crate) fn taken(&self) -> impl Iterator<Item = Place> + Clone {
        self.entries.keys().map(|&(place, _)| place).chain(self.signs.iter().map(|&(at, _)| at))
    }

    pub(crate) fn taken_at(&self, place: Place) -> bool {
        self.entry(place, Slot::Middle).is_some() || self.signs_at(place).next().is_some()
    }

    pub(crate) fn is_shaded(&self, place: Place) -> bool {
        place.cell().is_some_and(|cell| self.fills.get(&cell) == Some(&Fill::Shade))
    }

    /// The places that thermometers pass through. Shading there fills the thermometer, not the cell.
    pub(crate) fn tubes(&self) -> BTreeSet<Place> {
        let tubes = self.strokes.iter().filter(|(stroke, _)| *stroke == Stroke::Tube);
        tubes.flat_map(|(_, places)| places).copied().collect()
    }

    pub(super) fn reshape(&mut self, has: impl Fn(&Self, Cell) -> bool) {
        self.shape = shape(self.shape.height(), self.shape.width(), |cell| has(self, cell));
    }
}

/// The cells that can be reached from `start`, side to side, through those that are open.
pub(crate) fn piece(start: Cell, is_hex: bool, is_open: impl Fn(Cell) -> bool) -> Cells {
    let steps = if is_hex { Adjacency::Hex } else { Adjacency::Rook }.steps();
    let (mut waiting, mut reached) = (vec![start], Cells::new());
    while let Some(cell) = waiting.pop() {
        if is_open(cell) && reached.insert(cell) {
            waiting.extend(steps.iter().filter_map(|&step| cell.plus(step)));
        }
    }
    reached
}

fn shape(height: usize, width: usize, has: impl Fn(Cell) -> bool) -> Grid<()> {
    let square = |cell| if has(cell) { Square::Blank } else { Square::Hole };
    Grid::new(width, Cell::rectangle(height, width).map(square).collect())
}
