//! Trying an answer that comes from outside the model: a key, or another model's solution.
//!
//! With a value for every unknown, the judge rules on it. Otherwise the rest are found by solving, and
//! if they cannot be, the rule at fault is the first one that leaves no way to.

use std::sync::Arc;

use itertools::Itertools;

use super::{Model, Options};
use crate::budget::Budget;
use crate::instance::{Instance, Value};
use crate::language;
use crate::puzzles::Hooks;
use crate::record::{Halt, Status};

impl Model {
    /// Accepts the values of `answer` that match a `find`, with the best objective that they allow; or
    /// says what they break.
    pub(crate) fn try_answer(
        &self,
        instance: &Instance,
        answer: &[(Arc<str>, Value)],
        budget: Budget<'_>,
    ) -> Result<Result<Option<Value>, String>, Halt> {
        let values = self.program.matching(answer);
        if self.program.is_fixed_by(&values) {
            let values = values.into_iter().map(|(_, value)| value).collect_vec();
            return Ok(language::judge(&self.program, instance, &values, budget)?);
        }
        let pinned = |rules| {
            language::compile(self.program.source.clone()).map(|all| all.pinned(&values, rules))
        };
        let solve = |program| {
            let model = Self { program: Arc::new(program), hooks: Hooks::NOTHING, ..self.clone() };
            let mut record = model.solve(instance, &Options::within(budget));
            record.halt.take().map_or(Ok(record), Err)
        };
        let record = solve(pinned(usize::MAX)?)?;
        if record.status != Status::Infeasible {
            return Ok(Ok(record.scores().objective.map(Value::from)));
        }
        let blamed = self.program.rule_names().map(|name| format!("the rule \"{name}\" is broken"));
        let names = values.iter().map(|(name, _)| format!("`{name}`")).join(" or ");
        for (rules, why) in
            [format!("{names} is outside its domain")].into_iter().chain(blamed).enumerate()
        {
            if solve(pinned(rules)?.without_objective())?.status == Status::Infeasible {
                return Ok(Err(why));
            }
        }
        Ok(Err("the objective has no value".to_owned()))
    }
}
