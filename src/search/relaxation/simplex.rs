//! A small revised dual simplex. It only advises: nothing is proved in floating point.
//!
//! The variables are the columns and then one for each row's value, and all have two bounds. So any
//! basis is a fair start, and after a branch or a backtrack the last one is a few pivots from done.
//! The rows are sparse, and so few are kept that the basis's inverse can be stored whole.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::budget::Meter;

const FEASIBLE: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-7;
/// Anything smaller is a rounding error.
const NOISE: f64 = 1e-12;
/// Rounding errors grow with each pivot, so now and then the inverse is worked out afresh.
const PIVOTS_BETWEEN_RESETS: usize = 3000;

/// The entries that are not zero, with their places.
pub(super) type Sparse = Vec<(usize, f64)>;

/// What each row is to be multiplied by.
pub(super) enum Advice {
    /// Taken from the cost, the rows then leave a lower bound on it.
    Bound(Vec<f64>),
    /// Taken from zero, the rows then leave a sum that is above zero.
    Contradiction(Vec<f64>),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Variable {
    pub(super) bounds: [f64; 2],
    pub(super) value: f64,
    reduced_cost: f64,
    is_basic: bool,
}

/// Each row's factors times the columns, less the row's own variable, add up to zero at all times.
pub(super) struct Simplex {
    cost: Vec<f64>,
    rows: Vec<Sparse>,
    /// The same entries for each variable.
    columns: Vec<Sparse>,
    pub(super) variables: Vec<Variable>,
    /// The basic variables, each with its line of the inverse.
    basis: Vec<(usize, Vec<f64>)>,
    pivots: usize,
    /// About how many entries have been read or written.
    pub(super) work: usize,
}

impl Simplex {
    /// The columns' bounds are to be set before each solve.
    pub(super) fn new(cost: Vec<f64>) -> Self {
        let variable = |&reduced_cost| Variable { reduced_cost, ..Variable::default() };
        Self {
            rows: Vec::new(),
            columns: vec![Vec::new(); cost.len()],
            variables: cost.iter().map(variable).collect(),
            basis: Vec::new(),
            cost,
            pivots: 0,
            work: 0,
        }
    }

    pub(super) fn add_row(&mut self, factors: Sparse, bounds: [f64; 2]) {
        let row = self.rows.len();
        factors.iter().for_each(|&(column, factor)| self.columns[column].push((row, factor)));
        let mut own = vec![0.0; row];
        for (variable, line) in &mut self.basis {
            if let Some(&(_, factor)) = self.columns[*variable].last().filter(|it| it.0 == row) {
                self.work += add_multiple(&mut own, factor, line);
            }
            line.push(0.0);
        }
        own.push(-1.0);
        let value = factors.iter().map(|&(at, factor)| factor * self.variables[at].value).sum();
        self.basis.push((self.variables.len(), own));
        self.variables.push(Variable { bounds, value, reduced_cost: 0.0, is_basic: true });
        self.columns.push(vec![(row, -1.0)]);
        self.rows.push(factors);
    }

    /// For each row, whether the optimum would be the same without it.
    pub(super) fn idle_rows(&self) -> impl Iterator<Item = bool> {
        self.variables[self.cost.len()..].iter().map(|variable| variable.is_basic)
    }

    pub(super) fn drop_idle_rows(&mut self) {
        let (first, is_idle) = (self.cost.len(), self.idle_rows().collect_vec());
        self.basis.retain(|&(variable, _)| variable < first);
        for (_, line) in &mut self.basis {
            retain_busy(line, &is_idle);
        }
        retain_busy(&mut self.rows, &is_idle);
        self.variables.extract_if(first.., |variable| variable.is_basic).for_each(drop);
        self.columns.truncate(first);
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, factors) in self.rows.iter().enumerate() {
            factors.iter().for_each(|&(column, factor)| self.columns[column].push((row, factor)));
            self.columns.push(vec![(row, -1.0)]);
            self.work += factors.len() + is_idle.len();
        }
    }

    /// Minimises the cost, or gets as far as it can before `work` reaches `most_work`.
    pub(super) fn solve(&mut self, most_work: usize, meter: &mut Meter) -> Advice {
        if self.pivots > PIVOTS_BETWEEN_RESETS {
            self.reset();
        }
        while let Some((place, shortfall)) = self.leaving()
            && self.work < most_work
            && meter.work(self.variables.len() + self.rows.len().pow(2)).is_ok()
        {
            let factors = self.tableau_row(place);
            let Some(entering) = self.entering(&factors, shortfall) else {
                let ray = self.basis[place].1.iter().map(|entry| -entry * shortfall.signum());
                return Advice::Contradiction(ray.collect());
            };
            self.pivot(place, entering, &factors);
        }
        let duals = self.variables[self.cost.len()..].iter().map(|row| row.reduced_cost);
        Advice::Bound(duals.collect())
    }

    /// Starts again with no column in the basis, and pivots those that were there back in.
    fn reset(&mut self) {
        let (first, was_idle) = (self.cost.len(), self.idle_rows().collect_vec());
        let was_basic = (0..first).filter(|&column| self.variables[column].is_basic).collect_vec();
        let mut fresh = Self::new(std::mem::take(&mut self.cost));
        for (own, old) in fresh.variables.iter_mut().zip(&self.variables) {
            own.bounds = old.bounds;
        }
        for (factors, old) in self.rows.drain(..).zip(&self.variables[first..]) {
            fresh.add_row(factors, old.bounds);
        }
        for column in was_basic {
            let free = fresh.basis.iter().enumerate().filter(|(_, (variable, _))| {
                variable.checked_sub(first).is_some_and(|row| !was_idle[row])
            });
            let sizes = free.map(|(at, (_, line))| (at, dot(line, &fresh.columns[column]).abs()));
            if let Some((place, SMALLEST_PIVOT..)) = sizes.max_by(|a, b| a.1.total_cmp(&b.1)) {
                let factors = fresh.tableau_row(place);
                fresh.pivot(place, column, &factors);
            }
        }
        *self = Self { pivots: 0, work: self.work + fresh.work, ..fresh };
    }

