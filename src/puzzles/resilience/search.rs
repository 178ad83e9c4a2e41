//! The record lows of R(d) are the numbers m × P, where P is a primorial and m is below the next
//! prime. `docs/solvers/resilience.md` has the proof. The answer is the first of them below the
//! threshold.
//!
//! Such an m brings no new prime, so R(mP) = mφ(P) / (mP − 1). That is below a/b just when
//! m × (aP − bφ(P)) > a, and so one division gives each primorial's least m.

use itertools::Itertools;
use num::{CheckedSub, ToPrimitive, Zero};
use primal::Primes;

use super::factors::{Factors, product};
use super::fraction::Fraction;
use crate::budget::{Budget, Limit};

/// 1, in fixed point.
const ONE: u64 = 1 << 62;

/// About how many copies of d are held at once, in binary and in digits, until it is written.
const COPIES: usize = 24;

fn primes() -> impl Iterator<Item = u64> {
    Primes::all().map(|prime| prime as u64)
}

/// `nodes` counts the primorials that are looked at.
pub(super) fn least(
    threshold: &Fraction,
    budget: Budget<'_>,
    nodes: &mut u64,
) -> Result<Factors, Limit> {
    let Fraction { numerator: a, denominator: b } = threshold;
    let mut chosen = primes().take(too_few(threshold)).collect_vec();
    let bits: u32 = chosen.iter().map(|prime| prime.ilog2() + 1).sum();
    budget.afford(COPIES * bits as usize / 8 + 128 * chosen.len())?;
    let mut primorial = product(chosen.iter().copied());
    let mut totient = product(chosen.iter().map(|prime| prime - 1));
    for (prime, next) in primes().skip(chosen.len()).tuple_windows() {
        budget.check()?;
        chosen.push(prime);
        *nodes = chosen.len() as u64;
        (primorial, totient) = (primorial * prime, totient * (prime - 1));
        let gap = (a * &primorial).checked_sub(&(b * &totient)).filter(|gap| !gap.is_zero());
        if let Some(m) = gap.and_then(|gap| (a / gap + 1_u8).to_u64()).filter(|&m| m < next) {
            return Ok(Factors(chosen.into_iter().map(|prime| (prime, 1)).collect()).times(m));
        }
    }
    unreachable!("there is no last prime")
}

/// A count of primes that is certainly too few, found without big integers. R(mP) is above φ(P)/P,
/// and here that is rounded down and still above the threshold.
fn too_few(threshold: &Fraction) -> usize {
    let (limit, mut share) = (threshold.scaled(ONE), ONE);
    let is_too_few = |&prime: &u64| {
        share -= share.div_ceil(prime);
        share > limit
    };
    primes().take_while(is_too_few).count()
}

/// Every d whose R(d) is below that of all smaller numbers, in order and without end.
pub(crate) fn record_lows() -> impl Iterator<Item = Factors> {
    let mut primorial = Factors::default();
    primes().tuple_windows().flat_map(move |(prime, next)| {
        primorial.0.insert(prime, 1);
        let primorial = primorial.clone();
        (1..next).map(move |m| primorial.clone().times(m))
    })
}
