//! Bounds on a cost from the linear relaxation.
//!
//! Propagation looks at one constraint at a time, so it cannot see that a knapsack's last few kilos
//! are worth too little. But any multiples of the rows may be added to "the cost is within its
//! limit", and the result still holds. The [`simplex`] advises on the best multiples. They are
//! rounded to integers and added exactly, so bad advice can weaken the result but never falsify it.
//! What comes out is an ordinary inequality, which prunes and gives its reasons like any other.

mod bounded;
mod rows;
mod simplex;
mod subtours;

use itertools::Itertools;

pub(super) use self::bounded::Bounded;
use self::rows::Row;
use self::simplex::{Advice, Simplex};
use self::subtours::Subtours;
use super::fact::{Fact, Int, Test};
use super::formula::Formula;
use super::inequality::Term;
use super::linear::Sum;
use super::numbers::Numbers;
use crate::budget::Meter;
use crate::flat::{Constraint, Flat};

/// A larger tableau costs more at each node than its bound saves.
const MOST_ENTRIES: usize = 600_000;
const MOST_CUTS: usize = 300;
/// How many entries of the tableau may be rewritten for the first bound.
const WORK_AT_THE_ROOT: usize = 300_000_000;

const ROW_BYTES: usize = 200;
const ENTRY_BYTES: usize = 2 * size_of::<f64>();

/// The largest product of a multiplier and its row's factors, once rounded.
const PRECISION: f64 = (1_u64 << 40) as f64;

pub(super) struct Relaxation {
    columns: Vec<Int>,
    /// The factors name columns here, not variables.
    rows: Vec<Row>,
    /// The cost's terms add up to this row's value less its `low`.
    cost: Row,
    most_rows: usize,
    trails: Vec<Subtours>,
    simplex: Simplex,
    /// Only for the time. Once that is up the advice is poor, and the solver's own meter ends the search.
    meter: Meter,
}

/// Says that `scale` times the cost is at least `least` plus the terms.
struct Proof {
    scale: i128,
    least: i128,
    terms: Vec<Term>,
}

