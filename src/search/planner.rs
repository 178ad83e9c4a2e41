//! The general planner: Dijkstra's search over packed states.
//!
//! States are taken cheapest first, and no move has a negative cost. So the first goal taken ends a
//! cheapest plan, and the cost of any state taken before it is a bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Numbering, Pursuit, Space, StateId, Walk};
use crate::record::Halt;

/// A cost, and the state that is reached at that cost.
type Entry = Reverse<(i64, StateId)>;

/// `Ok` means that the best in `pursuit` is a cheapest plan, or that there is no plan.
pub(crate) fn plan(
    space: &mut dyn Space,
    budget: Budget<'_>,
    nodes: &mut u64,
    pursuit: &mut Pursuit,
) -> Result<(), Halt> {
    let mut state = space.start();
    let mut seen = Seen {
        states: Numbering::new(state.len()),
        costs: Vec::new(),
        parents: Vec::new(),
        queue: BinaryHeap::new(),
        meter: Meter::new(budget.beside(space.bytes())),
    };
    seen.reach(&state, 0, 0)?;
    let mut has_overflowed = false;
    while let Some((cost, id)) = seen.take_cheapest()? {
        pursuit.bound = Some(cost);
        *nodes += 1;
        state.copy_from_slice(seen.states.state(id));
        let is_goal = space.expand(&state, &mut |next, price| {
            let cost = cost.checked_add(price);
            has_overflowed |= cost.is_none();
            cost.map_or(Ok(()), |cost| seen.reach(next, cost, id))
        })?;
        if is_goal {
            pursuit.best = Some(seen.walk_to(id));
            return Ok(());
        }
    }
    match has_overflowed {
        true => Err(Halt::GaveUp("no plan has a cost that fits in 64 bits".to_owned())),
        false => Ok(()),
    }
}

/// Every state found, with the cheapest way to it so far. The start is number 0.
struct Seen {
    states: Numbering,
    costs: Vec<i64>,
    parents: Vec<StateId>,
    queue: BinaryHeap<Entry>,
    meter: Meter,
}

impl Seen {
    /// Queues the state, if this is the cheapest way to it so far.
    fn reach(&mut self, state: &[u64], cost: i64, parent: StateId) -> Result<(), Limit> {
        let id = self.states.number(state, &mut self.meter)?;
        match self.costs.get(id as usize) {
            Some(&least) if least <= cost => return Ok(()),
            Some(_) => (self.costs[id as usize], self.parents[id as usize]) = (cost, parent),
            None => {
                self.meter.hold(size_of::<i64>() + size_of::<StateId>())?;
                self.costs.push(cost);
                self.parents.push(parent);
            }
        }
        self.queue.push(Reverse((cost, id)));
        self.meter.hold(size_of::<Entry>())
    }

    /// Passes over the entries that a cheaper way has outdated.
    fn take_cheapest(&mut self) -> Result<Option<(i64, StateId)>, Limit> {
        while let Some(Reverse((cost, id))) = self.queue.pop() {
            self.meter.release(size_of::<Entry>());
            self.meter.work(1)?;
            if cost == self.costs[id as usize] {
                return Ok(Some((cost, id)));
            }
        }
        Ok(None)
    }

    fn walk_to(&self, goal: StateId) -> Walk {
        let back =
            std::iter::successors(Some(goal), |&id| (id != 0).then(|| self.parents[id as usize]));
        let mut states: Vec<_> = back.map(|id| self.states.state(id).into()).collect();
        states.reverse();
        Walk { states, cost: self.costs[goal as usize] }
    }
}
