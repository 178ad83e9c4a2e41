//! A `square`: its first row tells how many more are to come.
//!
//! So blank lines and rules may part its bands, a title may follow it with no gap, and one long
//! line can only be the whole of it.

use itertools::Itertools;

use super::draft::Draft;
use super::expected::Expected;
use super::fields::{Field, Row, Rows, Style};
use super::lists::Depth;
use super::marks::{LONGEST_RUN, Legend, Mark};
use super::size::Size;
use super::{block, compact, lists, margins, prose, split};
use crate::error::Error;
use crate::input::lines::limits::{LOOKAHEAD, MOST_SQUARES, are_too_full, too_large};
use crate::input::lines::punctuation::{BARS, DELIMITERS, OPENERS, Outline};
use crate::input::lines::{Line, Lines};
use crate::instance::{Bound, Entries};
use crate::words::counted;

/// The most cells on one line, unless they are run together. Past it, a line is a row.
const LONGEST_LINE: usize = 625;

/// The offset just past the square that starts at `from`.
pub(super) fn end(
    lines: &mut Lines,
    from: usize,
    size: Option<Size>,
    expected: Expected<'_>,
) -> usize {
    let legend = expected.legend;
    if is_one_line(lines, from, size, legend) {
        return from + 1;
    }
    let measure = |lines: &mut Lines, from: usize, end: usize| {
        let rows = rows(&block::rows(&lines.window(end)[from..], legend), legend).ok()?.rows;
        Some((rows.len(), rows[0].len()))
    };
    let mut end = band_end(lines, from, size, expected);
    if lines.peek(from).is_some_and(lists::opens) {
        return list_end(lines, from, end, expected);
    }
    let Some((mut height, width)) = measure(lines, from, end) else { return end };
    while height < width {
        let is_gap = |line: &Line| line.is_blank() || line.is_comment();
        let Some(next) = (end..end + LOOKAHEAD).find(|&at| !lines.peek(at).is_some_and(is_gap))
        else {
            break;
        };
        if lines.peek(next).is_none_or(|line| expected.is_ended_by(line)) {
            break;
        }
        let further = band_end(lines, next, None, expected);
        match measure(lines, next, further) {
            Some((rows, columns)) if columns == width && height + rows <= width => {
                (height, end) = (height + rows, further);
            }
            _ => break,
        }
    }
    end
}

/// Goes on from the `end` of a first band, for as long as a list of lists is open and rows follow.
fn list_end(lines: &mut Lines, from: usize, mut end: usize, expected: Expected<'_>) -> usize {
    let (mut depth, mut start) = (Depth::default(), from);
    let is_row = |line: &Line| {
        let inside = line.content().trim_start().strip_prefix(OPENERS);
        inside.is_some_and(|inside| !inside.is_empty() && !inside.contains(OPENERS))
    };
    while !lines.window(end)[start..].iter().any(|line| depth.ends_with(line))
        && depth.is_open()
        && lines.peek(end).is_some_and(Line::is_blank)
        && lines.peek(end + 1).is_some_and(is_row)
    {
        (start, end) = (end, band_end(lines, end + 1, None, expected));
    }
    end
}

/// Besides what ends any grid, a title does. So does the last row, if a rule or a whole square is next.
fn band_end(lines: &mut Lines, from: usize, size: Option<Size>, expected: Expected<'_>) -> usize {
    let legend = expected.legend;
    let first = from + usize::from(lines.peek(from).is_some_and(is_border));
    let first = if lines.peek(first).is_some() { first } else { from };
    let Some(first) = lines.peek(first) else { return from };
    let (outline, is_list) = (Outline::of(first), lists::opens(first));
    let has_bars = first.text.contains(BARS);
    let side = match outline.is_run() && !has_bars {
        true => outline.width,
        false => rows(&[first], legend).map_or(0, |rows| rows.rows[0].len()),
    };
    let is_row = |line: &Line| !is_border(line) || Outline::of(line).is_run_like(outline);
    let mut count = 0;
    block::end_where(lines, from, size, expected, |lines, at| {
        count += usize::from(lines.peek(at - 1).is_some_and(is_row));
        let is_title = |line: &Line| {
            !line.text.trim_start().starts_with(['#', '/'])
                && prose::is_prose(line, Some(outline), legend)
        };
        let is_alike = |line: &Line| !line.is_blank() && Outline::of(line).is_like(outline);
        !is_list && lines.peek(at).is_some_and(is_title)
            || count == side
                && !is_list
                && (!has_bars && lines.peek(at).is_some_and(|line| !is_row(line))
                    || (at..at + side).all(|at| lines.peek(at).is_some_and(is_alike)))
    })
}

