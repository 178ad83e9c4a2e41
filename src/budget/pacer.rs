//! Looks at the clock after a fixed amount of work, however large the puzzle.
//!
//! The tuned solvers use this. They know the size of their tables, so it keeps no count of memory, and
//! it can be shared.

use std::cell::Cell;

use super::{Budget, Limit};

/// About a tenth of a millisecond of simple steps.
const INTERVAL: usize = 1 << 16;

pub(crate) struct Pacer<'a> {
    pub(crate) budget: Budget<'a>,
    credit: Cell<usize>,
}

impl<'a> Pacer<'a> {
    /// The first steps that it is told of make it look.
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        Self { budget, credit: Cell::new(0) }
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<(), Limit> {
        self.spend_holding(steps, || 0)
    }

    /// The same for a search whose tables grow. `bytes` is called only when it looks.
    pub(crate) fn spend_holding(
        &self,
        steps: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Limit> {
        self.credit.set(self.credit.get().saturating_sub(steps));
        if self.credit.get() == 0 {
            self.budget.check()?;
            self.budget.afford(bytes())?;
            self.credit.set(INTERVAL);
        }
        Ok(())
    }
}
