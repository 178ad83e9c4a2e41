//! Time, memory and interruption. Every engine carries a [`Budget`] and stops when it runs out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A switch that stops running solves from another thread. They end as `unknown`.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Stops every solve that holds a clone of this switch.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Relaxed)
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
}

impl<'a> Budget<'a> {
    pub(crate) const UNLIMITED: Self = Self { deadline: None, bytes: usize::MAX, interrupt: None };

    pub(crate) fn new(
        start: Instant,
        time: Option<Duration>,
        bytes: usize,
        interrupt: Option<&'a Interrupt>,
    ) -> Self {
        let deadline = time.and_then(|time| start.checked_add(time));
        Self { deadline, bytes, interrupt }
    }

    /// The same budget, ending no later than `deadline`.
    pub(crate) fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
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

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
