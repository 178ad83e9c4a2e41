//! A product of two wide unknowns, by long multiplication in base 2.
//!
//! With x = x₀ + Σ 2ᵏ·bₖ and y = y₀ + w, the product is x₀·w + y₀·x + Σ 2ᵏ·(bₖ·w). Each bₖ·w takes three
//! rows, so the size grows with the logarithm of the range of x, and not with the range.

use itertools::Itertools;

use super::cases::MOST_CASES;
use super::{Grounded, Grounder};
use crate::flat::{Domain, Linear, Lit, Relation, Var};

/// Within this, none of the partial sums overflows.
const LARGEST: i128 = 1 << 58;

impl Grounder<'_> {
    /// `None` if the values of `x` lie far apart, or the product is near to overflowing.
    pub(super) fn long_product(&mut self, x: &Linear, y: &Linear) -> Grounded<Option<Var>> {
        let [xs, ys] = [self.bounds(x)?, self.bounds(y)?].map(<[i64; 2]>::from);
        let corners =
            xs.into_iter().cartesian_product(ys).map(|(x, y)| i128::from(x) * i128::from(y));
        let (least, most) = corners.minmax().into_option().unwrap_or_default();
        let span = xs[1].abs_diff(xs[0]);
        if !(1..=MOST_CASES).contains(&span) || most.max(-least) > LARGEST {
            return Ok(None);
        }
        let (w, widest) = (self.combine([(y, 1), (&Linear::constant(ys[0]), -1)])?, ys[1] - ys[0]);
        let (mut bits, mut parts) =
            (vec![(Linear::constant(xs[0]), 1), (x.clone(), -1)], Vec::new());
        for power in 0..=span.ilog2() {
            let (is_set, part) = (self.new_lit()?, self.new_var(Domain::range(0, widest))?);
            let (bit, part) = (self.indicator(is_set), self.value_of(part));
            for (when, less, more, times) in [
                (Lit::TRUE, &part, &w, 1),
                (Lit::TRUE, &part, &bit, widest),
                (is_set, &w, &part, 1),
            ] {
                let excess = self.combine([(less, 1), (more, -times)])?;
                self.impose(&[when], excess, Relation::AtMostZero)?;
            }
            bits.push((bit, 1 << power));
            parts.push((part, 1 << power));
        }
        parts.extend([(w, xs[0]), (x.clone(), ys[0])]);
        let mut total =
            |parts: &[(Linear, i64)]| self.combine(parts.iter().map(|(it, times)| (it, *times)));
        let (nothing, sum) = (total(&bits)?, total(&parts)?);
        self.impose(&[], nothing, Relation::Zero)?;
        let product = self.new_var(Domain::range(least as i64, most as i64))?;
        self.tie(&[], product, &sum).map(|()| Some(product))
    }
}
