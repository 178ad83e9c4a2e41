//! `path` and `loop`: the chosen links form one simple path, or one cycle.
//!
//! Degree rows leave the trail itself plus any number of stray cycles. The formulations differ in
//! how they rule those out.

use itertools::Itertools;

use super::formulation::Formulation;
use super::graphs::Marked;
use super::lowering::{Lowering, Separator, along, at};
use super::program::{Program, Sum, total};
use crate::budget::Limit;
use crate::flat::{Ends, Trail};

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    Trail { graph, ends }: &'a Trail,
    formulation: Formulation,
) -> Result<(), Limit> {
    lowering.program.meter.hold(Marked::bytes(graph))?;
    let x = graph.edges.iter().map(|edge| lowering.lit(edge.chosen)).collect_vec();
    lowering.program.meter.status()?;
    let (program, incidence) = (&mut lowering.program, graph.incidence());
    let (start, finish) = match *ends {
        Ends::Closed => (None, None),
        Ends::From(start) => (Some(start), None),
        Ends::Between(start, finish) => (Some(start), Some(finish)),
    };
    let visit = |point: usize| {
        let is_sure = [start, finish].contains(&Some(point))
            || incidence[point].iter().any(|&(edge, _)| x[edge].is(1.0));
        if is_sure { 1.0.into() } else { program.binary(at("visit", &graph.points[point])).into() }
    };
    let trail = Lowered {
        marked: Marked { graph, y: (0..graph.points.len()).map(visit).collect(), x, incidence },
        start,
    };
    trail.degrees(program, finish);
    program.meter.status()?;
    match formulation {
        Formulation::Cuts => lowering.cuts.add(trail, program.origin),
        Formulation::Flow => trail.marked.flow(program, start),
        _ => trail.order(program),
    }
    Ok(())
}

struct Lowered<'a> {
    marked: Marked<'a>,
    /// `None` for a loop.
    start: Option<usize>,
}

impl Lowered<'_> {
    /// x(δ(v)) = 2·y_v − end_v and x_e ≤ y_v. A path's start has as many links as there are other
    /// ends, which is one at most. A loop has no ends and at least three points.
    fn degrees(&self, program: &mut Program, finish: Option<usize>) {
        let Marked { graph, x, y, incidence } = &self.marked;
        let degree = |point: usize| total(incidence[point].iter().map(|&(edge, _)| &x[edge]));
        let mut ends = Vec::new();
        for point in (0..y.len()).filter(|&point| Some(point) != self.start) {
            if program.meter.is_spent() {
                return;
            }
            let end: Sum = match (self.start, finish) {
                (Some(_), None) => program.binary(at("end", &graph.points[point])).into(),
                _ => f64::from(u8::from(Some(point) == finish)).into(),
            };
            program.equal("degree", degree(point) + &end, &y[point] * 2.0);
            for &(edge, _) in incidence[point].iter().filter(|_| !y[point].is(1.0)) {
                program.at_most("link_visits", &x[edge], &y[point]);
            }
            ends.push(end);
        }
        match self.start {
            Some(start) => {
                program.equal("degree", degree(start), total(&ends));
                program.at_most("one_end", total(ends), 1.0);
            }
            None => program.at_most("not_empty", 3.0, total(y)),
        }
    }

    /// Each link is one of two arcs, one arc enters each visited point but a path's start, and
    /// u_i − u_j + n·a_ij ≤ n − 1 + n·r_j. Only a cycle through the root r survives that.
    fn order(&self, program: &mut Program) {
        let (marked @ Marked { graph, x, y, .. }, n) = (&self.marked, self.marked.n());
        let roots = marked.roots(program, self.start);
        let u = graph
            .points
            .iter()
            .map(|point| program.column(at("order", point), 0.0, n - 1.0, false))
            .collect_vec();
        let mut entering = vec![Sum::default(); y.len()];
        for (edge, x) in graph.edges.iter().zip(x).filter(|(_, x)| !x.is(0.0)) {
            if program.meter.is_spent() {
                return;
            }
            let [a, b] = edge.ends;
            let arcs = [(a, b), (b, a)].map(|(i, j)| {
                let arc = program.binary(along("arc", &graph.points[i], &graph.points[j]));
                program.at_most("order", arc * n + u[i] - u[j], &roots[j] * n + (n - 1.0));
                entering[j].terms.push((arc, 1.0));
                arc
            });
            program.equal("direction", total(arcs), x);
        }
        for (point, entering) in entering.into_iter().enumerate() {
            program.equal(
                "one_in",
                entering,
                &y[point] * f64::from(u8::from(Some(point) != self.start)),
            );
        }
    }
}

impl Separator for Lowered<'_> {
    fn separate(&self, point: &[f64], program: &mut Program) {
        let marked @ Marked { x, y, incidence, .. } = &self.marked;
        let (pieces, piece_of) = marked.pieces(point);
        for (own, piece) in pieces.iter().enumerate() {
            if program.meter.is_spent() {
                return;
            }
            if pieces.len() == 1 || self.start.is_some_and(|start| piece_of[start] == Some(own)) {
                continue;
            }
            let links =
                piece.iter().flat_map(|&a| incidence[a].iter().map(move |&(edge, b)| (edge, a, b)));
            let within = links
                .filter(|&(_, a, b)| a < b && piece_of[b] == Some(own))
                .map(|(edge, ..)| &x[edge])
                .collect_vec();
            // A forest on the visited points of S has fewer links than points: x(E(S)) ≤ y(S) − y_i.
            let forest = total(piece.iter().map(|&v| &y[v])) - &y[marked.representative(piece)];
            if self.start.is_some() {
                program.at_most("subtour", total(within), forest);
                continue;
            }
            // A loop may close within S, but only if it visits no j outside: … + 1 − y_j.
            for j in marked.strangers(&pieces, own) {
                program.at_most(
                    "subtour",
                    total(within.iter().copied()),
                    forest.clone() + 1.0 - &y[j],
                );
            }
            // And this very cycle C leaves nothing else to visit: y(V − S) ≤ |V − S|·(|C| − x(C)).
            let outside = (0..y.len()).filter(|&v| piece_of[v] != Some(own)).map(|v| &y[v]);
            let missing =
                total(within.into_iter().filter(|x| x.holds(point)).map(|x| Sum::from(1.0) - x));
            program.at_most(
                "whole_cycle",
                total(outside),
                missing * (y.len() - piece.len()) as f64,
            );
        }
    }
}
