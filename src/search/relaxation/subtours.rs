//! Rows that keep a trail's relaxation from falling into several cycles.
//!
//! A path has fewer edges within a set of points than the set has points. So has a loop that visits
//! some point outside the set. There are too many sets to list, so a row is added only once the
//! relaxation has broken it. The sets tried are the clusters that form as the edges are joined up,
//! from the most used to the least.

use std::iter::repeat_n;

use itertools::Itertools;

use super::rows::Row;
use crate::flat::{Ends, Trail};
use crate::search::fact::Fact;
use crate::search::numbers::Numbers;

/// A row that is broken by less than this is not worth adding.
const NOTICEABLE: f64 = 0.05;
/// Looking for rows takes time in the square of the points.
const MOST_POINTS: usize = 1000;

pub(super) struct Subtours {
    points: usize,
    edges: Vec<([usize; 2], Fact)>,
    is_closed: bool,
}

impl Subtours {
    pub(super) fn new(trail: &Trail, numbers: &Numbers) -> Option<Self> {
        let edges = trail.graph.edges.iter().map(|edge| (edge.ends, numbers.fact(edge.chosen)));
        let (points, is_closed) = (trail.graph.points.len(), trail.ends == Ends::Closed);
        (points <= MOST_POINTS).then(|| Self { points, edges: edges.collect(), is_closed })
    }

    /// Some rows that are broken when each edge is used this much.
    pub(super) fn broken(&self, usage: impl Fn(Fact) -> f64) -> Vec<Row> {
        let used = self
            .edges
            .iter()
            .map(|&(ends, chosen)| (ends, usage(chosen)))
            .filter(|edge| edge.1 > 0.0);
        let used = used.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
        let mut degrees = vec![0.0; self.points];
        used.iter().for_each(|&(ends, usage)| ends.iter().for_each(|&end| degrees[end] += usage));
        let (mut clusters, mut rows) = ((0..self.points).collect_vec(), Vec::new());
        for &([a, b], _) in &used {
            let (kept, merged) = (clusters[a], clusters[b]);
            if kept == merged {
                continue;
            }
            clusters
                .iter_mut()
                .filter(|cluster| **cluster == merged)
                .for_each(|cluster| *cluster = kept);
            let is_inside = |point: &usize| clusters[*point] == kept;
            let size = (0..self.points).filter(is_inside).count();
            let within: f64 =
                used.iter().filter(|edge| edge.0.iter().all(is_inside)).map(|edge| edge.1).sum();
            let outside = (0..self.points).filter(|point| !is_inside(point));
            let witness = outside.max_by(|&a, &b| degrees[a].total_cmp(&degrees[b]));
            let leaves = if self.is_closed {
                witness.map_or(0.0, |point| degrees[point] / 2.0)
            } else {
                1.0
            };
            if within + leaves > size as f64 + NOTICEABLE {
                rows.extend(self.row(is_inside, size, witness));
            }
        }
        rows
    }

    /// Twice the edges inside, plus 2 for a path or the witness's degree for a loop, is at most
    /// twice the size.
    fn row(
        &self,
        is_inside: impl Fn(&usize) -> bool,
        size: usize,
        witness: Option<usize>,
    ) -> Option<Row> {
        let times = |ends: &[usize; 2]| match witness {
            Some(witness) if self.is_closed && ends.contains(&witness) => 1,
            _ => 2 * usize::from(ends.iter().all(&is_inside)),
        };
        let facts = self.edges.iter().flat_map(|(ends, chosen)| repeat_n(*chosen, times(ends)));
        Row::count(facts, 0, 2 * (size - usize::from(!self.is_closed)))
    }
}
