//! Equal slots in rows and columns, each of which holds one picture under its caption.

use super::font::Weight;
use super::scene::{Align, Point, Scene, Style, point};

pub(super) const GUTTER: f32 = 22.0;
const LEADING: f32 = 14.0;
/// On paper that is cut to fit, a caption may be this wide even over a tiny picture.
const NARROWEST: f32 = 200.0;

const MOST_LINES_OF_RULES: usize = 12;

/// In points, the least that a press prints well. Only a tiny cell has rules that are thinner.
const THINNEST_RULE: f32 = 0.401;
pub(super) const SMALLEST_TYPE: f32 = 6.0;
const WIDEST_RULE_IN_CELLS: f32 = 0.06;

const TITLE: Style = Style::new(11.0, Weight::Bold, Align::Centre);
const RULES: Style = Style::new(8.5, Weight::Regular, Align::Centre);
const REMARK: Style = Style::new(9.0, Weight::Regular, Align::Centre);

/// A picture whose unit is a cell, and what stands above it.
pub(super) struct Picture {
    pub(super) caption: Caption,
    pub(super) scene: Scene,
}

#[derive(Clone, Default)]
pub(super) struct Caption {
    pub(super) title: String,
    pub(super) remark: String,
    pub(super) rules: String,
}

impl Picture {
    fn caption(&self, room: f32) -> Vec<(String, Style)> {
        let Caption { title, remark, rules } = &self.caption;
        let parts = [(title, TITLE, 3), (remark, REMARK, 3), (rules, RULES, MOST_LINES_OF_RULES)];
        let lines = |(text, style, most): (&String, Style, usize)| {
            let lines = style.weight.wrap(text, room / style.size, most);
            lines.into_iter().map(move |line| (line, style))
        };
        parts.into_iter().flat_map(lines).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub(super) area: Point,
    pub(super) columns: usize,
    pub(super) count: usize,
}

impl Slots {
    /// Slots for all of the pictures, on a page that is about square, under a heading this wide.
    pub(super) fn around(pictures: &[Picture], cell: f32, heading: f32) -> Self {
        let count = pictures.len();
        let most = |of: &dyn Fn(&Picture) -> f32| pictures.iter().map(of).fold(0.0, f32::max);
        let width = most(&|picture| {
            let Caption { title, remark, rules } = &picture.caption;
            let caption = TITLE.width(title).max(REMARK.width(remark)).max(RULES.width(rules));
            (picture.scene.width * cell).max((caption.max(heading) + 1.0).min(NARROWEST))
        });
        let height = most(&|picture| picture.scene.height * cell) + caption_height(pictures, width);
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
    fn room(self, pictures: &[Picture]) -> Point {
        let size = self.size();
        size - point(0.0, caption_height(pictures, size.x))
    }

    pub(super) fn smallest_cell(self, pictures: &[Picture]) -> f32 {
        let room = self.room(pictures);
        pictures.iter().map(|picture| cell_within(room, picture)).fold(f32::MAX, f32::min)
    }

    /// Whether every cell can be at least `least` wide, and its text legible, short of passing `most`.
    pub(super) fn is_roomy(self, pictures: &[Picture], least: f32, most: f32) -> bool {
        let room = self.room(pictures);
        pictures.iter().all(|picture| {
            let needed = (SMALLEST_TYPE / picture.scene.smallest_type()).clamp(least, most);
            cell_within(room, picture) >= needed
        })
    }

    /// No cell is drawn wider than `most`.
    pub(super) fn fill(self, page: &mut Scene, pictures: Vec<Picture>, origin: Point, most: f32) {
        let (size, room) = (self.size(), self.room(&pictures));
        for (index, mut picture) in pictures.into_iter().enumerate() {
            let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
            let corner = origin + point(column * (size.x + GUTTER), row * (size.y + GUTTER));
            let top = corner + point(size.x / 2.0, size.y - room.y);
            let caption = picture.caption(size.x);
            for (above, (line, style)) in (0..caption.len()).rev().zip(caption) {
                page.text(&line, top - point(0.0, LEADING * (above as f32 + 0.9)), style);
            }
            let cell = cell_within(room, &picture).min(most);
            let left = top - point(picture.scene.width * cell / 2.0, 0.0);
            picture.scene.thicken((THINNEST_RULE / cell).min(WIDEST_RULE_IN_CELLS));
            page.place(picture.scene, left, cell);
        }
    }
}

fn caption_height(pictures: &[Picture], room: f32) -> f32 {
    match pictures.iter().map(|picture| picture.caption(room).len()).max() {
        None | Some(0) => 0.0,
        Some(lines) => LEADING * (lines as f32 + 0.4),
    }
}

fn cell_within(room: Point, picture: &Picture) -> f32 {
    (room.x / picture.scene.width).min(room.y / picture.scene.height).max(0.0)
}
