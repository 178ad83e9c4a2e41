//! The text between two boards: titles, fields, comments and solutions.
//!
//! Some collections name a level above its board, and some below. The last paragraph before a board
//! is that board's heading, except for any lines of it that plainly look back to the board above.

use itertools::Itertools;

use super::super::level::Metric;
use super::super::lurd;
use crate::input::Line;

/// A longer line is a sentence, and no name.
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A rule, a line like `[Problem]`, or a `::` or `//` remark.
    Idle,
    /// Like `; 12` or `Level 12`.
    Name,
    Title,
    /// `metric: pushes`
    Setting,
    /// Like `Author: …`, or a line of a `Comment:` block.
    Field,
    /// The line that announces a solution.
    Solution,
    Moves,
}

impl Kind {
    pub(super) fn of(line: &Line, above: Option<Self>) -> Self {
        let (whole, text) = (line.text.trim(), content(line));
        let is_lurd =
            |sign: char| lurd::direction(sign).is_some() || "0123456789() ,".contains(sign);
        let has_letters = whole.contains(char::is_alphabetic);
        // A misprinted line of moves is still part of the key, so that it can be reported.
        let is_word = whole.chars().all(|sign| sign.is_alphanumeric() || "()".contains(sign));
        match field(line) {
            _ if whole.is_empty() => Self::Blank,
            _ if whole.starts_with("::") || whole.starts_with("//") => Self::Idle,
            _ if whole.starts_with("```") || !text.contains(char::is_alphanumeric) => Self::Idle,
            _ if announces_solution(text) => Self::Solution,
            _ if whole.starts_with('[') && whole.ends_with(']') => Self::Idle,
            Some((name, _)) if name.eq_ignore_ascii_case("title") => Self::Title,
            Some((name, _)) if name.eq_ignore_ascii_case(Metric::PARAM) => Self::Setting,
            Some(_) => Self::Field,
            None if matches!(above, Some(Self::Solution | Self::Moves))
                && has_letters
                && (is_word || whole.chars().all(is_lurd)) =>
            {
                Self::Moves
            }
            None => Self::Name,
        }
    }
}

/// The line without the marks of a comment.
fn content(line: &Line) -> &str {
    line.text.trim().trim_start_matches(';').trim_start()
}

/// Reads `name: value` or `name = value`.
pub(super) fn field(line: &Line) -> Option<(&str, &str)> {
    let (name, value) = content(line).split_once([':', '='])?;
    let name = name.trim_start_matches('#').trim();
    let is_name = name.chars().all(|sign| sign.is_alphabetic() || " -".contains(sign));
    is_name.then_some((name, value.trim()))
}

/// Like `Solution`, `[Solution]`, `Best solution:` or `Solution (33 moves)`.
fn announces_solution(text: &str) -> bool {
    let text = text.trim_start_matches('[').to_lowercase();
    let rest = text.strip_prefix("best ").unwrap_or(&text).strip_prefix("solution");
    rest.is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

pub(super) struct Note {
    pub(super) kind: Kind,
    pub(super) line: Line,
}

/// The bounds of the last paragraph.
fn last_paragraph(notes: &[Note]) -> (usize, usize) {
    let end = notes.iter().rposition(|note| note.kind != Kind::Blank).map_or(0, |last| last + 1);
    let blank = notes[..end].iter().rposition(|note| note.kind == Kind::Blank);
    (blank.map_or(0, |blank| blank + 1), end)
}

fn heading(above: &[Note]) -> &[Note] {
    let (start, end) = last_paragraph(above);
    &above[start..end]
}

/// How many of the notes between two boards belong to the first, which has these notes `above` it.
pub(super) fn share(above: &[Note], between: &[Note]) -> usize {
    let (start, end) = last_paragraph(between);
    let (touches_first, touches_second) = (start == 0, end == between.len());
    let is_titled = titled(heading(above)).or(titled(&between[..start])).is_some();
    let paragraph = &between[start..end];
    let fields_look_back = match (touches_first, touches_second) {
        (true, false) if !is_titled && named(heading(above)).is_none() => return end,
        (true, false) => true,
        (true, true) => !is_titled,
        (false, false) => {
            !is_titled && paragraph.first().is_some_and(|top| top.kind == Kind::Title)
        }
        (false, true) => false,
    };
    let looks_back = |note: &Note| match note.kind {
        Kind::Solution | Kind::Moves => true,
        Kind::Title | Kind::Setting | Kind::Field => fields_look_back,
        Kind::Blank | Kind::Idle | Kind::Name => false,
    };
    start + paragraph.iter().rposition(looks_back).map_or(0, |last| last + 1)
}

/// The title of the board that stands between these notes.
pub(super) fn title(above: &[Note], below: &[Note]) -> Option<String> {
    let attached = below.iter().take_while(|note| note.kind != Kind::Blank).count();
    titled(below)
        .or_else(|| titled(heading(above)))
        .or_else(|| named(heading(above)))
        .or_else(|| named(&below[..attached.min(1)]))
}

fn titled(notes: &[Note]) -> Option<String> {
    let (_, title) = field(&notes.iter().find(|note| note.kind == Kind::Title)?.line)?;
    (!title.is_empty()).then(|| title.to_owned())
}

/// The last name. One in quotes adds to the name before it.
fn named(notes: &[Note]) -> Option<String> {
    let names = notes.iter().filter(|note| note.kind == Kind::Name).map(|note| content(&note.line));
    let name = match &names.collect_vec()[..] {
        [.., number, last] if last.starts_with(['\'', '"']) => format!("{number} {last}"),
        [.., last] => (*last).to_owned(),
        [] => return None,
    };
    (name.chars().count() <= LONGEST_NAME).then_some(name)
}

/// The moves of the first solution.
pub(super) fn key(below: &[Note]) -> Vec<Line> {
    let Some(first) = below.iter().position(|note| note.kind == Kind::Solution) else {
        return Vec::new();
    };
    let moves = below[first + 1..].iter().take_while(|note| note.kind == Kind::Moves);
    let beside = || Some(below[first].line.text.rsplit_once(':')?.1.trim().to_owned());
    let is_lurd = |text: &String| {
        text.contains(|sign| lurd::direction(sign).is_some()) && !text.contains(' ')
    };
    let beside = beside().filter(is_lurd).map(|text| Line { text, ..below[first].line.clone() });
    beside.into_iter().chain(moves.map(|note| note.line.clone())).collect()
}
