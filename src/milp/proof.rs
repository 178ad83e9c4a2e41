//! When MILP may say that something does not exist.
//!
//! A point can be checked. "There is none", "no other" and "none better" cannot, and HiGHS is sometimes
//! wrong about them, even with one-digit numbers. All three are one claim, that the program has no point
//! below a cutoff, and it stands only on one of these:
//!
//! - the [`exact`] branch and cut has finished; or
//! - two runs of HiGHS agree, one with presolve and one with none, each on numbers that it is
//!   [safe](is_safe) with.
//!
//! Every run after the first gets its wide rows [with carries](with_carries), and a cutoff half a unit
//! below the best point, where HiGHS's own would leave it no room for error. A run that finds a better
//! point overrules all before it. If the turns run out, the question stays open.

use super::carries::with_carries;
use super::cuts::Cuts;
use super::exact;
use super::highs::{Highs, Settings};
use super::precision::{is_safe, rounded, too_large};
use super::program::{Outcome, Program};
use crate::budget::Budget;
use crate::record::Halt;

/// How many runs of HiGHS may follow the first.
const MOST_CHECKS: i32 = 6;

/// How many rounds of cuts may leave the relaxation's bound where it was.
const MOST_IDLE_ROUNDS: usize = 4;

/// A cost that is not whole counts as better only by this share of its size.
const FINEST_GAIN: f64 = 1e-7;

#[cfg(test)]
thread_local! {
    /// Has small models proved as large ones are, so that random ones can test that too.
    pub(crate) static SKIPS_EXACT: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// One way to look for a point.
#[derive(Clone, Copy)]
enum Turn {
    Highs(Settings),
    Exact,
}

/// Answers a series of questions about one program.
pub(super) struct Prover<'a> {
    budget: Budget<'a>,
    highs: Highs<'a>,
    first: Settings,
    nodes: &'a mut u64,
    /// Many points are wanted, so the exact search goes first for as long as it keeps finishing.
    pub(super) expects_many: bool,
}

impl<'a> Prover<'a> {
    pub(super) fn new(budget: Budget<'a>, first: Settings, nodes: &'a mut u64) -> Self {
        Self { budget, highs: Highs::new(budget), first, nodes, expects_many: false }
    }

    /// Adds the cuts that the relaxation breaks, for as long as they raise its bound. Each saves rounds
    /// of whole solves.
    pub(super) fn tighten(&mut self, program: &mut Program, cuts: &Cuts<'_>) {
        let (mut highest, mut idle_rounds) = (f64::NEG_INFINITY, 0);
        while !cuts.is_empty()
            && idle_rounds < MOST_IDLE_ROUNDS
            && let Outcome { point: Some(point), bound: Some(bound), halt: None, .. } =
                self.highs.solve(program, Settings { is_relaxed: true, ..self.first })
            && cuts.separate_fractional(&point, program)
        {
            idle_rounds += usize::from(bound < highest + 0.01);
            highest = highest.max(bound);
        }
    }

    /// The best point found that breaks none of the `cuts`. With no `halt`, it costs at most `enough`,
    /// or is proved the cheapest, or it is proved that there is none.
    pub(super) fn cheapest(
        &mut self,
        program: &mut Program,
        cuts: &Cuts<'_>,
        enough: f64,
    ) -> Outcome {
        if self.expects_many {
            match self.exact(program, cuts, None) {
                outcome @ Outcome { halt: None, .. } => return outcome,
                _ => self.expects_many = false,
            }
        }
        settle(program, self.first, enough, |program, turn, cutoff| match turn {
            Turn::Highs(settings) => self.rounds(program, cuts, settings, cutoff),
            Turn::Exact => self.exact(program, cuts, cutoff),
        })
    }

