//! The bot's search while the players can still meet: alpha-beta, one whole turn deeper each time.
//!
//! The players move at once, but the search lets the opponent see our move before it replies. So a
//! score is what we can count on. A depth that is not finished is thrown away.

use std::cmp::Reverse;

use super::board::{Board, Task};
use super::evaluate::{Evaluator, Strategy};
use super::position::{Direction, Outcome};
use super::table::{Entry, Table};
use crate::budget::Budget;

/// Above every estimate. A win scores this and the depth that was left, so sooner is better.
const WIN: i32 = 1 << 28;
const INFINITY: i32 = 2 * WIN;
const DEEPEST: i32 = 120;

/// What is kept from one turn to the next.
pub(super) struct Memory {
    pub evaluator: Evaluator,
    table: Table,
}

impl Memory {
    pub(super) fn new(strategy: Strategy, positions: usize) -> Self {
        Self { evaluator: Evaluator::new(strategy), table: Table::new(positions) }
    }
}

/// Chooses player 1's move.
pub(super) struct Search<'a> {
    memory: &'a mut Memory,
    budget: Budget<'a>,
    pub nodes_left: u64,
    /// For each player, cell and direction: how well that move has done lately.
    history: Vec<[[i32; 4]; 2]>,
    /// Whether the depth at hand cut any line short.
    met_horizon: bool,
}

/// The time or the nodes ran out.
struct Spent;

impl Task for Search<'_> {
    type Output = (Direction, i32, i32);

    fn run<const STRIDE: usize, const WORDS: usize>(mut self, board: Board<STRIDE, WORDS>) -> Self::Output {
        self.history = vec![[[0; 4]; 2]; WORDS * 64];
        let mut best = (board.moves(0).next().unwrap_or(Direction::North), 0, 0);
        for depth in 1..=DEEPEST {
            self.met_horizon = false;
            let Ok((score, step)) = self.choose(&board, best.0, depth, -INFINITY, INFINITY) else { break };
            if score <= -WIN && depth > 1 && self.memory.evaluator.p[28] > 0.0 { best.1 = score; break; }
            best = (step, score, depth);
            if score.abs() >= WIN || !self.met_horizon {
                break;
            }
        }
        best
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(memory: &'a mut Memory, budget: Budget<'a>, most_nodes: u64) -> Self {
        Self { memory, budget, nodes_left: most_nodes, history: Vec::new(), met_horizon: false }
    }

    /// The score of a position, exact if it is between `alpha` and `beta`.
    fn score<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        let can_move = board.can_move();
        if can_move != [true; 2] {
            return Ok(match Outcome::by_more(can_move) {
                Outcome::Win => WIN + depth,
                Outcome::Draw => 0,
                Outcome::Loss => -WIN - depth,
            });
        }
        let key = board.key();
        let mut entry = match self.memory.table.get(key) {
            Some(entry) => entry,
            None => {
                self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Spent)?;
                self.budget.check().map_err(|_| Spent)?;
                let entry = Entry::new(key, self.memory.evaluator.estimate(board));
                self.memory.table.put(entry);
                entry
            }
        };
        if entry.is_settled {
            return Ok(entry.estimate);
        }
        let p = &self.memory.evaluator.p;
        let margin = if p[25] > 0.0 { (p[25] + p[26] * depth as f32) as i32 } else { INFINITY };
        let depth = if entry.estimate - margin >= beta || entry.estimate + margin <= alpha { depth - p[27] as i32 } else { depth };
        if depth <= 0 {
            self.met_horizon = true;
            return Ok(entry.estimate);
        }
        if let Some(score) = entry.answer(depth, alpha, beta) {
            self.met_horizon = true;
            return Ok(score);
        }
        let first = entry.best.unwrap_or_else(|| self.ordered(board, 0, None).next().unwrap_or(Direction::North));
        let (score, best) = self.choose(board, first, depth, alpha, beta)?;
        entry.learn(depth, score, best, alpha, beta);
        self.memory.table.put(entry);
        Ok(score)
    }

    /// Our best move and its score. `first` is tried first.
    fn choose<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        first: Direction,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, Direction), Spent> {
        let mut best = (-INFINITY, first);
        for step in self.ordered(board, 0, Some(first)) {
            let score = self.reply(board, step, depth, alpha.max(best.0), beta)?;
            if score > best.0 {
                best = (score, step);
            }
            if score >= beta {
                break;
            }
        }
        if best.0 > alpha {
            self.credit(board.heads[0], 0, best.1, depth);
        }
        Ok(best)
    }

    /// The score of our move, after the opponent's best reply.
    fn reply<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        ours: Direction,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        let mut worst = (INFINITY, ours);
        for step in self.ordered(board, 1, None) {
            let score = match board.after(ours, step) {
                Some(next) => self.score(&next, depth - 1, alpha, beta.min(worst.0))?,
                None => -self.memory.evaluator.p[29] as i32,
            };
            if score < worst.0 {
                worst = (score, step);
            }
            if score <= alpha {
                break;
            }
        }
        if worst.0 < beta {
            self.credit(board.heads[1], 1, worst.1, depth);
        }
        Ok(worst.0)
    }

    fn ordered<const STRIDE: usize, const WORDS: usize>(
        &self,
        board: &Board<STRIDE, WORDS>,
        player: usize,
        first: Option<Direction>,
    ) -> impl Iterator<Item = Direction> + use<STRIDE, WORDS> {
        let history = self.history[board.heads[player]][player];
        let (mut moves, mut count) = (Direction::ALL, 0);
        for step in board.moves(player) {
            moves[count] = step;
            count += 1;
        }
        moves[..count].sort_by_key(|&step| Reverse((Some(step) == first, history[step as usize])));
        moves.into_iter().take(count)
    }

    fn credit(&mut self, head: usize, player: usize, step: Direction, depth: i32) {
        let history = &mut self.history[head][player];
        history.iter_mut().for_each(|merit| *merit -= *merit / 4);
        history[step as usize] += 64 * depth;
    }
}
