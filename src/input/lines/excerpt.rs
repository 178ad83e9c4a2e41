//! A user's line in an error. However long it is, the error stays small.

use std::ops::Range;

use crate::error::Error;

/// How many bytes of a line an error keeps.
const LINE_KEPT: usize = 2000;

/// Points `error` at `bytes` of line `number`, where one line may have very many errors. It keeps only
/// the start of the line, and a place beyond that is only named.
pub(crate) fn point(error: Error, number: usize, line: &str, bytes: Range<usize>) -> Error {
    match bytes.start < LINE_KEPT {
        true => error.at(number, &line[..line.ceil_char_boundary(LINE_KEPT)], bytes),
        false => Error::new(format!("line {number}, byte {}: {error}", bytes.start + 1)),
    }
}
