//! What a worksheet offers for entry. All of it follows from the model's `given`s and `param`s.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::Worksheet;
use super::frame::{Frame, Size, is_hex};
use crate::edit::clues::{Draft, Site};
use crate::figure::{Layer, Place, Style};
use crate::grid::{Adjacency, Cell, Square};
use crate::instance::{self, Entries, Given, Scope, Shape, Value};

/// A larger board is edited as text.
pub(super) const MOST_SQUARES: usize = 10_000;

/// One `given` that is entered on the board, with all its parts.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Field {
    #[serde(rename = "id")]
    pub(crate) given: usize,
    name: String,
    kind: Kind,
    /// What one entry may be.
    holds: String,
    /// The characters and words that entries are typed with.
    keys: Vec<String>,
    #[serde(skip)]
    pub(crate) slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// Any text.
    Clues,
    /// Several numbers at each place.
    Lists,
    /// One of its keys.
    Marks,
    /// Labels that are drawn as borders.
    Rooms,
    /// Lists of cells.
    Lines,
    /// The holes of a grid, which has another field for its entries.
    Holes,
}

/// A place that a field offers.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// What an edit calls it. It differs from its key's place only on a hex board.
    pub(crate) at: [i64; 2],
    pub(crate) key: Value,
    /// What stands there, as it is typed.
    pub(crate) text: String,
}

/// A `param`, or a `given` that is one value or a list.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Setting {
    pub(crate) name: String,
    value: String,
    /// None if it is free text.
    choices: Vec<&'static str>,
}

impl Field {
    /// Its entries as small print, for a picture that would otherwise lack them.
    pub(crate) fn layer(&self) -> Option<Layer> {
        let filled = self.slots.iter().filter(|slot| !slot.text.is_empty());
        let filled = filled.map(|slot| (slot.key.clone(), Value::word(&slot.text)));
        let (keys, values): (Vec<_>, Vec<_>) = filled.sorted().unzip();
        let value = Value::map(keys.into(), values.into());
        (self.kind != Kind::Holes)
            .then(|| Layer::clue(&self.name.as_str().into(), Style::Notes, &value))
    }
}

impl Worksheet {
    /// Whether it is small enough to be drawn after every change.
    pub(crate) fn is_small(&self) -> bool {
        let mut boards = self.instance.givens().iter().filter_map(Given::board);
        boards.all(|board| board.squares().len() <= MOST_SQUARES)
    }

    /// `None` if it is edited only as text.
    pub(super) fn frame(&self) -> Option<Frame> {
        let is_plain = |input: &instance::Input| match input.shape {
            Shape::Matrix(_) => false,
            // Hexagons have no margins, corners or links.
            ref shape => shape.is_grid() || !shape.has_board() || !is_hex(&self.instance),
        };
        let is_plain = self.inputs().iter().all(is_plain) && self.model.reading.notation.is_none();
        let board = self.instance.board().filter(|_| is_plain && self.is_small())?;
        Some(Frame::of(board, &self.instance))
    }

    pub(crate) fn size(&self) -> Option<Size> {
        self.frame().map(|frame| frame.size)
    }

    /// `layers` are those of the puzzle, and tell the labels of rooms from other words.
    pub(crate) fn fields(&self, layers: &[Layer]) -> Vec<Field> {
        let field = |given: usize| {
            let (typist, slots) = (self.model.reading.typist(given)?, self.slots(given));
            let is_outlined = |layer: &Layer| {
                matches!(layer.style, Style::Boxes | Style::Cages) && layer.givens == [given]
            };
            let is_listed = |part: &Entries| matches!(part, Entries::OneOf(_) | Entries::Arrow);
            let kind = match typist.entries {
                _ if slots.is_empty() => return None,
                _ if self.has_lines(given) => Kind::Lines,
                Entries::List(_) => Kind::Lists,
                Entries::Word if layers.iter().any(is_outlined) => Kind::Rooms,
                entries if entries.parts().iter().all(is_listed) => Kind::Marks,
                _ => Kind::Clues,
            };
            let parts = given..given + typist.entries.parts().len();
            let name = self.inputs()[parts.clone()].iter().map(|input| &input.name).join(", ");
            let holds = match self.range(given).filter(|_| parts.len() == 1) {
                Some(range) => format!("a number from {} to {}", range.start(), range.end()),
                None => typist.described(),
            };
            let keys = parts.flat_map(|part| self.keys(part)).collect();
            Some(Field { given, name, kind, holds, keys, slots })
        };
        let firsts = self.inputs().iter().positions(|input| input.part == 0);
        let mut fields = firsts.filter_map(field).collect_vec();
        let has_holes = |field: &&Field| match &self.inputs()[field.given].shape {
            Shape::Grid(entries) => *entries != Entries::Char && !entries.words().contains("#"),
            _ => false,
        };
        let holes = fields.iter().find(has_holes).cloned().map(|field| Field {
            name: "holes".to_owned(),
            kind: Kind::Holes,
            keys: vec!["#".to_owned()],
            ..field
        });
        fields.extend(holes);
        fields
    }

