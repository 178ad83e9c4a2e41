//! The general planner: Dijkstra's search over packed states.
//!
//! States are taken cheapest first, and no move has a negative cost. So the first goal taken ends a
//! cheapest plan, and the cost of any state taken before it is a bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, Limit};
use crate::flat::{Pursuit, Space, Walk};
use crate::record::Halt;

/// A state's number, in the order of discovery. The start is 0.
type Id = u32;

/// `Ok` means that the best in `pursuit` is a cheapest plan, or that there is no plan.
pub(crate) fn plan(
    space: &mut dyn Space,
    budget: Budget<'_>,
    nodes: &mut u64,
    pursuit: &mut Pursuit,
) -> Result<(), Halt> {
    let mut state = space.start();
    let mut seen = Seen { width: state.len(), ..Seen::default() };
    let mut queue = BinaryHeap::from_iter(seen.reach(&state, 0, 0).map(|id| Reverse((0, id))));
    let mut has_overflowed = false;
    while let Some(Reverse((cost, id))) = queue.pop() {
        if cost > seen.costs[id as usize] {
            continue;
        }
        pursuit.bound = Some(cost);
        *nodes += 1;
        budget.check()?;
        state.copy_from_slice(seen.state(id));
        let is_goal = space.expand(&state, &mut |next, price| {
            match cost.checked_add(price) {
                Some(cost) => {
                    queue.extend(seen.reach(next, cost, id).map(|id| Reverse((cost, id))))
                }
                None => has_overflowed = true,
            }
            budget.afford(seen.bytes()? + queue.len() * size_of::<(i64, Id)>())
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

/// Every state found, with the cheapest way to it so far.
#[derive(Default)]
struct Seen {
    width: usize,
    /// The states, one after another.
    words: Vec<u64>,
    costs: Vec<i64>,
    parents: Vec<Id>,
    ids: HashTable<Id>,
}

impl Seen {
    fn state(&self, id: Id) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    /// The state's id, if this is the cheapest way to it so far.
    fn reach(&mut self, state: &[u64], cost: i64, parent: Id) -> Option<Id> {
        let hash = FxBuildHasher.hash_one(state);
        if let Some(&id) = self.ids.find(hash, |&id| self.state(id) == state) {
            let is_cheaper = cost < self.costs[id as usize];
            return is_cheaper.then(|| {
                (self.costs[id as usize], self.parents[id as usize]) = (cost, parent);
                id
            });
        }
        let (id, width, words) = (self.costs.len() as Id, self.width, &self.words);
        let rehash = |&id: &Id| FxBuildHasher.hash_one(&words[id as usize * width..][..width]);
        self.ids.insert_unique(hash, id, rehash);
        self.words.extend(state);
        self.costs.push(cost);
        self.parents.push(parent);
        Some(id)
    }

    /// With room for the table of ids to be copied as it grows.
    fn bytes(&self) -> Result<usize, Limit> {
        let count = Some(self.costs.len()).filter(|&count| count < Id::MAX as usize / 2);
        let each = size_of::<u64>() * self.width + size_of::<i64>() + size_of::<Id>();
        Ok(count.ok_or(Limit::Memory)? * each + 3 * self.ids.allocation_size())
    }

    fn walk_to(&self, goal: Id) -> Walk {
        let back =
            std::iter::successors(Some(goal), |&id| (id != 0).then(|| self.parents[id as usize]));
        let mut states: Vec<_> = back.map(|id| self.state(id).into()).collect();
        states.reverse();
        Walk { states, cost: self.costs[goal as usize] }
    }
}
