//! Cells typed with nothing between them, like `53..7`, and a whole Sudoku on one line.

use itertools::Itertools;

use super::fields::{Field, Row, Rows, Style};
use super::marks::{LONGEST_RUN, Legend};
use crate::error::Error;
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_SQUARES, too_large};
use crate::instance::Entries;

const SUDOKU_SIDE: usize = 9;
const SUDOKU_CELLS: usize = SUDOKU_SIDE * SUDOKU_SIDE;

/// Whether the line has a Sudoku on it, give or take a few characters. A square may have any size.
pub(crate) fn is_sudoku(line: &Line, legend: Legend<'_>) -> bool {
    let is_sudoku = |token: &str| {
        let is_long = match legend.is_square {
            true => token.chars().nth(LONGEST_RUN).is_some(),
            false => token.len().abs_diff(SUDOKU_CELLS) < SUDOKU_SIDE,
        };
        is_long && token.contains(|c: char| c == '.' || c.is_ascii_digit())
    };
    (*legend.entries == Entries::Positive || legend.is_square && legend.entries.are_numbers())
        && line.tokens().any(is_sudoku)
}

pub(crate) fn sudoku(line: &Line) -> Result<Rows<'_>, Error> {
    let Ok(extent) = line.tokens().exactly_one() else {
        let error = Error::new("a Sudoku on one line must stand alone");
        return Err(line.blame(error.help("start a comment with `//`")));
    };
    let cells = Field { line, extent }.characters().collect_vec();
    if cells.len() != SUDOKU_CELLS {
        let found = cells.len();
        let cause = format!("a Sudoku on one line has {SUDOKU_CELLS} cells, but this has {found}");
        return Err(line.blame(Error::new(cause)));
    }
    Ok(Rows { rows: cells.chunks(SUDOKU_SIDE).map(<[_]>::to_vec).collect(), style: Style::Compact })
}

/// Makes each character a field, if the rows are typed that way.
pub(crate) fn spread(rows: &mut Rows<'_>, first: &Line, legend: Legend<'_>) -> Result<(), Error> {
    if is_compact(&rows.rows, legend) { run_apart(rows, first) } else { Ok(()) }
}

/// Makes each character a field. `first` is the grid's first line.
pub(super) fn run_apart(Rows { rows, style }: &mut Rows<'_>, first: &Line) -> Result<(), Error> {
    if *style == Style::Lists {
        return Ok(());
    }
    let mut room = MOST_SQUARES;
    for row in rows {
        let line = row[0].line;
        let signs = row.iter().flat_map(|field| field.characters());
        *row = signs.filter(|sign| !sign.text().is_empty()).take(room + 1).collect();
        if row.is_empty() {
            let error = Error::new("this row has no cells");
            return Err(line.blame(error.help("write `.` for each blank, or remove the line")));
        }
        room = room.checked_sub(row.len()).ok_or_else(|| first.blame(too_large()))?;
    }
    *style = Style::Compact;
    Ok(())
}

fn is_compact(rows: &[Row<'_>], legend: Legend<'_>) -> bool {
    let texts = || rows.iter().flatten().map(|field| field.text());
    let is_unknown = |text: &&str| legend.read(text).is_none();
    let is_grouped = |row: &Row<'_>| row.len() == 1 || row[0].line.text.contains('|');
    if !rows.iter().all(is_grouped) || legend.is_pair || *legend.entries == Entries::Cell {
        false
    } else if *legend.entries == Entries::Digit {
        texts().all(|text| !text.is_empty())
    } else if rows.iter().any(|row| row.len() > 1) {
        2 * texts().filter(is_unknown).count() > texts().count()
    } else {
        let is_marks = |text: &str| text.split_inclusive(|_| true).all(|sign| !is_unknown(&sign));
        let mut unknown = texts().filter(is_unknown);
        unknown.any(|text| is_marks(text) || text.contains('.'))
            || is_too_wide_for_a_column(rows, legend)
    }
}

/// Lines of one width, each with one field, may be a block of characters or a single column.
fn is_too_wide_for_a_column(rows: &[Row<'_>], legend: Legend<'_>) -> bool {
    let texts = || rows.iter().map(|row| row[0].text());
    let Ok(width) = texts().map(|text| text.chars().count()).all_equal_value() else {
        return false;
    };
    let height = rows.len();
    let is_beyond_height = |text| legend.clue(text) > Some(height as i64);
    height > 1
        && match legend.entries {
            Entries::Positive => {
                width > height.to_string().len() && (width > 2 || texts().any(is_beyond_height))
            }
            Entries::Int => width > 3 || width == height,
            _ => width > 1,
        }
}
