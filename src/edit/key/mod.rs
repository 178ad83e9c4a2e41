//! Marking the key of any model. A key spells the model's first `find`, and the rest are found by solving.
//!
//! | File | Reads |
//! |---|---|
//! | [`read`] | which of the others suits the `find`, or JSON |
//! | [`cells`] | a value for each cell, or some of the cells |
//! | [`links`] | lines, fences, bridges, diagonals and partitions |
//! | [`names`] | lists of items, tours and values |
//! | [`signs`], [`drawing`] | a grid and a picture, before their meaning is known |

mod cells;
mod drawing;
mod links;
mod names;
mod read;
mod signs;
mod write;

use std::sync::Arc;

use itertools::Itertools;
use read::{Fault, Reader};

use super::audit::differences;
use crate::budget::Budget;
use crate::error::Error;
use crate::instance::{Instance, Key, Value};
use crate::language::{self, Choices};
use crate::record::{Audit, Halt, Marking, Record, Status};
use crate::solve::Model;
use crate::words::counted;

/// How many of the places where a key differs from the solution are named.
const MOST_NAMED: usize = 3;

pub(super) fn not_readable(key: &Key) -> Marking {
    Marking::Unreadable(
        Error::new("this model has no `find`, so its key cannot be read").in_file(&key.file),
    )
}

impl Model {
    /// `None` if a limit left the verdict open.
    pub(super) fn mark(
        &self,
        instance: &Instance,
        key: &Key,
        record: &Record,
        budget: Budget<'_>,
    ) -> Result<Option<Marking>, Halt> {
        let Some((name, choices)) = self.first_find(instance, budget)? else {
            let no_solution = Marking::of(Some("the puzzle has no solution".to_owned()));
            return Ok(Some(if record.status == Status::Infeasible {
                no_solution
            } else {
                not_readable(key)
            }));
        };
        let known = record.solution.iter().chain(&record.rival);
        let known = known.map(|solution| solution.values[0].1.as_evaluated()).collect_vec();
        let reader = Reader {
            known: known.first(),
            ..Reader::new(&self.program, instance, key, &name, &choices)
        };
        let answer = match reader.answer(&choices) {
            Ok(answer) => answer,
            Err(Fault::Unreadable(error)) => return Ok(Some(Marking::Unreadable(error))),
            Err(Fault::Differs(fault)) => return Ok(Some(Marking::of(Some(fault)))),
        };
        if known.contains(&answer) && matches!(record.status, Status::Solved | Status::Optimal) {
            return Ok(Some(Marking::of(None)));
        }
        let fault = match self.try_answer(instance, &[(name, answer.clone())], budget)? {
            Err(broken) => Some(broken),
            Ok(None) => None,
            Ok(Some(own)) => {
                let Some(best) = record
                    .scores()
                    .objective
                    .map(Value::from)
                    .filter(|_| record.status == Status::Optimal)
                else {
                    return Ok(None);
                };
                (own != best).then(|| format!("the objective is {own}, and the best is {best}"))
            }
        };
        Ok(Some(Marking::of(fault.map(|fault| with_differences(fault, &answer, record)))))
    }

    /// Adds to the verdict of a puzzle's own auditor where a wrong grid of numbers differs from the solution.
    pub(super) fn locate(&self, instance: &Instance, key: &Key, audit: &mut Audit) {
        let Audit { record, findings, .. } = audit;
        let Some(Marking::Read { matches: false, reason: Some(fault), .. }) = &mut findings.key
        else {
            return;
        };
        let first = record.solution.as_ref().and_then(|solution| solution.values.first());
        let Some((name, Value::Map(map))) = first else { return };
        let choices = Choices::Maps(map.keys.clone(), Box::new(Choices::Numbers(1..=i64::MAX)));
        if let Ok(answer) =
            Reader::new(&self.program, instance, key, name, &choices).answer(&choices)
        {
            *fault = with_differences(std::mem::take(fault), &answer, record);
        }
    }

    /// What a key that is only partly filled in says: the keys of a map with their values, or the members
    /// of a set, each with 1.
    pub(super) fn entries_of(
        &self,
        instance: &Instance,
        key: &Key,
        budget: Budget<'_>,
    ) -> Result<Vec<(Value, Value)>, Halt> {
        let Some((name, choices)) = self.first_find(instance, budget)? else {
            return Ok(Vec::new());
        };
        let reader = Reader {
            is_partial: true,
            ..Reader::new(&self.program, instance, key, &name, &choices)
        };
        let is_undrawn = |(key, value): &(&Value, &Value)| {
            matches!(key, Value::Link(_)) && **value == Value::Int(0)
        };
        match reader.answer(&choices) {
            Ok(Value::Map(map)) => Ok(map
                .iter()
                .filter(|it| !is_undrawn(it))
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect()),
            Ok(Value::Set(members)) => {
                Ok(members.iter().map(|member| (member.clone(), true.into())).collect())
            }
            Ok(_) => Err(Error::new(format!("`{name}` cannot be partly filled in"))
                .in_file(&key.file)
                .into()),
            Err(Fault::Unreadable(error)) => Err(error.into()),
            Err(Fault::Differs(fault)) => Err(Error::new(fault).in_file(&key.file).into()),
        }
    }

    fn first_find(
        &self,
        instance: &Instance,
        budget: Budget<'_>,
    ) -> Result<Option<(Arc<str>, Choices)>, Halt> {
        let (flat, unknowns) = language::ground(&self.program, instance, budget)?;
        Ok(unknowns.first(&flat))
    }

    /// Where the key is a whole `solution`, or a whole result, gives only its first `find`.
    pub(super) fn unwrapped(&self, key: &Key) -> Option<Key> {
        let json: serde_json::Value = serde_json::from_str(&key.text).ok()?;
        let name = self.program.first_find()?;
        let answer = json["solution"].get(name).or(json.get(name))?;
        Some(Key { text: answer.to_string(), ..key.clone() })
    }
}

/// Adds where a wrong answer differs from the solution, if there is only one.
fn with_differences(fault: String, answer: &Value, record: &Record) -> String {
    let Some(solution) = record.solution.as_ref().filter(|_| record.unique == Some(true)) else {
        return fault;
    };
    let right = solution.values[0].1.as_evaluated();
    let difference = |place: &Value| match (answer, &right) {
        (Value::Map(own), Value::Map(right)) => {
            Some(format!("{place} is {}, not {}", own.get(place)?, right.get(place)?))
        }
        (Value::Set(own), _) if own.contains(place) => Some(format!("{place} is extra")),
        _ => Some(format!("{place} is missing")),
    };
    let places = match (answer, &right) {
        (Value::List(own), Value::List(parts)) => {
            parts.iter().filter(|part| own.binary_search(part).is_err()).collect()
        }
        (Value::Map(own), Value::Map(map)) if own.keys == map.keys => differences(answer, &right),
        (Value::Set(_), Value::Set(_)) => differences(answer, &right),
        _ => Vec::new(),
    };
    if places.is_empty() {
        return fault;
    }
    let named = places.iter().take(MOST_NAMED).filter_map(|place| difference(place)).join("; ");
    let more = if places.len() > MOST_NAMED { "; …" } else { "" };
    format!(
        "{fault}. It differs from the solution in {}: {named}{more}",
        counted(places.len(), "place")
    )
}
