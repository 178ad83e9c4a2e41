//! What `check` finds out about one puzzle, beyond its solution.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::clue::places;
use super::{Clue, Numbered, Record, Status};
use crate::error::Error;
use crate::grid::Cell;
use crate::instance::{Instance, Value};

/// What an editor wants to know of one puzzle: the search's record, and the findings that follow from it.
///
/// `{}` prints it as `gridwright check` does. It serializes as one line of `--format jsonl`, which has
/// every finding.
#[derive(Clone, Debug)]
pub struct Audit {
    pub(crate) record: Record,
    /// Whether to write down the [`steps`](Findings::steps).
    pub(crate) explains: bool,
    /// Whether only a limit may leave a finding out, and no fixed amount of work.
    pub(crate) is_thorough: bool,
    pub(crate) findings: Findings,
}

/// Each is absent if it does not apply, or if a limit came first. The names are those of the JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Findings {
    /// Rules that cannot all hold, though without any one of them the rest can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) conflict: Option<Vec<RuleInstance>>,
    /// Rules that cannot all hold, where it was left open whether each is needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) core: Option<Vec<RuleInstance>>,
    /// The clues that, taken away alone, leave a solvable puzzle.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "places")]
    pub(crate) suspects: Option<Vec<Clue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mends: Option<Vec<Mend>>,

    /// The cells where the solution and its rival differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) differs: Option<Vec<Cell>>,
    /// The values that every solution has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forced: Option<Vec<Clue>>,
    /// Clues that would leave only the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) add: Option<Vec<Clue>>,

    /// The clues that, taken away alone, leave the puzzle unique.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "places")]
    pub(crate) spare: Option<Vec<Clue>>,
    #[serde(flatten)]
    pub(crate) rating: Option<Rating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<Vec<Inference>>,

    #[serde(flatten)]
    pub(crate) key: Option<Marking>,
}

/// One rule of a model, with values for its `for`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct RuleInstance {
    pub(crate) rule: String,
    /// The cells among those values.
    pub(crate) at: Vec<Cell>,
    /// The values as they are written, unless `at` says it all.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub(crate) binding: Option<String>,
    /// The values themselves, by which a clue that is in no cell is found.
    #[serde(skip)]
    pub(crate) values: Vec<Value>,
}

/// A value for a suspect with which the puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Mend {
    #[serde(flatten)]
    pub(crate) clue: Clue,
    pub(crate) unique: bool,
}

/// How hard a unique puzzle is.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Rating {
    pub(crate) grade: Grade,
    /// It orders the puzzles of one type.
    pub(crate) effort: u64,
}

/// How far up the ladder of deductions a solver must go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// Each value is forced by one rule
    Easy,
    /// Also short chains of reasoning
    Medium,
    /// Also long chains of reasoning
    Hard,
    /// Also trial and error
    Fiendish,
}

impl Grade {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }
}

/// One step of an explanation.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Inference {
    pub(crate) rung: &'static str,
    pub(crate) text: String,
    pub(crate) writes: Vec<Clue>,
    /// What it rules out.
    pub(crate) strikes: Vec<Clue>,
    /// The rules and the earlier values from which it follows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) rules: Vec<RuleInstance>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) known: Vec<Clue>,
}

/// A new puzzle, with its answer.
#[derive(Clone, Debug)]
pub struct Generated {
    pub(crate) puzzle: Instance,
    pub(crate) key: String,
    pub(crate) rating: Option<Rating>,
}

impl Generated {
    /// The puzzle, under its title.
    pub fn puzzle(&self) -> &Instance {
        &self.puzzle
    }

    /// Its answer, as it would be typed under `[Solution]`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its grade, as an audit gives it.
    pub fn grade(&self) -> Option<Grade> {
        Some(self.rating?.grade)
    }
}

/// The verdict on a key.
#[derive(Clone, Debug)]
pub(crate) enum Marking {
    Read {
        /// Whether the key is a solution, and with an objective one of the best.
        matches: bool,
        /// A sentence, such as the first rule that it breaks.
        reason: Option<String>,
        /// Further JSON fields, of the puzzle's own choosing.
        fields: Vec<(&'static str, serde_json::Value)>,
    },
    Unreadable(Error),
}

impl Marking {
    /// A key that matches, unless it has this fault.
    pub(crate) fn of(fault: Option<String>) -> Self {
        Self::Read { matches: fault.is_none(), reason: fault, fields: Vec::new() }
    }

    /// `matches` or `differs`, if the key could be read.
    pub(crate) fn word(&self) -> Option<&'static str> {
        let Self::Read { matches, .. } = self else { return None };
        Some(if *matches { "matches" } else { "differs" })
    }