    fn exact(&self, program: &mut Program, cuts: &Cuts<'_>, cutoff: Option<f64>) -> Outcome {
        #[cfg(test)]
        if SKIPS_EXACT.get() {
            return Outcome::halted(too_large());
        }
        let outcome = match program.columns.iter().all(|column| column.is_integer) {
            true => exact::solve(program, cuts, cutoff),
            false => exact::refute(program, cuts, cutoff),
        };
        self.show(program, outcome.point.as_deref());
        outcome
    }

    fn show(&self, program: &Program, best: Option<&[f64]>) {
        self.budget.show(best.map(|point| program.cost.value(point).round() as i64), None);
    }

    /// Solves and adds cuts until a point breaks none, or there is no point, or the solver stops. A
    /// point that is cut off may be mended, and then later rounds need only look for a better one.
    ///
    /// With no cost, nothing draws the rounds towards a solution, and HiGHS starts each afresh. So
    /// after the first, the exact search has a try, since it takes cuts within its tree.
    fn rounds(
        &mut self,
        program: &mut Program,
        cuts: &Cuts<'_>,
        settings: Settings,
        mut cutoff: Option<f64>,
    ) -> Outcome {
        let mut wants_exact = program.cost.terms.is_empty() && !settings.is_check;
        let (mut bound, mut mended) = (None, None::<Vec<f64>>);
        loop {
            let mut outcome =
                self.run(program, Settings { cutoff, shows_points: cuts.is_empty(), ..settings });
            // Fewer cuts make a relaxation, so an earlier round's bound still holds.
            bound = [bound, outcome.bound].into_iter().flatten().reduce(f64::max);
            let is_better = |program: &Program, point: &[f64]| {
                cutoff.is_none_or(|most| program.cost.value(point) < most)
            };
            outcome.point.take_if(|point| !is_better(program, point));
            let stray = outcome.point.take_if(|point| cuts.separate(point, program));
            let is_over = stray.is_none() || matches!(outcome.halt, Some(Halt::Limit(_)));
            let stray = stray.filter(|_| !program.cost.terms.is_empty());
            if let Some(point) = stray.and_then(|point| cuts.mended(point, program))
                && is_better(program, &point)
            {
                (cutoff, mended) = (Some(self::cutoff(program, &point)), Some(point));
            }
            self.show(program, outcome.point.as_deref().or(mended.as_deref()));
            if is_over {
                return Outcome { point: outcome.point.or(mended), bound, ..outcome };
            } else if std::mem::take(&mut wants_exact)
                && let finished @ Outcome { halt: None, .. } = self.exact(program, cuts, cutoff)
            {
                return finished;
            }
        }
    }

    /// One run of HiGHS, with its point checked, and with a `halt` if its word does not count.
    fn run(&mut self, program: &Program, settings: Settings) -> Outcome {
        let split = match settings.is_check.then(|| with_carries(program)).transpose() {
            Ok(split) => split.flatten(),
            Err(limit) => return Outcome::halted(limit.into()),
        };
        let given = split.as_ref().unwrap_or(program);
        let is_safe = is_safe(given);
        if settings.is_check && !is_safe {
            return Outcome::halted(too_large());
        }
        let Outcome { point, bound, halt, nodes, .. } = self.highs.solve(given, settings);
        *self.nodes += nodes;
        let point = point.map(|point| rounded(program, &point));
        let counts = is_safe && point != Some(None);
        Outcome {
            point: point.flatten(),
            bound: bound.filter(|_| counts),
            halt: halt.or_else(|| (!counts).then(too_large)),
            ..Outcome::default()
        }
    }
}

