//! The values of a model's unknowns, each drawn by its kind.
//!
//! | Value | Is drawn as |
//! |---|---|
//! | A map over cells | entries, arrows or shading, and a chain also as its path |
//! | A set of cells | shading, or the sign that its name asks for |
//! | A set of links | a line through cells, a fence around them, or a ring of towns |
//! | A list of lists of cells | a line through each |
//! | A cell | a ring |
//! | A set of table rows | the table, with those rows shaded |
//! | Anything else | text |

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, LINE, TRAIL};
use super::clues::Clues;
use super::font::Weight;
use super::scene::{Grey, Pen, Scene};
use super::signs::{self, Sign};
use super::{Look, lists, tour};
use crate::grid::Cell;
use crate::instance::{Given, Instance, Map, Value};
use crate::language::Answer;
use crate::record::Solution;

pub(super) fn scene(instance: &Instance, solution: &Solution, look: &Look) -> Scene {
    if let Some(wording) = look.wording {
        return lists::block(wording(instance, solution).lines().map(str::to_owned).collect(), 0.0);
    }
    let values = match &solution.values[..] {
        [answer, ..] if look.hides_helpers => std::slice::from_ref(answer),
        all => all,
    };
    let board = Clues::of(instance, look).at_the_start(instance).board;
    let (mut pictures, mut others) = (Vec::new(), Vec::new());
    for (index, (name, value)) in values.iter().enumerate() {
        let blank = || {
            let rows = solution.as_rows(value)?;
            Some(Board::new(Cell::rectangle(rows.height, rows.width).collect(), false))
        };
        let picture = match board.clone().or_else(blank).filter(|board| lies_on(value, board)) {
            Some(mut board) => {
                if index == 0 && look.features.answer == Answer::Chain {
                    path(&mut board, value.as_map());
                }
                add(&mut board, name, value);
                Some(board.scene())
            }
            None => off_the_board(value, instance),
        };
        let is_empty = matches!(value, Value::Set(members) if members.is_empty());
        others.extend((picture.is_none() || is_empty).then(|| (name.clone(), value.clone())));
        pictures.extend(picture.map(|picture| (name, picture)));
    }
    let pictures = match pictures.len() {
        0 => board.map(Board::scene).into_iter().collect(),
        1 => pictures.into_iter().map(|(_, picture)| picture).collect(),
        _ => pictures.into_iter().map(|(name, picture)| lists::named(name, picture)).collect_vec(),
    };
    beneath(Scene::row(pictures, 1.0), &others)
}

/// The picture, and under it the values that have none.
pub(super) fn beneath(picture: Scene, values: &[(Arc<str>, Value)]) -> Scene {
    let text = lists::values(values, picture.width);
    Scene::column([picture, text].into_iter().filter(|part| part.height > 0.0), 0.4)
}

/// Whether the value is made of the board's own cells, or of their corners.
pub(super) fn lies_on(value: &Value, board: &Board) -> bool {
    let is_cell = |value: &Value| matches!(value, Value::Pair(cell) if board.cells.contains(cell));
    let is_corner = |value: &Value| {
        let around = |corner: Cell| {
            Cell::rectangle(2, 2)
                .filter_map(move |at| corner.plus(Cell::new(1 - at.row, 1 - at.column)))
        };
        matches!(value, Value::Corner(at) if around(*at).any(|cell| board.cells.contains(&cell)))
    };
    let is_link = |value: &Value| match value {
        Value::Link(ends) => ends.iter().all(|end| is_cell(end) || is_corner(end)),
        _ => false,
    };
    match value {
        Value::Set(members) => members.iter().all(|member| is_cell(member) || is_link(member)),
        Value::Map(map) => map.keys.iter().all(is_cell),
        Value::List(walks) => {
            let is_walk =
                |walk: &Value| matches!(walk, Value::List(cells) if cells.iter().all(is_cell));
            !walks.is_empty() && walks.iter().all(is_walk)
        }
        _ => is_cell(value),
    }
}

