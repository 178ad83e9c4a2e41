//! A generated puzzle with its key. As text and as JSON Lines it is valid input.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Format, csv, json_line};
use crate::grid::Adjacency;
use crate::record::{Generated, Grade};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    text: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<&'a str, &'a str>,
    key: &'a str,
    grade: Grade,
}

/// `number` is its place in the output, from 1.
pub(crate) fn generated(made: &Generated, number: u64, format: Format) -> Vec<u8> {
    let (title, text, key, grade) = (made.puzzle.id(), made.puzzle.text(), made.key(), made.grade);
    let adjacency = made.puzzle.adjacency().unwrap_or(Adjacency::King);
    match format {
        // The adjacency is always written, as a setting would hold on if files were joined.
        Format::Text => format!(
            "{}title: {title}\n// {}\n{}: {}\n{text}[Solution]\n{key}",
            if number == 1 { "" } else { "\n" },
            grade.name(),
            Adjacency::PARAM,
            adjacency.name(),
        )
        .into_bytes(),
        Format::Jsonl => {
            let set = (adjacency != Adjacency::King).then(|| (Adjacency::PARAM, adjacency.name()));
            json_line(&Line { id: title, text, set: set.into_iter().collect(), key, grade })
        }
        Format::Csv => {
            let fields = [
                ("id", title),
                (Adjacency::PARAM, adjacency.name()),
                ("grade", grade.name()),
                ("text", text),
                ("key", key),
            ];
            csv::write(
                vec![fields.map(|(name, value)| (name, value.to_owned())).to_vec()],
                number == 1,
            )
        }
    }
}
