//! Real variables as columns, and the rows that have fractions in them.
//!
//! HiGHS gets the nearest doubles. The exact numbers are kept beside the program, so that it can be
//! turned into a [`rational`](super::rational) one with nothing lost.

use num::{One, Signed};
use rustc_hash::FxHashMap;

use super::implied::Implied;
use super::lowering::Lowering;
use super::program::{Col, Meaning, Sum};
use super::rational::Lp;
use crate::flat::{Affine, Interval, Linear, Mixed, Operand, Relation, Row};
use crate::instance::{Fraction, fraction};
use crate::record::Halt;

/// Up to this, a row is written in whole numbers if it has only whole variables.
const LARGEST_WHOLE: f64 = 1e12;

/// HiGHS's word on a mixed program counts only if every factor of these rows is within this range, and
/// no constant is above it.
const SAFE_SIZES: std::ops::RangeInclusive<f64> = 1e-6..=1e9;

/// The exact form of what the program has only roughly. Real variables are its first columns.
pub(super) struct Fractions {
    /// By their place in the program.
    rows: FxHashMap<usize, Affine<usize>>,
    /// For each of the flat model's rows that is one row of the program: which, and times what.
    pub(super) places: FxHashMap<usize, (usize, Fraction)>,
    cost: Option<Affine<usize>>,
    /// The program's cost is the flat model's times this.
    pub(super) cost_scale: Fraction,
    pub(super) are_safe: bool,
}

impl Default for Fractions {
    fn default() -> Self {
        let (rows, places) = Default::default();
        Self { rows, places, cost: None, cost_scale: Fraction::one(), are_safe: true }
    }
}

/// Comes before any other column is made.
pub(super) fn columns(lowering: &mut Lowering<'_>) {
    for (real, domain) in lowering.flat.continuous.domains.iter().enumerate() {
        let [min, max] = ends(domain);
        lowering.program.column(Meaning::Real(real), min, max, false);
    }
}

pub(super) fn rows_and_cost(lowering: &mut Lowering<'_>) -> Result<(), Halt> {
    let (flat, mut implied) = (lowering.flat, None);
    for (at, row) in flat.continuous.rows.iter().enumerate() {
        lowering.program.origin = row.origin;
        lowering.program.meter.hold(Lp::ENTRY_BYTES * (1 + row.sum.terms.len()))?;
        match lowering.domains.truth(row.when) {
            Some(false) => {}
            Some(true) => always(lowering, at, row)?,
            None => {
                let known = implied.take().map_or_else(|| Implied::new(lowering), Ok)?;
                conditional(lowering, row, implied.insert(known))?;
            }
        }
    }
    if flat.has_reals() {
        let scale = conditioning(&flat.continuous.cost);
        let cost = in_columns(lowering, &flat.continuous.cost.times(&scale));
        lowering.program.cost = rounded(&cost);
        (lowering.fractions.cost, lowering.fractions.cost_scale) = (Some(cost), scale);
    }
    Ok(())
}

fn always(lowering: &mut Lowering<'_>, at: usize, row: &Row) -> Result<(), Halt> {
    let scale = conditioning(&row.sum);
    let sum = in_columns(lowering, &row.sum.times(&scale));
    if !lowering.flat.has_reals() && !sum.numbers().all(is_small_and_whole) {
        let cause = "in whole numbers this passes 10^12, which is too large for MILP to be exact";
        return Err(lowering.flat.refuse(
            row.origin,
            cause,
            "round its numbers, or scale them down",
        ));
    }
    if let Some(place) = add(lowering, sum, row.relation) {
        lowering.fractions.places.insert(at, (place, scale));
    }
    Ok(())
}

/// sum ≤ M·(1 − when), where M is the sum's upper bound; and likewise from below for an equation.
fn conditional(lowering: &mut Lowering<'_>, row: &Row, implied: &Implied) -> Result<(), Halt> {
    let sum = row.sum.times(&conditioning(&row.sum));
    let below = (row.relation == Relation::Zero).then(|| sum.negated());
    for side in [sum].into_iter().chain(below) {
        let Some(most) = implied.most(lowering, &side) else {
            let cause = "this condition needs a big-M, but a real unknown in it has no bound";
            let help = "give it both bounds, as in `real(0, 1000)`";
            return Err(lowering.flat.refuse(row.origin, cause, help));
        };
        if most.is_positive() {
            // Any larger M will do, and HiGHS would drop a tiny one.
            let most = most.max(fraction::whole(1000).recip());
            let slack = exactly(&lowering.lit(!row.when)).times(&most);
            let sum = in_columns(lowering, &side).minus(&slack);
            add(lowering, sum, Relation::AtMostZero);
        }
    }
    Ok(())
}

