//! The cheapest way to redraw a short stretch of a route: the one move of the local search.
//!
//! Walks grow from the start of the stretch one step at a time. Only the cheapest walk to each cell
//! goes on, and only if it is close to the cheapest of all. That may miss the best detour, which
//! costs nothing in soundness: whatever is found is a walk that repeats no cell.

use super::Puzzle;
use super::graph::Graph;
use crate::grid::{Adjacency, Cell};

/// A walk that costs this much more than the cheapest of its length is dropped. Against a beam four
/// times as wide, that saves a quarter of the time.
const BEAM: i64 = 300;

/// Where a detour runs.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) from: usize,
    /// `None` at a loose end of the path, which may go anywhere.
    pub(super) to: Option<usize>,
    /// The most cells that may lie between the two.
    pub(super) longest: usize,
}

#[derive(Clone, Copy)]
struct Walk {
    cell: u32,
    /// The index of the same walk, one step shorter.
    parent: u32,
    cost: i64,
    /// The marks of its cells.
    visited: u64,
}

pub(super) struct Detours<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Graph,
    /// One bit for each cell. Cells share a bit only if they are at least eight steps apart.
    marks: Vec<u64>,
    /// In order of length.
    walks: Vec<Walk>,
    /// For each cell, the index of the latest walk that ended there.
    latest: Vec<usize>,
}

impl<'a> Detours<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, graph: &'a Graph) -> Self {
        let mark = |cell: &Cell| 1 << (cell.row % 8 * 8 + cell.column % 8);
        let marks = puzzle.cells.iter().map(mark).collect();
        Self { puzzle, graph, marks, walks: Vec::new(), latest: vec![0; graph.size()] }
    }

    /// The cost and the cells of a cheap detour. It pays `toll` for each step from a cell to a blank
    /// cell, and `fee` for the number of its cells.
    pub(super) fn cheapest(
        &mut self,
        stretch: Stretch,
        toll: impl Fn(usize, usize) -> i64,
        fee: impl Fn(usize) -> i64,
    ) -> Option<(i64, Vec<usize>)> {
        let Stretch { from, to, longest } = stretch;
        self.walks.clear();
        self.walks.push(Walk { cell: from as u32, parent: 0, cost: 0, visited: self.marks[from] });
        let (mut best, mut layer) = (None, 0..1);
        for length in 0..=longest {
            let Some(least) = self.walks[layer.clone()].iter().map(|walk| walk.cost).min() else {
                break;
            };
            for at in layer.clone() {
                let Walk { cell, cost, visited, .. } = self.walks[at];
                if cost > least + BEAM {
                    continue;
                }
                let mut arrives = to.is_none();
                for next in self.graph.beside(cell as usize) {
                    if Some(next) == to {
                        arrives = true;
                    } else if self.graph.is_blank(next)
                        && visited & self.marks[next] == 0
                        && to.map_or(1, |to| self.fewest_steps(next, to)) <= longest - length
                    {
                        let cost = cost + toll(cell as usize, next);
                        let visited = visited | self.marks[next];
                        self.offer(
                            Walk { cell: next as u32, parent: at as u32, cost, visited },
                            layer.end,
                        );
                    }
                }
                let total = cost + fee(length);
                if arrives && best.is_none_or(|(least, _)| total < least) {
                    best = Some((total, at));
                }
            }
            layer = layer.end..self.walks.len();
        }
        best.map(|(cost, at)| (cost, self.cells_of(at)))
    }

    /// How many walks the last search made.
    pub(super) fn effort(&self) -> usize {
        self.walks.len()
    }

    /// Keeps `walk` unless a cheaper one, among those from index `layer` on, ends in the same cell.
    fn offer(&mut self, walk: Walk, layer: usize) {
        let latest = &mut self.latest[walk.cell as usize];
        match self.walks.get_mut(*latest) {
            Some(rival) if *latest >= layer && rival.cell == walk.cell => {
                if walk.cost < rival.cost {
                    *rival = walk;
                }
            }
            _ => {
                *latest = self.walks.len();
                self.walks.push(walk);
            }
        }
    }

    fn cells_of(&self, mut at: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        while at != 0 {
            cells.push(self.walks[at].cell as usize);
            at = self.walks[at].parent as usize;
        }
        cells.reverse();
        cells
    }

    /// A lower bound on the steps between two cells.
    fn fewest_steps(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.puzzle.cells[from], self.puzzle.cells[to]);
        let (down, right) = (to.row - from.row, to.column - from.column);
        let farthest = down.abs().max(right.abs());
        let steps = match self.puzzle.adjacency {
            Adjacency::King => farthest,
            Adjacency::Rook => down.abs() + right.abs(),
            Adjacency::Knight => (farthest + 1) / 2,
            Adjacency::Hex => farthest.max((down + right).abs()),
        };
        steps as usize
    }
}
