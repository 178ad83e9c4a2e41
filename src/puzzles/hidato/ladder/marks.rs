//! A half-solved puzzle as a person keeps it: the numbers written in, and pencil marks for the rest.
//!
//! The marks are always *within reach*: each lies on a walk of the right length, over empty cells,
//! between the written numbers on either side. A person sees that much at a glance, so keeping it
//! true is no step of the ladder.

use std::ops::Range;

use super::super::graph::Graph;
use super::Stop;
use crate::budget::{Limit, Pacer};

/// What a mark costs, with its copies in trials and the deduction that rubs it out.
const BYTES_PER_MARK: usize = 64;

/// A number in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) number: usize,
    pub(super) cell: usize,
}

/// Consecutive numbers that are not yet written in.
pub(super) type Gap = Range<usize>;

/// What shows that the marks lead to no solution.
#[derive(Clone, Debug)]
pub(super) enum Snag {
    /// The number has no cell left.
    Homeless { number: usize },
    /// The cell has no number left.
    Vacant { cell: usize },
    /// The gap has no route left.
    Blocked(Gap),
}

#[derive(Clone)]
pub(super) struct Marks<'a> {
    pub(super) graph: &'a Graph,
    /// Told of all the work that is done on these marks, and on their copies.
    pub(super) pacer: &'a Pacer<'a>,
    /// For each number from 1, the cells that it may be in.
    cells: Vec<Vec<usize>>,
    /// For each cell, the number written there, or 0.
    written: Vec<usize>,
    /// The numbers that have lost a mark since the marks were last within reach.
    is_stale: Vec<bool>,
}

/// The marks in one empty cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Pencilled {
    pub(super) count: usize,
    pub(super) least: usize,
    pub(super) most: usize,
}

impl<'a> Marks<'a> {
    /// The clues must be distinct, and none above N. The marks are yet to [`settle`](Self::settle).
    pub(super) fn new(
        graph: &'a Graph,
        clues: &[i64],
        pacer: &'a Pacer<'a>,
    ) -> Result<Self, Limit> {
        let size = graph.size();
        let mut bytes = size.saturating_mul(Graph::BYTES_PER_CELL);
        pacer.budget.afford(bytes)?;
        let written: Vec<_> = clues.iter().map(|&clue| clue as usize).collect();
        let mut cells = vec![Vec::new(); size + 1];
        for (cell, &clue) in written.iter().enumerate().filter(|(_, clue)| **clue != 0) {
            cells[clue].push(cell);
        }
        let first = (1..=size).find(|&number| !cells[number].is_empty()).unwrap_or_else(|| {
            cells[1].extend(0..size);
            1
        });
        // Walk away from the least clue in both directions. `reached` saves listing a cell twice.
        let mut reached = vec![0; size];
        let upwards = (first + 1..=size).map(|number| (number - 1, number));
        for (from, number) in upwards.chain((1..first).rev().map(|number| (number + 1, number))) {
            pacer.spend(cells[from].len())?;
            if cells[number].is_empty() {
                let onward = cells[from].iter().flat_map(|&cell| graph.beside(cell));
                let is_new = |&cell: &usize| {
                    written[cell] == 0 && std::mem::replace(&mut reached[cell], number) != number
                };
                cells[number] = onward.filter(is_new).collect();
                bytes += cells[number].len() * BYTES_PER_MARK;
                pacer.budget.afford(bytes)?;
            }
        }
        Ok(Self { graph, pacer, cells, written, is_stale: vec![true; size + 1] })
    }

    pub(super) fn last(&self) -> usize {
        self.graph.size()
    }

    pub(super) fn cells(&self, number: usize) -> &[usize] {
        &self.cells[number]
    }

    pub(super) fn places(&self, number: usize) -> impl Iterator<Item = Place> {
        self.cells[number].iter().map(move |&cell| Place { number, cell })
    }

    /// Tells the pacer of a pass over the marks of one number.
    pub(super) fn spend_on(&self, number: usize) -> Result<(), Limit> {
        self.pacer.spend(1 + self.cells[number].len())
    }

    pub(super) fn is_empty(&self, cell: usize) -> bool {
        self.written[cell] == 0
    }

    pub(super) fn is_solved(&self) -> bool {
        !self.written.contains(&0)
    }

    /// The numbers that are not yet written in.
    pub(super) fn missing(&self) -> impl Iterator<Item = usize> {
        let is_written =
            |number| matches!(self.cells(number), &[cell] if self.written[cell] == number);
        (1..=self.last()).filter(move |&number| !is_written(number))
    }

    pub(super) fn gaps(&self) -> Vec<Gap> {
        let mut gaps: Vec<Gap> = Vec::new();
        for number in self.missing() {
            match gaps.last_mut() {
                Some(gap) if gap.end == number => gap.end += 1,
                _ => gaps.push(number..number + 1),
            }
        }
        gaps
    }

    /// The marks by cell.
    pub(super) fn pencilled(&self) -> Result<Vec<Pencilled>, Limit> {
        let mut pencilled = vec![Pencilled::default(); self.graph.size()];
        for number in self.missing() {
            self.spend_on(number)?;
            for &cell in self.cells(number) {
                let Pencilled { count, least, .. } = pencilled[cell];
                let least = if count == 0 { number } else { least };
                pencilled[cell] = Pencilled { count: count + 1, least, most: number };
            }
        }
        Ok(pencilled)
    }

    /// If another number has taken the cell, this one is left with none.
    pub(super) fn write(&mut self, Place { number, cell }: Place) {
        self.keep(number, |other| other == cell);
        if self.is_empty(cell) {
            self.written[cell] = number;
        }
    }

    pub(super) fn strike(&mut self, Place { number, cell }: Place) {
        self.keep(number, |other| other != cell);
    }

    fn keep(&mut self, number: usize, is_kept: impl Fn(usize) -> bool) {
        self.is_stale[number] |= retain(&mut self.cells[number], is_kept);
    }

    /// Rubs out the marks in filled cells, and then those that are out of reach. The numbers form a
    /// chain, so one pass up and one pass down leave nothing to do.
    pub(super) fn settle(&mut self) -> Result<(), Stop> {
        let Self { graph, pacer, cells, written, is_stale } = self;
        let last = graph.size();
        for number in 1..=last {
            pacer.spend(cells[number].len())?;
            let is_open = |cell: usize| written[cell] == 0 || written[cell] == number;
            is_stale[number] |= retain(&mut cells[number], is_open);
            if cells[number].is_empty() {
                return Err(Snag::Homeless { number }.into());
            }
        }
        // For each cell, the latest step of the passes that came beside it.
        let mut reached = vec![usize::MAX; last];
        let upwards = (1..last).map(|number| (number, number + 1));
        let passes = upwards.clone().chain(upwards.rev().map(|(below, above)| (above, below)));
        for (step, (from, number)) in passes.enumerate() {
            if is_stale[from] {
                pacer.spend(cells[from].len() + cells[number].len())?;
                let onward = cells[from].iter().flat_map(|&cell| graph.beside(cell));
                onward.for_each(|cell| reached[cell] = step);
                is_stale[number] |= retain(&mut cells[number], |cell| reached[cell] == step);
                if cells[number].is_empty() {
                    return Err(Snag::Homeless { number }.into());
                }
            }
        }
        is_stale.fill(false);
        Ok(())
    }
}

/// Says whether any cell was dropped.
fn retain(cells: &mut Vec<usize>, is_kept: impl Fn(usize) -> bool) -> bool {
    let before = cells.len();
    cells.retain(|&cell| is_kept(cell));
    cells.len() < before
}
