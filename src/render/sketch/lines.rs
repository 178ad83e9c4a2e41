//! A board's borders and strokes, as the arms that leave each place.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::shown;
use super::token::{ARROWS, towards};
use crate::figure::{Board, Cells, Outline, Place, Stroke};
use crate::grid::Cell;
use crate::instance::Value;

const WAYS: [Cell; 4] = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    #[default]
    None,
    Dotted,
    Light,
    Heavy,
    Double,
}

#[derive(Default)]
pub(super) struct Lines {
    /// In the order of [`WAYS`].
    arms: FxHashMap<Place, [Weight; 4]>,
    /// Diagonals and arrows, which join no other line.
    glyphs: FxHashMap<Place, char>,
    /// The links that run along no row, column or diagonal, in words.
    pub(super) undrawn: Vec<String>,
}

impl Lines {
    /// A `frame` parts the cells from the clues in the margins.
    pub(super) fn of(board: &Board, has_frame: bool) -> Self {
        let mut lines = Self::default();
        if has_frame {
            lines.border(&board.shape.cells().map(|(cell, _)| cell).collect(), Weight::Light);
        }
        // There is room for one line between two cells, and a cage says more than a box.
        let has_cages = board.groups.iter().any(|(outline, _)| *outline != Outline::Box);
        let has_boxes = board.groups.iter().any(|(outline, _)| *outline == Outline::Box);
        for (outline, cells) in &board.groups {
            let is_faint = has_cages && *outline == Outline::Box;
            lines.border(cells, if is_faint { Weight::Dotted } else { Weight::Light });
        }
        for (stroke, places) in &board.strokes {
            let weight = match stroke {
                Stroke::Chain => continue,
                Stroke::Border => Weight::Light,
                Stroke::Lines(2..) => Weight::Double,
                _ if has_boxes || has_cages => Weight::Heavy,
                _ => Weight::Light,
            };
            for (&from, &to) in places.iter().tuple_windows() {
                lines.stroke(from, to, weight, *stroke == Stroke::Arrow);
                for (end, other) in [(from, to), (to, from)] {
                    if *stroke == Stroke::Tube && board.is_shaded(end) {
                        lines.stroke(end, end.halfway(other), Weight::Heavy, false);
                    }
                }
            }
        }
        lines
    }

    fn border(&mut self, cells: &Cells, weight: Weight) {
        for (&cell, way) in cells.iter().cartesian_product(WAYS) {
            if !cell.plus(way).is_some_and(|next| cells.contains(&next)) {
                let (middle, along) = (Place::from(cell).plus(way), Cell::new(way.column, way.row));
                let back = Cell::new(-along.row, -along.column);
                self.stroke(middle.plus(back), middle.plus(along), weight, false);
            }
        }
    }

    fn stroke(&mut self, from: Place, to: Place, weight: Weight, is_arrow: bool) {
        let Some((step, count)) = from.way_to(to) else {
            let name =
                |at: Place| shown(&Value::Pair(Cell::new((at.row + 1) / 2, (at.column + 1) / 2)));
            return self.undrawn.push(format!("{}-{}", name(from), name(to)));
        };
        let places = std::iter::successors(Some(from), |at| Some(at.plus(step)));
        let way = WAYS.iter().position(|&way| way == step).filter(|_| !is_arrow);
        for (here, next) in places.tuple_windows().take(count as usize) {
            if let Some(way) = way {
                for (place, arm) in [(here, way), (next, (way + 2) % 4)] {
                    let own = &mut self.arms.entry(place).or_default()[arm];
                    *own = weight.max(*own);
                }
            } else if next != to {
                let glyph = towards(step, if is_arrow { ARROWS } else { "╲ ╱   ╱ ╲" });
                let own = self.glyphs.entry(next).or_insert(glyph);
                *own = if *own == glyph { glyph } else { '╳' };
            }
        }
    }

    pub(super) fn arms(&self, place: Place) -> [Weight; 4] {
        self.arms.get(&place).copied().unwrap_or_default()
    }

    /// Whether a row of places that has this one would be missed if it were left out.
    pub(super) fn matters(&self, place: Place) -> bool {
        let [_, east, _, west] = self.arms(place);
        east.max(west) > Weight::None || self.glyphs.contains_key(&place)
    }

    /// What leads up to the place from the left, and away to the right.
    pub(super) fn sides(&self, place: Place) -> [char; 2] {
        let [_, east, _, west] = self.arms(place);
        [west, east].map(|weight| [' ', '┈', '─', '━', '═'][weight as usize])
    }

    pub(super) fn glyph(&self, place: Place) -> Option<char> {
        self.glyphs.get(&place).copied()
    }

    pub(super) fn joint(&self, place: Place) -> Option<char> {
        let arms = self.arms(place);
        let heaviest = arms.into_iter().max()?;
        let joints = match (arms, heaviest) {
            ([Weight::Light, Weight::Heavy, Weight::Light, Weight::Heavy], _) => return Some('┿'),
            ([Weight::Heavy, Weight::Light, Weight::Heavy, Weight::Light], _) => return Some('╂'),
            (_, Weight::None) => return None,
            (_, Weight::Dotted) => "·┊┈·┊┊··┈·┈·····",
            (_, Weight::Light) => "·╵╶└╷│┌├╴┘─┴┐┤┬┼",
            (_, Weight::Heavy) => "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋",
            (_, Weight::Double) => "·║═╚║║╔╠═╝═╩╗╣╦╬",
        };
        let is_drawn = |arm: &Weight| *arm >= heaviest.min(Weight::Light);
        joints.chars().nth(arms.iter().positions(is_drawn).map(|arm| 1 << arm).sum())
    }
}
