//! The cells where each number of a `sequence` can be.
//!
//! A number can only be where a walk of the right length leads, from the clue below it and to the clue
//! above it. A walk may cross itself and a route may not, so short gaps have their routes listed too.
//! On newspaper Hidato that leaves HiGHS a third of the work.

use std::ops::Range;

use itertools::Itertools;

use crate::budget::{Limit, Meter};
use crate::flat::{Domain, Sequence};

/// Listing a gap's routes is given up after this many steps, or not begun if the gap is longer.
const MOST_STEPS: usize = 10_000;
const LONGEST_GAP: usize = 24;

/// The least that the program takes in memory for each place that a number may have.
const BYTES_A_CANDIDATE: usize = 256;

pub(super) struct Layers<'a> {
    successors: &'a [Vec<usize>],
    /// For each number, from the first, its cells in ascending order.
    pub(super) cells: Vec<Vec<usize>>,
}

impl<'a> Layers<'a> {
    /// `domains` are those of the cells.
    pub(super) fn within_reach(
        Sequence { successors, .. }: &'a Sequence,
        domains: &[&Domain],
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let size = domains.len();
        // Of two cells that are fixed at one number, one is left with none.
        let mut holder = vec![None; size];
        for (cell, domain) in domains.iter().enumerate() {
            if let Some(number) = domain.fixed().filter(|number| (1..=size as i64).contains(number))
            {
                holder[number as usize - 1] = Some(cell);
            }
        }
        let may_hold = |cell: usize, at: usize| {
            holder[at].is_none_or(|holder| holder == cell) && domains[cell].contains(at as i64 + 1)
        };
        // `seen_in[cell]` is the last layer that the cell was met in.
        let (mut seen_in, mut candidates) = (vec![usize::MAX; size], 0);
        let mut cells = vec![(0..size).filter(|&cell| may_hold(cell, 0)).collect_vec()];
        for at in 1..size {
            let onward = cells[at - 1].iter().flat_map(|&cell| &successors[cell]).copied();
            let is_new = |&cell: &usize| {
                std::mem::replace(&mut seen_in[cell], at) != at && may_hold(cell, at)
            };
            cells.push(onward.filter(is_new).sorted_unstable().collect());
            candidates += cells[at].len();
            meter.afford(candidates * BYTES_A_CANDIDATE)?;
        }
        seen_in.fill(usize::MAX);
        for at in (1..size).rev() {
            meter.check()?;
            cells[at].iter().for_each(|&cell| seen_in[cell] = at);
            cells[at - 1].retain(|&cell| successors[cell].iter().any(|&next| seen_in[next] == at));
        }
        Ok(Self { successors, cells })
    }

    /// Keeps only what some route uses. A gap's route must cover the cells that no other gap can reach,
    /// and a cell on all of its routes is closed to the other gaps.
    pub(super) fn keep_routes(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let (gaps, size) = (self.gaps(), self.cells.len());
        // `seen_in[cell]` is the start of the last gap that the cell was met in.
        let mut seen_in = vec![usize::MAX; size];
        let reach = |gap: &Range<usize>| {
            let is_new =
                |&cell: &usize| std::mem::replace(&mut seen_in[cell], gap.start) != gap.start;
            self.cells[gap.clone()].iter().flatten().copied().filter(is_new).collect_vec()
        };
        let reaches = gaps.iter().map(reach).collect_vec();
        let mut visitors = vec![0; size];
        reaches.iter().flatten().for_each(|&cell| visitors[cell] += 1);
        let mut owner = vec![None; size];
        for (gap, reach) in gaps.iter().zip(reaches).filter(|(gap, _)| gap.len() <= LONGEST_GAP) {
            meter.check()?;
            let own = reach.iter().copied().filter(|&cell| visitors[cell] == 1).collect_vec();
            let Some(mut routes) = self.routes(gap) else { continue };
            routes.retain(|route| own.iter().all(|cell| route.contains(cell)));
            for (offset, layer) in self.cells[gap.clone()].iter_mut().enumerate() {
                layer.retain(|&cell| routes.iter().any(|route| route[offset] == cell));
            }
            for cell in
                reach.into_iter().filter(|cell| routes.iter().all(|route| route.contains(cell)))
            {
                owner[cell] = Some(gap);
            }
        }
        for (at, layer) in self.cells.iter_mut().enumerate() {
            layer.retain(|&cell| owner[cell].is_none_or(|gap| gap.contains(&at)));
        }
        Ok(())
    }

    /// The runs of numbers that have several cells. A number with one cell is a run of its own.
    fn gaps(&self) -> Vec<Range<usize>> {
        let runs = self.cells.chunk_by(|a, b| a.len() > 1 && b.len() > 1);
        runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end)).collect()
    }

    /// Every way through the gap that uses no cell twice, unless there are too many.
    fn routes(&self, gap: &Range<usize>) -> Option<Vec<Vec<usize>>> {
        let mut routes = self.cells[gap.start].iter().map(|&cell| vec![cell]).collect_vec();
        let mut steps = 0;
        for layer in &self.cells[gap.start + 1..gap.end] {
            let mut longer = Vec::new();
            for route in &routes {
                let onward = self.successors[route[route.len() - 1]].iter();
                let onward = onward
                    .filter(|cell| !route.contains(cell) && layer.binary_search(cell).is_ok());
                longer.extend(onward.map(|&cell| [route, &[cell][..]].concat()));
                if steps + longer.len() > MOST_STEPS {
                    return None;
                }
            }
            steps += longer.len();
            routes = longer;
        }
        Some(routes)
    }
}
