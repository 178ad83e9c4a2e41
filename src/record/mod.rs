//! What a solve can end in.

mod audit;
mod clue;
mod comparison;
mod digest;
mod digits;
mod ending;
mod exact;
mod hint;
mod json;
mod plan;
mod shard;
mod solution;
mod stored;

use std::sync::Arc;
use std::time::Duration;

pub use audit::{Audit, Generated, Grade};
pub(crate) use audit::{Findings, Inference, Marking, Mend, Rating, RuleInstance};
pub(crate) use clue::{Clue, Places};
pub use comparison::{Comparison, Verdict};
pub(crate) use digest::Digest;
pub(crate) use digits::abridged;
pub(crate) use ending::Halt;
pub use ending::{Engine, Status, Stopped, StoppedBy};
pub use exact::Dual;
use exact::Exact;
pub use hint::Hint;
pub(crate) use json::{Changed, Numbered, VERSION};
pub(crate) use plan::Plan;
pub use plan::Step;
pub(crate) use shard::{Shard, Stamp};
pub use solution::Solution;
pub(crate) use stored::Stored;

use crate::error::Error;
use crate::figure::{Illustrator, Layer, Moment};
use crate::instance::Instance;

/// The work that an engine did.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stats {
    pub(crate) time: Duration,
    pub(crate) nodes: u64,
    pub(crate) milp: Option<MilpStats>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MilpStats {
    pub(crate) formulation: String,
    /// The size of the first program, before any cut.
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) solver: &'static str,
    pub(crate) without_presolve: bool,
    pub(crate) wants_lp_bound: bool,
    pub(crate) lp_bound: Option<f64>,
    /// Whether the rules and domains were simplified before they became rows.
    pub(crate) is_narrowed: bool,
    pub(crate) warning: Option<String>,
}

/// What one engine found out about one instance.
///
/// `{}` prints it as `gridwright solve` does, with a picture of the solution. It serializes as one line
/// of `--format jsonl`.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) id: String,
    pub(crate) model: Arc<str>,
    /// Of the model's text, unless it is built in.
    pub(crate) model_hash: Option<Arc<str>>,
    /// What its model shows.
    pub(crate) illustrator: Option<Arc<dyn Illustrator>>,
    pub(crate) engine: Engine,
    /// Absent if the instance could not be read.
    pub(crate) instance: Option<Instance>,
    pub(crate) status: Status,
    pub(crate) halt: Option<Halt>,
    /// Why there is no solution, where that is known.
    pub(crate) refutation: Option<String>,
    pub(crate) solution: Option<Solution>,
    /// A second solution, if one was found.
    pub(crate) rival: Option<Solution>,
    pub(crate) objective: Option<i64>,
    pub(crate) bound: Option<i64>,
    /// Only where there can be fractions. The two above are then its values, if those are whole.
    pub(crate) exact: Option<Box<Exact>>,
    pub(crate) relaxed: Option<Box<Solution>>,
    /// It is there, and empty, from when duals are asked for.
    pub(crate) duals: Option<Vec<Dual>>,
    /// The objective in decimal digits, for a puzzle whose objectives can pass 64 bits.
    pub(crate) digits: Option<Arc<str>>,
    pub(crate) unique: Option<bool>,
    pub(crate) count: Option<Count>,
    /// What a native solver knows of the figures in its solution, for `compare`.
    pub(crate) bounded: Vec<Bounded>,
    pub(crate) stats: Stats,
}

/// A maximum that has been reached at `least`, and is proved to be at most `most`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounded {
    pub(crate) name: &'static str,
    pub(crate) least: i64,
    pub(crate) most: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) found: u64,
    pub(crate) complete: bool,
    /// One more was seen than was asked for.
    pub(crate) is_cut_short: bool,
}

impl Record {
    /// A record that knows nothing yet.
    pub(crate) fn new(id: String, model: Arc<str>, engine: Engine) -> Self {
        Self {
            id,
            model,
            model_hash: None,
            illustrator: None,
            engine,
            instance: None,
            status: Status::Unknown,
            halt: None,
            refutation: None,
            solution: None,
            rival: None,
            objective: None,
            bound: None,
            exact: None,
            relaxed: None,
            duals: None,
            digits: None,
            unique: None,
            count: None,
            bounded: Vec::new(),
            stats: Stats::default(),
        }
    }

