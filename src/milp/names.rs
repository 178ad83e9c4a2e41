//! Names for an exported program's columns and rows, which a person can trace to the model.
//!
//! | Name | Is |
//! |---|---|
//! | `n.2_3` | the value of `n[(2, 3)]`, or whether (2, 3) is in the subset `n` |
//! | `n.2_3.is.7` | whether `n[(2, 3)] = 7` |
//! | `arc.1_1.1_2` | a formulation's own column, from (1, 1) to (1, 2) |
//! | `no_repeats.2_3.any` | a row of the family `any`, from the rule "no repeats" for (2, 3) |

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::program::{Meaning, Program};
use crate::budget::{Limit, Meter};
use crate::flat::{Atom, Flat, Label, Operand, Var};
use crate::instance::Value;

const LONGEST_PART: usize = 40;

/// Some readers take no name of more than 255 characters, and a stem gets more after it.
const LONGEST_STEM: usize = 80;

/// What a name takes in memory beside its letters, with its entry in the table of those in use.
const NAME_BYTES: usize = 128;

/// What a reader of LP or of MPS would take for a keyword.
const KEYWORDS: &str = "bin binaries binary bound bounds columns csection delayedrows end endata \
    free gen gencons general generals indicators int integer integers ints lazy marker max maximise \
    maximize maximum min minimise minimize minimum modelcuts name objective objname objsense pwlcon \
    pwlnam pwlobj qcmatrix qmatrix qsection quadobj ranges rhs rows s.t semi semis sets sos st subject \
    such user usercuts";

/// The names of the columns and of the rows.
pub(super) fn of_flat(
    Program { columns, rows, meter, .. }: &mut Program,
    flat: &Flat,
    labels: &[Label<'_>],
) -> Result<[Vec<String>; 2], Limit> {
    meter.hold(NAME_BYTES * labels.len())?;
    let labels: FxHashMap<Operand, &Label<'_>> =
        labels.iter().map(|label| (label.operand, label)).collect();
    let label = |var| labels.get(&Operand::Whole(Atom::Var(var)));
    let name = |label: Option<&&Label<'_>>, helper: &str, index: usize| match label {
        Some(label) => dotted(label.name, label.keys.iter().copied()),
        None => format!("{helper}.{index}"),
    };
    let variable = |var: Var| name(label(var), "helper", var.index());
    let columns = columns.iter().map(|column| match column.meaning {
        Meaning::Value(var) => variable(var),
        Meaning::Real(real) => name(labels.get(&Operand::Real(real)), "real", real),
        Meaning::Is(var, value) => match label(var).and_then(|label| label.members) {
            Some(members) => format!("{}.is.{}", variable(var), short(&members[value as usize])),
            None if flat.domain(var).min() == 0 && flat.domain(var).max() == 1 => variable(var),
            None => format!("{}.is.{}", variable(var), part(&Value::Int(value))),
        },
        Meaning::Helper(family, ref points) => dotted(family, points.iter().flatten()),
    });
    let rows = rows.iter().map(|row| {
        let origin = &flat.origins[row.origin];
        format!("{}.{}", dotted(&origin.name, origin.binding.iter()), row.family)
    });
    Ok([unique(columns, meter)?, unique(rows, meter)?])
}

/// The names of the columns and of the rows of a flow through numbered states.
pub(super) fn of_states(
    Program { columns, rows, meter, .. }: &mut Program,
) -> Result<[Vec<String>; 2], Limit> {
    let columns = columns.iter().map(|column| match &column.meaning {
        Meaning::Helper(family, states) => dotted(family, states.iter().flatten()),
        other => unreachable!("{other:?} is not a move"),
    });
    let rows = rows.iter().map(|row| format!("state.{}.{}", row.origin, row.family));
    Ok([unique(columns, meter)?, unique(rows, meter)?])
}

fn dotted<'a>(name: &str, values: impl Iterator<Item = &'a Value>) -> String {
    let mut stem = [plain(name)].into_iter().chain(values.take(4).map(part)).join(".");
    stem.truncate(LONGEST_STEM);
    if is_mistakable(&stem.to_ascii_lowercase()) {
        stem.insert(0, '_');
    }
    stem
}

/// Whether a reader could take the name for a number, an exponent or a keyword.
fn is_mistakable(name: &str) -> bool {
    static RESERVED: LazyLock<FxHashSet<&str>> = LazyLock::new(|| KEYWORDS.split(' ').collect());
    let is_exponent = |rest: &str| !rest.starts_with(|c: char| c.is_alphabetic() && c != 'e');
    !name.starts_with(char::is_alphabetic)
        || name.strip_prefix('e').is_some_and(is_exponent)
        || ["inf", "nan"].iter().any(|start| name.starts_with(start))
        || RESERVED.contains(name.trim_end_matches('.'))
}

fn short(value: &Value) -> String {
    let mut part = part(value);
    part.truncate(LONGEST_PART);
    part
}

fn part(value: &Value) -> String {
    match value {
        Value::Int(number) => number.to_string().replace('-', "m"),
        Value::Pair(_) | Value::Corner(_) => {
            format!("{}_{}", part(&value.part(0)), part(&value.part(1)))
        }
        Value::Link(_) | Value::Tuple(_) => {
            value.members().iter().take(LONGEST_PART).map(short).join(".")
        }
        Value::Row(row) => plain(&row.entries.iter().take(LONGEST_PART).map(part).join("_")),
        Value::Set(members) | Value::List(members) => first_to_last(members),
        Value::Map(map) => first_to_last(&map.values),
        Value::Fraction(_) => plain(&value.to_string().replace('-', "m")),
        Value::Word(word) => plain(word),
        Value::Truth(truth) => truth.to_string(),
    }
}

fn first_to_last(members: &[Value]) -> String {
    match members {
        [first, .., last] => plain(&format!("{} to {}", part(first), part(last))),
        few => few.first().map_or_else(|| "none".to_owned(), part),
    }
}

fn plain(text: &str) -> String {
    text.chars()
        .take(LONGEST_PART)
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
        .collect()
}

/// A name that has been used gets `#2`, `#3`, … after it.
fn unique(
    names: impl ExactSizeIterator<Item = String>,
    meter: &mut Meter,
) -> Result<Vec<String>, Limit> {
    // A table that grew as it was filled would do so for seconds on end.
    meter.hold(NAME_BYTES * names.len())?;
    let mut uses = FxHashMap::with_capacity_and_hasher(names.len(), FxBuildHasher);
    let numbered = |name: String| {
        meter.hold(2 * name.len())?;
        Ok(match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1_usize) {
            1 => name,
            count => format!("{name}#{count}"),
        })
    };
    names.map(numbered).collect()
}
