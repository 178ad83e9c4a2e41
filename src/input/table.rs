//! Tables, and single numbers and words.

use std::sync::Arc;

use itertools::Itertools;

use super::fields::{Field, content, is_border};
use super::lines::Line;
use super::marks::number;
use super::{Column, Entries};
use crate::error::{Error, counted};
use crate::record::{Row, Value};

/// The entries of one line, parted by `delimiter` or else by spaces. Quotes protect either.
pub(super) fn entries(line: &Line, delimiter: Option<char>) -> Vec<Field<'_>> {
    let text = match delimiter {
        Some('|') => content(line).trim().trim_matches('|'),
        _ => content(line),
    };
    let mut quoted = false;
    let pieces = text.split(|c: char| {
        quoted ^= c == '"';
        !quoted && delimiter.map_or(c.is_whitespace(), |delimiter| c == delimiter)
    });
    let pieces = pieces.filter(|piece| delimiter.is_some() || !piece.is_empty());
    pieces.map(|extent| Field { line, extent }).collect()
}

/// The delimiter that a line uses outside quotes, if any.
pub(super) fn delimiter(line: &Line) -> Option<char> {
    let outside = || content(line).split('"').step_by(2).map(str::trim);
    ['|', '\t', ';', ','].into_iter().find(|&sign| outside().any(|text| text.contains(sign)))
}

/// The value of the single `given`, or the table column, called `name`.
pub(super) fn value(field: Field<'_>, entries: &Entries, name: &str) -> Result<Value, Error> {
    let text = field.text();
    let (value, expected) = match entries {
        Entries::Int => (number(text).map(Value::Int), "a whole number"),
        Entries::Positive => (number(text).filter(|&n| n > 0).map(Value::Int), "a positive number"),
        Entries::Digit => (number(text).filter(|n| (0..10).contains(n)).map(Value::Int), "a digit"),
        Entries::Char => ((text.chars().count() == 1).then(|| Value::word(text)), "one character"),
        Entries::Word => return Ok(Value::word(&text.replace("\"\"", "\""))),
        Entries::OneOf(words) => {
            let word = words.iter().find(|word| word.to_lowercase() == text.to_lowercase());
            (word.map(|word| Value::word(word)), &*format!("one of {}", words.join(", ")))
        }
    };
    value.ok_or_else(|| {
        field.blame(Error::new(format!("`{name}` must be {expected}, not `{text}`")))
    })
}

/// A set of rows. The first line may name the columns, in any order and among others.
pub(super) fn read(lines: &[&Line], columns: &[Column]) -> Result<Value, Error> {
    let lines = lines.iter().filter(|line| !is_border(content(line))).collect_vec();
    let delimiter = lines.first().and_then(|line| delimiter(line));
    let mut rows = lines.iter().map(|line| entries(line, delimiter)).collect_vec();
    let named = rows.first().and_then(|first| {
        let place = |column: &Column| {
            first.iter().position(|field| field.text().eq_ignore_ascii_case(&column.name))
        };
        columns.iter().map(place).collect::<Option<Vec<_>>>()
    });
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
    let kind = |(column, &at): (&Column, &usize)| {
        let are_numbers = rows.iter().all(|row| number(row[at].text()).is_some());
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
