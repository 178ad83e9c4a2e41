//! Which of a model's rules cannot all hold.
//!
//! Each rule has a [`Switch`]. The solver is asked for a solution while it assumes that they are on,
//! and when it finds none it names a *core*: the assumptions that its proof used. A core may still
//! have rules to spare, so each is left out in turn. Where the rest still conflict, their core takes
//! over; where they do not, the rule is needed. One solver takes all these questions, and keeps what
//! it learns.
//!
//! A whole `sequence`, `loop` or `path` cannot be assumed, and Pumpkin is asked for no cores. What
//! they leave in doubt is settled last, with a new solver for each question.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::cadical::Cadical;
use super::numbers::Numbers;
use super::{enumerate, translate};
use crate::budget::Budget;
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Relation, Switch, Var};
use crate::record::Halt;

/// Shrinks `conflict`, which has all the switches of an infeasible model, until each is needed. After
/// a limit it is still a conflict.
pub(crate) fn minimise_conflict(
    flat: &Flat,
    conflict: &mut Vec<Switch>,
    budget: Budget<'_>,
) -> Result<(), Halt> {
    let rules = Rules { flat, switches: conflict.clone(), budget };
    let (mut whole, mut assumed): (Vec<_>, Vec<_>) = rules.by_kind();
    let mut needed = Vec::new();
    let ending = rules.sift_by_cores(&whole, &mut assumed).and_then(|has_cores| {
        if has_cores { &mut needed } else { &mut whole }.append(&mut assumed);
        sift(&mut whole, |kept| {
            Ok((!rules.can_hold(&[&needed, kept].concat())?).then(|| kept.to_vec()))
        })
    });
    *conflict = [needed, whole, assumed].concat();
    conflict.sort_by_key(|switch| switch.origin);
    ending
}

/// Leaves rules out, in runs that double with each success. `core` gives those of some rules that
/// conflict, in their order, or `None` if they can all hold.
fn sift(
    conflict: &mut Vec<Switch>,
    mut core: impl FnMut(&[Switch]) -> Result<Option<Vec<Switch>>, Halt>,
) -> Result<(), Halt> {
    // A needed rule is in every later core, so those found so far stay at the front.
    let (mut needed, mut run) = (0, 1);
    while needed < conflict.len() {
        run = run.min(conflict.len() - needed);
        match core(&[&conflict[..needed], &conflict[needed + run..]].concat())? {
            Some(core) => (*conflict, run) = (core, 2 * run),
            None if run == 1 => needed += 1,
            None => run /= 2,
        }
    }
    Ok(())
}

struct Rules<'a> {
    flat: &'a Flat,
    switches: Vec<Switch>,
    budget: Budget<'a>,
}

impl<'a> Rules<'a> {
    /// Those that cannot be assumed, and those that can.
    fn by_kind(&self) -> (Vec<Switch>, Vec<Switch>) {
        let mut is_whole = vec![false; self.flat.origins.len()];
        for (constraint, origin) in &self.flat.constraints {
            is_whole[*origin] |=
                matches!(constraint, Constraint::Sequence(_) | Constraint::Trail(_));
        }
        self.switches.iter().partition(|switch| is_whole[switch.origin])
    }

    /// Keeps those of `assumed` that are needed beside `fixed`, unless clauses cannot say them all.
    fn sift_by_cores(&self, fixed: &[Switch], assumed: &mut Vec<Switch>) -> Result<bool, Halt> {
        let Some(mut all) = self.assuming(fixed, assumed)? else { return Ok(false) };
        let solved = || Halt::Fault("the rules of an infeasible model can all hold".to_owned());
        *assumed = all.core(assumed)?.ok_or_else(solved)?;
        drop(all);
        // The first core is often tiny, and a solver that knows nothing else is quicker.
        let Some(mut few) = self.assuming(fixed, assumed)? else { return Ok(false) };
        sift(assumed, |kept| few.core(kept)).map(|()| true)
    }

