//! Looks at the clock after a fixed amount of work, however large the puzzle.

use std::cell::Cell;

use crate::budget::{Budget, Limit};

/// About a tenth of a millisecond of simple steps.
const INTERVAL: usize = 1 << 16;

pub(super) struct Meter<'a> {
    pub(super) budget: Budget<'a>,
    credit: Cell<usize>,
}

impl<'a> Meter<'a> {
    /// The first steps that it is told of make it look.
    pub(super) fn new(budget: Budget<'a>) -> Self {
        Self { budget, credit: Cell::new(0) }
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), Limit> {
        self.credit.set(self.credit.get().saturating_sub(steps));
        if self.credit.get() == 0 {
            self.budget.check()?;
            self.credit.set(INTERVAL);
        }
        Ok(())
    }
}
