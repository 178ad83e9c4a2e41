//! How an optimisation stands, for another thread to show while it runs.
//!
//! It is only for the eye: the judge has not yet seen the best solution, and the bound is one run's.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug, Default)]
pub(crate) struct Gauge(Mutex<Standing>);

/// In costs, which are minimised.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    /// The factor that turns a cost into the model's objective.
    sign: i64,
    best: Option<i64>,
    bound: Option<i64>,
}

impl Gauge {
    fn lock(&self) -> MutexGuard<'_, Standing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn start(&self, sign: i64) {
        *self.lock() = Standing { sign, ..Standing::default() };
    }

    pub(super) fn improve(&self, best: Option<i64>, bound: Option<i64>) {
        let mut standing = self.lock();
        standing.best = standing.best.into_iter().chain(best).min();
        standing.bound = standing.bound.max(bound);
    }

    /// `None` until there is something to show.
    pub(crate) fn standing(&self) -> Option<Standing> {
        Some(*self.lock()).filter(|standing| standing.best.or(standing.bound).is_some())
    }
}

/// Like `best 80, bound 76, gap 5.0%`. The gap is a share of the best.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objective = |cost: i64| cost.wrapping_mul(self.sign);
        match self.best {
            Some(best) => write!(f, "best {}", objective(best))?,
            None => write!(f, "no solution yet")?,
        }
        let Some(bound) = self.bound else { return Ok(()) };
        let bound = self.best.map_or(bound, |best| bound.min(best));
        write!(f, ", bound {}", objective(bound))?;
        let Some(best) = self.best.filter(|&best| best != 0) else { return Ok(()) };
        write!(f, ", gap {:.1}%", 100.0 * best.abs_diff(bound) as f64 / best.unsigned_abs() as f64)
    }
}
