//! The lines of one grid, cut into rows of fields.
//!
//! A grid is written in one style throughout: nested lists, boxes, a delimiter, or spaces.

use itertools::Itertools;

use super::lines::Line;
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

const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// The line up to any `//` comment.
pub(super) fn content(line: &Line) -> &str {
    let text = line.text.as_str();
    let starts_comment = |&at: &usize| {
        text[at..].starts_with("//") && (at == 0 || text[..at].ends_with(char::is_whitespace))
    };
    &text[..memchr::memchr_iter(b'/', text.as_bytes()).find(starts_comment).unwrap_or(text.len())]
}

/// Whether `c` stands between cells in any style.
pub(super) fn separates(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '"')
        || [&BARS[..], &OPENERS, &CLOSERS].iter().any(|signs| signs.contains(&c))
}

/// Whether the line only draws a border, like `+---+---+` or `|:--|:--|`.
pub(super) fn is_border(text: &str) -> bool {
    let drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
    let plain = |c: char| c.is_whitespace() || BARS.contains(&c) || "-+=:".contains(c);
    text.chars().all(|c| plain(c) || drawing(c))
        && (text.contains(|c| drawing(c) || "+=:".contains(c))
            || text.contains("---") && (text.contains(BARS) || !text.trim().contains(' ')))
}

/// Whether the text opens a nested list, perhaps after a name: `[[1, 2],` or `grid = [`.
pub(super) fn opens_list(text: &str) -> bool {
    let list = text.split_once('=').map_or(text, |(_, list)| list).trim_start();
    let list = list.trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    list.starts_with(OPENERS)
}

pub(super) fn split<'a>(lines: &[&'a Line]) -> Result<Rows<'a>, Error> {
    let any = |test: fn(&str) -> bool| lines.iter().any(|line| test(content(line)));
    let spaced = |style| {
        let rows = lines.iter().filter(|line| !is_border(content(line)));
        let rows = rows.map(|line| words(line, content(line))).filter(|row| !row.is_empty());
        Rows { rows: rows.collect(), style }
    };
    if !any(|text| {
        text.bytes().any(|b| matches!(b, b'\t' | b',' | b';' | b'|' | b'(' | b'[' | b'{'..))
    }) {
        return Ok(spaced(Style::Spaces));
    }
    if opens_list(content(lines[0])) {
        return Ok(Rows { rows: lists(lines)?, style: Style::Lists });
    }
    let rows = if any(|text| text.contains(BARS)) {
        boxes(lines)
    } else {
        [';', ',', '\t']
            .into_iter()
            .find(|&sign| lines.iter().any(|line| content(line).contains(sign)))
            .and_then(|sign| delimited(lines, sign))
    };
    Ok(rows.unwrap_or_else(|| spaced(Style::Spaces)))
}

fn words<'a>(line: &'a Line, text: &'a str) -> Row<'a> {
    let mut row = Vec::with_capacity(text.len() / 2 + 1);
    let words = text.split(|c: char| c.is_whitespace() || BARS.contains(&c));
    row.extend(words.filter(|word| !word.is_empty()).map(|extent| Field { line, extent }));
    row
}

fn has_several_words(row: &Row<'_>) -> bool {
    row.iter().any(|field| field.text().contains(char::is_whitespace))
}

/// `None` if tabs only pad cells that spaces separate.
fn delimited<'a>(lines: &[&'a Line], sign: char) -> Option<Rows<'a>> {
    let mut rows: Vec<Row<'_>> = lines
        .iter()
        .filter(|line| !is_border(content(line)))
        .map(|&line| content(line).split(sign).map(|extent| Field { line, extent }).collect())
        .collect();
    // A delimiter at the end of a line is only a terminator, if it makes that row the longer one.
    let shortest = rows.iter().map(Vec::len).min()?;
    let is_padded = |row: &Row<'_>| row[shortest..].iter().all(|field| field.text().is_empty());
    if rows.iter().all(is_padded) && rows.iter().all(|row| !row[shortest - 1].text().is_empty()) {
        rows.iter_mut().for_each(|row| row.truncate(shortest));
    }
    let spaced = sign == '\t' && rows.iter().any(has_several_words);
    (!spaced).then_some(Rows { rows, style: Style::Delimited })
}

