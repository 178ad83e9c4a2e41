//! A figure in characters. Its panels stand one below another.

mod board;
mod charts;
mod lines;
mod spread;
mod token;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::aligned;
use crate::figure::{Body, Figure, Marker, Moment, Panel};
use crate::instance::Value;
use crate::puzzles::BuiltIn;
use crate::record::{Record, Solution};
use crate::words::printable;

/// A map that is wider than this gets a line for each key.
const LONGEST_LINE: usize = 72;

/// The record's solution, indented.
pub(super) fn solution(record: &Record) -> String {
    let text = record.solution.as_ref().map(|solution| answer(record, solution, &|_, _| None));
    let text = text.or_else(|| record.relaxed().map(relaxed));
    let mut indented = String::new();
    for line in text.iter().flat_map(|text| text.lines()) {
        indented.extend([
            if line.is_empty() { "" } else { "  " },
            printable(line).trim_end(),
            "\n",
        ]);
    }
    indented
}

/// The model's `show` does not apply, since these are not values of its unknowns.
fn relaxed(point: &Solution) -> String {
    let text = |name: &str, value: &Value| -> String {
        let Some(rows) = point.as_rows(value) else { return written(None, name, value) };
        let entry = |entry: Option<&Value>| entry.map_or_else(|| ".".to_owned(), shown);
        let rows: Vec<Vec<String>> = rows.iter().map(|row| row.map(entry).collect()).collect();
        let grid = aligned(&rows, |_| true);
        format!("{name}:\n{}", grid.lines().map(|line| format!("  {line}\n")).join(""))
    };
    point.values.iter().map(|(name, value)| text(name, &value.legible())).collect()
}

pub(super) fn answer(record: &Record, solution: &Solution, marker: Marker<'_>) -> String {
    let Some(instance) = &record.instance else { return String::new() };
    let built_in =
        record.model_hash.is_none().then(|| BuiltIn::named(&record.model).ok()).flatten();
    match (built_in.and_then(|built_in| built_in.hooks.sketch), &solution.plan) {
        (Some(sketch), _) => sketch(instance, solution),
        (None, Some(plan)) => super::plan::steps(instance, plan),
        (None, None) => {
            let layers = record.layers(Moment::Answer(&solution.values));
            figure(&Figure::marked(instance, &layers, marker))
        }
    }
}

pub(super) fn figure(figure: &Figure) -> String {
    let panel = |Panel { caption, body }: &Panel| {
        let picture = match body {
            Body::Board(own) => board::draw(own),
            Body::Table { rows, chosen } => table(chosen.as_ref().unwrap_or(rows)),
            Body::Graph(graph) => charts::graph(graph),
            Body::Schedule(schedule) => charts::gantt(schedule),
            Body::Text { name, value } => return written(caption.as_deref(), name, value),
        };
        match caption {
            Some(caption) => format!("{}:\n{picture}", printable(caption)),
            None => picture,
        }
    };
    figure.panels.iter().map(panel).collect()
}

fn shown(value: &Value) -> String {
    printable(&value.to_string())
}

fn written(caption: Option<&str>, name: &str, value: &Value) -> String {
    match (value, shown(value), caption) {
        (Value::Map(map), text, _) if text.width() > LONGEST_LINE => {
            let lines =
                map.iter().map(|(key, value)| format!("  {}: {}\n", shown(key), shown(value)));
            format!("{}:\n{}", caption.unwrap_or(name), lines.format(""))
        }
        (_, text, Some(caption)) => format!("{caption}: {text}\n"),
        (_, text, None) => format!("{name} = {text}\n"),
    }
}

fn table(rows: &[Value]) -> String {
    let rows = rows
        .iter()
        .filter_map(|row| if let Value::Row(row) = row { Some(row) } else { None })
        .collect_vec();
    let lines = rows.iter().map(|row| row.entries.iter().map(shown).collect());
    let lines = [rows[0].columns.to_vec()].into_iter().chain(lines).collect_vec();
    aligned(&lines, |column| matches!(rows[0].entries[column], Value::Int(_) | Value::Fraction(_)))
}
