//! A margin typed around its grid, as it is printed.
//!
//! ```text
//!   1 0 1
//! 1 . T .
//! 1 . T .
//! ```
//!
//! A corner that is left empty shows that the two sides which meet there have clues. Failing that,
//! the margin is what cannot be part of the grid.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::clues::Found;
use super::fields::{Field, Rows, Style, words};
use super::marks::{Legend, Mark};
use super::sequence::{Margin, Side};
use super::{align, margins, split, square};
use crate::error::Error;
use crate::grid::{Cell, Grid};
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_SQUARES, are_too_full};
use crate::instance::{Entries, Given, Value};

/// A rectangle of places, with a field wherever something is typed.
struct Sheet<'a> {
    places: Vec<Vec<Option<Field<'a>>>>,
    cells: Legend<'a>,
    clues: Legend<'a>,
}

/// The rows and columns of a sheet that hold the grid.
struct Inside {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The grid and its margin, or `None` if the lines show no margin.
pub(crate) fn read<'a>(
    lines: &[&'a Line],
    cells: Legend<'a>,
    clues: Legend<'a>,
) -> Result<Option<(Found, Margin)>, Error> {
    let Some(places) = places(lines, cells) else { return Ok(None) };
    let sheet = Sheet { places, cells, clues };
    let inside = match clues.entries {
        Entries::List(_) => sheet.beside_stacks(),
        _ => sheet.by_corners().or_else(|| sheet.by_kinds()),
    };
    let is_grid = |inside: &Inside| !inside.rows.is_empty() && !inside.columns.is_empty();
    let Some(inside) = inside.filter(is_grid) else { return Ok(None) };
    if cells.is_square {
        square::refuse_oblong(inside.rows.len(), inside.columns.len())
            .map_err(|error| lines[0].blame(error))?;
    }
    Ok(Some((sheet.grid(&inside, lines[0])?, sheet.margin(&inside, lines[0])?)))
}

fn places<'a>(lines: &[&'a Line], legend: Legend<'_>) -> Option<Vec<Vec<Option<Field<'a>>>>> {
    if are_too_full(lines) {
        return None;
    }
    let is_even = |rows: &Rows<'_>| rows.rows.iter().map(Vec::len).all_equal();
    let in_order = split::split(lines, legend)
        .ok()
        .filter(|rows| is_even(rows) || rows.style == Style::Delimited);
    let mut rows = in_order.unwrap_or_else(|| {
        let rows = lines.iter().filter(|line| !line.is_rule());
        let rows = rows.map(|line| words(line, line.content())).filter(|row| !row.is_empty());
        Rows { rows: rows.collect(), style: Style::Spaces }
    });
    margins::drop_padding(&mut rows, legend);
    let width = rows.rows.iter().map(Vec::len).max()?;
    let columns = match rows.style {
        Style::Spaces => align::by_position(&rows.rows).or_else(|| by_count(&rows, width))?,
        _ => rows.rows.iter().map(|row| (0..row.len()).collect()).collect(),
    };
    let width = columns.iter().flatten().max()? + 1;
    let place = |(row, columns): (&Vec<Field<'a>>, &Vec<usize>)| {
        let mut places = vec![None; width];
        columns.iter().zip(row).for_each(|(&at, &field)| places[at] = Some(field));
        places
    };
    (width * columns.len() <= MOST_SQUARES)
        .then(|| rows.rows.iter().zip(&columns).map(place).collect())
}

/// Where columns do not line up, only the corners may be left out.
fn by_count(Rows { rows, .. }: &Rows<'_>, width: usize) -> Option<align::Columns> {
    let left = rows.iter().filter(|row| row.len() == width).map(|row| row[0].prefix().len()).max();
    let columns = |(at, row): (usize, &Vec<Field<'_>>)| {
        let first = match width - row.len() {
            0 => 0,
            _ if at > 0 && at + 1 < rows.len() => return None,
            1 => usize::from(Some(row[0].prefix().len()) > left),
            2 => 1,
            _ => return None,
        };
        Some((first..first + row.len()).collect())
    };
    rows.iter().enumerate().map(columns).collect()
}

impl<'a> Sheet<'a> {
    fn size(&self) -> (usize, usize) {
        (self.places.len(), self.places[0].len())
    }

