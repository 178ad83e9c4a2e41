//! A grounded puzzle whose variables are known by name, so that one variant's solution can be carried to
//! another, and the grade that a deduction earns.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clues::position;
use crate::budget::Budget;
use crate::flat::{Constraint, Flat, Lit, Operand, Var};
use crate::grid::Cell;
use crate::instance::{Instance, Value};
use crate::language::{self, Program, Unknowns};
use crate::record::{Clue, Grade, Halt, Solution};
use crate::search::{self, Deduction, Inquiry, Reach, Reply};

/// The conflicts that one question may take. A puzzle that needs more is beyond any person.
pub(super) const PATIENCE: u64 = 5000;

/// A variable as the user knows it: the `find`, and the keys within it.
pub(super) type Name = (Arc<str>, Vec<Value>);

/// A value for each variable of the `find`s, in the model's terms.
pub(super) type Filling = FxHashMap<Name, Value>;

pub(super) struct Variable {
    pub(super) var: Var,
    pub(super) name: Name,
    /// What its values 0, 1, 2, … stand for, if they are not numbers.
    members: Option<Vec<Value>>,
}

impl Variable {
    /// Where it is on paper, in half cells.
    pub(super) fn position(&self) -> Option<Cell> {
        self.name.1.iter().find_map(position)
    }

    /// Its value as the solution shows it. Of a set or a partition, whether it has this member.
    fn shown_in(&self, solution: &Solution) -> Option<Value> {
        let within = |value: Value, key: &Value| match (&value, key) {
            (Value::Map(map), _) => map.get(key).cloned(),
            (Value::List(parts), Value::Link(ends)) => {
                let has_both = |part: &Value| ends.iter().all(|end| part.members().contains(end));
                Some(Value::Truth(parts.iter().any(has_both)))
            }
            _ => Some(Value::Truth(value.members().binary_search(key).is_ok())),
        };
        self.name.1.iter().try_fold(solution.get(&self.name.0)?.clone(), within)
    }

    /// That it has this value, in the terms of a solution.
    pub(super) fn entry(&self, value: &Value, solution: &Solution) -> Clue {
        let (find, keys) = &self.name;
        let is_truth = matches!(self.shown_in(solution), Some(Value::Truth(_)));
        Clue {
            at: keys
                .iter()
                .exactly_one()
                .map_or_else(|_| Value::List(keys[..].into()), Value::clone),
            value: if is_truth { Value::Truth(*value == true.into()) } else { value.clone() },
            of: (is_truth || keys.is_empty() || solution.values.len() > 1).then(|| find.clone()),
        }
    }

    pub(super) fn value(&self, number: i64) -> Value {
        self.members.as_ref().map_or(Value::Int(number), |members| members[number as usize].clone())
    }

    pub(super) fn number(&self, value: &Value) -> Option<i64> {
        match (&self.members, value) {
            (Some(members), _) => members.binary_search(value).ok().map(|at| at as i64),
            (None, Value::Int(number)) => Some(*number),
            (None, _) => None,
        }
    }
}

pub(super) struct Flattened {
    pub(super) flat: Flat,
    pub(super) unknowns: Unknowns,
    /// Those of the `find`s, ascending.
    pub(super) variables: Vec<Variable>,
}

impl Flattened {
    pub(super) fn new(
        program: &Program,
        instance: &Instance,
        budget: Budget<'_>,
    ) -> Result<Self, Halt> {
        let (flat, unknowns) = language::ground(program, instance, budget)?;
        Ok(Self::of(flat, unknowns))
    }

    pub(super) fn of(flat: Flat, unknowns: Unknowns) -> Self {
        let decisions = flat.decisions.iter().copied().sorted().collect_vec();
        let labels = unknowns.labels().into_iter().filter_map(|label| match label.operand {
            Operand::Whole(atom) => Some((atom.var(), label)),
            Operand::Real(_) => None,
        });
        let labels = labels.filter(|(var, _)| decisions.binary_search(var).is_ok());
        let variables = labels.map(|(var, label)| Variable {
            var,
            name: (label.name.into(), label.keys.into_iter().cloned().collect()),
            members: label.members.map(<[Value]>::to_vec),
        });
        let variables = variables.sorted_by_key(|variable| variable.var).collect();
        Self { flat, unknowns, variables }
    }

