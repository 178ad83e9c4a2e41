//! `gridwright generate`

use std::io::{self, Stdout, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use itertools::Itertools;

use super::flags::{LimitFlags, ModelFlags};
use super::{Exit, say, signals, unless_closed};
use crate::batch::{self, Ended, Sink};
use crate::budget::{Interrupt, Limit};
use crate::edit::{Request, Series};
use crate::error::Error;
use crate::instance::Instance;
use crate::puzzles::hidato::generate::Symmetry;
use crate::record::{Generated, Grade, Halt};
use crate::render::{self, Format};
use crate::solve::{Model, Options};
use crate::words::counted;

#[derive(Args)]
#[command(mut_arg("model", |flag| flag.hide(true)), mut_arg("horizon", |flag| flag.hide(true)))]
#[command(mut_arg("time_limit", |flag| flag.help("Wall time for each puzzle; 0 is no limit")))]
pub(super) struct Generate {
    /// Rows and columns
    #[arg(long, value_name = "RxC", default_value = "8x8", value_parser = size)]
    size: (usize, usize),

    /// A grid that gives the shape, with `.` for a cell and `#` for a hole
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    mask: Option<PathBuf>,

    /// How many puzzles to make. No two are the same
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,

    /// The grade, as `check` gives it
    #[arg(long, value_name = "GRADE", default_value = "medium")]
    difficulty: Grade,

    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// The pattern that the clues make
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,

    /// Leave the first and the last number for the solver to find
    #[arg(long)]
    hide_ends: bool,

    /// How to write the puzzles
    #[arg(long, default_value = "text")]
    format: Format,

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
        let (model, options) = (self.model.load()?, self.limits.options().interrupt(&interrupt));
        let request = self.request(&model)?;
        let generator = model.generator(&request, &options);
        let mut writer = PuzzleWriter {
            series: Series::new(&request),
            grade: self.difficulty,
            wanted: self.count.get(),
            format: self.format,
            options: options.clone(),
            interrupt: interrupt.clone(),
            out: io::stdout(),
            latest: start,
            ending: None,
        };
        match generator {
            Err(Halt::Mistake(error)) => return Err(error),
            Err(halt) => writer.ending = Some(Err(halt)),
            Ok(generator) => {
                let attempt =
                    move |number, ()| generator.attempt(number, options.budget(Instant::now()));
                let Ended { sink, failure, .. } =
                    batch::run(std::iter::repeat(()), self.jobs, &interrupt, attempt, writer);
                if let Some(failure) = failure {
                    return unless_closed(failure).map(|()| Exit::Fine);
                }
                writer = sink;
            }
        }
        Ok(writer.conclude(start))
    }

    fn request(&self, model: &Model) -> Result<Request, Error> {
        let request = Request::default()
            .size(self.size.0, self.size.1)
            .difficulty(self.difficulty)
            .symmetry(self.symmetry)
            .hide_ends(self.hide_ends)
            .seed(self.seed);
        let mask = self.mask.as_ref().map(|path| mask(model, path)).transpose()?;
        Ok(mask.into_iter().fold(request, Request::mask))
    }
}

fn mask(model: &Model, path: &Path) -> Result<Instance, Error> {
    let masks: Vec<_> = model.instances(path).take(2).try_collect()?;
    let several = |_| Error::new("a mask is one grid").in_file(&path.display().to_string());
    masks.into_iter().exactly_one().map_err(several)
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
    grade: Grade,
    wanted: u64,
    format: Format,
    options: Options,
    interrupt: Interrupt,
    out: Stdout,
    /// When the latest puzzle was printed.
    latest: Instant,
    ending: Option<Result<(), Halt>>,
}

impl PuzzleWriter {
    fn end(&mut self, ending: Result<(), Halt>) {
        self.ending.get_or_insert(ending);
        self.interrupt.trigger();
    }

    fn conclude(self, start: Instant) -> Exit {
        let made = counted(self.series.count(), &format!("{} puzzle", self.grade));
        let halt = match self.ending {
            Some(Ok(())) => {
                say(format_args!("{made} ({:.2} s)", start.elapsed().as_secs_f64()));
                return Exit::Fine;
            }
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
        exit
    }
}

impl Sink for PuzzleWriter {
    type Item = Result<Option<Generated>, Halt>;

    fn bytes(attempt: &Self::Item) -> usize {
        let texts = attempt.iter().flatten().map(|made| 32 * made.key.text().len());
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
