//! Labels for training data: how far each state is from the goal, and which moves are best.
//!
//! A small level is mapped whole, as an [`atlas`], and its labels are read off the map. In a large one
//! the states come from random play, and each has searches of its own.

mod atlas;
mod best;
mod sample;

use std::time::Instant;

use atlas::Atlas;
use serde::Serialize;

use super::level::{Level, Metric, Move, Position};
use super::walk::Walk;
use super::{lurd, read, search};
use crate::budget::{Budget, Limit, Pacer};
use crate::instance::Instance;
use crate::puzzles::Effort;
use crate::record::Halt;

/// Which states to label.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Every,
    /// Every reachable state is as likely as any other.
    Sample {
        count: usize,
        seed: u64,
    },
    /// The ends of random walks, of up to `moves` moves.
    Walks {
        count: usize,
        seed: u64,
        moves: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solvable,
    Dead,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Label {
    pub(crate) text: String,
    /// With `text`, this makes a label an instance that can be solved again.
    set: Settings,
    pub(crate) status: Status,
    pub(crate) distance: Option<u32>,
    /// As LURD letters. A dead or solved state has none, and a limit may leave them unknown.
    pub(crate) best: Option<String>,
    /// Whether a box is in a corner that is not a goal.
    pub(crate) corner: bool,
    /// The limit that left something unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Settings {
    metric: Metric,
}

/// The labels of one level. Those of a whole atlas are not written out until they are asked for.
pub(crate) struct Labels {
    level: Level,
    metric: Metric,
    atlas: Option<Atlas>,
    ready: Vec<Label>,
}

impl Labels {
    /// `budget` gives what may be spent from a moment on: for the atlas, or for one state of a walk.
    pub(crate) fn of<'a>(
        instance: &Instance,
        choice: Choice,
        budget: impl Fn(Instant) -> Budget<'a>,
    ) -> Result<Self, Halt> {
        let (level, metric) = read::puzzle(instance);
        let (mut labeller, first) = (Labeller::new(&level, metric), budget(Instant::now()));
        let (mut atlas, mut ready) = (None, Vec::new());
        match choice {
            Choice::Every => atlas = Some(Atlas::of(&level, metric, first)?),
            Choice::Sample { count, seed } => {
                let atlas = Atlas::of(&level, metric, first)?;
                first.afford(atlas.bytes() + count.min(atlas.len()) * label_bytes(&level))?;
                for number in sample::numbers(&level, atlas.len(), count, seed, &Pacer::new(first))?
                {
                    first.check()?;
                    ready.push(labeller.look_up(&atlas, number)?);
                }
            }
            Choice::Walks { count, seed, moves } => {
                for position in sample::walks(&level, count, seed, moves, first)? {
                    ready.push(labeller.search(&position, budget(Instant::now()))?);
                }
            }
        }
        Ok(Self { level, metric, atlas, ready })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Result<Label, Halt>> {
        let mut labeller = Labeller::new(&self.level, self.metric);
        let states =
            self.atlas.iter().flat_map(|atlas| (0..atlas.len()).map(move |at| (atlas, at)));
        let looked_up = states.map(move |(atlas, number)| labeller.look_up(atlas, number));
        self.ready.iter().cloned().map(Ok).chain(looked_up)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.atlas.as_ref().map_or(0, Atlas::bytes) + self.ready.len() * label_bytes(&self.level)
    }
}

fn label_bytes(level: &Level) -> usize {
    size_of::<Label>() + 2 * level.squares().len()
}

struct Labeller<'a> {
    level: &'a Level,
    metric: Metric,
    walk: Walk<'a>,
}

impl<'a> Labeller<'a> {
    fn new(level: &'a Level, metric: Metric) -> Self {
        Self { level, metric, walk: Walk::new(level) }
    }

    /// The label of one of the atlas's states, checked by the rules against those of its successors.
    fn look_up(&mut self, atlas: &Atlas, number: usize) -> Result<Label, Halt> {
        let (level, metric) = (self.level, self.metric);
        let (position, distance) = atlas.state(number);
        let by_way_of = |(step, next)| Some(metric.cost(&[step]) + atlas.distance(&next)?);
        let expected = match level.is_solved(&position.boxes) {
            true => Some(0),
            false => level.successors(&position).filter_map(by_way_of).min(),
        };
        let is_within = |next: &Position, most| Ok(atlas.distance(next).is_some_and(|d| d <= most));
        let best = self.best(&position, distance, is_within)?;
        if distance != expected || best.is_empty() && distance > Some(0) {
            return Err(refused(level, &position));
        }
        Ok(self.label(&position, Ok(distance), Ok(best)))
    }

    /// The label of any state. A plan is replayed before its cost is believed.
    fn search(&mut self, position: &Position, budget: Budget<'_>) -> Result<Label, Halt> {
        let (level, metric) = (self.level, self.metric);
        let plan = search::cheapest(
            level,
            position,
            metric,
            search::ANY_COST,
            budget,
            &mut Effort::default(),
        );
        if let Ok(Some(moves)) = &plan {
            let mut end = position.clone();
            let is_legal = |&step: &Move| level.play(&mut end, step.direction) == Ok(step);
            if !moves.iter().all(is_legal) || !level.is_solved(&end.boxes) {
                return Err(refused(level, position));
            }
        }
        let distance = plan.map(|plan| plan.map(|moves| metric.cost(&moves)));
        let is_within = |next: &Position, most: u32| {
            Ok(search::distance(level, next, metric, most + 1, budget)?.is_some())
        };
        match distance.and_then(|distance| self.best(position, distance, is_within)) {
            Err(Limit::Interrupt) => Err(Limit::Interrupt.into()),
            best => Ok(self.label(position, distance, best)),
        }
    }

    fn label(
        &self,
        position: &Position,
        distance: Result<Option<u32>, Limit>,
        best: Result<Vec<Move>, Limit>,
    ) -> Label {
        Label {
            text: self.level.draw(position),
            set: Settings { metric: self.metric },
            status: match distance {
                Ok(Some(_)) => Status::Solvable,
                Ok(None) => Status::Dead,
                Err(_) => Status::Unknown,
            },
            distance: distance.ok().flatten(),
            best: best.as_deref().ok().map(lurd::write),
            corner: self.level.has_cornered(&position.boxes),
            reason: best.err().map(|limit| limit.to_string()),
        }
    }
}

fn refused(level: &Level, position: &Position) -> Halt {
    let state = level.draw(position).trim_end().replace('\n', "|");
    Halt::Fault(format!("the checker refused the label of {state}"))
}