    fn assuming(&self, fixed: &[Switch], assumed: &[Switch]) -> Result<Option<Assuming<'a>>, Halt> {
        match translate(&self.with_only(fixed, assumed), self.budget) {
            Ok((formula, numbers)) => {
                Ok(Cadical::new(&formula).map(|solver| Assuming { solver, numbers }))
            }
            // A rule that is only assumed narrows no domain, so an unknown may be too wide now.
            Err(Halt::Mistake(_)) => Ok(None),
            Err(halt) => Err(halt),
        }
    }

    fn can_hold(&self, fixed: &[Switch]) -> Result<bool, Halt> {
        let mut is_solved = false;
        enumerate(&self.with_only(fixed, &[]), self.budget, &mut 0, &mut |_| {
            is_solved = true;
            ControlFlow::Break(())
        })?;
        Ok(is_solved)
    }

    /// The model with `fixed` switched on, `assumed` left open, and all other rules off.
    fn with_only(&self, fixed: &[Switch], assumed: &[Switch]) -> Flat {
        let mut flat = self.flat.clone();
        let mut guards = vec![Lit::TRUE; flat.origins.len()];
        for (switches, least, most) in [(&*self.switches, 0, 0), (fixed, 1, 1), (assumed, 0, 1)] {
            for &Switch { is_on, origin } in switches {
                flat.domains[is_on.var.index()] = Domain::range(least, most);
                guards[origin] = flat.is(is_on.var, 1);
            }
        }
        for (mut constraint, origin) in std::mem::take(&mut flat.constraints) {
            let guard = match &mut constraint {
                Constraint::Clause(_) => Lit::TRUE,
                // A sum with no condition has better encodings.
                Constraint::Linear { when, .. } => {
                    let is = flat.is(when.var, when.value);
                    *when = if when.is_equal { is } else { !is };
                    Lit::constant(*when != Lit::FALSE)
                }
                _ => guards[origin],
            };
            let parts = match constraint {
                _ if guard == Lit::FALSE => continue,
                Constraint::Distinct(vars) if guard != Lit::TRUE => {
                    distinct_if(guard, &vars, &flat)
                }
                constraint => vec![constraint],
            };
            flat.constraints.extend(parts.into_iter().map(|part| (part, origin)));
        }
        flat
    }
}

/// Under a guard, each value is taken at most once, and at least once if there are none to spare.
fn distinct_if(when: Lit, vars: &[Var], flat: &Flat) -> Vec<Constraint> {
    let claims = vars.iter().flat_map(|&var| flat.domain(var).values().map(move |it| (it, var)));
    let claims = claims.sorted().collect_vec();
    let by_value = claims.chunk_by(|one, other| one.0 == other.0).collect_vec();
    let mut parts = Vec::new();
    for rivals in &by_value {
        let terms = rivals.iter().map(|&(value, var)| (Atom::Is(var, value), 1)).collect();
        let sum = Linear { terms, constant: -1 };
        parts.push(Constraint::Linear { when, sum, relation: Relation::AtMostZero });
        if by_value.len() == vars.len() {
            let taken = rivals.iter().map(|&(value, var)| flat.is(var, value));
            parts.push(Constraint::Clause(taken.chain([!when]).collect()));
        }
    }
    parts.extend((by_value.len() < vars.len()).then(|| Constraint::Clause(vec![!when])));
    parts
}

struct Assuming<'a> {
    solver: Cadical<'a>,
    numbers: Numbers,
}

impl Assuming<'_> {
    fn core(&mut self, assumed: &[Switch]) -> Result<Option<Vec<Switch>>, Halt> {
        let facts = assumed.iter().map(|switch| self.numbers.fact(switch.is_on)).collect_vec();
        if self.solver.solve_assuming(&facts)?.is_some() {
            return Ok(None);
        }
        let blamed = assumed.iter().zip(facts).filter(|&(_, fact)| self.solver.blames(fact));
        Ok(Some(blamed.map(|(switch, _)| *switch).collect()))
    }
}
