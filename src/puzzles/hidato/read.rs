//! An instance as the search and the checker see it.

use crate::grid::{Adjacency, Cell, Grid, Square};
use crate::instance::{Instance, Value};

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

    /// The cells that have clues.
    pub(super) fn clued(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.clues[cell] != 0)
    }

    /// The puzzle with the clues of these cells only.
    pub(super) fn keeping(&self, cells: &[usize]) -> Self {
        let mut puzzle = self.clone();
        puzzle.clues.fill(0);
        cells.iter().for_each(|&cell| puzzle.clues[cell] = self.clues[cell]);
        puzzle
    }

    pub(super) fn without(&self, cells: &[usize]) -> Self {
        let mut puzzle = self.clone();
        cells.iter().for_each(|&cell| puzzle.clues[cell] = 0);
        puzzle
    }

    pub(super) fn grid(&self) -> Grid<Value> {
        let square = |cell| match self.cells.binary_search(&cell).map(|at| self.clues[at]) {
            Err(_) => Square::Hole,
            Ok(0) => Square::Blank,
            Ok(clue) => Square::Filled(Value::Int(clue)),
        };
        Grid::new(self.width, Cell::rectangle(self.height, self.width).map(square).collect())
    }
}
