//! `gridwright generate`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use itertools::Itertools;

use super::flags::{LimitFlags, ModelFlags};
use super::output::{Destination, named_format};
use super::{Exit, say, signals};
use crate::batch::{self, Ended, Sink};
use crate::budget::{Interrupt, Limit};
use crate::edit::{Request, Series};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::instance::Instance;
use crate::record::{Generated, Grade, Halt};
use crate::render::{self, Format};
use crate::solve::{Model, Options};
use crate::words::counted;

#[derive(Args)]
#[command(mut_arg("horizon", |flag| flag.hide(true)))]
#[command(mut_arg("time_limit", |flag| flag.help("Wall time for each puzzle; 0 is no limit")))]
pub(super) struct Generate {
    /// Rows and columns [default: 8x8, or 9x9 where the grid must be square]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,

    /// A grid that gives the shape, with `.` for a cell and `#` for a hole
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    mask: Option<PathBuf>,

    /// A puzzle whose shape, clues and rooms are kept
    #[arg(long, value_name = "DRAFT", conflicts_with_all = ["size", "mask"])]
    from: Option<PathBuf>,

    /// How many puzzles to make. No two are the same
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,

    /// The grade, as `check` gives it [default: any, but medium for a Hidato]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Grade>,

    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// The pattern that the clues make
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,

    /// Leave the first and the last number for the solver to find
    #[arg(long)]
    hide_ends: bool,

    // In help, clap takes `{n}` for a line break.
    /// Each puzzle's title. Its number takes the place of an n in braces, or else goes at the end
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// How to write the puzzles [default: as the name after --out ends, else text]
    #[arg(long)]
    format: Option<Format>,

    /// Write the puzzles to a new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace that file, if it exists
    #[arg(long, requires = "out")]
    overwrite: bool,

    /// How many attempts to make at once [default: every core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    model: ModelFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Generate {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let (start, interrupt) = (Instant::now(), signals::on_ctrl_c());
        let (model, options) = (self.model.load(&[])?, self.limits.options().interrupt(&interrupt));
        let request = self.request(&model)?;
        let generator = match model.generator(&request, &options) {
            Err(Halt::Mistake(error)) => return Err(error),
            generator => generator,
        };
        let (out, inputs) =
            (self.out.as_deref(), self.model.with_files(self.mask.iter().chain(&self.from)));
        let mut writer = PuzzleWriter {
            series: Series::new(&model, &request),
            grade: model.grade_for(&request),
            wanted: self.count.get(),
            format: self.format.or(named_format(out)).unwrap_or(Format::Text),
            options: options.clone(),
            interrupt: interrupt.clone(),
            out: Destination::new(out, self.overwrite, &inputs)?,
            latest: start,
            ending: None,
        };
        match generator {
            Err(halt) => writer.ending = Some(Err(halt)),
            Ok(generator) => {
                let attempt =
                    move |number, ()| generator.attempt(number, options.budget(Instant::now()));
                let Ended { sink, failure, .. } =
                    batch::run(std::iter::repeat(()), self.jobs, &interrupt, attempt, writer);
                let is_heard = failure.is_none();
                sink.out.close(failure)?;
                if !is_heard {
                    return Ok(Exit::Fine);
                }
                writer = sink;
            }
        }
        writer.conclude(start)
    }

    fn request(&self, model: &Model) -> Result<Request, Error> {
        if self.hide_ends && !model.hooks.generates {
            say("note: --hide-ends has no effect, except on the built-in model hidato");
        }
        let mut request =
            Request::default().symmetry(self.symmetry).hide_ends(self.hide_ends).seed(self.seed);
        request = self
            .size
            .into_iter()
            .fold(request, |request, (rows, columns)| request.size(rows, columns));
        request = self.difficulty.into_iter().fold(request, Request::difficulty);
        request = self.title.iter().fold(request, |request, title| request.title(title));
        if let Some(path) = &self.mask {
            request = request.mask(only(&model.mask_reader(), path, "a mask is one grid")?);
        }
        if let Some(path) = &self.from {
            request = request.draft(only(model, path, "a draft is one puzzle")?);
        }
        Ok(request)
    }
}

fn only(model: &Model, path: &Path, otherwise: &str) -> Result<Instance, Error> {
    let instances: Vec<_> = model.instances(path).take(2).try_collect()?;
    let several = |_| Error::new(otherwise).in_file(&path.display().to_string());
    instances.into_iter().exactly_one().map_err(several)
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), columns.trim().parse()) {
        (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok((rows, columns)),
        _ => Err("write the rows and the columns, like 8x10"),
    }
}

/// Prints each new puzzle, and stops the attempts when there are enough or none is coming.
struct PuzzleWriter {
    series: Series,
    grade: Option<Grade>,
    wanted: u64,
    format: Format,
    options: Options,
    interrupt: Interrupt,
    out: Destination,
    /// When the latest puzzle was printed.
    latest: Instant,
    ending: Option<Result<(), Halt>>,
}

impl PuzzleWriter {
    fn end(&mut self, ending: Result<(), Halt>) {
        self.ending.get_or_insert(ending);
        self.interrupt.trigger();
    }

    fn conclude(self, start: Instant) -> Result<Exit, Error> {
        let noun = self.grade.map_or("puzzle".to_owned(), |grade| format!("{grade} puzzle"));
        let made = counted(self.series.count(), &noun);
        let halt = match self.ending {
            Some(Ok(())) => {
                say(format_args!("{made} ({:.2} s)", start.elapsed().as_secs_f64()));
                return Ok(Exit::Fine);
            }
            Some(Err(Halt::Mistake(error))) => return Err(error),
            Some(Err(halt)) => halt,
            None => Limit::Interrupt.into(),
        };
        let error = Error::new(format!("made {made} of {}: {halt}", self.wanted));
        let (error, exit) = match halt {
            Halt::Fault(_) => (error, Exit::Wrong),
            Halt::GaveUp(_) => (error.help("try another size or --difficulty"), Exit::Open),
            _ => (error, Exit::Open),
        };
        say(format_args!("{error:#}"));
        Ok(exit)
    }
}

impl Sink for PuzzleWriter {
    type Item = Result<Option<Generated>, Halt>;

    fn bytes(attempt: &Self::Item) -> usize {
        let texts = attempt.iter().flatten().map(|made| 32 * made.key.len());
        size_of::<Self::Item>() + texts.sum::<usize>()
    }

    fn take(&mut self, attempt: Self::Item) -> io::Result<()> {
        if self.ending.is_some() {
            return Ok(());
        }
        match attempt.and_then(|attempt| self.series.offer(attempt)) {
            Err(halt) => self.end(Err(halt)),
            Ok(None) => {}
            Ok(Some(made)) => {
                let number = self.series.count() as u64;
                self.out.write_all(&render::generated(&made, number, self.format))?;
                self.out.flush()?;
                self.latest = Instant::now();
                if number == self.wanted {
                    self.end(Ok(()));
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> io::Result<()> {
        if let Err(limit) = self.options.budget(self.latest).check() {
            self.end(Err(limit.into()));
        }
        Ok(())
    }
}
