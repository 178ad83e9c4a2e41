//! What is known of a worksheet, as a verdict, as sentences, and as marks on its board.

use itertools::Itertools;
use serde::Serialize;

use crate::edit::Knowledge;
use crate::figure::Place;
use crate::instance::{Value, fraction};
use crate::record::{Audit, Clue, Grade, RuleInstance, Status, Stopped, StoppedBy, abridged};
use crate::render::audit::{clues_of, of_conflict, of_solutions};
use crate::render::picture::screen::Screen;
use crate::words::{counted, listed};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Verdict {
    kind: &'static str,
    title: String,
    grade: Option<Grade>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Highlight {
    kind: &'static str,
    point: [f32; 2],
    /// Whether it is in a cell, and not between cells.
    whole: bool,
}

impl Verdict {
    pub(super) fn of(Knowledge { audit, .. }: &Knowledge) -> Self {
        let record = &audit.record;
        let (kind, title) = match (record.status, record.unique, &audit.findings.steps) {
            (.., Some(steps)) if steps.is_empty() => ("solved", "Solved"),
            (.., Some(_)) => ("hint", "Hint"),
            (Status::Infeasible, ..) => ("none", "No solution"),
            (Status::Unbounded, ..) => ("none", "Unbounded"),
            (Status::Error, ..) => ("unfinished", "Not ready to solve"),
            (Status::Optimal, ..) => ("optimal", "Optimal"),
            (_, Some(true), _) => ("unique", "Unique"),
            (_, Some(false), _) => ("several", "Several solutions"),
            (Status::Solved, ..) if record.halt.is_none() => ("optimal", "Solved"),
            _ => ("unknown", "Unknown"),
        };
        let objective =
            record.objective_digits().map(|it| abridged(&it)).or(record.objective_text());
        let best = if record.status == Status::Optimal { "" } else { "the best so far is " };
        let title = objective.map_or(title.to_owned(), |it| format!("{title}: {best}{it}"));
        Self { kind, title, grade: audit.grade() }
    }
}

pub(super) fn notes(Knowledge { audit, partial, halt }: &Knowledge) -> Vec<String> {
    let Audit { record, findings, .. } = audit;
    if let Some(steps) = &findings.steps {
        return steps.iter().map(|step| step.text.clone()).collect();
    }
    let mut notes = Vec::from_iter(record.reason().filter(|_| record.mistake().is_none()));
    if record.is_open() {
        let bound = record.scores().bound.map(|it| fraction::readable(&it));
        notes.extend(bound.map(|bound| format!("no solution is better than {bound}")));
        let is_shown = record.status == Status::Solved;
        notes.extend(is_shown.then(|| "this solution may not be the only one".to_owned()));
    }
    notes.extend(of_conflict(audit));
    match partial {
        None => {
            notes.extend((record.unique == Some(false)).then(|| "one of them is shown".to_owned()));
            notes.extend(of_solutions(audit));
        }
        Some(partial) => {
            let open = partial.unsettled;
            let forced = findings.forced.as_ref().map(|it| counted(it.len(), "value"));
            notes.extend(forced.map(|forced| format!("{forced} forced, and {open} open")));
            let add = findings.add.as_ref().map(|clues| listed(clues, "and"));
            notes.extend(add.map(|clues| format!("one way to make it unique is to add {clues}")));
        }
    }
    let halt = halt.clone().map(Stopped::from).filter(|it| it.by() != StoppedBy::Interrupt);
    notes.extend(halt.map(|why| format!("the audit is not complete, since {why}")));
    notes
}

/// The later lie on the earlier.
pub(super) fn marks(
    Knowledge { audit, partial, .. }: &Knowledge,
    screen: &Screen,
) -> Vec<Highlight> {
    let Audit { record, findings, .. } = audit;
    let keys = |clues: &[Clue]| clues.iter().map(|clue| clue.at.clone()).collect_vec();
    let found = |clues: &Option<Vec<Clue>>| keys(clues.as_deref().unwrap_or_default());
    let cells = |rule: &RuleInstance| rule.at.iter().copied().map(Value::Pair).collect_vec();
    let rules = findings.conflict.iter().chain(&findings.core).flatten();
    let named = |rule| clues_of(rule, record).into_iter().map(|(_, key)| key);
    let steps = findings.steps.iter().flatten();
    let applied = steps.clone().flat_map(|step| &step.rules);
    let open = match (partial, &findings.forced) {
        (Some(partial), Some(_)) => partial.open.clone(),
        _ => findings.differs.iter().flatten().copied().map(Value::Pair).collect(),
    };
    let reasons = steps.clone().flat_map(|step| [keys(&step.known), keys(&step.strikes)].concat());
    let kinds = [
        ("open", open),
        ("spare", found(&findings.spare)),
        ("rule", rules.clone().flat_map(cells).collect()),
        ("scope", applied.clone().flat_map(cells).collect()),
        ("conflict", rules.flat_map(named).collect()),
        ("suspect", found(&findings.suspects)),
        ("reason", reasons.chain(applied.flat_map(named)).collect()),
        ("step", steps.flat_map(|step| keys(&step.writes)).collect()),
    ];
    let marks = kinds.into_iter().flat_map(|(kind, keys)| {
        keys.iter().filter_map(Place::of).unique().map(|place| (kind, place)).collect_vec()
    });
    let mark = |(kind, place): (_, Place)| {
        Some(Highlight { kind, point: screen.at(0, place)?, whole: place.cell().is_some() })
    };
    marks.filter_map(mark).collect()
}
