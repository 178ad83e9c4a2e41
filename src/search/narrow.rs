//! Takes the clues out of the domains before anything is built on them.
//!
//! A value that goes here costs the solver no variable and no clause. Every constraint is still
//! posted in full, so this pass may miss as much as it likes.

use itertools::Itertools;

use super::sequence;
use crate::budget::{Budget, Limit};
use crate::flat::{Constraint, Domain, Flat, Var};

/// A larger domain is not worth writing out just to remove a few values.
const LARGEST_SIEVED: u64 = 256;

/// The domains, less some values that no solution has. One that would be empty is left as it was.
pub(super) fn domains(flat: &Flat, budget: Budget<'_>) -> Result<Vec<Domain>, Limit> {
    let mut domains = flat.domains.clone();
    for (constraint, _) in &flat.constraints {
        if let Constraint::Clause(clause) = constraint
            && let [lit] = clause[..]
        {
            let domain = &mut domains[lit.var.index()];
            if !lit.is_equal {
                remove(domain, &[lit.value]);
            } else if domain.contains(lit.value) {
                *domain = Domain::range(lit.value, lit.value);
            }
        }
    }
    for (constraint, _) in &flat.constraints {
        match constraint {
            Constraint::Distinct(vars) => remove_taken(&mut domains, vars),
            Constraint::Sequence(sequence) => sequence::narrow(&mut domains, sequence, budget)?,
            _ => continue,
        }
        budget.check()?;
    }
    Ok(domains)
}

fn remove_taken(domains: &mut [Domain], vars: &[Var]) {
    let taken = vars.iter().filter_map(|var| domains[var.index()].fixed()).sorted().collect_vec();
    if !taken.is_empty() {
        vars.iter().for_each(|var| remove(&mut domains[var.index()], &taken));
    }
}

fn remove(domain: &mut Domain, ascending: &[i64]) {
    if (2..=LARGEST_SIEVED).contains(&domain.size()) {
        let kept = domain.values().filter(|value| ascending.binary_search(value).is_err());
        if let Some(narrower) = Domain::of(kept.collect()) {
            *domain = narrower;
        }
    }
}
