//! Where cells lie on the paper, as squares or as hexagons, and the outline of any set of them.
//!
//! A cell is one unit across, so that the centres of neighbours are one unit apart in both lattices.
//! Sides are numbered clockwise, and side `k` runs from corner `k` to the next corner.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::scene::{Point, Run, Scene, closed, opened, point};
use crate::figure::{Cells, Place, piece};
use crate::grid::Cell;

/// From a hexagon's centre to its corners: 1 / √3.
const RADIUS: f32 = 0.577_350_3;

/// For each side, the step across it and the corner where it starts.
const SQUARE: &[(Cell, Point)] = &[
    (Cell::NORTH, point(-0.5, -0.5)),
    (Cell::EAST, point(0.5, -0.5)),
    (Cell::SOUTH, point(0.5, 0.5)),
    (Cell::WEST, point(-0.5, 0.5)),
];
const HEXAGON: &[(Cell, Point)] = &[
    (Cell::new(-1, 1), point(0.0, -RADIUS)),
    (Cell::EAST, point(0.5, -RADIUS / 2.0)),
    (Cell::SOUTH, point(0.5, RADIUS / 2.0)),
    (Cell::new(1, -1), point(0.0, RADIUS)),
    (Cell::WEST, point(-0.5, RADIUS / 2.0)),
    (Cell::NORTH, point(-0.5, -RADIUS / 2.0)),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    sides: &'static [(Cell, Point)],
    /// From the centre of a cell to that of the cell in the next row.
    down: Point,
    /// The centre of cell (0, 0).
    origin: Point,
    size: Point,
}

impl Lattice {
    /// The lattice whose scenes just hold these cells.
    pub(super) fn around(cells: &Cells, is_hex: bool) -> Self {
        let (sides, down) =
            if is_hex { (HEXAGON, point(0.5, 1.5 * RADIUS)) } else { (SQUARE, point(0.0, 1.0)) };
        let free = Self { sides, down, origin: Point::default(), size: Point::default() };
        let extent = |along: fn(Point) -> f32| {
            let corners = cells.iter().flat_map(|&cell| free.corners(cell));
            corners.map(along).minmax().into_option().unwrap_or_default()
        };
        let ((left, right), (top, bottom)) = (extent(|at| at.x), extent(|at| at.y));
        Self { origin: point(-left, -top), size: point(right - left, bottom - top), ..free }
    }

    pub(super) fn scene(&self) -> Scene {
        Scene::new(self.size.x, self.size.y)
    }

    fn centre(&self, cell: Cell) -> Point {
        self.at(cell.into())
    }

    pub(super) fn at(&self, place: Place) -> Point {
        self.origin + (self.down * place.row as f32 + point(place.column as f32, 0.0)) * 0.5
    }

    /// Where the small print starts, in a cell's top left.
    pub(super) fn nook(&self, cell: Cell) -> Point {
        let is_hex = self.sides.len() == HEXAGON.len();
        self.centre(cell) + if is_hex { point(-0.2, -0.32) } else { point(-0.42, -0.32) }
    }

    fn corners(&self, cell: Cell) -> impl Iterator<Item = Point> {
        self.sides.iter().map(move |&(_, corner)| self.centre(cell) + corner)
    }

    fn across(&self, cell: Cell, side: usize) -> Cell {
        let (step, _) = self.sides[side];
        Cell::new(cell.row + step.row, cell.column + step.column)
    }

    /// Each side that two of the cells share, once.
    pub(super) fn ruling(&self, cells: &Cells) -> Vec<Run> {
        let count = self.sides.len();
        let line = |(&cell, side): (&Cell, usize)| {
            let other = self.across(cell, side);
            let ends = [side, (side + 1) % count].map(|end| self.centre(cell) + self.sides[end].1);
            (cell < other && cells.contains(&other)).then(|| ends.to_vec())
        };
        cells.iter().cartesian_product(0..count).filter_map(line).collect()
    }

