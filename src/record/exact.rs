//! What a record says in fractions: an objective that need not be whole, and duals.

use std::sync::Arc;

use itertools::Itertools;
use num::ToPrimitive;

use super::{Record, Solution};
use crate::instance::{Fraction, Value, fraction};

/// The objective and the bound, where they can be fractions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exact {
    pub(crate) objective: Option<Fraction>,
    pub(crate) bound: Option<Fraction>,
}

/// What one linear rule is worth at the optimum of a linear program. See `Options::duals`.
#[derive(Clone, Debug)]
pub struct Dual {
    pub(crate) rule: Arc<str>,
    pub(crate) binding: Vec<Value>,
    pub(crate) slack: Fraction,
    pub(crate) dual: Fraction,
}

impl Dual {
    /// The rule's name, or else its line.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The values that the rule's `for` has here. A table row goes by its first column.
    pub fn binding(&self) -> Vec<String> {
        self.binding.iter().map(name).map(|value| value.to_string()).collect_vec()
    }

    /// How far the rule's two sides are apart.
    pub fn slack(&self) -> f64 {
        fraction::nearest(&self.slack)
    }

    /// The change in the objective for one more unit on the rule's right side.
    pub fn dual(&self) -> f64 {
        fraction::nearest(&self.dual)
    }
}

/// What a person calls the value by.
fn name(value: &Value) -> Value {
    if let Value::Row(_) = value { value.part(0) } else { value.clone() }
}

impl Record {
    pub(crate) fn score(&mut self, objective: Option<Fraction>, bound: Option<Fraction>) {
        let whole = |it: &Option<Fraction>| it.as_ref().filter(|it| it.is_integer())?.to_i64();
        (self.objective, self.bound) = (whole(&objective), whole(&bound));
        if let Some(exact) = &mut self.exact {
            **exact = Exact { objective, bound };
        }
    }

    /// The objective and the bound, whole or not.
    pub(crate) fn scores(&self) -> Exact {
        let [objective, bound] = [self.objective, self.bound].map(|it| it.map(fraction::whole));
        self.exact.as_deref().cloned().unwrap_or(Exact { objective, bound })
    }

    /// The objective as people read it.
    pub(crate) fn objective_text(&self) -> Option<String> {
        self.objective_digits().or_else(|| Some(fraction::readable(&self.scores().objective?)))
    }

    /// The double that is nearest to the objective, whether or not that is whole.
    pub fn objective_f64(&self) -> Option<f64> {
        self.scores().objective.as_ref().map(fraction::nearest)
    }

    /// The objective exactly, like `36` or `2911750/27`.
    pub fn objective_fraction(&self) -> Option<String> {
        self.objective_digits().or_else(|| Some(self.scores().objective?.to_string()))
    }

    /// The double that is nearest to the bound, whether or not that is whole.
    pub fn bound_f64(&self) -> Option<f64> {
        self.scores().bound.as_ref().map(fraction::nearest)
    }

    /// With [`Status::Relaxed`](super::Status::Relaxed), the optimum of the relaxation. There a subset,
    /// or a choice among words, is a map to each member's share.
    pub fn relaxed(&self) -> Option<&Solution> {
        self.relaxed.as_deref()
    }

    /// One for each linear rule, in the model's order, if `Options::duals` asked for them.
    pub fn duals(&self) -> &[Dual] {
        self.duals.as_deref().unwrap_or_default()
    }
}
