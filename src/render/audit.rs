//! An audit as text and as CSV. In text, the findings are marked on the grid and then named.

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashSet;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Outcome, Render, csv, sketch};
use crate::figure::{Figure, Layer, Mark, Moment, Style};
use crate::grid::Cell;
use crate::instance::{Given, Value};
use crate::record::{
    Audit, Clue, Findings, Grade, Marking, Mend, Places, Record, RuleInstance, Solution, Status,
};
use crate::words::{counted, listed, printable};

/// Two solutions that need more columns than this stand one above the other.
const WIDEST: usize = 160;

/// More places than this are counted, and not listed.
const MOST_LISTED: usize = 12;

impl Render for Audit {
    const FINDS_FLAWS: bool = true;

    fn text(&self) -> String {
        let Self { record, findings, .. } = self;
        // A mistake is shown in full on standard error.
        let halt = record.halt.iter().filter(|_| record.mistake().is_none());
        let reasons = record.refutation.iter().cloned().chain(halt.map(ToString::to_string));
        let picture = picture(self);
        let notes = [of_conflict(self), of_solutions(self), of_key(findings), of_steps(findings)];
        let lines = reasons.chain(picture.lines().map(String::from)).chain(notes.concat());
        let lines = lines.map(|line| format!("  {}", printable(&line)).trim_end().to_owned());
        let heading = format!("{}: {}", printable(&record.id), verdict(self));
        [heading].into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    fn json(&self, index: u64) -> impl Serialize {
        Audit::json(self, Some(index))
    }

    fn csv(&self, index: u64) -> Vec<csv::Fields> {
        fn list(items: &Option<impl Serialize>) -> String {
            items.iter().map(csv::as_json).collect()
        }
        let Self { record, findings, .. } = self;
        let key = findings.key.as_ref();
        let own = vec![
            ("grade", self.grade().map_or("", Grade::name).to_owned()),
            ("key", key.and_then(Marking::word).unwrap_or_default().to_owned()),
            ("key_reason", csv::inert(&key.and_then(Marking::reason).unwrap_or_default())),
            ("conflict", list(&findings.conflict)),
            ("suspects", list(&findings.suspects.as_deref().map(Places))),
            ("mends", list(&findings.mends)),
            ("differs", list(&findings.differs)),
            ("add", list(&findings.add)),
            ("spare", list(&findings.spare.as_deref().map(Places))),
            ("effort", list(&self.effort())),
            ("forced", list(&findings.forced)),
        ];
        let steps = self.explains.then(|| ("steps", list(&findings.steps)));
        let own = own.into_iter().chain(steps).collect();
        vec![[csv::facts(record, index), own, csv::work(record)].concat()]
    }

    fn outcome(&self) -> Outcome {
        let Self { record, findings, .. } = self;
        let word = match self.grade() {
            _ if record.status == Status::Infeasible => "with no solution",
            _ if self.has_wrong_key() => "with a wrong key",
            _ if record.unique == Some(false) => "ambiguous",
            Some(grade) => grade.name(),
            None => record.status.name(),
        };
        let mut outcome = Outcome::of(word, std::slice::from_ref(record), false);
        outcome.is_flawed = self.is_flawed();
        if let Some(Marking::Unreadable(error)) = &findings.key {
            outcome.mistake = Some(error.clone());
        }
        outcome
    }
}

fn verdict(audit: &Audit) -> String {
    let Audit { record, findings, .. } = audit;
    let solutions = match (record.status, record.unique, record.count) {
        (Status::Infeasible, ..) => "no solution".to_owned(),
        (_, Some(true), _) => "unique".to_owned(),
        (_, Some(false), Some(count)) if count.found > 1 => {
            let least = if count.complete { "" } else { "at least " };
            format!("{least}{}", counted(count.found as usize, "solution"))
        }
        (_, Some(false), _) => "several solutions".to_owned(),
        (status, None, _) => status.name().to_owned(),
    };
    let name = if record.status == Status::Unknown { "best" } else { "objective" };
    let objective = record.objective_text().map(|objective| format!("{name} {objective}"));
    let grade = audit.grade().map(|grade| grade.name().to_owned());
    let key = findings.key.as_ref().map(|key| format!("key {}", key.word().unwrap_or("not read")));
    [Some(solutions), objective, grade, key].into_iter().flatten().join(", ")
}

fn picture(Audit { record, findings, .. }: &Audit) -> String {
    let is_in = |cells: &Option<Vec<Cell>>, key: &Value| matches!((cells, key), (Some(cells), Value::Pair(cell)) if cells.binary_search(cell).is_ok());
    let is_among = |clues: &Option<Vec<Clue>>, layer: &Layer, key: &Value| {
        let is_given = layer.givens.iter().any(|&given| value_of(record, given, key).is_some());
        is_given && clues.iter().any(|clues| clues.binary_search_by(|it| it.at.cmp(key)).is_ok())
    };
    let Some(solution) = &record.solution else {
        let rules = findings.conflict.iter().chain(&findings.core).flatten().collect_vec();
        let named: FxHashSet<_> = rules.iter().flat_map(|rule| clues_of(rule, record)).collect();
        let is_placed = !named.is_empty() || rules.iter().any(|rule| !rule.at.is_empty());
        let Some(instance) = record.instance.as_ref().filter(|_| is_placed) else {
            return String::new();
        };
        let marker = |layer: &Layer, key: &Value| match is_among(&findings.suspects, layer, key) {
            true => Some(Mark::AtFault),
            false => {
                let is_named = |&given: &usize| named.contains(&(given, key.clone()));
                layer.givens.iter().any(is_named).then_some(Mark::Named)
            }
        };
        return sketch::figure(&Figure::marked(instance, &record.layers(Moment::Puzzle), &marker));
    };
    let marker = |layer: &Layer, key: &Value| match layer.is_clue {
        true => is_among(&findings.spare, layer, key).then_some(Mark::Spare),
        // Brackets would take the place of those that show shading.
        false if layer.style == Style::Shading => None,
        false => is_in(&findings.differs, key).then_some(Mark::AtFault),
    };
    let draw = |solution: &Solution| sketch::answer(record, solution, &marker);
    match &record.rival {
        Some(rival) => side_by_side(&draw(solution), &draw(rival)),
        None => draw(solution),
    }
}

/// The clues that a rule is about, each as its `given` and its key. They are in the `given`s that the
/// rule names, at the places that it is applied to.
pub(super) fn clues_of(rule: &RuleInstance, record: &Record) -> Vec<(usize, Value)> {
    let givens = record.illustrator.iter().flat_map(|model| model.givens_of_rule(&rule.rule));
    // A binder like `(a, b)` takes a link apart.
    let link = rule.values.as_array().map(|[a, b]| Value::link(a.clone(), b.clone()));
    let keys = rule.at.iter().map(|&cell| Value::Pair(cell)).chain(rule.values.clone()).chain(link);
    let clues = givens.cartesian_product(keys.unique().collect_vec());
    clues.filter(|(given, key)| value_of(record, *given, key).is_some()).collect()
}

fn value_of<'a>(record: &'a Record, given: usize, key: &Value) -> Option<&'a Value> {
    match (&record.instance.as_ref()?.givens()[given], key) {
        (Given::Grid(grid), Value::Pair(cell)) => grid.get(*cell).value(),
        (Given::Clues { map, .. }, _) => map.as_map().get(key),
        _ => None,
    }
}

