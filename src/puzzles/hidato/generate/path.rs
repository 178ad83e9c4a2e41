//! Random paths through every cell.
//!
//! A path is mixed by three moves, each of which leaves a path through the same cells.
//!
//! - **Backbite.** Join an end to a neighbour, and cut the link that closes the loop. This alone
//!   mixes an open grid well, but is stuck where the shape pins both ends.
//! - **Twist.** Where two links run side by side in one direction, join them across.
//! - **Graft.** Where they run in opposite directions, joining them across cuts a loop off. Open that
//!   loop somewhere else, into a link that runs beside it.

use std::ops::Range;

use super::super::graph::Graph;
use crate::budget::{Budget, Limit, Pacer};
use crate::random::Random;

/// Moves tried for each cell.
const MIXING: usize = 40;
/// Backbites for each cell, before growing a path is given up.
const PATIENCE: usize = 200;

const NOWHERE: usize = usize::MAX;

pub(super) struct Path<'a> {
    graph: &'a Graph,
    cells: Vec<usize>,
    /// For each cell, its place in `cells`.
    places: Vec<usize>,
}

impl<'a> Path<'a> {
    pub(super) fn new(graph: &'a Graph, cells: Vec<usize>) -> Self {
        let mut path = Self { graph, places: vec![NOWHERE; graph.size()], cells };
        path.index(0..path.cells.len());
        path
    }

    /// Steps to the neighbour with the fewest ways on, and backbites when there is none.
    pub(super) fn grow(
        graph: &'a Graph,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let start = (0..graph.size()).min_by_key(|&cell| graph.beside(cell).len());
        let mut path = Self::new(graph, start.into_iter().collect());
        for _ in 0..PATIENCE * graph.size() {
            budget.check()?;
            let open = |cell| graph.beside(cell).filter(|&next| path.places[next] == NOWHERE);
            match open(path.end()).min_by_key(|&next| open(next).count()) {
                Some(next) => {
                    path.places[next] = path.cells.len();
                    path.cells.push(next);
                }
                None if path.cells.len() == graph.size() => return Ok(Some(path)),
                None => path.backbite(random),
            }
        }
        Ok(None)
    }

    pub(super) fn mix(&mut self, random: &mut Random, budget: Budget<'_>) -> Result<(), Limit> {
        let pacer = Pacer::new(budget);
        for _ in 0..MIXING * self.cells.len() {
            pacer.spend(self.cells.len())?;
            self.backbite(random);
            self.rejoin(random);
        }
        Ok(())
    }

    pub(super) fn into_cells(self) -> Vec<usize> {
        self.cells
    }

    fn end(&self) -> usize {
        self.cells[self.cells.len() - 1]
    }

    /// The place of a random neighbour of the cell at `place`.
    fn beside(&self, place: usize, random: &mut Random) -> Option<usize> {
        let neighbour = random.choose(self.graph.beside(self.cells[place]))?;
        Some(self.places[neighbour]).filter(|&place| place != NOWHERE)
    }

    fn touch(&self, one: usize, other: usize) -> bool {
        let cells = self.cells.get(one).zip(self.cells.get(other));
        cells.is_some_and(|(&one, &other)| self.graph.touch(one, other))
    }

    /// Now and then it turns the path round first, so that both ends move.
    fn backbite(&mut self, random: &mut Random) {
        let length = self.cells.len();
        if random.below(8) == 0 {
            self.reverse(0..length);
        }
        if let Some(pivot) = self.beside(length - 1, random) {
            self.reverse(pivot + 1..length);
        }
    }

    /// Links two neighbours, by a twist or a graft.
    fn rejoin(&mut self, random: &mut Random) {
        let one = random.below(self.cells.len());
        let Some(other) = self.beside(one, random) else { return };
        let between = one.min(other) + 1..one.max(other);
        if between.is_empty() {
        } else if self.touch(between.start, between.end + 1) && random.below(2) == 0 {
            self.reverse(between.start..between.end + 1);
        } else if between.len() == 1 || self.touch(between.start, between.end - 1) {
            self.graft(between, random);
        }
    }

    /// Moves the places of `ring`, whose ends touch, into a link beside a random one of them.
    fn graft(&mut self, ring: Range<usize>, random: &mut Random) {
        let entry = ring.start + random.below(ring.len());
        let exit = if entry + 1 == ring.end { ring.start } else { entry + 1 };
        let is_outside = |place: &usize| !(ring.start - 1..ring.end).contains(place);
        let host = self.beside(entry, random).filter(is_outside);
        let Some(host) = host.filter(|&host| self.touch(exit, host + 1)) else { return };
        // Each part turned round where it stands, the ring runs from its entry back to its exit.
        self.cells[ring.start..=entry].reverse();
        self.cells[entry + 1..ring.end].reverse();
        if host < ring.start {
            self.cells[host + 1..ring.end].rotate_right(ring.len());
            self.index(host + 1..ring.end);
        } else {
            self.cells[ring.start..=host].rotate_left(ring.len());
            self.index(ring.start..host + 1);
        }
    }

    fn reverse(&mut self, places: Range<usize>) {
        self.cells[places.clone()].reverse();
        self.index(places);
    }

    fn index(&mut self, places: Range<usize>) {
        places.for_each(|place| self.places[self.cells[place]] = place);
    }
}
