//! The MILP: choose the exponent of each prime, in logarithms. It knows nothing of primorials.
//!
//! ```text
//! minimise    Σ (uses[p] + repeats[p]) ln p                      which is ln d
//! subject to  Σ uses[p] ln(p / (p − 1)) ≥ −ln threshold          φ(d)/d is low enough
//!             repeats[p] ≤ most × uses[p]
//! ```
//!
//! R(d) is φ(d)/d times d/(d − 1), and that last factor is far below the solver's tolerance. So the
//! program is a relaxation, and each of its optima is a candidate, to be checked in big integers
//! and then cut off. Two logarithms may also be too close for the solver to order, so it goes on
//! until its optimum is clearly above the best d that passed.
//!
//! Only the first few primes have columns. One more column counts all others, each as if it were the
//! least of them, which flatters it twice. If a candidate uses that column, more primes are listed.

use itertools::Itertools;
use num::{BigUint, ToPrimitive};

use super::check::Denominator;
use super::factors::{Factors, product};
use super::fraction::Fraction;
use crate::milp::{Direct, Milp, Terms};
use crate::record::Halt;

/// The room that is left for the solver's tolerance: in the threshold's row, and in ln d.
const SLACK: f64 = 2e-6;
const MARGIN: f64 = 1e-3;

/// Beyond this many primes, the solver can no longer tell one from the next.
const MOST_PRIMES: usize = 256;

/// The columns of one prime.
struct Choice {
    prime: u64,
    uses: usize,
    repeats: usize,
}

struct Relaxation {
    program: Direct,
    choices: Vec<Choice>,
    /// The column that counts the primes that are not listed.
    others: usize,
}

fn primes() -> impl Iterator<Item = u64> {
    (2..).filter(|&number| primal::is_prime(number))
}

fn cost(prime: u64) -> f64 {
    (prime as f64).ln()
}

/// How much a prime takes off ln(φ(d)/d).
fn gain(prime: u64) -> f64 {
    -(-1.0 / prime as f64).ln_1p()
}

pub(super) fn least(threshold: &Fraction, milp: &mut Milp<'_>) -> Result<Factors, Halt> {
    let needed = -(threshold.scaled(1 << 62) as f64 / 2_f64.powi(62)).ln();
    let ceiling = ceiling(needed).ok_or_else(too_large)?;
    let mut relaxation = Relaxation::new(4, needed, ceiling);
    let (mut best, mut tried) = (None::<(Denominator, f64)>, Vec::new());
    while let Some((point, logarithm)) = milp.cheapest(&mut relaxation.program)? {
        if best.as_ref().is_some_and(|(_, best)| logarithm > best + MARGIN) {
            break;
        } else if point[relaxation.others] > 0 {
            relaxation = Relaxation::new(2 * relaxation.choices.len(), needed, ceiling);
            tried.clear();
            continue;
        } else if tried.contains(&point) {
            return Err(too_large());
        }
        let candidate = Denominator::new(relaxation.factors(&point));
        if candidate.resilience.is_below(threshold) {
            relaxation.exclude_primes(&point);
            let passed = best.into_iter().chain([(candidate, logarithm)]);
            best = passed.min_by(|(a, _), (b, _)| a.d.cmp(&b.d));
        } else if let Some(cofactor) = least_cofactor(&candidate.factors, threshold) {
            relaxation.demand_cofactor(&point, cofactor);
        } else {
            relaxation.demand_another_prime(&point);
        }
        tried.push(point);
    }
    let lost = || Halt::Fault("HiGHS found no denominator".to_owned());
    best.map(|(best, _)| best.factors).ok_or_else(lost)
}

fn too_large() -> Halt {
    Halt::GaveUp("the answer is too large for MILP to prove exactly; use search".to_owned())
}

