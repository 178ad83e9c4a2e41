//! `gridwright draw`

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{self, LimitFlags, ModelFlags};
use super::{Exit, say, signals, stream};
use crate::batch::files::Target;
use crate::batch::{self, Ended, Sink};
use crate::budget::Interrupt;
use crate::error::Error;
use crate::input::{Entry, Sources};
use crate::render::picture::{Exhibit, FileKind, Paper, Show};
use crate::render::{Pages, Render, Summary};
use crate::solve::Model;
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

    /// The width of a puzzle's cells in millimetres [default: as wide as the page allows, up to 16]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    cell_size: Option<f32>,

    /// Print the rules above each puzzle, as a book of several types always does
    #[arg(long)]
    rules: bool,

    /// Print nothing above the pictures
    #[arg(long, conflicts_with = "rules")]
    no_captions: bool,

    /// Leave out the line that joins the numbers of a Hidato's answer
    #[arg(long)]
    no_path: bool,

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
        let (kind, model) = (file_kind(&self.out)?, self.model.load(&self.inputs)?);
        let pages = Pages::new(kind).show(self.show).per_page(self.per_page.map_or(0, usize::from));
        let pages = self.title.iter().fold(pages, |pages, title| pages.title(title));
        let pages = self.paper.into_iter().fold(pages, Pages::paper);
        let pages = self.cell_size.into_iter().fold(pages, Pages::cell_size);
        let pages = pages.rules(self.rules).captions(!self.no_captions).paths(!self.no_path);
        pages.admit(&model)?;
        let read = self.model.with_files(&self.inputs);
        Target::new(&self.out, &read)?;
        let Ended { sink, failure, .. } = self.gather(&model, pages.clone())?;
        sink.bar.finish_and_clear();
        if let Some(failure) = failure {
            return Err(Error::new(format!("the work could not be started: {failure}")));
        }
        if sink.interrupt.is_triggered() {
            return Ok(interrupted());
        }
        let book = pages.book(sink.exhibits)?;
        let pattern = self.out.to_str().filter(|name| name.contains(PAGE));
        let report = book.print(pattern.is_some(), &sink.interrupt, |page, bytes| {
            let own = pattern.map(|name| PathBuf::from(name.replace(PAGE, &page.to_string())));
            let path = own.as_ref().unwrap_or(&self.out);
            Target::new(path, &read)?.write(|out| out.write_all(&bytes))
        })?;
        let Some(report) = report else { return Ok(interrupted()) };
        report.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        let (puzzles, pages) =
            (counted(book.exhibits.len(), "puzzle"), counted(report.pages, "page"));
        say(format_args!("{}: {puzzles} on {pages}", printable(&self.out.to_string_lossy())));
        Ok(stream::exit(&sink.summary, false))
    }

    /// Reads every instance, and solves it if its answer is wanted.
    fn gather(&self, model: &Model, pages: Pages) -> Result<Ended<Collector>, Error> {
        let (entries, interrupt) = (issue(model, &self.inputs)?, signals::on_ctrl_c());
        let options = self.limits.options().unique(self.unique).interrupt(&interrupt);
        let work = move |number, (model, entry): (Model, Entry)| {
            let instance = entry.read(&model.reading).map_err(|unreadable| unreadable.error)?;
            pages.exhibit(&model, number, instance, &options)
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

/// Each puzzle, with the model that its file names for it: a built-in one, or a model file.
fn issue(
    usual: &Model,
    paths: &[PathBuf],
) -> Result<Box<dyn Iterator<Item = (Model, Entry)> + Send>, Error> {
    let only = flags::entries(usual, paths)?;
    if paths.is_empty() {
        return Ok(Box::new(std::iter::repeat(usual.clone()).zip(only)));
    }
    let named = |name: &str| match name.ends_with(".gw") {
        true => Path::new(name).is_file().then(|| Model::load(name).ok()).flatten(),
        false => Model::built_in(name).ok(),
    };
    Ok(Box::new(usual.issue(Sources::new(paths, usual.reading.clone()), named)))
}

fn millimetres(text: &str) -> Result<f32, &'static str> {
    let width = text.trim_end_matches("mm").parse().ok();
    width.filter(|width| (1.0..=100.0).contains(width)).ok_or("give a width from 1 to 100")
}

fn interrupted() -> Exit {
    say("interrupted, and nothing more was written");
    Exit::Open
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
            if let Some(warning) = item.as_ref().ok().and_then(Exhibit::warning) {
                self.bar.suspend(|| say(format_args!("warning: {}", printable(&warning))));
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
