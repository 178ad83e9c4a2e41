//! A grid with marks in its gaps: on the `links` between its cells, and at their `corners`.
//!
//! ```text
//! . < .   2
//! ^     7+
//! .   1   .
//! ```
//!
//! Every entry has a place on a lattice of 2h - 1 rows of 2w - 1. In a row of cells, the order of the
//! entries gives it. On a line between two rows, it is given by the cells that a mark stands under.
//! A spreadsheet fills the whole lattice instead, and so must anyone whose links look like cells.

use std::ops::Range;

use itertools::Itertools;

use super::clues::{Found, map_of};
use super::expected::Expected;
use super::fields::{Field, Row, Style};
use super::marks::{Legend, Mark};
use super::size::Header;
use super::{align, prose, split, square};
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::input::lines::limits::{MOST_SQUARES, are_too_full, too_large};
use crate::input::lines::punctuation::{BARS, Outline};
use crate::input::lines::{Line, Lines};
use crate::instance::{Entries, Given, Value};
use crate::words::quoted;

#[derive(Clone, Copy)]
pub(crate) struct Gaps<'a> {
    pub(crate) cells: Legend<'a>,
    pub(crate) links: Option<Legend<'a>>,
    pub(crate) corners: Option<Legend<'a>>,
}

/// Each field with its row and column on the lattice, from 0.
type Placed<'a> = Vec<((usize, usize), Field<'a>)>;

/// Whether a mark on a link could be taken for a cell.
pub(crate) fn look_alike(cells: &Entries, links: &Entries) -> bool {
    let both =
        |test: fn(&Entries) -> bool| [cells, links].iter().all(|it| it.parts().iter().any(test));
    *links == Entries::Word
        || both(Entries::are_numbers)
        || both(|part| matches!(part, Entries::Arrow | Entries::Cell))
        || links.words().any(|word| cells.words().contains(word))
}

impl<'a> Gaps<'a> {
    /// The offset just past the grid, if it has anything in its gaps.
    pub(crate) fn end(self, lines: &mut Lines, expected: Expected<'_>) -> Option<usize> {
        let first = lines.peek(0)?;
        let (outline, width) = (Outline::of(first), self.width(&self.entries(first)));
        let (mut end, mut rows, mut has_marks) = (0, 0, self.must_be_full());
        let mut lengths = Vec::new();
        for at in
            0..if self.cells.is_square { 4 * (width + outline.delimiters) + 2 } else { usize::MAX }
        {
            let Some(line) = lines.peek(at) else { break };
            if line.is_blank() && !line.text.contains('\t') {
                let is_full = lengths.iter().all(|&length| length == lengths.len());
                match self.cells.is_square && rows < width && !is_full {
                    true => continue,
                    false => break,
                }
            }
            let entries = self.entries(line);
            let is_between = outline.delimiters == 0 && self.is_between_rows(&entries, width);
            let is_mark = |text: &str| {
                self.is_link(text)
                    || is_value(self.corners, text)
                        && self.cells.with_letters().read(text).is_none()
            };
            let is_marked = is_between || entries.iter().any(|it| is_mark(it.text()));
            let is_known =
                |text: &str| is_mark(text) || self.cells.with_letters().read(text).is_some();
            let is_title = self.cells.is_square
                && !entries.iter().all(|entry| is_known(entry.text()))
                && prose::is_prose(line, Some(outline), self.cells);
            if at > 0 && (expected.is_ended_by(line) || is_title && !line.is_comment()) {
                break;
            }
            if line.is_comment() {
                continue;
            }
            rows += usize::from(!is_between && !entries.is_empty());
            lengths.push(entries.len());
            (end, has_marks) = (at + 1, has_marks || is_marked);
        }
        has_marks.then_some(end)
    }

