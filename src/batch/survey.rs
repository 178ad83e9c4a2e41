//! What tells one run from another.

use std::borrow::Borrow;

use sha2::{Digest, Sha256};

use crate::input::Entry;
use crate::record::{Shard, Stamp};

/// Hashes the settings and every instance, those of other shards too, and counts them. Nothing of the
/// machine goes in, not even where the files are.
pub(crate) fn survey(
    settings: &[&str],
    entries: impl Iterator<Item: Borrow<Entry>>,
    shard: Shard,
) -> Stamp {
    let mut hash = Sha256::new();
    let mut feed = |part: &str| {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    };
    settings.iter().for_each(|setting| feed(setting));
    let total =
        entries.map(|entry| entry.borrow().identify(&mut feed)).fold(0, |count, ()| count + 1);
    let run = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    Stamp { run, shard, total }
}
