//! Branch and bound on the rows of a pure integer program, in exact arithmetic.
//!
//! It has no relaxation: it only tightens bounds row by row, and halves a column's range when nothing
//! more follows. So it finishes only small or tight programs, and gives up after some milliseconds. But
//! what it finishes is proved, with no tolerance, and that is most puzzles' uniqueness. It reads only the
//! rows, and shares nothing with the search engines.

use std::collections::VecDeque;

use super::precision::too_large;
use super::program::{Col, Outcome, Program};
use crate::budget::Meter;
use crate::record::Halt;

/// How many entries of the matrix it may look at.
const STEPS: usize = 1 << 22;

/// What it takes in memory for each entry or column.
const ENTRY_BYTES: usize = 100;

/// A column or its negation: `2·col` or `2·col + 1`. So every bound is a lower one, and `side ^ 1` has
/// the other.
type Side = usize;

/// `Σ weight·side ≤ limit`, with every weight positive.
struct Inequality {
    terms: Vec<(Side, i64)>,
    /// The limit, less the sum with every side at its bound.
    slack: i64,
    /// With this much slack, no bound can be tightened.
    ample: i64,
    is_pending: bool,
}

/// The inequality that keeps the cost below the best so far.
const CEILING: usize = 0;

struct Tree {
    bounds: Vec<i64>,
    inequalities: Vec<Inequality>,
    /// For each side, its inequalities and its weight in them.
    uses: Vec<Vec<(usize, i64)>>,
    pending: VecDeque<usize>,
    /// Each bound that was raised, with its value before.
    trail: Vec<(Side, i64)>,
    /// For each column, how much it has had to do with contradictions.
    blame: Vec<f32>,
    steps: usize,
    meter: Meter,
}

/// The cheapest point that costs less than `cutoff`. With a `halt`, it is only the best that was found.
pub(super) fn solve(program: &Program, cutoff: Option<f64>) -> Outcome {
    let mut outcome = Outcome::default();
    let ending =
        Tree::new(program, cutoff).and_then(|tree| tree.explore(program, &mut outcome.point));
    Outcome { halt: ending.err(), ..outcome }
}

impl Tree {
    fn new(program: &Program, cutoff: Option<f64>) -> Result<Self, Halt> {
        let (cost, size) = (&program.cost, program.entries + program.columns.len());
        let is_whole = size < STEPS / 16
            && program
                .columns
                .iter()
                .all(|column| column.is_integer && column.reach() < Program::EXACT)
            && program.rows.iter().all(|row| program.is_whole(&row.terms, row.limit))
            && program.is_whole(&cost.terms, cost.constant);
        if !is_whole {
            return Err(too_large());
        }
        let ends =
            program.columns.iter().flat_map(|column| [column.min as i64, -column.max as i64]);
        let mut tree = Self {
            bounds: ends.collect(),
            inequalities: Vec::new(),
            uses: vec![Vec::new(); 2 * program.columns.len()],
            pending: VecDeque::new(),
            trail: Vec::new(),
            blame: vec![1.0; program.columns.len()],
            steps: 0,
            meter: program.meter.clone(),
        };
        tree.meter.hold(ENTRY_BYTES * size)?;
        let ceiling = cutoff.map_or(program.bounds(cost)[1], |cutoff| cutoff.ceil() - 1.0);
        tree.add(&cost.terms, ceiling - cost.constant, 1.0);
        for row in &program.rows {
            tree.add(&row.terms, row.limit, 1.0);
            if row.is_equation {
                tree.add(&row.terms, row.limit, -1.0);
            }
        }
        Ok(tree)
    }

    /// Adds `sign·terms ≤ sign·limit`.
    fn add(&mut self, terms: &[(Col, f64)], limit: f64, sign: f64) {
        let place = self.inequalities.len();
        let term = |&(col, factor): &(Col, f64)| {
            (2 * col.0 + usize::from(sign * factor < 0.0), factor.abs() as i64)
        };
        let terms: Vec<_> = terms.iter().map(term).collect();
        terms.iter().for_each(|&(side, weight)| self.uses[side].push((place, weight)));
        let least: i64 = terms.iter().map(|&(side, weight)| weight * self.bounds[side]).sum();
        let ample = terms.iter().map(|&(side, weight)| weight * self.range(side)).fold(0, i64::max);
        let slack = (sign * limit) as i64 - least;
        self.inequalities.push(Inequality { terms, slack, ample, is_pending: false });
        self.wake(place);
    }

