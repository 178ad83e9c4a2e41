//! `gridwright sokoban label`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;

use super::flags::{self, LimitFlags};
use super::{Exit, say, signals, stream, unless_closed};
use crate::batch::{self, Ended, Sink};
use crate::budget::Limit;
use crate::error::Error;
use crate::input::Entry;
use crate::puzzles::sokoban::{Choice, Label, Labels, Status};
use crate::record::Halt;
use crate::render::json_line;
use crate::solve::{Failure, Model, Options, guarded};
use crate::words::{counted, printable};

/// Lines are written out once they come to this many bytes.
const BLOCK: usize = 1 << 16;

#[derive(Subcommand)]
pub(super) enum Sokoban {
    /// Write each level's states as JSON Lines, with their distances and best moves
    Label(Labelling),
}

#[derive(Args)]
#[command(mut_arg("horizon", |flag| flag.hide(true)))]
pub(super) struct Labelling {
    /// Level files, folders, or `-` for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Take N states of each level at random [default: every reachable state]
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,

    /// Sample by up to this many random moves, for levels too large to list. The limits are then for
    /// each state
    #[arg(long, value_name = "MOVES", requires = "sample")]
    walk: Option<NonZeroU32>,

    /// The same seed gives the same sample
    #[arg(long, value_name = "N", default_value = "1", requires = "sample")]
    seed: u64,

    /// metric=pushes measures the distances in pushes instead of moves
    #[arg(long, value_name = "NAME=VALUE", value_parser = flags::setting)]
    set: Vec<(String, String)>,

    /// How many levels to label at once [default: every core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Sokoban {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let Self::Label(Labelling { inputs, sample, walk, seed, set, jobs, limits }) = self;
        let model = Model::built_in("sokoban")?;
        let model = set.iter().try_fold(model, |model, (name, value)| model.set(name, value))?;
        let choice = match (sample.map(NonZeroUsize::get), walk) {
            (None, _) => Choice::Every,
            (Some(count), None) => Choice::Sample { count, seed },
            (Some(count), Some(moves)) => Choice::Walks { count, seed, moves: moves.get() },
        };
        let (start, interrupt) = (Instant::now(), signals::on_ctrl_c());
        let (entries, options) =
            (flags::entries(&model, &inputs)?, limits.options().interrupt(&interrupt));
        let writer = Writer {
            lines: Vec::new(),
            choice,
            options: options.clone(),
            totals: Totals::default(),
        };
        let work = move |index, entry: Entry| {
            let (read, start) =
                (stream::guarded_read(index, || entry.read(&model.reading)), Instant::now());
            let (id, labels) = match read {
                Ok(level) => {
                    let label = || Labels::of(&level, choice, |start| options.budget(start));
                    (level.id().to_owned(), guarded("the labeller", label).flatten())
                }
                Err(Failure { id, halt }) => (id, Err(halt)),
            };
            Labelled { index, id, labels, spent: start.elapsed() }
        };
        let Ended { sink: Writer { mut totals, .. }, is_exhausted, failure } =
            batch::run(entries, jobs, &interrupt, work, writer);
        match failure {
            Some(failure) => unless_closed(failure)?,
            None => {
                totals.has_open |= !is_exhausted;
                let stopped = if interrupt.is_triggered() { "interrupted after " } else { "" };
                say(format_args!("{stopped}{totals} ({:.2} s)", start.elapsed().as_secs_f64()));
            }
        }
        Ok(totals.exit())
    }
}

#[derive(Serialize)]
struct Line<'a, T> {
    version: u32,
    id: &'a str,
    index: u64,
    #[serde(flatten)]
    rest: T,
}

/// One level, on its way to the writer.
struct Labelled {
    index: u64,
    id: String,
    labels: Result<Labels, Halt>,
    spent: Duration,
}

struct Writer {
    /// Those that are not yet written out.
    lines: Vec<u8>,
    choice: Choice,
    options: Options,
    totals: Totals,
}

impl Writer {
    fn write(&mut self, index: u64, id: &str, rest: impl Serialize) {
        self.lines.extend(json_line(&Line { version: 1, id, index, rest }));
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = io::stdout().write_all(&self.lines);
        self.lines.clear();
        written
    }

