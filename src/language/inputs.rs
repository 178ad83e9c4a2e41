//! An instance's `given`s and `param`s as values of the language.

use std::sync::Arc;

use super::Program;
use super::board::{Board, in_place};
use crate::instance::{Fraction, Given, Instance, Row, Value};

/// A grid is a map from its filled cells.
pub(super) fn given(program: &Program, board: &Board<'_>, index: usize) -> Value {
    let instance = board.instance;
    match &instance.givens()[index] {
        Given::Grid(grid) => Value::map(
            board.filled_cells(grid),
            in_place(grid.filled().map(|(_, value)| value.clone())),
        ),
        Given::Value(Value::Set(rows)) => table(program, instance, index, rows),
        Given::Value(value) | Given::Clues { map: value, .. } => value.clone(),
    }
}

pub(super) fn param(instance: &Instance, index: usize) -> Value {
    match &instance.params()[index].value {
        Value::Truth(truth) => (*truth).into(),
        Value::Fraction(number) => Fraction::clone(number).into(),
        other => other.clone(),
    }
}

/// The reader types each column on its own. Where the model mixes a column of numbers with one of
/// words, both are words, or the label 4 in one would differ from the label 4 in the other.
fn table(program: &Program, instance: &Instance, index: usize, rows: &[Value]) -> Value {
    let is_words = |&(table, column): &(usize, usize)| match &instance.givens()[table] {
        Given::Value(rows) => {
            rows.members().first().is_some_and(|row| matches!(row.part(column), Value::Word(_)))
        }
        _ => false,
    };
    let groups = program
        .mixed
        .iter()
        .filter(|group| group.iter().any(is_words) && !group.iter().all(is_words));
    let columns: Vec<_> =
        groups.flatten().filter(|(table, _)| *table == index).map(|(_, column)| *column).collect();
    let reworded = |row: &Value| match row {
        Value::Row(row) if !columns.is_empty() => {
            let mut row = Row::clone(row);
            for &column in &columns {
                // `07` was read as 7 in the column of numbers, so it must be 7 in the other too.
                let text = row.entries[column].to_string();
                row.entries[column] =
                    Value::word(&text.parse::<i64>().map_or(text, |number| number.to_string()));
            }
            Value::Row(Arc::new(row))
        }
        other => other.clone(),
    };
    Value::Set(rows.iter().map(reworded).collect())
}
