//! The ways to write each global, and a model of moves, as rows.

use std::fmt;

use itertools::Itertools;

use crate::error::Error;
use crate::flat::Global;

/// A way to write a global constraint, or a model of moves, as rows of a MILP.
///
/// It applies to each global that has it. The others keep their default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Formulation {
    /// A binary for each place and value.
    Assignment,
    /// Degree rows, with subtour and connectivity cuts added between solves.
    Cuts,
    /// One commodity that flows from a root to every point.
    Flow,
    /// The order variables of Miller, Tucker and Zemlin.
    Mtz,
    /// For a model of moves: a least-cost flow through the reachable states.
    Graph,
    /// For a model of moves: one layer of unknowns for each move.
    Unrolled,
    /// A binary for the order of each two tasks, with a big-M.
    Order,
    /// A binary for each task and starting time.
    Time,
}

/// A part of a model that has formulations to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Global(Global),
    Moves,
}

impl Formulation {
    pub(crate) const ALL: [Self; 8] = [
        Self::Assignment,
        Self::Cuts,
        Self::Flow,
        Self::Mtz,
        Self::Order,
        Self::Time,
        Self::Graph,
        Self::Unrolled,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Assignment => "assignment",
            Self::Cuts => "cuts",
            Self::Flow => "flow",
            Self::Mtz => "mtz",
            Self::Order => "order",
            Self::Time => "time",
            Self::Graph => "graph",
            Self::Unrolled => "unrolled",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, Error> {
        let names = Self::ALL.map(Self::name);
        Self::ALL.into_iter().find(|formulation| formulation.name() == name).ok_or_else(|| {
            Error::new(format!("there is no formulation `{name}`"))
                .help(format!("choose from {}", names.join(", ")))
                .suggest(name, names)
        })
    }

    /// The default first.
    fn of(subject: Subject) -> &'static [Self] {
        match subject {
            Subject::Global(Global::Distinct) => &[Self::Assignment],
            Subject::Global(Global::Sequence) => &[Self::Assignment, Self::Flow, Self::Mtz],
            Subject::Global(Global::Path | Global::Loop | Global::Circuit) => {
                &[Self::Cuts, Self::Flow, Self::Mtz]
            }
            Subject::Global(Global::Connected | Global::Acyclic) => &[Self::Cuts, Self::Flow],
            Subject::Global(Global::Disjoint) => &[Self::Order, Self::Time],
            Subject::Moves => &[Self::Graph, Self::Unrolled],
        }
    }

    /// The one that `subject` gets when `wanted` is asked for.
    pub(super) fn chosen(wanted: Option<Self>, subject: Subject) -> Self {
        let own = Self::of(subject);
        wanted.filter(|wanted| own.contains(wanted)).unwrap_or(own[0])
    }

    /// What each subject gets. Two requests with the same choices give the same MILP.
    pub(crate) fn choices(wanted: Option<Self>, subjects: &[Subject]) -> Vec<Self> {
        subjects.iter().map(|&subject| Self::chosen(wanted, subject)).collect()
    }

    pub(crate) fn needs_cuts(wanted: Option<Self>, subjects: &[Subject]) -> bool {
        Self::choices(wanted, subjects).contains(&Self::Cuts)
    }

    /// One request for each different MILP that a model with these subjects has.
    pub(crate) fn all_for(subjects: &[Subject]) -> Vec<Option<Self>> {
        if subjects == [Subject::Moves] {
            return Self::of(Subject::Moves).iter().copied().map(Some).collect();
        }
        let is_offered = |formulation: &Self| {
            subjects.iter().any(|&one| Self::of(one)[1..].contains(formulation))
        };
        [None].into_iter().chain(Self::ALL.into_iter().filter(is_offered).map(Some)).collect()
    }

    /// What to call the MILP that a model with these subjects gets when `wanted` is asked for.
    pub(crate) fn label(wanted: Option<Self>, subjects: &[Subject]) -> String {
        let used = |subject: &Subject| Self::chosen(wanted, *subject);
        match wanted.filter(|wanted| subjects.iter().map(used).contains(wanted)) {
            Some(wanted) => wanted.name().to_owned(),
            None if subjects.is_empty() => "linear".to_owned(),
            None => subjects.iter().map(|subject| used(subject).name()).sorted().dedup().join("+"),
        }
    }
}

impl fmt::Display for Formulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
