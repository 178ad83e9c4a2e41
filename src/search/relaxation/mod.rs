//! Bounds on a cost from the linear relaxation.
//!
//! Propagation looks at one constraint at a time, so it cannot see that a knapsack's last few kilos
//! are worth too little. But any multiples of the rows may be added to "the cost is within its
//! limit", and the result still holds. The [`simplex`] advises on the best multiples. They are
//! rounded to integers and added exactly, so bad advice can weaken the result but never falsify it.
//! What comes out is an ordinary inequality, which prunes and gives its reasons like any other.

mod bounded;
mod covers;
mod pool;
mod rows;
mod simplex;
mod subtours;

use itertools::Itertools;

pub(super) use self::bounded::Bounded;
use self::pool::{MOST_ENTRIES, MOST_ROWS, Pool};
use self::rows::Row;
use self::simplex::{Advice, Variable};
use self::subtours::Subtours;
use super::fact::{Fact, Int};
use super::formula::Formula;
use super::inequality::Term;
use super::linear::Sum;
use super::numbers::Numbers;
use crate::budget::Meter;
use crate::flat::Flat;

/// How many entries the simplex may go through for the first bound.
const WORK_AT_THE_ROOT: usize = 300_000_000;

const COLUMN_BYTES: usize = 150;
/// A factor is kept exactly, and by row and by column in the simplex. Cuts may add as many again.
const ENTRY_BYTES: usize = 100;

/// The largest product of a multiplier and its row's factors, once rounded.
const PRECISION: f64 = (1_u64 << 40) as f64;

pub(super) struct Relaxation {
    pool: Pool,
    /// The cost's terms add up to this row's value less its `low`.
    cost: Row,
    /// The work that it may still do without pruning anything.
    credit: i64,
    /// The bound before any branch, once it is known.
    root: Option<i128>,
}

/// Says that `scale` times the cost is at least `least` plus the terms.
struct Proof {
    scale: i128,
    least: i128,
    terms: Vec<Term>,
}

/// The rows, unless they have too many factors.
fn few(rows: impl Iterator<Item = Option<Row>>, meter: &mut Meter) -> Option<Vec<Row>> {
    let (mut kept, mut entries) = (Vec::new(), 0);
    for row in rows {
        entries += row.as_ref().map_or(0, |row| row.factors.len().max(1));
        if entries > MOST_ENTRIES || meter.check().is_err() {
            return None;
        }
        kept.extend(row);
    }
    Some(kept)
}

impl Relaxation {
    /// `None` if there is too little that is linear, or too much.
    pub(super) fn new(
        flat: &Flat,
        numbers: &Numbers,
        formula: &mut Formula,
        cost: &Sum,
    ) -> Option<Self> {
        let cost = Row::new(&cost.terms, 0, 0).filter(|row| row.factors.len() <= MOST_ENTRIES)?;
        // No row keeps tasks apart, so with a machine the advice would only mislead the branching.
        if !formula.machines.is_empty() {
            return None;
        }
        let trails = || formula.visits.iter().zip(rows::trails(flat));
        let degrees = trails().flat_map(|(visited, trail)| rows::degrees(trail, visited, numbers));
        let arithmetic = few(rows::sums(flat, numbers).chain(degrees), &mut formula.meter)?;
        let everything = arithmetic.iter().cloned().map(Some).chain(rows::logic(flat, numbers));
        let rows = few(everything, &mut formula.meter).unwrap_or(arithmetic);
        let equations = rows.iter().filter(|row| row.low == row.high && row.factors.len() > 1);
        if rows.is_empty() || equations.count() > MOST_ROWS {
            return None;
        }
        let variables = rows.iter().chain([&cost]).flat_map(|row| &row.factors).map(|it| it.0);
        let column = |variable| Int { variable, last: formula.variables[variable as usize] };
        let columns = variables.clone().sorted().dedup().map(column).collect_vec();
        let subtours =
            trails().filter_map(|(visited, trail)| Subtours::new(trail, visited, numbers));
        let subtours = subtours.collect();
        let inverse = size_of::<f64>() * MOST_ROWS.min(columns.len()).pow(2);
        let bytes = inverse + COLUMN_BYTES * columns.len() + ENTRY_BYTES * variables.count();
        formula.meter.hold(bytes).ok()?;

        let cost = cost.over(&columns)?;
        let rows = rows.into_iter().filter_map(|row| row.over(&columns)).collect();
        let pool = Pool::new(columns, &cost, rows, subtours, formula.meter.clone());
        Some(Self { pool, cost, credit: bounded::WEAK_CREDIT, root: None })
    }

    /// The least that the cost's terms can add up to, before any branch.
    pub(super) fn root_bound(&mut self) -> Option<i128> {
        let advice = self.pool.solve(|column| (0, column.last), WORK_AT_THE_ROOT);
        let Proof { scale, least, .. } = self.prove(&advice)?;
        self.root = (scale > 0).then(|| (least + scale - 1).div_euclid(scale));
        self.root
    }

    /// `None` if a number overflows.
    fn prove(&self, advice: &Advice) -> Option<Proof> {
        let (Advice::Bound(multipliers) | Advice::Contradiction(multipliers)) = advice;
        let widest = self.pool.columns.iter().map(|column| column.last).max()?;
        let unit = PRECISION
            / f64::from(widest).sqrt()
            / multipliers.iter().fold(1.0, |most, y| y.abs().max(most));
        let (scale, unit) = match advice {
            Advice::Contradiction(_) => (0.0, unit),
            Advice::Bound(_) => {
                let scale = (unit / self.cost.scale()).ceil();
                (scale, scale * self.cost.scale())
            }
        };
        let (mut factors, mut least) = (vec![0_i128; self.pool.columns.len()], 0_i128);
        let mut add = |row: &Row, times: i64, bound: i64| {
            for &(column, factor) in &row.factors {
                let sum = &mut factors[column as usize];
                *sum = sum.checked_add(i128::from(times) * i128::from(factor))?;
            }
            least = least.checked_sub(i128::from(times) * i128::from(bound))?;
            Some(())
        };
        add(&self.cost, scale as i64, self.cost.low)?;
        let rows = self.pool.active.iter().zip(multipliers);
        for ((row, _), &multiplier) in rows.filter(|(_, y)| **y != 0.0) {
            let times = (-multiplier * unit / row.scale()).round() as i64;
            add(row, times, if times < 0 { row.low } else { row.high })?;
        }
        let mut sum = Sum::constant(least);
        for (&column, factor) in self.pool.columns.iter().zip(factors) {
            sum.add_range(factor, column).ok()?;
        }
        Some(Proof { scale: (scale as i64).into(), least: sum.least, terms: sum.terms })
    }

    /// Branches on the flag or else the column that is furthest from a whole number. Where all are
    /// whole, it dives for the answer.
    fn suggestion(&self) -> Option<Fact> {
        let is_open = |&&Variable { bounds: [low, high], value, .. }: &&Variable| {
            low < high && value > low + 1e-6
        };
        let columns = self.pool.columns.iter().zip(&self.pool.simplex.variables);
        let urgency = |(column, Variable { value, .. }): &(&Int, &Variable)| {
            let fraction = (value - value.round()).abs();
            fraction + f64::from(u8::from(column.last == 1 && fraction > 1e-6))
        };
        let (column, Variable { bounds: [_, high], value, .. }) = columns
            .filter(|(_, variable)| is_open(variable))
            .max_by(|a, b| urgency(a).total_cmp(&urgency(b)))?;
        Some(column.at_least((value - 1e-6).ceil().min(*high) as i32))
    }
}
