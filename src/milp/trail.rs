//! `path`, `loop` and `circuit`: the chosen links form one simple path, or one cycle.
//!
//! Degree rows leave the trail itself plus any number of stray cycles. The formulations differ in
//! how they rule those out.

use itertools::Itertools;

use super::formulation::Formulation;
use super::graphs::Marked;
use super::lowering::{Lowering, along, at};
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
        Ends::Closed | Ends::Circuit => (None, None),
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
        is_directed: *ends == Ends::Circuit,
    };
    if trail.is_directed {
        trail.arcs_out_and_in(program)
    } else {
        trail.degrees(program, finish)
    }
    program.meter.status()?;
    match formulation {
        Formulation::Cuts => {}
        Formulation::Flow => trail.marked.flow(program, start, trail.ways()),
        _ if trail.is_directed => trail.order_of_arcs(program),
        _ => trail.order(program),
    }
    lowering.cuts.add(trail, formulation, program.origin);
    Ok(())
}

pub(super) struct Lowered<'a> {
    pub(super) marked: Marked<'a>,
    /// `None` for a cycle.
    pub(super) start: Option<usize>,
    is_directed: bool,
}

impl Lowered<'_> {
    /// In how many directions an edge can be taken.
    pub(super) fn ways(&self) -> usize {
        if self.is_directed { 1 } else { 2 }
    }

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

    /// x(δ⁺(v)) = x(δ⁻(v)) = y_v, with at least two points.
    fn arcs_out_and_in(&self, program: &mut Program) {
        let Marked { graph, x, y, incidence } = &self.marked;
        for (point, incident) in incidence.iter().enumerate() {
            for (arcs, family) in
                graph.out_and_in(point, incident).iter().zip(["one_out", "one_in"])
            {
                program.equal(family, total(arcs.iter().map(|&arc| &x[arc])), &y[point]);
            }
        }
        program.at_most("not_empty", 2.0, total(y));
    }

    /// u_i − u_j + n·x_ij ≤ n − 1 + n·r_j. Only a cycle through the root r survives that.
    fn order_of_arcs(&self, program: &mut Program) {
        let (Marked { graph, x, .. }, rise) = (&self.marked, self.rising(program));
        graph.edges.iter().zip(x).for_each(|(edge, x)| rise(program, edge.ends, x.clone()));
    }

    /// Gives each point an order u. The function writes the row that has it rise along an arc.
    fn rising(&self, program: &mut Program) -> impl Fn(&mut Program, [usize; 2], Sum) + use<> {
        let (roots, n) = (self.marked.roots(program, self.start), self.marked.n());
        let order = |point| program.column(at("order", point), 0.0, n - 1.0, false);
        let u = self.marked.graph.points.iter().map(order).collect_vec();
        move |program, [i, j], arc| {
            program.at_most("order", arc * n + u[i] - u[j], &roots[j] * n + (n - 1.0));
        }
    }

    /// Each link is one of two arcs, one arc enters each visited point but a path's start, and
    /// the order rises along each arc.
    fn order(&self, program: &mut Program) {
        let (Marked { graph, x, y, .. }, rise) = (&self.marked, self.rising(program));
        let mut entering = vec![Sum::default(); y.len()];
        for (edge, x) in graph.edges.iter().zip(x).filter(|(_, x)| !x.is(0.0)) {
            if program.meter.is_spent() {
                return;
            }
            let [a, b] = edge.ends;
            let arcs = [(a, b), (b, a)].map(|(i, j)| {
                let arc = program.binary(along("arc", &graph.points[i], &graph.points[j]));
                rise(program, [i, j], arc.into());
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
