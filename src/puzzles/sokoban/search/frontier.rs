//! The nodes that wait to be expanded, lowest priority first.
//!
//! Priorities are small whole numbers, so each has a bucket. Among equals the newest comes first,
//! which runs straight to the goal where the bound is exact.

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Frontier {
    buckets: BTreeMap<u32, Vec<u32>>,
    count: usize,
}

impl Frontier {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn push(&mut self, priority: u32, node: u32) {
        self.buckets.entry(priority).or_default().push(node);
        self.count += 1;
    }

    pub(super) fn lowest(&self) -> Option<u32> {
        self.buckets.keys().next().copied()
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        let mut bucket = self.buckets.first_entry()?;
        let node = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.count -= 1;
        node
    }
}
