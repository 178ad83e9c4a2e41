//! `acyclic`, and the sizes of pieces. In both, each piece has a root that supplies its points.

use itertools::Itertools;

use super::cuts::Separator;
use super::formulation::Formulation;
use super::graphs::Marked;
use super::lowering::{Lowering, along, at};
use super::program::{Program, Sum, total};
use crate::budget::Limit;
use crate::flat::{Graph, Sizes};

fn marked<'a>(lowering: &mut Lowering<'a>, graph: &'a Graph) -> Result<Marked<'a>, Limit> {
    lowering.program.meter.hold(Marked::bytes(graph))?;
    let x = graph.edges.iter().map(|edge| lowering.lit(edge.chosen)).collect();
    Ok(Marked { graph, y: vec![1.0.into(); graph.points.len()], x, incidence: graph.incidence() })
}

/// For each point, r_v = 1 if it is a root, and its supply s_v = 1 + Σ f_vu − Σ f_uv ≤ n·r_v, with
/// f_uv ≤ (n − 1)·x_uv. So each piece has a root, and its roots' supplies add up to its size. Here n is
/// the `largest` that the point's piece can be.
fn supplies(marked: &Marked<'_>, largest: &[f64], program: &mut Program) -> Vec<(Sum, Sum)> {
    let points = &marked.graph.points;
    let mut supplies = vec![Sum::from(1.0); points.len()];
    for (edge, x) in marked.graph.edges.iter().zip(&marked.x).filter(|(_, x)| !x.is(0.0)) {
        let [a, b] = edge.ends;
        let most = largest[a].min(largest[b]) - 1.0;
        let flows = [(a, b), (b, a)].map(|(from, to)| {
            let flow = program.column(along("flow", &points[from], &points[to]), 0.0, most, false);
            supplies[from].terms.push((flow, 1.0));
            supplies[to].terms.push((flow, -1.0));
            flow
        });
        program.at_most("capacity", total(flows), x * most);
    }
    let rooted = |((point, supply), &largest): ((_, Sum), &f64)| {
        let root = Sum::from(program.binary(at("root", point)));
        program.at_most("supply", &supply, &root * largest);
        program.at_most("supply", &root, &supply);
        (root, supply)
    };
    points.iter().zip(supplies).zip(largest).map(rooted).collect()
}

/// A graph is a forest if its edges and its pieces are together no more than its points.
pub(super) fn acyclic<'a>(
    lowering: &mut Lowering<'a>,
    graph: &'a Graph,
    formulation: Formulation,
) -> Result<(), Limit> {
    let marked = marked(lowering, graph)?;
    if formulation != Formulation::Cuts {
        let largest = vec![marked.n(); graph.points.len()];
        let roots =
            supplies(&marked, &largest, &mut lowering.program).into_iter().map(|(root, _)| root);
        lowering.program.equal("forest", total(&marked.x) + total(roots), marked.n());
    }
    lowering.cuts.add(Cycles(marked), formulation, lowering.program.origin);
    Ok(())
}

struct Cycles<'a>(Marked<'a>);

impl Separator for Cycles<'_> {
    /// x(E(S)) ≤ |S| − 1, for the points S of each cycle that an edge closes in a spanning forest.
    fn separate(&self, point: &[f64], program: &mut Program) {
        let Self(marked @ Marked { graph, x, incidence, .. }) = self;
        // A piece lists its points as they were reached, so a point's parent is its first neighbour.
        let mut rank = vec![0; incidence.len()];
        marked.pieces(point).0.iter().flatten().enumerate().for_each(|(at, &v)| rank[v] = at);
        let parent = |v: usize| {
            let chosen = incidence[v].iter().filter(|&&(edge, _)| x[edge].holds(point));
            chosen.map(|&(_, u)| u).min_by_key(|&u| rank[u]).unwrap_or(v)
        };
        for (edge, _) in graph.edges.iter().zip(x).filter(|(_, x)| x.holds(point)) {
            let (mut ends, mut cycle) = (edge.ends, edge.ends.to_vec());
            while ends[0] != ends[1] && !program.meter.is_spent() {
                ends.sort_by_key(|&v| rank[v]);
                ends[1] = parent(ends[1]);
                cycle.push(ends[1]);
            }
            let cycle = cycle.into_iter().sorted().dedup().collect_vec();
            if cycle.len() > 2 {
                let edges =
                    cycle.iter().flat_map(|&v| incidence[v].iter().filter(move |to| to.1 > v));
                let within = edges.filter(|(_, u)| cycle.binary_search(u).is_ok());
                program.at_most(
                    "cycle",
                    total(within.map(|(e, _)| &x[*e])),
                    cycle.len() as f64 - 1.0,
                );
            }
        }
    }
}

/// A size z_v and a label l_v ≤ v are both equal across each chosen edge. A root has l_v = v, so it is
/// the first point of its piece and the only root there. Its supply is then z_v.
pub(super) fn sizes<'a>(lowering: &mut Lowering<'a>, sizes: &'a Sizes) -> Result<(), Limit> {
    let Sizes { graph, sizes } = sizes;
    let marked = marked(lowering, graph)?;
    let n = marked.n();
    let mut largest = vec![n; graph.points.len()];
    for &(point, size) in sizes {
        largest[point] = (lowering.domains.of(size).max() as f64).clamp(1.0, largest[point]);
    }
    let program = &mut lowering.program;
    let supplies = supplies(&marked, &largest, program);
    let mut columns = Vec::new();
    for ((index, point), (root, supply)) in graph.points.iter().enumerate().zip(supplies) {
        let most = largest[index];
        let size = Sum::from(program.column(at("size", point), 1.0, most, false));
        let degree = total(marked.incidence[index].iter().map(|&(edge, _)| &marked.x[edge]));
        program.at_most("degree", degree.clone() + 1.0, &size);
        program.at_most("degree", &size, degree * (most - 1.0) + 1.0);
        let label = Sum::from(program.column(at("label", point), 0.0, index as f64, false));
        program.at_most("root_is_first", &root * index as f64, &label);
        program.at_most("root_supplies", &supply, &size);
        program.at_most("root_supplies", &size, supply + most - root * most);
        columns.push([size, label]);
    }
    for (edge, x) in graph.edges.iter().zip(&marked.x).filter(|(_, x)| !x.is(0.0)) {
        let ([a, b], is_apart) = (edge.ends, Sum::from(1.0) - x);
        for (u, v) in [(a, b), (b, a)] {
            let ([size, label], [other_size, other_label]) = (&columns[u], &columns[v]);
            program.at_most("same_size", size, &is_apart * (largest[u] - 1.0) + other_size);
            program.at_most("same_label", label, &is_apart * u as f64 + other_label);
        }
    }
    for &(point, size) in sizes {
        let size = lowering.value(size);
        lowering.program.equal("size", &columns[point][0], size);
    }
    Ok(())
}
