//! Tests a plan, by taking its steps one at a time.

use std::sync::Arc;

use super::{Evaluated, Judge, Missing, Ruling};
use crate::budget::{Budget, Limit};
use crate::instance::{Instance, Value};
use crate::language::program::{Action, Clause, Definition, Program};
use crate::record::{Plan, Step};

/// Accepts `steps` as a way from the start to the goal, and gives the plan with its cost; or says what
/// is wrong with it.
pub(crate) fn replay(
    program: &Program,
    instance: &Instance,
    steps: &[Step],
    budget: Budget<'_>,
) -> Result<Ruling<(Plan, i64)>, Limit> {
    Judge::hear(program, instance, budget, |judge| judge.follow(steps))
}

/// A value for one state, at these keys within it.
struct Written {
    state: usize,
    keys: Vec<Value>,
    value: Value,
}

impl Judge<'_> {
    fn follow(&mut self, steps: &[Step]) -> Ruling<(Plan, i64)> {
        let program = self.program;
        self.define(&[])?;
        let names = program.states().map(|state| state.name.clone()).collect();
        let mut plan = Plan { steps: Vec::new(), names, states: vec![self.shown_state()] };
        let mut total = 0_i64;
        for (number, step) in (1..).zip(steps) {
            let refuse = |why: &str| format!("step {number}, {step}: {why}");
            let action = program.actions.iter().find(|action| action.name == step.action);
            let action = action.ok_or_else(|| refuse("there is no such action"))?;
            let cost = self.take(action, &step.args).map_err(|why| refuse(&why))?;
            total = total.checked_add(cost).ok_or_else(|| refuse("the cost overflows"))?;
            let args = action.parameters.iter().zip(&step.args).map(|(kind, it)| kind.present(it));
            plan.steps.push(Step { action: step.action.clone(), args: args.collect() });
            // A plan keeps every state on its way, and not packed as an engine keeps them.
            let state = self.shown_state();
            self.meter.hold(bytes(&state)).map_err(|limit| limit.to_string())?;
            plan.states.push(state);
        }
        match program.rules.iter().try_for_each(|goal| self.rule(goal)) {
            Ok(()) => Ok((plan, total)),
            Err(why) => Err(format!("the plan ends short of the goal: {why}")),
        }
    }

    fn state(&self) -> Vec<Value> {
        let values = self.program.definitions.iter().zip(&self.defined);
        let states = values.filter(|(definition, _)| matches!(definition, Definition::State(..)));
        states.flat_map(|(_, value)| value.clone()).collect()
    }

    fn shown_state(&self) -> Vec<Value> {
        let states = self.program.states().zip(self.state());
        states.map(|(state, value)| state.kind.present(&value)).collect()
    }

    /// Changes the state, and gives the cost.
    fn take(&mut self, action: &Action, args: &[Value]) -> Ruling<i64> {
        if !self.admits(&action.clauses, args) {
            return Err("it does not apply".to_owned());
        }
        self.locals = args.to_vec();
        let effects = self.writes(action).and_then(|all| Ok((all, self.evaluate(&action.cost)?)));
        self.locals.clear();
        let (writes, cost) = effects.map_err(|_| "it reads a value that does not exist")?;
        let mut state = self.state();
        for Written { state: at, keys, value } in &writes {
            let place = keys.iter().try_fold(&mut state[*at], entry);
            *place.ok_or("it writes at a key that is not there")? = value.clone();
        }
        let stands = |Written { state: at, keys, value }: &Written| {
            keys.iter().try_fold(&state[*at], |map, key| map.as_map().get(key)) == Some(value)
        };
        if !writes.iter().all(stands) {
            return Err("it writes two values to one place".to_owned());
        }
        self.enter(state)?;
        Some(cost.int()).filter(|&cost| cost >= 0).ok_or_else(|| "its cost is negative".to_owned())
    }

    /// Whether the clauses have a binding with just these values.
    fn admits(&mut self, clauses: &[Clause], args: &[Value]) -> bool {
        match clauses {
            _ if !args.starts_with(&self.locals) => false,
            [] => self.locals.len() == args.len(),
            [Clause::Filter(test), rest @ ..] => self.holds(test) && self.admits(rest, args),
            [Clause::Bind(pattern, source), rest @ ..] => {
                let (outer, Ok(source)) = (self.locals.len(), self.evaluate(source)) else {
                    return false;
                };
                self.work(source.members().len()).is_ok()
                    && source.members().iter().any(|member| {
                        self.bind(pattern, member.clone());
                        let is_admitted = self.admits(rest, args);
                        self.locals.truncate(outer);
                        is_admitted
                    })
            }
        }
    }

    fn writes(&mut self, action: &Action) -> Evaluated<Vec<Written>> {
        let mut writes = Vec::new();
        for write in &action.writes {
            self.each(&write.clauses, &mut |judge| {
                let (keys, value) =
                    (judge.evaluate_all(&write.keys)?, judge.evaluate(&write.value)?);
                writes.push(Written { state: write.state, keys, value });
                Ok::<(), Missing>(())
            })?;
        }
        Ok(writes)
    }

    /// Gives each state its value, and evaluates again the `let`s that read them.
    fn enter(&mut self, state: Vec<Value>) -> Ruling<()> {
        let mut values = state.into_iter();
        for (index, definition) in self.program.definitions.iter().enumerate() {
            self.defined[index] = match definition {
                Definition::State(state, _) => Ok(self.within(state, values.next())?),
                Definition::Let(term) if term.reads_state => self.evaluate(term),
                _ => continue,
            };
        }
        Ok(())
    }
}

/// A map's value at a key, to be written. Whatever shared the map keeps the old one.
fn entry<'v>(map: &'v mut Value, key: &Value) -> Option<&'v mut Value> {
    let Value::Map(map) = map else { return None };
    let at = map.keys.binary_search(key).ok()?;
    Some(&mut Arc::make_mut(&mut Arc::make_mut(map).values)[at])
}

fn bytes(values: &[Value]) -> usize {
    let within = |value: &Value| match value {
        Value::Set(members) | Value::List(members) => bytes(members),
        Value::Map(map) => bytes(&map.values),
        _ => 0,
    };
    size_of_val(values) + values.iter().map(within).sum::<usize>()
}
