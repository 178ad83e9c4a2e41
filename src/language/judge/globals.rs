//! The global constraints, tested by walking the answer.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::reach::piece;
use crate::flat::Global;
use crate::grid::Cell;
use crate::instance::{Map, Value};
use crate::language::program::Through;

pub(super) fn holds(global: Global, operands: &[Value]) -> bool {
    match global {
        Global::Distinct => {
            operands[0].members().iter().sorted_unstable().tuple_windows().all(|(a, b)| a != b)
        }
        Global::Sequence => is_sequence(operands[0].as_map(), operands[1].members()),
        Global::Connected => operands[0].members().first().is_none_or(|root| match operands {
            [points, links] => {
                let has = |end| points.members().binary_search(end).is_ok();
                let between = links.members().iter().filter(|link| link.members().iter().all(has));
                piece(Through::Links, root, &Value::set(between.cloned())) == *points
            }
            _ => piece(Through::Cells, root, &operands[0]) == operands[0],
        }),
        Global::Acyclic => is_acyclic(operands[0].members()),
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
        Global::Circuit => is_circuit(operands[0].members()),
        Global::Disjoint => are_disjoint(operands[0].members(), operands[1].members()),
        Global::Path => walk(operands[0].members(), &operands[1]).is_some_and(|points| {
            points.iter().all_unique()
                && operands.get(2).is_none_or(|to| points.last() == Some(&to))
        }),
    }
}

/// Following the arcs from any point uses each once, and comes back.
fn is_circuit(arcs: &[Value]) -> bool {
    let mut unused: BTreeMap<_, _> = arcs.iter().map(|arc| (arc.part(0), arc.part(1))).collect();
    if arcs.len() < 2 || unused.len() < arcs.len() {
        return false;
    }
    let mut here = arcs[0].part(0);
    while let Some(next) = unused.remove(&here) {
        here = next;
    }
    unused.is_empty() && here == arcs[0].part(0)
}

fn are_disjoint(starts: &[Value], lengths: &[Value]) -> bool {
    let wide = |number: &Value| i128::from(number.int());
    let tasks = starts.iter().map(wide).zip(lengths.iter().map(wide));
    let in_order = tasks.filter(|&(_, length)| length > 0).sorted();
    starts.len() == lengths.len()
        && in_order.tuple_windows().all(|((start, length), (next, _))| start + length <= next)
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

/// Taking away leaves, one at a time, leaves just the cycles and the ways between them.
fn is_acyclic(links: &[Value]) -> bool {
    let mut ways = ways(links);
    let mut waiting = ways.keys().copied().collect_vec();
    while let Some(point) = waiting.pop() {
        if let [only] = ways[point][..] {
            ways.insert(point, Vec::new());
            ways.entry(only).or_default().retain(|back| *back != point);
            waiting.push(only);
        }
    }
    ways.values().all(Vec::is_empty)
}

/// For each point, the other end of each of its links. A link to itself is there twice.
fn ways(links: &[Value]) -> BTreeMap<&Value, Vec<&Value>> {
    let mut ways: BTreeMap<&Value, Vec<&Value>> = BTreeMap::new();
    for ends in links.iter().map(Value::members) {
        ways.entry(&ends[0]).or_default().push(&ends[1]);
        ways.entry(&ends[1]).or_default().push(&ends[0]);
    }
    ways
}

/// The points met by following unused links from `start` until stuck, if that uses every link.
fn walk<'a>(links: &'a [Value], start: &'a Value) -> Option<Vec<&'a Value>> {
    let mut unused = ways(links);
    let (mut points, mut here) = (vec![start], start);
    while let Some(next) = unused.get_mut(here).and_then(Vec::pop) {
        unused.get_mut(next)?.retain(|back| *back != here);
        points.push(next);
        here = next;
    }
    (points.len() == links.len() + 1).then_some(points)
}
