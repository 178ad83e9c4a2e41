//! One entry of a declared kind, from its text and back: an arrow, a cell, or a clue in parts.
//!
//! An entry in parts is kept as a map from the position of each part that it has, until each part
//! goes to its own `given`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::marks::number;
use crate::grid::Cell;
use crate::instance::{Entries, Value, fraction};
use crate::words::listed;

const ARROWS: [(Cell, [&str; 3]); 4] = [
    (Cell::NORTH, ["n", "↑", "^"]),
    (Cell::EAST, ["e", "→", ">"]),
    (Cell::SOUTH, ["s", "↓", "v"]),
    (Cell::WEST, ["w", "←", "<"]),
];

/// The value that the whole text spells. A range is tested later, once its bounds are known.
pub(crate) fn read(entries: &Entries, text: &str) -> Option<Value> {
    match entries {
        Entries::Parts(parts) => in_parts(parts, text),
        Entries::Cell => cell(text),
        Entries::Word => Some(Value::word(text)),
        Entries::Char => (text.chars().count() == 1).then(|| Value::word(text)),
        Entries::List(members) => read(members, text),
        Entries::OneOf(_) | Entries::Arrow => {
            let spelt = starts(entries, text).filter(|start| start.length == text.len());
            spelt.min_by_key(|start| !start.is_exact).map(|start| start.value)
        }
        Entries::Positive => number(text).filter(|&number| number > 0).map(Value::Int),
        Entries::Digit => number(text).filter(|number| (0..10).contains(number)).map(Value::Int),
        Entries::Int | Entries::Range(_) => number(text).map(Value::Int),
        Entries::Real => fraction::parse(text),
    }
}

/// One reading of the start of a text.
struct Start {
    value: Value,
    /// In bytes.
    length: usize,
    /// It is a listed word, in the same case.
    is_exact: bool,
}

fn starts<'a>(part: &'a Entries, text: &'a str) -> impl Iterator<Item = Start> + 'a {
    let length = |word: &str| {
        let start = text.get(..word.len()).filter(|start| !start.is_empty())?;
        let lower = |text: &'_ str| text.chars().flat_map(char::to_lowercase).collect::<String>();
        (start.eq_ignore_ascii_case(word) || !word.is_ascii() && lower(start) == lower(word))
            .then_some(word.len())
    };
    let words = part.words().filter_map(move |word| {
        let (length, is_exact) = (length(word)?, text.starts_with(word));
        Some(Start { value: Value::word(word), length, is_exact })
    });
    let arrows = ARROWS.iter().filter(move |_| *part == Entries::Arrow);
    let arrows = arrows.filter_map(move |(step, signs)| {
        let length = signs.iter().copied().find_map(length)?;
        Some(Start { value: Value::Pair(*step), length, is_exact: false })
    });
    let digits = text.strip_prefix('-').unwrap_or(text);
    let length = text.len() - digits.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let number = text[..length].parse().ok().filter(|_| part.are_numbers());
    words.chain(arrows).chain(number.map(|n| Start {
        value: Value::Int(n),
        length,
        is_exact: false,
    }))
}

/// Takes the longest part at each step. A listed word comes before a minus sign or an arrow.
fn in_parts(parts: &[Entries], text: &str) -> Option<Value> {
    let (mut found, mut rest) = (vec![None; parts.len()], text);
    while !rest.is_empty() {
        let open = parts.iter().enumerate().filter(|(at, _)| found[*at].is_none());
        let readings = open.flat_map(|(at, part)| starts(part, rest).map(move |start| (at, start)));
        let Some((at, start)) = readings.min_by_key(|(_, start)| {
            (!matches!(start.value, Value::Word(_)), Reverse(start.length), !start.is_exact)
        }) else {
            // A spreadsheet writes a plain number as `7.0`.
            let at = parts.iter().position(Entries::are_numbers)?;
            return joined((0..=at).map(|own| number(text).filter(|_| own == at).map(Value::Int)));
        };
        (found[at], rest) = (Some(start.value), &rest[start.length..]);
    }
    joined(found)
}

/// The entry that has these parts, if it has any.
pub(crate) fn joined(parts: impl IntoIterator<Item = Option<Value>>) -> Option<Value> {
    let present = (0..).zip(parts).filter_map(|(at, part)| Some((Value::Int(at), part?)));
    let (places, values): (Vec<_>, Vec<_>) = present.unzip();
    (!places.is_empty()).then(|| Value::map(places.into(), values.into()))
}

/// One part of an entry. An entry that is not in parts is its own first part.
pub(crate) fn part(entry: &Value, at: usize) -> Option<&Value> {
    match entry {
        Value::Map(parts) => parts.get(&Value::Int(at as i64)),
        whole => (at == 0).then_some(whole),
    }
}

/// Reads `r9c4`.
fn cell(text: &str) -> Option<Value> {
    let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(Value::Pair(Cell::new(row.parse().ok()?, column.parse().ok()?)))
}

/// The text that [`read`] takes for this value.
pub(crate) fn spelling(entries: &Entries, value: &Value) -> String {
    match value {
        Value::Map(parts) => parts.values.iter().map(|part| spelling(entries, part)).join(""),
        Value::Pair(Cell { row, column }) if *entries.innermost() == Entries::Cell => {
            format!("r{row}c{column}")
        }
        Value::Pair(step) => {
            let is_free = |sign: &&str| !entries.words().any(|it| it.eq_ignore_ascii_case(sign));
            let signs = ARROWS.iter().filter(|(own, _)| own == step).flat_map(|(_, signs)| *signs);
            signs.into_iter().find(is_free).unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}

/// What such an entry is, for a message.
pub(crate) fn described(entries: &Entries) -> String {
    match entries {
        Entries::OneOf(words) => listed(words.iter().map(|word| format!("`{word}`")), "or"),
        Entries::Word => "one word".to_owned(),
        Entries::Char => "one character".to_owned(),
        Entries::Arrow => "an arrow (n, e, s or w)".to_owned(),
        Entries::Cell => "a cell like `r9c4`".to_owned(),
        Entries::List(members) => described(members),
        Entries::Parts(parts) => {
            format!("a clue in parts ({})", parts.iter().map(described).join("; "))
        }
        Entries::Positive => "a positive number".to_owned(),
        Entries::Real => "a number, like 12 or 0.09".to_owned(),
        Entries::Digit => "a digit".to_owned(),
        Entries::Int | Entries::Range(_) => "a whole number".to_owned(),
    }
}
