//! Many instances on many threads, with the results in input order.
//!
//! Each worker takes the next item, works on it, and hands in the result. Whoever hands in the one
//! that is due borrows the sink and passes it on, with any that were waiting behind it. No lock is held
//! meanwhile, so one worker's write never puts another to sleep. Workers pause when too much is waiting,
//! so memory does not grow with the batch, however slow one item or the reader of the results may be.

use std::collections::VecDeque;
use std::io;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::budget::{Interrupt, STACK, cap};

/// How many bytes of results may wait for an earlier one.
const MOST_WAITING: usize = 32 << 20;

const MOST_WORKERS: usize = 1024;

const TICK: Duration = Duration::from_millis(50);

/// Takes the results in order.
pub(crate) trait Sink: Send + 'static {
    type Item: Send;

    fn bytes(item: &Self::Item) -> usize;

    fn take(&mut self, item: Self::Item) -> io::Result<()>;

    /// Called several times a second, and at the end.
    fn tick(&mut self) -> io::Result<()>;
}

struct Shared<S: Sink> {
    state: Mutex<State<S>>,
    /// Wakes paused workers.
    room: Condvar,
    /// Wakes the caller.
    finished: Condvar,
    interrupt: Interrupt,
    started: AtomicU64,
}

struct State<S: Sink> {
    /// Gone while it is borrowed, and once the batch has ended.
    sink: Option<S>,
    /// The results after those passed on, with a gap for each that is not in yet.
    waiting: VecDeque<Option<S::Item>>,
    waiting_bytes: usize,
    passed_on: u64,
    is_exhausted: bool,
    failure: Option<io::Error>,
    panic: Option<Box<dyn std::any::Any + Send>>,
}

/// How a batch ended.
pub(crate) struct Ended<S> {
    pub(crate) sink: S,
    /// Every item was started.
    pub(crate) is_exhausted: bool,
    pub(crate) failure: Option<io::Error>,
}

/// Gives each item, with its place from 1, to `work`. After an interrupt no more are started, and
/// those under way are still passed on. A failure of the sink interrupts the batch. With no number of
/// `jobs`, there is one for each core.
pub(crate) fn run<I, S>(
    items: I,
    jobs: Option<NonZeroUsize>,
    interrupt: &Interrupt,
    work: impl Fn(u64, I::Item) -> S::Item + Send + Sync + 'static,
    sink: S,
) -> Ended<S>
where
    I: Iterator + Send + 'static,
    S: Sink,
{
    let state = State {
        sink: Some(sink),
        waiting: VecDeque::new(),
        waiting_bytes: 0,
        passed_on: 0,
        is_exhausted: false,
        failure: None,
        panic: None,
    };
    let (room, finished, interrupt) = (Condvar::new(), Condvar::new(), interrupt.clone());
    let shared = Arc::new(Shared {
        state: Mutex::new(state),
        room,
        finished,
        interrupt,
        started: AtomicU64::new(0),
    });
    let task = Arc::new((Mutex::new(items.fuse()), work));
    // The workers are not joined: one of them may be waiting for standard input for ever.
    let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    for worker in 0..jobs.min(MOST_WORKERS).min(cap::most_workers()) {
        let (own, task) = (shared.clone(), task.clone());
        let spawned = thread::Builder::new().stack_size(STACK).spawn(move || {
            let ending = catch_unwind(AssertUnwindSafe(|| own.serve(&task.0, &task.1)));
            if let Err(panic) = ending {
                own.lock().panic = Some(panic);
            }
            own.finished.notify_all();
        });
        match spawned {
            Err(error) if worker == 0 => shared.lock().failure = Some(error),
            Err(_) => {}
            Ok(_) => continue,
        }
        break;
    }
    shared.wait()
}

impl<S: Sink> Shared<S> {
    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve<I: Iterator>(&self, items: &Mutex<I>, work: &impl Fn(u64, I::Item) -> S::Item) {
        while let Some((index, item)) = self.start(items) {
            let result = work(index, item);
            let mut state = self.lock();
            state.hand_in(index, result);
            let state = self.pass_on(state);
            drop(self.room.wait_while(state, |state| state.is_full() && state.failure.is_none()));
        }
    }

    fn start<I: Iterator>(&self, items: &Mutex<I>) -> Option<(u64, I::Item)> {
        let mut items = items.lock().ok().filter(|_| !self.interrupt.is_triggered())?;
        let Some(item) = items.next() else {
            self.lock().is_exhausted = true;
            return None;
        };
        (!self.interrupt.is_triggered())
            .then(|| (self.started.fetch_add(1, Ordering::SeqCst) + 1, item))
    }

