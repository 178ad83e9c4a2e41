//! Solving as a person does, by a ladder of named deductions.
//!
//! Each rung rubs out only [`marks`] that no solution uses, so a ladder that fills the grid also
//! proves the puzzle unique. A puzzle's grade is that of the highest rung it needs, when no rung is
//! used until those below it have nothing more to say.
//!
//! Whatever the other rungs cannot finish needs [`trial`]. So a grade is known without any trial, and
//! only an explanation makes them.

mod explain;
mod marks;
mod routes;
mod singles;
mod trial;

pub(super) use explain::explain;
use marks::{Gap, Marks, Place, Snag};

use super::graph::Graph;
use crate::budget::{Budget, Limit};
use crate::record::Grade;

struct Rung {
    name: &'static str,
    grade: Grade,
    /// All that it finds in the marks as they stand.
    deduce: fn(&Marks<'_>) -> Deduced,
}

/// From the bottom up.
const RUNGS: [Rung; 5] = [
    Rung { name: "only cell", grade: Grade::Easy, deduce: singles::only_cell },
    Rung { name: "only number", grade: Grade::Easy, deduce: singles::only_number },
    Rung { name: "dead end", grade: Grade::Medium, deduce: singles::dead_end },
    Rung { name: "only route", grade: Grade::Medium, deduce: routes::only_route },
    Rung { name: "must use", grade: Grade::Hard, deduce: routes::must_use },
];

type Deduced = Result<Vec<Deduction>, Snag>;

struct Deduction {
    why: Why,
    writes: Vec<Place>,
    strikes: Vec<Place>,
}

enum Why {
    OnlyCell,
    OnlyNumber,
    DeadEnd,
    OnlyRoute { gap: Gap, own: Vec<usize> },
    Unavoidable { gap: Gap },
    OwnCell { gap: Gap, cell: usize },
    Trial { depth: usize, snag: Snag },
}

impl Deduction {
    fn writing(why: Why, writes: Vec<Place>) -> Self {
        Self { why, writes, strikes: Vec::new() }
    }

    fn striking(why: Why, strikes: Vec<Place>) -> Self {
        Self { why, writes: Vec::new(), strikes }
    }

    fn is_news(&self, marks: &Marks<'_>) -> bool {
        self.writes.iter().any(|place| marks.is_empty(place.cell))
            || self.strikes.iter().any(|place| marks.cells(place.number).contains(&place.cell))
    }

    fn apply(&self, marks: &mut Marks<'_>) {
        self.writes.iter().for_each(|&place| marks.write(place));
        self.strikes.iter().for_each(|&place| marks.strike(place));
    }
}

/// Why a climb ended early.
enum Stop {
    Snag(Snag),
    Limit(Limit),
}

/// The grade of a puzzle that is known to be unique.
pub(super) fn grade(graph: &Graph, clues: &[i64], budget: Budget<'_>) -> Result<Grade, Limit> {
    let mut marks = Marks::new(graph, clues, budget)?;
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        if reaches(&mut marks, grade, Marks::is_solved, budget)? {
            return Ok(grade);
        }
    }
    Ok(Grade::Fiendish)
}

/// The numbers that a blank cell is within reach of, in ascending order.
pub(super) fn within_reach(
    graph: &Graph,
    clues: &[i64],
    cell: usize,
    budget: Budget<'_>,
) -> Result<Vec<i64>, Limit> {
    let mut marks = Marks::new(graph, clues, budget)?;
    let is_settled = marks.settle().is_ok();
    let numbers = marks.missing().filter(|&n| is_settled && marks.cells(n).contains(&cell));
    Ok(numbers.map(|number| number as i64).collect())
}

/// Whether the rungs up to `grade`, short of trial, fill in these cells.
pub(super) fn fills(
    graph: &Graph,
    clues: &[i64],
    cells: &[usize],
    grade: Grade,
    budget: Budget<'_>,
) -> Result<bool, Limit> {
    let are_filled = |marks: &Marks<'_>| !cells.iter().any(|&cell| marks.is_empty(cell));
    reaches(&mut Marks::new(graph, clues, budget)?, grade, are_filled, budget)
}

fn reaches<'a>(
    marks: &mut Marks<'a>,
    grade: Grade,
    is_enough: impl Fn(&Marks<'a>) -> bool,
    budget: Budget<'_>,
) -> Result<bool, Limit> {
    match climb(marks, grade, &is_enough, |_, _| {}, budget) {
        Ok(()) => Ok(is_enough(marks)),
        Err(Stop::Snag(_)) => Ok(false),
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

/// Makes every deduction of the lowest rung that has one, again and again, until there is none up to
/// `grade` or the marks are as wanted. Each deduction is then handed to `note`.
fn climb<'a>(
    marks: &mut Marks<'a>,
    grade: Grade,
    is_enough: impl Fn(&Marks<'a>) -> bool,
    mut note: impl FnMut(&'static str, Deduction),
    budget: Budget<'_>,
) -> Result<(), Stop> {
    let rungs = &RUNGS[..RUNGS.partition_point(|rung| rung.grade <= grade)];
    let mut next = 0;
    marks.settle().map_err(Stop::Snag)?;
    while let Some(rung) = rungs.get(next).filter(|_| !is_enough(marks)) {
        budget.check().map_err(Stop::Limit)?;
        let deductions = (rung.deduce)(marks).map_err(Stop::Snag)?;
        next += 1;
        if !deductions.is_empty() {
            for deduction in deductions {
                deduction.apply(marks);
                note(rung.name, deduction);
            }
            marks.settle().map_err(Stop::Snag)?;
            next = 0;
        }
    }
    Ok(())
}
