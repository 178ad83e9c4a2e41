//! `loop` and `path`: the chosen edges have the right degrees, and form one piece.

use itertools::Itertools;

use super::connected::OnePiece;
use super::count;
use super::numbers::Numbers;
use super::solver::{Fact, Solver};
use crate::flat::{Ends, Trail};

pub(super) fn post(solver: &mut Solver<'_>, numbers: &Numbers, trail: &Trail) {
    let chosen = trail.graph.edges.iter().map(|edge| numbers.fact(edge.chosen)).collect_vec();
    let always = Fact::constant(true);
    let mut visited = Vec::new();
    for (point, incident) in trail.graph.incidence().iter().enumerate() {
        let edges = incident.iter().map(|&(edge, _)| chosen[edge]).collect_vec();
        let (is_visited, least, most) = match trail.ends {
            Ends::From(start) if point == start => (always, 0, 1),
            Ends::From(_) => (solver.flag(), 1, 2),
            Ends::Between(start, end) if point == start || point == end => (always, 1, 1),
            Ends::Between(..) | Ends::Closed => (solver.flag(), 2, 2),
        };
        edges.iter().for_each(|&edge| solver.clause([!edge, is_visited]));
        count::at_least(solver, is_visited, &edges, least);
        count::at_most(solver, always, &edges, most);
        visited.push(is_visited);
    }
    if trail.ends == Ends::Closed {
        solver.clause(visited.iter().copied());
    }
    solver.add(OnePiece::new(visited, trail.graph.edges.iter().map(|edge| edge.ends).zip(chosen)));
}
