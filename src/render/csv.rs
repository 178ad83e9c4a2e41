//! Records as CSV, one row for each run.

use super::json;
use crate::record::{Comparison, Record, VERSION};
use crate::words::printable_lines;

/// One row, with the name of each column.
pub(crate) type Fields = Vec<(&'static str, String)>;

pub(super) fn record(record: &Record, index: u64) -> Vec<Fields> {
    vec![[facts(record, index), work(record)].concat()]
}

pub(super) fn comparison(comparison: &Comparison, index: u64) -> Vec<Fields> {
    let row = |run: &Record| {
        let milp = run.stats.milp.as_ref();
        let own = vec![
            ("verdict", comparison.verdict.name().to_owned()),
            ("formulation", or_empty(milp.map(|milp| &milp.formulation))),
            ("presolve", or_empty(milp.map(|milp| !milp.without_presolve))),
            ("rows", or_empty(milp.map(|milp| milp.rows))),
            ("columns", or_empty(milp.map(|milp| milp.columns))),
            ("lp_bound", or_empty(milp.and_then(|milp| milp.lp_bound))),
        ];
        [facts(run, index), own, work(run)].concat()
    };
    comparison.runs.iter().map(row).collect()
}

pub(super) fn facts(record: &Record, index: u64) -> Fields {
    let decimal = |number: Option<f64>| Some(number?.to_string());
    vec![
        ("version", VERSION.to_string()),
        ("id", inert(&record.id)),
        ("index", index.to_string()),
        ("model", inert(&record.model)),
        ("engine", record.engine.name().to_owned()),
        ("status", record.status.name().to_owned()),
        ("reason", inert(&record.reason().unwrap_or_default())),
        ("objective", or_empty(record.objective_digits().or(decimal(record.objective_f64())))),
        ("bound", or_empty(record.bound.map(|it| it.to_string()).or(decimal(record.bound_f64())))),
        ("unique", or_empty(record.unique)),
        ("count", or_empty(record.count())),
        ("complete", or_empty(record.complete())),
        ("stopped_by", or_empty(record.stopped_by())),
    ]
}

pub(super) fn work(record: &Record) -> Fields {
    vec![
        ("seconds", format!("{:.6}", record.stats.time.as_secs_f64())),
        ("nodes", record.stats.nodes.to_string()),
        ("solution", or_empty(record.solution().or(record.relaxed()).map(as_json))),
    ]
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A value as JSON, in which a user's words are as inert as elsewhere.
pub(super) fn as_json(value: &impl serde::Serialize) -> String {
    printable_lines(&json::field(value))
}

/// A user's text, which a spreadsheet will not take for a formula, nor a terminal for a command.
pub(super) fn inert(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable_lines(text))
}

pub(super) fn write(rows: Vec<Vec<(&str, String)>>, with_header: bool) -> Vec<u8> {
    // The writer scans the rest of a field each time that its buffer fills.
    let longest = rows.iter().flatten().map(|(_, value)| value.len()).fold(512, usize::max);
    let mut writer = csv::WriterBuilder::new().buffer_capacity(longest).from_writer(Vec::new());
    for (at, row) in rows.into_iter().enumerate() {
        if with_header && at == 0 {
            writer.write_record(row.iter().map(|(name, _)| name)).expect("memory takes any row");
        }
        writer.write_record(row.iter().map(|(_, value)| value)).expect("memory takes any row");
    }
    writer.into_inner().expect("memory takes any row")
}
