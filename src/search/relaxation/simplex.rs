//! A small dual simplex on a dense tableau. It only advises: nothing is proved in floating point.
//!
//! The variables are the columns and then one for each row's value, and all have two bounds. So any
//! basis is a fair start, and after a branch or a backtrack the last one is a few pivots from done.

use crate::budget::Meter;

const FEASIBLE: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-9;
/// Rounding errors grow with each pivot, so now and then the tableau is written afresh.
const PIVOTS_BETWEEN_RESETS: usize = 5000;

/// What each row is to be multiplied by.
pub(super) enum Advice {
    /// Taken from the cost, the rows then leave a lower bound on it.
    Bound(Vec<f64>),
    /// Taken from zero, the rows then leave a sum that is above zero.
    Contradiction(Vec<f64>),
}

pub(super) struct Simplex {
    /// The tableau before any pivot.
    start: Vec<Vec<f64>>,
    /// Each basic variable, and last the cost, as a sum of the others.
    tableau: Vec<Vec<f64>>,
    basic: Vec<usize>,
    nonbasic: Vec<usize>,
    pub(super) bounds: Vec<[f64; 2]>,
    pub(super) values: Vec<f64>,
    pivots: usize,
    /// About how many entries have been read or written.
    pub(super) work: usize,
}

impl Simplex {
    /// The columns' bounds are to be set before each solve.
    pub(super) fn new(cost: Vec<f64>) -> Self {
        Self {
            nonbasic: (0..cost.len()).collect(),
            basic: Vec::new(),
            bounds: vec![[0.0; 2]; cost.len()],
            values: vec![0.0; cost.len()],
            tableau: vec![cost.clone()],
            start: vec![cost],
            pivots: 0,
            work: 0,
        }
    }

    pub(super) fn add_row(&mut self, factors: Vec<f64>, bounds: [f64; 2]) {
        let factor = |variable: usize| factors.get(variable).copied().unwrap_or(0.0);
        let mut row: Vec<_> = self.nonbasic.iter().map(|&variable| factor(variable)).collect();
        // Before the first pivot no column is basic.
        if self.pivots > 0 {
            for (&variable, parts) in self.basic.iter().zip(&self.tableau) {
                add_multiple(&mut row, factor(variable), parts);
            }
        }
        self.tableau.insert(self.basic.len(), row);
        self.start.insert(self.basic.len(), factors);
        self.basic.push(self.bounds.len());
        self.bounds.push(bounds);
        self.values.push(0.0);
    }

    fn reset(&mut self) {
        let columns = self.start[0].len();
        self.tableau.clone_from(&self.start);
        self.nonbasic = (0..columns).collect();
        self.basic = (columns..self.bounds.len()).collect();
        self.pivots = 0;
    }

    /// Minimises the cost, or gets as far as the pivots that are left allow.
    pub(super) fn solve(&mut self, pivots_left: &mut usize, meter: &mut Meter) -> Advice {
        if self.pivots > PIVOTS_BETWEEN_RESETS {
            self.reset();
        }
        let entries = self.basic.len() * self.nonbasic.len();
        while let Some((row, shortfall)) = self.most_violated()
            && *pivots_left > 0
            && meter.work(entries).is_ok()
        {
            *pivots_left -= 1;
            let Some(column) = self.entering(row, shortfall) else {
                return Advice::Contradiction(self.ray(row, -shortfall.signum()));
            };
            self.pivot(row, column);
        }
        Advice::Bound(self.multipliers(self.basic.len(), 1.0))
    }

    /// Puts each nonbasic variable at its cheaper bound. Gives the row whose basic variable is then
    /// furthest outside its own bounds, and how far it must rise.
    fn most_violated(&mut self) -> Option<(usize, f64)> {
        self.work += self.basic.len() * self.nonbasic.len();
        let mut away_from_zero = Vec::new();
        for (column, (&variable, &cost)) in
            self.nonbasic.iter().zip(&self.tableau[self.basic.len()]).enumerate()
        {
            self.values[variable] = self.bounds[variable][usize::from(cost < 0.0)];
            if self.values[variable] != 0.0 {
                away_from_zero.push((column, self.values[variable]));
            }
        }
        let shortfalls = self.basic.iter().zip(&self.tableau).map(|(&variable, row)| {
            let value: f64 =
                away_from_zero.iter().map(|&(column, value)| row[column] * value).sum();
            let [low, high] = self.bounds[variable];
            self.values[variable] = value;
            value.max(low).min(high) - value
        });
        let worst = shortfalls.enumerate().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        worst.filter(|(_, shortfall)| shortfall.abs() > FEASIBLE)
    }

    /// Moves the variables that help to their other bounds, the cheapest first. The one that makes
    /// up the last of the shortfall enters the basis.
    fn entering(&self, row: usize, shortfall: f64) -> Option<usize> {
        let (factors, costs) = (&self.tableau[row], &self.tableau[self.basic.len()]);
        let mut helpers = Vec::new();
        for (column, &variable) in self.nonbasic.iter().enumerate() {
            let ([low, high], factor, cost) =
                (self.bounds[variable], factors[column], costs[column]);
            if low < high
                && factor.abs() > SMALLEST_PIVOT
                && (factor * shortfall > 0.0) != (cost < 0.0)
            {
                helpers.push(((cost / factor).abs(), factor.abs() * (high - low), column));
            }
        }
        helpers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = shortfall.abs();
        helpers.into_iter().find_map(|(_, help, column)| {
            left -= help;
            (left <= FEASIBLE).then_some(column)
        })
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut solved = std::mem::take(&mut self.tableau[row]);
        let scale = -1.0 / std::mem::replace(&mut solved[column], -1.0);
        solved.iter_mut().for_each(|entry| *entry *= scale);
        for other in self.tableau.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[column]);
            add_multiple(other, factor, &solved);
        }
        self.tableau[row] = solved;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        self.pivots += 1;
    }

    /// How much of each original row is in this row of the tableau.
    fn multipliers(&self, row: usize, sign: f64) -> Vec<f64> {
        let mut multipliers = vec![0.0; self.basic.len()];
        for (variable, factor) in self.nonbasic.iter().zip(&self.tableau[row]) {
            if let Some(original) = variable.checked_sub(self.nonbasic.len()) {
                multipliers[original] = sign * factor;
            }
        }
        multipliers
    }

    fn ray(&self, row: usize, sign: f64) -> Vec<f64> {
        let mut multipliers = self.multipliers(row, sign);
        if let Some(original) = self.basic[row].checked_sub(self.nonbasic.len()) {
            multipliers[original] = -sign;
        }
        multipliers
    }
}

fn add_multiple(row: &mut [f64], factor: f64, other: &[f64]) {
    if factor.abs() > f64::EPSILON {
        row.iter_mut().zip(other).for_each(|(entry, part)| *entry += factor * part);
    }
}
