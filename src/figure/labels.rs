//! The names of a matrix's rows and columns.

use itertools::Itertools;

use super::{Board, Body, Entry, Panel, Slot};
use crate::grid::{Cell, Labels};
use crate::instance::Value;

/// A longer name does not fit above a column, and goes to a legend.
const LONGEST_HEAD: usize = 3;

/// Writes the labels in the margins, or numbers where there are none. Gives the legend, if the
/// columns need one.
pub(super) fn head(board: &mut Board, labels: Option<&Labels>) -> Option<Panel> {
    let (side, top) = labels.map_or((&[][..], &[][..]), |labels| (&labels.side, &labels.top));
    let is_long = top.iter().any(|label| label.chars().count() > LONGEST_HEAD);
    let rows = (1..=board.shape.height()).map(|row| {
        let label = match side.get(row - 1) {
            Some(label) if is_long && side == top => format!("{label} {row}"),
            label => label.cloned().unwrap_or_else(|| row.to_string()),
        };
        (Cell::new(row as i64, 0), label)
    });
    let columns = (1..=board.shape.width()).map(|column| {
        let label = top.get(column - 1).filter(|_| !is_long);
        (Cell::new(0, column as i64), label.cloned().unwrap_or_else(|| column.to_string()))
    });
    for (cell, label) in rows.chain(columns) {
        let entry = Entry { value: Value::word(&label), is_clue: false };
        board.entries.entry((cell.into(), Slot::Middle)).or_insert(entry);
    }
    (is_long && side != top).then(|| {
        let legend =
            top.iter().zip(1..).map(|(label, column)| format!("{column} {label}")).join(", ");
        let body = Body::Text { name: "".into(), value: Value::word(&legend) };
        Panel { caption: Some("Columns".into()), body }
    })
}

/// The label of a numbered point of a graph, if the matrix has one list of them for both ways.
pub(super) fn town(point: Value, labels: Option<&Labels>) -> Value {
    let (Value::Int(number @ 1..), Some(Labels { side, top })) = (&point, labels) else {
        return point;
    };
    let names = if side.is_empty() { top } else { side };
    let name = names.get(*number as usize - 1).filter(|_| top.is_empty() || top == names);
    name.map_or(point, |name| Value::word(name))
}
