//! Bytes to text, a file to its instances, and each instance to the shapes that a model asks for.
//!
//! A folder uses only those below it in this table, and none uses the files beside this one.
//!
//! | Folder | Knows |
//! |---|---|
//! | [`keys`] | where published answers stand, and which puzzle each is for |
//! | [`tsplib`] | TSPLIB's files of towns, as matrices of distances |
//! | [`typed`] | grids and tables as people type them |
//! | [`formats`] | what other programs write, and a built-in puzzle's own notation |
//! | [`lines`] | encodings, line ends, comments, headings, and how large an input may be |
//!
//! [`sources`] opens the files, and [`reader`] takes one instance after another. [`givens`] finds each
//! of its `given`s under a [`preamble`], or [`data`] takes them as values. [`settle`] holds them to
//! their ranges, and [`plain`] writes the instance out again.

mod blocks;
mod counted;
mod data;
mod data_maps;
mod entered;
mod exchange;
mod formats;
mod frames;
mod givens;
mod jsonl;
mod key_grid;
mod keys;
mod lines;
mod lookahead;
mod plain;
mod plain_grids;
mod preamble;
mod quick;
mod reader;
mod reading;
mod settle;
mod single;
mod sources;
mod tsplib;
mod typed;

pub(crate) use entered::Typist;
pub(crate) use exchange::{model_named_in, named_model};
pub(crate) use formats::notation::{Notation, Written};
pub(crate) use key_grid::{key_grid, misfit};
pub(crate) use keys::{KeyFile, Keys};
pub(crate) use lines::excerpt::point;
pub(crate) use lines::heading::{assignment, split_at_key};
pub(crate) use lines::limits::{LONGEST_MODEL, MOST_SQUARES};
pub(crate) use lines::punctuation::bare;
pub(crate) use lines::{INVISIBLE, Line, Lines};
pub(crate) use plain_grids::arrange;
pub(crate) use reader::Reader;
pub(crate) use reading::Reading;
pub(crate) use sources::{Entry, Sources, read_model};
pub(crate) use typed::grids::finish as finish_grid;
pub(crate) use typed::settings::is_typo;

use crate::error::Error;
use crate::instance::Instance;

/// An instance, or the place of one that could not be read.
pub(crate) type Read = Result<Instance, Unreadable>;

#[derive(Clone, Debug)]
pub(crate) struct Unreadable {
    pub(crate) id: String,
    pub(crate) error: Error,
}
