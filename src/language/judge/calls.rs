//! Calls of functions. A slow one is evaluated once for each list of small arguments.

use rustc_hash::FxHashMap;

use super::{Evaluated, Judge};
use crate::instance::Value;
use crate::language::Program;

/// A larger argument would take longer to compare than most calls take.
const LARGEST_ARGUMENT: usize = 32;

/// The most single values that are kept, in all the arguments and results.
const MOST_KEPT: usize = 1_000_000;

pub(super) struct Calls {
    is_worth_keeping: Vec<bool>,
    results: FxHashMap<(usize, Vec<Value>), Evaluated>,
    room: usize,
}

impl Calls {
    pub(super) fn new(program: &Program) -> Self {
        let is_worth_keeping = program.worth_remembering();
        Self { is_worth_keeping, results: FxHashMap::default(), room: MOST_KEPT }
    }
}

/// What is left of `room` once the values are in it, if they fit.
fn left(room: usize, values: &[Value]) -> Option<usize> {
    values.iter().try_fold(room.checked_sub(values.len())?, |room, value| match value {
        Value::Set(members) | Value::List(members) => left(room, members),
        Value::Map(map) => left(room, &map.values),
        _ => Some(room),
    })
}

impl Judge<'_> {
    pub(super) fn call(&mut self, function: usize, arguments: Vec<Value>) -> Evaluated {
        let is_kept =
            self.calls.is_worth_keeping[function] && left(LARGEST_ARGUMENT, &arguments).is_some();
        let mut key = (function, arguments);
        if let Some(result) = is_kept.then(|| self.calls.results.get(&key)).flatten() {
            return result.clone();
        }
        std::mem::swap(&mut self.locals, &mut key.1);
        let result = self.evaluate(&self.program.functions[function]);
        std::mem::swap(&mut self.locals, &mut key.1);
        if is_kept && self.calls.room > 0 {
            let room = left(self.calls.room, result.as_ref().map_or(&[], std::slice::from_ref));
            self.calls.room = room.and_then(|room| left(room.checked_sub(4)?, &key.1)).unwrap_or(0);
            self.calls.results.insert(key, result.clone());
        }
        result
    }
}
