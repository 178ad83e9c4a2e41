//! Where a grid ends: at a blank line, at a heading, or after its header's count of rows.

use super::expected::Expected;
use super::lists::{self, Depth};
use super::marks::Legend;
use super::size::Size;
use super::{compact, prose, square};
use crate::input::formats::Format;
use crate::input::lines::heading::Heading;
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::Outline;
use crate::input::lines::{Line, Lines};
use crate::instance::Entries;

/// The offset just past the grid that starts at `from`.
pub(crate) fn end(
    lines: &mut Lines,
    from: usize,
    size: Option<Size>,
    expected: Expected<'_>,
) -> usize {
    match lines.peek(from) {
        Some(_) if expected.legend.is_square => square::end(lines, from, size, expected),
        Some(first) if compact::is_sudoku(first, expected.legend) => from + 1,
        _ => end_where(lines, from, size, expected, |_, _| false),
    }
}

/// The same for a plain paragraph of rows, which also ends at an offset where it `is_whole`.
pub(crate) fn end_where(
    lines: &mut Lines,
    from: usize,
    size: Option<Size>,
    expected: Expected<'_>,
    mut is_whole: impl FnMut(&mut Lines, usize) -> bool,
) -> usize {
    let Some(first) = lines.peek(from) else { return from };
    let mut block = Block::starting_with(first, expected.legend);
    let mut at = from;
    while let Some(line) = lines
        .peek(at)
        .filter(|line| at == from || block.goes_on_to(line) && !expected.is_ended_by(line))
    {
        at += 1;
        if block.rows > 0 && is_remark(line, block.first, expected.legend) {
            continue;
        }
        block.add(line);
        let reached = size.filter(|size| size.rows == block.rows && !block.is_drawn);
        if reached.is_some_and(|size| is_complete(lines, at, size, block.first, expected))
            || is_whole(lines, at)
        {
            break;
        }
    }
    at
}

/// What the lines so far say about where their grid ends.
struct Block<'a> {
    legend: Legend<'a>,
    first: Outline,
    /// A blank line with this many tabs is a row of empty fields.
    tabs: Option<usize>,
    list: Option<Depth>,
    rows: usize,
    /// With rules or brackets, a line is not always a row.
    is_drawn: bool,
    has_written_blanks: bool,
    /// Where blanks are written out, a spreadsheet's empty row is its blank line.
    is_in_spacer: bool,
    is_closed: bool,
}

impl<'a> Block<'a> {
    fn starting_with(first: &Line, legend: Legend<'a>) -> Self {
        let is_marked = *legend.entries != Entries::Char;
        let list = (is_marked && lists::opens(first)).then(Depth::default);
        Self {
            legend,
            first: Outline::of(first),
            tabs: tabs(first).filter(|_| is_marked),
            is_drawn: list.is_some(),
            list,
            rows: 0,
            has_written_blanks: false,
            is_in_spacer: false,
            is_closed: false,
        }
    }

    fn goes_on_to(&self, line: &Line) -> bool {
        let is_size = *self.legend.entries != Entries::Char
            && Size::stated(line).is_some()
            && !Outline::of(line).is_run_like(self.first);
        let is_gap = line.is_blank() && (self.tabs.is_none() || tabs(line) != self.tabs);
        let is_past_spacer = self.is_in_spacer && !line.is_empty_row();
        !(self.is_closed || is_gap || is_past_spacer || is_size)
    }

    fn add(&mut self, line: &Line) {
        self.rows += 1;
        self.is_drawn |= line.is_rule();
        self.is_closed = self.list.as_mut().is_some_and(|depth| depth.ends_with(line));
        if self.first.delimiters > 0 && !self.has_written_blanks {
            let mut marks = line.tokens().filter_map(|token| self.legend.read(token));
            self.has_written_blanks = marks.any(|mark| mark.is_written_blank());
        }
        self.is_in_spacer = self.has_written_blanks && line.is_empty_row();
    }
}

/// Whether a grid that has its header's count of rows ends at `at`, and is not too long.
fn is_complete(
    lines: &mut Lines,
    at: usize,
    size: Size,
    first: Outline,
    expected: Expected<'_>,
) -> bool {
    let mut is_written = |at| lines.peek(at).is_some_and(|line| !line.is_blank());
    let is_followed = match expected.next {
        Some(next) if next.is_grid() => (at..=at + size.rows / 2).all(&mut is_written),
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
        || Format::of(line).is_some()
        || prose::is_prose(line, Some(first), expected.legend)
}

pub(crate) fn is_heading(line: &Line) -> bool {
    Heading::of(line).is_some()
}

/// A comment between rows.
fn is_remark(line: &Line, first: Outline, legend: Legend<'_>) -> bool {
    line.is_comment()
        || line.text.trim_start().starts_with('#')
            && line.text.contains(char::is_alphabetic)
            && prose::is_prose(line, Some(first), legend)
}

/// The lines of a grid, without its comments.
pub(crate) fn rows<'a>(lines: &'a [Line], legend: Legend<'_>) -> Vec<&'a Line> {
    let Some((first, rest)) = lines.split_first() else { return Vec::new() };
    let outline = Outline::of(first);
    let rest = rest.iter().filter(|line| !is_remark(line, outline, legend));
    std::iter::once(first).chain(rest).collect()
}

/// Whether the line `at` is blank, and not the empty first row of a grid with tabs between cells.
pub(crate) fn is_break(lines: &mut Lines, at: usize) -> bool {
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
