//! A plan as a route, as frames, or as a table of its steps.
//!
//! A state that is shown as one cell is a walker. If nothing else on the board changes, its route says
//! it all. Otherwise there is a frame for each change, which shows the board after it. The walk that
//! leads up to a change shares its frame, and so does the same step made again, so a long push takes
//! one frame. A plan with no state on the board is a table.

use std::ops::Range;

use itertools::Itertools;

use super::scene::Scene;
use super::{lists, panels};
use crate::figure::{Figure, Fill, Layer, Moment, Place, Slot, Stroke};
use crate::instance::{Instance, Value};
use crate::record::{Plan, Record, Solution};
use crate::render::plan::in_words;

/// How much of a page, in cells, the frames of one scene may fill.
const SHEET: (f32, f32) = (36.0, 46.0);
const GAP: f32 = 0.8;
/// For each frame, the least width, and the height that is kept for its caption.
const CAPTION: (f32, f32) = (4.0, 2.2);
const MOST_ACROSS: usize = 5;

/// A long plan takes several scenes. Each is drawn when it is asked for.
pub(super) fn scenes<'a>(
    instance: &'a Instance,
    record: &'a Record,
    solution: &Solution,
    plan: &'a Plan,
) -> Box<dyn Iterator<Item = Scene> + 'a> {
    let extras = solution.values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let mut film = Film { instance, record, plan, walker: None, pieces: Vec::new() };
    for layer in film.layers(0).iter().filter(|layer| layer.is_placed()) {
        match (&layer.value, &layer.states[..]) {
            (Some(cell @ Value::Pair(_)), &[state])
                if film.walker.is_none() && plan.states[0][state] == *cell =>
            {
                film.walker = Some(state);
            }
            (_, states) => film.pieces.extend(states),
        }
    }
    let only = match (film.walker, &film.pieces[..]) {
        (None, []) => table(instance, plan),
        (Some(_), []) => panels::pictures(&film.tracked(0, 0..plan.steps.len(), Stroke::Route)),
        _ => return Box::new(film.sheets(extras)),
    };
    Box::new(std::iter::once(panels::beneath(only, extras)))
}

fn table(instance: &Instance, plan: &Plan) -> Scene {
    let names = plan.names.iter().map(ToString::to_string);
    let heading = ["step".to_owned(), "action".to_owned()].into_iter().chain(names).collect_vec();
    let actions = (0..plan.steps.len()).map(|step| in_words(instance, plan, step));
    let actions = ["start".to_owned()].into_iter().chain(actions);
    let line = |(number, action, state): (i64, String, &Vec<Value>)| {
        ([&[Value::Int(number), Value::word(&action)], &state[..]].concat(), false)
    };
    lists::table(&heading, &itertools::izip!(0.., actions, &plan.states).map(line).collect_vec())
}

/// The states are named by their places in the plan's list.
struct Film<'a> {
    instance: &'a Instance,
    record: &'a Record,
    plan: &'a Plan,
    walker: Option<usize>,
    /// The other states that lie on the board.
    pieces: Vec<usize>,
}

impl<'a> Film<'a> {
    /// What is shown after this many steps. Clues that stand apart from the board are in the puzzle.
    fn layers(&self, steps: usize) -> Vec<Layer> {
        let mut layers = self.record.layers(Moment::State(&self.plan.states[steps]));
        layers.retain(|layer| !layer.is_clue || layer.is_placed() && layer.caption.is_none());
        layers
    }

    /// The figure after `shown` steps, with the walker's way during `steps`.
    fn tracked(&self, shown: usize, steps: Range<usize>, stroke: Stroke) -> Figure {
        let mut figure = Figure::new(self.instance, &self.layers(shown));
        if let (Some(walker), Some(board)) = (self.walker, figure.board()) {
            let cells =
                self.plan.states[steps.start..=steps.end].iter().map(|state| &state[walker]);
            let way: Vec<Place> = cells.filter_map(|cell| board.place(cell)).dedup().collect();
            board.strokes.extend((way.len() > 1).then_some((stroke, way)));
        }
        figure
    }

    /// The steps that each frame shows. The first frame is the start, and shows none.
    fn cuts(&self) -> Vec<Range<usize>> {
        let Plan { steps, states, .. } = self.plan;
        let changes = |step: usize| {
            let mut pieces = self.pieces.iter().filter(|&&piece| Some(piece) != self.walker);
            pieces.any(|&piece| states[step][piece] != states[step + 1][piece])
        };
        let ends_frame = |&step: &usize| match steps.get(step + 1) {
            Some(next) if self.walker.is_some() => changes(step) && *next != steps[step],
            _ => true,
        };
        let ends = (0..steps.len()).filter(ends_frame).map(|step| step + 1);
        [0, 0].into_iter().chain(ends).tuple_windows().map(|(from, to)| from..to).collect()
    }

    fn sheets(self, extras: Vec<String>) -> impl Iterator<Item = Scene> + 'a {
        let (cuts, size) = (self.cuts(), panels::pictures(&self.tracked(0, 0..0, Stroke::Track)));
        let width = size.width.max(CAPTION.0);
        let height = size.height + CAPTION.1 + GAP;
        let across = (((SHEET.0 + GAP) / (width + GAP)) as usize).clamp(1, MOST_ACROSS);
        let each = across * ((SHEET.1 / height) as usize).max(1);
        (0..cuts.len()).step_by(each).map(move |first| {
            let own = &cuts[first..cuts.len().min(first + each)];
            let row = |cuts: &[Range<usize>]| {
                Scene::row(cuts.iter().map(|steps| self.frame(steps.clone(), width)), GAP)
            };
            let sheet = Scene::column(own.chunks(across).map(row), GAP / 2.0);
            panels::beneath(
                sheet,
                if first + each < cuts.len() { Vec::new() } else { extras.clone() },
            )
        })
    }

    fn frame(&self, steps: Range<usize>, width: f32) -> Scene {
        let mut figure = self.tracked(steps.end, steps.clone(), Stroke::Track);
        let mut before = Figure::new(self.instance, &self.layers(steps.start));
        if let (Some(board), Some(before)) = (figure.board(), before.board()) {
            for (&(place, slot), entry) in &mut board.entries {
                if let (Some(cell), Slot::Middle) = (place.cell(), slot)
                    && !entry.is_clue
                    && before.entry(place, slot) != Some(entry)
                {
                    board.fills.entry(cell).or_insert(Fill::Highlight);
                }
            }
        }
        let action = match steps.len() {
            0 => "start".to_owned(),
            1 if self.walker.is_none() => {
                format!("{}. {}", steps.end, in_words(self.instance, self.plan, steps.start))
            }
            1 => format!("move {}", steps.end),
            _ => format!("moves {}–{}", steps.start + 1, steps.end),
        };
        let caption = lists::paragraph([action].into_iter().chain(panels::written(&figure)), width);
        Scene { width, ..Scene::column([panels::pictures(&figure), caption], 0.15) }
    }
}
