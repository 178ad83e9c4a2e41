//! Unit propagation that remembers why each fact holds, so that a trial can be measured.
//!
//! Each clause watches two of its facts, as in Chaff (Moskewicz and others, 2001). Facts are followed up
//! in the order in which they were found, so the first contradiction is one of the nearest.

use std::ops::Range;

use super::super::fact::{Fact, Int, Knowledge, Test};
use super::super::solver::State;
use super::super::totalizer::Clauses;

/// A fact about a flag: twice its variable, and one more if the flag is clear.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u32);

impl Mark {
    fn of(fact: Fact) -> Self {
        Self(2 * fact.variable + u32::from(fact.test != Test::Above))
    }

    fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn flag(self) -> usize {
        self.0 as usize / 2
    }
}

/// The flags of some facts that cannot all hold.
pub(super) struct Contradiction(Vec<usize>);

#[derive(Default)]
pub(super) struct Pencil {
    /// The clauses, and after them the reasons that propagators have given.
    marks: Vec<Mark>,
    /// For each mark, the clauses that have it in one of their first two places.
    watches: Vec<Vec<Range<u32>>>,
    holds: Vec<bool>,
    /// For each flag that is known, its place on the trail and the clause that forced it.
    depths: Vec<usize>,
    reasons: Vec<Range<u32>>,
    trail: Vec<Mark>,
    /// So much of the trail has been followed up.
    followed: usize,
    /// Marks that are found, but not written until someone [writes](Self::write) them.
    is_withheld: Vec<bool>,
    withheld: Vec<Mark>,
    is_trying: bool,
    /// The clauses that it has looked at.
    pub(super) work: usize,
}

impl Pencil {
    pub(super) fn new(flags: usize) -> Self {
        let mut pencil = Self::default();
        (0..flags).for_each(|_| _ = pencil.flag());
        pencil.write(Fact::TRUE);
        pencil
    }

    /// Outside a trial, this fact will be [found](Self::take_found) and not written.
    pub(super) fn withhold(&mut self, fact: Fact) {
        self.is_withheld[Mark::of(fact).0 as usize] = true;
    }

    /// The withheld facts that have been forced since this was last asked.
    pub(super) fn take_found(&mut self) -> Vec<Fact> {
        let fact = |mark: Mark| {
            let set = Fact::flag(mark.flag() as u32);
            if mark == Mark::of(set) { set } else { !set }
        };
        self.withheld.drain(..).map(fact).collect()
    }

    /// Makes a fact true, unless it is known either way.
    pub(super) fn write(&mut self, fact: Fact) {
        if self.truth(fact).is_none() {
            self.set(Mark::of(fact), 0..0);
        }
    }

    pub(super) fn written(&self) -> usize {
        self.trail.len()
    }

    fn is(&self, mark: Mark) -> bool {
        self.holds[mark.0 as usize]
    }

    fn set(&mut self, mark: Mark, reason: Range<u32>) {
        self.holds[mark.0 as usize] = true;
        (self.depths[mark.flag()], self.reasons[mark.flag()]) = (self.trail.len(), reason);
        self.trail.push(mark);
    }

    fn force(&mut self, mark: Mark, reason: Range<u32>) -> Result<(), Contradiction> {
        if self.is(mark.opposite()) {
            return Err(Contradiction(self.flags_of(&reason).chain([mark.flag()]).collect()));
        } else if self.is(mark) {
        } else if self.is_withheld[mark.0 as usize] && !self.is_trying {
            self.withheld.push(mark);
        } else {
            self.set(mark, reason);
        }
        Ok(())
    }

