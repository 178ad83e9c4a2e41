//! Grids written as nested lists, as programs print them.

use itertools::Itertools;

use super::fields::{Field, Row, words};
use crate::error::{Error, exceeded};
use crate::input::lines::Line;
use crate::input::lines::limits::MOST_LINES;
use crate::input::lines::punctuation::{CLOSERS, OPENERS, separates};

/// Whether the line opens a list, perhaps after a name: `[[1, 2],` or `grid = np.array([`.
pub(super) fn opens(line: &Line) -> bool {
    let text = line.content();
    let list = text.split_once('=').map_or(text, |(_, list)| list).trim_start();
    list.trim_start_matches(|c: char| c.is_alphabetic() || c == '.').starts_with(OPENERS)
}

/// Follows the brackets from line to line.
#[derive(Default)]
pub(super) struct Depth(usize);

impl Depth {
    pub(super) fn is_open(&self) -> bool {
        self.0 > 0
    }

    /// Whether this line closes a list of lists.
    pub(super) fn ends_with(&mut self, line: &Line) -> bool {
        let text = line.content();
        let is_nested = self.0 > 0 || text.matches(OPENERS).count() > 1;
        self.0 += text.matches(OPENERS).count();
        self.0 = self.0.saturating_sub(text.matches(CLOSERS).count());
        is_nested && self.0 == 0
    }
}

/// Each innermost pair of brackets is a row, and may run over several lines.
pub(super) fn split<'a>(lines: &[&'a Line]) -> Result<Vec<Row<'a>>, Error> {
    let (mut rows, mut row) = (Vec::new(), None::<Row<'a>>);
    let (mut depth, mut parent_closed) = (0_usize, false);
    for &line in lines {
        for piece in
            line.content().split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c))
        {
            let (opens, closes) = (piece.ends_with(OPENERS), piece.ends_with(CLOSERS));
            let extent = &piece[..piece.len() - usize::from(opens || closes)];
            let stray = |cause: &str| Field { line, extent: piece }.blame(Error::new(cause));
            let is_name = rows.is_empty()
                && row.as_ref().is_none_or(Vec::is_empty)
                && opens
                && (depth == 0 || extent.trim().chars().all(char::is_alphabetic));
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
                    Some(_) if rows.len() == MOST_LINES => {
                        return Err(lines[0].blame(exceeded("this grid", MOST_LINES, "rows")));
                    }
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
