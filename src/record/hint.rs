//! The next step of a half-solved puzzle.

use serde::Serialize;

use super::{Clue, Inference, VERSION};

/// The easiest next step, or the entries that are wrong. It never holds the answer.
///
/// `{}` prints it as `gridwright hint` does, and it serializes as one line of `--format jsonl`.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    version: u32,
    pub(crate) id: String,
    /// Entries that no solution has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) wrong: Vec<Clue>,
    /// The last one writes a value, and any before it rule others out.
    pub(crate) steps: Vec<Inference>,
    pub(crate) text: String,
}

impl Hint {
    pub(crate) fn new(id: &str, wrong: Vec<Clue>, steps: Vec<Inference>, text: String) -> Self {
        Self { version: VERSION, id: id.to_owned(), wrong, steps, text }
    }

    /// What to tell the person who is solving, a sentence a line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the progress so far has a wrong entry.
    pub fn is_correction(&self) -> bool {
        !self.wrong.is_empty()
    }
}
