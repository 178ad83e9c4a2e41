//! The small pictures that stand at a place, and the values that ask for them.

use super::Style;
use crate::grid::Cell;
use crate::instance::Value;

/// A die has room for this many.
const MOST_PIPS: i64 = 9;

/// Where several share a place, the later lie on the earlier. A `Cell` here is a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    /// Of a thermometer.
    Bulb,
    Ring,
    /// The first or the last cell of a chain.
    End,
    Stone(Colour),
    Dot(Colour),
    Pips(u8),
    Arrow(Cell),
    /// Like `<`, with its point this way.
    Chevron(Cell),
    Plus,
    Minus,
    Bar,
    Cross,
    /// The half of a cell that has this corner.
    Triangle(Cell),
    Water,
    /// A ship of one cell, the middle of a longer one, and an end that points away from the rest.
    Boat,
    Hull,
    Bow(Cell),
    Star,
    Lamp,
    Mine,
    Tent,
    Tree,
    Goal,
    Crate,
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Colour {
    White,
    Black,
}

impl Sign {
    /// The sign of a style that looks the same whatever the value.
    pub(super) fn plain(style: Style) -> Option<Self> {
        Some(match style {
            Style::Circles => Self::Ring,
            Style::Dots => Self::Dot(Colour::Black),
            Style::Stones => Self::Stone(Colour::Black),
            Style::Stars => Self::Star,
            Style::Lamps => Self::Lamp,
            Style::Mines => Self::Mine,
            Style::Tents => Self::Tent,
            Style::Trees => Self::Tree,
            Style::Goals => Self::Goal,
            Style::Crates => Self::Crate,
            Style::Player => Self::Player,
            _ => return None,
        })
    }

    /// The sign that says all that this value does, if the style has one.
    pub(super) fn meaning(style: Style, value: &Value) -> Option<Self> {
        let word = if let Value::Word(word) = value { &**word } else { "" };
        Some(match (style, value, word) {
            (Style::Dots, &Value::Int(count @ 0..=MOST_PIPS), _) => Self::Pips(count as u8),
            (Style::Dots, ..) => Self::Dot(Colour::of(value)?),
            (Style::Stones, ..) => Self::Stone(Colour::of(value)?),
            (Style::Arrows, ..) => Self::Arrow(direction(value)?),
            (Style::Signs, _, "+") => Self::Plus,
            (Style::Signs, _, "-") => Self::Minus,
            (Style::Signs, _, "|") => Self::Bar,
            (Style::Signs, _, "x") => Self::Cross,
            (Style::Signs, _, "o" | "*") => Self::Dot(Colour::of(value)?),
            (Style::Signs, _, "<" | ">" | "^" | "v") => Self::Chevron(direction(value)?),
            (Style::Triangles, _, "nw" | "ne" | "sw" | "se") => Self::Triangle(direction(value)?),
            (Style::Ships, _, "~") => Self::Water,
            (Style::Ships, _, "o") => Self::Boat,
            (Style::Ships, _, "m") => Self::Hull,
            (Style::Ships, ..) => Self::Bow(direction(value)?),
            _ => return None,
        })
    }

    /// Whether a number can stand in it or beside it.
    pub(super) fn leaves_room(self) -> bool {
        matches!(self, Self::Bulb | Self::Ring | Self::End | Self::Stone(_) | Self::Arrow(_))
    }
}

impl Colour {
    pub(crate) fn of(value: &Value) -> Option<Self> {
        match &*value.to_string().to_lowercase() {
            "w" | "white" | "o" | "false" => Some(Self::White),
            "b" | "black" | "*" | "true" => Some(Self::Black),
            _ => None,
        }
    }
}

/// One of the eight directions, as a step or as a word.
pub(crate) fn direction(value: &Value) -> Option<Cell> {
    let (row, column) = match value {
        Value::Pair(step) => (step.row, step.column),
        Value::Word(word) => match &**word {
            "n" | "^" | "↑" => (-1, 0),
            "e" | ">" | "→" => (0, 1),
            "s" | "v" | "↓" => (1, 0),
            "w" | "<" | "←" => (0, -1),
            "ne" => (-1, 1),
            "se" => (1, 1),
            "sw" => (1, -1),
            "nw" => (-1, -1),
            _ => return None,
        },
        _ => return None,
    };
    (row.unsigned_abs().max(column.unsigned_abs()) == 1).then_some(Cell::new(row, column))
}
