//! Clause learning as in the textbook, with at-most-one groups beside the clauses.
//!
//! It is for a few hundred conflicts, so it never restarts and forgets nothing. The lists that belong
//! to a literal are linked through flat arrays, so a formula is loaded with a handful of allocations.

use std::mem::replace;
use std::ops::Range;

/// Twice a variable, and one more if it is negated.
pub(super) type Literal = usize;

const END: usize = usize::MAX;
/// Each conflict counts for this much more than the one before.
const GROWTH: f64 = 1.1;

#[derive(Clone, Copy)]
enum Reason {
    Given,
    Clause(usize),
    /// This literal holds, in a group of which at most one may.
    Rival(Literal),
}

/// Linked lists of the numbers 0, 1, 2, …, with one list for each literal.
struct Lists {
    first: Vec<usize>,
    next: Vec<usize>,
}

impl Lists {
    fn add_to(&mut self, literal: Literal) {
        let rest = replace(&mut self.first[literal], self.next.len());
        self.next.push(rest);
    }
}

pub(super) struct Learner {
    holds: Vec<bool>,
    /// By variable, how many decisions it came after, and why.
    origins: Vec<(usize, Reason)>,
    trail: Vec<Literal>,
    propagated: usize,
    /// Where each decision is on the trail.
    decisions: Vec<usize>,
    literals: Vec<Literal>,
    clauses: Vec<Range<usize>>,
    /// The first two literals of the clause `c` are watched, as `2 * c` and `2 * c + 1`.
    watches: Lists,
    /// The members of all groups, each with the range of its group.
    members: Vec<(Literal, Range<usize>)>,
    memberships: Lists,
    activity: Vec<f64>,
    /// The variables that have been in a conflict.
    active: Vec<usize>,
    /// No variable before this one is open.
    settled: usize,
    is_refuted: bool,
    pub(super) conflicts: u64,
}

impl Learner {
    pub(super) fn new(variables: usize) -> Self {
        let lists = || Lists { first: vec![END; 2 * variables], next: Vec::new() };
        Self {
            holds: vec![false; 2 * variables],
            origins: vec![(0, Reason::Given); variables],
            trail: Vec::with_capacity(variables),
            propagated: 0,
            decisions: Vec::new(),
            literals: Vec::new(),
            clauses: Vec::new(),
            watches: lists(),
            members: Vec::new(),
            memberships: lists(),
            activity: vec![0.0; variables],
            active: Vec::new(),
            settled: 0,
            is_refuted: false,
            conflicts: 0,
        }
    }

    /// Whether each variable is true.
    pub(super) fn values(&self) -> impl Iterator<Item = bool> {
        self.holds.iter().copied().step_by(2)
    }

    /// Only before the first solve.
    pub(super) fn at_most_one(&mut self, group: impl ExactSizeIterator<Item = Literal>) {
        let range = self.members.len()..self.members.len() + group.len();
        for literal in group {
            self.members.push((literal, range.clone()));
            self.memberships.add_to(literal);
        }
    }

    pub(super) fn require(&mut self, clause: impl Iterator<Item = Literal>) {
        self.undo_to(0);
        let start = self.literals.len();
        self.literals.extend(clause.filter(|&literal| !self.holds[literal ^ 1]));
        match self.literals[start..] {
            [] => self.is_refuted = true,
            [unit] => _ = self.assign(unit, Reason::Given),
            _ => _ = self.watch(start),
        }
    }

    /// Whether there is a solution, unless the conflicts so far come to `most` first.
    pub(super) fn solve(&mut self, most: u64) -> Option<bool> {
        while !self.is_refuted {
            match self.propagate() {
                Err(_) if self.decisions.is_empty() => self.is_refuted = true,
                Err(_) if self.conflicts >= most => return None,
                Err((literal, reason)) => self.learn(literal, reason),
                Ok(()) if self.trail.len() == self.origins.len() => return Some(true),
                Ok(()) => self.decide(),
            }
        }
        Some(false)
    }

    /// Makes a clause of the literals from `start` on.
    fn watch(&mut self, start: usize) -> Reason {
        self.clauses.push(start..self.literals.len());
        (start..start + 2).for_each(|at| self.watches.add_to(self.literals[at]));
        Reason::Clause(self.clauses.len() - 1)
    }

    /// Fails if the literal is false.
    #[inline]
    fn assign(&mut self, literal: Literal, reason: Reason) -> Result<(), (Literal, Reason)> {
        if self.holds[literal ^ 1] {
            return Err((literal, reason));
        } else if !self.holds[literal] {
            self.holds[literal] = true;
            self.origins[literal / 2] = (self.decisions.len(), reason);
            self.trail.push(literal);
        }
        Ok(())
    }

    fn undo_to(&mut self, level: usize) {
        if let Some(&length) = self.decisions.get(level) {
            self.trail.drain(length..).for_each(|literal| self.holds[literal] = false);
            self.decisions.truncate(level);
            (self.propagated, self.settled) = (length, 0);
        }
    }

