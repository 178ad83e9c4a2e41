//! `gridwright sokoban label`

use std::io::{self, BufWriter, Stdout, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;

use super::flags::{self, LimitFlags};
use super::{Exit, say, stream, unless_closed};
use crate::batch::{self, Ended, Sink};
use crate::budget::{Interrupt, Limit};
use crate::error::{Error, counted, printable};
use crate::input::{Entry, Unreadable};
use crate::puzzles::sokoban::{Choice, Label, Labels, Status};
use crate::record::Halt;
use crate::solve::Model;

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
    #[arg(long, value_name = "N", default_value = "0", requires = "sample")]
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
        let (start, interrupt) = (Instant::now(), stream::on_ctrl_c());
        let (entries, options) =
            (flags::entries(&model, &inputs)?, limits.options().interrupt(&interrupt));
        let work = move |index, entry: Entry| match entry.read(&model.reading) {
            Ok(level) => {
                let labels = Labels::of(&level, choice, |start| options.budget(start));
                (index, level.id().to_owned(), labels)
            }
            Err(Unreadable { id, error }) => (index, id, Err(error.into())),
        };
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let writer = Writer { out, choice, interrupt: interrupt.clone(), tally: Tally::default() };
        let Ended { sink: Writer { mut tally, .. }, is_exhausted, failure } =
            batch::run(entries, jobs, &interrupt, work, writer);
        match failure {
            Some(failure) => unless_closed(failure)?,
            None => {
                tally.has_open |= !is_exhausted;
                let stopped = if interrupt.is_triggered() { "interrupted after " } else { "" };
                say(format_args!("{stopped}{tally} ({:.2} s)", start.elapsed().as_secs_f64()));
            }
        }
        Ok(tally.exit())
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

struct Writer {
    out: BufWriter<Stdout>,
    choice: Choice,
    interrupt: Interrupt,
    tally: Tally,
}

impl Writer {
    fn write(&mut self, index: u64, id: &str, rest: impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, &Line { version: 1, id, index, rest })?;
        self.out.write_all(b"\n")
    }

    /// Writes the labels, and gives what cut them short.
    fn write_all(&mut self, index: u64, id: &str, labels: &Labels) -> io::Result<Option<Halt>> {
        for label in labels.iter() {
            match label {
                _ if self.interrupt.is_triggered() => return Ok(Some(Limit::Interrupt.into())),
                Ok(label) => {
                    self.tally.add(&label);
                    self.write(index, id, label)?;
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
        self.write(index, id, json!({ "status": status, "reason": halt.to_string() }))?;
        self.out.flush()?;
        self.tally.unlabelled += 1;
        self.tally.has_open |= is_limit;
        self.tally.has_mistake |= matches!(halt, Halt::Mistake(_));
        self.tally.has_wrong |= matches!(halt, Halt::Fault(_));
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
    /// A level's place in the input, its id and its labels.
    type Item = (u64, String, Result<Labels, Halt>);

    fn bytes((.., labels): &Self::Item) -> usize {
        size_of::<Self::Item>() + labels.as_ref().map_or(0, Labels::bytes)
    }

    fn take(&mut self, (index, id, labels): Self::Item) -> io::Result<()> {
        self.tally.levels += 1;
        let halt = match labels {
            Ok(labels) => self.write_all(index, &id, &labels)?,
            Err(halt) => Some(halt),
        };
        halt.map_or(Ok(()), |halt| self.write_halt(index, &id, &halt))
    }

    fn tick(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[derive(Default)]
struct Tally {
    levels: usize,
    unlabelled: usize,
    /// For each [`Status`].
    states: [usize; 3],
    cornered: usize,
    has_wrong: bool,
    has_mistake: bool,
    has_open: bool,
}

impl Tally {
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

impl std::fmt::Display for Tally {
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
