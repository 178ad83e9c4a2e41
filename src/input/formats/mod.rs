//! Formats that other programs define, one to a file. They are recognised, and never guessed at.

mod ascent;
pub(super) mod json;
pub(super) mod notation;

use crate::error::Error;
use crate::grid::{Adjacency, Grid};
use crate::input::lines::Line;
use crate::instance::Entries;
use crate::instance::Value;

const FORMATS: [Format; 1] = [ascent::FORMAT];

/// A grid, and its adjacency if the format names one.
type Decoded = Result<(Grid<Value>, Option<Adjacency>), Error>;

/// A way to write a whole grid on one line.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    recognises: fn(&Line) -> bool,
    /// `None` if the format cannot hold such entries.
    pub(crate) read: fn(&Line, &Entries) -> Option<Decoded>,
}

impl Format {
    pub(crate) fn of(line: &Line) -> Option<Self> {
        FORMATS.into_iter().find(|format| (format.recognises)(line))
    }
}
