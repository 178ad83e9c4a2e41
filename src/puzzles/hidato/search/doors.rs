//! Refutation by doors: cells that, alone or in pairs, cut the grid into rooms.
//!
//! Take any set of cells as doors, and shrink each room between them to a point. A solution then
//! becomes a tour that passes each door exactly once and each room at least once. If there is no
//! such tour, there is no solution. That holds whichever cells are taken, so the choice of doors
//! can be a rule of thumb: it decides only how often the argument works.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::graph::{Graph, Rooms};
use super::{Puzzle, place};
use crate::budget::{Budget, Limit};

const MOST_DOORS: usize = 12;
/// The search for a tour gives up, proving nothing, after this many partial tours.
const MOST_TOURS: usize = 1 << 14;
/// The hunt for pairs of doors visits at most this many cells, in some 40 ms.
const MOST_VISITS: usize = 1 << 20;

/// An argument from the cells that cut the grid on their own.
pub(super) fn single(
    puzzle: &Puzzle,
    graph: &Graph,
    budget: Budget<'_>,
) -> Result<Option<String>, Limit> {
    let mut cuts = cuts(graph, None);
    let mut is_cut = vec![false; graph.size()];
    cuts.iter().for_each(|cut| is_cut[cut.door] = true);
    // The middle of a corridor says nothing that its mouths do not.
    cuts.retain(|cut| {
        graph.beside(cut.door).len() > 2 || graph.beside(cut.door).any(|next| !is_cut[next])
    });
    cuts.sort_by_key(|cut| cut.smaller_side);
    let doors = first_distinct(cuts.iter().map(|cut| cut.door));
    for &door in &doors {
        budget.check()?;
        if let Some(reason) = one_door(puzzle, graph, door) {
            return Ok(Some(reason));
        }
    }
    no_tour(puzzle, graph, doors, budget)
}

/// An argument from the pairs of cells that cut off the largest rooms.
pub(super) fn paired(
    puzzle: &Puzzle,
    graph: &Graph,
    budget: Budget<'_>,
) -> Result<Option<String>, Limit> {
    let steps = puzzle.adjacency.steps().len();
    let by_a_wall = (0..graph.size()).filter(|&cell| graph.beside(cell).len() < steps);
    let mut pairs = Vec::new();
    for one in by_a_wall.take(MOST_VISITS / graph.size()) {
        budget.check()?;
        let cuts = cuts(graph, Some(one));
        pairs.extend(cuts.iter().map(|cut| (Reverse(cut.smaller_side), [one, cut.door])));
        pairs.sort_unstable();
        pairs.truncate(MOST_DOORS * MOST_DOORS);
    }
    no_tour(puzzle, graph, first_distinct(pairs.iter().flat_map(|&(_, pair)| pair)), budget)
}

fn first_distinct(cells: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    cells.filter(|&cell| seen.insert(cell)).take(MOST_DOORS).collect()
}

struct Cut {
    door: usize,
    /// The cells on the side of it that has fewer.
    smaller_side: usize,
}

/// The cells that cut the graph, once `removed` is gone. In a depth-first tree, those are the cells
/// with a subtree that has no edge to anything above them.
fn cuts(graph: &Graph, removed: Option<usize>) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let Some(root) = (0..graph.size()).find(|&cell| Some(cell) != removed) else { return cuts };
    let others = graph.size() - 1 - usize::from(removed.is_some());
    // Cells are numbered from 1 as they are met. The removed cell counts as met, later than all.
    let mut order = vec![0; graph.size()];
    removed.into_iter().for_each(|cell| order[cell] = usize::MAX);
    let mut met = 1;
    order[root] = met;
    // A cell, the earliest cell that its subtree touches, and its edges that are not yet tried.
    let mut stack = vec![(root, met, graph.beside(root))];
    while let Some((cell, earliest, edges)) = stack.last_mut() {
        match edges.next() {
            Some(next) if order[next] == 0 => {
                met += 1;
                order[next] = met;
                stack.push((next, met, graph.beside(next)));
            }
            Some(next) => *earliest = order[next].min(*earliest),
            None => {
                let (below, touched) = (met + 1 - order[*cell], *earliest);
                stack.pop();
                let Some((parent, earliest, _)) = stack.last_mut() else { break };
                *earliest = touched.min(*earliest);
                if touched >= order[*parent] && below < others {
                    cuts.push(Cut { door: *parent, smaller_side: below.min(others - below) });
                }
            }
        }
    }
    cuts
}

