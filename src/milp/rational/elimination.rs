//! Sparse Gaussian elimination with no rounding.
//!
//! The equations are kept in whole numbers with no common factor, which takes one long gcd for each
//! equation where fractions would take one for each entry. The shortest equation goes next, so the
//! triangular bases of network problems need no elimination at all.

use std::collections::BTreeSet;

use itertools::{EitherOrBoth, Itertools};
use num::{BigInt, Integer, One, Zero};

use crate::budget::{Limit, Meter};
use crate::flat::Affine;
use crate::instance::{Fraction, fraction};

/// Stands for the number 1, so that the constant is one more term, and the last.
const ONE: usize = usize::MAX;

/// Ascending terms that add up to zero.
type Equation = Vec<(usize, BigInt)>;

/// Values for `size` unknowns that make each sum zero, unless the sums are dependent. As many unknowns
/// appear as there are sums, and the others are zero.
pub(super) fn solve(
    sums: &[Affine<usize>],
    size: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Fraction>>, Limit> {
    // What is held here is freed on the way out.
    let mut own = meter.clone();
    let mut equations = sums.iter().map(in_whole_numbers).collect_vec();
    let mut holders = vec![BTreeSet::new(); size];
    let mut waiting = BTreeSet::new();
    for (at, equation) in equations.iter().enumerate() {
        own.hold(bytes(equation))?;
        unknowns(equation).for_each(|x| _ = holders[x].insert(at));
        waiting.insert((equation.len(), at));
    }
    let mut pivots = Vec::new();
    while let Some((_, at)) = waiting.pop_first() {
        let pivot = std::mem::take(&mut equations[at]);
        unknowns(&pivot).for_each(|x| _ = holders[x].remove(&at));
        let Some(x) = unknowns(&pivot).min_by_key(|&x| holders[x].len()) else { return Ok(None) };
        for other in std::mem::take(&mut holders[x]) {
            let (before, after) = (&equations[other], without(x, &equations[other], &pivot));
            own.release(bytes(before));
            own.hold(bytes(&after))?;
            unknowns(&pivot).for_each(|y| _ = holders[y].remove(&other));
            unknowns(&after).for_each(|y| _ = holders[y].insert(other));
            waiting.remove(&(before.len(), other));
            waiting.insert((after.len(), other));
            equations[other] = after;
        }
        pivots.push((x, pivot));
    }
    substitute_back(&pivots, size, meter).map(Some)
}

/// Each equation gives its own unknown, once those of the later ones are known.
fn substitute_back(
    pivots: &[(usize, Equation)],
    size: usize,
    meter: &mut Meter,
) -> Result<Vec<Fraction>, Limit> {
    let (mut values, one) = (vec![Fraction::zero(); size], Fraction::one());
    for (x, equation) in pivots.iter().rev() {
        meter.check()?;
        let value = |y: usize| values.get(y).unwrap_or(&one);
        let common = fraction::common_denominator(equation.iter().map(|term| value(term.0)));
        let term = |(y, factor): &(usize, BigInt)| {
            &common / value(*y).denom() * value(*y).numer() * factor
        };
        let rest: BigInt = equation.iter().map(term).sum();
        values[*x] = Fraction::new(-rest, common * factor_of(*x, equation));
    }
    Ok(values)
}

fn in_whole_numbers(sum: &Affine<usize>) -> Equation {
    let common = fraction::common_denominator(sum.numbers());
    let terms = sum.terms.iter().map(|term| term.0).chain([ONE]).zip(sum.numbers());
    let terms = terms.filter(|(_, factor)| !factor.is_zero());
    terms.map(|(x, factor)| (x, &common / factor.denom() * factor.numer())).collect()
}

/// A multiple of the equation, less the multiple of the pivot that takes `x` out.
fn without(x: usize, equation: &Equation, pivot: &Equation) -> Equation {
    let (own, theirs) = (factor_of(x, equation), factor_of(x, pivot));
    let term = |pair: EitherOrBoth<&(usize, BigInt)>| match pair {
        EitherOrBoth::Left((y, a)) => (*y, a * theirs),
        EitherOrBoth::Right((y, b)) => (*y, -(b * own)),
        EitherOrBoth::Both((y, a), (_, b)) => (*y, a * theirs - b * own),
    };
    let merged = equation.iter().merge_join_by(pivot, |a, b| a.0.cmp(&b.0));
    let mut terms = merged.map(term).filter(|term| !term.1.is_zero()).collect_vec();
    let narrow = |common: BigInt, (_, factor): &(usize, BigInt)| match common {
        _ if common.is_one() || factor.is_multiple_of(&common) => common,
        _ => common.gcd(factor),
    };
    let common = terms.iter().fold(BigInt::zero(), narrow);
    terms.iter_mut().for_each(|term| term.1 /= &common);
    terms
}

fn unknowns(equation: &Equation) -> impl Iterator<Item = usize> {
    equation.iter().map(|term| term.0).filter(|&x| x != ONE)
}

fn factor_of(x: usize, equation: &Equation) -> &BigInt {
    &equation[equation.partition_point(|term| term.0 < x)].1
}

fn bytes(equation: &Equation) -> usize {
    equation.iter().map(|(_, factor)| 80 + factor.bits() as usize / 8).sum()
}
