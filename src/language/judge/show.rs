//! The values that a model shows.

use std::time::{Duration, Instant};

use super::{Judge, Missing};
use crate::budget::Budget;
use crate::figure::Moment;
use crate::instance::{Instance, Value};
use crate::language::inputs;
use crate::language::program::{Definition, Program};

/// What one picture may take. No solver has seen these expressions, so nothing else bounds them.
const TIME: Duration = Duration::from_secs(10);
const BYTES: usize = 1 << 30;

/// The value of each thing that the program shows, if it has one at this moment.
///
/// Only the definitions that a picture needs are evaluated, so a `let` that serves the rules alone
/// costs nothing here.
pub(in crate::language) fn shown(
    program: &Program,
    instance: &Instance,
    moment: Moment<'_>,
) -> Vec<Option<Value>> {
    let mut values = Vec::new();
    let _ = Judge::hear(
        program,
        instance,
        Budget::new(Instant::now(), Some(TIME), BYTES, None),
        |judge| {
            judge.recall(moment);
            for shown in &program.shown {
                let is_known = shown.reads.iter().all(|&at| {
                    judge.defined[at].is_ok()
                        || !matches!(program.definitions[at], Definition::Find(_))
                });
                let value = is_known.then(|| judge.evaluate(&shown.term).ok()).flatten();
                let value = value.filter(|_| !judge.meter.is_spent());
                values.push(value.map(|value| shown.term.kind.present(&value)));
            }
            Ok(())
        },
    );
    values
}

impl Judge<'_> {
    fn recall(&mut self, moment: Moment<'_>) {
        let (program, mut states) = (self.program, 0..);
        for (index, definition) in program.definitions.iter().enumerate() {
            let is_needed = program.shown.iter().any(|shown| shown.reads.contains(&index));
            let state =
                matches!(definition, Definition::State(..)).then(|| states.next()).flatten();
            let value = match (definition, moment, state) {
                _ if !is_needed => Err(Missing),
                (Definition::Param(index), ..) => Ok(inputs::param(self.board.instance, *index)),
                (_, Moment::State(values), Some(state)) => Ok(values[state].as_evaluated()),
                (Definition::Let(term) | Definition::State(_, term), ..) => self.evaluate(term),
                (Definition::Find(find), Moment::Answer(values), _) => {
                    let own = values.iter().find(|(name, _)| *name == find.name);
                    own.map(|(_, value)| value.as_evaluated()).ok_or(Missing)
                }
                _ => Err(Missing),
            };
            self.defined.push(value);
        }
    }
}
