//! A batch on the terminal: results to standard output; errors, progress and the summary to standard
//! error; Ctrl-C; and the exit status.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{self, BatchFlags, Entries};
use super::{Exit, say, unless_closed};
use crate::batch::{self, Ended, Sink};
use crate::budget::Interrupt;
use crate::error::Error;
use crate::input::{Entry, Read};
use crate::render::{Outcome, Render, Summary};
use crate::solve::{Model, Options};

/// A batch that is over sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// The status of a process that SIGINT has killed.
const KILLED: i32 = 130;

pub(super) fn run<R: Render>(
    flags: &BatchFlags,
    model: Model,
    options: Options,
    work: impl Fn(&Model, &Options, Read) -> R + Send + Sync + 'static,
) -> Result<Exit, Error> {
    let (start, interrupt, format) = (Instant::now(), on_ctrl_c(), flags.format);
    let (entries, options) =
        (flags::entries(&model, &flags.inputs)?, options.interrupt(&interrupt));
    let can_read_twice = flags.inputs.iter().all(|path| path.is_file() || path.is_dir());
    let shows_progress = io::stderr().is_terminal();
    let terminal = Terminal {
        out: BufWriter::with_capacity(1 << 16, io::stdout()),
        summary: Summary::default(),
        bar_due: shows_progress.then(|| start + PATIENCE),
        to_count: (shows_progress && can_read_twice)
            .then(|| flags::entries(&model, &flags.inputs))
            .transpose()?,
        bar: None,
    };
    let jobs =
        flags.jobs.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let work = move |index, entry: Entry| {
        let result = work(&model, &options, entry.read(&model.reading));
        (result.render(index, format), result.outcome())
    };
    let Ended { sink, is_exhausted, failure } =
        batch::run(entries, jobs, &interrupt, work, terminal);
    sink.bar.iter().for_each(ProgressBar::finish_and_clear);
    let was_stopped = failure.is_none() && !is_exhausted;
    match failure {
        Some(failure) => unless_closed(failure)?,
        None => {
            let stopped = if was_stopped { "interrupted after " } else { "" };
            say(format_args!("{stopped}{} ({:.2} s)", sink.summary, start.elapsed().as_secs_f64()));
        }
    }
    Ok(match sink.summary {
        Summary { has_wrong: true, .. } => Exit::Wrong,
        Summary { has_mistake: true, .. } => Exit::Mistake,
        Summary { has_open, .. } if has_open || was_stopped => Exit::Open,
        _ => Exit::Fine,
    })
}

/// The first Ctrl-C lets the engines wind down. HiGHS's presolve may not listen, so a second exits.
pub(super) fn on_ctrl_c() -> Interrupt {
    let interrupt = Interrupt::default();
    let own = interrupt.clone();
    // Without a handler, Ctrl-C still ends the process.
    let _ =
        ctrlc::set_handler(
            move || if own.is_triggered() { process::exit(KILLED) } else { own.trigger() },
        );
    interrupt
}

struct Terminal {
    out: BufWriter<Stdout>,
    summary: Summary,
    bar_due: Option<Instant>,
    /// A second reading of the input, to give the bar its length.
    to_count: Option<Entries>,
    bar: Option<ProgressBar>,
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
            bar.set_message(self.summary.counts());
            bar.tick();
        }
        self.flush(None)
    }
}
