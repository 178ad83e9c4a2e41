//! A line of a results file, read back.

use std::num::NonZeroU64;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Digest, Shard, Stamp, StoppedBy, VERSION};

/// A record, an audit, or a comparison with its `runs`. Fields that are not named here are passed over.
#[derive(Debug, Deserialize)]
pub(crate) struct Stored<'a> {
    pub(crate) id: String,
    pub(crate) index: NonZeroU64,
    run: Option<String>,
    shard: Option<Shard>,
    total: Option<u64>,
    pub(crate) verdict: Option<String>,
    #[serde(default, borrow)]
    runs: Vec<Stored<'a>>,
    #[serde(default)]
    pub(crate) model: String,
    pub(crate) model_hash: Option<String>,
    #[serde(default)]
    pub(crate) engine: String,
    #[serde(default)]
    pub(crate) status: String,
    pub(crate) reason: Option<String>,
    stopped_by: Option<String>,
    pub(crate) objective: Option<&'a RawValue>,
    pub(crate) bound: Option<f64>,
    pub(crate) unique: Option<bool>,
    pub(crate) count: Option<u64>,
    pub(crate) complete: Option<bool>,
    pub(crate) solution: Option<&'a RawValue>,
    pub(crate) text: Option<&'a RawValue>,
    pub(crate) set: Option<&'a RawValue>,
    key: Option<String>,
    key_reason: Option<String>,
    #[serde(default)]
    pub(crate) stats: StoredStats,
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct StoredStats {
    pub(crate) seconds: Option<f64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) formulation: Option<String>,
    pub(crate) presolve: Option<bool>,
    pub(crate) rows: Option<u64>,
    pub(crate) columns: Option<u64>,
    pub(crate) lp_bound: Option<f64>,
    pub(crate) narrowed: Option<bool>,
}

impl<'a> Stored<'a> {
    /// The line, or why it is no result.
    pub(crate) fn parse(line: &'a [u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let no_result = |error: serde_json::Error| {
            let why = error.to_string();
            format!("this line is not a result: {}", why.split(" at line").next().unwrap_or(&why))
        };
        match serde_json::from_slice(line).map_err(no_result)? {
            Versioned { version: VERSION } => {}
            Versioned { version } => {
                return Err(format!(
                    "this result has format {version}, and only {VERSION} is known"
                ));
            }
        }
        let stored: Self = serde_json::from_slice(line).map_err(no_result)?;
        match stored.runs().iter().all(|run| !run.status.is_empty()) {
            true => Ok(stored),
            false => Err("this line is not a result: it has no `status`".to_owned()),
        }
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        Some(Stamp { run: self.run.clone()?, shard: self.shard?, total: self.total? })
    }

    /// A hash of what makes two results be of one instance: its id, model, text and settings.
    pub(crate) fn instance(&self) -> u128 {
        let Self { id, model, model_hash, text, set, .. } = &self.runs()[0];
        let [text, set] = [text, set].map(|raw| raw.map_or("", RawValue::get));
        let mut digest = Digest::default();
        [id, model_hash.as_ref().unwrap_or(model), text, set]
            .iter()
            .for_each(|part| digest.feed(part));
        digest.wide()
    }

    /// Itself, unless it is a comparison.
    pub(crate) fn runs(&self) -> &[Self] {
        if self.runs.is_empty() { std::slice::from_ref(self) } else { &self.runs }
    }

    fn was_stopped_by(&self, cause: StoppedBy) -> bool {
        self.runs().iter().any(|run| run.stopped_by.as_deref() == Some(cause.name()))
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.was_stopped_by(StoppedBy::Interrupt)
    }

    pub(crate) fn is_wrong(&self) -> bool {
        self.verdict.as_deref() == Some("disagree") || self.was_stopped_by(StoppedBy::Fault)
    }

    pub(crate) fn is_error(&self) -> bool {
        let is_key_unread = self.key.is_none() && self.key_reason.is_some();
        is_key_unread || self.runs().iter().any(|run| run.status == "error")
    }

    /// Whether a limit left a question open.
    pub(crate) fn is_open(&self) -> bool {
        let is_open = |run: &Self| match &*run.status {
            "error" => false,
            status => status == "unknown" || run.stopped_by.is_some(),
        };
        self.runs().iter().any(is_open)
    }

    /// Whether `check` would find fault with the puzzle or its key.
    pub(crate) fn is_flawed(&self) -> bool {
        self.status == "infeasible"
            || self.unique == Some(false)
            || self.key.as_deref() == Some("differs")
    }
}
