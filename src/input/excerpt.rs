//! A user's text in an error. However long it is, the error stays small.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::Error;

/// How many characters of a word a message shows.
const WORD_SHOWN: usize = 40;

/// How many characters of a library's message are passed on.
const CAUSE_SHOWN: usize = 200;

/// How many bytes of a line an error keeps.
const LINE_KEPT: usize = 2000;

/// The text, or its first `most` characters and `…`.
fn cut(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    cut(text, WORD_SHOWN)
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

/// A library's message, which may quote a whole string or tag.
pub(crate) fn relayed(cause: impl ToString) -> String {
    cut(&cause.to_string(), CAUSE_SHOWN).into_owned()
}

/// Points `error` at `bytes` of line `number`, where one line may have very many errors. It keeps only
/// the start of the line, and a place beyond that is only named.
pub(crate) fn point(error: Error, number: usize, line: &str, bytes: Range<usize>) -> Error {
    match bytes.start < LINE_KEPT {
        true => error.at(number, &line[..line.ceil_char_boundary(LINE_KEPT)], bytes),
        false => Error::new(format!("line {number}, byte {}: {error}", bytes.start + 1)),
    }
}
