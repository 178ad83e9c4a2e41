//! Pictures on pages, in points.
//!
//! A page is cut into equal slots. Unless the user says how many, it gets as many as leave the cells
//! of its pictures large enough, so a large puzzle has a page to itself and small ones share.

use itertools::Itertools;

use super::font::Weight;
use super::scene::{Align, Grey, Point, Scene, Style, point};
use super::slots::{GUTTER, Picture, SMALLEST_TYPE, Slots};

pub(super) const MILLIMETRE: f32 = 72.0 / 25.4;

const MARGIN: f32 = 16.0 * MILLIMETRE;
/// The height that is kept for a heading.
const HEADING: f32 = 36.0;
/// The longest side that a PDF's page may have.
const LONGEST: f32 = 14_400.0;

/// Cells that are narrower than this earn a warning.
const LEGIBLE: f32 = 2.5 * MILLIMETRE;

const MAIN: Style = Style::new(15.0, Weight::Bold, Align::Left);
const ASIDE: Style = Style::new(11.0, Weight::Regular, Align::Right);
const FOOT: Style = Style::new(9.0, Weight::Regular, Align::Centre);

/// The size of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 8.5 by 11 inches
    Letter,
    /// Just large enough, to be placed in another document
    Fit,
}

impl Paper {
    fn size(self) -> Option<Point> {
        match self {
            Self::A4 => Some(point(210.0, 297.0) * MILLIMETRE),
            Self::Letter => Some(point(8.5, 11.0) * 72.0),
            Self::Fit => None,
        }
    }
}

/// How large the cells of a kind of picture should be, and how many may share a page.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    least: f32,
    most: f32,
    /// Where the paper sets no bounds.
    free: f32,
    counts: &'static [usize],
}

impl Scale {
    /// There must be room to write in a cell.
    pub(super) const PUZZLES: Self = Self {
        least: 8.0 * MILLIMETRE,
        most: 16.0 * MILLIMETRE,
        free: 10.0 * MILLIMETRE,
        counts: &[1, 2, 4, 6],
    };
    pub(super) const ANSWERS: Self = Self {
        least: 4.8 * MILLIMETRE,
        most: 10.0 * MILLIMETRE,
        free: 10.0 * MILLIMETRE,
        counts: &[1, 2, 3, 4, 6, 9, 12],
    };

    /// With cells of just this width, if there is one.
    pub(super) fn exactly(self, cell: Option<f32>) -> Self {
        cell.map_or(self, |cell| Self { least: cell, most: cell, free: cell, ..self })
    }

    pub(super) fn at_most(self, cell: Option<f32>) -> Self {
        let [least, most, free] =
            [self.least, self.most, self.free].map(|own| own.min(cell.unwrap_or(own)));
        Self { least, most, free, ..self }
    }
}

/// How the pages of one part of a book look.
pub(super) struct Section {
    pub(super) paper: Paper,
    pub(super) scale: Scale,
    pub(super) per_page: Option<usize>,
    /// To the left and to the right.
    pub(super) heading: [String; 2],
}

pub(super) struct Page {
    pub(super) scene: Scene,
    /// The width of its smallest cell.
    cell: f32,
    /// Whether that is less than a width that was asked for.
    is_shrunk: bool,
}

/// The smallest things in a book.
pub(super) struct Sizes {
    cell: f32,
    text: f32,
    is_shrunk: bool,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { cell: f32::MAX, text: f32::MAX, is_shrunk: false }
    }
}

impl Sizes {
    pub(super) fn note(&mut self, page: &Page) {
        self.cell = self.cell.min(page.cell);
        self.text = self.text.min(page.scene.smallest_type());
        self.is_shrunk |= page.is_shrunk;
    }

    pub(super) fn warning(&self, paper: Paper) -> Option<String> {
        let cure = if paper == Paper::Fit { "" } else { "; --paper fit makes room" };
        if self.cell < LEGIBLE || self.is_shrunk {
            return Some(format!(
                "some cells are only {:.1} mm wide{cure}",
                self.cell / MILLIMETRE
            ));
        }
        (self.text < SMALLEST_TYPE - 0.05)
            .then(|| format!("some figures are only {:.1} pt high", self.text))
    }
}

