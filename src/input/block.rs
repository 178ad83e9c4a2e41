//! Where a grid ends: at a blank line, at a heading, or after its header's count of rows.

use super::ascent::GameId;
use super::grids::Due;
use super::heading::Heading;
use super::lines::{Line, Lines};
use super::lists::{self, Depth};
use super::marks::Legend;
use super::punctuation::Outline;
use super::size::Size;
use super::{Entries, LOOKAHEAD, MOST_SQUARES, Shape, compact, prose, too_large};
use crate::error::Error;

/// The most memory that the lines of one grid may take, in bytes.
const MOST_BYTES: usize = 16 * MOST_SQUARES;

/// The offset just past the grid that starts at `from`.
pub(super) fn end(
    lines: &mut Lines,
    from: usize,
    size: Option<Size>,
    due: Due<'_>,
) -> Result<usize, Error> {
    let legend = due.legend;
    let Some(first) = lines.peek(from) else { return Ok(from) };
    if compact::is_sudoku(first, legend) {
        return Ok(from + 1);
    }
    let is_raw = *legend.entries == Entries::Char;
    let mut list = (!is_raw && lists::opens(first)).then(Depth::default);
    let (first, row_tabs) = (Outline::of(first), tabs(first).filter(|_| !is_raw));
    let (mut rows, mut bytes) = (0, 0);
    let (mut is_drawn, mut has_signs, mut is_spaced) = (list.is_some(), false, false);
    let mut at = from;
    while let Some(line) = lines.peek(at) {
        let is_gap = line.is_blank() && (row_tabs.is_none() || tabs(line) != row_tabs);
        let is_next = is_spaced && !line.is_empty_row() || is_next_heading(line, first, legend);
        if at > from && (is_gap || is_next) {
            break;
        }
        at += 1;
        bytes += line.text.len() + size_of::<Line>();
        if bytes > MOST_BYTES {
            return Err(line.blame(too_large()));
        }
        if rows > 0 && is_remark(line, first, legend) {
            continue;
        }
        if list.as_mut().is_some_and(|depth| depth.ends_with(line)) {
            break;
        }
        // Where blanks are written out, a spreadsheet's empty row is its blank line.
        if first.delimiters > 0 && !is_raw && size.is_none() {
            let mut marks = line.tokens().filter_map(|token| legend.read(token));
            has_signs = has_signs || marks.any(|mark| mark.is_written_blank());
            is_spaced = has_signs && line.is_empty_row();
        }
        is_drawn |= line.is_rule();
        rows += 1;
        if let Some(size) = size.filter(|size| size.rows == rows && !is_drawn)
            && is_complete(lines, at, size, first, due)
        {
            break;
        }
    }
    Ok(at)
}

/// Whether a grid that has its header's count of rows ends at `at`, and is not too long.
fn is_complete(lines: &mut Lines, at: usize, size: Size, first: Outline, due: Due<'_>) -> bool {
    let mut is_written = |at| lines.peek(at).is_some_and(|line| !line.is_blank());
    let is_followed = match due.next {
        Some(Shape::Grid(_)) => (at..=at + size.rows / 2).all(&mut is_written),
        next => next.is_some(),
    };
    let next = (at..at + LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(Line::is_comment));
    let Some(line) = next.and_then(|at| lines.peek(at)) else { return true };
    let is_header = |next: Size| {
        (next.rows, next.columns) == (size.rows, size.columns) || !Outline::of(line).is_like(first)
    };
    is_followed
        || line.is_rule()
        || Size::stated(line).is_some()
        || Size::possible(line).is_some_and(is_header)
        || GameId::find(line).is_some()
        || prose::is_prose(line, Some(first), due.legend)
}

pub(super) fn is_heading(line: &Line) -> bool {
    Heading::of(line).is_some()
}

fn is_next_heading(line: &Line, first: Outline, legend: Legend<'_>) -> bool {
    let is_size = || Size::stated(line).is_some() && !Outline::of(line).is_run_like(first);
    is_heading(line) || *legend.entries != Entries::Char && is_size()
}

/// A comment between rows.
fn is_remark(line: &Line, first: Outline, legend: Legend<'_>) -> bool {
    line.is_comment()
        || line.text.trim_start().starts_with('#')
            && line.text.contains(char::is_alphabetic)
            && prose::is_prose(line, Some(first), legend)
}

/// The lines of a grid, without its comments.
pub(super) fn rows<'a>(lines: &'a [Line], legend: Legend<'_>) -> Vec<&'a Line> {
    let Some((first, rest)) = lines.split_first() else { return Vec::new() };
    let outline = Outline::of(first);
    let rest = rest.iter().filter(|line| !is_remark(line, outline, legend));
    std::iter::once(first).chain(rest).collect()
}

/// Whether the line `at` is blank, and not the empty first row of a grid with tabs between cells.
pub(super) fn is_break(lines: &mut Lines, at: usize) -> bool {
    let Some(line) = lines.peek(at).filter(|line| line.is_blank()) else { return false };
    let Some(count) = tabs(line) else { return true };
    let is_same = |line: &Line| tabs(line) == Some(count);
    let mut is_empty = |at| lines.peek(at).is_some_and(|line| line.is_blank() && is_same(line));
    let row = (at + 1..at + LOOKAHEAD).find(|&at| !is_empty(at));
    !row.and_then(|at| lines.peek(at)).is_some_and(is_same)
}

/// The count of tabs, if they are what separates the line's cells.
fn tabs(line: &Line) -> Option<usize> {
    let mut fields = line.content().split('\t');
    let count = fields.clone().count() - 1;
    (count > 0 && fields.all(|field| !field.trim().contains([' ', ',', ';']))).then_some(count)
}

/// Skips to the next blank line, holding none of the text on the way.
pub(super) fn skip(lines: &mut Lines) {
    while lines.peek(0).is_some_and(|line| !line.is_blank()) {
        lines.advance(1);
    }
}
