//! What the general back ends see of a model of moves: states, and the moves between them.

use crate::budget::Limit;
use crate::record::Halt;

/// A state. All those of one space have the same length.
pub(crate) type Packed = Box<[u64]>;

/// Takes the state that a move leads to, and the move's cost, which is 0 or more.
pub(crate) type Successor<'a> = dyn FnMut(&[u64], i64) -> Result<(), Limit> + 'a;

pub(crate) trait Space {
    fn start(&self) -> Packed;

    /// About what it takes in memory itself, which a back end must leave room for.
    fn bytes(&self) -> usize;

    /// Says whether `state` is a goal. If it is not, visits each move that applies there.
    fn expand(&mut self, state: &[u64], successor: &mut Successor<'_>) -> Result<bool, Halt>;
}

/// The states of a plan, from the start to a goal.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub(crate) states: Vec<Packed>,
    pub(crate) cost: i64,
}

/// How far the search for a cheapest plan has come. It is filled in as it goes, so it survives a limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pursuit {
    pub(crate) best: Option<Walk>,
    /// No plan costs less.
    pub(crate) bound: Option<i64>,
}
