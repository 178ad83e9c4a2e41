//! The text on a board: entries, small print, split cells and margins. Clues are bold.

use itertools::Itertools;

use super::board::{Plate, THIN};
use super::font::Weight;
use super::scene::{Align, Grey, Point, Scene, Style, point};
use super::signs;
use crate::figure::{Entry, Outline, Place, Sign, Slot};
use crate::grid::Cell;
use crate::instance::Value;

/// The size of an entry, and the width that it may take up.
const ENTRY: f32 = 0.54;
const ENTRY_BELOW_NOTE: f32 = 0.46;
const ROOM: f32 = 0.76;
/// One long entry shrinks the others, but no further than this.
const SMALLEST_SHARED: f32 = 0.3;

const NOTE: f32 = 0.28;
/// A note may be larger where no entry shares its cell.
const LONE_NOTE: f32 = 0.4;
/// On an edge or at a corner.
pub(super) const BETWEEN: f32 = 0.34;

/// From one number of a list in a margin to the next, and from the grid to the first.
const PITCH: f32 = 0.62;
const CLEARANCE: f32 = 0.2;

pub(super) fn letter(scene: &mut Scene, plate: &Plate<'_>) {
    let Plate { board, lattice, .. } = plate;
    let in_slot = |wanted| {
        let own = board.entries.iter().filter(move |((_, slot), _)| *slot == wanted);
        own.map(|(&(place, _), entry)| (place, entry))
    };
    let inside = || in_slot(Slot::Middle).filter(|&(place, _)| board.margin(place).is_none());

    // The 100 in its ring should not shrink the other 99.
    let plain = inside().filter(|&(place, _)| {
        place.cell().is_some() && !board.signs_at(place).any(|sign| signs::face(sign).is_some())
    });
    let has_chain = board.signs.iter().any(|&(_, sign)| sign == Sign::End);
    let longest = has_chain.then(|| (board.shape.cells().count() - 1).to_string());
    let texts = plain.map(|(_, entry)| entry.text()).chain(longest);
    let widest = texts.map(|text| Weight::Bold.width(&text)).fold(0.0, f32::max);
    let has_notes = in_slot(Slot::Note).next().is_some();
    let (largest, drop) = if has_notes { (ENTRY_BELOW_NOTE, 0.07) } else { (ENTRY, 0.0) };
    let size = (ROOM / widest).clamp(SMALLEST_SHARED, largest);

    for (place, entry) in inside() {
        let (text, mut at) = (entry.text(), lattice.at(place));
        let mut style = Style { grey: plate.ink(place, true), ..style(entry, size) };
        let mut room = ROOM;
        for sign in board.signs_at(place) {
            let (shift, own) = signs::beside(sign);
            (at, room) = (at + shift, room.min(own));
        }
        if place.cell().is_none() {
            (style.size, room) = (BETWEEN, ROOM);
            if board.signs_at(place).next().is_none() {
                scene.disc(at, signs::radius_between(&text), Grey::WHITE);
            }
        } else if board.signs_at(place).next().is_none() {
            at = at + point(0.0, drop);
        }
        scene.text(&text, at, style.fitted(&text, room));
    }
    notes(scene, plate, in_slot(Slot::Note));
    for place in in_slot(Slot::Down).chain(in_slot(Slot::Across)).map(|(at, _)| at).sorted().dedup()
    {
        let (centre, half) = (lattice.at(place), point(0.5, 0.5));
        scene.stroke(vec![vec![centre - half, centre + half]], THIN);
        for (slot, side) in [(Slot::Down, point(-0.2, 0.25)), (Slot::Across, point(0.2, -0.25))] {
            if let Some(entry) = board.entry(place, slot) {
                let text = entry.text();
                scene.text(&text, centre + side, style(entry, 0.35).fitted(&text, 0.42));
            }
        }
    }
    margins(plate).for_each(|(text, at, style)| scene.text(&text, at, style));
}

fn notes<'a>(
    scene: &mut Scene,
    plate: &Plate<'_>,
    notes: impl Iterator<Item = (Place, &'a Entry)>,
) {
    let board = plate.board;
    let has_cages = board.groups.iter().any(|(outline, _)| *outline == Outline::Cage);
    let is_alone =
        !board.awaits_entries && board.signs.is_empty() && board.strokes.is_empty() && !has_cages;
    for (place, entry) in notes {
        let Some(cell) = place.cell() else { continue };
        let (size, weight, shift) = match is_alone && !board.taken_at(place) {
            true => (LONE_NOTE, Weight::Bold, point(0.03, 0.08)),
            false => (NOTE, Weight::Regular, point(0.0, 0.02)),
        };
        let (text, at) = (entry.text(), plate.lattice.nook(cell) + shift);
        let style = Style::new(size, weight, Align::Left).fitted(&text, 0.84);
        if has_cages && !plate.is_shaded(cell) {
            let gap = point(style.width(&text) + 0.04, 0.0);
            scene.stroke(vec![vec![at - point(0.02, 0.0), at + gap]], Grey::WHITE.pen(0.27));
        }
        scene.text(&text, at, Style { grey: plate.ink(place, false), ..style });
    }
}

/// Each text in a margin. A list runs rightwards or downwards, and ends or starts at the grid.
fn margins<'a>(plate: &'a Plate<'_>) -> impl Iterator<Item = (String, Point, Style)> + 'a {
    let Plate { board, lattice, .. } = plate;
    let entries = board
        .entries
        .iter()
        .filter_map(|(&(place, _), entry)| Some((place, board.margin(place)?, entry)));
    entries.flat_map(move |(place, side, entry)| {
        let mut texts = entry.words();
        if side.row < 0 || side.row == 0 && side.column < 0 {
            texts.reverse();
        }
        let outwards = point(side.column as f32, side.row as f32);
        let has_sign = board.signs_at(place).next().is_some();
        let size = if matches!(entry.value, Value::List(_)) || !entry.is_clue { 0.46 } else { 0.5 };
        let mut edge = lattice.at(place) - outwards * (0.5 - CLEARANCE);
        texts.into_iter().map(move |text| {
            let style = style(entry, size);
            let (style, extent) = match side {
                _ if has_sign => return (text, lattice.at(place), style),
                Cell { row: 0, .. } => (style, (style.width(&text) + 0.2).max(PITCH)),
                _ => (style.fitted(&text, 0.9), PITCH),
            };
            let at = edge + outwards * (extent / 2.0 - 0.08);
            edge = edge + outwards * extent;
            (text, at, style)
        })
    })
}

/// Points that the scene must hold, so that it holds the margins.
pub(super) fn reach<'a>(plate: &'a Plate<'_>) -> impl Iterator<Item = Point> + 'a {
    let texts =
        margins(plate).map(|(text, at, style)| (at, point(style.width(&text), style.size) * 0.5));
    let signs = plate.board.signs.iter().filter(|&&(place, _)| plate.board.margin(place).is_some());
    let signs = signs.map(|&(place, _)| (plate.lattice.at(place), point(0.42, 0.42)));
    texts.chain(signs).flat_map(|(at, half)| [at - half, at + half])
}

fn style(entry: &Entry, size: f32) -> Style {
    Style::new(size, if entry.is_clue { Weight::Bold } else { Weight::Regular }, Align::Centre)
}