/// `None` if the bars only group cells, as around the boxes of a Sudoku.
fn boxes<'a>(lines: &[&'a Line]) -> Option<Rows<'a>> {
    let is_rule = |at: usize| is_border(content(lines[at])) || at == 1 && is_short_rule(lines);
    let framed = |is_framed: fn(&str) -> bool| {
        (0..lines.len()).all(|at| is_rule(at) || is_framed(content(lines[at]).trim()))
    };
    let left = framed(|text| text.starts_with(BARS));
    let right = framed(|text| text.ends_with(BARS));
    let row = |at: usize| -> Row<'a> {
        let line = lines[at];
        let mut row = content(line).split(BARS).map(|extent| Field { line, extent }).collect_vec();
        row.truncate(row.len() - usize::from(right));
        row.split_off(usize::from(left).min(row.len()))
    };
    let chunks = (0..lines.len()).chunk_by(|&at| is_rule(at));
    let bands = chunks.into_iter().filter(|(rule, _)| !rule);
    let bands = bands.map(|(_, band)| band.map(row).collect_vec()).collect_vec();
    if bands.iter().flatten().any(|row| row.is_empty() || has_several_words(row)) {
        return None;
    }
    let markdown = lines.len() > 2 && (0..lines.len()).filter(|&at| is_rule(at)).eq([1]);
    let rows = match line_in_tall_boxes(&bands) {
        Some(at) => bands.into_iter().map(|mut band| band.swap_remove(at)).collect(),
        None => bands.into_iter().flatten().collect(),
    };
    Some(Rows { rows, style: if markdown { Style::Markdown } else { Style::Boxes } })
}

/// Markdown also takes `|-|-|` under its heading. That is no row if no row is written so tightly.
fn is_short_rule(lines: &[&Line]) -> bool {
    let rule = content(lines[1]).trim();
    rule.contains('-')
        && rule.chars().all(|c| "|-".contains(c))
        && lines[0].text.trim().contains(' ')
}

/// Where each box is several lines tall, the one line of them that holds the text.
fn line_in_tall_boxes(bands: &[Vec<Row<'_>>]) -> Option<usize> {
    let is_written = |row: &Row<'_>| row.iter().any(|field| !field.text().is_empty());
    let height = bands.iter().map(Vec::len).all_equal_value().ok()?;
    let written = bands.iter().flat_map(|band| band.iter().positions(is_written));
    let one_row_a_band = bands.len() > 1 && height > 1 && bands[0][0].len() != bands.len() * height;
    written.dedup().at_most_one().ok().filter(|_| one_row_a_band).map(|at| at.unwrap_or(0))
}

/// Each innermost pair of brackets is a row, and may run over several lines.
fn lists<'a>(lines: &[&'a Line]) -> Result<Vec<Row<'a>>, Error> {
    let (mut rows, mut row) = (Vec::new(), None::<Row<'a>>);
    let (mut depth, mut parent_closed) = (0_usize, false);
    for &line in lines {
        for piece in content(line).split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c))
        {
            let (opens, closes) = (piece.ends_with(OPENERS), piece.ends_with(CLOSERS));
            let extent = &piece[..piece.len() - usize::from(opens || closes)];
            let stray = |cause: &str| Field { line, extent: piece }.blame(Error::new(cause));
            let is_name = rows.is_empty()
                && row.as_ref().is_none_or(Vec::is_empty)
                && opens
                && !extent.contains(|c: char| c.is_ascii_digit() && depth > 0);
            match &mut row {
                Some(row) if !opens => row.extend(items(line, extent)),
                _ if is_name || extent.chars().all(separates) => {}
                _ => return Err(stray("this stands between the rows of a nested list")),
            }
            if opens && (parent_closed || row.as_ref().is_some_and(|row| !row.is_empty())) {
                return Err(stray("a grid is one list of rows").help("give each grid its own line"));
            } else if opens {
                (depth, row) = (depth + 1, Some(Vec::new()));
            } else if closes {
                depth = depth.checked_sub(1).ok_or_else(|| stray("this bracket closes nothing"))?;
                match row.take() {
                    Some(row) if row.is_empty() => return Err(stray("this row is empty")),
                    Some(row) => rows.push(row),
                    None => parent_closed = true,
                }
            }
        }
    }
    match lines.last() {
        Some(line) if depth > 0 => Err(line.blame(Error::new("this list is never closed"))),
        _ => Ok(rows),
    }
}

fn items<'a>(line: &'a Line, text: &'a str) -> Row<'a> {
    if !text.contains(',') {
        return words(line, text);
    }
    let mut items = text.split(',').map(|extent| Field { line, extent }).collect_vec();
    items.pop_if(|last| last.extent.trim().is_empty());
    items
}
