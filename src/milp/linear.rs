//! Clauses and linear relations.

use super::lowering::Lowering;
use super::program::{Sum, total};
use crate::flat::{Linear, Lit, Relation};
use crate::record::Halt;

/// Solvers take a binary within 10⁻⁶ of 1 for 1, so in an export a larger M would let a whole unit slip
/// through. Our own proofs are made [with carries](super::carries).
const LARGEST_M: i128 = 100_000;

/// Up to this, a row can be written down exactly. Whether it is solved exactly is another matter.
const LARGEST_SUM: i128 = 1_000_000_000_000;

/// Σ lits ≥ 1
pub(super) fn clause(lowering: &mut Lowering<'_>, lits: &[Lit]) {
    if !lits.iter().any(|&lit| lowering.domains.truth(lit) == Some(true)) {
        let holding = total(lits.iter().map(|&lit| lowering.lit(lit)));
        lowering.program.at_most("any", 1.0, holding);
    }
}

/// sum ≤ M·(1 − when), where M is the sum's upper bound; and likewise from below for an equation.
pub(super) fn relation(
    lowering: &mut Lowering<'_>,
    when: Lit,
    sum: &Linear,
    relation: Relation,
) -> Result<(), Halt> {
    let (least, most) = lowering.domains.bounds(sum);
    let (above, below) =
        (most.max(0), if relation == Relation::Zero { (-least).max(0) } else { 0 });
    let truth = lowering.domains.truth(when);
    if truth == Some(false) || (above, below) == (0, 0) {
        return Ok(());
    }
    if truth.is_none() {
        allow_big_m(lowering, above.max(below))?;
    }
    let (sum, slack) = (exact(lowering, sum)?, lowering.lit(!when));
    if truth.is_some() && relation == Relation::Zero {
        lowering.program.equal("equal", sum, 0.0);
        return Ok(());
    }
    for (side, big_m) in [(&sum * 1.0, above), (sum * -1.0, below)] {
        if big_m > 0 {
            lowering.program.at_most("at_most", side, &slack * big_m as f64);
        }
    }
    Ok(())
}

pub(super) fn allow_big_m(lowering: &Lowering<'_>, big_m: i128) -> Result<(), Halt> {
    if lowering.is_for_export && big_m > LARGEST_M {
        let cause = format!(
            "a condition here needs a big-M of {big_m}, and other solvers are not safe above {LARGEST_M}"
        );
        let help = "give the unknowns smaller domains";
        return Err(lowering.flat.refuse(lowering.program.origin, &cause, help));
    }
    Ok(())
}

/// The sum in columns, if floating point can hold its numbers.
pub(super) fn exact(lowering: &mut Lowering<'_>, sum: &Linear) -> Result<Sum, Halt> {
    let size = |term| {
        let (least, most) = lowering.domains.bounds(&Linear { terms: vec![term], constant: 0 });
        least.abs().max(most.abs())
    };
    if sum
        .terms
        .iter()
        .copied()
        .map(size)
        .fold(i128::from(sum.constant).abs(), i128::saturating_add)
        > LARGEST_SUM
    {
        let cause = "the numbers here can pass 10^12, which is too large for MILP to be exact";
        return Err(lowering.flat.refuse(lowering.program.origin, cause, "scale them down"));
    }
    Ok(lowering.sum(sum))
}
