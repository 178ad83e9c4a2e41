//! Which numbers a cell can hold, going by its distance from the clues.
//!
//! The numbers of a gap walk from the clue before it to the clue after it, over blank cells only.
//! So a cell that is d steps from the first clue holds none of the first d − 1 of them, and likewise
//! from the other end.

use std::ops::Range;

use super::graph::{Gap, Graph};

/// A breadth-first search over blank cells, which costs only as much as it reaches.
pub(super) struct Ripple {
    /// For each cell, its steps from the source, or 0 if it was not reached.
    steps: Vec<u32>,
    reached: Vec<usize>,
}

impl Ripple {
    pub(super) fn new(graph: &Graph) -> Self {
        Self { steps: vec![0; graph.size()], reached: Vec::new() }
    }

    /// Forgets the last search, and goes up to `limit` steps from a clued cell.
    pub(super) fn spread(&mut self, graph: &Graph, source: usize, limit: usize) {
        self.reached.drain(..).for_each(|cell| self.steps[cell] = 0);
        let (mut cell, mut done) = (source, 0);
        while (self.steps[cell] as usize) < limit {
            for next in graph.beside(cell) {
                if self.steps[next] == 0 && graph.is_blank(next) {
                    self.steps[next] = self.steps[cell] + 1;
                    self.reached.push(next);
                }
            }
            let Some(&next) = self.reached.get(done) else { break };
            (cell, done) = (next, done + 1);
        }
    }

    pub(super) fn steps(&self, cell: usize) -> Option<usize> {
        Some(self.steps[cell] as usize).filter(|&steps| steps > 0)
    }

    pub(super) fn reached(&self) -> &[usize] {
        &self.reached
    }
}

/// The numbers of one gap that one cell can hold. There is at least one.
pub(super) struct Span {
    pub(super) cell: usize,
    pub(super) numbers: Range<usize>,
}

/// Finds spans, one gap at a time.
pub(super) struct Reach<'a> {
    graph: &'a Graph,
    ripples: [Ripple; 2],
}

impl<'a> Reach<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self { graph, ripples: [Ripple::new(graph), Ripple::new(graph)] }
    }

    pub(super) fn spans(&mut self, gap: Gap) -> Vec<Span> {
        for (ripple, end) in self.ripples.iter_mut().zip(gap.ends) {
            if let Some(clue) = end {
                ripple.spread(self.graph, clue, gap.length);
            }
        }
        let span = |cell| {
            // How many of the gap's numbers it takes to get here from one of its ends.
            let used = |side: usize| match gap.ends[side] {
                Some(_) => Some(self.ripples[side].steps(cell)? - 1),
                None => Some(0),
            };
            let numbers = gap.first + used(0)?..gap.first + gap.length - used(1)?;
            (!numbers.is_empty()).then_some(Span { cell, numbers })
        };
        match gap.ends.iter().position(Option::is_some) {
            Some(side) => self.ripples[side].reached().iter().copied().filter_map(span).collect(),
            None => (0..self.graph.size()).filter_map(span).collect(),
        }
    }
}
