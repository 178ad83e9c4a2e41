//! Hidato: number the cells 1, 2, 3, … so that consecutive numbers touch.

mod audit;
mod check;
pub(crate) mod generate;
mod graph;
mod ladder;
mod probe;
mod read;
mod search;

use std::ops::ControlFlow;

use read::Puzzle;

use super::{Hooks, Solver, Tuned};
use crate::budget::Budget;
use crate::engine::Answers;
use crate::instance::{Instance, Value};
use crate::record::Halt;

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Search(Tuned { search: solve, refute }),
    audit: Some(audit::audit),
    grade: Some(audit::grade),
    explain: Some(audit::explain),
    forced: Some(audit::only_forced),
    generates: true,
    ..Hooks::NOTHING
};

fn solve(
    instance: &Instance,
    budget: Budget<'_>,
    nodes: &mut u64,
    answers: &mut dyn Answers,
) -> Result<(), Halt> {
    let puzzle = Puzzle::of(instance);
    if check::misprint(&puzzle).is_some() {
        return Ok(());
    }
    let mut refused = None;
    search::search(&puzzle, budget, nodes, &mut |numbers| match check::check(&puzzle, numbers) {
        Ok(()) => answers.accept(&|| vec![answer(&puzzle, numbers)]),
        Err(broken) => {
            refused = Some(check::refused(broken));
            ControlFlow::Break(())
        }
    })?;
    refused.map_or(Ok(()), Err)
}

fn refute(instance: &Instance, budget: Budget<'_>) -> Option<String> {
    let puzzle = Puzzle::of(instance);
    check::misprint(&puzzle).or_else(|| search::refute(&puzzle, budget).ok()?)
}

fn answer(puzzle: &Puzzle, numbers: &[u32]) -> Value {
    Value::map(
        puzzle.cells.iter().copied().map(Value::Pair).collect(),
        numbers.iter().map(|&number| Value::Int(number.into())).collect(),
    )
}
