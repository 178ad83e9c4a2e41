//! Tests a plan, by taking its steps one at a time.

use std::sync::Arc;

use itertools::Itertools;

use super::{Evaluated, Judge, Missing};
use crate::language::program::{Action, Clause, Definition, Program};
use crate::record::{Instance, Plan, Step, Value};

/// Accepts `steps` as a way from the start to the goal, and gives the plan with its cost; or says what
/// is wrong with it.
pub(crate) fn replay(
    program: &Program,
    instance: &Instance,
    steps: &[Step],
) -> Result<(Plan, i64), String> {
    let mut judge = Judge::new(program, instance, &[])?;
    let names = program.states().map(|state| state.name.clone()).collect();
    let mut plan = Plan { steps: Vec::new(), names, states: vec![judge.shown_state()] };
    let mut total = 0_i64;
    for (number, step) in (1..).zip(steps) {
        let refuse = |why: &str| format!("step {number}, {step}: {why}");
        let action = program.actions.iter().find(|action| action.name == step.action);
        let action = action.ok_or_else(|| refuse("there is no such action"))?;
        let cost = judge.take(action, &step.args).map_err(|why| refuse(&why))?;
        total = total.checked_add(cost).ok_or_else(|| refuse("the cost overflows"))?;
        let args = action.parameters.iter().zip(&step.args).map(|(kind, arg)| kind.present(arg));
        plan.steps.push(Step { action: step.action.clone(), args: args.collect() });
        plan.states.push(judge.shown_state());
    }
    match program.rules.iter().try_for_each(|goal| judge.rule(goal)) {
        Ok(()) => Ok((plan, total)),
        Err(why) => Err(format!("the plan ends short of the goal: {why}")),
    }
}

/// A value for one state, at these keys within it.
struct Written {
    state: usize,
    keys: Vec<Value>,
    value: Value,
}

impl Judge<'_> {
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
    fn take(&mut self, action: &Action, args: &[Value]) -> Result<i64, String> {
        if !self.admits(&action.clauses, args) {
            return Err("it does not apply".to_owned());
        }
        self.locals = args.to_vec();
        let effects = self.writes(action).and_then(|all| Ok((all, self.evaluate(&action.cost)?)));
        self.locals.clear();
        let (writes, cost) = effects.map_err(|_| "it reads a value that does not exist")?;
        let mut state = self.state();
        for Written { state: at, keys, value } in &writes {
            state[*at] =
                with(&state[*at], keys, value).ok_or("it writes at a key that is not there")?;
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
                source.members().iter().any(|member| {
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
    fn enter(&mut self, state: Vec<Value>) -> Result<(), String> {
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

/// `whole`, with `value` at these keys within it.
fn with(whole: &Value, keys: &[Value], value: &Value) -> Option<Value> {
    let [key, rest @ ..] = keys else { return Some(value.clone()) };
    let map = whole.as_map();
    let at = map.keys.binary_search(key).ok()?;
    let mut values = map.values.iter().cloned().collect_vec();
    values[at] = with(&values[at], rest, value)?;
    Some(Value::map(Arc::clone(&map.keys), values.into()))
}
