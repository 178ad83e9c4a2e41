//! Results as one HTML page that needs nothing else.
//!
//! The page holds its data as JSON, and its scripts build everything from that as text nodes. Only the
//! pictures are markup, and their writer escapes users' text. They are kept apart, a line for each
//! puzzle, and are parsed only on a click.

mod picture;
mod puzzles;

use std::io::{self, BufWriter, Seek, Write};

use picture::Artist;
pub(crate) use puzzles::Puzzle;
use serde::Serialize;
use tempfile::SpooledTempFile;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 4] = [
    include_str!("dom.js"),
    include_str!("plots.js"),
    include_str!("picture.js"),
    include_str!("page.js"),
];

/// A page that is being written, one puzzle at a time.
pub(crate) struct Page<'a> {
    out: &'a mut dyn Write,
    /// They come after all the data, so they wait here.
    details: BufWriter<SpooledTempFile>,
    artist: Artist,
    is_empty: bool,
}

/// The text before the style, before the scripts, and after them.
fn frame() -> [&'static str; 3] {
    let (head, body) = PAGE.split_once("/* style */").expect("the page has a place for it");
    let (body, foot) = body.split_once("<!-- scripts -->").expect("the page has a place for them");
    [head, body, foot]
}

impl<'a> Page<'a> {
    /// `notes` say what is missing.
    pub(crate) fn start(
        out: &'a mut dyn Write,
        notes: &[String],
        spool: SpooledTempFile,
    ) -> io::Result<Self> {
        let [head, body, _] = frame();
        write!(out, "{head}{STYLE}{body}<script id=\"data\" type=\"application/json\">")?;
        write!(out, "{{\"notes\":{},\"puzzles\":[", inert(&notes))?;
        Ok(Self { out, details: BufWriter::new(spool), artist: Artist::default(), is_empty: true })
    }

    pub(crate) fn add(&mut self, puzzle: &Puzzle<'_>) -> io::Result<()> {
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        write!(self.out, "{comma}{}", inert(puzzle))?;
        writeln!(self.details, "{}", inert(&(&puzzle.details, self.artist.pictures(puzzle))))
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        let (Self { out, details, .. }, [.., foot]) = (self, frame());
        write!(out, "]}}</script>\n<script id=\"details\" type=\"text/plain\">")?;
        let mut details = details.into_inner()?;
        details.rewind()?;
        io::copy(&mut details, out)?;
        write!(out, "</script>\n<script>\n\"use strict\";\n{}</script>{foot}", SCRIPTS.concat())
    }
}

/// JSON on one line, which cannot end the element that holds it.
fn inert(value: &impl Serialize) -> String {
    serde_json::to_string(value)
        .expect("every key is a string")
        .replace('<', "\\u003c")
        .replace('\r', " ")
}
