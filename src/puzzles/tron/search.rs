//! The bot's search while the players can still meet: alpha-beta, one whole turn deeper each time.
//!
//! The players move at once, but the search lets the opponent see our move before it replies. So a
//! score is what we can count on. A depth that is not finished is thrown away.
//!
//! Each depth starts with a narrow window around the last score, and each move after our first is only
//! tested against the best so far. Where the estimate is odds, a line that stands far outside the
//! window is searched less deeply, which buys about three turns on the lines that matter.

use std::cmp::Reverse;

use super::board::{Board, Task};
use super::evaluate::{Evaluator, Strategy};
use super::position::{Direction, Outcome};
use super::table::{Entry, Table};
use crate::budget::{Budget, Pacer};

/// Above every estimate. A win scores this and the depth that was left, so sooner is better.
const WIN: i32 = 1 << 28;
const INFINITY: i32 = 2 * WIN;
const DEEPEST: i32 = 120;

/// Half the width of a depth's first window.
const WINDOW: i32 = 100;

/// A line loses a turn of depth for each margin by which its estimate misses the window.
const MARGIN: i32 = 150;
const MARGIN_A_TURN: i32 = 50;
const MOST_REDUCTION: i32 = 3;

/// The default strategy expects to outplay its opponent, so it plays on in an even position.
const CONTEMPT: i32 = 300;

/// About how many simple steps a node takes, for each word of its board.
const STEPS_A_WORD: usize = 1024;

/// What is kept from one turn to the next.
pub(super) struct Memory {
    evaluator: Evaluator,
    table: Table,
}

impl Memory {
    pub(super) fn new(strategy: Strategy, positions: usize) -> Self {
        Self { evaluator: Evaluator::new(strategy), table: Table::new(positions) }
    }
}

/// Chooses player 1's move, and gives its score.
pub(super) struct Search<'a> {
    memory: &'a mut Memory,
    pacer: Pacer<'a>,
    nodes_left: u64,
    /// For each player, cell and direction: how well that move has done lately.
    history: Vec<[[i32; 4]; 2]>,
}

/// The time or the nodes ran out.
struct Spent;

impl Task for Search<'_> {
    type Output = (Direction, i32);

    fn run<const STRIDE: usize, const WORDS: usize>(
        mut self,
        board: Board<STRIDE, WORDS>,
    ) -> Self::Output {
        let mut best = (board.moves(0).next().unwrap_or(Direction::North), 0);
        if board.can_move() != [true; 2] {
            return best;
        }
        self.history = vec![[[0; 4]; 2]; WORDS * 64];
        for depth in 1..=DEEPEST {
            let Ok((step, score)) = self.deepen(&board, best, depth) else { break };
            // The real opponent does not see our move, so a loss may not come. The move that held
            // out until this depth is then the best hope.
            best = (if score <= -WIN && depth > 1 { best.0 } else { step }, score);
            if score.abs() >= WIN {
                break;
            }
        }
        best
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(memory: &'a mut Memory, budget: Budget<'a>, most_nodes: u64) -> Self {
        Self { memory, pacer: Pacer::new(budget), nodes_left: most_nodes, history: Vec::new() }
    }

    /// Searches to one depth, in a window around the `last` score that widens until it holds the new.
    fn deepen<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        (mut first, last): (Direction, i32),
        depth: i32,
    ) -> Result<(Direction, i32), Spent> {
        let mut width = if depth > 2 { WINDOW } else { WIN };
        let (mut alpha, mut beta) = (last - width, last + width);
        loop {
            let (score, step) = self.choose(board, first, depth, alpha, beta)?;
            width = (3 * width).min(WIN / 2);
            if score <= alpha {
                alpha = score - width;
            } else if score >= beta {
                (beta, first) = (score + width, step);
            } else {
                return Ok((step, score));
            }
        }
    }

    fn draw(&self) -> i32 {
        match self.memory.evaluator.strategy {
            Strategy::Chambers => -CONTEMPT,
            Strategy::Voronoi => 0,
        }
    }

    /// How much less deeply to search a line whose estimate misses the window by so much.
    fn reduction(&self, miss: i32, depth: i32) -> i32 {
        match self.memory.evaluator.strategy {
            Strategy::Chambers => {
                (miss / (MARGIN + MARGIN_A_TURN * depth)).clamp(0, MOST_REDUCTION)
            }
            Strategy::Voronoi => 0,
        }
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
                Outcome::Draw => self.draw(),
                Outcome::Loss => -WIN - depth,
            });
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Spent)?;
        self.pacer.spend(STEPS_A_WORD * WORDS).map_err(|_| Spent)?;
        let key = board.key();
        let mut entry = match self.memory.table.get(key) {
            Some(entry) => entry,
            None => {
                let entry = Entry::new(key, self.memory.evaluator.estimate(board));
                self.memory.table.put(entry);
                entry
            }
        };
        let depth =
            depth - self.reduction((entry.estimate - beta).max(alpha - entry.estimate), depth);
        if entry.is_settled || depth <= 0 {
            return Ok(entry.estimate);
        }
        if let Some(score) = entry.answer(depth, alpha, beta) {
            return Ok(score);
        }
        let first = entry
            .best
            .unwrap_or_else(|| self.ordered(board, 0, None).next().unwrap_or(Direction::North));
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
            let floor = alpha.max(best.0);
            let is_test = best.0 > -INFINITY && depth > 1;
            let ceiling = if is_test { floor + 1 } else { beta };
            let mut score = self.reply(board, step, depth, floor, ceiling)?;
            if (ceiling..beta).contains(&score) {
                score = self.reply(board, step, depth, floor, beta)?;
            }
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
                None => self.draw(),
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
