//! What is known of a worksheet, in the order in which it can be found out.

use std::time::Instant;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Worksheet;
use crate::edit::audit::differing_cells;
use crate::edit::flattened::{Filling, Flattened, Variable};
use crate::edit::variants::Variants;
use crate::figure::Place;
use crate::instance::{Instance, Value};
use crate::record::{Audit, Clue, Engine, Halt, Record, Solution, Status};
use crate::solve::{Failure, Options, guarded};

pub(crate) struct Knowledge {
    pub(crate) audit: Audit,
    /// It is there if only a part of the solution may be shown.
    pub(crate) partial: Option<Partial>,
    /// Why a finding is lacking.
    pub(crate) halt: Option<Halt>,
}

/// The keys of a solution, as far as they are known to be settled or open.
#[derive(Default)]
pub(crate) struct Partial {
    pub(crate) settled: FxHashSet<Value>,
    pub(crate) open: Vec<Value>,
    /// How many variables are open.
    pub(crate) unsettled: usize,
    /// The variables that hints have settled, by their order.
    pub(crate) written: Vec<usize>,
}

impl Worksheet {
    /// Tells of the verdict, then of the grade or the forced values, and then of the rest of the audit.
    /// Each of the three has the limits of `options`.
    pub(crate) fn examine(&self, options: &Options, mut tell: impl FnMut(&Knowledge)) {
        let (model, instance) = (&self.model, &self.instance);
        let record = match self.instance() {
            Ok(_) => model.solve(instance, &options.clone().unique(model.has_steps())),
            Err(error) => {
                model.failure(Failure { id: String::new(), halt: error.into() }, Engine::Search)
            }
        };
        let has_outline =
            record.unique.is_some() && model.has_steps() && !model.program.has_reals();
        // With no board to mark the open places on, one of the solutions says more than a part of it.
        let is_partial = has_outline && record.unique == Some(false) && instance.board().is_some();
        let partial = is_partial.then(Partial::default);
        let audit = Audit { is_thorough: options.is_thorough, ..Audit::new(record) };
        let mut known = Knowledge { audit, partial, halt: None };
        known.audit.findings.differs = differing_cells(&known.audit.record, instance);
        tell(&known);
        let Record { unique, status, .. } = known.audit.record;
        if has_outline {
            known.halt = guarded("the audit", || self.outline(&mut known, options)).flatten().err();
            tell(&known);
        }
        if unique.is_some() && known.halt.is_none() || status == Status::Infeasible {
            let rest = || model.examine(instance, options.budget(Instant::now()), &mut known.audit);
            known.halt = guarded("the audit", rest).flatten().err();
            tell(&known);
        }
    }

    /// The grade of a unique puzzle, or what is forced in any other.
    fn outline(&self, known: &mut Knowledge, options: &Options) -> Result<(), Halt> {
        let (model, instance, budget) =
            (&self.model, &self.instance, options.budget(Instant::now()));
        let Audit { record, findings, .. } = &mut known.audit;
        let Some(solution) = &record.solution else { return Ok(()) };
        if record.unique == Some(true) {
            findings.rating = model.rate(instance, solution, budget)?;
            return Ok(());
        }
        findings.forced = match model.hooks.forced {
            Some(own) => own(instance, solution, budget)?,
            None => Variants::new(model, instance, false, budget)?.only_forced(solution)?,
        };
        if let (Some(forced), Some(_)) = (&findings.forced, &known.partial) {
            let puzzle = Flattened::new(&model.program, instance, budget)?;
            let values = Values::new(&puzzle, instance, solution);
            known.partial = Some(values.partial(values.among(forced)));
        }
        Ok(())
    }

    /// The steps up to the next value, once the variables of an earlier [`Partial`] have been `written`.
    pub(crate) fn next_hint(
        &self,
        written: &[usize],
        options: &Options,
    ) -> Result<Knowledge, Halt> {
        let (model, instance, budget) =
            (&self.model, &self.instance()?, options.budget(Instant::now()));
        let solution = model.only_solution(instance, options)?;
        let puzzle = Flattened::new(&model.program, instance, budget)?;
        let values = Values::new(&puzzle, instance, &solution);
        let names = written.iter().filter_map(|&at| Some(&puzzle.variables.get(at)?.name));
        let entries =
            names.filter_map(|name| Some((name.clone(), values.filling.get(name)?.clone())));
        let steps = model.steps_after(&puzzle, instance, &solution, &entries.collect(), budget)?;
        let writes = steps.iter().flat_map(|step| step.writes.clone()).collect_vec();
        let partial = Some(values.partial([written, &values.among(&writes)].concat()));
        let record = Record::new(String::new(), model.name().into(), Engine::Search);
        let mut audit = Audit::new(Record {
            solution: Some(solution.clone()),
            instance: Some(instance.clone()),
            illustrator: Some(model.illustrator()),
            ..record
        });
        audit.findings.steps = Some(steps);
        Ok(Knowledge { audit, partial, halt: None })
    }
}

/// A solution, one variable at a time.
struct Values {
    filling: Filling,
    /// What each variable says, and whether that is printed as a clue.
    entries: Vec<Option<(Clue, bool)>>,
}

impl Values {
    fn new(puzzle: &Flattened, instance: &Instance, solution: &Solution) -> Self {
        let filling = puzzle.filling_of(solution);
        let printed = puzzle.printed(instance, &filling);
        let entry = |it: &Variable| {
            Some((
                it.entry(filling.get(&it.name)?, solution),
                printed.binary_search(&it.var).is_ok(),
            ))
        };
        Self { entries: puzzle.variables.iter().map(entry).collect(), filling }
    }

    /// The variables that say these things.
    fn among(&self, clues: &[Clue]) -> Vec<usize> {
        let clues = clues.iter().sorted().collect_vec();
        let is_said = |entry: &Option<(Clue, bool)>| {
            entry.as_ref().is_some_and(|(clue, _)| clues.binary_search(&clue).is_ok())
        };
        self.entries.iter().positions(is_said).collect()
    }

    /// A key is settled only if all the variables at it are. One with several keys is at its place.
    fn partial(&self, written: Vec<usize>) -> Partial {
        let is_written: FxHashSet<_> = written.iter().collect();
        let keys = self.entries.iter().enumerate().filter_map(|(at, entry)| {
            entry.as_ref().map(|(clue, is_printed)| {
                let keys = if let Value::List(keys) = &clue.at { &keys[..] } else { &[] };
                let key = keys.iter().find(|key| Place::of(key).is_some()).unwrap_or(&clue.at);
                (key.clone(), *is_printed || is_written.contains(&at))
            })
        });
        let (settled, open): (Vec<_>, Vec<_>) = keys.partition(|(_, is_settled)| *is_settled);
        let unsettled = open.len();
        let open: FxHashSet<_> = open.into_iter().map(|(key, _)| key).collect();
        let settled =
            settled.into_iter().map(|(key, _)| key).filter(|key| !open.contains(key)).collect();
        Partial { settled, open: open.into_iter().sorted().collect(), unsettled, written }
    }
}
