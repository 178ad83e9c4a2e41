//! Tests an answer against a model, by plain evaluation in exact arithmetic.
//!
//! The judge never sees the flat model and calls nothing of the grounder's, so it catches a grounder
//! or a back end that allows too much. It is written to be evidently right, not to be fast.
//!
//! Once its budget is spent every value is missing, so evaluation soon ends, and what it came to is
//! thrown away.

mod calls;
mod fractions;
mod globals;
mod grids;
mod operations;
mod reach;
pub(super) mod recipe;
mod replay;
mod requirements;
mod show;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(crate) use replay::replay;
pub(crate) use requirements::unmet_requirement;
pub(super) use show::shown;

use super::board::Board;
use super::inputs;
use super::program::{Clause, Definition, Domain, Find, Node, Op, Pattern, Program, Rule, Term};
use crate::budget::{Budget, Limit, Meter};
use crate::instance::{Instance, Value};

/// A value that does not exist: a blank read, a division by zero, the first of nothing. The grounder
/// has already refused those that are the user's mistake.
#[derive(Clone, Copy, Debug)]
struct Missing;

type Evaluated<T = Value> = Result<T, Missing>;

/// What the judge found, or why it refuses.
type Ruling<T> = Result<T, String>;

/// An operation on a collection counts as at least this much work, as its members may be large.
const WORK_A_COLLECTION: usize = 256;

struct Judge<'a> {
    program: &'a Program,
    board: Board<'a>,
    /// A `given` is missing here, and is kept in `givens` once it is asked for.
    defined: Vec<Evaluated>,
    givens: FxHashMap<usize, Value>,
    locals: Vec<Value>,
    reusable: FxHashMap<*const Term, Evaluated>,
    calls: calls::Calls,
    meter: Meter,
}

/// Accepts `answer`, a value for each `find` and then each helper, and gives its objective; or says
/// what it breaks.
pub(crate) fn judge(
    program: &Program,
    instance: &Instance,
    answer: &[Value],
    budget: Budget<'_>,
) -> Result<Ruling<Option<Value>>, Limit> {
    Judge::hear(program, instance, budget, |judge| {
        judge.define(answer)?;
        program.rules.iter().try_for_each(|rule| judge.rule(rule))?;
        let objective = program.objective.as_ref().map(|(_, term)| judge.evaluate(term));
        objective.transpose().map_err(|_| "the objective has no value".to_owned())
    })
}

impl<'a> Judge<'a> {
    /// The ruling of `case`, if it was reached within the budget.
    fn hear<T>(
        program: &'a Program,
        instance: &'a Instance,
        budget: Budget<'_>,
        case: impl FnOnce(&mut Self) -> Ruling<T>,
    ) -> Result<Ruling<T>, Limit> {
        let (board, meter) = (Board::new(instance), Meter::new(budget));
        let (defined, givens, locals, reusable) = Default::default();
        let mut judge = Self {
            program,
            board,
            defined,
            givens,
            locals,
            reusable,
            calls: calls::Calls::new(program),
            meter,
        };
        let ruling = case(&mut judge);
        judge.meter.status().map(|()| ruling)
    }

    fn work(&mut self, steps: usize) -> Evaluated<()> {
        self.meter.work(steps).or(Err(Missing))
    }

    /// Fails unless there is memory for a collection of this size.
    fn afford(&mut self, members: usize) -> Evaluated<()> {
        self.meter.afford(members.saturating_mul(size_of::<Value>())).or(Err(Missing))
    }

    /// Evaluates the definitions, with `answer` for the `find`s and with each state at its start.
    fn define(&mut self, answer: &[Value]) -> Ruling<()> {
        let (finds, helpers) = answer.split_at(self.program.finds().count().min(answer.len()));
        let mut values = [finds, helpers].map(|values| values.iter().cloned());
        for definition in &self.program.definitions {
            let value = match definition {
                Definition::Given(_) => Err(Missing),
                Definition::Param(index) => Ok(inputs::param(self.board.instance, *index)),
                Definition::Let(term) => self.evaluate(term),
                Definition::Find(find) => {
                    Ok(self.within(find, values[usize::from(find.is_helper)].next())?)
                }
                Definition::State(state, start) => {
                    let start = self.evaluate(start).ok();
                    Ok(self.within(state, start)?)
                }
            };
            self.defined.push(value);
        }
        Ok(())
    }

