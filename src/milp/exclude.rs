//! Cutting off one solution, so that the next solve finds another.
//!
//! A solution is known by a list of indicators that are all 1 in it, and all 1 in no solution with
//! other values for the `find`s. The cut says that not all of them are: Σ (1 − indicator) ≥ 1.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lowering::Lowering;
use super::program::{Col, Meaning, Sum, total};
use crate::flat::Var;

/// A wide variable is told by its digits in this base, which keeps every coefficient small.
const BASE: u64 = 64;

#[derive(Default)]
pub(super) struct Exclusions {
    /// For each digit of a wide variable, lowest first, a binary for each value.
    digits: FxHashMap<Var, Vec<Vec<Col>>>,
}

impl Exclusions {
    /// Cuts off every point at which the `vars` have these values.
    pub(super) fn exclude(
        &mut self,
        lowering: &mut Lowering<'_>,
        vars: &[Var],
        point: &[f64],
        values: &[i64],
    ) {
        // Arcs fix the numbers of their sequence. They will do only if those are all decisions.
        let decisions: FxHashSet<Var> = vars.iter().copied().collect();
        let paths = lowering
            .paths
            .iter()
            .filter(|(numbers, _)| numbers.iter().all(|var| decisions.contains(var)));
        let on_paths: FxHashSet<Var> =
            paths.clone().flat_map(|(numbers, _)| *numbers).copied().collect();
        let arcs = paths.flat_map(|(_, arcs)| arcs).map(|&arc| Sum::from(arc));
        let mut indicators = arcs.filter(|arc| arc.holds(point)).collect_vec();
        for &var in vars.iter().filter(|var| !on_paths.contains(var)) {
            if lowering.program.meter.is_spent() {
                return;
            }
            let (domain, value) = (lowering.domains.of(var), values[var.index()]);
            if domain.size() <= BASE || domain.has_gaps() || lowering.has_binaries(var) {
                indicators.push(lowering.is(var, value));
                continue;
            }
            let mut rest = value.abs_diff(domain.min());
            for digit in self.digits.entry(var).or_insert_with(|| digits(lowering, var)) {
                indicators.push(digit[(rest % BASE) as usize].into());
                rest /= BASE;
            }
        }
        let differences = total(indicators.into_iter().map(|indicator| Sum::from(1.0) - indicator));
        lowering.program.at_most("another", 1.0, differences);
    }
}

/// rest = BASE·higher + digit, from the variable's own value until nothing is left.
fn digits(lowering: &mut Lowering<'_>, var: Var) -> Vec<Vec<Col>> {
    let domain = lowering.domains.of(var).clone();
    let (mut rest, mut most) = (lowering.value(var) - domain.min() as f64, domain.size() - 1);
    let (program, mut digits) = (&mut lowering.program, Vec::new());
    let helper = |family| Meaning::Helper(family, [None, None]);
    while most > 0 {
        most /= BASE;
        let digit = (0..BASE).map(|_| program.binary(helper("digit"))).collect_vec();
        let higher = program.column(helper("higher_digits"), 0.0, most as f64, true);
        program.equal("one_digit", total(digit.iter().copied()), 1.0);
        let low = total(digit.iter().zip(0..).map(|(&binary, value)| binary * f64::from(value)));
        program.equal("digits", rest, higher * BASE as f64 + low);
        rest = higher.into();
        digits.push(digit);
    }
    digits
}
