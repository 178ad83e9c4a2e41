//! An inequality as clauses.
//!
//! The terms are added in a balanced tree. Each node has a flag for each total that its terms can
//! reach, which is forced once they reach it, and totals above the limit are forbidden. Unit
//! propagation then infers all that the inequality's propagator would. A total needs no flag if it
//! is so low that the remaining terms could not take it past the limit.

use std::collections::BTreeMap;

use super::fact::Fact;
use super::inequality::{Inequality, Term};

/// An inequality that needs more clauses than this is better left to a propagator.
const MOST_CLAUSES: usize = 2_000_000;
const MOST_CLAUSES_A_FACT: usize = 300;

pub(super) trait Clauses {
    fn flag(&mut self) -> Fact;
    fn clause(&mut self, facts: &[Fact]);
}

/// Totals above zero, each with a fact that holds when the terms reach it.
type Totals = Vec<(i64, Fact)>;

struct Discard;

impl Clauses for Discard {
    fn flag(&mut self) -> Fact {
        Fact::TRUE
    }

    fn clause(&mut self, _: &[Fact]) {}
}

pub(super) fn fits(inequality: &Inequality) -> bool {
    try_write(&mut Discard, inequality, MOST_CLAUSES.min(MOST_CLAUSES_A_FACT * inequality.size()))
        .is_some()
}

/// The inequality must be on flags alone.
pub(super) fn write(out: &mut impl Clauses, inequality: &Inequality) {
    try_write(out, inequality, usize::MAX).expect("only a wide variable has no clauses");
}

fn try_write(out: &mut impl Clauses, inequality: &Inequality, allowance: usize) -> Option<()> {
    let Inequality { guard, ref terms, limit, .. } = *inequality;
    Tree { out, guard, limit, allowance }.totals(terms, limit).map(drop)
}

struct Tree<'a, C> {
    out: &'a mut C,
    guard: Fact,
    limit: i64,
    /// The clauses that may still be written.
    allowance: usize,
}

impl<C: Clauses> Tree<'_, C> {
    /// The totals of these terms that are above `harmless`, and within the limit.
    fn totals(&mut self, terms: &[(i64, Term)], harmless: i64) -> Option<Totals> {
        if let [(_, term)] = terms {
            let mut totals = self.ladder(term)?;
            for (_, too_much) in totals.extract_if(.., |total| total.0 > self.limit) {
                self.out.clause(&[!self.guard, !too_much]);
            }
            totals.retain(|total| total.0 > harmless);
            return Some(totals);
        }
        if terms.is_empty() {
            return Some(Vec::new());
        }
        let greatest = |terms: &[(i64, Term)]| terms.iter().map(|term| term.0).sum::<i64>();
        let (left, right) = terms.split_at(terms.len() / 2);
        let [mut left, mut right] = [
            self.totals(left, harmless - greatest(right))?,
            self.totals(right, harmless - greatest(left))?,
        ];
        left.insert(0, (0, Fact::TRUE));
        right.insert(0, (0, Fact::TRUE));
        self.allowance = self.allowance.checked_sub(left.len() * right.len())?;
        let mut totals = BTreeMap::new();
        for &(a, has_a) in &left {
            for &(b, has_b) in right.iter().filter(|(b, _)| a + b > harmless.max(0)) {
                let outcome = match a + b {
                    total if total > self.limit => !self.guard,
                    total => *totals.entry(total).or_insert_with(|| self.out.flag()),
                };
                self.out.clause(&[!has_a, !has_b, outcome]);
            }
        }
        Some(totals.into_iter().collect())
    }

    /// A table's weight is reached as soon as the lighter entries are ruled out.
    fn ladder(&mut self, term: &Term) -> Option<Totals> {
        match term {
            Term::Flag(weight, fact) => Some(vec![(*weight, *fact)]),
            Term::Table(entries) => {
                let (mut totals, mut reached) = (Vec::new(), Fact::TRUE);
                for pair in entries.windows(2) {
                    let ([(_, lighter), (weight, this)], next) =
                        ([pair[0], pair[1]], self.out.flag());
                    self.out.clause(&[!reached, lighter, next]);
                    self.out.clause(&[!this, next]);
                    self.out.clause(&[!next, reached]);
                    self.out.clause(&[!next, !lighter]);
                    totals.push((weight, next));
                    reached = next;
                }
                Some(totals)
            }
            Term::Rising(..) | Term::Falling(..) => None,
        }
    }
}
