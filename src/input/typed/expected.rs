//! What the model expects of the next grid.

use super::label::{self, Label};
use super::marks::Legend;
use crate::input::lines::Line;
use crate::input::lines::heading::Heading;
use crate::instance::{Layout, Shape};

/// What the model expects of the next grid: its entries, its layout, and the `given` that follows.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) shape: &'a Shape,
    pub(crate) legend: Legend<'a>,
    pub(crate) is_hex: bool,
    /// No other grid of the instance comes before it.
    pub(crate) is_first: bool,
    /// The next `given` is a grid like it, and may share its cells, as in `17\24`.
    pub(crate) may_be_pair: bool,
    /// The `given` after it.
    pub(crate) next: Option<&'a Shape>,
    /// An error may have to point at one of its clues, after it has been read.
    pub(crate) keeps_spots: bool,
}

impl Expected<'_> {
    /// Whether the line is a heading or a label, and so says that something else starts.
    pub(crate) fn is_ended_by(self, line: &Line) -> bool {
        Heading::of(line).is_some()
            || Label::of(line, self.layout).is_some()
            || label::misspelt(line, self.layout).is_some()
    }
}
