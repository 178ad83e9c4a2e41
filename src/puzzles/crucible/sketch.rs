//! The tolls, with an arrow in place of each one that the route pays.

use itertools::Itertools;

use crate::grid::{Cell, Square};
use crate::instance::{Instance, Value};
use crate::record::Solution;

const ARROWS: [(Cell, char); 4] =
    [(Cell::NORTH, '^'), (Cell::EAST, '>'), (Cell::SOUTH, 'v'), (Cell::WEST, '<')];

/// In a cell that is entered more than once.
const CROSSING: char = '+';

pub(super) fn sketch(instance: &Instance, solution: &Solution) -> String {
    let grid = instance.board().expect("the model has a grid");
    let sign = |square: &Square<Value>| match square {
        Square::Hole => '#',
        Square::Blank => '.',
        Square::Filled(toll) => char::from(b'0' + toll.int() as u8),
    };
    let mut rows = grid.rows().map(|row| row.iter().map(sign).collect_vec()).collect_vec();
    let (mut at, _) = grid.cells().next().expect("a grid has a cell");
    for run in solution.plan.iter().flat_map(|plan| &plan.steps) {
        let (direction, length) = (run.args[0].cell(), run.args[1].int());
        let (_, arrow) =
            ARROWS.into_iter().find(|&(step, _)| step == direction).expect("runs are straight");
        for _ in 0..length {
            at = Cell::new(at.row + direction.row, at.column + direction.column);
            let sign = &mut rows[at.row as usize - 1][at.column as usize - 1];
            *sign = if sign.is_ascii_digit() { arrow } else { CROSSING };
        }
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
