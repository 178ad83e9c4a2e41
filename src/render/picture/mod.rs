//! Puzzles and their answers, for print.
//!
//! | Stage | Files |
//! |---|---|
//! | A [`Figure`], and a plan as several | [`panels`], [`plan`], [`tour`], [`lists`] |
//! | Its board | [`board`], [`lettering`], [`signs`], [`lattice`] |
//! | Pictures on pages | [`page`], [`slots`], [`caption`] |
//! | A figure that is edited on a screen | [`screen`] |
//! | Paths and text, and the files that hold them | [`scene`], [`font`], [`svg`], [`pdf`] |

mod board;
mod caption;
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
pub(super) mod screen;
mod signs;
mod slots;
mod svg;
mod tour;

use std::iter::once;

pub(crate) use caption::caveat;
use itertools::Itertools;
pub use page::Paper;
use page::{MILLIMETRE, Page, Scale, Section, Sizes};
use scene::{Scene, point};
use slots::{Caption, Picture};

use super::Pages;
use crate::budget::Interrupt;
use crate::error::Error;
use crate::figure::{Body, Figure, Moment, Stroke};
use crate::instance::Instance;
use crate::record::{Grade, Record};
use crate::solve::Model;

/// The width of a cell on a web page, in points.
const SCREEN_CELL: f32 = 27.0;

/// Each takes about 550 bytes while its page is made.
const MOST_SQUARES: usize = 1_000_000;

/// The kind of file that a drawing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileKind {
    /// Scalable Vector Graphics, with the pages one below another
    Svg,
    /// Portable Document Format
    Pdf,
}

/// What a drawing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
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
    pub(crate) grade: Option<Grade>,
    pub(crate) model: Model,
    pub(crate) instance: Instance,
    pub(crate) record: Option<Record>,
}

