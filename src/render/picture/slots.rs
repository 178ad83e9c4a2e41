//! Equal slots in rows and columns, each of which holds one figure under its caption.

use super::font::Weight;
use super::scene::{Align, Point, Scene, Style, point};

pub(super) const GUTTER: f32 = 22.0;
const LEADING: f32 = 14.0;
/// On paper that is cut to fit, a caption may be this wide even over a tiny figure.
const NARROWEST: f32 = 200.0;

const TITLE: Style = Style::new(11.0, Weight::Bold, Align::Centre);
const REMARK: Style = Style::new(9.0, Weight::Regular, Align::Centre);

/// A picture whose unit is a cell, and what stands above it.
pub(super) struct Figure {
    pub(super) title: String,
    pub(super) remark: String,
    pub(super) scene: Scene,
}

impl Figure {
    fn caption(&self, room: f32) -> Vec<(String, Style)> {
        let lines = |text, style: Style| {
            style.weight.wrap(text, room / style.size, 3).into_iter().map(move |line| (line, style))
        };
        lines(&self.title, TITLE).chain(lines(&self.remark, REMARK)).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub(super) area: Point,
    pub(super) columns: usize,
    pub(super) count: usize,
}

impl Slots {
    /// Slots for all of the figures, on a page that is about square.
    pub(super) fn around(figures: &[Figure], cell: f32) -> Self {
        let count = figures.len();
        let most = |of: &dyn Fn(&Figure) -> f32| figures.iter().map(of).fold(0.0, f32::max);
        let width = most(&|figure| {
            let caption = TITLE.width(&figure.title).max(REMARK.width(&figure.remark));
            (figure.scene.width * cell).max((caption + 1.0).min(NARROWEST))
        });
        let height = most(&|figure| figure.scene.height * cell) + caption_height(figures, width);
        let columns =
            (count as f32 * height / width).sqrt().ceil().clamp(1.0, count as f32) as usize;
        let span = |count: usize, each| count as f32 * (each + GUTTER) - GUTTER;
        let area = point(span(columns, width), span(count.div_ceil(columns), height));
        Self { area, columns, count }
    }

    fn size(self) -> Point {
        let share = |whole: f32, count: usize| (whole + GUTTER) / count as f32 - GUTTER;
        let rows = self.count.div_ceil(self.columns);
        point(share(self.area.x, self.columns), share(self.area.y, rows))
    }

    /// What is left of a slot under the tallest caption.
    fn room(self, figures: &[Figure]) -> Point {
        let size = self.size();
        size - point(0.0, caption_height(figures, size.x))
    }

    pub(super) fn smallest_cell(self, figures: &[Figure]) -> f32 {
        let room = self.room(figures);
        figures.iter().map(|figure| cell_within(room, figure)).fold(f32::MAX, f32::min)
    }

    /// No cell is drawn wider than `most`.
    pub(super) fn fill(self, page: &mut Scene, figures: Vec<Figure>, origin: Point, most: f32) {
        let (size, room) = (self.size(), self.room(&figures));
        for (index, figure) in figures.into_iter().enumerate() {
            let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
            let corner = origin + point(column * (size.x + GUTTER), row * (size.y + GUTTER));
            let top = corner + point(size.x / 2.0, size.y - room.y);
            for (above, (line, style)) in figure.caption(size.x).into_iter().rev().enumerate() {
                page.text(&line, top - point(0.0, LEADING * (above as f32 + 0.9)), style);
            }
            let cell = cell_within(room, &figure).min(most);
            let left = top - point(figure.scene.width * cell / 2.0, 0.0);
            page.place(figure.scene, left, cell);
        }
    }
}

fn caption_height(figures: &[Figure], room: f32) -> f32 {
    match figures.iter().map(|figure| figure.caption(room).len()).max() {
        None | Some(0) => 0.0,
        Some(lines) => LEADING * (lines as f32 + 0.4),
    }
}

fn cell_within(room: Point, figure: &Figure) -> f32 {
    (room.x / figure.scene.width).min(room.y / figure.scene.height).max(0.0)
}
