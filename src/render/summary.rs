//! What a batch came to.

use std::fmt;

use itertools::Itertools;

use crate::error::Error;
use crate::record::{Record, Status, Stored};
use crate::words::counted;

/// What the summary and the exit status need to know of one instance.
pub(crate) struct Outcome {
    word: &'static str,
    unique: Option<bool>,
    pub(crate) mistake: Option<Error>,
    is_wrong: bool,
    is_open: bool,
    /// `check` found fault with the puzzle or its key.
    pub(super) is_flawed: bool,
    /// A limit came after a solution.
    is_half_done: bool,
}

impl Outcome {
    pub(super) fn of(word: &'static str, runs: &[Record], is_conflict: bool) -> Self {
        Self {
            word,
            unique: runs.iter().find_map(Record::unique).filter(|_| !is_conflict),
            mistake: runs.iter().find_map(Record::mistake).cloned(),
            is_wrong: is_conflict || runs.iter().any(Record::is_fault),
            is_open: runs.iter().any(Record::is_open),
            is_flawed: false,
            is_half_done: matches!(runs, [only] if only.is_open() && only.status != Status::Unknown),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Summary {
    /// How often each status or verdict came up, in order of first appearance.
    words: Vec<(&'static str, usize)>,
    unique: usize,
    not_unique: usize,
    half_done: usize,
    pub(crate) has_wrong: bool,
    pub(crate) has_mistake: bool,
    pub(crate) has_open: bool,
    pub(crate) has_flawed: bool,
}

impl Summary {
    pub(crate) fn add(&mut self, outcome: &Outcome) {
        match self.words.iter_mut().find(|(word, _)| *word == outcome.word) {
            Some((_, count)) => *count += 1,
            None => self.words.push((outcome.word, 1)),
        }
        self.unique += usize::from(outcome.unique == Some(true));
        self.not_unique += usize::from(outcome.unique == Some(false));
        self.half_done += usize::from(outcome.is_half_done);
        self.has_wrong |= outcome.is_wrong;
        self.has_mistake |= outcome.mistake.is_some();
        self.has_open |= outcome.is_open;
        self.has_flawed |= outcome.is_flawed;
    }

    /// A result from before a run was resumed counts toward the exit status alone.
    pub(crate) fn recall(&mut self, stored: &Stored<'_>, is_audit: bool) {
        self.has_wrong |= stored.is_wrong();
        self.has_mistake |= stored.is_error();
        self.has_open |= stored.is_open();
        self.has_flawed |= is_audit && stored.is_flawed();
    }

    pub(crate) fn total(&self) -> usize {
        self.words.iter().map(|(_, count)| count).sum()
    }

    /// Like `3 solved, 1 error; 3 unique`.
    pub(crate) fn counts(&self) -> String {
        let list = |parts: &[(&str, usize)]| {
            parts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(word, count)| format!("{count} {word}"))
                .join(", ")
        };
        let details = [
            ("unique", self.unique),
            ("not unique", self.not_unique),
            ("cut short by a limit", self.half_done),
        ];
        [list(&self.words), list(&details)].into_iter().filter(|part| !part.is_empty()).join("; ")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total() {
            0 => f.write_str("0 instances"),
            total => write!(f, "{}: {}", counted(total, "instance"), self.counts()),
        }
    }
}
