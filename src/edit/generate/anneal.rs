//! A board and an answer that the fullest set of clues leaves no doubt about.
//!
//! A random solution of the bare board is given every clue that is true of it, and then scored by how
//! much of it a deduction leaves open. Where some is left, the board or the solution is changed there,
//! and the change is kept unless the score is clearly worse.

use itertools::Itertools;

use super::Setter;
use super::board::Board;
use super::clue::Clued;
use crate::budget::Budget;
use crate::edit::flattened::{Filling, Flattened, Variable};
use crate::error::Error;
use crate::flat::Lit;
use crate::grid::Cell;
use crate::language;
use crate::random::Random;
use crate::record::{Grade, Halt, Solution};
use crate::search::{Inquiry, Reach, Reply};

/// How many boards are drawn for one that has a solution.
const BOARDS: usize = 50;

/// How many changes in a row may fail to give a new best score.
const STAGNATION: usize = 250;

/// A change that leaves up to this many more values open may be kept.
const HEAT: usize = 3;

/// The conflicts that may go into one question of the annealing.
const HASTE: u64 = 300;

/// A board with a solution and all its clues.
pub(super) struct Candidate<'a> {
    pub(super) board: Board<'a>,
    pub(super) clued: Clued<'a>,
    /// The answer as the bare board has it.
    filling: Filling,
    /// Where the deduction has left a variable open, in half cells.
    open: Vec<Option<Cell>>,
    /// The wrong values that it has not ruled out.
    doubt: usize,
}

impl Setter {
    pub(super) fn anneal(
        &self,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Candidate<'_>>, Halt> {
        let first = |_| {
            let Some(board) = Board::new(self, random, budget)? else { return Ok(None) };
            self.develop(board, None, random, budget)
        };
        let Some(mut current) = (0..BOARDS).map(first).find_map(Result::transpose).transpose()?
        else {
            return Ok(None);
        };
        let (mut best, mut stale) = (current.doubt, 0);
        while let Some(&focus) = random.choose(current.open.iter()) {
            if stale == STAGNATION {
                return Ok(None);
            }
            let focus = focus.unwrap_or_else(|| self.anywhere(random));
            let moves_board =
                current.board.can_change() && (!self.has_clues || random.below(2) == 0);
            let board = match moves_board {
                true => current.board.changed(focus, self, random, budget)?,
                false => Some(current.board.clone()),
            };
            let change = Change { filling: &current.filling, focus, is_forced: !moves_board };
            let next = board.map(|board| self.develop(board, Some(change), random, budget));
            let next = next.transpose()?.flatten();
            current = next
                .filter(|it| it.doubt <= current.doubt + random.below(HEAT + 1))
                .unwrap_or(current);
            (best, stale) =
                if current.doubt < best { (current.doubt, 0) } else { (best, stale + 1) };
        }
        Ok(Some(current))
    }

