//! `runs`: the lengths of the unbroken runs of true.

use itertools::Itertools;

use super::{Grounded, Grounder, Symbol};
use crate::flat::Lit;
use crate::instance::Value;
use crate::language::program::Op;

impl Grounder<'_> {
    /// Goes along the line with the length of the run so far, and lists it wherever a run may end.
    pub(super) fn runs(&mut self, truths: &Symbol) -> Grounded {
        let [zero, one] = [0, 1].map(|number| Symbol::from(Value::Int(number)));
        if let Symbol::Known(truths) = truths {
            let runs = truths.members().split(|truth| truth.int() == 0).filter(|it| !it.is_empty());
            return Ok(Value::List(runs.map(|run| Value::Int(run.len() as i64)).collect()).into());
        }
        let (mut runs, mut length, mut is_in_run) = (Vec::new(), zero.clone(), Lit::FALSE);
        for (truth, present) in truths.members() {
            let holds = self.lit(&truth)?;
            let (goes_on, breaks) = (self.and([present, holds])?, self.and([present, !holds])?);
            runs.push((length.clone(), self.and([is_in_run, breaks])?));
            let longer = self.arithmetic(Op::Add, &length, &one)?;
            length =
                self.merge(vec![(longer, goes_on), (zero.clone(), breaks), (length, !present)])?;
            let stays = self.and([is_in_run, !present])?;
            is_in_run = self.or([goes_on, stays])?;
        }
        runs.push((length, is_in_run));
        Ok(Symbol::list(runs, false))
    }

    /// Makes the runs have these lengths, under the guards in force.
    ///
    /// With every run as early as it can be, the line has some *slack* left at its end. Each run is
    /// shifted by part of that slack, and by no less than the run before it. A flag for each run and
    /// shift says that it is shifted at most so far, so that all the rest is clauses.
    pub(super) fn require_runs(&mut self, truths: &Symbol, lengths: &[Value]) -> Grounded<()> {
        let line: Vec<_> = truths.members().map(|(truth, _)| self.lit(&truth)).try_collect()?;
        let (mut runs, mut packed) = (Vec::new(), 0);
        for length in lengths.iter().map(Value::int) {
            if !(1..=line.len() as i64 - packed).contains(&length) {
                return self.require([]);
            }
            runs.push(Run { earliest: packed, length, at_most: Vec::new() });
            packed += length + 1;
        }
        let slack = line.len() as i64 + 1 - packed;
        for run in &mut runs {
            run.at_most = (0..slack).map(|_| self.new_lit()).try_collect()?;
            run.at_most.iter().tuple_windows().try_for_each(|(&a, &b)| self.clause([!a, b]))?;
        }
        for (run, next) in runs.iter().tuple_windows() {
            run.at_most.iter().zip(&next.at_most).try_for_each(|(&a, &b)| self.clause([a, !b]))?;
        }
        for (at, &is_true) in (0..).zip(&line) {
            let mut is_past_last = Lit::TRUE;
            for run in &runs {
                let (has_begun, has_ended) = (run.starts_by(at), run.starts_by(at - run.length));
                self.require([!has_begun, has_ended, is_true])?;
                self.require([!is_past_last, has_begun, !is_true])?;
                is_past_last = has_ended;
            }
            self.require([!is_past_last, !is_true])?;
        }
        Ok(())
    }
}

struct Run {
    /// Its first position if it is not shifted, from 0.
    earliest: i64,
    length: i64,
    /// For each shift but the greatest, that it is shifted no further.
    at_most: Vec<Lit>,
}

impl Run {
    fn starts_by(&self, position: i64) -> Lit {
        let flag = |shift| self.at_most.get(shift).copied().unwrap_or(Lit::TRUE);
        usize::try_from(position - self.earliest).map_or(Lit::FALSE, flag)
    }
}
