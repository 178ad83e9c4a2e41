//! Where a grid ends: at a blank line, at a heading, or after its header's count of rows.

use itertools::Itertools;

use super::fields::{self, CLOSERS, OPENERS, content, is_border};
use super::heading::{self, Heading, Size, is_comment, is_text, starts_list, tokens};
use super::lines::{Line, Lines};
use super::marks::{Legend, Mark};
use super::{Entries, MOST_SQUARES, too_large};
use crate::error::{Error, counted};
use crate::record::Value;

/// A size header, with its line for errors.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) size: Size,
    pub(super) line: Line,
}

impl Header {
    pub(super) fn misfit(&self, rows: usize, columns: usize) -> Error {
        self.line.blame(Error::new(format!(
            "this size header says {} of {}, but the grid has {} of {columns}",
            counted(self.size.rows, "row"),
            self.size.columns,
            counted(rows, "row"),
        )))
    }
}

/// Whether the line `at` parts two grids. A line of tabs does not, if it is a row of empty fields.
pub(super) fn is_break(lines: &mut Lines, at: usize) -> bool {
    let tabs = |line: &Line| line.text.matches('\t').count();
    let Some(line) = lines.peek(at) else { return true };
    let (blank, count) = (line.is_blank(), tabs(line));
    if !blank || count == 0 {
        return blank;
    }
    let mut is_alike = |at| lines.peek(at).is_some_and(|line| tabs(line) == count);
    !(at > 0 && is_alike(at - 1) || is_alike(at + 1))
}

/// The offset just past the paragraph that starts at `from`, or past its first `most` rows.
pub(super) fn paragraph_end(
    lines: &mut Lines,
    from: usize,
    most: Option<usize>,
    legend: Legend<'_>,
) -> Result<usize, Error> {
    let (mut at, mut rows, mut depth, mut bytes) = (from, 0, 0_i64, 0);
    let is_list = *legend.entries != Entries::Char && lines.peek(from).is_some_and(starts_list);
    let mut is_drawn = is_list;
    while lines.peek(at).is_some() && (depth > 1 || !is_break(lines, at)) {
        let window = lines.window(at + 1);
        let line = &window[at];
        if at > from && ends_grid(line, legend) {
            break;
        }
        bytes += line.text.len() + 8;
        if bytes > 16 * MOST_SQUARES {
            return Err(window[from].blame(too_large()));
        }
        at += 1;
        if is_remark(line, &window[from], legend) {
            continue;
        }
        let text = content(line);
        is_drawn |= is_border(text);
        rows += 1;
        if is_list {
            let nested = depth > 0 || text.matches(OPENERS).count() > 1;
            depth += text.matches(OPENERS).count() as i64 - text.matches(CLOSERS).count() as i64;
            if nested && depth <= 0 {
                break;
            }
        } else if most == Some(rows) && !is_drawn || is_one_line_sudoku(text, legend) {
            break;
        }
    }
    Ok(at)
}

/// Skips to the next blank line, holding none of the text on the way.
pub(super) fn skip_paragraph(lines: &mut Lines) {
    while lines.peek(0).is_some_and(|line| !line.is_blank()) {
        lines.advance(1);
    }
}

fn ends_grid(line: &Line, legend: Legend<'_>) -> bool {
    match heading::heading(line) {
        Some(Heading::Size(_)) => *legend.entries != Entries::Char && tokens(line).count() != 1,
        Some(_) => true,
        None => false,
    }
}

/// A comment between rows.
fn is_remark(line: &Line, row: &Line, legend: Legend<'_>) -> bool {
    let hashed = *legend.entries != Entries::Char && line.text.trim_start().starts_with('#');
    is_comment(line) || hashed && is_text(line, Some(row), legend)
}

/// The lines of a grid, without its comments.
pub(super) fn rows_of<'a>(lines: &'a [Line], legend: Legend<'_>) -> Vec<&'a Line> {
    let is_row = |(at, line): &(usize, &Line)| *at == 0 || !is_remark(line, &lines[0], legend);
    lines.iter().enumerate().filter(is_row).map(|(_, line)| line).collect()
}

/// All 81 cells of a Sudoku on one line.
pub(super) fn is_one_line_sudoku(text: &str, legend: Legend<'_>) -> bool {
    let text = text.trim();
    *legend.entries == Entries::Positive
        && text.len() == 81
        && text.bytes().all(|byte| byte.is_ascii_digit() || b".-_?".contains(&byte))
}

/// Whether the next line is a row, so that the grid before it did not end there.
pub(super) fn continues(lines: &mut Lines, at: usize, legend: Legend<'_>) -> bool {
    if is_break(lines, at) {
        return false;
    }
    let window = lines.window(at + 1);
    let (line, above) = (&window[at], &window[at - 1]);
    let is_header = heading::possible_size(line).is_some() && tokens(above).count() > 2;
    !(is_header || is_comment(line) || heading::heading(line).is_some())
        && !is_text(line, Some(above), legend)
}

/// Decides whether the next line, like `7 7`, is a size header or the first row of a grid.
///
/// It is a header if the rows below fit it. If they are a rectangle that it neither fits nor could
/// be a row of, it is a wrong header, which the caller finds out when it reads the rows.
pub(super) fn bare_header(lines: &mut Lines, legend: Legend<'_>) -> Option<Header> {
    let size = heading::possible_size(lines.peek(0)?)?;
    let header = Header { size, line: lines.peek(0)?.clone() };
    let is_filler =
        |line: &Line| line.is_blank() || heading::heading(line) == Some(Heading::Ignored);
    let from = (1..4).find(|&at| !lines.peek(at).is_some_and(is_filler))?;
    let below = lines.peek(from)?;
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    if heading::heading(below).is_some() || indent(&header.line) > indent(below) + 1 {
        return None;
    }
    let is_compact = tokens(below).count() == 1 && tokens(&header.line).count() == 1;
    let as_row = match is_compact {
        true => header.line.text.trim().len(),
        false => tokens(&header.line).count(),
    };
    let apart = from > 1;
    let could_be_row = !apart && as_row == size.columns;
    let rows = measure(lines, from, Some(size.rows).filter(|_| !could_be_row), legend)?;
    let fits = rows.count == size.rows && rows.longest <= size.columns;
    let is_header = if could_be_row {
        let holds_clues = rows.largest <= (size.rows * size.columns) as i64;
        fits && size.rows > 1 && (holds_clues || *legend.entries != Entries::Positive)
    } else if rows.is_rectangle {
        fits && rows.longest == size.columns
            || rows.longest != as_row && (!apart || size.rows.max(size.columns) > as_row)
    } else {
        fits
    };
    is_header.then_some(header)
}

struct Measures {
    count: usize,
    longest: usize,
    is_rectangle: bool,
    largest: i64,
}

fn measure(
    lines: &mut Lines,
    from: usize,
    most: Option<usize>,
    legend: Legend<'_>,
) -> Option<Measures> {
    let end = paragraph_end(lines, from, most, legend).ok().filter(|&end| end > from)?;
    let lines = rows_of(&lines.window(end)[from..], legend);
    let mut rows = fields::split(&lines).ok()?;
    super::grids::spread_compact(&mut rows, legend);
    let number = |field: &fields::Field<'_>| match legend.read(field.text()) {
        Some(Mark::Value(Value::Int(number))) => number,
        _ => 0,
    };
    Some(Measures {
        count: rows.rows.len(),
        longest: rows.rows.iter().map(Vec::len).max()?,
        is_rectangle: rows.rows.iter().map(Vec::len).all_equal(),
        largest: rows.rows.iter().flatten().map(number).max()?,
    })
}
