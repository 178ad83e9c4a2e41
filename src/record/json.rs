//! Records as JSON. Scripts depend on these field names: see `docs/command-line.md`.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Comparison, Record, Solution, Stats, Step, StoppedBy};
use crate::instance::{Setting, Value};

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
        match &record.digits {
            // Many readers of JSON round a large number.
            Some(digits) => map.serialize_entry("objective", &**digits)?,
            None => optional(&mut map, "objective", record.objective)?,
        }
        optional(&mut map, "bound", record.bound)?;
        optional(&mut map, "unique", record.unique)?;
        optional(&mut map, "count", record.count())?;
        optional(&mut map, "complete", record.complete())?;
        optional(&mut map, "solution", record.solution.as_ref())?;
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
            optional(&mut map, "warning", milp.warning.as_ref())?;
        }
        map.end()
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        optional(&mut map, "plan", self.plan.as_ref().map(|plan| &plan.steps))?;
        for (name, value) in &self.values {
            map.serialize_entry(&**name, &Part(self, value))?;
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
        Part(&Solution::default(), self.0).serialize(serializer)
    }
}

/// A value within a solution, whose board decides whether a map is a list of rows.
struct Part<'a>(&'a Solution, &'a Value);

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(solution, value) = *self;
        let part = move |value| Part(solution, value);
        match value {
            Value::Int(number) => number.serialize(serializer),
            Value::Truth(truth) => truth.serialize(serializer),
            Value::Word(word) => word.serialize(serializer),
            Value::Pair(cell) | Value::Corner(cell) => {
                [cell.row, cell.column].serialize(serializer)
            }
            Value::Link(_) | Value::Tuple(_) | Value::Set(_) | Value::List(_) => {
                serializer.collect_seq(value.members().iter().map(part))
            }
            Value::Map(map) => match solution.as_rows(value) {
                Some(rows) => serializer
                    .collect_seq(rows.iter().map(|row| List(row.map(move |cell| cell.map(part))))),
                None => serializer.collect_seq(map.iter().map(|(k, v)| [part(k), part(v)])),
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
