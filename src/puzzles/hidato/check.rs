//! The rules, as plainly as they can be put. A property test holds them to the judge's verdicts.

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::read::Puzzle;
use crate::grid::Cell;
use crate::record::Halt;

/// Accepts `numbers`, one for each cell, or says which rule it breaks.
pub(super) fn check(puzzle: &Puzzle, numbers: &[u32]) -> Result<(), String> {
    const NOWHERE: Cell = Cell::new(0, 0);
    let mut path = vec![NOWHERE; puzzle.cells.len()];
    for ((&cell, &clue), &number) in puzzle.cells.iter().zip(&puzzle.clues).zip(numbers) {
        // Whether a cell has a clue is a coin toss to the processor, so this does not branch on it.
        if select_unpredictable(clue == 0, 0, clue - i64::from(number)) != 0 {
            return Err(format!("{cell} holds {number}, but its clue is {clue}"));
        }
        match path.get_mut((number as usize).wrapping_sub(1)) {
            Some(place) => *place = cell,
            None => return Err(format!("{cell} holds {number}, which is out of range")),
        }
    }
    if let Some(missing) = path.iter().position(|cell| cell.row == NOWHERE.row) {
        let twice = numbers.iter().duplicates().map(|twice| format!(", and {twice} is repeated"));
        return Err(format!("{} is missing{}", missing + 1, twice.take(1).format("")));
    }
    let mut is_step = [[false; 5]; 5];
    for step in puzzle.adjacency.steps() {
        is_step[(step.row + 2) as usize][(step.column + 2) as usize] = true;
    }
    for (number, [from, to]) in (1..).zip(path.array_windows()) {
        let row = is_step.get((to.row - from.row + 2) as usize);
        if row.and_then(|row| row.get((to.column - from.column + 2) as usize)) != Some(&true) {
            return Err(format!("{number} at {from} does not touch {} at {to}", number + 1));
        }
    }
    Ok(())
}

/// The fault of an answer of our own that breaks a rule.
pub(super) fn refused(broken: String) -> Halt {
    Halt::Fault(format!("the checker refused the search's answer: {broken}"))
}

/// A clue that is too large or repeated, in words.
pub(super) fn misprint(puzzle: &Puzzle) -> Option<String> {
    let size = puzzle.cells.len();
    let mut is_taken = vec![false; size + 1];
    let name = |Cell { row, column }| format!("row {row}, column {column}");
    for (&cell, &clue) in puzzle.cells.iter().zip(&puzzle.clues) {
        let Some(is_taken) = is_taken.get_mut(clue as usize) else {
            return Some(format!(
                "the clue {clue} at {} is above {size}, the number of cells",
                name(cell)
            ));
        };
        if std::mem::replace(is_taken, clue != 0) {
            let first = puzzle.cells[puzzle.clues.iter().take_while(|&&it| it != clue).count()];
            return Some(format!(
                "the clue {clue} is both at {} and at {}",
                name(first),
                name(cell)
            ));
        }
    }
    None
}
