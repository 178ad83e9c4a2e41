//! One grid, from its lines to its squares.

use itertools::Itertools;

use super::block::{Header, is_one_line_sudoku};
use super::fields::{self, Field, Rows, Style, content};
use super::lines::Line;
use super::marks::{Legend, Mark};
use super::{Entries, MOST_SQUARES, align, holes, margins, too_large};
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::record::Value;

/// A rectangle of marks, some of which may yet turn out to be holes.
pub(super) struct Draft {
    pub(super) width: usize,
    pub(super) marks: Vec<Mark>,
}

impl Draft {
    pub(super) fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    pub(super) fn largest_clue(&self) -> Option<usize> {
        let clue = |mark: &Mark| match mark {
            Mark::Value(Value::Int(clue)) => usize::try_from(*clue).ok(),
            _ => None,
        };
        self.marks.iter().filter_map(clue).max()
    }
}

/// `lines` is not empty.
pub(super) fn read(
    lines: &[&Line],
    legend: Legend<'_>,
    header: Option<&Header>,
    is_hex: bool,
) -> Result<Grid<Value>, Error> {
    if *legend.entries == Entries::Char {
        return as_it_stands(lines);
    }
    let mut rows = fields::split(lines)?;
    if rows.rows.is_empty() {
        return Err(lines[0].blame(Error::new("this border has no rows with it")));
    }
    if is_one_line_sudoku(content(lines[0]), legend) {
        let cells = rows.rows[0][0].characters().collect_vec();
        rows = Rows { rows: cells.chunks(9).map(<[_]>::to_vec).collect(), style: Style::Lists };
    } else if header.is_none_or(|header| header.size.columns > 1) {
        spread_compact(&mut rows, legend);
    }
    if rows.rows.iter().map(Vec::len).sum::<usize>() > MOST_SQUARES {
        return Err(lines[0].blame(too_large()));
    }
    margins::drop_labels(&mut rows, legend);
    let mut draft = draft(&rows, legend, is_hex)?;
    margins::trim(&mut draft, rows.style, legend, header).map_err(|e| lines[0].blame(e))?;
    if let Some(header) = header {
        let columns = if is_hex { header.size.columns } else { draft.width };
        if (draft.height(), columns) != (header.size.rows, header.size.columns) {
            return Err(header.misfit(draft.height(), draft.width));
        }
    }
    let grid = holes::settle(draft, &rows, legend)?;
    if grid.cells().next().is_none() {
        return Err(lines[0].blame(Error::new("this grid has only holes")));
    }
    Ok(if is_hex { flush_left(&grid) } else { grid })
}

/// Where cells are typed with nothing between them, makes each character a field.
pub(super) fn spread_compact(Rows { rows, style }: &mut Rows<'_>, legend: Legend<'_>) {
    let is_grouped = |row: &Vec<Field<'_>>| row.len() == 1 || row[0].line.text.contains('|');
    if *style == Style::Lists || !rows.iter().all(is_grouped) {
        return;
    }
    let fields = || rows.iter().flatten().map(|field| field.text());
    let is_mark = |text: &str| legend.read(text).is_some();
    let is_compact = if *legend.entries == Entries::Digit {
        fields().all(|text| !text.is_empty())
    } else if rows.iter().all(|row| row.len() == 1) {
        // One column of numbers is as wide as its count of rows, and no wider.
        let widths = || fields().map(|text| text.chars().count());
        let is_wide = |width| width > rows.len().to_string().len();
        let is_block = rows.len() > 1 && widths().all_equal_value().is_ok_and(is_wide);
        let is_signs = |text: &str| !is_mark(text) && text.contains(['.', '-', '_', '?']);
        is_block || fields().any(is_signs)
    } else {
        2 * fields().filter(|text| !is_mark(text)).count() > fields().count()
    };
    if is_compact {
        for row in rows {
            let signs = row.iter().flat_map(|field| field.characters());
            *row = signs.filter(|sign| !sign.text().is_empty()).collect();
        }
        *style = Style::Lists;
    }
}

fn draft(rows: &Rows<'_>, legend: Legend<'_>, is_hex: bool) -> Result<Draft, Error> {
    let mut marks = Vec::with_capacity(rows.rows.len() * rows.rows[0].len());
    for field in rows.rows.iter().flatten() {
        let text = field.text();
        marks.push(legend.read(text).ok_or_else(|| field.blame(legend.refuse(text)))?);
    }
    let columns = if is_hex { Some(align::hex(rows)?) } else { align::square(rows)? };
    let Some(columns) = columns else { return Ok(Draft { width: rows.rows[0].len(), marks }) };
    if !is_hex && *legend.entries != Entries::Positive {
        return match rows.rows.iter().map(Vec::len).all_equal() {
            true => Ok(Draft { width: rows.rows[0].len(), marks }),
            false => Err(align::ragged(&rows.rows)),
        };
    }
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
    Grid::new(
        last - first + 1,
        grid.rows().flat_map(|row| &row[first - 1..last]).cloned().collect(),
    )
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
