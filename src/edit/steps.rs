//! The grade of any puzzle, and its steps, each with the rules and the known values that force it.

use std::time::Instant;

use itertools::Itertools;

use super::audit::rule_instance;
use super::clues::position;
use super::flattened::{Filling, Flattened, Variable};
use crate::budget::Budget;
use crate::flat::{Switch, Var};
use crate::grid::Cell;
use crate::instance::{Instance, Value};
use crate::language;
use crate::record::{Clue, Grade, Halt, Inference, Rating, Record, RuleInstance, Solution};
use crate::search::{Reach, Reasons, SEARCH};
use crate::solve::{Model, Options, guarded};
use crate::words::{counted, listed};

/// A sentence names at most so many places for one rule, and so many known values.
const MOST_NAMED: usize = 3;

impl Model {
    /// Only a unique puzzle has one. Without a `record` to show that, it is solved here.
    pub(crate) fn grade(
        &self,
        instance: &Instance,
        record: Option<&Record>,
        options: &Options,
    ) -> Result<Option<Grade>, Halt> {
        if !self.has_steps() {
            return Ok(None);
        }
        let budget = options.budget(Instant::now());
        let solved = record.is_none().then(|| self.solve(instance, &options.clone().unique(true)));
        let unique = record.or(solved.as_ref()).filter(|record| record.unique == Some(true));
        let Some(solution) = unique.and_then(Record::solution) else { return Ok(None) };
        match guarded("grading", || self.rate(instance, solution, budget)).flatten() {
            Err(Halt::Limit(_)) => Ok(None),
            rating => rating.map(|rating| rating.map(|it| it.grade)),
        }
    }

    /// Whether its rules alone single out the answer, with no objective and no moves.
    pub(crate) fn has_steps(&self) -> bool {
        self.program.sense().is_none() && !self.is_native()
    }

    /// How hard it is to reach the only solution. `None` if that is too much work to find out.
    pub(super) fn rate(
        &self,
        instance: &Instance,
        solution: &Solution,
        budget: Budget<'_>,
    ) -> Result<Option<Rating>, Halt> {
        if let Some(grader) = self.hooks.grade {
            return grader(instance, budget).map(Some);
        }
        let puzzle = Flattened::new(&self.program, instance, budget)?;
        let filling = puzzle.filling_of(solution);
        let deduction = puzzle.deduce(
            &filling,
            &puzzle.printed(instance, &filling),
            Reach::to(SEARCH),
            budget,
        )?;
        Ok(deduction.map(|it| Rating { grade: Grade::of(&it), effort: it.effort }))
    }

    /// The steps from the clues and the `written` variables to `solution`. With `only_next`, the
    /// simplest one that can be made at once.
    pub(super) fn steps(
        &self,
        puzzle: &Flattened,
        instance: &Instance,
        solution: &Solution,
        written: &Filling,
        only_next: bool,
        budget: Budget<'_>,
    ) -> Result<Option<Vec<Inference>>, Halt> {
        let filling = puzzle.filling_of(solution);
        let entered =
            puzzle.variables.iter().filter(|it| written.contains_key(&it.name)).map(|it| it.var);
        let known = entered.merge(puzzle.printed(instance, &filling)).dedup().collect_vec();
        let reach = Reach {
            steps: if only_next { 1 } else { usize::MAX },
            work: usize::MAX,
            length: SEARCH,
        };
        let Some(deduction) = puzzle.deduce(&filling, &known, reach, budget)? else {
            return Ok(None);
        };
        let (flat, unknowns, switches) =
            language::ground_with_switches(&self.program, instance, budget)?;
        let switched = Flattened::of(flat, unknowns);
        // The two groundings number their variables differently, but have them in the same order.
        let twin =
            |var: Var| &switched.variables[puzzle.variables.partition_point(|it| it.var < var)];
        let mut explainer = Explainer {
            reasons: Reasons::new(&switched.flat, switches, budget)?,
            puzzle: &switched,
            instance,
            solution,
            filling: &filling,
            known: known.into_iter().map(twin).collect(),
        };
        let mut steps = Vec::new();
        for &(var, length) in &deduction.steps {
            steps.push(explainer.step(twin(var), length)?);
            explainer.known.extend((!only_next).then(|| twin(var)));
        }
        if only_next {
            steps = steps
                .into_iter()
                .min_by_key(|step| (step.rules.len(), step.known.len()))
                .into_iter()
                .collect();
        }
        Ok(Some(steps))
    }
}

