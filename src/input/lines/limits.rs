//! How large an input may be.
//!
//! A file of instances may be of any length, since they are read one at a time. What is bounded is the
//! text taken for each, and all that could make an instance much larger than its text.

use super::Line;
use super::punctuation::{BARS, DELIMITERS};
use crate::error::{Error, exceeded};

/// The most squares that one grid may have, holes included, and the most fields in one table.
pub(crate) const MOST_SQUARES: usize = 4_000_000;

/// How many lines further down the reader looks for evidence about a line.
pub(crate) const LOOKAHEAD: usize = 32;

/// The most lines and bytes of one instance, with all that stands around it, or of a file that is
/// held as a whole.
pub(crate) const MOST_LINES: usize = 1_000_000;
pub(crate) const MOST_BYTES: usize = 32 << 20;

/// In bytes. One JSON line holds a whole instance.
pub(crate) const LONGEST_LINE: usize = 16 << 20;

/// In bytes, both packed and unpacked.
pub(crate) const LARGEST_WORKBOOK: u64 = 128 << 20;

/// In bytes.
pub(crate) const LONGEST_MODEL: usize = 1 << 20;

/// In characters. The clean text makes every square of a hex grid as wide as its longest word.
pub(crate) const LONGEST_WORD: usize = 64;

/// The clean text shifts each row of a hex grid further than the last.
pub(crate) const MOST_HEX_ROWS: usize = 2000;

pub(crate) fn too_large() -> Error {
    exceeded("this grid", MOST_SQUARES, "squares")
}

/// Whether the lines plainly have too many fields, so that they are better not cut into them.
pub(crate) fn are_too_full(lines: &[&Line]) -> bool {
    // A field may have two signs beside it, such as a comma and a tab.
    let most = 2 * MOST_SQUARES;
    let parts = |sign: char| DELIMITERS.contains(&sign) || BARS.contains(&sign);
    let fields = |line: &&Line| line.content().matches(parts).count().max(line.tokens().count());
    lines.iter().map(|line| line.text.len()).sum::<usize>() > most
        && lines.iter().map(fields).sum::<usize>() > most
}
