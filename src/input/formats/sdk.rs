//! `.sdk` files of Sudokus. Lines like `#AAnn Setter` and `#B01-02-2024` say who made the puzzle and
//! when, and `[State]` holds a player's progress. None of that is part of the puzzle.

use super::{Format, Replacement};
use crate::input::lines::Lines;

pub(super) const FORMAT: Format = Format::Lines(skip);

/// Author, born on, comment, description, hints, level, number, source, title and URL.
const TAGS: &str = "ABCDHLNSTU";

/// A header has each tag once or twice.
const LONGEST_HEADER: usize = 2 * TAGS.len();

const SIDE: usize = 9;

fn skip(lines: &mut Lines) -> Option<Replacement> {
    let is_state = lines.peek(0)?.text.trim().eq_ignore_ascii_case("[state]");
    let mut text =
        |at: usize| lines.peek(at).map_or(String::new(), |line| line.text.trim().to_owned());
    let is_tagged = |text: &str| {
        text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|tag| TAGS.contains(tag)))
    };
    let is_row =
        |text: String| text.len() == SIDE && text.chars().all(|c| c == '.' || c.is_ascii_digit());
    let count = if is_state {
        (1..=SIDE).all(|at| is_row(text(at))).then_some(1 + SIDE)?
    } else {
        let header = (0..LONGEST_HEADER).take_while(|&at| is_tagged(&text(at))).count();
        let is_before_grid = header > 0 && (header > 1 || is_row(text(1)));
        is_before_grid.then_some(header)?
    };
    Some(Replacement { count, lines: Vec::new() })
}
