//! The MILP back end: a flat model as rows for HiGHS.
//!
//! [`narrow`] shrinks the domains, [`lowering`] gives the variables columns, and one file for each
//! constraint writes its rows. Cuts and excluded solutions are added between solves. [`highs`] finds
//! points, and [`proof`] decides when it is believed that there is none, no other or none better.
//!
//! Real unknowns get [`continuous`] columns, and [`mixed`] solves for them in [`rational`] numbers, as
//! [`relax`] does for the relaxation.

mod carries;
mod connected;
mod continuous;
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
mod implied;
mod layers;
mod linear;
mod lowering;
mod mincut;
mod mixed;
mod names;
mod narrow;
mod precision;
mod program;
mod proof;
mod rational;
mod relax;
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
pub(crate) use mixed::Found;
#[cfg(test)]
pub(crate) use proof::SKIPS_EXACT;
pub(crate) use relax::Relaxation;
pub(crate) use states::StateGraph;

use num::ToPrimitive;
use rustc_hash::FxHashSet;

use exclude::Exclusions;
use highs::Settings;
use lowering::Lowering;
use precision::{WIDE, is_safe, whole_bound};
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

impl<'a> Milp<'a> {
    /// Visits every solution, by cutting off the last one and solving again.
    pub(crate) fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        let (mut lowering, mut exclusions) = (self.lower(flat)?, Exclusions::default());
        let (mut prover, mut seen) = (self.prover(self.budget.unshown()), FxHashSet::default());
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
            exclusions.exclude(&mut lowering, &flat.decisions, &point, &values);
            lowering.program.meter.hold(size_of::<i64>() * flat.decisions.len())?;
        }
    }

    /// Finds the cheapest solution. If this is `Ok`, it is proved so, or there is none.
    pub(crate) fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        let mut lowering = self.lower(flat)?;
        let objective = flat.objective.as_ref().expect("only an objective is optimised");
        // The least cost that the domains allow needs no proof.
        let mut least = lowering.domains.bounds(&objective.cost).0;
        progress.bound = least.try_into().ok();
        // Nor does the relaxation's, which comes first so that it survives a limit.
        if self.stats.wants_lp_bound || !is_safe(&lowering.program) {
            let bound = self.lp_bound(&mut lowering)?;
            least = least.max(bound.and_then(|bound| bound.ceil().to_i128()).unwrap_or(least));
        }
        let mut prover = self.prover(self.budget);
        prover.tighten(&mut lowering.program, &lowering.cuts);
        let Outcome { point, bound, halt, .. } =
            prover.cheapest(&mut lowering.program, &lowering.cuts, least as f64);
        progress.bound = bound.map(whole_bound).max(least.try_into().ok());
        progress.best = point.map(|point| lowering.decode(&point));
        halt.map_or(Ok(()), Err)
    }

    fn lower<'f>(&mut self, flat: &'f Flat) -> Result<Lowering<'f>, Halt> {
        let lowering = Lowering::new(flat, self.formulation, false, self.budget)?;
        let (program, widest) = (&lowering.program, lowering.program.widest());
        if self.stats.rows + self.stats.columns == 0 {
            (self.stats.rows, self.stats.columns) = (program.rows.len(), program.columns.len());
        }
        self.stats.is_narrowed = !flat.is_as_written && !flat.is_pure_lp();
        if widest > WIDE && !flat.is_pure_lp() {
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

    fn prover(&mut self, budget: Budget<'a>) -> Prover<'_> {
        Prover::new(budget, self.settings(), self.nodes)
    }
}
