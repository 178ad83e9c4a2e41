//! Freeze deadlocks: boxes that hold each other still, with one of them off the goals.
//!
//! A box is held along an axis by a wall or a frozen box on either side, or by dead squares on both.
//! Take a set of boxes in which each is held along both axes. Whichever moved first would have to pass
//! a wall or another of the set, or land on a dead square. So in a plan, none of them moves.

use super::super::level::{Direction, Level, Square};
use super::distances::Distances;

/// The test looks no further than about this many boxes, which keeps it quick on any level.
const MOST_SUSPECTS: usize = 32;

pub(super) struct Freeze<'a> {
    level: &'a Level,
    /// The boxes that may still be frozen.
    suspects: Vec<Square>,
}

impl<'a> Freeze<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self { level, suspects: Vec::new() }
    }

    /// A box off the goals that is frozen together with the box on `moved`.
    pub(super) fn deadlock(
        &mut self,
        moved: Square,
        has_box: impl Fn(Square) -> bool,
        to_goals: &Distances,
    ) -> Option<Square> {
        let (level, suspects) = (self.level, &mut self.suspects);
        suspects.clear();
        if !is_held(level, moved, &has_box, to_goals) {
            return None;
        }
        suspects.push(moved);
        let mut done = 0;
        while let Some(&square) = suspects.get(done).filter(|_| done < MOST_SUSPECTS) {
            for next in Direction::ALL.map(|direction| level.next(square, direction)) {
                if has_box(next)
                    && !suspects.contains(&next)
                    && is_held(level, next, &has_box, to_goals)
                {
                    suspects.push(next);
                }
            }
            done += 1;
        }
        // Letting one box go may free others, until those that are left all hold each other.
        while let Some(loose) = suspects
            .iter()
            .position(|&square| !is_held(level, square, |next| suspects.contains(&next), to_goals))
        {
            suspects.swap_remove(loose);
        }
        suspects.iter().copied().find(|&square| !level.is_goal(square))
    }
}

fn is_held(
    level: &Level,
    square: Square,
    is_frozen: impl Fn(Square) -> bool,
    to_goals: &Distances,
) -> bool {
    [Direction::Left, Direction::Up].into_iter().all(|direction| {
        let sides = [direction, direction.opposite()].map(|side| level.next(square, side));
        sides.iter().any(|&side| !level.is_floor(side) || is_frozen(side))
            || sides.iter().all(|&side| !to_goals.is_live(side))
    })
}
