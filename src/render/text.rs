//! Records as people read them.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Render, sketch};
use crate::error::Error;
use crate::record::{Audit, Comparison, Hint, Record, Status, abridged};
use crate::words::{counted, printable};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_full(f, &record(self), self.mistake())
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_full(f, &comparison(self), self.runs.iter().find_map(Record::mistake))
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_full(f, &self.text(), self.outcome().mistake.as_ref())
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.id), self.text.lines().map(printable).format("\n  "))
    }
}

/// The text, and then the mistake that the command line would send to standard error.
fn in_full(f: &mut fmt::Formatter<'_>, text: &str, mistake: Option<&Error>) -> fmt::Result {
    f.write_str(text.trim_end())?;
    mistake.map_or(Ok(()), |mistake| write!(f, "\n  {mistake}"))
}

pub(super) fn record(record: &Record) -> String {
    let mut text = format!("{}: {}", printable(&record.id), findings(record));
    if record.status != Status::Error {
        let nodes = counted(record.stats.nodes as usize, "node");
        text += &format!("  ({}, {nodes}, {})", record.route(), duration(record.stats.time));
    }
    // A mistake is shown in full on standard error.
    let reason = record.reason().filter(|_| record.mistake().is_none());
    text + "\n" + &notes(reason, std::slice::from_ref(record)) + &sketch::solution(record)
}

pub(super) fn comparison(comparison: &Comparison) -> String {
    let (id, runs) = (printable(comparison.id()), &comparison.runs);
    let heading = format!("{id}: {}\n", comparison.verdict.name());
    if runs[0].instance.is_none() {
        return heading;
    }
    let mistake = runs.iter().find_map(Record::mistake).filter(|_| comparison.conflict.is_none());
    let reason =
        comparison.reason().filter(|_| mistake.is_none()).or_else(|| runs[0].refutation.clone());
    let shown = runs.iter().find(|run| run.solution.is_some());
    heading + &notes(reason, runs) + &table(runs) + &shown.map(sketch::solution).unwrap_or_default()
}

/// The status, and whatever else is proved.
fn findings(record: &Record) -> String {
    let is_open = record.status == Status::Unknown;
    let count = record.count.filter(|_| record.solution.is_some() && !is_open).map(|count| {
        format!(
            "{}{}",
            if count.complete { "" } else { "at least " },
            counted(count.found as usize, "solution")
        )
    });
    let unique =
        record.unique.map(|unique| if unique { "unique" } else { "not unique" }.to_owned());
    let objective = record.objective_digits().map(|digits| {
        format!("{} {}", if is_open { "best" } else { "objective" }, abridged(&digits))
    });
    let bound = record.bound.filter(|_| is_open).map(|bound| format!("bound {bound}"));
    [Some(record.status.name().to_owned()), objective, bound, count.or(unique)]
        .into_iter()
        .flatten()
        .join(", ")
}

fn notes(reason: Option<String>, runs: &[Record]) -> String {
    let warnings = runs.iter().filter_map(|run| run.stats.milp.as_ref()?.warning.as_ref()).unique();
    let notes = reason.into_iter().chain(warnings.map(|warning| format!("warning: {warning}")));
    notes.map(|note| format!("  {}\n", printable(&note))).collect()
}

fn table(runs: &[Record]) -> String {
    let has_rivals = !runs.iter().map(|run| &run.model).all_equal();
    let row = |run: &Record| {
        let milp = run.stats.milp.as_ref();
        let figure = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
        vec![
            if has_rivals {
                format!("{} {}", printable(&run.model), run.route())
            } else {
                run.route()
            },
            findings(run),
            duration(run.stats.time),
            run.stats.nodes.to_string(),
            figure(milp.map(|milp| milp.rows.to_string())),
            figure(milp.map(|milp| milp.columns.to_string())),
            figure(milp.and_then(|milp| milp.lp_bound).map(|bound| format!("{bound:.2}"))),
        ]
    };
    let heading = ["engine", "status", "time", "nodes", "rows", "columns", "LP bound"]
        .map(String::from)
        .to_vec();
    let mut rows = [heading].into_iter().chain(runs.iter().map(row)).collect_vec();
    if runs.iter().all(|run| run.stats.milp.as_ref().is_none_or(|milp| milp.lp_bound.is_none())) {
        rows.iter_mut().for_each(|row| _ = row.pop());
    }
    aligned(&rows, |column| column >= 2).lines().map(|line| format!("  {line}\n")).collect()
}

/// Rows in columns. The columns that are `numeric` are set to the right.
pub(super) fn aligned(rows: &[Vec<String>], numeric: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = (0..rows.first().map_or(0, Vec::len)).map(width).collect_vec();
    let field = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if numeric(column) { format!("{padding}{text}") } else { format!("{text}{padding}") }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(field).join("  ").trim_end().to_owned() + "\n")
        .collect()
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        ..0.001 => format!("{} µs", time.as_micros()),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}
