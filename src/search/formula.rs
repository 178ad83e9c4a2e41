//! A flat model in a solver's terms: clauses, and the constraints that could be too many clauses.

use itertools::Itertools;

use super::acyclic::Forest;
use super::connected::OnePiece;
use super::counter::Counters;
use super::distinct::Apart;
use super::fact::{Fact, Int};
use super::inequality::Inequality;
use super::machine::Machine;
use super::sizes::Measure;
use super::tallies::Tallies;
use crate::budget::Meter;

/// What a variable takes, here and in the leaner of the two solvers. Counting that at once stops a
/// formula that neither could hold.
pub(super) const VARIABLE_BYTES: usize = 280;
const FACT_BYTES: usize = 12;
const TERM_BYTES: usize = 56;

/// Facts that are stated together.
pub(super) enum Statement<'a> {
    AtLeastOne(&'a [Fact]),
    AtMostOne(&'a [Fact]),
}

/// Past a limit it drops all that is added, and its meter says why.
pub(super) struct Formula {
    /// Each variable's last position.
    pub(super) variables: Vec<i32>,
    /// The clauses, with `FALSE` after each, and the small groups, with `TRUE` after each.
    facts: Vec<Fact>,
    pub(super) inequalities: Vec<Inequality>,
    pub(super) aparts: Vec<Apart>,
    pub(super) machines: Vec<Machine>,
    pub(super) pieces: Vec<OnePiece>,
    pub(super) forests: Vec<Forest>,
    pub(super) measures: Vec<Measure>,
    /// For each trail in turn, the facts that its points are visited.
    pub(super) visits: Vec<Vec<Fact>>,
    pub(super) counters: Counters,
    pub(super) tallies: Tallies,
    pub(super) meter: Meter,
}

impl Formula {
    pub(super) fn new(meter: Meter) -> Self {
        Self {
            variables: vec![1],
            facts: Vec::new(),
            inequalities: Vec::new(),
            aparts: Vec::new(),
            machines: Vec::new(),
            pieces: Vec::new(),
            forests: Vec::new(),
            measures: Vec::new(),
            visits: Vec::new(),
            counters: Counters::default(),
            tallies: Tallies::default(),
            meter,
        }
    }

    pub(super) fn int(&mut self, last: i32) -> Int {
        if self.meter.hold(VARIABLE_BYTES).is_ok() {
            self.variables.push(last);
        }
        Int { variable: self.variables.len() as u32 - 1, last }
    }

    pub(super) fn flag(&mut self) -> Fact {
        self.int(1).at_least(1)
    }

    pub(super) fn clause(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let start = self.facts.len();
        let mut is_needless = self.meter.work(1).is_err();
        for fact in facts {
            match fact {
                Fact::TRUE => is_needless = true,
                Fact::FALSE => {}
                _ => self.facts.push(fact),
            }
        }
        self.facts.push(Fact::FALSE);
        if is_needless || self.meter.hold(FACT_BYTES * (self.facts.len() - start)).is_err() {
            self.facts.truncate(start);
        }
    }

    /// At most one of a few open facts holds. To most solvers that is a clause for each pair.
    pub(super) fn group(&mut self, open: &[Fact]) {
        if self.meter.hold(FACT_BYTES * open.len().pow(2)).is_ok() {
            self.facts.extend(open.iter().chain([&Fact::TRUE]));
        }
    }

    pub(super) fn inequality(&mut self, inequality: Inequality) {
        if self.meter.hold(size_of::<Inequality>() + TERM_BYTES * inequality.size()).is_ok() {
            self.inequalities.push(inequality);
        }
    }

    pub(super) fn piece(&mut self, piece: OnePiece) {
        if self.meter.hold(piece.bytes()).is_ok() {
            self.pieces.push(piece);
        }
    }

    pub(super) fn forest(&mut self, forest: Forest) {
        if self.meter.hold(forest.bytes()).is_ok() {
            self.forests.push(forest);
        }
    }

    pub(super) fn measure(&mut self, measure: Measure) {
        if self.meter.hold(measure.bytes()).is_ok() {
            self.measures.push(measure);
        }
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        self.facts.split_inclusive(|fact| fact.is_constant()).map(|facts| match facts {
            [open @ .., Fact::TRUE] => Statement::AtMostOne(open),
            _ => Statement::AtLeastOne(&facts[..facts.len() - 1]),
        })
    }

    pub(super) fn each_clause(&self, mut visit: impl FnMut(&[Fact])) {
        for statement in self.statements() {
            match statement {
                Statement::AtLeastOne(facts) => visit(facts),
                Statement::AtMostOne(facts) => {
                    facts.iter().array_combinations().for_each(|[&a, &b]| visit(&[!a, !b]))
                }
            }
        }
    }

    pub(super) fn has_only_flags(&self) -> bool {
        self.variables.iter().all(|&last| last == 1)
    }
}