/// The logarithm of some d that is well below the threshold. It only bounds the columns.
fn ceiling(needed: f64) -> Option<f64> {
    let (mut gained, mut logarithm) = (0.0, 0.0_f64);
    primes().take(MOST_PRIMES).find_map(|prime| {
        (gained, logarithm) = (gained + gain(prime), logarithm + cost(prime));
        (gained + (-(-logarithm).exp()).ln_1p() > needed + SLACK).then_some(logarithm + 1.0)
    })
}

/// A d with just these primes is k times their product. It passes if k is at least this, if ever.
fn least_cofactor(factors: &Factors, threshold: &Fraction) -> Option<f64> {
    let primes = || factors.powers().map(|(prime, _)| prime);
    let allowed = &threshold.numerator * product(primes());
    let used = &threshold.denominator * product(primes().map(|prime| prime - 1));
    let least: BigUint =
        (allowed > used).then(|| &threshold.numerator / (allowed - used) + 1_u8)?;
    // A smaller figure only weakens the cut.
    Some(least.to_u32().unwrap_or(u32::MAX).into())
}

impl Relaxation {
    fn new(listed: usize, needed: f64, ceiling: f64) -> Self {
        let (mut program, mut primes) = (Direct::default(), primes());
        let most = |prime| (ceiling / cost(prime)).floor();
        let choice = |prime| {
            let uses = program.integer("uses", 1.0, cost(prime));
            let repeats = program.integer("repeats", most(prime), cost(prime));
            program.at_least("repeated", vec![(uses, most(prime)), (repeats, -1.0)], 0.0);
            Choice { prime, uses, repeats }
        };
        let choices = primes.by_ref().take(listed).map(choice).collect_vec();
        let unlisted = primes.next().expect("there is no last prime");
        let others = program.integer("others", most(unlisted), cost(unlisted));
        let counts = choices.iter().map(|choice| (choice.uses, choice.prime));
        let counts = counts.chain([(others, unlisted)]);
        let gains = counts.clone().map(|(column, prime)| (column, gain(prime)));
        program.at_least("threshold", gains.collect(), needed - SLACK);
        program.at_least("above one", counts.map(|(column, _)| (column, 1.0)).collect(), 1.0);
        Self { program, choices, others }
    }

    fn factors(&self, point: &[u32]) -> Factors {
        let used = self.choices.iter().filter(|choice| point[choice.uses] > 0);
        Factors(used.map(|choice| (choice.prime, 1 + point[choice.repeats])).collect())
    }

    /// The columns that count primes which the point does not use.
    fn unused(&self, point: &[u32]) -> impl Iterator<Item = usize> {
        let columns = self.choices.iter().map(|choice| choice.uses).chain([self.others]);
        columns.filter(|&column| point[column] == 0)
    }

    /// `weight` times the number of primes that differ from the point's: its terms, and its constant.
    fn distance(&self, point: &[u32], weight: f64) -> (Terms, f64) {
        let used = self.choices.iter().map(|choice| choice.uses).filter(|&uses| point[uses] > 0);
        let mut terms = used.map(|column| (column, -weight)).collect_vec();
        let constant = weight * terms.len() as f64;
        terms.extend(self.unused(point).map(|column| (column, weight)));
        (terms, constant)
    }

    /// Its primes are too few at any exponents, and so is any part of them.
    fn demand_another_prime(&mut self, point: &[u32]) {
        let terms = self.unused(point).map(|column| (column, 1.0)).collect();
        self.program.at_least("another prime", terms, 1.0);
    }

    /// With just its primes, the repeats must come to `cofactor`. That is whole, which leaves room.
    fn demand_cofactor(&mut self, point: &[u32], cofactor: f64) {
        let least = (cofactor - 0.5).ln();
        let (mut terms, constant) = self.distance(point, least);
        terms.extend(self.choices.iter().map(|choice| (choice.repeats, cost(choice.prime))));
        self.program.at_least("cofactor", terms, least - constant);
    }

    /// Its primes have given their least d.
    fn exclude_primes(&mut self, point: &[u32]) {
        let (terms, constant) = self.distance(point, 1.0);
        self.program.at_least("other primes", terms, 1.0 - constant);
    }
}