/// Whether the line is a whole square. One as short as 16 could also be the first of 16 rows.
fn is_one_line(lines: &mut Lines, from: usize, size: Option<Size>, legend: Legend<'_>) -> bool {
    let Some(line) = lines.peek(from) else { return false };
    let outline = Outline::of(line);
    if compact::is_sudoku(line, legend) {
        return true;
    }
    let (count, lengths) = match outline.is_run() {
        true => (outline.width, 16..=LONGEST_RUN),
        false => (outline.tokens.max(outline.delimiters + 1), 81..=LONGEST_LINE),
    };
    let side = count.isqrt();
    if side * side != count || !lengths.contains(&count) || size.is_some_and(|it| it.rows != side) {
        return false;
    }
    let is_alike = |line: &Line| !line.is_blank() && Outline::of(line).is_like(outline);
    let alike =
        (from..=from + count).take_while(|&at| lines.peek(at).is_some_and(is_alike)).count();
    let is_beyond = |text: &str| legend.with_letters().clue(text) > Some(side as i64);
    let has_large = |line: &Line| match outline.is_run() {
        true => line.content().split_inclusive(|_| true).any(is_beyond),
        false => line.tokens().any(is_beyond),
    };
    alike != count && !lines.window(from + alike)[from..].iter().any(has_large)
}

/// A rule, perhaps with corners like `*-----*`. A row of `-` for blanks may look like one.
fn is_border(line: &Line) -> bool {
    let text = line.content().trim();
    let is_corner = |c: char| "*.'".contains(c);
    let is_cornered = text.starts_with(is_corner)
        && text.ends_with(is_corner)
        && text.chars().all(|c| is_corner(c) || "-=+".contains(c))
        && text.split(is_corner).all(|stroke| stroke.is_empty() || stroke.len() > 2)
        && text.contains("---");
    is_cornered || line.is_rule()
}

/// One field for each cell, of the whole square or of one band.
pub(super) fn rows<'a>(lines: &[&'a Line], legend: Legend<'_>) -> Result<Rows<'a>, Error> {
    // Between bars, the rules tell how tall the boxes are. Elsewhere they say nothing.
    let has_bars = lines.iter().any(|line| !is_border(line) && line.content().contains(BARS));
    let width = lines.iter().find(|line| !line.is_rule()).map(|line| line.text.trim().len());
    let is_blanks = |text: &str| Some(text.len()) == width && text.bytes().all(|b| b == b'-');
    let is_kept = |line: &&Line| match line.is_rule() {
        true => has_bars || legend.lists_signs() || is_blanks(line.text.trim()),
        false => !is_border(line) && (!line.is_blank() || line.text.contains(DELIMITERS)),
    };
    let kept = lines.iter().copied().filter(is_kept).collect_vec();
    if are_too_full(&kept) {
        return Err(lines[0].blame(too_large()));
    }
    let none = || lines[0].blame(Error::new("this border has no rows with it"));
    let mut rows = split::split(Some(&kept).filter(|it| !it.is_empty()).ok_or_else(none)?, legend)?;
    if rows.rows.is_empty() {
        return Err(none());
    }
    match legend.is_terse() && rows.rows.iter().any(is_run_together) {
        true => compact::run_apart(&mut rows, lines[0])?,
        false => compact::spread(&mut rows, lines[0], legend)?,
    }
    if rows.rows.iter().map(Vec::len).sum::<usize>() > MOST_SQUARES {
        return Err(lines[0].blame(too_large()));
    }
    margins::drop_padding(&mut rows, legend);
    margins::drop_labels(&mut rows, legend);
    Ok(rows)
}

