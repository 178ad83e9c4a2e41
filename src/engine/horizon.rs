//! The `unrolled` formulation, whose horizon grows until a plan is proved cheapest.
//!
//! With a horizon of T moves, MILP finds the cheapest plan of at most T. Any other plan has at least
//! T + 1 moves, and so costs at least T + 1 times the least cost of a move. The lesser of the two is a
//! bound on every plan.

use std::num::NonZeroUsize;

use super::plans::Task;
use crate::flat::{Progress, Pursuit, Walk};
use crate::language::{self, Machine, Unrolled};
use crate::milp::{Formulation, Milp, StateGraph};
use crate::record::Halt;
use crate::words::counted;

/// So many states are looked through for any goal, lest the horizon grow until time runs out.
const GLANCE: usize = 10_000;

impl Task<'_> {
    /// `Ok` means that the best in `pursuit` is a cheapest plan. It never proves that there is none.
    pub(super) fn deepen(
        &self,
        machine: &mut Machine<'_>,
        fixed: Option<NonZeroUsize>,
        milp: &mut Milp<'_>,
        pursuit: &mut Pursuit,
    ) -> Result<(), Halt> {
        Formulation::Unrolled.name().clone_into(&mut milp.stats.formulation);
        let is_hopeless = fixed.is_none()
            && StateGraph::of(machine, GLANCE, milp.budget)?.is_some_and(|graph| !graph.has_goal());
        let mut horizon = fixed.map_or(1, NonZeroUsize::get);
        loop {
            let least = match self.within(machine, horizon, milp, pursuit) {
                // A smaller horizon was accepted, so it is only the size that is refused.
                Err(Halt::Mistake(error)) if fixed.is_none() && horizon > 1 => {
                    return Err(Halt::GaveUp(format!(
                        "{horizon} layers cannot be unrolled: {error}"
                    )));
                }
                least => least?,
            };
            let moves = counted(horizon, "move");
            let open = |why: String| Err(Halt::GaveUp(why));
            horizon = match pursuit.best.as_ref().map(|walk| walk.cost) {
                Some(_) if least == 0 => {
                    return open(format!(
                        "a move may cost 0, so a plan of more than {moves} could be cheaper"
                    ));
                }
                best if best.is_some() && best <= pursuit.bound => return Ok(()),
                Some(_) if fixed.is_some() => {
                    return open(format!("a plan of more than {moves} could be cheaper"));
                }
                // The most moves that a cheaper plan can have.
                Some(cost) => (((cost - 1) / least) as usize).min(2 * horizon),
                None if fixed.is_some() => return open(format!("there is no plan within {moves}")),
                None if is_hopeless => {
                    return open("no horizon has a plan, which only `graph` can prove".to_owned());
                }
                None => horizon + horizon.div_ceil(4),
            };
        }
    }

    /// Solves for one horizon, and gives the least cost of a move.
    fn within(
        &self,
        machine: &Machine<'_>,
        horizon: usize,
        milp: &mut Milp<'_>,
        pursuit: &mut Pursuit,
    ) -> Result<i64, Halt> {
        let Unrolled { flat, unknowns, least_cost } =
            language::unroll(self.program, self.instance, horizon, milp.budget)?;
        // The size that is reported is that of the last program.
        (milp.stats.rows, milp.stats.columns) = (0, 0);
        let mut progress = Progress::default();
        let ending = milp.optimise(&flat, &mut progress);
        let found = progress.best.zip(flat.objective.as_ref()).map(|(values, objective)| {
            let states = unknowns.decode(&values);
            let layers = states.chunks(states.len() / (horizon + 1));
            let cost = objective.cost.value(&values) as i64;
            Walk { states: layers.map(|layer| machine.pack(layer)).collect(), cost }
        });
        let shorter = match ending {
            Ok(()) => found.as_ref().map_or(i64::MAX, |walk| walk.cost),
            Err(_) => progress.bound.unwrap_or(0),
        };
        let longer = least_cost.saturating_mul(horizon as i64 + 1);
        pursuit.bound =
            pursuit.bound.max(Some(shorter.min(longer)).filter(|&bound| bound < i64::MAX));
        pursuit.best =
            [pursuit.best.take(), found].into_iter().flatten().min_by_key(|walk| walk.cost);
        ending.map(|()| least_cost)
    }
}
