//! Puzzles and their answers, for print.
//!
//! | Stage | Files |
//! |---|---|
//! | A [`Figure`], and a plan as several | [`panels`], [`plan`], [`tour`], [`lists`] |
//! | Its board | [`board`], [`lettering`], [`signs`], [`lattice`] |
//! | Pictures on pages | [`page`], [`slots`] |
//! | Paths and text, and the files that hold them | [`scene`], [`font`], [`svg`], [`pdf`] |

mod board;
mod font;
mod gantt;
mod lattice;
mod lettering;
mod lists;
mod page;
mod panels;
mod pdf;
mod plan;
mod scene;
mod signs;
mod slots;
mod svg;
mod tour;

use std::iter::once;

use itertools::Itertools;
pub use page::Paper;
use page::{MILLIMETRE, Page, Scale, Section};
use scene::{Scene, point};
use slots::Picture;

use crate::budget::Interrupt;
use crate::error::Error;
use crate::figure::{Figure, Moment};
use crate::grid::Adjacency;
use crate::instance::{Instance, Setting};
use crate::record::{Grade, Record, Status};
use crate::solve::Model;

/// Cells that are narrower than this many millimetres earn a warning.
const LEGIBLE: f32 = 2.5;

/// The width of a cell on a web page, in points.
const SCREEN_CELL: f32 = 27.0;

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
        let (mut report, mut smallest, mut lacking) =
            (PrintReport::default(), f32::MAX, Vec::new());
        let only = self.exhibits.iter().exactly_one().ok().and_then(|only| only.title.as_deref());
        let title = self.title.as_deref().or(only).unwrap_or(model.name());
        let mut pages = self.pages(model).take_while(|_| !interrupt.is_triggered()).peekable();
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
        for name in model.program.unshown().filter(|_| self.show != Show::Answers) {
            report.warnings.push(format!("the puzzle lacks `{name}`, which no `show` names"));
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

    fn pages<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Page> + 'a {
        let has_puzzles = self.show != Show::Answers && model.needs_input();
        let section = |scale, name: &str| {
            let heading = match self.title.clone() {
                Some(title) => [title, name.to_owned()],
                None => [name.to_owned(), String::new()],
            };
            Section { paper: self.paper, scale, per_page: self.per_page, heading }
        };
        let puzzles = self.exhibits.iter().filter(move |_| has_puzzles);
        let puzzles = puzzles.map(move |exhibit| self.puzzle(exhibit, model));
        let answers = self.exhibits.iter().filter(|_| self.show != Show::Puzzles);
        let answers = answers.flat_map(move |exhibit| self.answers(exhibit, model));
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

    fn puzzle(&self, exhibit: &Exhibit, model: &Model) -> Picture {
        let instance = &exhibit.instance;
        let settings = instance.params().iter().filter_map(setting);
        let remark =
            exhibit.grade.iter().map(|grade| grade.name().to_owned()).chain(settings).join(" · ");
        let layers = model.illustrator().layers(instance, Moment::Puzzle);
        let scene = panels::scene(&Figure::new(instance, &layers));
        Picture { title: self.caption(exhibit), remark, scene }
    }

    /// A puzzle that has no answer is shown as it is set, under the reason.
    fn answers<'a>(
        &self,
        exhibit: &'a Exhibit,
        model: &'a Model,
    ) -> Box<dyn Iterator<Item = Picture> + 'a> {
        let Some(record) = &exhibit.record else { return Box::new(std::iter::empty()) };
        let instance = &exhibit.instance;
        // A puzzle with no grid puts its answer in its own words.
        let wording = model.hooks.sketch.filter(|_| instance.board().is_none());
        let only = |scene| -> Box<dyn Iterator<Item = Scene>> { Box::new(once(scene)) };
        let scenes = match (&record.solution, wording) {
            (None, _) => only(self.puzzle(exhibit, model).scene),
            (Some(solution), Some(wording)) => {
                only(lists::block(wording(instance, solution).lines().map_into().collect(), 0.0))
            }
            (Some(solution), None) => match &solution.plan {
                Some(plan) => plan::scenes(instance, record, solution, plan),
                None => {
                    let layers = record.layers(Moment::Answer(&solution.values));
                    only(panels::scene(&Figure::new(instance, &layers)))
                }
            },
        };
        let unit = if model.has_moves() { "cost" } else { "objective" };
        let objective = record.objective.map(|objective| format!("{unit} {objective}"));
        let remark = objective.into_iter().chain(caveat(record).map(String::from)).join(" · ");
        let remarks = once(remark).chain(std::iter::repeat("continued".to_owned()));
        let title = self.caption(exhibit);
        let picture = move |(scene, remark)| Picture { title: title.clone(), remark, scene };
        Box::new(scenes.zip(remarks).map(picture))
    }
}

/// The figure as SVG that is part of a web page, and so uses that page's fonts.
pub(super) fn inline(figure: &Figure) -> String {
    let (mut scene, margin) = (Scene::default(), point(0.2, 0.2) * SCREEN_CELL);
    scene.place(panels::scene(figure), margin, SCREEN_CELL);
    (scene.width, scene.height) = (scene.width + margin.x, scene.height + margin.y);
    svg::inline(&scene)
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
