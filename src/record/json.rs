//! Records as JSON. Scripts depend on these field names: see `docs/command-line.md`.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Comparison, Dual, Exact, Record, Solution, Stats, Step, StoppedBy};
use crate::instance::{Setting, Value, fraction};

/// The version of the results format.
pub(crate) const VERSION: u32 = 1;

/// A record or comparison with its place in a batch, from 1.
pub(crate) struct Numbered<'a, T>(pub(crate) Option<u64>, pub(crate) &'a T);

fn optional<M: SerializeMap>(
    map: &mut M,
    name: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(name, &value))
}

impl Serialize for Numbered<'_, Record> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(index, record) = *self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &VERSION)?;
        map.serialize_entry("id", &record.id)?;
        optional(&mut map, "index", index)?;
        map.serialize_entry("model", &*record.model)?;
        optional(&mut map, "model_hash", record.model_hash.as_deref())?;
        map.serialize_entry("engine", record.engine.name())?;
        map.serialize_entry("status", record.status.name())?;
        optional(&mut map, "reason", record.reason())?;
        optional(&mut map, "stopped_by", record.stopped_by().map(StoppedBy::name))?;
        let Exact { objective, bound } = record.scores();
        let (scores, nothing) =
            ([objective, bound].map(|it| it.map(Value::from)), Solution::default());
        let [objective, bound] =
            scores.each_ref().map(|it| Some(Part(&nothing, it.as_ref()?, Form::Nearest)));
        match &record.digits {
            // Many readers of JSON round a large number.
            Some(digits) => map.serialize_entry("objective", &**digits)?,
            None => optional(&mut map, "objective", objective)?,
        }
        optional(&mut map, "bound", bound)?;
        optional(&mut map, "unique", record.unique)?;
        optional(&mut map, "count", record.count())?;
        optional(&mut map, "complete", record.complete())?;
        let solution = record.solution().or(record.relaxed());
        optional(&mut map, "solution", solution)?;
        let exact =
            record.exact.as_deref().filter(|exact| exact.bound.is_some() || solution.is_some());
        optional(&mut map, "exact", exact.map(|exact| Exactly(exact, solution)))?;
        optional(&mut map, "duals", record.duals.as_ref().filter(|_| solution.is_some()))?;
        if let Some(instance) = &record.instance {
            map.serialize_entry("text", instance.text())?;
            let changed = instance.params().iter().any(|setting| !setting.is_default);
            optional(&mut map, "set", changed.then(|| Changed(instance.params())))?;
        }
        map.serialize_entry("stats", &record.stats)?;
        map.end()
    }
}

impl Serialize for Numbered<'_, Comparison> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(index, comparison) = *self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &VERSION)?;
        map.serialize_entry("id", comparison.id())?;
        optional(&mut map, "index", index)?;
        map.serialize_entry("verdict", comparison.verdict.name())?;
        optional(&mut map, "reason", comparison.reason())?;
        map.serialize_entry("runs", &List(comparison.runs.iter().map(|run| Numbered(index, run))))?;
        map.end()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Numbered(None, self).serialize(serializer)
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Numbered(None, self).serialize(serializer)
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seconds", &(self.time.as_nanos() as f64 / 1e9))?;
        map.serialize_entry("nodes", &self.nodes)?;
        if let Some(milp) = &self.milp {
            map.serialize_entry("formulation", &milp.formulation)?;
            map.serialize_entry("rows", &milp.rows)?;
            map.serialize_entry("columns", &milp.columns)?;
            map.serialize_entry("solver", milp.solver)?;
            optional(&mut map, "presolve", milp.without_presolve.then_some(false))?;
            optional(&mut map, "lp_bound", milp.wants_lp_bound.then_some(milp.lp_bound))?;
            optional(&mut map, "narrowed", milp.wants_lp_bound.then_some(milp.is_narrowed))?;
            optional(&mut map, "warning", milp.warning.as_ref())?;
        }
        map.end()
    }
}

/// The objective, the bound and the solution, with each number as a string.
struct Exactly<'a>(&'a Exact, Option<&'a Solution>);

impl Serialize for Exactly<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(exact, solution), mut map) = (self, serializer.serialize_map(None)?);
        optional(&mut map, "objective", exact.objective.as_ref().map(ToString::to_string))?;
        optional(&mut map, "bound", exact.bound.as_ref().map(ToString::to_string))?;
        optional(&mut map, "solution", solution.map(|solution| Whole(solution, Form::Exact)))?;
        map.end()
    }
}

impl Serialize for Dual {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(Form::Nearest, serializer)
    }
}

impl Dual {
    fn write<S: Serializer>(&self, form: Form, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, nothing) = (serializer.serialize_map(None)?, Solution::default());
        let part = |value| Part(&nothing, value, form);
        let [slack, dual] = [&self.slack, &self.dual].map(|number| Value::from(number.clone()));
        map.serialize_entry("rule", &*self.rule)?;
        map.serialize_entry("for", &List(self.binding.iter().map(part)))?;
        map.serialize_entry("slack", &part(&slack))?;
        map.serialize_entry("dual", &part(&dual))?;
        map.end()
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Whole(self, Form::Nearest).serialize(serializer)
    }
}

