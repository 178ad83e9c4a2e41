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
//! The guesses among these are frozen, since files rely on them. A new way to type a puzzle gets a
//! shape that a model declares, or a [format](super::formats) of its own.

mod align;
pub(super) mod block;
mod boxes;
pub(super) mod compact;
mod draft;
pub(super) mod expected;
pub(super) mod fields;
pub(super) mod grids;
pub(super) mod header;
mod holes;
mod labels;
mod lists;
mod margins;
pub(super) mod marks;
pub(super) mod matrix;
pub(super) mod prose;
pub(super) mod settings;
pub(super) mod size;
mod split;
pub(super) mod table;
mod twins;
