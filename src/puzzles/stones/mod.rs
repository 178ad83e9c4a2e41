//! Stones: the fewest swaps and flips that make a card's pattern appear on a board of two-faced tiles.

mod board;
mod errand;
mod pattern;
mod read;
mod search;
mod sketch;

use board::{Card, Miscount, Move, census};

use super::{Effort, Extras, Hooks, Planned, Solver};
use crate::budget::Budget;
use crate::instance::{Instance, Value};
use crate::milp::Formulation;
use crate::record::{Halt, Step};

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Planner(plan),
    notation: Some(read::NOTATION),
    // A board has 2,580,480 states.
    formulation: Some(Formulation::Unrolled),
    describe: Some(describe),
    sketch: Some(sketch::sketch),
    ..Hooks::NOTHING
};

const POINT_SUM: &str = "point_sum";

fn plan(instance: &Instance, budget: Budget<'_>, effort: &mut Effort) -> Result<Planned, Halt> {
    let (board, card) = read::position(instance.givens());
    Ok(match search::search(board, &card, budget, effort)? {
        Some(moves) => Planned::Cheapest {
            cost: moves.len() as i64,
            steps: moves.into_iter().map(Move::step).collect(),
        },
        None => Planned::Impossible(shortage(&card)),
    })
}

fn shortage(card: &Card) -> Option<String> {
    let faces = card.marks.iter().flatten().copied();
    let Miscount { name, count, stock } = census(faces, |count, stock| count > stock)?;
    Some(format!("the card needs {count} {name} tiles, and a board has {stock}"))
}

fn describe(instance: &Instance, _: &[Step]) -> Extras {
    let (board, card) = read::position(instance.givens());
    let points = errand::point_sum(board, &card);
    points.map(|points| (POINT_SUM.into(), Value::Int(points.into()))).into_iter().collect()
}
