//! The primal simplex method in fractions, from any basis.
//!
//! The *variables* are the columns, and then the sums of the rows. Those outside the basis sit at a
//! bound, which fixes the rest. While some lie beyond a bound, the cost is how far. Few pivots are
//! expected, so each solves its equations afresh. After a pivot that goes nowhere the first variable
//! that helps is taken, which is Bland's rule, and so it cannot cycle.

use itertools::Itertools;
use num::{One, Signed, Zero};

use super::{Lp, Optimum, Solved, elimination};
use crate::budget::{Limit, Meter};
use crate::flat::{Affine, Interval, Relation};
use crate::instance::Fraction;

/// Where a basis has a variable. One that lacks the bound is at its other, or else at zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Basic,
    AtMin,
    AtMax,
}

struct Simplex<'a> {
    lp: &'a Lp,
    bounds: Vec<Interval>,
    basis: Vec<Place>,
    meter: &'a mut Meter,
}

impl Lp {
    /// Starts from `basis`, or from that of all the rows if it is not one.
    pub(super) fn solve_from(&self, basis: Vec<Place>, meter: &mut Meter) -> Result<Solved, Limit> {
        let row = |(_, relation): &(_, Relation)| Interval {
            min: (*relation == Relation::Zero).then(Fraction::zero),
            max: Some(Fraction::zero()),
        };
        let bounds = self.columns.iter().cloned().chain(self.rows.iter().map(row)).collect_vec();
        let basic = basis.iter().filter(|&&place| place == Place::Basic).count();
        let fits = basis.len() == bounds.len() && basic == self.rows.len();
        let mut simplex = Simplex { lp: self, bounds, basis, meter };
        if fits && let Some(solved) = simplex.run()? {
            return Ok(solved);
        }
        let places = [(Place::AtMin, self.columns.len()), (Place::Basic, self.rows.len())];
        simplex.basis = places.map(|(place, count)| vec![place; count]).concat();
        Ok(simplex.run()?.expect("a pivot never makes a basis singular"))
    }
}

