//! Looks at the clock after a fixed amount of work, however large the level.

use crate::budget::{Budget, Limit};

/// About a tenth of a millisecond of simple steps.
const INTERVAL: usize = 1 << 16;

pub(super) struct Meter<'a> {
    pub(super) budget: Budget<'a>,
    credit: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        Self { budget, credit: 0 }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.credit = self.credit.saturating_sub(steps);
        if self.credit == 0 {
            self.budget.check()?;
            self.credit = INTERVAL;
        }
        Ok(())
    }
}
