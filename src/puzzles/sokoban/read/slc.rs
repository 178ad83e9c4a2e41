//! `.slc` files: XML, with a `<Level Id="…">` for each level and an `<L>` for each row.
//!
//! The parser only reports what it meets. A document type is passed over, so nothing is ever fetched
//! or expanded, and an entity that is not one of XML's own is an error in the level that uses it.

use std::iter::from_fn;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::super::runs::Placed;
use super::board::{Board, MOST_SIGNS};
use crate::error::{Error, exceeded};
use crate::input::{Line, Lines, Written, point};
use crate::instance::Id;
use crate::words::{relayed, shortened};

/// The most levels in a file, and the most squares in all of them. They are held all at once.
const MOST_LEVELS: usize = 100_000;
const MOST_SQUARES: usize = 10_000_000;

const FILE: &str = "this .slc file";

pub(super) fn starts(line: &Line) -> bool {
    let openers = ["<?xml", "<SokobanLevels", "<LevelCollection", "<Level ", "<Level>"];
    line.text.trim_start().starts_with('<') && openers.iter().any(|tag| line.text.contains(tag))
}

/// Takes all the lines that are left. A flaw in the XML ends the file, after the levels before it.
pub(super) fn read(lines: &mut Lines) -> Vec<Written> {
    let mut document = Document::default();
    let mut levels = Vec::new();
    lines.begin(FILE);
    if let Some(label) = lines.peek(0).and_then(declared_encoding) {
        lines.declare_encoding(&label);
    }
    for line in from_fn(|| lines.pop()) {
        document.starts.push((document.text.len(), line.number));
        document.text.extend([&line.text, "\n"]);
    }
    if let Err((error, at)) = document.parse(&mut levels) {
        levels.push(Written::untitled(Err(document.blame(error, at))));
    }
    levels
}

fn declared_encoding(line: &Line) -> Option<String> {
    let Event::Decl(declaration) = Reader::from_str(line.text.trim_start()).read_event().ok()?
    else {
        return None;
    };
    Some(declaration.encoding()?.ok()?.into_owned())
}

#[derive(Default)]
struct Document {
    text: String,
    /// The first byte of each line, and its number in the file.
    starts: Vec<(usize, usize)>,
}

/// A `<Level>` that is still open.
struct Open {
    title: Option<String>,
    board: Board<usize>,
    /// The `<L>` that is still open.
    row: Option<Vec<Placed>>,
}

