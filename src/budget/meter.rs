//! Work and memory, added up as they are spent. The general engines use this.

use std::time::{Duration, Instant};

use super::{Budget, Interrupt, Limit};

/// A [`Meter`] reads the clock after this many steps, each about as costly as copying a value.
const STEPS_A_LOOK: usize = 1 << 14;
const BYTES_A_STEP: usize = 16;

/// Freeing many small tables takes up to a nanosecond for this many bytes.
const FREED_A_NANOSECOND: usize = 2;

/// If stopping would take longer than this, a [`Meter`] ends early by the difference.
const OVERRUN: Duration = Duration::from_millis(250);

/// A running account of work and memory against a [`Budget`]. It seldom reads the clock, so a hot
/// loop may call it. Once it has met a limit, every call fails with that limit.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    deadline: Option<Instant>,
    most_bytes: usize,
    interrupt: Option<Interrupt>,
    bytes: usize,
    /// What it will take to stop, apart from freeing the bytes.
    winding_up: Duration,
    /// The steps that are left until the clock is read.
    steps: usize,
    status: Result<(), Limit>,
}

impl Default for Meter {
    fn default() -> Self {
        Self::new(Budget::UNLIMITED)
    }
}

impl Meter {
    pub(crate) fn new(Budget { deadline, bytes, interrupt, .. }: Budget<'_>) -> Self {
        let interrupt = interrupt.cloned();
        Self {
            deadline,
            most_bytes: bytes,
            interrupt,
            bytes: 0,
            winding_up: Duration::ZERO,
            steps: 0,
            status: Ok(()),
        }
    }

    pub(crate) fn status(&self) -> Result<(), Limit> {
        self.status
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.status.is_err()
    }

    /// The bytes that are held.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(crate) fn work(&mut self, steps: usize) -> Result<(), Limit> {
        self.steps = self.steps.saturating_sub(steps);
        if self.steps == 0 { self.check() } else { self.status }
    }

    /// Counts these bytes, and the work of filling them.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > self.most_bytes {
            self.status = self.status.and(Err(Limit::Memory));
        }
        self.work(1 + bytes / BYTES_A_STEP)
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Fails unless these bytes could be held too, for a moment.
    pub(crate) fn afford(&mut self, bytes: usize) -> Result<(), Limit> {
        self.hold(bytes).map(|()| self.release(bytes))
    }

    /// Says how long it would now take to stop, so that the work ends that much earlier.
    pub(crate) fn wind_up_in(&mut self, time: Duration) {
        self.winding_up = time;
    }

    /// Reads the clock now.
    pub(crate) fn check(&mut self) -> Result<(), Limit> {
        let freeing = Duration::from_nanos((self.bytes / FREED_A_NANOSECOND) as u64);
        let margin = (freeing + self.winding_up).saturating_sub(OVERRUN);
        let early = |at: Instant| at.checked_sub(margin).unwrap_or(at);
        let (deadline, interrupt) = (self.deadline.map(early), self.interrupt.as_ref());
        self.status = self.status.and(Budget { deadline, interrupt, ..Budget::UNLIMITED }.check());
        self.steps = STEPS_A_LOOK;
        self.status
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::GRACE;

    #[test]
    fn a_meter_counts_what_is_held_and_remembers_its_limit() {
        let mut meter = Meter::new(Budget::new(Instant::now(), None, 150, None).beside(50));
        assert_eq!([meter.hold(60), meter.afford(40), meter.afford(40)], [Ok(()); 3]);
        meter.release(20);
        assert_eq!([meter.hold(60), meter.hold(1)], [Ok(()), Err(Limit::Memory)]);
        meter.release(100);
        assert_eq!([meter.work(1), meter.hold(0), meter.check()], [Err(Limit::Memory); 3]);
    }

    #[test]
    fn a_meter_leaves_the_time_that_it_takes_to_stop() {
        let hour = Duration::from_secs(3600);
        let mut meter = Meter::new(Budget::new(Instant::now(), Some(hour), usize::MAX, None));
        meter.wind_up_in(hour / 2);
        assert_eq!(meter.check(), Ok(()));
        meter.wind_up_in(hour + OVERRUN);
        assert_eq!(meter.check(), Err(Limit::Time));
    }

    #[test]
    fn a_meter_sees_an_interrupt_within_a_stretch_of_work() {
        let interrupt = Interrupt::default();
        let budget = Budget::new(Instant::now(), None, usize::MAX, Some(&interrupt));
        let mut meter = Meter::new(budget);
        assert_eq!(meter.work(1), Ok(()));
        interrupt.trigger();
        assert_eq!((0..STEPS_A_LOOK).try_for_each(|_| meter.work(1)), Err(Limit::Interrupt));
        // The grace does not heed the interrupt that came before it, so it needs an end of its own.
        assert!(budget.with_grace().interrupt.is_none());
        assert!(budget.with_grace().time_left().is_some_and(|left| left <= GRACE));
    }
}
