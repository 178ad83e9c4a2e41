//! The `[Solution]` section under a puzzle.

use crate::input::lines::heading::{self, Heading};
use crate::input::lines::limits::LOOKAHEAD;
use crate::input::lines::punctuation::Outline;
use crate::input::lines::{Line, Lines};
use crate::input::typed::marks::Legend;
use crate::input::typed::size::Size;
use crate::input::typed::{block, prose};
use crate::instance::Entries;

/// Takes the `[Solution]` section that follows a puzzle, if one does.
pub(in crate::input) fn take_following(
    lines: &mut Lines,
    legend: Legend<'_>,
    height: usize,
) -> Vec<Line> {
    let is_between = |line: &Line| {
        line.is_empty_row() || line.is_comment() || Heading::of(line) == Some(Heading::Ignored)
    };
    let next = (0..LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(is_between));
    match next.filter(|&at| lines.peek(at).and_then(Heading::of) == Some(Heading::Solution)) {
        Some(heading) => {
            lines.advance(heading);
            take_section(lines, legend, height)
        }
        None => Vec::new(),
    }
}

/// Takes a `[Solution]` line and gives the paragraph under it, but not the start of another puzzle.
/// Within the `height` of its own puzzle, a short row is never taken for the size of the next.
pub(in crate::input) fn take_section(
    lines: &mut Lines,
    legend: Legend<'_>,
    height: usize,
) -> Vec<Line> {
    lines.advance(1);
    // Only a solution that is known to be numbers can be told from a title, or has no empty row.
    let is_numbers = *legend.entries == Entries::Positive;
    let is_gap = |line: &Line| line.is_blank() || is_numbers && line.is_empty_row();
    while lines.peek(0).is_some_and(|line| is_gap(line) || heading::is_fence(line)) {
        lines.advance(1);
    }
    let (mut section, mut above, mut rows) = (Vec::new(), None::<Outline>, 0);
    while let Some(line) = lines.peek(0) {
        let own = Outline::of(line);
        let is_stated = Size::stated(line).is_some();
        let is_size = is_stated || Size::possible(line).is_some();
        let may_end = is_stated || rows >= height;
        if is_gap(line)
            || block::is_heading(line)
            || is_size && may_end && above.is_some_and(|above| !own.is_like(above))
            || is_numbers && prose::is_prose(line, above, legend)
        {
            break;
        }
        above = Some(own).filter(|_| !is_size || above.is_some());
        rows += usize::from(!is_stated);
        section.extend(lines.pop());
    }
    section
}
