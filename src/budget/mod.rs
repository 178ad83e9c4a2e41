//! Time, memory and interruption. Every engine carries a [`Budget`] and stops when it runs out.

pub(crate) mod cap;
mod gauge;
mod meter;
mod pacer;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(crate) use gauge::Gauge;
pub(crate) use meter::Meter;
pub(crate) use pacer::Pacer;

/// How long an answer may still be checked once its engine's time is up.
const GRACE: Duration = Duration::from_millis(400);

/// A thread's room for the deepest model that the language allows. Only what is used is ever mapped.
pub(crate) const STACK: usize = 32 << 20;

/// A switch that stops running solves from another thread. They end as at a time limit.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_on: AtomicBool,
    poll: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Interrupt").field(&self.0.is_on).finish()
    }
}

impl Interrupt {
    /// A switch that also goes on once `should_stop` says so, for a host that has to be asked, such as an
    /// interpreter with signals of its own.
    ///
    /// It is called thousands of times a second on the thread that solves, so it must be quick. On Unix
    /// it is also called in the process that is forked for HiGHS, where it must take no lock.
    pub fn polling(should_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(Switch { poll: Some(Box::new(should_stop)), ..Switch::default() }))
    }

    /// Stops every solve that holds a clone of this switch, and any that starts later. It stays on.
    pub fn trigger(&self) {
        self.0.is_on.store(true, Ordering::Relaxed);
    }

    /// Whether this switch, or a clone of it, has been triggered.
    pub fn is_triggered(&self) -> bool {
        if self.0.poll.as_ref().is_some_and(|should_stop| should_stop()) {
            self.trigger();
        }
        self.0.is_on.load(Ordering::Relaxed)
    }
}

/// What ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("the time limit was reached")]
    Time,
    #[error("the memory limit was reached")]
    Memory,
    #[error("the run was interrupted")]
    Interrupt,
}

/// What one engine may spend on one instance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    bytes: usize,
    interrupt: Option<&'a Interrupt>,
    gauge: Option<&'a Gauge>,
    /// The gauge has been started on the objective at hand.
    is_shown: bool,
}

impl<'a> Budget<'a> {
    pub(crate) const UNLIMITED: Self =
        Self { deadline: None, bytes: usize::MAX, interrupt: None, gauge: None, is_shown: false };

    pub(crate) fn new(
        start: Instant,
        time: Option<Duration>,
        bytes: usize,
        interrupt: Option<&'a Interrupt>,
    ) -> Self {
        let deadline = time.and_then(|time| start.checked_add(time));
        Self { deadline, bytes, interrupt, ..Self::UNLIMITED }
    }

    pub(crate) fn with_gauge(self, gauge: Option<&'a Gauge>) -> Self {
        Self { gauge, ..self }
    }

    /// The budget for the model's own objective, which is a cost times `sign`. No other work is shown.
    pub(crate) fn showing(self, sign: i64) -> Self {
        self.gauge.inspect(|gauge| gauge.start(sign));
        Self { is_shown: true, ..self }
    }

    /// The same budget, for work whose costs are not the objective's.
    pub(crate) fn unshown(self) -> Self {
        Self { is_shown: false, ..self }
    }

    /// Tells whoever watches of a solution's cost, or of a bound on all costs.
    pub(crate) fn show(&self, best: Option<i64>, bound: Option<i64>) {
        self.gauge.filter(|_| self.is_shown).inspect(|gauge| gauge.improve(best, bound));
    }

    /// The same budget, ending no later than `deadline`.
    pub(crate) fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
    }

    /// What is left beside tables of this size.
    pub(crate) fn beside(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_sub(bytes), ..self }
    }

    /// The same budget, ending soon enough for a check of this length, but giving up at most half of
    /// its time. The check may run into the [grace](Self::with_grace).
    pub(crate) fn leaving(self, check: Duration) -> Self {
        let margin = check.saturating_sub(GRACE).min(self.time_left().unwrap_or_default() / 2);
        Self { deadline: self.deadline.map(|deadline| deadline - margin), ..self }
    }

    /// The budget for checking an answer, which its engine may have found with the last of this one.
    pub(crate) fn with_grace(self) -> Self {
        match self.check() {
            Ok(()) => Self { deadline: self.deadline.and_then(|at| at.checked_add(GRACE)), ..self },
            Err(_) => Self::new(Instant::now(), Some(GRACE), self.bytes, None),
        }
    }

    /// Fails once time is up or the run is interrupted. It reads the clock, so a hot loop calls it
    /// only now and then.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.interrupt.is_some_and(Interrupt::is_triggered) {
            Err(Limit::Interrupt)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Fails if tables of this total size would pass the memory limit.
    pub(crate) fn afford(&self, bytes: usize) -> Result<(), Limit> {
        if bytes <= self.bytes { Ok(()) } else { Err(Limit::Memory) }
    }

    /// The time and the bytes that are left, and the switch that can stop it.
    pub(crate) fn left(&self) -> (Option<Duration>, usize, Option<Interrupt>) {
        (self.time_left(), self.bytes, self.interrupt.cloned())
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_check_is_left_its_time_but_no_more_than_half() {
        let (start, hour) = (Instant::now(), Duration::from_secs(3600));
        let budget = Budget::new(start, Some(10 * hour), usize::MAX, None);
        let end = |check| budget.leaving(check).deadline.unwrap() - start;
        assert_eq!([end(GRACE), end(hour + GRACE)], [10 * hour, 9 * hour]);
        assert!((5 * hour..6 * hour).contains(&end(100 * hour)));
    }
}
