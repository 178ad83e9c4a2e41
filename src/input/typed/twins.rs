//! Two grids on one sheet. In a CSV, the empty row or column between them looks like one of blanks.
//!
//! Read as one, they would make a puzzle that nobody set. So where an empty line has what seems a whole
//! puzzle on each side, the user must say.

use itertools::Itertools;

use super::draft::Draft;
use super::fields::{Rows, Style};
use super::marks::{Blank, Mark};
use crate::error::Error;
use crate::instance::Entries;

/// Smaller squares stand side by side too often by chance.
const SHORTEST_SIDE: usize = 3;

pub(super) fn refuse(draft: &Draft, rows: &Rows<'_>, entries: &Entries) -> Result<(), Error> {
    let is_empty = |mark: &&Mark| **mark == Mark::Blank(Blank::Empty);
    if rows.style != Style::Delimited || !draft.marks.iter().any(|mark| is_empty(&mark)) {
        return Ok(());
    }
    let across = draft.marks.chunks(draft.width).map(|row| row.iter().collect_vec()).collect_vec();
    let column = |at: usize| draft.marks[at..].iter().step_by(draft.width).collect_vec();
    let down = (0..draft.width).map(column).collect_vec();
    for (lines, name) in [(across, "row"), (down, "column")] {
        let is_gap = |at: usize| lines.get(at).is_some_and(|line| line.iter().all(is_empty));
        let is_parted = |&at: &usize| is_gap(at) && are_two(&lines, at, entries);
        // The first grid is as long as it is broad, or has as many cells as its largest clue.
        let breadth = lines[0].len();
        let mut largest = 0;
        let mut ends = (SHORTEST_SIDE.min(lines.len())..lines.len()).filter(|&end| {
            let from = if end == SHORTEST_SIDE { 0 } else { end - 1 };
            let clues = lines[from..end].iter().flatten().filter_map(|mark| mark.clue());
            largest = clues.fold(largest, i64::max);
            end == breadth || *entries == Entries::Positive && largest == (end * breadth) as i64
        });
        if ends.by_ref().take(2).any(|end| is_parted(&end)) {
            let cause = format!("an empty {name} here may be blank cells, or may part two grids");
            let help = "write `.` for each blank, or put a size like `6x7` above each grid, one under the other";
            return Err(rows.rows[0][0].line.blame(Error::new(cause).help(help)));
        }
    }
    Ok(())
}

/// Whether the lines from `gap` on have room for a second grid, which in a chain must repeat a clue.
fn are_two(lines: &[Vec<&Mark>], gap: usize, entries: &Entries) -> bool {
    let (first, rest) = lines.split_at(gap);
    let clues =
        |lines: &[Vec<&Mark>]| lines.iter().flatten().filter_map(|mark| mark.clue()).collect_vec();
    let is_written = rest.iter().flatten().any(|mark| matches!(mark, Mark::Value(_)));
    match entries {
        Entries::Positive if clues(first).iter().all_unique() => {
            rest.len() > SHORTEST_SIDE
                && !clues(lines).iter().all_unique()
                && lines.len() != lines[0].len()
        }
        _ => is_written && rest.len() > gap,
    }
}
