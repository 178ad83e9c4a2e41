//! An instance as the search and the checker see it.

use crate::grid::{Adjacency, Cell};
use crate::record::{Instance, Value};

#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) adjacency: Adjacency,
    /// In reading order. There is at least one.
    pub(super) cells: Vec<Cell>,
    /// For each cell, its clue or 0.
    pub(super) clues: Vec<i64>,
}

impl Puzzle {
    pub(super) fn of(instance: &Instance) -> Self {
        let grid = instance.board().expect("the model has a grid");
        let mut cells = Vec::with_capacity(grid.squares().len());
        let mut clues = Vec::with_capacity(grid.squares().len());
        for (cell, square) in grid.cells() {
            cells.push(cell);
            clues.push(square.value().map_or(0, Value::int));
        }
        let adjacency = instance.adjacency().expect("the model's param names an adjacency");
        Self { height: grid.height(), width: grid.width(), adjacency, cells, clues }
    }
}
