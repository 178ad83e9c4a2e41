//! Grids in the clean text, with their columns lined up.

use std::fmt::Write;

use itertools::Itertools;

use super::typed::entry;
use super::typed::gaps::look_alike;
use super::typed::marks::{Legend, Mark};
use crate::grid::{Cell, Grid, Square};
use crate::instance::{Entries, Map, Value};

/// A longer word stands out of line, so that it does not widen every square.
const WIDEST_WORD: usize = 8;

/// How a blank and a hole are written: `.` and `#`, unless the model lists those as words.
pub(super) fn signs(entries: &Entries) -> (&'static str, &'static str) {
    let is_free = |sign: &&str| {
        entries.words().next().is_none()
            || matches!(Legend::of(entries).read(sign), Some(Mark::Blank(_) | Mark::Hole))
    };
    let blank = [".", "-", "..", "--"].into_iter().find(is_free);
    (blank.unwrap_or("."), ["#", "x", "##", "xx"].into_iter().find(is_free).unwrap_or("#"))
}

/// A grid spread out, with what stands on its `links` and at its `corners`.
pub(super) fn with_gaps(
    text: &mut String,
    (grid, cells): (&Grid<Value>, &Entries),
    [links, corners]: [Option<(&Map, &Entries)>; 2],
) {
    let (blank, hole) = signs(cells);
    let is_full = links.is_some_and(|(_, links)| look_alike(cells, links));
    let mark = |at: Cell| {
        let near = Cell::new((at.row + 1) / 2, (at.column + 1) / 2);
        let far = Cell::new(at.row / 2 + 1, at.column / 2 + 1);
        let (marks, key) = match (at.row % 2 + at.column % 2, grid.get(near)) {
            (2, Square::Filled(clue)) => return clue.to_string(),
            (2, square) => return if square.is_hole() { hole } else { blank }.to_owned(),
            (1, _) => (links, Value::link(Value::Pair(near), Value::Pair(far))),
            _ => (corners, Value::Corner(far)),
        };
        let mark = marks.and_then(|(map, entries)| Some(entry::spelling(entries, map.get(&key)?)));
        mark.unwrap_or_else(|| if is_full { blank } else { "" }.to_owned())
    };
    let across = 2 * grid.width() - 1;
    let marks = Cell::rectangle(2 * grid.height() - 1, across).map(mark).collect_vec();
    let widest = |parity: usize| {
        let column = marks.chunks(across).flat_map(|row| row.iter().skip(parity).step_by(2));
        column.map(|mark| mark.chars().count()).max().unwrap_or(0).max(1)
    };
    let widths = [widest(0), widest(1)];
    for row in marks.chunks(across).filter(|row| row.iter().any(|mark| !mark.is_empty())) {
        let padded =
            row.iter().zip(widths.iter().cycle()).map(|(it, width)| format!("{it:>width$}"));
        let _ = writeln!(text, "{}", padded.format(" ").to_string().trim_end());
    }
}

pub(super) fn characters(text: &mut String, grid: &Grid<Value>) {
    for row in grid.rows() {
        let _ = writeln!(text, "{}", row.iter().filter_map(Square::value).format(""));
    }
}

/// Whether the grid could be taken for a size header and its rows, or for cells run together.
pub(super) fn needs_header(grid: &Grid<Value>, is_hex: bool) -> bool {
    let (first_row, height) = (&grid.squares()[..grid.width()], grid.height() as i64);
    if is_hex {
        return first_row.iter().filter(|square| !square.is_hole()).count() <= 2
            && first_row.iter().filter_map(Square::value).tuple_windows().any(|(a, b)| a == b)
            || height == 1 && first_row.len() <= 2;
    }
    match first_row {
        [_] => true,
        [Square::Filled(Value::Int(rows)), Square::Filled(Value::Int(columns))] => {
            height == 1 || (2..height).contains(rows) && (*columns == 2 || rows == columns)
        }
        _ => false,
    }
}

pub(super) fn marks(text: &mut String, grid: &Grid<Value>, entries: &Entries, is_hex: bool) {
    let (blank, hole) = signs(entries);
    let is_usual = !is_hex && (blank, hole) == (".", "#");
    if let Some(aligned) = is_usual.then(|| small_numbers(grid)).flatten() {
        return text.push_str(&aligned);
    }
    let mut digits = itoa::Buffer::new();
    // Only a hex grid of words is read by position.
    let widest_word = if is_hex { usize::MAX } else { WIDEST_WORD };
    let width = |square: &Square<Value>| match square {
        Square::Filled(Value::Int(number)) => {
            number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
                + 1
                + usize::from(*number < 0)
        }
        Square::Filled(other) => other.to_string().chars().take(widest_word).count(),
        Square::Blank | Square::Hole => 1,
    };
    let width = grid.squares().iter().map(width).max().unwrap_or(1);
    arrange(text, grid, is_hex, width, |square, text| {
        let word;
        let mark = match square {
            Square::Hole => hole,
            Square::Blank => blank,
            Square::Filled(Value::Int(number)) => digits.format(*number),
            Square::Filled(other) => {
                word = other.to_string();
                &word
            }
        };
        let length = if mark.is_ascii() { mark.len() } else { mark.chars().count() };
        (length..width).for_each(|_| text.push(' '));
        text.push_str(mark);
    });
}

