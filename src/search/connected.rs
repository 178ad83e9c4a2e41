//! `connected`: the present points form one piece.
//!
//! One depth-first search from a present point, through all that is not ruled out, finds the
//! points that it cannot reach, which must be absent, and the bottlenecks between it and other
//! present points, which must be present. Either way the reason is a wall of absent points, so the
//! clause that is learnt is the cut "if something is present on both sides, so is part of the wall".

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::fact::{Assignment, Fact, Knowledge};
use super::formula::Formula;
use super::island;
use super::numbers::Numbers;
use super::solver::{Propagator, State};
use crate::budget::Limit;
use crate::flat::Network;

pub(super) fn post(formula: &mut Formula, numbers: &Numbers, network: &Network) {
    let present = network.present.iter().map(|&lit| numbers.fact(lit)).collect_vec();
    let edges =
        network.graph.edges.iter().map(|edge| (edge.ends, numbers.fact(edge.chosen))).collect_vec();
    if !island::post(formula, &present, &edges) {
        island::forbid_crumbs(formula, &present, &edges);
        formula.piece(OnePiece::new(present, edges.into_iter()));
    }
}

const NODE_BYTES: usize = 128;

const SMALL_PIECE: usize = 6;

/// When the search has not come to a node.
const UNSEEN: usize = usize::MAX;

/// The nodes are the points, and then one on each edge that may be missing. An edge's node can
/// block the way, but need not be reached.
#[derive(Clone)]
pub(super) struct OnePiece {
    open: Vec<Fact>,
    points: usize,
    neighbours: Vec<Vec<usize>>,
    truth: Vec<Option<bool>>,
    /// The nodes in the order that the search came to them, and each node's place in that order.
    visited: Vec<usize>,
    place: Vec<usize>,
    /// For each point, how many of the assignments that were cut off did without it.
    absences: Vec<u32>,
}

/// A node on the path of the depth-first search.
struct Frame {
    node: usize,
    next: usize,
    /// The earliest place that its subtree touches.
    earliest: usize,
    has_present: bool,
}

impl OnePiece {
    pub(super) fn new(
        mut open: Vec<Fact>,
        edges: impl Iterator<Item = ([usize; 2], Fact)>,
    ) -> Self {
        let points = open.len();
        let mut neighbours = vec![Vec::new(); points];
        for ([a, b], chosen) in edges {
            if [open[a], open[b], chosen].contains(&Fact::FALSE) {
                continue;
            }
            let mut beside = [b, a];
            if chosen != Fact::TRUE {
                beside = [open.len(); 2];
                open.push(chosen);
                neighbours.push(vec![a, b]);
            }
            neighbours[a].push(beside[0]);
            neighbours[b].push(beside[1]);
        }
        Self {
            open,
            points,
            neighbours,
            truth: Vec::new(),
            visited: Vec::new(),
            place: Vec::new(),
            absences: vec![0; points],
        }
    }

    /// The nodes, which is about the work of finding one wall.
    pub(super) fn size(&self) -> usize {
        self.open.len()
    }

    pub(super) fn bytes(&self) -> usize {
        NODE_BYTES * self.size()
    }

    fn is_present(&self, node: usize) -> bool {
        node < self.points && self.truth[node] == Some(true)
    }

    /// The present point among these that has been known for longest.
    fn witness(&self, nodes: impl Iterator<Item = usize>, state: &impl State) -> Option<usize> {
        nodes.filter(|&node| self.is_present(node)).min_by_key(|&node| state.depth(self.open[node]))
    }

    fn enter(&mut self, node: usize) -> Frame {
        self.place[node] = self.visited.len();
        self.visited.push(node);
        Frame { node, next: 0, earliest: self.place[node], has_present: self.is_present(node) }
    }

