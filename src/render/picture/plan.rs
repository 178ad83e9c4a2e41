//! A plan as a route, as frames, or as a table of its steps.
//!
//! A state that is always one cell is a walker. If nothing else on the board changes, its route says
//! it all. Otherwise there is a frame for each change, which shows the board after it. The walk that
//! leads up to a change shares its frame, and so does the same step made again, so a long push takes
//! one frame. A plan with no state on the board is a table.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use itertools::Itertools;

use super::answer::{self, lies_on};
use super::board::{Board, TRAIL};
use super::clues::Clues;
use super::font::Weight;
use super::scene::{Grey, Pen, Run, Scene};
use super::signs::{self, Sign};
use super::{Look, lists};
use crate::instance::{Instance, Value};
use crate::record::{Plan, Solution};

/// How much of a page, in cells, the frames of one scene may fill.
const SHEET: (f32, f32) = (36.0, 46.0);
const GAP: f32 = 0.8;
/// For each frame, the least width, and the height that is kept for its caption.
const CAPTION: (f32, f32) = (4.0, 2.2);
const MOST_ACROSS: usize = 5;

/// A long plan takes several scenes. Each is drawn when it is asked for.
pub(super) fn scenes<'a>(
    instance: &Instance,
    solution: &'a Solution,
    plan: &'a Plan,
    look: &'a Look,
) -> Box<dyn Iterator<Item = Scene> + 'a> {
    let only = |scene| -> Box<dyn Iterator<Item = Scene>> {
        Box::new(std::iter::once(answer::beneath(scene, &solution.values)))
    };
    let Clues { board: Some(board), is_warehouse, .. } = Clues::of(instance, look) else {
        return only(table(plan));
    };
    let history = |state: usize| plan.states.iter().map(move |values| &values[state]);
    let (shown, written): (Vec<_>, _) = (0..plan.names.len())
        .partition(|&state| history(state).all(|value| lies_on(value, &board)));
    let walker =
        shown.iter().copied().find(|&state| matches!(plan.states[0][state], Value::Pair(_)));
    let pieces = shown.into_iter().filter(|&state| Some(state) != walker).collect();
    let film = Film { plan, look, board, is_warehouse, walker, pieces, written };
    match (walker, &film.pieces[..]) {
        (None, []) => only(table(plan)),
        (Some(walker), []) => only(film.route(walker)),
        _ => Box::new(film.sheets(solution)),
    }
}

fn table(plan: &Plan) -> Scene {
    let names = plan.names.iter().map(ToString::to_string);
    let heading = ["step".to_owned(), "action".to_owned()].into_iter().chain(names).collect_vec();
    let actions =
        ["start".to_owned()].into_iter().chain(plan.steps.iter().map(ToString::to_string));
    let line = |(number, action, state): (i64, String, &Vec<Value>)| {
        ([&[Value::Int(number), Value::word(&action)], &state[..]].concat(), false)
    };
    lists::table(&heading, &itertools::izip!(0.., actions, &plan.states).map(line).collect_vec())
}

/// The states are named by their places in the plan's list.
struct Film<'a> {
    plan: &'a Plan,
    look: &'a Look,
    board: Board,
    is_warehouse: bool,
    walker: Option<usize>,
    /// The other states that lie on the board.
    pieces: Vec<usize>,
    /// The states that do not.
    written: Vec<usize>,
}

impl<'a> Film<'a> {
    fn track(&self, walker: usize, steps: Range<usize>) -> Run {
        let cells =
            self.plan.states[steps.start..=steps.end].iter().map(|state| state[walker].cell());
        cells.dedup().map(|cell| self.board.lattice.centre(cell)).collect()
    }

    fn route(mut self, walker: usize) -> Scene {
        let mut run = self.track(walker, 0..self.plan.steps.len());
        // The head of the arrow fills the last cell.
        if let [.., before, ref mut last] = run[..] {
            *last = *last + before.towards(*last) * 0.45;
        }
        signs::arrow(&mut self.board.trails, run, 0.85, Pen { width: 0.4, ..TRAIL });
        self.board.sign([self.plan.states[0][walker].cell()], Sign::Ring);
        self.board.scene()
    }