    pub(super) fn variable(&self, var: Var) -> Option<&Variable> {
        let at = self.variables.binary_search_by_key(&var, |variable| variable.var).ok()?;
        Some(&self.variables[at])
    }

    pub(super) fn filling(&self, values: &[i64]) -> Filling {
        let entry = |it: &Variable| (it.name.clone(), it.value(values[it.var.index()]));
        self.variables.iter().map(entry).collect()
    }

    pub(super) fn filling_of(&self, solution: &Solution) -> Filling {
        let entry = |variable: &Variable| match variable.shown_in(solution)? {
            Value::Truth(truth) => Some((variable.name.clone(), truth.into())),
            value => Some((variable.name.clone(), value)),
        };
        self.variables.iter().filter_map(entry).collect()
    }

    /// The variables whose values stand in their cells as clues: the model says so at a glance, with a
    /// rule of that one value.
    pub(super) fn printed(&self, instance: &Instance, filling: &Filling) -> Vec<Var> {
        let units = self.flat.constraints.iter().filter_map(|(constraint, _)| match constraint {
            Constraint::Clause(lits) => lits.iter().exactly_one().ok().map(|lit| lit.var),
            Constraint::Linear { when: Lit::TRUE, sum, .. } => {
                sum.terms.iter().exactly_one().ok().map(|it| it.0.var())
            }
            _ => None,
        });
        let is_printed = |variable: &&Variable| match &variable.name.1[..] {
            [Value::Pair(cell)] => {
                instance.grids().any(|grid| grid.get(*cell).value() == filling.get(&variable.name))
            }
            _ => false,
        };
        units
            .sorted()
            .dedup()
            .filter_map(|var| self.variable(var))
            .filter(is_printed)
            .map(|it| it.var)
            .collect()
    }

    /// That the variable is as in `filling`, if that has it.
    pub(super) fn as_in(&self, filling: &Filling, variable: &Variable) -> Option<Lit> {
        Some(self.flat.is(variable.var, variable.number(filling.get(&variable.name)?)?))
    }

    /// That some variable is not as in `filling`.
    pub(super) fn other_than(&self, filling: &Filling) -> impl Iterator<Item = Lit> {
        self.variables.iter().map(|it| self.as_in(filling, it).map_or(Lit::TRUE, |is| !is))
    }

    /// Looks for a solution other than `filling`.
    pub(super) fn rival(
        &self,
        filling: &Filling,
        patience: u64,
        budget: Budget<'_>,
    ) -> Result<Reply, Halt> {
        let mut inquiry = Inquiry::new(&self.flat, budget)?;
        inquiry.require(self.other_than(filling));
        inquiry.ask(&[], patience)
    }

    /// Works towards `solution` as a person would, from the `known` variables.
    pub(super) fn deduce(
        &self,
        solution: &Filling,
        known: &[Var],
        reach: Reach,
        budget: Budget<'_>,
    ) -> Result<Option<Deduction>, Halt> {
        let mut values = vec![0; self.flat.domains.len()];
        for variable in &self.variables {
            let number = solution.get(&variable.name).and_then(|value| variable.number(value));
            let Some(number) = number else { return Ok(None) };
            values[variable.var.index()] = number;
        }
        search::deduce(&self.flat, &values, known, reach, budget)
    }
}

impl Grade {
    /// The most unknowns that a trial may run through in a puzzle of this grade.
    pub(super) fn longest_trial(self) -> usize {
        match self {
            Self::Easy => 1,
            Self::Medium => 6,
            Self::Hard => 15,
            Self::Fiendish => search::SEARCH - 1,
        }
    }

    pub(super) fn of_trial(length: usize) -> Self {
        let grades = [Self::Easy, Self::Medium, Self::Hard];
        grades.into_iter().find(|grade| length <= grade.longest_trial()).unwrap_or(Self::Fiendish)
    }

    pub(super) fn of(deduction: &Deduction) -> Self {
        Self::of_trial(deduction.steps.iter().map(|&(_, length)| length).max().unwrap_or(0))
    }
}
