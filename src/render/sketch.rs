//! A solution in characters, drawn by what each value is: numbers on a grid, shading, a line through
//! cells, a fence around them, a tour, or a table.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::aligned;
use crate::grid::{Adjacency, Cell, Grid, Square};
use crate::input::arrange;
use crate::instance::{Instance, Value};
use crate::puzzles::BuiltIn;
use crate::record::{Record, Rows, Solution};
use crate::words::printable;

/// A map that is wider than this gets a line for each key.
const LONGEST_LINE: usize = 72;

pub(super) fn solution(record: &Record) -> String {
    let (Some(solution), Some(instance)) = (&record.solution, &record.instance) else {
        return String::new();
    };
    let built_in =
        record.model_hash.is_none().then(|| BuiltIn::named(&record.model).ok()).flatten();
    let text = match (built_in.and_then(|built_in| built_in.hooks.sketch), &solution.plan) {
        (Some(sketch), _) => sketch(instance, solution),
        (None, Some(plan)) => super::plan::steps(plan),
        // A built-in model's first unknown is its answer, and any others are helpers.
        (None, None) if built_in.is_some() => unknowns(&solution.values[..1], solution, instance),
        (None, None) => unknowns(&solution.values, solution, instance),
    };
    text.lines().map(|line| format!("  {}", printable(line)).trim_end().to_owned() + "\n").collect()
}

fn unknowns(answer: &[(Arc<str>, Value)], solution: &Solution, instance: &Instance) -> String {
    let draw = |(name, value): &(_, Value)| match picture(solution, value, instance) {
        Some(picture) if answer.len() == 1 => picture,
        Some(picture) => format!("{name}:\n{picture}"),
        None => format!("{name} = {}\n", shown(value)),
    };
    answer.iter().map(draw).collect()
}

fn shown(value: &Value) -> String {
    printable(&value.to_string())
}

fn to_the_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

fn picture(solution: &Solution, value: &Value, instance: &Instance) -> Option<String> {
    if let Some(rows) = solution.as_rows(value) {
        return Some(values(rows, instance));
    }
    if let Value::Map(map) = value
        && shown(value).width() > LONGEST_LINE
    {
        return Some(
            map.iter()
                .map(|(key, value)| format!("  {}: {}\n", shown(key), shown(value)))
                .collect(),
        );
    }
    let Value::Set(members) = value else { return None };
    let board = instance.board();
    let on_board = |point: &Value| board.is_some_and(|board| !board.get(point.cell()).is_hole());
    let is_short = |link: &Value| {
        let [a, b] = [0, 1].map(|end| link.part(end).cell());
        a.plus(Cell::EAST) == Some(b) || a.plus(Cell::SOUTH) == Some(b)
    };
    let ends = || members.iter().flat_map(Value::members);
    match members.first()? {
        Value::Pair(_) if members.iter().all(on_board) => Some(shading(members, board?, instance)),
        Value::Row(_) => Some(table(members)),
        Value::Link(first) => match first[0] {
            Value::Pair(_) if ends().all(on_board) && members.iter().all(is_short) => {
                Some(line(members, board?))
            }
            Value::Corner(_) if members.iter().all(is_short) => {
                let is_near = |board: &&Grid<Value>| {
                    ends().all(|end| end.cell().is_within(board.height() + 1, board.width() + 1))
                };
                Some(fence(members, board.filter(is_near)?))
            }
            _ => tour(members),
        },
        _ => None,
    }
}

fn lay_out(grid: &Grid<String>, instance: &Instance) -> String {
    let width = grid.filled().map(|(_, text)| text.width()).max().unwrap_or(1);
    let mut text = String::new();
    arrange(
        &mut text,
        grid,
        instance.adjacency() == Some(Adjacency::Hex),
        width,
        |square, text| {
            let mark = square.value().map_or("", String::as_str);
            text.push_str(&to_the_right(mark, width));
        },
    );
    text
}

/// Values on a grid. Where every filled cell of the first grid is kept, those are clues, in brackets.
fn values(rows: Rows<'_>, instance: &Instance) -> String {
    let given = |cell| instance.board().map_or(&Square::Blank, |board| board.get(cell));
    let entries = Cell::rectangle(rows.height, rows.width).zip(rows.iter().flatten()).collect_vec();
    let has_clues = entries
        .iter()
        .all(|&(cell, value)| given(cell).value().is_none_or(|clue| Some(clue) == value))
        && entries.iter().any(|&(cell, _)| given(cell).value().is_some());
    let width = entries
        .iter()
        .filter_map(|(_, value)| value.map(|value| shown(value).width()))
        .max()
        .unwrap_or(1);
    let square = |(cell, value): (Cell, Option<&Value>)| {
        let mark = value.map_or_else(|| "█".repeat(width), shown);
        let padded = to_the_right(&mark, width);
        match given(cell) {
            Square::Hole if value.is_none() => Square::Hole,
            Square::Filled(_) if has_clues => Square::Filled(format!("[{padded}]")),
            _ if has_clues => Square::Filled(format!(" {padded} ")),
            _ => Square::Filled(padded),
        }
    };
    lay_out(&Grid::new(rows.width, entries.into_iter().map(square).collect()), instance)
}

