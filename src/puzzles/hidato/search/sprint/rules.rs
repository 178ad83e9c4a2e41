//! The four rules of [`narrow`](super::super::narrow), arranged so that few branches wait for data.
//!
//! Sets of numbers are bits too, so a *run* of unplaced numbers is a stretch of ones, and is known
//! by its first number. Placing a number clears its bit, which cuts the run with no list to keep.

use std::ops::Range;

use super::cells::{
    BITS, Cells, NONE, beside, beside_two, bits, if_at_most_one, if_empty, is_empty, only, whole,
};

/// A longer run marks a draft, which needs a search that learns.
pub(super) const LONGEST_RUN: usize = 12;

/// A set of numbers, or of runs.
pub(super) type Numbers = u128;

/// The cells that at least one, and at least two, numbers of a run can take.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    once: Cells,
    twice: Cells,
}

/// What is still possible at one node of the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// By number. Those of 0 and N + 1 are full, so the ends of the path are no special case.
    pub(super) candidates: [Cells; BITS],
    pub(super) unplaced: Numbers,
    pub(super) free: Cells,
    /// The cells of which the thread rule has nothing new to say.
    pub(super) threaded: Cells,
}

pub(super) struct Rules {
    pub(super) node: Node,
    /// By number, the reach of the rest of its run.
    pub(super) reaches: [Reach; BITS],
}

/// No solution is left.
pub(super) struct Conflict;

impl Node {
    pub(super) fn runs(&self) -> Numbers {
        self.unplaced & !(self.unplaced << 1)
    }

    /// A carry goes from the first number of each run to its last.
    pub(super) fn members(&self, runs: Numbers) -> Numbers {
        self.unplaced & !(self.unplaced + runs)
    }

    fn numbers(&self, run: usize) -> Range<usize> {
        run..run + ((self.unplaced >> run) as u64).trailing_ones() as usize
    }
}

impl Rules {
    pub(super) const EMPTY: Self = Self {
        node: Node { candidates: [NONE; BITS], unplaced: 0, free: NONE, threaded: NONE },
        reaches: [Reach { once: NONE, twice: NONE }; BITS],
    };

    /// Applies the rules, starting with the `stale` runs, until they have no more to say.
    pub(super) fn narrow(&mut self, mut stale: Numbers) -> Result<(), Conflict> {
        let mut hidden = NONE;
        loop {
            for run in bits(stale) {
                self.chain(self.node.numbers(run), hidden)?;
            }
            let (free, ([reached, shared, _], twice)) = (self.node.free, self.demand());
            // A hidden single is left over only if its number had another.
            if !is_empty(free & (hidden | !reached)) {
                return Err(Conflict);
            }
            hidden = free & !shared & !twice;
            if !is_empty(reached & (hidden | !free)) {
                stale = self.revisit(hidden | !free);
                continue;
            }
            // The counts differ if two numbers were placed in one cell.
            if whole(free).count_ones() != self.node.unplaced.count_ones() {
                return Err(Conflict);
            }
            stale = self.thread_all(free & !shared & !self.node.threaded);
            if stale == 0 {
                return Ok(());
            }
        }
    }

    /// The cells that at least one, two and three runs can reach, and that some run can reach twice.
    pub(super) fn demand(&self) -> ([Cells; 3], Cells) {
        let ([mut one, mut two, mut three], mut twice) = ([NONE; 3], NONE);
        for run in bits(self.node.runs()).map(|run| self.reaches[run]) {
            (one, two, three) = (one | run.once, two | one & run.once, three | two & run.once);
            twice |= run.twice;
        }
        ([one, two, three], twice)
    }

    /// The runs that can reach any of `cells`. They are about to change, so they are unthreaded.
    pub(super) fn revisit(&mut self, cells: Cells) -> Numbers {
        let (runs, reach) = self.runs_reaching(cells);
        self.node.threaded &= !reach;
        runs
    }

    fn runs_reaching(&self, cells: Cells) -> (Numbers, Cells) {
        let (mut runs, mut reach) = (NONE, NONE);
        for run in bits(self.node.runs()) {
            let misses = if_empty(self.reaches[run].once & cells);
            runs |= only(run) & !misses;
            reach |= self.reaches[run].once & !misses;
        }
        (whole(runs), reach)
    }

    /// The chain rule and both kinds of single, in one pass up a run and one pass down.
    fn chain(&mut self, numbers: Range<usize>, hidden: Cells) -> Result<(), Conflict> {
        let Node { candidates, unplaced, free, .. } = &mut self.node;
        let mut walk = candidates[(numbers.start - 1) % BITS];
        for number in numbers.clone() {
            let cells = &mut candidates[number % BITS];
            walk = *cells & *free & (hidden | if_empty(*cells & hidden)) & beside(walk);
            *cells = walk;
        }
        walk = candidates[numbers.end % BITS];
        let (mut once, mut twice, mut placed, mut taken) = (NONE, NONE, NONE, NONE);
        for number in numbers.rev() {
            let before = candidates[(number - 1) % BITS];
            walk = candidates[number % BITS] & beside(walk) & beside_two(walk | before);
            candidates[number % BITS] = walk;
            let is_single = if_at_most_one(walk);
            (taken, placed) = (taken | walk & is_single, placed | only(number) & is_single);
            (once, twice) = ((once | walk) & !is_single, (twice | once & walk) & !is_single);
            self.reaches[number % BITS] = Reach { once, twice };
        }
        *free &= !taken;
        *unplaced &= !whole(placed);
        if is_empty(walk) { Err(Conflict) } else { Ok(()) }
    }

    /// Threads each of these cells by the one run that can reach it. Returns the runs that changed.
    fn thread_all(&mut self, lonely: Cells) -> Numbers {
        if is_empty(lonely) {
            return 0;
        }
        self.node.threaded |= lonely;
        let mut changed = NONE;
        for run in bits(self.runs_reaching(lonely).0) {
            let numbers = self.node.numbers(run);
            for cell in bits(whole(self.reaches[run].once & lonely)).map(only) {
                let dropped = thread(&mut self.node.candidates[numbers.clone()], cell);
                changed |= only(run) & !if_empty(dropped);
            }
        }
        whole(changed)
    }
}

/// Keeps the candidates that lie on a walk from `cell` or to it, and returns the others.
fn thread(run: &mut [Cells], cell: Cells) -> Cells {
    let (mut walk, mut onward) = (NONE, [NONE; LONGEST_RUN]);
    for (cells, onward) in run.iter().zip(&mut onward) {
        walk = *cells & (beside(walk) | cell);
        *onward = walk;
    }
    let (mut walk, mut dropped) = (NONE, NONE);
    for (cells, &onward) in run.iter_mut().zip(&onward).rev() {
        walk = *cells & (beside(walk) | cell);
        dropped |= *cells & !(walk | onward);
        *cells = walk | onward;
    }
    dropped
}
