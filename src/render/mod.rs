//! Records as text, JSON Lines and CSV.

mod audit;
mod csv;
mod draw;
mod generated;
mod json;
pub(crate) mod picture;
mod plan;
pub(crate) mod report;
mod sketch;
mod summary;
mod text;
mod view;

use serde::Serialize;

use csv::Fields;
pub use draw::{Drawing, Pages};
pub(crate) use generated::generated;
pub(crate) use json::json_line;
pub(crate) use summary::{Outcome, Summary};
pub use view::View;

use crate::record::{Comparison, Numbered, Record, Stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    /// Pictures and tables, for people
    Text,
    /// One JSON object a line
    Jsonl,
    /// One row for each run
    Csv,
}

/// The result for one instance.
pub(crate) trait Render: Sized {
    /// Whether a puzzle with no solution, or with several, counts against the exit status.
    const FINDS_FLAWS: bool = false;

    fn text(&self) -> String;

    fn json(&self, index: u64) -> impl Serialize;

    fn csv(&self, index: u64) -> Vec<Fields>;

    fn outcome(&self) -> Outcome;

    /// `index` is its place in the input. Only in a shard can the first have another than 1.
    fn render(&self, index: u64, is_first: bool, format: Format, stamp: Option<&Stamp>) -> Vec<u8> {
        match format {
            Format::Text if is_first => self.text().into_bytes(),
            Format::Text => format!("\n{}", self.text()).into_bytes(),
            Format::Csv => csv::write(self.csv(index), is_first),
            Format::Jsonl => match stamp {
                Some(stamp) => json_line(&stamp.on(self.json(index))),
                None => json_line(&self.json(index)),
            },
        }
    }
}

impl Render for Record {
    fn text(&self) -> String {
        text::record(self)
    }

    fn json(&self, index: u64) -> impl Serialize {
        Numbered(Some(index), self)
    }

    fn csv(&self, index: u64) -> Vec<Fields> {
        csv::record(self, index)
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.status.name(), std::slice::from_ref(self), false)
    }
}

impl Render for Comparison {
    fn text(&self) -> String {
        text::comparison(self)
    }

    fn json(&self, index: u64) -> impl Serialize {
        Numbered(Some(index), self)
    }

    fn csv(&self, index: u64) -> Vec<Fields> {
        csv::comparison(self, index)
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.verdict.name(), &self.runs, self.conflict.is_some())
    }
}
