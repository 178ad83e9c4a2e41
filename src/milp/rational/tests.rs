//! The simplex from any basis at all, and the proofs against wrong answers.

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::budget::{Budget, Meter};
use crate::instance::fraction::{parse, whole};

fn number(text: &str) -> Fraction {
    parse(text).unwrap().fraction()
}

/// Its factors, and last its constant.
fn sum(numbers: &[i64]) -> Affine<usize> {
    let (constant, factors) = numbers.split_last().unwrap();
    let terms = factors.iter().copied().map(whole).enumerate().collect();
    Affine::sum([Affine { terms, constant: whole(*constant) }])
}

fn at_least_zero(rows: &[&[i64]], cost: &[i64]) -> Lp {
    Lp {
        columns: vec![Interval { min: Some(whole(0)), max: None }; cost.len() - 1],
        rows: rows.iter().map(|row| (sum(row), Relation::AtMostZero)).collect(),
        cost: sum(cost),
    }
}

#[test]
fn any_basis_leads_to_a_proof_of_the_same_answer() {
    let (mut rng, mut endings) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..300 {
        let (width, height) = (rng.usize(1..6), rng.usize(0..6));
        let mut random = |count| (0..count).map(|_| rng.i64(-3..=3)).collect_vec();
        let column = |ends: Vec<i64>| Interval {
            min: (ends[0] < 2).then(|| whole(ends[0].min(ends[1]))),
            max: (ends[1] > -1).then(|| whole(ends[0].max(ends[1]))),
        };
        let relation = |row| if row % 3 == 2 { Relation::Zero } else { Relation::AtMostZero };
        let lp = Lp {
            columns: (0..width).map(|_| column(random(2))).collect(),
            rows: (0..height).map(|row| (sum(&random(width + 1)), relation(row))).collect(),
            cost: sum(&random(width + 1)),
        };
        let ending = |solved: &Solved| match solved {
            Solved::Optimal(optimum) => (0, Some(lp.cost.value(&optimum.point))),
            Solved::Infeasible(_) => (1, None),
            Solved::Unbounded { .. } => (2, None),
        };
        let resting = (0..width).map(|_| if rng.bool() { Place::AtMin } else { Place::AtMax });
        let mut basis = resting.chain(vec![Place::Basic; height]).collect_vec();
        rng.shuffle(&mut basis);
        let solved = lp.solve_from(basis, &mut Meter::default()).unwrap();
        assert!(lp.proves(&solved), "{lp:?}");
        assert_eq!(ending(&solved), ending(&lp.solve(Budget::UNLIMITED).unwrap()), "{lp:?}");
        endings[ending(&solved).0] += 1;
    }
    assert!(endings.iter().all(|&count| count > 20), "{endings:?}");
}

#[test]
fn a_proof_that_is_off_by_a_billionth_is_refused() {
    let lp = at_least_zero(&[&[3, 1, -1], &[1, 5, -1]], &[-1, -1, 0]);
    let Solved::Optimal(right) = lp.solve(Budget::UNLIMITED).unwrap() else { panic!() };
    assert_eq!(right.point, ["2/7", "1/7"].map(number));
    assert_eq!(right.duals, ["2/7", "1/7"].map(number));
    for (at, error) in (0..4).cartesian_product(["1e-9", "-1e-9"]) {
        let mut wrong = right.clone();
        *wrong.point.iter_mut().chain(&mut wrong.duals).nth(at).unwrap() += number(error);
        assert!(!lp.proves(&Solved::Optimal(wrong)));
    }
    for multipliers in [[0, 0], [1, 1], [-1, 0]] {
        assert!(!lp.proves(&Solved::Infeasible(multipliers.map(whole).into())));
    }
    for ray in [[0, 0], [1, 0], [-1, 0], [1, -3]] {
        let (point, ray) = (right.point.clone(), ray.map(whole).into());
        assert!(!lp.proves(&Solved::Unbounded { point, ray }));
    }
}

#[test]
fn rough_duals_give_a_true_bound() {
    let mut lp = at_least_zero(&[&[3, 1, -1], &[1, 5, -1]], &[-1, -1, 0]);
    let rough = ["0.2857", "0.1428"].map(number);
    assert_eq!(lp.bound(&rough), None);
    lp.columns.fill(Interval::between((0, 1)));
    assert_eq!(lp.bound(&rough), Some(number("-0.4289")));
}

/// Beale's example, on which the steepest reduced cost goes round in a circle.
#[test]
fn the_simplex_does_not_cycle() {
    let rows: [&[i64]; 3] = [&[25, -6000, -4, 900, 0], &[50, -9000, -2, 300, 0], &[0, 0, 1, 0, -1]];
    let lp = at_least_zero(&rows, &[-75, 15000, -2, 600, 0]);
    let solved = lp.solve_from(Vec::new(), &mut Meter::default()).unwrap();
    assert!(matches!(solved, Solved::Optimal(it) if lp.cost.value(&it.point) == whole(-5)));
}
