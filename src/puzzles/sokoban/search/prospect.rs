//! What can be said of an arrangement without searching: that it is dead, or how far it must be from
//! each end.

use super::super::level::{Level, Square};
use super::Side;
use super::distances::Distances;
use super::freeze::Freeze;
use super::graph::Bounds;
use super::matching::Matching;
use crate::budget::{Budget, Limit, Pacer};

pub(super) struct Prospect<'a> {
    level: &'a Level,
    /// For each [`Side`]: to the goals, and back to where the boxes started.
    matchings: [Matching; 2],
    /// Whether the matchings hold the boxes of the parent in hand.
    has_parent: bool,
    freeze: Freeze<'a>,
    pacer: Pacer<'a>,
}

impl<'a> Prospect<'a> {
    pub(super) fn new(
        level: &'a Level,
        start: &[Square],
        budget: Budget<'a>,
    ) -> Result<Self, Limit> {
        budget.afford(2 * Distances::bytes(level))?;
        let pacer = Pacer::new(budget);
        let matchings = [
            Matching::new(Distances::new(level, &level.goals, Side::Forward, &pacer)?),
            Matching::new(Distances::new(level, start, Side::Backward, &pacer)?),
        ];
        Ok(Self { level, matchings, has_parent: false, freeze: Freeze::new(level), pacer })
    }

    /// Fails unless there is time for one more node, and room for these bytes beside its own.
    pub(super) fn afford(&self, bytes: usize) -> Result<(), Limit> {
        self.pacer.spend(self.level.squares().len() + self.level.goals.len().pow(2))?;
        self.pacer.budget.afford(bytes + 2 * Distances::bytes(self.level))
    }

    /// Whether a box on this square can still get to where the side wants it.
    pub(super) fn is_live(&self, side: Side, square: Square) -> bool {
        self.matchings[side as usize].distances.is_live(square)
    }

    pub(super) fn freezes(&mut self, moved: Square, has_box: impl Fn(Square) -> bool) -> bool {
        self.freeze.deadlock(moved, has_box, &self.matchings[0].distances).is_some()
    }

    /// The fewest pushes that the whole plan could have, or `None` if there is no plan.
    pub(super) fn at_start(&mut self, boxes: &[Square]) -> Result<Option<u32>, Limit> {
        match self.frozen(boxes)? {
            Some(_) => Ok(None),
            None => self.matchings[0].assign(boxes, &self.pacer),
        }
    }

    fn frozen(&mut self, boxes: &[Square]) -> Result<Option<Square>, Limit> {
        let has_box = |square| boxes.binary_search(&square).is_ok();
        for &square in boxes {
            self.pacer.spend(boxes.len())?;
            let frozen = self.freeze.deadlock(square, has_box, &self.matchings[0].distances);
            if frozen.is_some() {
                return Ok(frozen);
            }
        }
        Ok(None)
    }

    pub(super) fn turn_to_new_parent(&mut self) {
        self.has_parent = false;
    }

    /// The bounds once a box of `parent` has moved. Many parents have no new child, so a parent's own
    /// assignments are not made until they are needed.
    pub(super) fn after(
        &mut self,
        parent: &[Square],
        from: Square,
        to: Square,
    ) -> Result<Option<Bounds>, Limit> {
        if !std::mem::replace(&mut self.has_parent, true) {
            for matching in &mut self.matchings {
                matching.assign(parent, &self.pacer)?.expect("a dead node is not expanded");
            }
        }
        let [ahead, behind] = &mut self.matchings;
        let Some(ahead) = ahead.after(from, to, &self.pacer)? else { return Ok(None) };
        Ok(behind.after(from, to, &self.pacer)?.map(|behind| [ahead, behind]))
    }
}

/// Says why the level is dead, if it shows before any move.
pub(in super::super) fn refute(level: &Level, budget: Budget<'_>) -> Option<String> {
    if let Some(square) = level.stranded {
        let piece = if level.is_goal(square) { "goal" } else { "box" };
        return Some(format!(
            "the {piece} at {} is walled off from the player",
            level.cell(square)
        ));
    }
    let boxes = &level.start.boxes;
    let mut prospect = Prospect::new(level, boxes, budget).ok()?;
    if let Some(&square) = boxes.iter().find(|&&square| !prospect.is_live(Side::Forward, square)) {
        Some(format!("the box at {} cannot be pushed to any goal", level.cell(square)))
    } else if let Some(square) = prospect.frozen(boxes).ok()? {
        Some(format!("the box at {} is frozen off the goals", level.cell(square)))
    } else {
        let has_no_matching = prospect.at_start(boxes).ok()?.is_none();
        has_no_matching.then(|| "the boxes cannot each be pushed to a goal of their own".to_owned())
    }
}
