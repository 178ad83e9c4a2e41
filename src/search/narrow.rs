//! Takes the clues, and what follows from them at a glance, out of the domains.
//!
//! A value that goes here costs the solver no variable and no clause. Every constraint is still
//! posted in full, so this pass may miss as much as it likes.

use itertools::Itertools;

use super::sequence;
use crate::budget::{Limit, Meter};
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Relation, Var};

/// A larger domain is not worth writing out just to remove a few values.
const LARGEST_SIEVED: u64 = 256;
const PASSES: usize = 3;

/// The domains, less some values that no solution has. One that would be empty is left as it was.
pub(super) fn domains(flat: &Flat, meter: &mut Meter) -> Result<Vec<Domain>, Limit> {
    let mut sieve = Sieve { domains: flat.domains.clone(), has_changed: true, meter };
    let constraints = || flat.constraints.iter().map(|(constraint, _)| constraint);
    for _ in 0..PASSES {
        if std::mem::take(&mut sieve.has_changed) {
            constraints().try_for_each(|constraint| sieve.apply(constraint))?;
        }
    }
    for constraint in constraints() {
        if let Constraint::Sequence(sequence) = constraint {
            sequence::narrow(&mut sieve.domains, sequence, sieve.meter)?;
        }
    }
    Ok(sieve.domains)
}

struct Sieve<'a> {
    domains: Vec<Domain>,
    has_changed: bool,
    meter: &'a mut Meter,
}

impl Sieve<'_> {
    fn apply(&mut self, constraint: &Constraint) -> Result<(), Limit> {
        self.meter.work(1 + constraint.size())?;
        match constraint {
            Constraint::Clause(lits) => self.clause(lits),
            Constraint::Linear { when: Lit::TRUE, sum, relation } => self.bound(sum, *relation),
            Constraint::Distinct(vars) => self.remove_taken(vars),
            _ => Ok(()),
        }
    }

    /// A clause narrows a variable once all its other literals are false.
    fn clause(&mut self, lits: &[Lit]) -> Result<(), Limit> {
        let is_possible = |lit: &&Lit| match &self.domains[lit.var.index()] {
            domain if lit.is_equal => domain.contains(lit.value),
            domain => domain.fixed() != Some(lit.value),
        };
        let possible = lits.iter().filter(is_possible);
        let Ok(var) = possible.clone().map(|lit| lit.var).all_equal_value() else { return Ok(()) };
        if self.domains[var.index()].fixed().is_some() {
            return Ok(());
        }
        match &possible.collect_vec()[..] {
            possible if possible.iter().all(|lit| lit.is_equal) => {
                let values = possible.iter().map(|lit| lit.value).sorted().dedup();
                self.replace(var, Domain::of(values.collect()))
            }
            [lit] => self.remove(var, &[lit.value]),
            _ => Ok(()),
        }
    }

    fn bound(&mut self, sum: &Linear, relation: Relation) -> Result<(), Limit> {
        let [(Atom::Var(var), factor)] = sum.terms[..] else { return Ok(()) };
        let (factor, room) = (i128::from(factor), -i128::from(sum.constant));
        let end = room.div_euclid(factor.abs()) * factor.signum();
        let (least, most) = match (i64::try_from(end), relation) {
            (Err(_), _) => return Ok(()),
            (Ok(end), Relation::Zero) => (end, end),
            (Ok(end), Relation::AtMostZero) if factor > 0 => (i64::MIN, end),
            (Ok(end), Relation::AtMostZero) => (end, i64::MAX),
        };
        self.replace(var, self.domains[var.index()].within(least, most))
    }

    fn remove_taken(&mut self, vars: &[Var]) -> Result<(), Limit> {
        let taken = vars.iter().filter_map(|var| self.domains[var.index()].fixed());
        let taken = taken.sorted().collect_vec();
        vars.iter().try_for_each(|&var| self.remove(var, &taken))
    }

    fn remove(&mut self, var: Var, ascending: &[i64]) -> Result<(), Limit> {
        let domain = &self.domains[var.index()];
        if !(2..=LARGEST_SIEVED).contains(&domain.size()) {
            return Ok(());
        }
        self.meter.work(ascending.len())?;
        if !ascending.iter().any(|&value| domain.contains(value)) {
            return Ok(());
        }
        let kept = domain.values().filter(|value| ascending.binary_search(value).is_err());
        self.replace(var, Domain::of(kept.collect()))
    }

    fn replace(&mut self, var: Var, narrower: Option<Domain>) -> Result<(), Limit> {
        let (domain, Some(narrower)) = (&mut self.domains[var.index()], narrower) else {
            return Ok(());
        };
        self.has_changed |= narrower.size() < domain.size();
        domain.set(narrower, self.meter)
    }
}
