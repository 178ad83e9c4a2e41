//! A model's puzzles as a file for print.

use std::convert::Infallible;
use std::time::Instant;

use itertools::Itertools;

use super::picture::{self, Book, Exhibit, FileKind, Paper, Show};
use crate::budget::{Interrupt, Limit};
use crate::error::Error;
use crate::instance::Instance;
use crate::record::{Engine, Halt, Record, Status, Stopped};
use crate::solve::{Failure, Model, Options};

/// In squares of one grid.
const MOST_ON_SCREEN: usize = 40_000;

/// What to draw, and on what pages.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pages {
    pub(super) kind: FileKind,
    pub(super) title: Option<String>,
    pub(super) show: Show,
    pub(super) paper: Paper,
    pub(super) per_page: Option<usize>,
    /// In millimetres.
    pub(super) cell: Option<f32>,
    pub(super) has_rules: bool,
    pub(super) has_captions: bool,
    pub(super) has_paths: bool,
}

impl Pages {
    /// The puzzles and then their answers: on A4 for a PDF, and on paper that just fits for an SVG.
    pub fn new(kind: FileKind) -> Self {
        let paper = if kind == FileKind::Pdf { Paper::A4 } else { Paper::Fit };
        Self {
            kind,
            title: None,
            show: Show::Both,
            paper,
            per_page: None,
            cell: None,
            has_rules: false,
            has_captions: true,
            has_paths: true,
        }
    }

    /// A heading for every page.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// The puzzles, their answers, or both.
    pub fn show(self, show: Show) -> Self {
        Self { show, ..self }
    }

    /// The size of a page.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// How many puzzles or answers share a page, up to 30. With 0, as many do as stay legible.
    pub fn per_page(self, count: usize) -> Self {
        Self { per_page: (count > 0).then_some(count.min(30)), ..self }
    }

    /// The width of a puzzle's cells, from 1 to 100 mm. An answer that follows its puzzle is no larger.
    pub fn cell_size(self, millimetres: f32) -> Self {
        Self { cell: (!millimetres.is_nan()).then_some(millimetres.clamp(1.0, 100.0)), ..self }
    }

    /// Whether the rules stand above each puzzle. They are the first paragraph of the comment that opens
    /// the model.
    pub fn rules(self, has_rules: bool) -> Self {
        Self { has_rules, ..self }
    }

    /// Whether each picture has a caption, as it does by default.
    pub fn captions(self, has_captions: bool) -> Self {
        Self { has_captions, ..self }
    }

    /// Whether a line joins the numbers of a Hidato's answer, as it does by default.
    pub fn paths(self, has_paths: bool) -> Self {
        Self { has_paths, ..self }
    }

    /// An error if the model has nothing to put on these pages.
    pub(crate) fn admit(&self, model: &Model) -> Result<(), Error> {
        if self.show == Show::Puzzles && !model.needs_input() {
            let error =
                format!("the model {} has no `given`, and so no puzzle to draw", model.name());
            return Err(Error::new(error).help("leave out --show puzzles"));
        }
        Ok(())
    }

    /// Grades the puzzle, and solves it if its answer is wanted. `number` is its place, from 1.
    pub(crate) fn exhibit(
        &self,
        model: &Model,
        number: u64,
        instance: Instance,
        options: &Options,
    ) -> Result<Exhibit, Error> {
        model.admit(&instance).and_then(|()| picture::admit(&instance))?;
        if self.show == Show::Puzzles
            && let Err(Halt::Mistake(error)) =
                model.require(&instance, options.budget(Instant::now()))
        {
            return Err(error);
        }
        let options = options.clone().unique(options.unique || model.program.sense().is_none());
        let record = (self.show != Show::Puzzles).then(|| model.solve(&instance, &options));
        let graded = self.has_captions.then(|| model.grade(&instance, record.as_ref(), &options));
        let (grade, record) = match graded.unwrap_or(Ok(None)) {
            Ok(grade) => (grade, record),
            Err(halt) => {
                let failure = Failure { id: instance.id().to_owned(), halt };
                (None, Some(model.failure(failure, Engine::Search)))
            }
        };
        Ok(Exhibit { number, grade, model: model.clone(), instance, record })
    }

