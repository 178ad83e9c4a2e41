//! A batch on the terminal: results to their destination; errors, progress and the summary to standard
//! error; and the exit status.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{self, BatchFlags, Entries};
use super::output::{Destination, Opened};
use super::signals::on_ctrl_c;
use super::{Exit, say};
use crate::batch::{self, Ended, Sink};
use crate::budget::Gauge;
use crate::error::Error;
use crate::input::{Entry, Read};
use crate::instance::Instance;
use crate::record::Stored;
use crate::render::{Outcome, Render, Summary};
use crate::solve::{Failure, Model, Options, guarded};
use crate::words::counted;

/// A batch that is over sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// `task` is the command, with those of its own flags that can change a result.
pub(super) fn run<R: Render>(
    task: &str,
    flags: &BatchFlags,
    model: Model,
    options: Options,
    work: impl Fn(&Model, &Options, Result<Instance, Failure>) -> R + Send + Sync + 'static,
) -> Result<Exit, Error> {
    let (start, mut summary) = (Instant::now(), Summary::default());
    let settings = [task, &model.identity(), &options.as_flags()];
    let recall = |stored: &Stored<'_>| summary.recall(stored, R::FINDS_FLAWS);
    let Opened { entries, destination, format, shard, stamp, done } =
        flags.output.open(&model, &flags.inputs, &settings, recall)?;
    if done > 0 {
        say(format_args!("going on after {}", counted(done as usize, "result")));
    }
    let (interrupt, shows_progress) = (on_ctrl_c(), io::stderr().is_terminal());
    let options = options.interrupt(&interrupt);
    let again = (shows_progress && flags::can_read_twice(&flags.inputs))
        .then(|| flags::entries(&model, &flags.inputs));
    let gauges = Gauges::default();
    let terminal = Terminal {
        out: BufWriter::with_capacity(1 << 16, destination),
        summary,
        bar_due: shows_progress.then(|| start + PATIENCE),
        to_count: again
            .transpose()?
            .map(|all| Box::new(shard.take(all).skip(done as usize)) as Entries),
        bar: None,
        gauges: gauges.clone(),
    };
    let work = move |nth, entry: Entry| {
        let index = shard.index(done + nth);
        let finish = |read| {
            let result = match shows_progress {
                true => {
                    gauges.during(index, |gauge| work(&model, &options.clone().gauge(gauge), read))
                }
                false => work(&model, &options, read),
            };
            (result.render(index, nth == 1, format, stamp.as_ref()), result.outcome())
        };
        isolated(index, || entry.read(&model.reading), finish)
    };
    let Ended { sink, is_exhausted, failure } =
        batch::run(entries, flags.jobs, &interrupt, work, terminal);
    sink.bar.iter().for_each(ProgressBar::finish_and_clear);
    let (was_heard, was_stopped) = (failure.is_none(), failure.is_none() && !is_exhausted);
    sink.out.get_ref().close(failure)?;
    if was_heard {
        let stopped = if was_stopped { "interrupted after " } else { "" };
        say(format_args!("{stopped}{} ({:.2} s)", sink.summary, start.elapsed().as_secs_f64()));
    }
    Ok(exit(&sink.summary, was_stopped))
}

/// Reads one instance. One that crashes the reader has no id, and so is named for its place.
pub(super) fn guarded_read(index: u64, read: impl FnOnce() -> Read) -> Result<Instance, Failure> {
    let crashed = |halt| Failure { id: format!("#{index}"), halt };
    Ok(guarded("the reader", read).map_err(crashed)??)
}

/// Reads and finishes one instance. If either panics, that failure is finished in its place.
fn isolated<T>(
    index: u64,
    read: impl FnOnce() -> Read,
    finish: impl Fn(Result<Instance, Failure>) -> T,
) -> T {
    let instance = match guarded_read(index, read) {
        Ok(instance) => instance,
        failed => return finish(failed),
    };
    guarded("writing the result", || finish(Ok(instance.clone())))
        .unwrap_or_else(|halt| finish(Err(Failure { id: instance.id().to_owned(), halt })))
}

