//! Bytes to text, a file to its instances, and each instance to the shapes that a model asks for.
//!
//! People type grids in many ways, so a grid is read in stages, each of which either knows what it
//! sees or stops with a located error:
//!
//! | Stage | Decides |
//! |---|---|
//! | [`lines`] | the encoding and the line ends |
//! | [`preamble`] | which lines above a grid are a [`heading`], [`prose`], a [`size`] or [`settings`] |
//! | [`block`] | where the grid ends |
//! | [`fields`] | what separates the cells of a row: also [`boxes`], [`lists`] and [`compact`] |
//! | [`align`] | which column each cell is in |
//! | [`marks`] | what each cell says |
//! | [`margins`], [`holes`] | which blanks are not part of the puzzle |
//!
//! [`sources`] opens the files, [`reader`] takes each instance through the stages, and [`plain`]
//! writes it out again. A built-in puzzle may have a [`notation`] of its own instead. Published answers
//! are found by [`keys`], and [`plans`] knows the lines of those that are moves. [`limits`] says how large
//! any of it may be.

mod align;
mod ascent;
mod block;
mod boxes;
mod compact;
mod excerpt;
mod fields;
mod grids;
mod heading;
mod holes;
mod jsonl;
mod keys;
mod limits;
mod lines;
mod lists;
mod margins;
mod marks;
mod notation;
mod plain;
mod plans;
mod preamble;
mod prose;
mod punctuation;
mod quick;
mod reader;
mod reading;
mod remarks;
mod settings;
mod single;
mod size;
mod sources;
mod table;

pub(crate) use excerpt::point;
pub(crate) use keys::{KeyFile, Keys, key_grid, misfit};
pub(crate) use limits::MOST_SQUARES;
pub(crate) use lines::{Line, Lines};
pub(crate) use notation::{Notation, Written};
pub(crate) use plain::arrange;
pub(crate) use reader::Reader;
pub(crate) use reading::Reading;
pub(crate) use settings::is_typo;
pub(crate) use sources::{Entry, Sources, read_model};

use crate::error::Error;
use crate::instance::Instance;

/// How many lines further down the reader looks for evidence about a line.
const LOOKAHEAD: usize = 32;

/// An instance, or the place of one that could not be read.
pub(crate) type Read = Result<Instance, Unreadable>;

#[derive(Clone, Debug)]
pub(crate) struct Unreadable {
    pub(crate) id: String,
    pub(crate) error: Error,
}
