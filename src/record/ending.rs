//! Which engine ran, and how it ended.

use std::fmt;

use crate::budget::Limit;
use crate::error::Error;

/// The two routes to an answer. They share no solving code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// There is a solution, and a way to make it better without end.
    Unbounded,
    /// Only the linear relaxation was solved, as was asked. The objective is a bound.
    Relaxed,
    /// A limit was reached first.
    Unknown,
    /// The instance could not be read or solved. The record's `reason` says why.
    Error,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Optimal => "optimal",
            Self::Infeasible => "infeasible",
            Self::Unbounded => "unbounded",
            Self::Relaxed => "relaxed",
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

/// Why generating, drawing or exporting gave nothing: a limit, or a mistake.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Stopped(pub(crate) Halt);

impl Stopped {
    /// What stopped it.
    pub fn by(&self) -> StoppedBy {
        self.0.stopped_by()
    }

    /// The mistake in the model, an instance or a request, if that is what stopped it.
    pub fn mistake(&self) -> Option<&Error> {
        let Halt::Mistake(error) = &self.0 else { return None };
        Some(error)
    }
}

impl From<Halt> for Stopped {
    fn from(halt: Halt) -> Self {
        Self(halt)
    }
}

impl From<Error> for Stopped {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

/// As `{}`, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string())
    }
}

/// What ended a solve before it had answered everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StoppedBy {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// An `Interrupt`, or Ctrl-C.
    Interrupt,
    /// The engine could prove no more, as when a MILP's numbers are too large to trust.
    Solver,
    /// A mistake in the model or the instance, or one that this engine cannot take.
    Mistake,
    /// A fault in gridwright, such as an answer that the checker refused.
    Fault,
}

impl Halt {
    pub(super) fn stopped_by(&self) -> StoppedBy {
        match self {
            Self::Limit(Limit::Time) => StoppedBy::Time,
            Self::Limit(Limit::Memory) => StoppedBy::Memory,
            Self::Limit(Limit::Interrupt) => StoppedBy::Interrupt,
            Self::GaveUp(_) => StoppedBy::Solver,
            Self::Mistake(_) => StoppedBy::Mistake,
            Self::Fault(_) => StoppedBy::Fault,
        }
    }
}

impl StoppedBy {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupt => "interrupt",
            Self::Solver => "solver",
            Self::Mistake => "mistake",
            Self::Fault => "fault",
        }
    }

    /// Whether a question was left open. What was proved until then stands.
    pub(super) fn is_limit(self) -> bool {
        !matches!(self, Self::Mistake | Self::Fault)
    }
}

impl fmt::Display for StoppedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
