//! The global constraints, tested by walking the answer.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::flat::Global;
use crate::grid::Cell;
use crate::instance::{Map, Value};

pub(super) fn holds(global: Global, operands: &[Value]) -> bool {
    match global {
        Global::Distinct => operands[0].members().iter().all_unique(),
        Global::Sequence => is_sequence(operands[0].as_map(), operands[1].members()),
        Global::Connected => is_connected(operands[0].members()),
        Global::Loop => {
            let links = operands[0].members();
            links.first().is_some_and(|link| {
                let start = &link.members()[0];
                walk(links, start).is_some_and(|points| {
                    let (last, before) = points.split_last().expect("a walk has a start");
                    *last == start && before.len() >= 3 && before.iter().all_unique()
                })
            })
        }
        Global::Path => walk(operands[0].members(), &operands[1]).is_some_and(|points| {
            points.iter().all_unique()
                && operands.get(2).is_none_or(|to| points.last() == Some(&to))
        }),
    }
}

fn is_sequence(numbers: &Map, steps: &[Value]) -> bool {
    let order =
        numbers.iter().map(|(cell, number)| (number.int(), cell.cell())).sorted().collect_vec();
    let leads = |from: Cell, to: Cell| {
        let step = to.row.checked_sub(from.row).zip(to.column.checked_sub(from.column));
        step.is_some_and(|(row, column)| {
            steps.binary_search(&Value::Pair(Cell::new(row, column))).is_ok()
        })
    };
    order.iter().map(|&(number, _)| number).eq(1..=order.len() as i64)
        && order.iter().tuple_windows().all(|(from, to)| leads(from.1, to.1))
}

fn is_connected(cells: &[Value]) -> bool {
    let mut unseen: BTreeSet<Cell> = cells.iter().map(Value::cell).collect();
    let mut waiting = Vec::from_iter(unseen.pop_first());
    while let Some(cell) = waiting.pop() {
        let sides = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST];
        waiting.extend(sides.into_iter().filter_map(|step| unseen.take(&cell.plus(step)?)));
    }
    unseen.is_empty()
}

/// The points met by following unused links from `start` until stuck, if that uses every link.
fn walk<'a>(links: &'a [Value], start: &'a Value) -> Option<Vec<&'a Value>> {
    let mut unused: BTreeMap<&Value, Vec<&Value>> = BTreeMap::new();
    for ends in links.iter().map(Value::members) {
        unused.entry(&ends[0]).or_default().push(&ends[1]);
        unused.entry(&ends[1]).or_default().push(&ends[0]);
    }
    let (mut points, mut here) = (vec![start], start);
    while let Some(next) = unused.get_mut(here).and_then(Vec::pop) {
        unused.get_mut(next)?.retain(|back| *back != here);
        points.push(next);
        here = next;
    }
    (points.len() == links.len() + 1).then_some(points)
}
