//! A line of a results file, read back.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{FAULT, NO_CONFLICT, VERSION};
use crate::budget::Limit;

/// The I-th of N parts of an input: the instances I, I + N, I + 2N and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Shard {
    pub(crate) part: NonZeroU64,
    pub(crate) of: NonZeroU64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { part: NonZeroU64::MIN, of: NonZeroU64::MIN };

    /// The place in the whole input of its `nth` instance. Both count from 1.
    pub(crate) fn index(self, nth: u64) -> u64 {
        (nth - 1).saturating_mul(self.of.get()).saturating_add(self.part.get())
    }

    /// How many instances it has, if the input has `total`.
    pub(crate) fn size(self, total: u64) -> u64 {
        total.saturating_sub(self.part.get() - 1).div_ceil(self.of.get())
    }

    pub(crate) fn take<I: Iterator>(self, all: I) -> impl Iterator<Item = I::Item> {
        all.skip(self.part.get() as usize - 1).step_by(self.of.get() as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (part, of) = text.split_once('/').unwrap_or_default();
        match (part.parse(), of.parse()) {
            (Ok(part), Ok(of)) if part <= of => Ok(Self { part, of }),
            _ => Err("write it as I/N, with I from 1 to N"),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.of)
    }
}

/// What every line of a results file says of where it belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// A hash of the inputs and settings.
    pub(crate) run: String,
    pub(crate) shard: Shard,
    /// The instances of all the shards together.
    pub(crate) total: u64,
}

impl Stamp {
    /// Adds its fields to a line that holds a JSON object.
    pub(crate) fn press(&self, line: &mut Vec<u8>) {
        let Self { run, shard, total } = self;
        line.truncate(line.len() - "}\n".len());
        line.extend(
            format!(",\"run\":\"{run}\",\"shard\":\"{shard}\",\"total\":{total}}}\n").bytes(),
        );
    }
}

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
    #[serde(default)]
    pub(crate) engine: String,
    #[serde(default)]
    pub(crate) status: String,
    pub(crate) reason: Option<String>,
    pub(crate) objective: Option<&'a RawValue>,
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

    /// Itself, unless it is a comparison.
    pub(crate) fn runs(&self) -> &[Self] {
        if self.runs.is_empty() { std::slice::from_ref(self) } else { &self.runs }
    }

    fn any_reason(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.runs().iter().filter_map(|run| run.reason.as_deref()).any(is_it)
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.any_reason(|reason| reason == Limit::Interrupt.to_string())
    }

    pub(crate) fn is_wrong(&self) -> bool {
        self.verdict.as_deref() == Some("disagree")
            || self.any_reason(|reason| reason.ends_with(FAULT))
    }

    pub(crate) fn is_error(&self) -> bool {
        let is_key_unread = self.key.is_none() && self.key_reason.is_some();
        is_key_unread || self.runs().iter().any(|run| run.status == "error")
    }

    /// Whether a limit left a question open.
    pub(crate) fn is_open(&self) -> bool {
        let is_open = |run: &Self| match &*run.status {
            "error" => false,
            // `check` goes on from there, to name a conflict.
            "infeasible" => run.any_reason(|reason| {
                let is_limit = [Limit::Time, Limit::Memory, Limit::Interrupt]
                    .map(|limit| limit.to_string() == reason);
                is_limit.contains(&true) || reason.starts_with(NO_CONFLICT)
            }),
            status => status == "unknown" || run.reason.is_some(),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_any_input_exactly() {
        for (total, of) in itertools::iproduct!(0..12, 1..6) {
            let mut seen = Vec::new();
            for part in 1..=of {
                let shard: Shard = format!("{part}/{of}").parse().unwrap();
                let own: Vec<_> = shard.take(1..=total).collect();
                assert!((1..=shard.size(total)).map(|nth| shard.index(nth)).eq(own.clone()));
                seen.extend(own);
            }
            seen.sort_unstable();
            assert!(seen.into_iter().eq(1..=total));
        }
        for wrong in ["", "0/3", "4/3", "1/0", "1", "1/2/3", "-1/2"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
    }
}
