//! What player 1 can guarantee if the opponent sees each of its moves before replying.
//!
//! A line ends at a crash, or when the players are apart and their longest paths decide. Estimates
//! only order the moves. Each pass asks whether one outcome can be reached, looking so many turns
//! ahead. A pass that counts the horizon as failure can prove that it can, and one that counts it as
//! success can prove that it cannot. The table holds whole boards, so no hash is trusted.

use std::cmp::Reverse;
use std::iter;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::{Board, Task};
use super::evaluate::{Evaluator, Strategy};
use super::fill::{Fill, Region};
use super::position::{Direction, Outcome};
use crate::budget::{Budget, Limit};

const STACK_BYTES: usize = 1 << 20;

/// The outcome is between `least` and `most`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) least: Outcome,
    pub(super) most: Outcome,
    /// A move that guarantees `least`.
    pub(super) step: Option<Direction>,
}

impl Proof {
    const NOTHING: Self = Self { least: Outcome::Loss, most: Outcome::Win, step: None };

    fn answer(self, goal: Outcome) -> Answer {
        match (self.least >= goal, self.most >= goal) {
            (true, _) => Answer::Yes,
            (false, true) => Answer::Unsure,
            (false, false) => Answer::No,
        }
    }
}

/// Whether the goal can be reached. `Unsure` stands for whatever the pass counts the horizon as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    No,
    Unsure,
    Yes,
}

pub(super) struct Prover<'a> {
    pub(super) budget: Budget<'a>,
    pub(super) nodes: &'a mut u64,
}

impl Task for Prover<'_> {
    type Output = (Proof, Result<(), Limit>);

    fn run<const STRIDE: usize, const WORDS: usize>(
        self,
        board: Board<STRIDE, WORDS>,
    ) -> Self::Output {
        let mut search = Passes {
            prover: self,
            evaluator: Evaluator::new(Strategy::Chambers),
            table: FxHashMap::default(),
            pass: Pass { goal: Outcome::Draw, is_hopeful: false, horizon: 0 },
        };
        let board = board.trimmed();
        let ending = search.deepen(&board);
        (search.table.get(&board).map_or(Proof::NOTHING, |known| known.proof), ending)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Pass {
    goal: Outcome,
    /// Whether the horizon counts as success.
    is_hopeful: bool,
    horizon: u16,
}

impl Pass {
    fn succeeds(self, answer: Answer) -> bool {
        answer == Answer::Yes || answer == Answer::Unsure && self.is_hopeful
    }
}

#[derive(Clone, Copy)]
struct Known {
    proof: Proof,
    /// The last pass that was unsure of this board, and the turns that it had left.
    tried: Option<(Pass, u16)>,
}

struct Passes<'a, const STRIDE: usize, const WORDS: usize> {
    prover: Prover<'a>,
    evaluator: Evaluator,
    table: FxHashMap<Board<STRIDE, WORDS>, Known>,
    pass: Pass,
}

