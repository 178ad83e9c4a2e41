//! Any model through a general back end, with every answer put before the judge.

use std::ops::ControlFlow;
use std::time::Instant;

use super::Tally;
use crate::budget::Budget;
use crate::flat::{Flat, Progress, Visitor};
use crate::instance::{Instance, Value};
use crate::language::{self, Program, Unknowns};
use crate::milp::{Formulation, Milp};
use crate::puzzles::Answers;
use crate::record::{Halt, Record, Stats, Status};
use crate::search;

pub(super) trait BackEnd {
    /// Visits each solution once. `Ok` without a break means that there are no more.
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt>;

    /// `Ok` means that the best in `progress` is optimal, or that there is no solution.
    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt>;
}

impl BackEnd for Milp<'_> {
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        Milp::enumerate(self, flat, visit)
    }

    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        Milp::optimise(self, flat, progress)
    }
}

pub(super) struct Search<'a> {
    pub(super) budget: Budget<'a>,
    pub(super) nodes: &'a mut u64,
}

impl BackEnd for Search<'_> {
    fn enumerate(&mut self, flat: &Flat, visit: &mut Visitor<'_>) -> Result<(), Halt> {
        search::enumerate(flat, self.budget, self.nodes, visit)
    }

    fn optimise(&mut self, flat: &Flat, progress: &mut Progress) -> Result<(), Halt> {
        search::optimise(flat, self.budget, self.nodes, progress)
    }
}

pub(super) fn solve(
    program: &Program,
    instance: &Instance,
    formulation: Option<Formulation>,
    budget: Budget<'_>,
    tally: &mut Tally,
    record: &mut Record,
) -> Result<(), Halt> {
    let start = Instant::now();
    let (flat, unknowns) = language::ground(program, instance, budget)?;
    let judging = Judging { program, instance, unknowns, budget };
    // The best answer is judged after its engine has stopped, which takes about as long as grounding.
    let budget = if flat.objective.is_some() { budget.leaving(start.elapsed()) } else { budget };
    let mut stats = std::mem::take(&mut record.stats);
    let ending = match &mut stats {
        Stats { nodes, milp: Some(stats), .. } => {
            judging.solve(&mut Milp { formulation, budget, stats, nodes }, flat, tally, record)
        }
        Stats { nodes, .. } => judging.solve(&mut Search { budget, nodes }, flat, tally, record),
    };
    record.stats = stats;
    ending
}

/// What it takes to judge a back end's answers.
struct Judging<'a> {
    program: &'a Program,
    instance: &'a Instance,
    unknowns: Unknowns,
    budget: Budget<'a>,
}

impl Judging<'_> {
    fn solve(
        &self,
        back_end: &mut dyn BackEnd,
        mut flat: Flat,
        tally: &mut Tally,
        record: &mut Record,
    ) -> Result<(), Halt> {
        if flat.objective.is_some() {
            let Some(cost) = self.optimise(back_end, &flat, tally, record)? else { return Ok(()) };
            if tally.wanted() == 1 {
                return Ok(());
            }
            flat.hold_cost(cost)
                .ok_or_else(|| Halt::GaveUp("the optimum is too large to hold".to_owned()))?;
        }
        let mut refusal = Ok(());
        let ending =
            back_end.enumerate(&flat, &mut |values| match self.judge(values, record.objective) {
                Ok(answer) => tally.accept(&|| answer.clone()),
                Err(halt) => {
                    refusal = Err(halt);
                    ControlFlow::Break(())
                }
            });
        refusal.and(ending)
    }

    /// The least cost, unless there is no solution.
    fn optimise(
        &self,
        back_end: &mut dyn BackEnd,
        flat: &Flat,
        tally: &mut Tally,
        record: &mut Record,
    ) -> Result<Option<i64>, Halt> {
        let Some(objective) = &flat.objective else { return Ok(None) };
        let (mut progress, sign) = (Progress::default(), objective.sense.sign());
        let ending = back_end.optimise(flat, &mut progress);
        let cost = progress.best.as_ref().map(|values| objective.cost.value(values) as i64);
        let claimed = cost.map(|cost| cost.wrapping_mul(sign));
        let bound = if ending.is_ok() { cost } else { progress.bound };
        record.bound = bound.map(|bound| bound.wrapping_mul(sign));
        // Nothing of an answer is shown unless the judge had the time to accept it.
        tally.best = progress.best.map(|values| self.judge(&values, claimed)).transpose()?;
        record.objective = claimed;
        ending?;
        if cost.is_some() {
            record.status = Status::Optimal;
        }
        Ok(cost)
    }

    /// The value of each `find`, if the judge accepts them and finds the objective as claimed.
    fn judge(&self, values: &[i64], claimed: Option<i64>) -> Result<Vec<Value>, Halt> {
        let answer = self.unknowns.decode(values);
        let budget = self.budget.with_grace();
        let why = match language::judge(self.program, self.instance, &answer, budget)? {
            Ok(objective) if objective == claimed => return Ok(answer),
            Ok(_) => "its objective is not as claimed".to_owned(),
            Err(why) => why,
        };
        Err(Halt::Fault(format!("the judge refused an answer: {why}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Engine;
    use crate::{Model, Options};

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
        let (flat, unknowns) = language::ground(program, instance, Budget::UNLIMITED).unwrap();
        let mut record = Record::new(String::new(), "m".into(), Engine::Search);
        let mut tally = Tally::new(&Options::default().unique(true));
        let ending = Judging { program, instance, unknowns, budget: Budget::UNLIMITED }.solve(
            &mut Liar(claims),
            flat,
            &mut tally,
            &mut record,
        );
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
