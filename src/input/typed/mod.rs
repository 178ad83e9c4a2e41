//! Grids and tables as people type them.
//!
//! A grid is read in stages, each of which either knows what it sees or stops with a located error:
//!
//! | Stage | Decides |
//! |---|---|
//! | [`prose`], [`header`], [`settings`] | which lines above a grid are a title, its [`size`] or a setting |
//! | [`block`] | where the grid ends |
//! | [`split`] | what separates the [`fields`] of a row: also [`boxes`], [`lists`] and [`compact`] |
//! | [`align`] | which column each cell is in |
//! | [`marks`] | what each cell says |
//! | [`margins`], [`twins`], [`holes`] | which blanks are not part of the puzzle |
//!
//! A [`matrix`] and a [`table`] share the first stages.
//!
//! A declared shape goes through the same stages, and its declaration settles what they would guess.
//!
//! | File | Reads |
//! |---|---|
//! | [`entry`] | an arrow, a cell, or a clue in parts |
//! | [`square`] | a square in bands, in a frame or on one line |
//! | [`gaps`] | marks on links and corners |
//! | [`label`], [`sequence`] | lists, and the sides of a margin |
//! | [`frame`] | a margin typed around its grid |
//!
//! Each gives its [`clues`] with the spots where they stand.
//!
//! The guesses of the stages are frozen, since files rely on them. A new way to type a puzzle gets a
//! shape that a model declares, or a [format](super::formats) of its own.

mod align;
pub(super) mod block;
mod boxes;
pub(super) mod clues;
pub(super) mod compact;
mod draft;
pub(super) mod entry;
pub(super) mod expected;
pub(super) mod fields;
pub(super) mod frame;
pub(super) mod gaps;
pub(super) mod grids;
pub(super) mod header;
mod holes;
pub(super) mod label;
mod labels;
mod lists;
mod margins;
pub(super) mod marks;
pub(super) mod matrix;
pub(super) mod prose;
pub(super) mod sequence;
pub(super) mod settings;
pub(super) mod size;
mod split;
pub(super) mod square;
pub(super) mod table;
mod twins;
