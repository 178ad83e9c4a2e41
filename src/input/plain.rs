//! An instance written out plainly, so that reading it again gives the same instance.

use std::fmt::Write;

use itertools::Itertools;

use super::{Entries, Input, Shape};
use crate::grid::{Grid, Square};
use crate::record::{Given, Value};

pub(super) fn write(inputs: &[Input], givens: &[Given], is_hex: bool) -> String {
    let mut text = String::new();
    for (input, given) in inputs.iter().zip(givens) {
        if !text.is_empty() {
            text.push('\n');
        }
        match (given, &input.shape) {
            (Given::Grid(grid), Shape::Grid(Entries::Char)) => characters(&mut text, grid),
            (Given::Grid(grid), _) => marks(&mut text, grid, is_hex),
            (Given::Value(rows), Shape::Table(columns)) => {
                text += &(columns.iter().map(|column| &column.name).join(", ") + "\n");
                for row in rows.members() {
                    text += &((0..columns.len()).map(|at| entry(&row.part(at))).join(", ") + "\n");
                }
            }
            (Given::Value(value), _) => text += &(entry(value) + "\n"),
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

fn characters(text: &mut String, grid: &Grid<Value>) {
    for row in grid.rows() {
        let _ = writeln!(text, "{}", row.iter().filter_map(Square::value).format(""));
    }
}

fn marks(text: &mut String, grid: &Grid<Value>, is_hex: bool) {
    // So narrow a grid could be taken for a size header and its rows, or for cells run together.
    let first_row = &grid.squares()[..grid.width()];
    let is_size = |square: &Square<Value>| matches!(square, Square::Filled(Value::Int(_)));
    let looks_like_size = match first_row {
        [_] => true,
        [rows, columns] => is_size(rows) && is_size(columns),
        _ => false,
    };
    if looks_like_size {
        let _ = writeln!(text, "{}x{}", grid.height(), grid.width());
    }
    let mut digits = itoa::Buffer::new();
    let width = |square: &Square<Value>| match square {
        Square::Filled(Value::Int(number)) => digits.format(*number).len(),
        Square::Filled(other) => other.to_string().chars().count(),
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
    let shown = |row: &[Square<T>]| match is_hex {
        true => row.iter().positions(|square| !square.is_hole()).minmax().into_option(),
        false => Some((0, row.len() - 1)),
    };
    let starts =
        grid.rows().enumerate().filter_map(|(at, row)| Some(half_cells(at, shown(row)?.0)));
    let margin = starts.min().unwrap_or(0);
    text.reserve(grid.squares().len() * pitch);
    for (at, row) in grid.rows().enumerate() {
        // A hex row of holes still needs a mark, or it would read as the end of the grid.
        let alone = margin.saturating_sub(at).div_ceil(2).min(row.len() - 1);
        let (first, last) = shown(row).unwrap_or((alone, alone));
        let mut gap = half_cells(at, first).saturating_sub(margin) * pitch / 2;
        for square in &row[first..=last] {
            (0..gap).for_each(|_| text.push(' '));
            mark(square, text);
            gap = pitch - width;
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
}
