//! A model of moves by either engine, with every plan replayed by the judge.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::Route;
use crate::budget::Budget;
use crate::flat::{Pursuit, Walk};
use crate::instance::Instance;
use crate::language::{self, Machine, Program};
use crate::milp::{Formulation, StateGraph};
use crate::record::{Engine, Halt, Record, Solution, Status, Step};
use crate::search;

/// Up to this many reachable states, `graph` is the default.
const FEW_STATES: usize = 500_000;

pub(crate) enum Form {
    Graph(StateGraph),
    Unrolled,
}

/// The formulation to use. A horizon asks for `unrolled`, unless `graph` is named.
pub(crate) fn form(
    machine: &mut Machine<'_>,
    wanted: Option<Formulation>,
    horizon: Option<NonZeroUsize>,
    budget: Budget<'_>,
) -> Result<Form, Halt> {
    let most = match (wanted, horizon) {
        (Some(Formulation::Graph), _) => usize::MAX,
        (Some(Formulation::Unrolled), _) | (_, Some(_)) => return Ok(Form::Unrolled),
        _ => FEW_STATES,
    };
    Ok(StateGraph::of(machine, most, budget)?.map_or(Form::Unrolled, Form::Graph))
}

/// One instance of a model of moves.
pub(crate) struct Task<'a> {
    pub(crate) program: &'a Program,
    pub(crate) instance: &'a Instance,
    pub(crate) budget: Budget<'a>,
}

impl Task<'_> {
    pub(crate) fn solve(
        &self,
        route: Route,
        horizon: Option<NonZeroUsize>,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let budget = self.budget;
        let mut machine = Machine::new(self.program, self.instance, budget)?;
        let mut pursuit = Pursuit::default();
        let ending = match route.engine {
            Engine::Milp => {
                let mut milp = super::milp(None, budget, &mut record.stats);
                match form(&mut machine, route.formulation, horizon, budget)? {
                    Form::Graph(graph) => milp.least_flow(&graph, &mut pursuit),
                    Form::Unrolled => self.deepen(&mut machine, horizon, &mut milp, &mut pursuit),
                }
            }
            Engine::Search => {
                search::plan(&mut machine, budget, &mut record.stats.nodes, &mut pursuit)
            }
        };
        record.bound = pursuit.bound;
        let budget = budget.with_grace();
        let steps = |walk: Walk| Ok::<_, Halt>((machine.steps(&walk.states, budget)?, walk.cost));
        self.conclude(pursuit.best.map(steps).transpose()?, ending, record)
    }

    /// Writes into the record what is proved. `best` is a plan and its claimed cost, and it is the
    /// cheapest if `ending` is `Ok`.
    pub(crate) fn conclude(
        &self,
        best: Option<(Vec<Step>, i64)>,
        ending: Result<(), Halt>,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let (instance, budget) = (self.instance, self.budget.with_grace());
        if let Some((steps, claimed)) = best {
            let refused = |why| Halt::Fault(format!("the judge refused a plan: {why}"));
            let (plan, cost) =
                language::replay(self.program, instance, &steps, budget)?.map_err(refused)?;
            // Short of an optimum, an engine may have joined two states by a dearer move than it needed.
            if cost > claimed || cost < claimed && ending.is_ok() {
                return Err(refused(format!("it costs {cost}, not {claimed}")));
            }
            record.objective = Some(cost);
            record.solution = Some(Solution {
                values: Vec::new(),
                board: instance.board_size(),
                plan: Some(Arc::new(plan)),
            });
        }
        ending?;
        record.bound = record.objective;
        record.status =
            if record.solution.is_some() { Status::Optimal } else { Status::Infeasible };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;
    use crate::instance::Value;

    const STAIRS: &str = "state at: 0..4 = 0\nstate mark: 1..2 -> 0..4 = 0
action climb(k in 1..2) when at + k != 3 then at = at + k cost k * k
action note(i in 1..3) then mark[i] = at, mark[1] = 0 cost 2 - at
goal at = 4";

    fn judged(steps: &[(&str, i64)], claimed: i64) -> Record {
        let model = Model::parse("m.gw", STAIRS).unwrap();
        let step = |&(action, arg): &(&str, i64)| Step {
            action: action.into(),
            args: vec![Value::Int(arg)],
        };
        let mut record = Record::new(String::new(), "m".into(), Engine::Search);
        let best = Some((steps.iter().map(step).collect(), claimed));
        let (program, instance) = (&*model.program, &model.instance("").unwrap());
        let task = Task { program, instance, budget: Budget::UNLIMITED };
        let ending = task.conclude(best, Ok(()), &mut record);
        ending.err().into_iter().fold(record, Record::halted)
    }

    #[test]
    fn a_wrong_plan_is_a_fault_and_is_never_shown() {
        let (one, two) = (("climb", 1), ("climb", 2));
        assert_eq!(judged(&[one, one, two], 6).objective(), Some(6));
        for (steps, claimed, why) in [
            (&[one, one, two][..], 5, "it costs 6, not 5"),
            (&[one, one, two], 7, "it costs 6, not 7"),
            (&[two], 4, "ends short of the goal"),
            (&[one, two, one], 6, "step 2, climb(2): it does not apply"),
            (&[("climb", 4)], 16, "it does not apply"),
            (&[("fly", 4)], 1, "no such action"),
            (&[two, two, one], 9, "`at` is outside its domain"),
            (&[("note", 3)], 2, "a key that is not there"),
            (&[one, ("note", 1)], 2, "two values to one place"),
            (&[two, two, ("note", 2)], 6, "its cost is negative"),
        ] {
            let record = judged(steps, claimed);
            assert!(record.is_fault() && record.reason().unwrap().contains(why), "{record:?}");
            assert_eq!((record.solution(), record.objective()), (None, None));
        }
    }
}
