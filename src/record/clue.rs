//! A value at a place, as audits, steps and hints name it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::json::Plain;
use crate::grid::Cell;
use crate::instance::Value;

/// A clue, or one value of an answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Clue {
    /// A cell, a corner, a link, or any other key.
    #[serde(serialize_with = "plain")]
    pub(crate) at: Value,
    #[serde(serialize_with = "plain")]
    pub(crate) value: Value,
    /// Its `given` or its `find`, if the model has several that it could be.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "name")]
    pub(crate) of: Option<Arc<str>>,
}

impl Clue {
    pub(crate) fn number(cell: Cell, number: i64) -> Self {
        Self { at: Value::Pair(cell), value: Value::Int(number), of: None }
    }

    pub(crate) fn cell(&self) -> Option<Cell> {
        let Value::Pair(cell) = self.at else { return None };
        Some(cell)
    }
}

fn plain<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    Plain(value).serialize(serializer)
}

fn name<S: Serializer>(name: &Option<Arc<str>>, serializer: S) -> Result<S::Ok, S::Error> {
    name.as_deref().serialize(serializer)
}

/// A clue in a cell as that cell, and any other in full.
pub(super) fn places<S: Serializer>(
    clues: &Option<Vec<Clue>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    Places(clues.as_deref().unwrap_or_default()).serialize(serializer)
}

pub(crate) struct Places<'a>(pub(crate) &'a [Clue]);

impl Serialize for Places<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(PartialEq, Serialize)]
        #[serde(untagged)]
        enum Place<'a> {
            Cell(Cell),
            Other(&'a Clue),
        }
        let places = self.0.iter().map(|clue| clue.cell().map_or(Place::Other(clue), Place::Cell));
        serializer.collect_seq(places.dedup())
    }
}

/// Like `12 at (2, 3)`, `down 17 at (1, 2)` or `(2, 3) not in shaded`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, &self.of) {
            (Self { at, value: Value::Truth(true), .. }, Some(of)) => write!(f, "{at} in {of}"),
            (Self { at, value: Value::Truth(false), .. }, Some(of)) => {
                write!(f, "{at} not in {of}")
            }
            (Self { at: Value::List(keys), value, .. }, Some(of)) if keys.is_empty() => {
                write!(f, "{of} = {value}")
            }
            (Self { at, value, .. }, Some(of)) => write!(f, "{of} {value} at {at}"),
            (Self { at, value, .. }, None) => write!(f, "{value} at {at}"),
        }
    }
}