    pub(crate) fn book(self, exhibits: Vec<Exhibit>) -> Result<Book, Error> {
        if exhibits.is_empty() {
            return Err(Error::new("there is no puzzle to draw, so nothing was written"));
        }
        Ok(Book { pages: self, exhibits })
    }
}

/// The file that [`Model::draw`] has made.
#[derive(Clone, Debug)]
pub struct Drawing {
    bytes: Vec<u8>,
    pages: usize,
    warnings: Vec<String>,
}

impl Drawing {
    /// The contents of the SVG or PDF file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many pages it has.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// What to know before it is printed, such as a puzzle that has several solutions.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Model {
    /// Draws the instances as `gridwright draw` does, and solves them if their answers are wanted.
    ///
    /// # Errors
    /// If there is nothing to draw, an instance is too large or has a mistake, or `options` interrupt.
    pub fn draw(
        &self,
        instances: &[Instance],
        pages: &Pages,
        options: &Options,
    ) -> Result<Drawing, Stopped> {
        pages.admit(self)?;
        let exhibit = |(number, instance): (_, &Instance)| {
            let exhibit = pages.exhibit(self, number, instance.clone(), options)?;
            let mistake = exhibit.record.as_ref().and_then(|record| record.mistake().cloned());
            mistake.map_or(Ok(exhibit), Err)
        };
        let book = pages.clone().book((1..).zip(instances).map(exhibit).try_collect()?)?;
        let (mut bytes, interrupt) = (Vec::new(), options.interrupt.clone().unwrap_or_default());
        let Ok(report) = book.print(false, &interrupt, |_, file| {
            bytes = file;
            Ok::<_, Infallible>(())
        });
        let report = report.ok_or(Halt::Limit(Limit::Interrupt))?;
        let warnings = book.exhibits.iter().filter_map(Exhibit::warning).chain(report.warnings);
        Ok(Drawing { bytes, pages: report.pages, warnings: warnings.collect() })
    }

    /// The answer in one of this model's records as SVG, or else its puzzle under the reason why it has
    /// none. Nothing is solved again.
    ///
    /// There is no picture of another model's record, of an error or a relaxation, or of a grid too
    /// large for a screen.
    pub fn picture(&self, record: &Record) -> Option<String> {
        let instance = record.instance.clone().filter(|it| self.admit(it).is_ok())?;
        let is_own = *record.model == *self.name() && record.model_hash.as_deref() == self.hash();
        let is_small = instance.grids().all(|grid| grid.squares().len() <= MOST_ON_SCREEN);
        let has_figure = !matches!(record.status, Status::Error | Status::Relaxed)
            && (record.solution.is_some() || self.needs_input());
        (is_own && is_small && has_figure).then_some(())?;
        let (model, record) = (self.clone(), Some(record.clone()));
        let exhibits = vec![Exhibit { number: 1, grade: None, model, instance, record }];
        let book = Book { pages: Pages::new(FileKind::Svg).show(Show::Answers), exhibits };
        let mut svg = String::new();
        let save = |_, file| String::from_utf8(file).map(|file| svg = file);
        book.print(false, &Interrupt::default(), save).ok().and(Some(svg))
    }
}

impl Exhibit {
    /// Why what is drawn is not simply the answer, if it is not.
    pub(crate) fn warning(&self) -> Option<String> {
        let record = self.record.as_ref()?;
        let reason = record.reason().map_or(String::new(), |reason| format!(" ({reason})"));
        Some(format!("{}: {}{reason}", record.id(), picture::caveat(record)?))
    }
}