/// What the first grid has at a cell, as it is typed.
fn clue(board: &Grid<Value>, cell: Cell) -> String {
    match board.get(cell) {
        Square::Hole => "#".to_owned(),
        Square::Blank => ".".to_owned(),
        Square::Filled(value) => shown(value),
    }
}

fn clue_width(board: &Grid<Value>) -> usize {
    board.filled().map(|(_, value)| shown(value).width()).max().unwrap_or(1).max(1)
}

/// A shaded cell is a block, or keeps its value between two half blocks.
fn shading(cells: &[Value], board: &Grid<Value>, instance: &Instance) -> String {
    let width = clue_width(board);
    let has_values = cells.iter().any(|cell| board.get(cell.cell()).value().is_some());
    let square = |cell| {
        let is_shaded = cells.binary_search(&Value::Pair(cell)).is_ok();
        let is_block = is_shaded && *board.get(cell) == Square::Blank;
        let mark = if is_block { "█".repeat(width) } else { clue(board, cell) };
        let padded = to_the_right(&mark, width);
        Square::Filled(match (has_values, is_shaded) {
            (false, _) => padded,
            (true, false) => format!(" {padded} "),
            (true, true) => format!("▐{padded}▌"),
        })
    };
    let squares = Cell::rectangle(board.height(), board.width()).map(square).collect();
    lay_out(&Grid::new(board.width(), squares), instance)
}

/// Points in rows and columns, with a stroke for each link. `at_point` and `between` may put text at
/// a point, and in the square below and to the right of it.
fn lattice(
    links: &[Value],
    (height, width): (usize, usize),
    room: usize,
    at_point: impl Fn(Cell) -> Option<String>,
    between: impl Fn(Cell) -> String,
) -> String {
    let joined: Vec<_> =
        links.iter().map(|link| (link.part(0).cell(), link.part(1).cell())).collect();
    let goes = |from: Cell, step| {
        from.plus(step)
            .is_some_and(|to| joined.binary_search(&(from.min(to), from.max(to))).is_ok())
    };
    let mut text = String::new();
    for row in &Cell::rectangle(height, width).chunks(width) {
        let mut below = String::new();
        for point in row {
            let ways = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST]
                .map(|step| usize::from(goes(point, step)));
            let joint =
                "·╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(ways[0] + 2 * ways[1] + 4 * ways[2] + 8 * ways[3]);
            let mark = at_point(point).unwrap_or_else(|| joint.into_iter().collect());
            text += &mark;
            text += &if ways[1] == 1 { "─" } else { " " }
                .repeat((room + 3).saturating_sub(mark.width()));
            below += &format!(
                "{} {} ",
                if ways[2] == 1 { '│' } else { ' ' },
                to_the_right(&between(point), room)
            );
        }
        text += &format!("\n{below}\n");
    }
    text.trim_end().to_owned() + "\n"
}

fn line(links: &[Value], board: &Grid<Value>) -> String {
    let at_point = |cell| (*board.get(cell) != Square::Blank).then(|| clue(board, cell));
    lattice(links, (board.height(), board.width()), clue_width(board), at_point, |_| String::new())
}

fn fence(links: &[Value], board: &Grid<Value>) -> String {
    let inside = |cell| board.get(cell).value().map(shown).unwrap_or_default();
    lattice(links, (board.height() + 1, board.width() + 1), clue_width(board), |_| None, inside)
}

/// The points in order, if the links form one path or one cycle.
fn tour(links: &[Value]) -> Option<String> {
    let mut unused: BTreeMap<&Value, Vec<&Value>> = BTreeMap::new();
    for [a, b] in links.iter().rev().filter_map(|link| link.members().as_array()) {
        unused.entry(a).or_default().push(b);
        unused.entry(b).or_default().push(a);
    }
    let (mut here, _) =
        unused.iter().min_by_key(|(_, next)| next.len()).map(|(&point, next)| (point, next))?;
    let mut points = vec![here];
    while let Some(next) = unused.get_mut(here).and_then(Vec::pop) {
        unused.get_mut(next)?.retain(|&back| back != here);
        points.push(next);
        here = next;
    }
    (points.len() == links.len() + 1).then(|| points.into_iter().map(shown).join(" ─ ") + "\n")
}

fn table(rows: &[Value]) -> String {
    let rows = rows
        .iter()
        .filter_map(|row| if let Value::Row(row) = row { Some(row) } else { None })
        .collect_vec();
    let lines = rows.iter().map(|row| row.entries.iter().map(shown).collect());
    let lines = [rows[0].columns.to_vec()].into_iter().chain(lines).collect_vec();
    aligned(&lines, |column| matches!(rows[0].entries[column], Value::Int(_)))
}
