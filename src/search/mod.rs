//! The general search engine: any flat model, by propagation and clause learning.
//!
//! The model is first put in a solver's terms, as a [`Formula`]. From the reasons behind each dead
//! end the solver then learns a clause, so that it does not meet that dead end again.
//!
//! | Stage | Modules |
//! |---|---|
//! | variables | [`narrow`], [`numbers`], [`fact`] |
//! | constraints | [`linear`], [`count`], [`counter`], [`cage`], [`distinct`], [`sequence`], [`trail`], [`connected`], [`island`], [`acyclic`], [`sizes`], [`disjoint`], [`machine`] |
//! | solving, if clauses can say it all | [`small`], [`cadical`](mod@cadical), [`totalizer`] |
//! | solving, with wide variables or large weights | [`pumpkin`], [`branching`], [`inequality`] |
//! | optimising | [`objective`], [`ceiling`], [`cliques`], [`relaxation`] |
//! | naming the rules at fault | [`conflict`] |
//! | many questions of one model | [`inquiry`] |
//! | solving as a person would | [`deduction`], [`reasons`] |

mod acyclic;
mod branching;
mod cadical;
mod cage;
mod ceiling;
mod cliques;
mod conflict;
mod connected;
mod count;
mod counter;
mod deduction;
mod disjoint;
mod distinct;
mod fact;
mod formula;
mod inequality;
mod inquiry;
mod island;
mod linear;
mod machine;
mod narrow;
mod numbers;
mod objective;
mod planner;
mod pumpkin;
mod reasons;
mod relaxation;
mod sequence;
mod sizes;
mod small;
mod solver;
mod tallies;
#[cfg(test)]
mod tests;
mod totalizer;
mod trail;

use itertools::Itertools;

use self::cadical::Cadical;
use self::cage::{Cage, Houses};
use self::ceiling::Ceiling;
use self::fact::{Assignment, Fact};
use self::formula::Formula;
use self::linear::{Overflow, Sum};
use self::numbers::Numbers;
use self::pumpkin::Pumpkin;
use self::relaxation::Relaxation;
use self::solver::Solver;
pub(crate) use conflict::minimise_conflict;
pub(crate) use deduction::{Deduction, Reach, SEARCH, deduce};
pub(crate) use inquiry::{Inquiry, Reply};
pub(crate) use planner::plan;
pub(crate) use reasons::Reasons;

use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Constraint, Domain, Flat, Lit, Progress, Relation, Visitor};
use crate::record::Halt;

/// Visits each solution once, whatever its cost, until the visitor has had enough.
pub(crate) fn enumerate(
    flat: &Flat,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut Visitor<'_>,
) -> Result<(), Halt> {
    let (formula, numbers) = translate(flat, budget)?;
    let other = |solution: &Assignment| differs(flat, &numbers, &numbers.values(solution));
    if let Some((solution, conflicts)) = small::sole_solution(&formula, other) {
        *nodes += conflicts;
        solution.iter().for_each(|solution| _ = visit(&numbers.values(solution)));
        return Ok(());
    }
    let mut solver: Box<dyn Solver> = match Cadical::new(&formula) {
        Some(solver) => Box::new(solver),
        None => Box::new(for_arithmetic(flat, &numbers, formula)),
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
    let (formula, numbers) = translate(flat, budget)?;
    objective::minimise(flat, &numbers, formula, budget, nodes, progress)
}

/// When optimal solutions are counted, the cost is bounded as it was in the optimisation.
fn for_arithmetic(flat: &Flat, numbers: &Numbers, mut formula: Formula) -> Pumpkin {
    let held = flat.held_cost.as_ref().and_then(|cost| Sum::new(numbers, cost, 1).ok());
    let Some((limit, cost)) = held.and_then(|sum| Some((sum.limit()?, sum))) else {
        return Pumpkin::new(formula);
    };
    let relaxation = Relaxation::new(flat, numbers, &mut formula, &cost);
    let mut ceiling = Ceiling::new(formula, cost.terms, relaxation);
    ceiling.set(Fact::TRUE, limit);
    ceiling.solver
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
        solver.require(&differs(flat, numbers, &values));
    }
    Ok(())
}

/// The clause that rules out just the solution with these values.
fn differs(flat: &Flat, numbers: &Numbers, values: &[i64]) -> Vec<Fact> {
    flat.decisions.iter().map(|&var| !numbers.of(var).is(values[var.index()])).collect()
}

fn translate(flat: &Flat, budget: Budget<'_>) -> Result<(Formula, Numbers), Halt> {
    let mut meter = Meter::new(budget);
    meter.hold(flat.bytes)?;
    let domains = narrow::domains(flat, &mut meter)?;
    translate_within(flat, domains, meter)
}

fn translate_within(
    flat: &Flat,
    domains: Vec<Domain>,
    meter: Meter,
) -> Result<(Formula, Numbers), Halt> {
    let mut formula = Formula::new(meter);
    let numbers = Numbers::new(&mut formula, flat, &domains)?;
    drop(domains);
    let houses = Houses::new(flat);
    for (constraint, origin) in flat.constraints.iter().sorted_by_key(|entry| turn(&entry.0)) {
        // Any constraint but a clause may go through all the values of its variables.
        match constraint {
            Constraint::Clause(lits) => formula.meter.work(lits.len())?,
            _ => formula.meter.check()?,
        }
        post(&mut formula, &numbers, &houses, constraint)
            .map_err(|overflow| overflow.at(flat, *origin))?;
    }
    if flat.objective.is_some() || flat.held_cost.is_some() {
        cliques::post(&mut formula, &numbers, flat);
    }
    formula.meter.status()?;
    Ok((formula, numbers))
}

/// A constraint is posted after those whose [`tallies`] it can use.
fn turn(constraint: &Constraint) -> u8 {
    match constraint {
        Constraint::Trail(_) => 0,
        Constraint::Connected(_) => 2,
        _ => 1,
    }
}

fn post(
    formula: &mut Formula,
    numbers: &Numbers,
    houses: &Houses,
    constraint: &Constraint,
) -> Result<(), Overflow> {
    match constraint {
        Constraint::Clause(lits) => formula.clause(lits.iter().map(|&lit| numbers.fact(lit))),
        Constraint::Linear { when, sum, relation } => {
            let is_total = *when == Lit::TRUE && *relation == Relation::Zero;
            match is_total.then(|| Cage::of(sum, houses, numbers)).flatten() {
                Some(cage) => cage.post(formula),
                None => linear::post(formula, numbers, numbers.fact(*when), sum, *relation)?,
            }
        }
        Constraint::Disjoint(tasks) => disjoint::post(formula, numbers, tasks)?,
        Constraint::Distinct(vars) => distinct::post(formula, numbers, vars),
        Constraint::Sequence(sequence) => sequence::post(formula, numbers, sequence),
        Constraint::Trail(trail) => trail::post(formula, numbers, trail),
        Constraint::Connected(network) => connected::post(formula, numbers, network),
        Constraint::Acyclic(graph) => formula.forest(acyclic::Forest::new(numbers, graph)),
        Constraint::Sizes(sizes) => formula.measure(sizes::Measure::new(numbers, sizes)),
    }
    Ok(())
}
