//! `distinct`, as an assignment: each value goes to one variable at most.

use std::collections::BTreeMap;

use super::lowering::Lowering;
use super::program::{Sum, total};
use crate::flat::Var;
use crate::record::Halt;

/// Σᵢ [varᵢ = v] ≤ 1 for each value v. With as many values as variables, each is taken.
pub(super) fn assignment(lowering: &mut Lowering<'_>, vars: &[Var]) -> Result<(), Halt> {
    let takers = takers(lowering, vars)?;
    let is_permutation = takers.len() == vars.len();
    for takers in takers.into_values() {
        if is_permutation {
            lowering.program.equal("once", total(takers), 1.0);
        } else if takers.len() > 1 {
            lowering.program.at_most("at_most_once", total(takers), 1.0);
        }
    }
    Ok(())
}

/// For each value, the binaries of the variables that may take it.
pub(super) fn takers(
    lowering: &mut Lowering<'_>,
    vars: &[Var],
) -> Result<BTreeMap<i64, Vec<Sum>>, Halt> {
    let mut takers: BTreeMap<i64, Vec<Sum>> = BTreeMap::new();
    for &var in vars {
        lowering.program.meter.work(lowering.domains.of(var).size() as usize)?;
        for value in lowering.domains.of(var).values() {
            takers.entry(value).or_default().push(lowering.is(var, value));
        }
    }
    Ok(takers)
}
