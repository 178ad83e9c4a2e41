//! Seeded choices of states. They depend on the seed and the level alone, so they are the same on any
//! machine, and wherever the level stands in the input.

use std::collections::BTreeSet;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::super::level::{Direction, Level, Position};
use crate::budget::{Budget, Limit, Pacer};

/// Random play gives up after so many walks in a row have ended on a state that it has already.
const MOST_REPEATS: usize = 1000;

fn generator(level: &Level, seed: u64) -> Rng {
    let stir = |seed, square| Rng::with_seed(seed ^ u64::from(level.sign(square))).u64(..);
    Rng::with_seed(level.squares().fold(Rng::with_seed(seed).u64(..), stir))
}

/// `count` different numbers below `total`, or all of them, by Floyd's method.
pub(super) fn numbers(
    level: &Level,
    total: usize,
    count: usize,
    seed: u64,
    pacer: &Pacer<'_>,
) -> Result<BTreeSet<usize>, Limit> {
    let (mut random, mut chosen) = (generator(level, seed), BTreeSet::new());
    for last in total.saturating_sub(count)..total {
        pacer.spend(1)?;
        if !chosen.insert(random.u64(..=last as u64) as usize) {
            chosen.insert(last);
        }
    }
    Ok(chosen)
}

/// Up to `count` different states, each the end of a walk of at most `moves` random moves.
pub(super) fn walks(
    level: &Level,
    count: usize,
    seed: u64,
    moves: u32,
    budget: Budget<'_>,
) -> Result<Vec<Position>, Limit> {
    let (mut random, pacer) = (generator(level, seed), Pacer::new(budget));
    let (mut ends, mut seen, mut repeats) = (Vec::new(), FxHashSet::default(), 0);
    while ends.len() < count && repeats < MOST_REPEATS {
        budget.afford(2 * ends.len() * super::label_bytes(level))?;
        pacer.spend(1 + level.start.boxes.len())?;
        let mut end = level.start.clone();
        for _ in 0..random.u32(..=moves) {
            pacer.spend(Direction::ALL.len())?;
            // A move that is refused leaves the player standing, as it does an agent.
            let _ = level.play(&mut end, Direction::ALL[usize::from(random.u8(..4))]);
        }
        repeats += 1;
        if seen.insert(end.clone()) {
            ends.push(end);
            repeats = 0;
        }
    }
    Ok(ends)
}