    /// Puts each nonbasic variable at its cheaper bound, and moves the basic ones to match.
    fn settle(&mut self) {
        let mut excess = vec![0.0; self.rows.len()];
        for (variable, column) in self.variables.iter_mut().zip(&self.columns) {
            let Variable { bounds: [low, high], value, reduced_cost, is_basic } = *variable;
            let is_high = match reduced_cost.abs() > NOISE {
                true => reduced_cost < 0.0,
                false => high - value < value - low,
            };
            let bound = if is_high { high } else { low };
            if !is_basic && bound != value {
                column.iter().for_each(|&(row, factor)| excess[row] += factor * (bound - value));
                variable.value = bound;
            }
        }
        let excess = excess.into_iter().enumerate().filter(|entry| entry.1 != 0.0).collect_vec();
        for (variable, line) in &self.basis {
            self.variables[*variable].value -= dot(line, &excess);
        }
        self.work += self.variables.len() + self.basis.len() * excess.len();
    }

    /// The place of the basic variable that is out of its bounds by the steepest edge (Forrest and
    /// Goldfarb), and how far it must rise.
    fn leaving(&mut self) -> Option<(usize, f64)> {
        self.settle();
        let violated = self.basis.iter().enumerate().filter_map(|(place, (variable, line))| {
            let Variable { bounds: [low, high], value, .. } = self.variables[*variable];
            let shortfall = value.max(low).min(high) - value;
            (shortfall.abs() > FEASIBLE).then(|| {
                self.work += line.len();
                let length: f64 = line.iter().map(|entry| entry * entry).sum();
                (place, shortfall, shortfall * shortfall / length)
            })
        });
        violated.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(place, shortfall, _)| (place, shortfall))
    }

    /// How much the basic variable at this place falls as each variable rises.
    fn tableau_row(&mut self, place: usize) -> Vec<f64> {
        let (line, mut factors) = (&self.basis[place].1, vec![0.0; self.cost.len()]);
        for (row, times) in self.rows.iter().zip(line).filter(|(_, times)| times.abs() > NOISE) {
            row.iter().for_each(|&(column, factor)| factors[column] += times * factor);
            self.work += row.len();
        }
        factors.extend(line.iter().map(|entry| -entry));
        factors
    }

    /// The variables that help are moved to their other bounds, the cheapest first. The one that makes
    /// up the last of the shortfall enters the basis.
    fn entering(&self, factors: &[f64], shortfall: f64) -> Option<usize> {
        let mut helpers = Vec::new();
        for (index, (variable, &factor)) in self.variables.iter().zip(factors).enumerate() {
            let Variable { bounds: [low, high], value, reduced_cost, is_basic } = *variable;
            let helps = (factor * shortfall < 0.0) == (value == low);
            if factor.abs() > SMALLEST_PIVOT && !is_basic && low < high && helps {
                // Of two that cost nothing, the larger factor is the safer pivot.
                let price = (reduced_cost.abs() + NOISE) / factor.abs();
                helpers.push(Reverse((price.to_bits(), index)));
            }
        }
        let (mut helpers, mut left) = (BinaryHeap::from(helpers), shortfall.abs());
        while let Some(Reverse((_, index))) = helpers.pop() {
            let [low, high] = self.variables[index].bounds;
            left -= factors[index].abs() * (high - low);
            if left <= FEASIBLE {
                return Some(index);
            }
        }
        None
    }

    fn pivot(&mut self, place: usize, entering: usize, factors: &[f64]) {
        let step = self.variables[entering].reduced_cost / factors[entering];
        let (leaving, mut solved) = std::mem::take(&mut self.basis[place]);
        self.variables[leaving].is_basic = false;
        self.variables[entering].is_basic = true;
        for (variable, factor) in self.variables.iter_mut().zip(factors) {
            variable.reduced_cost =
                if variable.is_basic { 0.0 } else { variable.reduced_cost - step * factor };
        }
        solved.iter_mut().for_each(|entry| *entry /= factors[entering]);
        for (_, line) in self.basis.iter_mut().filter(|(_, line)| !line.is_empty()) {
            let factor = dot(line, &self.columns[entering]);
            self.work += add_multiple(line, -factor, &solved);
        }
        self.basis[place] = (entering, solved);
        self.work += 3 * self.variables.len();
        self.pivots += 1;
    }
}

fn retain_busy<T>(items: &mut Vec<T>, is_idle: &[bool]) {
    let mut is_idle = is_idle.iter();
    items.retain(|_| is_idle.next() == Some(&false));
}

fn dot(dense: &[f64], sparse: &[(usize, f64)]) -> f64 {
    sparse.iter().map(|&(place, entry)| dense[place] * entry).sum()
}

/// Gives the work that it took.
fn add_multiple(line: &mut [f64], factor: f64, other: &[f64]) -> usize {
    if factor.abs() <= NOISE {
        return 1;
    }
    line.iter_mut().zip(other).for_each(|(entry, part)| *entry += factor * part);
    line.len()
}
