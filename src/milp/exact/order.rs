//! Which column to branch on: the one with the most blame for recent conflicts, for the size of its
//! range. It is tried first in the direction that it last took.

use std::collections::BinaryHeap;

use super::bounds::{Bounds, Side};
use crate::milp::program::Program;

/// Each conflict counts for this much more than the one before.
const GROWTH: f64 = 1.05;

struct Column {
    blame: f64,
    range: f64,
    side: Side,
    /// The score of its entry in the queue. Any other entry of it there is stale.
    queued: Option<u64>,
}

pub(super) struct Order {
    columns: Vec<Column>,
    /// Every open column, by the bits of its score, which sort as a positive number does.
    queue: BinaryHeap<(u64, usize)>,
    /// The blame for the next conflict.
    weight: f64,
}

impl Order {
    /// At first a column is raised, unless that costs something.
    pub(super) fn new(program: &Program) -> Self {
        let ranges = program.columns.iter().map(|column| (column.max - column.min).max(1.0));
        let column = |(col, range)| Column { blame: 1.0, range, side: 2 * col, queued: None };
        let mut columns: Vec<_> = ranges.enumerate().map(column).collect();
        for &(col, factor) in &program.cost.terms {
            columns[col.0].side += usize::from(factor > 0.0);
        }
        let mut order = Self { columns, queue: BinaryHeap::new(), weight: 1.0 };
        order.rebuild();
        order
    }

    /// The side to raise, unless every column is fixed.
    pub(super) fn next(&mut self, bounds: &Bounds) -> Option<Side> {
        loop {
            let &(score, col) = self.queue.peek()?;
            let column = &mut self.columns[col];
            if column.queued == Some(score) && bounds.range(column.side) > 0 {
                return Some(column.side);
            }
            column.queued.take_if(|queued| *queued == score);
            self.queue.pop();
        }
    }

    pub(super) fn blame(&mut self, side: Side) {
        self.columns[side / 2].blame += self.weight;
    }

    /// Ends a conflict, so that its blame counts for less than the next one's.
    pub(super) fn fade(&mut self) {
        self.weight *= GROWTH;
        if self.weight > 1e100 || self.queue.len() > 8 * self.columns.len() {
            self.rebuild();
        }
    }

    /// Notes that a raise of this side has been taken back.
    pub(super) fn reopen(&mut self, side: Side) {
        self.columns[side / 2].side = side;
        self.enqueue(side / 2);
    }

    fn enqueue(&mut self, col: usize) {
        let Column { blame, range, queued, .. } = &mut self.columns[col];
        let score = (*blame / *range).to_bits();
        if queued.replace(score) != Some(score) {
            self.queue.push((score, col));
        }
    }

    /// Drops the stale entries, and scales all blame down.
    fn rebuild(&mut self) {
        let weight = std::mem::replace(&mut self.weight, 1.0);
        self.queue.clear();
        for col in 0..self.columns.len() {
            let column = &mut self.columns[col];
            (column.blame, column.queued) = (column.blame / weight, None);
            self.enqueue(col);
        }
    }
}