    /// Ends the record early. What was proved before a limit stands; after a mistake nothing does.
    pub(crate) fn halted(mut self, halt: Halt) -> Self {
        if !halt.stopped_by().is_limit() {
            let Self { id, model, model_hash, engine, instance, stats, .. } = self;
            let status = Status::Error;
            self = Self { model_hash, instance, stats, status, ..Self::new(id, model, engine) };
        }
        self.halt = Some(halt);
        self
    }

    /// The instance's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The engine that made this record.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// How the solve ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What ended the solve before it had answered everything, if anything did. A limit that comes
    /// after the first solution shows only here: the status is still [`Status::Solved`].
    pub fn stopped_by(&self) -> Option<StoppedBy> {
        self.halt.as_ref().map(Halt::stopped_by)
    }

    /// A sentence: why there is no solution, what limit was reached, or what went wrong.
    pub fn reason(&self) -> Option<String> {
        self.halt.as_ref().map(Halt::to_string).or_else(|| self.refutation.clone())
    }

    /// A solution that the checker has accepted. With [`Status::Unknown`], the best so far.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The objective's value in [`solution`](Self::solution), if it is whole and fits in 64 bits.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// The objective's value in decimal digits, if it is whole, whatever its size.
    pub fn objective_digits(&self) -> Option<String> {
        self.digits.as_deref().map(str::to_owned).or_else(|| Some(self.objective?.to_string()))
    }

    /// No solution is better than this. For one that is not whole, see [`bound_f64`](Self::bound_f64).
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }

    /// Whether the solution is the only one, once that is proved either way. See
    /// `Options::unique`.
    pub fn unique(&self) -> Option<bool> {
        self.unique
    }

    /// How many solutions were found, if a count was asked for.
    pub fn count(&self) -> Option<u64> {
        self.count.map(|count| count.found)
    }

    /// Whether [`count`](Self::count) is all that there are.
    pub fn complete(&self) -> Option<bool> {
        self.count.map(|count| count.complete)
    }

    /// The wall time of the solve, checking included.
    pub fn time(&self) -> Duration {
        self.stats.time
    }

    /// The engine's own count of its work: branches, conflicts, or branch-and-bound nodes.
    pub fn nodes(&self) -> u64 {
        self.stats.nodes
    }

    /// For MILP, the formulation that was used, like `flow`. Where the model's globals have different
    /// ones they are joined by `+`, and a model with no global is `linear`.
    pub fn formulation(&self) -> Option<&str> {
        Some(&self.stats.milp.as_ref()?.formulation)
    }

    /// For MILP, the rows of the program, before any cut.
    pub fn rows(&self) -> Option<usize> {
        Some(self.stats.milp.as_ref()?.rows)
    }

    /// For MILP, the columns of the program.
    pub fn columns(&self) -> Option<usize> {
        Some(self.stats.milp.as_ref()?.columns)
    }

    /// Whether narrowing went into the [`lp_bound`](Self::lp_bound). See `Options::narrow`.
    pub fn narrowed(&self) -> Option<bool> {
        self.stats.milp.as_ref().filter(|milp| milp.wants_lp_bound).map(|milp| milp.is_narrowed)
    }

    /// The optimum of the linear relaxation, in a MILP run with an objective that is part of a
    /// [`Comparison`], or has narrowing off.
    pub fn lp_bound(&self) -> Option<f64> {
        self.stats.milp.as_ref()?.lp_bound
    }

    /// What the model shows of the instance at this moment.
    pub(crate) fn layers(&self, moment: Moment<'_>) -> Vec<Layer> {
        let both = self.illustrator.as_ref().zip(self.instance.as_ref());
        both.map_or_else(Vec::new, |(illustrator, instance)| illustrator.layers(instance, moment))
    }

    /// Whether a limit left a question open.
    pub(crate) fn is_open(&self) -> bool {
        self.stopped_by().is_some_and(StoppedBy::is_limit)
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.halt, Some(Halt::Fault(_)))
    }

    /// The mistake in the model or the instance, if that is why the status is [`Status::Error`].
    pub fn mistake(&self) -> Option<&Error> {
        match &self.halt {
            Some(Halt::Mistake(error)) => Some(error),
            _ => None,
        }
    }

    /// The engine, with its formulation if it has one: `search`, or `milp flow`.
    pub(crate) fn route(&self) -> String {
        match &self.stats.milp {
            Some(milp) if milp.without_presolve => {
                format!("milp {}, no presolve", milp.formulation)
            }
            Some(milp) => format!("milp {}", milp.formulation),
            None => self.engine.name().to_owned(),
        }
    }
}