    fn flags_of(&self, clause: &Range<u32>) -> impl Iterator<Item = usize> + use<'_> {
        self.marks[clause.start as usize..clause.end as usize].iter().map(|mark| mark.flag())
    }

    fn store(&mut self, facts: impl Iterator<Item = Fact>) -> Range<u32> {
        let start = self.marks.len() as u32;
        self.marks.extend(facts.map(Mark::of));
        start..self.marks.len() as u32
    }

    /// Follows up all that has been written.
    pub(super) fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(&mark) = self.trail.get(self.followed) {
            self.followed += 1;
            let (failed, mut ending) = (mark.opposite(), Ok(()));
            let mut watchers = std::mem::take(&mut self.watches[failed.0 as usize]);
            self.work += 1 + watchers.len();
            watchers.retain(|clause| {
                if ending.is_err() {
                    return true;
                }
                let (first, end) = (clause.start as usize, clause.end as usize);
                if self.marks[first] == failed {
                    self.marks.swap(first, first + 1);
                }
                if self.is(self.marks[first]) {
                    return true;
                }
                let other = (first + 2..end).find(|&at| !self.is(self.marks[at].opposite()));
                match other {
                    Some(other) => {
                        self.marks.swap(first + 1, other);
                        self.watches[self.marks[first + 1].0 as usize].push(clause.clone());
                    }
                    None => ending = self.force(self.marks[first], clause.clone()),
                }
                other.is_none()
            });
            self.watches[failed.0 as usize] = watchers;
            ending?;
        }
        Ok(())
    }

    /// Supposes the fact, lets `follow` draw the consequences, and rubs them out again. If they end in a
    /// contradiction, gives the flags of those that led to it.
    pub(super) fn trial(
        &mut self,
        fact: Fact,
        follow: impl FnOnce(&mut Self) -> Result<(), Contradiction>,
    ) -> Option<Vec<usize>> {
        let (start, stored) = (self.trail.len(), self.marks.len());
        self.is_trying = true;
        self.write(fact);
        let chain = follow(self).err().map(|Contradiction(mut waiting)| {
            let mut chain = Vec::new();
            while let Some(flag) = waiting.pop() {
                // A flag that has been visited is moved to before the trial.
                if self.depths[flag] >= start {
                    self.depths[flag] = 0;
                    chain.push(flag);
                    waiting.extend(self.flags_of(&self.reasons[flag]));
                }
            }
            chain
        });
        self.trail.drain(start..).for_each(|mark| self.holds[mark.0 as usize] = false);
        self.marks.truncate(stored);
        (self.followed, self.is_trying) = (start, false);
        chain
    }
}

/// All clauses come before any propagation, and they have a solution.
impl Clauses for Pencil {
    fn flag(&mut self) -> Fact {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.holds.extend([false; 2]);
        self.is_withheld.extend([false; 2]);
        self.depths.push(0);
        self.reasons.push(0..0);
        Fact::flag(self.depths.len() as u32 - 1)
    }

    fn clause(&mut self, facts: &[Fact]) {
        let mut facts = facts.to_vec();
        facts.sort_unstable();
        facts.dedup();
        facts.retain(|&fact| fact != Fact::FALSE);
        self.work += facts.len();
        // A clause of one fact is forced as soon as `TRUE` is followed up.
        facts.resize(facts.len().max(2), Fact::FALSE);
        if !facts.contains(&Fact::TRUE) {
            let clause = self.store(facts.iter().copied());
            for &fact in &facts[..2] {
                self.watches[Mark::of(fact).0 as usize].push(clause.clone());
            }
        }
    }
}

impl Knowledge for Pencil {
    fn truth(&self, fact: Fact) -> Option<bool> {
        let mark = Mark::of(fact);
        (self.is(mark) || self.is(mark.opposite())).then(|| self.is(mark))
    }

    fn bounds(&self, flag: Int) -> (i32, i32) {
        (self.holds(flag.at_least(1)).into(), (!self.fails(flag.at_least(1))).into())
    }
}

impl State for Pencil {
    type Conflict = Contradiction;

    fn depth(&self, fact: Fact) -> usize {
        self.depths[fact.variable as usize]
    }

    fn infer(&mut self, conclusions: &[Fact], reason: &[Fact]) -> Result<(), Contradiction> {
        let reason = self.store(reason.iter().copied());
        conclusions.iter().try_for_each(|&fact| self.force(Mark::of(fact), reason.clone()))
    }

    fn suggest(&mut self, _: Option<Fact>) {}

    fn conflict(&self, reason: &[Fact]) -> Contradiction {
        Contradiction(reason.iter().map(|fact| fact.variable as usize).collect())
    }
}
