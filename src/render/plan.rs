//! A plan in characters: each step, beside what it changes.

use itertools::{Itertools, izip};

use super::text::aligned;
use crate::instance::Value;
use crate::record::Plan;
use crate::words::printable;

pub(super) fn steps(plan: &Plan) -> String {
    if plan.steps.is_empty() {
        return "the start is a goal\n".to_owned();
    }
    let rows = izip!(1.., &plan.steps, plan.states.iter().tuple_windows()).map(
        |(number, step, (old, new))| {
            let changed =
                izip!(&plan.names, old, new).flat_map(|(name, old, new)| changes(name, old, new));
            vec![
                format!("{number}."),
                printable(&step.to_string()),
                printable(&changed.format(", ").to_string()),
            ]
        },
    );
    aligned(&rows.collect_vec(), |column| column == 0)
}

fn changes(place: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Map(old), Value::Map(new)) => {
            let at = |key: &Value| match key {
                Value::Pair(cell) => format!("{place}[{}, {}]", cell.row, cell.column),
                key => format!("{place}[{key}]"),
            };
            old.iter()
                .zip(&*new.values)
                .flat_map(|((key, old), new)| changes(&at(key), old, new))
                .collect()
        }
        (Value::Set(old), Value::Set(new)) => {
            let only = |sign, these: &[Value], others: &[Value]| {
                let members =
                    these.iter().filter(|member| others.binary_search(member).is_err()).join(", ");
                if members.is_empty() { members } else { format!(" {sign} {{{members}}}") }
            };
            vec![format!("{place}{}{}", only('-', old, new), only('+', new, old))]
        }
        _ => vec![format!("{place} = {new}")],
    }
}
