//! Audits a string of moves from a player or an agent.
//!
//! A dead position leads only to dead ones, so the fatal move is found by bisection over the pushes.
//! The waste is what the moves cost, less how much nearer they came to the goal. It is counted as far
//! as the level stays alive, and for a solution it is simply the cost above the optimum.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::level::{Level, Metric, Move};
use super::{lurd, read, search};
use crate::budget::{Budget, Limit};
use crate::error::Error;
use crate::instance::{Instance, Key};
use crate::record::{self, Halt, Marking};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Audit {
    pub(super) legal: bool,
    /// Every move is legal, and the last leaves each box on a goal.
    pub(super) solves: bool,
    /// The moves that could be played, and the pushes among them.
    pub(super) moves: usize,
    pub(super) pushes: usize,
    /// What is wrong with the move after those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) illegal: Option<String>,
    /// In the instance's metric. A level that starts dead has no waste.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wasted: Option<usize>,
    /// The first move after which the level was dead, or 0 if it always was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dead_after: Option<usize>,
    /// The limit that left `wasted` and `dead_after` unknown.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "in_words")]
    pub(super) unknown: Option<Limit>,
    pub(super) metric: Metric,
}

fn in_words<S: Serializer>(limit: &Option<Limit>, serializer: S) -> Result<S::Ok, S::Error> {
    limit.map(|limit| limit.to_string()).serialize(serializer)
}

/// A key matches if it solves the level, however many moves it wastes.
pub(super) fn mark(
    instance: &Instance,
    key: Option<&Key>,
    budget: Budget<'_>,
    whole: &mut record::Audit,
) -> Result<(), Halt> {
    let Some(key) = key else { return Ok(()) };
    // `//` stands in for each line of the file that lies between two of the key's.
    let played = audit(instance, &key.text.replace("//\n", "\n"), budget);
    let limit = played.as_ref().ok().and_then(|played| played.unknown);
    whole.findings.key = Some(match played {
        Err(error) => Marking::Unreadable(error.lower(key.line - 1).in_file(&key.file)),
        Ok(played) => Marking::Read {
            matches: played.solves,
            reason: Some(played.to_string()),
            fields: vec![("play", serde_json::json!(played))],
        },
    });
    limit.map_or(Ok(()), |limit| Err(limit.into()))
}

/// Plays `key` on the level. It fails only if the key is not LURD, at a line and column of the key.
pub(super) fn audit(instance: &Instance, key: &str, budget: Budget<'_>) -> Result<Audit, Error> {
    let (level, metric) = read::puzzle(instance);
    let (mut position, mut moves, mut illegal) = (level.start.clone(), Vec::new(), None);
    for direction in lurd::read(key)? {
        match level.play(&mut position, direction) {
            Ok(step) => moves.push(step),
            Err(obstacle) => {
                let (number, from) = (moves.len() + 1, level.cell(position.player));
                illegal = Some(format!("move {number}, from {from}, {obstacle}"));
                break;
            }
        }
    }
    let mut audit = Audit {
        legal: illegal.is_none(),
        solves: illegal.is_none() && level.is_solved(&position.boxes),
        moves: moves.len(),
        pushes: Metric::Pushes.cost(&moves) as usize,
        illegal,
        metric,
        ..Audit::default()
    };
    let game = Game { level: &level, metric, moves: &moves, budget };
    audit.unknown = game.weigh(&mut audit).err();
    Ok(audit)
}

struct Game<'a> {
    level: &'a Level,
    metric: Metric,
    moves: &'a [Move],
    budget: Budget<'a>,
}

impl Game<'_> {
    /// Fills in the waste and the fatal move: both, or neither.
    fn weigh(&self, audit: &mut Audit) -> Result<(), Limit> {
        let Some(optimum) = self.distance_after(0)? else {
            audit.dead_after = Some(0);
            return Ok(());
        };
        let (alive, left) = match self.distance_after(self.moves.len())? {
            Some(left) => (self.moves.len(), left),
            None => self.last_alive()?,
        };
        let spent = self.metric.cost(&self.moves[..alive]);
        audit.wasted = Some((spent + left - optimum) as usize);
        audit.dead_after = (alive < self.moves.len()).then_some(alive + 1);
        Ok(())
    }

    /// For a game that starts alive and ends dead: the moves before the fatal push, and the distance
    /// that was then left. A walk can be undone, so only a push can be fatal.
    fn last_alive(&self) -> Result<(usize, u32), Limit> {
        let pushes = self.moves.iter().positions(|step| step.is_push).collect_vec();
        let (mut suspects, mut last) = (&pushes[..], None);
        while let Some(&before) = suspects.get(suspects.len() / 2) {
            let (earlier, later) = suspects.split_at(suspects.len() / 2);
            match self.distance_after(before)? {
                Some(left) => (suspects, last) = (&later[1..], Some((before, left))),
                None => suspects = earlier,
            }
        }
        Ok(last.expect("the level is alive until its first push"))
    }

    fn distance_after(&self, count: usize) -> Result<Option<u32>, Limit> {
        let mut position = self.level.start.clone();
        for step in &self.moves[..count] {
            self.level.play(&mut position, step.direction).expect("it was played before");
        }
        search::distance(self.level, &position, self.metric, search::ANY_COST, self.budget)
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, pushes) =
            (Metric::Moves.counted(self.moves), Metric::Pushes.counted(self.pushes));
        match (&self.illegal, self.solves) {
            (Some(why), _) => write!(f, "it is illegal: {why}")?,
            (None, true) => write!(f, "it solves the level in {moves}, {pushes}")?,
            (None, false) => write!(f, "it is legal, but leaves the level unsolved")?,
        }
        let wasted = self.wasted.map(|wasted| self.metric.counted(wasted));
        match (wasted, self.dead_after, &self.unknown) {
            (_, _, Some(limit)) => write!(f, "; the rest is unknown, since {limit}"),
            (Some(wasted), Some(fatal), _) => {
                write!(f, ", and wastes {wasted}; then the level is dead after move {fatal}")
            }
            (Some(wasted), None, _) if self.solves => write!(f, ", and wastes {wasted}"),
            (Some(wasted), None, _) => {
                write!(f, ", and wastes {wasted}; the level can still be solved")
            }
            (None, ..) => write!(f, "; the level is dead from the start"),
        }
    }
}
