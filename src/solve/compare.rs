//! Solving one instance by every route, and holding the results against each other.

use itertools::Itertools;

use super::{Model, Options};
use crate::engine::Route;
use crate::flat::Sense;
use crate::instance::{Instance, fraction};
use crate::milp::Formulation;
use crate::record::{Comparison, Engine, Record, Status, Verdict};

impl Model {
    /// Solves the instance by search, and by MILP under each of the formulations. With none listed,
    /// MILP runs once, as the options say. With real unknowns, search does not run.
    pub fn compare(
        &self,
        instance: &Instance,
        options: &Options,
        formulations: &[Formulation],
    ) -> Comparison {
        let listed = formulations.iter().copied().map(Some).pad_using(1, |_| options.formulation);
        self.compare_under(instance, options, &listed.collect_vec())
    }

    /// As [`compare`](Self::compare), under every formulation that the model has. `watch` sees each run
    /// as it ends.
    pub fn compare_all(
        &self,
        instance: &Instance,
        options: &Options,
        watch: impl FnMut(&Record),
    ) -> Comparison {
        self.compare_watched(instance, options, &Formulation::all_for(&self.subjects()), watch)
    }

    pub(crate) fn compare_under(
        &self,
        instance: &Instance,
        options: &Options,
        formulations: &[Option<Formulation>],
    ) -> Comparison {
        self.compare_watched(instance, options, formulations, |_| {})
    }

    fn compare_watched(
        &self,
        instance: &Instance,
        options: &Options,
        formulations: &[Option<Formulation>],
        mut watch: impl FnMut(&Record),
    ) -> Comparison {
        let run = |route| self.run(instance, options, route);
        let milp = |&formulation: &_| Route {
            wants_lp_bound: true,
            ..Route::new(Engine::Milp, formulation)
        };
        let search = (!self.program.has_reals()).then(|| Route::new(Engine::Search, None));
        let routes = search.into_iter().chain(formulations.iter().map(milp));
        let runs = routes.map(run).inspect(&mut watch).collect();
        let mut comparison = weigh(runs, self.program.sense());
        if comparison.verdict == Verdict::Disagree {
            // Presolve is where HiGHS most often goes wrong, so show what it says without.
            let routes = formulations
                .iter()
                .map(|formulation| Route { without_presolve: true, ..milp(formulation) });
            comparison.runs.extend(routes.map(run).inspect(watch));
        }
        comparison
    }
}

impl Comparison {
    /// For an instance that no engine was given.
    pub(crate) fn of_failure(only: Record) -> Self {
        weigh(vec![only], None)
    }
}

pub(super) fn weigh(runs: Vec<Record>, sense: Option<Sense>) -> Comparison {
    let fault = runs
        .iter()
        .find(|run| run.is_fault())
        .map(|run| format!("{}: {}", run.route(), run.reason().unwrap_or_default()));
    let conflict = fault.or_else(|| {
        runs.iter().cartesian_product(&runs).find_map(|(a, b)| {
            let (claim, denial) = contradiction(a, b, sense)?;
            Some(format!("{} {claim}, but {} {denial}", a.route(), b.route()))
        })
    });
    let verdict = if conflict.is_some() {
        Verdict::Disagree
    } else if runs.iter().any(|run| run.status == Status::Error) {
        Verdict::Error
    } else if runs.iter().any(Record::is_open) {
        Verdict::Inconclusive
    } else {
        Verdict::Agree
    };
    Comparison { verdict, conflict, untried: None, runs }
}

