//! Records as text, JSON Lines and CSV.

mod audit;
mod csv;
mod drawing;
pub(crate) mod picture;
mod generated;
mod plan;
mod summary;
mod text;

use serde::Serialize;

pub(crate) use generated::generated;
pub(crate) use summary::{Outcome, Summary};

use crate::record::{Comparison, Numbered, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
    fn text(&self) -> String;

    fn json(&self, index: u64) -> impl Serialize;

    /// With `index` 1 comes the header.
    fn csv(&self, index: u64) -> Vec<u8>;

    fn outcome(&self) -> Outcome;

    fn render(&self, index: u64, format: Format) -> Vec<u8> {
        match format {
            Format::Text if index == 1 => self.text().into_bytes(),
            Format::Text => format!("\n{}", self.text()).into_bytes(),
            Format::Csv => self.csv(index),
            Format::Jsonl => {
                let mut line = Vec::with_capacity(1024);
                serde_json::to_writer(&mut line, &self.json(index)).expect("every key is a string");
                line.push(b'\n');
                line
            }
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

    fn csv(&self, index: u64) -> Vec<u8> {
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

    fn csv(&self, index: u64) -> Vec<u8> {
        csv::comparison(self, index)
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.verdict.name(), &self.runs, self.conflict.is_some())
    }
}
