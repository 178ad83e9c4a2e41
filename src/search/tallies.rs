//! What one constraint knows about a count that another can use.
//!
//! A sum tells `connected` how large its piece can be. A trail tells a sum over all its edges that
//! it could count points instead: "visit every town" is plain at once, whereas "use n roads" can
//! only be refuted by trying every way to leave a town out.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::fact::Fact;

/// How many of the facts hold, plus the offset.
#[derive(Clone)]
pub(super) struct Count {
    pub(super) facts: Vec<Fact>,
    pub(super) offset: i64,
}

impl Count {
    /// The facts of the result are open, and in ascending order.
    pub(super) fn of(facts: &[Fact], offset: i64) -> Self {
        let certain = facts.iter().filter(|&&fact| fact == Fact::TRUE).count() as i64;
        let mut open = facts.to_vec();
        open.retain(|fact| !fact.is_constant());
        open.sort_unstable();
        Self { facts: open, offset: offset + certain }
    }

    /// The count with its sign changed.
    fn negated(&self) -> Self {
        let opposites = self.facts.iter().map(|&fact| !fact).collect_vec();
        Self::of(&opposites, -self.offset - self.facts.len() as i64)
    }
}

#[derive(Default)]
pub(super) struct Tallies {
    limits: FxHashMap<Vec<Fact>, i64>,
    better: FxHashMap<Vec<Fact>, Count>,
}

impl Tallies {
    pub(super) fn note_at_most(&mut self, facts: &[Fact], most: i64) {
        let Count { facts, offset } = Count::of(facts, 0);
        let noted = self.limits.entry(facts).or_insert(i64::MAX);
        *noted = (most - offset).min(*noted);
    }

    /// The most of these facts that can hold, if that was noted.
    pub(super) fn most(&self, facts: &[Fact]) -> Option<i64> {
        let Count { facts, offset } = Count::of(facts, 0);
        Some(self.limits.get(&facts)? + offset)
    }

    pub(super) fn note_equal(&mut self, count: Count, better: Count) {
        for (count, better) in [(count.negated(), better.negated()), (count, better)] {
            self.better
                .insert(count.facts, Count { offset: better.offset - count.offset, ..better });
        }
    }

    /// The best way to say how many of these facts hold.
    pub(super) fn restate(&self, facts: &[Fact]) -> Count {
        let count = Count::of(facts, 0);
        match self.better.get(&count.facts).cloned() {
            Some(better) => Count { offset: better.offset + count.offset, ..better },
            None => count,
        }
    }
}