impl Document {
    fn parse(&self, levels: &mut Vec<Written>) -> Result<(), (Error, usize)> {
        let mut reader = Reader::from_str(&self.text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let (mut level, mut unclosed) = (None::<Open>, Vec::new());
        // After a level or the start of their collection, an entity could stand for whole levels.
        let (mut squares, mut is_between_levels) = (0, false);
        loop {
            let at = reader.buffer_position() as usize;
            let fail = |cause: &str| Err((Error::new(cause), at));
            let event = reader.read_event().map_err(|error| {
                let error =
                    Error::new(format!("the XML cannot be read from here on: {}", relayed(error)));
                (error, reader.error_position() as usize)
            })?;
            let was_between_levels = is_between_levels;
            is_between_levels = match &event {
                Event::Start(tag) => {
                    unclosed.push(at);
                    tag.local_name().as_ref().starts_with("Level")
                }
                Event::End(tag) => {
                    unclosed.pop();
                    tag.local_name().as_ref().starts_with("Level")
                }
                Event::Text(text) => was_between_levels && text.trim().is_empty(),
                _ => false,
            };
            match (event, &mut level) {
                (Event::Eof, _) => {
                    let error = Error::new("the file ends before this element is closed");
                    return unclosed.pop().map_or(Ok(()), |at| Err((error, at)));
                }
                (Event::Start(tag), None) => match tag.local_name().as_ref() {
                    "Level" if levels.len() >= MOST_LEVELS => {
                        return Err((exceeded(FILE, MOST_LEVELS, "levels"), at));
                    }
                    "Level" => level = Some(Open::new(&tag, at)),
                    "L" => return fail("this row is in no `<Level>`"),
                    _ => {}
                },
                (Event::Start(tag), Some(_)) if tag.local_name().as_ref() == "Level" => {
                    return fail("this level starts inside another");
                }
                (Event::End(tag), Some(open)) if tag.local_name().as_ref() == "Level" => {
                    squares += open.board.squares();
                    if squares > MOST_SQUARES {
                        return Err((exceeded(FILE, MOST_SQUARES, "squares"), at));
                    }
                    levels.extend(level.take().map(|Open { title, board, .. }| {
                        let givens = board.finish().map_err(|(error, at)| self.blame(error, at));
                        Written::new(title.map(Id::titled), givens)
                    }));
                }
                (Event::Text(text), None) if unclosed.is_empty() && text.contains('#') => {
                    let error = Error::new("this text is outside the XML");
                    return Err((error, at + text.len() - text.trim_start().len()));
                }
                (Event::GeneralRef(name), None)
                    if was_between_levels && resolve(&name).is_none() =>
                {
                    levels.push(Written::untitled(Err(self.blame(unexpanded(&name), at))));
                }
                (event, Some(level)) => level.take(event, at),
                (_, None) => {}
            }
        }
    }

    fn blame(&self, error: Error, at: usize) -> Error {
        let index = self.starts.partition_point(|&(start, _)| start <= at) - 1;
        let (start, number) = self.starts[index];
        let end = self.starts.get(index + 1).map_or(self.text.len(), |&(next, _)| next) - 1;
        point(error, number, &self.text[start..end], at - start..at - start + 1)
    }
}

impl Open {
    fn new(tag: &BytesStart<'_>, at: usize) -> Self {
        let id = || -> quick_xml::Result<_> {
            let Some(id) = tag.try_get_attribute("Id")? else { return Ok(None) };
            Ok(Some(id.normalized_value(XmlVersion::Explicit1_0)?.trim().to_owned()))
        };
        let mut board = Board::new(at);
        let title = id().unwrap_or_else(|error| {
            board.fail(
                Error::new(format!("this level's `Id` cannot be read: {}", relayed(error))),
                at,
            );
            None
        });
        Self { title: title.filter(|title| !title.is_empty()), board, row: None }
    }

    fn take(&mut self, event: Event<'_>, at: usize) {
        let add = |row: &mut Vec<Placed>, text: &str, start: usize| {
            // A row with this many is refused, whatever follows.
            let signs = text.char_indices().take(MOST_SIGNS.saturating_sub(row.len()));
            row.extend(signs.map(|(offset, sign)| (sign, start + offset)));
        };
        match (event, &mut self.row) {
            (Event::Start(tag), None) if tag.local_name().as_ref() == "L" => {
                self.row = Some(Vec::new());
            }
            (Event::Start(_), Some(_)) => self.board.fail(Error::new("a row holds only signs"), at),
            (Event::End(_), Some(row)) => {
                self.board.add_row(row);
                self.row = None;
            }
            (Event::Text(text), Some(row)) => add(row, &text, at),
            (Event::CData(text), Some(row)) => add(row, &text, at + "<![CDATA[".len()),
            (Event::GeneralRef(name), row) => match resolve(&name) {
                Some(sign) => row.iter_mut().for_each(|row| row.push((sign, at))),
                None => self.board.fail(unexpanded(&name), at),
            },
            _ => {}
        }
    }
}

/// The character for a number, or for one of XML's own five entities.
fn resolve(name: &BytesRef<'_>) -> Option<char> {
    name.resolve_char_ref().ok()?.or_else(|| resolve_xml_entity(name)?.chars().next())
}

fn unexpanded(name: &str) -> Error {
    Error::new(format!("the entity `&{};` is not expanded", shortened(name)))
        .help("write out what it stands for")
}
