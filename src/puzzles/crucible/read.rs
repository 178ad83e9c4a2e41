//! An instance as the search sees it: bytes in one line, with a wall around them.

use std::ops::RangeInclusive;

use crate::grid::{Cell, Square};
use crate::instance::{Instance, Value};

/// The toll of a place that cannot be entered: a blank, a hole, or the outside.
pub(super) const WALL: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    /// In reading order, with a row of walls above and below, and a wall before each row.
    pub(super) tolls: Vec<u8>,
    /// From a place in `tolls` to the one below it.
    pub(super) stride: usize,
    pub(super) start: usize,
    pub(super) goal: usize,
    /// How long a run may be: at least 1, and no longer than the grid. It may be empty.
    pub(super) lengths: RangeInclusive<usize>,
}

impl Puzzle {
    pub(super) fn of(instance: &Instance) -> Self {
        let grid = instance.board().expect("the model has a grid");
        let (height, width, squares) = (grid.height(), grid.width(), grid.squares());
        let stride = width + 1;
        let mut tolls = vec![WALL; (height + 2) * stride];
        for (places, row) in tolls.chunks_mut(stride).skip(1).zip(grid.rows()) {
            for (place, square) in places[1..].iter_mut().zip(row) {
                *place = square.value().map_or(WALL, |toll| toll.int() as u8);
            }
        }
        let is_cell = |square: &Square<Value>| !square.is_hole();
        let [start, goal] = [squares.iter().position(is_cell), squares.iter().rposition(is_cell)]
            .map(|square| square.expect("a grid has a cell"))
            .map(|square| (square / width + 1) * stride + square % width + 1);
        let [least, most] = limits(instance);
        let side = height.max(width) as i64;
        let lengths = least.clamp(1, side + 1) as usize..=most.clamp(0, side) as usize;
        Self { tolls, stride, start, goal, lengths }
    }

    pub(super) fn cell(&self, place: usize) -> Cell {
        Cell::new((place / self.stride) as i64, (place % self.stride) as i64)
    }
}

/// `least` and `most`, as they are set.
pub(super) fn limits(instance: &Instance) -> [i64; 2] {
    [0, 1].map(|param| instance.params()[param].value.int())
}
