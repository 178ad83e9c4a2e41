//! What only helps an optimisation must not change its result. These problems are just large enough
//! for cliques, edge finding and cuts to have a say, and each has a brute force of its own.

use fastrand::Rng;
use itertools::Itertools;

use super::{empty, least_cost, require, sum, unknowns};
use crate::flat::{Constraint, Domain, Lit, Relation};

#[test]
fn one_machine_has_the_best_of_all_orders() {
    for seed in 0..60 {
        let (mut rng, mut flat) = (Rng::with_seed(seed), empty());
        let mut task = |_| {
            let (first, length, weight) = (rng.i64(-5..15), rng.i64(1..10), rng.i64(0..3));
            let domain = Domain::range(first, first + rng.i64(12..20));
            let [start] = unknowns(&mut flat, &domain);
            (start, domain, length, weight)
        };
        let tasks = (0..6).map(&mut task).collect_vec();
        for [a, b] in tasks.iter().array_combinations() {
            let [side] = unknowns(&mut flat, &Domain::range(0, 1));
            for (when, first, second) in [(flat.is(side, 0), a, b), (flat.is(side, 1), b, a)] {
                let (sum, relation) =
                    (sum(&[(first.0, 1), (second.0, -1)], first.2), Relation::AtMostZero);
                flat.constraints.push((Constraint::Linear { when, sum, relation }, 0));
            }
        }
        let costs = tasks.iter().permutations(tasks.len()).filter_map(|order| {
            let step =
                |(free, cost): (i64, i64), (_, domain, length, weight): &(_, Domain, i64, i64)| {
                    let start = free.max(domain.min());
                    domain.contains(start).then(|| (start + length, cost + weight * start))
                };
            order.into_iter().try_fold((i64::MIN, 0), step).map(|(_, cost)| i128::from(cost))
        });
        let weights = tasks.iter().map(|task| (task.0, task.3)).filter(|term| term.1 > 0);
        assert_eq!(
            least_cost(&mut flat, &sum(&weights.collect_vec(), 0)),
            costs.min(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_colouring_is_the_best_of_all() {
    for seed in 0..60 {
        let (mut rng, mut flat) = (Rng::with_seed(seed), empty());
        let colours: [_; 5] = unknowns(&mut flat, &Domain::range(1, 4));
        // Now and then two neighbours may share one colour after all.
        let bans = (0..5).array_combinations().filter(|_| rng.u8(..4) > 0).collect_vec();
        let bans =
            bans.into_iter().cartesian_product(1..=4).filter(|_| rng.u8(..30) > 0).collect_vec();
        for &([a, b], value) in &bans {
            let lits = [a, b].map(|at| Lit { var: colours[at], value, is_equal: false });
            flat.constraints.push((Constraint::Clause(lits.into()), 0));
        }
        let sign = if rng.bool() { 1 } else { -1 };
        let proper = [(); 5].map(|()| 1..=4).into_iter().multi_cartesian_product();
        let proper =
            proper.filter(|it| bans.iter().all(|&([a, b], ban)| [it[a], it[b]] != [ban; 2]));
        let least = proper.map(|it| i128::from(sign * it.iter().sum::<i64>())).min();
        assert_eq!(
            least_cost(&mut flat, &sum(&colours.map(|it| (it, sign)), 0)),
            least,
            "seed {seed}"
        );
    }
}

#[test]
fn knapsacks_are_packed_as_well_as_can_be() {
    for seed in 0..60 {
        let (mut rng, mut flat) = (Rng::with_seed(seed), empty());
        let items: [_; 10] = unknowns(&mut flat, &Domain::range(0, 1));
        let mut weights = |least| items.map(|item| (item, rng.i64(least..30) | 1));
        let rows = [sum(&weights(1), -70), sum(&weights(1), -60), sum(&weights(-20), -10)];
        let cost = sum(&weights(-5).map(|(item, profit)| (item, -profit)), 0);
        rows.iter().for_each(|row| require(&mut flat, row.clone(), Relation::AtMostZero));
        let packings = flat.domains.iter().map(Domain::values).multi_cartesian_product();
        let packings = packings.filter(|it| rows.iter().all(|row| row.value(it) <= 0));
        let least = packings.map(|it| cost.value(&it)).min();
        assert_eq!(least_cost(&mut flat, &cost), least, "seed {seed}");
    }
}
