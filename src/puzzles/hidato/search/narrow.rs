//! A board of candidate cells for each number, and the four rules that narrow it.
//!
//! - **Chain.** A number stands beside a candidate of the number before it, and beside a different
//!   cell that is a candidate of the number after it.
//! - **Naked single.** A number with one candidate takes that cell from all the others.
//! - **Hidden single.** A cell that only one number can take goes to that number.
//! - **Thread.** If only one run of unplaced numbers can reach a cell, the run passes through it.
//!   So each of its numbers lies on a walk to that cell, or on a walk from it.
//!
//! Each rule drops only what no solution uses. A number is placed only on a free cell, and just
//! after the chain rule has held it to its neighbours, so when all are placed they are a solution.
//!
//! The work goes run by run, and a run is left alone until it loses a candidate. A newspaper puzzle
//! takes 7 nodes with its proof of uniqueness. Without the thread rule it takes 24, and without the
//! word "different" in the chain rule, 14.

use std::ops::Range;

use super::Puzzle;
use super::board::{Board, Coverage, Layout};

/// Threading costs the square of a run's length, and a longer run is too slack to gain by it.
const LONGEST_THREAD: usize = 32;

/// Consecutive numbers that are not yet placed.
#[derive(Clone, Copy)]
pub(super) struct Run<const WORDS: usize> {
    first: u16,
    end: u16,
    /// Whether a board has changed since the chain rule last ran.
    stale: bool,
    /// The candidates of all its numbers.
    reach: Coverage<WORDS>,
    /// The cells that it has been threaded through since the chain rule last ran.
    threaded: Board<WORDS>,
}

impl<const WORDS: usize> Run<WORDS> {
    fn new(numbers: Range<usize>, reach: Coverage<WORDS>, stale: bool) -> Self {
        let (first, end) = (numbers.start as u16, numbers.end as u16);
        Self { first, end, stale, reach, threaded: Board::EMPTY }
    }

    pub(super) fn numbers(&self) -> Range<usize> {
        self.first.into()..self.end.into()
    }
}

/// The numbers and the cells that were left without a partner.
pub(super) struct Conflict<const WORDS: usize> {
    pub(super) numbers: Range<usize>,
    pub(super) cells: Board<WORDS>,
}

/// What is still possible at one node of the search.
pub(super) struct Candidates<const WORDS: usize> {
    pub(super) layout: Layout<WORDS>,
    /// By number. The boards of 0 and N + 1 are full, so the ends of the path are no special case.
    pub(super) boards: Vec<Board<WORDS>>,
    pub(super) runs: Vec<Run<WORDS>>,
    /// The cells that no number has taken.
    pub(super) free: Board<WORDS>,
    /// How many boards have been narrowed, for the caller to read and reset.
    pub(super) steps: usize,
    onward: [Board<WORDS>; LONGEST_THREAD],
}

