//! Names for an exported program's columns and rows, which a person can trace to the model.
//!
//! | Name | Is |
//! |---|---|
//! | `n.2_3` | the value of `n[(2, 3)]`, or whether (2, 3) is in the subset `n` |
//! | `n.2_3.is.7` | whether `n[(2, 3)] = 7` |
//! | `arc.1_1.1_2` | a formulation's own column, from (1, 1) to (1, 2) |
//! | `no_repeats.2_3.any` | a row of the family `any`, from the rule "no repeats" for (2, 3) |

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::program::{Meaning, Program};
use crate::flat::{Flat, Label, Var};
use crate::record::Value;

/// Some readers take no more than 255 characters.
const LONGEST_PART: usize = 40;

pub(super) fn columns(program: &Program, flat: &Flat, labels: &[Label<'_>]) -> Vec<String> {
    let labels: FxHashMap<Var, &Label<'_>> =
        labels.iter().map(|label| (label.var, label)).collect();
    let variable = |var: Var| match labels.get(&var) {
        Some(label) => dotted(label.name, label.keys.iter().copied()),
        None => format!("helper.{}", var.index()),
    };
    unique(program.columns.iter().map(|column| match column.meaning {
        Meaning::Value(var) => variable(var),
        Meaning::Is(var, value) => match labels.get(&var).and_then(|label| label.members) {
            Some(members) => format!("{}.is.{}", variable(var), part(&members[value as usize])),
            None if flat.domain(var).min() == 0 && flat.domain(var).max() == 1 => variable(var),
            None => format!("{}.is.{}", variable(var), part(&Value::Int(value))),
        },
        Meaning::Helper(family, ref points) => dotted(family, points.iter().flatten()),
    }))
}

pub(super) fn rows(program: &Program, flat: &Flat) -> Vec<String> {
    unique(program.rows.iter().map(|row| {
        let origin = &flat.origins[row.origin];
        format!("{}.{}", dotted(&origin.name, origin.binding.iter().take(4)), row.family)
    }))
}

/// The columns and the rows of a flow through numbered states.
pub(super) fn of_states(program: &Program) -> [Vec<String>; 2] {
    let columns = program.columns.iter().filter_map(|column| match &column.meaning {
        Meaning::Helper(family, states) => Some(dotted(family, states.iter().flatten())),
        _ => None,
    });
    let rows = program.rows.iter().map(|row| format!("state.{}.{}", row.origin, row.family));
    [columns.collect(), rows.collect()]
}

fn dotted<'a>(name: &str, values: impl Iterator<Item = &'a Value>) -> String {
    let name = plain(name);
    // A reader would take these for a number, an exponent or a keyword.
    const KEYWORDS: &str = "bin binaries binary bound bounds end free gen general generals integer integers \
        max maximize maximum min minimize minimum semi semis sos st subject such";
    let lower = name.to_lowercase();
    let is_mistakable = !lower.starts_with(|c: char| c.is_alphabetic())
        || lower
            .strip_prefix('e')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphabetic() && c != 'e'))
        || ["inf", "nan"].iter().any(|start| lower.starts_with(start))
        || KEYWORDS.split_whitespace().contains(&&*lower);
    let prefix = if is_mistakable { "_" } else { "" };
    [format!("{prefix}{name}")].into_iter().chain(values.take(4).map(part)).join(".")
}

fn part(value: &Value) -> String {
    match value {
        Value::Int(number) => number.to_string().replace('-', "m"),
        Value::Pair(_) | Value::Corner(_) => {
            format!("{}_{}", part(&value.part(0)), part(&value.part(1)))
        }
        Value::Link(ends) => format!("{}.{}", part(&ends[0]), part(&ends[1])),
        Value::Row(row) => plain(&row.entries.iter().map(part).join("_")),
        Value::Set(members) | Value::List(members) => match &members[..] {
            [first, .., last] => plain(&format!("{} to {}", part(first), part(last))),
            few => few.first().map_or_else(|| "none".to_owned(), part),
        },
        other => plain(&other.to_string()),
    }
}

fn plain(text: &str) -> String {
    text.chars()
        .take(LONGEST_PART)
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
        .collect()
}

/// A name that has been used gets `#2`, `#3`, … after it.
fn unique(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let numbered =
        |name: String| match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1)
        {
            1 => name,
            count => format!("{name}#{count}"),
        };
    names.map(numbered).collect()
}
