//! Optimising, as a series of questions: is there a solution that costs at most this much?
//!
//! Each yes doubles the next improvement that is asked for, so a wide range is crossed in few
//! steps. Each no is a proved bound, and the asking starts small again. All questions go to one
//! solver, which keeps what it has learnt.

use super::cadical::Cadical;
use super::ceiling::Ceiling;
use super::fact::Assignment;
use super::formula::Formula;
use super::inequality::Term;
use super::linear::{Overflow, Sum};
use super::numbers::Numbers;
use super::relaxation::Relaxation;
use super::solver::Solver;
use super::tallies::Count;
use crate::budget::{Budget, Limit};
use crate::flat::{Flat, Objective, Progress};
use crate::record::Halt;

/// A count of more facts than this takes too many clauses.
const MOST_COUNTED: usize = 1000;

/// The first improvement asked for is this fraction of the way to the bound.
const FIRST_STEP: i64 = 8;

/// Who answers the questions.
enum Oracle {
    /// The cost is `unit` times the sum of `offset` and the terms.
    Clauses {
        solver: Box<Cadical>,
        terms: Vec<Term>,
        offset: i64,
        unit: i64,
    },
    Bounds(Box<Ceiling>),
}

impl Oracle {
    /// A cost that is a count, or one small variable, gains little from a relaxation at each node.
    fn new(formula: Formula, cost: &Sum, relaxation: Option<Relaxation>) -> Self {
        let simple = match (cost.as_count(), &cost.terms[..]) {
            (Some((unit, facts)), _) if facts.len() <= MOST_COUNTED => {
                let Count { facts, offset } = formula.tallies.restate(&facts);
                Some((facts.into_iter().map(|fact| Term::Flag(1, fact)).collect(), offset, unit))
            }
            (_, [Term::Table(_)]) => Some((cost.terms.clone(), 0, 1)),
            _ => None,
        };
        if let Some((terms, offset, unit)) = simple
            && let Some(solver) = Cadical::new(&formula)
        {
            return Self::Clauses { solver: Box::new(solver), terms, offset, unit };
        }
        Self::Bounds(Box::new(Ceiling::new(formula, cost.terms.clone(), relaxation)))
    }

    /// A solution in which the cost's terms add up to at most `limit`.
    fn ask(&mut self, limit: i64) -> Result<Option<Assignment>, Limit> {
        match self {
            Self::Bounds(ceiling) => ceiling.ask(limit),
            Self::Clauses { solver, terms, offset, unit } => match limit / *unit - *offset {
                ..0 => Ok(None),
                limit => solver.solve_within(terms, limit),
            },
        }
    }

    fn conflicts(&self) -> u64 {
        match self {
            Self::Clauses { solver, .. } => solver.conflicts(),
            Self::Bounds(ceiling) => ceiling.solver.conflicts(),
        }
    }
}

pub(super) fn minimise(
    flat: &Flat,
    numbers: &Numbers,
    mut formula: Formula,
    budget: Budget<'_>,
    nodes: &mut u64,
    progress: &mut Progress,
) -> Result<(), Halt> {
    let Objective { cost: linear, origin, .. } = flat.objective.as_ref().expect("there is a cost");
    let cost = Sum::new(numbers, linear, 1).map_err(|overflow| overflow.at(flat, *origin))?;
    let least =
        i64::try_from(cost.least).ok().filter(|least| least.checked_add(cost.span).is_some());
    let least = least.ok_or_else(|| Overflow.at(flat, *origin))?;
    let mut relaxation = Relaxation::new(flat, numbers, &mut formula, &cost);
    let relaxed = relaxation.as_mut().and_then(Relaxation::root_bound).unwrap_or(0);
    let mut oracle = Oracle::new(formula, &cost, relaxation);

    progress.bound = Some(least + relaxed.clamp(0, cost.span.into()) as i64);
    let outcome = close_gap(least + cost.span, budget, progress, |target| {
        let values = oracle.ask(target - least)?.map(|assignment| numbers.values(&assignment));
        Ok(values.map(|values| (linear.value(&values) as i64, values)))
    });
    *nodes += oracle.conflicts();
    Ok(outcome?)
}

/// Brings the best cost down from `most`, and the bound up, until they meet. `ask` gives a solution
/// that costs at most its argument, with that cost.
fn close_gap(
    most: i64,
    budget: Budget<'_>,
    progress: &mut Progress,
    mut ask: impl FnMut(i64) -> Result<Option<(i64, Vec<i64>)>, Limit>,
) -> Result<(), Limit> {
    budget.show(None, progress.bound);
    let Some((mut best, values)) = ask(most)? else { return Ok(()) };
    progress.best = Some(values);
    let gap = |best: i64, progress: &Progress| {
        best - progress.bound.expect("it starts from the relaxation")
    };
    let mut step = gap(best, progress) / FIRST_STEP;
    while let gap @ 1.. = gap(best, progress) {
        budget.show(Some(best), progress.bound);
        step = step.clamp(1, gap - gap / 2);
        match ask(best - step)? {
            Some((cost, values)) => {
                (best, progress.best, step) = (cost, Some(values), step.saturating_mul(2))
            }
            None => (progress.bound, step) = (Some(best - step + 1), 1),
        }
    }
    budget.show(Some(best), progress.bound);
    Ok(())
}
