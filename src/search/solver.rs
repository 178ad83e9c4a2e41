//! What the search asks of a solver, and what a solver asks of a propagator.

use super::fact::{Assignment, Fact, Knowledge};
use crate::budget::Limit;

pub(super) trait Solver {
    /// Some assignment that meets every constraint, if there is one.
    fn solve(&mut self) -> Result<Option<Assignment>, Limit>;

    /// From now on, one of these facts must hold.
    fn require(&mut self, clause: &[Fact]);

    /// The dead ends met so far.
    fn conflicts(&self) -> u64;
}

/// A constraint that is not written out as clauses, but gives each clause when it is needed.
///
/// It must fail on every full assignment that breaks it.
pub(super) trait Propagator: Clone + 'static {
    /// A slow propagator waits until all the others are done.
    const IS_SLOW: bool = false;

    /// It runs when one of these becomes true, or when the bound that one speaks of tightens.
    fn triggers(&self) -> Vec<Fact>;

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict>;
}

/// A propagator's hold on the search.
pub(super) trait State: Knowledge {
    type Conflict;

    /// After how many branches a true fact became known.
    fn depth(&self, fact: Fact) -> usize;

    /// Makes each conclusion true, because every fact in `reason` is. It fails too once the budget is
    /// spent, so a propagator calls it between any two passes over its facts.
    fn infer(&mut self, conclusions: &[Fact], reason: &[Fact]) -> Result<(), Self::Conflict>;

    /// Names the branch to take next, should it still be open by then.
    fn suggest(&mut self, branch: Option<Fact>);

    /// The conflict that these true facts cannot all hold.
    fn conflict(&self, reason: &[Fact]) -> Self::Conflict;
}
