//! Groups of unknowns that a model keeps apart two at a time.
//!
//! To see that ten neighbours need ten colours, or that a machine's tasks take as long as their total,
//! clause learning must try every order of them. So before an optimisation, such groups are found and
//! told what holds of them as a whole.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::Formula;
use super::machine;
use super::numbers::Numbers;
use crate::flat::{Atom, Constraint, Flat, Lit, Relation, Task, Var};

/// The look for cliques ends after this many pairs.
const MOST_PAIRS: usize = 3_000_000;

/// For each variable, those that it is kept apart from, and by how much if it is the lesser.
type Gaps = BTreeMap<Var, BTreeMap<Var, i64>>;

pub(super) fn post(formula: &mut Formula, numbers: &Numbers, flat: &Flat) {
    let stated = flat.constraints.iter().filter_map(|(constraint, _)| match constraint {
        Constraint::Distinct(vars) => Some(vars.clone()),
        _ => None,
    });
    for clique in cliques(&unequal(flat)).into_iter().chain(stated) {
        spread(formula, numbers, &clique);
    }
    let gaps = either_first(flat);
    for clique in cliques(&gaps) {
        let task = |&start: &Var| {
            let length = *clique.iter().filter_map(|other| gaps[&start].get(other)).min()?;
            Some(Task { start, length })
        };
        machine::post(formula, numbers, clique.iter().filter_map(task));
    }
}

/// Of k different numbers, one is not among the k − 1 lowest values, and one not among the highest.
fn spread(formula: &mut Formula, numbers: &Numbers, vars: &[Var]) {
    let claims = numbers.claims(vars).filter(|_| formula.meter.check().is_ok());
    if let Some((claims, others)) = claims.zip(vars.len().checked_sub(1)) {
        formula.clause(claims.iter().skip(others).flat_map(|claim| &claim.1).copied());
        formula.clause(claims.iter().rev().skip(others).flat_map(|claim| &claim.1).copied());
    }
}

/// The pairs that have a clause against each value that they could share.
fn unequal(flat: &Flat) -> Gaps {
    let clashes = flat.constraints.iter().filter_map(|(constraint, _)| match constraint {
        Constraint::Clause(lits) => match lits[..] {
            [a, b] if !a.is_equal && !b.is_equal && a.value == b.value && a.var < b.var => {
                Some((a.var, b.var, a.value)).filter(|_| flat.domain(a.var).size() > 2)
            }
            _ => None,
        },
        _ => None,
    });
    let mut gaps = Gaps::new();
    for pair in clashes.sorted().dedup().collect_vec().chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (a, b, _) = pair[0];
        let is_barred = |value| pair.binary_search(&(a, b, value)).is_ok();
        let mut shared = flat.domain(a).values().filter(|&value| flat.domain(b).contains(value));
        if flat.domain(a).size() <= 2 * pair.len() as u64 && shared.all(is_barred) {
            gaps.entry(a).or_default().insert(b, 1);
            gaps.entry(b).or_default().insert(a, 1);
        }
    }
    gaps
}

/// The pairs with `a + gap <= b` if some literal holds, and the reverse if it does not.
fn either_first(flat: &Flat) -> Gaps {
    let mut orders = FxHashMap::<(Lit, Var, Var), i64>::default();
    for (constraint, _) in &flat.constraints {
        if let Constraint::Linear { when, sum, relation: Relation::AtMostZero } = constraint
            && let [(Atom::Var(a), 1), (Atom::Var(b), -1)] | [(Atom::Var(b), -1), (Atom::Var(a), 1)] =
                sum.terms[..]
            && sum.constant > 0
        {
            let gap = orders.entry((*when, a, b)).or_default();
            *gap = sum.constant.max(*gap);
        }
    }
    let mut gaps = Gaps::new();
    for (&(when, a, b), &gap) in &orders {
        if orders.contains_key(&(!when, b, a)) {
            let least = gaps.entry(a).or_default().entry(b).or_insert(gap);
            *least = gap.min(*least);
        }
    }
    gaps
}

/// Grows a clique from each variable, taking the neighbours with the most neighbours first.
fn cliques(gaps: &Gaps) -> BTreeSet<Vec<Var>> {
    let (mut cliques, mut is_done, mut pairs) = (BTreeSet::new(), BTreeSet::new(), 0);
    for (&seed, neighbours) in gaps {
        if pairs > MOST_PAIRS || is_done.contains(&seed) {
            continue;
        }
        let mut clique = vec![seed];
        for &next in neighbours.keys().sorted_by_key(|next| Reverse(gaps[next].len())) {
            pairs += clique.len();
            if clique.iter().all(|member| gaps[&next].contains_key(member)) {
                clique.push(next);
            }
        }
        // A member with no other neighbours would only grow the same clique.
        is_done.extend(clique.iter().copied().filter(|it| gaps[it].len() < clique.len()));
        clique.sort();
        cliques.extend((clique.len() > 2).then_some(clique));
    }
    cliques
}
