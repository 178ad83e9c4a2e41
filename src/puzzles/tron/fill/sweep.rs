//! The best path through one chamber, by dynamic programming over its cells in reading order.
//!
//! Two partial answers with the same [`Frontier`] can be finished in the same ways, so only the longer
//! is remembered. One that the parity bound shows cannot beat the best path is dropped. If more than
//! `beam` are left, only the most promising go on, and the sweep proves nothing.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::super::chambers::parity_bounds;
use super::frontier::{Frontier, Joined};
use super::{Beyond, Chamber};
use crate::budget::{Budget, Limit, Pacer};

pub(super) enum Swept {
    /// No path is better than the chamber's own.
    Wholly,
    Partly,
    TooWide,
}

/// Far enough below zero that no path makes up for it.
const NEVER: i32 = -(1 << 20);

/// One cell, as the sweep meets it.
struct Stop {
    cell: usize,
    row: usize,
    column: usize,
    exits: [bool; 2],
    /// The entry has none, for it is no move.
    colour: Option<usize>,
    /// For each colour, how many cells come later, and the most that ending on one of them earns.
    later: [i32; 2],
    later_bonus: [i32; 2],
}

/// Pieces of a path, over the cells passed so far.
#[derive(Clone, Copy, Default)]
struct Partial {
    frontier: Frontier,
    cells: [i32; 2],
    /// The colour of the last cell and the moves beyond it, once that is chosen.
    end: Option<(u8, i32)>,
    promise: i32,
    link: Link,
}

/// The place of a partial answer's forerunner, then two bits for the sides that it leads on by.
type Link = u32;

impl Partial {
    fn length(&self) -> i32 {
        self.cells[0] + self.cells[1] + self.end.map_or(0, |(_, bonus)| bonus)
    }

    fn bound(&self, stop: &Stop) -> i32 {
        let within = parity_bounds([0, 1].map(|colour| self.cells[colour] + stop.later[colour]));
        match self.end {
            Some((colour, bonus)) => within[usize::from(colour)] + bonus,
            None => (within[0] + stop.later_bonus[0]).max(within[1] + stop.later_bonus[1]),
        }
    }

    /// Offers each way to treat the next cell, on which ending earns `bonus`.
    fn extend(mut self, stop: &Stop, bonus: i32, mut offer: impl FnMut(Self, Joined)) {
        let (frontier, &Stop { column, exits, .. }) = (self.frontier, stop);
        let Some(colour) = stop.colour else {
            return frontier.end(column, exits, |joined| offer(self, joined));
        };
        if frontier.avoids(column) {
            offer(self, Joined::Pieces(frontier, [false; 2]));
        }
        self.cells[colour] += 1;
        frontier.pass(column, exits, |joined| offer(self, joined));
        if self.end.is_none() {
            self.end = Some((colour as u8, bonus));
            frontier.end(column, exits, |joined| offer(self, joined));
        }
    }
}

