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

fn gap(a: &Value, b: &Value) -> (i64, i64) {
    ((a.cell().row - b.cell().row).abs(), (a.cell().column - b.cell().column).abs())
}

/// Every way to cut the cells into connected parts that are allowed.
fn partitions(cells: &[Value], is_allowed: impl Fn(&[Value]) -> bool + Copy) -> Vec<Value> {
    let Some((first, others)) = cells.split_first() else { return vec![Value::List([].into())] };
    let is_connected = |part: &[Value]| {
        let touches = |some: &[&Value], c| some.iter().any(|d| gap(c, d).0 + gap(c, d).1 == 1);
        let mut splits = part.iter().powerset().filter(|it| (1..part.len()).contains(&it.len()));
        splits.all(|some| part.iter().any(|c| !some.contains(&c) && touches(&some, c)))
    };
    let parts = others.iter().cloned().powerset().map(|rest| [vec![first.clone()], rest].concat());
    let with = |part: Vec<Value>| {
        let left = others.iter().filter(|cell| !part.contains(cell)).cloned().collect_vec();
        let after = move |later: Value| [&[Value::set(part.clone())], later.members()].concat();
        partitions(&left, is_allowed).into_iter().map(after).map(|all| Value::List(all.into()))
    };
    parts.filter(|part| is_allowed(part) && is_connected(part)).flat_map(with).collect()
}

impl Scene {
    /// A partition is not among the unknowns of a scene that `is_for_states`.
    pub(super) fn random(rng: &mut Rng, is_for_states: bool) -> Self {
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
        let mut tries = rng.usize(1..5);
        while tries > 0 || scene.unknowns.is_empty() {
            tries = tries.saturating_sub(1);
            let (domain, kind, values) = domain(rng, &cells, weights);
            if scene.unknowns.iter().map(|unknown| unknown.2.len()).product::<usize>()
                * values.len()
                <= MOST_ANSWERS
                && !(is_for_states && kind == Kind::Blocks)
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
            Kind::Grid | Kind::Array | Kind::Loads => {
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
    let (text, kind, values) = match rng.u8(..22) {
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
        16 | 17 => ("partition of cells", Kind::Blocks, partitions(&pairs, |_| true)),
        18 => (
            "partition of cells into {s for c in cells, s in [{c}, {c, c + east}, around(c)]}",
            Kind::Blocks,
            partitions(&pairs, |part| match part {
                [_] => true,
                [a, b] if a.cell().plus(Cell::EAST) == Some(b.cell()) => true,
                _ => pairs
                    .iter()
                    .any(|c| pairs.iter().filter(|d| gap(c, d).0.max(gap(c, d).1) == 1).eq(part)),
            }),
        ),
        19 if cells.len() <= 4 => {
            ("links -> 0..2", Kind::Loads, maps(&links.collect_vec(), &numbers(0..3)))
        }
        19 | 20 => ("cells -> 1..2", Kind::Grid, maps(&pairs, &numbers(1..3))),
        _ => (
            "subset of items",
            Kind::Rows,
            subsets(&["a", "b", "c"].into_iter().enumerate().map(row).collect_vec()),
        ),
    };
    (text.to_owned(), kind, values)
}
