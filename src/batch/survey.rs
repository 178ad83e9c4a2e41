//! What tells one run from another.

use std::borrow::Borrow;

use crate::input::Entry;
use crate::record::{Digest, Shard, Stamp};

/// Hashes the settings and every instance, those of other shards too, and counts them. Nothing of the
/// machine goes in, not even where the files are.
pub(crate) fn survey(
    settings: &[&str],
    entries: impl Iterator<Item: Borrow<Entry>>,
    shard: Shard,
) -> Stamp {
    let (mut digest, mut total) = (Digest::default(), 0);
    settings.iter().for_each(|setting| digest.feed(setting));
    for entry in entries {
        entry.borrow().identify(&mut |part| digest.feed(part));
        total += 1;
    }
    Stamp { run: digest.finish(), shard, total }
}