fn side_by_side(left: &str, right: &str) -> String {
    let width = left.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    if 2 * width > WIDEST {
        return format!("{}\nor\n{right}", left.trim_end());
    }
    let row = |(at, lines): (usize, EitherOrBoth<&str>)| {
        let (left, right) = lines.or_default();
        let between = if at == 0 { "or" } else { "" };
        format!("{left}{}   {between:2}   {right}", " ".repeat(width - left.width()))
    };
    left.lines().zip_longest(right.lines()).enumerate().map(row).join("\n")
}

pub(super) fn of_conflict(Audit { record, findings, .. }: &Audit) -> Vec<String> {
    let mut notes = Vec::new();
    let Some(rules) = findings.conflict.as_ref().or(findings.core.as_ref()) else { return notes };
    notes.push(match findings.conflict {
        Some(_) => "these conflict:".to_owned(),
        None => "these conflict, though some may not be needed:".to_owned(),
    });
    for alike in rules.chunk_by(|one, other| one.rule == other.rule) {
        let bindings = listed(alike.iter().filter_map(|rule| binding(rule, record)), "and");
        let colon = if bindings.is_empty() { "" } else { ": " };
        notes.push(format!("  \"{}\"{colon}{bindings}", alike[0].rule));
    }
    let Some(suspects) = &findings.suspects else { return notes };
    if suspects.is_empty() {
        notes.push("no change to one clue can mend it".to_owned());
    }
    for suspect in suspects {
        let is_its = |mend: &&Mend| (&mend.clue.at, &mend.clue.of) == (&suspect.at, &suspect.of);
        let mends = findings.mends.iter().flatten().filter(is_its);
        let values = |unique, outcome| {
            let values = mends.clone().filter(|mend: &&Mend| mend.unique == unique);
            let values = listed(ranges(values.map(|mend| &mend.clue.value).collect()), "or");
            (!values.is_empty()).then(|| format!("{values} gives {outcome}"))
        };
        let ways = [values(true, "one solution"), values(false, "several solutions")];
        let ways = ways.into_iter().flatten().join("; ");
        let colon = if ways.is_empty() { "" } else { ": " };
        notes.push(format!("suspect {suspect}{colon}{ways}"));
    }
    notes
}

