//! Whether a line is prose, such as a title or a `#` comment, or a row with a misprint in it.
//!
//! Taking a row for a title would silently change the puzzle. So a line is prose only if it is
//! plainly no row. A doubtful line is a row, and its misprint then gets a located error.

use itertools::Itertools;

use super::marks::{Blank, Legend, Mark, lookalike};
use super::{compact, lists, margins};
use crate::input::formats::Format;
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::{BARS, DELIMITERS, OPENERS, Outline, bare, separates};
use crate::input::lines::{Line, Lines};
use crate::instance::Entries;

/// Whether the line `at` is prose, judged against the first row under it.
pub(crate) fn stands_at(lines: &mut Lines, at: usize, legend: Legend<'_>) -> bool {
    if !lines.peek(at).is_some_and(|line| may_be_prose(line, legend)) {
        return false;
    }
    let is_more_prose = |line: &Line| {
        line.is_comment()
            || legend.entries.parts().iter().any(Entries::are_numbers) && line.tokens().any(is_long_word)
            // Among words, only the rows further down can tell a comment from a row.
            || *legend.entries == Entries::Word && (line.is_blank() || line.text.starts_with("# ") && line.tokens().filter(|it| is_long_word(it)).count() > 1)
    };
    let row = (at + 1..at + LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(is_more_prose));
    let row = row.and_then(|at| lines.peek(at)).filter(|row| !row.is_blank()).map(Outline::of);
    lines.peek(at).is_some_and(|line| is_prose(line, row, legend))
}

/// Whether `line` cannot belong to a grid that has a row like `row`.
pub(crate) fn is_prose(line: &Line, row: Option<Outline>, legend: Legend<'_>) -> bool {
    // Over a large square, a row of letters is no word, though a word in small letters is.
    let is_small = |c: char| c.is_lowercase() && c > 'g';
    let has_letters =
        legend.is_square && line.text.trim().len() > 9 && !line.text.contains(is_small);
    let legend = if has_letters { legend.with_letters() } else { legend };
    if !may_be_prose(line, legend) {
        return false;
    }
    let (text, own) = (line.content().trim(), Outline::of(line));
    let is_mark = |text: &str| legend.read(text).is_some();
    if *legend.entries == Entries::Word {
        return line.tokens().any(is_long_word) && row.is_some_and(|row| !own.is_like(row));
    }
    if row.is_some_and(|row| own.is_run_like(row)) || compact::is_sudoku(line, legend) {
        let marks = text.split_inclusive(|_| true).filter(|sign| is_mark(sign)).count();
        return 2 * marks < own.width && is_long_word(text);
    }
    let mut fields = text.split(DELIMITERS).map(bare).filter(|field| !field.is_empty());
    // In a spreadsheet, a title starts no further right than the grid under it.
    let alike = row.filter(|&row| own.is_delimited_like(row));
    if alike.is_some_and(|row| own.margin > row.margin || fields.any(is_mark)) {
        false
    } else if line.tokens().any(|token| is_word(token) && !is_mark(token)) {
        !is_misprinted_row(line, own, row, legend)
    } else {
        is_date(bare(text)) || is_label(bare(text)) && row.is_none_or(|row| stands_over(own, row))
    }
}

/// Titles are guessed only over numbers, and comments wherever `#` is not just a character.
fn may_be_prose(line: &Line, legend: Legend<'_>) -> bool {
    let text = line.content().trim();
    let is_guessed = match legend.entries {
        Entries::Char => false,
        Entries::Word => text.starts_with("# "),
        Entries::OneOf(_) => text.starts_with('#'),
        _ => true,
    };
    let is_part_of_grid = || {
        line.tokens().all(|token| legend.read(token).is_some()) && !text.ends_with(')')
            || text.starts_with(BARS)
            || margins::are_letters(line.tokens())
            || Format::of(line).is_some()
            || lists::opens(line) && !is_bracketed_title(text, legend)
    };
    is_guessed && (*legend.entries == Entries::Word || !is_part_of_grid())
}

/// `[Monday]` or `(very hard)`, but not `[[one, 2],`.
fn is_bracketed_title(text: &str, legend: Legend<'_>) -> bool {
    let inside = text.split_once(OPENERS).map_or("", |(_, inside)| inside);
    let is_name = |token: &str| is_long_word(token) && legend.read(token).is_none();
    !inside.contains(OPENERS) && !inside.contains(',') && inside.split(separates).any(is_name)
}

/// Whether a line with a word in it still looks like a row.
fn is_misprinted_row(line: &Line, own: Outline, row: Option<Outline>, legend: Legend<'_>) -> bool {
    // As in `# Puzzle 1` and `--- Puzzle 1 ---`.
    let is_ornament = |token: &&str| token.len() > 2 && token.trim_matches(['-', '*']).is_empty();
    let tokens = line.tokens().skip_while(|token| token.trim_matches('#').is_empty());
    let marks = tokens.filter(|token| !is_ornament(token)).map(|token| legend.read(token));
    let marks = marks.collect_vec();
    let cells = marks.iter().flatten().count();
    let others = marks.len() - cells;
    let has = |blank| marks.contains(&Some(Mark::Blank(blank)));
    let has_blanks = has(Blank::Dot) || has(Blank::Underscore) || has(Blank::Question);
    let clues = marks.iter().flatten().filter_map(Mark::clue).count();
    let is_as_long = row.is_some_and(|row| row.tokens == own.tokens);
    let is_indented = row.is_some_and(|row| own.indent > row.indent);
    let opens_with_cells = marks.first().is_some_and(Option::is_some) && cells > 2;
    has_blanks && cells >= others
        || cells > others && (is_as_long || opens_with_cells || has(Blank::Zero))
        || clues > 3 * others
        || (is_as_long || is_indented) && !line.tokens().any(is_long_word)
}

/// Whether a short line stands clear of the grid, and is not its apex or its first field.
fn stands_over(own: Outline, row: Outline) -> bool {
    let is_one_column = row.is_run() && row.width <= 3;
    own.indent <= row.indent && !own.is_delimited_like(row) && !is_one_column
}

/// `12.`, `12)`, `#12` or `B2`.
fn is_label(text: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let code = text.strip_prefix(|c: char| c.is_uppercase() && c != 'X');
    text.strip_prefix('#').or(text.strip_suffix(['.', ')', ':'])).is_some_and(is_number)
        || code.is_some_and(|rest| rest.is_empty() || is_number(rest)) && lookalike(text).is_none()
}

/// `2024-05-31`, `31/5/2024` or `31.5.2024`.
fn is_date(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|b| b.is_ascii_digit()).then_some(part.len());
    matches!(
        text.split(['-', '/', '.']).map(digits).collect_tuple(),
        Some((Some(4), Some(2), Some(2)) | (Some(1 | 2), Some(1 | 2), Some(4)))
    )
}

/// Two letters together, unless they are holes, misread digits or a spreadsheet's `#REF!`.
fn is_word(token: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
    let is_failed_formula = token.starts_with('#') && token.contains(['!', '?', '/']);
    token.chars().tuple_windows().any(|(a, b)| is_letter(a) && is_letter(b))
        && lookalike(token).is_none()
        && !is_failed_formula
}

/// A word too long to be a slip of the finger.
fn is_long_word(token: &str) -> bool {
    is_word(token) && token.len() > 2
}
