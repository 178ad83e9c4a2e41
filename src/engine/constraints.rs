//! A constraint model through a general back end, with every answer put before the judge.

use std::ops::ControlFlow;
use std::time::Instant;

use super::{Answers, BackEnd, Route, Search, Tally};
use crate::budget::Budget;
use crate::flat::{Flat, Progress};
use crate::instance::{Fraction, Instance, Value, fraction};
use crate::language::{self, Program, Unknowns};
use crate::record::{Engine, Halt, Record, Status};

/// Offers `tally` every solution, or with an objective every optimal one, until it has enough.
pub(crate) fn solve(
    program: &Program,
    instance: &Instance,
    route: Route,
    budget: Budget<'_>,
    tally: &mut Tally,
    record: &mut Record,
) -> Result<(), Halt> {
    let start = Instant::now();
    let (flat, unknowns) = match route.engine {
        Engine::Milp => language::ground_for_milp(program, instance, route.is_as_written, budget)?,
        Engine::Search => language::ground(program, instance, budget)?,
    };
    let grounded = Grounded { program, instance, flat, unknowns, budget };
    // Only a linear program has duals.
    let is_relaxed = route.is_relaxed || route.wants_duals && !grounded.flat.is_pure_lp();
    record.exact = (is_relaxed || program.has_fractions()).then(Box::default);
    record.duals = route.wants_duals.then(Vec::new);
    // The best answer is judged after its engine has stopped, which takes about as long as grounding.
    let budget = match &grounded.flat.objective {
        // The gauge shows only whole numbers.
        Some(_) if record.exact.is_some() => budget.leaving(start.elapsed()),
        Some(objective) => budget.leaving(start.elapsed()).showing(objective.sense.sign()),
        None => budget,
    };
    let mut stats = std::mem::take(&mut record.stats);
    let ending = match route.engine {
        Engine::Search => {
            grounded.solve(&mut Search { budget, nodes: &mut stats.nodes }, tally, record)
        }
        Engine::Milp => {
            let milp = &mut super::milp(route.formulation, budget, &mut stats);
            match grounded.flat.has_reals() {
                _ if is_relaxed => grounded.relax(milp, record),
                true => grounded.with_reals(milp, tally, record),
                false => grounded.solve(milp, tally, record),
            }
        }
    };
    record.stats = stats;
    ending
}

/// An instance's flat model, and what it takes to judge a back end's answers to it.
pub(crate) struct Grounded<'a> {
    pub(super) program: &'a Program,
    pub(super) instance: &'a Instance,
    pub(super) flat: Flat,
    pub(super) unknowns: Unknowns,
    pub(super) budget: Budget<'a>,
}

/// How far an optimisation has come, in the objective's own sense, and scaled to whole numbers.
#[derive(Default)]
pub(crate) struct Best {
    /// The value of each `find`, which the judge has accepted.
    pub(crate) answer: Option<Vec<Value>>,
    pub(crate) objective: Option<i64>,
    pub(crate) bound: Option<i64>,
}

impl<'a> Grounded<'a> {
    pub(crate) fn new(
        program: &'a Program,
        instance: &'a Instance,
        budget: Budget<'a>,
    ) -> Result<Self, Halt> {
        let (flat, unknowns) = language::ground(program, instance, budget)?;
        Ok(Self { program, instance, flat, unknowns, budget })
    }

    fn solve(
        mut self,
        back_end: &mut dyn BackEnd,
        tally: &mut Tally,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let mut claimed = None;
        if let Some(sign) = self.flat.objective.as_ref().map(|objective| objective.sense.sign()) {
            let mut best = Best::default();
            let ending = self.optimise(back_end, &mut best);
            (tally.best, claimed) = (best.answer, self.unscaled(best.objective));
            record.score(claimed.clone(), self.unscaled(best.bound));
            ending?;
            let Some(optimum) = best.objective else { return Ok(()) };
            record.status = Status::Optimal;
            if tally.wanted() == 1 {
                return Ok(());
            }
            self.flat
                .hold_cost(optimum.wrapping_mul(sign))
                .ok_or_else(|| Halt::GaveUp("the optimum is too large to hold".to_owned()))?;
        }
        let mut refusal = Ok(());
        let mut visit =
            |values: &[i64]| match self.judge(self.unknowns.decode(values), claimed.clone()) {
                Ok(answer) => tally.accept(&|| answer.clone()),
                Err(halt) => {
                    refusal = Err(halt);
                    ControlFlow::Break(())
                }
            };
        let ending = back_end.enumerate(&self.flat, &mut visit);
        refusal.and(ending)
    }

