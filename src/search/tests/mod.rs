//! Each constraint's whole solution set against brute force, then numbers and limits at their edges.

mod brute;
mod optimising;
mod random;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use itertools::Itertools;
use random::Maker;

use super::{enumerate, for_arithmetic, optimise, translate, visit_all};
use crate::budget::{Budget, Limit};
use crate::error::{Source, Span};
use crate::flat::{
    Atom, Constraint, Domain, Flat, Linear, Lit, Objective, Origin, Progress, Relation, Sense, Var,
};
use crate::record::Halt;

/// `GRIDWRIGHT_MODELS` in the environment asks for a longer run.
const SEEDS: u64 = 200;
const BILLION: i64 = 1_000_000_000;

fn empty() -> Flat {
    let mut flat = Flat::new(Source::new("test.gw", "rule"));
    let span = Span { end: 4, ..Span::default() };
    flat.origins.push(Origin { name: "rule".into(), span, binding: Vec::new() });
    flat
}

fn unknowns<const N: usize>(flat: &mut Flat, domain: &Domain) -> [Var; N] {
    let vars = [(); N].map(|()| flat.new_var(domain.clone()));
    flat.decisions.extend(vars);
    vars
}

fn sum(terms: &[(Var, i64)], constant: i64) -> Linear {
    let terms = terms.iter().map(|&(var, factor)| (Atom::Var(var), factor)).sorted().collect();
    Linear { terms, constant }
}

fn require(flat: &mut Flat, sum: Linear, relation: Relation) {
    flat.constraints.push((Constraint::Linear { when: Lit::TRUE, sum, relation }, 0));
}

fn solutions(flat: &Flat, budget: Budget<'_>) -> Result<Vec<Vec<i64>>, Halt> {
    let mut found = Vec::new();
    enumerate(flat, budget, &mut 0, &mut |values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    })?;
    Ok(found)
}

/// The solutions as Pumpkin finds them, even where CaDiCaL would be chosen.
fn by_propagators(flat: &Flat) -> Vec<Vec<i64>> {
    let (formula, numbers) = translate(flat, Budget::UNLIMITED).unwrap();
    let mut found = Vec::new();
    visit_all(&mut for_arithmetic(flat, &numbers, formula), &numbers, flat, &mut |values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    })
    .unwrap();
    found
}

fn least_cost(flat: &mut Flat, cost: &Linear) -> Option<i128> {
    flat.objective = Some(Objective {
        cost: cost.clone(),
        scale: num::one(),
        sense: Sense::Minimize,
        origin: 0,
    });
    let mut progress = Progress::default();
    optimise(flat, Budget::UNLIMITED, &mut 0, &mut progress).unwrap();
    let best = progress.best?;
    assert!(brute::is_solution(flat, &best));
    assert_eq!(progress.bound.map(i128::from), Some(cost.value(&best)));
    Some(cost.value(&best))
}

fn agrees_with_brute_force(make: impl Fn(&mut Maker) -> Vec<Constraint>) {
    let seeds = std::env::var("GRIDWRIGHT_MODELS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut maker = Maker { rng: fastrand::Rng::with_seed(seed), flat: empty() };
        let constraints = make(&mut maker);
        let cost = maker.cost(&constraints[0]);
        let mut flat = maker.flat;
        flat.constraints = constraints.into_iter().map(|constraint| (constraint, 0)).collect();

        let expected = brute::solutions(&flat);
        let answer =
            |values: &Vec<i64>| flat.decisions.iter().map(|var| values[var.index()]).collect_vec();
        let answers = |all: &[Vec<i64>]| all.iter().map(answer).sorted();
        for found in [solutions(&flat, Budget::UNLIMITED).unwrap(), by_propagators(&flat)] {
            assert!(found.iter().all(|values| brute::is_solution(&flat, values)), "seed {seed}");
            assert!(answers(&found).eq(answers(&expected).dedup()), "seed {seed}");
        }

        let least = expected.iter().map(|values| cost.value(values)).min();
        assert_eq!(least_cost(&mut flat, &cost), least, "seed {seed}");
    }
}

