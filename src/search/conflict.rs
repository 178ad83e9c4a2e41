//! Which of a model's rules cannot all hold.
//!
//! Each rule has a [`Switch`]. The solver is asked for a solution while it assumes that they are on,
//! and when it finds none it names a *core*: the assumptions that its proof used. A core may still
//! have rules to spare, so each is left out in turn. Where the rest still conflict, their core takes
//! over; where they do not, the rule is needed. One solver takes all these questions, and keeps what
//! it learns.
//!
//! A whole `sequence`, trail or `disjoint` cannot be assumed, and Pumpkin is asked for no cores. What
//! they leave in doubt is settled last, with a new solver for each question.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::enumerate;
use super::inquiry::{Inquiry, Reply};
use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Atom, Constraint, Domain, Flat, Linear, Lit, Origin, Relation, Switch, Var};
use crate::record::Halt;

/// A variable's claim to a value is written as a term and as a literal.
const CLAIM_BYTES: usize = size_of::<(Atom, i64)>() + size_of::<Lit>();

/// Shrinks `conflict`, which has all the switches of an infeasible model, until each is needed. After
/// a limit it is still a conflict.
pub(crate) fn minimise_conflict(
    flat: &Flat,
    conflict: &mut Vec<Switch>,
    budget: Budget<'_>,
) -> Result<(), Halt> {
    // Each question is asked of a copy, so the model is held twice.
    let rules = Rules { flat, switches: conflict.clone(), budget: budget.beside(flat.bytes) };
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
pub(super) fn sift<T: Copy>(
    conflict: &mut Vec<T>,
    mut core: impl FnMut(&[T]) -> Result<Option<Vec<T>>, Halt>,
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

pub(super) struct Rules<'a> {
    pub(super) flat: &'a Flat,
    pub(super) switches: Vec<Switch>,
    pub(super) budget: Budget<'a>,
}

impl Rules<'_> {
    /// Those that cannot be assumed, and those that can.
    pub(super) fn by_kind(&self) -> (Vec<Switch>, Vec<Switch>) {
        let mut is_whole = vec![false; self.flat.origins.len()];
        for (constraint, origin) in &self.flat.constraints {
            is_whole[*origin] |= matches!(
                constraint,
                Constraint::Sequence(_) | Constraint::Trail(_) | Constraint::Disjoint(_)
            );
        }
        self.switches.iter().partition(|switch| is_whole[switch.origin])
    }

    /// Keeps those of `assumed` that are needed beside `fixed`, unless clauses cannot say them all.
    fn sift_by_cores(&self, fixed: &[Switch], assumed: &mut Vec<Switch>) -> Result<bool, Halt> {
        let Some(mut all) = self.assuming(fixed, assumed)? else { return Ok(false) };
        let solved = || Halt::Fault("the rules of an infeasible model can all hold".to_owned());
        *assumed = core(&mut all, assumed)?.ok_or_else(solved)?;
        drop(all);
        // The first core is often tiny, and a solver that knows nothing else is quicker.
        let Some(mut few) = self.assuming(fixed, assumed)? else { return Ok(false) };
        sift(assumed, |kept| core(&mut few, kept)).map(|()| true)
    }

    fn assuming(&self, fixed: &[Switch], assumed: &[Switch]) -> Result<Option<Inquiry<'_>>, Halt> {
        match Inquiry::new(&self.with_only(fixed, assumed)?, self.budget) {
            Ok(inquiry) => Ok(Some(inquiry).filter(Inquiry::is_incremental)),
            // A rule that is only assumed narrows no domain, so an unknown may be too wide now.
            Err(Halt::Mistake(_)) => Ok(None),
            Err(halt) => Err(halt),
        }
    }

    fn can_hold(&self, fixed: &[Switch]) -> Result<bool, Halt> {
        let mut is_solved = false;
        enumerate(&self.with_only(fixed, &[])?, self.budget, &mut 0, &mut |_| {
            is_solved = true;
            ControlFlow::Break(())
        })?;
        Ok(is_solved)
    }

    /// The model with `fixed` switched on, `assumed` left open, and all other rules off.
    pub(super) fn with_only(&self, fixed: &[Switch], assumed: &[Switch]) -> Result<Flat, Limit> {
        let mut meter = Meter::new(self.budget);
        meter.hold(self.flat.bytes)?;
        let Flat { source, domains, decisions, constraints, origins, .. } = self.flat;
        let mut flat = Flat::new(source.clone());
        (flat.domains, flat.decisions) = (domains.clone(), decisions.clone());
        // A refusal needs only the place of its rule.
        let place = |it: &Origin| Origin { name: it.name.clone(), binding: Vec::new(), ..*it };
        flat.origins = origins.iter().map(place).collect();
        let mut guards = vec![Lit::TRUE; flat.origins.len()];
        for (switches, least, most) in [(&*self.switches, 0, 0), (fixed, 1, 1), (assumed, 0, 1)] {
            for &Switch { is_on, origin } in switches {
                flat.domains[is_on.var.index()] = Domain::range(least, most);
                guards[origin] = flat.is(is_on.var, 1);
            }
        }
        for (mut constraint, origin) in constraints.iter().cloned() {
            meter.work(1 + constraint.size())?;
            let guard = match &mut constraint {
                // These have their switches within them, or else define what other rules may share.
                Constraint::Clause(_)
                | Constraint::Connected(_)
                | Constraint::Acyclic(_)
                | Constraint::Sizes(_) => Lit::TRUE,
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
                    distinct_if(guard, &vars, &flat, &mut meter)?
                }
                constraint => vec![constraint],
            };
            flat.constraints.extend(parts.into_iter().map(|part| (part, origin)));
        }
        Ok(Flat { bytes: meter.bytes(), ..flat })
    }
}

/// Under a guard, each value is taken at most once, and at least once if there are none to spare.
fn distinct_if(
    when: Lit,
    vars: &[Var],
    flat: &Flat,
    meter: &mut Meter,
) -> Result<Vec<Constraint>, Limit> {
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    for &var in vars.iter().sorted() {
        meter.hold(flat.domain(var).size() as usize * CLAIM_BYTES)?;
        flat.domain(var).values().for_each(|value| by_value.entry(value).or_default().push(var));
    }
    let mut parts = Vec::new();
    for (&value, rivals) in &by_value {
        meter.work(rivals.len())?;
        let terms = rivals.iter().map(|&var| (Atom::Is(var, value), 1)).collect();
        let sum = Linear { terms, constant: -1 };
        parts.push(Constraint::Linear { when, sum, relation: Relation::AtMostZero });
        if by_value.len() == vars.len() {
            let taken = rivals.iter().map(|&var| flat.is(var, value));
            parts.push(Constraint::Clause(taken.chain([!when]).collect()));
        }
    }
    parts.extend((by_value.len() < vars.len()).then(|| Constraint::Clause(vec![!when])));
    Ok(parts)
}

/// Those of the switches that the proof has used, if they cannot all be on.
fn core(inquiry: &mut Inquiry<'_>, assumed: &[Switch]) -> Result<Option<Vec<Switch>>, Halt> {
    let lits = assumed.iter().map(|switch| switch.is_on).collect_vec();
    let Reply::Core(core) = inquiry.ask(&lits, u64::MAX)? else { return Ok(None) };
    let mut core = core.into_iter().peekable();
    Ok(Some(assumed.iter().copied().filter(|it| core.next_if_eq(&it.is_on).is_some()).collect()))
}
