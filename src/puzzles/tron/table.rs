//! The transposition table. It lasts from turn to turn, and the newer of two rival entries stays.

use super::evaluate::Estimate;
use super::position::Direction;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: u64,
    pub(super) estimate: i32,
    pub(super) is_settled: bool,
    pub(super) best: Option<Direction>,
    /// The depth of the search that put the score between `least` and `most`.
    depth: u8,
    least: i32,
    most: i32,
}

impl Entry {
    pub(super) fn new(key: u64, Estimate { score, is_settled }: Estimate) -> Self {
        Self { key, estimate: score, is_settled, ..Self::default() }
    }

    /// The score, if enough is known to need no search.
    pub(super) fn answer(&self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        if i32::from(self.depth) < depth {
            None
        } else if self.least >= beta || self.least == self.most {
            Some(self.least)
        } else {
            (self.most <= alpha).then_some(self.most)
        }
    }

    pub(super) fn learn(&mut self, depth: i32, score: i32, best: Direction, alpha: i32, beta: i32) {
        self.depth = depth as u8;
        self.least = if score > alpha { score } else { i32::MIN };
        self.most = if score < beta { score } else { i32::MAX };
        if score > alpha {
            self.best = Some(best);
        }
    }
}

pub(super) struct Table(Vec<Entry>);

impl Table {
    pub(super) fn new(positions: usize) -> Self {
        Self(vec![Entry::default(); positions.next_power_of_two()])
    }

    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.place(key)]).filter(|entry| entry.key == key)
    }

    pub(super) fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        self.0[place] = entry;
    }
}
