//! How many pushes a box needs between two squares, if nothing but the walls is in its way.
//!
//! Other boxes and the player's route can only add to that number. So a square from which no goal is
//! in reach is dead: a box on it stays off the goals for good.

use super::super::level::{Direction, Level, Square};
use super::Side;
use crate::budget::{Limit, Pacer};

pub(super) const NEVER: u16 = u16::MAX;

/// The distances between each square and each target of one side of the search.
pub(super) struct Distances {
    targets: usize,
    /// A row for each square.
    pushes: Vec<u16>,
    is_live: Vec<bool>,
}

impl Distances {
    pub(super) fn bytes(level: &Level) -> usize {
        level.squares().len() * level.goals.len() * size_of::<u16>()
    }

    /// Forward, a box is pushed to the `targets`. Backward, it is pulled to them.
    pub(super) fn new(
        level: &Level,
        targets: &[Square],
        side: Side,
        pacer: &Pacer<'_>,
    ) -> Result<Self, Limit> {
        let (count, squares) = (targets.len(), level.squares().len());
        let (mut pushes, mut is_live) = (Vec::new(), vec![false; squares]);
        for _ in 0..squares {
            pacer.spend(count)?;
            pushes.resize(pushes.len() + count, NEVER);
        }
        let mut queue = Vec::new();
        for (column, &target) in targets.iter().enumerate() {
            pacer.spend(squares)?;
            let entry = |square: Square| usize::from(square) * count + column;
            pushes[entry(target)] = 0;
            queue.clear();
            queue.push(target);
            let mut done = 0;
            while let Some(&square) = queue.get(done) {
                is_live[usize::from(square)] = true;
                for direction in Direction::ALL {
                    let further = level.next(square, direction);
                    let pusher = || match side {
                        Side::Forward => level.next(further, direction),
                        Side::Backward => level.next(square, direction.opposite()),
                    };
                    if level.is_floor(further)
                        && level.is_floor(pusher())
                        && pushes[entry(further)] == NEVER
                    {
                        pushes[entry(further)] = pushes[entry(square)] + 1;
                        queue.push(further);
                    }
                }
                done += 1;
            }
        }
        Ok(Self { targets: count, pushes, is_live })
    }

    /// The distance to each target, or [`NEVER`].
    pub(super) fn from(&self, square: Square) -> &[u16] {
        &self.pushes[usize::from(square) * self.targets..][..self.targets]
    }

    /// Whether any target is in reach.
    pub(super) fn is_live(&self, square: Square) -> bool {
        self.is_live[usize::from(square)]
    }
}