/// Adds a value that [`lies_on`] the board.
pub(super) fn add(board: &mut Board, name: &str, value: &Value) {
    match value {
        Value::Map(map) => entries(board, name, map),
        Value::Set(members) if matches!(members.first(), Some(Value::Link(_))) => {
            let place = |end: &Value| match *end {
                Value::Corner(corner) => board.lattice.top_left(corner),
                _ => board.lattice.centre(end.cell()),
            };
            let runs = members.iter().map(|link| link.members().iter().map(place).collect());
            let is_bare = |end: &Value| match end {
                Value::Pair(cell) if board.entries.contains_key(cell) => {
                    board.signs.contains(&(*cell, Sign::Ring))
                }
                _ => true,
            };
            let runs = runs.collect();
            match members.iter().flat_map(Value::members).all(is_bare) {
                true => board.lines.stroke(runs, LINE),
                false => board.trails.stroke(runs, TRAIL),
            }
        }
        Value::Set(members) => chosen(board, name, members.iter().map(Value::cell)),
        Value::List(walks) => {
            let centre = |cell: &Value| board.lattice.centre(cell.cell());
            let walks = walks.iter().map(Value::members).filter(|cells| !cells.is_empty());
            let runs = walks.map(|cells| cells[..1].iter().chain(cells).map(centre).collect());
            let runs = runs.collect();
            board.trails.stroke(runs, TRAIL);
        }
        _ => board.sign([value.cell()], Sign::Ring),
    }
}

fn chosen(board: &mut Board, name: &str, cells: impl Iterator<Item = Cell>) {
    match Sign::of_set(name) {
        Some(sign) => {
            for cell in cells {
                make_room(board, cell);
                board.sign([cell], sign);
            }
        }
        // The shading must differ from that of any holes and walls.
        None if board.shades.is_empty() && board.signs.is_empty() => board.shade(cells, Grey::DARK),
        None => board.shade(cells, Grey::LIGHT),
    }
}

/// Moves a cell's clue to its small print.
fn make_room(board: &mut Board, cell: Cell) {
    if let Some((clue, _)) = board.entries.remove(&cell) {
        board.note(cell, &clue);
    }
}

fn entries(board: &mut Board, name: &str, map: &Map) {
    let is_step = |value: &Value| matches!(value, Value::Pair(step) if step.row.unsigned_abs().max(step.column.unsigned_abs()) == 1);
    let entries = map.iter().map(|(key, value)| (key.cell(), value));
    if map.values.iter().all(|value| matches!(value, Value::Truth(_))) {
        let cells = entries.filter(|(_, value)| **value == Value::Truth(true));
        return chosen(board, name, cells.map(|(cell, _)| cell));
    }
    let are_steps = map.values.iter().all(is_step);
    for (cell, value) in entries {
        let text = value.to_string();
        if board.entries.get(&cell).is_some_and(|(clue, _)| *clue == text) {
            continue;
        }
        make_room(board, cell);
        if are_steps {
            let [from, to] = [Cell::new(0, 0), value.cell()].map(|at| board.lattice.centre(at));
            let (centre, half) = (board.lattice.centre(cell), from.towards(to) * 0.3);
            let run = vec![centre - half, centre + half];
            signs::arrow(&mut board.lines, run, 0.26, Grey::BLACK.pen(0.06));
        } else {
            board.entries.insert(cell, (text, Weight::Regular));
        }
    }
}

/// Joins the cells in the order of their numbers, if those are 1, 2, 3, …, and circles the ends.
fn path(board: &mut Board, numbers: &Map) {
    let ordered = numbers.iter().map(|(cell, number)| (number, cell.cell())).sorted().collect_vec();
    if ordered.iter().zip(1..).all(|((number, _), due)| **number == Value::Int(due)) {
        let run = ordered.iter().map(|&(_, cell)| board.lattice.centre(cell)).collect_vec();
        // Jumps cross one another all the time, and a broad line would merge them.
        let jumps = run.iter().tuple_windows().any(|(&a, &b)| (b - a).dot(b - a) > 3.0);
        board.trails.stroke(vec![run], if jumps { Pen { width: 0.06, ..TRAIL } } else { TRAIL });
        let ends = ordered.first().into_iter().chain(ordered.last());
        board.sign(ends.map(|&(_, cell)| cell), Sign::Ring);
    }
}

fn off_the_board(value: &Value, instance: &Instance) -> Option<Scene> {
    let Value::Set(members) = value else { return None };
    match members.first()? {
        Value::Link(_) => Some(tour::scene(members)),
        Value::Row(_) => {
            let mut tables = instance.givens().iter().filter_map(|given| match given {
                Given::Value(Value::Set(rows)) => Some(rows),
                _ => None,
            });
            let table =
                tables.find(|rows| members.iter().all(|row| rows.binary_search(row).is_ok()));
            Some(lists::rows(table.unwrap_or(members), members))
        }
        _ => None,
    }
}
