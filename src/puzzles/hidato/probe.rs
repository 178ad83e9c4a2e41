//! The one question that an audit and the generator ask again and again: which solutions does this
//! variant of the puzzle have?
//!
//! Taking clues away can turn a puzzle of microseconds into one of hours. So a question may come
//! with an [`Effort`], counted in the search's own rounds and never by the clock, and go unanswered.

use std::ops::ControlFlow;

use super::read::Puzzle;
use super::{check, search};
use crate::budget::Budget;
use crate::record::Halt;

/// A number for each cell.
pub(super) type Numbers = Vec<u32>;

/// The rounds that the search may take. Each doubles the work, from about a millisecond.
#[derive(Clone, Copy)]
pub(super) struct Effort(pub(super) u32);

impl Effort {
    pub(super) const FULL: Self = Self(u32::MAX);

    /// Enough for an easy question about a grid of this size.
    pub(super) fn slight(puzzle: &Puzzle) -> Self {
        Self((puzzle.cells.len() / 64).checked_ilog2().unwrap_or(0))
    }

    /// Enough for most questions about a grid of this size that has nearly enough clues.
    pub(super) fn modest(puzzle: &Puzzle) -> Self {
        Self(Self::slight(puzzle).0 + 4)
    }

    /// The most that it costs, where the least effort costs 1.
    pub(super) fn work(self) -> u64 {
        2_u64.saturating_pow(self.0)
    }
}

pub(super) struct Found {
    /// The checker has accepted each of them.
    pub(super) solutions: Vec<Numbers>,
    /// It is proved that there is no other.
    pub(super) is_all: bool,
}

impl Found {
    pub(super) fn is_unique(&self) -> bool {
        self.is_all && self.solutions.len() == 1
    }

    /// `None` if the effort was too small to tell.
    pub(super) fn is_solvable(&self) -> Option<bool> {
        let is_solved = !self.solutions.is_empty();
        (is_solved || self.is_all).then_some(is_solved)
    }
}

/// Up to `most` solutions.
pub(super) fn probe(
    puzzle: &Puzzle,
    most: usize,
    effort: Effort,
    budget: Budget<'_>,
) -> Result<Found, Halt> {
    budget.check()?;
    let mut solutions = Vec::new();
    let mut keep = |numbers: &[u32]| {
        solutions.push(numbers.to_vec());
        if solutions.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let is_finished = check::misprint(puzzle).is_some()
        || search::search_for(effort.0, puzzle, budget, &mut 0, &mut keep)?;
    for numbers in &solutions {
        budget.check()?;
        check::check(puzzle, numbers).map_err(check::refused)?;
    }
    Ok(Found { is_all: is_finished && solutions.len() < most, solutions })
}
