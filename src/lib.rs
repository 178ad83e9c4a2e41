//! Models grid puzzles, solves them by MILP and by exact search, and checks that the two agree.
//!
//! Load a [`Model`], read [`Instance`]s with it, and solve or compare each one. No answer reaches a
//! [`Record`] before a checker has accepted it.
//!
//! ```
//! use gridwright::{Model, Options, Status, Verdict};
//!
//! let hidato = Model::built_in("hidato")?;
//! let puzzle = hidato.instance("6 . 9\n. 2 8\n1 . .")?;
//! let options = Options::default().unique(true);
//!
//! let record = hidato.solve(&puzzle, &options);
//! assert_eq!((record.status(), record.unique()), (Status::Solved, Some(true)));
//! let numbers = record.solution().and_then(|solution| solution.grid("n")).unwrap();
//! assert_eq!(numbers[0], [Some(6), Some(7), Some(9)]);
//!
//! assert_eq!(hidato.compare(&puzzle, &options, &[]).verdict(), Verdict::Agree);
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Get the rules | [`Model::built_in`], [`Model::load`] or [`Model::parse`], then [`Model::set`] |
//! | Read puzzles | [`Model::instance`] for a text, [`Model::instances`] for a file or a folder |
//! | Choose the engine, the questions and the limits | [`Options`], [`Formulation`], [`Interrupt`] |
//! | Solve | [`Model::solve`] gives a [`Record`], and [`Model::compare`] a [`Comparison`] |
//! | Solve many, on every core | [`Model::batch`] |
//! | Read an answer | [`Solution`], or serialize it for values of any kind |
//! | Audit and grade | [`Model::audit`] gives an [`Audit`] |
//! | Help someone who is stuck | [`Model::hint`] |
//! | Make puzzles | [`Model::generate`], with a [`Request`] |
//! | Draw for print | [`Model::draw`], on [`Pages`]; [`Model::picture`] for a record |
//! | Build an editor | [`Model::worksheet`] gives a [`Worksheet`], which takes [`Edit`]s and gives [`View`]s |
//! | Hand a MILP to another solver | [`Model::export`] |
//! | Help someone who is writing a model | [`Analysis`] |
//!
//! # Errors and limits
//!
//! Loading and reading return an [`Error`]. A solve always returns a record: no solution is
//! [`Status::Infeasible`], and a mistake that shows only with the instance at hand is
//! [`Status::Error`]. After a limit, what was proved stands, and [`Record::stopped_by`] names the limit.
//! If nothing was, the status is [`Status::Unknown`]. The library prints nothing and writes no file.
//!
//! Generating, drawing and exporting have no record to end in, so they return [`Stopped`].
//!
//! # Features
//!
//! `cli`, which is on by default, builds the `gridwright` command and the crates that only it needs.
//!
//! # Threads
//!
//! A solve uses one core, and returns on the calling thread. Every type here is `Send` and `Sync`, so
//! solve many instances side by side with one model.
//!
//! The crate's `docs` folder describes the model language and the JSON, and `examples` has short
//! programs.

#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the referee, labels and reports serve commands alone"
    )
)]

mod analysis;
mod batch;
mod budget;
#[cfg(feature = "cli")]
mod cli;
mod edit;
mod engine;
mod error;
mod figure;
mod flat;
#[cfg(fuzzing)]
#[path = "../fuzz/hooks.rs"]
pub mod fuzzing;
mod grid;
mod input;
mod instance;
mod language;
#[cfg(feature = "cli")]
mod lsp;
mod milp;
mod puzzles;
mod random;
mod record;
mod render;
mod search;
#[cfg(feature = "cli")]
mod serve;
mod solve;
mod words;

pub use analysis::{Analysis, Diagnostic, Symbol, SymbolKind};
pub use batch::Batch;
pub use budget::Interrupt;
#[cfg(feature = "cli")]
pub use cli::run_command;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use edit::{Edit, Puzzles, Request, Worksheet};
pub use error::Error;
pub use grid::Symmetry;
pub use instance::Instance;
pub use milp::{FileFormat, Formulation};
pub use record::{
    Audit, Comparison, Dual, Engine, Generated, Grade, Hint, Record, Solution, Status, Step,
    Stopped, StoppedBy, Verdict,
};
pub use render::picture::{FileKind, Paper, Show};
pub use render::{Drawing, Pages, View};
pub use solve::{Listing, Model, Options};
