//! The two general back ends behind one interface.

use crate::budget::Budget;
use crate::flat::{Flat, Progress, Visitor};
use crate::milp::Milp;
use crate::record::Halt;
use crate::search;

pub(crate) trait BackEnd {
    /// Visits each solution once. `Ok` without a break means that there are no more.
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt>;

    /// `Ok` means that the best in `progress` is optimal, or that there is no solution.
    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt>;
}

impl BackEnd for Milp<'_> {
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        Milp::enumerate(self, flat, visit)
    }

    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        Milp::optimise(self, flat, progress)
    }
}

pub(crate) struct Search<'a> {
    pub(crate) budget: Budget<'a>,
    pub(crate) nodes: &'a mut u64,
}

impl BackEnd for Search<'_> {
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        search::enumerate(flat, self.budget, self.nodes, visit)
    }

    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        search::optimise(flat, self.budget, self.nodes, progress)
    }
}
