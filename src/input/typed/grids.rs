//! One grid, from its lines to its squares.

use itertools::Itertools;

use super::clues::Found;
use super::draft::Draft;
use super::expected::Expected;
use super::fields::{self, Rows};
use super::marks::{Blank, Mark, number};
use super::size::{Header, Size};
use super::{align, compact, holes, margins, split, square, twins};
use crate::error::{Error, exceeded};
use crate::grid::{Grid, Square};
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_HEX_ROWS, MOST_SQUARES, are_too_full, too_large};
use crate::instance::{Entries, Given, Value};

/// `lines` is not empty. `above` is the heading over them, if any.
pub(crate) fn read(
    lines: &[&Line],
    header: Option<&Header>,
    above: Option<&Line>,
    expected: Expected<'_>,
) -> Result<Found, Error> {
    let found = |grid| Found::unplaced(Given::Grid(grid));
    if *expected.legend.entries == Entries::Char {
        return as_it_stands(lines).map(found);
    } else if let Some(grid) = header.is_none().then(|| only_digits(lines, expected)).flatten() {
        return Ok(found(grid));
    }
    let size = header.map(|header| header.size);
    let rows = fields(lines, size, expected)?;
    let legend = if rows.rows.len() > 9 { expected.legend.with_letters() } else { expected.legend };
    let draft = draft(&rows, Expected { legend, ..expected })?;
    square::refuse_counting_from_zero(&rows, legend)?;
    let trim = if legend.is_square { square::trim } else { margins::trim };
    let draft = trim(draft, &rows, size, above, legend).map_err(|error| lines[0].blame(error))?;
    if let Some(header @ Header { size, .. }) = header
        && (draft.height() != size.rows || draft.width != size.columns && !expected.is_hex)
    {
        return Err(header.misfit(draft.height(), draft.width));
    }
    if header.is_none() {
        twins::refuse(&draft, &rows, expected.legend.entries)?;
    }
    let grid = holes::settle(draft, &rows, expected.legend)?;
    let grid = finish(grid, expected.is_hex).map_err(|error| lines[0].blame(error))?;
    Ok(if expected.keeps_spots { Found::grid(grid, &rows, legend) } else { found(grid) })
}

/// The last steps for a grid of marks, whatever form it had.
pub(crate) fn finish(grid: Grid<Value>, is_hex: bool) -> Result<Grid<Value>, Error> {
    if grid.cells().next().is_none() {
        Err(Error::new("this grid has only holes"))
    } else if !is_hex {
        Ok(grid)
    } else if grid.height() > MOST_HEX_ROWS {
        Err(exceeded("this hex grid", MOST_HEX_ROWS, "rows"))
    } else {
        Ok(flush_left(&grid))
    }
}

/// One field for each cell, in at least one row.
pub(crate) fn fields<'a>(
    lines: &[&'a Line],
    size: Option<Size>,
    expected: Expected<'_>,
) -> Result<Rows<'a>, Error> {
    if expected.legend.is_square {
        return square::whole(lines, expected.legend);
    } else if compact::is_sudoku(lines[0], expected.legend) {
        return compact::sudoku(lines[0]);
    } else if are_too_full(lines) {
        return Err(lines[0].blame(too_large()));
    }
    let mut rows = split::split(lines, expected.legend)?;
    if rows.rows.is_empty() {
        return Err(lines[0].blame(Error::new("this border has no rows with it")));
    }
    if !expected.is_hex && size.is_none_or(|size| size.columns > 1) {
        compact::spread(&mut rows, lines[0], expected.legend)?;
    }
    if rows.rows.iter().map(Vec::len).sum::<usize>() > MOST_SQUARES {
        return Err(lines[0].blame(too_large()));
    }
    margins::drop_labels(&mut rows, expected.legend);
    Ok(rows)
}

fn draft(rows: &Rows<'_>, Expected { legend, is_hex, .. }: Expected<'_>) -> Result<Draft, Error> {
    let are_swapped = holes::are_swapped(rows, legend);
    let mark = |field: &fields::Field<'_>| match are_swapped.then(|| number(field.text())).flatten()
    {
        Some(-1) => Ok(Mark::Blank(Blank::Dash)),
        Some(0) => Ok(Mark::Hole),
        _ => legend.mark(*field),
    };
    let marks: Vec<_> = rows.rows.iter().flatten().map(mark).try_collect()?;
    let columns =
        if is_hex { Some(align::hex(rows)?) } else { align::square(rows, legend.entries)? };
    let Some(columns) = columns else { return Ok(Draft { width: rows.rows[0].len(), marks }) };
    let width = columns.iter().flatten().max().map_or(1, |last| last + 1);
    let mut placed = vec![if is_hex { Mark::Hole } else { Mark::Outside }; width * columns.len()];
    let mut marks = marks.into_iter();
    for (row, columns) in placed.chunks_mut(width).zip(&columns) {
        if !is_hex {
            row[columns[0]..columns[columns.len() - 1]].fill(Mark::Gap);
        }
        for (&column, mark) in columns.iter().zip(&mut marks) {
            row[column] = mark;
        }
    }
    Ok(Draft { width, marks: placed })
}

/// Drops the outer columns that hold only holes, so that a hex grid's least column is 1.
fn flush_left(grid: &Grid<Value>) -> Grid<Value> {
    let columns = grid.cells().map(|(cell, _)| cell.column as usize);
    let (first, last) = columns.minmax().into_option().unwrap_or((1, 1));
    let squares = grid.rows().flat_map(|row| &row[first - 1..last]);
    Grid::new(last - first + 1, squares.cloned().collect())
}

/// A short cut for a rectangle of digits and nothing else, which may be huge and leaves nothing to decide.
fn only_digits(lines: &[&Line], expected: Expected<'_>) -> Option<Grid<Value>> {
    let Expected { legend, is_hex, keeps_spots, .. } = expected;
    let is_special = is_hex || keeps_spots || legend.is_square || legend.is_pair;
    if *legend.entries != Entries::Digit || is_special || legend.hole.or(legend.blank).is_some() {
        return None;
    }
    let width = lines[0].text.len();
    let is_row =
        |row: &&Line| row.text.len() == width && row.text.bytes().all(|it| it.is_ascii_digit());
    if !(1..=MOST_SQUARES).contains(&(width * lines.len())) || !lines.iter().all(is_row) {
        return None;
    }
    let mut squares = Vec::with_capacity(width * lines.len());
    for row in lines {
        squares.extend(row.text.bytes().map(|it| Square::Filled(Value::Int((it - b'0').into()))));
    }
    Some(Grid::new(width, squares))
}

fn as_it_stands(lines: &[&Line]) -> Result<Grid<Value>, Error> {
    let width = lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(1);
    if width * lines.len() > MOST_SQUARES {
        return Err(lines[0].blame(too_large()));
    }
    let signs = lines.iter().flat_map(|line| line.text.chars().pad_using(width, |_| ' '));
    let square = |sign: char| Square::Filled(Value::word(sign.encode_utf8(&mut [0; 4])));
    Ok(Grid::new(width, signs.map(square).collect()))
}
