//! Several models of one problem, held against each other.
//!
//! Each is first compared with itself, by both engines. Then what each has proved must suit the others,
//! and each answer is tried in every other model that has `find`s of the same names.

use std::time::Instant;

use itertools::Itertools;

use super::{Failure, Model, Options};
use crate::error::Error;
use crate::instance::{Instance, Value};
use crate::milp::Formulation;
use crate::record::{Comparison, Engine, Halt, Record, Status, Verdict};

/// One model, the instance as it has read it, and what its engines found.
struct Entrant<'a> {
    model: &'a Model,
    instance: Option<Instance>,
    own: Comparison,
}

impl Model {
    /// Compares this model with others that take the same instances, each as [`compare`](Self::compare)
    /// does. They disagree if only one has a solution, if their optima differ, or if one refuses
    /// another's answer. The [reason](Comparison::reason) names the rule that does.
    pub fn compare_with(
        &self,
        others: &[Self],
        instance: &Instance,
        options: &Options,
        formulations: &[Formulation],
    ) -> Comparison {
        self.compare_among(others, instance, options, |model, instance| {
            model.compare(instance, options, formulations)
        })
    }

    /// `compare` holds one model's engines against each other.
    pub(crate) fn compare_among(
        &self,
        others: &[Self],
        instance: &Instance,
        options: &Options,
        compare: impl Fn(&Self, &Instance) -> Comparison,
    ) -> Comparison {
        let readings = others.iter().map(|other| (other, other.reread(instance, self)));
        let entrants = [(self, Ok(instance.clone()))].into_iter().chain(readings);
        let entrants = entrants.map(|(model, read)| {
            let own = match &read {
                Ok(instance) => compare(model, instance),
                Err(error) => {
                    let failure =
                        Failure { id: instance.id().to_owned(), halt: error.clone().into() };
                    Comparison::of_failure(model.failure(failure, Engine::Search))
                }
            };
            Entrant { model, instance: read.ok(), own }
        });
        match entrants.exactly_one() {
            Ok(only) => only.own,
            Err(several) => weigh(several.collect(), options),
        }
    }

    /// An instance that `reader` has read, with the settings that its file has changed.
    pub(crate) fn reread(&self, instance: &Instance, reader: &Self) -> Result<Instance, Error> {
        let mut changed =
            instance.params().iter().filter(|it| !reader.reading.settings.contains(it));
        let read = changed
            .try_fold(self.clone(), |model, it| model.set(&it.name, &it.value.to_string()))
            .and_then(|model| model.instance(instance.text()));
        let read = read.map_err(|error| {
            let id = if instance.id().is_empty() { "the puzzle" } else { instance.id() };
            Error::new(format!("{} cannot read {id}: {}", self.name, error.message()))
                .help("models are compared on the same instances, so they need the same `given`s")
        })?;
        Ok(read.in_place_of(instance, self.reading.fingerprint))
    }
}

fn weigh(entrants: Vec<Entrant<'_>>, options: &Options) -> Comparison {
    let within =
        |it: &Entrant<'_>| Some(format!("in {}, {}", it.model.name, it.own.conflict.as_ref()?));
    let (mut conflicts, mut untried) = (entrants.iter().filter_map(within).collect_vec(), None);
    for (one, other) in entrants.iter().cartesian_product(&entrants) {
        if std::ptr::eq(one, other) {
            continue;
        }
        conflicts.extend(one.contradicts(other));
        match one.is_refused_by(other, options) {
            Ok(refusal) => conflicts.extend(refusal),
            Err(halt) => untried = untried.or(Some(halt)),
        }
    }
    let verdicts = entrants.iter().map(|it| it.own.verdict).collect_vec();
    let verdict = match &untried {
        _ if !conflicts.is_empty() => Verdict::Disagree,
        Some(Halt::Fault(_)) => Verdict::Disagree,
        _ if verdicts.contains(&Verdict::Error) => Verdict::Error,
        Some(Halt::Mistake(_)) => Verdict::Error,
        Some(_) => Verdict::Inconclusive,
        None if verdicts.contains(&Verdict::Inconclusive) => Verdict::Inconclusive,
        None => Verdict::Agree,
    };
    let conflict = (!conflicts.is_empty()).then(|| conflicts.join("; "));
    let runs = entrants.into_iter().flat_map(|it| it.own.runs).collect();
    Comparison { verdict, conflict, untried, runs }
}