    fn within(&mut self, find: &Find, value: Option<Value>) -> Ruling<Value> {
        value
            .filter(|value| self.are_in(std::slice::from_ref(value), &find.domain).unwrap_or(false))
            .ok_or_else(|| format!("`{}` is outside its domain", find.name))
    }

    fn are_in(&mut self, values: &[Value], domain: &Domain) -> Evaluated<bool> {
        if values.is_empty() {
            return Ok(true);
        }
        self.work(values.len())?;
        if let Domain::Member(Term { node: Node::Apply(Op::Range, ends), .. }) = domain {
            let range = self.evaluate(&ends[0])?..=self.evaluate(&ends[1])?;
            return Ok(values.iter().all(|it| matches!(it, Value::Int(_)) && range.contains(it)));
        }
        if let Domain::Member(set) = domain
            && let Some(grid) = self.grid_of_cells(set)
        {
            return Ok(values.iter().all(|value| grids::has(grid, value)));
        }
        let set = self.evaluate(domain.outermost_set())?;
        if let Domain::Partition(_, family) = domain {
            let family = family.as_ref().map(|family| self.evaluate(family)).transpose()?;
            return Ok(values
                .iter()
                .all(|parts| reach::is_partition(parts, &set, family.as_ref())));
        }
        let has = |member: &Value| member.position_in(set.members()).is_some();
        let fits = |value: &Value| match (domain, value) {
            (Domain::Member(_), _) => has(value),
            (Domain::Real(_), Value::Int(_) | Value::Fraction(_)) => {
                let bound = |at: usize| set.members().get(at).unwrap_or(value);
                (bound(0)..=bound(1)).contains(&value)
            }
            (Domain::Subset(_), Value::Set(members)) => {
                members.is_sorted_by(|a, b| a < b) && members.iter().all(has)
            }
            (Domain::Map(..), Value::Map(map)) => *map.keys == *set.members(),
            _ => false,
        };
        match domain {
            _ if !values.iter().all(fits) => Ok(false),
            Domain::Map(_, inner) => {
                let within = values.iter().flat_map(|map| map.as_map().values.iter().cloned());
                self.are_in(&within.collect_vec(), inner)
            }
            _ => Ok(true),
        }
    }

    fn rule(&mut self, rule: &Rule) -> Ruling<()> {
        let mut broken_at = String::new();
        let outcome = self.each(&rule.clauses, &mut |judge| {
            if judge.holds(&rule.body) {
                return Ok(());
            }
            if !judge.locals.is_empty() {
                broken_at = format!(" for {}", judge.locals.iter().format(", "));
            }
            Err(Missing)
        });
        outcome.map_err(|_| format!("the rule \"{}\" is broken{broken_at}", rule.name))
    }

    fn holds(&mut self, condition: &Term) -> bool {
        self.evaluate(condition).is_ok_and(|value| matches!(value, Value::Int(1)))
    }

    #[inline]
    fn evaluate(&mut self, term: &Term) -> Evaluated {
        match self.named(term) {
            Some(value) => Ok(value.clone()),
            None => self.work_out(term),
        }
    }

    /// The term's value, if it is a name that has one already.
    #[inline]
    fn named(&self, term: &Term) -> Option<&Value> {
        match term.node {
            Node::Local(index) => Some(&self.locals[index]),
            Node::Defined(index) => self.defined[index].as_ref().ok(),
            _ => None,
        }
    }

    fn work_out(&mut self, term: &Term) -> Evaluated {
        if !term.is_reusable {
            return self
                .node(term)
                .or_else(|missing| term.is_condition().then(|| false.into()).ok_or(missing));
        }
        let key = std::ptr::from_ref(term);
        if !self.reusable.contains_key(&key) {
            let value = self.node(term);
            self.reusable.insert(key, value);
        }
        self.reusable[&key].clone()
    }

    fn evaluate_all(&mut self, terms: &[Term]) -> Evaluated<Vec<Value>> {
        terms.iter().map(|term| self.evaluate(term)).collect()
    }

