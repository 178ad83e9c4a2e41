//! A generated puzzle with its key. As text and as JSON Lines it is valid input.

use itertools::Itertools;
use serde::Serialize;

use super::{Format, csv, json_line};
use crate::record::{Changed, Generated, Grade};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<Changed<'a>>,
    key: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<Grade>,
}

/// `number` is its place in the output, from 1.
pub(crate) fn generated(made: &Generated, number: u64, format: Format) -> Vec<u8> {
    let (title, text, key, grade) =
        (made.puzzle.id(), made.puzzle.text(), made.key(), made.grade());
    let params = made.puzzle.params();
    match format {
        Format::Text => {
            let gap = if number == 1 { "" } else { "\n" };
            let grade = grade.map_or(String::new(), |grade| format!("// {grade}\n"));
            // Every param is written, as a setting would hold on if files were joined.
            let set = params.iter().map(|it| format!("{}: {}\n", it.name, it.value)).join("");
            format!("{gap}title: {title}\n{grade}{set}{text}[Solution]\n{key}").into_bytes()
        }
        Format::Jsonl => {
            let set = params.iter().any(|it| !it.is_default).then_some(Changed(params));
            json_line(&Line { id: title, text, set, key, grade })
        }
        Format::Csv => {
            let set = params.iter().map(|it| (&*it.name, csv::inert(&it.value.to_string())));
            let rest = [("grade", grade.map_or("", Grade::name)), ("text", text), ("key", key)];
            let rest = rest.map(|(name, value)| (name, value.to_owned()));
            let fields = [("id", csv::inert(title))].into_iter().chain(set).chain(rest);
            csv::write(vec![fields.collect()], number == 1)
        }
    }
}