struct Explainer<'a> {
    reasons: Reasons<'a>,
    puzzle: &'a Flattened,
    instance: &'a Instance,
    solution: &'a Solution,
    filling: &'a Filling,
    known: Vec<&'a Variable>,
}

impl Explainer<'_> {
    /// `length` is that of the trial that found it.
    fn step(&mut self, variable: &Variable, length: usize) -> Result<Inference, Halt> {
        let (puzzle, here) = (self.puzzle, variable.position());
        let apart = |there: Option<Cell>| {
            here.zip(there)
                .map_or(u64::MAX, |(a, b)| a.row.abs_diff(b.row) + a.column.abs_diff(b.column))
        };
        let lit = |variable: &Variable| {
            puzzle.as_in(self.filling, variable).expect("a deduction has had it")
        };
        self.known.sort_by_cached_key(|known| (apart(known.position()), known.var));
        let known = self.known.iter().map(|known| lit(known)).collect_vec();
        let distance = |switch: &Switch| {
            let places =
                puzzle.flat.origins[switch.origin].binding.iter().flat_map(|value| match value {
                    Value::Set(members) | Value::List(members) => members,
                    other => std::slice::from_ref(other),
                });
            places.filter_map(position).map(|place| apart(Some(place))).min().unwrap_or(0)
        };
        let unfounded = || Halt::Fault("a step does not follow from the rules".to_owned());
        let (rules, values) =
            self.reasons.behind(lit(variable), &known, distance)?.ok_or_else(unfounded)?;
        let rules = rules
            .into_iter()
            .map(|switch| rule_instance(&puzzle.flat, switch, self.instance.board()))
            .collect_vec();
        let entry =
            |variable: &Variable| variable.entry(&self.filling[&variable.name], self.solution);
        let known = values
            .iter()
            .filter_map(|lit| puzzle.variable(lit.var))
            .map(entry)
            .sorted()
            .collect_vec();
        let rung = match length {
            SEARCH => "search",
            _ if Grade::of_trial(length) == Grade::Easy => "forced",
            _ => "trial",
        };
        let write = entry(variable);
        let text = sentence(&write, &rules, &known, self.instance);
        Ok(Inference { rung, text, writes: vec![write], strikes: Vec::new(), rules, known })
    }
}

/// Like `7 at (2, 3), by "no repeats" for row 2 and column 1, given 7 at (5, 1).`
fn sentence(write: &Clue, rules: &[RuleInstance], known: &[Clue], instance: &Instance) -> String {
    let rule = |alike: &[RuleInstance]| {
        let places = alike.iter().filter_map(|rule| rule.place(instance)).collect_vec();
        match places.len() {
            0 => format!("\"{}\"", alike[0].rule),
            1..=MOST_NAMED => format!("\"{}\" for {}", alike[0].rule, listed(places, "and")),
            count => format!("\"{}\" in {count} places", alike[0].rule),
        }
    };
    let rules = rules.chunk_by(|one, other| one.rule == other.rule).map(rule).collect_vec();
    let by =
        if rules.is_empty() { String::new() } else { format!(", by {}", rules.join(" and by ")) };
    match known.len() {
        0 => format!("{write}{by}."),
        1..=MOST_NAMED => format!("{write}{by}, given {}.", listed(known, "and")),
        count => format!("{write}{by}, given {}.", counted(count, "known value")),
    }
}
