//! The best moves of a state: those that bring it nearer to the goal.
//!
//! By moves, they are the first moves of the shortest plans. By pushes, walking is free and every walk
//! would be as good as any other. There the best moves are the first of the shortest ways to a push
//! that lowers the distance, so that following them always ends at the goal.

use itertools::Itertools;

use super::super::level::{Direction, Metric, Move, Position};
use super::Labeller;
use crate::budget::Limit;

impl Labeller<'_> {
    /// In LURD order. `is_within` says whether a position has a plan of at most some cost.
    pub(super) fn best(
        &mut self,
        from: &Position,
        distance: Option<u32>,
        is_within: impl Fn(&Position, u32) -> Result<bool, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let Some(left) = distance.and_then(|distance| distance.checked_sub(1)) else {
            return Ok(Vec::new());
        };
        let is_nearer = |next: &Position| is_within(next, left);
        if self.metric == Metric::Pushes {
            return self.towards_a_push(from, is_nearer);
        }
        let if_nearer = |(step, next)| is_nearer(&next).map(|is| is.then_some(step)).transpose();
        self.level.successors(from).filter_map(if_nearer).collect()
    }

    fn towards_a_push(
        &mut self,
        from: &Position,
        is_nearer: impl Fn(&Position) -> Result<bool, Limit>,
    ) -> Result<Vec<Move>, Limit> {
        let (level, walk) = (self.level, &mut self.walk);
        walk.spread(from.player, &from.boxes);
        let approach = |(&square, push): (_, Direction)| {
            let stand = level.next(square, push.opposite());
            Some((walk.distance(stand)?, stand, push))
        };
        let pushes = from.boxes.iter().cartesian_product(Direction::ALL).filter_map(approach);
        let (mut best, mut nearest) = (Vec::new(), None);
        for (steps, stand, push) in pushes.sorted_by_key(|&(steps, ..)| steps) {
            if nearest.is_some_and(|nearest| nearest < steps) {
                break;
            }
            let mut next = Position { player: stand, boxes: from.boxes.clone() };
            let Ok(push) = level.play(&mut next, push) else { continue };
            if !is_nearer(&next)? {
                continue;
            }
            nearest = Some(steps);
            if steps == 0 {
                best.push(push);
            } else {
                walk.spread(stand, &from.boxes);
                let first = walk.homeward(from.player);
                best.extend(first.map(|direction| Move { direction, is_push: false }));
            }
        }
        Ok(best.into_iter().sorted_by_key(|step| step.direction as usize).dedup().collect())
    }
}
