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
use crate::budget::{Budget, Limit, Pacer};
use crate::record::{Grade, Rating};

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

type Deduced = Result<Vec<Deduction>, Stop>;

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

    fn apply(&self, marks: &mut Marks<'_>) -> Result<(), Limit> {
        for &place in &self.writes {
            marks.spend_on(place.number)?;
            marks.write(place);
        }
        for &place in &self.strikes {
            marks.spend_on(place.number)?;
            marks.strike(place);
        }
        Ok(())
    }
}

/// Why a climb ended early.
enum Stop {
    Snag(Snag),
    Limit(Limit),
}

impl From<Snag> for Stop {
    fn from(snag: Snag) -> Self {
        Self::Snag(snag)
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What some work on the marks gave, or `None` if it met a snag. A limit is no snag.
fn unless_snagged<T>(ending: Result<T, Stop>) -> Result<Option<T>, Limit> {
    match ending {
        Ok(result) => Ok(Some(result)),
        Err(Stop::Snag(_)) => Ok(None),
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

/// How hard a puzzle is that is known to be unique. Each deduction costs four times one of the grade
/// below, and the numbers that are left to trial cost the square of their count.
pub(super) fn rate(graph: &Graph, clues: &[i64], budget: Budget<'_>) -> Result<Rating, Limit> {
    let pacer = Pacer::new(budget);
    let (mut marks, mut effort) = (Marks::new(graph, clues, &pacer)?, 0);
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        let count = |rung: &Rung, _| effort += 4_u64.pow(rung.grade as u32);
        let ending = unless_snagged(climb(&mut marks, grade, Marks::is_solved, count))?;
        if ending.is_some() && marks.is_solved() {
            return Ok(Rating { grade, effort });
        }
    }
    Ok(Rating { grade: Grade::Fiendish, effort: effort + (marks.missing().count() as u64).pow(2) })
}

/// The numbers that a blank cell is within reach of, in ascending order.
pub(super) fn within_reach(
    graph: &Graph,
    clues: &[i64],
    cell: usize,
    budget: Budget<'_>,
) -> Result<Vec<i64>, Limit> {
    let pacer = Pacer::new(budget);
    let mut marks = Marks::new(graph, clues, &pacer)?;
    let is_settled = unless_snagged(marks.settle())?.is_some();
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
    let pacer = Pacer::new(budget);
    let mut marks = Marks::new(graph, clues, &pacer)?;
    let ending = unless_snagged(climb(&mut marks, grade, are_filled, |_, _| {}))?;
    Ok(ending.is_some() && are_filled(&marks))
}

/// Makes every deduction of the lowest rung that has one, again and again, until there is none up to
/// `grade` or the marks are as wanted. Each deduction is then handed to `note`.
fn climb<'a>(
    marks: &mut Marks<'a>,
    grade: Grade,
    is_enough: impl Fn(&Marks<'a>) -> bool,
    mut note: impl FnMut(&Rung, Deduction),
) -> Result<(), Stop> {
    let rungs = &RUNGS[..RUNGS.partition_point(|rung| rung.grade <= grade)];
    let mut next = 0;
    marks.settle()?;
    while let Some(rung) = rungs.get(next).filter(|_| !is_enough(marks)) {
        marks.pacer.spend(marks.last())?;
        let deductions = (rung.deduce)(marks)?;
        next += 1;
        if !deductions.is_empty() {
            for deduction in deductions {
                deduction.apply(marks)?;
                note(rung, deduction);
            }
            marks.settle()?;
            next = 0;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::super::read::Puzzle;
    use super::*;
    use crate::budget::Interrupt;
    use crate::grid::{Adjacency, Cell};

    const CLUES: [i64; 6] = [1, 0, 0, 0, 0, 6];

    fn graph() -> Graph {
        let (cells, clues) = (Cell::rectangle(2, 3).collect(), CLUES.to_vec());
        let puzzle = Puzzle { height: 2, width: 3, adjacency: Adjacency::King, cells, clues };
        Graph::new(&puzzle, Budget::UNLIMITED).unwrap()
    }

    #[test]
    fn a_pass_over_the_marks_stops_at_a_limit_and_does_not_call_it_a_snag() {
        let (graph, interrupt) = (graph(), Interrupt::default());
        let pacer = Pacer::new(Budget::new(Instant::now(), None, usize::MAX, Some(&interrupt)));
        let mut marks = Marks::new(&graph, &CLUES, &pacer).unwrap();
        interrupt.trigger();
        assert_eq!(pacer.spend(usize::MAX), Err(Limit::Interrupt));
        assert_eq!(unless_snagged(marks.settle()), Err(Limit::Interrupt));
        for Rung { name, deduce, .. } in RUNGS {
            assert!(matches!(deduce(&marks), Err(Stop::Limit(Limit::Interrupt))), "{name}");
        }
    }

    #[test]
    fn the_marks_count_against_the_memory_limit() {
        let only_the_cells = Budget::new(Instant::now(), None, 6 * Graph::BYTES_PER_CELL, None);
        assert_eq!(within_reach(&graph(), &CLUES, 1, only_the_cells), Err(Limit::Memory));
        assert_eq!(within_reach(&graph(), &CLUES, 1, Budget::UNLIMITED), Ok(vec![2, 3, 4, 5]));
    }
}
