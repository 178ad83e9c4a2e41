//! One player, turn after turn: it fights while the other can be met, and then fills its region.

use std::time::{Duration, Instant};

use super::board::with_board;
use super::evaluate::Strategy;
use super::fill::{Fill, Region};
use super::position::{Direction, Position};
use super::search::{Memory, Search};
use crate::budget::Budget;
use crate::grid::Cell;

/// The share of a move's time that is spent thinking. The rest is for the pipes and the scheduler.
const THINKING: f64 = 0.9;

/// No step between two looks at the clock is slow while the tables of a fill are this small.
const FILL_BYTES: usize = 128 << 20;

/// The table has two places for each microsecond of a move, within these limits.
const POSITIONS: [u128; 2] = [1 << 10, 1 << 19];

pub(crate) struct Bot {
    strategy: Strategy,
    move_time: Duration,
    /// Made during the first move, so that making it counts against that move's time.
    memory: Option<Memory>,
    path: Option<Path>,
}

/// What is left of the best path found so far, and the region that it is for.
struct Path {
    head: Cell,
    region: Vec<Cell>,
    steps: Vec<Direction>,
    is_proved: bool,
}

impl Bot {
    pub(crate) fn new(strategy: Strategy, move_time: Duration) -> Self {
        Self { strategy, move_time, memory: None, path: None }
    }

    /// Player 1's move, in a turn that began at `start`.
    pub(crate) fn choose(&mut self, position: &Position, start: Instant) -> Direction {
        let time = Duration::try_from_secs_f64(self.move_time.as_secs_f64() * THINKING).ok();
        let budget = Budget::new(start, time, FILL_BYTES, None);
        if position.is_separated() {
            return self.fill(position, budget).unwrap_or(Direction::North);
        }
        let positions = (2 * self.move_time.as_micros()).clamp(POSITIONS[0], POSITIONS[1]) as usize;
        let memory = self.memory.get_or_insert_with(|| Memory::new(self.strategy, positions));
        with_board(position, Search::new(memory, budget, u64::MAX)).0
    }

    fn fill(&mut self, position: &Position, budget: Budget<'_>) -> Option<Direction> {
        let head = position.heads[0];
        let kept = self
            .path
            .take()
            .filter(|path| path.head == head && path.region == position.reach(head));
        let (mut steps, mut is_proved) =
            kept.map(|path| (path.steps, path.is_proved)).unwrap_or_default();
        if !is_proved {
            let mut fill = Fill::new(&Region::of(position, 0));
            while fill.can_improve()
                && steps.len() < fill.bound()
                && fill.improve(budget, &mut 0).is_ok()
            {}
            if fill.length() > steps.len() {
                steps = fill.steps();
            }
            is_proved = steps.len() == fill.bound();
        }
        let step = (!steps.is_empty()).then(|| steps.remove(0))?;
        let (head, mut next) = (step.of(head), position.clone());
        next.set_open(head, false);
        self.path = Some(Path { head, region: next.reach(head), steps, is_proved });
        Some(step)
    }
}
