//! One clue or one value, typed on its own into an editor.

use itertools::Itertools;

use super::reading::Reading;
use super::typed::entry;
use super::typed::expected::Expected;
use crate::error::Error;
use crate::grid::Square;
use crate::instance::{Entries, Value};
use crate::words::quoted;

/// Reads and writes the entries of one `given`.
pub(crate) struct Typist<'a> {
    pub(crate) entries: &'a Entries,
    expected: Expected<'a>,
}

impl Reading {
    /// `None` for a table.
    pub(crate) fn typist(&self, given: usize) -> Option<Typist<'_>> {
        let entries = self.layout.givens[given].shape.entries()?;
        Some(Typist { entries, expected: self.expected(given) })
    }
}

impl Typist<'_> {
    /// A square for each part of the clue. One like `17\24` goes on to the next `given`.
    pub(crate) fn clue(&self, text: &str) -> Result<Vec<Square<Value>>, Error> {
        let Expected { mut legend, may_be_pair, .. } = self.expected;
        legend.is_pair = may_be_pair && text.contains('\\');
        let parts = if legend.is_pair { 2 } else { self.entries.parts().len() };
        let square = match (self.entries, text.trim()) {
            (Entries::Char, "") => Square::Filled(Value::word(" ")),
            (Entries::Char, text) => Square::Filled(self.value(text)?),
            (_, "") => Square::Blank,
            (Entries::List(_), "0") => Square::Filled(Value::List([].into())),
            (Entries::List(_), text) => Square::Filled(self.list(text)?),
            (_, text) => legend.read(text).ok_or_else(|| self.refuse(text))?.into_square(),
        };
        let part = |at| match &square {
            Square::Filled(whole) => {
                entry::part(whole, at).cloned().map_or(Square::Blank, Square::Filled)
            }
            other => other.clone(),
        };
        Ok((0..parts).map(part).collect())
    }

    pub(crate) fn value(&self, text: &str) -> Result<Value, Error> {
        entry::read(self.entries, text.trim()).ok_or_else(|| self.refuse(text))
    }

    pub(crate) fn list(&self, text: &str) -> Result<Value, Error> {
        let members = text.split([' ', ',']).filter(|member| !member.is_empty());
        members.map(|member| self.value(member)).try_collect().map(Value::List)
    }

    /// The text that is read as this value, this list, or this part of a clue.
    pub(crate) fn spelling(&self, value: &Value) -> String {
        match value {
            Value::List(members) => members.iter().map(|member| self.spelling(member)).join(" "),
            single => entry::spelling(self.entries, single),
        }
    }

    /// What an entry is, for a message.
    pub(crate) fn described(&self) -> String {
        entry::described(self.entries)
    }

    fn refuse(&self, text: &str) -> Error {
        Error::new(format!("{} is not {}", quoted(text), self.described()))
    }
}
