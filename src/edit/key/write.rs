//! An answer as a key that can be read again: a grid or a drawing where it has one, and otherwise JSON.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::links::{ends, steps};
use super::read::Site;
use crate::grid::{Cell, Grid};
use crate::instance::{Instance, Value};
use crate::record::Solution;
use crate::solve::Model;

impl Model {
    /// The first `find` of the solution.
    pub(crate) fn key_text(&self, instance: &Instance, solution: &Solution) -> String {
        let Some((name, answer)) = solution.values.first() else { return String::new() };
        let pictured = instance.board().and_then(|board| on_board(&answer.as_evaluated(), board));
        pictured.unwrap_or_else(|| {
            let json = serde_json::to_value(solution).expect("a solution is plain data");
            format!("{}\n", json[&**name])
        })
    }
}

fn on_board(answer: &Value, board: &Grid<Value>) -> Option<String> {
    let entries: BTreeMap<&Value, Value> = match answer {
        Value::Set(members) => members.iter().map(|member| (member, Value::word("#"))).collect(),
        Value::Map(map) => map.iter().map(|(key, value)| (key, value.clone())).collect(),
        Value::List(parts) if matches!(parts.first()?, Value::Set(_)) => {
            let labelled = parts.iter().zip(1..);
            labelled
                .flat_map(|(part, label)| {
                    part.members().iter().map(move |cell| (cell, Value::Int(label)))
                })
                .collect()
        }
        _ => return None,
    };
    match Site::of(&entries.keys().copied().cloned().collect_vec(), board) {
        Site::Cells => grid(&entries, board),
        Site::Links => drawing(&entries, board),
        Site::Nowhere => None,
    }
}

fn grid(entries: &BTreeMap<&Value, Value>, board: &Grid<Value>) -> Option<String> {
    let sign = |cell: Cell| match entries.get(&Value::Pair(cell)) {
        Some(Value::Int(number)) => Some(number.to_string()),
        Some(Value::Word(word)) => {
            let is_plain = !word.is_empty()
                && !word.contains(|sign: char| sign.is_whitespace() || ",;:\"[]()".contains(sign));
            is_plain.then(|| word.to_string())
        }
        Some(_) => None,
        None => Some(if board.get(cell).is_hole() { "#" } else { "." }.to_owned()),
    };
    let signs: Vec<_> =
        Cell::rectangle(board.height(), board.width()).map(sign).collect::<Option<_>>()?;
    let room = signs.iter().map(|sign| sign.chars().count()).max()?;
    let row = |row: &[String]| row.iter().map(|sign| format!("{sign:>room$}")).join(" ") + "\n";
    Some(signs.chunks(board.width()).map(row).collect())
}

fn drawing(entries: &BTreeMap<&Value, Value>, board: &Grid<Value>) -> Option<String> {
    let more = usize::from(matches!(entries.keys().next()?.part(0), Value::Corner(_)));
    let (height, width) = (2 * (board.height() + more) - 1, 2 * (board.width() + more) - 1);
    let sign =
        |y: usize, x: usize| if y.is_multiple_of(2) && x.is_multiple_of(2) { '+' } else { ' ' };
    let mut rows = (0..height).map(|y| (0..width).map(|x| sign(y, x)).collect_vec()).collect_vec();
    for (link, value) in entries {
        let signs = match value {
            Value::Int(0) => continue,
            Value::Int(2) => ['=', '"', ' ', ' '],
            Value::Int(1) => ['-', '|', '\\', '/'],
            Value::Word(word) if &**word == "#" => ['-', '|', '\\', '/'],
            _ => return None,
        };
        for (a, b) in steps(ends(link)) {
            let way = [(0, 1), (1, 0), (1, 1), (1, -1)]
                .iter()
                .position(|&step| step == (b.row - a.row, b.column - a.column))?;
            let place = &mut rows[(a.row + b.row - 2) as usize][(a.column + b.column - 2) as usize];
            if *place != ' ' || signs[way] == ' ' {
                return None;
            }
            *place = signs[way];
        }
    }
    Some(rows.iter().map(|row| String::from_iter(row).trim_end().to_owned() + "\n").collect())
}
