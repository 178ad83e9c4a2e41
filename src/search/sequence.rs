//! `sequence`: a permutation in which each number has the next on a successor of its cell, and the
//! one before on a predecessor.
//!
//! The numbers only rise along the chain, so it cannot close on itself and needs no cuts.

use std::collections::VecDeque;

use itertools::Itertools;

use super::count;
use super::fact::Fact;
use super::formula::Formula;
use super::numbers::{Number, Numbers};
use crate::budget::{Limit, Meter};
use crate::flat::{Domain, Sequence};

pub(super) fn post(formula: &mut Formula, numbers: &Numbers, sequence: &Sequence) {
    let cells = sequence.numbers.iter().map(|&var| numbers.of(var)).collect_vec();
    let (last, predecessors) = (cells.len() as i64, sequence.predecessors());
    let mut places = vec![Vec::new(); cells.len()];
    for (cell, number) in cells.iter().enumerate() {
        let options = options(number, last);
        formula.clause(options.iter().map(|&(_, is)| is));
        for (value, is) in options {
            places[value as usize - 1].push(is);
            for (next, neighbours) in
                [(value + 1, &sequence.successors), (value - 1, &predecessors)]
            {
                if (1..=last).contains(&next) {
                    formula
                        .clause(neighbours[cell].iter().map(|&to| cells[to].is(next)).chain([!is]));
                }
            }
        }
        if formula.meter.is_spent() {
            return;
        }
    }
    places.iter().for_each(|places| count::exactly_one(formula, places));
}

fn options(number: &Number, last: i64) -> Vec<(i64, Fact)> {
    match number {
        Number::Listed(values) => {
            values.iter().copied().filter(|e| (1..=last).contains(&e.0)).collect()
        }
        Number::Ranged { .. } => (1..=last).map(|value| (value, number.is(value))).collect(),
    }
}

/// Keeps each number to the cells that are near enough to the clues on either side of it.
pub(super) fn narrow(
    domains: &mut [Domain],
    sequence: &Sequence,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let last = sequence.numbers.len() as i64;
    let domain = |cell: usize| &domains[sequence.numbers[cell].index()];
    let cells = 0..sequence.numbers.len();
    let clues = cells.clone().filter_map(|cell| Some((domain(cell).fixed()?, cell)));
    let clues = clues.filter(|(value, _)| (1..=last).contains(value)).sorted().collect_vec();
    let predecessors = sequence.predecessors();
    let mut kept = vec![Vec::new(); cells.len()];
    let mut bytes = 0;
    let stops = [None].into_iter().chain(clues.into_iter().map(Some)).chain([None]);
    for (before, after) in stops.tuple_windows() {
        let reach = |clue: Option<(i64, usize)>, steps| match clue {
            Some((_, cell)) => distances(cell, steps),
            None => vec![1; cells.len()],
        };
        let (from, to) = (reach(before, &sequence.successors), reach(after, &predecessors));
        let (low, high) = (before.map_or(0, |clue| clue.0), after.map_or(last + 1, |clue| clue.0));
        for cell in cells.clone() {
            let values = low + from[cell]..=high - to[cell];
            let more = 2 * size_of::<i64>() * values.clone().count();
            bytes += more;
            meter.hold(more)?;
            kept[cell].extend(values.filter(|&value| domain(cell).contains(value)));
        }
    }
    meter.release(bytes);
    for (var, kept) in sequence.numbers.iter().zip(kept) {
        if let (None, Some(narrower)) = (domains[var.index()].fixed(), Domain::of(kept)) {
            domains[var.index()].set(narrower, meter)?;
        }
    }
    Ok(())
}

/// The fewest steps to each cell. One that is out of reach is as far as there are cells.
pub(super) fn distances(start: usize, steps: &[Vec<usize>]) -> Vec<i64> {
    let mut distances = vec![steps.len() as i64; steps.len()];
    distances[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for &next in &steps[cell] {
            if distances[cell] + 1 < distances[next] {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
