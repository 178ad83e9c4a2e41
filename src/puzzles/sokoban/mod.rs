//! Sokoban: push every box onto a goal.
//!
//! A position is solvable, dead or unknown. It is dead only when that is proved, never because a limit
//! was reached, and [`search`], [`label`] and [`check`] all keep to that.

mod check;
mod label;
mod level;
mod lurd;
mod read;
mod runs;
mod search;
mod sketch;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use label::{Choice, Label, Labels, Status};
use level::{Direction, Metric, Move};

use super::{Effort, Extras, Hooks, Planned, Solver};
use crate::budget::Budget;
use crate::instance::{Instance, Value};
use crate::record::{Halt, Step};

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Planner(plan),
    notation: Some(read::NOTATION),
    describe: Some(describe),
    sketch: Some(sketch::sketch),
    choices: &[(Metric::PARAM, &Metric::NAMES)],
    audit: Some(check::mark),
    ..Hooks::NOTHING
};

/// The model's actions.
const WALK: &str = "walk";
const PUSH: &str = "push";

/// What a move costs as a step of the plan, with the judge's record of it.
const BYTES_PER_MOVE: usize = 400;

fn plan(instance: &Instance, budget: Budget<'_>, effort: &mut Effort) -> Result<Planned, Halt> {
    let (level, metric) = read::puzzle(instance);
    Ok(match search::cheapest(&level, &level.start, metric, search::ANY_COST, budget, effort)? {
        Some(moves) => {
            budget.afford(moves.len().saturating_mul(BYTES_PER_MOVE))?;
            Planned::Cheapest { steps: steps(&moves), cost: metric.cost(&moves).into() }
        }
        None => Planned::Impossible(search::refute(&level, budget)),
    })
}

fn describe(_: &Instance, steps: &[Step]) -> Extras {
    vec![("lurd".into(), Value::word(&lurd::write(&moves(steps))))]
}

fn steps(moves: &[Move]) -> Vec<Step> {
    let step = |&Move { direction, is_push }: &Move| Step {
        action: if is_push { PUSH } else { WALK }.into(),
        args: vec![Value::Pair(direction.step())],
    };
    moves.iter().map(step).collect()
}

fn moves(steps: &[Step]) -> Vec<Move> {
    let one = |step: &Step| {
        let direction = Direction::ALL.into_iter().find(|way| way.step() == step.args[0].cell());
        let direction = direction.expect("the judge accepts only the steps of the compass");
        Move { direction, is_push: &*step.action == PUSH }
    };
    steps.iter().map(one).collect()
}
