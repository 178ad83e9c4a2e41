//! The general search engine: any flat model, by propagation and clause learning.
//!
//! Each constraint becomes clauses where those are few, and otherwise a propagator that gives a
//! reason for all it infers. From the reasons behind a dead end the solver learns a new clause, so
//! it does not meet that dead end again.

mod branching;
mod connected;
mod count;
mod distinct;
mod inequality;
mod linear;
mod narrow;
mod numbers;
mod objective;
mod sequence;
mod solver;
#[cfg(test)]
mod tests;
mod trail;

use numbers::Numbers;
use solver::Solver;

use crate::budget::Budget;
use crate::flat::{Constraint, Flat, Progress, Visitor};
use crate::record::Halt;

/// Visits each solution once, whatever its cost, until the visitor has had enough.
pub(crate) fn enumerate(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut Visitor<'_>,
) -> Result<(), Halt> {
    with_model(flat, budget, nodes, |solver, numbers| {
        while let Some(values) = solver.solve(None, |solution| numbers.values(solution))? {
            if visit(&values).is_break() {
                break;
            }
            solver
                .clause(flat.decisions.iter().map(|&var| !numbers.of(var).is(values[var.index()])));
        }
        Ok(())
    })
}

/// Minimises the cost. On success `progress.best` is optimal, or `None` if there is no solution.
pub(crate) fn optimise(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    progress: &mut Progress,
) -> Result<(), Halt> {
    let objective = flat.objective.as_ref().expect("only a model with an objective is optimised");
    with_model(flat, budget, nodes, |solver, numbers| {
        objective::minimise(solver, numbers, flat, objective, progress)
    })
}

/// Posts the model and runs a search on it. The nodes are counted however that ends.
fn with_model(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    search: impl FnOnce(&mut Solver<'_>, &Numbers) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let solver = &mut Solver::new(budget);
    let numbers = &Numbers::new(solver, flat, &narrow::domains(flat, budget)?)?;
    for (constraint, origin) in &flat.constraints {
        solver.within_budget()?;
        match constraint {
            Constraint::Clause(lits) => solver.clause(lits.iter().map(|&lit| numbers.fact(lit))),
            Constraint::Linear { when, sum, relation } => {
                linear::post(solver, numbers, numbers.fact(*when), sum, *relation)
                    .map_err(|overflow| overflow.at(flat, *origin))?;
            }
            Constraint::Distinct(vars) => distinct::post(solver, numbers, vars),
            Constraint::Sequence(sequence) => sequence::post(solver, numbers, sequence),
            Constraint::Trail(trail) => trail::post(solver, numbers, trail),
            Constraint::Connected(network) => connected::post(solver, numbers, network),
        }
    }
    let outcome = search(solver, numbers);
    *nodes += solver.nodes();
    outcome
}
