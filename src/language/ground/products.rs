//! `product`. Where it is compared with a known number, it is linear in the powers of each prime.

use itertools::Itertools;

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Linear, Lit};
use crate::instance::Value;
use crate::language::program::Op;

/// Factors are found by trial division, so a larger value is multiplied out.
const LARGEST_FACTORED: i64 = 10_000;

impl Grounder<'_> {
    pub(super) fn multiply(&mut self, factors: &Symbol) -> Grounded {
        let one = Symbol::from(Value::Int(1));
        let mut product = if factors.is_known() { one.clone() } else { Linear::constant(1).into() };
        for (mut factor, present) in factors.members() {
            if present != Lit::TRUE {
                factor = self.merge(vec![(factor, present), (one.clone(), !present)])?;
            }
            product = self.arithmetic(Op::Multiply, &product, &factor)?;
        }
        Ok(product)
    }

    /// Sums that are all zero just when the product is `target`: one counts the factors that do not
    /// divide it, and one for each of its primes compares the powers. `None` unless `target` is
    /// positive, and each factor has a few small values that are not negative.
    pub(super) fn prime_equations(
        &mut self,
        factors: &Symbol,
        target: i64,
    ) -> Grounded<Option<Vec<Linear>>> {
        let (mut cases, mut greatest) = (Vec::new(), Some(1_i64));
        for (factor, present) in factors.members() {
            let values = self.linear(&factor).map(|sum| self.listed(&sum))?.unwrap_or_default();
            let (Some(&(0.., _)), Some(&(most @ ..=LARGEST_FACTORED, _))) =
                (values.first(), values.last())
            else {
                return Ok(None);
            };
            greatest = greatest.and_then(|greatest| greatest.checked_mul(most.max(1)));
            for (value, lit) in values {
                cases.push((value, self.and([present, lit])?));
            }
        }
        if target < 1 || greatest.is_none() {
            return Ok(None);
        }
        let (divisors, others): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|&(value, _)| value > 0 && target % value == 0);
        let mut sums = vec![self.count(others.into_iter().map(|(_, lit)| lit))?];
        let indicators = divisors.iter().map(|&(_, lit)| self.indicator(lit)).collect_vec();
        let mut rest = target;
        for prime in 2..=divisors.iter().map(|&(value, _)| value).max().unwrap_or(1) {
            let wanted = Linear::constant(power(prime, rest));
            if wanted.constant > 0 {
                rest /= prime.pow(wanted.constant as u32);
                let powers = divisors.iter().map(|&(value, _)| power(prime, value));
                sums.push(self.combine(indicators.iter().zip(powers).chain([(&wanted, -1)]))?);
            }
        }
        // No factor has the primes that are left.
        sums.push(Linear::constant(rest - 1));
        Ok(Some(sums))
    }
}

/// How many times `prime` divides a positive number.
fn power(prime: i64, number: i64) -> i64 {
    if number % prime == 0 { 1 + power(prime, number / prime) } else { 0 }
}
