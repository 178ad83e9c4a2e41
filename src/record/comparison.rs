//! What several runs on one instance add up to.

use std::fmt;

use super::{Halt, Record};

/// Whether the engines agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every run answered every question, and all alike.
    Agree,
    /// Two runs contradict each other, or the judge refused an answer.
    Disagree,
    /// Nothing conflicts, but a limit left a question open.
    Inconclusive,
    /// The instance could not be read, or an engine could not take it.
    Error,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::Disagree => "disagree",
            Self::Inconclusive => "inconclusive",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One instance solved by search and by MILP, under one model or several.
///
/// `{}` prints it as `gridwright compare` does, with a table of the runs. It serializes as one line of
/// `--format jsonl`.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) verdict: Verdict,
    pub(crate) conflict: Option<String>,
    /// Why an answer could not be tried in another model.
    pub(crate) untried: Option<Halt>,
    /// Never empty.
    pub(crate) runs: Vec<Record>,
}

impl Comparison {
    /// Whether the runs agree.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// A sentence that says why the verdict is not [`Verdict::Agree`].
    pub fn reason(&self) -> Option<String> {
        let halted =
            || self.runs.iter().find_map(|run| run.halt.as_ref()).or(self.untried.as_ref());
        let mistake = self.runs.iter().find_map(Record::mistake).map(ToString::to_string);
        self.conflict.clone().or(mistake).or_else(|| Some(halted()?.to_string()))
    }

    /// The search's record, then one for each formulation. After a disagreement, each formulation has
    /// another, solved without presolve. The records of any further models follow in the same way.
    pub fn runs(&self) -> &[Record] {
        &self.runs
    }

    pub(crate) fn id(&self) -> &str {
        self.runs[0].id()
    }
}
