//! Rows that keep a trail's relaxation from falling into several cycles.
//!
//! A path has fewer edges within a set of points than it visits there. So has a cycle that visits
//! some point outside the set. There are too many sets to list, so a row is added only once the
//! relaxation has broken it. The sets tried are the clusters that form as the edges are joined up,
//! from the most used to the least.

use itertools::Itertools;

use super::rows::Row;
use crate::flat::Trail;
use crate::search::fact::Fact;
use crate::search::numbers::Numbers;

/// A row that is broken by less than this is not worth adding.
const NOTICEABLE: f64 = 0.02;
/// Looking for rows takes time in the square of the points.
const MOST_POINTS: usize = 1000;

pub(super) struct Subtours {
    visited: Vec<Fact>,
    edges: Vec<([usize; 2], Fact)>,
    is_closed: bool,
}

impl Subtours {
    pub(super) fn new(trail: &Trail, visited: &[Fact], numbers: &Numbers) -> Option<Self> {
        let edges = trail.graph.edges.iter().map(|edge| (edge.ends, numbers.fact(edge.chosen)));
        let is_closed = trail.ends.is_cycle();
        (visited.len() <= MOST_POINTS).then(|| Self {
            visited: visited.to_vec(),
            edges: edges.collect(),
            is_closed,
        })
    }

    /// About the work of one look for rows.
    pub(super) fn work(&self) -> usize {
        10 * (self.edges.len() + self.visited.len().pow(2))
    }

    /// Some rows that are broken when each fact is this true.
    pub(super) fn broken(&self, truth: impl Fn(Fact) -> f64) -> Vec<Row> {
        let used = self.edges.iter().map(|&(ends, chosen)| (ends, truth(chosen)));
        let used = used.filter(|edge| edge.1 > 1e-6).sorted_by(|a, b| b.1.total_cmp(&a.1));
        let (used, visits) =
            (used.collect_vec(), self.visited.iter().map(|&y| truth(y)).collect_vec());
        let (mut clusters, mut rows) = ((0..visits.len()).collect_vec(), Vec::new());
        for &([a, b], _) in &used {
            let (kept, merged) = (clusters[a], clusters[b]);
            if kept == merged {
                continue;
            }
            clusters.iter_mut().filter(|own| **own == merged).for_each(|own| *own = kept);
            // A cycle crosses a border as often from either side, and the smaller has fewer edges.
            let size = clusters.iter().filter(|&&own| own == kept).count();
            let is_turned = self.is_closed && 2 * size > clusters.len();
            let is_inside = |point: &usize| (clusters[*point] == kept) != is_turned;
            let (inside, outside): (Vec<_>, Vec<_>) = (0..visits.len()).partition(is_inside);
            let surest = |points: &[usize]| {
                points.iter().copied().max_by(|&a, &b| visits[a].total_cmp(&visits[b]))
            };
            let Some(own) = surest(&inside) else { continue };
            let witness = match surest(&outside) {
                Some(point) if self.is_closed => self.visited[point],
                _ => Fact::TRUE,
            };
            let others = inside.iter().filter(|&&point| point != own);
            let is_within = |ends: &[usize; 2]| ends.iter().all(is_inside);
            let within: f64 = used.iter().filter(|edge| is_within(&edge.0)).map(|e| e.1).sum();
            let allowed: f64 = others.clone().map(|&point| visits[point]).sum();
            if within + truth(witness) > allowed + 1.0 + NOTICEABLE {
                // x(E(S)) + y_witness + Σ (1 − y_v) ≤ |S|, with v in S but for `own`.
                let edges = self.edges.iter().filter(|edge| is_within(&edge.0)).map(|edge| edge.1);
                let facts = edges.chain(others.map(|&point| !self.visited[point])).chain([witness]);
                rows.extend(Row::count(facts, 0, inside.len()));
            }
        }
        rows
    }
}
