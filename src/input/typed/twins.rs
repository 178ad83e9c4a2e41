//! Two grids on one sheet. In a CSV, the empty row or column between them looks like one of blanks.
//!
//! Read as one, they would make a puzzle that nobody set. So where an empty line follows what seems a
//! whole puzzle, and the rest cannot be more of it, the user must say.

use itertools::Itertools;

use super::draft::Draft;
use super::fields::{Rows, Style};
use super::marks::{Blank, Mark};
use crate::error::Error;
use crate::instance::Entries;

/// Smaller grids stand side by side too often by chance.
const SHORTEST_SIDE: usize = 3;

const EMPTY: &Mark = &Mark::Blank(Blank::Empty);

pub(super) fn refuse(draft: &Draft, rows: &Rows<'_>, entries: &Entries) -> Result<(), Error> {
    if rows.style != Style::Delimited || !draft.marks.contains(EMPTY) {
        return Ok(());
    }
    let across = draft.marks.chunks(draft.width).map(|row| row.iter().collect_vec()).collect_vec();
    let column = |at: usize| draft.marks[at..].iter().step_by(draft.width).collect_vec();
    for (lines, name) in [(across, "row"), ((0..draft.width).map(column).collect(), "column")] {
        if is_parted(&lines, *entries == Entries::Positive) {
            let cause = format!("an empty {name} here may be blank cells, or may end a grid");
            let help = "write `.` for each blank, or put a size like `6x7` above each grid";
            return Err(rows.rows[0][0].line.blame(Error::new(cause).help(help)));
        }
    }
    Ok(())
}

/// `lines` are the rows, or the columns. If they `may_be_chain`, no clue should be there twice.
fn is_parted(lines: &[Vec<&Mark>], may_be_chain: bool) -> bool {
    let breadth = lines[0].len();
    let clues =
        |lines: &[Vec<&Mark>]| lines.iter().flatten().filter_map(|mark| mark.clue()).collect_vec();
    let is_empty = |line: &Vec<&Mark>| line.iter().all(|mark| *mark == EMPTY);
    // The first grid is square, or has as many cells as its largest clue.
    let largest = lines.iter().scan(0, |largest, line| {
        *largest = line.iter().filter_map(|mark| mark.clue()).fold(*largest, i64::max);
        Some(*largest)
    });
    let ends = largest.zip(1..).map(|(largest, end)| (end, largest == (end * breadth) as i64));
    let mut ends = ends.filter(|&(end, is_counted)| {
        end.min(breadth) >= SHORTEST_SIDE
            && (end == breadth || may_be_chain && is_counted)
            && lines.get(end).is_some_and(is_empty)
    });
    ends.any(|(end, is_counted)| {
        let (first, rest) = lines.split_at(end);
        let is_chain = may_be_chain && clues(first).iter().all_unique();
        match (is_chain, rest.iter().all(is_empty)) {
            (true, true) => is_counted && rest.len() > 1 && lines.len() != breadth,
            (true, false) => lines.len() != breadth && !clues(lines).iter().all_unique(),
            (false, is_padding) => !is_padding && rest.len() > end,
        }
    })
}
