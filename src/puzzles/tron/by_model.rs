//! A player's longest path by MILP, from the file of the model `longest-path`.

use super::analysis::Longest;
use super::position::{Direction, Position};
use crate::engine::constraints::{Best, Grounded};
use crate::error::Source;
use crate::grid::{Cell, Grid, Square};
use crate::input::Reading;
use crate::instance::{Given, Id, Value};
use crate::language;
use crate::milp::Milp;
use crate::puzzles::BuiltIn;
use crate::record::Halt;

/// Leaves in `longest` what was found, even at a limit.
pub(super) fn solve(
    position: &Position,
    player: usize,
    milp: &mut Milp<'_>,
    longest: &mut Longest,
) -> Result<(), Halt> {
    let model = BuiltIn::named("longest-path")?;
    let program = language::compile(Source::new(model.name, model.text))?;
    let reading = Reading::new(program.layout.clone());
    let givens = vec![Given::Grid(region(position, player))];
    let instance = reading.instance(Id::default(), givens, reading.settings.clone());
    let mut best = Best::default();
    let ending = Grounded::new(&program, &instance, milp.budget)?.optimise(milp, &mut best);
    if let Some(answer) = best.answer {
        longest.steps = steps(answer[0].members(), position.heads[player]);
    } else if ending.is_ok() {
        return Err(Halt::Fault("MILP found no path, not even the empty one".to_owned()));
    }
    let bound = best.bound.and_then(|length| usize::try_from(length).ok());
    longest.bound = match ending {
        Ok(()) => longest.steps.len(),
        Err(_) => longest.bound.min(bound.unwrap_or(usize::MAX)),
    };
    ending
}

/// The cells that the player can reach, with a 1 at its head.
fn region(position: &Position, player: usize) -> Grid<Value> {
    let head = position.heads[player];
    let mut reached = position.reach(head);
    reached.sort_unstable();
    let square = |cell| match reached.binary_search(&cell) {
        Ok(_) => Square::Blank,
        Err(_) if cell == head => Square::Filled(Value::Int(1)),
        Err(_) => Square::Hole,
    };
    Grid::new(position.width, position.cells().map(square).collect())
}

/// Follows a sorted set of links from one end.
fn steps(links: &[Value], mut cell: Cell) -> Vec<Direction> {
    let mut before = cell;
    let advance = || {
        let leads_on = |step: &Direction| {
            let link = Value::link(Value::Pair(cell), Value::Pair(step.of(cell)));
            step.of(cell) != before && links.binary_search(&link).is_ok()
        };
        let step = Direction::ALL.into_iter().find(leads_on)?;
        (before, cell) = (cell, step.of(cell));
        Some(step)
    };
    std::iter::from_fn(advance).collect()
}
