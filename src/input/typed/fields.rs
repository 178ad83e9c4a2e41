//! The cells of a grid as they are typed, each with its place on its line.

use crate::error::Error;
use crate::input::lines::Line;
use crate::input::lines::punctuation::BARS;
use crate::instance::Spot;

/// One cell as typed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub(crate) line: &'a Line,
    /// A slice of the line. Between bars, this is the whole box.
    pub(crate) extent: &'a str,
}

impl<'a> Field<'a> {
    pub(crate) fn text(self) -> &'a str {
        let text = self.extent.trim();
        let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        unquoted('"').or_else(|| unquoted('\'')).map_or(text, str::trim)
    }

    /// What stands to its left on the line.
    pub(crate) fn prefix(self) -> &'a str {
        &self.line.text[..self.extent.as_ptr().addr() - self.line.text.as_ptr().addr()]
    }

    /// Its line, with nothing on it but itself, in the same columns.
    pub(crate) fn alone(self) -> Line {
        let text = " ".repeat(self.prefix().chars().count()) + self.extent;
        Line { number: self.line.number, text }
    }

    pub(crate) fn blame(self, error: Error) -> Error {
        self.line.blame_bytes(error, self.spot().bytes)
    }

    pub(crate) fn spot(self) -> Spot {
        let start = self.prefix().len() + (self.extent.len() - self.extent.trim_start().len());
        Spot { line: self.line.number, bytes: start..start + self.extent.trim().len() }
    }

    /// Each character as a field of its own.
    pub(crate) fn characters(self) -> impl Iterator<Item = Self> {
        self.extent.split_inclusive(|_| true).map(move |extent| Self { extent, ..self })
    }
}

pub(crate) type Row<'a> = Vec<Field<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Spaces,
    Delimited,
    /// Nothing stands between the cells.
    Compact,
    Lists,
    Boxes,
    /// Boxes whose first row may be a heading.
    Markdown,
}

/// No row is empty.
pub(crate) struct Rows<'a> {
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) style: Style,
}

pub(crate) fn words<'a>(line: &'a Line, text: &'a str) -> Row<'a> {
    let words = text.split(|c: char| c.is_whitespace() || c >= '|' && BARS.contains(&c));
    words.filter(|word| !word.is_empty()).map(|extent| Field { line, extent }).collect()
}

pub(crate) fn has_several_words(row: &Row<'_>) -> bool {
    row.iter().any(|field| field.text().contains(char::is_whitespace))
}
