//! How each variable of a flat model appears to the solver.
//!
//! Puzzles speak of single values ("a 7 in this cell"), so most variables get one flag a value,
//! and each flag is blamed and branched on for itself. A wide variable that is mostly added and
//! compared is kept as a pair of bounds.

use std::rc::Rc;

use super::count;
use super::fact::{Assignment, Fact, Int, Knowledge};
use super::formula::{Formula, VARIABLE_BYTES};
use crate::budget::Limit;
use crate::error::Error;
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Var};
use crate::record::Halt;

/// A domain of this size gets flags even if no constraint names its values.
const ALWAYS_LISTED: u64 = 12;

#[derive(Clone, Debug)]
pub(super) enum Number {
    /// The values in ascending order. Exactly one of the facts holds.
    Listed(Rc<[(i64, Fact)]>),
    Ranged {
        least: i64,
        above: Int,
    },
}

impl Number {
    fn listed(formula: &mut Formula, domain: &Domain) -> Result<Self, Limit> {
        let size = domain.size() as usize;
        formula.meter.afford(size * VARIABLE_BYTES)?;
        let facts = count::choice(formula, size);
        formula.meter.hold(size * size_of::<(i64, Fact)>())?;
        Ok(Self::Listed((0..size).map(|at| (domain.nth(at as u64), facts[at])).collect()))
    }

    pub(super) fn is(&self, value: i64) -> Fact {
        let fact = match self {
            Self::Listed(values) => {
                values.binary_search_by_key(&value, |entry| entry.0).ok().map(|at| values[at].1)
            }
            Self::Ranged { least, above } => value
                .checked_sub(*least)
                .filter(|position| (0..=above.last.into()).contains(position))
                .map(|position| above.is(position as i32)),
        };
        fact.unwrap_or(Fact::FALSE)
    }

    /// The least and the greatest value that it can still have.
    pub(super) fn bounds(&self, known: &impl Knowledge) -> (i64, i64) {
        match self {
            Self::Listed(values) => {
                let mut left = values.iter().filter(|entry| !known.fails(entry.1)).map(|e| e.0);
                let low = left.next().unwrap_or(values[0].0);
                (low, left.next_back().unwrap_or(low))
            }
            Self::Ranged { least, above } => {
                let (low, high) = known.bounds(*above);
                (least + i64::from(low), least + i64::from(high))
            }
        }
    }

    /// The facts that together say that it lies within these bounds. Some value must.
    pub(super) fn within(&self, low: i64, high: i64) -> Vec<Fact> {
        match self {
            Self::Listed(values) => {
                values.iter().filter(|it| !(low..=high).contains(&it.0)).map(|it| !it.1).collect()
            }
            Self::Ranged { least, above } => {
                let [low, high] = [low, high].map(|bound| bound.saturating_sub(*least));
                let from = (low > 0).then(|| above.at_least(low as i32));
                let to = (high < above.last.into()).then(|| above.at_most(high as i32));
                from.into_iter().chain(to).collect()
            }
        }
    }

    pub(super) fn value(&self, known: &impl Knowledge) -> Option<i64> {
        match self {
            Self::Listed(values) => values.iter().find(|entry| known.holds(entry.1)).map(|e| e.0),
            Self::Ranged { least, above } => {
                let (low, high) = known.bounds(*above);
                (low == high).then(|| least + i64::from(low))
            }
        }
    }
}

pub(super) struct Numbers(Vec<Number>);

