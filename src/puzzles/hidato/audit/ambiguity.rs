//! Clues that make a puzzle with several solutions unique.
//!
//! Draw some of the unwanted solutions, add the clues that rule out the most of them, and draw again.
//! A later clue can make an earlier one idle, so each is then tried for taking away. The list is
//! short, though a shorter one may exist.

use std::cmp::Reverse;

use itertools::Itertools;

use super::super::probe::{Effort, Numbers, probe};
use super::super::read::Puzzle;
use crate::budget::{Budget, Limit};
use crate::record::{Clue, Halt};

/// How many solutions are drawn at a time.
const SAMPLE: usize = 32;

/// With these clues, it is proved that `solution` is the only one.
pub(super) fn clues_to_add(
    puzzle: &Puzzle,
    solution: &[u32],
    budget: Budget<'_>,
) -> Result<Vec<Clue>, Halt> {
    let (mut fuller, effort) = (puzzle.clone(), Effort::modest(puzzle));
    let mut added = Vec::new();
    loop {
        let mut found = probe(&fuller, SAMPLE, effort, budget)?;
        found.solutions.retain(|other| other != solution);
        let mut cells = telling(found.solutions, solution, budget)?;
        if cells.is_empty() && !found.is_all {
            cells.extend(in_longest_gap(&fuller, solution));
        }
        cells.iter().for_each(|&cell| fuller.clues[cell] = solution[cell].into());
        added.extend_from_slice(&cells);
        if found.is_all || cells.is_empty() {
            break;
        }
    }
    let mut clues = Vec::new();
    for cell in added {
        let thinner = fuller.without(&[cell]);
        match probe(&thinner, 2, effort, budget)?.is_unique() {
            true => fuller = thinner,
            false => clues.push(Clue::number(puzzle.cells[cell], solution[cell].into())),
        }
    }
    Ok(clues.into_iter().sorted().collect())
}

/// Cells whose clues rule out all the `others`, each chosen to rule out the most that are left.
fn telling(
    mut others: Vec<Numbers>,
    solution: &[u32],
    budget: Budget<'_>,
) -> Result<Vec<usize>, Limit> {
    let mut cells = Vec::new();
    while !others.is_empty() {
        budget.check()?;
        let spared = |&cell: &usize| others.iter().filter(|it| it[cell] == solution[cell]).count();
        let cell = (0..solution.len()).min_by_key(spared).expect("a puzzle has a cell");
        others.retain(|other| other[cell] == solution[cell]);
        cells.push(cell);
    }
    Ok(cells)
}

/// The blank cell whose number is furthest from any clue's, where a clue helps the search most.
fn in_longest_gap(puzzle: &Puzzle, solution: &[u32]) -> Option<usize> {
    let clues = puzzle.clued().map(|cell| solution[cell]).sorted().collect_vec();
    let distance = |number: u32| {
        let above = clues.partition_point(|&clue| clue < number);
        let nearest = clues[above.saturating_sub(1)..].iter().take(2);
        nearest.map(|clue| clue.abs_diff(number)).min()
    };
    let blanks = (0..solution.len()).filter(|&cell| puzzle.clues[cell] == 0);
    blanks.min_by_key(|&cell| Reverse(distance(solution[cell])))
}