    pub(crate) fn reason(&self) -> Option<String> {
        match self {
            Self::Read { reason, .. } => reason.clone(),
            Self::Unreadable(error) => Some(error.to_string()),
        }
    }
}

impl Audit {
    pub(crate) fn new(record: Record) -> Self {
        Self { record, explains: false, is_thorough: false, findings: Findings::default() }
    }

    /// What the search found: no solution, one, or several.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// How hard a person would find the puzzle, if it is unique and its model has grades.
    pub fn grade(&self) -> Option<Grade> {
        Some(self.findings.rating?.grade)
    }

    /// A number that orders the puzzles of one type by difficulty. It comes with the grade.
    pub fn effort(&self) -> Option<u64> {
        Some(self.findings.rating?.effort)
    }

    /// The clues that, taken away alone, leave a solvable puzzle. Each is `(row, column)`, from 1.
    pub fn suspects(&self) -> Option<Vec<(i64, i64)>> {
        self.findings.suspects.as_deref().map(coordinates)
    }

    /// The clues that, taken away alone, leave the puzzle unique.
    pub fn spare(&self) -> Option<Vec<(i64, i64)>> {
        self.findings.spare.as_deref().map(coordinates)
    }

    /// Whether the puzzle's key is a solution, if it has one that could be read.
    pub fn key_matches(&self) -> Option<bool> {
        let Some(Marking::Read { matches, .. }) = self.findings.key else { return None };
        Some(matches)
    }

    pub(crate) fn has_wrong_key(&self) -> bool {
        self.key_matches() == Some(false)
    }

    /// Whether an editor would hold the puzzle back: it has no solution, several, or a wrong key.
    pub fn is_flawed(&self) -> bool {
        let Record { status, unique, .. } = self.record;
        status == Status::Infeasible || unique == Some(false) || self.has_wrong_key()
    }

    /// One line of `check --format jsonl`.
    pub(crate) fn json(&self, index: Option<u64>) -> impl Serialize {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            record: Numbered<'a, Record>,
            #[serde(skip_serializing_if = "Option::is_none")]
            rival: Option<&'a super::Solution>,
            #[serde(flatten)]
            findings: &'a Findings,
        }
        let Self { record, findings, .. } = self;
        Line { record: Numbered(index, record), rival: record.rival.as_ref(), findings }
    }
}

fn coordinates(clues: &[Clue]) -> Vec<(i64, i64)> {
    clues.iter().filter_map(Clue::cell).map(|cell| (cell.row, cell.column)).dedup().collect()
}

impl RuleInstance {
    /// What the rule is applied to, in few words.
    pub(crate) fn place(&self, instance: &Instance) -> Option<String> {
        let part = |value: &Value| {
            let cell = |member: &Value| match member {
                Value::Pair(cell) if self.at.binary_search(cell).is_ok() => Some(*cell),
                _ => None,
            };
            let Value::Set(members) = value else { return value.to_string() };
            let cells = members.iter().map(cell).collect::<Option<Vec<_>>>();
            cells.and_then(|cells| area(&cells, instance)).unwrap_or_else(|| value.to_string())
        };
        match &self.binding {
            Some(_) if self.values.len() > 1 => {
                Some(format!("[{}]", self.values.iter().map(part).join(", ")))
            }
            Some(binding) => Some(binding.clone()),
            None => area(&self.at, instance),
        }
    }
}

/// A short name for these cells, which are in reading order.
fn area(cells: &[Cell], instance: &Instance) -> Option<String> {
    let (first, last, board) = (cells.first()?, cells.last()?, instance.board()?);
    let (tall, wide) = (last.row - first.row + 1, last.column - first.column + 1);
    let is_within = |cell: &Cell| (first.column..=last.column).contains(&cell.column);
    let is_block = cells.len() as i64 == tall * wide && cells.iter().all(is_within);
    Some(match cells.len() {
        1 => first.to_string(),
        2 => format!("{first} with {last}"),
        _ if is_block && (tall, wide) == (1, board.width() as i64) => format!("row {}", first.row),
        _ if is_block && (tall, wide) == (board.height() as i64, 1) => {
            format!("column {}", first.column)
        }
        _ if is_block => format!("{first} to {last}"),
        count => format!("the {count} cells from {first}"),
    })
}

impl Serialize for Audit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(None).serialize(serializer)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Marking {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.word().iter().try_for_each(|word| map.serialize_entry("key", word))?;
        self.reason().iter().try_for_each(|reason| map.serialize_entry("key_reason", reason))?;
        if let Self::Read { fields, .. } = self {
            fields.iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        }
        map.end()
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}
