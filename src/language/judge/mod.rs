//! Tests an answer against a model, by plain evaluation in exact integers.
//!
//! The judge never sees the flat model and calls nothing of the grounder's, so it catches a grounder
//! or a back end that allows too much. It is written to be evidently right, not to be fast.

mod globals;
mod grids;
mod operations;
mod replay;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(crate) use replay::replay;

use super::board::Board;
use super::inputs;
use super::program::{Clause, Definition, Domain, Find, Node, Op, Pattern, Program, Rule, Term};
use crate::record::{Instance, Value};

/// A value that does not exist: a blank read, a division by zero, the first of nothing. The grounder
/// has already refused those that are the user's mistake.
#[derive(Clone, Copy, Debug)]
struct Missing;

type Evaluated<T = Value> = Result<T, Missing>;

struct Judge<'a> {
    program: &'a Program,
    board: Board<'a>,
    /// A `given` is missing here, and is kept in `givens` once it is asked for.
    defined: Vec<Evaluated>,
    givens: FxHashMap<usize, Value>,
    locals: Vec<Value>,
    reusable: FxHashMap<*const Term, Evaluated>,
}

/// Accepts `answer`, a value for each `find`, and gives its objective; or says what it breaks.
pub(crate) fn judge(
    program: &Program,
    instance: &Instance,
    answer: &[Value],
) -> Result<Option<i64>, String> {
    let mut judge = Judge::new(program, instance, answer)?;
    program.rules.iter().try_for_each(|rule| judge.rule(rule))?;
    let objective = program.objective.as_ref().map(|(_, term)| judge.evaluate(term));
    objective
        .transpose()
        .map(|value| value.map(|v| v.int()))
        .map_err(|_| "the objective has no value".to_owned())
}

impl<'a> Judge<'a> {
    /// Evaluates the definitions, with `answer` for the `find`s and with each state at its start.
    fn new(program: &'a Program, instance: &'a Instance, answer: &[Value]) -> Result<Self, String> {
        let (board, (defined, givens, locals, reusable)) =
            (Board::new(instance), Default::default());
        let mut judge = Self { program, board, defined, givens, locals, reusable };
        let mut answer = answer.iter().cloned();
        for definition in &program.definitions {
            let value = match definition {
                Definition::Given(_) => Err(Missing),
                Definition::Param(index) => Ok(inputs::param(instance, *index)),
                Definition::Let(term) => judge.evaluate(term),
                Definition::Find(find) => Ok(judge.within(find, answer.next())?),
                Definition::State(state, start) => {
                    let start = judge.evaluate(start).ok();
                    Ok(judge.within(state, start)?)
                }
            };
            judge.defined.push(value);
        }
        Ok(judge)
    }

    fn within(&mut self, find: &Find, value: Option<Value>) -> Result<Value, String> {
        value
            .filter(|value| self.are_in(std::slice::from_ref(value), &find.domain).unwrap_or(false))
            .ok_or_else(|| format!("`{}` is outside its domain", find.name))
    }

    fn are_in(&mut self, values: &[Value], domain: &Domain) -> Evaluated<bool> {
        if values.is_empty() {
            return Ok(true);
        }
        if let Domain::Member(Term { node: Node::Apply(Op::Range, ends), .. }) = domain {
            let range = self.evaluate(&ends[0])?..=self.evaluate(&ends[1])?;
            return Ok(values.iter().all(|value| range.contains(value)));
        }
        if let Domain::Member(set) = domain
            && let Some(grid) = self.grid_of_cells(set)
        {
            return Ok(values.iter().all(|value| grids::has(grid, value)));
        }
        let (Domain::Member(set) | Domain::Subset(set) | Domain::Map(set, _)) = domain;
        let set = self.evaluate(set)?;
        let has = |member: &Value| set.members().binary_search(member).is_ok();
        let fits = |value: &Value| match (domain, value) {
            (Domain::Member(_), _) => has(value),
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

    fn rule(&mut self, rule: &Rule) -> Result<(), String> {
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
        self.evaluate(condition).is_ok_and(|value| value == true.into())
    }

    fn evaluate(&mut self, term: &Term) -> Evaluated {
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
        match &term.node {
            Node::Constant(value) => Ok(value.clone()),
            Node::Defined(index) => match self.program.definitions[*index] {
                Definition::Given(given) => Ok(self.given(given)),
                _ => self.defined[*index].clone(),
            },
            Node::Local(index) => Ok(self.locals[*index].clone()),
            Node::Call(function, arguments) => {
                let arguments = self.evaluate_all(arguments)?;
                let outer = std::mem::replace(&mut self.locals, arguments);
                let result = self.evaluate(&self.program.functions[*function]);
                self.locals = outer;
                result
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
        // Most operations have one operand or two, which need no allocation.
        let operands: &[Value] = match operands {
            [only] => &[self.evaluate(only)?],
            [left, right] => &[self.evaluate(left)?, self.evaluate(right)?],
            _ => &self.evaluate_all(operands)?,
        };
        operations::apply(op, operands, &self.board).ok_or(Missing)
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
                self.bind(&parts[0], value.part(0));
                self.bind(&parts[1], value.part(1));
            }
        }
    }
}
