//! What must change along with an edit, as far as the model's `generate` statements tell.

use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::edit::clues::{Draft, Site};
use crate::grid::Square;
use crate::instance::{Given, Instance, Value};
use crate::language::{self, Part, Pattern, Program};

/// An edit that takes more than this is made alone.
fn budget() -> Budget<'static> {
    Budget::new(Instant::now(), Some(Duration::from_secs(1)), 1 << 28, None)
}

/// The value that the board suggests for each `given` that is no grid, like `generate tallest = width`.
fn usual_values(program: &Program, instance: &Instance) -> impl Iterator<Item = Part> + use<> {
    let written = language::written(program, instance, None, budget()).unwrap_or_default();
    written.into_iter().flat_map(|it| it.parts).filter(|part| part.key.is_none())
}

/// Gives its usual value to each `given` that is wanted, if it can hold that.
pub(super) fn make_usual(
    program: &Program,
    draft: &mut Draft<'_>,
    is_wanted: impl Fn(usize) -> bool,
) {
    for part in usual_values(program, &draft.instance) {
        if is_wanted(part.given) && draft.admits(&part) {
            draft.write(part);
        }
    }
}

/// A value that was the usual one for the `old` board becomes the usual one for the new.
pub(super) fn follow_size(program: &Program, old: &Instance, new: &mut Draft<'_>) {
    let held = |part: &Part| old.givens()[part.given] == Given::Value(part.value.clone());
    let usual: Vec<_> = usual_values(program, old).filter(held).map(|part| part.given).collect();
    make_usual(program, new, |given| usual.contains(&given));
}

/// `given`s that are drawn as the same marks are blank at the same cells. So the others follow this one
/// at these `keys`, to a blank or to their first mark.
pub(super) fn follow_marks(program: &Program, draft: &mut Draft<'_>, given: usize, keys: &[Value]) {
    if !program.shares_marks(given) {
        return;
    }
    for (givens, pattern) in
        language::patterns(program, &draft.instance, budget()).unwrap_or_default()
    {
        let Pattern::Marks(marks) = pattern else { continue };
        let Some(first) = marks.members().first().filter(|_| givens.contains(&given)) else {
            continue;
        };
        for (key, &other) in itertools::iproduct!(keys, &givens) {
            let square = |given| draft.entry(&Site { given, at: key.clone() }).swap_remove(0);
            let mark = Part { given: other, key: Some(key.clone()), value: first.clone() };
            match (square(given), square(other)) {
                (Square::Filled(_), Square::Blank) if draft.admits(&mark) => draft.write(mark),
                (Square::Blank, Square::Filled(_)) => draft.set(other, key, Square::Blank),
                _ => {}
            }
        }
    }
}
