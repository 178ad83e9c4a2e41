//! A first try at a small formula, by a [`learner`] that costs next to nothing to start.
//!
//! Loading a 9x9 Sudoku into CaDiCaL takes longer than solving it. So a formula of clauses,
//! at-most-one groups and perhaps one connected piece gets a few conflicts here first. That counts only
//! if it leaves one solution or none, as a published puzzle does, so which of several solutions comes
//! first never depends on it.

mod learner;

use learner::{Learner, Literal};

use super::connected::OnePiece;
use super::fact::{Assignment, Fact, Test};
use super::formula::{Formula, Statement};
use super::inequality::{Inequality, Term};

/// Within these, a try takes some milliseconds at most, and so need not look at the clock.
const MOST_FLAGS: usize = 2048;
const MOST_CLAUSES: usize = 20_000;
const MOST_CONFLICTS: u64 = 500;

/// A round of cuts starts the search again, so it leaves this many conflicts fewer.
const CONFLICTS_A_CUT: u64 = 10;

/// The one solution or none, and the conflicts that it took to prove that. `None` if it was not proved.
/// `differs` gives the clause that any other solution would meet.
pub(super) fn sole_solution(
    formula: &Formula,
    differs: impl Fn(&Assignment) -> Vec<Fact>,
) -> Option<(Option<Assignment>, u64)> {
    let (mut learner, mut pieces) = (load(formula)?, formula.pieces.clone());
    let mut most = MOST_CONFLICTS;
    let Some(solution) = solve(&mut learner, &mut pieces, &mut most)? else {
        return Some((None, learner.conflicts));
    };
    learner.require(differs(&solution).into_iter().map(literal));
    solve(&mut learner, &mut pieces, &mut most)?
        .is_none()
        .then_some((Some(solution), learner.conflicts))
}

/// A solution or none, unless the conflicts come to `most`. An answer that falls to pieces is cut off.
fn solve(
    learner: &mut Learner,
    pieces: &mut [OnePiece],
    most: &mut u64,
) -> Option<Option<Assignment>> {
    while learner.solve(*most)? {
        let answer = Assignment(learner.values().map(i32::from).collect());
        let mut is_whole = true;
        for piece in &mut *pieces {
            let cut_off = |cut: &[Fact]| {
                learner.require(cut.iter().copied().map(literal));
                is_whole = false;
                Ok(())
            };
            piece.cuts(&answer, cut_off).ok()?;
        }
        if is_whole {
            return Some(Some(answer));
        }
        *most = most.checked_sub(CONFLICTS_A_CUT).filter(|&most| most > learner.conflicts)?;
    }
    Some(None)
}

fn load(formula: &Formula) -> Option<Learner> {
    let Formula { variables, inequalities, pieces, forests, measures, .. } = formula;
    let is_small = |piece: &OnePiece| piece.size() <= MOST_FLAGS;
    let is_plain = pieces.len() <= 1
        && pieces.iter().all(is_small)
        && forests.is_empty()
        && measures.is_empty();
    if variables.len() > MOST_FLAGS || !is_plain || !formula.has_only_flags() {
        return None;
    }
    let groups: Vec<_> = inequalities.iter().map(group).collect::<Option<_>>()?;
    let (mut learner, mut statements) = (Learner::new(variables.len()), formula.statements());
    groups.into_iter().for_each(|group| learner.at_most_one(group.into_iter()));
    learner.require([literal(Fact::TRUE)].into_iter());
    for statement in statements.by_ref().take(MOST_CLAUSES) {
        match statement {
            Statement::AtLeastOne(facts) => learner.require(facts.iter().copied().map(literal)),
            Statement::AtMostOne(facts) => learner.at_most_one(facts.iter().copied().map(literal)),
        }
    }
    statements.next().is_none().then_some(learner)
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
