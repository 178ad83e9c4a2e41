//! Which column each field is in.
//!
//! Rows of one length that start together are read in order. Otherwise position must explain the
//! shape: fields that overlap on the page share a column. Hex rows are always read by position.

use std::ops::Range;

use itertools::Itertools;

use super::fields::{Field, Row, Rows, Style};
use crate::error::Error;
use crate::input::lines::limits::{MOST_SQUARES, too_large};
use crate::instance::Entries;
use crate::words::counted;

/// For each row, the column of each field, from 0.
pub(super) type Columns = Vec<Vec<usize>>;

/// The characters that each field covers on the page.
type Page = Vec<Vec<Range<usize>>>;

/// `None` if the fields are simply in order.
pub(super) fn square(
    Rows { rows, style }: &Rows<'_>,
    entries: &Entries,
) -> Result<Option<Columns>, Error> {
    let same_length = rows.iter().map(Vec::len).all_equal();
    if !matches!(style, Style::Spaces | Style::Boxes) || *entries != Entries::Positive {
        return if same_length { Ok(None) } else { Err(ragged(rows)) };
    }
    if same_length && start_together(rows) {
        return Ok(None);
    }
    let page = page(rows);
    if !same_length {
        let columns = by_overlap(&page).filter(|_| !is_staggered(&page));
        return columns.map(Some).ok_or_else(|| hint_hex(ragged(rows), &page));
    }
    if is_staggered(&page) {
        return Err(hint_hex(rows[1][0].blame(Error::new("these rows are staggered")), &page));
    }
    let Some(columns) = by_overlap(&page).filter(|columns| is_exact(&page, columns)) else {
        return Ok(None);
    };
    let steps = || columns.iter().flat_map(|row| row.iter().tuple_windows().map(|(a, b)| b - a));
    if steps().any(|step| step > 1) {
        // With no two cells side by side, the rows are only a little out of line.
        return Ok(steps().contains(&1).then_some(columns));
    }
    match odd_one_out(columns.iter().map(|row| row[0])) {
        Some(row) => Err(rows[row][0].blame(
            Error::new("this row alone is shifted, which may mean holes or nothing")
                .help("line it up with the others, or write `#` for each hole"),
        )),
        None => Ok(Some(columns)),
    }
}

/// Axial columns for staggered rows: each row is sheared half a cell to the left.
pub(super) fn hex(Rows { rows, style }: &Rows<'_>) -> Result<Columns, Error> {
    if rows.len() == 1 {
        return Ok(vec![(0..rows[0].len()).collect()]);
    }
    let page = page(rows);
    let attempts = ANCHORS.map(|anchor| shear(&page, anchor));
    let stuck = attempts.iter().filter_map(|attempt| attempt.as_ref().err()).max().copied();
    let by_position = matches!(style, Style::Spaces | Style::Boxes);
    let Some(columns) = attempts.into_iter().flatten().next().filter(|_| by_position) else {
        let error = Error::new("this row is not staggered against the one above it")
            .help("space hex cells evenly, and shift each row by half a cell");
        return Err(rows[stuck.unwrap_or(1)][0].line.blame(error));
    };
    let (least, most) = columns.iter().flatten().fold((0, 0), |(a, b), &c| (c.min(a), c.max(b)));
    if (most - least + 1) as usize * rows.len() > MOST_SQUARES {
        return Err(rows[0][0].blame(too_large()));
    }
    Ok(columns.iter().map(|row| row.iter().map(|&at| (at - least) as usize).collect()).collect())
}