/// Gives out turns until the claim is proved. A turn with no `halt` vouches that nothing is cheaper
/// than its point, or than the cutoff if it has none.
fn settle(
    program: &mut Program,
    first: Settings,
    enough: f64,
    mut take: impl FnMut(&mut Program, Turn, Option<f64>) -> Outcome,
) -> Outcome {
    let check = |seed| {
        Turn::Highs(Settings { without_presolve: seed % 2 == 0, is_check: true, seed, ..first })
    };
    let turns = [Turn::Highs(first), Turn::Exact].into_iter().chain((0..MOST_CHECKS).map(check));
    let (mut best, mut doubt) = (None::<Vec<f64>>, too_large());
    // Whether the run that vouches for `best`, if there is one, was without presolve.
    let mut witness = None;
    for turn in turns {
        let kind = match turn {
            Turn::Highs(settings) if witness == Some(settings.without_presolve) => continue,
            Turn::Highs(settings) => Some(settings.without_presolve),
            Turn::Exact => None,
        };
        let cutoff = best.as_ref().map(|point| cutoff(program, point));
        let Outcome { point, bound, halt, is_exact, .. } = take(program, turn, cutoff);
        if point.is_some() {
            (best, witness) = (point, None);
        }
        let cost = best.as_ref().map(|point| program.cost.value(point));
        let proved = |point| Outcome { point, bound: cost, ..Outcome::default() };
        match halt {
            _ if cost.is_some_and(|cost| cost <= enough) => return proved(best),
            Some(Halt::Limit(_)) => {
                let bound = bound.map(|bound| cost.map_or(bound, |cost| bound.min(cost)));
                return Outcome { point: best, bound, halt, ..Outcome::default() };
            }
            // A row with no columns that is false was found without HiGHS.
            _ if program.is_contradictory => return proved(best),
            Some(halt) => doubt = halt,
            None if is_exact || witness.is_some() => return proved(best),
            None => witness = kind,
        }
    }
    Outcome { point: best, ..Outcome::halted(doubt) }
}

/// What a point must cost less than, to be better than this one.
fn cutoff(program: &Program, point: &[f64]) -> f64 {
    let cost = program.cost.value(point);
    match program.is_whole(&program.cost.terms, program.cost.constant) {
        true => cost - 0.5,
        false => cost - FINEST_GAIN * cost.abs().max(1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limit;
    use crate::milp::program::Meaning;

    /// Plays a script of turns: who is asked (`P` with presolve, `N` with none, `X` exact), any cost
    /// that it finds, and `?` if it gives up, `!` if time runs out, or `=` if it hands over to the exact
    /// step. Gives the cost, and if it is proved.
    fn played(script: &str) -> (Option<f64>, bool) {
        let mut program = Program::default();
        program.cost = program.column(Meaning::Helper("x", [None, None]), 0.0, 9.0, true).into();
        let mut turns = script.split(' ');
        let outcome = settle(&mut program, Settings::default(), 0.0, |_, turn, _| {
            let (asked, answer) = turns.next().expect("the script has another turn").split_at(1);
            let name = match turn {
                Turn::Highs(Settings { without_presolve: false, .. }) => "P",
                Turn::Highs(_) => "N",
                Turn::Exact => "X",
            };
            assert_eq!(name, asked, "{script}");
            let limit = answer.ends_with('!').then_some(Limit::Time.into());
            Outcome {
                point: answer.trim_matches(['?', '!', '=']).parse().ok().map(|cost| vec![cost]),
                halt: answer.ends_with('?').then(too_large).or(limit),
                is_exact: asked == "X" || answer.ends_with('='),
                ..Outcome::default()
            }
        });
        assert_eq!(turns.next(), None, "{script}");
        (outcome.point.map(|point| point[0]), outcome.halt.is_none())
    }

    #[test]
    fn a_denial_needs_an_exact_proof_or_both_kinds_of_run() {
        for (script, cost, is_proved) in [
            ("P0", Some(0.0), true),
            ("P X", None, true),
            ("P=", None, true),
            ("P5 X4", Some(4.0), true),
            ("P5 X? N", Some(5.0), true),
            ("P X? N4 P", Some(4.0), true),
            ("P5 X4? N P", Some(4.0), true),
            ("P? X? N P", None, true),
            ("P5 X? N!", Some(5.0), false),
            ("P X? N? N? N?", None, false),
            ("P9 X? N8 P7 N6 P5 N4 P3", Some(3.0), false),
        ] {
            assert_eq!(played(script), (cost, is_proved), "{script}");
        }
    }
}
