//! The tuned search: four engines that take turns, and a few short proofs.
//!
//! | Part | Good at | Can prove that nothing is left |
//! |---|---|---|
//! | [`sprint`] | newspaper puzzles | yes |
//! | [`branch`], over [`narrow`] | other published puzzles, and counting | yes |
//! | [`structure`] and [`doors`] | grids whose shape is at fault | yes |
//! | [`negotiate`], over [`detour`] | sparse drafts with many solutions | no |
//! | [`clauses`], over [`sat`] | large, tight puzzles | yes |
//!
//! Nothing cheap tells which kind a puzzle is. So the bitboard searches go first, and nearly always
//! end the matter before the others are built. After that, each round gives the engines twice the
//! work of the last, which costs a small multiple of what the best one would need alone. The
//! [`ledger`] sees to it that a solution found twice is reported once.

mod board;
mod branch;
mod clauses;
mod detour;
mod doors;
mod ledger;
mod narrow;
mod negotiate;
mod reach;
mod sat;
mod sprint;
pub(super) mod structure;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use clauses::Learner;
use ledger::{Ledger, Stop};
use negotiate::Negotiation;
use sprint::Sprint;

use super::graph::{self, Graph};
use super::read::Puzzle;
use crate::budget::{Budget, Limit};

/// The ticks of the sprint, enough for 200 nodes.
const SPRINT: u64 = 16_000;
/// The ticks of the first turn: about half a millisecond.
const FIRST_TURN: u64 = 50_000;
/// The round after which a puzzle with no solution yet is worth a hunt for pairs of doors.
const DOORS_ROUND: u32 = 4;

/// Calls `visit` once with each solution, a number for each cell, until it breaks. If it never
/// does, `Ok` means that there are no more. The clues must be distinct, and none above N.
pub(super) fn search(
    puzzle: &Puzzle,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    search_for(u32::MAX, puzzle, budget, nodes, visit).map(drop)
}

/// The same, but it gives up after the first turn and this many rounds. Says whether it finished.
pub(super) fn search_for(
    rounds: u32,
    puzzle: &Puzzle,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<bool, Limit> {
    match take_turns(puzzle, rounds, &mut Ledger::new(budget, nodes, visit)) {
        Ok(()) => Ok(false),
        Err(Stop::Finished) => Ok(true),
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

/// Why the puzzle has no solution, if there is a short reason.
pub(super) fn refute(puzzle: &Puzzle, budget: Budget<'_>) -> Result<Option<String>, Limit> {
    let graph = Graph::new(puzzle, budget)?;
    match structure::obstacle(puzzle, &graph, budget)? {
        None => doors::paired(puzzle, &graph, budget),
        reason => Ok(reason),
    }
}

fn take_turns(puzzle: &Puzzle, rounds: u32, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
    let budget = ledger.budget;
    budget.check()?;
    ledger.reserve(puzzle.cells.len().saturating_mul(Graph::BYTES_PER_CELL))?;
    ledger.give_turn(&mut Sprint::new(puzzle), SPRINT)?;
    let mut tree = branch::engine(puzzle);
    if let Some(tree) = &mut tree {
        ledger.give_turn(&mut **tree, FIRST_TURN)?;
    }

    let graph = Graph::new(puzzle, budget)?;
    if ledger.recorded() == 0 && structure::obstacle(puzzle, &graph, budget)?.is_some() {
        return Err(Stop::Finished);
    }
    let mut negotiation = Negotiation::new(puzzle, &graph, budget)?;
    let mut learner = Learner::new(&graph, budget)?;
    for round in 1..=rounds {
        let (ticks, before) = (FIRST_TURN << round.min(32), ledger.recorded());
        if let Some(negotiation) = &mut negotiation {
            ledger.give_turn(negotiation, ticks)?;
        }
        ledger.give_turn(&mut learner, ticks)?;
        match &mut tree {
            // A tree search that was not soon done is seldom the first to finish, unless it counts.
            Some(tree) => ledger.give_turn(&mut **tree, ticks / 4)?,
            None if learner.is_too_large() && ledger.recorded() == before => {
                return Err(Limit::Memory.into());
            }
            None => {}
        }
        if round == DOORS_ROUND
            && ledger.recorded() == 0
            && doors::paired(puzzle, &graph, budget)?.is_some()
        {
            return Err(Stop::Finished);
        }
    }
    Ok(())
}

/// Where a cell is, in words.
fn place(puzzle: &Puzzle, cell: usize) -> String {
    format!("row {}, column {}", puzzle.cells[cell].row, puzzle.cells[cell].column)
}