/// Like `53..7....` or `53. .7. ...`. A box is never taller than wide, so `01 02 03 04` is not.
fn is_run_together(row: &Row<'_>) -> bool {
    let length = row.iter().map(|field| field.text().chars().count()).all_equal_value();
    length.is_ok_and(|length| length > 1 && row.len() <= length)
}

/// The rows of the whole square, which may have stood on one line.
pub(super) fn whole<'a>(lines: &[&'a Line], legend: Legend<'_>) -> Result<Rows<'a>, Error> {
    let is_long = compact::is_sudoku(lines[0], legend);
    if is_long && lines[0].tokens().nth(1).is_some() {
        let error = Error::new("a square on one line must stand alone");
        return Err(lines[0].blame(error.help("start a comment with `//`")));
    }
    let mut rows = rows(lines, legend)?;
    if let [cells] = &rows.rows[..] {
        let (count, side) = (cells.len(), cells.len().isqrt());
        if side * side == count && side > 3 {
            rows =
                Rows { rows: cells.chunks(side).map(<[_]>::to_vec).collect(), style: Style::Lists };
        } else if is_long {
            let nearest = (side + usize::from(count - side * side > side)).pow(2);
            let cause = format!("a square on one line has {nearest} cells, but this has {count}");
            return Err(lines[0].blame(Error::new(cause)));
        }
    }
    Ok(rows)
}

/// Cuts off a spreadsheet's empty edges, where that is the one way to leave a square.
pub(super) fn trim(
    draft: Draft,
    rows: &Rows<'_>,
    size: Option<Size>,
    above: Option<&Line>,
    legend: Legend<'_>,
) -> Result<Draft, Error> {
    let (height, width) = (draft.height(), draft.width);
    if size.is_some() {
        return margins::trim(draft, rows, size, above, legend).and_then(squared);
    } else if height == width {
        return match margins::may_pad_a_square(&draft) {
            true => Err(margins::doubt()),
            false => Ok(draft),
        };
    }
    let side = height.min(width);
    let size = Some(Size { rows: side, columns: side, adjacency: None });
    margins::trim(draft.clone(), rows, None, above, legend)
        .and_then(squared)
        .or_else(|_| margins::trim(draft, rows, size, above, legend).and_then(squared))
}

fn squared(draft: Draft) -> Result<Draft, Error> {
    refuse_oblong(draft.height(), draft.width).map(|()| draft)
}

pub(crate) fn refuse_oblong(height: usize, width: usize) -> Result<(), Error> {
    let cause =
        || format!("this grid has {} of {width}, but it must be square", counted(height, "row"));
    if height == width { Ok(()) } else { Err(Error::new(cause())) }
}

/// Some 16x16 puzzles count from 0 to F. Read as 1 to G, they would lose every 0.
pub(super) fn refuse_counting_from_zero(rows: &Rows<'_>, legend: Legend<'_>) -> Result<(), Error> {
    let Entries::Range(range) = legend.entries else { return Ok(()) };
    let fields = || rows.rows.iter().flatten();
    let is_letter = |field: &Field<'_>| {
        legend.clue(field.text()).is_some() && field.text().starts_with(char::is_alphabetic)
    };
    let is_blank = |field: &Field<'_>| matches!(legend.read(field.text()), Some(Mark::Blank(_)));
    let is_in_doubt = matches!(range.0[0], Bound::Number(1..))
        && legend.has_letters
        && fields().any(is_letter)
        && fields().any(is_blank);
    match fields().find(|field| is_in_doubt && legend.clue(field.text()) == Some(0)) {
        Some(zero) => Err(zero.blame(
            Error::new("this 0 stands among other blanks, so the grid may count from 0").help(
                "write the numbers from 1, with A for 10; or if it is a blank, add --blank 0",
            ),
        )),
        None => Ok(()),
    }
}
