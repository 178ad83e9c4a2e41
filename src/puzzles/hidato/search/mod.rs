//! The tuned search: a bitboard of candidate cells for each number.
//!
//! A number must stand one step from a candidate of the number before it, and of the number after
//! it. A number with one candidate takes that cell, and so does the only number that wants a cell.
//! When that settles no more, the search tries a number in a cell, and then rules that pair out.

use std::ops::ControlFlow;

use super::read::Puzzle;
use crate::budget::{Budget, Limit};

/// Calls `visit` once with each solution, a number for each cell, until it breaks.
pub(super) fn search(
    puzzle: &Puzzle,
    budget: Budget<'_>,
    nodes: &mut u64,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let size = puzzle.cells.len();
    let stride = puzzle.width + 2;
    let words = (puzzle.height * stride).div_ceil(64);
    budget.afford(size * words * 8)?;
    let bits = puzzle.cells.iter().map(|c| (c.row as usize - 1) * stride + c.column as usize - 1);
    let bits: Vec<usize> = bits.collect();
    let steps = puzzle.adjacency.steps().iter();
    let shifts = steps.map(|step| step.row * stride as i64 + step.column).collect();
    let mut all = vec![0; words];
    bits.iter().for_each(|bit| all[bit / 64] |= 1 << (bit % 64));
    let mut boards = all.repeat(size);
    let mut search = Search { words, shifts, all, failures: vec![1; size] };
    for (&bit, &clue) in bits.iter().zip(&puzzle.clues).filter(|(_, clue)| **clue != 0) {
        search.place(&mut boards, clue as usize - 1, bit);
    }
    let mut stack = vec![boards];
    while let Some(mut boards) = stack.pop() {
        budget.afford((stack.len() + 2) * size * words * 8)?;
        *nodes += 1;
        if !search.narrow(&mut boards, budget)? {
            continue;
        }
        if let Some(number) = search.choose(&boards) {
            let bit = first(&boards[number * words..]);
            let mut without = boards.clone();
            without[number * words + bit / 64] ^= 1 << (bit % 64);
            search.place(&mut boards, number, bit);
            stack.extend([without, boards]);
            continue;
        }
        let mut numbers = vec![0; size];
        for (number, board) in (1..).zip(boards.chunks(words)) {
            numbers[bits.partition_point(|&bit| bit < first(board))] = number;
        }
        if visit(&numbers).is_break() {
            break;
        }
    }
    Ok(())
}

struct Search {
    words: usize,
    shifts: Vec<i64>,
    all: Vec<u64>,
    failures: Vec<u64>,
}

impl Search {
    fn place(&self, boards: &mut [u64], number: usize, bit: usize) {
        boards[number * self.words..][..self.words].fill(0);
        boards[number * self.words + bit / 64] = 1 << (bit % 64);
    }

    /// One word of the cells that are a step from `board`.
    fn beside(&self, board: &[u64], word: usize) -> u64 {
        let get = |at: i64| u128::from(board.get(at as usize).copied().unwrap_or(0));
        self.shifts.iter().fold(0, |cells, shift| {
            let at = word as i64 + shift.div_euclid(64);
            cells | ((get(at + 1) << 64 | get(at)) >> shift.rem_euclid(64)) as u64
        })
    }

    /// Narrows until nothing changes. False if a number or a cell is left with no partner.
    fn narrow(&mut self, boards: &mut [u64], budget: Budget<'_>) -> Result<bool, Limit> {
        let (size, words) = (self.failures.len(), self.words);
        loop {
            budget.check()?;
            let before = count(boards);
            let forward = (1..size).map(|number| (number - 1, number));
            for (from, to) in forward.clone().chain(forward.rev().map(|(a, b)| (b, a))) {
                for word in 0..words {
                    boards[to * words + word] &=
                        self.beside(&boards[from * words..][..words], word);
                }
                if count(&boards[to * words..][..words]) == 0 {
                    self.failures[to] += 1;
                    return Ok(false);
                }
            }
            let [mut once, mut twice, mut taken] = [(); 3].map(|()| vec![0; words]);
            for board in boards.chunks(words) {
                let placed = count(board) == 1;
                for (word, &cells) in board.iter().enumerate() {
                    twice[word] |= once[word] & cells;
                    once[word] |= cells;
                    taken[word] |= if placed { cells } else { 0 };
                }
            }
            if once != self.all {
                return Ok(false);
            }
            for board in boards.chunks_mut(words).filter(|board| count(board) > 1) {
                let needed = board.iter().zip(&twice).any(|(cells, twice)| cells & !twice != 0);
                let drop = if needed { &twice } else { &taken };
                board.iter_mut().zip(drop).for_each(|(cells, drop)| *cells &= !drop);
            }
            if count(boards) == before {
                return Ok(true);
            }
        }
    }

    /// The open number with the fewest candidates for its failures.
    fn choose(&self, boards: &[u64]) -> Option<usize> {
        let open = boards.chunks(self.words).map(count).enumerate().filter(|(_, cells)| *cells > 1);
        let best = open.min_by_key(|&(number, cells)| (cells << 24) / self.failures[number]);
        best.map(|(number, _)| number)
    }
}

fn count(board: &[u64]) -> u64 {
    board.iter().map(|word| u64::from(word.count_ones())).sum()
}

fn first(board: &[u64]) -> usize {
    let word = board.iter().position(|&word| word != 0).expect("the board is not empty");
    word * 64 + board[word].trailing_zeros() as usize
}
