//! Workbooks: ZIP archives of XML, in the form of [`xlsx`] or of [`ods`].

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::sheet::{Content, Load, damaged};
use super::{Format, Page, ods, xlsx};
use crate::error::{Error, exceeded};
use crate::input::lines::cannot_read;
use crate::input::lines::limits::LARGEST_WORKBOOK;

pub(super) const FORMAT: Format = Format::File(b"PK\x03\x04", read);

/// Each visible sheet that has anything written on it. They are named if there are several.
fn read(file: &mut dyn Read, content: Content) -> Result<Vec<Page>, Error> {
    let mut bytes = Vec::new();
    file.take(LARGEST_WORKBOOK + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(&error))?;
    refuse_large(bytes.len() as u64)?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    // The sizes that an archive states may be false, so its parts are unpacked to measure them.
    let mut size = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(LARGEST_WORKBOOK + 1 - size);
        size += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        refuse_large(size)?;
    }
    let mut sheets = match archive.by_name(ods::CONTENT) {
        Ok(part) => ods::sheets(&bytes, &io::read_to_string(part).map_err(damaged)?)?,
        Err(_) => xlsx::sheets(&bytes)?,
    };
    sheets.retain(|sheet| !sheet.is_empty());
    if sheets.is_empty() {
        return Err(Error::new("nothing is written in this workbook"));
    }
    let (are_named, mut load) = (sheets.len() > 1, Load::default());
    let pages = sheets.into_iter().map(|sheet| {
        let name = are_named.then(|| sheet.name.clone());
        Ok(Page { name, lines: sheet.lines(content, &mut load)? })
    });
    pages.collect()
}

fn refuse_large(size: u64) -> Result<(), Error> {
    match size > LARGEST_WORKBOOK {
        true => Err(exceeded("unpacked, this workbook", LARGEST_WORKBOOK as usize >> 20, "MiB")),
        false => Ok(()),
    }
}
