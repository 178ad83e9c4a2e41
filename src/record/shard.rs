//! Where a result belongs: its run, and its share of the input.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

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

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What every line of a results file says of where it belongs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Stamp {
    /// A hash of the inputs and settings.
    pub(crate) run: String,
    pub(crate) shard: Shard,
    /// The instances of all the shards together.
    pub(crate) total: u64,
}

impl Stamp {
    /// The fields of `result`, and then its own.
    pub(crate) fn on(&self, result: impl Serialize) -> impl Serialize {
        #[derive(Serialize)]
        struct Stamped<'a, T> {
            #[serde(flatten)]
            result: T,
            #[serde(flatten)]
            stamp: &'a Stamp,
            release: &'static str,
        }
        Stamped { result, stamp: self, release: env!("CARGO_PKG_VERSION") }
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