    fn node(&mut self, term: &Term) -> Evaluated {
        self.work(1)?;
        match &term.node {
            Node::Constant(value) => Ok(value.clone()),
            Node::Defined(index) => match self.program.definitions[*index] {
                Definition::Given(given) => Ok(self.given(given)),
                _ => self.defined[*index].clone(),
            },
            Node::Local(index) => Ok(self.locals[*index].clone()),
            Node::Call(function, arguments) => {
                let arguments = self.evaluate_all(arguments)?;
                self.call(*function, arguments)
            }
            Node::And(parts) => Ok((self.holds(&parts[0]) && self.holds(&parts[1])).into()),
            Node::Or(parts) => Ok((self.holds(&parts[0]) || self.holds(&parts[1])).into()),
            Node::If(parts) => {
                let branch = if self.holds(&parts[0]) { &parts[1] } else { &parts[2] };
                self.evaluate(branch)
            }
            Node::For(body, clauses) => {
                let mut members = Vec::new();
                self.each(clauses, &mut |judge| {
                    if members.len() == members.capacity() {
                        judge.afford(members.len())?;
                    }
                    judge.evaluate(body).map(|member| members.push(member))
                })?;
                Ok(Value::List(members.into()))
            }
            Node::Apply(op, operands) => {
                self.look_up(*op, operands).unwrap_or_else(|| self.apply(*op, operands))
            }
        }
    }

    fn apply(&mut self, op: Op, operands: &[Term]) -> Evaluated {
        match (op, operands) {
            (Op::In(wanted), [member, set])
                if let (Some(member), Some(Value::Set(set))) =
                    (self.named(member), self.named(set)) =>
            {
                return Ok((member.position_in(set).is_some() == wanted).into());
            }
            (Op::Any, [Term { node: Node::For(body, clauses), is_reusable: false, .. }])
                if body.is_condition() =>
            {
                return self.any(body, clauses);
            }
            _ => {}
        }
        // Most operations have one operand or two, which need no allocation.
        let operands: &[Value] = match operands {
            [only] => &[self.evaluate(only)?],
            [left, right] => &[self.evaluate(left)?, self.evaluate(right)?],
            _ => &self.evaluate_all(operands)?,
        };
        if let (Op::Range, [first, last]) = (op, operands) {
            self.afford(usize::try_from(last.int().saturating_sub(first.int())).unwrap_or(0))?;
        }
        let work = |operand: &Value| match operand {
            Value::Set(members) | Value::List(members) => members.len().max(WORK_A_COLLECTION),
            Value::Map(map) => map.keys.len().max(WORK_A_COLLECTION),
            _ => 0,
        };
        let result = operations::apply(op, operands, &self.board);
        self.work(operands.iter().chain(&result).map(work).sum())?;
        result.ok_or(Missing)
    }

    /// It goes through every binding even after one holds, since a later set may be missing.
    fn any(&mut self, condition: &Term, clauses: &[Clause]) -> Evaluated {
        let mut has_held = false;
        self.each(clauses, &mut |judge| {
            has_held = has_held || judge.holds(condition);
            Ok(())
        })?;
        Ok(has_held.into())
    }

    /// Visits each binding of the clauses.
    fn each(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        match clauses {
            [] => visit(self),
            [Clause::Filter(test), rest @ ..] if self.holds(test) => self.each(rest, visit),
            [Clause::Filter(_), ..] => Ok(()),
            [Clause::Bind(pattern, source), rest @ ..] => {
                let outer = self.locals.len();
                self.evaluate(source)?.members().iter().try_for_each(|member| {
                    self.work(1)?;
                    self.bind(pattern, member.clone());
                    let outcome = self.each(rest, visit);
                    self.locals.truncate(outer);
                    outcome
                })
            }
        }
    }

    fn bind(&mut self, pattern: &Pattern, value: Value) {
        match pattern {
            Pattern::Whole => self.locals.push(value),
            Pattern::Parts(parts) => {
                parts.iter().enumerate().for_each(|(at, part)| self.bind(part, value.part(at)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::Model;
    use crate::error::Source;

    #[test]
    fn a_judge_out_of_time_neither_accepts_nor_refuses() {
        let endless = "all(all(i + j > x for i in 1..1000000) for j in 1..1000000)";
        for rule in [endless.to_owned(), format!("not {endless}"), format!("{endless} or true")] {
            let text = format!("find x: 0..1\nrule {rule}");
            let program = crate::language::compile(Source::new("m.gw", &text)).unwrap();
            let instance = Model::parse("m.gw", &text).unwrap().instance("").unwrap();
            let budget =
                Budget::new(Instant::now(), Some(Duration::from_millis(20)), usize::MAX, None);
            assert_eq!(judge(&program, &instance, &[Value::Int(0)], budget), Err(Limit::Time));
        }
    }
}
