//! `loop` and `path`: the chosen edges have the right degrees, and form one piece.
//!
//! The degrees alone leave one trail and some stray cycles, so connectivity has little left to do.

use itertools::Itertools;

use super::connected::OnePiece;
use super::count;
use super::fact::Fact;
use super::formula::Formula;
use super::numbers::Numbers;
use super::tallies::Count;
use crate::flat::{Ends, Trail};

pub(super) fn post(formula: &mut Formula, numbers: &Numbers, trail: &Trail) {
    let chosen = trail.graph.edges.iter().map(|edge| numbers.fact(edge.chosen)).collect_vec();
    let (mut visited, mut stops) = (Vec::new(), Vec::new());
    for (point, incident) in trail.graph.incidence().iter().enumerate() {
        if formula.meter.is_spent() {
            return;
        }
        let edges = incident.iter().map(|&(edge, _)| chosen[edge]).collect_vec();
        let mut visit = || if edges.contains(&Fact::TRUE) { Fact::TRUE } else { formula.flag() };
        let (is_visited, is_start, is_stop) = match trail.ends {
            Ends::From(start) if point == start => (Fact::TRUE, true, formula.flag()),
            Ends::From(_) => (visit(), false, formula.flag()),
            Ends::Between(start, _) if point == start => (Fact::TRUE, true, Fact::FALSE),
            Ends::Between(_, stop) if point == stop => (Fact::TRUE, false, Fact::TRUE),
            Ends::Between(..) | Ends::Closed => (visit(), false, Fact::FALSE),
        };
        // A visited point has two of these: its edges, being the start, and being the stop.
        let (ways, wanted) = ([&edges[..], &[is_stop]].concat(), 2 - i64::from(is_start));
        ways.iter().for_each(|&way| formula.clause([!way, is_visited]));
        count::at_least(formula, is_visited, &ways, wanted);
        count::at_most(formula, Fact::TRUE, &ways, wanted);
        visited.push(is_visited);
        stops.push(is_stop);
    }
    match trail.ends {
        Ends::Closed => formula.clause(visited.iter().copied()),
        _ => count::exactly_one(formula, &stops),
    }
    let spare_point = i64::from(trail.ends != Ends::Closed);
    formula.tallies.note_equal(Count::of(&chosen, spare_point), Count::of(&visited, 0));
    let edges = trail.graph.edges.iter().map(|edge| edge.ends).zip(chosen);
    formula.visits.push(visited.clone());
    formula.piece(OnePiece::new(visited, edges));
}
