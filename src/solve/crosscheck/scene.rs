//! A random instance and unknowns, with every value that the unknowns can take.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::Answer;
use super::expressions::Kind;
use crate::grid::Cell;
use crate::instance::{Row, Value};

/// Brute force tries every answer, so there are no more than this.
const MOST_ANSWERS: usize = 320;

const PRELUDE: &str = "given g: grid of int
given items: table of name, weight
param k = 2
let twice(a) = a + a
let near(a, b) = abs(a - b) <= 1
let clique() = {link(a, b) for a in 1..4, b in a + 1..4}
";

pub(super) struct Scene {
    pub(super) header: String,
    pub(super) instance: String,
    pub(super) unknowns: Vec<(String, Kind, Vec<Value>)>,
}

fn numbers(numbers: impl IntoIterator<Item = i64>) -> Vec<Value> {
    numbers.into_iter().map(Value::Int).collect()
}

fn subsets(members: &[Value]) -> Vec<Value> {
    members.iter().cloned().powerset().map(Value::set).collect()
}

fn maps(keys: &[Value], values: &[Value]) -> Vec<Value> {
    let choices = keys.iter().map(|_| values.iter().cloned()).multi_cartesian_product();
    choices.map(|values| Value::map(keys.into(), values.into())).collect()
}

impl Scene {
    pub(super) fn random(rng: &mut Rng) -> Self {
        let (height, width) = [(2, 2), (2, 2), (2, 3), (1, 4), (3, 2)][rng.usize(..5)];
        let hole = rng.usize(1..3 * height * width);
        let mark = |at| {
            if at == hole {
                "#".to_owned()
            } else {
                ["0", "1", "2", "3", "."][rng.usize(..5)].to_owned()
            }
        };
        let marks = (0..height * width).map(mark).collect_vec();
        let grid = marks.chunks(width).map(|row| row.join(" ")).join("\n");
        let cells = Cell::rectangle(height, width)
            .enumerate()
            .filter(|(at, _)| *at != hole)
            .map(|(_, cell)| cell)
            .collect_vec();
        let weights = [rng.i64(-2..5), rng.i64(0..5), rng.i64(0..5)];
        let instance = format!(
            "{height}x{width}\n{grid}\n\na {}\nb {}\nc {}\n",
            weights[0], weights[1], weights[2]
        );
        let mut scene = Self { header: PRELUDE.to_owned(), instance, unknowns: Vec::new() };
        for _ in 0..rng.usize(1..5) {
            let (domain, kind, values) = domain(rng, &cells, weights);
            if scene.unknowns.iter().map(|unknown| unknown.2.len()).product::<usize>()
                * values.len()
                <= MOST_ANSWERS
            {
                let name = format!("u{}", scene.unknowns.len());
                scene.header += &format!("find {name}: {domain}\n");
                scene.unknowns.push((name, kind, values));
            }
        }
        scene
    }

    /// Makes the later half of the unknowns helpers, if they are wanted.
    pub(super) fn with_helpers(mut self, are_wanted: bool) -> Self {
        for (name, ..) in self.unknowns.iter().skip(self.unknowns.len() / 2).filter(|_| are_wanted)
        {
            self.header = self.header.replace(&format!("find {name}"), &format!("helper {name}"));
        }
        self
    }

    pub(super) fn answers(&self) -> Vec<Answer> {
        self.unknowns
            .iter()
            .map(|(.., values)| values.iter().cloned())
            .multi_cartesian_product()
            .collect()
    }

    /// A rule that tends to halve the solutions, for when random ones have not.
    pub(super) fn pin(&self, rng: &mut Rng) -> String {
        let (name, kind, _) = &self.unknowns[rng.usize(..self.unknowns.len())];
        let number = match kind {
            Kind::Int | Kind::Truth => format!("{name} / {}", rng.u8(1..9)),
            Kind::Cell => format!("{name}.row + {name}.column"),
            Kind::Word => format!("({name} = \"b\")"),
            Kind::Grid | Kind::Array => {
                format!("sum(u * {name}[v] for u in 1..1, v in {name}) + {name}[first({name})]")
            }
            Kind::Nested => format!("size({name}[1]) + sum({name}[2])"),
            _ => format!("size({name})"),
        };
        format!("rule ({number}) % 2 = {}", rng.u8(..2))
    }
}

fn domain(rng: &mut Rng, cells: &[Cell], weights: [i64; 3]) -> (String, Kind, Vec<Value>) {
    let pairs = cells.iter().copied().map(Value::Pair).collect_vec();
    let touch =
        |[a, b]: &[&Cell; 2]| a.plus(Cell::EAST) == Some(**b) || a.plus(Cell::SOUTH) == Some(**b);
    let links = cells
        .iter()
        .array_combinations()
        .filter(touch)
        .map(|[&a, &b]| Value::link(Value::Pair(a), Value::Pair(b)));
    let clique =
        (1..=4).array_combinations().map(|[a, b]| Value::link(Value::Int(a), Value::Int(b)));
    let columns: Arc<[String]> = ["name", "weight"].map(String::from).into();
    let row = |(position, name): (usize, &str)| {
        let entries = vec![Value::word(name), Value::Int(weights[position])];
        Value::Row(Arc::new(Row { position, columns: columns.clone(), entries }))
    };
    let (least, most) = (rng.i64(-3..2), rng.i64(1..5));
    let (text, kind, values) = match rng.u8(..17) {
        0..3 => return (format!("{least}..{most}"), Kind::Int, numbers(least..=most)),
        3 => ("{-2, 0, 1, 7}", Kind::Int, numbers([-2, 0, 1, 7])),
        4 => ("-20..280", Kind::Int, numbers(-20..=280)),
        5 => ("bool", Kind::Truth, numbers(0..2)),
        6 => ("cells", Kind::Cell, pairs),
        7 => ("{\"a\", \"b\", \"c\"}", Kind::Word, ["a", "b", "c"].map(Value::word).into()),
        8 | 9 => ("subset of cells", Kind::Cells, subsets(&pairs)),
        10 => ("subset of 1..3", Kind::Ints, subsets(&numbers(1..4))),
        11 => ("subset of links", Kind::Links, subsets(&links.collect_vec())),
        12 => ("subset of clique()", Kind::Roads, subsets(&clique.collect_vec())),
        13 if cells.len() <= 4 => {
            ("cells -> 1..size(cells)", Kind::Grid, maps(&pairs, &numbers(1..=cells.len() as i64)))
        }
        13 | 14 => ("1..3 -> 0..2", Kind::Array, maps(&numbers(1..4), &numbers(0..3))),
        15 => {
            ("1..2 -> subset of 1..2", Kind::Nested, maps(&numbers(1..3), &subsets(&numbers(1..3))))
        }
        _ => (
            "subset of items",
            Kind::Rows,
            subsets(&["a", "b", "c"].into_iter().enumerate().map(row).collect_vec()),
        ),
    };
    (text.to_owned(), kind, values)
}
