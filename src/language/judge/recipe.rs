//! The values of a model's `generate` statements. What has no value is left out.

use super::{Evaluated, Judge, Missing};
use crate::budget::{Budget, Limit};
use crate::instance::{Instance, Value};
use crate::language::inputs;
use crate::language::program::{Definition, Program, Term};
use crate::language::recipe::{Part, Pattern, Written};

/// How the board is drawn: each pattern, with its `given`s.
pub(crate) fn patterns(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
) -> Result<Vec<(Vec<usize>, Pattern)>, Limit> {
    Judge::supposing(program, instance, &[], budget, |judge, found| {
        for (givens, pattern) in &program.recipe.patterns {
            let pattern = match pattern {
                Pattern::Holes => Ok(Pattern::Holes),
                Pattern::Marks(set) => judge.evaluate(set).map(Pattern::Marks),
                Pattern::Rooms(set) => judge.evaluate(set).map(Pattern::Rooms),
            };
            found.extend(pattern.map(|pattern| (givens.clone(), pattern)));
        }
    })
}

/// The bindings for which the board breaks a `generate rule`.
pub(crate) fn faults(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
) -> Result<Vec<Vec<Value>>, Limit> {
    Judge::supposing(program, instance, &[], budget, |judge, found| {
        for rule in program.recipe.rules.iter().filter(|rule| !program.speaks_of_answer(rule)) {
            _ = judge.each(&rule.clauses, &mut |judge| {
                found.extend((!judge.holds(&rule.body)).then(|| judge.locals.clone()));
                Ok(())
            });
        }
    })
}

/// The clues that follow from the answer or, without one, those that need none.
pub(crate) fn written(
    program: &Program,
    instance: &Instance,
    answer: Option<&[Value]>,
    budget: Budget<'_>,
) -> Result<Vec<Written>, Limit> {
    Judge::supposing(program, instance, answer.unwrap_or_default(), budget, |judge, found| {
        for writing in
            program.recipe.writings.iter().filter(|it| it.needs_answer == answer.is_some())
        {
            _ = judge.each(&writing.clauses, &mut |judge| {
                let parts: Evaluated<_> =
                    writing.parts.iter().map(|part| judge.part(part)).collect();
                found
                    .extend(parts.map(|parts| Written { parts, is_optional: writing.is_optional }));
                Ok(())
            });
        }
    })
}

impl<'a> Judge<'a> {
    /// What `gather` finds, with the `find`s at the values of `answer` as far as it has them.
    fn supposing<T>(
        program: &'a Program,
        instance: &'a Instance,
        answer: &[Value],
        budget: Budget<'_>,
        gather: impl FnOnce(&mut Self, &mut Vec<T>),
    ) -> Result<Vec<T>, Limit> {
        let (mut found, mut answer) = (Vec::new(), answer.iter().cloned());
        Self::hear(program, instance, budget, |judge| {
            for definition in &program.definitions {
                let value = match definition {
                    Definition::Param(index) => Ok(inputs::param(instance, *index)),
                    Definition::Let(term) => judge.evaluate(term),
                    Definition::Find(find) if !find.is_helper => answer.next().ok_or(Missing),
                    _ => Err(Missing),
                };
                judge.defined.push(value);
            }
            gather(judge, &mut found);
            Ok(())
        })
        .map(|_| found)
    }

    fn part(&mut self, Part { given, key, value }: &Part<Term>) -> Evaluated<Part> {
        let key = key.as_ref().map(|key| self.evaluate(key)).transpose()?;
        Ok(Part { given: *given, key, value: self.evaluate(value)? })
    }
}
