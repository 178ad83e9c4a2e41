//! The text between two boards: titles, fields, comments and solutions.
//!
//! Some collections name a level above its board, and some below. The last paragraph before a board
//! is that board's heading, except for any lines of it that plainly look back to the board above.

use itertools::Itertools;

use super::super::level::Metric;
use super::super::lurd;
use crate::input::{Line, is_typo};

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
    /// `metric: pushes`, even if it is misspelt, or a `model:` line.
    Setting,
    /// Like `Author: …`, or a line of a `Comment:` block.
    Field,
    /// The line that announces a solution.
    Solution,
    Moves,
}

/// Where a line stands in relation to a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Outside,
    /// In the paragraph that announces one, before any moves.
    Announced,
    /// Further below an announcement that has had no moves.
    Awaited,
    /// In a paragraph that has had moves.
    Begun,
}

impl Stage {
    pub(super) fn after(self, note: &Note) -> Self {
        match (note.kind, self) {
            (Kind::Solution, _) if note.line.plan().is_none() => Self::Announced,
            (Kind::Solution | Kind::Moves, _) => Self::Begun,
            (Kind::Blank, Self::Announced) => Self::Awaited,
            (Kind::Blank, Self::Begun) | (Kind::Title, Self::Awaited) => Self::Outside,
            _ => self,
        }
    }

    /// A misprinted line of moves is still part of the key, so that it can be reported.
    fn takes(self, line: &Line) -> bool {
        let Some(plan) = (self != Self::Outside).then(|| line.plan()).flatten() else {
            return false;
        };
        let is_word =
            plan.text.trim().chars().all(|sign| sign.is_alphanumeric() || "()".contains(sign));
        let is_label = |name: &str| name.chars().any(|sign| lurd::direction(sign).is_none());
        match self {
            _ if line.is_aside() || field(line).is_some_and(|(name, _)| is_label(name)) => {
                self != Self::Begun && plan.is_lurd()
            }
            _ => plan.is_mostly_moves() || is_word && self != Self::Awaited,
        }
    }
}

impl Kind {
    pub(super) fn of(line: &Line, stage: Stage) -> Self {
        let (whole, text) = (line.text.trim(), content(line));
        match field(line) {
            _ if whole.is_empty() => Self::Blank,
            _ if whole.starts_with("::") || whole.starts_with("//") => Self::Idle,
            _ if whole.starts_with("```") || !text.contains(char::is_alphanumeric) => Self::Idle,
            _ if line.announces_plan() => Self::Solution,
            Some((name, _)) if name.eq_ignore_ascii_case("title") => Self::Title,
            Some((name, _)) if is_typo(name, Metric::PARAM) => Self::Setting,
            Some((name, _)) if name.eq_ignore_ascii_case("model") => Self::Setting,
            _ if stage.takes(line) || is_plainly_moves(line) => Self::Moves,
            _ if whole.starts_with('[') && whole.ends_with(']') => Self::Idle,
            Some(_) => Self::Field,
            None => Self::Name,
        }
    }
}

/// Whether a line of moves that nothing announces could not be a name, like `Dull` or `3D`.
fn is_plainly_moves(line: &Line) -> bool {
    let text = line.text.trim();
    let ends_with_push = text.ends_with(char::is_uppercase) && text.contains(char::is_lowercase);
    line.is_lurd() && (ends_with_push || text.matches(char::is_alphabetic).count() > 8)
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

/// The moves of the first solution. Other text among them, or in their place, is kept to be reported.
pub(super) fn key(below: &[Note]) -> Vec<Line> {
    let mut notes = below.iter().skip_while(|note| note.kind != Kind::Solution);
    let Some(heading) = notes.next() else { return untitled_key(below) };
    let beside = heading.line.plan();
    let is_text =
        |note: &&Note| note.kind == Kind::Moves || note.kind == Kind::Name && !note.line.is_aside();
    let text = notes.take_while(|note| note.kind != Kind::Solution).filter(is_text).collect_vec();
    let is_moves = |note: &&Note| note.kind == Kind::Moves || note.line.is_lurd();
    let count =
        text.iter().rposition(is_moves).map_or(usize::from(beside.is_none()), |last| last + 1);
    let moves = text.into_iter().take(count).filter_map(|Note { line, .. }| {
        // A line may be wrapped inside a number.
        line.plan().or_else(|| line.text.trim().parse::<u64>().is_ok().then(|| line.clone()))
    });
    beside.into_iter().chain(moves).collect()
}

/// In a `.sok` file a solution needs no heading, though a saved game has one.
fn untitled_key(below: &[Note]) -> Vec<Line> {
    let is_saved_game = |note: &Note| {
        let text = note.line.text.to_lowercase().replace(' ', "");
        text.starts_with("snapshot")
            || text.starts_with("savegame")
            || text.starts_with("savedgame")
    };
    // A name directly under the board is its title.
    let is_moves = |(at, note): &(usize, &Note)| {
        note.kind == Kind::Moves || note.kind == Kind::Name && note.line.is_lurd() && *at > 0
    };
    let notes = below.iter().take_while(|note| !is_saved_game(note)).enumerate();
    let moves = notes.skip_while(|note| !is_moves(note)).take_while(is_moves);
    moves.map(|(_, note)| note.line.clone()).collect()
}