    /// Solves the bare board, writes the clues, and scores them.
    fn develop<'a>(
        &'a self,
        board: Board<'a>,
        change: Option<Change<'_>>,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Candidate<'a>>, Halt> {
        let bare = Flattened::new(&self.bare, &board.draft.instance, budget)?;
        if bare.variables.is_empty() && !board.can_change() {
            return Err(self.hopeless().into());
        }
        let wishes = wishes(&bare, change, random);
        let Some(values) = Inquiry::new(&bare.flat, budget)?.grant(wishes, HASTE)? else {
            let is_hopeless =
                !board.can_change() && change.is_none() && self.has_no_solution(&bare, budget)?;
            return if is_hopeless { Err(self.hopeless().into()) } else { Ok(None) };
        };
        let (filling, answer) = (bare.filling(&values), bare.unknowns.decode(&values));
        let (draft, optional) = self.clue(board.draft.clone(), &answer, random, budget)?;
        let (program, instance) = (&*self.model.program, &draft.instance);
        if let Some(unmet) = language::unmet_requirement(program, instance, budget)? {
            let is_stuck = !board.can_change() && instance.givens() == self.start.givens();
            return if is_stuck { Err(self.stuck(&unmet).into()) } else { Ok(None) };
        } else if language::judge(program, instance, &answer, budget)?.is_err() {
            return Ok(None);
        }
        let full = Flattened::new(program, instance, budget)?;
        let solution = Solution { values: program.present(&answer), ..Solution::default() };
        let (truth, clued) =
            (full.filling_of(&solution), Clued { draft, optional, solution, answer });
        let done = |clued| Candidate { board, clued, filling, open: Vec::new(), doubt: 0 };
        if full.variables.is_empty() {
            return Ok(None);
        } else if self.difficulty.is_none()
            && matches!(full.rival(&truth, HASTE, budget)?, Reply::Core(_))
        {
            return Ok(Some(done(clued)));
        }
        let reach = Reach::to(self.difficulty.unwrap_or(Grade::Hard).longest_trial());
        let Some(deduction) = full.deduce(&truth, &[], reach, budget)? else { return Ok(None) };
        let open = deduction.open.iter().map(|&(var, _)| full.variable(var)?.position()).collect();
        let doubt = deduction.open.iter().map(|(_, values)| values - 1).sum();
        Ok(Some(Candidate { open, doubt, ..done(clued) }))
    }

    fn has_no_solution(&self, bare: &Flattened, budget: Budget<'_>) -> Result<bool, Halt> {
        let reply = Inquiry::new(&bare.flat, budget)?.ask(&[], HASTE)?;
        Ok(matches!(reply, Reply::Core(_)))
    }

    /// Clues are tried one at a time, so a `require` that needs many at once lets none in.
    fn stuck(&self, unmet: &Error) -> Error {
        let (name, unmet) = (self.model.name(), unmet.message());
        Error::new(format!(
            "{name} cannot be generated, since no one clue makes its board valid: {unmet}"
        ))
        .help("give a board with --from, or say how it is drawn with `generate` in the model")
    }

    fn hopeless(&self) -> Error {
        let name = self.model.name();
        match self.is_drafted {
            true => Error::new("this draft has no solution").help("`check` says which clues are at fault"),
            false => Error::new(format!("{name} has no answer on a blank board of this shape, so there is nothing to write clues for"))
                .help("if its clues make the board, no size will do until the model says how with `generate`; otherwise try another size"),
        }
    }
}

/// An earlier solution, and where to depart from it.
#[derive(Clone, Copy)]
struct Change<'a> {
    filling: &'a Filling,
    focus: Cell,
    /// The solution must change, since the board has not.
    is_forced: bool,
}

/// A value for each variable, the dearest wish first: at random, or as before but for near the focus.
fn wishes(bare: &Flattened, change: Option<Change<'_>>, random: &mut Random) -> Vec<Lit> {
    let mut variables = bare.variables.iter().collect_vec();
    random.shuffle(&mut variables);
    let mut any = |variable: &Variable| {
        let domain = bare.flat.domain(variable.var);
        let value = domain.values().nth(random.below(domain.size().min(1 << 16) as usize));
        bare.flat.is(variable.var, value.unwrap_or(domain.min()))
    };
    let Some(Change { filling, focus, is_forced }) = change else {
        return variables.into_iter().map(any).collect();
    };
    let distance = |at: Cell| at.row.abs_diff(focus.row) + at.column.abs_diff(focus.column);
    variables.sort_by_key(|variable| std::cmp::Reverse(variable.position().map(distance)));
    let departure = variables.last().filter(|_| is_forced).and_then(|nearest| {
        let before = bare.as_in(filling, nearest)?;
        Some([!before, any(nearest)])
    });
    let kept = variables.iter().map(|it| bare.as_in(filling, it).unwrap_or_else(|| any(it)));
    departure.into_iter().flatten().chain(kept).collect()
}
