//! The results of several runs, instance by instance, and where they contradict each other.

use itertools::Itertools;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::record::Stored;

/// One instance, with its runs from every file.
#[derive(Default, Serialize)]
pub(crate) struct Puzzle<'a> {
    pub(crate) id: String,
    pub(super) model: String,
    #[serde(rename = "hash", skip_serializing_if = "Option::is_none")]
    pub(super) model_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) conflict: Option<String>,
    runs: Vec<Run>,
    #[serde(skip)]
    pub(super) details: Details<'a>,
    /// What the runs so far have proved, each with the route that did.
    #[serde(skip)]
    facts: Vec<(Fact<'a>, String)>,
}

#[derive(Default, Serialize)]
pub(super) struct Details<'a> {
    pub(super) text: Option<&'a RawValue>,
    #[serde(skip)]
    pub(super) set: Option<&'a RawValue>,
    /// Each different one once.
    pub(super) solutions: Vec<&'a RawValue>,
    /// For each run, its reason and which of the solutions it has.
    runs: Vec<(Option<String>, Option<usize>)>,
}

/// As a list, which keeps the page small. `page.js` names the fields in the same order.
#[derive(Serialize)]
struct Run(Route, Work, Bounds);

/// Its name, its status, and whether it is finished.
type Route = (String, String, bool);
/// Seconds, nodes, rows and columns.
type Work = (Option<f64>, Option<u64>, Option<u64>, Option<u64>);
/// The objective, the proved bound, the LP bound, and whether narrowing went into that.
type Bounds = (Option<String>, Option<f64>, Option<f64>, Option<bool>);

/// A question, and its answer.
type Fact<'a> = (&'static str, std::borrow::Cow<'a, str>);

impl<'a> Puzzle<'a> {
    /// Takes the results of one instance, of which there is at least one, each with the name of its run.
    pub(crate) fn of(results: &[(&str, Stored<'a>)]) -> Self {
        let Stored { id, model, model_hash, text, set, .. } = &results[0].1.runs()[0];
        let details = Details { text: *text, set: *set, ..Details::default() };
        let mut puzzle = Self {
            id: id.clone(),
            model: model.clone(),
            model_hash: model_hash.clone(),
            details,
            ..Self::default()
        };
        for (run, stored) in results {
            if stored.is_wrong() {
                puzzle.conflict = Some(stored.reason.clone().unwrap_or_default());
            }
            stored.runs().iter().for_each(|record| puzzle.add(record, run));
        }
        puzzle
    }

    fn add(&mut self, record: &Stored<'a>, run: &str) {
        let stats = &record.stats;
        let mut route = [&record.engine].into_iter().chain(&stats.formulation).join(" ");
        // A rival model has other unknowns, and `compare` has held it against this one already.
        let is_rival = record.model_hash != self.model_hash
            || record.model_hash.is_none() && record.model != self.model;
        if is_rival {
            route += &format!(" of {}", record.model);
        }
        if stats.presolve == Some(false) {
            route += ", no presolve";
        }
        if self.runs.iter().any(|known| known.0.0 == route) {
            route += &format!(" ({run})");
        }
        for fact in proved(record).filter(|_| !is_rival) {
            match self.facts.iter().find(|((question, _), _)| *question == fact.0) {
                None => self.facts.push((fact, route.clone())),
                Some((known, _)) if *known == fact => {}
                Some((_, other)) => {
                    self.conflict
                        .get_or_insert_with(|| format!("{other} and {route} differ on {}", fact.0));
                }
            }
        }
        let solutions = &mut self.details.solutions;
        let solution = record.solution.map(|own| {
            solutions.iter().position(|known| known.get() == own.get()).unwrap_or_else(|| {
                solutions.push(own);
                solutions.len() - 1
            })
        });
        self.details.runs.push((record.reason.clone(), solution));
        let objective =
            record.objective.map(|objective| objective.get().trim_matches('"').to_owned());
        self.runs.push(Run(
            (route, record.status.clone(), !record.is_open() && !record.is_error()),
            (stats.seconds, stats.nodes, stats.rows, stats.columns),
            (objective, record.bound, stats.lp_bound, stats.narrowed),
        ));
    }
}

fn proved<'a>(record: &Stored<'a>) -> impl Iterator<Item = Fact<'a>> {
    let said = |truth: bool| truth.to_string().into();
    let raw = |value: Option<&'a RawValue>| value.map(|value| value.get().into());
    let is_solvable =
        record.solution.map(|_| true).or((record.status == "infeasible").then_some(false));
    let count = record.count.filter(|_| record.complete == Some(true));
    [
        ("whether there is a solution", is_solvable.map(said)),
        ("the optimum", raw(record.objective).filter(|_| record.status == "optimal")),
        ("whether it is unique", record.unique.map(said)),
        ("the number of solutions", count.map(|count| count.to_string().into())),
        ("the only solution", raw(record.solution).filter(|_| record.unique == Some(true))),
    ]
    .into_iter()
    .filter_map(|(question, answer)| Some((question, answer?)))
}
