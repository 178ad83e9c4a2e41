//! A whole puzzle between an outside format and an instance: the `data` of a JSON line, and its size.
//!
//! A writer takes each clue out as it writes it, so whatever is left could not be written.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use crate::grid::{Cell, Grid, Square};
use crate::input::lines::limits::MOST_SQUARES;
use crate::instance::{Given, Instance, Layout, SIDES, Shape, Value};

/// Why a text cannot be read, or a puzzle written.
pub(crate) type Flaw = String;

pub(crate) struct Clues {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(crate) data: Map<String, Json>,
    /// The params that the format speaks of.
    pub(crate) params: Vec<(&'static str, String)>,
}

impl Clues {
    pub(super) fn new(height: usize, width: usize) -> Result<Self, Flaw> {
        match height.checked_mul(width) {
            Some(1..=LARGEST) => Ok(Self { height, width, data: Map::new(), params: Vec::new() }),
            _ => Err(format!("its grid must have 1 to {LARGEST} squares")),
        }
    }

    pub(super) fn of(instance: &Instance, layout: &Layout) -> Result<Self, Flaw> {
        let board = instance.board().ok_or("it has no grid")?;
        let (height, width) = (board.height(), board.width());
        let mut clues = Self::new(height, width)?;
        for (input, given) in layout.givens.iter().zip(instance.givens()) {
            let json = match (given, &input.shape) {
                (Given::Grid(grid), _) => rows(grid),
                (Given::Value(value), _) => spelt(value),
                (Given::Clues { map, .. }, Shape::Margin(_)) => {
                    let clue =
                        |square| map.as_map().get(&Value::Pair(square)).map_or(Json::Null, spelt);
                    SIDES
                        .iter()
                        .map(|side| {
                            (side.name, side.squares(height, width).map(clue).collect::<Json>())
                        })
                        .collect()
                }
                (Given::Clues { map, .. }, shape) => {
                    let is_corners = matches!(shape, Shape::Corners(_));
                    let (height, width) = if is_corners {
                        (height + 1, width + 1)
                    } else {
                        (2 * height - 1, 2 * width - 1)
                    };
                    let mut rows = vec![vec![Json::Null; width]; height];
                    for (key, clue) in map.as_map().iter() {
                        let Cell { row, column } =
                            if is_corners { key.cell() } else { point(key.members()) };
                        rows[row as usize - 1][column as usize - 1] = spelt(clue);
                    }
                    rows.into()
                }
            };
            clues.data.insert(input.name.clone(), json);
        }
        Ok(clues)
    }

    pub(super) fn cells(&self) -> usize {
        self.height * self.width
    }

    pub(super) fn put(&mut self, given: &str, json: impl Into<Json>) {
        self.data.insert(given.to_owned(), json.into());
    }

    pub(super) fn put_rows(&mut self, given: &str, width: usize, entries: &[Json]) {
        self.put(given, entries.chunks(width).collect_vec());
    }

    pub(super) fn put_side(&mut self, given: &str, side: &str, entries: &[Json]) {
        self.data.entry(given).or_insert(json!({}))[side] = entries.into();
    }

    /// Deals the entries out to these sides, in order.
    pub(super) fn put_sides(&mut self, given: &str, sides: &[&str], entries: Vec<Json>) {
        let mut entries = entries.into_iter();
        for side in sides {
            self.put_side(given, side, &entries.by_ref().take(self.length(side)).collect_vec());
        }
    }

    /// How many clues this side of a margin has room for.
    pub(super) fn length(&self, side: &str) -> usize {
        if matches!(side, "top" | "bottom") { self.width } else { self.height }
    }

    pub(super) fn take(&mut self, given: &str) -> Json {
        self.data.remove(given).unwrap_or_default()
    }

    /// In reading order.
    pub(super) fn take_rows(&mut self, given: &str) -> Vec<Json> {
        items(self.take(given)).into_iter().flat_map(items).collect()
    }

    pub(super) fn take_side(&mut self, given: &str, side: &str) -> Vec<Json> {
        let own = self.data.get_mut(given).and_then(|margin| margin.get_mut(side));
        own.map_or(Vec::new(), |own| items(own.take()))
    }

    /// A `given` that still has a clue in it.
    pub(super) fn left_over(&self) -> Option<&str> {
        fn has_clue(json: &Json) -> bool {
            match json {
                Json::Array(items) => items.iter().any(has_clue),
                Json::Object(sides) => sides.values().any(has_clue),
                other => !other.is_null(),
            }
        }
        self.data.iter().find(|(_, json)| has_clue(json)).map(|(name, _)| name.as_str())
    }

    /// The neighbours across each border, as places in reading order: first those side by side, row by
    /// row, and then those one above the other.
    pub(super) fn edges(&self) -> [Vec<(usize, usize)>; 2] {
        let across =
            (0..self.cells()).filter(|at| (at + 1) % self.width != 0).map(|at| (at, at + 1));
        [across.collect(), (self.width..self.cells()).map(|at| (at - self.width, at)).collect()]
    }

    /// The room of each cell, numbered from 0 in the order of their first cells.
    pub(super) fn rooms(&self, joined: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
        let mut beside = vec![Vec::new(); self.cells()];
        for (a, b) in joined {
            beside[a].push(b);
            beside[b].push(a);
        }
        let (mut rooms, mut count) = (vec![None; self.cells()], 0);
        for first in 0..rooms.len() {
            let mut waiting = Vec::from_iter(rooms[first].is_none().then_some(first));
            count += waiting.len();
            while let Some(at) = waiting.pop() {
                if rooms[at].replace(count - 1).is_none() {
                    waiting.append(&mut beside[at]);
                }
            }
        }
        rooms.into_iter().flatten().collect()
    }

    pub(super) fn put_rooms(&mut self, given: &str, rooms: &[usize]) {
        self.put_rows(given, self.width, &rooms.iter().map(|room| (room + 1).into()).collect_vec());
    }

    /// Gives each room's entry to its first cell.
    pub(super) fn put_by_room(&mut self, given: &str, rooms: &[usize], entries: Vec<Json>) {
        let mut entries = entries.into_iter().map(Some).collect_vec();
        let cells = rooms
            .iter()
            .map(|&room| entries.get_mut(room).and_then(Option::take).unwrap_or_default());
        self.put_rows(given, self.width, &cells.collect_vec());
    }
}

/// A few characters may stand for a whole grid, and its points are four times as many as its cells.
const LARGEST: usize = MOST_SQUARES / 16;

pub(super) fn items(json: Json) -> Vec<Json> {
    if let Json::Array(items) = json { items } else { Vec::new() }
}

/// Its place in a grid of cells, borders and inner corners. The cells are ascending.
fn point(cells: &[Value]) -> Cell {
    let (first, last) = (cells[0].cell(), cells[cells.len() - 1].cell());
    Cell::new(first.row + last.row - 1, first.column + last.column - 1)
}

fn rows(grid: &Grid<Value>) -> Json {
    let entry = |square: &Square<Value>| match square {
        Square::Hole => "#".into(),
        other => other.value().map_or(Json::Null, spelt),
    };
    grid.rows().map(|row| row.iter().map(entry).collect::<Json>()).collect()
}

fn spelt(value: &Value) -> Json {
    match value {
        Value::Int(number) => (*number).into(),
        Value::Pair(step) => json!([step.row, step.column]),
        Value::List(members) => members.iter().map(spelt).collect(),
        other => other.to_string().into(),
    }
}
