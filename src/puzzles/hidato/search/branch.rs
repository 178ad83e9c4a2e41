//! Depth-first search over the bitboards.
//!
//! Where narrowing stops, try a number in a cell, and afterwards rule that pair out. The two
//! branches share no solution and lose none, so the search is complete and never repeats itself.
//!
//! It branches where it has failed most often for the fewest choices, on a number or on a cell that
//! two numbers can take. That keeps it at the part of the grid that is at fault.

use super::Puzzle;
use super::board::{self, Board, Coverage};
use super::ledger::{Engine, Ledger, Stop};
use super::narrow::{Candidates, Conflict, Run};

/// A search that has found this many solutions is counting, which no other engine does as fast.
const COUNTING: u64 = 1000;

/// The search on the narrowest board that holds the grid. Past 512 cells the other engines are
/// faster without it.
pub(super) fn engine(puzzle: &Puzzle) -> Option<Box<dyn Engine + '_>> {
    Some(match board::words(puzzle) {
        1 => Box::new(Tree::<1>::new(puzzle)),
        2 => Box::new(Tree::<2>::new(puzzle)),
        3..=4 => Box::new(Tree::<4>::new(puzzle)),
        5..=8 => Box::new(Tree::<8>::new(puzzle)),
        _ => return None,
    })
}

/// A number tried in a cell, and what it takes to undo that.
struct Choice<const WORDS: usize> {
    number: usize,
    cell: Board<WORDS>,
    free: Board<WORDS>,
    runs: usize,
}

struct Tree<'a, const WORDS: usize> {
    puzzle: &'a Puzzle,
    node: Candidates<WORDS>,
    choices: Vec<Choice<WORDS>>,
    /// The boards and the runs as they were before each choice.
    saved_boards: Vec<Board<WORDS>>,
    saved_runs: Vec<Run<WORDS>>,
    /// The depth for which memory has been reserved.
    reserved: usize,
    number_failures: Vec<u64>,
    cell_failures: Vec<u64>,
    solutions: u64,
}

impl<const WORDS: usize> Engine for Tree<'_, WORDS> {
    fn take_turn(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        while ledger.has_time() || self.solutions >= COUNTING {
            ledger.count_nodes(1);
            match self.node.narrow() {
                Ok(()) if self.node.runs.is_empty() => {
                    self.report(ledger)?;
                    self.backtrack()?;
                }
                Ok(()) => self.descend(ledger)?,
                Err(conflict) => {
                    self.blame(conflict);
                    self.backtrack()?;
                }
            }
            ledger.spend(10 + std::mem::take(&mut self.node.steps) * WORDS)?;
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> Tree<'a, WORDS> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            node: Candidates::new(puzzle),
            choices: Vec::new(),
            saved_boards: Vec::new(),
            saved_runs: Vec::new(),
            reserved: 0,
            number_failures: vec![1; puzzle.cells.len() + 1],
            cell_failures: vec![1; 64 * WORDS],
            solutions: 0,
        }
    }

    fn descend(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        if self.choices.len() == self.reserved {
            let (levels, size) = (self.reserved.max(8), self.node.boards.len());
            let level = size * size_of::<Board<WORDS>>() + size / 2 * size_of::<Run<WORDS>>();
            ledger.reserve(levels * level)?;
            self.saved_boards.reserve_exact(levels * size);
            self.reserved += levels;
        }
        let (number, bit) = self.choose();
        let (node, cell) = (&mut self.node, Board::only(bit));
        self.choices.push(Choice { number, cell, free: node.free, runs: self.saved_runs.len() });
        self.saved_boards.extend_from_slice(&node.boards);
        self.saved_runs.extend_from_slice(&node.runs);
        node.confine(number, cell);
        Ok(())
    }

    /// Moves to the other branch of the latest choice.
    fn backtrack(&mut self) -> Result<(), Stop> {
        let choice = self.choices.pop().ok_or(Stop::Finished)?;
        let node = &mut self.node;
        let boards = self.saved_boards.len() - node.boards.len();
        node.boards.copy_from_slice(&self.saved_boards[boards..]);
        self.saved_boards.truncate(boards);
        node.runs.clear();
        node.runs.extend(self.saved_runs.drain(choice.runs..));
        node.free = choice.free;
        node.confine(choice.number, !choice.cell);
        Ok(())
    }

    fn blame(&mut self, Conflict { numbers, cells }: Conflict<WORDS>) {
        numbers.for_each(|number| self.number_failures[number] += 1);
        cells.bits().for_each(|bit| self.cell_failures[bit] += 1);
    }

    /// An unplaced number and one of its candidates.
    fn choose(&self) -> (usize, usize) {
        let boards = &self.node.boards;
        let mut unplaced = self.node.runs.iter().flat_map(Run::numbers);
        let (mut wanted, mut thrice) = (Coverage::ZERO, Board::EMPTY);
        let (mut best, mut failures, mut options) = (0, 0, 1);
        unplaced.clone().for_each(|number| {
            let board = boards[number];
            thrice |= wanted.twice & board;
            wanted = wanted.with(board);
            let count = u64::from(board.count());
            if self.number_failures[number] * options > failures * count {
                (best, failures, options) = (number, self.number_failures[number], count);
            }
        });
        let cell = (self.node.free & !thrice).bits().max_by_key(|&bit| self.cell_failures[bit]);
        cell.filter(|&bit| self.cell_failures[bit] * options >= failures * 2)
            .and_then(|bit| Some((unplaced.find(|&number| boards[number].has(bit))?, bit)))
            .unwrap_or((best, boards[best].first()))
    }

    fn report(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        let mut by_bit = [[0; 64]; WORDS];
        let by_bit = by_bit.as_flattened_mut();
        for (number, board) in (1..).zip(&self.node.boards[1..=self.puzzle.cells.len()]) {
            by_bit[board.first()] = number;
        }
        let cells = self.puzzle.cells.iter();
        let numbers: Vec<u32> = cells.map(|&cell| by_bit[self.node.layout.bit(cell)]).collect();
        self.solutions += 1;
        if self.solutions <= COUNTING { ledger.record(numbers) } else { ledger.pass_on(&numbers) }
    }
}
