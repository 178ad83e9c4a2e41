//! What `check` says of any model: the rules that conflict, and where two solutions differ.

use fastrand::Rng;
use gridwright::{Engine, Model, Options, Status};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::command::{run, run_model};
use crate::sheet::list;

fn audit(model: &str, instance: &str) -> Json {
    run_model(model, "check --format jsonl -", instance).records().remove(0)
}

const FINDS: &str = "given blank: grid of int
find n: cells -> 1..4\nfind s: subset of cells\nfind line: subset of links\nfind wide: 0..100000\n";

/// Rules of every kind, which share parts with each other.
fn random_rule(rng: &mut Rng, is_wide: bool) -> String {
    let [a, b] = [(); 2].map(|()| format!("({}, {})", rng.u8(1..=2), rng.u8(1..=2)));
    let k = rng.u8(1..=4);
    match rng.u8(..if is_wide { 14 } else { 12 }) {
        0 => format!("n[{a}] = {k}"),
        1 => format!("n[{a}] < n[{b}] or {a} in s"),
        2 => format!("n[{a}] + n[{b}] = {k} + 2 implies {b} not in s"),
        3 => format!("sum(n[cells]) <= {k} + 7"),
        4 => format!("max(n[s]) = {k}"),
        5 => "distinct(n[cells])".to_owned(),
        6 => "sequence(n, steps(\"rook\"))".to_owned(),
        7 => format!("connected(s) and size(s) = {k}"),
        8 => "loop(line)".to_owned(),
        9 => format!("size(line) = n[{a}]"),
        10 => format!("n[{a}] + n[{b}] = {k} + 2"),
        11 => format!("{a} not in s"),
        12 => format!("wide = 9999 * n[{a}]"),
        _ => format!("wide > 9999 * {k}"),
    }
}

#[test]
fn a_conflict_is_infeasible_by_milp_and_feasible_without_any_one_rule() {
    let (mut rng, mut sizes, grid) = (Rng::with_seed(1), Vec::new(), "2x2\n. .\n. .");
    let is_feasible = |rules: Vec<&String>| {
        let model = Model::parse("m.gw", &format!("{FINDS}{}", rules.iter().join(""))).unwrap();
        let record =
            model.solve(&model.instance(grid).unwrap(), &Options::default().engine(Engine::Milp));
        assert!(matches!(record.status(), Status::Solved | Status::Infeasible), "{record:?}");
        record.status() == Status::Solved
    };
    for round in 0..40 {
        let rule = |name| format!("rule \"{name}\": {}\n", random_rule(&mut rng, round % 4 == 0));
        let rules = (0..10).map(rule).collect_vec();
        let finds = if round % 4 == 0 { FINDS } else { FINDS.split("find wide").next().unwrap() };
        let audit = audit(&format!("{finds}{}", rules.concat()), grid);
        if audit["status"] == "solved" {
            continue;
        }
        let named = |it: &Json| &rules[it["rule"].as_str().unwrap().parse::<usize>().unwrap()];
        let conflict = list(&audit["conflict"]).iter().map(named).collect_vec();
        assert!(!is_feasible(conflict.clone()), "{conflict:?}");
        let mut smaller = conflict.iter().copied().combinations(conflict.len() - 1);
        assert!(smaller.all(is_feasible), "{conflict:?}");
        sizes.push(conflict.len());
    }
    assert!(sizes.len() >= 15 && sizes.iter().any(|&size| size > 2), "{sizes:?}");
}

#[test]
fn a_conflict_names_rules_and_cells() {
    let checked =
        run("check --model sudoku - --format jsonl", "1 . . .\n. . 2 .\n. . . .\n1 . . .");
    let column = json!([[1, 1], [2, 1], [3, 1], [4, 1]]);
    let expected = json!([
        {"rule": "clue", "at": [[1, 1]]},
        {"rule": "clue", "at": [[4, 1]]},
        {"rule": "no repeats", "at": column},
    ]);
    assert_eq!((checked.status, &checked.records()[0]["conflict"]), (1, &expected));

    let checked = run("check --model models/hidato.gw - --format jsonl", "1 . .\n. . .\n5 . 2");
    let expected = json!([
        {"rule": "clue", "at": [[1, 1]]},
        {"rule": "clue", "at": [[3, 3]]},
        {"rule": "one chain", "at": []},
    ]);
    assert_eq!(checked.records()[0]["conflict"], expected);
}

#[test]
fn what_is_not_a_rule_can_be_at_fault_too() {
    for (model, conflict) in [
        (
            "find x: 1..3\nrule \"big\": x > k for k in 1..3",
            json!([{"rule": "big", "at": [], "for": "3"}]),
        ),
        ("find x: 1..0", json!([{"rule": "x", "at": []}])),
        (
            "find s: subset of 1..2\nrule \"none\": size(s) = 0\nminimize min(s)",
            json!([{"rule": "none", "at": []}, {"rule": "objective", "at": []}]),
        ),
    ] {
        assert_eq!(audit(model, "")["conflict"], conflict, "{model}");
    }
}

#[test]
fn two_solutions_differ_at_cells_whatever_their_kind() {
    for (find, differs) in [
        ("find s: subset of cells\nrule (1, 1) in s and size(s) = 2", json!([[1, 2], [1, 3]])),
        ("find s: subset of links\nrule size(s) = 1", json!([[1, 1], [1, 2], [1, 3]])),
        ("find s: subset of sides((1, 2)) & sides((1, 3))", json!([[1, 2], [1, 3]])),
        (
            "find n: cells -> 0..1\nrule n[(1, 1)] = 0\nminimize abs(sum(n[cells]) - 1)",
            json!([[1, 2], [1, 3]]),
        ),
    ] {
        let audit = audit(&format!("given blank: grid of int\n{find}"), ". . .");
        assert_eq!((&audit["unique"], &audit["differs"]), (&json!(false), &differs), "{audit}");
        assert_ne!(audit["solution"], audit["rival"]);
    }
}
