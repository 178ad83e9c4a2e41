//! `disjoint`. Tasks that are sure to take place, with known lengths, go to the back ends whole. Any
//! others are kept apart two at a time.

use itertools::Itertools;

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Constraint, Linear, Lit, Relation, Task};

impl Grounder<'_> {
    pub(super) fn whole_disjoint(
        &mut self,
        starts: &Symbol,
        lengths: &Symbol,
    ) -> Grounded<Option<Constraint>> {
        let is_plain = |lengths: &_| {
            starts.has_known_length() && starts.capacity() == Symbol::capacity(lengths)
        };
        let Some(lengths) = Some(lengths).filter(|it| is_plain(it)).and_then(Symbol::known) else {
            return Ok(None);
        };
        let mut tasks = Vec::new();
        for ((start, _), length) in starts.members().zip(lengths.members()) {
            if length.int() > 0 {
                let start = self.linear(&start).and_then(|sum| self.variable(sum))?;
                tasks.push(Task { start, length: length.int() });
            }
        }
        Ok(tasks.iter().map(|task| task.start).all_unique().then_some(Constraint::Disjoint(tasks)))
    }

    /// Sums that are all at most zero just when no two tasks overlap.
    pub(super) fn no_overlaps(
        &mut self,
        starts: &Symbol,
        lengths: &Symbol,
    ) -> Grounded<Vec<Linear>> {
        let sizes = [self.size(starts)?, self.size(lengths)?];
        if let [Some(starts), Some(lengths)] = sizes.each_ref().map(Symbol::known)
            && starts != lengths
        {
            return Err(self.missing(|| format!("this has {starts} starts for {lengths} lengths")));
        }
        let are_as_many = self.equal(&sizes[0], &sizes[1])?;
        let mut sums = vec![self.some([are_as_many])?];
        // Two lists with the same filter pair up as they stand.
        let [starts, lengths] =
            match starts.members().map(|it| it.1).eq(lengths.members().map(|it| it.1)) {
                true => [starts, lengths].map(|list| list.members().collect_vec()),
                false => [self.packed(starts)?, self.packed(lengths)?],
            };
        let mut tasks = Vec::new();
        for ((start, is_there), (length, _)) in starts.iter().zip(&lengths) {
            let (start, length) = (self.linear(start)?, self.linear(length)?);
            let is_empty = self.relation(length.clone(), Relation::AtMostZero)?;
            let (end, takes_time) =
                (self.combine([(&start, 1), (&length, 1)])?, self.and([*is_there, !is_empty])?);
            tasks.extend((takes_time != Lit::FALSE).then_some((start, end, takes_time)));
        }
        for [a, b] in tasks.iter().array_combinations() {
            let mut precedes = |end, start| {
                self.combine([(end, 1), (start, -1)])
                    .and_then(|it| self.relation(it, Relation::AtMostZero))
            };
            let ways = [!a.2, !b.2, precedes(&a.1, &b.0)?, precedes(&b.1, &a.0)?];
            sums.push(self.some(ways)?);
        }
        Ok(sums)
    }
}
