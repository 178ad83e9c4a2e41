//! Linear programs in exact fractions.
//!
//! HiGHS works in floating point, where 864 comes out as 863.999999 and 2/7 does not exist. But its
//! final *basis*, which says what rows and bounds are tight, is nearly always right. So [`simplex`]
//! solves that basis again by exact [`elimination`], and pivots on in the rare case that it was not.
//! This is the method of Applegate, Cook, Dash and Espinoza, "Exact solutions to linear programming
//! problems" (2007).
//!
//! Each [`Solved`] carries its own proof, which [`Lp::proves`] checks with nothing of the simplex.

mod elimination;
mod simplex;
mod start;
#[cfg(test)]
mod tests;
mod ties;

use num::{Signed, Zero};

pub(crate) use simplex::Place;

use crate::flat::{Affine, Interval, Relation};
use crate::instance::Fraction;

/// Minimise `cost` where each column is in its interval, and each row stands to zero as it says.
#[derive(Clone, Debug, Default)]
pub(super) struct Lp {
    /// None is empty.
    pub(super) columns: Vec<Interval>,
    pub(super) rows: Vec<(Affine<usize>, Relation)>,
    pub(super) cost: Affine<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Solved {
    Optimal(Optimum),
    /// A multiplier for each row, with which they add up to a contradiction (Farkas' lemma).
    Infeasible(Vec<Fraction>),
    /// The cost falls without end along the ray from the point.
    Unbounded {
        point: Vec<Fraction>,
        ray: Vec<Fraction>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Optimum {
    pub(super) point: Vec<Fraction>,
    /// For each row, what one more unit in its sum would add to the cost.
    pub(super) duals: Vec<Fraction>,
    /// The place of each column, and then of each row.
    basis: Vec<Place>,
}

impl Lp {
    pub(super) fn proves(&self, solved: &Solved) -> bool {
        match solved {
            Solved::Optimal(Optimum { point, duals, .. }) => {
                self.admits(point) && self.bound(duals) == Some(self.cost.value(point))
            }
            Solved::Infeasible(multipliers) => {
                self.least(&Affine::default(), multipliers).is_some_and(|it| it.is_positive())
            }
            Solved::Unbounded { point, ray } => {
                self.admits(point) && self.recedes(ray) && self.cost.slope(ray).is_negative()
            }
        }
    }

    /// No point costs less than this. That holds for any duals at all, so they may be approximate.
    pub(super) fn bound(&self, duals: &[Fraction]) -> Option<Fraction> {
        self.least(&self.cost, duals)
    }

    /// Weak duality: adding multiples of the rows to `cost` cannot raise it at any feasible point, and
    /// the least of that sum is taken where each column is at one of its ends.
    fn least(&self, cost: &Affine<usize>, multipliers: &[Fraction]) -> Option<Fraction> {
        let is_sound = |((_, relation), multiplier): (&(_, Relation), &Fraction)| {
            *relation == Relation::Zero || !multiplier.is_negative()
        };
        let sum = self.lagrangian(cost, multipliers);
        let least = sum.range(|column| self.columns[column].clone()).min;
        least.filter(|_| self.rows.iter().zip(multipliers).all(is_sound))
    }

    /// The cost, plus each row times its multiplier. Its factors are the reduced costs.
    fn lagrangian(&self, cost: &Affine<usize>, multipliers: &[Fraction]) -> Affine<usize> {
        let rows = self.rows.iter().zip(multipliers).map(|((sum, _), factor)| sum.times(factor));
        Affine::sum(rows.chain([cost.clone()]))
    }

    fn admits(&self, point: &[Fraction]) -> bool {
        self.columns.iter().zip(point).all(|(column, value)| column.contains(value))
            && self.rows.iter().all(|(sum, relation)| holds(&sum.value(point), *relation))
    }

    /// Whether no bound or row ever stands in the way along the ray.
    fn recedes(&self, ray: &[Fraction]) -> bool {
        let is_open = |(column, step): (&Interval, &Fraction)| {
            step.is_zero() || column.end(step.is_positive()).is_none()
        };
        self.columns.iter().zip(ray).all(is_open)
            && self.rows.iter().all(|(sum, relation)| holds(&sum.slope(ray), *relation))
    }
}

fn holds(sum: &Fraction, relation: Relation) -> bool {
    sum.is_zero() || relation == Relation::AtMostZero && sum.is_negative()
}
