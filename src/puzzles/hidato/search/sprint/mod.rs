//! A short search for the puzzles that newspapers print: king's steps, up to 10 rows of 11, and no
//! long run of missing numbers.
//!
//! Such a puzzle is solved and proved unique in a few nodes, so the time goes on branches that the
//! processor guesses wrongly. This search has few of them, and is 1.7 times as fast as
//! [`branch`](super::branch) there. But it learns nothing from its failures and cannot pause, so if
//! its one turn is not enough, the other engines start afresh.
//!
//! Where the [`rules`] stop, it asks which of two runs takes a cell. That leaves the cell to one run
//! on each side, and so to the thread rule.

mod cells;
mod rules;

use cells::{ALL, BITS, Cells, NONE, beside, bits, if_empty, is_empty, only, whole};
use rules::{LONGEST_RUN, Node, Numbers, Reach, Rules};

use super::Puzzle;
use super::ledger::{Engine, Ledger, Stop};

const TICKS_A_NODE: usize = 80;

pub(super) struct Sprint<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    /// The reaches of the runs, as they were before each choice.
    saved: Vec<Reach>,
}

/// One side of a choice: these `numbers`, which are in these `runs`, do not take the cell.
#[derive(Clone, Copy)]
struct Denial {
    numbers: Numbers,
    runs: Numbers,
}

impl<'a> Sprint<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, rules: Rules::EMPTY, saved: Vec::new() }
    }

    fn place_clues(&mut self) {
        let Node { candidates, unplaced, free, .. } = &mut self.rules.node;
        let (mut clues, mut blanks) = (NONE, NONE);
        candidates[..self.puzzle.cells.len() + 2].fill(ALL);
        for (&cell, &clue) in self.puzzle.cells.iter().zip(&self.puzzle.clues) {
            let cell = only(cells::bit(cell));
            candidates[clue as usize % BITS] = cell;
            clues |= only(clue as usize);
            blanks |= cell & Cells::splat(if clue == 0 { !0 } else { 0 });
        }
        (candidates[0], *free, *unplaced) =
            (ALL, blanks, every_number(self.puzzle) & !whole(clues));
    }

    /// A blank shape is a draft however small it is, so the generator's first path never comes from
    /// here. Each seed's puzzles depend on which path that is.
    fn is_draft(&self) -> bool {
        let unplaced = self.rules.node.unplaced;
        let in_long_runs = (0..LONGEST_RUN).fold(unplaced, |runs, _| runs & runs >> 1);
        in_long_runs != 0 || unplaced == every_number(self.puzzle)
    }

    /// Whether consecutive clues touch, which no rule looks at.
    fn clues_touch(&self) -> bool {
        let Node { candidates, unplaced, .. } = &self.rules.node;
        let clues = every_number(self.puzzle) & !unplaced;
        let apart = |clue: usize| candidates[clue] & !beside(candidates[clue - 1]);
        is_empty(bits(clues & clues << 1).map(apart).fold(NONE, |all, one| all | one))
    }

    /// Reports every solution below this node, unless the turn ends first.
    fn search(&mut self, stale: Numbers, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        if !ledger.has_time() {
            return Ok(());
        }
        ledger.count_nodes(1);
        ledger.spend(TICKS_A_NODE)?;
        match self.rules.narrow(stale) {
            Err(_) => Ok(()),
            Ok(()) if self.rules.node.unplaced == 0 => ledger.record(self.solution()),
            Ok(()) => self.branch(ledger),
        }
    }

    fn branch(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        let cell = self.choose();
        let [one, other] = self.sides(cell);
        let (node, height) = (self.rules.node, self.saved.len());
        self.saved.reserve(BITS / 4);
        bits(node.runs()).for_each(|run| self.saved.push(self.rules.reaches[run]));
        self.deny(cell, one, ledger)?;
        self.rules.node = node;
        for (run, reach) in bits(node.runs()).zip(&self.saved[height..]) {
            self.rules.reaches[run] = *reach;
        }
        self.saved.truncate(height);
        self.deny(cell, other, ledger)
    }

    fn deny(&mut self, cell: Cells, denial: Denial, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        bits(denial.numbers).for_each(|number| self.rules.node.candidates[number] &= !cell);
        self.search(denial.runs, ledger)
    }

    /// A cell that just two runs can reach, if there is any, and that the fewest numbers can take.
    fn choose(&self) -> Cells {
        let node = &self.rules.node;
        // The binary digits of a count for each cell.
        let mut digits = [NONE; 4];
        for mut carry in bits(node.unplaced).map(|number| node.candidates[number]) {
            digits.iter_mut().for_each(|digit| (*digit, carry) = (*digit ^ carry, *digit & carry));
        }
        let ([_, two, three], _) = self.rules.demand();
        let wishes = [two, !three, !digits[3], !digits[2], !digits[1], !digits[0]];
        let best =
            wishes.iter().fold(node.free, |best, &wish| best & (wish | if_empty(best & wish)));
        only(whole(best).trailing_zeros() as usize)
    }

    /// The first run that can reach the cell against the others. If there are no others, the first
    /// number that can take it against the rest.
    fn sides(&mut self, cell: Cells) -> [Denial; 2] {
        let (runs, node) = (self.rules.revisit(cell), &self.rules.node);
        let first = runs & runs.wrapping_neg();
        if first != runs {
            return [first, runs - first].map(|runs| Denial { numbers: node.members(runs), runs });
        }
        let numbers = node.members(runs);
        let taker = bits(numbers).find(|&number| !is_empty(node.candidates[number] & cell));
        let taker = 1 << taker.expect("a run's reach comes from its numbers");
        [numbers - taker, taker].map(|numbers| Denial { numbers, runs })
    }

    fn solution(&self) -> Vec<u32> {
        let mut by_bit = [0_u8; BITS];
        for (number, &cell) in (1..).zip(&self.rules.node.candidates[1..=self.puzzle.cells.len()]) {
            by_bit[whole(cell).trailing_zeros() as usize % BITS] = number;
        }
        self.puzzle.cells.iter().map(|&cell| by_bit[cells::bit(cell) % BITS].into()).collect()
    }
}

impl Engine for Sprint<'_> {
    fn take_turn(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        if !cells::fits(self.puzzle) {
            return Ok(());
        }
        self.place_clues();
        if self.is_draft() {
            return Ok(());
        } else if self.clues_touch() {
            self.search(self.rules.node.runs(), ledger)?;
        }
        if ledger.has_time() { Err(Stop::Finished) } else { Ok(()) }
    }
}

fn every_number(puzzle: &Puzzle) -> Numbers {
    (2 << puzzle.cells.len()) - 2
}
