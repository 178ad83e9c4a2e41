//! A grid and all that stands on it. Things may be added in any order, and are drawn in layers:
//! shading, trails, ruling, lines, signs, and then text.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::font::Weight;
use super::lattice::{Cells, Lattice, inset};
use super::scene::{Align, Grey, Pen, Scene, Style, point};
use super::signs::Sign;
use crate::grid::Cell;

const THIN: Pen = Grey::BLACK.pen(0.016);
const MEDIUM: Pen = Grey::BLACK.pen(0.075).round();
const HEAVY: Pen = Grey::BLACK.pen(0.1);
const CAGE: Pen = Grey::BLACK.pen(0.018).dashed(0.06);

/// A line that is the answer.
pub(super) const LINE: Pen = Grey::BLACK.pen(0.12).round();
/// A line that runs beneath the text, and leaves it legible.
pub(super) const TRAIL: Pen = Grey::LIGHT.pen(0.17).round();

/// The size of an entry, and the width that it may take up.
const ENTRY: f32 = 0.54;
const ENTRY_BELOW_NOTE: f32 = 0.46;
const ROOM: f32 = 0.76;
const ROOM_IN_RING: f32 = 0.64;
/// One long entry shrinks the others, but no further than this.
const SMALLEST_SHARED: f32 = 0.3;

#[derive(Clone)]
pub(super) struct Board {
    pub(super) lattice: Lattice,
    pub(super) cells: Cells,
    /// Dots at the corners take the place of the ruling.
    pub(super) is_dotted: bool,
    pub(super) shades: BTreeMap<Cell, Grey>,
    /// Sets of cells with a solid line around each, and sets with a dashed line inside.
    pub(super) regions: Vec<Cells>,
    pub(super) cages: Vec<Cells>,
    pub(super) trails: Scene,
    pub(super) lines: Scene,
    pub(super) signs: BTreeSet<(Cell, Sign)>,
    /// Clues are bold.
    pub(super) entries: BTreeMap<Cell, (String, Weight)>,
    /// Entries are sized as if this were among them.
    pub(super) widest: String,
    /// Small print, in a cell's top left.
    pub(super) notes: BTreeMap<Cell, String>,
    /// Cells that a diagonal splits, with the texts below it and above it.
    pub(super) splits: BTreeMap<Cell, [String; 2]>,
}

impl Board {
    /// What the cells enclose is drawn too, as solid blocks.
    pub(super) fn new(mut cells: Cells, is_hex: bool) -> Self {
        let lattice = Lattice::around(&cells, is_hex);
        let holes = lattice.enclosed(&cells);
        cells.extend(&holes);
        Self {
            lattice,
            cells,
            is_dotted: false,
            shades: holes.into_iter().map(|hole| (hole, Grey::DARK)).collect(),
            regions: Vec::new(),
            cages: Vec::new(),
            trails: Scene::default(),
            lines: Scene::default(),
            signs: BTreeSet::new(),
            entries: BTreeMap::new(),
            widest: String::new(),
            notes: BTreeMap::new(),
            splits: BTreeMap::new(),
        }
    }

    pub(super) fn shade(&mut self, cells: impl IntoIterator<Item = Cell>, grey: Grey) {
        self.shades.extend(cells.into_iter().map(|cell| (cell, grey)));
    }

    pub(super) fn sign(&mut self, cells: impl IntoIterator<Item = Cell>, sign: Sign) {
        self.signs.extend(cells.into_iter().map(|cell| (cell, sign)));
    }

    /// Adds to any small print that the cell has.
    pub(super) fn note(&mut self, cell: Cell, text: &str) {
        *self.notes.entry(cell).or_default() += &format!("{text} ");
    }

