//! The top rung: write a number in, climb on until something breaks, and rub that mark out.
//!
//! A trial of depth 1 climbs the other rungs only. One of depth d may itself make trials of depth
//! d − 1. With enough depth that is a complete search, so every unique puzzle yields to it.

use itertools::Itertools;

use super::marks::Marks;
use super::{Deduction, Stop, Why, climb};
use crate::budget::Limit;
use crate::record::Grade;

pub(super) const NAME: &str = "trial";

/// A mark that fails a trial of at most this depth. Shallow trials come first, and among them the
/// numbers with the fewest marks.
pub(super) fn trial(marks: &Marks<'_>, deepest: usize) -> Result<Option<Deduction>, Limit> {
    let numbers = marks.missing().sorted_by_key(|&number| marks.cells(number).len()).collect_vec();
    for depth in 1..=deepest {
        for place in numbers.iter().flat_map(|&number| marks.places(number)) {
            let mut supposed = marks.clone();
            supposed.write(place);
            match pursue(&mut supposed, depth - 1) {
                Ok(()) => {}
                Err(Stop::Snag(snag)) => {
                    return Ok(Some(Deduction::striking(Why::Trial { depth, snag }, vec![place])));
                }
                Err(Stop::Limit(limit)) => return Err(limit),
            }
        }
    }
    Ok(None)
}

/// Goes as far as the ladder leads, with trials of at most this depth.
fn pursue(marks: &mut Marks<'_>, deepest: usize) -> Result<(), Stop> {
    loop {
        climb(marks, Grade::Hard, Marks::is_solved, |_, _| {})?;
        let Some(deduction) = trial(marks, deepest)? else {
            return Ok(());
        };
        deduction.apply(marks)?;
    }
}
