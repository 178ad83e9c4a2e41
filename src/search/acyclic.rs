//! `acyclic`: no chosen edge has another way between its ends.
//!
//! The reason that an edge cannot be chosen is the shortest such way, so the clause that is learnt is
//! "not all of this cycle".

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::fact::{Fact, Knowledge};
use super::numbers::Numbers;
use super::solver::{Propagator, State};
use crate::flat::Graph;

const EDGE_BYTES: usize = 96;

#[derive(Clone)]
pub(super) struct Forest {
    edges: Vec<([usize; 2], Fact)>,
    incidence: Vec<Vec<(usize, usize)>>,
}

impl Forest {
    pub(super) fn new(numbers: &Numbers, graph: &Graph) -> Self {
        let edges = graph.edges.iter().map(|edge| (edge.ends, numbers.fact(edge.chosen))).collect();
        Self { edges, incidence: graph.incidence() }
    }

    pub(super) fn size(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn bytes(&self) -> usize {
        EDGE_BYTES * self.size()
    }

    /// The edges that close a cycle, or would. The others that are chosen form a spanning forest.
    pub(super) fn closers(&self, known: &impl Knowledge) -> Vec<usize> {
        let (mut tree_of, mut spans) = (vec![None; self.incidence.len()], vec![false; self.size()]);
        for root in 0..tree_of.len() {
            let mut waiting =
                Vec::from_iter((*tree_of[root].get_or_insert(root) == root).then_some(root));
            while let Some(point) = waiting.pop() {
                for &(edge, next) in &self.incidence[point] {
                    if tree_of[next].is_none() && known.holds(self.edges[edge].1) {
                        (tree_of[next], spans[edge]) = (Some(root), true);
                        waiting.push(next);
                    }
                }
            }
        }
        let closes = |(&([a, b], chosen), spans): (&([usize; 2], Fact), bool)| {
            !spans && tree_of[a] == tree_of[b] && !known.fails(chosen)
        };
        self.edges.iter().zip(spans).positions(closes).collect()
    }

    /// The closer itself, and then the shortest other way between its ends.
    pub(super) fn cycle(&self, closer: usize, known: &impl Knowledge) -> Vec<Fact> {
        let ([start, mut end], own) = self.edges[closer];
        let mut came_by = FxHashMap::from_iter([(start, (closer, end))]);
        let mut waiting = VecDeque::from([start]);
        while let Some(point) = waiting.pop_front().filter(|_| !came_by.contains_key(&end)) {
            for &(edge, next) in &self.incidence[point] {
                if edge != closer && !came_by.contains_key(&next) && known.holds(self.edges[edge].1)
                {
                    came_by.insert(next, (edge, point));
                    waiting.push_back(next);
                }
            }
        }
        let mut cycle = vec![own];
        while end != start {
            let (edge, before) = came_by[&end];
            cycle.push(self.edges[edge].1);
            end = before;
        }
        cycle
    }
}

impl Propagator for Forest {
    const IS_SLOW: bool = true;

    fn triggers(&self) -> Vec<Fact> {
        self.edges.iter().map(|&(_, chosen)| chosen).collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        self.closers(state).into_iter().try_for_each(
            |closer| match &self.cycle(closer, state)[..] {
                cycle if state.holds(cycle[0]) => Err(state.conflict(cycle)),
                cycle => state.infer(&[!cycle[0]], &cycle[1..]),
            },
        )
    }
}
