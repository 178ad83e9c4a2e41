//! The built-in models, and the tuned solvers that some of them have.

mod crucible;
pub(crate) mod hidato;
mod numberlink;
pub(crate) mod resilience;
pub(crate) mod sokoban;
mod stones;
pub(crate) mod tron;

use std::sync::Arc;

use crate::budget::Budget;
use crate::engine::{Answers, Route};
use crate::error::Error;
use crate::flat::Global;
use crate::input::Notation;
use crate::instance::{Instance, Key, Value};
use crate::milp::Formulation;
use crate::record::{Audit, Grade, Halt, Record, Solution, Step};

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    pub(crate) hooks: Hooks,
}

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
    /// Whether Hidato's generator makes its puzzles.
    pub(crate) generates: bool,
}

pub(crate) type Grader = fn(&Instance, Budget<'_>) -> Result<Grade, Halt>;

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

macro_rules! built_in {
    ($name:literal) => {
        built_in!($name, Hooks::NOTHING)
    };
    ($name:literal, $hooks:expr) => {
        BuiltIn {
            name: $name,
            text: include_str!(concat!("../../models/", $name, ".gw")),
            hooks: $hooks,
        }
    };
}

pub(crate) const BUILT_INS: &[BuiltIn] = &[
    built_in!("hidato", hidato::HOOKS),
    built_in!("sudoku"),
    built_in!("killer"),
    built_in!("suguru"),
    built_in!("binairo"),
    built_in!("kakuro"),
    built_in!("hitori"),
    built_in!("akari"),
    built_in!("starbattle"),
    built_in!("nurikabe"),
    built_in!("slitherlink"),
    built_in!("masyu"),
    built_in!("numberlink", numberlink::HOOKS),
    built_in!("knapsack"),
    built_in!("tsp"),
    built_in!("atsp"),
    built_in!("jobshop"),
    built_in!("longest-path"),
    built_in!("sliding"),
    built_in!("sokoban", sokoban::HOOKS),
    built_in!("crucible", crucible::HOOKS),
    built_in!("stones", stones::HOOKS),
    built_in!("resilience", resilience::HOOKS),
    built_in!("tron", tron::HOOKS),
];

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Result<&'static Self, Error> {
        BUILT_INS.iter().find(|built_in| built_in.name == name).ok_or_else(|| {
            Error::new(format!("there is no built-in model `{name}`"))
                .help("`gridwright models` lists them")
                .suggest(name, BUILT_INS.iter().map(|built_in| built_in.name))
        })
    }

    /// The comment that opens its file.
    pub(crate) fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("# ")
    }
}
