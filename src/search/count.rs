//! How many of some facts hold. A small count is written as clauses, and a large one as a sum.

use itertools::Itertools;

use super::counter;
use super::fact::Fact;
use super::formula::Formula;
use super::inequality::{Inequality, Term};
use super::tallies::Count;

/// A count that needs more clauses than this is left to a propagator.
const MOST_CLAUSES: usize = 20;

/// If `guard` holds, at most `most` of the facts do.
pub(super) fn at_most(formula: &mut Formula, guard: Fact, facts: &[Fact], most: i64) {
    if formula.meter.work(facts.len()).is_err() {
        return;
    }
    let Count { facts: open, offset } = Count::of(facts, 0);
    match usize::try_from(most - offset) {
        Err(_) => formula.clause([!guard]),
        Ok(most) if most >= open.len() => {}
        Ok(1) if guard == Fact::TRUE && has_few_subsets(open.len(), 2) => formula.group(&open),
        Ok(most) if most == 0 || has_few_subsets(open.len(), most + 1) => {
            for too_many in open.iter().combinations(most + 1) {
                formula.clause(too_many.into_iter().map(|&fact| !fact).chain([!guard]));
            }
        }
        Ok(most) => {
            if guard != Fact::TRUE
                && let Some(holds) = counter::at_most(formula, &open, most)
            {
                return formula.clause([!guard, holds]);
            }
            let terms = open.into_iter().map(|fact| Term::Flag(1, fact)).collect();
            formula.inequality(Inequality::new(guard, terms, most as i64));
        }
    }
}

/// If `guard` holds, at least `least` of the facts do.
pub(super) fn at_least(formula: &mut Formula, guard: Fact, facts: &[Fact], least: i64) {
    let opposites = facts.iter().map(|&fact| !fact).collect_vec();
    at_most(formula, guard, &opposites, facts.len() as i64 - least);
}

pub(super) fn exactly_one(formula: &mut Formula, facts: &[Fact]) {
    formula.clause(facts.iter().copied());
    at_most(formula, Fact::TRUE, facts, 1);
}

/// New facts, of which exactly one holds.
pub(super) fn choice(formula: &mut Formula, options: usize) -> Vec<Fact> {
    match options {
        1 => vec![Fact::TRUE],
        2 => {
            let second = formula.flag();
            vec![!second, second]
        }
        _ => {
            let flags = (0..options).map(|_| formula.flag()).collect_vec();
            exactly_one(formula, &flags);
            flags
        }
    }
}

fn has_few_subsets(members: usize, size: usize) -> bool {
    let grow = |subsets: usize, taken: usize| {
        Some(subsets * (members - taken) / (taken + 1)).filter(|&more| more <= MOST_CLAUSES)
    };
    (0..size.min(members - size)).try_fold(1, grow).is_some()
}