    /// Sets the most active variable that is open. In a puzzle, true says far more than false.
    fn decide(&mut self) {
        let is_open = |variable: usize| !self.holds[2 * variable] && !self.holds[2 * variable + 1];
        let (mut best, mut most) = (None, 0.0);
        for &variable in &self.active {
            if self.activity[variable] > most && is_open(variable) {
                (best, most) = (Some(variable), self.activity[variable]);
            }
        }
        let best = best.unwrap_or_else(|| {
            self.settled += (self.settled..).take_while(|&variable| !is_open(variable)).count();
            self.settled
        });
        self.decisions.push(self.trail.len());
        _ = self.assign(2 * best, Reason::Given);
    }

    fn propagate(&mut self) -> Result<(), (Literal, Reason)> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut member = self.memberships.first[literal];
            while member != END {
                for rival in self.members[member].1.clone().filter(|&rival| rival != member) {
                    self.assign(self.members[rival].0 ^ 1, Reason::Rival(literal))?;
                }
                member = self.memberships.next[member];
            }
            self.move_watches(literal ^ 1)?;
        }
        Ok(())
    }

    /// Each clause that watches a false literal watches another, or else implies its last.
    fn move_watches(&mut self, literal: Literal) -> Result<(), (Literal, Reason)> {
        let (mut watch, mut outcome) = (replace(&mut self.watches.first[literal], END), Ok(()));
        while watch != END {
            let (clause, side) = (&mut self.literals[self.clauses[watch / 2].clone()], watch % 2);
            let (other, mut watched) = (clause[1 - side], literal);
            if outcome.is_ok() && !self.holds[other] {
                match (2..clause.len()).find(|&at| !self.holds[clause[at] ^ 1]) {
                    Some(at) => {
                        clause.swap(side, at);
                        watched = clause[side];
                    }
                    None => outcome = self.assign(other, Reason::Clause(watch / 2)),
                }
            }
            let Lists { first, next } = &mut self.watches;
            let rest = replace(&mut first[watched], watch);
            watch = replace(&mut next[watch], rest);
        }
        outcome
    }

    /// Learns the clause of the first unique implication point, and goes back to where it applies.
    fn learn(&mut self, failed: Literal, mut reason: Reason) {
        self.conflicts += 1;
        let (level, bump) = (self.decisions.len(), GROWTH.powi(self.conflicts as i32));
        let (mut seen, mut learnt, mut pending) = (vec![false; self.origins.len()], Vec::new(), 0);
        let mut earlier = self.trail.iter().rev();
        let point = loop {
            let causes = match &reason {
                Reason::Clause(clause) => &self.literals[self.clauses[*clause].clone()],
                Reason::Rival(rival) => &[rival ^ 1][..],
                Reason::Given => unreachable!("a decision is the last of its level to be resolved"),
            };
            for &cause in causes.iter().chain([&failed]) {
                if !replace(&mut seen[cause / 2], true) {
                    self.active.extend((self.activity[cause / 2] == 0.0).then_some(cause / 2));
                    self.activity[cause / 2] += bump;
                    match self.origins[cause / 2].0 {
                        0 => {}
                        own if own == level => pending += 1,
                        own => learnt.push((own, cause)),
                    }
                }
            }
            let &literal = earlier.find(|&&it| seen[it / 2]).expect("a conflict has a cause");
            (pending, reason) = (pending - 1, self.origins[literal / 2].1);
            if pending == 0 {
                break literal;
            }
        };
        learnt.sort_unstable_by(|one, other| other.cmp(one));
        self.undo_to(learnt.first().map_or(0, |&(level, _)| level));
        let start = self.literals.len();
        self.literals.extend([point ^ 1].into_iter().chain(learnt.iter().map(|&(_, cause)| cause)));
        let reason = if learnt.is_empty() { Reason::Given } else { self.watch(start) };
        _ = self.assign(point ^ 1, reason);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The literals of a clause or a group may repeat, or oppose each other.
    #[test]
    fn it_counts_the_solutions_that_brute_force_does() {
        let mut conflicts = 0;
        for mut rng in (0..1500).map(Rng::with_seed) {
            let variables = rng.usize(1..=10);
            let mut some = |most: usize, lengths: Range<usize>| -> Vec<Vec<Literal>> {
                let one = |_| {
                    (0..rng.usize(lengths.clone())).map(|_| rng.usize(..2 * variables)).collect()
                };
                (0..most).map(one).collect()
            };
            let (clauses, groups) = (some(2 * variables, 2..6), some(variables / 3, 2..5));
            let is_solution = |bits: &usize| {
                let holding = |list: &Vec<Literal>| {
                    list.iter().filter(|&it| (bits >> (it / 2) ^ it) & 1 == 1).count()
                };
                clauses.iter().all(|it| holding(it) > 0) && groups.iter().all(|it| holding(it) < 2)
            };
            let mut learner = Learner::new(variables);
            clauses.iter().for_each(|clause| learner.require(clause.iter().copied()));
            groups.iter().for_each(|group| learner.at_most_one(group.iter().copied()));
            let mut found = Vec::new();
            while learner.solve(u64::MAX) == Some(true) {
                let bits: usize =
                    learner.values().zip(0..).map(|(holds, at)| usize::from(holds) << at).sum();
                learner.require((0..variables).map(|it| 2 * it + (bits >> it & 1)));
                found.push(bits);
            }
            found.sort_unstable();
            assert_eq!(found, (0..1 << variables).filter(is_solution).collect::<Vec<_>>());
            conflicts += learner.conflicts;
        }
        assert!(conflicts > 1000, "{conflicts}");
    }
}