    /// Passes on whatever is due, unless another worker is doing so.
    fn pass_on<'s>(&'s self, mut state: MutexGuard<'s, State<S>>) -> MutexGuard<'s, State<S>> {
        while state.failure.is_none()
            && state.waiting.front().is_some_and(Option::is_some)
            && let Some(mut sink) = state.sink.take()
        {
            let (was_full, result) = (state.is_full(), state.take_due());
            drop(state);
            let taken = sink.take(result);
            state = self.lock();
            state.sink = Some(sink);
            if let Err(failure) = taken {
                state.failure = Some(failure);
                self.interrupt.trigger();
            }
            if was_full || state.failure.is_some() {
                self.room.notify_all();
            }
        }
        state
    }

    fn wait(&self) -> Ended<S> {
        let mut state = self.lock();
        loop {
            if let Some(panic) = state.panic.take() {
                self.interrupt.trigger();
                resume_unwind(panic);
            }
            if let Some(mut sink) = state.sink.take() {
                if let Err(failure) = sink.tick() {
                    state.failure.get_or_insert(failure);
                    self.interrupt.trigger();
                }
                let is_over = state.is_exhausted || self.interrupt.is_triggered();
                if state.failure.is_some()
                    || is_over && state.passed_on == self.started.load(Ordering::SeqCst)
                {
                    return Ended {
                        sink,
                        is_exhausted: state.is_exhausted,
                        failure: state.failure.take(),
                    };
                }
                state.sink = Some(sink);
            }
            state =
                self.finished.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl<S: Sink> State<S> {
    fn is_full(&self) -> bool {
        self.waiting_bytes > MOST_WAITING
    }

    fn hand_in(&mut self, index: u64, result: S::Item) {
        let place = (index - self.passed_on - 1) as usize;
        self.waiting_bytes += S::bytes(&result);
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
    }

    fn take_due(&mut self) -> S::Item {
        let result = self.waiting.pop_front().flatten().expect("it was seen to be in");
        self.waiting_bytes -= S::bytes(&result);
        self.passed_on += 1;
        result
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    /// Each result claims a quarter of all that may wait. The sink fails at `full_at`.
    struct List {
        taken: Vec<u64>,
        full_at: u64,
    }

    impl Sink for List {
        type Item = u64;

        fn bytes(_: &u64) -> usize {
            MOST_WAITING / 4
        }

        fn take(&mut self, item: u64) -> io::Result<()> {
            if item == self.full_at {
                return Err(io::ErrorKind::StorageFull.into());
            }
            self.taken.push(item);
            Ok(())
        }

        fn tick(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn batch(
        count: u64,
        full_at: u64,
        interrupt: &Interrupt,
        work: impl Fn(u64) + Send + Sync + 'static,
    ) -> Ended<List> {
        let work = move |index, _| {
            work(index);
            index
        };
        run(0..count, NonZeroUsize::new(4), interrupt, work, List { taken: Vec::new(), full_at })
    }

    #[test]
    fn results_keep_their_order_and_few_wait_behind_a_slow_one() {
        let furthest = AtomicU64::new(0);
        let ended = batch(500, 0, &Interrupt::default(), move |index| {
            furthest.fetch_max(index, Ordering::Relaxed);
            if index == 1 {
                thread::sleep(Duration::from_millis(100));
                assert!(furthest.load(Ordering::Relaxed) <= 10);
            }
        });
        assert!(ended.is_exhausted && ended.sink.taken.into_iter().eq(1..=500));
    }

    #[test]
    fn an_interrupt_keeps_all_that_was_started() {
        let interrupt = Interrupt::default();
        let own = interrupt.clone();
        let ended = batch(u64::MAX, 0, &interrupt, move |index| {
            if index == 100 {
                own.trigger()
            }
        });
        let count = ended.sink.taken.len() as u64;
        assert!(!ended.is_exhausted && count >= 100 && ended.sink.taken.into_iter().eq(1..=count));
    }

    #[test]
    fn a_failed_sink_ends_the_batch() {
        let ended = batch(u64::MAX, 7, &Interrupt::default(), drop);
        assert_eq!(ended.failure.unwrap().kind(), io::ErrorKind::StorageFull);
        assert_eq!(ended.sink.taken, [1, 2, 3, 4, 5, 6]);
    }
}
