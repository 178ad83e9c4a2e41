//! Size headers. `7x9` and `Q,CA,7,9` say what they are, but `7 9` needs a [guess](super::header).

use itertools::Itertools;

use crate::error::Error;
use crate::grid::Adjacency;
use crate::input::lines::Line;
use crate::input::lines::limits::MOST_SQUARES;
use crate::input::lines::punctuation::{DELIMITERS, bare};
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) adjacency: Option<Adjacency>,
}

impl Size {
    fn of(rows: &str, columns: &str) -> Option<Self> {
        let count = |text: &str| {
            let digits = text.trim_matches([' ', '"']);
            digits.parse().ok().filter(|count| (1..=MOST_SQUARES).contains(count))
        };
        Some(Self { rows: count(rows)?, columns: count(columns)?, adjacency: None })
    }

    /// Reads `7x9` or `Q,CA,7,9`.
    pub(crate) fn stated(line: &Line) -> Option<Result<Self, Error>> {
        // Every row is tested, and most have no letter.
        if line.text.bytes().all(|byte| byte < b'A') {
            return None;
        }
        let text = bare(line.content());
        if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
            // With anything between them, `3 x 4` could be a row with a hole in it.
            let is_tight = line.tokens().count() == 1 || text.contains('×');
            return Self::of(rows, columns).filter(|_| is_tight).map(Ok);
        }
        let (shape, touching, rows, columns) = text.split(DELIMITERS).map(bare).collect_tuple()?;
        let is_count = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        if !is_count(rows) || !is_count(columns) {
            return None;
        }
        let adjacency = match (shape, touching) {
            ("Q", "CA") => Ok(Adjacency::King),
            ("Q", "C") => Ok(Adjacency::Rook),
            ("T", "C" | "CA") => Err(Error::new("grids of triangles are not supported")),
            ("H", "C" | "CA") => Err(Error::new(
                "this header means shifted rows in some files, and shifted columns in others",
            )
            .help("type the rows staggered, and add --set adjacency=hex")),
            _ => return None,
        };
        let Some(size) = Self::of(rows, columns) else {
            let cause =
                format!("a grid has 1 to {MOST_SQUARES} squares, so this cannot be its size");
            return Some(Err(Error::new(cause)));
        };
        Some(adjacency.map(|adjacency| Self { adjacency: Some(adjacency), ..size }))
    }

    /// Reads `7`, `7 9` or `7 x 9`, which may yet be a row.
    pub(crate) fn possible(line: &Line) -> Option<Self> {
        let text = line.content().trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        let words = match text.contains(DELIMITERS) {
            true => text.splitn(2, DELIMITERS).collect_vec(),
            false => text.split_whitespace().take(4).collect_vec(),
        };
        match words[..] {
            [side] => Self::of(side, side),
            [rows, columns] | [rows, "x" | "X", columns] => Self::of(rows, columns),
            _ => None,
        }
    }
}

/// A size, with its line for errors.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) size: Size,
    pub(crate) line: Line,
}

impl Header {
    pub(crate) fn misfit(&self, rows: usize, columns: usize) -> Error {
        self.line.blame(Error::new(format!(
            "this size header says {} of {}, but the grid has {} of {columns}",
            counted(self.size.rows, "row"),
            self.size.columns,
            counted(rows, "row"),
        )))
    }
}
