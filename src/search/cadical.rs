//! The adapter to CaDiCaL, a SAT solver, which is the faster choice whenever clauses can say it all.
//!
//! Sums are written out first. Connectivity is not: an answer in several pieces is refused with a
//! cut around each piece, and the solver goes on from what it has learnt.

use super::connected::OnePiece;
use super::fact::{Assignment, Fact, Test};
use super::formula::Formula;
use super::inequality::{Inequality, Term};
use super::solver::{Meter, Solver};
use super::totalizer::{self, Clauses};
use crate::budget::Limit;

/// About what CaDiCaL spends on each of these.
const FLAG_BYTES: usize = 250;
const CLAUSE_BYTES: usize = 80;

pub(super) struct Cadical<'a> {
    engine: cadical::Solver<Watch<'a>>,
    flags: u32,
    /// How many of the flags are the formula's own.
    shown: u32,
    pieces: Vec<OnePiece>,
    watch: Watch<'a>,
}

/// What CaDiCaL calls while it searches.
#[derive(Clone, Copy)]
struct Watch<'a> {
    meter: Meter<'a>,
    conflicts: u64,
}

impl cadical::Callbacks for Watch<'_> {
    fn terminate(&mut self) -> bool {
        self.meter.check().is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.conflicts += 1;
    }
}

/// CaDiCaL tries true first, and in a puzzle most flags are false. So a flag is a negative literal.
fn literal(fact: Fact) -> i32 {
    let variable = fact.variable as i32 + 1;
    if fact.test == Test::Above { -variable } else { variable }
}

impl<'a> Cadical<'a> {
    /// `None` if the formula has a wide variable or a sum that is too large to write out.
    pub(super) fn new(formula: &Formula<'a>) -> Option<Self> {
        let mut watch = Watch { meter: formula.meter, conflicts: 0 };
        let fits = |inequality| watch.meter.check().is_err() || totalizer::fits(inequality);
        if !formula.has_only_flags() || !formula.inequalities.iter().all(fits) {
            return None;
        }
        let flags = formula.variables.len() as u32;
        let mut engine = cadical::Solver::new();
        if watch.meter.allows(FLAG_BYTES * formula.variables.len()) {
            engine.reserve(flags as i32);
        }
        engine.add_clause([literal(Fact::TRUE)]);
        let mut solver =
            Self { engine, flags, shown: flags, pieces: formula.pieces.clone(), watch };
        formula.clauses().for_each(|clause| solver.require(clause));
        for inequality in &formula.inequalities {
            if solver.watch.meter.status().is_ok() {
                totalizer::write(&mut solver, inequality);
            }
        }
        Some(solver)
    }

    /// A solution in which the terms add up to at most `limit`. The limit lapses afterwards.
    pub(super) fn solve_within(
        &mut self,
        terms: &[Term],
        limit: i64,
    ) -> Result<Option<Assignment>, Limit> {
        let guard = self.flag();
        totalizer::write(self, &Inequality::new(guard, terms.to_vec(), limit));
        let answer = self.solve_assuming(&[guard])?;
        self.require(&[!guard]);
        Ok(answer)
    }

    pub(super) fn solve_assuming(&mut self, assumed: &[Fact]) -> Result<Option<Assignment>, Limit> {
        while let Some(assignment) = self.satisfy(assumed)? {
            let cuts: Vec<_> =
                self.pieces.iter_mut().flat_map(|piece| piece.cuts(&assignment)).collect();
            if cuts.is_empty() {
                return Ok(Some(assignment));
            }
            cuts.iter().for_each(|cut| self.require(cut));
        }
        Ok(None)
    }

    /// Whether the proof used this assumption, just after a solve that found nothing.
    pub(super) fn blames(&self, assumption: Fact) -> bool {
        self.engine.failed(literal(assumption))
    }

    /// An assignment that meets the clauses so far.
    fn satisfy(&mut self, assumed: &[Fact]) -> Result<Option<Assignment>, Limit> {
        self.watch.meter.check()?;
        self.engine.set_callbacks(Some(self.watch));
        let outcome = self.engine.solve_with(assumed.iter().copied().map(literal));
        self.watch = *self.engine.get_callbacks().expect("they were just set");
        self.watch.meter.status()?;
        // A variable is read as a positive literal, which is the flag's negation.
        let is_set = |flag| self.engine.value(literal(!Fact::flag(flag))) == Some(false);
        let positions = (0..self.shown).map(|flag| is_set(flag).into());
        Ok(outcome.expect("only the meter stops a search").then(|| Assignment(positions.collect())))
    }
}

impl Clauses for Cadical<'_> {
    fn flag(&mut self) -> Fact {
        self.watch.meter.allows(FLAG_BYTES);
        self.flags += 1;
        Fact::flag(self.flags - 1)
    }

    fn clause(&mut self, facts: &[Fact]) {
        self.require(facts);
    }
}

impl Solver for Cadical<'_> {
    fn solve(&mut self) -> Result<Option<Assignment>, Limit> {
        self.solve_assuming(&[])
    }

    fn require(&mut self, clause: &[Fact]) {
        if self.watch.meter.allows(CLAUSE_BYTES + size_of::<i32>() * clause.len()) {
            self.engine.add_clause(clause.iter().copied().map(literal));
        }
    }

    fn conflicts(&self) -> u64 {
        self.watch.conflicts
    }
}
