//! A number as its prime factors.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use num::{BigUint, Integer, One, ToPrimitive, Zero};
use primal::{Primes, is_prime};

/// A number beyond 64 bits is divided by the primes up to here, which are all that an answer has.
const LARGEST_TRIAL: usize = 2_000_000;

/// More primes in a row than this are written with an ellipsis.
const LONGEST_RUN: usize = 12;

/// Each prime, with its exponent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Factors(pub(super) BTreeMap<u64, u32>);

/// Multiplies like with like, which is much faster than one by one.
pub(super) fn product(numbers: impl IntoIterator<Item = u64>) -> BigUint {
    numbers.into_iter().map(BigUint::from).tree_reduce(|a, b| a * b).unwrap_or_else(BigUint::one)
}

impl Factors {
    /// `None` if more than 64 bits are left after the small primes. `number` is not 0.
    pub(crate) fn of(mut number: BigUint) -> Option<Self> {
        let mut factors = Self::default();
        let mut primes = Primes::all().take_while(|&prime| prime <= LARGEST_TRIAL);
        loop {
            if let Some(rest) = number.to_u64() {
                return Some(factors.times(rest));
            }
            let prime = primes.next()? as u64;
            while (&number % prime).is_zero() {
                number /= prime;
                factors = factors.times(prime);
            }
        }
    }

    /// `number` is not 0.
    pub(super) fn times(mut self, number: u64) -> Self {
        if is_prime(number) {
            *self.0.entry(number).or_default() += 1;
        } else if number > 1 {
            let divisor = divisor(number);
            return self.times(divisor).times(number / divisor);
        }
        self
    }

    /// Each prime, as often as it divides the number.
    pub(super) fn all(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|(&prime, &exponent)| std::iter::repeat_n(prime, exponent as usize))
    }

    pub(crate) fn powers(&self) -> impl Iterator<Item = (u64, u32)> {
        self.0.iter().map(|(&prime, &exponent)| (prime, exponent))
    }
}

/// A proper divisor of a composite number. Pollard's rho finds one that trial does not.
fn divisor(composite: u64) -> u64 {
    let small = (2..256).find(|&trial| composite.is_multiple_of(trial));
    let rho = |shift: u128| {
        let next = |x: u64| ((u128::from(x).pow(2) + shift) % u128::from(composite)) as u64;
        let (mut slow, mut fast) = (2_u64, next(2));
        while slow.abs_diff(fast).gcd(&composite) == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
        }
        Some(slow.abs_diff(fast).gcd(&composite)).filter(|&common| common < composite)
    };
    small.or_else(|| (1..).find_map(rho)).expect("some shift parts a composite")
}

/// Like `2^2 × 3 × 5 × 7 × … × 97`, where the ellipsis stands for every prime in between.
impl fmt::Display for Factors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let powers = self.powers().collect_vec();
        let follows =
            |a: &(u64, u32), b: &(u64, u32)| a.1 == 1 && b.1 == 1 && !(a.0 + 1..b.0).any(is_prime);
        let power = |&(prime, exponent): &(u64, u32)| match exponent {
            1 => prime.to_string(),
            _ => format!("{prime}^{exponent}"),
        };
        let run = |run: &[(u64, u32)]| match run {
            [.., last] if run.len() > LONGEST_RUN => {
                format!("{} × … × {}", run[..3].iter().map(power).format(" × "), last.0)
            }
            _ => run.iter().map(power).join(" × "),
        };
        f.pad(&powers.chunk_by(follows).map(run).join(" × "))
    }
}
