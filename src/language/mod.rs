//! The model language.
//!
//! [`syntax`] parses a file and [`types`] checks it, giving a [`Program`]. Two evaluators then read
//! that program and share no code: [`ground`] turns it into a flat model for one instance, and
//! [`judge`] tests an answer against it in exact arithmetic. Only what is known before solving,
//! the [`inputs`] and the [`board`]'s geometry, is common to both.

mod board;
mod builtins;
mod division;
mod ground;
mod guess;
mod inputs;
mod judge;
mod pin;
mod program;
mod recipe;
mod show;
mod spelling;
mod stored;
mod syntax;
mod types;

pub(crate) use builtins::{Word, words};
pub(crate) use ground::{
    Choices, Machine, Unknowns, Unrolled, ground, ground_for_milp, ground_with_switches, unroll,
};
pub(crate) use judge::recipe::{faults, patterns, written};
pub(crate) use judge::{judge, replay, unmet_requirement};
pub(crate) use program::Program;
pub(crate) use recipe::{Part, Pattern, Written};
pub(crate) use syntax::{RESERVED, continues_name, inner_words, is_name, statement_words};
pub(crate) use types::{Offer, Survey, Target};

use crate::error::{Error, File, Source};

/// How deeply expressions may nest, counting through the `let`s that they call.
const DEEPEST: usize = 200;

pub(crate) fn compile(source: Source) -> Result<Program, Error> {
    let statements = syntax::parse(&source, File::Model)?;
    types::check(source, &statements)
}

/// What is allowed in a model, but most likely a slip.
pub(crate) fn doubts(program: &Program) -> impl Iterator<Item = Error> {
    spelling::doubtful_words(program).chain(division::doubtful_divisions(program))
}
