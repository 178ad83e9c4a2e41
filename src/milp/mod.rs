//! The MILP back end: a flat model as rows for HiGHS.
//!
//! [`narrow`] shrinks the domains, [`lowering`] gives the variables columns, and one file for each
//! constraint writes its rows. Cuts and excluded solutions are added between solves.

mod connected;
mod distinct;
mod exclude;
mod export;
mod formulation;
mod graphs;
mod highs;
mod layers;
mod linear;
mod lowering;
mod names;
mod narrow;
mod program;
mod sequence;
mod trail;

pub(crate) use export::{FileFormat, export};
pub use formulation::Formulation;
pub(crate) use highs::version;

use exclude::Exclusions;
use highs::{Method, Outcome, WIDE};
use lowering::Lowering;

use crate::budget::Budget;
use crate::flat::{Constraint, Flat, Progress, Relation, Visitor};
use crate::record::{Halt, MilpStats};

/// One MILP run on one instance.
pub(crate) struct Milp<'a> {
    pub(crate) formulation: Option<Formulation>,

    pub(crate) budget: Budget<'a>,
    /// Its `without_presolve` and `wants_lp_bound` are obeyed.
    pub(crate) stats: &'a mut MilpStats,
    pub(crate) nodes: &'a mut u64,
}

impl Milp<'_> {
    /// Visits every solution, by cutting off the last one and solving again.
    pub(crate) fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        let (mut lowering, mut exclusions) = (self.lower(flat)?, Exclusions::default());
        loop {
            let Outcome { point, halt, .. } = self.solve(&mut lowering)?;
            let Some(point) = point else { return halt.map_or(Ok(()), Err) };
            let values = exact_values(&lowering, &point)?;
            if visit(&values).is_break() {
                return Ok(());
            }
            exclusions.exclude(&mut lowering, &point, &values);
            lowering.check_budget()?;
        }
    }

    /// Finds the cheapest solution. If this is `Ok`, it is proved so, or there is none.
    pub(crate) fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        let mut lowering = self.lower(flat)?;
        let Outcome { point, bound, halt, .. } = self.solve(&mut lowering)?;
        // Costs are whole, so a bound rounds up, once the solver's tolerance is allowed for.
        progress.bound = bound.map(|bound| (bound - 1e-6 * bound.abs().max(1.0)).ceil() as i64);
        progress.best = point.map(|point| exact_values(&lowering, &point)).transpose()?;
        if let Some(objective) = flat.objective.as_ref().filter(|_| self.stats.wants_lp_bound) {
            let relaxed = highs::solve(&lowering.program, Method::Relaxed, self.budget).ok();
            let cost =
                relaxed.filter(|relaxed| relaxed.halt.is_none()).and_then(|relaxed| relaxed.bound);
            self.stats.lp_bound =
                cost.map(|cost| (cost * objective.sense.sign() as f64 * 1e6).round() / 1e6 + 0.0);
        }
        halt.map_or(Ok(()), Err)
    }

    fn lower<'f>(&mut self, flat: &'f Flat) -> Result<Lowering<'f>, Halt>
    where
        Self: 'f,
    {
        let lowering = Lowering::new(flat, self.formulation, false, self.budget)?;
        let (program, widest) = (&lowering.program, lowering.program.widest());
        if self.stats.rows + self.stats.columns == 0 {
            (self.stats.rows, self.stats.columns) = (program.rows.len(), program.columns.len());
        }
        if widest > WIDE {
            let warning =
                format!("a coefficient is as large as {widest}, so HiGHS may miss solutions");
            self.stats.warning = Some(warning);
        }
        Ok(lowering)
    }

    /// Solves and adds cuts until a point breaks none, or the budget runs out.
    fn solve(&mut self, lowering: &mut Lowering<'_>) -> Result<Outcome, Halt> {
        let method =
            if self.stats.without_presolve { Method::WithoutPresolve } else { Method::Usual };
        let mut bound = None;
        loop {
            let mut outcome = highs::solve(&lowering.program, method, self.budget)
                .unwrap_or_else(|halt| Outcome { halt: Some(halt), ..Outcome::default() });
            *self.nodes += outcome.nodes;
            // Fewer cuts make a relaxation, so an earlier round's bound still holds.
            bound = [bound, outcome.bound].into_iter().flatten().reduce(f64::max);
            let was_cut = outcome.point.take_if(|point| lowering.separate(point)).is_some();
            if !was_cut || outcome.halt.is_some() {
                return Ok(Outcome { bound, ..outcome });
            }
            self.budget.afford(lowering.program.bytes())?;
        }
    }
}

/// The variables' values at a point. Where coefficients are wide, rounding can break a row that held
/// within the solver's tolerance; that leaves the question open, and is nobody's fault.
fn exact_values(lowering: &Lowering<'_>, point: &[f64]) -> Result<Vec<i64>, Halt> {
    let values = lowering.decode(point);
    let is_broken = |(constraint, _): &(Constraint, usize)| match constraint {
        Constraint::Linear { when, sum, relation } => {
            let value = sum.value(&values);
            when.holds(&values) && (value > 0 || value < 0 && *relation == Relation::Zero)
        }
        _ => false,
    };
    if lowering.program.widest() > WIDE && lowering.flat.constraints.iter().any(is_broken) {
        return Err(Halt::GaveUp(
            "the numbers are too large for HiGHS to give an exact answer".to_owned(),
        ));
    }
    Ok(values)
}
