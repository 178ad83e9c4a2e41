//! The adapter to CaDiCaL: variables, two kinds of constraint, and a search that can pause.

use std::collections::VecDeque;
use std::ops::Not;

use crate::budget::{Budget, Limit};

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

pub(super) struct Solver<'a> {
    cadical: cadical::Solver<Watch<'a>>,
    budget: Budget<'a>,
    variables: i32,
}

/// Stops the solver when the budget runs out, and counts what it learns.
struct Watch<'a> {
    budget: Budget<'a>,
    learned: u64,
}

impl cadical::Callbacks for Watch<'_> {
    fn terminate(&mut self) -> bool {
        self.budget.check().is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _clause: &[i32]) {
        self.learned += 1;
    }
}

impl<'a> Solver<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        // Without preprocessing, it takes about a sixth less time on these formulas.
        let mut cadical = cadical::Solver::with_config("plain").expect("CaDiCaL has this preset");
        cadical.set_callbacks(Some(Watch { budget, learned: 0 }));
        Self { cadical, budget, variables: 0 }
    }

    /// Makes `count` variables in a row, and returns the first.
    pub(super) fn variables(&mut self, count: usize) -> Literal {
        let first = Literal(self.variables + 1);
        self.variables += count as i32;
        first
    }

    pub(super) fn at_least_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.cadical.add_clause(literals.into_iter().map(|literal| literal.0));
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
    pub(super) fn solve(&mut self, conflicts: u64) -> Result<(Verdict, u64), Limit> {
        let limit = i32::try_from(conflicts).unwrap_or(i32::MAX);
        self.cadical.set_limit("conflicts", limit).expect("CaDiCaL has this limit");
        let verdict = match self.cadical.solve() {
            Some(true) => Verdict::Satisfied,
            Some(false) => Verdict::Unsatisfiable,
            None => self.budget.check().map(|()| Verdict::Undecided)?,
        };
        let watch = self.cadical.get_callbacks().expect("the watch was set");
        Ok((verdict, std::mem::take(&mut watch.learned)))
    }

    /// The literal's value, just after the verdict `Satisfied`.
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.cadical.value(literal.0) == Some(true)
    }
}
