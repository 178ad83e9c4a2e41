//! Takes the clues out of the domains before anything is built on them.
//!
//! A value that goes here costs the solver no variable and no clause. Every constraint is still
//! posted in full, so this pass may miss as much as it likes.

use itertools::Itertools;

use super::sequence;
use crate::budget::{Budget, Limit};
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Relation, Var};

/// A larger domain is not worth writing out just to remove a few values.
const LARGEST_SIEVED: u64 = 256;

/// The domains, less some values that no solution has. One that would be empty is left as it was.
pub(super) fn domains(flat: &Flat, budget: Budget<'_>) -> Result<Vec<Domain>, Limit> {
    let mut domains = flat.domains.clone();
    for (constraint, _) in &flat.constraints {
        match constraint {
            Constraint::Clause(lits) => apply_clause(&mut domains, lits),
            Constraint::Linear { when: Lit::TRUE, sum, relation } => {
                apply_bound(&mut domains, sum, *relation)
            }
            _ => {}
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

fn apply_clause(domains: &mut [Domain], lits: &[Lit]) {
    let Some(first) = lits.first() else { return };
    let domain = &mut domains[first.var.index()];
    if lits.iter().all(|lit| lit.var == first.var && lit.is_equal) {
        let values = lits.iter().map(|lit| lit.value).filter(|&value| domain.contains(value));
        replace(domain, Domain::of(values.sorted().dedup().collect()));
    } else if lits.len() == 1 {
        remove(domain, &[first.value]);
    }
}

fn apply_bound(domains: &mut [Domain], sum: &Linear, relation: Relation) {
    let [(Atom::Var(var), factor)] = sum.terms[..] else { return };
    let Some(steps) =
        factor.checked_abs().and_then(|step| Some(sum.constant.checked_neg()?.div_euclid(step)))
    else {
        return;
    };
    let Some(end) = steps.checked_mul(factor.signum()) else { return };
    let (least, most) = match relation {
        Relation::Zero => (end, end),
        Relation::AtMostZero if factor > 0 => (i64::MIN, end),
        Relation::AtMostZero => (end, i64::MAX),
    };
    let domain = &mut domains[var.index()];
    replace(domain, domain.within(least, most));
}

fn replace(domain: &mut Domain, narrower: Option<Domain>) {
    if let Some(narrower) = narrower {
        *domain = narrower;
    }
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
        replace(domain, Domain::of(kept.collect()));
    }
}
