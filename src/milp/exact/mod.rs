//! Branch and cut on the integer rows of a program, in exact arithmetic.
//!
//! It has no relaxation: it only tightens [`bounds`] row by row, and halves a column's range when nothing
//! more follows. Each contradiction is traced back to a few bounds that cannot all hold, and those become
//! a new row (Achterberg, "Conflict analysis in mixed integer programming", 2007). So it finishes only
//! small or tight programs, and gives up after a fixed amount of work. But what it finishes is proved,
//! with no tolerance, and that is most puzzles' uniqueness. It reads only the rows, and shares nothing
//! with the search engines.

mod bounds;
mod order;

use std::collections::BTreeSet;

use bounds::{Bounds, Cause, Side};
use order::Order;

use super::cuts::Cuts;
use super::precision::too_large;
use super::program::{Column, Outcome, Program};
use crate::record::Halt;

/// How many entries of the matrix it may look at. With a cost, a relaxation is the better tool, so it
/// has some milliseconds. Without one it has about a second.
const STEPS_WITH_COST: usize = 1 << 23;
const STEPS_WITHOUT_COST: usize = 1 << 28;

/// The most entries and columns that it takes.
const LARGEST: usize = 1 << 18;

/// The inequality that keeps the cost below the best so far.
const CEILING: usize = 0;

struct Tree {
    bounds: Bounds,
    order: Order,
    /// Where each branch is on the trail.
    branches: Vec<usize>,
    /// How many of the program's rows it has.
    rows: usize,
}

/// The cheapest point that costs less than `cutoff` and breaks none of the `cuts`, which it adds to the
/// program as it meets them. With a `halt`, it is only the best that was found.
pub(super) fn solve(program: &mut Program, cuts: &Cuts<'_>, cutoff: Option<f64>) -> Outcome {
    search(program, cutoff, |point, program| cuts.separate(point, program))
}

/// A proof that a program with continuous columns has no point below `cutoff`, or else a `halt`.
///
/// To leave out rows can only let more points in. So it leaves out all that are not whole, and takes the
/// `cuts` that they imply. A point that it then finds proves nothing.
pub(super) fn refute(program: &Program, cuts: &Cuts<'_>, cutoff: Option<f64>) -> Outcome {
    if !is_within_reach(program) {
        return Outcome::halted(too_large());
    }
    let unused = |column| Column { min: 0.0, max: 0.0, is_integer: true, ..column };
    let columns = program.columns.iter().cloned();
    let rows = program.rows.iter().filter(|row| program.is_whole(&row.terms, row.limit));
    let mut looser = Program {
        columns: columns.map(|it| if it.is_integer { it } else { unused(it) }).collect(),
        rows: rows.cloned().collect(),
        cost: program.cost.clone(),
        meter: program.meter.clone(),
        ..*program
    };
    let outcome = search(&mut looser, cutoff, |point, looser| cuts.separate_all(point, looser));
    if outcome.point.is_some() { Outcome::halted(too_large()) } else { outcome }
}

fn is_within_reach(program: &Program) -> bool {
    program.entries + program.columns.len() < LARGEST
        && program.is_whole(&program.cost.terms, program.cost.constant)
}

fn search(
    program: &mut Program,
    cutoff: Option<f64>,
    separate: impl Fn(&[f64], &mut Program) -> bool,
) -> Outcome {
    let mut point = None;
    let ending =
        Tree::new(program, cutoff).and_then(|it| it.explore(program, separate, &mut point));
    Outcome { point, halt: ending.err(), is_exact: true, ..Outcome::default() }
}

impl Tree {
    fn new(program: &Program, cutoff: Option<f64>) -> Result<Self, Halt> {
        let Program { columns, cost, .. } = program;
        let is_whole = |column: &Column| column.is_integer && column.reach() < Program::EXACT;
        if !is_within_reach(program) || !columns.iter().all(is_whole) {
            return Err(too_large());
        }
        let steps = if cost.terms.is_empty() { STEPS_WITHOUT_COST } else { STEPS_WITH_COST };
        let mut bounds = Bounds::new(program, steps)?;
        let ceiling = cutoff.map_or(program.bounds(cost)[1], |cutoff| cutoff.ceil() - 1.0);
        bounds.add_row(&cost.terms, ceiling - cost.constant, 1.0)?;
        let mut tree = Self { bounds, order: Order::new(program), branches: Vec::new(), rows: 0 };
        tree.add_new_rows(program).map(|()| tree)
    }

    fn add_new_rows(&mut self, program: &Program) -> Result<(), Halt> {
        program.meter.status()?;
        self.keep_branches(0);
        for row in &program.rows[std::mem::replace(&mut self.rows, program.rows.len())..] {
            if !program.is_whole(&row.terms, row.limit) {
                return Err(too_large());
            }
            self.bounds.add_row(&row.terms, row.limit, 1.0)?;
            if row.is_equation {
                self.bounds.add_row(&row.terms, row.limit, -1.0)?;
            }
        }
        Ok(())
    }

    fn explore(
        mut self,
        program: &mut Program,
        separate: impl Fn(&[f64], &mut Program) -> bool,
        best: &mut Option<Vec<f64>>,
    ) -> Result<(), Halt> {
        loop {
            if let Some(broken) = self.bounds.tighten()? {
                let Some(conflict) = self.analyse(broken)? else { return Ok(()) };
                self.retreat(&conflict)?;
            } else if let Some(side) = self.order.next(&self.bounds) {
                self.branches.push(self.bounds.trail.len());
                self.bounds.halve(side);
            } else {
                let point = self.bounds.point();
                if separate(&point, program) {
                    self.bounds.spend(program.entries)?;
                    self.add_new_rows(program)?;
                } else {
                    *best = Some(point);
                    self.bounds.exceed(CEILING);
                }
            }
        }
    }

