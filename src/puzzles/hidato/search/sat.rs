//! The adapter to CaDiCaL: variables, two kinds of constraint, and a search that can pause.
//!
//! With a large formula, CaDiCaL can go for over a second without asking whether to stop, and takes
//! as long to free it. So it does both on another thread, which a limit does not wait for.

use std::collections::VecDeque;
use std::ops::Not;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::budget::{Budget, Interrupt, Limit};

/// What CaDiCaL was measured to spend on each of these at its peak, which is when it collects garbage
/// by copying its clauses.
const VARIABLE_BYTES: usize = 250;
const CLAUSE_BYTES: usize = 120;
const LITERAL_BYTES: usize = 8;

/// It keeps about this many learned clauses, times the square root of its conflicts.
const KEPT: usize = 50;

/// A smaller formula is freed in a few milliseconds.
const LARGE_BYTES: usize = 16 << 20;

/// How often the wait for a verdict looks at the budget.
const GLANCE: Duration = Duration::from_millis(10);

const ENDED: &str = "a limit ends the use of a solver";

/// A variable, or its negation.
#[derive(Clone, Copy)]
pub(super) struct Literal(i32);

impl Literal {
    /// The variable that was made `offset` places after this one.
    pub(super) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as i32)
    }
}

impl Not for Literal {
    type Output = Self;
    fn not(self) -> Self {
        Self(-self.0)
    }
}

pub(super) enum Verdict {
    Satisfied,
    Unsatisfiable,
    Undecided,
}

pub(super) struct Solver {
    /// Gone while it searches, and for good once a limit has cut a search short.
    cadical: Option<cadical::Solver<Watch>>,
    variables: i32,
    /// Of the formula, without what is learned.
    bytes: usize,
    learned: Learned,
}

/// The clauses that have been learned, one for each conflict, and their literals.
#[derive(Clone, Copy, Default)]
struct Learned {
    clauses: usize,
    literals: usize,
}

/// What CaDiCaL calls while it searches.
struct Watch {
    stop: Interrupt,
    learned: Learned,
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.stop.is_triggered()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[i32]) {
        self.learned.clauses += 1;
        self.learned.literals += clause.len();
    }
}

impl Solver {
    pub(super) fn new() -> Self {
        // Without preprocessing, it takes about a sixth less time on these formulas.
        let cadical = cadical::Solver::with_config("plain").expect("CaDiCaL has this preset");
        Self { cadical: Some(cadical), variables: 0, bytes: 0, learned: Learned::default() }
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let Learned { clauses, literals } = self.learned;
        let each = CLAUSE_BYTES + LITERAL_BYTES * literals / clauses.max(1);
        self.bytes + each * clauses.min(KEPT * clauses.isqrt())
    }

    /// Makes `count` variables in a row, and returns the first.
    pub(super) fn variables(&mut self, count: usize) -> Literal {
        let first = Literal(self.variables + 1);
        self.variables += count as i32;
        self.bytes += count * VARIABLE_BYTES;
        first
    }

    pub(super) fn at_least_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.bytes += CLAUSE_BYTES;
        let literals = literals.into_iter().inspect(|_| self.bytes += LITERAL_BYTES);
        self.cadical.as_mut().expect(ENDED).add_clause(literals.map(|literal| literal.0));
    }

    /// Pair by pair while the list is short. A long list gives up four literals for a new
    /// variable, which is true if any of them is.
    pub(super) fn at_most_one(&mut self, literals: &[Literal]) {
        let mut rest = VecDeque::from(literals.to_vec());
        while rest.len() > 6 {
            let any = self.variables(1);
            let group: Vec<_> = rest.drain(..4).chain([!any]).collect();
            self.no_two(&group);
            rest.push_back(any);
        }
        self.no_two(rest.make_contiguous());
    }

    fn no_two(&mut self, literals: &[Literal]) {
        for (at, &one) in literals.iter().enumerate() {
            literals[..at].iter().for_each(|&other| self.at_least_one([!one, !other]));
        }
    }

    /// Searches for up to `conflicts` conflicts. Returns the verdict and how many there were.
    pub(super) fn solve(
        &mut self,
        conflicts: u64,
        budget: Budget<'_>,
    ) -> Result<(Verdict, u64), Limit> {
        budget.check()?;
        let (mut cadical, stop) = (self.cadical.take().expect(ENDED), Interrupt::default());
        let limit = i32::try_from(conflicts).unwrap_or(i32::MAX);
        cadical.set_limit("conflicts", limit).expect("CaDiCaL has this limit");
        cadical.set_callbacks(Some(Watch { stop: stop.clone(), learned: self.learned }));
        let (sender, receiver) = mpsc::channel();
        let search = move || drop(sender.send((cadical.solve(), cadical)));
        thread::Builder::new().spawn(search).map_err(|_| Limit::Memory)?;
        let (outcome, cadical) = loop {
            match receiver.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => budget.check().inspect_err(|_| stop.trigger())?,
                received => break received.expect("the search ends with a verdict"),
            }
        };
        let verdict = match outcome {
            Some(true) => Verdict::Satisfied,
            Some(false) => Verdict::Unsatisfiable,
            None => Verdict::Undecided,
        };
        let watch = self.cadical.insert(cadical).get_callbacks().expect("the watch was set");
        let before = std::mem::replace(&mut self.learned, watch.learned);
        Ok((verdict, (self.learned.clauses - before.clauses) as u64))
    }

    /// The literal's value, just after the verdict `Satisfied`.
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.cadical.as_ref().expect(ENDED).value(literal.0) == Some(true)
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        if self.bytes() > LARGE_BYTES
            && let Some(cadical) = self.cadical.take()
        {
            // If no thread can be had, it is freed here.
            let _ = thread::Builder::new().spawn(move || drop(cadical));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    /// One pigeon more than there are holes, which takes clause learning exponential time.
    fn pigeons(holes: usize) -> Solver {
        let mut solver = Solver::new();
        let rows: Vec<_> = (0..=holes).map(|_| solver.variables(holes)).collect();
        rows.iter().for_each(|row| solver.at_least_one((0..holes).map(|hole| row.plus(hole))));
        for hole in 0..holes {
            solver.at_most_one(&rows.iter().map(|row| row.plus(hole)).collect::<Vec<_>>());
        }
        solver
    }

    #[test]
    fn a_search_goes_on_after_a_pause_and_what_it_learns_is_counted() {
        let mut solver = pigeons(6);
        let before = solver.bytes();
        assert!(matches!(solver.solve(10, Budget::UNLIMITED), Ok((Verdict::Undecided, 1..))));
        assert!(solver.bytes() > before);
        let ending = solver.solve(u64::MAX, Budget::UNLIMITED);
        assert!(matches!(ending, Ok((Verdict::Unsatisfiable, _))));
    }

    #[test]
    fn a_limit_during_a_search_is_no_verdict() {
        let mut solver = pigeons(30);
        let hurried = Budget::new(Instant::now(), Some(3 * GLANCE), usize::MAX, None);
        assert!(matches!(solver.solve(u64::MAX, hurried), Err(Limit::Time)));
    }
}
