//! Puzzles and their answers, for print.
//!
//! | Stage | Files |
//! |---|---|
//! | What a model's values look like | [`clues`], [`answer`], [`plan`], [`warehouse`], [`tour`], [`lists`] |
//! | A grid in layers | [`board`], [`lattice`], [`signs`] |
//! | Pictures on pages | [`page`], [`slots`] |
//! | Paths and text, and the files that hold them | [`scene`], [`font`], [`svg`], [`pdf`] |
//!
//! No puzzle has drawing code of its own. A user's model is drawn like a built-in one, by the kinds of
//! its values and by its [`Features`].

mod answer;
mod board;
mod clues;
mod font;
mod lattice;
mod lists;
mod page;
mod pdf;
mod plan;
mod scene;
mod signs;
mod slots;
mod svg;
mod tour;
mod warehouse;

use std::iter::once;

use clues::Clues;
use itertools::Itertools;
pub use page::Paper;
use page::{MILLIMETRE, Page, Scale, Section};
use scene::Scene;
use slots::Figure;

use crate::budget::Interrupt;
use crate::error::Error;
use crate::grid::Adjacency;
use crate::instance::{Given, Input, Instance, Setting, Shape, Value};
use crate::language::Features;
use crate::record::{Grade, Record, Solution, Status};
use crate::solve::Model;

/// Cells that are narrower than this many millimetres earn a warning.
const LEGIBLE: f32 = 2.5;

/// Each takes about 550 bytes while its page is made.
const MOST_SQUARES: usize = 1_000_000;

/// The kind of file that a drawing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Scalable Vector Graphics, with the pages one below another
    Svg,
    /// Portable Document Format
    Pdf,
}

/// What a drawing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Show {
    /// The puzzles, and then their answers
    Both,
    /// Only the puzzles, which are not solved
    Puzzles,
    /// Only the answers
    Answers,
}

/// One puzzle of a book.
pub(crate) struct Exhibit {
    /// Its place in the input, from 1.
    pub(crate) number: u64,
    pub(crate) title: Option<String>,
    pub(crate) grade: Option<Grade>,
    pub(crate) instance: Instance,
    pub(crate) record: Option<Record>,
}

pub(crate) struct Book {
    pub(crate) title: Option<String>,
    pub(crate) show: Show,
    pub(crate) paper: Paper,
    pub(crate) per_page: Option<usize>,
    pub(crate) exhibits: Vec<Exhibit>,
}

/// What the user should know of a book that has been printed.
#[derive(Default)]
pub(crate) struct PrintReport {
    pub(crate) pages: usize,
    pub(crate) warnings: Vec<String>,
}

/// What pictures need to know of a model.
struct Look {
    features: Features,
    givens: Vec<Input>,
    /// A built-in model's first unknown is its answer, and any others are helpers.
    hides_helpers: bool,
    /// How a built-in puzzle with no grid puts its answer in words.
    wording: Option<fn(&Instance, &Solution) -> String>,
}

impl Look {
    fn of(model: &Model) -> Self {
        let features = model.features();
        let givens = model.reading.layout.givens.clone();
        let hides_helpers = model.is_built_in() && !features.unknowns.is_empty();
        let has_grid = givens.iter().any(|given| given.shape.has_board());
        let wording = model.hooks.sketch.filter(|_| !has_grid);
        Self { features, givens, hides_helpers, wording }
    }

    /// Among sliding tiles, 0 is the gap.
    fn has_gap(&self) -> bool {
        self.features.has_moves
            && self.features.unknowns.iter().any(|name| name.starts_with("tile"))
    }
}

