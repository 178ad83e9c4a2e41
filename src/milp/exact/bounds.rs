//! The bounds of the columns, tightened by one inequality at a time, with the cause of each.

use std::collections::VecDeque;
use std::iter::successors;

use crate::budget::Meter;
use crate::milp::precision::too_large;
use crate::milp::program::{Col, Program};
use crate::record::Halt;

/// What it takes in memory for each entry or column.
const ENTRY_BYTES: usize = 100;

/// Bounds that creep towards each other could make the trail as long as the work.
const LONGEST_TRAIL: usize = 1 << 19;

/// A column or its negation: `2·col` or `2·col + 1`. So every bound is a lower one, and `side ^ 1` has
/// the other.
pub(super) type Side = usize;

/// `Σ weight·side ≤ limit`, with every weight positive.
struct Inequality {
    terms: Vec<(Side, i64)>,
    /// The limit, less the sum with every side at its bound.
    slack: i64,
    /// With this much slack, no bound can be tightened.
    ample: i64,
    is_pending: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Inequality(usize),
    /// It is a branch, or follows from those before it.
    Branches,
}

#[derive(Clone, Copy)]
pub(super) struct Raise {
    pub(super) side: Side,
    before: i64,
    pub(super) after: i64,
    pub(super) cause: Cause,
    /// Where the side was raised before this.
    earlier: Option<usize>,
}

pub(super) struct Bounds {
    bounds: Vec<i64>,
    is_binary: Vec<bool>,
    inequalities: Vec<Inequality>,
    /// For each side, its inequalities and its weight in them.
    uses: Vec<Vec<(usize, i64)>>,
    pending: VecDeque<usize>,
    pub(super) trail: Vec<Raise>,
    /// For each side, its last place on the trail.
    latest: Vec<Option<usize>>,
    steps_left: usize,
    meter: Meter,
}

impl Bounds {
    pub(super) fn new(
        Program { columns, meter, .. }: &Program,
        steps: usize,
    ) -> Result<Self, Halt> {
        let mut meter = meter.clone();
        meter.hold(2 * ENTRY_BYTES * columns.len())?;
        Ok(Self {
            bounds: columns.iter().flat_map(|it| [it.min as i64, -it.max as i64]).collect(),
            is_binary: columns.iter().map(|column| column.max - column.min == 1.0).collect(),
            inequalities: Vec::new(),
            uses: vec![Vec::new(); 2 * columns.len()],
            pending: VecDeque::new(),
            trail: Vec::new(),
            latest: vec![None; 2 * columns.len()],
            steps_left: steps,
            meter,
        })
    }

    /// Adds `sign·terms ≤ sign·limit`, before any branch.
    pub(super) fn add_row(
        &mut self,
        terms: &[(Col, f64)],
        limit: f64,
        sign: f64,
    ) -> Result<(), Halt> {
        let term = |&(col, factor): &(Col, f64)| {
            (2 * col.0 + usize::from(sign * factor < 0.0), factor.abs() as i64)
        };
        let terms: Vec<_> = terms.iter().map(term).collect();
        let least: i64 = terms.iter().map(|&(side, weight)| weight * self.bounds[side]).sum();
        let ample = terms.iter().map(|&(side, weight)| weight * self.range(side)).fold(0, i64::max);
        self.add(terms, (sign * limit) as i64 - least, ample)
    }

    /// These binaries are never all raised. All but one of them are now.
    pub(super) fn add_conflict(&mut self, sides: Vec<Side>) -> Result<(), Halt> {
        self.add(sides.into_iter().map(|side| (side, 1)).collect(), 0, 1)
    }

    fn add(&mut self, terms: Vec<(Side, i64)>, slack: i64, ample: i64) -> Result<(), Halt> {
        let place = self.inequalities.len();
        self.meter.hold(ENTRY_BYTES * terms.len())?;
        terms.iter().for_each(|&(side, weight)| self.uses[side].push((place, weight)));
        self.inequalities.push(Inequality { terms, slack, ample, is_pending: false });
        self.wake(place);
        Ok(())
    }

