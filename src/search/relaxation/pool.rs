//! Which rows the simplex has.
//!
//! Most rows of a model are slack at the optimum, and the cuts are too many to list. So a row enters
//! the simplex only once it is broken, and leaves again when it has fallen idle.

use itertools::Itertools;

use super::covers;
use super::rows::Row;
use super::simplex::{Advice, Simplex};
use super::subtours::Subtours;
use crate::budget::Meter;
use crate::search::fact::{Fact, Int, Test};

/// A pivot takes time in the square of this.
pub(super) const MOST_ROWS: usize = 1000;
/// The most factors that the model's rows may have, and likewise the rows in the simplex.
pub(super) const MOST_ENTRIES: usize = 600_000;
/// How many rows enter together, and how many may be idle.
const BATCH: usize = 60;

/// The factors of its rows name columns, not variables.
pub(super) struct Pool {
    pub(super) columns: Vec<Int>,
    pub(super) simplex: Simplex,
    /// The rows of the simplex, each with whether it is the model's own and not a cut.
    pub(super) active: Vec<(Row, bool)>,
    waiting: Vec<Row>,
    trails: Vec<Subtours>,
    /// Only for the time. Once that is up the advice is poor, and the solver's own meter ends the search.
    meter: Meter,
}

impl Pool {
    pub(super) fn new(
        columns: Vec<Int>,
        cost: &Row,
        waiting: Vec<Row>,
        trails: Vec<Subtours>,
        meter: Meter,
    ) -> Self {
        // Equal costs would leave the simplex going round in circles.
        let jitter = |column: usize| 1e-9 * (1 + column * 7919 % 101) as f64;
        let mut costs = (0..columns.len()).map(jitter).collect_vec();
        cost.scaled().into_iter().for_each(|(column, factor)| costs[column] += factor);
        Self { columns, simplex: Simplex::new(costs), active: Vec::new(), waiting, trails, meter }
    }

    /// Solves within these bounds on the columns, until no row is broken or the work is done.
    pub(super) fn solve(&mut self, bounds: impl Fn(Int) -> (i32, i32), work: usize) -> Advice {
        for (own, &column) in self.simplex.variables.iter_mut().zip(&self.columns) {
            own.bounds = <[i32; 2]>::from(bounds(column)).map(f64::from);
        }
        let most_work = self.simplex.work + work;
        loop {
            let advice = self.simplex.solve(most_work, &mut self.meter);
            let is_over = self.simplex.work >= most_work || self.meter.is_spent();
            if is_over || matches!(advice, Advice::Contradiction(_)) {
                return advice;
            }
            let broken = self.broken();
            if broken.is_empty() {
                return advice;
            }
            self.retire_idle();
            broken.into_iter().for_each(|(row, is_own)| self.activate(row, is_own));
        }
    }

    fn value(&self, column: u32) -> f64 {
        self.simplex.variables[column as usize].value
    }

    /// How true a flag is in the relaxation.
    fn truth(&self, fact: Fact) -> f64 {
        let column = self.columns.binary_search_by_key(&fact.variable, |column| column.variable);
        let value = column.map_or(fact.is_constant().into(), |column| self.value(column as u32));
        if fact.test == Test::Above { value } else { 1.0 - value }
    }

    /// How far the columns are from meeting the row, if they break it.
    fn distance(&self, row: &Row) -> Option<f64> {
        let factors = row.factors.iter().map(|&(column, factor)| (column, factor as f64));
        let sum: f64 = factors.clone().map(|(column, factor)| factor * self.value(column)).sum();
        let excess =
            Some((sum - row.high as f64).max(row.low as f64 - sum)).filter(|&it| it > 0.0)?;
        let length = factors.map(|(_, factor)| factor * factor).sum::<f64>().sqrt();
        Some(excess / length).filter(|&distance| distance > 1e-6)
    }

    /// Takes the model's most broken rows or else finds cuts, as many as there is room for.
    fn broken(&mut self) -> Vec<(Row, bool)> {
        let busy = self.active.iter().zip(self.simplex.idle_rows()).filter(|(_, is_idle)| !is_idle);
        let busy = busy.map(|((row, is_own), _)| (row, *is_own)).collect_vec();
        let entries: usize = busy.iter().map(|(row, _)| row.factors.len()).sum();
        let room = BATCH.min(MOST_ROWS.saturating_sub(busy.len()));
        if room == 0 || entries > MOST_ENTRIES {
            return Vec::new();
        }
        let worst = |rows: &[Row]| {
            let far =
                rows.iter().enumerate().filter_map(|(at, row)| Some((at, self.distance(row)?)));
            let worst = far.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(room);
            worst.map(|(at, _)| at).sorted().rev().collect_vec()
        };
        let own = worst(&self.waiting);
        let mut work = self.waiting.iter().map(|row| 4 + row.factors.len()).sum::<usize>();
        let rows = if own.is_empty() {
            work += entries + self.trails.iter().map(Subtours::work).sum::<usize>();
            let subtours = self.trails.iter().flat_map(|trail| trail.broken(|it| self.truth(it)));
            let knapsacks = busy.iter().filter(|(_, is_own)| *is_own);
            let covers = knapsacks
                .filter_map(|(row, _)| covers::broken(row, &self.columns, |it| self.value(it)));
            let mut cuts =
                subtours.filter_map(|row| row.over(&self.columns)).chain(covers).collect_vec();
            worst(&cuts).into_iter().map(|at| (cuts.swap_remove(at), false)).collect()
        } else {
            own.into_iter().map(|at| (self.waiting.swap_remove(at), true)).collect()
        };
        self.simplex.work += work;
        rows
    }

    fn activate(&mut self, row: Row, is_own: bool) {
        self.simplex.add_row(row.scaled(), [row.low, row.high].map(|end| end as f64 / row.scale()));
        self.active.push((row, is_own));
    }

    /// The model's rows go back to wait. Cuts are found again if they are needed.
    fn retire_idle(&mut self) {
        let idle = self.simplex.idle_rows().collect_vec();
        if idle.iter().filter(|&&is_idle| is_idle).count() > BATCH {
            let mut idle = idle.into_iter();
            let retired = self.active.extract_if(.., |_| idle.next() == Some(true));
            self.waiting.extend(retired.filter(|(_, is_own)| *is_own).map(|(row, _)| row));
            self.simplex.drop_idle_rows();
        }
    }
}
