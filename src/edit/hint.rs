//! One step for a person who is stuck, and never the answer.

use std::time::Instant;

use itertools::Itertools;

use super::flattened::{Filling, Flattened};
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::Square;
use crate::instance::{Instance, Key};
use crate::record::{Clue, Engine, Halt, Hint, Inference, Solution, Status, Stopped};
use crate::solve::{Model, Options, guarded};
use crate::words::listed;

impl Model {
    /// The easiest next step of a unique puzzle, with its reason. `progress` is what has been filled in
    /// so far, typed as a key is, with blanks for the rest. If some of it is wrong, the hint says which.
    ///
    /// # Errors
    /// If the puzzle is not unique, `progress` cannot be read, or a limit is reached.
    pub fn hint(
        &self,
        instance: &Instance,
        progress: Option<&str>,
        options: &Options,
    ) -> Result<Hint, Stopped> {
        let progress = progress.map(|text| self.progress("progress", text));
        Ok(self.hint_from(instance, progress.as_ref(), options)?)
    }

    pub(crate) fn progress(&self, file: &str, text: &str) -> Key {
        Key { text: text.to_owned(), file: file.into(), line: 1, hole: self.reading.hole.clone() }
    }

    pub(crate) fn hint_from(
        &self,
        instance: &Instance,
        progress: Option<&Key>,
        options: &Options,
    ) -> Result<Hint, Halt> {
        let budget = options.budget(Instant::now());
        let solution = &self.only_solution(instance, options)?;
        let (wrong, steps) =
            guarded("the hint", || self.next_steps(instance, solution, progress, budget))
                .flatten()?;
        let text = match (&wrong[..], &steps[..]) {
            ([only], _) => format!("{only} is wrong."),
            ([_, _, ..], _) => format!("These are wrong: {}.", listed(&wrong, "and")),
            ([], []) => "The puzzle is solved.".to_owned(),
            ([], steps) => steps.iter().map(|step| &step.text).join("\n"),
        };
        Ok(Hint::new(instance.id(), wrong, steps, text))
    }

    /// The solution that hints lead to.
    pub(super) fn only_solution(
        &self,
        instance: &Instance,
        options: &Options,
    ) -> Result<Solution, Halt> {
        if !self.has_steps() {
            let cause = format!("{} has no hints, since its answer is a best one", self.name());
            return Err(Error::new(cause).into());
        }
        let record = self.solve(instance, &options.clone().engine(Engine::Search).unique(true));
        record.halt.map_or(Ok(()), Err)?;
        record.solution.filter(|_| record.unique == Some(true)).ok_or_else(|| {
            let fault = if record.status == Status::Infeasible {
                "no solution"
            } else {
                "several solutions"
            };
            let error = Error::new(format!("{} has {fault}, and so no hint", instance.id()));
            error.help("`check` says which clues are at fault, or missing").into()
        })
    }

    /// The wrong entries, or else the steps up to the next value.
    fn next_steps(
        &self,
        instance: &Instance,
        solution: &Solution,
        progress: Option<&Key>,
        budget: Budget<'_>,
    ) -> Result<(Vec<Clue>, Vec<Inference>), Halt> {
        let puzzle = Flattened::new(&self.program, instance, budget)?;
        let (filling, find) =
            (puzzle.filling_of(solution), solution.values.first().map(|it| &it.0));
        let entries = progress.map(|key| self.entries_of(instance, key, budget)).transpose()?;
        let named = find.into_iter().cartesian_product(entries.unwrap_or_default());
        let written: Filling =
            named.map(|(find, (key, value))| ((find.clone(), vec![key]), value)).collect();
        let wrong = puzzle.variables.iter().filter_map(|it| {
            let value =
                written.get(&it.name).filter(|&value| filling.get(&it.name) != Some(value))?;
            Some(it.entry(value, solution))
        });
        let wrong = wrong.collect_vec();
        if !wrong.is_empty() {
            return Ok((wrong, Vec::new()));
        }
        Ok((wrong, self.steps_after(&puzzle, instance, solution, &written, budget)?))
    }

    /// The steps from what is `written`, all of which is right, up to the next value.
    pub(super) fn steps_after(
        &self,
        puzzle: &Flattened,
        instance: &Instance,
        solution: &Solution,
        written: &Filling,
        budget: Budget<'_>,
    ) -> Result<Vec<Inference>, Halt> {
        let Some(explain) = self.hooks.explain else {
            let beyond = || Halt::GaveUp("this model's numbers are too wide for steps".to_owned());
            return self
                .steps(puzzle, instance, solution, written, true, budget)?
                .ok_or_else(beyond);
        };
        // The answer to a tuned puzzle fills in its one grid of clues.
        let mut draft = super::clues::Draft::new(&self.program.layout, instance);
        written
            .iter()
            .for_each(|((_, keys), value)| draft.set(0, &keys[0], Square::Filled(value.clone())));
        let steps = explain(&draft.instance, solution, budget)?.into_iter();
        Ok(steps.take_while_inclusive(|step| step.writes.is_empty()).collect())
    }
}
