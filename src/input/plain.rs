//! An instance written out plainly, so that reading it again with the same settings gives the same instance.

use std::fmt::Write;

use itertools::Itertools;

use crate::grid::{Grid, Square};
use crate::instance::{Entries, Given, Input, Shape, Value};

/// A longer word stands out of line, so that it does not widen every square.
const WIDEST_WORD: usize = 8;

pub(super) fn write(inputs: &[Input], givens: &[Given], is_hex: bool) -> String {
    let mut text = String::new();
    // A header covers all the grids after it, so if one grid needs one, each has its own.
    let is_sized =
        givens.iter().any(|given| matches!(given, Given::Grid(grid) if needs_header(grid, is_hex)));
    for (at, (input, given)) in inputs.iter().zip(givens).enumerate() {
        if at > 0 {
            text.push('\n');
        }
        match (given, &input.shape) {
            (Given::Grid(grid), Shape::Grid(Entries::Char)) => characters(&mut text, grid),
            (Given::Grid(grid), Shape::Matrix(_))
                if grid.labels().is_some() || grid.height() != grid.width() =>
            {
                matrix(&mut text, grid);
            }
            (Given::Grid(grid), _) => {
                if is_sized {
                    let _ = writeln!(text, "{}x{}", grid.height(), grid.width());
                }
                marks(&mut text, grid, is_hex);
            }
            (Given::Value(rows), Shape::Table(columns)) => {
                text += &(columns.iter().map(|column| &column.name).join(", ") + "\n");
                for row in rows.members() {
                    text += &((0..columns.len()).map(|at| entry(&row.part(at))).join(", ") + "\n");
                }
            }
            (Given::Value(value) | Given::Clues { map: value, .. }, _) => {
                text += &(entry(value) + "\n")
            }
        }
    }
    text
}

fn entry(value: &Value) -> String {
    match value {
        Value::Word(word) if word.is_empty() || !word.chars().all(char::is_alphanumeric) => {
            format!("\"{}\"", word.replace('"', "\"\""))
        }
        _ => value.to_string(),
    }
}

/// Its size tells its labels from its entries.
fn matrix(text: &mut String, grid: &Grid<Value>) {
    let (side, top) = grid.labels().map_or((&[][..], &[][..]), |it| (&it.side, &it.top));
    let label = |label: &String| entry(&Value::word(label));
    let _ = writeln!(text, "{}x{}", grid.height(), grid.width());
    if !top.is_empty() {
        let corner = side.first().map(|_| String::new());
        let _ = writeln!(text, "{}", corner.into_iter().chain(top.iter().map(label)).format(", "));
    }
    for (at, row) in grid.rows().enumerate() {
        let entries = row.iter().map(|square| square.value().map_or(".".to_owned(), entry));
        let _ =
            writeln!(text, "{}", side.get(at).map(label).into_iter().chain(entries).format(", "));
    }
}

fn characters(text: &mut String, grid: &Grid<Value>) {
    for row in grid.rows() {
        let _ = writeln!(text, "{}", row.iter().filter_map(Square::value).format(""));
    }
}

/// Whether the grid could be taken for a size header and its rows, or for cells run together.
fn needs_header(grid: &Grid<Value>, is_hex: bool) -> bool {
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

fn marks(text: &mut String, grid: &Grid<Value>, is_hex: bool) {
    let mut digits = itoa::Buffer::new();
    // Only a hex grid of words is read by position.
    let widest_word = if is_hex { usize::MAX } else { WIDEST_WORD };
    let width = |square: &Square<Value>| match square {
        Square::Filled(Value::Int(number)) => digits.format(*number).len(),
        Square::Filled(other) => other.to_string().chars().take(widest_word).count(),
        Square::Blank | Square::Hole => 1,
    };
    let width = grid.squares().iter().map(width).max().unwrap_or(1);
    arrange(text, grid, is_hex, width, |square, text| {
        let word;
        let mark = match square {
            Square::Hole => "#",
            Square::Blank => ".",
            Square::Filled(Value::Int(number)) => digits.format(*number),
            Square::Filled(other) => {
                word = other.to_string();
                &word
            }
        };
        (mark.chars().count()..width).for_each(|_| text.push(' '));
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