    fn text(&self, (row, column): (usize, usize)) -> Option<&'a str> {
        self.places[row][column].map(Field::text)
    }

    fn all(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        iproduct!(0..self.size().0, 0..self.size().1)
    }

    fn is_blank(&self, at: (usize, usize)) -> bool {
        self.text(at).is_none_or(|text| matches!(self.cells.read(text), Some(Mark::Blank(_))))
    }

    /// What is left inside these sides, in the order top, bottom, left, right.
    fn within(&self, sides: [bool; 4]) -> Inside {
        let ([top, bottom, left, right], (height, width)) = (sides.map(usize::from), self.size());
        Inside { rows: top..height - bottom, columns: left..width - right }
    }

    fn by_corners(&self) -> Option<Inside> {
        let (height, width) = self.size();
        let corners = [(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)];
        let is_empty = |at| self.text(at) == Some("");
        let are_empty_blanks = self.all().any(|at| is_empty(at) && !corners.contains(&at))
            && !self
                .all()
                .any(|at| self.text(at).is_some_and(|it| !it.is_empty()) && self.is_blank(at));
        let is_vacant = |at| match self.text(at) {
            Some("") => !are_empty_blanks,
            text => {
                text.is_none_or(|text| text == "#" && !self.cells.entries.words().contains("#"))
            }
        };
        let [a, b, c, d] = corners.map(is_vacant);
        (a || b || c || d).then(|| self.within([a || b, c || d, a || c, b || d]))
    }

    /// The fewest sides that make sense of every mark. Where numbers could as well be in the grid, a
    /// ring of them around nothing but blanks is a margin.
    fn by_kinds(&self) -> Option<Inside> {
        let sides = (0..16).map(|bits| [1, 2, 4, 8].map(|bit| bits & bit != 0));
        let fitting = sides.filter(|&sides| self.fits(&self.within(sides)));
        let fewest = fitting.min_set_by_key(|sides| sides.iter().filter(|&&side| side).count());
        let ring = self.within([true; 4]);
        let is_ring = self.fits(&ring)
            && iproduct!(ring.rows.clone(), ring.columns.clone()).all(|at| self.is_blank(at));
        match fewest[..] {
            [sides] if sides != [false; 4] => Some(self.within(sides)),
            _ => (is_ring && !self.all().all(|at| self.is_blank(at))).then_some(ring),
        }
    }

    fn fits(&self, inside: &Inside) -> bool {
        self.all().all(|at| match (inside.rows.contains(&at.0), inside.columns.contains(&at.1)) {
            (true, true) => self.text(at).is_some_and(|text| self.cells.allows(text)),
            (false, false) => self.is_blank(at),
            _ => self.text(at).is_none_or(|text| self.clues.allows(text)),
        })
    }

    /// Lists are stacked above the grid and to its left, and each reaches up to it.
    fn beside_stacks(&self) -> Option<Inside> {
        let (height, width) = self.size();
        let top = (0..height).rfind(|&row| !self.is_blank((row, width - 1)))? + 1;
        let left = (0..width).rfind(|&column| !self.is_blank((height - 1, column)))? + 1;
        Some(Inside { rows: top..height, columns: left..width }).filter(|inside| self.fits(inside))
    }

    fn grid(&self, Inside { rows, columns }: &Inside, first: &Line) -> Result<Found, Error> {
        let cells = if columns.len() > 9 { self.cells.with_letters() } else { self.cells };
        let (mut squares, mut spots) = (Vec::new(), Vec::new());
        let places = iproduct!(rows.clone(), columns.clone());
        for ((row, column), cell) in places.zip(Cell::rectangle(rows.len(), columns.len())) {
            let field = self.places[row][column].ok_or_else(|| {
                let line = self.places[row].iter().flatten().next().map_or(first, |it| it.line);
                let error = Error::new(format!("this row has nothing in column {}", cell.column));
                line.blame(error.help("write `.` for each blank, and line the columns up"))
            })?;
            squares.push(cells.mark(field)?.into_square());
            spots.push((Value::Pair(cell), field.spot()));
        }
        Ok(Found { given: Given::Grid(Grid::new(columns.len(), squares)), spots })
    }

    fn margin(&self, Inside { rows, columns }: &Inside, first: &Line) -> Result<Margin, Error> {
        let (height, width) = self.size();
        let is_stray = |&(row, column): &(usize, usize)| {
            !rows.contains(&row) && !columns.contains(&column) && !self.is_blank((row, column))
        };
        let strays = self.all().filter(is_stray).filter_map(|(row, at)| self.places[row][at]);
        if let Some(stray) = strays.into_iter().find(|field| field.text() != "#") {
            return Err(stray.blame(Error::new("this stands in a corner of the margin")));
        }
        let side = |along: &Range<usize>, depth: Range<usize>, is_level: bool| {
            let mut side = Side::new(first);
            for at in along.clone() {
                let place = |deep: usize| {
                    if is_level { self.places[deep][at] } else { self.places[at][deep] }
                };
                side.push(&depth.clone().filter_map(place).collect_vec(), self.clues)?;
            }
            Ok(Some(side))
        };
        Ok(Margin([
            side(columns, 0..rows.start, true)?,
            side(columns, rows.end..height, true)?,
            side(rows, 0..columns.start, false)?,
            side(rows, columns.end..width, false)?,
        ]))
    }
}
