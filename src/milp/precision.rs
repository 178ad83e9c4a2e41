//! How far HiGHS, which works in floating point, is believed.
//!
//! A solution is always checked in exact integers. But "there is no other" and "there is none better"
//! cannot be checked, and with large numbers HiGHS gets them wrong: on random subset sums 1 in 250
//! with coefficients near 10⁷, and 1 in 5 near 10¹¹. So past these limits its solutions are kept, and
//! its proofs are not.

use super::lowering::Lowering;
use super::program::{Col, Program};
use crate::flat::{Constraint, Relation};
use crate::record::Halt;

/// Above this, a coefficient times the default tolerance comes near to a whole unit.
pub(super) const WIDE: f64 = 1e5;

/// The largest coefficient of a row, and the largest bound of a column.
const LARGEST_NUMBER: f64 = 2e6;

/// The most that the terms of a row, or of the cost, may add up to.
const LARGEST_SUM: f64 = 1e9;

/// Whether HiGHS's proofs about this program are believed.
pub(super) fn is_safe(program: &Program) -> bool {
    let reach = |col: Col| program.columns[col.0].min.abs().max(program.columns[col.0].max.abs());
    let size = |terms: &[(Col, f64)]| {
        terms.iter().map(|&(col, factor)| factor.abs() * reach(col)).sum::<f64>()
    };
    program.widest() <= LARGEST_NUMBER
        && (0..program.columns.len()).all(|col| reach(Col(col)) <= LARGEST_NUMBER)
        && program
            .rows
            .iter()
            .map(|row| &row.terms)
            .chain([&program.cost.terms])
            .all(|terms| size(terms) <= LARGEST_SUM)
}

pub(super) fn too_large() -> Halt {
    Halt::GaveUp(
        "the numbers are too large for MILP to prove this exactly; scale them down, or use search"
            .to_owned(),
    )
}

/// The variables' values at a point. With wide numbers, rounding can break what held within the
/// solver's tolerance. That leaves the question open, and is nobody's fault.
pub(super) fn exact_values(lowering: &Lowering<'_>, point: &[f64]) -> Result<Vec<i64>, Halt> {
    let (flat, values) = (lowering.flat, lowering.decode(point));
    let holds = |(constraint, _): &(Constraint, usize)| match constraint {
        Constraint::Linear { when, sum, relation } if when.holds(&values) => match relation {
            Relation::Zero => sum.value(&values) == 0,
            Relation::AtMostZero => sum.value(&values) <= 0,
        },
        _ => true,
    };
    let is_exact = flat.constraints.iter().all(holds)
        && flat.vars().all(|var| flat.domain(var).contains(values[var.index()]));
    let is_excused = || lowering.program.widest() > WIDE || !is_safe(&lowering.program);
    if !is_exact && is_excused() { Err(too_large()) } else { Ok(values) }
}
