//! A first path through a chamber, in time proportional to its size.
//!
//! It starts as a shortest path to the most promising last cell. Then, wherever two unused cells lie
//! alongside a step, the step goes round by them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::chambers::parity_bounds;
use super::super::position::Direction;
use super::{Beyond, Chamber};

pub(super) fn path(chamber: &Chamber, beyond: &[Beyond], stride: usize) -> Vec<usize> {
    if chamber.cells.len() == 1 {
        return chamber.cells.clone();
    }
    let mut unused: FxHashSet<usize> = chamber.cells.iter().copied().collect();
    let mut ahead = way_back(chamber, beyond, stride, unused.clone());
    ahead.iter().for_each(|cell| _ = unused.remove(cell));
    let (mut path, mut cell) = (Vec::new(), chamber.entry);
    while let Some(&next) = ahead.last() {
        let mut alongside = Direction::ALL
            .into_iter()
            .map(|side| [next, cell].map(|end| side.of_index(end, stride)));
        if let Some(pair) = alongside.find(|pair| pair.iter().all(|cell| unused.contains(cell))) {
            pair.iter().for_each(|cell| _ = unused.remove(cell));
            ahead.extend(pair);
            continue;
        }
        path.extend(ahead.pop());
        cell = next;
        if ahead.is_empty() && beyond[cell].length == 0 {
            ahead.extend(
                Direction::ALL.iter().find_map(|step| unused.take(&step.of_index(cell, stride))),
            );
        }
    }
    path
}

/// A shortest path to the best cell to end on, backwards. Of equally good cells it takes the farthest.
fn way_back(
    chamber: &Chamber,
    beyond: &[Beyond],
    stride: usize,
    mut unseen: FxHashSet<usize>,
) -> Vec<usize> {
    let (mut reached, mut before) = (vec![chamber.entry], FxHashMap::default());
    for at in 0..=chamber.cells.len() {
        let cell = reached[at];
        for next in
            Direction::ALL.iter().filter_map(|step| unseen.take(&step.of_index(cell, stride)))
        {
            before.insert(next, cell);
            reached.push(next);
        }
    }
    let within = parity_bounds(chamber.colours(stride));
    let promise = |&cell: &usize| within[chamber.colour(cell, stride)] + beyond[cell].length;
    let last = reached.into_iter().skip(1).max_by_key(promise);
    std::iter::successors(last, |cell| before.get(cell).copied())
        .take_while(|&cell| cell != chamber.entry)
        .collect()
}
