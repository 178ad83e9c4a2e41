//! Whether a line like `7 9` is a size header, or a row of two cells.

use itertools::Itertools;

use super::expected::Expected;
use super::fields::Style;
use super::marks::Mark;
use super::size::{Header, Size};
use super::{block, grids, prose};
use crate::error::Error;
use crate::input::lines::heading::Heading;
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::Outline;
use crate::input::lines::{Line, Lines};
use crate::instance::{Entries, Param, Value};

/// The header that the next line is, if it is one. It may still turn out to be a wrong one.
pub(crate) fn header(lines: &mut Lines, expected: Expected<'_>) -> Option<Result<Header, Error>> {
    let line = lines.peek(0)?;
    let (size, is_stated) = match Size::stated(line) {
        Some(Err(error)) => return Some(Err(line.blame(error))),
        Some(Ok(size)) => (size, true),
        // The clues above a grid may be just two numbers.
        None if expected.layout.margin().is_some() => return None,
        None => (Size::possible(line)?, false),
    };
    let header = Header { size, line: line.clone() };
    let is_header = match (Below::measure(lines, &header, expected), is_stated) {
        (None, _) => is_stated,
        // In a grid typed with no spaces, `1x2` is a row.
        (Some(below), true) => below.fits || !(below.could_start_with_it && below.is_compact),
        (Some(below), false) => is_bare_header(&header, &below, expected),
    };
    is_header.then_some(Ok(header))
}

/// Reads `9 9 2`: a size, and the value of the model's one `param`. Gives that as a line that sets it.
pub(crate) fn with_setting(lines: &mut Lines, expected: Expected<'_>) -> Option<(Header, Line)> {
    let [Param { name, default: Value::Int(_), .. }] = &expected.layout.params[..] else {
        return None;
    };
    let line = lines.peek(0)?;
    let (rows, columns, value) = line.tokens().collect_tuple()?;
    let size = Size::possible(&Line { text: format!("{rows} {columns}"), ..*line })?;
    let setting = Line { text: format!("{name}: {}", value.parse::<i64>().ok()?), ..*line };
    let header = Header { size, line: line.clone() };
    let below = Below::measure(lines, &header, expected)?;
    let is_row =
        size.columns == 3 || *expected.legend.entries == Entries::Positive || expected.is_hex;
    (below.fits && below.is_rectangle && !is_row).then_some((header, setting))
}

fn is_bare_header(Header { size, line }: &Header, below: &Below, expected: Expected<'_>) -> bool {
    let own = Outline::of(line);
    let is_positive = *expected.legend.entries == Entries::Positive;
    // As a row, `7 7` would repeat a clue.
    let is_twin = own.tokens == 2 && size.rows == size.columns;
    if expected.is_hex || below.is_indented_over {
        (is_twin || below.is_apart) && below.height == size.rows && size.rows > 1
    } else if below.could_start_with_it {
        // The whole is a grid as it stands, so a header needs more evidence than fitting.
        let is_padded = own.delimiters >= own.tokens;
        let largest = below.clues.iter().max().map_or(0, |&clue| clue as usize);
        let is_repeated = below.clues.contains(&(size.rows as i64))
            || below.clues.contains(&(size.columns as i64));
        // A lone `2` over four cells is too easily a coincidence.
        let counts_the_cells = largest == below.cells && (own.tokens > 1 || size.rows > 2);
        let has_times_sign = own.tokens == 3;
        let is_evident = match is_positive {
            true if largest > below.cells => false,
            true => counts_the_cells || has_times_sign || is_repeated && !is_padded,
            // `003` over three rows of three digits is a row.
            false => !is_padded && !below.is_compact,
        };
        expected.is_first && below.fits && size.rows > 1 && (is_twin || is_evident)
    } else if below.is_apart {
        // `1 2` and `2 1` are whole puzzles, and `1 3` is not.
        let is_no_puzzle = is_twin || is_positive && size.rows.max(size.columns) > 2;
        below.fits && size.rows > 1 || below.is_rectangle && is_no_puzzle
    } else {
        below.fits || below.is_rectangle || is_twin
    }
}

/// The rows under a line that may be their header.
struct Below {
    height: usize,
    cells: usize,
    clues: Vec<i64>,
    fits: bool,
    is_rectangle: bool,
    is_compact: bool,
    /// Other lines stand between.
    is_apart: bool,
    /// The line starts further right than the first cell under it, as the top of a shape does.
    is_indented_over: bool,
    /// The line has the style and the length of a first row.
    could_start_with_it: bool,
}

impl Below {
    fn measure(lines: &mut Lines, header: &Header, expected: Expected<'_>) -> Option<Self> {
        let (Header { size, line }, legend) = (header, expected.legend);
        let from = (1..LOOKAHEAD).find(|&at| {
            let is_heading = |line: &Line| {
                line.is_comment() || Heading::of(line).is_some_and(|it| it != Heading::Solution)
            };
            !(block::is_break(lines, at)
                || lines.peek(at).is_some_and(is_heading)
                || prose::stands_at(lines, at, legend))
        })?;
        let is_apart = lines.window(from)[1..].iter().any(|line| !line.is_comment());
        if block::is_heading(lines.peek(from)?) {
            return None;
        }
        let end = block::end(lines, from, Some(*size), expected);
        let lines = block::rows(&lines.window(end)[from..], legend);
        let rows = grids::fields(&lines, Some(*size), expected).ok()?;
        let (own, first) = (Outline::of(line), Outline::of(lines[0]));
        let lengths = || rows.rows.iter().map(Vec::len);
        let (height, longest) = (rows.rows.len(), lengths().max()?);
        let is_rectangle = lengths().all_equal();
        let marks = || rows.rows.iter().flatten().filter_map(|field| legend.read(field.text()));
        let is_alike = match rows.style {
            Style::Spaces => own.tokens == first.tokens,
            Style::Delimited => own.is_delimited_like(first),
            Style::Compact => own.is_run_like(first),
            Style::Lists | Style::Boxes | Style::Markdown => false,
        };
        let first_cell = rows.rows[0][0];
        Some(Self {
            height,
            cells: marks().filter(|mark| *mark != Mark::Hole).count(),
            clues: marks().filter_map(|mark| mark.clue()).collect(),
            fits: height == size.rows
                && (longest == size.columns || !is_rectangle && longest < size.columns),
            is_rectangle,
            is_compact: rows.style == Style::Compact,
            is_apart,
            is_indented_over: rows.style == Style::Spaces
                && !is_alike
                && own.indent >= first.indent + first_cell.extent.len(),
            could_start_with_it: is_alike && !is_apart,
        })
    }
}
