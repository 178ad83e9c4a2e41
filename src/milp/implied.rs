//! Bounds on real variables that the rules imply, from which big-Ms are taken.
//!
//! In a row that always holds, each term is at most what the others leave when they are at their least.
//! A bound is rounded outwards to a whole number, so that its digits cannot pile up.

use itertools::Itertools;
use num::{Signed, Zero};

use super::lowering::Lowering;
use crate::budget::Limit;
use crate::flat::{Interval, Linear, Mixed, Operand, Relation};
use crate::instance::Fraction;

const MOST_ROUNDS: usize = 8;

/// About how many steps of work an operation on fractions is.
const STEPS: usize = 64;

pub(super) struct Implied(Vec<Interval>);

impl Implied {
    pub(super) fn new(lowering: &mut Lowering<'_>) -> Result<Self, Limit> {
        let continuous = &lowering.flat.continuous;
        let mut implied = Self(continuous.domains.clone());
        for _ in 0..MOST_ROUNDS {
            let before = implied.0.clone();
            for row in &continuous.rows {
                lowering.program.meter.work(STEPS * row.sum.terms.len())?;
                if lowering.domains.truth(row.when) == Some(true) {
                    implied.tighten(lowering, &row.sum);
                    if row.relation == Relation::Zero {
                        implied.tighten(lowering, &row.sum.negated());
                    }
                }
            }
            if implied.0 == before {
                break;
            }
        }
        Ok(implied)
    }

    /// The most that the sum can be. With narrowing off, that is by the domains alone if they say.
    pub(super) fn most(&self, lowering: &Lowering<'_>, sum: &Mixed) -> Option<Fraction> {
        let declared = lowering.flat.is_as_written.then(|| lowering.flat.range(sum).max).flatten();
        declared.or_else(|| sum.range(|operand| self.of(lowering, operand)).max)
    }

    fn of(&self, lowering: &Lowering<'_>, operand: Operand) -> Interval {
        match operand {
            Operand::Real(real) => self.0[real].clone(),
            Operand::Whole(atom) => {
                let (min, max) = lowering.domains.bounds(&Linear::atom(atom));
                Interval::between((min as i64, max as i64))
            }
        }
    }

    /// By `sum <= 0`.
    fn tighten(&mut self, lowering: &Lowering<'_>, sum: &Mixed) {
        let least = |(operand, factor): &(_, _)| self.of(lowering, *operand).times(factor).min;
        let leasts = sum.terms.iter().map(least).collect_vec();
        let Ok(unbounded) = leasts.iter().positions(Option::is_none).at_most_one() else { return };
        let total = leasts.iter().flatten().sum::<Fraction>() + &sum.constant;
        for (at, ((operand, factor), least)) in sum.terms.iter().zip(&leasts).enumerate() {
            if let Operand::Real(real) = operand
                && unbounded.is_none_or(|only| only == at)
            {
                let end = (least.clone().unwrap_or_else(Fraction::zero) - &total) / factor;
                let Interval { min, max } = &mut self.0[*real];
                match factor.is_positive() {
                    true => *max = max.take().into_iter().chain([end.ceil()]).min(),
                    false => *min = min.take().max(Some(end.floor())),
                }
            }
        }
    }
}
