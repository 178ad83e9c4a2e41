//! The built-in models, and the tuned solvers that some of them have.

mod catalogue;
mod crucible;
pub(crate) mod hidato;
mod numberlink;
pub(crate) mod resilience;
pub(crate) mod sokoban;
mod stones;
pub(crate) mod tron;

use std::sync::Arc;

pub(crate) use catalogue::{BuiltIn, GROUPS};

use crate::budget::Budget;
use crate::engine::{Answers, Route};
use crate::flat::Global;
use crate::input::Notation;
use crate::instance::{Instance, Key, Value};
use crate::milp::Formulation;
use crate::record::{Audit, Clue, Halt, Inference, Rating, Record, Solution, Step};

/// What a built-in puzzle has that a user's model file has not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hooks {
    pub(crate) solver: Solver,
    /// Those that a native solver gives to MILP, so that `--formulation` applies to it.
    pub(crate) globals: &'static [Global],
    pub(crate) notation: Option<Notation>,
    /// The default for a model of moves whose states are known to be many, or few.
    pub(crate) formulation: Option<Formulation>,
    /// What to add to a plan from any engine, once the judge has accepted it.
    pub(crate) describe: Option<fn(&Instance, &[Step]) -> Extras>,
    /// The answer as text art.
    pub(crate) sketch: Option<fn(&Instance, &Solution) -> String>,
    /// The words that each of these `param`s may be.
    pub(crate) choices: &'static [(&'static str, &'static [&'static str])],
    /// Takes the place of the audit that any model gets.
    pub(crate) audit: Option<Auditor>,
    /// How hard a person would find an instance that is known to be unique.
    pub(crate) grade: Option<Grader>,
    /// The steps by which a person would reach that solution.
    pub(crate) explain: Option<Explainer>,
    /// What all the solutions of a draft have in common, unless that is too much work.
    pub(crate) forced: Option<Forcer>,
    /// Whether Hidato's generator makes its puzzles.
    pub(crate) generates: bool,
}

pub(crate) type Grader = fn(&Instance, Budget<'_>) -> Result<Rating, Halt>;

pub(crate) type Explainer = fn(&Instance, &Solution, Budget<'_>) -> Result<Vec<Inference>, Halt>;

pub(crate) type Forcer = fn(&Instance, &Solution, Budget<'_>) -> Result<Option<Vec<Clue>>, Halt>;

/// Adds its findings to an audit that has the search's record, which a limit may have left open.
pub(crate) type Auditor = fn(&Instance, Option<&Key>, Budget<'_>, &mut Audit) -> Result<(), Halt>;

/// Fields of a solution that stand beside its plan.
pub(crate) type Extras = Vec<(Arc<str>, Value)>;

impl Hooks {
    pub(crate) const NOTHING: Self = Self {
        solver: Solver::General,
        notation: None,
        describe: None,
        sketch: None,
        choices: &[],
        audit: None,
        grade: None,
        explain: None,
        forced: None,
        generates: false,
        formulation: None,
        globals: &[],
    };
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solver {
    /// The engines that serve any model file.
    General,
    /// Takes the place of the general search.
    Search(Tuned),
    /// Takes the place of the general planner.
    Planner(fn(&Instance, Budget<'_>, &mut Effort) -> Result<Planned, Halt>),
    /// The rules are beyond the language, so this runs either engine, checks the answer and fills in
    /// the record. The puzzle's text has only its description and its `given`s.
    Native(fn(&Instance, Route, Budget<'_>, &mut Record) -> Result<(), Halt>),
}

/// How far a planner has come. It is filled in as it goes, so it survives a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) nodes: u64,
    /// No plan costs less.
    pub(crate) bound: Option<i64>,
}

/// What a planner proved. The judge has yet to replay it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Planned {
    Cheapest {
        steps: Vec<Step>,
        cost: i64,
    },
    /// With the reason, where a short argument shows it.
    Impossible(Option<String>),
}

/// A puzzle's own search, which has its own checker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuned {
    /// Offers every checked solution, and counts its nodes.
    pub(crate) search: fn(&Instance, Budget<'_>, &mut u64, &mut dyn Answers) -> Result<(), Halt>,
    /// Says why there is no solution, where a short argument shows it within the budget.
    pub(crate) refute: fn(&Instance, Budget<'_>) -> Option<String>,
}
