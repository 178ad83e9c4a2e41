//! `disjoint`: of any two tasks, one ends before the other starts.
//!
//! Each pair has a flag for its order. Learnt clauses then speak of orders, which say much more than
//! times do. The [`machine`] adds what follows from the tasks as a whole.

use itertools::Itertools;

use super::formula::Formula;
use super::linear::{self, Overflow};
use super::machine;
use super::numbers::Numbers;
use crate::flat::{Relation, Task};

pub(super) fn post(
    formula: &mut Formula,
    numbers: &Numbers,
    tasks: &[Task],
) -> Result<(), Overflow> {
    for [a, b] in tasks.iter().array_combinations() {
        if formula.meter.is_spent() {
            break;
        }
        let is_reversed = formula.flag();
        for (guard, overrun) in [(!is_reversed, a.overrun(b)), (is_reversed, b.overrun(a))] {
            linear::post(formula, numbers, guard, &overrun, Relation::AtMostZero)?;
        }
    }
    machine::post(formula, numbers, tasks.iter().copied());
    Ok(())
}
