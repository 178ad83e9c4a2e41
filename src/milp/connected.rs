//! `connected`: the present points form one piece.

use itertools::Itertools;

use super::cuts::Separator;
use super::formulation::Formulation;
use super::graphs::Marked;
use super::lowering::Lowering;
use super::mincut::Capacities;
use super::program::{Program, total};
use crate::budget::Limit;
use crate::flat::{Edge, Network};

/// A piece this small gets a cut for each of its points, and a larger one for a single point.
const SMALL_PIECE: usize = 8;

pub(super) fn lower<'a>(
    lowering: &mut Lowering<'a>,
    Network { graph, present }: &'a Network,
    formulation: Formulation,
) -> Result<(), Limit> {
    lowering.program.meter.hold(Marked::bytes(graph))?;
    let marked = Marked {
        graph,
        y: present.iter().map(|&lit| lowering.lit(lit)).collect(),
        x: graph.edges.iter().map(|edge| lowering.lit(edge.chosen)).collect(),
        incidence: graph.incidence(),
    };
    if formulation != Formulation::Cuts {
        marked.flow(&mut lowering.program, None, 2);
    }
    lowering.cuts.add(Neighbours(marked), formulation, lowering.program.origin);
    Ok(())
}

struct Neighbours<'a>(Marked<'a>);

impl Separator for Neighbours<'_> {
    /// If i in the piece S and j outside it are both present, something leads out of S:
    /// Σ exits(S) ≥ y_i + y_j − 1. An exit is the absent point beyond an edge, or else that edge.
    fn separate(&self, point: &[f64], program: &mut Program) {
        let Self(marked @ Marked { x, y, incidence, .. }) = self;
        let (pieces, piece_of) = marked.pieces(point);
        for (own, piece) in pieces.iter().enumerate() {
            if program.meter.is_spent() {
                return;
            }
            let leaving = piece
                .iter()
                .flat_map(|&inside| &incidence[inside])
                .filter(|&&(_, to)| piece_of[to] != Some(own));
            let (unchosen, absent): (Vec<_>, Vec<_>) =
                leaving.partition(|&&(_, to)| piece_of[to].is_some());
            let exits = total(unchosen.into_iter().map(|(edge, _)| &x[edge]))
                + total(absent.into_iter().map(|(_, to)| to).unique().map(|to| &y[to]));
            let best = [marked.representative(piece)];
            let insiders =
                if piece.len() <= SMALL_PIECE && !y[best[0]].is(1.0) { piece } else { &best[..] };
            for (&i, j) in insiders.iter().cartesian_product(marked.strangers(&pieces, own)) {
                program.at_most("separator", total([&y[i], &y[j]]) - 1.0, &exits);
            }
        }
    }

    /// Each point is an entry and an exit, with y_v as the capacity between them. If any row is broken,
    /// so is one whose j is the most present point.
    fn separate_fractional(&self, point: &[f64], program: &mut Program) {
        let Self(marked @ Marked { graph, x, y, .. }) = self;
        let Some(j) = marked.most_present(point) else { return };
        let (entry, exit) = (|v: usize| 2 * v, |v: usize| 2 * v + 1);
        let across = graph.edges.iter().zip(x).flat_map(|(&Edge { ends: [a, b], .. }, x)| {
            [([exit(a), entry(b)], x), ([exit(b), entry(a)], x)]
        });
        let through = y.iter().enumerate().map(|(v, y)| ([entry(v), exit(v)], y));
        let (arcs, mut capacities) =
            (through.chain(across).collect_vec(), Capacities::new(2 * y.len()));
        arcs.iter().for_each(|(ends, room)| capacities.join(*ends, room.value(point), 0.0));
        for i in (0..y.len()).filter(|&i| i != j) {
            let wanted = total([&y[i], &y[j]]) - 1.0;
            if let Some(side) =
                capacities.cut([exit(i), entry(j)], wanted.value(point), &mut program.meter)
            {
                let exits = arcs.iter().filter(|([from, to], _)| side[*from] && !side[*to]);
                program.at_most("separator", wanted, total(exits.map(|&(_, room)| room)));
            }
        }
    }
}