    fn explore(mut self, program: &Program, best: &mut Option<Vec<f64>>) -> Result<(), Halt> {
        // The halves that are still to be tried: the length of the trail, and the bound to raise.
        let mut others = Vec::new();
        let mut is_dear = vec![false; program.columns.len()];
        program.cost.terms.iter().for_each(|&(col, factor)| is_dear[col.0] = factor > 0.0);
        loop {
            if self.tighten()? {
                if let Some(col) = self.most_blamed()? {
                    let side = 2 * col + usize::from(is_dear[col]);
                    let middle = self.bounds[side] + self.range(side) / 2;
                    others.push((self.trail.len(), side ^ 1, -middle));
                    self.raise(side, middle + 1);
                    continue;
                }
                *best = Some(self.bounds.iter().step_by(2).map(|&value| value as f64).collect());
                self.inequalities[CEILING].slack = -1;
            }
            let Some((length, side, bound)) = others.pop() else { return Ok(()) };
            while self.trail.len() > length {
                let (side, before) = self.trail.pop().expect("it is not empty");
                self.shift(side, before);
            }
            self.wake(CEILING);
            self.raise(side, bound);
        }
    }

    /// Tightens bounds until no more follows. False if an inequality cannot hold.
    fn tighten(&mut self) -> Result<bool, Halt> {
        while let Some(place) = self.pending.pop_front() {
            let Inequality { terms, slack, is_pending, .. } = &mut self.inequalities[place];
            let (length, slack) = (terms.len(), *slack);
            *is_pending = false;
            if slack < 0 {
                terms.iter().for_each(|(side, _)| self.blame[side / 2] += 1.0);
                self.pending
                    .drain(..)
                    .for_each(|place| self.inequalities[place].is_pending = false);
                return self.spend(length).map(|()| false);
            }
            for at in 0..length {
                let (side, weight) = self.inequalities[place].terms[at];
                if weight * self.range(side) > slack {
                    self.raise(side ^ 1, -(self.bounds[side] + slack / weight));
                }
            }
            self.spend(length)?;
        }
        Ok(true)
    }

    /// The column to branch on, unless all are fixed.
    fn most_blamed(&mut self) -> Result<Option<usize>, Halt> {
        self.spend(self.blame.len())?;
        let open = (0..self.blame.len()).filter(|col| self.range(2 * col) > 0);
        let scored = open.map(|col| (self.blame[col] / self.range(2 * col) as f32, col));
        Ok(scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, col)| col))
    }

    fn range(&self, side: Side) -> i64 {
        -self.bounds[side ^ 1] - self.bounds[side]
    }

    fn raise(&mut self, side: Side, bound: i64) {
        self.trail.push((side, self.bounds[side]));
        self.shift(side, bound);
        (0..self.uses[side].len()).for_each(|at| self.wake(self.uses[side][at].0));
        // Charging a few steps more keeps the trail to a few megabytes.
        self.steps += 8 + self.uses[side].len();
    }

    fn shift(&mut self, side: Side, bound: i64) {
        let rise = bound - std::mem::replace(&mut self.bounds[side], bound);
        for &(place, weight) in &self.uses[side] {
            self.inequalities[place].slack -= weight * rise;
        }
    }

    fn wake(&mut self, place: usize) {
        let Inequality { slack, ample, is_pending, .. } = &mut self.inequalities[place];
        if slack < ample && !std::mem::replace(is_pending, true) {
            self.pending.push_back(place);
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        self.meter.work(steps)?;
        if self.steps <= STEPS { Ok(()) } else { Err(too_large()) }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::milp::program::{Meaning, Sum};

    #[test]
    fn the_cheapest_point_below_a_cutoff_is_that_of_brute_force() {
        let (mut rng, mut solvable) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..500 {
            let mut program = Program::default();
            let ranges = (0..4).map(|_| rng.i32(-3..=0)..=rng.i32(0..=3)).collect_vec();
            for range in &ranges {
                let [min, max] = [range.start(), range.end()].map(|&end| f64::from(end));
                program.column(Meaning::Helper("x", [None, None]), min, max, true);
            }
            let mut number = || f64::from(rng.i32(-5..=5));
            let mut sum = || Sum {
                terms: (0..4).map(|at| (Col(at), number())).collect(),
                constant: number(),
            };
            [true, false, false]
                .into_iter()
                .for_each(|is_equation| program.row("r", sum(), is_equation));
            program.cost = sum().tidy();
            let cutoff = rng.bool().then(|| f64::from(rng.i32(-9..9)) / 2.0);
            let is_point = |point: &Vec<f64>| program.rows.iter().all(|row| row.holds(point));
            let points =
                ranges.into_iter().map(|range| range.map(f64::from)).multi_cartesian_product();
            let costs = points.filter(is_point).map(|point| program.cost.value(&point));
            let least =
                costs.reduce(f64::min).filter(|&cost| cutoff.is_none_or(|most| cost < most));
            let Outcome { point, halt, .. } = solve(&program, cutoff);
            assert!(halt.is_none() && point.as_ref().is_none_or(is_point));
            assert_eq!(point.map(|point| program.cost.value(&point)), least, "{program:?}");
            solvable += usize::from(least.is_some());
        }
        assert!((100..400).contains(&solvable), "{solvable}");
    }
}
