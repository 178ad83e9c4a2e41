//! Records as people read them.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Render, sketch};
use crate::error::Error;
use crate::instance::fraction;
use crate::record::{Audit, Comparison, Dual, Engine, Hint, Record, Status, abridged};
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
        if let Some(bound) =
            lp_bound(record).filter(|_| record.status != Status::Relaxed && record.duals.is_none())
        {
            text += &format!(", LP bound {bound}");
        }
        text += &format!("  ({}, {nodes}, {})", record.route(), duration(record.stats.time));
    }
    // A mistake is shown in full on standard error.
    let reason = record.reason().filter(|_| record.mistake().is_none());
    text + "\n"
        + &notes(reason, std::slice::from_ref(record))
        + &sketch::solution(record)
        + &duals(record)
}

fn duals(record: &Record) -> String {
    let row = |dual: &Dual| {
        let names = [dual.rule().to_owned(), dual.binding().join(", ")].map(|it| printable(&it));
        [names, [&dual.slack, &dual.dual].map(fraction::readable)].concat()
    };
    let heading = ["rule", "for", "slack", "dual"].map(String::from).to_vec();
    let rows = [heading].into_iter().chain(record.duals().iter().map(row)).collect_vec();
    let table = if rows.len() > 1 { aligned(&rows, |column| column >= 2) } else { String::new() };
    table.lines().map(|line| format!("  {line}\n")).collect()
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
    let mut firsts = runs.iter().unique_by(|run| &run.model);
    let alone = firsts.find(|run| run.engine == Engine::Milp).map(|run| {
        format!("search cannot take the real unknowns of {}, so only MILP ran on it", run.model)
    });
    heading
        + &notes(alone, &[])
        + &notes(reason, runs)
        + &table(runs)
        + &shown.map(sketch::solution).unwrap_or_default()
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
    let objective = record
        .objective_digits()
        .map(|digits| abridged(&digits))
        .or_else(|| record.objective_text());
    let objective =
        objective.map(|text| format!("{} {text}", if is_open { "best" } else { "objective" }));
    let bound = record.scores().bound.filter(|_| is_open);
    let bound = bound.map(|bound| format!("bound {}", fraction::readable(&bound)));
    [Some(record.status.name().to_owned()), objective, bound, count.or(unique)]
        .into_iter()
        .flatten()
        .join(", ")
}

/// With whether narrowing went into it.
fn lp_bound(record: &Record) -> Option<String> {
    let (bound, is_narrowed) = record.lp_bound().zip(record.narrowed())?;
    let places = if bound == 0.0 || bound.abs() >= 1.0 { 2 } else { 6 };
    Some(format!("{bound:.places$} {}", if is_narrowed { "narrowed" } else { "as written" }))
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
            figure(lp_bound(run)),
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
