//! Auditing one puzzle: solve it, and then find out what is at fault or to spare.
//!
//! A built-in puzzle may have a quicker auditor of its own. Any other model gets the same findings from
//! its rules alone.

use std::time::Instant;

use itertools::{EitherOrBoth, Itertools};

use super::flattened::Flattened;
use super::variants::Variants;
use crate::budget::Budget;
use crate::flat::{Flat, Switch};
use crate::grid::{Cell, Grid};
use crate::instance::{Instance, Key, Value};
use crate::language;
use crate::record::{Audit, Findings, Halt, Marking, Record, RuleInstance, Status};
use crate::search;
use crate::solve::{Model, Options, guarded};

impl Model {
    /// Audits the puzzle as `gridwright check` does. One time limit covers the solve and all that
    /// follows it. A key is marked if the model was told to [read keys](Self::read_keys).
    pub fn audit(&self, instance: &Instance, options: &Options) -> Audit {
        let (start, explains, is_thorough) =
            (Instant::now(), options.explains, options.is_thorough);
        let options = options.clone().relax(false).duals(false).unique(true);
        let options = options.engine(self.engine(&Options::default()));
        let mut audit =
            Audit { explains, is_thorough, ..Audit::new(self.solve(instance, &options)) };
        if audit.record.status == Status::Error {
            return audit;
        }
        let attempt = || self.examine(instance, options.budget(start), &mut audit);
        let ending = guarded("the audit", attempt).flatten();
        audit.record.stats.time = start.elapsed();
        match options.unless_interrupted(ending) {
            Ok(()) => audit,
            Err(halt @ (Halt::Mistake(_) | Halt::Fault(_))) => {
                Audit::new(audit.record.halted(halt))
            }
            Err(halt) => Audit { record: audit.record.halted(halt), ..audit },
        }
    }

    /// Adds the findings that an audit lacks.
    pub(super) fn examine(
        &self,
        instance: &Instance,
        budget: Budget<'_>,
        audit: &mut Audit,
    ) -> Result<(), Halt> {
        let key = instance.key().transpose().unwrap_or_else(|missing| {
            audit.findings.key = Some(Marking::Unreadable(missing.clone()));
            None
        });
        let unwrapped = key.and_then(|key| self.unwrapped(key));
        let key = unwrapped.as_ref().or(key);
        let ending = match self.hooks.audit {
            Some(own) => own(instance, key, budget, audit).map(|()| {
                key.into_iter().for_each(|key| self.locate(instance, key, audit));
            }),
            None => self.examine_rules(instance, key, budget, audit),
        };
        audit.findings.differs = differing_cells(&audit.record, instance);
        ending
    }

    fn examine_rules(
        &self,
        instance: &Instance,
        key: Option<&Key>,
        budget: Budget<'_>,
        audit: &mut Audit,
    ) -> Result<(), Halt> {
        if self.has_moves() || self.is_native() {
            audit.findings.key = key.map(super::key::not_readable).or(audit.findings.key.take());
            return Ok(());
        }
        if let Some(key) = key {
            audit.findings.key = self.mark(instance, key, &audit.record, budget)?;
        }
        let Audit { record, findings, explains, is_thorough } = audit;
        // All that follows is done by search.
        if self.program.has_reals() {
            return Ok(());
        }
        if record.status == Status::Infeasible {
            self.name_conflict(instance, budget, findings)?;
        }
        if !self.has_steps() {
            return Ok(());
        }
        if let (Some(solution), Some(true)) = (&record.solution, record.unique) {
            if findings.rating.is_none() {
                findings.rating = self.rate(instance, solution, budget)?;
            }
            if *explains {
                let puzzle = Flattened::new(&self.program, instance, budget)?;
                findings.steps =
                    self.steps(&puzzle, instance, solution, &Default::default(), false, budget)?;
            }
        }
        Variants::new(self, instance, *is_thorough, budget)?.examine(record, findings)
    }

    fn name_conflict(
        &self,
        instance: &Instance,
        budget: Budget<'_>,
        findings: &mut Findings,
    ) -> Result<(), Halt> {
        let (flat, _, mut conflict) =
            language::ground_with_switches(&self.program, instance, budget)?;
        let (rules, ending) =
            (conflict.len(), search::minimise_conflict(&flat, &mut conflict, budget));
        let named = conflict.iter().map(|&switch| rule_instance(&flat, switch, instance.board()));
        match ending {
            Ok(()) => findings.conflict = Some(named.collect()),
            Err(_) => findings.core = (conflict.len() < rules).then(|| named.collect()),
        }
        // Without some of its rules, a model may have an unknown too wide for the search.
        ending.map_err(|halt| match halt {
            Halt::Mistake(error) => Halt::GaveUp(format!("no conflict could be named: {error}")),
            halt => halt,
        })
    }
}

pub(super) fn rule_instance(
    flat: &Flat,
    switch: Switch,
    board: Option<&Grid<Value>>,
) -> RuleInstance {
    let origin = &flat.origins[switch.origin];
    let at = cells_of(&origin.binding, board);
    let parts = origin.binding.iter().flat_map(|value| match value {
        Value::Set(members) | Value::List(members) => members,
        other => std::slice::from_ref(other),
    });
    let is_cell = |part: &Value| matches!(part, Value::Pair(cell) if at.contains(cell));
    let binding = (!parts.into_iter().all(is_cell)).then(|| origin.binding.iter().join(", "));
    RuleInstance { rule: origin.name.to_string(), at, binding, values: origin.binding.to_vec() }
}

/// Where the solution and its rival differ, if there are two.
pub(super) fn differing_cells(record: &Record, instance: &Instance) -> Option<Vec<Cell>> {
    let pairs = record.solution.as_ref()?.values.iter().zip(&record.rival.as_ref()?.values);
    let differences = pairs.flat_map(|((_, one), (_, other))| differences(one, other));
    Some(cells_of(differences, instance.board()))
}

/// The keys at which two maps differ, or the members that only one of two sets has.
pub(super) fn differences<'a>(one: &'a Value, other: &'a Value) -> Vec<&'a Value> {
    match (one, other) {
        _ if one == other => Vec::new(),
        (Value::Map(one), Value::Map(other)) => {
            one.iter().zip(other.iter()).filter(|(a, b)| a != b).map(|((key, _), _)| key).collect()
        }
        (Value::Set(one), Value::Set(other)) => {
            let merged = one.iter().merge_join_by(other.iter(), Ord::cmp);
            merged.filter(|member| !member.is_both()).map(EitherOrBoth::into_left).collect()
        }
        _ => vec![one, other],
    }
}

/// The board's cells that these values speak of, in reading order. A border speaks of both its sides.
fn cells_of<'a>(
    values: impl IntoIterator<Item = &'a Value>,
    board: Option<&Grid<Value>>,
) -> Vec<Cell> {
    let (mut waiting, mut cells) = (values.into_iter().collect_vec(), Vec::new());
    while let Some(value) = waiting.pop() {
        match value {
            Value::Pair(cell) => cells.push(*cell),
            Value::Link(ends) if let [Value::Corner(from), Value::Corner(to)] = **ends => {
                let across = if from.row == to.row { Cell::NORTH } else { Cell::WEST };
                cells.extend([from].into_iter().chain(from.plus(across)));
            }
            Value::Link(_) | Value::Set(_) | Value::List(_) => waiting.extend(value.members()),
            _ => {}
        }
    }
    cells.retain(|&cell| board.is_some_and(|board| !board.get(cell).is_hole()));
    cells.into_iter().sorted().dedup().collect()
}