/// Something that `a` found, and that `b` proved cannot be.
fn contradiction(a: &Record, b: &Record, sense: Option<Sense>) -> Option<(String, String)> {
    let said = |claim: &str, denial: &str| Some((claim.to_owned(), denial.to_owned()));
    let sign = fraction::whole(sense.map_or(1, Sense::sign));
    if a.solution.is_some() && b.status == Status::Infeasible {
        return said("found a solution", "proved that there is none");
    }
    if a.status == Status::Unbounded && b.scores().bound.is_some() {
        return said("proved the objective unbounded", "proved a bound");
    }
    if let Some((objective, bound)) = a.scores().objective.zip(b.scores().bound)
        && &sign * &objective < &sign * &bound
    {
        let [objective, bound] = [&objective, &bound].map(fraction::written);
        return said(&format!("reached {objective}"), &format!("proved a bound of {bound}"));
    }
    if let Some((found, proved)) = a.bounded.iter().zip(&b.bounded).find(|(a, b)| a.least > b.most)
    {
        let claim = format!("reached {} for {}", found.least, found.name);
        return said(&claim, &format!("proved a bound of {}", proved.most));
    }
    let seen = a.count.map(|count| count.found + u64::from(count.is_cut_short));
    if let Some((seen, all)) = seen.zip(b.count.filter(|count| count.complete))
        && seen > all.found
    {
        return said(
            &format!("found {seen} solutions"),
            &format!("proved that there are {}", all.found),
        );
    }
    let is_another = a.status == b.status && a.solution != b.solution;
    if b.unique == Some(true) && (a.unique == Some(false) || is_another) {
        return said("found another solution", "proved that its own is the only one");
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limit;
    use crate::instance::Value;
    use crate::record::{Bounded, Count, Halt, Solution};

    fn run(status: Status, x: Option<i64>) -> Record {
        let solution = x
            .map(|x| Solution { values: vec![("x".into(), Value::Int(x))], ..Solution::default() });
        let halt = (status == Status::Unknown).then_some(Halt::Limit(Limit::Time));
        Record { status, solution, halt, ..Record::new(String::new(), "m".into(), Engine::Search) }
    }

    fn scored(status: Status, objective: i64, bound: i64) -> Record {
        Record { objective: Some(objective), bound: Some(bound), ..run(status, Some(objective)) }
    }

    fn counted(found: u64, complete: bool, is_cut_short: bool) -> Record {
        Record {
            count: Some(Count { found, complete, is_cut_short }),
            ..run(Status::Solved, Some(1))
        }
    }

    #[test]
    fn every_proved_fact_is_compared_in_both_orders() {
        use Status::*;
        let unique = |unique, x| Record { unique: Some(unique), ..run(Solved, Some(x)) };
        let within = |least, most| Record {
            bounded: vec![Bounded { name: "x", least, most }],
            ..run(Solved, Some(1))
        };
        let fault = run(Solved, None).halted(Halt::Fault("refused".to_owned()));
        for (a, b, verdict) in [
            (run(Solved, Some(1)), run(Solved, Some(2)), Verdict::Agree),
            (run(Infeasible, None), run(Infeasible, None), Verdict::Agree),
            (run(Solved, Some(1)), run(Infeasible, None), Verdict::Disagree),
            (run(Unknown, Some(1)), run(Infeasible, None), Verdict::Disagree),
            (run(Unknown, None), run(Infeasible, None), Verdict::Inconclusive),
            (unique(true, 1), unique(true, 1), Verdict::Agree),
            (unique(true, 1), unique(true, 2), Verdict::Disagree),
            (unique(true, 1), unique(false, 1), Verdict::Disagree),
            (unique(true, 1), run(Solved, Some(2)), Verdict::Disagree),
            (scored(Optimal, 5, 5), scored(Optimal, 6, 6), Verdict::Disagree),
            (scored(Optimal, 5, 5), scored(Unknown, 4, 9), Verdict::Inconclusive),
            (scored(Unknown, 7, 9), scored(Unknown, 4, 6), Verdict::Disagree),
            (counted(3, true, false), counted(3, true, false), Verdict::Agree),
            (counted(3, true, false), counted(4, true, false), Verdict::Disagree),
            (counted(3, true, false), counted(3, false, true), Verdict::Disagree),
            (within(5, 5), within(4, 6), Verdict::Agree),
            (within(5, 5), within(6, 7), Verdict::Disagree),
            (fault, run(Solved, Some(1)), Verdict::Disagree),
        ] {
            for runs in [vec![a.clone(), b.clone()], vec![b, a]] {
                let comparison = weigh(runs, Some(Sense::Maximize));
                assert_eq!(comparison.verdict, verdict, "{comparison:?}");
            }
        }
    }
}
