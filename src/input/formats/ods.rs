//! OpenDocument's `.ods` workbooks.
//!
//! calamine gives their values, but not their ruling, and it writes out every repeated cell. So a
//! [`Survey`] of the XML goes first, to note the ruling and to hold the repeats to the limits.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Ods, Reader, SheetVisible};
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::sheet::{self, Cell, Load, Look, Place, Sheet, damaged};
use crate::error::Error;

/// The part of the archive that holds the sheets.
pub(super) const CONTENT: &str = "content.xml";

/// A style that is repeated further than this belongs to whole rows or columns, and not to a grid.
const LONGEST_RULING: u32 = 500;

/// The most columns that a sheet can have.
const COLUMNS: usize = 16_384;

pub(super) fn sheets(bytes: &[u8], content: &str) -> Result<Vec<Sheet>, Error> {
    let ruled = Survey::of(content)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let listed = workbook.sheets_metadata().to_vec().into_iter().zip(ruled);
    let shown = listed.filter(|(sheet, _)| sheet.visible == SheetVisible::Visible);
    let sheets = shown.map(|(sheet, mut cells)| {
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let place = (top + row as u32, left + column as u32);
            cells.entry(place).or_default().text = sheet::text(value);
        }
        Ok(Sheet { name: sheet.name, cells })
    });
    sheets.collect()
}

#[derive(Default)]
struct Survey {
    /// The cells of each sheet that have a look.
    sheets: Vec<BTreeMap<Place, Cell>>,
    looks: FxHashMap<String, Look>,
    /// The name of the style that is being described.
    style: String,
    /// The look of each column's cells, unless they have their own.
    columns: Vec<Look>,
    /// Where the next cell is, and how many rows it stands for.
    next: Place,
    rows: u32,
    /// The height and width of what is written on this sheet.
    extent: (usize, usize),
    /// How many times the open cell is repeated.
    copies: usize,
    load: Load,
}

impl Survey {
    fn of(content: &str) -> Result<Vec<BTreeMap<Place, Cell>>, Error> {
        let (mut reader, mut survey) = (quick_xml::Reader::from_str(content), Self::default());
        loop {
            let start = reader.buffer_position();
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) | Event::Empty(tag) => survey.note(&tag)?,
                Event::Eof => return Ok(survey.sheets),
                _ => {}
            }
            let bytes = (reader.buffer_position() - start) as usize;
            survey.load.add(0, bytes.saturating_mul(survey.copies.saturating_sub(1)))?;
        }
    }

    fn note(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        let get = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.into_owned());
        // A count too large to hold is as large as can be.
        let count = |name| get(name).map_or(1, |count| count.parse().unwrap_or(u32::MAX));
        let look = |name| get(name).map(|name| self.looks.get(&name).copied().unwrap_or_default());
        match tag.name().as_ref() {
            "style:style" => self.style = get("style:name").unwrap_or_default(),
            "style:table-cell-properties" => {
                let is_ruled = |side| get(side).or(get("fo:border")).is_some_and(|it| it != "none");
                let look = Look {
                    has_left_border: is_ruled("fo:border-left"),
                    has_right_border: is_ruled("fo:border-right"),
                    is_black: get("fo:background-color")
                        .and_then(colour)
                        .is_some_and(sheet::is_black),
                };
                self.looks.insert(std::mem::take(&mut self.style), look);
            }
            "table:table" => {
                self.sheets.push(BTreeMap::new());
                (self.columns, self.next, self.rows, self.extent) = Default::default();
            }
            "table:table-column" => {
                let end = self
                    .columns
                    .len()
                    .saturating_add(count("table:number-columns-repeated") as usize);
                let look = look("table:default-cell-style-name").unwrap_or_default();
                self.columns.resize(end.min(COLUMNS), look);
            }
            "table:table-row" => {
                self.next = (self.next.0.saturating_add(self.rows), 0);
                (self.rows, self.copies) = (count("table:number-rows-repeated"), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let is_written = tag.attributes().flatten().any(|attribute| {
                    attribute.key.as_ref().starts_with("office:")
                        || attribute.key.as_ref() == "table:formula"
                });
                let own = look("table:style-name");
                self.cells(count("table:number-columns-repeated"), own, is_written)?;
            }
            // A run of spaces.
            "text:s" => self.load.add(0, (count("text:c") as usize).saturating_mul(self.copies))?,
            _ => {}
        }
        Ok(())
    }

    /// Notes `columns` cells side by side, on each of the current rows.
    fn cells(&mut self, columns: u32, own: Option<Look>, is_written: bool) -> Result<(), Error> {
        let (top, left) = self.next;
        let (bottom, right) = (top.saturating_add(self.rows), left.saturating_add(columns));
        (self.next.1, self.copies) = (right, 0);
        if is_written {
            let before = self.extent.0 * self.extent.1;
            self.extent = (bottom as usize, self.extent.1.max(right as usize));
            self.copies = (self.rows as usize).saturating_mul(columns as usize);
            let area = self.extent.0.saturating_mul(self.extent.1);
            // A row that is repeated no times is still written out.
            self.load.add(if self.rows == 0 { right as usize } else { area - before }, 0)?;
        }
        let is_grid = self.rows.max(columns) <= LONGEST_RULING;
        let Some(sheet) = self.sheets.last_mut().filter(|_| is_grid) else { return Ok(()) };
        for column in left..right {
            let look = own.or(self.columns.get(column as usize).copied());
            let Some(look) = look.filter(|look| *look != Look::default()) else { continue };
            self.load.add(self.rows as usize, 0)?;
            let places = (top..bottom).map(|row| (row, column));
            sheet.extend(places.map(|place| (place, Cell { text: String::new(), look })));
        }
        Ok(())
    }
}

/// Reads `#rrggbb`.
fn colour(text: String) -> Option<[u8; 3]> {
    let [_, parts @ ..] = u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(parts)
}