    /// Lowers the limit of an inequality to just below what its sum is now.
    pub(super) fn exceed(&mut self, place: usize) {
        self.inequalities[place].slack = -1;
        self.wake(place);
    }

    /// Tightens bounds until no more follows, or gives an inequality that cannot hold.
    pub(super) fn tighten(&mut self) -> Result<Option<usize>, Halt> {
        while let Some(place) = self.pending.pop_front() {
            let Inequality { terms, slack, is_pending, .. } = &mut self.inequalities[place];
            let (length, slack) = (terms.len(), *slack);
            *is_pending = false;
            if slack < 0 {
                self.pending
                    .drain(..)
                    .for_each(|place| self.inequalities[place].is_pending = false);
                return Ok(Some(place));
            }
            for at in 0..length {
                let (side, weight) = self.inequalities[place].terms[at];
                if weight * self.range(side) > slack {
                    let most = self.bounds[side] + slack / weight;
                    self.raise(side ^ 1, -most, Cause::Inequality(place));
                }
            }
            self.spend(length)?;
        }
        Ok(None)
    }

    /// The places on the trail, before `end`, of the bounds that used up an inequality's slack.
    pub(super) fn behind(&mut self, place: usize, end: usize) -> Result<Vec<usize>, Halt> {
        let mut steps = self.inequalities[place].terms.len();
        let raise = |&(side, _): &(Side, i64)| {
            let raises = successors(self.latest[side], |&at| self.trail[at].earlier);
            raises.inspect(|_| steps += 1).find(|&at| at < end)
        };
        let places = self.inequalities[place].terms.iter().filter_map(raise).collect();
        self.spend(steps).map(|()| places)
    }

    /// The value of each column, once all are fixed.
    pub(super) fn point(&self) -> Vec<f64> {
        self.bounds.iter().step_by(2).map(|&value| value as f64).collect()
    }

    pub(super) fn range(&self, side: Side) -> i64 {
        -self.bounds[side ^ 1] - self.bounds[side]
    }

    pub(super) fn is_binary(&self, side: Side) -> bool {
        self.is_binary[side / 2]
    }

    /// Keeps the upper half of the side's range.
    pub(super) fn halve(&mut self, side: Side) {
        self.raise(side, self.bounds[side] + self.range(side) / 2 + 1, Cause::Branches);
    }

    pub(super) fn raise(&mut self, side: Side, after: i64, cause: Cause) {
        let earlier = self.latest[side].replace(self.trail.len());
        self.trail.push(Raise { side, before: self.bounds[side], after, cause, earlier });
        self.shift(side, after);
        (0..self.uses[side].len()).for_each(|at| self.wake(self.uses[side][at].0));
        self.steps_left = self.steps_left.saturating_sub(8 + self.uses[side].len());
    }

    /// Takes back the last raise, and gives its side.
    pub(super) fn undo(&mut self) -> Side {
        let Raise { side, before, earlier, .. } =
            self.trail.pop().expect("there is one to take back");
        self.latest[side] = earlier;
        self.shift(side, before);
        side
    }

    fn shift(&mut self, side: Side, bound: i64) {
        let rise = bound - std::mem::replace(&mut self.bounds[side], bound);
        for &(place, weight) in &self.uses[side] {
            self.inequalities[place].slack -= weight * rise;
        }
    }

    pub(super) fn wake(&mut self, place: usize) {
        let Inequality { slack, ample, is_pending, .. } = &mut self.inequalities[place];
        if slack < ample && !std::mem::replace(is_pending, true) {
            self.pending.push_back(place);
        }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.meter.work(1 + steps)?;
        let left = self.steps_left.checked_sub(1 + steps);
        self.steps_left =
            left.filter(|_| self.trail.len() < LONGEST_TRAIL).ok_or_else(too_large)?;
        Ok(())
    }
}