    /// The steps that each frame shows. The first frame is the start, and shows none.
    fn cuts(&self) -> Vec<Range<usize>> {
        let Plan { steps, states, .. } = self.plan;
        let changes = |step: usize| {
            self.pieces.iter().any(|&piece| states[step][piece] != states[step + 1][piece])
        };
        let ends_frame = |&step: &usize| match steps.get(step + 1) {
            Some(next) if self.walker.is_some() => changes(step) && *next != steps[step],
            _ => true,
        };
        let ends = (0..steps.len()).filter(ends_frame).map(|step| step + 1);
        [0, 0].into_iter().chain(ends).tuple_windows().map(|(from, to)| from..to).collect()
    }

    fn sheets(self, solution: &'a Solution) -> impl Iterator<Item = Scene> + 'a {
        let (cuts, size) = (self.cuts(), self.board.lattice.scene());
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
            answer::beneath(sheet, if first + each < cuts.len() { &[] } else { &solution.values })
        })
    }

    fn frame(&self, steps: Range<usize>, width: f32) -> Scene {
        let Plan { names, states, .. } = self.plan;
        let (before, after, mut board) =
            (&states[steps.start], &states[steps.end], self.board.clone());
        if let Some(walker) = self.walker {
            let run = self.track(walker, steps.clone());
            if run.len() > 1 {
                board.lines.disc(run[0], 0.16, Grey::DARK);
                board.lines.stroke(vec![run], Grey::DARK.pen(0.09).round());
            }
            let cell = after[walker].cell();
            let has_entry = board.entries.contains_key(&cell);
            board.sign([cell], if has_entry { Sign::Ring } else { Sign::Player });
        }
        let mut kinds = HashSet::new();
        for &piece in &self.pieces {
            let (name, value) = (&*names[piece], &after[piece]);
            match kinds.insert(discriminant(value)) {
                true => self.piece(&mut board, name, &before[piece], value),
                false => in_small_print(&mut board, name, value),
            }
        }
        let action = match steps.len() {
            0 => "start".to_owned(),
            1 if self.walker.is_none() => {
                format!("{}. {}", steps.end, self.plan.steps[steps.start]).replace(", ", ",")
            }
            1 => format!("move {}", steps.end),
            _ => format!("moves {}–{}", steps.start + 1, steps.end),
        };
        let written =
            self.written.iter().map(|&state| format!("{} = {}", names[state], after[state]));
        let caption = lists::paragraph([action].into_iter().chain(written), width);
        Scene { width, ..Scene::column([board.scene(), caption], 0.15) }
    }

    fn piece(&self, board: &mut Board, name: &str, before: &Value, after: &Value) {
        match (before, after) {
            (_, Value::Set(cells))
                if self.is_warehouse && matches!(cells[..], [Value::Pair(_), ..]) =>
            {
                board.sign(cells.iter().map(Value::cell), Sign::Crate);
            }
            (_, Value::Pair(_)) => in_small_print(board, name, after),
            // A map began as the clues, so it takes their place.
            (Value::Map(before), Value::Map(map))
                if !matches!(map.values[..], [Value::Truth(_), ..]) =>
            {
                for ((cell, value), old) in map.iter().zip(&*before.values) {
                    let cell = cell.cell();
                    board.entries.remove(&cell);
                    board.shades.remove(&cell);
                    if self.look.has_gap() && *value == Value::Int(0) {
                        board.shade([cell], Grey::DARK);
                        continue;
                    }
                    let weight = if value == old { Weight::Regular } else { Weight::Bold };
                    board.entries.insert(cell, (value.to_string(), weight));
                    board.shade((value != old).then_some(cell), Grey::PALE);
                }
            }
            _ => answer::add(board, name, after),
        }
    }
}

/// Only one set can be the shading, and only one map the entries.
fn in_small_print(board: &mut Board, name: &str, value: &Value) {
    match value {
        Value::Pair(cell) => board.note(*cell, name),
        Value::Set(cells) if matches!(cells[..], [Value::Pair(_), ..]) => {
            cells.iter().for_each(|cell| in_small_print(board, name, cell));
        }
        Value::Map(map) => map.iter().for_each(|(cell, value)| match value {
            Value::Truth(false) => {}
            Value::Truth(true) => board.note(cell.cell(), name),
            _ => board.note(cell.cell(), &value.to_string()),
        }),
        _ => answer::add(board, name, value),
    }
}
