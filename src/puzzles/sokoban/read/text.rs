//! `.xsb`, `.sok` and Boxoban files: boards, with [`notes`](super::notes) between them.
//!
//! A line is taken for a row if it looks at all like one. A misprint is then reported where it stands,
//! instead of turning its level into a note that nobody reads.

use itertools::Itertools;

use super::super::runs;
use super::board::{Board, MOST_SIGNS, usual};
use super::notes::{self, Kind, Note, Stage};
use super::slc;
use crate::error::Error;
use crate::input::{Line, Lines, Written};
use crate::instance::{Given, Id};

/// How many lines a `Comment:` may stand above its `Comment-End:`.
const LONGEST_COMMENT: usize = 1000;

/// What follows some notes.
#[derive(PartialEq, Eq)]
enum Next {
    Board { rows: usize },
    Xml,
    End,
}

pub(super) fn read(lines: &mut Lines) -> Vec<Written> {
    let (above, next) = notes_ahead(lines);
    lines.advance(above.len());
    let rows = match next {
        Next::Board { rows } => rows,
        Next::Xml => return slc::read(lines),
        Next::End => return Vec::new(),
    };
    let givens = board(lines.window(rows));
    lines.advance(rows);
    let (mut below, next) = notes_ahead(lines);
    if next != Next::End {
        below.truncate(notes::share(&above, &below));
    }
    lines.advance(below.len());
    let (title, key) = (notes::title(&above, &below), notes::key(&below));
    let settings = above.into_iter().chain(below).filter(|note| note.kind == Kind::Setting);
    let settings =
        settings.map(|Note { line, .. }| Line { text: line.text.replacen(';', " ", 1), ..line });
    vec![Written { title: title.map(Id::titled), givens, key, settings: settings.collect() }]
}

/// The lines up to the next level. None of them is taken.
fn notes_ahead(lines: &mut Lines) -> (Vec<Note>, Next) {
    let (mut notes, mut stage) = (Vec::new(), Stage::Outside);
    while let Some(line) = lines.peek(notes.len()) {
        if slc::starts(line) {
            return (notes, Next::Xml);
        }
        let (at, kind) = (notes.len(), Kind::of(line, stage));
        let (count, kind) = match rows_from(lines, at) {
            (rows, true) => return (notes, Next::Board { rows }),
            (0, _) => comment_from(lines, at).map_or((1, kind), |count| (count, Kind::Field)),
            (ornament, false) => (ornament, Kind::Idle),
        };
        let taken = (at..at + count).filter_map(|at| lines.peek(at).cloned());
        notes.extend(taken.map(|line| Note { kind, line }));
        stage = stage.after(&notes[at]);
    }
    (notes, Next::End)
}

/// The length of the `Comment:` block that starts here. It may hold anything, even a diagram.
fn comment_from(lines: &mut Lines, start: usize) -> Option<usize> {
    let mut name = |at: usize| {
        let field = lines.peek(start + at).and_then(notes::field);
        field.map(|(name, _)| name.to_lowercase()).filter(|name| name.starts_with("comment"))
    };
    name(0).filter(|name| name == "comment")?;
    let (at, closer) = (1..LONGEST_COMMENT).find_map(|at| Some((at, name(at)?)))?;
    closer.ends_with("end").then_some(at + 1)
}

/// How many rows start here, and whether they are a level rather than a rule or an ornament.
fn rows_from(lines: &mut Lines, start: usize) -> (usize, bool) {
    let (mut count, mut walled, mut has_pieces) = (0, 0, false);
    while let Some(text) = lines.peek(start + count).map(|line| without_remark(line).trim()) {
        if is_row(text) {
            walled += usize::from(text.contains('#')) + text.matches('|').count();
            has_pieces |= text.contains(['@', '$', 'p', 'P', 'b']);
        } else {
            // Between two rows, empty rows or a badly misprinted one are still rows.
            let is_empty = is_empty_row(text);
            let may_be_inside = is_empty
                || text.starts_with('#') && text.ends_with('#')
                || text.contains('#') && text.contains(['@', '$']);
            if count == 0 || !may_be_inside {
                break;
            }
            let mut is = |test: fn(&str) -> bool, at: usize| {
                lines.peek(start + at).is_some_and(|line| test(without_remark(line).trim()))
            };
            let mut below = count + 1;
            while is_empty && is(is_empty_row, below) {
                below += 1;
            }
            if !is(is_row, below) {
                break;
            }
            count = below - 1;
        }
        count += 1;
    }
    (count, has_pieces || walled > 1)
}

