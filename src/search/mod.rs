//! The general search engine: any flat model, by propagation and clause learning.
//!
//! Each constraint becomes clauses where those are few, and otherwise a propagator that gives a
//! reason for all it infers. From the reasons behind a dead end the solver learns a new clause, so
//! it does not meet that dead end again.

mod branching;
mod cadical;
mod cage;
mod connected;
mod count;
mod distinct;
mod fact;
mod formula;
mod inequality;
mod linear;
mod narrow;
mod numbers;
mod objective;
mod pumpkin;
mod sequence;
mod solver;
#[cfg(test)]
mod tests;
mod totalizer;
mod trail;

use itertools::Itertools;

use self::cadical::Cadical;
use self::cage::{Cage, Houses};
use self::formula::Formula;
use self::numbers::Numbers;
use self::pumpkin::Pumpkin;
use self::solver::Solver;
use crate::budget::{Budget, Limit};
use crate::flat::{Constraint, Flat, Lit, Progress, Relation, Visitor};
use crate::record::Halt;

/// Visits each solution once, whatever its cost, until the visitor has had enough.
pub(crate) fn enumerate(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut Visitor<'_>,
) -> Result<(), Halt> {
    let (formula, numbers) = translate(flat, budget)?;
    let mut solver: Box<dyn Solver> = match Cadical::new(&formula) {
        Some(solver) => Box::new(solver),
        None => Box::new(Pumpkin::new(formula)),
    };
    let outcome = visit_all(&mut *solver, &numbers, flat, visit);
    *nodes += solver.conflicts();
    Ok(outcome?)
}

/// Minimises the cost. On success `progress.best` is optimal, or `None` if there is no solution.
pub(crate) fn optimise(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    progress: &mut Progress,
) -> Result<(), Halt> {
    let objective = flat.objective.as_ref().expect("only a model with an objective is optimised");
    let (formula, numbers) = translate(flat, budget)?;
    let mut solver = Pumpkin::new(formula);
    let outcome = objective::minimise(&mut solver, &numbers, flat, objective, progress);
    *nodes += solver.conflicts();
    outcome
}

fn visit_all(
    solver: &mut dyn Solver,
    numbers: &Numbers,
    flat: &Flat,
    visit: &mut Visitor<'_>,
) -> Result<(), Limit> {
    while let Some(assignment) = solver.solve()? {
        let values = numbers.values(&assignment);
        if visit(&values).is_break() {
            break;
        }
        let differs = flat.decisions.iter().map(|&var| !numbers.of(var).is(values[var.index()]));
        solver.require(&differs.collect_vec());
    }
    Ok(())
}

fn translate<'a>(flat: &Flat, budget: Budget<'a>) -> Result<(Formula<'a>, Numbers), Halt> {
    let mut formula = Formula::new(budget);
    let numbers = Numbers::new(&mut formula, flat, &narrow::domains(flat, budget)?)?;
    let houses = Houses::new(flat);
    for (constraint, origin) in &flat.constraints {
        formula.meter.status()?;
        post(&mut formula, &numbers, &houses, constraint)
            .map_err(|overflow| overflow.at(flat, *origin))?;
    }
    formula.meter.status()?;
    Ok((formula, numbers))
}

fn post(
    formula: &mut Formula<'_>,
    numbers: &Numbers,
    houses: &Houses,
    constraint: &Constraint,
) -> Result<(), linear::Overflow> {
    match constraint {
        Constraint::Clause(lits) => formula.clause(lits.iter().map(|&lit| numbers.fact(lit))),
        Constraint::Linear { when, sum, relation } => {
            let is_total = *when == Lit::TRUE && *relation == Relation::Zero;
            match is_total.then(|| Cage::of(sum, houses, numbers)).flatten() {
                Some(cage) => cage.post(formula),
                None => linear::post(formula, numbers, numbers.fact(*when), sum, *relation)?,
            }
        }
        Constraint::Distinct(vars) => distinct::post(formula, numbers, vars),
        Constraint::Sequence(sequence) => sequence::post(formula, numbers, sequence),
        Constraint::Trail(trail) => trail::post(formula, numbers, trail),
        Constraint::Connected(network) => connected::post(formula, numbers, network),
    }
    Ok(())
}
