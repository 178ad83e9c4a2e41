//! A first try at a small formula, by a [`learner`] that costs next to nothing to start.
//!
//! Loading a 9x9 Sudoku into CaDiCaL takes longer than solving it. So a formula of clauses and
//! at-most-one groups gets a few conflicts here first. That counts only if it leaves one solution or
//! none, as a published puzzle does, so which of several solutions comes first never depends on it.

mod learner;

use learner::{Learner, Literal};

use super::fact::{Assignment, Fact, Test};
use super::formula::Formula;
use super::inequality::{Inequality, Term};

/// Within these, a try takes some milliseconds at most, and so need not look at the clock.
const MOST_FLAGS: usize = 2048;
const MOST_CLAUSES: usize = 20_000;
const MOST_CONFLICTS: u64 = 500;

/// The one solution or none, and the conflicts that it took to prove that. `None` if it was not proved.
/// `differs` gives the clause that any other solution would meet.
pub(super) fn sole_solution(
    formula: &Formula,
    differs: impl Fn(&Assignment) -> Vec<Fact>,
) -> Option<(Option<Assignment>, u64)> {
    let mut learner = load(formula)?;
    if !learner.solve(MOST_CONFLICTS)? {
        return Some((None, learner.conflicts));
    }
    let positions = (0..formula.variables.len()).map(|flag| learner.holds(2 * flag).into());
    let solution = Assignment(positions.collect());
    learner.require(differs(&solution).into_iter().map(literal));
    (!learner.solve(MOST_CONFLICTS)?).then_some((Some(solution), learner.conflicts))
}

fn load(formula: &Formula) -> Option<Learner> {
    let Formula { variables, inequalities, pieces, forests, measures, .. } = formula;
    let is_plain = pieces.is_empty() && forests.is_empty() && measures.is_empty();
    if variables.len() > MOST_FLAGS || !is_plain || !formula.has_only_flags() {
        return None;
    }
    let mut learner = Learner::new(variables.len());
    for inequality in inequalities {
        learner.at_most_one(group(inequality)?.into_iter());
    }
    learner.require([literal(Fact::TRUE)].into_iter());
    let mut clauses = formula.clauses();
    for clause in clauses.by_ref().take(MOST_CLAUSES) {
        learner.require(clause.iter().copied().map(literal));
    }
    clauses.next().is_none().then_some(learner)
}

/// Its literals, if all that it says is that at most one of them holds.
fn group(Inequality { guard, terms, limit, .. }: &Inequality) -> Option<Vec<Literal>> {
    let member = |(_, term): &(i64, Term)| match *term {
        Term::Flag(1, fact) => Some(literal(fact)),
        _ => None,
    };
    (*guard == Fact::TRUE && *limit == 1).then(|| terms.iter().map(member).collect())?
}

fn literal(fact: Fact) -> Literal {
    2 * fact.variable as usize + usize::from(fact.test != Test::Above)
}
