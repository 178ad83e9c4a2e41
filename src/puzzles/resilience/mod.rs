//! Resilience: the least d for which R(d) = φ(d)/(d − 1) is strictly below a threshold.
//!
//! Both engines answer with the prime factors of d, from which φ(d) follows, and [`check`] works out
//! R(d) from them in big integers.

mod check;
mod factors;
mod fraction;
mod logarithms;
mod read;
mod search;

pub(crate) use check::Denominator;
pub(crate) use factors::Factors;
pub(crate) use read::whole_number;
pub(crate) use search::record_lows;

use super::{Hooks, Solver};
use crate::budget::Budget;
use crate::engine::{self, Route};
use crate::instance::{Instance, Value};
use crate::record::{Engine, Halt, Record, Solution, Status, abridged};

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Native(solve),
    notation: Some(read::NOTATION),
    sketch: Some(sketch),
    ..Hooks::NOTHING
};

fn solve(
    instance: &Instance,
    route: Route,
    budget: Budget<'_>,
    record: &mut Record,
) -> Result<(), Halt> {
    let Some(threshold) = read::threshold(instance) else {
        record.status = Status::Infeasible;
        record.refutation = Some("R(d) is above 0 for every d".to_owned());
        return Ok(());
    };
    let factors = match route.engine {
        Engine::Milp => {
            let mut milp = engine::milp(None, budget, &mut record.stats);
            "logarithms".clone_into(&mut milp.stats.formulation);
            logarithms::least(&threshold, &mut milp)?
        }
        Engine::Search => search::least(&threshold, budget, &mut record.stats.nodes)?,
    };
    budget.check()?;
    let answer = check::check(factors, &threshold)
        .map_err(|why| Halt::Fault(format!("the checker refused an answer: {why}")))?;
    let values = answer.fields(budget)?;
    record.digits = Some(values[0].1.to_string().into());
    record.objective = i64::try_from(&answer.d).ok();
    record.solution = Some(Solution { values, ..Solution::default() });
    // There is only one least d. Saying so makes `compare` hold the two solutions to be equal.
    (record.status, record.unique) = (Status::Optimal, Some(true));
    Ok(())
}

fn sketch(_: &Instance, solution: &Solution) -> String {
    let field = |name| solution.get(name).expect("the solution is a denominator's fields");
    let power = |power: &Value| (power.members()[0].int() as u64, power.members()[1].int() as u32);
    let factors = Factors(field("factors").members().iter().map(power).collect());
    let share = field("resilience").to_string().split('/').map(abridged).collect::<Vec<_>>();
    let (d, decimal) = (field("d"), field("decimal"));
    format!("d = {d}\n  = {factors}\nR(d) = {} ≈ {decimal}\n", share.join(" / "))
}
