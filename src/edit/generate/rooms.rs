//! Random rooms of given sizes, and small changes to them.
//!
//! A path that winds through the rows is cut into rooms, which are then mixed by moving one cell at a
//! time. No move parts a room, and each keeps every size in range.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::grid::{Adjacency, Cell, Grid};
use crate::instance::Value;
use crate::random::Random;

/// How often each cell is offered a move, to mix the first rooms.
const MIXING: usize = 12;

#[derive(Clone)]
pub(super) struct Rooms {
    /// In reading order.
    cells: Vec<Cell>,
    /// The room of each cell.
    rooms: Vec<usize>,
    sizes: RangeInclusive<usize>,
}

impl Rooms {
    /// Holes and the end of the path may leave some rooms too small.
    pub(super) fn new(
        board: &Grid<Value>,
        sizes: RangeInclusive<usize>,
        random: &mut Random,
    ) -> Self {
        let cells = board.cells().map(|(cell, _)| cell).collect_vec();
        let winding = |&at: &usize| (cells[at].row, cells[at].column * (cells[at].row % 2 * 2 - 1));
        let path = (0..cells.len()).sorted_by_key(winding).collect_vec();
        let mut own = Self { rooms: vec![0; cells.len()], cells, sizes };
        let (mut room, mut left, least) = (0, 0, *own.sizes.start());
        for (step, &at) in path.iter().enumerate() {
            if left == 0 || !own.beside(at).contains(&path[step - 1]) {
                let rest = path.len() - step;
                let fits = own.sizes.clone().take_while(|&size| size <= rest);
                let fits = fits.filter(|&size| size == rest || size + least <= rest).collect_vec();
                (room, left) = (room + 1, random.choose(fits.into_iter()).unwrap_or(rest));
            }
            (own.rooms[at], left) = (room, left - 1);
        }
        for _ in 0..MIXING * own.cells.len() {
            own.change_at(own.cells[random.below(own.cells.len())], random);
        }
        own
    }

    /// Each cell with the number of its room. They count from 0 in reading order.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (Cell, usize)> {
        let order = self.rooms.iter().copied().unique().collect_vec();
        let number = move |room| order.iter().position(|&known| known == room).unwrap_or(0);
        self.cells.iter().copied().zip(self.rooms.iter().copied().map(number))
    }

    /// Moves the cell to a room beside it, and if the sizes need it, another cell the other way. False
    /// if that cannot be done.
    pub(super) fn change_at(&mut self, cell: Cell, random: &mut Random) -> bool {
        let Ok(at) = self.cells.binary_search(&cell) else { return false };
        let (from, before) = (self.rooms[at], self.rooms.clone());
        let others = self.beside(at).map(|next| self.rooms[next]).filter(|&room| room != from);
        let Some(to) = random.choose(others.collect_vec().into_iter()) else { return false };
        self.rooms[at] = to;
        if self.members(from).count() < *self.sizes.start()
            || self.members(to).count() > *self.sizes.end()
        {
            let touches =
                |&back: &usize| back != at && self.beside(back).any(|it| self.rooms[it] == from);
            let back = random.choose(self.members(to).filter(touches).collect_vec().into_iter());
            self.rooms[back.unwrap_or(at)] = from;
        }
        if !self.is_one_piece(from) || !self.is_one_piece(to) {
            self.rooms.clone_from(&before);
        }
        self.rooms != before
    }

    fn members(&self, room: usize) -> impl Iterator<Item = usize> {
        self.rooms.iter().positions(move |&own| own == room)
    }

    fn beside(&self, at: usize) -> impl Iterator<Item = usize> {
        let cells =
            Adjacency::Rook.steps().iter().filter_map(move |&step| self.cells[at].plus(step));
        cells.filter_map(|cell| self.cells.binary_search(&cell).ok())
    }

    fn is_one_piece(&self, room: usize) -> bool {
        let mut unreached = self.members(room).collect_vec();
        let mut reached = Vec::from_iter(unreached.pop());
        while let Some(at) = reached.pop() {
            reached.extend(unreached.extract_if(.., |other| self.beside(at).contains(other)));
        }
        unreached.is_empty()
    }
}