/// Lays a grid out in rows, staggered if it is hex. `mark` writes one square, `width` wide.
pub(crate) fn arrange<T>(
    text: &mut String,
    grid: &Grid<T>,
    is_hex: bool,
    width: usize,
    mut mark: impl FnMut(&Square<T>, &mut String),
) {
    // A hex row is shifted by half the pitch, so the pitch must be even.
    let pitch = if is_hex { (width + 2) / 2 * 2 } else { width + 1 };
    let half_cells = |row: usize, column: usize| 2 * column + if is_hex { row } else { 0 };
    // Hex rows leave out the holes at their ends. But a row with no mark would end the grid, and
    // the pitch shows only where two marks are side by side.
    let is_cell = |square: &Square<T>| !square.is_hole();
    let is_trimmed =
        is_hex && grid.rows().any(|row| row.iter().filter(|at| is_cell(at)).count() > 1);
    let last = grid.width() - 1;
    let shown = |row: &[Square<T>]| match is_trimmed {
        true => row.iter().positions(is_cell).minmax().into_option().unwrap_or((last, last)),
        false => (0, last),
    };
    let starts = grid.rows().enumerate().map(|(at, row)| half_cells(at, shown(row).0));
    let margin = starts.min().unwrap_or(0);
    text.reserve(grid.squares().len() * pitch);
    for (at, row) in grid.rows().enumerate() {
        let (first, last) = shown(row);
        let mut gap = (half_cells(at, first) - margin) * pitch / 2;
        for square in &row[first..=last] {
            (0..gap).for_each(|_| text.push(' '));
            mark(square, text);
            gap = pitch - width;
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
}

const BLANK: usize = 1000;
const HOLE: usize = 1001;

/// Each number, a blank and a hole, at their widest and with the space that follows.
static MARKS: [[u8; 4]; 1002] = {
    let (mut marks, mut number) = ([*b"  . "; 1002], 0);
    marks[HOLE] = *b"  # ";
    while number < BLANK {
        let digits = b"0123456789";
        let hundreds = if number < 100 { b' ' } else { digits[number / 100] };
        let tens = if number < 10 { b' ' } else { digits[number / 10 % 10] };
        marks[number] = [hundreds, tens, digits[number % 10], b' '];
        number += 1;
    }
    marks
};

/// The text of a grid of numbers below 1,000, which most grids are. Each square is copied from a table
/// to its place, which is three times as fast as formatting it.
fn small_numbers(grid: &Grid<Value>) -> Option<String> {
    let mut marks = Vec::with_capacity(grid.squares().len());
    for square in grid.squares() {
        marks.push(u32::from_le_bytes(
            MARKS[match square {
                Square::Filled(Value::Int(number @ 0..1000)) => *number as usize,
                Square::Filled(_) => return None,
                Square::Blank => BLANK,
                Square::Hole => HOLE,
            }],
        ));
    }
    let spaces = u32::from_le_bytes([b' '; 4]);
    let unused = marks.iter().fold(0, |used, mark| used | mark ^ spaces).trailing_zeros() / 8;
    let pitch = 4 - unused as usize;
    // Each mark is written as four bytes, of which the next one overwrites the surplus.
    let mut text = vec![0; marks.len() * pitch + 4];
    for (at, mark) in marks.iter().enumerate() {
        text[at * pitch..][..4].copy_from_slice(&(mark >> (8 * unused)).to_le_bytes());
    }
    text.truncate(marks.len() * pitch);
    let line = pitch * grid.width();
    text.iter_mut().skip(line - 1).step_by(line).for_each(|end| *end = b'\n');
    String::from_utf8(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_as_wide_as_the_widest_number() {
        let text = |number| {
            let clue = |number| Square::Filled(Value::Int(number));
            small_numbers(&Grid::new(2, vec![Square::Blank, clue(number), clue(0), Square::Hole]))
        };
        assert_eq!(text(9).unwrap(), ". 9\n0 #\n");
        assert_eq!(text(10).unwrap(), " . 10\n 0  #\n");
        assert_eq!(text(907).unwrap(), "  . 907\n  0   #\n");
        assert_eq!([text(1000), text(-1)], [None, None]);
    }
}
