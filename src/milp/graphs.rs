//! What `path`, `loop` and `connected` have in common: roots, flow from a root, and pieces.

use itertools::Itertools;

use super::lowering::{along, at};
use super::program::{Program, Sum, total};
use crate::flat::Graph;

/// A graph with a 0–1 expression for each point and each edge.
pub(super) struct Marked<'a> {
    pub(super) graph: &'a Graph,
    pub(super) y: Vec<Sum>,
    pub(super) x: Vec<Sum>,
    pub(super) incidence: Vec<Vec<(usize, usize)>>,
}

impl Marked<'_> {
    /// About what marking the graph takes in memory.
    pub(super) fn bytes(graph: &Graph) -> usize {
        128 * (graph.points.len() + graph.edges.len())
    }

    pub(super) fn n(&self) -> f64 {
        self.y.len() as f64
    }

    /// A point that is sure to be present.
    fn certain(&self, points: impl IntoIterator<Item = usize>) -> Option<usize> {
        points.into_iter().find(|&point| self.y[point].is(1.0))
    }

    pub(super) fn most_present(&self, point: &[f64]) -> Option<usize> {
        self.y.iter().map(|y| y.value(point)).position_max_by(f64::total_cmp)
    }

    /// The point of a piece that makes the strongest cut.
    pub(super) fn representative(&self, piece: &[usize]) -> usize {
        self.certain(piece.iter().copied()).unwrap_or(piece[0])
    }

    /// For each point, 1 if it is the root. With no sure point to take, Σ r_v ≤ 1 and r_v ≤ y_v.
    pub(super) fn roots(&self, program: &mut Program, root: Option<usize>) -> Vec<Sum> {
        if let Some(root) = root.or_else(|| self.certain(0..self.y.len())) {
            return (0..self.y.len())
                .map(|point| f64::from(u8::from(point == root)).into())
                .collect();
        }
        let root = |(point, y): (_, &Sum)| {
            let root = program.binary(at("root", point));
            program.at_most("root_is_present", root, y);
            Sum::from(root)
        };
        let roots = self.graph.points.iter().zip(&self.y).map(root).collect_vec();
        program.at_most("one_root", total(&roots), 1.0);
        roots
    }

    /// Each present point but the root takes in one unit more than it passes on:
    /// Σ f_uv − Σ f_vu ≥ y_v − n·r_v, with f_uv ≤ (n − 1)·x_uv and f_uv ≤ (n − 1)·y_v. With one
    /// of the two `ways`, flow only goes from an edge's first end to its second.
    pub(super) fn flow(&self, program: &mut Program, root: Option<usize>, ways: usize) {
        let (points, most) = (&self.graph.points, self.n() - 1.0);
        let mut kept = vec![Sum::default(); points.len()];
        for (edge, x) in self.graph.edges.iter().zip(&self.x).filter(|(_, x)| !x.is(0.0)) {
            if program.meter.is_spent() {
                return;
            }
            let [a, b] = edge.ends;
            let arcs = [(a, b), (b, a)].into_iter().take(ways);
            for (from, to) in arcs.filter(|&(_, to)| !self.y[to].is(0.0)) {
                let flow =
                    program.column(along("flow", &points[from], &points[to]), 0.0, most, false);
                for gate in [x, &self.y[to]].into_iter().filter(|gate| !gate.is(1.0)) {
                    program.at_most("capacity", flow, gate * most);
                }
                kept[to].terms.push((flow, 1.0));
                kept[from].terms.push((flow, -1.0));
            }
        }
        for ((kept, y), root) in kept.into_iter().zip(&self.y).zip(self.roots(program, root)) {
            program.at_most("balance", y, kept + root * self.n());
        }
    }

    /// The connected pieces at a point of the program, and for each point its piece.
    pub(super) fn pieces(&self, point: &[f64]) -> (Vec<Vec<usize>>, Vec<Option<usize>>) {
        let (mut pieces, mut piece_of) = (Vec::new(), vec![None; self.y.len()]);
        for start in 0..self.y.len() {
            if piece_of[start].is_some() || !self.y[start].holds(point) {
                continue;
            }
            piece_of[start] = Some(pieces.len());
            let (mut piece, mut done) = (vec![start], 0);
            while let Some(&here) = piece.get(done) {
                for &(edge, there) in &self.incidence[here] {
                    if piece_of[there].is_none()
                        && self.x[edge].holds(point)
                        && self.y[there].holds(point)
                    {
                        piece_of[there] = Some(pieces.len());
                        piece.push(there);
                    }
                }
                done += 1;
            }
            pieces.push(piece);
        }
        (pieces, piece_of)
    }

    /// Points of other pieces that `own` must be joined to: a sure one, or else one each of a few.
    pub(super) fn strangers(&self, pieces: &[Vec<usize>], own: usize) -> Vec<usize> {
        let others = (1..pieces.len()).map(|ahead| &pieces[(own + ahead) % pieces.len()]);
        let others = others.map(|piece| self.representative(piece));
        self.certain(others.clone()).map_or_else(|| others.take(3).collect(), |sure| vec![sure])
    }
}
