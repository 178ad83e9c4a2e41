//! From the excesses back to a route.
//!
//! The search keeps no parents, which would be a write for each improvement. A run lies on a
//! cheapest route if it accounts exactly for the difference between its two ends. Where tolls are
//! 0 such runs form cycles, so they are followed breadth first, which also keeps the turns few.

use std::collections::VecDeque;

use super::read::{Puzzle, WALL};
use super::search::{Excesses, UNREACHED, table_bytes};
use crate::budget::{Budget, Limit, Pacer};
use crate::grid::Cell;

#[derive(Debug)]
pub(super) struct Route {
    /// The start, then the end of each run.
    pub(super) corners: Vec<Cell>,
    pub(super) cost: i64,
}

pub(super) fn trace(
    puzzle: &Puzzle,
    excesses: &Excesses,
    budget: Budget<'_>,
) -> Result<Route, Limit> {
    let at_goal = |axis: &usize| excesses.known[*axis][puzzle.goal];
    let excess = at_goal(&0).min(at_goal(&1));
    let axes = (0..2).filter(|axis| at_goal(axis) == excess);
    let mut queue: VecDeque<_> = axes.map(|axis| (axis, puzzle.goal)).collect();
    // For each state that has been met, where its run ends. Place 0 is a wall, and so means none.
    let mut ends = [(); 2].map(|()| vec![0_u32; puzzle.tolls.len()]);
    let (pacer, tables) = (Pacer::new(budget), table_bytes(puzzle));
    let first = loop {
        let (axis, place) = queue.pop_front().expect("each excess came from a run");
        if place == puzzle.start {
            break (axis, place);
        }
        pacer.spend(2 * puzzle.lengths.end())?;
        budget.afford(tables + queue.capacity() * size_of::<(usize, usize)>())?;
        for origin in origins(puzzle, excesses, axis, place) {
            if ends[1 - axis][origin] == 0 {
                ends[1 - axis][origin] = place as u32;
                queue.push_back((1 - axis, origin));
            }
        }
    };
    let next = |&(axis, place): &(usize, usize)| {
        (place != puzzle.goal).then(|| (1 - axis, ends[axis][place] as usize))
    };
    let corners = std::iter::successors(Some(first), next).map(|(_, place)| puzzle.cell(place));
    Ok(Route { corners: corners.collect(), cost: excesses.cost(puzzle, excess) })
}

/// The places from which a run reaches this state with exactly its known excess.
fn origins(puzzle: &Puzzle, excesses: &Excesses, axis: usize, end: usize) -> Vec<usize> {
    let (step, discount) = ([puzzle.stride as isize, 1][axis], i64::from(excesses.discount));
    let mut origins = Vec::new();
    for (step, surcharge) in [(step, -discount), (-step, discount)] {
        let (mut place, mut excess) = (end, i64::from(excesses.known[axis][end]));
        for length in 1..=*puzzle.lengths.end() {
            if puzzle.tolls[place] == WALL {
                break;
            }
            excess -= i64::from(puzzle.tolls[place]) + surcharge;
            place = place.wrapping_add_signed(-step);
            let known = excesses.known[1 - axis][place];
            if puzzle.lengths.contains(&length) && known != UNREACHED && i64::from(known) == excess
            {
                origins.push(place);
            }
        }
    }
    origins
}
