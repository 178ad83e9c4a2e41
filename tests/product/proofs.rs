//! Models on which a single run of HiGHS makes a false claim.

use gridwright::{Engine, Model, Options, Record, Status, StoppedBy};

fn by_milp(model: &str, options: Options) -> Record {
    let model = Model::parse("m.gw", &model.replace("; ", "\n")).unwrap();
    model.solve(&model.instance("").unwrap(), &options.engine(Engine::Milp))
}

fn knapsack(capacity: i64, weights: &[i64], values: &[i64]) -> String {
    let total = |numbers| format!("sum({numbers:?}[i] for i in bag)");
    let (items, weight, value) = (weights.len(), total(weights), total(values));
    format!("find bag: subset of 1..{items}; rule {weight} <= {capacity}; maximize {value}")
}

#[test]
fn near_equal_weights_do_not_hide_the_best_bag() {
    let nine = knapsack(
        39981,
        &[9995, 9993, 9996, 9999, 9991, 9999, 9999, 9995, 9993],
        &[9995, 10000, 9996, 9999, 9991, 10002, 9999, 9995, 9997],
    );
    let seven = knapsack(
        299982,
        &[99993, 99998, 99992, 99999, 99999, 99991, 99993],
        &[99995, 99998, 99994, 100002, 99999, 99992, 99999],
    );
    for (model, best) in [(nine, 39995), (seven, 299989)] {
        let record = by_milp(&model, Options::default());
        assert_eq!((record.status(), record.objective()), (Status::Optimal, Some(best)));
    }
}

#[test]
fn presolve_does_not_hide_a_second_solution() {
    for model in [
        "find x0: 1..9; find x1, x2: 0..8; find a: 1..3 -> (-3)..2; find s: subset of 1..3
rule 0 = ([[x1, a[2], x0, a[3], a[2]][x2 % 3], true] < [a[2], 0])
rule not (max(0, x2) % 3 in s); rule 2 in s",
        "find x1: (-1)..1; find x2: 0..0; find x3: (-8)..(-3); find x4: 5..13
find a: 1..3 -> (-8)..0; find s: subset of 1..3
rule (if x1 % 4 in s then a[x3 % 3] else 0) = 0; rule a[x4 % 4] < a[3]
rule (x3 - x4 + a[2]) % 7 in s; rule a[1] = 0; rule a[2] = -4; minimize x4",
    ] {
        let record = by_milp(model, Options::default().unique(true));
        assert_eq!((record.unique(), record.stopped_by()), (Some(false), None), "{model}");
    }
}

#[test]
fn a_count_over_wide_domains_is_whole() {
    let model = "find x: (-50000)..50000; find y: (-150)..150; find z: 0..300
rule 999 * x + 993 * y - 1000 * z = -12034553
rule -996 * x + 993 * y + 996 * z in 11794650..11802296";
    let record = by_milp(model, Options::default().solutions(u64::MAX));
    assert_eq!((record.count(), record.complete()), (Some(4), Some(true)));
}

#[test]
fn no_unit_slips_through_a_large_big_m() {
    let model = "find x, y: 0..10000000; rule x + 3 <= y or y + 5 <= x; minimize x + y";
    let record = by_milp(model, Options::default().unique(true));
    assert_eq!((record.objective(), record.unique()), (Some(3), Some(true)));
}

#[test]
fn what_cannot_be_vouched_for_stays_open() {
    // There is no solution, but only an argument from parity shows it.
    let model = "find x, y, z: 0..10000000000; rule 2 * x + 4 * y = 6 * z + 1";
    let record = by_milp(model, Options::default());
    assert_eq!((record.status(), record.stopped_by()), (Status::Unknown, Some(StoppedBy::Solver)));
}
