//! A matrix as spreadsheets, data frames and road atlases keep it: perhaps with [`labels`], away from the
//! corner of its sheet, or only as a triangle. What is left out is blank.

use itertools::Itertools;

use super::expected::Expected;
use super::fields::{Field, Row};
use super::labels::{self, Edges};
use super::marks::{Legend, Mark, number};
use super::size::{Header, Size};
use super::{align, grids, lists, table};
use crate::error::{Error, exceeded};
use crate::grid::{Grid, Labels, Square};
use crate::input::lines::limits::{MOST_SQUARES, are_too_full, too_large};
use crate::input::lines::{Line, Lines};
use crate::instance::{LONGEST_TITLE, Value, fraction};

/// The size of the text of a matrix of this `size`, which starts with the line `first`.
pub(crate) fn typed_size(first: &Line, size: Size, legend: Legend<'_>) -> Size {
    let fields =
        table::entries(first, table::delimiter(first)).take(size.columns + 2).collect_vec();
    let has_corner = fields.len() > size.columns && fields[0].text().is_empty();
    let has_top = has_corner || labels::are_names(fields.iter().skip(1), legend);
    Size { rows: size.rows + usize::from(has_top), ..size }
}

/// Whether the next line is the labels of a matrix, or a labelled row, and so is no title.
pub(crate) fn starts(lines: &mut Lines, legend: Legend<'_>) -> bool {
    let lines = lines.window(3).iter().filter(|line| !line.is_rule()).collect_vec();
    let [line, below, ..] = lines[..] else { return false };
    let delimiter = table::delimiter(below)
        .or(table::delimiter(line).filter(|_| !below.content().trim().contains(' ')));
    let written = |line| {
        let fields = table::entries(line, delimiter).take(MOST_SQUARES.isqrt());
        fields.filter(|field| !field.text().is_empty()).collect_vec()
    };
    let (own, below) = (written(line), written(below));
    let is_name = |field: &Field<'_>| labels::is_name(field.text(), legend);
    let is_row = |row: &[Field<'_>]| !row.is_empty() && !row[1..].iter().any(is_name);
    if !is_row(&below) || line.content().trim_start().starts_with("# ") {
        false
    } else if !is_name(&below[0]) {
        delimiter.is_some() && own.len() > 1 && own.len() + 1 >= below.len()
    } else if own.len() == 1 {
        // The first row of a triangle with no diagonal has only its label.
        below.len() == 2 && number(below[1].text()) != Some(0) && Size::stated(line).is_none()
    } else if is_row(&own) {
        own.len().abs_diff(below.len()) <= 1
    } else {
        let names_below = own.iter().any(|field| field.text() == below[0].text());
        names_below
            || own.len() == below.len() - 1
            || own.len() == below.len() && own.len() > 3 && own.iter().all(is_name)
            || delimiter.is_some() && own.len() >= below.len()
    }
}

/// `lines` is not empty.
pub(crate) fn read(
    lines: &[&Line],
    header: Option<&Header>,
    expected: Expected<'_>,
) -> Result<Grid<Value>, Error> {
    let (size, legend) = (header.map(|header| header.size), expected.legend);
    let mut rows = fields(lines, size, expected)?;
    if rows.iter().map(Vec::len).all_equal()
        && size.is_none_or(|size| (size.rows, size.columns) != (rows.len(), rows[0].len()))
    {
        crop(&mut rows, legend)
            .ok_or_else(|| lines[0].blame(Error::new("this matrix has no entries")))?;
    }
    let labels = labels::take(&mut rows, size, legend)?;
    let place = shape(&rows, &labels, size)
        .map_err(|error| error.unwrap_or_else(|| lines[0].blame(doubtful_triangle(rows.len()))))?;
    let (place, labels) = by_labels(place, &labels)?;
    let (height, width) = (place.height, place.width);
    if height * width > MOST_SQUARES {
        return Err(lines[0].blame(too_large()));
    } else if width == 0 {
        return Err(lines[0].blame(Error::new("this matrix has no entries")));
    } else if let Some(header) =
        header.filter(|it| (it.size.rows, it.size.columns) != (height, width))
    {
        return Err(header.misfit(height, width));
    }
    let mut squares = vec![Square::Blank; height * width];
    for (at, row) in rows.iter().enumerate() {
        for (offset, field) in row.iter().enumerate() {
            let (row, column) = place.of(at, offset);
            squares[row * width + column] = entry(*field, legend)?;
        }
    }
    Ok(Grid::new(width, squares).with_labels(labels))
}

/// Labels may have spaces and quotes in them, as the fields of a table may.
fn fields<'a>(
    lines: &[&'a Line],
    size: Option<Size>,
    expected: Expected<'_>,
) -> Result<Vec<Row<'a>>, Error> {
    let written = || lines.iter().filter(|line| !line.is_rule());
    let has_name =
        |line: &&Line| line.tokens().any(|token| labels::is_name(token, expected.legend));
    let is_drawn =
        lists::opens(lines[0]) || lines.iter().any(|line| line.text.contains(['│', '┃', '║']));
    if is_drawn || !written().take(2).any(has_name) {
        return Ok(grids::fields(lines, size, expected)?.rows);
    } else if are_too_full(lines) {
        return Err(lines[0].blame(too_large()));
    }
    let delimiter = written().find_map(|line| table::delimiter(line));
    let rows = written().map(|line| table::entries(line, delimiter).collect_vec());
    Ok(rows.filter(|row| !row.is_empty()).collect())
}