impl<const WORDS: usize> Candidates<WORDS> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (layout, size) = (Layout::new(puzzle), puzzle.cells.len());
        let mut boards = vec![Board::FULL; size + 2];
        let (mut cells, mut clued) = (Board::EMPTY, Board::EMPTY);
        for (&cell, &clue) in puzzle.cells.iter().zip(&puzzle.clues) {
            let cell = Board::only(layout.bit(cell));
            cells |= cell;
            clued |= if clue == 0 { Board::EMPTY } else { cell };
            boards[clue as usize] = cell;
        }
        boards[0] = Board::FULL;
        for board in &mut boards[1..=size] {
            *board &= if board.has_several() { !clued } else { clued };
        }
        let mut runs = Vec::with_capacity(size / 2 + 1);
        runs.push(Run::new(1..size + 1, Coverage::ZERO, true));
        let onward = [Board::EMPTY; LONGEST_THREAD];
        Self { layout, boards, runs, free: cells, steps: 0, onward }
    }

    /// Drops the candidates of an unplaced number that are not among `cells`.
    pub(super) fn confine(&mut self, number: usize, cells: Board<WORDS>) {
        self.boards[number] &= cells;
        for run in &mut self.runs {
            run.stale |= run.numbers().contains(&number);
        }
    }

    /// Applies the rules until they have no more to say.
    pub(super) fn narrow(&mut self) -> Result<(), Conflict<WORDS>> {
        loop {
            let free = self.free;
            let mut at = 0;
            while let Some(run) = self.runs.get(at) {
                if run.stale | run.reach.once.meets(!self.free) {
                    self.chain(run.numbers())?;
                    if let Some(rest) = self.naked_singles(self.runs[at].numbers())? {
                        self.runs[at] = rest;
                    } else {
                        self.runs.swap_remove(at);
                        continue;
                    }
                }
                at += 1;
            }

            let reach = Coverage::of(self.runs.iter().map(|run| run.reach.once));
            if self.free.meets(!reach.once) {
                return Err(Conflict { numbers: 0..0, cells: self.free & !reach.once });
            }
            let mut changed = free.meets(!self.free);
            for at in 0..self.runs.len() {
                changed |= self.cover(at, self.free & !reach.twice)?;
            }
            if !changed {
                return Ok(());
            }
        }
    }

    fn chain(&mut self, numbers: Range<usize>) -> Result<(), Conflict<WORDS>> {
        self.steps += numbers.len();
        let (layout, free) = (self.layout, self.free);
        let boards = &mut self.boards[numbers.start - 1..=numbers.end];
        let inner = 1..boards.len() - 1;
        let mut walk = boards[0];
        for board in &mut boards[inner.clone()] {
            walk = *board & free & layout.beside(walk);
            *board = walk;
        }
        walk = boards[inner.end];
        for at in inner.rev() {
            walk = boards[at] & layout.beside(walk) & layout.beside_two(walk | boards[at - 1]);
            boards[at] = walk;
        }
        if walk.is_empty() { Err(Conflict { numbers, cells: Board::EMPTY }) } else { Ok(()) }
    }

    /// Places each of `numbers` that has one candidate, which cuts their run into shorter ones.
    /// Returns the run that ends where the old one did, and adds the others to the list.
    fn naked_singles(
        &mut self,
        numbers: Range<usize>,
    ) -> Result<Option<Run<WORDS>>, Conflict<WORDS>> {
        let (mut first, mut reach) = (numbers.start, Coverage::ZERO);
        for (number, &board) in numbers.clone().zip(&self.boards[numbers.clone()]) {
            if board.has_several() {
                reach = reach.with(board);
                continue;
            }
            if !board.meets(self.free) {
                return Err(Conflict { numbers, cells: Board::EMPTY });
            }
            self.free &= !board;
            if first < number {
                self.runs.push(Run::new(first..number, reach, true));
            }
            (first, reach) = (number + 1, Coverage::ZERO);
        }
        let was_cut = first > numbers.start;
        Ok((first < numbers.end).then(|| Run::new(first..numbers.end, reach, was_cut)))
    }

    /// Makes a run cover its share of `lonely`, the cells that only one run can reach. Returns
    /// whether the run needs the chain rule again.
    fn cover(&mut self, at: usize, lonely: Board<WORDS>) -> Result<bool, Conflict<WORDS>> {
        let run = &mut self.runs[at];
        let own = lonely & run.reach.once & !run.threaded;
        if own.is_empty() {
            return Ok(run.stale);
        }
        let boards = &mut self.boards[run.numbers()];
        let hidden = own & !run.reach.twice;
        if !hidden.is_empty() {
            for board in boards {
                let cells = *board & hidden;
                if cells.has_several() {
                    return Err(Conflict { numbers: run.numbers(), cells });
                }
                *board = if cells.is_empty() { *board } else { cells };
            }
            run.stale = true;
        } else if !run.stale && boards.len() <= LONGEST_THREAD {
            run.threaded |= own;
            for cell in own.bits().map(Board::only) {
                self.steps += boards.len();
                run.stale |= thread(&self.layout, boards, &mut self.onward, cell);
            }
        }
        Ok(run.stale)
    }
}

/// Keeps the candidates that lie on a walk from `cell` or to it. Returns whether any were dropped.
fn thread<const WORDS: usize>(
    layout: &Layout<WORDS>,
    boards: &mut [Board<WORDS>],
    onward: &mut [Board<WORDS>],
    cell: Board<WORDS>,
) -> bool {
    let mut walk = Board::EMPTY;
    for (board, onward) in boards.iter().zip(&mut *onward) {
        walk = *board & (layout.beside(walk) | cell);
        *onward = walk;
    }
    let (mut walk, mut dropped) = (Board::EMPTY, Board::EMPTY);
    for (board, &mut onward) in boards.iter_mut().zip(onward).rev() {
        walk = *board & (layout.beside(walk) | cell);
        dropped |= *board & !(walk | onward);
        *board = walk | onward;
    }
    !dropped.is_empty()
}
