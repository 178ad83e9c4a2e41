//! Exact fractions in models and in data, under both engines.

use gridwright::{Model, Options, Verdict};
use serde_json::{Value as Json, json};

use crate::command::run_in;

/// The record of the search, once MILP has agreed with it.
fn agreed(model: &str, text: &str) -> Json {
    let model = Model::parse("m.gw", model).unwrap_or_else(|error| panic!("{error:#}"));
    let instance = model.instance(text).unwrap_or_else(|error| panic!("{error:#}"));
    let comparison = model.compare(&instance, &Options::default().unique(true), &[]);
    assert_eq!(
        (comparison.verdict(), comparison.runs().len()),
        (Verdict::Agree, 2),
        "{comparison}"
    );
    let record = serde_json::to_value(&comparison.runs()[0]).unwrap();
    let again = model.instance(record["text"].as_str().unwrap()).unwrap();
    assert_eq!(again.text(), instance.text());
    record
}

/// The error of a model, or else of its instance, or else of solving it.
pub fn mistake(model: &str, text: &str) -> String {
    let solved = Model::parse("m.gw", model)
        .and_then(|model| Ok(model.solve(&model.instance(text)?, &Options::default())));
    solved.map_or_else(
        |error| format!("{error}\n{error:#}"),
        |record| record.reason().unwrap_or_default(),
    )
}

#[test]
fn tenths_add_up_exactly() {
    let record = agreed("find x: 0..99\nrule 0.1 * x + 0.2 = 0.3 + 1e-1 * 2\nmaximize x / 9.0", "");
    assert_eq!(record["objective"], json!(1.0 / 3.0));
    assert_eq!(
        record["exact"],
        json!({"objective": "1/3", "bound": "1/3", "solution": {"x": "3"}})
    );
    assert_eq!(record["solution"], json!({"x": 3}));
    assert_eq!(agreed("find x: 0..9\nmaximize x / 2", "").get("exact"), None);
}

#[test]
fn every_shape_reads_reals() {
    let model = "given budget: real\ngiven items: table of name, cost: real, count\ngiven m: matrix of real\n\
        given l: list of real\nparam rate = 0.5\nfind take: subset of items\n\
        rule sum(i.cost * i.count for i in take) <= budget\nmaximize rate * size(take) + sum(m) + sum(l)";
    let text = "0.3\n\nname,cost,count\na,.1,1\nb,1e-1,2\nc,0.30000000000000004,1\n\n\
        \x20 x y\np 1.5 .\nq -2. 1/3\n\n0.25 0.75\n";
    let record = agreed(model, text);
    assert_eq!((&record["exact"]["objective"], &record["unique"]), (&json!("11/6"), &json!(true)));
    let labels = "given m: matrix of real\nfind f: row_labels(m)\nfind c: column_labels(m)\nrule f > \"p\" and c < \"y\"";
    assert_eq!(agreed(labels, "  x y\np 1.5 2\nq 3 4.5")["solution"], json!({"f": "q", "c": "x"}));
}

#[test]
fn the_type_of_a_number_never_depends_on_its_value() {
    let half = |given: &str| {
        let model = format!("given a: {given}\nfind x: {{3, 3.5}}\nrule x = a / 2");
        agreed(&model, "7")["solution"]["x"].clone()
    };
    assert_eq!([half("real"), half("int")], [json!(3.5), json!(3)]);
    let model = Model::parse("m.gw", "param a = 1.0\nfind x: 0..1\nmaximize a / 2 * x").unwrap();
    let model = model.set("a", "3").unwrap();
    let record = model.solve(&model.instance("").unwrap(), &Options::default());
    assert_eq!((record.objective(), record.objective_f64()), (None, Some(1.5)));
}

#[test]
fn roots_are_rounded_exactly_where_doubles_would_slip() {
    for (call, value) in [
        ("floor(sqrt(4611686014132420609 - 1))", 2147483646_i64),
        ("ceil(sqrt(4611686014132420609 + 1))", 2147483648),
        ("round(sqrt(2.25))", 2),
        ("round(sqrt(2.25 - 1e-30))", 1),
        ("round(100 * round(1.005, 2))", 101),
        ("ceil(round(1250, -2))", 1300),
    ] {
        let model = format!("find x: 0..1\nrule x = ({call} = {value})");
        assert_eq!(agreed(&model, "")["solution"]["x"], 1, "{call}");
    }
}

#[test]
fn each_mistake_with_fractions_is_located() {
    for (model, text, expected) in [
        (
            "rule sum(1.0 / i for i in 1..200) > 1",
            "",
            "m.gw:1:6: the fractions here overflow 128 bits",
        ),
        (
            "find x: 1..60 -> 0..1\nrule sum(x[i] / (1.0 * i) for i in 1..60) <= 2",
            "",
            "m.gw:2:6: the fractions here overflow 64",
        ),
        ("rule 1e40 > 0", "", "m.gw:1:6: this fraction overflows"),
        ("rule floor(1e30) > 0", "", "m.gw:1:6: this can overflow 64 bits"),
        ("rule 1.5 / 0 > 0", "", "m.gw:1:6: this divides 1.5 by zero"),
        ("rule sqrt(2) > 1", "", "m.gw:1:6: a square root is seldom a fraction"),
        ("rule floor(sqrt(-1)) > 1", "", "m.gw:1:6: this is the root of a negative number"),
        (
            "find x: 1..9\nrule floor(sqrt(x)) = 2",
            "",
            "m.gw:2:6: `sqrt` needs a value that is known",
        ),
        ("find x: 1..2.5", "", "m.gw:1:12: expected a whole number, but this is a fraction"),
        ("rule 7.5 % 2 = 1", "", "round it with `floor`"),
        (
            "state s: {0.5, 1} = 1\naction a then s = 0.5\ngoal s < 1",
            "",
            "m.gw:1:7: a state cannot hold",
        ),
        ("given a: real", "1e99", "overflows a fraction of 128 bits"),
        ("given a: matrix of real", "1 2\n3 1e-99", "overflows a fraction of 128 bits"),
        (
            "given t: table of a, b: real",
            "x;1,5",
            "`b` must be a number, like 12 or 0.09, not `1,5`",
        ),
        (
            "given t: table of a, b\nrule r.b > 0.5 for r in t",
            "x 1.5",
            "the model must declare `b: real`",
        ),
    ] {
        let found = mistake(model, text);
        assert!(found.contains(expected), "{model}\n{found}");
    }
}

#[test]
fn a_division_that_rounds_down_by_mistake_earns_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    for (objective, is_doubted) in [
        ("1 / 2 * x", true),
        ("0.5 * x + 1 / n", true),
        ("1.0 / 2 * x", false),
        ("x / 2 + 6 / 2 + 12 / n", false),
    ] {
        let model = format!("param n = 3\nfind x: 0..9\nmaximize {objective}");
        std::fs::write(folder.path().join("m.gw"), model).unwrap();
        let run = run_in(folder.path(), "solve --model m.gw", "");
        assert_eq!((run.status, run.err.contains("so it rounds down")), (0, is_doubted), "{run:?}");
    }
}
