//! Formats that other programs define, one to a file. Each is known by its contents, whatever the
//! name of the file. Most are turned into plain lines, and so are read as if they had been typed.

mod ascent;
pub(super) mod clues;
pub(super) mod json;
pub(super) mod notation;
mod ods;
pub(super) mod puzzlink;
mod sdk;
mod sheet;
mod sudoku_line;
pub(super) mod tatham;
mod workbook;
mod xlsx;

use std::io::{BufRead, BufReader, Read};

pub(crate) use sheet::Content;

use crate::error::Error;
use crate::grid::{Adjacency, Grid};
use crate::input::lines::{Line, Lines, cannot_read};
use crate::instance::Entries;
use crate::instance::Value;

const FORMATS: [Format; 4] = [workbook::FORMAT, sdk::FORMAT, sudoku_line::FORMAT, ascent::FORMAT];

#[derive(Clone, Copy)]
pub(crate) enum Format {
    /// A whole file that is not text, and starts with this signature.
    File(&'static [u8], fn(&mut dyn Read, Content) -> Result<Vec<Page>, Error>),
    /// Lines that stand where a grid of numbers is expected, and what to read in their place.
    Lines(fn(&mut Lines) -> Option<Replacement>),
    Grid(OneLine),
}

/// A way to write a whole grid on one line.
#[derive(Clone, Copy)]
pub(crate) struct OneLine {
    recognises: fn(&Line) -> bool,
    /// `None` if the format cannot hold such entries.
    pub(crate) read: fn(&Line, &Entries) -> Option<Decoded>,
}

/// A grid, and its adjacency if the format names one.
type Decoded = Result<(Grid<Value>, Option<Adjacency>), Error>;

/// The text of a file, or of one sheet of a workbook.
pub(crate) struct Page {
    pub(crate) name: Option<String>,
    pub(crate) lines: Lines,
}

/// The `lines` to read in place of the next `count`.
pub(crate) struct Replacement {
    count: usize,
    lines: Vec<Line>,
}

impl Format {
    /// The format of the grid on this line, if it has one.
    pub(crate) fn of(line: &Line) -> Option<OneLine> {
        FORMATS.into_iter().find_map(|format| match format {
            Self::Grid(format) if (format.recognises)(line) => Some(format),
            _ => None,
        })
    }
}

/// There is at least one page.
pub(crate) fn open(file: impl Read + Send + 'static, content: Content) -> Result<Vec<Page>, Error> {
    let mut file = BufReader::new(file);
    for format in FORMATS {
        if let Format::File(signature, read) = format
            && file.fill_buf().map_err(|error| cannot_read(&error))?.starts_with(signature)
        {
            return read(&mut file, content);
        }
    }
    let lines = Lines::open(file).map_err(|error| cannot_read(&error))?;
    Ok(vec![Page { name: None, lines }])
}

/// Turns the next lines into plain ones, for as long as they are in some format.
pub(crate) fn rewrite(lines: &mut Lines) {
    while let Some(replacement) = FORMATS.into_iter().find_map(|format| match format {
        Format::Lines(rewrite) => rewrite(lines),
        _ => None,
    }) {
        lines.replace(replacement.count, replacement.lines);
    }
}
