//! The editor's audit. Every finding is a [`probe`](super::probe) of the puzzle with a few clues changed.
//!
//! | The puzzle has | Findings | In |
//! |---|---|---|
//! | no solution | a conflict, its suspects and their mends | [`conflict`] |
//! | several | clues to add, and the numbers that are forced already | [`ambiguity`], [`forced`] |
//! | one | its spare clues, its grade and its explanation | [`spare`], [`ladder`] |

mod ambiguity;
mod conflict;
mod forced;
mod spare;

use super::graph::Graph;
use super::probe::Numbers;
use super::read::Puzzle;
use super::{check, ladder};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::input::{self};
use crate::instance::{Entries, Instance, Key};
use crate::record::{Audit, Clue, Halt, Inference, Marking, Rating, Record, Solution, Status};

/// A key of up to this many cells is read so quickly that it is marked even after the time limit.
const QUICK_KEY: usize = 250_000;

pub(super) fn audit(
    instance: &Instance,
    key: Option<&Key>,
    budget: Budget<'_>,
    audit: &mut Audit,
) -> Result<(), Halt> {
    let Audit { record, findings, explains, is_thorough } = audit;
    let puzzle = Puzzle::of(instance);
    if let Some(key) = key {
        if puzzle.cells.len() > QUICK_KEY {
            budget.check()?;
        }
        findings.key = Some(mark(&puzzle, instance, key, record));
    }
    match (record.solution.as_ref().map(numbers), record.unique) {
        _ if record.status == Status::Infeasible => {
            conflict::examine(&puzzle, *is_thorough, budget, findings)?
        }
        (Some(solution), Some(false)) => {
            findings.add = Some(ambiguity::clues_to_add(&puzzle, &solution, budget)?);
            if findings.forced.is_none() {
                findings.forced = forced::numbers(&puzzle, &solution, *is_thorough, budget)?;
            }
        }
        (Some(solution), Some(true)) => {
            let graph = Graph::new(&puzzle, budget)?;
            let rate = || ladder::rate(&graph, &puzzle.clues, budget);
            let rating = findings.rating.take().map_or_else(rate, Ok)?;
            let grade = findings.rating.insert(rating).grade;
            findings.spare = Some(spare::clues(&puzzle, &graph, &solution, budget)?);
            if *explains {
                findings.steps = Some(ladder::explain(&puzzle, &graph, &solution, grade, budget)?);
            }
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn grade(instance: &Instance, budget: Budget<'_>) -> Result<Rating, Halt> {
    let puzzle = Puzzle::of(instance);
    Ok(ladder::rate(&Graph::new(&puzzle, budget)?, &puzzle.clues, budget)?)
}

pub(super) fn only_forced(
    instance: &Instance,
    solution: &Solution,
    budget: Budget<'_>,
) -> Result<Option<Vec<Clue>>, Halt> {
    forced::numbers(&Puzzle::of(instance), &numbers(solution), false, budget)
}

pub(super) fn explain(
    instance: &Instance,
    solution: &Solution,
    budget: Budget<'_>,
) -> Result<Vec<Inference>, Halt> {
    let puzzle = Puzzle::of(instance);
    let graph = Graph::new(&puzzle, budget)?;
    let grade = ladder::rate(&graph, &puzzle.clues, budget)?.grade;
    ladder::explain(&puzzle, &graph, &numbers(solution), grade, budget)
}

fn numbers(solution: &Solution) -> Numbers {
    solution.values[0].1.as_map().values.iter().map(|number| number.int() as u32).collect()
}

/// Among several solutions, a key that is one of them becomes the one that the record shows.
fn mark(puzzle: &Puzzle, instance: &Instance, key: &Key, record: &mut Record) -> Marking {
    let grid = match input::key_grid(key, Entries::Positive, instance) {
        Ok(grid) => grid,
        Err(error) => return Marking::Unreadable(error),
    };
    let number = |&cell: &Cell| {
        let number = grid.get(cell).value().ok_or_else(|| format!("{cell} has no number"))?;
        u32::try_from(number.int())
            .map_err(|_| format!("{cell} holds {number}, which is out of range"))
    };
    let judged = || {
        instance.board().and_then(|board| input::misfit(&grid, board)).map_or(Ok(()), Err)?;
        let numbers = puzzle.cells.iter().map(number).collect::<Result<Numbers, _>>()?;
        check::check(puzzle, &numbers).map(|()| super::answer(puzzle, &numbers))
    };
    let judged = judged();
    if let (Ok(answer), Some(shown), Some(rival)) =
        (&judged, &mut record.solution, &mut record.rival)
        && shown.values[0].1 != *answer
    {
        rival.values[0].1 = std::mem::replace(&mut shown.values[0].1, answer.clone());
    }
    Marking::of(judged.err())
}
