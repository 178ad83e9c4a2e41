//! Between offsets in bytes and the protocol's positions, whose columns count UTF-16 units.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Deserialize, Serialize)]
pub(super) struct Position {
    line: usize,
    character: usize,
}

pub(super) struct Positions {
    line_starts: Vec<usize>,
    /// The end of each character that is not ASCII, and by how much the bytes up to there outnumber the
    /// units. With it, the many names of one long line are placed without a walk along it for each.
    surpluses: Vec<(usize, usize)>,
}

impl Positions {
    pub(super) fn new(text: &str) -> Self {
        let (mut line_starts, mut surpluses, mut surplus) = (vec![0], Vec::new(), 0);
        for (at, c) in text.char_indices() {
            if c == '\n' || c == '\r' && !text[at..].starts_with("\r\n") {
                line_starts.push(at + 1);
            } else if !c.is_ascii() {
                surplus += c.len_utf8() - c.len_utf16();
                surpluses.push((at + c.len_utf8(), surplus));
            }
        }
        Self { line_starts, surpluses }
    }

    /// A position past the end of its line is at that end, and one past the last line at the text's.
    pub(super) fn offset(&self, text: &str, Position { line, character }: Position) -> usize {
        let start = self.line_starts.get(line).copied().unwrap_or(text.len());
        let mut units = 0;
        let is_there = |c: char| {
            units += c.len_utf16();
            units > character || c == '\r' || c == '\n'
        };
        text[start..].find(is_there).map_or(text.len(), |at| start + at)
    }

    pub(super) fn range(&self, bytes: &Range<usize>) -> Json {
        json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) })
    }

    fn position(&self, offset: usize) -> Position {
        let units = |offset: usize| {
            let before = self.surpluses.partition_point(|&(end, _)| end <= offset);
            offset - self.surpluses[..before].last().map_or(0, |&(_, surplus)| surplus)
        };
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position { line, character: units(offset) - units(self.line_starts[line]) }
    }
}