fn is_empty_row(text: &str) -> bool {
    matches!(text, "-" | "_")
}

fn is_row(text: &str) -> bool {
    if !text.contains('#') {
        // Scenery, a level with no walls, or one with some other sign for them.
        let wall = text.chars().next().filter(|&wall| text.ends_with(wall) && text.contains('@'));
        let is_sign = |sign: char| "@+$*.-_ ".contains(sign) || Some(sign) == wall;
        return text.contains(['@', '$', '*', '.']) && text.chars().all(is_sign);
    }
    let foreign = |text: &str| {
        let is_known = |sign: char| usual(sign).is_some() || "0123456789()|\t".contains(sign);
        text.chars().filter(|&sign| !is_known(sign)).count()
    };
    let marks = text.chars().filter(|&sign| "#@+$*.".contains(sign)).count();
    let mut words = text.split(|sign: char| !sign.is_alphabetic());
    let has_word = words.any(|word| word.chars().count() > 2 && foreign(word) > 1);
    let is_number = text.trim_start_matches('#').trim().parse::<u64>().is_ok();
    text.contains("#|") || opens_as_row(text) || foreign(text) < marks && !has_word && !is_number
}

/// Whether it starts with a wall and then a player or a box, whatever words follow.
fn opens_as_row(text: &str) -> bool {
    let is_foreign = |sign: char| usual(sign).is_none() && !sign.is_ascii_digit();
    let signs = text.split(is_foreign).next().unwrap_or_default();
    let walled = signs.rsplit_once('#').map_or("", |(walled, _)| walled);
    text.starts_with('#')
        && text.matches('#').count() > 1
        && (signs.contains(['@', '+', '$']) || walled.contains(['p', 'P', 'b']))
}

/// The line up to any `;` or `//` that starts a word, and nothing of a `::` line.
fn without_remark(line: &Line) -> &str {
    let text = line.text.as_str();
    let starts_word = |at: usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let starts_remark = |&at: &usize| {
        starts_word(at) && [";", "//", "::"].iter().any(|mark| text[at..].starts_with(mark))
    };
    let remark = memchr::memchr3_iter(b';', b'/', b':', text.as_bytes()).find(starts_remark);
    text[..remark.unwrap_or(text.len())].trim_end()
}

fn board(lines: &[Line]) -> Result<Vec<Given>, Error> {
    let tabs = |line: &Line| line.text.bytes().take_while(|&byte| byte == b'\t').count();
    let indent = lines.iter().map(tabs).min().unwrap_or(0);
    // A place is one of the lines, and a byte of it unless the whole line is meant.
    let mut board = Board::new((&lines[0], None));
    for line in lines {
        let text = &without_remark(line)[indent..];
        let place = |at: usize| (line, Some(indent + at));
        match runs::expand(text, MOST_SIGNS) {
            Ok(signs) => {
                let signs = signs.into_iter().map(|(sign, at)| (sign, place(at))).collect_vec();
                let signs = signs
                    .split_last()
                    .filter(|((sign, _), _)| *sign == '|')
                    .map_or(&signs[..], |(_, rest)| rest);
                signs.split(|&(sign, _)| sign == '|').for_each(|row| board.add_row(row));
            }
            Err((error, at)) => board.fail(error, place(at)),
        }
        if board.has_failed() {
            break;
        }
    }
    board.finish().map_err(|(error, (line, at))| match at {
        Some(at) => line.blame_bytes(error, at..at + 1),
        None => line.blame(error),
    })
}
