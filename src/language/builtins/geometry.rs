//! Every grid word against a definition of its own, on random grids with holes.
//!
//! The grounder and the judge share the board's geometry, so a mistake in it would fool both engines
//! and the random models alike. The definitions here call nothing of the library's. Each tests every
//! square of the plane around the grid, and writes the value out in the language.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::tests::verdicts_on;
use super::{Operation, words};
use crate::language::program::Op;

type Square = (i64, i64);

fn plane() -> impl Iterator<Item = Square> + Clone {
    iproduct!(-2..=11, -2..=11)
}

fn set(members: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", members.into_iter().join(", "))
}

fn list(members: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", members.into_iter().join(", "))
}

fn pair(square: Square) -> String {
    format!("{square:?}")
}

fn corner(square: Square) -> String {
    format!("corner({square:?})")
}

fn apart(a: Square, b: Square) -> Square {
    ((a.0 - b.0).abs(), (a.1 - b.1).abs())
}

/// Whether the point is one of the cell's four corners.
fn touches(cell: Square, point: Square) -> bool {
    (cell.0..=cell.0 + 1).contains(&point.0) && (cell.1..=cell.1 + 1).contains(&point.1)
}

struct Grid {
    height: i64,
    width: i64,
    /// A label, `.` or `#` for each square, in reading order.
    marks: Vec<char>,
}

impl Grid {
    fn random(rng: &mut Rng) -> Self {
        let height = rng.i64(1..=9);
        let width = if rng.bool() { height } else { rng.i64(1..=6) };
        let signs = [&['1', '2', '3', '.', '#'][..], &['1', '2', '.']][rng.usize(..2)];
        let mut marks = (0..height * width).map(|_| signs[rng.usize(..signs.len())]).collect_vec();
        marks[0] = '1';
        Self { height, width, marks }
    }

    fn text(&self) -> String {
        let rows = self.marks.chunks(self.width as usize).map(|row| row.iter().join(" "));
        format!("{}x{}\n{}", self.height, self.width, rows.format("\n"))
    }

    fn mark(&self, (row, column): Square) -> char {
        let is_inside = (1..=self.height).contains(&row) && (1..=self.width).contains(&column);
        if is_inside { self.marks[((row - 1) * self.width + column - 1) as usize] } else { '#' }
    }

    fn cells(&self) -> impl Iterator<Item = Square> + Clone {
        plane().filter(|&square| self.mark(square) != '#')
    }

    fn those(&self, test: impl Fn(Square) -> bool) -> String {
        set(self.cells().filter(|&cell| test(cell)).map(pair))
    }

    fn windows(&self, (tall, wide): Square, test: impl Fn(&[Square]) -> bool) -> String {
        let block = |(top, left)| {
            let is_in =
                |&(r, c): &Square| r >= top && r < top + tall && c >= left && c < left + wide;
            self.cells().filter(is_in).collect_vec()
        };
        let whole = self.cells().map(block).filter(|it| it.len() as i64 == tall * wide && test(it));
        list(whole.map(|block| set(block.into_iter().map(pair))))
    }

    fn ray(&self, from: Square, step: Square, is_open: impl Fn(Square) -> bool) -> String {
        let line = (1..).map(|times| (from.0 + times * step.0, from.1 + times * step.1));
        list(line.take_while(|&square| is_open(square)).map(pair))
    }

