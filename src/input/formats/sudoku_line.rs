//! A Sudoku on one line among other fields, as collections keep them: `id puzzle rating`, or
//! `puzzle,solution` under a heading of names.
//!
//! The line becomes a title, a puzzle and a `[Solution]`, each in its own columns so that errors
//! still point at it.

use itertools::Itertools;

use super::{Format, Replacement};
use crate::input::lines::heading::Heading;
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::{DELIMITERS, bare};
use crate::input::lines::{Line, Lines};

pub(super) const FORMAT: Format = Format::Lines(rewrite);

const CELLS: usize = 81;

fn rewrite(lines: &mut Lines) -> Option<Replacement> {
    // A spreadsheet's empty rows would pass for a grid of blanks.
    let empty_rows = |lines: &mut Lines, from: usize| {
        let is_empty = |line: &Line| line.is_empty_row() && !line.is_blank();
        (from..from + LOOKAHEAD).take_while(|&at| lines.peek(at).is_some_and(is_empty)).count()
    };
    let above = empty_rows(lines, 0);
    let at = above + usize::from(lines.peek(above).is_some_and(is_heading));
    let plain = spread(lines.peek(at)?)?;
    Some(Replacement { count: at + 1 + empty_rows(lines, at + 1), lines: plain })
}

fn is_heading(line: &Line) -> bool {
    let is_name = |field: &&str| bare(field).starts_with(char::is_alphabetic);
    let names = line.content().split(DELIMITERS).filter(is_name);
    names.count() > 1 && !line.text.contains(':') && !line.tokens().any(is_grid)
}

fn spread(line: &Line) -> Option<Vec<Line>> {
    if line.text.len() <= CELLS || Heading::of(line).is_some() {
        return None;
    }
    let fields = line.tokens().flat_map(|token| token.split(':')).filter(|it| !it.is_empty());
    let mut grids = fields.clone().filter(|field| is_grid(field));
    let (puzzle, key) = match (grids.next()?, grids.next(), grids.next()) {
        (puzzle, None, _) if fields.count() > 1 && !has_garbled_key(line, puzzle) => (puzzle, None),
        (puzzle, Some(key), None) if is_full(key) => (puzzle, Some(key)),
        (key, Some(puzzle), None) if is_full(key) => (puzzle, Some(key)),
        _ => return None,
    };
    let start = |field: &str| field.as_ptr().addr() - line.text.as_ptr().addr();
    let new = |text: String| Line { number: line.number, text };
    let alone = |field: &str| new(" ".repeat(line.text[..start(field)].chars().count()) + field);
    let before = &line.text[..start(puzzle).min(key.map_or(usize::MAX, start))];
    let id = before.split([',', ';', '\t', '|']).map(|it| it.trim_matches([' ', '"', ':']));
    let id = id.filter(|field| !field.is_empty()).join(" ");
    // A line like `Solution: 1234…` is no puzzle with an id.
    if id.eq_ignore_ascii_case("solution") || id.eq_ignore_ascii_case("answer") {
        return None;
    }
    let title = (!id.is_empty()).then(|| new(format!("title: {id}")));
    let key = key.map(|key| [new("[Solution]".to_owned()), alone(key), new(String::new())]);
    Some(title.into_iter().chain([alone(puzzle)]).chain(key.into_iter().flatten()).collect())
}

/// Whether the other fields have so many digits that they must be a key.
fn has_garbled_key(line: &Line, puzzle: &str) -> bool {
    let digits = |text: &str| text.matches(char::is_numeric).count();
    digits(line.content()) - digits(puzzle) > CELLS - 18
}

/// Give or take a few misprints, which are then reported. A spreadsheet may have rounded it to a number.
fn is_grid(field: &str) -> bool {
    let marks = || field.matches(|sign: char| sign.is_ascii_digit() || ".-_*?xX".contains(sign));
    field.len().abs_diff(CELLS) < 9
        && field.contains(|sign: char| sign.is_ascii_digit())
        && marks().count() > CELLS - 18
        || field.ends_with("E+80")
}

fn is_full(grid: &str) -> bool {
    grid.ends_with("E+80") || grid.matches(|sign| !('1'..='9').contains(&sign)).count() < 9
}
