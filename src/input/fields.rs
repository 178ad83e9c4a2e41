//! The lines of one grid, cut into rows of fields.
//!
//! A grid is written in one style throughout: nested lists, boxes, a delimiter, or spaces.

use itertools::Itertools;

use super::lines::Line;
use super::punctuation::{BARS, DELIMITERS};
use super::{boxes, lists};
use crate::error::Error;

/// One cell as typed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub(super) line: &'a Line,
    /// A slice of the line. Between bars, this is the whole box.
    pub(super) extent: &'a str,
}

impl<'a> Field<'a> {
    pub(super) fn text(self) -> &'a str {
        let text = self.extent.trim();
        let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        unquoted('"').or_else(|| unquoted('\'')).map_or(text, str::trim)
    }

    /// What stands to its left on the line.
    pub(super) fn prefix(self) -> &'a str {
        &self.line.text[..self.extent.as_ptr().addr() - self.line.text.as_ptr().addr()]
    }

    pub(super) fn blame(self, error: Error) -> Error {
        let start = self.prefix().len() + (self.extent.len() - self.extent.trim_start().len());
        self.line.blame_bytes(error, start..start + self.extent.trim().len())
    }

    /// Each character as a field of its own.
    pub(super) fn characters(self) -> impl Iterator<Item = Self> {
        self.extent.split_inclusive(|_| true).map(move |extent| Self { extent, ..self })
    }
}

pub(super) type Row<'a> = Vec<Field<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Spaces,
    Delimited,
    /// Nothing stands between the cells.
    Compact,
    Lists,
    Boxes,
    /// Boxes whose first row may be a heading.
    Markdown,
}

/// No row is empty.
pub(super) struct Rows<'a> {
    pub(super) rows: Vec<Row<'a>>,
    pub(super) style: Style,
}

/// `lines` is not empty.
pub(super) fn split<'a>(lines: &[&'a Line]) -> Result<Rows<'a>, Error> {
    if lists::opens(lines[0]) {
        return Ok(Rows { rows: lists::split(lines)?, style: Style::Lists });
    }
    let rules = rules(lines);
    let written = lines.iter().zip(&rules).filter(|(_, is_rule)| !**is_rule);
    let written = written.map(|(line, _)| *line).collect_vec();
    let rows = if written.iter().any(|line| line.content().contains(BARS)) {
        boxes::split(lines, &rules)
    } else {
        refuse_divider(lines, &rules)?;
        let is_used = |sign: &char| written.iter().any(|line| line.content().contains(*sign));
        DELIMITERS.into_iter().find(is_used).and_then(|sign| delimited(&written, sign))
    };
    Ok(rows.unwrap_or_else(|| {
        let rows = written.iter().map(|line| words(line, line.content()));
        Rows { rows: rows.filter(|row| !row.is_empty()).collect(), style: Style::Spaces }
    }))
}

/// Which lines are rules. Dashes are a row of blanks instead, if the other rows are typed so.
fn rules(lines: &[&Line]) -> Vec<bool> {
    let rules = lines.iter().map(|line| line.is_rule()).collect_vec();
    let rows = || lines.iter().zip(&rules).filter(|(_, is_rule)| !**is_rule).map(|(row, _)| row);
    let texts = || rows().map(|row| row.content().trim());
    let width = texts().map(str::len).all_equal_value().ok();
    let are_runs = rows().all(|row| row.tokens().eq([row.content().trim()]));
    let have_dashes = texts().any(|text| text.contains("---"));
    let is_blanks = |text: &str| {
        Some(text.len()) == width
            && text.chars().all(|c| "-| ".contains(c))
            && if text.contains('|') { have_dashes } else { are_runs }
    };
    let is_rule = |(line, rule): (&&Line, &bool)| *rule && !is_blanks(line.content().trim());
    lines.iter().zip(&rules).map(is_rule).collect()
}

/// A plain rule across a grid that has no bars could as well stand between two puzzles.
fn refuse_divider(lines: &[&Line], rules: &[bool]) -> Result<(), Error> {
    let (first, last) =
        rules.iter().positions(|rule| !rule).minmax().into_option().unwrap_or((0, 0));
    match (first..last).find(|&at| rules[at] && !lines[at].text.contains(['+', '┼'])) {
        None => Ok(()),
        Some(at) => Err(lines[at].blame(
            Error::new("this rule may stand between two rows, or between two grids")
                .help("remove it, or put a blank line in its place"),
        )),
    }
}

pub(super) fn words<'a>(line: &'a Line, text: &'a str) -> Row<'a> {
    let words = text.split(|c: char| c.is_whitespace() || BARS.contains(&c));
    words.filter(|word| !word.is_empty()).map(|extent| Field { line, extent }).collect()
}

pub(super) fn has_several_words(row: &Row<'_>) -> bool {
    row.iter().any(|field| field.text().contains(char::is_whitespace))
}

/// `None` if tabs only pad cells that spaces separate.
fn delimited<'a>(lines: &[&'a Line], sign: char) -> Option<Rows<'a>> {
    let row = |&line: &&'a Line| -> Row<'a> {
        line.content().split(sign).map(|extent| Field { line, extent }).collect()
    };
    let mut rows = lines.iter().map(row).collect_vec();
    // A delimiter at the end of a line is only a terminator, if it makes that row the longer one.
    let shortest = rows.iter().map(Vec::len).min()?;
    let is_padded = |row: &Row<'_>| row[shortest..].iter().all(|field| field.text().is_empty());
    if rows.iter().all(is_padded) && rows.iter().all(|row| !row[shortest - 1].text().is_empty()) {
        rows.iter_mut().for_each(|row| row.truncate(shortest));
    }
    let spaced = sign == '\t' && rows.iter().any(has_several_words);
    (!spaced).then_some(Rows { rows, style: Style::Delimited })
}
