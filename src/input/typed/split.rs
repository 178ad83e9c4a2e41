//! The lines of one grid, cut into rows of fields.
//!
//! A grid is written in one style throughout: nested lists, boxes, a delimiter, or spaces.

use itertools::Itertools;

use super::fields::{Field, Row, Rows, Style, has_several_words, words};
use super::marks::Legend;
use super::{boxes, lists};
use crate::error::Error;
use crate::input::lines::Line;
use crate::input::lines::punctuation::{BARS, DELIMITERS, OPENERS};

/// `lines` is not empty.
pub(super) fn split<'a>(lines: &[&'a Line], legend: Legend<'_>) -> Result<Rows<'a>, Error> {
    let is_listed = |sign: char| legend.entries.words().any(|word| word.contains(sign));
    let has = |sign: char| !is_listed(sign) && lines.iter().any(|it| it.content().contains(sign));
    if lists::opens(lines[0]) && OPENERS.into_iter().any(has) {
        return Ok(Rows { rows: lists::split(lines)?, style: Style::Lists });
    } else if legend.lists_signs() && !BARS.into_iter().any(has) {
        // What the model lists is a clue, and neither a delimiter nor part of a rule.
        let spaced = |&line: &&'a Line| -> Row<'a> {
            line.content().split_whitespace().map(|extent| Field { line, extent }).collect()
        };
        let rows = lines.iter().map(spaced).filter(|row| !row.is_empty());
        let fields =
            DELIMITERS.into_iter().find(|&sign| has(sign)).and_then(|sign| delimited(lines, sign));
        return Ok(fields.unwrap_or_else(|| Rows { rows: rows.collect(), style: Style::Spaces }));
    }
    let rules = rules(lines);
    let written = lines.iter().zip(&rules).filter(|(_, is_rule)| !**is_rule);
    let written = written.map(|(line, _)| *line).collect_vec();
    let has_bars = |text: &str| text.contains('|') || !text.is_ascii() && text.contains(BARS);
    let rows = if written.iter().any(|line| has_bars(line.content())) {
        boxes::split(lines, &rules)
    } else {
        refuse_divider(lines, &rules)?;
        let is_used = |sign: &char| written.iter().any(|line| line.content().contains(*sign));
        let sign = DELIMITERS.into_iter().find(is_used);
        let rows = sign.and_then(|sign| delimited(&written, sign));
        rows.iter().zip(sign).try_for_each(|(it, sign)| refuse_stray(&it.rows, sign, legend))?;
        rows
    };
    Ok(rows.unwrap_or_else(|| {
        let rows = written.iter().map(|line| words(line, line.content()));
        Rows { rows: rows.filter(|row| !row.is_empty()).collect(), style: Style::Spaces }
    }))
}

/// Which lines are rules. Dashes are a row of blanks instead, if the other rows are typed so.
fn rules(lines: &[&Line]) -> Vec<bool> {
    let rules = lines.iter().map(|line| line.is_rule()).collect_vec();
    let rows = || lines.iter().zip(&rules).filter(|(_, is_rule)| !**is_rule).map(|(row, _)| row);
    let texts = || rows().map(|row| row.content().trim());
    let width = texts().map(str::len).all_equal_value().ok();
    let are_runs = rows().all(|row| row.tokens().eq([row.content().trim()]));
    let have_dashes = texts().any(|text| text.contains("---"));
    let is_blanks = |text: &str| {
        Some(text.len()) == width
            && text.chars().all(|c| "-| ".contains(c))
            && if text.contains('|') { have_dashes } else { are_runs }
    };
    let is_rule = |(line, rule): (&&Line, &bool)| *rule && !is_blanks(line.content().trim());
    lines.iter().zip(&rules).map(is_rule).collect()
}

/// A plain rule across a grid that has no bars could as well stand between two puzzles.
fn refuse_divider(lines: &[&Line], rules: &[bool]) -> Result<(), Error> {
    let (first, last) =
        rules.iter().positions(|rule| !rule).minmax().into_option().unwrap_or((0, 0));
    match (first..last).find(|&at| rules[at] && !lines[at].text.contains(['+', '┼'])) {
        None => Ok(()),
        Some(at) => Err(lines[at].blame(
            Error::new("this rule may stand between two rows, or between two grids")
                .help("remove it, or put a blank line in its place"),
        )),
    }
}

/// Where most rows are spaced, the fault is in the line that has a delimiter, and not in them.
fn refuse_stray(rows: &[Row<'_>], sign: char, legend: Legend<'_>) -> Result<(), Error> {
    let is_spaced = |row: &&Row<'_>| {
        matches!(row[..], [all] if !all.text().contains(DELIMITERS) && legend.read(all.text()).is_none())
            && has_several_words(row)
    };
    let stray = rows.iter().find(|row| row.len() > 1);
    match stray.filter(|_| 2 * rows.iter().filter(is_spaced).count() > rows.len()) {
        None => Ok(()),
        Some(row) => {
            let (line, at) = (row[0].line, row[0].extent.len());
            let error =
                Error::new(format!("this line has a `{sign}`, but most rows have only spaces"))
                    .help("remove it, or start the line with `//` if it is a comment");
            Err(line.blame_bytes(error, at..at + 1))
        }
    }
}

/// `None` if tabs only pad cells that spaces separate.
fn delimited<'a>(lines: &[&'a Line], sign: char) -> Option<Rows<'a>> {
    let row = |&line: &&'a Line| -> Row<'a> {
        line.content().split(sign).map(|extent| Field { line, extent }).collect()
    };
    let mut rows = lines.iter().map(row).collect_vec();
    // A delimiter at the end of a line is only a terminator, if it makes that row the longer one.
    let shortest = rows.iter().map(Vec::len).min()?;
    let is_padded = |row: &Row<'_>| row[shortest..].iter().all(|field| field.text().is_empty());
    if rows.iter().all(is_padded) && rows.iter().all(|row| !row[shortest - 1].text().is_empty()) {
        rows.iter_mut().for_each(|row| row.truncate(shortest));
    }
    let spaced = sign == '\t' && rows.iter().any(has_several_words);
    (!spaced).then_some(Rows { rows, style: Style::Delimited })
}
