//! Which blanks are holes.
//!
//! `.` and `0` each mean a hole somewhere, and so does a place where nothing is typed. Where a grid
//! of positive numbers can be read in several ways, the right one is the one whose count of cells
//! equals the largest clue. If no reading does, or two do, the user must say.

use itertools::Itertools;

use super::align;
use super::draft::Draft;
use super::fields::Rows;
use super::marks::{Blank, Legend, Mark, number};
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::instance::{Entries, Value};

/// One way to read a draft.
#[derive(Default)]
struct Guess {
    holes: Vec<Blank>,
    untyped_is_blank: bool,
}

impl Guess {
    fn is_hole(&self, mark: &Mark) -> bool {
        match mark {
            Mark::Value(_) => false,
            Mark::Hole => true,
            Mark::Blank(blank) => self.holes.contains(blank),
            Mark::Outside | Mark::Gap => !self.untyped_is_blank,
        }
    }
}

/// Some programs write `-1` for a blank and `0` for a hole, which is the usual way turned round.
pub(super) fn are_swapped(Rows { rows, .. }: &Rows<'_>, legend: Legend<'_>) -> bool {
    let texts = || rows.iter().flatten().map(|field| field.text());
    let has_sign = |text: &str| text.bytes().any(|byte| byte == b'-' || !byte.is_ascii());
    let mut signed = rows.iter().flatten().filter(|field| has_sign(field.extent));
    if *legend.entries != Entries::Positive || !signed.any(|it| number(it.text()) == Some(-1)) {
        return false;
    }
    let numbers = || texts().filter_map(number);
    let count = |wanted: fn(&i64) -> bool| numbers().filter(wanted).count() as i64;
    let (clues, zeros, minus_ones) =
        (count(|&it| it > 0), count(|&it| it == 0), count(|&it| it == -1));
    let is_other_blank = |mark: Mark| match mark {
        Mark::Blank(Blank::Empty) => zeros == 0,
        mark => mark.is_written_blank() && mark != Mark::Blank(Blank::Zero),
    };
    // The usual reading stands where it has room for every clue, and the other leaves little to fill in.
    let is_likelier = minus_ones > zeros || minus_ones < zeros && minus_ones > clues;
    !texts().filter_map(|text| legend.read(text)).any(is_other_blank)
        && match legend.hole {
            Some(hole) => hole == "0",
            None => numbers().max() == Some(clues + minus_ones) && is_likelier,
        }
}

pub(super) fn settle(
    draft: Draft,
    rows: &Rows<'_>,
    legend: Legend<'_>,
) -> Result<Grid<Value>, Error> {
    let guess = match legend.entries {
        Entries::Positive => choose(&draft, rows, legend)?,
        _ => Guess::default(),
    };
    let square = |mark: Mark| match mark {
        Mark::Value(value) => Square::Filled(value),
        mark if guess.is_hole(&mark) => Square::Hole,
        _ => Square::Blank,
    };
    Ok(Grid::new(draft.width, draft.marks.into_iter().map(square).collect()))
}

fn choose(draft: &Draft, rows: &Rows<'_>, legend: Legend<'_>) -> Result<Guess, Error> {
    let (mut seen, mut untyped) = ([false; Blank::ALL.len()], false);
    for mark in &draft.marks {
        match mark {
            Mark::Blank(blank) => seen[*blank as usize] = true,
            Mark::Outside | Mark::Gap => untyped = true,
            Mark::Value(_) | Mark::Hole => {}
        }
    }
    let blanks = Blank::ALL.into_iter().filter(|&blank| seen[blank as usize]).collect_vec();
    let in_doubt = blanks.len() > 1 && legend.hole.is_none();
    if !in_doubt && !untyped {
        return Ok(Guess::default());
    }
    let most_holes = if in_doubt { blanks.len() - 1 } else { 0 };
    let subsets = blanks.iter().copied().powerset().filter(|holes| holes.len() <= most_holes);
    let mut guesses = subsets.map(|holes| Guess { holes, untyped_is_blank: false }).collect_vec();
    if blanks.is_empty() {
        guesses.push(Guess { holes: Vec::new(), untyped_is_blank: true });
    }
    let named = legend.blank.and_then(|blank| legend.read(blank));
    guesses.retain(|guess| !named.as_ref().is_some_and(|blank| guess.is_hole(blank)));
    let largest = draft.largest_clue();
    guesses.retain(|guess| {
        Some(draft.marks.iter().filter(|mark| !guess.is_hole(mark)).count()) == largest
    });
    match guesses.pop() {
        Some(guess) if guesses.is_empty() => Ok(guess),
        _ if in_doubt => Err(two_blanks(&blanks, rows, legend)),
        _ if is_plainly_shaped(draft, rows) => Ok(Guess::default()),
        _ => Err(align::ragged(&rows.rows)),
    }
}

/// Whether short rows are evidently a shape, and not one row with a cell too few or too many.
fn is_plainly_shaped(draft: &Draft, Rows { rows, .. }: &Rows<'_>) -> bool {
    let is_indented = draft.marks.iter().step_by(draft.width).contains(&Mark::Outside);
    let lengths = rows.iter().map(Vec::len);
    let is_slip = rows.len() == 2
        || lengths.clone().unique().count() == 2 && align::odd_one_out(lengths).is_some();
    let counts_on_all = draft.largest_clue() == Some(draft.marks.len());
    !draft.marks.contains(&Mark::Gap) && !counts_on_all && (is_indented || !is_slip)
}

fn two_blanks(blanks: &[Blank], rows: &Rows<'_>, legend: Legend<'_>) -> Error {
    let name = |blank: &Blank| match blank {
        Blank::Empty => "an empty field".to_owned(),
        _ => format!("`{}`", blank.sign()),
    };
    let flags = blanks.iter().map(|blank| format!("--hole {}", blank.sign())).join(" or ");
    let names = blanks.iter().map(name).join(" and ");
    let error = Error::new(format!("{names} could each be an empty cell or a hole"))
        .help(format!("say which, with {flags}; if neither is a hole, --hole '#'"));
    // The first blank that differs from the blanks before it.
    let blank_fields =
        rows.rows.iter().flatten().filter_map(|field| match legend.read(field.text()) {
            Some(Mark::Blank(blank)) => Some((blank, field)),
            _ => None,
        });
    let changed = blank_fields.dedup_by(|a, b| a.0 == b.0).nth(1);
    changed.map_or(rows.rows[0][0], |(_, field)| *field).blame(error)
}