/// Cuts off the empty rows and columns around a rectangle, but not those that a square matrix has of
/// its own. `None` if all are empty.
fn crop(rows: &mut Vec<Row<'_>>, legend: Legend<'_>) -> Option<()> {
    let written = || written(rows);
    let (top, bottom) = written().map(|place| place.0).minmax().into_option()?;
    let (left, right) = written().map(|place| place.1).minmax().into_option()?;
    let start = top.min(left);
    let is_labelled = labels::are_names(rows[top].iter(), legend)
        || labels::are_names(rows.iter().map(|row| &row[left]), legend);
    let (kept, columns) =
        if !is_labelled && (rows.len() == rows[0].len() || is_strict_triangle(rows)) {
            (start..=bottom.max(right), start..=bottom.max(right))
        } else {
            (top..=bottom, left..=right)
        };
    rows.truncate(kept.end() + 1);
    rows.drain(..kept.start());
    for row in rows {
        row.truncate(columns.end() + 1);
        row.drain(..columns.start());
    }
    Some(())
}

/// The row and the column of each field that is not empty.
fn written<'a>(rows: &'a [Row<'_>]) -> impl Iterator<Item = (usize, usize)> + 'a {
    rows.iter().enumerate().flat_map(|(at, row)| {
        row.iter().positions(|field| !field.text().is_empty()).map(move |column| (at, column))
    })
}

/// Whether all that is written is on one side of the diagonal, and starts right beside it.
fn is_strict_triangle(rows: &[Row<'_>]) -> bool {
    let sides = written(rows).map(|(row, column)| row.cmp(&column)).all_equal_value();
    sides.is_ok_and(|side| side.is_ne())
        && written(rows).any(|(row, column)| row.abs_diff(column) == 1)
}

/// Where the fields of each row go.
struct Placement {
    height: usize,
    width: usize,
    /// For each row as typed, its row and the column of its first field.
    starts: Vec<(usize, usize)>,
    /// The place of each column, if their labels are in another order than the rows'.
    columns: Option<Vec<usize>>,
}

impl Placement {
    fn of(&self, at: usize, offset: usize) -> (usize, usize) {
        let (row, first) = self.starts[at];
        (row, self.columns.as_ref().map_or(first + offset, |columns| columns[first + offset]))
    }
}

/// A rectangle, or a triangle whose rows grow or shrink by one. The error is `None` for a triangle
/// that may or may not have its diagonal.
fn shape(
    rows: &[Row<'_>],
    labels: &Edges<'_>,
    size: Option<Size>,
) -> Result<Placement, Option<Error>> {
    let placed = |height, width, start: &dyn Fn(usize) -> (usize, usize)| {
        Ok(Placement { height, width, starts: (0..rows.len()).map(start).collect(), columns: None })
    };
    let lengths = || rows.iter().map(Vec::len);
    if let Ok(width) = lengths().all_equal_value() {
        let is_open = labels.top.is_empty() || labels.side.is_empty();
        let side = rows.len().max(width);
        let (height, width) = if is_open
            && size.is_none_or(|size| size.rows == size.columns)
            && is_strict_triangle(rows)
        {
            (side, side)
        } else {
            (rows.len(), width)
        };
        return placed(height, width, &|at| (at, 0));
    }
    let shortest = lengths().min().unwrap_or(0);
    let is_lower = lengths().eq(shortest..shortest + rows.len());
    let is_upper = lengths().rev().eq(shortest..shortest + rows.len());
    if shortest > 1 || !(is_lower || is_upper) {
        let labelled = rows.iter().enumerate().map(|(at, row)| match labels.side.get(at) {
            Some(&label) if row.is_empty() => vec![label],
            _ => row.clone(),
        });
        return Err(Some(align::ragged(&labelled.collect_vec())));
    }
    let is_nil =
        |field: &Field<'_>| fraction::parse(field.text()).is_none_or(|it| it == Value::Int(0));
    let mut slope = rows.iter().filter_map(|row| if is_lower { row.last() } else { row.first() });
    let stated = size.map(|size| size.rows).or(Some(labels.top.len()).filter(|&count| count > 0));
    let side = match stated {
        _ if !labels.side.is_empty() => rows.len(),
        Some(stated) => stated.clamp(rows.len(), rows.len() + 1),
        None if slope.all(is_nil) => rows.len(),
        None => return Err(None),
    };
    placed(side, side, &|at| {
        if is_lower { (at + side - rows.len(), 0) } else { (at, side - rows[at].len()) }
    })
}

fn doubtful_triangle(rows: usize) -> Error {
    Error::new("this triangle may or may not include the diagonal of its matrix").help(format!(
        "put the size above it: `{0}x{0}` if it does not, or `{rows}x{rows}`",
        rows + 1
    ))
}

/// Where rows and columns are labelled with the same things, gives each thing one row and the same
/// column. The columns may be in another order, or an atlas may leave out the first row and the last column.
fn by_labels(mut place: Placement, labels: &Edges<'_>) -> Result<(Placement, Labels), Error> {
    for (labels, count, what) in
        [(&labels.top, place.width, "columns"), (&labels.side, place.height, "rows")]
    {
        if let Some(long) = labels.iter().find(|label| label.text().len() > LONGEST_TITLE) {
            return Err(long.blame(exceeded("this label", LONGEST_TITLE, "bytes")));
        } else if let Some(label) = labels.last().filter(|_| labels.len() != count) {
            let cause = format!("there are {} labels, but {count} {what}", labels.len());
            return Err(label.line.blame(Error::new(cause).help("quote a label that has spaces")));
        }
    }
    let texts = |row: &Row<'_>| row.iter().map(|it| it.text().replace("\"\"", "\"")).collect_vec();
    let (side, top) = (texts(&labels.side), texts(&labels.top));
    let is_named = side.iter().any(|label| number(label).is_none());
    let follows =
        |one: &[String], other: &[String]| is_named && one[1..] == other[..other.len() - 1];
    let things = match side.len() {
        count if count < 2 || count != top.len() || side == top || !side.iter().all_unique() => {
            None
        }
        _ if side.iter().sorted().eq(top.iter().sorted()) => Some(side.clone()),
        _ if follows(&top, &side) => Some([&top[..1], &side].concat()),
        _ if follows(&side, &top) => Some([&side[..1], &top].concat()),
        _ => None,
    };
    let Some(things) = things else { return Ok((place, Labels { side, top })) };
    let index = |label| things.iter().position(|thing| thing == label).unwrap_or(0);
    place.starts.iter_mut().for_each(|(row, _)| *row = index(&side[*row]));
    let columns = Some(top.iter().map(index).collect());
    Ok((
        Placement { height: things.len(), width: things.len(), columns, ..place },
        Labels { side: things.clone(), top: things },
    ))
}

pub(crate) fn is_infinite(text: &str) -> bool {
    ["inf", "infinity", "∞"].contains(&&*text.to_lowercase())
}

/// A matrix has no holes, so their marks are blanks too, as is an infinite distance.
fn entry(field: Field<'_>, legend: Legend<'_>) -> Result<Square<Value>, Error> {
    match legend.read(field.text()) {
        Some(Mark::Value(value)) => Ok(Square::Filled(value)),
        Some(_) => Ok(Square::Blank),
        None if is_infinite(field.text()) => Ok(Square::Blank),
        None => Err(field.blame(legend.refuse(field.text()))),
    }
}
