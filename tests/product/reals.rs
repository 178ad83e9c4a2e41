//! Real unknowns: exact optima, rays, ties, and where a real may stand.

use gridwright::{Engine, FileFormat, Model, Options, Record, Status, Verdict};
use serde_json::json;

use crate::fractions::mistake;

pub fn solved(model: &str, options: &Options) -> Record {
    let model = Model::parse("m.gw", model).unwrap_or_else(|error| panic!("{error:#}"));
    model.solve(&model.instance("").unwrap(), options)
}

const SEVENTHS: &str =
    "find x, y: real(0)\nrule 3 * x + y <= 1\nrule x + 5 * y <= 1\nmaximize x + y";

#[test]
fn an_optimum_with_no_decimal_is_exact() {
    let record = solved(SEVENTHS, &Options::default().unique(true));
    assert_eq!(
        (record.engine(), record.unique(), record.objective()),
        (Engine::Milp, Some(true), None)
    );
    assert_eq!(record.solution().unwrap().number_f64("x"), Some(2.0 / 7.0));
    assert!(record.to_string().contains("objective 3/7, unique"), "{record}");
    let json = serde_json::to_value(&record).unwrap();
    assert_eq!((&json["objective"], &json["bound"]), (&json!(3.0 / 7.0), &json!(3.0 / 7.0)));
    let exact = json!({"objective": "3/7", "bound": "3/7", "solution": {"x": "2/7", "y": "1/7"}});
    assert_eq!(json["exact"], exact);
}

#[test]
fn each_model_has_its_optimum_and_its_verdict_on_uniqueness() {
    for (model, objective, unique) in [
        // These need no bounds, since they stay linear programs.
        ("find a: real\nminimize sum(abs(a - v) for v in [1, 2.5, 9])", "8", true),
        ("find a: real\nminimize sum(abs(a - v) for v in [1, 9])", "8", false),
        ("find a: real\nmaximize min(a, 1 - 2 * a)", "1/3", true),
        ("find a: real\nrule max(abs(a - 1), abs(a)) <= 5\nmaximize a", "5", true),
        // These press an extreme outwards.
        ("find a: real(-2, 1)\nmaximize abs(a)", "2", true),
        ("find a: real(-2, 2)\nrule abs(a) >= 0.5\nminimize abs(a)", "1/2", false),
        ("find a, b: real(0, 3)\nrule max(a, b) = 2\nminimize a + 2 * b", "2", true),
        ("find a: real(0, 4)\nminimize max(1, 3 - abs(a - 1))", "1", false),
        // Conditions, with bounds from the domain or from other rules.
        ("find a: real(0, 9)\nrule a = 0 or a >= 2.5\nrule a >= 0.1\nminimize a", "5/2", true),
        ("find a: real(0, 9)\nrule a <= 5 or a <= 6\nminimize a", "0", true),
        (
            "find a, b: real(0)\nfind on: bool\nrule a + b <= 7\nrule a = 0 or on\nmaximize a - on",
            "6",
            true,
        ),
        ("find a: real(0, 9)\nrule any(a = v for v in [2, 7.5])\nmaximize a", "15/2", true),
        (
            "find a: real(0, 9)\nlet low(v) = a <= v\nrule low(1) or low(3) and a >= 2\nmaximize a",
            "3",
            true,
        ),
        ("find a: real(0, 9)\nfind k: 1..3\nrule k * a <= 4\nmaximize a + k", "5", true),
        (
            "find a: 1..2 -> real(0, 2)\nfind s: subset of 1..2\nmaximize sum(a[i] - i for i in s) - sum(a) / 4",
            "1/2",
            true,
        ),
        (
            "find a: real(0, 1)\nhelper h: real(0, 1)\nfind k: 0..1\nrule k = 1\nmaximize a",
            "1",
            true,
        ),
        ("find a: real(0, 1)\nfind k: 0..1\nmaximize a", "1", false),
        ("find a: real(0, 99)\nfind k: 1..4\nrule a <= [3, 9, 4, 1][k]\nmaximize a", "9", true),
        ("find a, b: 1..2 -> real(0, 3)\nrule a = b\nmaximize a[1] - b[1] / 2 - a[2]", "3/2", true),
        // Within its tolerance, HiGHS would take k = 1 for nothing, or k = 0 for enough.
        (
            "find a: real(0)\nfind k: 0..1\nrule a + k <= 0.999999999\nmaximize a + 5 * k",
            "999999999/1000000000",
            true,
        ),
        (
            "find a: real(0)\nfind k: 0..1\nrule a <= 1000000 * k\nrule a >= 0.001\nminimize k + a",
            "1001/1000",
            true,
        ),
    ] {
        let record = solved(model, &Options::default().unique(true));
        let found = (record.status(), record.objective_fraction(), record.unique());
        assert_eq!(
            found,
            (Status::Optimal, Some(objective.into()), Some(unique)),
            "{model}\n{record}"
        );
    }
}

