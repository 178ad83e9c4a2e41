//! What spreadsheets and Markdown put around a grid: labels, and empty rows and columns.
//!
//! An empty field is a blank cell, even at the edge. An edge is padding only if a size header says
//! so, if the grid's blanks are written another way, or if it is all digits. The top is in more doubt:
//! Markdown demands a heading, and people leave a row free under a title. So is the right, where a
//! delimiter may only end each row. Elsewhere the largest clue never cuts an edge off, though it may
//! be reason enough to ask.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::fields::{Field, Rows, Style};
use super::marks::{Blank, Legend, Mark, lookalike, number};
use super::size::Size;
use crate::error::Error;
use crate::input::lines::Line;
use crate::input::lines::punctuation::DELIMITERS;
use crate::instance::Entries;

const EMPTY: Mark = Mark::Blank(Blank::Empty);

/// Fewer cells than this equal the largest clue too often by chance.
const FEWEST_CELLS: usize = 16;

const SAY_WHICH: &str =
    "write `.` for each blank, or put a size above it, like `6x7` for 6 rows of 7";

/// Whether the texts are `A B C`, as over a spreadsheet's columns.
pub(super) fn are_letters<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_letter = |(text, letter): (&str, char)| text.to_uppercase().chars().eq([letter]);
    texts.clone().nth(1).is_some() && texts.zip('A'..).all(is_letter)
}

/// Whether the texts count up from 0 or from 1.
fn are_counting<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1).any(|first| texts.clone().zip(first..).all(|(text, count)| number(text) == Some(count)))
}