    /// The closed runs around the cells and their holes, each with the cells on its right.
    pub(super) fn outline(&self, cells: &Cells) -> Vec<Run> {
        let count = self.sides.len();
        let is_open = |&(cell, side): &(Cell, usize)| !cells.contains(&self.across(cell, side));
        // The next open side is found by going round the corner where this one ends.
        let next = |(cell, side): (Cell, usize)| {
            let mut edge = (cell, (side + 1) % count);
            while !is_open(&edge) {
                edge = (self.across(edge.0, edge.1), (edge.1 + count / 2 + 1) % count);
            }
            edge
        };
        let mut unused: BTreeSet<_> =
            cells.iter().copied().cartesian_product(0..count).filter(is_open).collect();
        let mut runs = Vec::new();
        while let Some(&first) = unused.first() {
            let edges = std::iter::successors(Some(first), |&edge| Some(next(edge)));
            let bends = edges.take_while(|edge| unused.remove(edge)).dedup_by(|a, b| a.1 == b.1);
            runs.push(closed(bends.map(|(cell, side)| self.centre(cell) + self.sides[side].1)));
        }
        runs
    }

    /// The holes from which there is no way out between the cells.
    pub(super) fn enclosed(&self, cells: &Cells) -> Cells {
        let span = |along: fn(&Cell) -> i64| {
            let (least, most) = cells.iter().map(along).minmax().into_option().unwrap_or_default();
            least - 1..=most + 1
        };
        let around = span(|cell| cell.row).cartesian_product(span(|cell| cell.column));
        let around = around.map(|(row, column)| Cell::new(row, column));
        let holes: Cells = around.filter(|cell| !cells.contains(cell)).collect();
        let Some(&corner) = holes.first() else { return holes };
        &holes - &piece(corner, self.sides.len() == HEXAGON.len(), |cell| holes.contains(&cell))
    }
}

/// One run of an outline, moved this far into its cells.
pub(super) fn inset(run: &[Point], depth: f32) -> Run {
    let moved = |(&before, &here, &after): (&Point, &Point, &Point)| {
        let (a, b) = (before.towards(here).turned(), here.towards(after).turned());
        here + (a + b) * (depth / (1.0 + a.dot(b)))
    };
    closed(opened(run).0.iter().circular_tuple_windows().map(moved))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the shoelace formula, in which a hole counts against the run around it.
    fn area(runs: &[Run]) -> f32 {
        let edges = runs.iter().flat_map(|run| run.iter().tuple_windows());
        edges.map(|(a, b)| (a.x * b.y - b.x * a.y) / 2.0).sum()
    }

    #[test]
    fn an_outline_encloses_just_its_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for (is_hex, each) in [(false, 1.0), (true, 0.75f32.sqrt())].repeat(100) {
            let cells: Cells = Cell::rectangle(6, 7).filter(|_| random.u8(..3) > 0).collect();
            let outline = Lattice::around(&cells, is_hex).outline(&cells);
            assert!((area(&outline) - each * cells.len() as f32).abs() < 0.01, "{cells:?}");
        }
    }

    #[test]
    fn a_hole_that_opens_on_the_edge_is_not_enclosed() {
        let (middle, corner, side) = (Cell::new(2, 2), Cell::new(1, 3), Cell::new(1, 2));
        let enclosed = |gap, is_hex| {
            let cells = Cell::rectangle(3, 3).filter(|&one| one != middle && one != gap).collect();
            Lattice::around(&cells, is_hex).enclosed(&cells)
        };
        assert_eq!(enclosed(corner, false), Cells::from([middle]));
        assert_eq!([enclosed(side, false), enclosed(corner, true)], [Cells::new(), Cells::new()]);
    }

    #[test]
    fn an_inset_keeps_its_distance_round_an_inner_corner() {
        let cells = Cells::from([Cell::new(1, 1), Cell::new(2, 1), Cell::new(2, 2)]);
        let outline = Lattice::around(&cells, false).outline(&cells);
        assert!((area(&[inset(&outline[0], 0.25)]) - 1.25).abs() < 1e-4);
    }
}