    /// Visits all that `start` can reach. Gives each undecided bottleneck, with the places of the
    /// nodes behind it.
    fn explore(&mut self, start: usize) -> Vec<(usize, Range<usize>)> {
        let mut bottlenecks = Vec::new();
        let mut path = vec![self.enter(start)];
        while let Some(frame) = path.last_mut() {
            if let Some(&next) = self.neighbours[frame.node].get(frame.next) {
                frame.next += 1;
                frame.earliest = frame.earliest.min(self.place[next]);
                if self.place[next] == UNSEEN && self.truth[next] != Some(false) {
                    path.push(self.enter(next));
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                parent.earliest = parent.earliest.min(child.earliest);
                parent.has_present |= child.has_present;
                let is_only_way = child.earliest >= self.place[parent.node];
                if is_only_way && child.has_present && self.truth[parent.node].is_none() {
                    bottlenecks.push((parent.node, self.place[child.node]..self.visited.len()));
                }
            }
        }
        bottlenecks
    }

    /// That `root` is present, and the closed nodes that part it from the nodes at these places.
    /// Those that only border a pocket are left out, as they are not in the way.
    fn wall(&self, root: usize, behind: Range<usize>) -> Vec<Fact> {
        let borders = |node: usize| {
            self.neighbours[node].iter().any(|&next| behind.contains(&self.place[next]))
        };
        let mut seen = vec![false; self.open.len()];
        seen[root] = true;
        let (mut frontier, mut wall) = (vec![root], vec![self.open[root]]);
        while let Some(node) = frontier.pop() {
            for &next in &self.neighbours[node] {
                if std::mem::replace(&mut seen[next], true) {
                    continue;
                }
                if !borders(next) {
                    frontier.push(next);
                } else if self.truth[next] == Some(false) {
                    wall.push(!self.open[next]);
                }
            }
        }
        wall
    }

    /// The same for a whole piece, by all the closed nodes beside it. That needs no search, and a small
    /// piece seldom has a pocket.
    fn rim(&self, root: usize, piece: Range<usize>) -> Vec<Fact> {
        let beside = self.visited[piece].iter().flat_map(|&node| &self.neighbours[node]);
        let closed = beside.filter(|&&node| self.truth[node] == Some(false)).sorted().dedup();
        closed.map(|&node| !self.open[node]).chain([self.open[root]]).collect()
    }

    fn look(&mut self, known: &impl Knowledge) {
        self.truth.clear();
        self.truth.extend(self.open.iter().map(|&open| known.truth(open)));
        self.visited.clear();
        self.place.clear();
        self.place.resize(self.open.len(), UNSEEN);
    }

    /// Explores each piece that has not been reached yet, and gives the places of its nodes.
    fn strays(&mut self) -> Vec<Range<usize>> {
        let mut strays = Vec::new();
        for point in 0..self.points {
            if self.place[point] == UNSEEN && self.truth[point] != Some(false) {
                let start = self.visited.len();
                self.explore(point);
                strays.push(start..self.visited.len());
            }
        }
        strays
    }

    /// Gives `add` clauses that the assignment breaks, if it is in several pieces. Each joins a piece
    /// to another by their steadiest points, since a cut is no use once either of those is absent.
    pub(super) fn cuts(
        &mut self,
        assignment: &Assignment,
        mut add: impl FnMut(&[Fact]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.look(assignment);
        for (absences, truth) in self.absences.iter_mut().zip(&self.truth) {
            *absences += u32::from(*truth == Some(false));
        }
        let pieces = self.strays();
        let steadiest = |piece: &Range<usize>| {
            let points = self.visited[piece.clone()].iter().filter(|&&node| node < self.points);
            points.map(|&point| (self.absences[point], Reverse(piece.len()), point)).min()
        };
        let ranked = pieces.iter().filter_map(|piece| Some((steadiest(piece)?, piece)));
        let ranked = ranked
            .sorted_by_key(|entry| entry.0)
            .map(|((.., point), piece)| (point, piece))
            .collect_vec();
        if ranked.len() < 2 {
            return Ok(());
        }
        ranked.iter().enumerate().try_for_each(|(rank, &(point, piece))| {
            let wall = if piece.len() <= SMALL_PIECE { Self::rim } else { Self::wall };
            let wall = wall(self, ranked[usize::from(rank == 0)].0, piece.clone());
            add(&wall.into_iter().chain([self.open[point]]).map(|fact| !fact).collect_vec())
        })
    }

    /// Rules out each piece that the search from `root` did not reach.
    fn drop_strays<S: State>(&mut self, root: usize, state: &mut S) -> Result<(), S::Conflict> {
        let strays = self.strays();
        for piece in &strays {
            if let Some(cut_off) = self.witness(self.visited[piece.clone()].iter().copied(), state)
            {
                let mut reason = self.wall(root, piece.clone());
                reason.push(self.open[cut_off]);
                return Err(state.conflict(&reason));
            }
        }
        strays.into_iter().try_for_each(|piece| {
            let points = self.visited[piece.clone()].iter().filter(|&&node| node < self.points);
            let absent: Vec<_> = points.map(|&point| !self.open[point]).collect();
            state.infer(&absent, &self.wall(root, piece))
        })
    }
}

impl Propagator for OnePiece {
    const IS_SLOW: bool = true;

    fn triggers(&self) -> Vec<Fact> {
        self.open
            .iter()
            .map(|&open| !open)
            .chain(self.open[..self.points].iter().copied())
            .collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        self.look(state);
        let Some(root) = self.witness(0..self.points, state) else { return Ok(()) };
        let bottlenecks = self.explore(root);
        self.drop_strays(root, state)?;
        for (bottleneck, behind) in bottlenecks {
            let beyond = self.witness(self.visited[behind.clone()].iter().copied(), state);
            let mut reason = self.wall(root, behind);
            reason.extend(beyond.map(|point| self.open[point]));
            state.infer(&[self.open[bottleneck]], &reason)?;
        }
        Ok(())
    }
}