#[test]
fn clauses() {
    agrees_with_brute_force(|maker| vec![maker.clause(), maker.clause()]);
}

#[test]
fn sums() {
    agrees_with_brute_force(|maker| vec![maker.linear(), maker.linear()]);
}

#[test]
fn distinct() {
    agrees_with_brute_force(|maker| vec![maker.distinct()]);
}

#[test]
fn cages() {
    agrees_with_brute_force(Maker::cage);
}

#[test]
fn sequences() {
    agrees_with_brute_force(|maker| vec![maker.sequence()]);
}

#[test]
fn trails() {
    agrees_with_brute_force(|maker| vec![maker.trail()]);
}

#[test]
fn circuits() {
    agrees_with_brute_force(|maker| vec![maker.circuit()]);
}

#[test]
fn disjoint() {
    agrees_with_brute_force(|maker| vec![maker.disjoint(), maker.linear()]);
}

#[test]
fn connected() {
    agrees_with_brute_force(|maker| vec![maker.connected()]);
}

#[test]
fn counts_that_share_a_counter() {
    agrees_with_brute_force(Maker::counts);
}

#[test]
fn forests() {
    agrees_with_brute_force(|maker| vec![maker.acyclic()]);
}

#[test]
fn sizes_of_pieces() {
    agrees_with_brute_force(|maker| vec![maker.sizes()]);
}

#[test]
fn trails_and_pieces_of_a_given_size() {
    for make in [Maker::trail, Maker::circuit, Maker::connected] {
        agrees_with_brute_force(|maker| {
            let whole = make(maker);
            vec![maker.size_of(&whole), whole]
        });
    }
}

#[test]
fn constraints_together() {
    agrees_with_brute_force(|maker| vec![maker.any(), maker.any(), maker.linear()]);
}

#[test]
fn sums_may_pass_32_bits() {
    let mut flat = empty();
    let [x, y] = unknowns(&mut flat, &Domain::range(5 * BILLION, 6 * BILLION));
    require(&mut flat, sum(&[(x, 1000), (y, 1000)], -11_500 * BILLION), Relation::AtMostZero);
    let most = least_cost(&mut flat, &sum(&[(x, -3), (y, -2)], 0));
    assert_eq!(most, Some((-29 * BILLION).into()));
}

#[test]
fn too_wide_a_domain_or_sum_is_refused_at_its_rule() {
    for (most, factor) in [(3 * BILLION, 1), (BILLION, i64::MAX)] {
        let mut flat = empty();
        let [x, y] = unknowns(&mut flat, &Domain::range(0, most));
        require(&mut flat, sum(&[(x, factor), (y, -1)], 0), Relation::AtMostZero);
        let Err(Halt::Mistake(error)) = solutions(&flat, Budget::UNLIMITED) else { panic!() };
        assert!(error.to_string().contains("test.gw"));
    }
}

#[test]
fn bounds_that_creep_do_not_outlast_the_time_limit() {
    let mut flat = empty();
    let [x, y] = unknowns(&mut flat, &Domain::range(0, BILLION));
    // Guards keep the two sums out of the relaxation, which would refute them at once.
    let [side] = unknowns(&mut flat, &Domain::range(0, 1));
    for when in [flat.is(side, 0), flat.is(side, 1)] {
        for sum in [sum(&[(x, 1), (y, -1)], 1), sum(&[(y, 1), (x, -1)], 1)] {
            flat.constraints
                .push((Constraint::Linear { when, sum, relation: Relation::AtMostZero }, 0));
        }
    }
    let budget = Budget::new(Instant::now(), Some(Duration::from_millis(50)), usize::MAX, None);
    assert_eq!(solutions(&flat, budget), Err(Limit::Time.into()));
}

#[test]
fn the_memory_limit_stops_the_posting() {
    let mut flat = empty();
    let vars: [_; 1000] = unknowns(&mut flat, &Domain::range(1, 1000));
    flat.constraints.push((Constraint::Distinct(vars.into()), 0));
    let budget = Budget::new(Instant::now(), None, 1 << 20, None);
    assert_eq!(solutions(&flat, budget), Err(Limit::Memory.into()));
}
