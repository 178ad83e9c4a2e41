//! The propagator for "these terms, none below zero, add up to no more than a limit".
//!
//! The slack is the limit less the least that each term can still be. No term may rise by more
//! than the slack, and the reason is the facts that raised the others. Where fewer of those facts
//! are enough, the lightest are left out, so that the learnt clause applies more widely.

use std::cmp::Reverse;

use super::fact::{Fact, Int, Knowledge};
use super::solver::{Propagator, State};

/// A bound moves only by at least this fraction of its range. Otherwise `x < y` and `y < x` would
/// push each other through a billion values, one at a time, with no chance to stop.
const FINEST_STEP: i32 = 1024;

#[derive(Clone, Debug)]
pub(super) enum Term {
    /// This weight if the fact holds.
    Flag(i64, Fact),
    /// The weight of the one fact that holds. The weights ascend from zero.
    Table(Vec<(i64, Fact)>),
    /// This weight for each position from the start of the range.
    Rising(i64, Int),
    /// This weight for each position from the end of the range.
    Falling(i64, Int),
}

impl Term {
    pub(super) fn greatest(&self) -> i64 {
        match self {
            Self::Flag(weight, _) => *weight,
            Self::Table(entries) => entries.last().map_or(0, |entry| entry.0),
            Self::Rising(weight, int) | Self::Falling(weight, int) => weight * i64::from(int.last),
        }
    }

    fn least(&self, known: &impl Knowledge) -> i64 {
        match self {
            Self::Flag(weight, fact) => weight * i64::from(known.holds(*fact)),
            Self::Table(entries) => {
                entries.iter().find(|entry| !known.fails(entry.1)).map_or(self.greatest(), |e| e.0)
            }
            Self::Rising(weight, int) => weight * i64::from(known.bounds(*int).0),
            Self::Falling(weight, int) => weight * i64::from(int.last - known.bounds(*int).1),
        }
    }

    /// Adds the facts that together say that the term is at least `least`.
    fn at_least(&self, least: i64, facts: &mut Vec<Fact>) {
        let steps = |weight: i64| ((least - 1) / weight + 1) as i32;
        match self {
            Self::Flag(_, fact) => facts.push(*fact),
            Self::Table(entries) => {
                facts.extend(entries.iter().take_while(|entry| entry.0 < least).map(|e| !e.1));
            }
            Self::Rising(weight, int) => facts.push(int.at_least(steps(*weight))),
            Self::Falling(weight, int) => facts.push(int.at_most(int.last - steps(*weight))),
        }
    }

    /// Adds the news in "the term is at most `most`", and gives the least value that it rules out.
    fn at_most(&self, most: i64, known: &impl Knowledge, news: &mut Vec<Fact>) -> Option<i64> {
        match *self {
            Self::Flag(weight, fact) => known.truth(fact).is_none().then(|| {
                news.push(!fact);
                weight
            }),
            Self::Table(ref entries) => {
                let heavy = entries.iter().rev().take_while(|entry| entry.0 > most);
                heavy.filter(|entry| !known.fails(entry.1)).fold(None, |_, &(weight, fact)| {
                    news.push(!fact);
                    Some(weight)
                })
            }
            Self::Rising(weight, int) | Self::Falling(weight, int) => {
                let (steps, (low, high)) = ((most / weight) as i32, known.bounds(int));
                let (cut, bound) = match self {
                    Self::Rising(..) => (high - steps, int.at_most(steps)),
                    _ => (int.last - steps - low, int.at_least(int.last - steps)),
                };
                (cut > (high - low) / FINEST_STEP).then(|| {
                    news.push(bound);
                    weight * i64::from(steps + 1)
                })
            }
        }
    }
}

