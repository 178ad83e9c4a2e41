//! The relaxation at each node of the search.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Proof, Relaxation};
use crate::search::fact::Fact;
use crate::search::inequality::Inequality;
use crate::search::solver::{Propagator, State};

/// Work is counted in entries that the simplex goes through.
const WORK_AT_A_NODE: usize = 30_000_000;
/// What each column adds to the work of a proof.
const WORK_OF_A_COLUMN: usize = 50;

/// The relaxation must pay its way, as in some models it never prunes. It has credit, earns some with
/// each conflict and a little at each node, and rests in debt. Each new limit tops it up.
const CREDIT: i64 = 3_000_000_000;
const CREDIT_A_CONFLICT: i64 = 20_000_000;
/// A relaxation whose first bound is under a third of the limit only prunes near the leaves. It has
/// less credit, earns less, and is not topped up.
pub(super) const WEAK_CREDIT: i64 = 1_000_000_000;
const CREDIT_A_WEAK_CONFLICT: i64 = 200_000;
const CREDIT_A_NODE: i64 = 10_000;

/// If the guard holds, the cost's terms add up to at most the limit. Each new limit takes over the
/// simplex where the last one left it.
#[derive(Clone)]
pub(in crate::search) struct Bounded {
    relaxation: Rc<RefCell<Relaxation>>,
    guard: Fact,
    limit: i64,
    /// The credit for each conflict.
    reward: i64,
}

impl Bounded {
    pub(in crate::search) fn new(
        relaxation: Rc<RefCell<Relaxation>>,
        guard: Fact,
        limit: i64,
    ) -> Self {
        let is_weak = relaxation.borrow().root.is_some_and(|root| 3 * root < limit.into());
        if !is_weak {
            relaxation.borrow_mut().credit = CREDIT;
        }
        let reward = if is_weak { CREDIT_A_WEAK_CONFLICT } else { CREDIT_A_CONFLICT };
        Self { relaxation, guard, limit, reward }
    }

    fn prune<S: State>(
        &self,
        relaxation: &mut Relaxation,
        state: &mut S,
    ) -> Result<(), S::Conflict> {
        let pool = &mut relaxation.pool;
        let advice = pool.solve(|column| state.bounds(column), WORK_AT_A_NODE);
        let work = std::mem::take(&mut pool.simplex.work) + WORK_OF_A_COLUMN * pool.columns.len();
        relaxation.credit -= work as i64;
        state.suggest(relaxation.suggestion());
        let Some(Proof { scale, least, terms }) = relaxation.prove(&advice) else { return Ok(()) };
        let guard = if scale == 0 { Fact::TRUE } else { self.guard };
        match (scale * i128::from(self.limit)).saturating_sub(least) {
            ..0 => Err(state.conflict(&[guard])),
            room => {
                Inequality::new(guard, terms, room.try_into().unwrap_or(i64::MAX)).propagate(state)
            }
        }
    }
}

impl Propagator for Bounded {
    const IS_SLOW: bool = true;

    fn triggers(&self) -> Vec<Fact> {
        let columns = &self.relaxation.borrow().pool.columns;
        columns
            .iter()
            .flat_map(|column| [column.at_least(1), column.at_most(0)])
            .chain([self.guard])
            .collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        let relaxation = &mut *self.relaxation.borrow_mut();
        relaxation.credit = CREDIT.min(relaxation.credit + CREDIT_A_NODE);
        if relaxation.credit < 0 || !state.holds(self.guard) {
            return Ok(());
        }
        self.prune(relaxation, state).inspect_err(|_| relaxation.credit += self.reward)
    }
}