    /// Writes the labels, and gives what cut them short. Those of a whole atlas are made only now, so
    /// the level's time goes on from `spent`. It stands still while a slow reader is waited for.
    fn write_all(
        &mut self,
        index: u64,
        id: &str,
        labels: &Labels,
        mut spent: Duration,
    ) -> io::Result<Option<Halt>> {
        let mut resumed = Instant::now();
        for label in labels.iter() {
            if self.lines.len() >= BLOCK {
                spent += resumed.elapsed();
                let counted = if let Choice::Every = self.choice { spent } else { Duration::ZERO };
                if let Err(limit) = self.options.budget(Instant::now() - counted).check() {
                    return Ok(Some(limit.into()));
                }
                self.flush()?;
                resumed = Instant::now();
            }
            match label {
                Ok(label) => {
                    self.totals.add(&label);
                    self.write(index, id, label);
                }
                Err(halt) => return Ok(Some(halt)),
            }
        }
        Ok(None)
    }

    /// A level whose labels are missing or cut short ends with a line that says why.
    fn write_halt(&mut self, index: u64, id: &str, halt: &Halt) -> io::Result<()> {
        let is_limit = matches!(halt, Halt::Limit(_) | Halt::GaveUp(_));
        let status = if is_limit { "unknown" } else { "error" };
        self.write(index, id, json!({ "status": status, "reason": halt.to_string() }));
        self.flush()?;
        self.totals.unlabelled += 1;
        self.totals.has_open |= is_limit;
        self.totals.has_mistake |= matches!(halt, Halt::Mistake(_));
        self.totals.has_wrong |= matches!(halt, Halt::Fault(_));
        match (halt, self.choice) {
            (Halt::Mistake(error), _) => say(format_args!("{error:#}")),
            (Halt::Limit(Limit::Time | Limit::Memory), Choice::Every | Choice::Sample { .. }) => {
                let help = "--sample N --walk MOVES needs no list of the states";
                say(format_args!("{}: {halt} ({help})", printable(id)));
            }
            _ => say(format_args!("{}: {halt}", printable(id))),
        }
        Ok(())
    }
}

impl Sink for Writer {
    type Item = Labelled;

    fn bytes(level: &Labelled) -> usize {
        size_of::<Labelled>() + level.labels.as_ref().map_or(0, Labels::bytes)
    }

    fn take(&mut self, Labelled { index, id, labels, spent }: Labelled) -> io::Result<()> {
        self.totals.levels += 1;
        let halt = match labels {
            Ok(labels) => guarded("the labeller", || self.write_all(index, &id, &labels, spent))
                .unwrap_or_else(|halt| Ok(Some(halt)))?,
            Err(halt) => Some(halt),
        };
        halt.map_or(Ok(()), |halt| self.write_halt(index, &id, &halt))
    }

    fn tick(&mut self) -> io::Result<()> {
        self.flush()
    }
}

#[derive(Default)]
struct Totals {
    levels: usize,
    unlabelled: usize,
    /// For each [`Status`].
    states: [usize; 3],
    cornered: usize,
    has_wrong: bool,
    has_mistake: bool,
    has_open: bool,
}

impl Totals {
    fn add(&mut self, label: &Label) {
        self.states[label.status as usize] += 1;
        self.cornered += usize::from(label.corner && label.status == Status::Dead);
        self.has_open |= label.reason.is_some();
    }

    fn exit(&self) -> Exit {
        match self {
            Self { has_wrong: true, .. } => Exit::Wrong,
            Self { has_mistake: true, .. } => Exit::Mistake,
            Self { has_open: true, .. } => Exit::Open,
            _ => Exit::Fine,
        }
    }
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ([solvable, dead, unknown], cornered) = (self.states, self.cornered);
        write!(f, "{}", counted(self.levels, "level"))?;
        if self.unlabelled > 0 {
            write!(f, " ({} not labelled)", self.unlabelled)?;
        }
        write!(f, ", {}: ", counted(solvable + dead + unknown, "state"))?;
        write!(f, "{solvable} solvable, {dead} dead ({cornered} by a corner), {unknown} unknown")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn the_time_of_a_level_goes_on_while_its_atlas_is_written() {
        let level = Model::built_in("sokoban").unwrap().instance("#####\n#@$.#\n#####").unwrap();
        let labels = Labels::of(&level, Choice::Every, |_| Budget::UNLIMITED).unwrap();
        let limit = Duration::from_secs(1);
        let (lines, options) = (vec![b'\n'; BLOCK], Options::default().time_limit(Some(limit)));
        let mut writer =
            Writer { lines, choice: Choice::Every, options, totals: Totals::default() };
        let halt = writer.write_all(1, "level", &labels, limit).unwrap();
        assert!(matches!(halt, Some(Halt::Limit(Limit::Time))));
    }
}
