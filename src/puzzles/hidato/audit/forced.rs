//! The numbers that stand in the same cell in every solution.
//!
//! A draft with few solutions has them all drawn. Otherwise each number that none of those drawn has
//! moved is tried in every other cell that it could reach. If it fits in none, it is forced, and is a
//! clue from then on. If it fits in one, that solution shows many other numbers to be open as well.

use itertools::Itertools;

use super::super::probe::{Effort, Numbers, probe};
use super::super::read::Puzzle;
use crate::budget::Budget;
use crate::grid::Cell;
use crate::record::{Clue, Halt};

const SAMPLE: usize = 64;

/// The work for all the probes: about a second.
const ALLOWANCE: u64 = 1 << 14;

/// A probe that uses up its effort counts for this many that are answered.
const UNANSWERED: u64 = 16;

/// They are in reading order, and none is a clue. `None` if the allowance is too small.
pub(super) fn numbers(
    puzzle: &Puzzle,
    solution: &[u32],
    is_thorough: bool,
    budget: Budget<'_>,
) -> Result<Option<Vec<Clue>>, Halt> {
    let mut is_steady = puzzle.clues.iter().map(|&clue| clue == 0).collect_vec();
    let strike = |is_steady: &mut [bool], others: &[Numbers]| {
        for (cell, is_steady) in is_steady.iter_mut().enumerate() {
            *is_steady &= others.iter().all(|other| other[cell] == solution[cell]);
        }
    };
    let sample = probe(puzzle, SAMPLE, Effort::slight(puzzle), budget)?;
    strike(&mut is_steady, &sample.solutions);
    let (mut fuller, mut left) = (puzzle.clone(), if is_thorough { u64::MAX } else { ALLOWANCE });
    let doubtful = (0..solution.len()).filter(|_| !sample.is_all);
    for cell in doubtful.sorted_by_key(|&cell| solution[cell]) {
        if !is_steady[cell] {
            continue;
        }
        let (number, mut effort) = (solution[cell].into(), Effort::slight(puzzle));
        let mut places = within_reach(&fuller, number).filter(|&it| it != cell).collect_vec();
        // One hard place must not use up the work, if another has a solution that is soon found.
        while is_steady[cell] && !places.is_empty() {
            for place in std::mem::take(&mut places) {
                fuller.clues[place] = number;
                let found = probe(&fuller, 1, effort, budget)?;
                fuller.clues[place] = 0;
                let is_open = found.is_solvable().is_none();
                let work = effort.work().saturating_mul(if is_open { UNANSWERED } else { 1 });
                let Some(rest) = left.checked_sub(work) else { return Ok(None) };
                left = rest;
                places.extend(is_open.then_some(place));
                if !found.solutions.is_empty() {
                    strike(&mut is_steady, &found.solutions);
                    break;
                }
            }
            effort.0 += 1;
        }
        if is_steady[cell] {
            fuller.clues[cell] = number;
        }
    }
    let clue = |cell: usize| Clue::number(puzzle.cells[cell], solution[cell].into());
    Ok(Some(is_steady.into_iter().positions(|it| it).map(clue).collect()))
}

/// The blank cells that are not too far from the clues before and after `number`.
fn within_reach(puzzle: &Puzzle, number: i64) -> impl Iterator<Item = usize> {
    let Puzzle { cells, clues, adjacency, .. } = puzzle;
    let apart = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column));
    let stride =
        adjacency.steps().iter().map(|&step| apart(step, Cell::new(0, 0))).fold(0, u64::max);
    let nearest = |is_after| {
        let side = puzzle.clued().filter(|&cell| (clues[cell] > number) == is_after);
        side.map(|cell| (clues[cell].abs_diff(number), cells[cell])).min()
    };
    let ends = [false, true].map(nearest);
    (0..cells.len()).filter(move |&cell| {
        clues[cell] == 0
            && ends.iter().flatten().all(|&(steps, end)| apart(end, cells[cell]) <= steps * stride)
    })
}