impl Simplex<'_> {
    /// `None` if the basis is singular.
    fn run(&mut self) -> Result<Option<Solved>, Limit> {
        let (width, mut is_stalled) = (self.lp.columns.len(), false);
        let resting = (0..self.basis.len()).map(|at| self.resting(at)).collect();
        let Some(mut values) = self.complete(resting, Affine::value)? else { return Ok(None) };
        loop {
            let excess = (0..values.len()).map(|at| self.excess(at, &values[at])).collect_vec();
            let is_feasible = excess.iter().all(Zero::is_zero);
            let cost = if is_feasible { self.lp.cost.clone() } else { self.violation(&excess) };
            let Some(duals) = self.duals(&cost)? else { return Ok(None) };
            let Some((entering, is_rising)) = self.entering(&cost, &duals, &values, is_stalled)
            else {
                values.truncate(width);
                let with_excess = duals.iter().zip(&excess[width..]).map(|(a, b)| a + b);
                return Ok(Some(match is_feasible {
                    true => {
                        Solved::Optimal(Optimum { point: values, duals, basis: self.basis.clone() })
                    }
                    false => Solved::Infeasible(with_excess.collect()),
                }));
            };
            let mut steps = vec![Fraction::zero(); values.len()];
            steps[entering] = if is_rising { Fraction::one() } else { -Fraction::one() };
            let Some(mut steps) = self.complete(steps, Affine::slope)? else { return Ok(None) };
            let blocks = (0..values.len())
                .filter_map(|at| self.block(at, &values[at], &steps[at]).map(|block| (block, at)));
            let Some(((length, place), leaving)) = blocks.min_by(|a, b| a.0.0.cmp(&b.0.0)) else {
                values.truncate(width);
                steps.truncate(width);
                return Ok(Some(Solved::Unbounded { point: values, ray: steps }));
            };
            let moving = values.iter_mut().zip(steps).filter(|(_, step)| !step.is_zero());
            moving.for_each(|(value, step)| *value += step * &length);
            self.basis[entering] = Place::Basic;
            self.basis[leaving] = place;
            is_stalled = length.is_zero();
        }
    }

    fn is_basic(&self, at: usize) -> bool {
        self.basis[at] == Place::Basic
    }

    /// Where a variable sits if it is outside the basis, and else zero.
    fn resting(&self, at: usize) -> Fraction {
        let (bounds, is_upper) = (&self.bounds[at], self.basis[at] == Place::AtMax);
        let end = bounds.end(is_upper).or(bounds.end(!is_upper)).filter(|_| !self.is_basic(at));
        end.cloned().unwrap_or_default()
    }

    /// The rows outside the basis, each with its place among the variables.
    fn tight(&self) -> impl Iterator<Item = (usize, &Affine<usize>)> {
        let rows = (self.lp.columns.len()..).zip(&self.lp.rows);
        rows.filter(|(at, _)| !self.is_basic(*at)).map(|(at, (sum, _))| (at, sum))
    }

    /// Fills in the basic variables, which are zero so far, of a point or of a direction.
    fn complete(
        &mut self,
        mut all: Vec<Fraction>,
        measure: fn(&Affine<usize>, &[Fraction]) -> Fraction,
    ) -> Result<Option<Vec<Fraction>>, Limit> {
        let width = self.lp.columns.len();
        let equation = |(at, sum): (usize, &Affine<usize>)| Affine {
            terms: sum.terms.iter().filter(|term| self.is_basic(term.0)).cloned().collect(),
            constant: measure(sum, &all) - &all[at],
        };
        let equations = self.tight().map(equation).collect_vec();
        let Some(columns) = elimination::solve(&equations, width, self.meter)? else {
            return Ok(None);
        };
        for at in (0..all.len()).filter(|&at| self.basis[at] == Place::Basic) {
            self.meter.check()?;
            all[at] = match at.checked_sub(width) {
                Some(row) => measure(&self.lp.rows[row].0, &all),
                None => columns[at].clone(),
            };
        }
        Ok(Some(all))
    }

    /// 1 above the variable's bounds, −1 below them, and 0 within.
    fn excess(&self, at: usize, value: &Fraction) -> Fraction {
        match &self.bounds[at] {
            Interval { max: Some(max), .. } if value > max => Fraction::one(),
            Interval { min: Some(min), .. } if value < min => -Fraction::one(),
            _ => Fraction::zero(),
        }
    }

    /// How far the variables lie beyond their bounds, but for a constant.
    fn violation(&self, excess: &[Fraction]) -> Affine<usize> {
        let (columns, rows) = excess.split_at(self.lp.columns.len());
        let terms = columns.iter().cloned().enumerate().collect();
        self.lp.lagrangian(&Affine { terms, ..Affine::default() }, rows)
    }

    /// The multipliers of the tight rows that leave each basic column with no reduced cost.
    fn duals(&mut self, cost: &Affine<usize>) -> Result<Option<Vec<Fraction>>, Limit> {
        let width = self.lp.columns.len();
        let mut columns = vec![Affine::default(); width];
        cost.terms.iter().for_each(|(column, factor)| columns[*column].constant = factor.clone());
        for (at, sum) in self.tight() {
            for (column, factor) in sum.terms.iter().filter(|term| self.is_basic(term.0)) {
                columns[*column].terms.push((at - width, factor.clone()));
            }
        }
        let basic = columns.into_iter().enumerate().filter(|(at, _)| self.is_basic(*at));
        elimination::solve(&basic.map(|(_, sum)| sum).collect_vec(), self.lp.rows.len(), self.meter)
    }

    /// A variable that can move so as to lower the cost, and whether it rises.
    fn entering(
        &self,
        cost: &Affine<usize>,
        duals: &[Fraction],
        values: &[Fraction],
        is_stalled: bool,
    ) -> Option<(usize, bool)> {
        let rows = (self.lp.columns.len()..).zip(duals).map(|(at, dual)| (at, -dual));
        let reduced = self.lp.lagrangian(cost, duals).terms.into_iter().chain(rows);
        let mut helpful = reduced.filter(|(at, reduced)| {
            !reduced.is_zero() && self.bounds[*at].end(reduced.is_negative()) != Some(&values[*at])
        });
        let chosen = if is_stalled { helpful.next() } else { helpful.max_by_key(|it| it.1.abs()) };
        chosen.map(|(at, reduced)| (at, reduced.is_negative()))
    }

    /// How many steps take a variable to a bound, and which. From outside, that is the nearer one.
    fn block(&self, at: usize, value: &Fraction, step: &Fraction) -> Option<(Fraction, Place)> {
        if step.is_zero() {
            return None;
        }
        let excess = self.excess(at, value);
        let is_upper = if excess.is_zero() { step.is_positive() } else { excess.is_positive() };
        let length = (self.bounds[at].end(is_upper)? - value) / step;
        (!length.is_negative())
            .then_some((length, if is_upper { Place::AtMax } else { Place::AtMin }))
    }
}
