//! What floating point can be trusted with.
//!
//! HiGHS takes a column within its tolerance of a whole number for that number, so a row can be out by
//! the tolerance times the sum of its coefficients. That must stay well below 1. Yet the tolerance must
//! stay above the rounding error of the row's sum. Where numbers are so large that both cannot hold,
//! HiGHS's points are still of use, once they are checked, but its proofs are not.

use super::program::{Col, Program};
use crate::record::Halt;

/// Above this, a coefficient times the usual tolerance comes near to a whole unit.
pub(super) const WIDE: f64 = 1e5;

/// HiGHS's own tolerance, and the least at which it still works well.
const USUAL_TOLERANCE: f64 = 1e-6;
const LEAST_TOLERANCE: f64 = 1e-9;

/// How much of a unit may slip through a row.
const SLIP: f64 = 0.1;

const LARGEST_COEFFICIENT: f64 = 2e6;
const LARGEST_BOUND: f64 = 1e8;

/// The most that the terms of a row may add up to.
pub(super) const LARGEST_SUM: f64 = 1e9;

/// The same for the cost, which only has to be right to half a unit.
const LARGEST_COST: f64 = 1e11;

/// The tolerance at which no whole unit slips through any row.
pub(super) fn tolerance(program: &Program) -> f64 {
    (SLIP / heaviest_row(program)).clamp(LEAST_TOLERANCE, USUAL_TOLERANCE)
}

fn heaviest_row(program: &Program) -> f64 {
    let weight = |terms: &[(Col, f64)]| terms.iter().map(|(_, factor)| factor.abs()).sum();
    program.rows.iter().map(|row| weight(&row.terms)).fold(1.0, f64::max)
}

/// Whether HiGHS's word on this program counts towards a proof.
pub(super) fn is_safe(program: &Program) -> bool {
    program.widest() <= LARGEST_COEFFICIENT
        && heaviest_row(program) * LEAST_TOLERANCE <= SLIP
        && program.columns.iter().all(|column| column.reach() <= LARGEST_BOUND)
        && program.rows.iter().all(|row| program.reach(&row.terms) <= LARGEST_SUM)
        && program.reach(&program.cost.terms) <= LARGEST_COST
}

/// Costs are whole, so a bound on them rounds up, once the tolerance is allowed for.
pub(super) fn whole_bound(bound: f64) -> i64 {
    (bound - USUAL_TOLERANCE * bound.abs().max(1.0)).ceil() as i64
}

pub(super) fn too_large() -> Halt {
    Halt::GaveUp(
        "the numbers are too large for MILP to prove this exactly; scale them down, or use search"
            .to_owned(),
    )
}

/// The point with its integer columns rounded, unless that breaks a bound or a row of whole numbers
/// that held only within the tolerance.
pub(super) fn rounded(program: &Program, point: &[f64]) -> Option<Vec<f64>> {
    let mut exact = Vec::with_capacity(program.columns.len());
    for (column, &value) in program.columns.iter().zip(point) {
        let value = if column.is_integer { value.round() } else { value };
        let fits = (column.min..=column.max).contains(&value) && value.abs() < Program::EXACT;
        exact.push((fits || !column.is_integer).then_some(value)?);
    }
    let mut whole = program.rows.iter().filter(|row| program.is_whole(&row.terms, row.limit));
    whole.all(|row| row.holds(&exact)).then_some(exact)
}
