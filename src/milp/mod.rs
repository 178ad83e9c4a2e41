//! The MILP back end: a flat model as rows for HiGHS.
//!
//! [`narrow`] shrinks the domains, [`lowering`] gives the variables columns, and one file for each
//! constraint writes its rows. Cuts and excluded solutions are added between solves. [`highs`] finds
//! points, and [`proof`] decides when it is believed that there is none, no other or none better.

mod carries;
mod connected;
mod cuts;
mod direct;
mod disjoint;
mod distinct;
mod exact;
mod exclude;
mod export;
mod forests;
mod formulation;
mod graphs;
mod highs;
mod layers;
mod linear;
mod lowering;
mod mincut;
mod names;
mod narrow;
mod precision;
mod program;
mod proof;
mod sequence;
mod states;
mod subtours;
mod trail;

pub(crate) use direct::{Direct, Terms};
pub(crate) use export::File;
pub use export::FileFormat;
pub use formulation::Formulation;
pub(crate) use formulation::Subject;
pub(crate) use highs::version;
#[cfg(test)]
pub(crate) use proof::SKIPS_EXACT;
pub(crate) use states::StateGraph;

use rustc_hash::FxHashSet;

use exclude::Exclusions;
use highs::{Highs, Settings};
use lowering::Lowering;
use precision::WIDE;
use program::Outcome;
use proof::Prover;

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
        let (mut prover, mut seen) = (self.prover(), FxHashSet::default());
        loop {
            let Outcome { point, halt, .. } =
                prover.cheapest(&mut lowering.program, &lowering.cuts, f64::INFINITY);
            let Some(point) = point else { return halt.map_or(Ok(()), Err) };
            let values = lowering.decode(&point);
            let decided: Vec<_> = flat.decisions.iter().map(|var| values[var.index()]).collect();
            if !seen.insert(decided) {
                return Err(Halt::Fault("MILP gave a solution that had been cut off".to_owned()));
            }
            if visit(&values).is_break() {
                return Ok(());
            }
            prover.expects_many |= seen.len() == 2;
            exclusions.exclude(&mut lowering, &point, &values);
            lowering.program.meter.hold(size_of::<i64>() * flat.decisions.len())?;
        }
    }

    /// Finds the cheapest solution. If this is `Ok`, it is proved so, or there is none.
    pub(crate) fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        let mut lowering = self.lower(flat)?;
        let objective = flat.objective.as_ref().expect("only an objective is optimised");
        // The least cost that the domains allow needs no proof.
        let least = lowering.domains.bounds(&objective.cost).0;
        let mut prover = self.prover();
        prover.tighten(&mut lowering.program, &lowering.cuts);
        let Outcome { point, bound, halt, .. } =
            prover.cheapest(&mut lowering.program, &lowering.cuts, least as f64);
        // Costs are whole, so a bound rounds up, once the solver's tolerance is allowed for.
        let bound = bound.map(|bound| (bound - 1e-6 * bound.abs().max(1.0)).ceil() as i64);
        progress.bound = bound.max(least.try_into().ok());
        progress.best = point.map(|point| lowering.decode(&point));
        if self.stats.wants_lp_bound {
            let settings = Settings { is_relaxed: true, ..self.settings() };
            let relaxed = Highs::new(self.budget).solve(&lowering.program, settings);
            let cost = relaxed.bound.filter(|_| relaxed.halt.is_none());
            self.stats.lp_bound =
                cost.map(|cost| (cost * objective.sense.sign() as f64 * 1e6).round() / 1e6 + 0.0);
        }
        halt.map_or(Ok(()), Err)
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

    /// Those of the first run on each question.
    fn settings(&self) -> Settings {
        Settings { without_presolve: self.stats.without_presolve, ..Settings::default() }
    }

    fn prover(&mut self) -> Prover<'_> {
        Prover::new(self.budget, self.settings(), self.nodes)
    }
}
