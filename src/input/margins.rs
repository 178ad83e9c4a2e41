//! What spreadsheets and Markdown put around a grid: headings, and empty rows and columns.
//!
//! An empty edge may be padding, or it may be blank cells. It is cut off only on evidence: a size
//! header, blanks that are written another way, or a cell count that equals the largest clue.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::Entries;
use super::block::Header;
use super::fields::{Rows, Style};
use super::grids::Draft;
use super::marks::{Blank, Legend, Mark};
use crate::error::Error;
use crate::record::Value;

const EMPTY: Mark = Mark::Blank(Blank::Empty);

/// A count that equals the largest clue is no evidence for a grid smaller than this.
const FEWEST_CELLS: usize = 9;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Crop {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Crop {
    fn is_square(&self) -> bool {
        self.rows.len() == self.columns.len()
    }

    fn marks<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a Mark> + Clone + use<'a> {
        let places = iproduct!(self.rows.clone(), self.columns.clone());
        places.map(|(row, column)| &draft.marks[row * draft.width + column])
    }

    fn cells(&self, draft: &Draft) -> usize {
        self.marks(draft).filter(|mark| **mark != Mark::Hole).count()
    }
}

/// Drops a Markdown heading of words.
pub(super) fn drop_labels(rows: &mut Rows<'_>, legend: Legend<'_>) {
    let is_label = |text: &str| text.is_empty() || legend.read(text).is_none();
    let heading = || rows.rows[0].iter().map(|field| field.text());
    if rows.style == Style::Markdown && heading().all(is_label) && !heading().all(str::is_empty) {
        rows.rows.remove(0);
        rows.style = Style::Boxes;
    }
}

pub(super) fn trim(
    draft: &mut Draft,
    style: Style,
    legend: Legend<'_>,
    header: Option<&Header>,
) -> Result<(), Error> {
    let whole = Crop { rows: 0..draft.height(), columns: 0..draft.width };
    let inner = match style {
        Style::Delimited => written_part(draft),
        Style::Markdown if has_dummy_heading(draft) => {
            Some(Crop { rows: 1..draft.height(), ..whole.clone() })
        }
        _ => None,
    };
    let Some(inner) = inner.filter(|inner| *inner != whole) else { return Ok(()) };
    let crop = choose(draft, &whole, inner, style, legend, header)?;
    *draft = Draft { width: crop.columns.len(), marks: crop.marks(draft).cloned().collect() };
    Ok(())
}

fn choose(
    draft: &Draft,
    whole: &Crop,
    inner: Crop,
    style: Style,
    legend: Legend<'_>,
    header: Option<&Header>,
) -> Result<Crop, Error> {
    let ranges = |all: &Range<usize>, some: &Range<usize>| {
        iproduct!([all.start, some.start], [all.end, some.end]).map(|(start, end)| start..end)
    };
    let crops = iproduct!(ranges(&whole.rows, &inner.rows), ranges(&whole.columns, &inner.columns));
    let mut crops = crops.map(|(rows, columns)| Crop { rows, columns }).unique();
    if let Some(Header { size, .. }) = header {
        let fits = |crop: &Crop| (crop.rows.len(), crop.columns.len()) == (size.rows, size.columns);
        return Ok(crops.find(fits).unwrap_or_else(|| whole.clone()));
    }
    let has_signs = inner.marks(draft).any(|mark| matches!(mark, Mark::Blank(_)) && *mark != EMPTY);
    let is_padding = whole.marks(draft).filter(|mark| **mark == EMPTY).count()
        == whole.marks(draft).count() - inner.marks(draft).count();
    if has_signs && is_padding {
        return Ok(inner);
    }
    let largest = draft.largest_clue().filter(|_| *legend.entries == Entries::Positive);
    let is_markdown = style == Style::Markdown;
    let is_likely = |crop: &Crop| {
        largest == Some(crop.cells(draft)) && (is_markdown || crop.cells(draft) >= FEWEST_CELLS)
    };
    let likely = crops.filter(is_likely).collect_vec();
    match &likely[..] {
        _ if largest == Some(whole.cells(draft)) => Ok(whole.clone()),
        [crop] if is_markdown || !whole.is_square() => Ok(crop.clone()),
        [] if !is_markdown || whole.is_square() => Ok(whole.clone()),
        [] if inner.is_square() => Ok(inner),
        _ => Err(Error::new("the edge of this grid may be cells, or may be only padding")
            .help("put a size header above it, like `6x7` for 6 rows of 7")),
    }
}

/// The smallest rectangle around all that is not an empty field.
fn written_part(draft: &Draft) -> Option<Crop> {
    let written = || draft.marks.iter().positions(|mark| *mark != EMPTY);
    let (top, bottom) = written().map(|at| at / draft.width).minmax().into_option()?;
    let (left, right) = written().map(|at| at % draft.width).minmax().into_option()?;
    Some(Crop { rows: top..bottom + 1, columns: left..right + 1 })
}

/// Markdown demands a heading, so people leave it empty or number the columns.
fn has_dummy_heading(draft: &Draft) -> bool {
    let heading = &draft.marks[..draft.width];
    heading.iter().all(|mark| *mark == EMPTY)
        || heading.iter().zip(1..).all(|(mark, label)| *mark == Mark::Value(Value::Int(label)))
}