impl<const STRIDE: usize, const WORDS: usize> Passes<'_, STRIDE, WORDS> {
    /// Ends with a proof, or when it can look no farther.
    fn deepen(&mut self, board: &Board<STRIDE, WORDS>) -> Result<(), Limit> {
        // A turn takes a few boards' worth of the stack.
        let farthest = STACK_BYTES / (6 * size_of_val(board) + 512);
        let horizons = iter::successors(Some(1), |horizon| Some(horizon + 1 + horizon / 4));
        for horizon in horizons.take_while(|&horizon| usize::from(horizon) <= farthest) {
            for (goal, is_hopeful) in
                [Outcome::Draw, Outcome::Win].into_iter().cartesian_product([false, true])
            {
                self.pass = Pass { goal, is_hopeful, horizon };
                self.answer(board, horizon)?;
                if self.table.get(board).is_some_and(|known| known.proof.least == known.proof.most)
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn answer(&mut self, board: &Board<STRIDE, WORDS>, turns: u16) -> Result<Answer, Limit> {
        let (pass, goal) = (self.pass, self.pass.goal);
        *self.prover.nodes += 1;
        self.prover.budget.check()?;
        let Known { mut proof, tried } =
            self.table.get(board).copied().unwrap_or(Known { proof: Proof::NOTHING, tried: None });
        let is_tried = tried.is_some_and(|(last, left)| last == pass && left >= turns);
        if proof.answer(goal) != Answer::Unsure || is_tried {
            return Ok(proof.answer(goal));
        }
        if board.is_separated() {
            proof = self.race(board)?;
        } else if turns == 0 {
            return Ok(Answer::Unsure);
        } else {
            match self.choose(board, turns)? {
                (Answer::Yes, step) => (proof.least, proof.step) = (goal, step),
                (Answer::No, _) if goal == Outcome::Win => proof.most = Outcome::Draw,
                (Answer::No, _) => proof.most = Outcome::Loss,
                (Answer::Unsure, _) => {}
            }
        }
        self.prover.budget.afford(self.bytes())?;
        self.table.insert(*board, Known { proof, tried: Some((pass, turns)) });
        Ok(proof.answer(goal))
    }

    /// While the table grows, it is there both at its old size and at twice that.
    fn bytes(&self) -> usize {
        4 * size_of::<(Board<STRIDE, WORDS>, Known)>() * self.table.len()
    }

    /// Our best answer, and the move that gives it.
    fn choose(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        turns: u16,
    ) -> Result<(Answer, Option<Direction>), Limit> {
        let mut moves = board.moves(0).map(|step| (step, self.replies(board, step))).collect_vec();
        moves.sort_by_key(|(_, replies)| Reverse(replies.first().map(|&(estimate, _)| estimate)));
        let mut best = Answer::No;
        for (step, replies) in moves {
            let mut worst = Answer::Yes;
            for (_, next) in replies {
                worst = worst.min(match next {
                    Some(next) => self.answer(&next.trimmed(), turns - 1)?,
                    None if self.pass.goal == Outcome::Draw => Answer::Yes,
                    None => Answer::No,
                });
                if !self.pass.succeeds(worst) {
                    break;
                }
            }
            if self.pass.succeeds(worst) {
                return Ok((worst, Some(step)));
            }
            best = best.max(worst);
        }
        Ok((best, None))
    }

    /// The boards that can follow our move, the worst for us first. A collision has none.
    fn replies(
        &mut self,
        board: &Board<STRIDE, WORDS>,
        ours: Direction,
    ) -> Vec<(i32, Option<Board<STRIDE, WORDS>>)> {
        board
            .moves(1)
            .map(|theirs| board.after(ours, theirs))
            .map(|next| (next.map_or(0, |next| self.evaluator.estimate(&next).score), next))
            .sorted_by_key(|&(estimate, _)| estimate)
            .collect()
    }

    /// Narrows the two longest paths until they answer the question. Early passes give up soon.
    fn race(&mut self, board: &Board<STRIDE, WORDS>) -> Result<Proof, Limit> {
        let mut fills = board.heads.map(|head| {
            let mut cells = Vec::new();
            board.open.reach(head).for_each(|cell| cells.push(cell));
            Fill::new(&Region { stride: STRIDE, cells, head })
        });
        let proof = |[ours, theirs]: &[Fill; 2]| Proof {
            least: Outcome::by_more([ours.length(), theirs.bound()]),
            most: Outcome::by_more([ours.bound(), theirs.length()]),
            step: None,
        };
        for player in (0..usize::from(self.pass.horizon) + 2).map(|round| round % 2) {
            if proof(&fills).answer(self.pass.goal) != Answer::Unsure {
                break;
            }
            fills[player].improve(self.prover.budget.beside(self.bytes()), self.prover.nodes)?;
        }
        Ok(proof(&fills))
    }
}
