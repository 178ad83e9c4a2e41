//! The lines that stand above and between grids: titles, comments, settings and size headers.
//!
//! Taking a misprinted row for a title would silently change the puzzle. So a line is text only if
//! it is plainly no row, and a doubtful line is a row, whose misprint then gets a located error.

use itertools::Itertools;

use super::fields::{content, is_border, opens_list, separates};
use super::lines::Line;
use super::marks::{Legend, Mark};
use crate::error::Error;
use crate::grid::Adjacency;

/// A line that says for itself what it is.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heading<'a> {
    Title(&'a str),
    /// `[Problem]`, or a spreadsheet's `sep=;`.
    Ignored,
    /// The published answer follows.
    Solution,
    /// `7x7`, or `Q,CA,7,7`.
    Size(Result<Size, Error>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) adjacency: Option<Adjacency>,
}

impl Size {
    fn of(rows: &str, columns: &str) -> Option<Self> {
        let count = |text: &str| text.trim().parse().ok().filter(|&count| count > 0);
        Some(Self { rows: count(rows)?, columns: count(columns)?, adjacency: None })
    }
}

pub(super) fn is_comment(line: &Line) -> bool {
    line.text.trim_start().starts_with("//")
}

/// The text without the quotes and empty fields that a spreadsheet adds.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

pub(super) fn heading(line: &Line) -> Option<Heading<'_>> {
    if !line.text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
        return None;
    }
    if let Some(("title" | "Title" | "TITLE", title)) = bare(&line.text).split_once(':') {
        return Some(Heading::Title(title.trim()));
    }
    let text = bare(content(line));
    match text.to_lowercase().as_str() {
        "[problem]" | "[puzzle]" | "[end]" | "sep=" | "sep=|" => Some(Heading::Ignored),
        "[solution]" | "[answer]" => Some(Heading::Solution),
        fence if fence.starts_with("```") => Some(Heading::Ignored),
        _ => explicit_size(text).map(Heading::Size),
    }
}

fn explicit_size(text: &str) -> Option<Result<Size, Error>> {
    // With spaces, `3 x 4` could be a row with a hole in it: see `possible_size`.
    if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
        let is_tight = !text.contains(char::is_whitespace) || text.contains('×');
        return Size::of(rows, columns).filter(|_| is_tight).map(Ok);
    }
    let (shape, touching, rows, columns) = text.split(',').map(str::trim).collect_tuple()?;
    let size = Size::of(rows, columns)?;
    let adjacency = match (shape, touching) {
        ("Q", "CA") => Ok(Adjacency::King),
        ("Q", "C") => Ok(Adjacency::Rook),
        ("T", "C" | "CA") => Err(Error::new("grids of triangles are not supported")),
        ("H", "C" | "CA") => Err(Error::new(
            "this header means shifted rows in some files, and shifted columns in others",
        )
        .help("type the rows staggered, and add --set adjacency=hex")),
        _ => return None,
    };
    Some(adjacency.map(|adjacency| Size { adjacency: Some(adjacency), ..size }))
}

/// The size that the line gives if it is a header and not a row: `7`, `7 9` or `7 x 9`.
pub(super) fn possible_size(line: &Line) -> Option<Size> {
    let text = content(line).trim();
    let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (first, second) = (words.next()?, words.next());
    let size = match (second, words.next(), words.next()) {
        (None, ..) => Size::of(first, first),
        (Some("x" | "X"), Some(columns), None) | (Some(columns), None, _) => {
            Size::of(first, columns)
        }
        _ => None,
    }?;
    // `4,5,,,` is a row of a spreadsheet. `5,5,,,` would repeat a clue, so it is a header.
    let has_empty_fields = bare(text) != text;
    (!has_empty_fields || second == Some(first)).then_some(size)
}

/// Reads `name: value` or `name = value`.
pub(super) fn assignment(line: &Line) -> Option<(&str, &str)> {
    let (name, value) = bare(content(line)).split_once([':', '='])?;
    let name = name.trim_start_matches('#').trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some((name, value.trim()))
}

pub(super) fn tokens(line: &Line) -> impl Iterator<Item = &str> + Clone {
    content(line).split(separates).filter(|token| !token.is_empty())
}

/// Whether `line` cannot be a row of the grid that has the row `neighbour`.
pub(super) fn is_text(line: &Line, neighbour: Option<&Line>, legend: Legend<'_>) -> bool {
    let length = tokens(line).count();
    let matches_neighbour = || neighbour.is_some_and(|row| tokens(row).count() == length);
    if !legend.entries.are_numbers() && tokens(line).all(|token| legend.read(token).is_some()) {
        return tokens(line).any(is_word) && neighbour.is_some() && !matches_neighbour();
    }
    let is_cell = |token: &str| legend.read(token).is_some() || is_compact(token, legend);
    let cells = tokens(line).filter(|token| is_cell(token)).count();
    if cells == length || is_border(content(line)) || starts_list(line) {
        return false;
    }
    let is_sign = |token| matches!(legend.read(token), Some(Mark::Blank(_) | Mark::Hole));
    let signs = tokens(line).skip(1).filter(|token| is_sign(token)).count();
    let opens_with_word = tokens(line).find(|token| *token != "#").is_some_and(is_word);
    let mostly_cells = 2 * cells > length;
    if is_column_labels(line) {
        true
    } else if opens_with_word {
        !(mostly_cells && (signs > 1 || matches_neighbour()))
    } else if tokens(line).any(is_word) {
        !(mostly_cells && (signs > 0 || matches_neighbour()))
    } else {
        cells == 0 && (length == 1 || !matches_neighbour())
    }
}

/// Whether the line begins a nested list, and is not a title like `[Monday]` or `Monday (hard)`.
pub(super) fn starts_list(line: &Line) -> bool {
    let list = content(line).split_once(super::fields::OPENERS).map_or("", |(_, list)| list);
    let mut items = list.split(separates).filter(|item| !item.is_empty());
    opens_list(content(line)) && !items.any(|item| is_word(item) && !is_nothing(item))
}

fn is_nothing(word: &str) -> bool {
    matches!(word, "None" | "null" | "nan")
}

/// Cells typed with nothing between them, like `53..7`.
fn is_compact(token: &str, legend: Legend<'_>) -> bool {
    let is_date = token.matches('-').count() == 2 && token.len() == 10 && !token.contains("--");
    let is_numbering = token.starts_with('#') && token[1..].bytes().all(|b| b.is_ascii_digit());
    let are_marks = token.split_inclusive(|_| true).all(|sign| legend.read(sign).is_some());
    are_marks && !is_date && (!is_numbering || token.len() > 4)
}

fn is_word(token: &str) -> bool {
    let letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
    token.chars().tuple_windows().any(|(a, b)| letter(a) && letter(b))
}

/// A spreadsheet's `A B C`.
pub(super) fn is_column_labels(line: &Line) -> bool {
    let is_label = |(token, letter): (&str, char)| token.to_uppercase().chars().eq([letter]);
    tokens(line).count() > 1 && tokens(line).zip('A'..).all(is_label)
}
