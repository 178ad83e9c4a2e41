//! Cells, shapes and steps.

mod adjacency;
mod cell;
mod symmetry;

use std::sync::Arc;

pub(crate) use adjacency::Adjacency;
pub(crate) use cell::Cell;
pub use symmetry::Symmetry;

/// What stands at one place of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Square<T> {
    /// Not part of the puzzle.
    Hole,
    Blank,
    Filled(T),
}

impl<T> Square<T> {
    pub(crate) fn is_hole(&self) -> bool {
        matches!(self, Self::Hole)
    }

    pub(crate) fn value(&self) -> Option<&T> {
        match self {
            Self::Filled(value) => Some(value),
            Self::Hole | Self::Blank => None,
        }
    }
}

/// A rectangle of squares. Any other shape is a rectangle with holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    width: usize,
    squares: Vec<Square<T>>,
    labels: Option<Arc<Labels>>,
    chart: Option<Arc<Chart>>,
}

/// The names of a matrix's rows and columns. Either list may be empty.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Labels {
    pub(crate) side: Vec<String>,
    pub(crate) top: Vec<String>,
}

/// What a matrix of distances was worked out from.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    /// The lines that give the matrix again.
    pub(crate) text: String,
    /// How far east and north each town lies, in any one unit, if that is known.
    pub(crate) towns: Vec<[i64; 2]>,
}

impl<T> Grid<T> {
    /// Takes the squares in reading order.
    pub(crate) fn new(width: usize, squares: Vec<Square<T>>) -> Self {
        assert!(width > 0 && squares.len().is_multiple_of(width), "a grid is a rectangle");
        Self { width, squares, labels: None, chart: None }
    }

    pub(crate) fn with_labels(self, labels: Labels) -> Self {
        let has_any = !labels.side.is_empty() || !labels.top.is_empty();
        Self { labels: has_any.then(|| Arc::new(labels)), ..self }
    }

    pub(crate) fn labels(&self) -> Option<&Labels> {
        self.labels.as_deref()
    }

    pub(crate) fn with_chart(self, chart: Chart) -> Self {
        Self { chart: Some(Arc::new(chart)), ..self }
    }

    pub(crate) fn chart(&self) -> Option<&Chart> {
        self.chart.as_deref()
    }

    /// The grid with each square changed.
    pub(crate) fn map(&self, mut change: impl FnMut(Cell, &Square<T>) -> Square<T>) -> Self {
        let squares = Cell::rectangle(self.height(), self.width).zip(&self.squares);
        let squares = squares.map(|(cell, square)| change(cell, square)).collect();
        Self { width: self.width, squares, labels: self.labels.clone(), chart: self.chart.clone() }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub(crate) fn squares(&self) -> &[Square<T>] {
        &self.squares
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Square<T>]> + Clone {
        self.squares.chunks(self.width)
    }

    /// The cell of this square in reading order, from 0.
    pub(crate) fn cell_at(&self, square: usize) -> Cell {
        Cell::new((square / self.width + 1) as i64, (square % self.width + 1) as i64)
    }

    /// Anything off the grid is a hole.
    pub(crate) fn get(&self, cell: Cell) -> &Square<T> {
        self.square_of(cell).map_or(&Square::Hole, |at| &self.squares[at])
    }

    /// It needs no height, and so no division.
    fn square_of(&self, cell: Cell) -> Option<usize> {
        let length = self.squares.len();
        let at = || (cell.row as usize - 1) * self.width + cell.column as usize - 1;
        cell.is_within(length, self.width).then(at).filter(|&at| at < length)
    }

    /// Off the grid, it changes nothing.
    pub(crate) fn set(&mut self, cell: Cell, square: Square<T>) {
        if let Some(at) = self.square_of(cell) {
            self.squares[at] = square;
        }
    }

    /// Every square but the holes, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, &Square<T>)> + Clone {
        Cell::rectangle(self.height(), self.width)
            .zip(&self.squares)
            .filter(|(_, square)| !square.is_hole())
    }

    /// The squares that hold a value, in reading order.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        self.cells().filter_map(|(cell, square)| Some((cell, square.value()?)))
    }
}