impl Numbers {
    pub(super) fn new(
        formula: &mut Formula,
        flat: &Flat,
        domains: &[Domain],
    ) -> Result<Self, Halt> {
        let mut named = vec![0; domains.len()];
        for (constraint, _) in &flat.constraints {
            mentions(constraint, |var, values| named[var.index()] += values as u64);
        }
        for (atom, _) in flat.objective.iter().flat_map(|objective| &objective.cost.terms) {
            named[atom.var().index()] += u64::from(matches!(atom, Atom::Is(..)));
        }
        formula.meter.hold(domains.len() * 2 * size_of::<Number>())?;
        let numbers = flat.vars().zip(domains).zip(named).map(|((var, domain), named)| {
            formula.meter.status()?;
            if domain.has_gaps() || domain.size() <= ALWAYS_LISTED.max(2 * named) {
                Ok(Number::listed(formula, domain)?)
            } else if domain.size() <= Int::MOST_VALUES {
                let above = formula.int(domain.size() as i32 - 1);
                Ok(Number::Ranged { least: domain.min(), above })
            } else {
                Err(too_wide(flat, var))
            }
        });
        numbers.collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn of(&self, var: Var) -> &Number {
        &self.0[var.index()]
    }

    pub(super) fn fact(&self, lit: Lit) -> Fact {
        let is = self.of(lit.var).is(lit.value);
        if lit.is_equal { is } else { !is }
    }

    /// Each value in ascending order, with the facts that one of the variables has it, if all their
    /// values are listed.
    pub(super) fn claims(&self, vars: &[Var]) -> Option<Vec<(i64, Vec<Fact>)>> {
        let mut claims = Vec::with_capacity(4 * vars.len());
        for &var in vars {
            let Number::Listed(values) = self.of(var) else { return None };
            claims.extend_from_slice(values);
        }
        claims.sort_by_key(|claim| claim.0);
        let rivals = |same: &[(i64, Fact)]| (same[0].0, same.iter().map(|it| it.1).collect());
        Some(claims.chunk_by(|a, b| a.0 == b.0).map(rivals).collect())
    }

    pub(super) fn values(&self, solution: &Assignment) -> Vec<i64> {
        let value = |number: &Number| number.value(solution).expect("a solution fixes everything");
        self.0.iter().map(value).collect()
    }
}

/// Calls `note` with each variable in the constraint, and how many of its values matter singly.
fn mentions(constraint: &Constraint, mut note: impl FnMut(Var, usize)) {
    let mut note_lit = |lit: &Lit| note(lit.var, 1);
    match constraint {
        Constraint::Clause(lits) => lits.iter().for_each(note_lit),
        Constraint::Trail(trail) => {
            trail.graph.edges.iter().for_each(|edge| note_lit(&edge.chosen))
        }
        Constraint::Connected(network) => {
            let edges = network.graph.edges.iter().map(|edge| &edge.chosen);
            edges.chain(&network.present).for_each(note_lit);
        }
        Constraint::Acyclic(graph) => graph.edges.iter().for_each(|edge| note_lit(&edge.chosen)),
        Constraint::Sizes(sizes) => {
            sizes.graph.edges.iter().for_each(|edge| note_lit(&edge.chosen));
            sizes.sizes.iter().for_each(|&(_, size)| note(size, 0));
        }
        Constraint::Linear { when, sum, .. } => {
            note_lit(when);
            for &(atom, _) in &sum.terms {
                note(atom.var(), matches!(atom, Atom::Is(..)).into());
            }
        }
        Constraint::Disjoint(_) => {}
        Constraint::Distinct(vars) => vars.iter().for_each(|&var| note(var, vars.len())),
        Constraint::Sequence(sequence) => {
            sequence.numbers.iter().for_each(|&var| note(var, sequence.numbers.len()));
        }
    }
}

/// Points at the first statement that uses the variable.
fn too_wide(flat: &Flat, var: Var) -> Halt {
    let domain = flat.domain(var);
    let cause = format!("an unknown here runs from {} to {}", domain.min(), domain.max());
    let help = format!("the search takes at most {} values for one unknown", Int::MOST_VALUES);
    let in_sum = |sum: &Linear| sum.terms.iter().any(|(atom, _)| atom.var() == var);
    let mut rules = flat.constraints.iter();
    let in_rule = rules.find_map(|(rule, origin)| rule.vars().contains(&var).then_some(*origin));
    let in_objective = flat.objective.as_ref().filter(|objective| in_sum(&objective.cost));
    match in_rule.or(in_objective.map(|objective| objective.origin)) {
        Some(origin) => flat.refuse(origin, &cause, &help),
        None => Error::new(cause.replace(" here", "")).help(help).into(),
    }
}
