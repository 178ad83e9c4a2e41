//! The graphs that the globals speak of, and their being connected or acyclic as a literal.

use itertools::Itertools;

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Edge, Graph, Lit, Network};
use crate::grid::Cell;
use crate::instance::Value;

impl Grounder<'_> {
    /// The graph of a set of links or arcs, and the conditions of those that join a point to itself.
    pub(super) fn link_graph(&mut self, links: &Symbol) -> Grounded<(Graph, Vec<Lit>)> {
        let ends = links.candidates().flat_map(|(link, _)| [link.part(0), link.part(1)]);
        let points = ends.sorted().dedup().collect_vec();
        let (mut edges, mut self_links) = (Vec::with_capacity(links.capacity()), Vec::new());
        for (link, chosen) in links.candidates() {
            self.spend(1)?;
            let position = |end: usize| points.partition_point(|point| *point < link.part(end));
            match [0, 1].map(position) {
                [a, b] if a == b => self_links.push(chosen),
                ends => edges.push(Edge { ends, chosen }),
            }
        }
        Ok((Graph { points, edges }, self_links))
    }

    /// Spreads out from the first present point, one step a round. Its size is points times edges.
    pub(super) fn is_connected(&mut self, Network { graph, present }: &Network) -> Grounded<Lit> {
        let (mut reached, mut none_before) = (Vec::new(), Lit::TRUE);
        for &lit in present {
            reached.push(self.and([none_before, lit])?);
            none_before = self.and([none_before, !lit])?;
        }
        let incidence = graph.incidence();
        for _ in 1..present.len() {
            let before = reached.clone();
            for (point, edges) in incidence.iter().enumerate() {
                let way = |&(edge, from): &(usize, usize)| {
                    self.and([graph.edges[edge].chosen, reached[from]])
                };
                let ways: Vec<_> = edges.iter().map(way).try_collect()?;
                let is_near = self.or(ways.into_iter().chain([reached[point]]))?;
                reached[point] = self.and([present[point], is_near])?;
            }
            self.spend(present.len())?;
            if reached == before {
                break;
            }
        }
        let covered: Vec<_> = present
            .iter()
            .zip(reached)
            .map(|(&lit, reached)| self.or([!lit, reached]))
            .try_collect()?;
        self.and(covered)
    }

    /// Takes away, one round at a time, each edge that is the only one at one of its ends. A path
    /// loses both of its ends in each round. Its size is points times edges.
    pub(super) fn is_acyclic(&mut self, graph: &Graph) -> Grounded<Lit> {
        let incidence = graph.incidence();
        let mut left = graph.edges.iter().map(|edge| edge.chosen).collect_vec();
        for _ in 0..graph.points.len() / 2 {
            let before = left.clone();
            for (edge, Edge { ends, .. }) in graph.edges.iter().enumerate() {
                for &end in ends {
                    let others = incidence[end].iter().filter(|(other, _)| *other != edge);
                    let goes_on = self.or(others.map(|&(other, _)| left[other]))?;
                    left[edge] = self.and([left[edge], goes_on])?;
                }
            }
            if left == before {
                break;
            }
        }
        self.or(left).map(|has_cycle| !has_cycle)
    }
}

/// The position of the other cell that is one `step` on from the cell at `from`.
pub(super) fn onward(cells: &[Value], from: usize, step: Cell) -> Option<usize> {
    let to = Value::Pair(cells[from].cell().plus(step)?);
    to.position_in(cells).filter(|&to| to != from)
}

pub(super) fn cell_network(cells: &Symbol) -> Network {
    let (points, present): (Vec<_>, Vec<_>) =
        cells.candidates().map(|(cell, lit)| (cell.clone(), lit)).unzip();
    let sides = (0..points.len()).cartesian_product([Cell::EAST, Cell::SOUTH]);
    let edge =
        |(from, step)| Some(Edge { ends: [from, onward(&points, from, step)?], chosen: Lit::TRUE });
    let edges = sides.filter_map(edge).collect();
    Network { graph: Graph { points, edges }, present }
}

/// The links count where both of their ends are among the points.
pub(super) fn link_network(points: &Symbol, links: &Symbol) -> Network {
    let (points, present): (Vec<_>, Vec<_>) =
        points.candidates().map(|(point, lit)| (point.clone(), lit)).unzip();
    let edge = |(link, chosen): (&Value, Lit)| {
        let [a, b] = [0, 1].map(|end| points.binary_search(&link.members()[end]).ok());
        Some(Edge { ends: [a?, b?], chosen }).filter(|_| a != b)
    };
    let edges = links.candidates().filter_map(edge).collect();
    Network { graph: Graph { points, edges }, present }
}