impl Book {
    /// Hands `save` the whole book as one file, or each page as a file of its own. An interrupt
    /// leaves no report, and no file that is half done.
    pub(crate) fn print<E>(
        &self,
        model: &Model,
        kind: FileKind,
        is_split: bool,
        interrupt: &Interrupt,
        mut save: impl FnMut(usize, Vec<u8>) -> Result<(), E>,
    ) -> Result<Option<PrintReport>, E> {
        let look = Look::of(model);
        let (mut report, mut smallest, mut lacking) =
            (PrintReport::default(), f32::MAX, Vec::new());
        let only = self.exhibits.iter().exactly_one().ok().and_then(|only| only.title.as_deref());
        let title = self.title.as_deref().or(only).unwrap_or(model.name());
        let mut pages = self.pages(&look).take_while(|_| !interrupt.is_triggered()).peekable();
        while pages.peek().is_some() {
            let first = report.pages + 1;
            let scenes = pages.by_ref().take(if is_split { 1 } else { usize::MAX }).map(|page| {
                (report.pages, smallest) = (report.pages + 1, smallest.min(page.cell / MILLIMETRE));
                page.scene
            });
            let bytes = match kind {
                FileKind::Svg => svg::write(scenes).into_bytes(),
                FileKind::Pdf => pdf::write(scenes, title, &mut lacking),
            };
            if interrupt.is_triggered() {
                return Ok(None);
            }
            save(first, bytes)?;
        }
        if smallest < LEGIBLE {
            let cure = if self.paper == Paper::Fit { "" } else { "; --paper fit makes room" };
            report.warnings.push(format!("some cells are only {smallest:.1} mm wide{cure}"));
        }
        if !lacking.is_empty() {
            let some = lacking.iter().unique().take(8).join(" ");
            let warning =
                format!("the typeface lacks some characters ({some}), which print as boxes");
            report.warnings.push(warning + "; an SVG leaves them to the viewer's fonts");
        }
        Ok((!interrupt.is_triggered()).then_some(report))
    }

    fn pages<'a>(&'a self, look: &'a Look) -> impl Iterator<Item = Page> + 'a {
        let has_puzzles = self.show != Show::Answers && !look.givens.is_empty();
        let section = |scale, name: &str| {
            let heading = match self.title.clone() {
                Some(title) => [title, name.to_owned()],
                None => [name.to_owned(), String::new()],
            };
            Section { paper: self.paper, scale, per_page: self.per_page, heading }
        };
        let puzzles = self.exhibits.iter().filter(move |_| has_puzzles);
        let puzzles = puzzles.map(move |exhibit| self.puzzle(exhibit, look));
        let answers = self.exhibits.iter().filter(|_| self.show != Show::Puzzles);
        let answers = answers.flat_map(move |exhibit| self.answers(exhibit, look));
        let name = match self.exhibits.len() {
            _ if !has_puzzles && self.paper == Paper::Fit => "",
            1 => "Answer",
            _ => "Answers",
        };
        let pages = section(Scale::PUZZLES, "").pages(puzzles);
        let pages = pages.chain(section(Scale::ANSWERS, name).pages(answers));
        pages.with_position().zip(1..).map(|((position, mut page), number)| {
            if self.paper != Paper::Fit && !(position.is_first() && position.is_last()) {
                page.number(number);
            }
            page
        })
    }

    /// Numbers lead from the puzzles to their answers, and one puzzle needs none.
    fn caption(&self, Exhibit { number, title, .. }: &Exhibit) -> String {
        match title {
            _ if self.exhibits.len() == 1 => title.clone().unwrap_or_default(),
            Some(title) => format!("{number}. {title}"),
            None => format!("Puzzle {number}"),
        }
    }

    fn puzzle(&self, exhibit: &Exhibit, look: &Look) -> Figure {
        let instance = &exhibit.instance;
        let settings = instance.params().iter().filter_map(setting);
        let remark =
            exhibit.grade.iter().map(|grade| grade.name().to_owned()).chain(settings).join(" · ");
        let numbers = look.givens.iter().zip(instance.givens()).filter_map(|pair| match pair {
            (_, Given::Grid(_) | Given::Clues { .. } | Given::Value(Value::Set(_))) => None,
            (input, Given::Value(value)) => Some((input.name.as_str().into(), value.clone())),
        });
        let scene = Clues::of(instance, look).at_the_start(instance).scene(look);
        let scene = answer::beneath(scene, &numbers.collect_vec());
        Figure { title: self.caption(exhibit), remark, scene }
    }