    pub(super) fn scene(self) -> Scene {
        let mut scene = self.lattice.scene();
        for &grey in self.shades.values().unique() {
            let cells = self.shades.iter().filter(|(_, own)| **own == grey).map(|(&cell, _)| cell);
            scene.fill(self.lattice.outline(&cells.collect()), grey);
        }
        scene.marks.extend_from_slice(&self.trails.marks);
        self.rule(&mut scene);
        scene.marks.extend_from_slice(&self.lines.marks);
        for &(cell, sign) in &self.signs {
            let is_on_goal = self.signs.contains(&(cell, Sign::Goal));
            sign.draw(&mut scene, self.lattice.centre(cell), is_on_goal);
        }
        self.letter(&mut scene);
        scene
    }

    fn rule(&self, scene: &mut Scene) {
        let Self { lattice, cells, .. } = self;
        if self.is_dotted {
            let corners = cells.iter().flat_map(|cell| {
                Cell::rectangle(2, 2)
                    .filter_map(|at| cell.plus(Cell::new(at.row - 1, at.column - 1)))
            });
            for corner in corners.collect::<Cells>() {
                scene.disc(lattice.top_left(corner), 0.06, Grey::BLACK);
            }
        } else {
            scene.stroke(lattice.ruling(cells), THIN);
            scene.stroke(lattice.outline(cells), HEAVY);
        }
        scene.stroke(self.regions.iter().flat_map(|own| lattice.outline(own)).collect(), MEDIUM);
        let cages = self.cages.iter().flat_map(|own| lattice.outline(own));
        scene.stroke(cages.map(|run| inset(&run, 0.1)).collect(), CAGE);
    }

    fn letter(&self, scene: &mut Scene) {
        let ringed = self.signs.iter().filter(|(_, sign)| *sign == Sign::Ring);
        let ringed: Cells = ringed.map(|&(cell, _)| cell).collect();
        // The 100 in its ring should not shrink the other 99.
        let plain = self.entries.iter().filter(|(cell, _)| !ringed.contains(cell));
        let texts = plain.map(|(_, (text, _))| text).chain([&self.widest]);
        let widest = texts.map(|text| Weight::Bold.width(text)).fold(0.0, f32::max);

        let (largest, drop) =
            if self.notes.is_empty() { (ENTRY, 0.0) } else { (ENTRY_BELOW_NOTE, 0.05) };
        let size = (ROOM / widest).clamp(SMALLEST_SHARED, largest);

        for (&cell, (text, weight)) in &self.entries {
            let style = Style { grey: self.ink(cell), ..Style::new(size, *weight, Align::Centre) };
            let room = if ringed.contains(&cell) { ROOM_IN_RING } else { ROOM };
            scene.text(
                text,
                self.lattice.centre(cell) + point(0.0, drop),
                style.fitted(text, room),
            );
        }
        for (&cell, text) in &self.notes {
            let (text, at) = (text.trim_end(), self.lattice.nook(cell));
            let style = Style::new(0.26, Weight::Regular, Align::Left).fitted(text, ROOM);
            if !self.cages.is_empty() && !self.shades.contains_key(&cell) {
                let gap = point(style.width(text) + 0.04, 0.0);
                scene.stroke(vec![vec![at - point(0.02, 0.0), at + gap]], Grey::WHITE.pen(0.25));
            }
            scene.text(text, at, Style { grey: self.ink(cell), ..style });
        }
        for (&cell, texts) in &self.splits {
            let (centre, half) = (self.lattice.centre(cell), point(0.5, 0.5));
            scene.stroke(vec![vec![centre - half, centre + half]], THIN);
            for (text, side) in texts.iter().zip([point(-0.2, 0.25), point(0.2, -0.25)]) {
                let style = Style::new(0.33, Weight::Bold, Align::Centre).fitted(text, 0.42);
                scene.text(text, centre + side, style);
            }
        }
    }

    fn ink(&self, cell: Cell) -> Grey {
        let is_dark = self.shades.get(&cell).is_some_and(|grey| grey.0 <= Grey::MIDDLE.0);
        if is_dark { Grey::WHITE } else { Grey::BLACK }
    }
}
