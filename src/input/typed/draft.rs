//! A grid before its holes are settled.

use super::marks::Mark;

/// A rectangle of marks, some of which may yet turn out to be holes.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) width: usize,
    pub(super) marks: Vec<Mark>,
}

impl Draft {
    pub(super) fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    pub(super) fn largest_clue(&self) -> Option<usize> {
        self.marks.iter().filter_map(Mark::clue).max()?.try_into().ok()
    }
}
