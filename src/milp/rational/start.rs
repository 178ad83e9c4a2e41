//! The basis from which the exact simplex starts, which HiGHS finds on the nearest doubles.

use super::{Lp, Place, Solved};
use crate::budget::{Budget, Meter};
use crate::flat::Relation;
use crate::milp::continuous::{ends, rounded};
use crate::milp::highs::{Highs, Settings};
use crate::milp::program::{Meaning, Program, Row};
use crate::record::Halt;

impl Lp {
    /// What a term takes in memory, with its fraction.
    pub(in crate::milp) const ENTRY_BYTES: usize = 160;

    /// The answer, whose proof has been checked.
    pub(in crate::milp) fn solve(&self, budget: Budget<'_>) -> Result<Solved, Halt> {
        let mut meter = Meter::new(budget);
        let entries: usize = self.rows.iter().map(|(sum, _)| 1 + sum.terms.len()).sum();
        meter.hold(2 * Self::ENTRY_BYTES * (entries + 2 * self.columns.len()))?;
        let solved = self.solve_from(self.likely_basis(budget, meter.clone())?, &mut meter)?;
        let fault = || Halt::Fault("the proof of a linear program did not hold".to_owned());
        if self.proves(&solved) { Ok(solved) } else { Err(fault()) }
    }

    /// It is empty if HiGHS has none to offer.
    fn likely_basis(&self, budget: Budget<'_>, meter: Meter) -> Result<Vec<Place>, Halt> {
        if self.columns.is_empty() || self.rows.is_empty() && self.cost.terms.is_empty() {
            return Ok(Vec::new());
        }
        let mut program = Program::new(meter);
        for (at, column) in self.columns.iter().enumerate() {
            let [min, max] = ends(column);
            program.column(Meaning::Real(at), min, max, false);
        }
        // Every row is kept, even an empty one, so that the two programs number them alike.
        for (sum, relation) in &self.rows {
            let (sum, is_equation) = (rounded(sum), *relation == Relation::Zero);
            program.entries += sum.terms.len();
            let (terms, limit) = (sum.terms, -sum.constant);
            program.rows.push(Row { origin: 0, family: "", terms, is_equation, limit });
        }
        program.cost = rounded(&self.cost);
        let (mut highs, usual) =
            (Highs::new(budget), Settings { wants_basis: true, ..Settings::default() });
        let mut outcome = highs.solve(&program, usual);
        if outcome.bound.is_none() {
            // With no optimum, the primal simplex ends nearest to the proof that ours looks for.
            outcome = highs
                .solve(&program, Settings { is_primal: true, without_presolve: true, ..usual });
        }
        match outcome.halt {
            Some(limit @ Halt::Limit(_)) => Err(limit),
            _ => Ok(outcome.basis),
        }
    }
}
