//! R(d) from the factors of d, in exact arithmetic.

use std::sync::Arc;

use num::BigUint;

use super::factors::{Factors, product};
use super::fraction::Fraction;
use crate::budget::{Budget, Limit};
use crate::instance::Value;

/// A number from 2 on, with its resilience.
#[derive(Debug)]
pub(crate) struct Denominator {
    pub(crate) d: BigUint,
    pub(crate) factors: Factors,
    /// φ(d) over d − 1, not reduced.
    pub(super) resilience: Fraction,
}

impl Denominator {
    /// There is at least one factor.
    pub(crate) fn new(factors: Factors) -> Self {
        let d = product(factors.all());
        let repeats = factors.powers().flat_map(|(prime, times)| (1..times).map(move |_| prime));
        let totient = product(factors.powers().map(|(prime, _)| prime - 1).chain(repeats));
        Self { resilience: Fraction::new(totient, &d - 1_u8), d, factors }
    }

    /// R(d), as the count of fractions that cannot be cancelled over the count of all.
    pub(crate) fn fraction(&self) -> String {
        format!("{}/{}", self.resilience.numerator, self.resilience.denominator)
    }

    pub(crate) fn decimal(&self) -> String {
        self.resilience.decimal()
    }

    /// As a solution, with d first. The digits of a huge number take longer than finding it did.
    pub(super) fn fields(&self, budget: Budget<'_>) -> Result<Vec<(Arc<str>, Value)>, Limit> {
        let digits = |number: &BigUint| budget.check().map(|()| number.to_string());
        let Fraction { numerator, denominator } = &self.resilience;
        let fraction = format!("{}/{}", digits(numerator)?, digits(denominator)?);
        let power = |(prime, exponent): (u64, u32)| {
            Value::List([Value::Int(prime as i64), Value::Int(exponent.into())].into())
        };
        Ok(vec![
            ("d".into(), Value::word(&digits(&self.d)?)),
            ("factors".into(), Value::List(self.factors.powers().map(power).collect())),
            ("resilience".into(), Value::word(&fraction)),
            ("decimal".into(), Value::word(&self.decimal())),
        ])
    }
}

/// Accepts the prime factors of a d with R(d) below the threshold, or says what is wrong with them.
pub(super) fn check(factors: Factors, threshold: &Fraction) -> Result<Denominator, String> {
    let is_wrong = |&(prime, exponent): &(u64, u32)| exponent == 0 || !primal::is_prime(prime);
    if let Some((base, exponent)) = factors.powers().find(is_wrong) {
        return Err(format!("{base}^{exponent} is no prime factor"));
    } else if factors.0.is_empty() {
        return Err("d is 1".to_owned());
    }
    let answer = Denominator::new(factors);
    match answer.resilience.is_below(threshold) {
        true => Ok(answer),
        false => Err(format!("R(d) is {}, which is not below the threshold", answer.decimal())),
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn the_digits_are_not_written_once_time_is_up() {
        let hurried = Budget::new(Instant::now(), Some(Duration::ZERO), usize::MAX, None);
        let twelve = Denominator::new(Factors::default().times(12));
        assert_eq!(twelve.fields(hurried), Err(Limit::Time));
    }

    #[test]
    fn wrong_answers_are_refused() {
        let checked = |powers: &[(u64, u32)]| {
            check(Factors(powers.iter().copied().collect()), &Fraction::new(4_u8, 11_u8))
        };
        assert_eq!(checked(&[(2, 1), (3, 2)]).unwrap().fraction(), "6/17");
        for (powers, why) in [
            (&[(2, 2), (3, 1)][..], "not below"),
            (&[(7, 1)], "not below"),
            (&[(2, 1), (3, 1), (4, 1)], "4^1 is no prime factor"),
            (&[(2, 1), (3, 1), (5, 0)], "5^0 is no prime factor"),
            (&[], "d is 1"),
        ] {
            assert!(checked(powers).unwrap_err().contains(why), "{powers:?}");
        }
    }
}