/// Drops the names of the columns, and with them the numbers of the rows.
pub(super) fn drop_labels(Rows { rows, style }: &mut Rows<'_>, legend: Legend<'_>) {
    let [top, body @ ..] = &rows[..] else { return };
    let has_corner = top[0].text().is_empty();
    let labels = top[usize::from(has_corner)..].iter().map(|field: &Field<'_>| field.text());
    let count = labels.len();
    if body.is_empty() || count == 0 || *style == Style::Compact {
        return;
    }
    let is_name = |text: &str| legend.read(text).is_none() && lookalike(text).is_none();
    let are_named =
        labels.clone().all(is_name) && (*style == Style::Markdown || are_letters(labels.clone()));
    let are_rows_numbered = body.iter().all(|row| row.len() == count + 1)
        && are_counting(body.iter().map(|row| row[0].text()));
    // Numbers along two sides repeat each other, so they are not the clues of a chain.
    let are_numbered = (*legend.entries == Entries::Positive || legend.is_square)
        && count.min(body.len()) > 1
        && are_rows_numbered
        && are_counting(labels);
    if are_named || are_numbered {
        rows.remove(0);
        if are_rows_numbered {
            rows.iter_mut().for_each(|row| _ = row.remove(0));
        }
        if *style == Style::Markdown {
            *style = Style::Boxes;
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Crop {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Crop {
    fn whole(draft: &Draft) -> Self {
        Self { rows: 0..draft.height(), columns: 0..draft.width }
    }

    /// The smallest rectangle around all that is not an empty field.
    fn written(draft: &Draft) -> Option<Self> {
        let written = || draft.marks.iter().positions(|mark| *mark != EMPTY);
        let (top, bottom) = written().map(|at| at / draft.width).minmax().into_option()?;
        let (left, right) = written().map(|at| at % draft.width).minmax().into_option()?;
        Some(Self { rows: top..bottom + 1, columns: left..right + 1 })
    }

    fn below(draft: &Draft, top: usize) -> Self {
        Self { rows: top..draft.height(), columns: 0..draft.width }
    }

    fn without_last_column(draft: &Draft) -> Self {
        Self { rows: 0..draft.height(), columns: 0..draft.width - 1 }
    }

    /// Whether it is 3x3 or more, and has no empty field.
    fn is_block(&self, draft: &Draft) -> bool {
        self.rows.len().min(self.columns.len()) > 2 && !self.marks(draft).contains(&EMPTY)
    }

    fn marks<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a Mark> + use<'a> {
        let places = iproduct!(self.rows.clone(), self.columns.clone());
        places.map(|(row, column)| &draft.marks[row * draft.width + column])
    }

    fn cells(&self, draft: &Draft) -> usize {
        self.marks(draft).filter(|mark| **mark != Mark::Hole).count()
    }
}

/// `above` is the heading over the grid, if any.
pub(super) fn trim(
    draft: Draft,
    Rows { rows, style }: &Rows<'_>,
    size: Option<Size>,
    above: Option<&Line>,
    legend: Legend<'_>,
) -> Result<Draft, Error> {
    let inner = match style {
        Style::Delimited => Crop::written(&draft),
        Style::Markdown if has_dummy_heading(&draft) => Some(Crop::below(&draft, 1)),
        _ => None,
    };
    let Some(inner) = inner.filter(|inner| *inner != Crop::whole(&draft)) else { return Ok(draft) };
    let largest = draft.largest_clue().filter(|_| *legend.entries == Entries::Positive);
    let is_under_title = above.is_some_and(|line| line.text.ends_with(DELIMITERS));
    let is_block = *style == Style::Delimited && inner.is_block(&draft);
    let is_framed_block =
        is_block && largest.is_none() && inner != Crop::without_last_column(&draft);
    let crop = if let Some(size) = size {
        by_size(&draft, &inner, size)
    } else if is_padding(&draft, &inner) || is_block && *legend.entries == Entries::Digit {
        Some(inner)
    } else if largest == Some(Crop::whole(&draft).cells(&draft)) {
        return Ok(draft);
    } else if *style == Style::Markdown || is_under_title && inner.rows.start > 0 {
        by_top(&draft, inner.rows.start, largest)
    } else if is_framed_block || seems_padded(&draft, &inner, largest) {
        None
    } else if rows.iter().all(|row| row[row.len() - 1].extent.trim().is_empty()) {
        Some(by_last_delimiter(&draft, largest)?)
    } else {
        return Ok(draft);
    };
    let crop = crop.ok_or_else(doubt)?;
    Ok(Draft { width: crop.columns.len(), marks: crop.marks(&draft).cloned().collect() })
}

pub(super) fn doubt() -> Error {
    Error::new("the edge of this grid may be cells, or may be only padding").help(SAY_WHICH)
}

/// Where blanks are written out, drops each row and column that has only empty fields.
pub(super) fn drop_padding(Rows { rows, style }: &mut Rows<'_>, legend: Legend<'_>) {
    let is_written = |field: &Field<'_>| !field.text().is_empty();
    let is_blank = |it: &Field<'_>| legend.read(it.text()).is_some_and(|it| it.is_written_blank());
    if *style != Style::Delimited || !rows.iter().flatten().any(is_blank) {
        return;
    }
    rows.retain(|row| row.iter().any(is_written));
    let used: FxHashSet<_> = rows.iter().flat_map(|row| row.iter().positions(is_written)).collect();
    for row in rows {
        let mut columns = 0..;
        row.retain(|_| columns.next().is_some_and(|at| used.contains(&at)));
    }
}

/// Whether a square of an unusual side could be a smaller one, with an empty row and column beside it.
pub(super) fn may_pad_a_square(draft: &Draft) -> bool {
    let side = draft.width;
    let is_smaller = |inner: Crop| inner.rows.len().max(inner.columns.len()) < side;
    side > 4
        && side.isqrt().pow(2) != side
        && draft.largest_clue().is_some_and(|largest| largest < side)
        && Crop::written(draft).is_some_and(is_smaller)
}

/// Whether all outside `inner` is empty fields, though the blanks inside it are written out.
fn is_padding(draft: &Draft, inner: &Crop) -> bool {
    let written = |crop: &Crop| crop.marks(draft).filter(|mark| **mark != EMPTY).count();
    inner.marks(draft).any(Mark::is_written_blank) && written(inner) == written(&Crop::whole(draft))
}

/// The one place where a grid of this size covers all that is written. With no such place, the
/// whole, so that the header is found to be wrong.
fn by_size(draft: &Draft, inner: &Crop, size: Size) -> Option<Crop> {
    let starts = |written: &Range<usize>, length: usize, all: usize| {
        written.end.saturating_sub(length)
            ..(written.start + 1).min((all + 1).saturating_sub(length))
    };
    let tops = starts(&inner.rows, size.rows, draft.height());
    let lefts = starts(&inner.columns, size.columns, draft.width);
    match iproduct!(tops, lefts).at_most_one().ok()? {
        Some((top, left)) => {
            Some(Crop { rows: top..top + size.rows, columns: left..left + size.columns })
        }
        None => Some(Crop::whole(draft)),
    }
}

/// The one way to cut up to `spare` rows off the top that leaves a square, or as many cells as the
/// largest clue.
fn by_top(draft: &Draft, spare: usize, largest: Option<usize>) -> Option<Crop> {
    let cells = Crop::whole(draft).cells(draft);
    let is_likely = |&top: &usize| {
        draft.height() - top == draft.width || largest == Some(cells - top * draft.width)
    };
    (0..=spare).filter(is_likely).exactly_one().ok().map(|top| Crop::below(draft, top))
}

/// Whether empty edges surround what looks like a whole puzzle: one that has as many cells as its
/// largest clue, and either starts at a sheet's B2 or is square where the sheet is not.
fn seems_padded(draft: &Draft, inner: &Crop, largest: Option<usize>) -> bool {
    let whole = Crop::whole(draft);
    let rows = [&inner.rows, &whole.rows];
    iproduct!(rows, [&inner.columns, &whole.columns]).any(|(rows, columns)| {
        let is_offset = rows.start > 0 && columns.start > 0;
        let is_squarer = rows.len() == columns.len() && draft.height() != draft.width;
        let cells = Crop { rows: rows.clone(), columns: columns.clone() }.cells(draft);
        (is_offset || is_squarer) && cells >= FEWEST_CELLS && largest == Some(cells)
    })
}

/// A delimiter at the end of every row may only end it, or may open a last column of blanks. It only
/// ends the rows if no other field is empty. It is in doubt if the rest looks like a whole puzzle.
fn by_last_delimiter(draft: &Draft, largest: Option<usize>) -> Result<Crop, Error> {
    let rest = Crop::without_last_column(draft);
    let (cells, side) = (rest.cells(draft), rest.rows.len().min(rest.columns.len()));
    if side < 2 || largest > Some(cells) {
        return Ok(Crop::whole(draft));
    }
    let is_full = !rest.marks(draft).contains(&EMPTY);
    let is_square = rest.rows.len() == rest.columns.len() && cells >= FEWEST_CELLS;
    let has_both_ends =
        largest == Some(cells) && rest.marks(draft).any(|mark| mark.clue() == Some(1));
    if rest.is_block(draft) {
        Ok(rest)
    } else if is_square || has_both_ends && side > 2 || is_full && largest.is_none() {
        let cause = "every row ends with a delimiter, which may or may not add a column of blanks";
        Err(Error::new(cause).help(SAY_WHICH))
    } else {
        Ok(Crop::whole(draft))
    }
}

/// Markdown demands a heading, so people leave it empty or number the columns.
fn has_dummy_heading(draft: &Draft) -> bool {
    let heading = &draft.marks[..draft.width];
    heading.iter().all(|mark| *mark == EMPTY)
        || heading.iter().zip(1..).all(|(mark, label)| mark.clue() == Some(label))
}