    /// The grid, and the marks on its links and at its corners.
    pub(crate) fn read(
        self,
        lines: &[&Line],
        header: Option<&Header>,
    ) -> Result<[Found; 3], Error> {
        if are_too_full(lines) {
            return Err(lines[0].blame(too_large()));
        }
        let placed = match self.in_full(lines)? {
            Some(placed) => placed,
            None => self.by_position(lines)?,
        };
        let last =
            placed.last().ok_or_else(|| lines[0].blame(Error::new("this grid has no cells")))?;
        let (height, width) = (last.0.0 / 2 + 1, last.0.1 / 2 + 1);
        if height * width > MOST_SQUARES {
            return Err(lines[0].blame(too_large()));
        } else if let Some(header) =
            header.filter(|it| (it.size.rows, it.size.columns) != (height, width))
        {
            return Err(header.misfit(height, width));
        } else if self.cells.is_square {
            square::refuse_oblong(height, width).map_err(|error| lines[0].blame(error))?;
        }
        let cells = if width > 9 { self.cells.with_letters() } else { self.cells };
        let (mut squares, mut marks, mut spots) =
            (Vec::new(), [vec![], vec![]], [vec![], vec![], vec![]]);
        for ((row, column), field) in placed {
            let cell =
                |row: usize, column: usize| Cell::new(row as i64 / 2 + 1, column as i64 / 2 + 1);
            let (near, far) = (cell(row, column), cell(row + 1, column + 1));
            let (kind, key, legend) = match row % 2 + column % 2 {
                0 => (0, Value::Pair(near), Some(cells)),
                1 => (1, Value::link(Value::Pair(near), Value::Pair(far)), self.links),
                _ => (2, Value::Corner(far), self.corners),
            };
            match (kind, legend.map(|legend| legend.mark(field)).transpose()?) {
                (0, Some(mark)) => squares.push(mark.into_square()),
                (_, Some(Mark::Value(value))) => marks[kind - 1].push((key.clone(), value)),
                (_, None) if !self.is_blank(field.text()) => return Err(self.astray(field)),
                _ => {}
            }
            spots[kind].push((key, field.spot()));
        }
        if squares.iter().all(Square::is_hole) {
            return Err(lines[0].blame(Error::new("this grid has only holes")));
        }
        let [links, corners] = marks.map(|marks| Given::Clues { map: map_of(marks), board: None });
        let mut spots = spots.into_iter();
        let found = |given| Found { given, spots: spots.next().unwrap_or_default() };
        Ok([Given::Grid(Grid::new(width, squares)), links, corners].map(found))
    }

    fn must_be_full(self) -> bool {
        self.links.is_some_and(|links| look_alike(self.cells.entries, links.entries))
    }

    fn is_link(self, text: &str) -> bool {
        is_value(self.links, text)
    }

    fn is_blank(self, text: &str) -> bool {
        matches!(self.cells.read(text), Some(Mark::Blank(_)))
    }

