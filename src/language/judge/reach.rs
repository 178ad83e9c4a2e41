//! Rays and pieces, by walking.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::grid::Cell;
use crate::instance::Value;
use crate::language::program::Through;

fn has(set: &Value, member: &Value) -> bool {
    set.members().binary_search(member).is_ok()
}

pub(super) fn ray(through: Through, from: Cell, step: Cell, within: &Value) -> Option<Value> {
    let goes = |(here, next): &(Value, Value)| match through {
        Through::Links => has(within, &Value::link(here.clone(), next.clone())),
        _ => has(within, next),
    };
    let line = std::iter::successors(Some(from), |cell| cell.plus(step)).map(Value::Pair);
    let cells = line.tuple_windows().take_while(goes).map(|(_, next)| next);
    (step != Cell::new(0, 0)).then(|| Value::List(cells.collect()))
}

pub(super) fn piece(through: Through, root: &Value, within: &Value) -> Value {
    let by_sides = |is_open: &dyn Fn(&Value) -> bool| {
        let beside = |cell: &Value| {
            let steps = [Cell::NORTH, Cell::EAST, Cell::SOUTH, Cell::WEST];
            let all = steps.into_iter().filter_map(|step| cell.cell().plus(step)).map(Value::Pair);
            all.filter(is_open).collect()
        };
        if is_open(root) { reached(root, beside) } else { Value::set([]) }
    };
    match through {
        Through::Cells => by_sides(&|cell| has(within, cell)),
        Through::Equals => {
            let own = within.as_map().get(root);
            by_sides(&|cell| own.is_some() && within.as_map().get(cell) == own)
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
