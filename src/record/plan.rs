//! The answer of a model of moves.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::instance::Value;

/// One move of a plan: an action of the model, with a value for each of its parameters.
///
/// `{}` prints it as the model would write it, like `push((0, 1))`. It serializes like
/// `{"action": "push", "args": [[0, 1]]}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) action: Arc<str>,
    pub(crate) args: Vec<Value>,
}

/// Steps that the judge has replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) steps: Vec<Step>,
    /// The model's `state`s, in its order.
    pub(crate) names: Vec<Arc<str>>,
    /// Their values at the start, and after each step.
    pub(crate) states: Vec<Vec<Value>>,
}

impl Step {
    /// The name of its action.
    pub fn action(&self) -> &str {
        &self.action
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.args.is_empty() {
            true => f.write_str(&self.action),
            false => write!(f, "{}({})", self.action, self.args.iter().format(", ")),
        }
    }
}
