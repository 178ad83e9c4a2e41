//! A puzzle as a graph. Cells go by their index in reading order.

use itertools::Itertools;

use super::read::Puzzle;
use crate::budget::{Budget, Limit, Pacer};

/// The cells that touch each cell, and the clues in the order of the path.
pub(super) struct Graph {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// For each cell, its clue or 0.
    pub(super) clues: Vec<u32>,
}

/// The numbers between two clues, or between a clue and an end of the path. There may be none.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) first: usize,
    pub(super) length: usize,
    /// The cells of the clues before and after.
    pub(super) ends: [Option<usize>; 2],
}

/// The connected pieces of a graph.
pub(super) struct Rooms {
    /// For each cell, its room, or `None` if the cell was removed.
    pub(super) of: Vec<Option<usize>>,
    pub(super) sizes: Vec<usize>,
}

impl Graph {
    /// A bound on the memory for each cell, of the graph and of all that is linear in it.
    pub(super) const BYTES_PER_CELL: usize = 512;

    pub(super) fn new(puzzle: &Puzzle, budget: Budget<'_>) -> Result<Self, Limit> {
        let (cells, steps, pacer) = (&puzzle.cells, puzzle.adjacency.steps(), Pacer::new(budget));
        budget.afford(cells.len().saturating_mul(Self::BYTES_PER_CELL))?;
        let mut starts = vec![0];
        let mut neighbours = Vec::with_capacity(cells.len() * steps.len());
        // A step keeps the reading order, so one cursor for each step finds every neighbour.
        let mut cursors = vec![0; steps.len()];
        for cell in cells {
            pacer.spend(steps.len())?;
            for (&step, cursor) in steps.iter().zip(&mut cursors) {
                let Some(target) = cell.plus(step) else { continue };
                *cursor += cells[*cursor..].iter().take_while(|&&other| other < target).count();
                if cells.get(*cursor) == Some(&target) {
                    neighbours.push(*cursor as u32);
                }
            }
            starts.push(neighbours.len() as u32);
        }
        let clues = puzzle.clues.iter().map(|&clue| clue as u32).collect();
        Ok(Self { starts, neighbours, clues })
    }

    pub(super) fn size(&self) -> usize {
        self.clues.len()
    }

    pub(super) fn beside(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let range = self.starts[cell] as usize..self.starts[cell + 1] as usize;
        self.neighbours[range].iter().map(|&cell| cell as usize)
    }

    pub(super) fn touch(&self, one: usize, other: usize) -> bool {
        self.beside(one).any(|cell| cell == other)
    }

    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.clues[cell] == 0
    }

    /// The cell that has `number` as its clue.
    pub(super) fn clued(&self, number: usize) -> Option<usize> {
        self.clues.iter().position(|&clue| clue as usize == number)
    }

    /// The connected pieces that are left without the cells `removed`.
    pub(super) fn rooms(&self, removed: &[usize]) -> Rooms {
        let mut rooms = Rooms { of: vec![None; self.size()], sizes: Vec::new() };
        let mut stack = Vec::new();
        for seed in 0..self.size() {
            let (room, mut size) = (rooms.sizes.len(), 0);
            stack.push(seed);
            while let Some(cell) = stack.pop() {
                if rooms.of[cell].is_none() && !removed.contains(&cell) {
                    rooms.of[cell] = Some(room);
                    size += 1;
                    stack.extend(self.beside(cell).filter(|&next| rooms.of[next].is_none()));
                }
            }
            rooms.sizes.extend((size > 0).then_some(size));
        }
        rooms
    }

    /// Every gap, in the order of the path: one more than there are clues.
    pub(super) fn gaps(&self) -> impl Iterator<Item = Gap> + use<> {
        let end = self.size() + 1;
        let mut by_clue = vec![None; end + 1];
        for cell in (0..self.size()).filter(|&cell| !self.is_blank(cell)) {
            by_clue[self.clues[cell] as usize] = Some(cell as u32);
        }
        let posts = by_clue.into_iter().map(|cell| cell.map(|cell| cell as usize)).enumerate();
        let posts = posts.filter(move |(number, cell)| cell.is_some() || [0, end].contains(number));
        posts.tuple_windows().map(|((low, from), (high, to))| Gap {
            first: low + 1,
            length: high - low - 1,
            ends: [from, to],
        })
    }
}
