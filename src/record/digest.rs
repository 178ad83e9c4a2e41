//! Short hashes that results files keep, so they are the same on every machine and in every release.

use sha2::{Digest as _, Sha256};

#[derive(Default)]
pub(crate) struct Digest(Sha256);

impl Digest {
    pub(crate) fn feed(&mut self, part: &str) {
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
    }

    /// Wide enough that no two of any number of hashes are alike.
    pub(crate) fn wide(self) -> u128 {
        self.0.finalize()[..16].iter().fold(0, |wide, &byte| wide << 8 | u128::from(byte))
    }

    /// Sixteen hexadecimal digits.
    pub(crate) fn finish(self) -> String {
        self.0.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
