//! One instance: choose the engine, judge its answers, and compare engines.

mod compare;
#[cfg(test)]
mod crosscheck;
mod evidence;
mod export;
mod issue;
mod listing;
mod model;
mod options;
mod rivals;
mod trial;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub use listing::Listing;
pub use model::Model;
pub use options::Options;

use crate::budget::Budget;
use crate::engine::{Route, Tally, constraints, plans};
use crate::error::Error;
use crate::input::Unreadable;
use crate::instance::Instance;
use crate::milp::{self, Formulation};
use crate::puzzles::{Effort, Planned, Solver};
use crate::record::{Engine, Halt, MilpStats, Record, Status};

/// Why an instance has nothing to show.
pub(crate) struct Failure {
    pub(crate) id: String,
    pub(crate) halt: Halt,
}

impl From<Unreadable> for Failure {
    fn from(Unreadable { id, error }: Unreadable) -> Self {
        Self { id, halt: error.into() }
    }
}

/// Turns a panic in `part` of the work into a fault of this instance only.
pub(crate) fn guarded<T>(part: &str, work: impl FnOnce() -> T) -> Result<T, Halt> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Halt::Fault(format!("{part} crashed")))
}

impl Model {
    /// Solves the instance with the engine that the options name.
    ///
    /// Every ending is a [`Status`] of the record, so this neither fails nor panics.
    pub fn solve(&self, instance: &Instance, options: &Options) -> Record {
        let route = Route::new(self.engine(options), options.formulation);
        self.run(
            instance,
            options,
            Route { is_relaxed: options.relaxes, wants_duals: options.wants_duals, ..route },
        )
    }

    /// The engine that [`solve`](Self::solve) uses.
    pub(crate) fn engine(&self, options: &Options) -> Engine {
        match options.engine {
            _ if options.relaxes || options.wants_duals => Engine::Milp,
            None if self.program.has_reals() => Engine::Milp,
            named => named.unwrap_or_default(),
        }
    }

    /// The record of an instance that could not be read, or whose result could not be written.
    pub(crate) fn failure(&self, Failure { id, halt }: Failure, engine: Engine) -> Record {
        self.record(id, engine).halted(halt)
    }

    fn record(&self, id: String, engine: Engine) -> Record {
        let (model_hash, illustrator) = (self.hash.clone(), Some(self.illustrator()));
        Record { model_hash, illustrator, ..Record::new(id, self.name.clone(), engine) }
    }

    fn run(&self, instance: &Instance, options: &Options, route: Route) -> Record {
        let start = Instant::now();
        let is_as_written = !options.narrows || route.is_relaxed || route.wants_duals;
        let route =
            Route { is_as_written, wants_lp_bound: route.wants_lp_bound || is_as_written, ..route };
        let mut record = self.record(instance.id().to_owned(), route.engine);
        record.instance = Some(instance.clone());
        record.stats.milp = (route.engine == Engine::Milp).then(|| MilpStats {
            formulation: Formulation::label(route.formulation, &self.subjects()),
            solver: milp::version(),
            without_presolve: route.without_presolve,
            wants_lp_bound: route.wants_lp_bound,
            is_narrowed: true,
            ..MilpStats::default()
        });
        let ending =
            guarded("the engine", || self.answer(instance, options, route, start, &mut record))
                .flatten();
        record.stats.time = start.elapsed();
        options.unless_interrupted(ending).err().into_iter().fold(record, Record::halted)
    }

    fn answer(
        &self,
        instance: &Instance,
        options: &Options,
        route: Route,
        start: Instant,
        record: &mut Record,
    ) -> Result<(), Halt> {
        self.admit(instance)?;
        let budget = options.budget(start);
        self.require(instance, budget)?;
        if (route.is_relaxed || route.wants_duals) && (self.has_moves() || self.is_native()) {
            let cause = format!("{} has no rules of its own to relax", self.name);
            return Err(Error::new(cause)
                .help("--relax and --duals need a model of `find`s and `rule`s")
                .into());
        }
        let mut tally = Tally::new(options.unique, options.count.map(u64::from));
        let tuned = match self.hooks.solver {
            Solver::Native(solve) => return solve(instance, route, budget, record),
            _ if self.has_moves() => return self.plan(instance, options, route, budget, record),
            Solver::Search(tuned) => Some(tuned),
            Solver::General | Solver::Planner(_) => None,
        };
        let ending = match tuned.filter(|_| route.engine == Engine::Search) {
            Some(tuned) => (tuned.search)(instance, budget, &mut record.stats.nodes, &mut tally),
            None => constraints::solve(&self.program, instance, route, budget, &mut tally, record),
        };
        tally.conclude(ending, &self.program, instance, record)?;
        if record.status == Status::Infeasible {
            record.refutation = tuned.and_then(|tuned| (tuned.refute)(instance, budget));
        }
        Ok(())
    }

    fn plan(
        &self,
        instance: &Instance,
        options: &Options,
        route: Route,
        budget: Budget<'_>,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let task = plans::Task { program: &self.program, instance, budget };
        let ending = match (self.hooks.solver, route.engine) {
            (Solver::Planner(planner), Engine::Search) => {
                let mut effort = Effort::default();
                let planned = planner(instance, budget, &mut effort);
                (record.stats.nodes, record.bound) = (effort.nodes, effort.bound);
                let cheapest = match planned? {
                    Planned::Cheapest { steps, cost } => Some((steps, cost)),
                    Planned::Impossible(reason) => {
                        record.refutation = reason;
                        None
                    }
                };
                task.conclude(cheapest, Ok(()), record)
            }
            _ => {
                let formulation = route.formulation.or(self.hooks.formulation);
                task.solve(Route { formulation, ..route }, options.horizon, record)
            }
        };
        if let Some((describe, solution)) = self.hooks.describe.zip(record.solution.as_mut()) {
            solution.values = describe(instance, solution.plan().unwrap_or_default());
        }
        ending
    }
}