#[test]
fn a_model_with_no_optimum_says_why() {
    for (model, status) in [
        ("find x, y: real(0)\nrule x - y <= 1\nmaximize x + y", Status::Unbounded),
        ("find x: real\nfind k: 0..3\nrule x >= k\nrule k % 2 = 1\nmaximize x", Status::Unbounded),
        ("find x: real\nfind k: 0..3\nrule 2 * k + 0 * x = 3\nmaximize x", Status::Infeasible),
        (
            "find x, y: real\nrule x + y <= 1 and x >= 0.5 and y >= 0.500000000001",
            Status::Infeasible,
        ),
        ("find x: real(2, 1)", Status::Infeasible),
        ("find x: real\nrule 3 * x = 1", Status::Solved),
    ] {
        let record = solved(model, &Options::default());
        assert_eq!((record.status(), record.objective_f64()), (status, None), "{model}\n{record}");
        assert_eq!(record.solution().is_some(), status != Status::Infeasible);
    }
}

#[test]
fn solutions_are_counted_if_they_are_finitely_many() {
    let all = Options::default().solutions(u64::MAX);
    let record = solved("find x: real(0, 9)\nfind k: 0..2\nrule 2 * x = k or 3 * x = k", &all);
    assert_eq!((record.count(), record.complete()), (Some(5), Some(true)));
    let record = solved("find x: real(0, 1)", &all);
    assert_eq!((record.unique(), record.complete()), (Some(false), Some(false)));
    assert_eq!(record.reason().unwrap(), "there are infinitely many solutions");
}

#[test]
fn a_real_where_it_cannot_stand_is_a_located_error() {
    for (statement, expected) in [
        ("rule x < 1", "3:6: a real unknown cannot be compared by `<`"),
        ("rule x != y", "3:6: a real unknown cannot be compared by `<`"),
        ("rule not x <= 1", "3:10: a real unknown cannot stand here"),
        ("rule x >= 1 implies k = 1", "3:6: a real unknown cannot stand here"),
        ("rule (x >= 1) + k = 1", "3:6: a real unknown cannot stand here"),
        ("rule distinct([x, y])", "3:6: a real unknown cannot stand here"),
        ("rule x in 1..3", "3:6: a real unknown cannot stand here"),
        ("rule floor(x) = 1", "3:12: a real unknown cannot stand here"),
        ("rule x * y = 1", "3:6: a product of two real unknowns is not linear"),
        ("rule 1 / x = 1", "3:6: dividing by a real unknown is not linear"),
        ("rule k = 1 implies x <= 1", "3:6: this condition needs a big-M"),
        ("find z: real(x)", "3:9: a domain must be known"),
    ] {
        let found = mistake(&format!("find x, y: real(0)\nfind k: 0..1\n{statement}"), "");
        assert!(found.starts_with(&format!("m.gw:{expected}")), "{statement}\n{found}");
    }
}

#[test]
fn only_milp_applies() {
    let reason = solved(SEVENTHS, &Options::default().engine(Engine::Search)).reason().unwrap();
    assert!(reason.starts_with("m.gw:1:6: this unknown is real"), "{reason}");
    let model = Model::parse("m.gw", SEVENTHS).unwrap();
    let (instance, options) = (model.instance("").unwrap(), Options::default());
    let comparison = model.compare(&instance, &options, &[]);
    assert_eq!((comparison.verdict(), comparison.runs().len()), (Verdict::Agree, 1));
    assert!(comparison.to_string().contains("so only MILP ran"), "{comparison}");
    assert!(model.audit(&instance, &options).to_string().contains("unique, objective 3/7"));
    let file = |format| model.export(&instance, &options, format).unwrap();
    assert!(file(FileFormat::Lp).contains(" 0 <= x <= +inf\n"));
    assert!(file(FileFormat::Mps).contains(" LO BOUND y 0\n PL BOUND y\n"));
}

#[test]
fn a_diet_matches_its_needs_to_its_columns_by_name() {
    let diet = |text: &str| {
        let model = Model::built_in("diet").unwrap();
        model.solve(
            &model.instance(&format!("iron 3\nzinc 1\n\n{text}")).unwrap(),
            &Options::default(),
        )
    };
    for foods in [
        "food price iron zinc\nkale 2 1.5 .\nnuts 3 1 2",
        "zinc,iron,price\nkale,0,1.5,2\nnuts,2,1,3",
    ] {
        assert_eq!(diet(foods).objective_fraction().unwrap(), "29/6", "{foods}");
    }
    let reason = diet("food cost iron zinc\nkale 2 1.5 0\nnuts 3 1 2").reason().unwrap();
    assert!(reason.contains("each column must be a need, or `price`"), "{reason}");
}
