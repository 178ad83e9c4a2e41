//! The adapter to CaDiCaL, a SAT solver, which is the faster choice whenever clauses can say it all.
//!
//! Sums are written out first. Connectivity is not: an answer in several pieces is refused with a
//! cut around each piece, and one with cycles with a cut for each. Then
//! the solver goes on from what it has learnt.

use std::time::Duration;

use super::acyclic::Forest;
use super::connected::OnePiece;
use super::fact::{Assignment, Fact, Test};
use super::formula::{Formula, VARIABLE_BYTES};
use super::inequality::{Inequality, Term};
use super::solver::Solver;
use super::totalizer::{self, Clauses};
use crate::budget::{Limit, Meter};

/// About what CaDiCaL spends on each of these, with the copies that it makes to tidy up.
const CLAUSE_BYTES: usize = 100;
const LITERAL_BYTES: usize = 12;

/// CaDiCaL cannot be stopped while it tidies up its clauses, which takes about this long for a byte.
const TIDYING_NANOSECONDS: u64 = 1;

pub(super) struct Cadical {
    engine: cadical::Solver<Watch>,
    flags: u32,
    /// How many of the flags are the formula's own.
    shown: u32,
    pieces: Vec<OnePiece>,
    forests: Vec<Forest>,
    watch: Watch,
}

/// What CaDiCaL calls while it searches.
#[derive(Clone)]
struct Watch {
    meter: Meter,
    conflicts: u64,
    /// The count at which the question at hand is given up.
    most_conflicts: u64,
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.conflicts >= self.most_conflicts || self.meter.check().is_err()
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

/// Past a limit the clause is dropped, and the meter says why.
fn add_clause(engine: &mut cadical::Solver<Watch>, meter: &mut Meter, clause: &[Fact]) {
    if meter.hold(CLAUSE_BYTES + LITERAL_BYTES * clause.len()).is_ok() {
        engine.add_clause(clause.iter().copied().map(literal));
    }
}

impl Cadical {
    /// `None` if the formula has a wide variable, sizes of pieces, or a sum that is too large to write out.
    pub(super) fn new(formula: &Formula) -> Option<Self> {
        let mut watch =
            Watch { meter: formula.meter.clone(), conflicts: 0, most_conflicts: u64::MAX };
        let fits = |inequality| watch.meter.check().is_err() || totalizer::fits(inequality);
        if !formula.has_only_flags()
            || !formula.measures.is_empty()
            || !formula.inequalities.iter().all(fits)
        {
            return None;
        }
        let flags = formula.variables.len() as u32;
        let mut engine = cadical::Solver::new();
        let copies = formula.pieces.iter().map(OnePiece::bytes);
        let copies = copies.chain(formula.forests.iter().map(Forest::bytes)).sum();
        let (mut pieces, mut forests) = (Vec::new(), Vec::new());
        if watch.meter.hold(copies).is_ok() {
            forests.clone_from(&formula.forests);
            engine.reserve(flags as i32);
            pieces.clone_from(&formula.pieces);
        }
        engine.add_clause([literal(Fact::TRUE)]);
        let mut solver = Self { engine, flags, shown: flags, pieces, forests, watch };
        formula.each_clause(|clause| solver.require(clause));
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
        Ok(self.solve_patiently(assumed, u64::MAX)?.expect("only the meter stops this search"))
    }

    /// `None` if it has no reply after so many conflicts. Each answer that is cut off counts as one.
    pub(super) fn solve_patiently(
        &mut self,
        assumed: &[Fact],
        patience: u64,
    ) -> Result<Option<Option<Assignment>>, Limit> {
        self.watch.most_conflicts = self.watch.conflicts.saturating_add(patience);
        loop {
            match self.satisfy(assumed)? {
                Some(Some(assignment)) if self.cut_off(&assignment)? => {
                    self.watch.most_conflicts = self.watch.most_conflicts.saturating_sub(1);
                    if self.watch.conflicts >= self.watch.most_conflicts {
                        return Ok(None);
                    }
                }
                reply => return Ok(reply),
            }
        }
    }

    /// Adds a clause for each way in which the assignment falls to pieces, or closes a cycle. False if
    /// there is none.
    fn cut_off(&mut self, assignment: &Assignment) -> Result<bool, Limit> {
        let (meter, mut is_cut) = (&mut self.watch.meter, false);
        for piece in &mut self.pieces {
            let size = piece.size();
            meter.work(size)?;
            piece.cuts(assignment, |cut| {
                is_cut = true;
                add_clause(&mut self.engine, meter, cut);
                meter.work(size)
            })?;
        }
        for forest in &self.forests {
            for closer in forest.closers(assignment) {
                let cut: Vec<_> =
                    forest.cycle(closer, assignment).into_iter().map(|it| !it).collect();
                is_cut = true;
                add_clause(&mut self.engine, meter, &cut);
                meter.work(forest.size())?;
            }
        }
        Ok(is_cut)
    }

    /// Whether the proof used this assumption, just after a solve that found nothing.
    pub(super) fn blames(&self, assumption: Fact) -> bool {
        self.engine.failed(literal(assumption))
    }

    /// An assignment that meets the clauses so far, unless the question is given up.
    fn satisfy(&mut self, assumed: &[Fact]) -> Result<Option<Option<Assignment>>, Limit> {
        let meter = &mut self.watch.meter;
        meter.wind_up_in(Duration::from_nanos(TIDYING_NANOSECONDS * meter.bytes() as u64));
        meter.check()?;
        self.engine.set_callbacks(Some(self.watch.clone()));
        let outcome = self.engine.solve_with(assumed.iter().copied().map(literal));
        self.watch.clone_from(self.engine.get_callbacks().expect("they were just set"));
        self.watch.meter.status()?;
        // A variable is read as a positive literal, which is the flag's negation.
        let is_set = |flag| self.engine.value(literal(!Fact::flag(flag))) == Some(false);
        let positions = (0..self.shown).map(|flag| is_set(flag).into());
        Ok(outcome.map(|is_solved| is_solved.then(|| Assignment(positions.collect()))))
    }
}

impl Clauses for Cadical {
    fn flag(&mut self) -> Fact {
        // Past a limit no clause is added, so the flag never reaches CaDiCaL.
        _ = self.watch.meter.hold(VARIABLE_BYTES);
        self.flags += 1;
        Fact::flag(self.flags - 1)
    }

    fn clause(&mut self, facts: &[Fact]) {
        self.require(facts);
    }
}

impl Solver for Cadical {
    fn solve(&mut self) -> Result<Option<Assignment>, Limit> {
        self.solve_assuming(&[])
    }

    fn require(&mut self, clause: &[Fact]) {
        add_clause(&mut self.engine, &mut self.watch.meter, clause);
    }

    fn conflicts(&self) -> u64 {
        self.watch.conflicts
    }
}
