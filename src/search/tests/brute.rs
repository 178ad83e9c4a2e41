//! What each constraint means, written as plainly as possible, and every solution by trying all.

use itertools::Itertools;

use crate::flat::{Constraint, Ends, Flat, Graph, Relation, Task, Trail};

pub(super) fn solutions(flat: &Flat) -> Vec<Vec<i64>> {
    let assignments = flat.domains.iter().map(|domain| domain.values()).multi_cartesian_product();
    assignments.filter(|values| is_solution(flat, values)).collect()
}

pub(super) fn is_solution(flat: &Flat, values: &[i64]) -> bool {
    flat.vars().all(|var| flat.domain(var).contains(values[var.index()]))
        && flat.constraints.iter().all(|(constraint, _)| holds(constraint, values))
}

fn holds(constraint: &Constraint, values: &[i64]) -> bool {
    match constraint {
        Constraint::Clause(lits) => lits.iter().any(|lit| lit.holds(values)),
        Constraint::Linear { when, .. } if !when.holds(values) => true,
        Constraint::Linear { sum, relation: Relation::Zero, .. } => sum.value(values) == 0,
        Constraint::Linear { sum, relation: Relation::AtMostZero, .. } => sum.value(values) <= 0,
        Constraint::Distinct(vars) => vars.iter().map(|var| values[var.index()]).all_unique(),
        Constraint::Sequence(sequence) => {
            let number = |&cell: &usize| values[sequence.numbers[cell].index()];
            let chain = (0..sequence.numbers.len()).sorted_by_key(number).collect_vec();
            chain.iter().map(number).eq(1..=chain.len() as i64)
                && chain.windows(2).all(|pair| sequence.successors[pair[0]].contains(&pair[1]))
        }
        Constraint::Acyclic(graph) => {
            let edges = chosen(graph, values);
            let others = |at: usize| [&edges[..at], &edges[at + 1..]].concat();
            edges.iter().enumerate().all(|(at, [a, b])| !piece(*a, &others(at)).contains(b))
        }
        Constraint::Sizes(sizes) => sizes.sizes.iter().all(|&(point, size)| {
            piece(point, &chosen(&sizes.graph, values)).len() as i64 == values[size.index()]
        }),
        Constraint::Disjoint(tasks) => {
            let times = |task: &Task| (values[task.start.index()]..).take(task.length as usize);
            tasks.iter().flat_map(times).all_unique()
        }
        Constraint::Trail(trail) => is_trail(trail, values),
        Constraint::Connected(network) => {
            let present = network.present.iter().positions(|lit| lit.holds(values)).collect_vec();
            is_one_piece(&present, &chosen(&network.graph, values))
        }
    }
}

fn chosen(graph: &Graph, values: &[i64]) -> Vec<[usize; 2]> {
    graph.edges.iter().filter(|edge| edge.chosen.holds(values)).map(|edge| edge.ends).collect()
}

fn is_trail(trail: &Trail, values: &[i64]) -> bool {
    let edges = chosen(&trail.graph, values);
    let degrees = edges.iter().flatten().copied().counts();
    let ends = degrees.keys().copied().filter(|point| degrees[point] == 1).collect_vec();
    let has_right_ends = match trail.ends {
        Ends::Closed => !edges.is_empty() && ends.is_empty(),
        Ends::Circuit => {
            let are_single = |end: usize| edges.iter().map(|edge| edge[end]).all_unique();
            !edges.is_empty() && ends.is_empty() && are_single(0) && are_single(1)
        }
        Ends::From(start) => edges.is_empty() || ends.contains(&start),
        Ends::Between(start, end) => ends.contains(&start) && ends.contains(&end),
    };
    has_right_ends
        && degrees.values().all(|&degree| degree <= 2)
        && is_one_piece(&degrees.into_keys().collect_vec(), &edges)
}

fn piece(root: usize, edges: &[[usize; 2]]) -> Vec<usize> {
    let mut piece = vec![root];
    while let Some(&[a, b]) = edges.iter().find(|[a, b]| piece.contains(a) != piece.contains(b)) {
        piece.push(if piece.contains(&a) { b } else { a });
    }
    piece
}

fn is_one_piece(points: &[usize], edges: &[[usize; 2]]) -> bool {
    let mut piece = points.iter().copied().take(1).collect_vec();
    let joins = |a, b| edges.contains(&[a, b]) || edges.contains(&[b, a]);
    while let Some(&next) =
        points.iter().find(|&&b| !piece.contains(&b) && piece.iter().any(|&a| joins(a, b)))
    {
        piece.push(next);
    }
    piece.len() == points.len()
}