pub(crate) struct Book {
    pub(crate) pages: Pages,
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
        is_split: bool,
        interrupt: &Interrupt,
        mut save: impl FnMut(usize, Vec<u8>) -> Result<(), E>,
    ) -> Result<Option<PrintReport>, E> {
        let (mut count, mut sizes, mut lacking) = (0, Sizes::default(), Vec::new());
        let only = self.exhibits.iter().exactly_one().ok().and_then(|only| only.instance.title());
        let types = self.models().map(Model::name).join(", ");
        let title = self.pages.title.as_deref().or(only).unwrap_or(&types);
        let mut pages = self.set().take_while(|_| !interrupt.is_triggered()).peekable();
        while pages.peek().is_some() {
            let first = count + 1;
            let scenes = pages.by_ref().take(if is_split { 1 } else { usize::MAX }).map(|page| {
                count += 1;
                sizes.note(&page);
                page.scene
            });
            let bytes = match self.pages.kind {
                FileKind::Svg => svg::write(scenes).into_bytes(),
                FileKind::Pdf => pdf::write(scenes, title, &mut lacking),
            };
            if interrupt.is_triggered() {
                return Ok(None);
            }
            save(first, bytes)?;
        }
        let unshown = self.models().flat_map(|model| model.program.unshown());
        let unshown = unshown.filter(|_| self.pages.show != Show::Answers);
        let mut warnings = unshown
            .map(|name| format!("the puzzle lacks `{name}`, which no `show` names"))
            .collect_vec();
        warnings.extend(sizes.warning(self.pages.paper));
        if !lacking.is_empty() {
            let some = lacking.iter().unique().take(8).join(" ");
            let warning =
                format!("the typeface lacks some characters ({some}), which print as boxes");
            warnings.push(warning + "; an SVG leaves them to the viewer's fonts");
        }
        Ok((!interrupt.is_triggered()).then_some(PrintReport { pages: count, warnings }))
    }

    fn models(&self) -> impl Iterator<Item = &Model> {
        self.exhibits.iter().map(|exhibit| &exhibit.model).unique_by(|model| model.name())
    }

    /// The pages of puzzles, and then those of answers.
    fn set(&self) -> impl Iterator<Item = Page> {
        let &Pages { show, paper, per_page, cell, .. } = &self.pages;
        let is_mixed = self.models().count() > 1;
        let is_posed =
            move |exhibit: &&Exhibit| show != Show::Answers && exhibit.model.needs_input();
        let has_puzzles = self.exhibits.iter().any(|exhibit| is_posed(&exhibit));
        let section = |scale, name: &str| {
            let heading = match self.pages.title.clone() {
                Some(title) => [title, name.to_owned()],
                None => [name.to_owned(), String::new()],
            };
            Section { paper, scale, per_page, heading }
        };
        let puzzles = self.exhibits.iter().filter(is_posed).map(move |exhibit| Picture {
            caption: self.puzzle_caption(exhibit, is_mixed),
            scene: exhibit.puzzle(),
        });
        let answers = self.exhibits.iter().flat_map(|exhibit| self.answers(exhibit));
        let name = match self.exhibits.len() {
            _ if !has_puzzles && paper == Paper::Fit => "",
            1 => "Answer",
            _ => "Answers",
        };
        let cell = cell.map(|cell| cell * MILLIMETRE);
        let small = match has_puzzles {
            true => Scale::ANSWERS.at_most(cell),
            false => Scale::ANSWERS.exactly(cell),
        };
        let pages = section(Scale::PUZZLES.exactly(cell), "").pages(puzzles);
        let pages = pages.chain(section(small, name).pages(answers));
        pages.with_position().zip(1..).map(move |((position, mut page), number)| {
            if paper != Paper::Fit && !(position.is_first() && position.is_last()) {
                page.number(number);
            }
            page
        })
    }

    /// A puzzle that has no answer is shown as it is set, under the reason.
    fn answers<'a>(&self, exhibit: &'a Exhibit) -> Box<dyn Iterator<Item = Picture> + 'a> {
        let Exhibit { instance, model, record: Some(record), .. } = exhibit else {
            return Box::new(std::iter::empty());
        };
        // A puzzle with no grid puts its answer in its own words.
        let wording = model.hooks.sketch.filter(|_| instance.board().is_none());
        let only = |scene| -> Box<dyn Iterator<Item = Scene>> { Box::new(once(scene)) };
        let scenes = match (&record.solution, wording) {
            _ if self.pages.show == Show::Puzzles => return Box::new(std::iter::empty()),
            (None, _) => only(exhibit.puzzle()),
            (Some(solution), Some(wording)) => {
                only(lists::block(wording(instance, solution).lines().map_into().collect(), 0.0))
            }
            (Some(solution), None) => match &solution.plan {
                Some(plan) => plan::scenes(instance, record, solution, plan),
                None => {
                    let layers = record.layers(Moment::Answer(&solution.values));
                    let mut figure = Figure::new(instance, &layers);
                    for panel in figure.panels.iter_mut().filter(|_| !self.pages.has_paths) {
                        if let Body::Board(board) = &mut panel.body {
                            board.strokes.retain(|(stroke, _)| *stroke != Stroke::Chain);
                        }
                    }
                    only(panels::scene(&figure))
                }
            },
        };
        let first = self.answer_caption(exhibit, record);
        let further = Caption { remark: "continued".to_owned(), ..first.clone() };
        let captions = once(first).chain(std::iter::repeat(further));
        Box::new(scenes.zip(captions).map(|(scene, caption)| Picture { caption, scene }))
    }
}

impl Exhibit {
    fn puzzle(&self) -> Scene {
        let layers = self.model.illustrator().layers(&self.instance, Moment::Puzzle);
        panels::scene(&Figure::new(&self.instance, &layers))
    }
}

/// The figure as SVG that is part of a web page, and so uses that page's fonts.
pub(super) fn inline(figure: &Figure) -> String {
    inline_scene(panels::scene(figure))
}

fn inline_scene(picture: Scene) -> String {
    let (mut scene, margin) = (Scene::default(), point(0.2, 0.2) * SCREEN_CELL);
    scene.place(picture, margin, SCREEN_CELL);
    (scene.width, scene.height) = (scene.width + margin.x, scene.height + margin.y);
    svg::inline(&scene)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn print(interrupt: &Interrupt) -> Vec<String> {
        let model = Model::built_in("hidato").unwrap().set("adjacency", "rook").unwrap();
        let (instance, grade) = (model.instance("1 .\n4 .").unwrap(), Some(Grade::Fiendish));
        let exhibits = vec![Exhibit { number: 1, grade, model, instance, record: None }];
        let book = Book {
            pages: Pages::new(FileKind::Svg).show(Show::Puzzles).paper(Paper::A4),
            exhibits,
        };
        let mut files = Vec::new();
        let save = |_, bytes| String::from_utf8(bytes).map(|file| files.push(file));
        book.print(false, interrupt, save).unwrap();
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
