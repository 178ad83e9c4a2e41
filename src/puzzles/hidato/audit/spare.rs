//! The clues that a unique puzzle can do without.
//!
//! Each clue is one more proof of uniqueness. On a large grid that is dear, and two short cuts settle
//! most clues: a second solution can usually be found close by, and a spare clue is usually one that
//! the ladder puts straight back.

use super::super::graph::Graph;
use super::super::ladder;
use super::super::probe::{Effort, probe};
use super::super::read::Puzzle;
use crate::budget::Budget;
use crate::grid::Cell;
use crate::record::{Clue, Grade, Halt};

/// Up to this many cells, the search needs no short cut.
const SMALL: usize = 256;
/// How many rows and columns away from a clue is still close by.
const CLOSE: u64 = 5;

pub(super) fn clues(
    puzzle: &Puzzle,
    graph: &Graph,
    solution: &[u32],
    budget: Budget<'_>,
) -> Result<Vec<Clue>, Halt> {
    let (is_large, mut spare) = (puzzle.cells.len() > SMALL, Vec::new());
    for cell in puzzle.clued() {
        let (thinner, at) = (puzzle.without(&[cell]), puzzle.cells[cell]);
        if is_large && has_rival_close_to(at, thinner.clone(), solution, budget)? {
            continue;
        }
        if is_large && ladder::fills(graph, &thinner.clues, &[cell], Grade::Hard, budget)?
            || probe(&thinner, 2, Effort::FULL, budget)?.is_unique()
        {
            spare.push(Clue::number(at, puzzle.clues[cell]));
        }
    }
    Ok(spare)
}

/// Whether a second solution is soon found that keeps to the first everywhere else.
fn has_rival_close_to(
    at: Cell,
    mut puzzle: Puzzle,
    solution: &[u32],
    budget: Budget<'_>,
) -> Result<bool, Halt> {
    for ((cell, clue), &number) in puzzle.cells.iter().zip(&mut puzzle.clues).zip(solution) {
        if cell.row.abs_diff(at.row).max(cell.column.abs_diff(at.column)) > CLOSE {
            *clue = number.into();
        }
    }
    Ok(probe(&puzzle, 2, Effort::modest(&puzzle), budget)?.solutions.len() == 2)
}
