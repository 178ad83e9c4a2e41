//! The labels of a matrix: a first row that names its columns, and a first column that names its rows.
//!
//! Names are plainly labels. Numbers are labels only along both sides of an empty corner, as pandas
//! saves them. Where they might as well be entries, a size header must say.

use itertools::Itertools;

use super::fields::{Field, Row};
use super::marks::{Legend, lookalike, number};
use super::size::Size;
use crate::error::Error;
use crate::instance::fraction;

/// The labels as they are typed. Either row may be empty.
#[derive(Default)]
pub(super) struct Edges<'a> {
    pub(super) top: Row<'a>,
    pub(super) side: Row<'a>,
}

/// Whether the text can only be a label: it is no entry, and no misprint of one.
pub(super) fn is_name(text: &str, legend: Legend<'_>) -> bool {
    let is_infinite = text.eq_ignore_ascii_case("inf") || text.eq_ignore_ascii_case("infinity");
    let is_slip = text.chars().count() > 1 && lookalike(text).is_some();
    let is_number =
        text.parse::<f64>().is_ok() || text.starts_with('#') && text.ends_with(['!', '?']);
    text.contains(char::is_alphabetic)
        && legend.read(text).is_none()
        && !(is_infinite || is_slip || is_number)
}

/// One name among numbers is more likely a misprint.
pub(super) fn are_names<'a>(
    fields: impl Iterator<Item = &'a Field<'a>>,
    legend: Legend<'_>,
) -> bool {
    let (names, others): (Vec<_>, Vec<_>) =
        fields.map(|field| field.text()).partition(|text| is_name(text, legend));
    names.len() > others.iter().filter(|text| fraction::parse(text).is_some()).count()
}

fn are_counting(fields: &[Field<'_>]) -> bool {
    let counts_from =
        |first| fields.iter().zip(first..).all(|(field, at)| number(field.text()) == Some(at));
    fields.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Takes the labels off the rows, of which there is at least one, and none is empty.
pub(super) fn take<'a>(
    rows: &mut Vec<Row<'a>>,
    size: Option<Size>,
    legend: Legend<'_>,
) -> Result<Edges<'a>, Error> {
    let (has_top, has_side) = find(rows, size, legend)?;
    let mut labels = Edges::default();
    if has_top {
        labels.top = rows.remove(0);
    }
    if has_side {
        labels.side = rows.iter_mut().map(|row| row.remove(0)).collect();
        let width = rows.iter().map(Vec::len).all_equal_value().unwrap_or(rows.len());
        if labels.top.len() > width || labels.top.first().is_some_and(|it| it.text().is_empty()) {
            labels.top.remove(0);
        }
    }
    let mut all = labels.top.iter().chain(&labels.side);
    match all.find(|label| label.text().is_empty()) {
        Some(missing) => Err(missing.blame(Error::new("a label is missing here"))),
        None => Ok(labels),
    }
}

/// Whether the first row is labels, and whether the first column is.
fn find(rows: &[Row<'_>], size: Option<Size>, legend: Legend<'_>) -> Result<(bool, bool), Error> {
    let (first, body) = (&rows[0], &rows[1..]);
    let side = body.iter().map(|row| row[0]).collect_vec();
    let width = body.iter().map(Vec::len).all_equal_value().ok();
    let is_cornerless =
        width == Some(first.len() + 1) && (body.len() > 1 || is_name(side[0].text(), legend));
    let (corner, top) =
        if is_cornerless { ("", &first[..]) } else { (first[0].text(), &first[1..]) };
    let has_corner = corner.is_empty() || is_name(corner, legend) && lookalike(corner).is_none();
    let (top_is_named, side_is_named) =
        (are_names(top.iter(), legend), are_names(side.iter(), legend));
    if body.is_empty() {
        return Ok((false, is_name(corner, legend) && !top.is_empty()));
    } else if let Some(size) = size.filter(|_| width == Some(first.len()) && !top_is_named) {
        return Ok((body.len() == size.rows, first.len() == size.columns + 1));
    } else if top_is_named {
        let is_indexed = match size {
            Some(size) => width == Some(size.columns + 1),
            None => are_counting(&side) && top.len() == side.len(),
        };
        return Ok((true, side_is_named || corner.is_empty() || is_indexed));
    }
    let texts = |fields: &[Field<'_>]| fields.iter().map(|it| it.text().to_owned()).collect_vec();
    let (top_texts, side_texts) = (texts(top), texts(&side));
    let could_label =
        |texts: &[String]| texts.iter().all_unique() && !texts.contains(&String::new());
    let is_echo = top_texts == side_texts && could_label(&top_texts);
    if side_is_named {
        let is_heading = corner.is_empty() || are_counting(top) && top.len() == side.len();
        return Ok((is_heading, true));
    } else if width.is_none() {
        return Ok((false, false));
    }
    // With its whole diagonal empty, a symmetric matrix has an empty corner and an echo of its own.
    let is_hollow = corner.is_empty()
        && !is_cornerless
        && rows
            .iter()
            .enumerate()
            .all(|(at, row)| row.get(at).is_none_or(|it| it.text().is_empty()));
    let do_both_count = are_counting(top) && are_counting(&side);
    let has_name = top_texts.iter().any(|text| is_name(text, legend));
    if has_corner && (is_echo || do_both_count) && (!is_hollow || has_name || top_texts[0] == "0") {
        return Ok((true, true));
    }
    let whole_side = rows.iter().map(|row| row[0]).collect_vec();
    let is_doubtful = if has_corner {
        do_both_count || !is_hollow && could_label(&top_texts) && could_label(&side_texts)
    } else {
        rows.len() != first.len() && first.len() > 2 && are_counting(first)
            || rows.len() + 1 == first.len() && rows.len() > 2 && are_counting(&whole_side)
    };
    match is_doubtful {
        false => Ok((false, false)),
        true => Err(first[0].line.blame(
            Error::new("the first row or column of this matrix may be labels, or may be entries")
                .help("put its size above it, like `6x7` for 6 rows of 7, not counting labels"),
        )),
    }
}