    /// A puzzle that has no answer is shown as it is set, under the reason.
    fn answers<'a>(
        &self,
        exhibit: &'a Exhibit,
        look: &'a Look,
    ) -> Box<dyn Iterator<Item = Figure> + 'a> {
        let Some(record) = &exhibit.record else { return Box::new(std::iter::empty()) };
        let scenes: Box<dyn Iterator<Item = Scene>> = match &record.solution {
            None => Box::new(once(self.puzzle(exhibit, look).scene)),
            Some(solution) => match &solution.plan {
                Some(plan) => plan::scenes(&exhibit.instance, solution, plan, look),
                None => Box::new(once(answer::scene(&exhibit.instance, solution, look))),
            },
        };
        let unit = if look.features.has_moves { "cost" } else { "objective" };
        let objective = record.objective.map(|objective| format!("{unit} {objective}"));
        let remark = objective.into_iter().chain(caveat(record).map(String::from)).join(" · ");
        let remarks = once(remark).chain(std::iter::repeat("continued".to_owned()));
        let title = self.caption(exhibit);
        let figure = move |(scene, remark)| Figure { title: title.clone(), remark, scene };
        Box::new(scenes.zip(remarks).map(figure))
    }
}

/// What a reader must know of a setting that is not the usual one. Hexagons speak for themselves.
fn setting(setting: &Setting) -> Option<String> {
    match Setting::adjacency(std::slice::from_ref(setting)) {
        _ if setting.is_default => None,
        Some(Adjacency::Hex) => None,
        Some(Adjacency::Rook) => Some("no diagonal steps".to_owned()),
        Some(Adjacency::Knight) => Some("knight’s moves".to_owned()),
        _ => Some(format!("{} = {}", setting.name, setting.value)),
    }
}

/// Refuses a puzzle that is too large to draw.
pub(crate) fn admit(instance: &Instance) -> Result<(), Error> {
    let squares = instance.grids().map(|grid| grid.squares().len()).sum::<usize>();
    if squares > MOST_SQUARES {
        let cause =
            format!("this has more than {MOST_SQUARES} squares, which is the limit for a drawing");
        return Err(Error::new(cause).in_file(instance.id()));
    }
    Ok(())
}

/// Why a record is not simply the answer, if it is not.
pub(crate) fn caveat(record: &Record) -> Option<&'static str> {
    match record.status {
        Status::Infeasible => Some("no solution"),
        Status::Error => Some("not solved"),
        Status::Unknown if record.solution.is_none() => Some("not solved within the limits"),
        Status::Unknown => Some("not proved to be the best"),
        _ if record.unique == Some(false) => Some("one of several solutions"),
        _ if record.is_open() => Some("not proved to be the only solution"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn print(interrupt: &Interrupt) -> Vec<String> {
        let model = Model::built_in("hidato").unwrap().set("adjacency", "rook").unwrap();
        let (instance, grade) = (model.instance("1 .\n4 .").unwrap(), Some(Grade::Fiendish));
        let exhibits = vec![Exhibit { number: 1, title: None, grade, instance, record: None }];
        let book =
            Book { title: None, show: Show::Puzzles, paper: Paper::A4, per_page: None, exhibits };
        let mut files = Vec::new();
        let save = |_, bytes| String::from_utf8(bytes).map(|file| files.push(file));
        book.print(&model, FileKind::Svg, false, interrupt, save).unwrap();
        files
    }

    #[test]
    fn a_grade_stands_beside_the_rule() {
        assert!(print(&Interrupt::default())[0].contains(">fiendish · no diagonal steps</text>"));
    }

    #[test]
    fn nothing_is_saved_after_an_interrupt() {
        let interrupt = Interrupt::default();
        interrupt.trigger();
        assert!(print(&interrupt).is_empty());
    }
}