impl Entrant<'_> {
    /// Something that this model has, and that the other is proved not to.
    fn contradicts(&self, other: &Self) -> Option<String> {
        let (name, rival) = (&self.model.name, &other.model.name);
        self.own.runs.iter().cartesian_product(&other.own.runs).find_map(|(a, b)| {
            if a.solution.is_some() && b.status == Status::Infeasible {
                return Some(format!("{name} has a solution, but {rival} has none"));
            }
            if a.status == Status::Unbounded && b.status == Status::Optimal {
                return Some(format!("{name} is unbounded, but {rival} has an optimum"));
            }
            if self.has_finds_of(other) && b.unique == Some(true) && a.unique == Some(false) {
                return Some(format!("{name} has several solutions, but {rival} has only one"));
            }
            let all = b.count.filter(|count| count.complete && self.has_finds_of(other));
            if let Some((seen, all)) = a.count.zip(all).filter(|(seen, all)| seen.found > all.found)
            {
                let (seen, all) = (seen.found, all.found);
                return Some(format!("{name} has {seen} solutions or more, but {rival} has {all}"));
            }
            let (reached, bound) = self.beyond_bound(a, b, other)?;
            let what = if b.status == Status::Optimal { "optimum" } else { "bound" };
            Some(format!("{name} reaches {reached}, but the {what} of {rival} is {bound}"))
        })
    }

    /// The objective of `run`, and the bound of the other's `rival`, if they cannot both be right.
    fn beyond_bound(&self, run: &Record, rival: &Record, other: &Self) -> Option<(Value, Value)> {
        let (sense, rival_sense) = (self.model.program.sense()?, other.model.program.sense()?);
        let (reached, bound) =
            (Value::from(run.scores().objective?), Value::from(rival.scores().bound?));
        let is_beyond = match sense == rival_sense {
            true => reached.cmp(&bound) == 0_i64.cmp(&sense.sign()),
            false => [run.status, rival.status] == [Status::Optimal; 2] && reached > bound,
        };
        is_beyond.then_some((reached, bound))
    }

    /// Whether the two count the same things as solutions: the same unknowns, and both all of them or
    /// both the best.
    fn has_finds_of(&self, other: &Self) -> bool {
        let is_within = |one: &Self, other: &Self| {
            let solution = one.own.runs.iter().find_map(Record::solution);
            solution
                .is_some_and(|it| other.model.program.matching(&it.values).len() == it.values.len())
        };
        let is_optimising = |it: &Self| it.model.program.sense().is_some();
        is_within(self, other)
            && is_within(other, self)
            && is_optimising(self) == is_optimising(other)
    }

    /// The first of this model's answers that the other does not accept, and why.
    fn is_refused_by(&self, other: &Self, options: &Options) -> Result<Option<String>, Halt> {
        let Some(instance) = &other.instance else { return Ok(None) };
        if other.own.verdict == Verdict::Error || other.model.has_moves() || other.model.is_native()
        {
            return Ok(None);
        }
        let answers = self.own.runs.iter().flat_map(|run| run.solution.iter().chain(&run.rival));
        for answer in answers.map(|solution| &solution.values).unique() {
            if !other.model.program.matching(answer).is_empty()
                && let Err(why) =
                    other.model.try_answer(instance, answer, options.budget(Instant::now()))?
            {
                let (name, rival) = (&self.model.name, &other.model.name);
                return Ok(Some(format!("{rival} refuses an answer of {name}: {why}")));
            }
        }
        Ok(None)
    }
}
