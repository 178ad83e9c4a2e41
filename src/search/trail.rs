//! `loop`, `path` and `circuit`: the chosen edges have the right degrees, and form one piece.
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
            Ends::Between(..) | Ends::Closed | Ends::Circuit => (visit(), false, Fact::FALSE),
        };
        // A visited point has two of these: its edges, being the start, and being the stop.
        let (ways, wanted) = ([&edges[..], &[is_stop]].concat(), 2 - i64::from(is_start));
        ways.iter().for_each(|&way| formula.clause([!way, is_visited]));
        let mut exactly = |ways: &[Fact], wanted| {
            count::at_least(formula, is_visited, ways, wanted);
            count::at_most(formula, Fact::TRUE, ways, wanted);
        };
        if trail.ends == Ends::Circuit {
            for arcs in trail.graph.out_and_in(point, incident) {
                exactly(&arcs.into_iter().map(|arc| chosen[arc]).collect_vec(), 1);
            }
        } else {
            exactly(&ways, wanted);
        }
        visited.push(is_visited);
        stops.push(is_stop);
    }
    match trail.ends.is_cycle() {
        true => formula.clause(visited.iter().copied()),
        false => count::exactly_one(formula, &stops),
    }
    let spare_point = i64::from(!trail.ends.is_cycle());
    formula.tallies.note_equal(Count::of(&chosen, spare_point), Count::of(&visited, 0));
    let edges = trail.graph.edges.iter().map(|edge| edge.ends).zip(chosen);
    formula.visits.push(visited.clone());
    formula.piece(OnePiece::new(visited, edges));
}
