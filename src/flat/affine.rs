//! Sums with fractions for coefficients, and the intervals in which they lie.

use num::{BigInt, Signed, Zero};

use crate::instance::{Fraction, fraction};

/// A sum of multiples of `X`s, and a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Affine<X> {
    /// Ascending, with each `X` once and no factor zero.
    pub(crate) terms: Vec<(X, Fraction)>,
    pub(crate) constant: Fraction,
}

/// The numbers from `min` to `max`. An end that is `None` is infinite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) min: Option<Fraction>,
    pub(crate) max: Option<Fraction>,
}

impl<X> Default for Affine<X> {
    fn default() -> Self {
        Self { terms: Vec::new(), constant: Fraction::zero() }
    }
}

impl<X: Copy + Ord> Affine<X> {
    pub(crate) fn constant(constant: Fraction) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub(crate) fn of(x: X) -> Self {
        Self { terms: vec![(x, num::one())], constant: Fraction::zero() }
    }

    pub(crate) fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            sum.terms.extend(part.terms);
            if !part.constant.is_zero() {
                sum.constant += part.constant;
            }
        }
        sum.terms.sort_by_key(|term| term.0);
        sum.terms.dedup_by(|later, earlier| {
            let is_like = later.0 == earlier.0;
            if is_like {
                earlier.1 += &later.1;
            }
            is_like
        });
        sum.terms.retain(|(_, factor)| !factor.is_zero());
        sum
    }

    pub(crate) fn times(&self, factor: &Fraction) -> Self {
        if factor.is_zero() {
            return Self::default();
        }
        let terms = self.terms.iter().map(|(x, own)| (*x, own * factor)).collect();
        Self { terms, constant: &self.constant * factor }
    }

    pub(crate) fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|(x, own)| (*x, -own)).collect();
        Self { terms, constant: -&self.constant }
    }

    pub(crate) fn minus(self, other: &Self) -> Self {
        Self::sum([self, other.negated()])
    }

    /// With a sum in the place of each `X`.
    pub(crate) fn substitute<Y: Copy + Ord>(
        &self,
        mut of: impl FnMut(X) -> Affine<Y>,
    ) -> Affine<Y> {
        let parts = self.terms.iter().map(|(x, factor)| of(*x).times(factor));
        Affine::sum(parts.chain([Affine::constant(self.constant.clone())]))
    }

    /// Its factors and its constant.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Fraction> {
        self.terms.iter().map(|(_, factor)| factor).chain([&self.constant])
    }

    /// Where it lies, given where each `X` does.
    pub(crate) fn range(&self, of: impl Fn(X) -> Interval) -> Interval {
        let add = |a: Option<Fraction>, b: Option<Fraction>| Some(a? + b?);
        self.terms.iter().fold(Interval::point(self.constant.clone()), |sum, (x, factor)| {
            let term = of(*x).times(factor);
            Interval { min: add(sum.min, term.min), max: add(sum.max, term.max) }
        })
    }
}

impl Affine<usize> {
    /// How much it changes along a direction.
    pub(crate) fn slope(&self, direction: &[Fraction]) -> Fraction {
        let moving = self.terms.iter().filter(|(x, _)| !direction[*x].is_zero());
        // The values of a vertex share one long denominator, which is so reduced only once.
        let factors = fraction::common_denominator(moving.clone().map(|(_, factor)| factor));
        let steps = fraction::common_denominator(moving.clone().map(|(x, _)| &direction[*x]));
        let whole = |number: &Fraction, common: &BigInt| common / number.denom() * number.numer();
        let terms =
            moving.map(|(x, factor)| whole(factor, &factors) * whole(&direction[*x], &steps));
        let total: BigInt = terms.sum();
        Fraction::new(total, factors * steps)
    }

    pub(crate) fn value(&self, point: &[Fraction]) -> Fraction {
        self.slope(point) + &self.constant
    }
}

impl Interval {
    pub(crate) fn between((min, max): (i64, i64)) -> Self {
        Self { min: Some(fraction::whole(min)), max: Some(fraction::whole(max)) }
    }

    pub(crate) fn point(only: Fraction) -> Self {
        Self { min: Some(only.clone()), max: Some(only) }
    }

    pub(crate) fn is_point(&self) -> bool {
        self.min.is_some() && self.min == self.max
    }

    /// Its upper end, or else its lower one.
    pub(crate) fn end(&self, is_upper: bool) -> Option<&Fraction> {
        if is_upper { self.max.as_ref() } else { self.min.as_ref() }
    }

    pub(crate) fn contains(&self, number: &Fraction) -> bool {
        self.min.iter().all(|min| min <= number) && self.max.iter().all(|max| number <= max)
    }

    /// The least interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            min: self.min.zip(other.min).map(|(a, b)| a.min(b)),
            max: self.max.zip(other.max).map(|(a, b)| a.max(b)),
        }
    }

    /// The factor is not zero.
    pub(crate) fn times(&self, factor: &Fraction) -> Self {
        let end = |is_upper| self.end(is_upper == factor.is_positive()).map(|end| end * factor);
        Self { min: end(false), max: end(true) }
    }
}
