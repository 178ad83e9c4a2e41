//! Tests an instance against the model's `require`s.

use super::{Judge, Missing};
use crate::budget::{Budget, Limit};
use crate::error::Error;
use crate::instance::Instance;
use crate::language::inputs;
use crate::language::program::{Definition, Program, Requirement};

/// The first `require` that the instance breaks, as an error that points at the clue.
pub(crate) fn unmet_requirement(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
) -> Result<Option<Error>, Limit> {
    if program.requirements.is_empty() {
        return Ok(None);
    }
    let ruling = Judge::hear(program, instance, budget, |judge| {
        judge.defined = vec![Err(Missing); program.definitions.len()];
        Ok(program.requirements.iter().find_map(|requirement| judge.unmet(requirement)))
    })?;
    Ok(ruling.ok().flatten())
}

impl Judge<'_> {
    fn unmet(&mut self, Requirement { rule, needs, givens }: &Requirement) -> Option<Error> {
        let instance = self.board.instance;
        for &index in needs {
            self.defined[index] = match &self.program.definitions[index] {
                _ if self.defined[index].is_ok() => continue,
                Definition::Param(param) => Ok(inputs::param(instance, *param)),
                Definition::Let(term) => self.evaluate(term),
                _ => continue,
            };
        }
        let mut binding = Vec::new();
        let outcome = self.each(&rule.clauses, &mut |judge| {
            if judge.holds(&rule.body) {
                return Ok(());
            }
            binding.clone_from(&judge.locals);
            Err(Missing)
        });
        outcome.err().map(|Missing| instance.broken(&rule.name, givens, &binding))
    }
}