    pub(super) fn has_lines(&self, given: usize) -> bool {
        matches!(&self.inputs()[given].shape, Shape::List(Entries::List(it)) if **it == Entries::Cell)
    }

    /// Every place of a `given`, holes included.
    pub(super) fn slots(&self, given: usize) -> Vec<Slot> {
        let Some((frame, typist)) = self.frame().zip(self.model.reading.typist(given)) else {
            return Vec::new();
        };
        let layout = &self.model.program.layout;
        let draft = Draft::new(layout, &self.instance);
        let slot = |place: Place, key: Value| {
            let entry = draft.entry(&Site { given, at: key.clone() });
            let text = match &entry[..] {
                _ if self.has_lines(given) => String::new(),
                [Square::Hole, ..] => "#".to_owned(),
                [Square::Filled(Value::List(members))] if members.is_empty() => "0".to_owned(),
                _ => entry.iter().filter_map(Square::value).map(|it| typist.spelling(it)).join(""),
            };
            Slot { at: [place.row, place.column], key, text }
        };
        let cells = |frame: Frame| {
            frame.positions().map(|at| slot(at.into(), Value::Pair(frame.cell(at)))).collect()
        };
        // Corners that are typed in the gaps of a grid cannot be at its rim.
        let is_open = |site: &Site| match site.at {
            Value::Corner(at) if layout.typed_with(given) != given => {
                at.row.min(at.column) > 1 && at.is_within(frame.size.rows, frame.size.columns)
            }
            _ => true,
        };
        match &self.instance.givens()[given] {
            Given::Grid(grid) => cells(Frame::of(grid, &self.instance)),
            Given::Value(_) if self.has_lines(given) && !is_hex(&self.instance) => cells(frame),
            Given::Value(_) => Vec::new(),
            Given::Clues { .. } => {
                let sites = draft.sites(given).into_iter().filter(is_open);
                sites.filter_map(|site| Some(slot(Place::of(&site.at)?, site.at))).collect()
            }
        }
    }

    /// The numbers that one `given` may hold, if it says.
    pub(super) fn range(&self, given: usize) -> Option<RangeInclusive<i64>> {
        let Entries::Range(range) = self.inputs()[given].entries()?.innermost() else {
            return None;
        };
        let instance = &self.instance;
        range.within(Scope {
            board: instance.board(),
            givens: instance.givens(),
            params: instance.params(),
        })
    }

    fn keys(&self, given: usize) -> Vec<String> {
        let Some(entries) = self.inputs()[given].entries() else { return Vec::new() };
        let digits = self.range(given).filter(|range| *range.start() >= 0 && *range.end() < 10);
        match entries.innermost() {
            Entries::OneOf(words) => words.clone(),
            Entries::Arrow => ["↑", "→", "↓", "←"].map(String::from).into(),
            Entries::Char | Entries::Cell => Vec::new(),
            _ => digits.unwrap_or(0..=9).map(|digit| digit.to_string()).collect(),
        }
    }

    pub(crate) fn settings(&self) -> Vec<Setting> {
        let params = self.model.program.layout.params.iter().zip(self.instance.params());
        let params = params.map(|(param, setting)| {
            let choices = match setting.value {
                Value::Truth(_) => vec!["false", "true"],
                _ if &*param.name == Adjacency::PARAM && self.instance.adjacency().is_some() => {
                    Adjacency::ALL.map(Adjacency::name).into()
                }
                _ => param.choices.clone(),
            };
            Setting { name: param.name.to_string(), value: setting.value.to_string(), choices }
        });
        let values = self.inputs().iter().enumerate().filter_map(|(given, input)| {
            let value = self.model.reading.typist(given)?.spelling(self.plain_value(given)?);
            Some(Setting { name: input.name.clone(), value, choices: Vec::new() })
        });
        params.chain(values).collect()
    }

    /// That of a `given` that goes with a board, and fits on one line.
    pub(super) fn plain_value(&self, given: usize) -> Option<&Value> {
        match (&self.inputs()[given].shape, &self.instance.givens()[given]) {
            (Shape::List(Entries::List(_)), _) => None,
            (Shape::Single(_) | Shape::List(_), Given::Value(value)) => self.frame().map(|_| value),
            _ => None,
        }
    }
}

/// The cell that an edit means by `at`.
pub(super) fn position([row, column]: [i64; 2]) -> Cell {
    Cell::new(row / 2, column / 2)
}
