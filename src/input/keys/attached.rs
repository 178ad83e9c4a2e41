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
    let below_heading = lines.next_number();
    while lines.peek(0).is_some_and(|line| is_gap(line) || heading::is_fence(line)) {
        lines.advance(1);
    }
    if let Some(length) = drawing_length(lines, height).or_else(|| banded_length(lines, height)) {
        return std::iter::from_fn(|| lines.pop()).take(length).collect();
    }
    // Labels or directions may look like a title, but a title is not like the line under it.
    let outlines = [0, 1].map(|at| lines.peek(at).filter(|line| !line.is_blank()).map(Outline::of));
    let is_worded = lines.next_number() == below_heading
        && match outlines {
            [Some(first), Some(second)] => first.is_like(second),
            _ => true,
        };
    let (mut section, mut above, mut rows) = (Vec::new(), None::<Outline>, 0);
    while let Some(line) = lines.peek(0) {
        let own = Outline::of(line);
        let is_stated = Size::stated(line).is_some();
        let is_size = is_stated || Size::possible(line).is_some();
        let may_end = is_stated || rows >= height;
        if is_gap(line)
            || block::is_heading(line)
            || is_size && may_end && above.is_some_and(|above| !own.is_like(above))
            || is_numbers && !(is_worded && rows < height) && prose::is_prose(line, above, legend)
        {
            break;
        }
        above = Some(own).filter(|_| !is_size || above.is_some());
        rows += usize::from(!is_stated);
        section.extend(lines.pop());
    }
    section
}

/// How many lines the key has, if it is a drawing. One of `height` rows of cells has lines between them,
/// which are blank where no stroke crosses, and its rows of clues may look like sizes.
fn drawing_length(lines: &mut Lines, height: usize) -> Option<usize> {
    let mut paragraph_end = |from: usize| {
        (from..)
            .find(|&at| {
                lines.peek(at).is_none_or(|line| line.is_blank() || block::is_heading(line))
            })
            .unwrap_or(from)
    };
    let first = paragraph_end(0);
    let mut ends = vec![first];
    while let Some(&end) = ends.last().filter(|&&end| end < 2 * height) {
        match paragraph_end(end + 1) {
            next if next > end + 1 => ends.push(next),
            _ => break,
        }
    }
    // A grid with a row for each row of cells is whole already, whatever signs it has.
    let is_between_rows = |line: &Line| {
        line.text.contains("+-")
            || line.text.contains("──")
            || line.text.chars().all(|sign| "|\" ".contains(sign))
    };
    if first == height && !lines.window(first).iter().any(is_between_rows) {
        return None;
    }
    // Only a drawing's own count of lines lets it go on past a blank one, which is never a row of points.
    let is_whole = |&end: &usize| {
        let window = lines.window(end);
        let are_points_written = window.iter().step_by(2).all(|line| !line.is_blank());
        let is_unbroken = are_points_written && !window.iter().any(block::is_heading);
        end.abs_diff(2 * height) == 1 && is_unbroken && window.iter().any(Line::is_drawn)
    };
    let whole: Vec<_> = ends.into_iter().filter(is_whole).collect();
    // After a whole drawing of lines, one more row is its last row of corners only if it has no words.
    let is_corners =
        |line: &Line| !line.text.contains(|sign: char| sign.is_alphanumeric() && sign != 'x');
    match whole[..] {
        [_, longer] if lines.peek(longer - 1).is_some_and(is_corners) => Some(longer),
        _ => whole.first().copied(),
    }
}

/// How many lines the key has, if it is a square in equal bands with a blank line between them.
fn banded_length(lines: &mut Lines, height: usize) -> Option<usize> {
    let band = (0..height).find(|&at| lines.peek(at).is_some_and(Line::is_blank))?;
    let length = (band > 1 && height.is_multiple_of(band)).then(|| height + height / band - 1)?;
    let window = lines.window(length);
    let first = Outline::of(&window[0]);
    let is_in_place = |(line, at): (&Line, usize)| match at % (band + 1) {
        0 => line.is_blank(),
        _ => !line.is_blank() && Outline::of(line).width == first.width,
    };
    (window.len() == length && window.iter().zip(1..).all(is_in_place)).then_some(length)
}
