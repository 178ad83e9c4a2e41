//! A plan in characters: each step, beside what it changes.

use itertools::{Itertools, izip};

use super::text::aligned;
use crate::grid::Cell;
use crate::instance::{Instance, Value};
use crate::record::Plan;
use crate::words::printable;

pub(super) fn steps(instance: &Instance, plan: &Plan) -> String {
    if plan.steps.is_empty() {
        return "the start is a goal\n".to_owned();
    }
    let rows = izip!(0.., plan.states.iter().tuple_windows()).map(|(step, (old, new))| {
        let changed =
            izip!(&plan.names, old, new).flat_map(|(name, old, new)| changes(name, old, new));
        vec![
            format!("{}.", step + 1),
            printable(&in_words(instance, plan, step)),
            printable(&changed.format(", ").to_string()),
        ]
    });
    aligned(&rows.collect_vec(), |column| column == 0)
}

fn changes(place: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Map(old), Value::Map(new)) => {
            let at = |key: &Value| match key {
                Value::Pair(cell) => format!("{place}[{}, {}]", cell.row, cell.column),
                key => format!("{place}[{key}]"),
            };
            old.iter()
                .zip(&*new.values)
                .flat_map(|((key, old), new)| changes(&at(key), old, new))
                .collect()
        }
        (Value::Set(old), Value::Set(new)) => {
            let only = |sign, these: &[Value], others: &[Value]| {
                let members =
                    these.iter().filter(|member| others.binary_search(member).is_err()).join(", ");
                if members.is_empty() { members } else { format!(" {sign} {{{members}}}") }
            };
            vec![format!("{place}{}{}", only('-', old, new), only('+', new, old))]
        }
        _ => vec![format!("{place} = {new}")],
    }
}

/// A step as one would say it, like `slide 3 left` or `run down 2`. One that speaks of no cell and no
/// direction is written as in the model.
pub(super) fn in_words(instance: &Instance, plan: &Plan, index: usize) -> String {
    let (step, before, after) = (&plan.steps[index], &plan.states[index], &plan.states[index + 1]);
    let is_pair = |value: &Value| matches!(value, Value::Pair(_));
    let Some(board) = instance.board().filter(|_| step.args.iter().any(is_pair)) else {
        return step.to_string();
    };
    // A pair like (1, 2) may be a cell or a step. It is a step if something has moved by it.
    let is_cell = |pair: Cell| {
        let moves = |(old, new): (&Value, &Value)| matches!((old, new), (Value::Pair(old), Value::Pair(new)) if old.plus(pair) == Some(*new));
        !board.get(pair).is_hole() && !before.iter().zip(after).any(moves)
    };
    let place = |cell: Cell| format!("row {}, column {}", cell.row, cell.column);
    let words = match step.args[..] {
        [Value::Pair(from), Value::Pair(to)] if is_cell(from) && is_cell(to) => {
            let way = Cell::new(to.row - from.row, to.column - from.column);
            match piece_at(before, from) {
                Some(piece) => format!("{piece} {}", way_in_words(way)),
                None => format!("from {} to {}", place(from), place(to)),
            }
        }
        _ => {
            let word = |value: &Value| match *value {
                Value::Pair(cell) if is_cell(cell) => place(cell),
                Value::Pair(way) => way_in_words(way),
                _ => value.to_string(),
            };
            step.args.iter().map(word).join(" ")
        }
    };
    format!("{} {words}", step.action.replace('_', " "))
}

/// What the first map of the state has at the cell, if it has that nowhere else.
fn piece_at(state: &[Value], cell: Cell) -> Option<&Value> {
    let map = state
        .iter()
        .find_map(|value| if let Value::Map(map) = value { Some(map) } else { None })?;
    let piece = map.get(&Value::Pair(cell))?;
    map.values.iter().filter(|other| *other == piece).exactly_one().ok()
}

/// Like `left`, or `2 down and 1 right`.
fn way_in_words(way: Cell) -> String {
    let is_short = way.row.unsigned_abs().max(way.column.unsigned_abs()) == 1;
    let parts = [(way.row, ["up", "down"]), (way.column, ["left", "right"])];
    let part = |(length, names): (i64, [&str; 2])| match (length, names[usize::from(length > 0)]) {
        (0, _) => None,
        (_, name) if is_short => Some(name.to_owned()),
        (_, name) => Some(format!("{} {name}", length.unsigned_abs())),
    };
    let words = parts.into_iter().filter_map(part).join(" and ");
    if words.is_empty() { "in place".to_owned() } else { words }
}
