//! How many of some facts hold. A small count is written as clauses, and a large one as a sum.

use itertools::Itertools;

use super::inequality::{Inequality, Term};
use super::solver::{Fact, Solver};

/// A count that needs more clauses than this is left to a propagator.
const MOST_CLAUSES: usize = 20;

/// If `guard` holds, at most `most` of the facts do.
pub(super) fn at_most(solver: &mut Solver<'_>, guard: Fact, facts: &[Fact], most: i64) {
    let certain = facts.iter().filter(|&&fact| fact == Fact::constant(true)).count();
    let is_open = |fact: &Fact| *fact != Fact::constant(true) && *fact != Fact::constant(false);
    let open = facts.iter().copied().filter(is_open).collect_vec();
    match usize::try_from(most - certain as i64) {
        Err(_) => solver.clause([!guard]),
        Ok(most) if most >= open.len() => {}
        Ok(most) if most == 0 || has_few_subsets(open.len(), most + 1) => {
            for too_many in open.iter().combinations(most + 1) {
                solver.clause(too_many.into_iter().map(|&fact| !fact).chain([!guard]));
            }
        }
        Ok(most) => {
            let terms = open.into_iter().map(|fact| Term::Flag(1, fact)).collect();
            solver.add(Inequality::new(guard, terms, most as i64));
        }
    }
}

/// If `guard` holds, at least `least` of the facts do.
pub(super) fn at_least(solver: &mut Solver<'_>, guard: Fact, facts: &[Fact], least: i64) {
    let opposites = facts.iter().map(|&fact| !fact).collect_vec();
    at_most(solver, guard, &opposites, facts.len() as i64 - least);
}

pub(super) fn exactly_one(solver: &mut Solver<'_>, facts: &[Fact]) {
    solver.clause(facts.iter().copied());
    at_most(solver, Fact::constant(true), facts, 1);
}

/// New facts, of which exactly one holds.
pub(super) fn choice(solver: &mut Solver<'_>, options: usize) -> Vec<Fact> {
    match options {
        1 => vec![Fact::constant(true)],
        2 => {
            let second = solver.flag();
            vec![!second, second]
        }
        _ => {
            let flags = (0..options).map(|_| solver.flag()).collect_vec();
            exactly_one(solver, &flags);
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
