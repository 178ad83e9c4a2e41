//! The linear relaxation: the program with every column continuous, and with every cut that it breaks.
//!
//! No bound rests on HiGHS's word. Its duals, whatever their errors, give a true bound by weak duality,
//! and that sum is done in fractions.

use num::{Signed, Zero};

use super::Milp;
use super::continuous::exact;
use super::highs::{Highs, Settings};
use super::lowering::Lowering;
use super::program::Outcome;
use super::rational::{Optimum, Solved};
use crate::flat::{Flat, Operand};
use crate::instance::{Fraction, fraction};
use crate::record::Halt;

pub(crate) enum Relaxation<'a> {
    Optimal(Box<Vertex<'a>>),
    Infeasible,
    Unbounded,
}

/// The exact optimum of a relaxation.
pub(crate) struct Vertex<'a> {
    lowering: Lowering<'a>,
    optimum: Optimum,
    pub(crate) cost: Fraction,
}

impl Vertex<'_> {
    pub(crate) fn value(&self, operand: Operand) -> Fraction {
        match operand {
            Operand::Whole(atom) => self.lowering.share(atom, &self.optimum.point),
            Operand::Real(real) => self.optimum.point[real].clone(),
        }
    }

    /// What one more unit in the sum of this row of the flat model would add to the cost.
    pub(crate) fn dual(&self, row: usize) -> Fraction {
        let fractions = &self.lowering.fractions;
        let own =
            |(at, scale): &(usize, _)| &self.optimum.duals[*at] * scale / &fractions.cost_scale;
        fractions.places.get(&row).map(own).unwrap_or_default()
    }
}

impl Milp<'_> {
    pub(crate) fn relax<'f>(&mut self, flat: &'f Flat) -> Result<Relaxation<'f>, Halt> {
        let mut lowering = self.lower(flat)?;
        if !lowering.cuts.is_empty() {
            self.separated(&mut lowering)?;
        }
        let lp = lowering.relaxation(0..lowering.program.rows.len())?;
        Ok(match lp.solve(self.budget.beside(lowering.program.meter.bytes()))? {
            Solved::Infeasible(_) => Relaxation::Infeasible,
            Solved::Unbounded { .. } => Relaxation::Unbounded,
            Solved::Optimal(optimum) => {
                let cost = lp.cost.value(&optimum.point) / &lowering.fractions.cost_scale;
                self.note_lp_bound(flat, Some(&cost));
                Relaxation::Optimal(Box::new(Vertex { lowering, optimum, cost }))
            }
        })
    }

    /// No point costs less than this, which is the relaxation's optimum but for rounding.
    pub(super) fn lp_bound(
        &mut self,
        lowering: &mut Lowering<'_>,
    ) -> Result<Option<Fraction>, Halt> {
        let Outcome { duals, bound: Some(_), .. } = self.separated(lowering)? else {
            return Ok(None);
        };
        let rows = &lowering.program.rows;
        // HiGHS gives the change for a unit on the right. One of the wrong sign is taken for zero.
        let dual = |(at, dual): (usize, &f64)| Some((at, exact(-dual)?));
        let counts = |(at, dual): &(usize, Fraction)| {
            dual.is_positive() || rows[*at].is_equation && !dual.is_zero()
        };
        let (tight, duals): (Vec<_>, Vec<_>) =
            duals.iter().enumerate().filter_map(dual).filter(counts).unzip();
        let mut bound = lowering.relaxation(tight)?.bound(&duals);
        // The least error in the reduced cost of an unbounded column leaves no bound at all.
        if bound.is_none() {
            let lp = lowering.relaxation(0..rows.len())?;
            if let Solved::Optimal(optimum) = lp.solve(self.budget)? {
                bound = Some(lp.cost.value(&optimum.point));
            }
        }
        let bound = bound.map(|bound| bound / &lowering.fractions.cost_scale);
        self.note_lp_bound(lowering.flat, bound.as_ref());
        Ok(bound)
    }

    /// Solves the relaxation in floating point, and adds cuts until it breaks none.
    fn separated(&mut self, lowering: &mut Lowering<'_>) -> Result<Outcome, Halt> {
        let (mut highs, settings) =
            (Highs::new(self.budget), Settings { is_relaxed: true, ..self.settings() });
        loop {
            let outcome = highs.solve(&lowering.program, settings);
            match (&outcome.halt, &outcome.point) {
                (Some(limit @ Halt::Limit(_)), _) => return Err(limit.clone()),
                (None, Some(point))
                    if lowering.cuts.separate_fractional(point, &mut lowering.program) => {}
                _ => return Ok(outcome),
            }
        }
    }

    pub(super) fn note_lp_bound(&mut self, flat: &Flat, cost: Option<&Fraction>) {
        let objective = flat.objective.as_ref().filter(|_| self.stats.wants_lp_bound);
        let bound =
            objective.zip(cost).map(|(objective, cost)| fraction::nearest(&objective.at(cost)));
        // To six places, or to six digits if that is more.
        let steps =
            |bound: f64| 10_f64.powi((5.0 - bound.abs().log10().floor()).clamp(6.0, 12.0) as i32);
        self.stats.lp_bound =
            bound.map(|bound| (bound * steps(bound)).round() / steps(bound) + 0.0);
    }
}