/// How numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A fraction is the nearest double.
    Nearest,
    /// Every number is a string, like `"2911750/27"`.
    Exact,
    /// A fraction is a string, so that reading it again gives the same.
    Setting,
    /// A fraction is an object, like `{"/": "2911750/27"}`.
    Tagged,
}

impl Record {
    /// The `objective`, `bound`, `solution` and `duals` of its JSON, for a reader that has exact
    /// numbers. Each that is not a whole number of 64 bits is an object, like `{"/": "2911750/27"}`.
    pub fn exactly(&self) -> impl Serialize {
        Tagged(self)
    }
}

struct Tagged<'a, T>(&'a T);

impl Serialize for Tagged<'_, Record> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(record), mut map) = (self, serializer.serialize_map(None)?);
        let (Exact { objective, bound }, nothing) = (record.scores(), Solution::default());
        let [objective, bound] = [objective, bound].map(|it| it.map(Value::from));
        let part = |value| Part(&nothing, value, Form::Tagged);
        match &record.digits {
            Some(digits) => map.serialize_entry("objective", &tag(digits))?,
            None => optional(&mut map, "objective", objective.as_ref().map(part))?,
        }
        optional(&mut map, "bound", bound.as_ref().map(part))?;
        let solution = record.solution().or(record.relaxed());
        optional(&mut map, "solution", solution.map(|it| Whole(it, Form::Tagged)))?;
        let duals = record.duals.as_ref().filter(|_| solution.is_some());
        optional(&mut map, "duals", duals.map(|duals| List(duals.iter().map(Tagged))))?;
        map.end()
    }
}

impl Serialize for Tagged<'_, Dual> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(Form::Tagged, serializer)
    }
}

fn tag(number: &impl ToString) -> impl Serialize {
    BTreeMap::from([("/", number.to_string())])
}

struct Whole<'a>(&'a Solution, Form);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(solution, form) = *self;
        let mut map = serializer.serialize_map(None)?;
        optional(&mut map, "plan", solution.plan.as_ref().map(|plan| &plan.steps))?;
        for (name, value) in &solution.values {
            map.serialize_entry(&**name, &Part(solution, value, form))?;
        }
        map.end()
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("action", &*self.action)?;
        map.serialize_entry("args", &List(self.args.iter().map(Plain)))?;
        map.end()
    }
}

/// The settings that differ from the model's defaults.
pub(crate) struct Changed<'a>(pub(crate) &'a [Setting]);

impl Serialize for Changed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changed = self.0.iter().filter(|setting| !setting.is_default);
        serializer.collect_map(changed.map(|set| (&*set.name, Plain(&set.value))))
    }
}

/// A value that stands in no solution.
pub(crate) struct Plain<'a>(pub(crate) &'a Value);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Part(&Solution::default(), self.0, Form::Setting).serialize(serializer)
    }
}

/// A value within a solution, whose board decides whether a map is a list of rows.
struct Part<'a>(&'a Solution, &'a Value, Form);

impl Serialize for Part<'_> {
    /// Most values are whole numbers, and this much is small enough to be inlined in a row's loop.
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(_, Value::Int(number), Form::Nearest) => number.serialize(serializer),
            _ => self.write(serializer),
        }
    }
}

impl Part<'_> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(solution, value, form) = *self;
        let part = move |value| Part(solution, value, form);
        let key_form = if form == Form::Tagged { form } else { Form::Nearest };
        let key = move |key| Part(solution, key, key_form);
        match value {
            Value::Int(number) if form == Form::Exact => serializer.collect_str(number),
            Value::Fraction(number) => match form {
                Form::Nearest => fraction::nearest(number).serialize(serializer),
                Form::Exact => serializer.collect_str(number),
                Form::Setting => serializer.collect_str(value),
                Form::Tagged => tag(number).serialize(serializer),
            },
            Value::Int(number) => number.serialize(serializer),
            Value::Truth(truth) => truth.serialize(serializer),
            Value::Word(word) => word.serialize(serializer),
            Value::Pair(cell) | Value::Corner(cell) => {
                [cell.row, cell.column].serialize(serializer)
            }
            Value::Link(ends) => serializer.collect_seq(ends.iter().map(key)),
            Value::Tuple(_) | Value::Set(_) | Value::List(_) => {
                serializer.collect_seq(value.members().iter().map(part))
            }
            Value::Map(map) => match solution.as_rows(value) {
                Some(rows) if rows.height * rows.width == map.values.len() => serializer
                    .collect_seq(
                        map.values.chunks(rows.width).map(|row| List(row.iter().map(part))),
                    ),
                Some(rows) => serializer
                    .collect_seq(rows.iter().map(|row| List(row.map(move |cell| cell.map(part))))),
                None => serializer.collect_seq(map.iter().map(|(k, v)| [key(k), part(v)])),
            },
            Value::Row(row) => {
                serializer.collect_map(row.columns.iter().zip(row.entries.iter().map(part)))
            }
        }
    }
}

/// An iterator as a JSON list, with no copy in between.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
