//! Grids drawn with bars: ASCII and Unicode boxes, and Markdown tables.

use itertools::Itertools;

use super::fields::{Field, Row, Rows, Style, has_several_words};
use crate::input::lines::Line;
use crate::input::lines::punctuation::BARS;

/// `None` if the bars only group cells, as around the boxes of a Sudoku.
pub(super) fn split<'a>(lines: &[&'a Line], rules: &[bool]) -> Option<Rows<'a>> {
    let is_rule = |at: usize| rules[at] || at == 1 && is_short_rule(lines);
    let framed = |is_framed: fn(&str) -> bool| {
        (0..lines.len()).all(|at| is_rule(at) || is_framed(lines[at].content().trim()))
    };
    let left = framed(|text| text.starts_with(BARS));
    let right = framed(|text| text.ends_with(BARS));
    let row = |at: usize| -> Row<'a> {
        let line = lines[at];
        let mut row = line.content().split(BARS).map(|extent| Field { line, extent }).collect_vec();
        row.truncate(row.len() - usize::from(right));
        row.split_off(usize::from(left).min(row.len()))
    };
    let chunks = (0..lines.len()).chunk_by(|&at| is_rule(at));
    let bands = chunks.into_iter().filter(|(rule, _)| !rule);
    let bands = bands.map(|(_, band)| band.map(row).collect_vec()).collect_vec();
    let markdown = lines.len() > 2 && (0..lines.len()).filter(|&at| is_rule(at)).eq([1]);
    let rows = || bands.iter().flatten();
    if rows().any(Vec::is_empty) || rows().skip(usize::from(markdown)).any(has_several_words) {
        return None;
    }
    let rows = match line_in_tall_boxes(&bands) {
        Some(at) => bands.into_iter().map(|mut band| band.swap_remove(at)).collect(),
        None => bands.into_iter().flatten().collect(),
    };
    Some(Rows { rows, style: if markdown { Style::Markdown } else { Style::Boxes } })
}

/// Markdown also takes `|-|-|` under its heading. That is no row if no row is written so tightly.
fn is_short_rule(lines: &[&Line]) -> bool {
    let rule = lines[1].content().trim();
    rule.contains('-')
        && rule.chars().all(|c| "|-".contains(c))
        && rule.contains('|')
        && lines[0].content().trim().contains(' ')
}

/// Where each box is several lines tall, the one line of them that holds the text.
fn line_in_tall_boxes(bands: &[Vec<Row<'_>>]) -> Option<usize> {
    let is_written = |row: &Row<'_>| row.iter().any(|field| !field.text().is_empty());
    let height = bands.iter().map(Vec::len).all_equal_value().ok()?;
    let written = bands.iter().flat_map(|band| band.iter().positions(is_written));
    // A square grid with a rule after every few rows is a Sudoku, however few its clues.
    let is_square = bands[0][0].len() == bands.len() * height;
    let one_row_a_band = bands.len() > 1 && height > 1 && !is_square;
    written.dedup().at_most_one().ok().filter(|_| one_row_a_band).map(|at| at.unwrap_or(0))
}
