//! Where an instance stands in its file, so that an error found later can still point at a clue.

use std::ops::Range;

use itertools::Itertools;

use super::{Given, Instance, Value};
use crate::error::Error;
use crate::grid::Cell;
use crate::words::cut;

/// How many of a binding's characters an error shows.
const BINDING_SHOWN: usize = 80;

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    /// What errors call the file.
    pub(crate) file: String,
    /// For each `given`, unless the instance was built from values.
    pub(crate) givens: Vec<Typed>,
}

/// One `given` as it was typed. Only a model that can refuse a clue has its clues' spots kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Typed {
    /// Each with its number.
    pub(crate) lines: Vec<(usize, String)>,
    /// By its key in a map, or by its value in a list.
    pub(crate) spots: Vec<(Value, Spot)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub(crate) line: usize,
    pub(crate) bytes: Range<usize>,
}

impl Typed {
    fn spot(&self, key: &Value) -> Option<&Spot> {
        self.spots.iter().find(|(own, _)| own == key).map(|(_, spot)| spot)
    }

    /// Points at the entry for `key`, or else at the first line.
    fn blame(&self, key: Option<&Value>, error: Error) -> Error {
        let spot = key.and_then(|key| self.spot(key));
        let line = self.lines.iter().find(|(line, _)| spot.is_none_or(|spot| spot.line == *line));
        let Some((line, text)) = line else { return error };
        let whole = text.len() - text.trim_start().len()..text.trim_end().len();
        error.at(
            *line,
            text,
            spot.map_or(whole.start.min(whole.end)..whole.end, |it| it.bytes.clone()),
        )
    }
}

impl Places {
    /// Points `error` at one of the `given`s, and within that at the entry for `key`.
    pub(crate) fn blame(&self, given: usize, key: Option<&Value>, error: Error) -> Error {
        let Self { file, givens } = self;
        let error = match givens.get(given) {
            Some(typed) => typed.blame(key, error),
            None => error,
        };
        if file.is_empty() { error } else { error.in_file(file) }
    }
}

impl Instance {
    /// See [`Places::blame`].
    pub(crate) fn blame(&self, given: usize, key: Option<&Value>, error: Error) -> Error {
        self.0.places.blame(given, key, error)
    }

    /// The error for a `require` that reads these `givens`, and fails for this `binding`. It points
    /// at a clue that the binding names, or failing that at a blank.
    pub(crate) fn broken(&self, message: &str, givens: &[usize], binding: &[Value]) -> Error {
        let pair = binding.iter().cloned().next_tuple();
        let joined = pair.into_iter().flat_map(|pair| match pair {
            (Value::Int(row), Value::Int(column)) => Some(Value::Pair(Cell::new(row, column))),
            (a @ Value::Pair(_), b @ Value::Pair(_)) => Some(Value::link(a, b)),
            _ => None,
        });
        let members = binding.iter().flat_map(|value| match value {
            Value::Set(_) | Value::List(_) | Value::Link(_) => value.members(),
            _ => &[],
        });
        let keys = joined.chain(binding.iter().chain(members).cloned()).collect_vec();
        let places = || givens.iter().copied().cartesian_product(&keys);
        let is_cell = |&(given, key): &(usize, &Value)| match (&self.givens()[given], key) {
            (Given::Grid(grid), Value::Pair(cell)) => !grid.get(*cell).is_hole(),
            _ => false,
        };
        let clue = places().find(|&(given, key)| self.givens()[given].has(key));
        let clue = clue.or_else(|| places().find(is_cell));
        let cause = match clue {
            Some((_, key @ (Value::Pair(_) | Value::Corner(_) | Value::Link(_)))) => {
                format!("{message}, at {key}")
            }
            _ if binding.is_empty() => message.to_owned(),
            _ => format!("{message}, for {}", cut(&binding.iter().join(", "), BINDING_SHOWN)),
        };
        let given = clue.map(|(given, _)| given).or(givens.first().copied());
        self.blame(given.unwrap_or(0), clue.map(|(_, key)| key), Error::new(cause))
    }
}

impl Given {
    /// Whether it has a clue at this key, or has it as a member.
    pub(crate) fn has(&self, key: &Value) -> bool {
        match (self, key) {
            (Self::Grid(grid), Value::Pair(cell)) => grid.get(*cell).value().is_some(),
            (Self::Clues { map, .. }, _) => map.as_map().get(key).is_some(),
            (Self::Value(Value::Set(members) | Value::List(members)), _) => members.contains(key),
            _ => false,
        }
    }
}