/// Ascending values, with a run of four or more numbers written like `3 to 9`.
fn ranges(values: Vec<&Value>) -> Vec<String> {
    let written = |run: &[&Value]| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(ToString::to_string).collect(),
    };
    let follows = |one: &&Value, next: &&Value| matches!((one, next), (Value::Int(a), Value::Int(b)) if a + 1 == *b);
    values.chunk_by(follows).flat_map(written).collect()
}

/// What a rule is applied to, in few words.
fn binding(rule: &RuleInstance, record: &Record) -> Option<String> {
    let RuleInstance { at, binding, values, .. } = rule;
    if let Some((given, key)) = clues_of(rule, record).first()
        && (values[..] == [key.clone()]
            || matches!(key, Value::Link(_))
            || binding.is_none() && at.len() == 1)
    {
        return Some(format!("{} at {key}", value_of(record, *given, key)?));
    }
    rule.place(record.instance.as_ref()?)
}

pub(super) fn of_solutions(Audit { findings, .. }: &Audit) -> Vec<String> {
    let differs = findings.differs.as_ref().filter(|cells| !cells.is_empty());
    let differs = differs.map(|cells| match cells.len() {
        ..=MOST_LISTED => format!("they differ at {}", listed(cells, "and")),
        count => format!("they differ at {count} cells"),
    });
    let forced = findings.forced.as_ref().map(|values| match values.len() {
        0 => "nothing is forced yet".to_owned(),
        1..=MOST_LISTED => format!("forced already: {}", listed(values, "and")),
        count => format!("{count} values are forced already"),
    });
    let add = |clues: &Vec<Clue>| format!("to leave only the first, add {}", listed(clues, "and"));
    let spare = findings.spare.as_ref().map(|clues| {
        let values = clues.iter().map(|clue| &clue.value).sorted().collect_vec();
        let which = match clues.len() {
            0 => return "no clue is spare".to_owned(),
            _ if values.iter().all_unique() => values.iter().join(", "),
            1..=MOST_LISTED => listed(clues, "and"),
            count => format!("the {count} that are marked"),
        };
        format!("spare clues, any one of which can go: {which}")
    });
    [differs, forced, findings.add.as_ref().map(add), spare].into_iter().flatten().collect()
}

/// The reason why a key could not be read is shown in full on standard error.
fn of_key(findings: &Findings) -> Vec<String> {
    match &findings.key {
        Some(Marking::Read { reason: Some(reason), .. }) => vec![format!("key: {reason}")],
        _ => Vec::new(),
    }
}

fn of_steps(findings: &Findings) -> Vec<String> {
    let steps = findings.steps.as_deref().unwrap_or_default();
    let width = steps.len().to_string().len();
    let lines = steps.iter().zip(1..);
    lines
        .map(|(step, number)| format!("{number:width$}. {:11}  {}", step.rung, step.text))
        .collect()
}