impl Page {
    pub(super) fn number(&mut self, number: usize) {
        let foot = point(self.scene.width / 2.0, self.scene.height - 0.65 * MARGIN);
        self.scene.text(&number.to_string(), foot, FOOT);
    }
}

impl Section {
    /// Holds no more than one page's pictures at a time.
    pub(super) fn pages(
        self,
        mut pictures: impl Iterator<Item = Picture>,
    ) -> impl Iterator<Item = Page> {
        let most = self.per_page.or(self.scale.counts.last().copied()).unwrap_or(1);
        let mut waiting = Vec::new();
        (0..).map_while(move |before: usize| {
            waiting.extend(pictures.by_ref().take(most - waiting.len()));
            (!waiting.is_empty()).then(|| self.page(&mut waiting, before == 0))
        })
    }

    /// Takes as many of the pictures as the page holds.
    fn page(&self, waiting: &mut Vec<Picture>, is_first: bool) -> Page {
        let top = if self.heading.iter().all(String::is_empty) { 0.0 } else { HEADING };
        let borders = |margin: f32| point(2.0 * margin, 2.0 * margin + top);
        let (slots, margin, most) = match self.paper.size() {
            Some(size) => {
                (self.slots(waiting, size - borders(MARGIN), is_first), MARGIN, self.scale.most)
            }
            None => (
                Slots::around(waiting, self.scale.free, self.heading_width()),
                GUTTER / 2.0,
                self.scale.free,
            ),
        };
        let pictures = waiting.drain(..slots.count.min(waiting.len())).collect_vec();
        let (size, cell) = (slots.area + borders(margin), slots.smallest_cell(&pictures).min(most));
        let mut full = Scene::new(size.x, size.y);
        if top > 0.0 {
            self.head(&mut full, margin);
        }
        slots.fill(&mut full, pictures, point(margin, margin + top), most);

        let (mut scene, shrink) = (Scene::default(), (LONGEST / size.x.max(size.y)).min(1.0));
        scene.place(full, Point::default(), shrink);
        let is_shrunk = self.scale.least == self.scale.most && cell * shrink < 0.99 * most;
        Page { scene, cell: cell * shrink, is_shrunk }
    }

    fn slots(&self, pictures: &[Picture], area: Point, is_first: bool) -> Slots {
        let best = |count: usize| {
            let own = &pictures[..count.min(pictures.len())];
            let ways = (1..=count).map(|columns| Slots { area, columns, count });
            // Of ways that are equally good, the last is taken: the one with the fewest columns.
            let cell = |slots: &Slots| slots.smallest_cell(own).min(self.scale.most);
            let best =
                ways.rev().map(|slots| (cell(&slots), slots)).max_by(|a, b| a.0.total_cmp(&b.0));
            best.expect("there is at least one slot")
        };
        if let Some(count) = self.per_page {
            return best(count).1;
        }
        // A few pictures spread over their only page, but a last page is cut like those before it.
        let counts = self.scale.counts.iter().copied();
        let counts = counts.take_while_inclusive(|&count| !is_first || count < pictures.len());
        let Scale { least, most, .. } = self.scale;
        let roomy = counts.map(best).filter(|(_, slots)| {
            slots.is_roomy(&pictures[..slots.count.min(pictures.len())], least, most)
        });
        roomy.last().unwrap_or_else(|| best(1)).1
    }

    fn heading_width(&self) -> f32 {
        let [left, right] = &self.heading;
        MAIN.width(left) + if right.is_empty() { 0.0 } else { GUTTER + ASIDE.width(right) }
    }

    fn head(&self, page: &mut Scene, margin: f32) {
        let ([left, right], room) = (&self.heading, page.width - 2.0 * margin);
        let own = room - ASIDE.width(right) - if right.is_empty() { 0.0 } else { GUTTER };
        let main = Style { size: MAIN.fitted(left, own).size.max(FOOT.size), ..MAIN };
        for line in main.weight.wrap(left, own / main.size + 0.01, 1) {
            page.text(&line, point(margin, margin + 7.0), main);
        }
        page.text(right, point(margin + room, margin + 8.5), ASIDE);
        let rule = [0.0, room].map(|x| point(margin + x, margin + 20.0));
        page.stroke(vec![rule.to_vec()], Grey::BLACK.pen(0.6));
    }
}
