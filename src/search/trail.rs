//! `loop` and `path`: the chosen edges have the right degrees, and form one piece.

use itertools::Itertools;

use super::connected::OnePiece;
use super::count;
use super::fact::Fact;
use super::formula::Formula;
use super::numbers::Numbers;
use crate::flat::{Ends, Trail};

pub(super) fn post(formula: &mut Formula<'_>, numbers: &Numbers, trail: &Trail) {
    let chosen = trail.graph.edges.iter().map(|edge| numbers.fact(edge.chosen)).collect_vec();
    let mut visited = Vec::new();
    for (point, incident) in trail.graph.incidence().iter().enumerate() {
        let edges = incident.iter().map(|&(edge, _)| chosen[edge]).collect_vec();
        let (is_visited, least, most) = match trail.ends {
            Ends::From(start) if point == start => (Fact::TRUE, 0, 1),
            Ends::From(_) => (formula.flag(), 1, 2),
            Ends::Between(start, end) if point == start || point == end => (Fact::TRUE, 1, 1),
            Ends::Between(..) | Ends::Closed => (formula.flag(), 2, 2),
        };
        edges.iter().for_each(|&edge| formula.clause([!edge, is_visited]));
        count::at_least(formula, is_visited, &edges, least);
        count::at_most(formula, Fact::TRUE, &edges, most);
        visited.push(is_visited);
    }
    if trail.ends == Ends::Closed {
        formula.clause(visited.iter().copied());
    }
    formula
        .pieces
        .push(OnePiece::new(visited, trail.graph.edges.iter().map(|edge| edge.ends).zip(chosen)));
}
