//! The matching bound: each box needs a target of its own, so the cheapest assignment of boxes to
//! targets is a lower bound on the pushes. If there is no assignment, there is no plan.
//!
//! One push lowers the bound by at most 1, which the search relies on. The assignment is found by
//! shortest augmenting paths. When one box moves, the others keep their targets and prices, and one
//! more path mends it.

use super::super::level::Square;
use super::distances::{Distances, NEVER};
use crate::budget::{Limit, Pacer};

#[derive(Clone, Copy, Default)]
struct Target {
    /// The box that is assigned to it.
    owner: Option<Square>,
    /// Each box holds a target for which its distance plus the price is least.
    price: i64,
}

/// What the search for an augmenting path knows of a target.
#[derive(Clone, Copy)]
struct Reached {
    target: usize,
    cost: i64,
    /// The entry of the target whose owner would move here, unless that is the new box.
    via: Option<usize>,
}

const FAR: i64 = i64::MAX;

pub(super) struct Matching {
    pub(super) distances: Distances,
    /// The assignment of the boxes that were last given to [`Self::assign`].
    assigned: Vec<Target>,
    trial: Vec<Target>,
    reached: Vec<Reached>,
}

impl Matching {
    pub(super) fn new(distances: Distances) -> Self {
        Self { distances, assigned: Vec::new(), trial: Vec::new(), reached: Vec::new() }
    }

    /// The bound for these boxes.
    pub(super) fn assign(
        &mut self,
        boxes: &[Square],
        pacer: &Pacer<'_>,
    ) -> Result<Option<u32>, Limit> {
        self.trial.clear();
        self.trial.resize(boxes.len(), Target::default());
        for &square in boxes {
            if !self.augment(square, pacer)? {
                return Ok(None);
            }
        }
        self.assigned.clone_from(&self.trial);
        Ok(Some(self.total()))
    }

    /// The bound if one of the assigned boxes were moved.
    pub(super) fn after(
        &mut self,
        from: Square,
        to: Square,
        pacer: &Pacer<'_>,
    ) -> Result<Option<u32>, Limit> {
        self.trial.clear();
        self.trial.extend(self.assigned.iter().map(|&Target { owner, price }| Target {
            owner: owner.filter(|&owner| owner != from),
            price,
        }));
        Ok(self.augment(to, pacer)?.then(|| self.total()))
    }

    fn total(&self) -> u32 {
        let distance = |(index, target): (usize, &Target)| {
            target.owner.map_or(0, |owner| u32::from(self.distances.from(owner)[index]))
        };
        self.trial.iter().enumerate().map(distance).sum()
    }

    /// Finds a target for one more box, by Dijkstra's method over chains of boxes that give way.
    fn augment(&mut self, square: Square, pacer: &Pacer<'_>) -> Result<bool, Limit> {
        let (targets, reached) = (&mut self.trial[..], &mut self.reached);
        reached.clear();
        reached.extend((0..targets.len()).map(|target| Reached { target, cost: FAR, via: None }));
        // The first `settled` entries are final. The box on `mover` is looking for a target.
        let (mut settled, mut mover, mut via, mut base) = (0, square, None, 0);
        let end = loop {
            pacer.spend(targets.len())?;
            let distances = self.distances.from(mover);
            let (mut nearest, mut least) = (settled, (FAR, true));
            for (at, entry) in reached.iter_mut().enumerate().skip(settled) {
                let (distance, target) = (distances[entry.target], targets[entry.target]);
                let cost = base + i64::from(distance) + target.price;
                if distance != NEVER && cost < entry.cost {
                    (entry.cost, entry.via) = (cost, via);
                }
                if (entry.cost, target.owner.is_some()) < least {
                    (nearest, least) = (at, (entry.cost, target.owner.is_some()));
                }
            }
            reached.swap(settled, nearest);
            let entry = reached[settled];
            if entry.cost == FAR {
                return Ok(false);
            }
            let Target { owner: Some(owner), price } = targets[entry.target] else { break entry };
            base = entry.cost - i64::from(self.distances.from(owner)[entry.target]) - price;
            (mover, via) = (owner, Some(settled));
            settled += 1;
        };
        for entry in &reached[..settled] {
            targets[entry.target].price += end.cost - entry.cost;
        }
        let mut entry = end;
        while let Some(via) = entry.via {
            targets[entry.target].owner = targets[reached[via].target].owner;
            entry = reached[via];
        }
        targets[entry.target].owner = Some(square);
        Ok(true)
    }
}
