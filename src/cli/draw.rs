//! `gridwright draw`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{self, LimitFlags, ModelFlags};
use super::{Exit, say, stream};
use crate::batch::{self, Ended, Sink};
use crate::budget::Interrupt;
use crate::error::Error;
use crate::input::Entry;
use crate::record::Engine;
use crate::render::picture::{self, Book, Exhibit, FileKind, Paper, Show};
use crate::render::{Render, Summary};
use crate::solve::{Failure, Model};
use crate::words::{counted, printable};

/// In the name of the output, this asks for a file for each page.
const PAGE: &str = "{page}";

#[derive(Args)]
pub(super) struct Draw {
    /// Files, folders, or `-` for standard input. A file may hold many instances
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// An .svg or .pdf file. With {page} in its name, each page is a file of its own
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// What to draw
    #[arg(long, default_value = "both")]
    show: Show,

    /// The size of a page [default: a4 for PDF, fit for SVG]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,

    /// How many puzzles or answers share a page, up to 30 [default: as many as stay legible]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,

    /// A heading for every page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// Look for a second solution even if the model has an objective
    #[arg(long)]
    unique: bool,

    /// How many instances to solve at once [default: every core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    model: ModelFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Draw {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let (kind, model) = (file_kind(&self.out)?, self.model.load()?);
        if self.show == Show::Puzzles && !model.needs_input() {
            let error =
                format!("the model {} has no `given`, and so no puzzle to draw", model.name());
            return Err(Error::new(error).help("leave out --show puzzles"));
        }
        let Ended { sink, is_exhausted, failure } = self.gather(&model)?;
        sink.bar.finish_and_clear();
        if let Some(failure) = failure {
            return Err(Error::new(format!("the work could not be started: {failure}")));
        }
        if is_exhausted && sink.exhibits.is_empty() {
            return Err(Error::new("there is no puzzle to draw, so nothing was written"));
        }

        let usual = if kind == FileKind::Pdf { Paper::A4 } else { Paper::Fit };
        let book = Book {
            title: self.title,
            show: self.show,
            paper: self.paper.unwrap_or(usual),
            per_page: self.per_page.map(usize::from),
            exhibits: sink.exhibits,
        };
        let pattern = self.out.to_str().filter(|name| name.contains(PAGE));
        let report =
            book.print(&model, kind, pattern.is_some(), &sink.interrupt, |page, bytes| {
                let own = pattern.map(|name| PathBuf::from(name.replace(PAGE, &page.to_string())));
                let path = own.as_ref().unwrap_or(&self.out);
                fs::write(path, bytes).map_err(|failure| unwritable(path, &failure.to_string()))
            })?;
        let Some(report) = report else {
            say("interrupted, and nothing more was written");
            return Ok(Exit::Open);
        };
        report.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        let (puzzles, pages) =
            (counted(book.exhibits.len(), "puzzle"), counted(report.pages, "page"));
        say(format_args!("{}: {puzzles} on {pages}", printable(&self.out.to_string_lossy())));
        Ok(stream::exit(&sink.summary, false))
    }

    /// Reads every instance, and solves it if its answer is wanted.
    fn gather(&self, model: &Model) -> Result<Ended<Collector>, Error> {
        let (entries, interrupt) = (flags::entries(model, &self.inputs)?, stream::on_ctrl_c());
        let unique = self.unique || !model.features().has_objective;
        let options = self.limits.options().unique(unique).interrupt(&interrupt);
        let (model, show) = (model.clone(), self.show);
        let work = move |number, entry: Entry| {
            let instance = entry.read(&model.reading).map_err(|unreadable| unreadable.error)?;
            picture::admit(&instance)?;
            let record = (show != Show::Puzzles).then(|| model.solve(&instance, &options));
            let (grade, record) = match model.grade(&instance, record.as_ref(), &options) {
                Ok(grade) => (grade, record),
                Err(halt) => {
                    let failure = Failure { id: instance.id().to_owned(), halt };
                    (None, Some(model.failure(failure, Engine::Search)))
                }
            };
            Ok(Exhibit {
                number,
                title: instance.title().map(str::to_owned),
                grade,
                instance,
                record,
            })
        };
        let style = ProgressStyle::with_template("{spinner} {pos} {elapsed}");
        let collector = Collector {
            exhibits: Vec::new(),
            summary: Summary::default(),
            bar: ProgressBar::no_length().with_style(style.expect("the template is valid")),
            interrupt: interrupt.clone(),
        };
        Ok(batch::run(entries, self.jobs, &interrupt, work, collector))
    }
}

/// Tells of a bad name before any time has gone into solving.
fn file_kind(path: &Path) -> Result<FileKind, Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        return Err(unwritable(path, &format!("there is no folder {}", folder.display())));
    }
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(FileKind::Svg),
        Some("pdf") => Ok(FileKind::Pdf),
        _ => Err(unwritable(path, "its name must end in .svg or .pdf")),
    }
}

fn unwritable(path: &Path, cause: &str) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

/// Keeps the exhibits, and tells of each problem as it comes.
struct Collector {
    exhibits: Vec<Exhibit>,
    summary: Summary,
    bar: ProgressBar,
    interrupt: Interrupt,
}

impl Sink for Collector {
    type Item = Result<Exhibit, Error>;

    /// All are kept in the end, so there is no gain in making workers wait.
    fn bytes(_: &Self::Item) -> usize {
        0
    }

    fn take(&mut self, item: Self::Item) -> io::Result<()> {
        let record = item.as_ref().ok().and_then(|exhibit| exhibit.record.as_ref());
        if let Some(error) = item.as_ref().err().or_else(|| record?.mistake()) {
            self.summary.has_mistake = true;
            self.bar.suspend(|| say(format_args!("{error:#}")));
        } else if let Some(record) = record.filter(|_| !self.interrupt.is_triggered()) {
            self.summary.add(&record.outcome());
            if let Some(caveat) = picture::caveat(record) {
                let reason = record.reason().map_or(String::new(), |reason| format!(" ({reason})"));
                let warning = printable(&format!("warning: {}: {caveat}{reason}", record.id()));
                self.bar.suspend(|| say(warning));
            }
        }
        self.exhibits.extend(item);
        Ok(())
    }

    fn tick(&mut self) -> io::Result<()> {
        self.bar.set_position(self.exhibits.len() as u64);
        Ok(())
    }
}