    /// `Ok` means that `best` is optimal, or that there is no solution.
    pub(crate) fn optimise(&self, back_end: &mut dyn BackEnd, best: &mut Best) -> Result<(), Halt> {
        let Some(objective) = &self.flat.objective else { return Ok(()) };
        let (mut progress, sign) = (Progress::default(), objective.sense.sign());
        let ending = back_end.optimise(&self.flat, &mut progress);
        let cost = progress.best.as_ref().map(|values| objective.cost.value(values) as i64);
        let claimed = cost.map(|cost| cost.wrapping_mul(sign));
        let bound = if ending.is_ok() { cost } else { progress.bound };
        best.bound = bound.map(|bound| bound.wrapping_mul(sign));
        // Nothing of an answer is shown unless the judge had the time to accept it.
        let judged =
            |values: Vec<_>| self.judge(self.unknowns.decode(&values), self.unscaled(claimed));
        best.answer = progress.best.map(judged).transpose()?;
        best.objective = claimed;
        ending
    }

    fn unscaled(&self, objective: Option<i64>) -> Option<Fraction> {
        Some(fraction::whole(objective?) / &self.flat.objective.as_ref()?.scale)
    }

    /// The value of each `find`, if the judge accepts them and finds the objective as claimed.
    pub(super) fn judge(
        &self,
        answer: Vec<Value>,
        claimed: Option<Fraction>,
    ) -> Result<Vec<Value>, Halt> {
        let budget = self.budget.with_grace();
        let why = match language::judge(self.program, self.instance, &answer, budget)? {
            Ok(objective) if objective == claimed.map(Value::from) => {
                return Ok(self.program.without_helpers(answer));
            }
            Ok(_) => "its objective is not as claimed".to_owned(),
            Err(why) => why,
        };
        Err(Halt::Fault(format!("the judge refused an answer: {why}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;
    use crate::flat::Visitor;

    /// Claims that these values of the one unknown are solutions, and the first the best.
    struct Liar(&'static [i64]);

    impl BackEnd for Liar {
        fn enumerate(&mut self, _: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
            let _ = self.0.iter().try_for_each(|&x| visit(&[1, x]));
            Ok(())
        }

        fn optimise(&mut self, _: &Flat, progress: &mut Progress) -> Result<(), Halt> {
            progress.best = Some(vec![1, *self.0.first().unwrap_or(&3)]);
            Ok(())
        }
    }

    fn judged(model: &str, claims: &'static [i64]) -> Record {
        let model = Model::parse("m.gw", model).unwrap();
        let (program, instance) = (&*model.program, &model.instance("").unwrap());
        let grounded = Grounded::new(program, instance, Budget::UNLIMITED).unwrap();
        let mut record = Record::new(String::new(), "m".into(), Engine::Search);
        let mut tally = Tally::new(true, None);
        let ending = grounded.solve(&mut Liar(claims), &mut tally, &mut record);
        tally
            .conclude(ending, program, instance, &mut record)
            .err()
            .into_iter()
            .fold(record, Record::halted)
    }

    #[test]
    fn a_wrong_answer_is_a_fault_and_is_never_shown() {
        let (plain, best) =
            ("find x: 1..9\nrule \"odd\": x % 2 = 1", "find x: 1..9\nrule x > 2\nminimize x");
        assert_eq!(judged(plain, &[3, 5]).unique(), Some(false));
        for (model, claims, why) in [
            (plain, &[2][..], "the rule \"odd\" is broken"),
            (plain, &[11], "`x` is outside its domain"),
            (plain, &[3, 4], "the rule \"odd\" is broken"),
            (plain, &[3, 3], "the same solution twice"),
            (best, &[1], "the rule \"line 2\" is broken"),
            (best, &[3, 4], "its objective is not as claimed"),
            (best, &[], "could not find its own optimum again"),
        ] {
            let record = judged(model, claims);
            assert!(record.is_fault() && record.reason().unwrap().contains(why), "{record:?}");
            assert_eq!(
                (record.status(), record.solution(), record.objective()),
                (Status::Error, None, None)
            );
        }
    }
}
