//! An editor's text, cleaned as a file's is when it is read, and the way between the offsets of the two.

use std::ops::Range;

use crate::error::{Error, Source};
use crate::input::INVISIBLE;

/// In bytes, of each of the [`INVISIBLE`] characters.
const WIDTH: usize = INVISIBLE[0].len_utf8();

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) source: Source,
    /// For each character that was dropped, its offset in the original text and in the clean one.
    dropped: Vec<(usize, usize)>,
}

impl Text {
    pub(super) fn new(original: &str) -> Self {
        let dropped = original.match_indices(INVISIBLE).enumerate();
        let dropped = dropped.map(|(before, (at, _))| (at, at - before * WIDTH)).collect();
        // A return ends a line, with or without a line feed.
        let clean = original.replace("\r\n", " \n").replace('\r', "\n").replace(INVISIBLE, "");
        Self { source: Source::new("model", &clean), dropped }
    }

    /// The offset in the clean text. It is always the boundary of a character.
    pub(super) fn clean(&self, offset: usize) -> usize {
        let before = &self.dropped[..self.dropped.partition_point(|&(at, _)| at < offset)];
        let past = |&(at, clean): &(usize, usize)| clean + offset.saturating_sub(at + WIDTH);
        self.source.text.floor_char_boundary(before.last().map_or(offset, past))
    }

    pub(super) fn original(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let start = start + WIDTH * self.dropped.partition_point(|&(_, at)| at <= start);
        start..start.max(end + WIDTH * self.dropped.partition_point(|&(_, at)| at < end))
    }

    /// Where the error stands in the original text. One that has no place stands at the start.
    pub(super) fn bytes_of(&self, error: &Error) -> Range<usize> {
        let text = &*self.source.text;
        let after = |start: usize, characters: usize| {
            text[start..].char_indices().nth(characters).map_or(text.len(), |(at, _)| start + at)
        };
        let line = self.source.start_of(error.line().unwrap_or(1));
        let start = after(line, error.column().unwrap_or(1) - 1);
        let fault = text[start..after(start, error.extent().unwrap_or(0))].trim_end();
        self.original(start..start + fault.len())
    }
}
