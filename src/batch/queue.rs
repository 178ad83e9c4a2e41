//! The [`pool`] for a program: instances go in at one end, and records come out at the other.
//!
//! The caller does the feeding, so its source of instances is never touched by another thread.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::pool::{self, Sink};
use crate::budget::Interrupt;
use crate::error::Error;
use crate::instance::Instance;
use crate::record::{Halt, Record};
use crate::solve::{Failure, Model, Options, guarded};

/// Waking the caller for each record would take as long as a quick solve, so it first lets some gather.
const NAP: Duration = Duration::from_micros(200);

/// How often the interrupt is looked at.
const TICK: Duration = Duration::from_millis(20);

/// How long the solves under way are given to stop, when a batch is dropped.
const WINDING_UP: Duration = Duration::from_millis(600);

type Read = Box<dyn FnOnce(&Model) -> Result<Instance, Error> + Send>;

/// Instances being solved side by side. As an iterator it gives the records of those that have been
/// [pushed](Self::push), in that order, and waits for each. Dropping it stops the work.
///
/// ```
/// use gridwright::{Model, Options, Status};
///
/// let mut batch = Model::built_in("hidato")?.batch(&Options::default(), None);
/// for text in ["1 . 3", "1 . 1", "1 . l3"] {
///     batch.push(|model| model.instance(text));
/// }
/// let statuses: Vec<_> = batch.map(|record| record.status()).collect();
/// assert_eq!(statuses, [Status::Solved, Status::Infeasible, Status::Error]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    /// Gone when it is dropped, which wakes the idle workers.
    reads: Option<Sender<Read>>,
    /// The lock is never taken. It makes a batch `Sync`.
    records: Mutex<Receiver<Record>>,
    interrupt: Interrupt,
    pending: usize,
}

impl Model {
    /// Starts to solve up to `jobs` instances at once, or with `None` one on each core. After an
    /// interrupt, only those that are under way get a record.
    ///
    /// # Panics
    /// If no thread can be started.
    pub fn batch(&self, options: &Options, jobs: Option<NonZeroUsize>) -> Batch {
        let outer = options.interrupt.clone().unwrap_or_default();
        let interrupt = Interrupt::polling(move || outer.is_triggered());
        let (model, options) = (self.clone(), options.clone().interrupt(&interrupt));
        let work = move |place, read: Read| {
            let id = model.id_at(place);
            match guarded("the reader", || read(&model).map_err(Halt::from)).flatten() {
                Ok(it) if it.title().is_none() && it.id() == model.id_at(1).text => {
                    model.solve(&it.called(id), &options)
                }
                Ok(instance) => model.solve(&instance, &options),
                Err(halt) => {
                    let failure = Failure { id: id.text, halt };
                    model.failure(failure, model.engine(&options))
                }
            }
        };
        let ((reads, queue), (sink, records)) = (mpsc::channel(), mpsc::channel());
        let own = interrupt.clone();
        thread::spawn(move || drop(pool::run(queue.into_iter(), jobs, &own, work, sink)));
        Batch { reads: Some(reads), records: records.into(), interrupt, pending: 0 }
    }
}

impl Batch {
    /// Adds an instance, which is read on the thread that solves it. One that cannot be read gets a
    /// record with the status `Error`. One with no title and no file is named for its place.
    ///
    /// This never waits, so it is for the caller to keep [`pending`](Self::pending) small.
    pub fn push(&mut self, read: impl FnOnce(&Model) -> Result<Instance, Error> + Send + 'static) {
        let is_queued = self.reads.as_ref().is_some_and(|it| it.send(Box::new(read)).is_ok());
        self.pending += usize::from(is_queued);
    }

    /// How many instances have been pushed whose records have not been taken.
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// The next record, if it is there already.
    pub fn try_next(&mut self) -> Option<Record> {
        self.receive(Duration::ZERO).ok()
    }

    fn receive(&mut self, patience: Duration) -> Result<Record, RecvTimeoutError> {
        let records = self.records.get_mut().map_err(|_| RecvTimeoutError::Disconnected)?;
        records.recv_timeout(patience).inspect(|_| self.pending -= 1)
    }
}

impl Iterator for Batch {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        (self.pending > 0).then_some(())?;
        if let Some(record) = self.try_next() {
            return Some(record);
        }
        thread::sleep(NAP);
        loop {
            // The interrupt may be one that only this thread can see.
            self.interrupt.is_triggered();
            match self.receive(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                ending => return ending.ok(),
            }
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.interrupt.trigger();
        self.reads = None;
        let end = Instant::now() + WINDING_UP;
        while self.pending > 0
            && self.receive(end.saturating_duration_since(Instant::now())).is_ok()
        {}
    }
}

impl Sink for Sender<Record> {
    type Item = Record;

    /// The caller limits how many there are.
    fn bytes(_: &Record) -> usize {
        0
    }

    fn take(&mut self, record: Record) -> io::Result<()> {
        self.send(record).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn tick(&mut self) -> io::Result<()> {
        Ok(())
    }
}
