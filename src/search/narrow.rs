//! Takes the clues, and what follows from them at a glance, out of the domains.
//!
//! A value that goes here costs the solver no variable and no clause. Every constraint is still
//! posted in full, so this pass may miss as much as it likes.

use itertools::Itertools;

use super::sequence;
use crate::budget::{Budget, Limit};
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Relation, Var};

/// A larger domain is not worth writing out just to remove a few values.
const LARGEST_SIEVED: u64 = 256;
const PASSES: usize = 3;

/// The domains, less some values that no solution has. One that would be empty is left as it was.
pub(super) fn domains(flat: &Flat, budget: Budget<'_>) -> Result<Vec<Domain>, Limit> {
    let mut domains = flat.domains.clone();
    let constraints = || flat.constraints.iter().map(|(constraint, _)| constraint);
    for (done, constraint) in (0..PASSES).flat_map(|_| constraints()).enumerate() {
        match constraint {
            Constraint::Clause(lits) => apply_clause(&mut domains, lits),
            Constraint::Linear { when: Lit::TRUE, sum, relation } => {
                apply_bound(&mut domains, sum, *relation)
            }
            Constraint::Distinct(vars) => remove_taken(&mut domains, vars),
            _ => {}
        }
        if done.is_multiple_of(256) {
            budget.check()?;
        }
    }
    for constraint in constraints() {
        if let Constraint::Sequence(sequence) = constraint {
            sequence::narrow(&mut domains, sequence, budget)?;
        }
    }
    Ok(domains)
}

/// A clause narrows a variable once all its other literals are false.
fn apply_clause(domains: &mut [Domain], lits: &[Lit]) {
    let is_possible = |lit: &&Lit| match &domains[lit.var.index()] {
        domain if lit.is_equal => domain.contains(lit.value),
        domain => domain.fixed() != Some(lit.value),
    };
    let possible = lits.iter().filter(is_possible);
    let Ok(var) = possible.clone().map(|lit| lit.var).all_equal_value() else { return };
    let possible = possible.collect_vec();
    let domain = &mut domains[var.index()];
    if possible.iter().all(|lit| lit.is_equal) {
        replace(
            domain,
            Domain::of(possible.iter().map(|lit| lit.value).sorted().dedup().collect()),
        );
    } else if let [lit] = possible[..] {
        remove(domain, &[lit.value]);
    }
}

fn apply_bound(domains: &mut [Domain], sum: &Linear, relation: Relation) {
    let [(Atom::Var(var), factor)] = sum.terms[..] else { return };
    let (factor, room) = (i128::from(factor), -i128::from(sum.constant));
    let Ok(end) = i64::try_from(room.div_euclid(factor.abs()) * factor.signum()) else { return };
    let (least, most) = match relation {
        Relation::Zero => (end, end),
        Relation::AtMostZero if factor > 0 => (i64::MIN, end),
        Relation::AtMostZero => (end, i64::MAX),
    };
    let domain = &mut domains[var.index()];
    replace(domain, domain.within(least, most));
}

fn remove_taken(domains: &mut [Domain], vars: &[Var]) {
    let taken = vars.iter().filter_map(|var| domains[var.index()].fixed()).sorted().collect_vec();
    vars.iter().for_each(|var| remove(&mut domains[var.index()], &taken));
}

fn remove(domain: &mut Domain, ascending: &[i64]) {
    if (2..=LARGEST_SIEVED).contains(&domain.size())
        && ascending.iter().any(|&value| domain.contains(value))
    {
        let kept = domain.values().filter(|value| ascending.binary_search(value).is_err());
        replace(domain, Domain::of(kept.collect()));
    }
}

fn replace(domain: &mut Domain, narrower: Option<Domain>) {
    if let Some(narrower) = narrower {
        *domain = narrower;
    }
}
