//! A flat model in a solver's terms: clauses, and the constraints that could be too many clauses.

use super::connected::OnePiece;
use super::distinct::Apart;
use super::fact::{Fact, Int};
use super::inequality::Inequality;
use super::solver::Meter;
use super::tallies::Tallies;
use crate::budget::Budget;

/// What is kept here for a variable, and for a fact in a constraint.
const VARIABLE_BYTES: usize = 32;
const FACT_BYTES: usize = 24;

/// Past a limit it drops all that is added, and its meter says why.
pub(super) struct Formula<'a> {
    /// Each variable's last position.
    pub(super) variables: Vec<i32>,
    /// The clauses, with `FALSE` after each.
    facts: Vec<Fact>,
    pub(super) inequalities: Vec<Inequality>,
    pub(super) aparts: Vec<Apart>,
    pub(super) pieces: Vec<OnePiece>,
    pub(super) tallies: Tallies,
    pub(super) meter: Meter<'a>,
}

impl<'a> Formula<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        Self {
            variables: vec![1],
            facts: Vec::new(),
            inequalities: Vec::new(),
            aparts: Vec::new(),
            pieces: Vec::new(),
            tallies: Tallies::default(),
            meter: Meter::new(budget),
        }
    }

    pub(super) fn int(&mut self, last: i32) -> Int {
        if self.meter.allows(VARIABLE_BYTES) {
            self.variables.push(last);
        }
        Int { variable: self.variables.len() as u32 - 1, last }
    }

    pub(super) fn flag(&mut self) -> Fact {
        self.int(1).at_least(1)
    }

    pub(super) fn clause(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let start = self.facts.len();
        self.facts.extend(facts.into_iter().filter(|&fact| fact != Fact::FALSE));
        self.facts.push(Fact::FALSE);
        let clause = &self.facts[start..];
        if clause.contains(&Fact::TRUE) || !self.meter.allows(FACT_BYTES * clause.len()) {
            self.facts.truncate(start);
        }
    }

    pub(super) fn inequality(&mut self, inequality: Inequality) {
        if self.meter.allows(2 * FACT_BYTES * inequality.size()) {
            self.inequalities.push(inequality);
        }
    }

    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Fact]> {
        let clauses = self.facts.split_inclusive(|&fact| fact == Fact::FALSE);
        clauses.map(|clause| &clause[..clause.len() - 1])
    }

    pub(super) fn has_only_flags(&self) -> bool {
        self.variables.iter().all(|&last| last == 1)
    }
}