    /// Places on the trail whose bounds cannot all hold, in ascending order. Only the last comes after
    /// the latest branch among them. `None` if the inequality breaks with no branch at all.
    fn analyse(&mut self, broken: usize) -> Result<Option<Vec<usize>>, Halt> {
        let Some(&first) = self.branches.first() else { return Ok(None) };
        let mut causes = self.bounds.behind(broken, self.bounds.trail.len())?;
        let mut conflict = BTreeSet::new();
        loop {
            for at in causes.into_iter().filter(|&at| at >= first) {
                if conflict.insert(at) {
                    self.order.blame(self.bounds.trail[at].side);
                }
            }
            let Some(last) = conflict.pop_last() else { return Ok(None) };
            let branches = &self.branches[..self.depth(last)];
            if conflict.last() < branches.last() {
                return Ok(Some(conflict.into_iter().chain([last]).collect()));
            }
            causes = match self.bounds.trail[last].cause {
                Cause::Inequality(place) => self.bounds.behind(place, last)?,
                Cause::Branches => branches.to_vec(),
            };
            self.bounds.spend(causes.len())?;
        }
    }

    /// Goes back to where the conflict has something to say. Only binaries make it a row; failing that,
    /// the branch that led to it gives way to its other half.
    fn retreat(&mut self, conflict: &[usize]) -> Result<(), Halt> {
        let (&last, others) = conflict.split_last().expect("a conflict has a bound");
        let sides: Vec<Side> = conflict.iter().map(|&at| self.bounds.trail[at].side).collect();
        self.order.fade();
        if sides.iter().all(|&side| self.bounds.is_binary(side)) {
            self.keep_branches(others.last().map_or(0, |&at| self.depth(at)));
            self.bounds.add_conflict(sides)?;
        } else {
            let depth = self.depth(last) - 1;
            let branch = self.bounds.trail[self.branches[depth]];
            self.keep_branches(depth);
            self.bounds.raise(branch.side ^ 1, 1 - branch.after, Cause::Branches);
        }
        self.bounds.wake(CEILING);
        Ok(())
    }

    /// How many branches there are up to this place on the trail.
    fn depth(&self, at: usize) -> usize {
        self.branches.partition_point(|&branch| branch <= at)
    }

    fn keep_branches(&mut self, count: usize) {
        let Some(&length) = self.branches.get(count) else { return };
        self.branches.truncate(count);
        while self.bounds.trail.len() > length {
            self.order.reopen(self.bounds.undo());
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::milp::program::{Col, Meaning, Sum};

    #[test]
    fn the_cheapest_point_below_a_cutoff_is_that_of_brute_force() {
        let (mut rng, mut solvable) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..1000 {
            let mut program = Program::default();
            // Rows are learnt only among columns with two values.
            let (wide, narrow) = if round % 2 == 0 { (4, 0) } else { (round % 4 / 2, 9) };
            let mut ranges = (0..wide).map(|_| rng.i32(-3..=0)..=rng.i32(0..=3)).collect_vec();
            ranges.extend((0..narrow).map(|_| rng.i32(-1..=0)).map(|least| least..=least + 1));
            for range in &ranges {
                let [min, max] = [range.start(), range.end()].map(|&end| f64::from(end));
                program.column(Meaning::Helper("x", [None, None]), min, max, true);
            }
            let mut number = || f64::from(rng.i32(-5..=5));
            let mut sum = || Sum {
                terms: (0..wide + narrow).map(|at| (Col(at), number())).collect(),
                constant: number(),
            };
            [true, false, false]
                .into_iter()
                .for_each(|is_equation| program.row("r", sum(), is_equation));
            program.cost = sum().tidy();
            let cutoff = rng.bool().then(|| f64::from(rng.i32(-9..9)) / 2.0);
            let Outcome { point, halt, .. } = solve(&mut program, &Cuts::default(), cutoff);
            let is_point = |point: &Vec<f64>| program.rows.iter().all(|row| row.holds(point));
            let points =
                ranges.into_iter().map(|range| range.map(f64::from)).multi_cartesian_product();
            let costs = points.filter(is_point).map(|point| program.cost.value(&point));
            let least =
                costs.reduce(f64::min).filter(|&cost| cutoff.is_none_or(|most| cost < most));
            assert!(halt.is_none() && point.as_ref().is_none_or(is_point));
            assert_eq!(point.map(|point| program.cost.value(&point)), least, "{program:?}");
            solvable += usize::from(least.is_some());
        }
        assert!((200..900).contains(&solvable), "{solvable}");
    }

    #[test]
    fn only_the_whole_rows_can_refute_a_program_with_a_continuous_column() {
        let is_refuted = |least: f64, cutoff| {
            let mut program = Program::default();
            let [x, y] = [true, false].map(|is_integer| {
                program.column(Meaning::Helper("x", [None, None]), 0.0, 3.0, is_integer)
            });
            program.at_most("r", least, x);
            // Were y taken for 0, this would leave no point.
            program.at_most("r", x, y);
            program.cost = x.into();
            let Outcome { point, halt, .. } = refute(&program, &Cuts::default(), cutoff);
            assert!(point.is_none());
            halt.is_none()
        };
        assert!(is_refuted(4.0, None) && is_refuted(2.0, Some(1.5)));
        assert!(!is_refuted(2.0, None) && !is_refuted(2.0, Some(2.5)));
    }
}
