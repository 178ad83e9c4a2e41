//! Rays and pieces, by walking.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::grid::Cell;
use crate::instance::Value;
use crate::language::program::Through;

fn has(set: &Value, member: &Value) -> bool {
    member.position_in(set.members()).is_some()
}

pub(super) fn ray(through: Through, from: Cell, step: Cell, within: &Value) -> Option<Value> {
    if step == Cell::new(0, 0) {
        return None;
    }
    let goes = |here: Cell, next: Cell| match through {
        Through::Links => has(within, &Value::link(Value::Pair(here), Value::Pair(next))),
        _ => has(within, &Value::Pair(next)),
    };
    let (mut here, mut cells) = (from, Vec::new());
    while let Some(next) = here.plus(step).filter(|&next| goes(here, next)) {
        cells.push(Value::Pair(next));
        here = next;
    }
    Some(Value::List(cells.into()))
}

pub(super) fn piece(through: Through, root: &Value, within: &Value) -> Value {
    match through {
        Through::Cells => by_sides(root, within.members(), |_| true),
        Through::Equals => {
            let map = within.as_map();
            let own = map.get(root);
            by_sides(root, &map.keys, |at| Some(&map.values[at]) == own)
        }
        Through::Links => {
            let ends = within.members().iter().map(Value::members);
            let ways = ends.flat_map(|ends| [(&ends[0], &ends[1]), (&ends[1], &ends[0])]);
            let ways = ways.into_group_map();
            reached(root, |point| ways.get(point).into_iter().flatten().copied().cloned().collect())
        }
        Through::Parts => {
            let parts = within.members().iter().filter(|part| has(part, root));
            Value::set(parts.flat_map(Value::members).cloned())
        }
    }
}

/// The open `cells` that steps across their sides reach from `root`.
fn by_sides(root: &Value, cells: &[Value], is_open: impl Fn(usize) -> bool) -> Value {
    let open = |cell: Cell| Value::Pair(cell).position_in(cells).filter(|&at| is_open(at));
    let mut waiting = Vec::from_iter(open(root.cell()));
    let mut seen = FxHashSet::from_iter(waiting.clone());
    while let Some(at) = waiting.pop() {
        let steps = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST];
        let beside = steps.into_iter().filter_map(|step| open(cells[at].cell().plus(step)?));
        waiting.extend(beside.filter(|&next| seen.insert(next)));
    }
    Value::Set(seen.into_iter().sorted_unstable().map(|at| cells[at].clone()).collect())
}

fn reached(root: &Value, onward: impl Fn(&Value) -> Vec<Value>) -> Value {
    let (mut seen, mut waiting) = (BTreeSet::from([root.clone()]), vec![root.clone()]);
    while let Some(point) = waiting.pop() {
        waiting.extend(onward(&point).into_iter().filter(|next| seen.insert(next.clone())));
    }
    Value::set(seen)
}

/// Whether `parts` are connected sets in ascending order, from `family`, that have each cell once.
pub(super) fn is_partition(parts: &Value, cells: &Value, family: Option<&Value>) -> bool {
    let Value::List(parts) = parts else { return false };
    let is_part = |part: &Value| {
        matches!(part, Value::Set(it) if !it.is_empty() && piece(Through::Cells, &it[0], part) == *part)
            && family.is_none_or(|family| has(family, part))
    };
    parts.is_sorted()
        && parts.iter().all(is_part)
        && parts.iter().flat_map(Value::members).sorted().eq(cells.members())
}
