//! A model of moves by either engine, with every plan replayed by the judge.

use std::sync::Arc;

use super::{Model, Options, Route};
use crate::budget::Budget;
use crate::flat::{Pursuit, Walk};
use crate::instance::Instance;
use crate::language::{self, Machine};
use crate::milp::{Formulation, Milp, StateGraph};
use crate::puzzles::{Planned, Solver};
use crate::record::{Engine, Halt, Record, Solution, Stats, Status, Step};
use crate::search;

/// Up to this many reachable states, `graph` is the default.
const FEW_STATES: usize = 500_000;

pub(super) enum Form {
    Graph(StateGraph),
    Unrolled,
}

/// The formulation to use. A horizon asks for `unrolled`, unless `graph` is named.
pub(super) fn form(
    machine: &mut Machine<'_>,
    wanted: Option<Formulation>,
    options: &Options,
    budget: Budget<'_>,
) -> Result<Form, Halt> {
    let most = match (wanted, options.horizon) {
        (Some(Formulation::Graph), _) => usize::MAX,
        (Some(Formulation::Unrolled), _) | (_, Some(_)) => return Ok(Form::Unrolled),
        _ => FEW_STATES,
    };
    Ok(StateGraph::of(machine, most, budget)?.map_or(Form::Unrolled, Form::Graph))
}

impl Model {
    pub(super) fn plan(
        &self,
        instance: &Instance,
        options: &Options,
        route: Route,
        budget: Budget<'_>,
        record: &mut Record,
    ) -> Result<(), Halt> {
        if let (Solver::Planner(planner), Engine::Search) = (self.hooks.solver, route.engine) {
            let cheapest = match planner(instance, budget, &mut record.stats.nodes)? {
                Planned::Cheapest { steps, cost } => Some((steps, cost)),
                Planned::Impossible(reason) => {
                    record.refutation = reason;
                    None
                }
            };
            return self.conclude(instance, cheapest, Ok(()), budget.with_grace(), record);
        }
        let (mut machine, mut pursuit) =
            (Machine::new(&self.program, instance, budget)?, Pursuit::default());
        let ending = match &mut record.stats {
            Stats { nodes, milp: Some(stats), .. } => {
                let mut milp = Milp { formulation: None, budget, stats, nodes };
                match form(
                    &mut machine,
                    route.formulation.or(self.hooks.formulation),
                    options,
                    budget,
                )? {
                    Form::Graph(graph) => milp.least_flow(&graph, &mut pursuit),
                    Form::Unrolled => self.deepen(
                        instance,
                        &mut machine,
                        options.horizon,
                        &mut milp,
                        &mut pursuit,
                    ),
                }
            }
            Stats { nodes, .. } => search::plan(&mut machine, budget, nodes, &mut pursuit),
        };
        record.bound = pursuit.bound;
        let budget = budget.with_grace();
        let steps = |walk: Walk| Ok::<_, Halt>((machine.steps(&walk.states, budget)?, walk.cost));
        self.conclude(instance, pursuit.best.map(steps).transpose()?, ending, budget, record)
    }

    /// Writes into the record what is proved. `best` is a plan and its claimed cost, and it is the
    /// cheapest if `ending` is `Ok`.
    fn conclude(
        &self,
        instance: &Instance,
        best: Option<(Vec<Step>, i64)>,
        ending: Result<(), Halt>,
        budget: Budget<'_>,
        record: &mut Record,
    ) -> Result<(), Halt> {
        if let Some((steps, claimed)) = best {
            let refused = |why| Halt::Fault(format!("the judge refused a plan: {why}"));
            let (plan, cost) =
                language::replay(&self.program, instance, &steps, budget)?.map_err(refused)?;
            // Short of an optimum, an engine may have joined two states by a dearer move than it needed.
            if cost > claimed || cost < claimed && ending.is_ok() {
                return Err(refused(format!("it costs {cost}, not {claimed}")));
            }
            record.objective = Some(cost);
            record.solution = Some(Solution {
                values: self
                    .hooks
                    .describe
                    .map_or_else(Vec::new, |describe| describe(instance, &steps)),
                board: instance.board().map(|grid| (grid.height(), grid.width())),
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
        let ending = model.conclude(
            &model.instance("").unwrap(),
            best,
            Ok(()),
            Budget::UNLIMITED,
            &mut record,
        );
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
