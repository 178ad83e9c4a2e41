//! Hidato grids that a test can change, and count the solutions of without the tuned search.

use gridwright::{Model, Options};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::command::{ROOT, run};

pub const ADJACENCIES: [&str; 4] = ["king", "rook", "hex", "knight"];
pub const GRADES: [&str; 4] = ["easy", "medium", "hard", "fiendish"];

/// A row and a column, from 1.
pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Sheet {
    pub adjacency: String,
    /// `None` is a hole, and 0 a blank.
    pub rows: Vec<Vec<Option<i64>>>,
}

impl Sheet {
    /// The puzzles and the solutions that `generate` makes with these flags.
    pub fn generated(adjacency: &str, flags: &str) -> Vec<[Self; 2]> {
        let made = run(&format!("generate --set adjacency={adjacency} {flags} --format jsonl"), "");
        assert_eq!(made.status, 0, "{made:?}");
        let solved = run("solve - --format jsonl", &made.out).records();
        let pair = |record: &Json| {
            let rows = serde_json::from_value(record["solution"]["n"].clone()).unwrap();
            let solution = Self { adjacency: adjacency.to_owned(), rows };
            let marks = record["text"].as_str().unwrap().split_whitespace();
            let clues: Vec<i64> = marks.filter_map(|mark| mark.parse().ok()).collect();
            let shown = solution.cells().filter(|&cell| clues.contains(&solution.at(cell)));
            [solution.keeping(&shown.collect_vec()), solution]
        };
        solved.iter().map(pair).collect()
    }

    pub fn at(&self, (row, column): Cell) -> i64 {
        self.rows[row - 1][column - 1].unwrap()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let squares = (1..=self.rows.len()).cartesian_product(1..=self.rows[0].len());
        squares.filter(|&(row, column)| self.rows[row - 1][column - 1].is_some())
    }

    pub fn clued(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.at(cell) != 0).collect()
    }

    pub fn with(&self, (row, column): Cell, clue: i64) -> Self {
        let mut sheet = self.clone();
        sheet.rows[row - 1][column - 1] = Some(clue);
        sheet
    }

    pub fn keeping(&self, kept: &[Cell]) -> Self {
        let others = self.cells().filter(|cell| !kept.contains(cell));
        others.fold(self.clone(), |sheet, cell| sheet.with(cell, 0))
    }

    pub fn text(&self) -> String {
        let mark = |square: &Option<i64>| match square {
            None => "   #".to_owned(),
            Some(0) => "   .".to_owned(),
            Some(clue) => format!("{clue:4}"),
        };
        let stagger = |row: usize| "  ".repeat(if self.adjacency == "hex" { row } else { 0 });
        let rows = self.rows.iter().enumerate();
        rows.map(|(at, row)| stagger(at) + &row.iter().map(mark).join("")).join("\n")
    }

    pub fn line(&self) -> String {
        format!("{}\n", json!({"text": self.text(), "set": {"adjacency": self.adjacency}}))
    }

    /// 0, 1, or 2 for more, by the general engine.
    pub fn solutions(&self) -> u64 {
        let model = Model::load(format!("{ROOT}/models/hidato.gw")).unwrap();
        let model = model.set("adjacency", &self.adjacency).unwrap();
        let instance = model.instance(&self.text()).unwrap();
        model.solve(&instance, &Options::default().solutions(2)).count().unwrap()
    }
}

pub fn cell(json: &Json) -> Cell {
    serde_json::from_value(json.clone()).unwrap()
}

pub fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}
