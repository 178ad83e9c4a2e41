//! A figure for an editor: the marks of print, and where on them each place lies.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::font::Weight;
use super::scene::{Align, Mark, Point, Scene, Shape, point};
use super::{board, inline_scene, panels, plan};
use crate::figure::{Figure, Place};
use crate::record::Record;

/// The width of a cell.
const CELL: f32 = 40.0;

/// Of a long plan, no more sheets of frames than this are drawn.
const MOST_SHEETS: usize = 4;

#[derive(Clone, Debug, Serialize)]
pub(in crate::render) struct Screen {
    /// The elements within an `<svg>`. Those that an answer adds are in groups of the class `found`.
    svg: String,
    /// Its left, top, width and height.
    extent: [f32; 4],
    cell: f32,
    /// Three for each board.
    #[serde(skip)]
    pins: Vec<Point>,
}

impl Screen {
    /// What `figure` adds to `puzzle` is marked as found. `room` has, for each board, the places that must
    /// be in sight although they may be empty.
    pub(in crate::render) fn new(
        figure: &Figure,
        puzzle: Option<&Figure>,
        room: &[Vec<Place>],
    ) -> Self {
        let (shown, extent) = scene(figure, room);
        // An answer may change the grey of walls, or move a clue or its small print.
        let identity = |mark: &Mark| match mark {
            Mark::Fill(shape @ Shape::Runs(_), _) => shape.to_string(),
            Mark::Text(.., it) if it.weight == Weight::Bold || it.align == Align::Left => {
                String::new()
            }
            other => other.to_string(),
        };
        let known = puzzle
            .map(|puzzle| FxHashSet::from_iter(scene(puzzle, room).0.marks.iter().map(identity)));
        let written = |mark: &Mark| match (&known, identity(mark)) {
            (Some(known), own) if !own.is_empty() && !known.contains(&own) => {
                format!(r#"<g class="found">{mark}</g>"#)
            }
            _ => mark.to_string(),
        };
        Self {
            svg: shown.marks.iter().map(written).collect(),
            extent,
            cell: CELL,
            pins: shown.pins,
        }
    }

    /// Where a place of this board is.
    pub(in crate::render) fn at(&self, board: usize, place: Place) -> Option<[f32; 2]> {
        let &[origin, below, beside] = self.pins.as_chunks().0.get(board)?;
        let at =
            origin + (below - origin) * place.row as f32 + (beside - origin) * place.column as f32;
        Some([at.x, at.y].map(|length| (length * 10.0).round() / 10.0))
    }
}

/// With its first pin at the origin, so that a clue has the same mark whatever stands around it.
fn scene(figure: &Figure, room: &[Vec<Place>]) -> (Scene, [f32; 4]) {
    let mut room = room.iter();
    let pictures =
        panels::pictures_with(figure, |own| board::scene(own, room.next().map_or(&[], |it| it)));
    let whole = panels::beneath(pictures, panels::written(figure).collect());
    let corner = whole.pins.first().copied().unwrap_or_default() * -CELL;
    let (least, size) =
        (corner - point(4.0, 4.0), point(whole.width, whole.height) * CELL + point(8.0, 8.0));
    let mut scene = Scene::default();
    scene.place(whole, corner, CELL);
    (scene, [least.x, least.y, size.x, size.y])
}

/// The start of a record's plan, as whole `<svg>` elements.
pub(in crate::render) fn plan(record: &Record) -> Option<Vec<String>> {
    let (instance, solution) = record.instance.as_ref().zip(record.solution.as_ref())?;
    let sheets = plan::scenes(instance, record, solution, solution.plan.as_ref()?);
    Some(sheets.take(MOST_SHEETS).map(inline_scene).collect())
}
