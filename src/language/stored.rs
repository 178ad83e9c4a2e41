//! A solution's JSON, read back by the types of the model's unknowns.

use serde_json::Value as Json;

use super::types::Type;
use super::{Program, replay};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::instance::{Given, Instance, Value, fraction};
use crate::record::{Solution, Step};

impl Program {
    pub(crate) fn first_find(&self) -> Option<&str> {
        self.finds().next().map(|find| &*find.name)
    }

    /// The value of the first `find`, if it has the right type.
    pub(crate) fn read_first_find(&self, instance: &Instance, json: &Json) -> Option<Value> {
        read(&self.finds().next()?.kind, json, instance)
    }

    /// The solution, if it has the right types. Only a plan is also checked, as it is replayed.
    pub(crate) fn read_solution(
        &self,
        instance: &Instance,
        json: &Json,
        budget: Budget<'_>,
    ) -> Option<Solution> {
        let board = instance.board_size();
        if !self.has_moves() {
            let values = self.finds().map(|find| {
                Some((find.name.clone(), read(&find.kind, json.get(&*find.name)?, instance)?))
            });
            let values: Vec<_> = values.collect::<Option<_>>()?;
            return (!values.is_empty()).then_some(Solution { plan: None, values, board });
        }
        let step = |step: &Json| {
            let action = self.actions.iter().find(|action| step["action"] == *action.name)?;
            let args = action.parameters.iter().zip(step["args"].as_array()?);
            let args = args.map(|(kind, arg)| Some(read(kind, arg, instance)?.as_evaluated()));
            Some(Step { action: action.name.clone(), args: args.collect::<Option<_>>()? })
        };
        let steps: Vec<_> = json["plan"].as_array()?.iter().map(step).collect::<Option<_>>()?;
        let (plan, _) = replay(self, instance, &steps, budget).ok()?.ok()?;
        Some(Solution { plan: Some(plan.into()), values: Vec::new(), board })
    }
}

fn read(kind: &Type, json: &Json, instance: &Instance) -> Option<Value> {
    let each = |kind: &Type| -> Option<Vec<_>> {
        json.as_array()?.iter().map(|member| read(kind, member, instance)).collect()
    };
    let pair = || match json.as_array()?.as_slice() {
        [row, column] => Some(Cell::new(row.as_i64()?, column.as_i64()?)),
        _ => None,
    };
    Some(match (kind, json) {
        (Type::Truth, &Json::Bool(truth)) => Value::Truth(truth),
        (Type::Int | Type::Entry(_), Json::Number(number)) => Value::Int(number.as_i64()?),
        (Type::Fraction | Type::Real, Json::Number(number)) => {
            fraction::parse(&number.to_string())?
        }
        (Type::Fraction | Type::Real, Json::String(exact)) => fraction::parse(exact)?,
        (Type::Word | Type::Entry(_), Json::String(word)) => Value::word(word),
        (Type::Pair, _) => Value::Pair(pair()?),
        (Type::Corner, _) => Value::Corner(pair()?),
        (Type::Link(end), _) => {
            let [a, b] = each(end)?.try_into().ok()?;
            Value::link(a, b)
        }
        (Type::Tuple(kinds), Json::Array(parts)) if kinds.len() == parts.len() => {
            let parts = kinds.iter().zip(parts).map(|(kind, part)| read(kind, part, instance));
            Value::Tuple(parts.collect::<Option<_>>()?)
        }
        (Type::Set(member), _) => Value::set(each(member)?),
        (Type::List(member), _) => Value::List(each(member)?.into()),
        (Type::Map { key, value, .. }, Json::Array(items)) => {
            let mut entries = by_key(key, value, items, instance)
                .or_else(|| by_row(value, items, instance).filter(|_| **key == Type::Pair))?;
            entries.sort();
            entries.dedup_by(|a, b| a.0 == b.0);
            let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
            Value::map(keys.into(), values.into())
        }
        (&Type::Row(table), Json::Object(_)) => {
            let Given::Value(rows) = &instance.givens()[table] else { return None };
            let is_same = |row: &&Value| {
                let Value::Row(row) = row else { return false };
                row.columns.iter().zip(&row.entries).all(|(column, entry)| match entry {
                    Value::Fraction(own) => json[column].as_f64() == Some(fraction::nearest(own)),
                    _ => {
                        read(&Type::Entry((table, 0)), &json[column], instance).as_ref()
                            == Some(entry)
                    }
                })
            };
            rows.members().iter().find(is_same)?.clone()
        }
        _ => return None,
    })
}

type Entries = Option<Vec<(Value, Value)>>;

/// A map as a list of `[key, value]`.
fn by_key(key: &Type, value: &Type, items: &[Json], instance: &Instance) -> Entries {
    // Rows of two cells each would look just the same.
    let is_narrow = instance.board().is_some_and(|board| board.width() == 2);
    let entry = |item: &Json| match item.as_array()?.as_slice() {
        [at, own] => Some((read(key, at, instance)?, read(value, own, instance)?)),
        _ => None,
    };
    items.iter().map(entry).collect::<Entries>().filter(|_| !is_narrow || *key != Type::Pair)
}

/// A map over cells as a list of rows, with `null` for a cell that is not a key.
fn by_row(value: &Type, rows: &[Json], instance: &Instance) -> Entries {
    let mut entries = Vec::new();
    for (items, row) in rows.iter().zip(1..) {
        for (item, column) in items.as_array()?.iter().zip(1..).filter(|(item, _)| !item.is_null())
        {
            entries.push((Value::Pair(Cell::new(row, column)), read(value, item, instance)?));
        }
    }
    Some(entries)
}