/// The path fills one room, passes the door and fills the other. That fixes each room's numbers.
fn one_door(puzzle: &Puzzle, graph: &Graph, door: usize) -> Option<String> {
    let (size, rooms, at) = (graph.size(), graph.rooms(&[door]), place(puzzle, door));
    let &[one, other] = rooms.sizes.as_slice() else {
        let count = rooms.sizes.len();
        return (count > 2).then(|| {
            format!(
                "the cell at {at} is the only door between {count} rooms, and cannot be passed \
                 twice"
            )
        });
    };
    let room_of = |number| rooms.of[graph.clued(number)?];
    if room_of(1).is_some() && room_of(1) == room_of(size) {
        return Some(format!(
            "both ends are in the same room, and its one door, at {at}, cannot be passed twice"
        ));
    }
    let can_start_in = |first: usize| {
        let door_number = rooms.sizes[first] + 1;
        let mut clues = graph.clues.iter().zip(&rooms.of).filter(|&(&clue, _)| clue != 0);
        clues.all(|(&clue, &room)| match room {
            None => clue as usize == door_number,
            Some(room) if room == first => (clue as usize) < door_number,
            Some(_) => clue as usize > door_number,
        })
    };
    (!can_start_in(0) && !can_start_in(1)).then(|| {
        format!(
            "the only door between a room of {one} and a room of {other} is at {at}, so the path \
             fills one room and then the other, and the clues fit neither order"
        )
    })
}

/// Refutes the puzzle if `doors` allow no tour, and names no more of them than that takes.
fn no_tour(
    puzzle: &Puzzle,
    graph: &Graph,
    mut doors: Vec<usize>,
    budget: Budget<'_>,
) -> Result<Option<String>, Limit> {
    if doors.is_empty() || may_have_tour(graph, &doors) {
        return Ok(None);
    }
    for at in (0..doors.len()).rev() {
        budget.check()?;
        let door = doors.remove(at);
        if doors.is_empty() || may_have_tour(graph, &doors) {
            doors.push(door);
        }
    }
    doors.sort_unstable();
    let places: Vec<_> = doors.iter().map(|&door| place(puzzle, door)).collect();
    Ok(Some(format!(
        "the doors at {} divide the grid into {} rooms, and no route between the ends visits them \
         all without passing a door twice",
        places.join("; "),
        graph.rooms(&doors).sizes.len()
    )))
}

/// False only if there is no tour. Its stops are numbered with the doors first, then the rooms.
fn may_have_tour(graph: &Graph, doors: &[usize]) -> bool {
    let Rooms { of, sizes } = graph.rooms(doors);
    if sizes.len() > doors.len() + 1 {
        return false;
    }
    let stops = doors.len() + sizes.len();
    let stop_of = |cell: usize| match of[cell] {
        Some(room) => doors.len() + room,
        None => doors.iter().take_while(|&&door| door != cell).count(),
    };
    let mut exits = vec![0_u32; stops];
    for (stop, &door) in doors.iter().enumerate() {
        for next in graph.beside(door).map(stop_of) {
            exits[stop] |= 1 << next;
            exits[next] |= 1 << stop;
        }
    }
    let [first, last] = [1, graph.size()].map(|end| graph.clued(end).map(stop_of));
    let starts = (0..stops).filter(|&stop| first.is_none_or(|first| first == stop));
    let mut tours: Vec<(usize, u32)> = starts.map(|stop| (stop, 1 << stop)).collect();
    let mut seen = FxHashSet::default();
    while let Some((stop, visited)) = tours.pop() {
        let complete = visited.count_ones() as usize == stops;
        if complete && last.is_none_or(|last| last == stop) || seen.len() > MOST_TOURS {
            return true;
        }
        let passed_doors = visited & ((1 << doors.len()) - 1);
        let onward = (0..stops).filter(|next| exits[stop] & !passed_doors & 1 << next != 0);
        let longer = onward.map(|next| (next, visited | 1 << next));
        tours.extend(longer.filter(|&tour| seen.insert(tour)));
    }
    false
}
