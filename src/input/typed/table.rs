//! Tables: a row a line, perhaps under the names of the columns.

use std::sync::Arc;

use itertools::Itertools;
use num::Zero;

use super::entry;
use super::fields::Field;
use super::marks::{number, too_fine};
use crate::error::{Error, exceeded};
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_SQUARES, are_too_full};
use crate::instance::{Column, Entries, Fraction, Row, Value, fraction};
use crate::words::{counted, quoted};

/// The entries of one line, parted by `delimiter` or else by spaces. Quotes protect either.
pub(crate) fn entries(line: &Line, delimiter: Option<char>) -> impl Iterator<Item = Field<'_>> {
    let text = match delimiter {
        Some('|') => line.content().trim().trim_matches('|'),
        _ => line.content(),
    };
    let mut in_quotes = false;
    let pieces = text.split(move |c: char| {
        in_quotes ^= c == '"';
        !in_quotes && delimiter.map_or(c.is_whitespace(), |delimiter| c == delimiter)
    });
    let pieces = pieces.filter(move |piece| delimiter.is_some() || !piece.is_empty());
    pieces.map(move |extent| Field { line, extent })
}

/// The delimiter that a line uses outside quotes, if any.
pub(crate) fn delimiter(line: &Line) -> Option<char> {
    let outside = || line.content().split('"').step_by(2).map(str::trim);
    ['|', '\t', ';', ','].into_iter().find(|&sign| outside().any(|text| text.contains(sign)))
}

/// The value of the single `given`, or the table column, called `name`.
pub(crate) fn value(field: Field<'_>, entries: &Entries, name: &str) -> Result<Value, Error> {
    let text = field.text();
    entry::read(entries, &text.replace("\"\"", "\"")).ok_or_else(|| {
        let expected = entry::described(entries);
        let error = Error::new(format!("`{name}` must be {expected}, not {}", quoted(text)));
        field.blame(match (entries, text.parse::<f64>()) {
            (Entries::Real, Ok(number)) if number.is_finite() => too_fine(text),
            (Entries::Int, Ok(number)) if number.fract().abs() > 0.0 => {
                error.help(format!("for fractions, the model must declare `{name}: real`"))
            }
            _ => error,
        })
    })
}

/// A set of rows. The first line may name the columns, in any order and among others.
pub(crate) fn read(lines: &[&Line], columns: &[Column]) -> Result<Value, Error> {
    let too_large = || lines[0].blame(exceeded("this table", MOST_SQUARES, "fields"));
    if are_too_full(lines) {
        return Err(too_large());
    }
    let lines =
        lines.iter().filter(|line| !line.is_rule() && !is_comment(line, columns)).collect_vec();
    let delimiter = lines.first().and_then(|line| delimiter(line));
    let mut rows = lines.iter().map(|line| entries(line, delimiter).collect_vec()).collect_vec();
    if rows.iter().map(Vec::len).sum::<usize>() > MOST_SQUARES {
        return Err(too_large());
    }
    let named = rows.first().and_then(|first| places(first, columns));
    let width = if named.is_some() { rows.remove(0).len() } else { columns.len() };
    let places = named.unwrap_or_else(|| (0..width).collect());
    let names: Arc<[String]> = columns.iter().map(|column| column.name.clone()).collect();
    rows.retain(|row| row.iter().any(|field| !field.text().is_empty()));
    for row in &mut rows {
        while row.len() > width && row.pop_if(|last| last.text().is_empty()).is_some() {}
        if row.len() != width {
            let cause = format!("this row has {}, not {width}", counted(row.len(), "field"));
            let help = format!("the columns are {}; quote a name with spaces", names.join(", "));
            return Err(row[0].line.blame(Error::new(cause).help(help)));
        }
    }
    refuse_totals(&rows)?;
    let kind = |(column, &at): (&Column, &usize)| {
        // `007` is a name, unless it must match the 7 of another column.
        let is_number =
            |text: &str| number(text).is_some_and(|it| column.is_matched || it.to_string() == text);
        let are_numbers = rows.iter().all(|row| is_number(row[at].text()));
        column.entries.clone().unwrap_or(if are_numbers { Entries::Int } else { Entries::Word })
    };
    let kinds = columns.iter().zip(&places).map(kind).collect_vec();
    let row = |(position, row): (usize, &Vec<Field<'_>>)| {
        let entries = (0..columns.len()).map(|at| value(row[places[at]], &kinds[at], &names[at]));
        let row = Row { position, columns: names.clone(), entries: entries.try_collect()? };
        Ok(Value::Row(Arc::new(row)))
    };
    rows.iter().enumerate().map(row).try_collect().map(Value::Set)
}

