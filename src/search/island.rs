//! `connected` as clauses, for a piece with a known point and a small size, as in Nurikabe.
//!
//! In a piece of n points, each is fewer than n steps from the known one. So a point is present
//! only if it is *near within n − 1 steps*, and near within k steps only if it is present and has a
//! neighbour that is near within k − 1. Unlike a cut, that knows how far the piece can stretch.

use itertools::Itertools;

use super::fact::Fact;
use super::formula::Formula;
use super::sequence::distances;

/// Past this many points times steps, cuts are the lighter way.
const MOST_FLAGS: usize = 20_000;

/// Says whether the piece was an island. If not, nothing is posted.
pub(super) fn post(formula: &mut Formula, present: &[Fact], edges: &[([usize; 2], Fact)]) -> bool {
    let Some(root) = present.iter().position(|&fact| fact == Fact::TRUE) else { return false };
    let Some(size) = formula.tallies.most(present) else { return false };
    let possible = present.iter().filter(|&&fact| fact != Fact::FALSE).count();
    if possible * size as usize > MOST_FLAGS
        || edges.iter().any(|&(_, chosen)| chosen != Fact::TRUE)
    {
        return false;
    }
    let mut neighbours = vec![Vec::new(); present.len()];
    for &([a, b], _) in
        edges.iter().filter(|(ends, _)| ends.iter().all(|&end| present[end] != Fact::FALSE))
    {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let distances = distances(root, &neighbours);
    let mut near = (0..present.len())
        .map(|point| if point == root { Fact::TRUE } else { Fact::FALSE })
        .collect_vec();
    for steps in 1..size {
        let nearer = near.clone();
        for point in (0..present.len()).filter(|&point| (1..=steps).contains(&distances[point])) {
            near[point] = formula.flag();
            formula.clause([!near[point], present[point]]);
            formula.clause([!nearer[point], near[point]]);
            formula
                .clause(neighbours[point].iter().map(|&next| nearer[next]).chain([!near[point]]));
        }
    }
    present.iter().zip(near).for_each(|(&present, near)| formula.clause([!present, near]));
    true
}

/// Where the piece is known to be larger, one point or two cannot stand alone. These are the cuts that
/// would be asked for first, and for a tetromino they are all that is needed.
pub(super) fn forbid_crumbs(formula: &mut Formula, present: &[Fact], edges: &[([usize; 2], Fact)]) {
    let absent = present.iter().map(|&fact| !fact).collect_vec();
    let Some(most_absent) = formula.tallies.most(&absent) else { return };
    let mut neighbours = vec![Vec::new(); present.len()];
    for &([a, b], _) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let crumbs =
        (0..present.len()).map(|point| vec![point]).chain(edges.iter().map(|it| it.0.into()));
    for crumb in crumbs.filter(|it| (it.len() as i64) < present.len() as i64 - most_absent) {
        let around = crumb.iter().flat_map(|&it| &neighbours[it]).filter(|it| !crumb.contains(it));
        formula.clause(around.map(|&it| present[it]).chain(crumb.iter().map(|&it| absent[it])));
    }
}
