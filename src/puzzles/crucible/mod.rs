//! Crucible: the cheapest corner-to-corner walk that turns after every `least` to `most` steps.

mod read;
mod search;
mod sketch;
mod trace;

use itertools::Itertools;

use read::Puzzle;

use super::{Effort, Hooks, Planned, Solver};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::instance::{Instance, Value};
use crate::record::{Halt, Step};

pub(super) const HOOKS: Hooks =
    Hooks { solver: Solver::Planner(plan), sketch: Some(sketch::sketch), ..Hooks::NOTHING };

/// What a run costs as a step of the plan, with the judge's record of it.
const BYTES_PER_RUN: usize = 400;

fn plan(instance: &Instance, budget: Budget<'_>, effort: &mut Effort) -> Result<Planned, Halt> {
    let puzzle = Puzzle::of(instance);
    let Some(excesses) = search::search(&puzzle, budget, effort)? else {
        return Ok(Planned::Impossible(Some(refutation(instance))));
    };
    let route = trace::trace(&puzzle, &excesses, budget)?;
    budget.afford(route.corners.len() * BYTES_PER_RUN)?;
    let steps = route.corners.into_iter().tuple_windows().map(|(from, to)| run(from, to));
    Ok(Planned::Cheapest { steps: steps.collect(), cost: route.cost })
}

fn run(from: Cell, to: Cell) -> Step {
    let (down, across) = (to.row - from.row, to.column - from.column);
    let direction = Value::Pair(Cell::new(down.signum(), across.signum()));
    Step { action: "run".into(), args: vec![direction, Value::Int((down + across).abs())] }
}

fn refutation(instance: &Instance) -> String {
    match read::limits(instance) {
        [_, most] if most < 1 => format!("`most` is {most}, which allows no step"),
        [least, most] if most < least => format!("`least` is {least}, but `most` is only {most}"),
        [least, most] => format!("no runs of {least} to {most} steps lead to the last cell"),
    }
}