/// The rows, unless they have more factors than a tableau may have entries.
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
        let variables = |rows: &[Row]| {
            let factors = rows.iter().chain([&cost]).flat_map(|row| &row.factors);
            factors.map(|&(variable, _)| variable).sorted().dedup().collect_vec()
        };
        let fits =
            |rows: &Vec<Row>| (1..=MOST_ENTRIES).contains(&(rows.len() * variables(rows).len()));
        let arithmetic = few(rows::arithmetic(flat, numbers), &mut formula.meter)?;
        let everything = arithmetic.iter().cloned().map(Some).chain(rows::logic(flat, numbers));
        let everything = everything.map(|row| row.filter(|row| row.factors.len() > 1));
        let rows =
            few(everything, &mut formula.meter).into_iter().chain([arithmetic]).find(fits)?;
        let column = |variable| Int { variable, last: formula.variables[variable as usize] };
        let columns = variables(&rows).into_iter().map(column).collect_vec();
        let most_rows = (MOST_ENTRIES / columns.len()).min(rows.len() + MOST_CUTS);
        formula.meter.hold(most_rows * (ROW_BYTES + ENTRY_BYTES * columns.len())).ok()?;

        let cost = cost.over(&columns)?;
        // Equal costs would leave the simplex going round in circles.
        let jitter = |(column, cost): (usize, f64)| cost + 1e-9 * (1 + column * 7919 % 101) as f64;
        let simplex =
            Simplex::new(cost.dense(columns.len()).into_iter().enumerate().map(jitter).collect());
        let trails = flat.constraints.iter().filter_map(|(constraint, _)| match constraint {
            Constraint::Trail(trail) => Subtours::new(trail, numbers),
            _ => None,
        });
        let (trails, meter) = (trails.collect(), formula.meter.clone());
        let mut relaxation =
            Self { columns, rows: Vec::new(), most_rows, cost, trails, simplex, meter };
        relaxation.add_rows(rows);
        Some(relaxation)
    }

    fn add_rows(&mut self, rows: Vec<Row>) {
        let rows = rows.into_iter().filter_map(|row| row.over(&self.columns));
        for row in rows.take(self.most_rows - self.rows.len()) {
            let bounds = [row.low, row.high].map(|end| end as f64 / row.scale());
            self.simplex.add_row(row.dense(self.columns.len()), bounds);
            self.rows.push(row);
        }
    }

    /// Solves within these bounds on the columns, adding subtour rows while any are broken.
    fn solve(&mut self, bounds: impl Fn(Int) -> (i32, i32), work: usize) -> Advice {
        for (own, &column) in self.simplex.bounds.iter_mut().zip(&self.columns) {
            *own = <[i32; 2]>::from(bounds(column)).map(f64::from);
        }
        let mut pivots = (work / (self.most_rows * self.columns.len())).min(10 * self.most_rows);
        loop {
            let advice = self.simplex.solve(&mut pivots, &mut self.meter);
            if pivots == 0
                || self.meter.is_spent()
                || self.rows.len() == self.most_rows
                || matches!(advice, Advice::Contradiction(_))
            {
                return advice;
            }
            let broken = self
                .trails
                .iter()
                .flat_map(|trail| trail.broken(|fact| self.usage(fact)))
                .collect_vec();
            if broken.is_empty() {
                return advice;
            }
            self.add_rows(broken);
            pivots -= 1;
        }
    }

    /// How true a flag is in the relaxation.
    fn usage(&self, fact: Fact) -> f64 {
        let column = self.columns.binary_search_by_key(&fact.variable, |column| column.variable);
        let value = column.map_or(fact.is_constant().into(), |column| self.simplex.values[column]);
        if fact.test == Test::Above { value } else { 1.0 - value }
    }

    /// The least that the cost's terms can add up to, before any branch.
    pub(super) fn root_bound(&mut self) -> Option<i128> {
        let advice = self.solve(|column| (0, column.last), WORK_AT_THE_ROOT);
        let Proof { scale, least, .. } = self.prove(&advice)?;
        (scale > 0).then(|| (least + scale - 1).div_euclid(scale))
    }

    /// `None` if a number overflows.
    fn prove(&self, advice: &Advice) -> Option<Proof> {
        let (Advice::Bound(multipliers) | Advice::Contradiction(multipliers)) = advice;
        let widest = self.columns.iter().map(|column| column.last).max()?;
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
        let (mut factors, mut least) = (vec![0_i128; self.columns.len()], 0_i128);
        let mut add = |row: &Row, times: i64, bound: i64| {
            for &(column, factor) in &row.factors {
                let sum = &mut factors[column as usize];
                *sum = sum.checked_add(i128::from(times) * i128::from(factor))?;
            }
            least = least.checked_sub(i128::from(times) * i128::from(bound))?;
            Some(())
        };
        add(&self.cost, scale as i64, self.cost.low)?;
        for (row, &multiplier) in self.rows.iter().zip(multipliers).filter(|(_, y)| **y != 0.0) {
            let times = (-multiplier * unit / row.scale()).round() as i64;
            add(row, times, if times < 0 { row.low } else { row.high })?;
        }
        let mut sum = Sum::constant(least);
        for (&column, factor) in self.columns.iter().zip(factors) {
            sum.add_range(factor, column).ok()?;
        }
        Some(Proof { scale: (scale as i64).into(), least: sum.least, terms: sum.terms })
    }

    /// Branches on the column that is furthest from a whole number, or else dives for the answer.
    fn suggestion(&self) -> Option<Fact> {
        let columns = self.columns.iter().zip(&self.simplex.values).zip(&self.simplex.bounds);
        let open = columns.filter(|&((_, value), [low, high])| low < high && *value > low + 1e-6);
        let fraction = |value: f64| (value - value.round()).abs();
        let ((column, value), [_, high]) =
            open.max_by(|a, b| fraction(*a.0.1).total_cmp(&fraction(*b.0.1)))?;
        Some(column.at_least((value - 1e-6).ceil().min(*high) as i32))
    }
}
