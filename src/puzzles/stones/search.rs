//! Iterative-deepening A* over packed boards, by swaps alone. The flips come last.
//!
//! A board's estimate is the least [bound](Errand::bound) of its errands. A swap lowers a bound by 1
//! at most, so an errand that no longer fits in the moves that are left never will again. Each
//! board hands on only those that still fit, and soon there are only one or two to update.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::board::{Board, Card, Move, SWAPS};
use super::errand::Errand;
use crate::budget::{Budget, Limit, Pacer};
use crate::puzzles::Effort;

/// About how many simple steps it takes to visit a board.
const STEPS_A_NODE: usize = 16;

struct Search<'a> {
    /// The errands that still fit, for each board on the way to the current one.
    errands: Vec<Errand>,
    /// For each board that has been searched, a number of moves that is too few.
    too_few: FxHashMap<Board, u8>,
    pacer: Pacer<'a>,
    nodes: &'a mut u64,
}

/// The fewest moves that make the card appear, or `None` if the board lacks the tiles.
pub(super) fn search(
    board: Board,
    card: &Card,
    budget: Budget<'_>,
    Effort { nodes, bound }: &mut Effort,
) -> Result<Option<Vec<Move>>, Limit> {
    let all = Errand::all(board, card);
    let Some(mut moves) = all.iter().map(Errand::bound).min() else { return Ok(None) };
    let errands = Vec::with_capacity(64);
    let mut search =
        Search { errands, too_few: FxHashMap::default(), pacer: Pacer::new(budget), nodes };
    // Swaps can put tiles in any order, so some depth is enough.
    loop {
        *bound = Some(moves.into());
        search.errands.clear();
        search.errands.extend(all.iter().filter(|errand| errand.bound() <= moves));
        if let Some(mut plan) = search.visit(board, 0..search.errands.len(), moves)? {
            plan.reverse();
            return Ok(Some(plan));
        }
        moves += 1;
    }
}

impl Search<'_> {
    /// A plan of at most `left` moves, last move first. `own` are this board's errands.
    fn visit(
        &mut self,
        board: Board,
        own: Range<usize>,
        left: u8,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let bytes = || 2 * self.too_few.capacity() * size_of::<(Board, u8)>();
        self.pacer.spend_holding(STEPS_A_NODE, bytes)?;
        *self.nodes += 1;
        if let Some(flips) = self.errands[own.clone()].iter().find_map(|own| own.last_flips()) {
            return Ok(Some(flips.rev().map(Move::Flip).collect()));
        }
        for (a, b) in SWAPS {
            self.errands.truncate(own.end);
            for at in own.clone() {
                let errand = self.errands[at].after(a, b);
                self.errands.extend(errand.filter(|errand| errand.bound() < left));
            }
            let (next, kept) = (board.after(Move::Swap(a, b)), own.end..self.errands.len());
            let is_known = || self.too_few.get(&next).is_some_and(|&moves| moves >= left - 1);
            if kept.is_empty() || next == board || is_known() {
                continue;
            }
            if let Some(mut plan) = self.visit(next, kept, left - 1)? {
                plan.push(Move::Swap(a, b));
                return Ok(Some(plan));
            }
        }
        self.too_few.insert(board, left);
        Ok(None)
    }
}