/// The new row's place, unless it needs none.
fn add(lowering: &mut Lowering<'_>, sum: Affine<usize>, relation: Relation) -> Option<usize> {
    let (program, is_equation) = (&mut lowering.program, relation == Relation::Zero);
    if sum.terms.is_empty() {
        // Only the sign is passed on, since the size may be below every tolerance.
        program.row("impossible", fraction::nearest(&sum.constant.signum()).into(), is_equation);
        return None;
    }
    let size = |number: &Fraction| fraction::nearest(number).abs();
    lowering.fractions.are_safe &= size(&sum.constant) <= *SAFE_SIZES.end()
        && sum.terms.iter().all(|(_, factor)| SAFE_SIZES.contains(&size(factor)));
    let place = program.rows.len();
    program.row(if is_equation { "equal" } else { "at_most" }, rounded(&sum), is_equation);
    lowering.fractions.rows.insert(place, sum);
    Some(place)
}

/// The factor that best fits a sum to tolerances that are meant for numbers near 1. With only whole
/// variables it is made whole, where it can be, so that no tolerance matters.
fn conditioning(sum: &Mixed) -> Fraction {
    let common =
        (!sum.has_reals()).then(|| Fraction::from(fraction::common_denominator(sum.numbers())));
    let largest =
        sum.terms.iter().map(|(_, factor)| fraction::nearest(factor).abs()).reduce(f64::max);
    match (common.filter(|common| sum.times(common).numbers().all(is_small_and_whole)), largest) {
        (Some(common), _) => common,
        (None, Some(small @ ..0.1)) => fraction::whole(10).pow(-small.log10().floor() as i32),
        (None, _) => Fraction::one(),
    }
}

fn is_small_and_whole(number: &Fraction) -> bool {
    number.is_integer() && fraction::nearest(number).abs() <= LARGEST_WHOLE
}

fn in_columns(lowering: &mut Lowering<'_>, sum: &Mixed) -> Affine<usize> {
    sum.substitute(|operand| match operand {
        Operand::Whole(atom) => exactly(&lowering.sum(&Linear::atom(atom))),
        Operand::Real(real) => Affine::of(real),
    })
}

/// A double as the fraction that it is, unless it is infinite.
pub(super) fn exact(number: f64) -> Option<Fraction> {
    let whole = number as i64;
    if whole as f64 == number { Some(fraction::whole(whole)) } else { Fraction::from_float(number) }
}

fn exactly(Sum { terms, constant }: &Sum) -> Affine<usize> {
    let exact = |number| exact(number).expect("a sum's numbers are finite");
    let terms = terms.iter().map(|&(col, factor)| (col.0, exact(factor))).collect();
    Affine::sum([Affine { terms, constant: exact(*constant) }])
}

pub(super) fn rounded(sum: &Affine<usize>) -> Sum {
    let terms = sum.terms.iter().map(|(col, factor)| (Col(*col), fraction::nearest(factor)));
    Sum { terms: terms.collect(), constant: fraction::nearest(&sum.constant) }
}

pub(super) fn ends(Interval { min, max }: &Interval) -> [f64; 2] {
    let end = |end: &Option<_>, otherwise| end.as_ref().map_or(otherwise, fraction::nearest);
    [end(min, f64::NEG_INFINITY), end(max, f64::INFINITY)]
}

impl Lowering<'_> {
    /// The relaxation of the program in exact numbers, with these of its rows.
    pub(super) fn relaxation(&self, rows: impl IntoIterator<Item = usize>) -> Result<Lp, Halt> {
        let (program, reals) = (&self.program, &self.flat.continuous.domains);
        let mut meter = program.meter.clone();
        meter.hold(2 * Lp::ENTRY_BYTES * program.columns.len())?;
        let others = program.columns[reals.len()..].iter();
        let others = others.map(|it| Interval { min: exact(it.min), max: exact(it.max) });
        let row = |at: usize| {
            let row = &program.rows[at];
            meter.hold(Lp::ENTRY_BYTES * (1 + row.terms.len()))?;
            let own = || exactly(&Sum { terms: row.terms.clone(), constant: -row.limit });
            let relation = if row.is_equation { Relation::Zero } else { Relation::AtMostZero };
            Ok((self.fractions.rows.get(&at).cloned().unwrap_or_else(own), relation))
        };
        Ok(Lp {
            columns: reals.iter().cloned().chain(others).collect(),
            rows: rows.into_iter().map(row).collect::<Result<_, Halt>>()?,
            cost: self.fractions.cost.clone().unwrap_or_else(|| exactly(&program.cost)),
        })
    }
}
