//! The MILP back end: a flat model as rows for HiGHS.
//!
//! [`narrow`] shrinks the domains, [`lowering`] gives the variables columns, and one file for each
//! constraint writes its rows. Cuts and excluded solutions are added between solves.

mod connected;
mod direct;
mod distinct;
mod exclude;
mod export;
mod forests;
mod formulation;
mod graphs;
mod highs;
mod layers;
mod linear;
mod lowering;
mod names;
mod narrow;
mod precision;
mod program;
mod sequence;
mod states;
mod trail;

pub(crate) use direct::{Direct, Terms};
pub(crate) use export::File;
pub use export::FileFormat;
pub use formulation::Formulation;
pub(crate) use formulation::Subject;
pub(crate) use highs::version;
pub(crate) use states::StateGraph;

use rustc_hash::FxHashSet;

use exclude::Exclusions;
use highs::{Method, Outcome};
use lowering::Lowering;
use precision::{WIDE, exact_values, is_safe, too_large};

use crate::budget::Budget;
use crate::flat::{Flat, Progress, Visitor};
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
        let mut seen = FxHashSet::default();
        loop {
            let Outcome { point, halt, .. } = if seen.is_empty() {
                self.solve_first(&mut lowering)?
            } else {
                self.solve(&mut lowering, self.method())?
            };
            let Some(point) = point else { return halt.map_or(Ok(()), Err) };
            let values = exact_values(&lowering, &point)?;
            if !seen
                .insert(flat.decisions.iter().map(|var| values[var.index()]).collect::<Vec<_>>())
            {
                let repeat = Halt::Fault("HiGHS gave a solution that had been cut off".to_owned());
                return Err(if is_safe(&lowering.program) { repeat } else { too_large() });
            }
            if visit(&values).is_break() {
                return Ok(());
            }
            exclusions.exclude(&mut lowering, &point, &values);
            lowering.program.meter.hold(size_of::<i64>() * flat.decisions.len())?;
        }
    }

    /// Finds the cheapest solution. If this is `Ok`, it is proved so, or there is none.
    pub(crate) fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        let mut lowering = self.lower(flat)?;
        let Outcome { point, bound, halt, .. } = self.solve_first(&mut lowering)?;
        let cost = &flat.objective.as_ref().expect("only an objective is optimised").cost;
        // Costs are whole, so a bound rounds up, once the solver's tolerance is allowed for.
        let bound = bound.map(|bound| (bound - 1e-6 * bound.abs().max(1.0)).ceil() as i64);
        let least = lowering.domains.bounds(cost).0;
        progress.bound = bound.max(least.try_into().ok());
        progress.best = point.map(|point| exact_values(&lowering, &point)).transpose()?;
        // The least cost that the domains allow needs no proof from HiGHS.
        let is_least = progress.best.as_ref().is_some_and(|best| cost.value(best) == least);
        if let Some(objective) = flat.objective.as_ref().filter(|_| self.stats.wants_lp_bound) {
            let relaxed = highs::solve(&lowering.program, Method::Relaxed, self.budget).ok();
            let cost =
                relaxed.filter(|relaxed| relaxed.halt.is_none()).and_then(|relaxed| relaxed.bound);
            self.stats.lp_bound =
                cost.map(|cost| (cost * objective.sense.sign() as f64 * 1e6).round() / 1e6 + 0.0);
        }
        halt.filter(|_| !is_least).map_or(Ok(()), Err)
    }

    fn lower<'f>(&mut self, flat: &'f Flat) -> Result<Lowering<'f>, Halt> {
        let lowering = Lowering::new(flat, self.formulation, false, self.budget)?;
        let (program, widest) = (&lowering.program, lowering.program.widest());
        if self.stats.rows + self.stats.columns == 0 {
            (self.stats.rows, self.stats.columns) = (program.rows.len(), program.columns.len());
        }
        if widest > WIDE {
            let warning = format!(
                "a coefficient is as large as {widest}, which strains the precision of HiGHS"
            );
            self.stats.warning = Some(warning);
        }
        Ok(lowering)
    }

    fn method(&self) -> Method {
        if self.stats.without_presolve { Method::WithoutPresolve } else { Method::Usual }
    }

    /// Presolve is where HiGHS goes wrong, so "no solution at all" gets a short second look without it.
    fn solve_first(&mut self, lowering: &mut Lowering<'_>) -> Result<Outcome, Halt> {
        let outcome = self.solve(lowering, self.method())?;
        let is_refuted =
            outcome.point.is_none() && outcome.halt.is_none() && !self.stats.without_presolve;
        let second =
            is_refuted.then(|| highs::solve(&lowering.program, Method::SecondOpinion, self.budget));
        match second {
            Some(Ok(Outcome { point: Some(_), .. })) => {
                self.solve(lowering, Method::WithoutPresolve)
            }
            Some(
                Err(limit @ Halt::Limit(_))
                | Ok(Outcome { halt: Some(limit @ Halt::Limit(_)), .. }),
            ) => Err(limit),
            _ => Ok(outcome),
        }
    }

    /// Solves and adds cuts until a point breaks none, or the budget runs out.
    fn solve(&mut self, lowering: &mut Lowering<'_>, method: Method) -> Result<Outcome, Halt> {
        let mut bound = None;
        loop {
            let mut outcome = highs::solve(&lowering.program, method, self.budget)
                .unwrap_or_else(|halt| Outcome { halt: Some(halt), ..Outcome::default() });
            *self.nodes += outcome.nodes;
            // Fewer cuts make a relaxation, so an earlier round's bound still holds.
            bound = [bound, outcome.bound].into_iter().flatten().reduce(f64::max);
            let was_cut = outcome.point.take_if(|point| lowering.separate(point)).is_some();
            if !was_cut || outcome.halt.is_some() {
                // A contradiction is found without HiGHS.
                let program = &lowering.program;
                let is_believed = program.is_contradictory || is_safe(program);
                let halt = outcome.halt.or_else(|| (!is_believed).then(too_large));
                return Ok(Outcome { bound: bound.filter(|_| is_believed), halt, ..outcome });
            }
        }
    }
}