    /// Each expression, with the value that it must have.
    fn definitions(&self, rng: &mut Rng) -> Vec<(String, String)> {
        let Self { height, width, .. } = *self;
        let at = (rng.i64(0..=height + 1), rng.i64(0..=width + 1));
        let step = [(0, 1), (-1, 0), (1, 1), (0, -2)][rng.usize(..4)];
        let (tall, wide) = (rng.i64(1..4), rng.i64(1..4));
        let joins = |points: Vec<Square>| {
            let pairs = points.into_iter().array_combinations().map(<(_, _)>::from);
            pairs.filter(|&(a, b)| matches!(apart(a, b), (0, 1) | (1, 0)))
        };
        let sides = |cell| {
            let ends = joins(plane().filter(|&point| touches(cell, point)).collect());
            ends.map(|(a, b)| format!("link({}, {})", corner(a), corner(b)))
        };
        let links = joins(self.cells().collect()).map(|(a, b)| format!("link({a:?}, {b:?})"));
        let labels = self.cells().map(|cell| self.mark(cell)).filter(|&it| it != '.').unique();
        let corners = plane().filter(|&point| self.cells().any(|cell| touches(cell, point)));
        let steps = |test: fn(Square) -> bool| set(plane().filter(|&it| test(it)).map(pair));
        let row = |at| self.cells().filter(move |cell| cell.0 == at).map(pair).collect_vec();
        let column = |at| self.cells().filter(move |cell| cell.1 == at).map(pair).collect_vec();
        let mut all = vec![
            ("cells".to_owned(), self.those(|_| true)),
            ("area(g)".to_owned(), self.those(|_| true)),
            ("[height, width]".to_owned(), format!("[{height}, {width}]")),
            ("row_labels(g)".to_owned(), list((1..=height).map(|at| format!("\"{at}\"")))),
            ("column_labels(g)".to_owned(), list((1..=width).map(|at| format!("\"{at}\"")))),
            ("rows".to_owned(), list((1..=height).map(row).map(set))),
            ("columns".to_owned(), list((1..=width).map(column).map(set))),
            ("regions(g)".to_owned(), list(labels.map(|own| self.those(|c| self.mark(c) == own)))),
            ("top".to_owned(), set((1..=width).map(|at| pair((0, at))))),
            ("bottom".to_owned(), set((1..=width).map(|at| pair((height + 1, at))))),
            ("left".to_owned(), set((1..=height).map(|at| pair((at, 0))))),
            ("right".to_owned(), set((1..=height).map(|at| pair((at, width + 1))))),
            ("links".to_owned(), set(links)),
            ("borders".to_owned(), set(self.cells().flat_map(sides))),
            ("corners".to_owned(), set(corners.map(corner))),
            (format!("sides({at:?})"), set(sides(at))),
            (format!("beside({at:?})"), self.those(|c| matches!(apart(c, at), (0, 1) | (1, 0)))),
            (format!("around({at:?})"), self.those(|c| apart(c, at).0.max(apart(c, at).1) == 1)),
            (format!("around({})", corner(at)), self.those(|cell| touches(cell, at))),
            (format!("windows({tall}, {wide})"), self.windows((tall, wide), |_| true)),
            (
                format!("windows({tall}, {wide}, {at:?})"),
                self.windows((tall, wide), |it| it.contains(&at)),
            ),
            (format!("ray({at:?}, {step:?})"), self.ray(at, step, |c| self.mark(c) != '#')),
            (format!("ray({at:?}, {step:?}, g)"), self.ray(at, step, |c| self.mark(c) > '/')),
            (format!("facing((0, {}))", at.1.clamp(1, width)), list(column(at.1.clamp(1, width)))),
            (format!("facing(({height}, 0))"), list(row(height))),
            ("facing((1, width + 1))".to_owned(), list(row(1).into_iter().rev())),
            ("facing((height + 1, 1))".to_owned(), list(column(1).into_iter().rev())),
            ("compass".to_owned(), steps(|(r, c)| r * r + c * c == 1)),
            ("steps(\"rook\")".to_owned(), steps(|(r, c)| r * r + c * c == 1)),
            ("steps(\"king\")".to_owned(), steps(|(r, c)| (1..=2).contains(&(r * r + c * c)))),
            ("steps(\"knight\")".to_owned(), steps(|(r, c)| r * r + c * c == 5)),
            ("steps(\"hex\")".to_owned(), steps(|(r, c)| r * r + r * c + c * c == 1)),
        ];
        if height == width && (!self.marks.contains(&'#') || [1, 4, 9].contains(&width)) {
            let tall = [1, 1, 1, 2, 1, 2, 1, 2, 3][width as usize - 1];
            let number = |(r, c): Square| (r - 1) / tall * tall + (c - 1) / (width / tall);
            all.push((
                "boxes".to_owned(),
                list((0..width).map(|at| self.those(|c| number(c) == at))),
            ));
        }
        all
    }
}

#[test]
fn every_grid_word_is_as_its_own_definition_says() {
    let is_geometry = |operation| {
        use Operation::*;
        matches!(operation, OnBoard(_) | Derived(_) | Apply(Op::Grid(_) | Op::Ray(_)))
    };
    let mut untested: BTreeSet<_> =
        words().filter(|word| is_geometry(word.operation)).map(|word| word.name()).collect();
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grid = Grid::random(&mut rng);
        for (expression, value) in grid.definitions(&mut rng) {
            let (text, equation) = (grid.text(), format!("{expression} = {value}"));
            assert_eq!(verdicts_on(&text, &equation), [true; 2], "{equation} on\n{text}");
            untested.retain(|name| !expression.contains(name));
        }
    }
    assert!(untested.is_empty(), "{untested:?} have no definition here");
}