/// Gives the chamber a better path, if the sweep finds one.
pub(super) fn improve(
    chamber: &mut Chamber,
    beyond: &[Beyond],
    stride: usize,
    beam: usize,
    budget: Budget<'_>,
    nodes: &mut u64,
) -> Result<Swept, Limit> {
    let Some((stops, steps)) = stops(chamber, beyond, stride) else { return Ok(Swept::TooWide) };
    let (mut best, mut swept) = (chamber.length(beyond), Swept::Wholly);
    let (mut layer, mut next) = (vec![Partial::default()], Vec::<Partial>::new());
    let (mut places, mut links, mut link_bytes) = (FxHashMap::default(), Vec::new(), 0);
    let pacer = Pacer::new(budget);
    for (at, stop) in stops.iter().enumerate() {
        // A layer can grow fourfold, in a list and in a map that have room to spare.
        budget.afford(link_bytes + 16 * layer.len() * size_of::<Partial>())?;
        let (mut whole, is_new_row) = (None, at > 0 && stops[at - 1].row != stop.row);
        for (place, mut partial) in layer.drain(..).enumerate() {
            pacer.spend(size_of::<Partial>())?;
            *nodes += 1;
            if is_new_row {
                partial.frontier = partial.frontier.next_row();
            }
            let link = (place as Link) << 2;
            partial.extend(stop, beyond[stop.cell].length, |partial, joined| match joined {
                Joined::Path if partial.length() > best => {
                    (best, whole) = (partial.length(), Some(link))
                }
                Joined::Pieces(frontier, [south, east]) if partial.bound(stop) > best => {
                    let link = link | Link::from(south) | Link::from(east) << 1;
                    let partial =
                        Partial { frontier, link, promise: partial.bound(stop), ..partial };
                    match places.entry((frontier, partial.end.is_some())) {
                        Entry::Vacant(entry) => {
                            entry.insert(next.len());
                            next.push(partial);
                        }
                        Entry::Occupied(entry)
                            if partial.length() > next[*entry.get()].length() =>
                        {
                            next[*entry.get()] = partial;
                        }
                        Entry::Occupied(_) => {}
                    }
                }
                _ => {}
            });
        }
        if let Some(link) = whole {
            chamber.path = trace(chamber.entry, &stops, &links, link, steps);
        }
        if next.len() > beam {
            next.select_nth_unstable_by_key(beam, |partial| {
                let cells = partial.cells[0] + partial.cells[1];
                (
                    Reverse((partial.promise, cells)),
                    partial.end.is_some(),
                    partial.frontier.crossings(),
                )
            });
            next.truncate(beam);
            swept = Swept::Partly;
        }
        links.push(next.iter().map(|partial| partial.link).collect());
        link_bytes += next.len() * size_of::<Link>();
        places.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(swept)
}

/// The cells in the order that keeps the frontier short, and what the sweep's south and east add to
/// a cell's number.
fn stops(chamber: &Chamber, beyond: &[Beyond], stride: usize) -> Option<(Vec<Stop>, [usize; 2])> {
    let cells = || chamber.cells.iter().copied().chain([chamber.entry]);
    let place = |cell: usize| [cell / stride, cell % stride];
    let least = [0, 1].map(|axis| cells().map(|cell| place(cell)[axis]).min().unwrap_or(0));
    let spans = [0, 1].map(|axis| cells().map(|cell| place(cell)[axis] - least[axis] + 1).max());
    let (down, across) = if spans[1] <= spans[0] { (0, 1) } else { (1, 0) };
    spans[across].filter(|&span| span <= Frontier::MOST_COLUMNS)?;
    let mut order: Vec<_> = cells()
        .map(|cell| (place(cell)[down], place(cell)[across] - least[across], cell))
        .collect();
    order.sort_unstable();
    let has = |place| order.binary_search_by_key(&place, |&(row, column, _)| (row, column)).is_ok();
    let (mut later, mut later_bonus, mut stops) = ([0; 2], [NEVER; 2], Vec::new());
    for &(row, column, cell) in order.iter().rev() {
        let exits = [has((row + 1, column)), has((row, column + 1))];
        let colour = (cell != chamber.entry).then(|| chamber.colour(cell, stride));
        stops.push(Stop { cell, row, column, exits, colour, later, later_bonus });
        if let Some(colour) = colour {
            later[colour] += 1;
            later_bonus[colour] = later_bonus[colour].max(beyond[cell].length);
        }
    }
    stops.reverse();
    Some((stops, [down, across].map(|axis| [stride, 1][axis])))
}

/// The path that `link` made whole, from the entry on.
fn trace(
    entry: usize,
    stops: &[Stop],
    links: &[Vec<Link>],
    mut link: Link,
    steps: [usize; 2],
) -> Vec<usize> {
    // The two neighbours of each cell, combined so that either gives the other.
    let mut neighbours = FxHashMap::<usize, usize>::default();
    let mut length = 0;
    for (stop, layer) in stops.iter().zip(links).rev() {
        link = layer[link as usize >> 2];
        for side in (0..2).filter(|side| link >> side & 1 == 1) {
            *neighbours.entry(stop.cell).or_default() ^= stop.cell + steps[side];
            *neighbours.entry(stop.cell + steps[side]).or_default() ^= stop.cell;
            length += 1;
        }
    }
    let (mut before, mut cell) = (0, entry);
    let advance = |_| {
        (before, cell) = (cell, neighbours[&cell] ^ before);
        cell
    };
    (0..length).map(advance).collect()
}