/// The columns, if they plainly line up.
pub(super) fn by_position(rows: &[Row<'_>]) -> Option<Columns> {
    let page = page(rows);
    bands(&page).map(|(columns, _)| columns).filter(|columns| is_exact(&page, columns))
}

/// The error for rows that differ in length. It points at the first unusual one.
pub(super) fn ragged(rows: &[Row<'_>]) -> Error {
    let counts = rows.iter().map(Vec::len).counts();
    let usual = rows.iter().rev().map(Vec::len).max_by_key(|length| counts[length]).unwrap_or(0);
    let (row, cause) = match rows.iter().find(|row| row.len() != usual) {
        Some(odd) => {
            (odd, format!("this row has {}, but others have {usual}", counted(odd.len(), "cell")))
        }
        None => (&rows[0], "the gaps in this grid may be blanks, holes or only spacing".to_owned()),
    };
    row[0].line.blame(Error::new(cause).help("write `.` for each blank and `#` for each hole"))
}

/// The position of the one item that differs, where two or more others are all alike.
pub(super) fn odd_one_out(items: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let counts = items.clone().counts();
    let is_lopsided = counts.len() == 2 && counts.values().any(|&count| count > 1);
    items.into_iter().position(|item| is_lopsided && counts[&item] == 1)
}

fn start_together(rows: &[Row<'_>]) -> bool {
    let starts = rows.iter().map(|row| row[0].prefix().len());
    let ends = rows.iter().map(|row| row[0].prefix().len() + row[0].extent.len());
    starts.max() < ends.min()
}

pub(super) fn page(rows: &[Row<'_>]) -> Page {
    let advance = |at: usize, c: char| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 };
    let extents = |row: &Row<'_>| {
        let (mut bytes, mut at) = (0, 0);
        let extent = |field: &Field<'_>| {
            let start = field.prefix()[bytes..].chars().fold(at, advance);
            at = field.extent.chars().fold(start, advance);
            bytes = field.prefix().len() + field.extent.len();
            start..at.max(start + 1)
        };
        row.iter().map(extent).collect()
    };
    rows.iter().map(extents).collect()
}

fn by_overlap(page: &Page) -> Option<Columns> {
    bands(page).filter(|(_, are_even)| *are_even).map(|(columns, _)| columns)
}

/// Fields that overlap form a band, and the bands are the columns if no row has two
/// fields in one. Also says whether they are evenly spaced.
fn bands(page: &Page) -> Option<(Columns, bool)> {
    let merge = |a: Range<usize>, b: Range<usize>| match b.start < a.end {
        true => Ok(a.start..a.end.max(b.end)),
        false => Err((a, b)),
    };
    let sorted = page.iter().flatten().cloned().sorted_by_key(|extent| extent.start);
    let bands = sorted.coalesce(merge).collect_vec();
    // A band missing from an even spacing would be a column of holes that nobody can see.
    let pitches = bands.iter().tuple_windows().map(|(a, b)| b.end - a.end);
    let even = pitches.minmax().into_option().is_none_or(|(least, most)| most < 2 * least);
    let column = |extent: &Range<usize>| bands.partition_point(|band| band.end <= extent.start);
    let columns: Columns = page.iter().map(|row| row.iter().map(column).collect()).collect();
    let apart = columns.iter().all(|row| row.is_sorted_by(|a, b| a < b));
    (apart && bands.len() * page.len() <= MOST_SQUARES).then_some((columns, even))
}

/// Whether each column lines up so well that it was meant to, and did not just happen to overlap.
fn is_exact(page: &Page, columns: &Columns) -> bool {
    ANCHORS.iter().any(|anchor| {
        let places = columns.iter().flatten().zip(page.iter().flatten().map(anchor));
        places.unique().map(|(column, _)| column).all_unique()
    })
}

/// Twice the position of a field's right end, left end and middle. People align by any of them.
const ANCHORS: [fn(&Range<usize>) -> usize; 3] =
    [|field| 2 * field.end, |field| 2 * field.start, |field| field.start + field.end];

/// The axial columns, or the first row that is not half a cell off the one above it.
fn shear(page: &Page, anchor: fn(&Range<usize>) -> usize) -> Result<Vec<Vec<i64>>, usize> {
    let rows = page.iter().map(|row| row.iter().map(|at| anchor(at) as i64).collect_vec());
    let rows = rows.collect_vec();
    let within = rows.iter().flat_map(|row| row.iter().tuple_windows().map(|(a, b)| b - a));
    let between = rows.iter().tuple_windows().map(|(a, b)| (a[0] - b[0]).abs());
    let pitch = within.min().or(between.min().map(|half| 2 * half)).unwrap_or(0).max(1);
    let mut columns: Vec<Vec<i64>> = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let first = match at.checked_sub(1) {
            None => 0,
            Some(above) => {
                let shift = row[0] - rows[above][0];
                // An odd pitch has no exact half, so allow half a character either way.
                let off_half = (2 * shift.rem_euclid(pitch) - pitch).abs();
                if off_half > 2 || shift % pitch == 0 {
                    return Err(at);
                }
                columns[above][0] + shift.div_euclid(pitch)
            }
        };
        if row.iter().any(|position| (position - row[0]) % pitch != 0) {
            return Err(at);
        }
        columns.push(row.iter().map(|position| first + (position - row[0]) / pitch).collect());
    }
    Ok(columns)
}

fn is_staggered(page: &Page) -> bool {
    let is_aligned = |anchor: &fn(&Range<usize>) -> usize| {
        page.iter().map(|row| row.iter().map(anchor).collect_vec()).all_equal()
    };
    page.len() > 2
        && page.iter().any(|row| row.len() > 1)
        && ANCHORS.iter().any(|&anchor| shear(page, anchor).is_ok())
        && !ANCHORS.iter().any(is_aligned)
}

fn hint_hex(error: Error, page: &Page) -> Error {
    match is_staggered(page) {
        true => error.help("for a hex grid, add --set adjacency=hex"),
        false => error,
    }
}
