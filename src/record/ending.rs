//! Which engine ran, and how it ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::budget::Limit;
use crate::error::Error;

/// The two routes to an answer. They share no solving code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Exact search: the puzzle's tuned solver if it has one, else the general one.
    #[default]
    Search,
    /// A mixed-integer linear program, solved by HiGHS.
    Milp,
}

impl Engine {
    pub(crate) const ALL: [Self; 2] = [Self::Search, Self::Milp];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Milp => "milp",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution, and the model has no objective.
    Solved,
    /// The solution is proved to be the best.
    Optimal,
    /// It is proved that there is no solution.
    Infeasible,
    /// A limit was reached first.
    Unknown,
    /// The instance could not be read or solved. [`Record::reason`] says why.
    Error,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Optimal => "optimal",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why an engine stopped before it had answered everything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The outside solver gave up, so the question stays open as it does at a limit.
    #[error("{0}")]
    GaveUp(String),
    /// The user's mistake.
    #[error(transparent)]
    Mistake(#[from] Error),
    /// Our mistake, such as an answer that the judge refused.
    #[error("{0}; this is a fault in gridwright, so please report it")]
    Fault(String),
}

/// A [`Halt`] in one word, for programs that read results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stopper {
    Time,
    Memory,
    Interrupt,
    Solver,
    Mistake,
    Fault,
}

impl Halt {
    pub(super) fn stopper(&self) -> Stopper {
        match self {
            Self::Limit(Limit::Time) => Stopper::Time,
            Self::Limit(Limit::Memory) => Stopper::Memory,
            Self::Limit(Limit::Interrupt) => Stopper::Interrupt,
            Self::GaveUp(_) => Stopper::Solver,
            Self::Mistake(_) => Stopper::Mistake,
            Self::Fault(_) => Stopper::Fault,
        }
    }
}

impl Stopper {
    /// Whether a question was left open. What was proved until then stands.
    pub(super) fn is_limit(self) -> bool {
        !matches!(self, Self::Mistake | Self::Fault)
    }
}
