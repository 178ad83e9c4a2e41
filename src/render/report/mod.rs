//! Results as one HTML page that needs nothing else.
//!
//! The page holds its data as JSON, and its scripts build everything from that as text nodes, so no
//! user's text is ever read as markup. What a picture needs is kept apart, a line for each puzzle, and is
//! parsed only on a click.

mod puzzles;

use std::io::{self, Write};

use puzzles::Puzzle;
pub(crate) use puzzles::gather;
use serde::Serialize;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 4] = [
    include_str!("dom.js"),
    include_str!("plots.js"),
    include_str!("picture.js"),
    include_str!("page.js"),
];

#[derive(Serialize)]
struct Data<'a> {
    notes: &'a [String],
    puzzles: &'a [Puzzle<'a>],
}

/// `notes` say what is missing.
pub(crate) fn write(
    puzzles: &[Puzzle<'_>],
    notes: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let data = Data { notes, puzzles };
    let (head, body) = PAGE.split_once("/* style */").expect("the page has a place for it");
    let (body, foot) = body.split_once("<!-- scripts -->").expect("the page has a place for them");
    writeln!(
        out,
        "{head}{STYLE}{body}<script id=\"data\" type=\"application/json\">{}</script>",
        inert(&data)
    )?;
    write!(out, "<script id=\"details\" type=\"text/plain\">")?;
    puzzles.iter().try_for_each(|puzzle| writeln!(out, "{}", inert(&puzzle.details)))?;
    write!(out, "</script>\n<script>\n\"use strict\";\n{}</script>{foot}", SCRIPTS.concat())
}

/// JSON on one line, which cannot end the element that holds it.
fn inert(value: &impl Serialize) -> String {
    serde_json::to_string(value)
        .expect("every key is a string")
        .replace('<', "\\u003c")
        .replace('\r', " ")
}