pub(super) fn exit(summary: &Summary, was_stopped: bool) -> Exit {
    match *summary {
        Summary { has_wrong: true, .. } => Exit::Wrong,
        Summary { has_mistake: true, .. } => Exit::Mistake,
        Summary { has_open, .. } if has_open || was_stopped => Exit::Open,
        Summary { has_flawed: true, .. } => Exit::Flawed,
        _ => Exit::Fine,
    }
}

/// How each solve under way stands, by its instance's index.
#[derive(Clone, Default)]
struct Gauges(Arc<Mutex<BTreeMap<u64, Arc<Gauge>>>>);

impl Gauges {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Gauge>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn during<T>(&self, index: u64, solve: impl FnOnce(Arc<Gauge>) -> T) -> T {
        let gauge = self.lock().entry(index).or_default().clone();
        let result = solve(gauge);
        self.lock().remove(&index);
        result
    }

    /// Of the earliest, since all results wait for it.
    fn news(&self) -> Option<String> {
        let gauges = self.lock();
        let (index, gauge) = gauges.first_key_value()?;
        Some(format!("#{index}: {}", gauge.standing()?))
    }
}

struct Terminal {
    out: BufWriter<Destination>,
    summary: Summary,
    bar_due: Option<Instant>,
    /// A second reading of the input, to give the bar its length.
    to_count: Option<Entries>,
    bar: Option<ProgressBar>,
    gauges: Gauges,
}

impl Terminal {
    /// Writes out what is buffered, and then any error, clear of the progress bar.
    fn flush(&mut self, mistake: Option<&Error>) -> io::Result<()> {
        let is_needed = mistake.is_some() || !self.out.buffer().is_empty();
        let mut write = || {
            self.out
                .flush()
                .map(|()| mistake.into_iter().for_each(|error| say(format_args!("{error:#}"))))
        };
        match &self.bar {
            Some(bar) if is_needed => bar.suspend(write),
            _ => write(),
        }
    }

    fn start_bar(&mut self) -> ProgressBar {
        let style =
            |template| ProgressStyle::with_template(template).expect("the template is valid");
        let bar =
            ProgressBar::no_length().with_style(style("{spinner} {pos} {elapsed} {wide_msg}"));
        if let Some(entries) = self.to_count.take() {
            let bar = bar.clone();
            thread::spawn(move || {
                bar.set_length(entries.count() as u64);
                bar.set_style(style("{bar:24} {pos}/{len} {elapsed} {wide_msg}"));
            });
        }
        bar
    }
}

impl Sink for Terminal {
    type Item = (Vec<u8>, Outcome);

    fn bytes((text, _): &Self::Item) -> usize {
        text.capacity() + size_of::<Self::Item>()
    }

    fn take(&mut self, (text, outcome): Self::Item) -> io::Result<()> {
        self.summary.add(&outcome);
        if self.out.buffer().len() + text.len() > self.out.capacity() {
            self.flush(None)?;
        }
        self.out.write_all(&text)?;
        outcome.mistake.as_ref().map_or(Ok(()), |mistake| self.flush(Some(mistake)))
    }

    fn tick(&mut self) -> io::Result<()> {
        if self.bar_due.take_if(|due| Instant::now() >= *due).is_some() {
            self.bar = Some(self.start_bar());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.summary.total() as u64);
            let parts = self.gauges.news().into_iter().chain([self.summary.counts()]);
            bar.set_message(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; "));
            bar.tick();
        }
        self.flush(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Engine, Record};

    #[test]
    fn a_panic_in_reading_or_writing_is_a_fault_of_that_instance() {
        let model = Model::built_in("hidato").unwrap();
        let finish = |read: Result<_, _>| -> Record {
            model.failure(read.expect_err("on purpose"), Engine::Search)
        };
        let unread = isolated(7, || panic!("on purpose"), finish);
        let unwritten = isolated(7, || Ok(model.instance("title: Monday\n1 .").unwrap()), finish);
        assert_eq!([unread.id(), unwritten.id()], ["#7", "Monday"]);
        assert!(unread.is_fault() && unwritten.is_fault());
    }
}