    /// How many of the entries could be cells.
    fn width(self, entries: &[Field<'_>]) -> usize {
        let is_cell =
            |text: &str| !self.is_link(text) && self.cells.with_letters().read(text).is_some();
        entries.iter().filter(|entry| is_cell(entry.text())).count()
    }

    /// What is typed on a line. A mark needs no space around it, as in `1<.`.
    fn entries<'l>(self, line: &'l Line) -> Row<'l> {
        let is_mark = |text: &str| self.is_link(text) || is_value(self.corners, text);
        let parts = |c: char| {
            (c.is_whitespace() || BARS.contains(&c) || c == ',' || c == ';' || c == '"')
                && !is_mark(c.encode_utf8(&mut [0; 4]))
        };
        let words = line.content().split(parts).filter(|word| !word.is_empty());
        let mut entries = Vec::new();
        for word in words.take(2 * MOST_SQUARES) {
            let is_whole = is_mark(word) || self.cells.read(word).is_some();
            let is_sign = |c: char| !is_whole && self.is_link(c.encode_utf8(&mut [0; 4]));
            for piece in word.split_inclusive(is_sign) {
                let (cell, sign) =
                    piece.split_at(piece.strip_suffix(is_sign).unwrap_or(piece).len());
                let pieces = [cell, sign].into_iter().filter(|piece| !piece.is_empty());
                entries.extend(pieces.map(|extent| Field { line, extent }));
            }
        }
        if line.is_rule() && !line.tokens().all(is_mark) { Vec::new() } else { entries }
    }

    fn is_between_rows(self, entries: &[Field<'_>], width: usize) -> bool {
        let is_mark = |it: &Field<'_>| self.is_link(it.text()) || is_value(self.corners, it.text());
        entries.iter().any(is_mark)
            && entries.iter().all(|entry| is_mark(entry) || self.is_blank(entry.text()))
            && self.width(entries) < width
    }

    /// `None` unless an entry is typed at every place of the lattice.
    fn in_full<'l>(self, lines: &[&'l Line]) -> Result<Option<Placed<'l>>, Error> {
        let fields = split::split(lines, self.links.unwrap_or(self.cells)).ok();
        let fields = fields.filter(|rows| matches!(rows.style, Style::Delimited | Style::Lists));
        let is_declared = fields.is_some() || self.must_be_full();
        let rows = match fields {
            Some(fields) => fields.rows,
            None => {
                lines.iter().map(|line| self.entries(line)).filter(|it| !it.is_empty()).collect()
            }
        };
        let width = rows.iter().map(Vec::len).all_equal_value();
        let is_odd = rows.len() % 2 == 1 && width.is_ok_and(|width| width % 2 == 1);
        if is_declared && !is_odd {
            let error = Error::new("this must have an odd number of rows, all of one odd length");
            return Err(lines[0].blame(error.help("type an entry for each cell and each gap")));
        }
        let places = rows.into_iter().enumerate().flat_map(|(row, fields)| {
            fields.into_iter().enumerate().map(move |(column, field)| ((row, column), field))
        });
        let placed = places.collect_vec();
        let fits = |((row, column), field): &((usize, usize), Field<'_>)| {
            self.is_blank(field.text())
                || match row % 2 + column % 2 {
                    0 => !self.is_link(field.text()),
                    1 => self.is_link(field.text()),
                    _ => is_value(self.corners, field.text()),
                }
        };
        Ok((is_declared || is_odd && placed.iter().all(fits)).then_some(placed))
    }

    fn by_position<'l>(self, lines: &[&'l Line]) -> Result<Placed<'l>, Error> {
        let lines = lines.iter().map(|line| self.entries(line)).filter(|row| !row.is_empty());
        let mut lines = lines.peekable();
        let width = lines.peek().map_or(0, |first| self.width(first));
        let (mut placed, mut rows, mut waiting) = (Vec::new(), Vec::<Row<'l>>::new(), Vec::new());
        for entries in lines {
            if self.is_between_rows(&entries, width) {
                waiting.push(entries);
                continue;
            }
            let (row, mut cells) = (2 * rows.len(), Vec::new());
            let mut along = Vec::new();
            for (at, &entry) in entries.iter().enumerate() {
                let is_cell =
                    |at: usize| entries.get(at).is_some_and(|it| !self.is_link(it.text()));
                if is_cell(at) {
                    along.push(((row, 2 * cells.len()), entry));
                    cells.push(entry);
                } else if at > 0 && is_cell(at - 1) && is_cell(at + 1) {
                    along.push(((row, 2 * cells.len() - 1), entry));
                } else {
                    return Err(self.astray(entry));
                }
            }
            rows.push(cells);
            let beside = &rows[rows.len().saturating_sub(2)..];
            if beside[0].len() != beside[beside.len() - 1].len() {
                along
                    .iter()
                    .filter(|((_, at), _)| at % 2 == 0)
                    .try_for_each(|(_, field)| self.cells.with_letters().mark(*field).map(drop))?;
                return Err(align::ragged(&rows));
            }
            let mut between = Vec::new();
            for marks in waiting.drain(..) {
                between.extend(
                    self.under(&marks, beside)?.into_iter().map(|(at, it)| ((row - 1, at), it)),
                );
            }
            if let Some((_, twice)) = between.iter().duplicates_by(|(at, _)| *at).next() {
                return Err(twice.blame(Error::new("this gap has a mark already")));
            }
            placed.extend(between.into_iter().chain(along));
        }
        waiting.first().map_or(Ok(placed), |marks| Err(self.astray(marks[0])))
    }

    /// The lattice's column for each mark between two `rows`, which must not disagree about it.
    fn under<'l>(
        self,
        marks: &Row<'l>,
        rows: &[Row<'l>],
    ) -> Result<Vec<(usize, Field<'l>)>, Error> {
        let (page, own) = (align::page(rows), align::page(std::slice::from_ref(marks)));
        let place = |(&mark, at): (&Field<'l>, &Range<usize>)| {
            let by = |cells: &Vec<Range<usize>>| {
                let next = cells.partition_point(|cell| cell.end <= at.start);
                let is_under = cells.get(next).is_some_and(|cell| cell.start < at.end);
                let middle = at.start + at.end;
                let after = cells.partition_point(|cell| 2 * cell.end <= middle);
                let is_amid =
                    after > 0 && cells.get(after).is_some_and(|it| middle <= 2 * it.start);
                let link = (is_under && self.is_link(mark.text())).then_some(2 * next);
                link.or_else(|| {
                    (is_amid && is_value(self.corners, mark.text())).then(|| 2 * after - 1)
                })
            };
            let column =
                page.iter().filter_map(by).all_equal_value().ok().filter(|_| rows.len() == 2);
            column.map(|column| (column, mark)).ok_or_else(|| self.astray(mark))
        };
        let typed = marks.iter().zip(&own[0]);
        typed
            .filter(|(mark, _)| self.is_link(mark.text()) || !self.is_blank(mark.text()))
            .map(place)
            .collect()
    }

    fn astray(self, mark: Field<'_>) -> Error {
        let place = match self.is_link(mark.text()) || self.corners.is_none() {
            true => "between two cells",
            false => "at the corner of four cells",
        };
        let error = Error::new(format!("{} does not stand {place}", quoted(mark.text())));
        mark.blame(error.help("spread the cells out, so that each column lines up"))
    }
}

fn is_value(legend: Option<Legend<'_>>, text: &str) -> bool {
    matches!(legend.and_then(|legend| legend.read(text)), Some(Mark::Value(_)))
}
