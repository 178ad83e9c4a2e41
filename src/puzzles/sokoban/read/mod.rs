//! Level files, and an instance as the rest of the puzzle sees it.
//!
//! `.xsb`, `.sok` and Boxoban files are all boards between [`notes`], and one reader takes them as
//! [`text`]. An [`slc`] file is XML. The contents tell the two apart, never the file's name. Either
//! way a [`board`] ends as a grid in the seven usual signs, which is what the model file expects.

mod board;
mod notes;
mod slc;
mod text;

use super::level::{Level, Metric, write_rows};
use crate::grid::{Grid, Square};
use crate::input::Notation;
use crate::instance::{Given, Instance, Value};

pub(super) const NOTATION: Notation = Notation { read: text::read, write };

pub(super) fn puzzle(instance: &Instance) -> (Level, Metric) {
    let grid = grid(instance.givens());
    let level = Level::new(grid.width(), signs(grid)).expect("the reader has checked the level");
    let name = instance.param(Metric::PARAM);
    let metric = Metric::ALL.into_iter().find(|metric| name.as_deref() == Some(metric.name()));
    (level, metric.expect("the param is one of its choices"))
}

fn write(givens: &[Given]) -> String {
    let grid = grid(givens);
    write_rows(&signs(grid), grid.width())
}

fn grid(givens: &[Given]) -> &Grid<Value> {
    let [Given::Grid(grid)] = givens else { unreachable!("the model is given one grid") };
    grid
}

fn signs(grid: &Grid<Value>) -> Vec<u8> {
    let sign = |square: &Square<Value>| match square.value() {
        Some(Value::Word(sign)) => sign.as_bytes()[0],
        _ => unreachable!("a grid of char has a word on every square"),
    };
    grid.squares().iter().map(sign).collect()
}