/// What spreadsheets call a line of totals, in the languages that they are most used in.
const TOTALS: [&str; 12] = [
    "total", "totals", "subtotal", "sum", "summe", "gesamt", "totale", "totaal", "suma", "somme",
    "soma", "σ",
];

/// A spreadsheet's line of totals would pass for one more row. It gives itself away by its label or
/// the lack of one, or by adding up too many numbers to do so by chance.
fn refuse_totals(rows: &[Vec<Field<'_>>]) -> Result<(), Error> {
    let wide = |field: &Field<'_>| Some(fraction::parse(field.text())?.fraction());
    let sum =
        |at: usize| rows.iter().map(|row| wide(&row[at]).unwrap_or_default()).sum::<Fraction>();
    let sums = (0..rows.first().map_or(0, Vec::len)).map(sum).collect_vec();
    let is_label = |field: &Field<'_>| {
        let text = field.text().to_lowercase();
        text.split(|sign: char| !sign.is_alphabetic()).any(|word| TOTALS.contains(&word))
    };
    let is_totals = |(at, row): &(usize, &Vec<Field<'_>>)| {
        let (is_last, is_labelled) = (at + 1 == rows.len(), row.iter().any(is_label));
        if !is_last && !is_labelled {
            return false;
        }
        let numbers = || row.iter().zip(&sums).filter_map(|(field, sum)| Some((wide(field)?, sum)));
        let totals = numbers().filter(|(own, all)| own + own == **all && !own.is_zero()).count();
        let is_unnamed = row[0].text().is_empty() && rows.len() > 2;
        let is_no_chance = rows.len() > 4 && totals > 1 && totals == numbers().count();
        totals > 0 && (is_labelled || is_unnamed || is_no_chance)
    };
    match rows.iter().enumerate().find(is_totals) {
        Some((_, row)) => Err(row[0]
            .line
            .blame(Error::new("this line adds up the others").help("start it with `//`"))),
        None => Ok(()),
    }
}

/// Where each column is, if `first` is a line of names. With most of the names in their own
/// places, the rest may be called anything.
fn places(first: &[Field<'_>], columns: &[Column]) -> Option<Vec<usize>> {
    let names =
        |field: &Field<'_>, column: &Column| field.text().eq_ignore_ascii_case(&column.name);
    let place = |column| first.iter().position(|field| names(field, column));
    let in_place = first.iter().zip(columns).filter(|(field, column)| names(field, column)).count();
    let is_renamed = first.len() == columns.len()
        && 2 * in_place > columns.len()
        && first.iter().all(|field| fraction::parse(field.text()).is_none());
    let places: Option<_> = columns.iter().map(place).collect();
    places.or_else(|| is_renamed.then(|| (0..columns.len()).collect()))
}

/// Whether the line starts with `# `, goes on with a word, and cannot be a row.
pub(crate) fn is_comment(line: &Line, columns: &[Column]) -> bool {
    let Some(rest) = line.content().trim_start().strip_prefix("# ") else { return false };
    let row = entries(line, delimiter(line)).take(columns.len() + 1).collect_vec();
    let fits = |(field, column): (&Field<'_>, &Column)| {
        column.entries.as_ref().is_none_or(|entries| value(*field, entries, "").is_ok())
    };
    let is_row = row.len() == columns.len() && row.iter().zip(columns).all(fits);
    rest.trim_start().starts_with(char::is_alphabetic) && !is_row
}
