//! What the engines share: the solutions so far, and the work and the memory spent.
//!
//! Work is counted in ticks of roughly ten nanoseconds, which each engine estimates from its own
//! steps. The clock only ever stops a search, so the order of solutions is the same on every run.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Limit};

/// Ticks between two looks at the clock.
const POLL: u64 = 1 << 15;

/// A way to find solutions that can pause, and go on from where it was.
pub(super) trait Engine {
    /// Works until the ledger has no more time for it.
    fn take_turn(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop>;
}

/// Why the whole search ends.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// There is no other solution, or the caller wants no other.
    Finished,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

pub(super) struct Ledger<'a> {
    pub(super) budget: Budget<'a>,
    visit: Visitor<'a>,
    nodes: &'a mut u64,
    seen: FxHashSet<Vec<u32>>,
    bytes: usize,
    ticks: u64,
    next_poll: u64,
    end_of_turn: u64,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(budget: Budget<'a>, nodes: &'a mut u64, visit: Visitor<'a>) -> Self {
        let seen = FxHashSet::default();
        Self { budget, visit, nodes, seen, bytes: 0, ticks: 0, next_poll: 0, end_of_turn: 0 }
    }

    pub(super) fn give_turn(&mut self, engine: &mut dyn Engine, ticks: u64) -> Result<(), Stop> {
        self.end_of_turn = self.ticks.saturating_add(ticks);
        engine.take_turn(self)
    }

    pub(super) fn has_time(&self) -> bool {
        self.ticks_left() > 0
    }

    pub(super) fn ticks_left(&self) -> u64 {
        self.end_of_turn.saturating_sub(self.ticks)
    }

    pub(super) fn spend(&mut self, ticks: usize) -> Result<(), Limit> {
        self.ticks += ticks as u64;
        if self.ticks >= self.next_poll {
            self.next_poll = self.ticks + POLL;
            self.budget.check()?;
        }
        Ok(())
    }

    /// Fails unless there is room for these bytes beside all that are claimed.
    pub(super) fn afford(&self, bytes: usize) -> Result<(), Limit> {
        self.budget.afford(self.bytes.checked_add(bytes).ok_or(Limit::Memory)?)
    }

    /// Claims memory until the search ends. A claim that fails takes nothing.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.afford(bytes)?;
        self.bytes += bytes;
        Ok(())
    }

    pub(super) fn count_nodes(&mut self, nodes: u64) {
        *self.nodes += nodes;
    }

    pub(super) fn recorded(&self) -> usize {
        self.seen.len()
    }

    /// Hands a solution to the caller unless it has been recorded, and records it.
    pub(super) fn record(&mut self, numbers: Vec<u32>) -> Result<(), Stop> {
        self.pass_on(&numbers)?;
        let bytes = size_of_val(&*numbers) + 4 * size_of::<Vec<u32>>();
        if self.seen.insert(numbers) {
            self.reserve(bytes)?;
        }
        Ok(())
    }

    /// The same with no record, for an engine that never repeats itself and never ends its turn.
    pub(super) fn pass_on(&mut self, numbers: &[u32]) -> Result<(), Stop> {
        if !self.seen.contains(numbers) && (self.visit)(numbers).is_break() {
            return Err(Stop::Finished);
        }
        Ok(self.spend(numbers.len())?)
    }
}
