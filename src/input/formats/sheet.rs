//! One sheet of a workbook, as the CSV that a spreadsheet would save of it.
//!
//! A sheet knows one thing that its CSV does not: which empty cells belong to a grid. Those that are
//! ruled are written as blanks, and those that are black as holes, so a grid keeps its blank edges
//! wherever it stands.

use std::collections::BTreeMap;

use calamine::Data;
use itertools::Itertools;

use crate::error::{Error, exceeded};
use crate::input::lines::Lines;
use crate::input::lines::limits::{MOST_BYTES, MOST_SQUARES};
use crate::words::relayed;

/// What the model reads from a sheet's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// Clues, blanks and holes.
    Marks,
    /// A character each, to be joined with nothing between.
    Characters,
    /// The fields of a table or a matrix, whose ruling and colours mean nothing.
    Fields,
}

/// What matters of a cell's style.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) has_left_border: bool,
    pub(super) has_right_border: bool,
    pub(super) is_black: bool,
}

/// Whether a fill of this red, green and blue would print as black.
pub(super) fn is_black(colour: [u8; 3]) -> bool {
    colour.iter().all(|&part| part <= 0x40)
}

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

#[derive(Default)]
pub(super) struct Cell {
    pub(super) text: String,
    pub(super) look: Look,
}

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) cells: BTreeMap<Place, Cell>,
}

/// How much a workbook holds so far. A few bytes may stand for very many cells, or for a long text.
#[derive(Default)]
pub(super) struct Load {
    cells: usize,
    bytes: usize,
}

impl Load {
    pub(super) fn add(&mut self, cells: usize, bytes: usize) -> Result<(), Error> {
        (self.cells, self.bytes) =
            (self.cells.saturating_add(cells), self.bytes.saturating_add(bytes));
        if self.cells > MOST_SQUARES {
            Err(exceeded("this workbook", MOST_SQUARES, "cells"))
        } else if self.bytes > MOST_BYTES {
            Err(exceeded("this workbook", MOST_BYTES >> 20, "MiB of text"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn damaged(cause: impl ToString) -> Error {
    Error::new(format!("this is no .xlsx or .ods workbook that can be read: {}", relayed(cause)))
        .help("save a spreadsheet as .xlsx, .ods or CSV, and a document as plain text")
}

/// A cell's value as a spreadsheet shows it. A date is stored as a number, but is no clue.
pub(super) fn text(value: &Data) -> String {
    match value {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().replace(['\n', '\r'], " "),
    }
}

impl Sheet {
    pub(super) fn is_empty(&self) -> bool {
        self.cells.values().all(|cell| cell.text.is_empty())
    }

    /// Each line has the number of its row.
    pub(super) fn lines(mut self, content: Content, load: &mut Load) -> Result<Lines, Error> {
        let is_drawn = |cell: &Cell| cell.look != Look::default();
        let has_drawing = self.cells.values().any(is_drawn);
        if has_drawing {
            self.cells.retain(|_, cell| is_drawn(cell) || !cell.text.is_empty());
        }
        let span = |part: fn(&Place) -> u32| self.cells.keys().map(part).minmax().into_option();
        let (top, bottom) = span(|place| place.0).unwrap_or_default();
        let (left, right) = span(|place| place.1).unwrap_or_default();
        // With no formatting to show where a grid starts, its first row or column may be all blanks.
        let is_formatted = has_drawing || self.cells.values().any(|cell| cell.text.is_empty());
        let (top, left) = if is_formatted { (top, left) } else { (0, 0) };
        let width = (right - left) as usize + 1;
        load.add(width.saturating_mul((bottom - top) as usize + 1), 0)?;
        let fills_in = content == Content::Marks && !self.cells.values().any(|it| it.text == ".");
        let (nothing, mut text) = (Cell::default(), String::new());
        for row in top..=bottom {
            let cells = (left..=right).map(|at| self.cells.get(&(row, at)).unwrap_or(&nothing));
            let cells = cells.collect_vec();
            let fields = match content == Content::Marks && !is_title(&cells) {
                true => marks(&cells, fills_in),
                false => cells.iter().map(|cell| &*cell.text).collect(),
            };
            text += &match content {
                Content::Characters => fields.iter().map(|field| format!("{field:1}")).join(""),
                Content::Marks | Content::Fields => fields.into_iter().map(quoted).join(","),
            };
            text.push('\n');
        }
        Ok(Lines::of(text).starting_at(top as usize + 1))
    }
}

/// A title may stand in a box or on a black band, which has no blanks or holes in it.
fn is_title(row: &[&Cell]) -> bool {
    let written = row.iter().filter(|cell| !cell.text.is_empty()).exactly_one();
    written.is_ok_and(|cell| cell.text.matches(char::is_alphabetic).count() > 2)
}

/// If it `fills_in`, an empty cell is a blank if it has a side ruled, or stands within a ruled box.
fn marks<'a>(row: &[&'a Cell], fills_in: bool) -> Vec<&'a str> {
    let is_ruled = |cell: &&Cell| cell.look.has_left_border || cell.look.has_right_border;
    let (last, mut is_open) = (row.iter().rposition(is_ruled), false);
    let mark = |(at, cell): (usize, &&'a Cell)| {
        let is_inside = is_ruled(cell) || is_open && Some(at) < last;
        is_open = is_inside && !cell.look.has_right_border;
        match &*cell.text {
            "" if cell.look.is_black => "#",
            "" if is_inside && fills_in => ".",
            text => text,
        }
    };
    row.iter().enumerate().map(mark).collect()
}

fn quoted(field: &str) -> String {
    match field.contains([',', ';', '"', '\t', '|']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field.to_owned(),
    }
}