/// If the guard holds, the terms add up to at most the limit.
#[derive(Clone, Debug)]
pub(super) struct Inequality {
    pub(super) guard: Fact,
    /// Each with its greatest value, the heaviest first.
    pub(super) terms: Vec<(i64, Term)>,
    pub(super) limit: i64,
    /// The terms that are above zero, with their least values.
    raised: Vec<(usize, i64)>,
    reason: Vec<Fact>,
    news: Vec<Fact>,
}

impl Inequality {
    /// The limit must be at least zero, and the greatest values must add up within 64 bits.
    pub(super) fn new(guard: Fact, terms: Vec<Term>, limit: i64) -> Self {
        let mut terms: Vec<_> = terms.into_iter().map(|term| (term.greatest(), term)).collect();
        terms.sort_by_key(|&(greatest, _)| Reverse(greatest));
        Self { guard, terms, limit, raised: Vec::new(), reason: Vec::new(), news: Vec::new() }
    }

    /// How many facts it speaks of.
    pub(super) fn size(&self) -> usize {
        let size = |term: &Term| if let Term::Table(entries) = term { entries.len() } else { 1 };
        self.terms.iter().map(|(_, term)| size(term)).sum()
    }

    /// Says why the terms, but for one, are as high as they are, or at most `spare` lower.
    fn explain(&mut self, except: Option<usize>, mut spare: i64) {
        self.reason.clear();
        let mut heaviest = None;
        for &(term, least) in self.raised.iter().rev().filter(|entry| Some(entry.0) != except) {
            if least <= spare {
                spare -= least;
            } else if let Some((term, least)) = heaviest.replace((term, least)) {
                self.terms[term].1.at_least(least, &mut self.reason);
            }
        }
        if let Some((term, least)) = heaviest {
            self.terms[term].1.at_least(least - spare, &mut self.reason);
        }
    }

    fn conclude<S: State>(
        &mut self,
        state: &mut S,
        except: Option<usize>,
        spare: i64,
    ) -> Result<(), S::Conflict> {
        self.explain(except, spare);
        self.reason.push(self.guard);
        let outcome = state.infer(&self.news, &self.reason);
        self.news.clear();
        outcome
    }

    /// The terms that are still at zero share one reason. Each of the others needs its own.
    fn tighten<S: State>(&mut self, state: &mut S, slack: i64) -> Result<(), S::Conflict> {
        let heavy = self.terms.partition_point(|&(greatest, _)| greatest > slack);
        let mut raised = self.raised.iter().map(|entry| entry.0).peekable();
        let at_zero = (0..heavy).filter(|term| raised.next_if_eq(term).is_none());
        let cuts = at_zero.filter_map(|at| self.terms[at].1.at_most(slack, state, &mut self.news));
        if let Some(lightest) = cuts.min() {
            self.conclude(state, None, lightest - slack - 1)?;
        }
        for at in 0..self.raised.len() {
            let (term, least) = self.raised[at];
            let most = least + slack;
            if self.terms[term].0 > most
                && let Some(lightest) = self.terms[term].1.at_most(most, state, &mut self.news)
            {
                self.conclude(state, Some(term), lightest - most - 1)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Inequality {
    fn triggers(&self) -> Vec<Fact> {
        let mut triggers = vec![self.guard];
        self.terms.iter().for_each(|(greatest, term)| term.at_least(*greatest, &mut triggers));
        triggers
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        let is_active = state.truth(self.guard);
        if is_active == Some(false) {
            return Ok(());
        }
        let least = self.terms.iter().map(|(_, term)| term.least(state));
        self.raised.clear();
        self.raised.extend(least.enumerate().filter(|&(_, least)| least > 0));
        let slack = self.limit - self.raised.iter().map(|entry| entry.1).sum::<i64>();
        if slack < 0 {
            self.explain(None, -slack - 1);
            if is_active.is_none() {
                return state.infer(&[!self.guard], &self.reason);
            }
            self.reason.push(self.guard);
            return Err(state.conflict(&self.reason));
        }
        if is_active.is_some() { self.tighten(state, slack) } else { Ok(()) }
    }
}
