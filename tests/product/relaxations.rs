//! LP bounds and duals.

use std::time::Duration;

use gridwright::{Engine, FileFormat, Model, Options, Status};
use serde_json::json;

use crate::command::run;
use crate::reals::solved;

const BAG: &str = "10\nname weight value\ntent 7 40\nstove 4 19\n";

#[test]
fn the_bound_of_what_was_written_is_told_from_the_narrowed_one() {
    let record = |flags: &str| {
        run(&format!("{flags} --model knapsack - --format jsonl"), BAG).records().remove(0)
    };
    let relaxed = record("solve --relax");
    assert_eq!((&relaxed["status"], &relaxed["objective"]), (&json!("relaxed"), &json!(54.25)));
    assert_eq!(relaxed["exact"]["solution"]["bag"][1][1], "3/4");
    for (flags, bound, narrowed) in
        [("compare", 40.0, true), ("compare --narrow off", 54.25, false)]
    {
        let milp = &record(flags)["runs"][1];
        let stats = (&milp["stats"]["lp_bound"], &milp["stats"]["narrowed"], &milp["objective"]);
        assert_eq!(stats, (&json!(bound), &json!(narrowed), &json!(40)));
    }
    let duals = json!([{"rule": "capacity", "for": [], "slack": 0, "dual": 4.75}]);
    assert_eq!(record("solve --duals")["duals"], duals);
    assert_eq!(run("solve --model sliding examples/library/sliding.txt --relax", "").status, 2);
}

/// Whichever way a rule is written, its dual is what one more unit on its right is worth.
#[test]
fn a_dual_is_the_change_for_one_more_unit_on_the_right() {
    let rules =
        ["x <= 4", "-0.002 * y >= -0.012", "18 >= 3 * x + 2 * y", "z + k = 0.5 * x", "0 * x <= 3"];
    for (domain, objective) in ["real(0, 1)", "0..1"].into_iter().flat_map(|domain| {
        ["maximize 3 * x + 5 * y - z", "minimize (z - 3 * x - 5 * y) / 1000"].map(|it| (domain, it))
    }) {
        let optimum = |nudged: Option<usize>| {
            let nudge = |at| if nudged == Some(at) { " + 0.0001" } else { "" };
            let rules: String =
                (0..5).map(|at| format!("rule {}{}\n", rules[at], nudge(at))).collect();
            let model =
                format!("find x, y: real(0)\nfind z: real\nfind k: {domain}\n{rules}{objective}");
            solved(&model, &Options::default().duals(true))
        };
        let record = optimum(None);
        assert_eq!(
            record.status(),
            if domain == "0..1" { Status::Relaxed } else { Status::Optimal }
        );
        let slacks: Vec<_> = record.duals().iter().map(|it| it.slack()).collect();
        assert_eq!(slacks, [2.0, 0.0, 0.0, 0.0, 3.0]);
        for (at, dual) in record.duals().iter().enumerate() {
            let change =
                optimum(Some(at)).objective_f64().unwrap() - record.objective_f64().unwrap();
            assert!((change / 0.0001 - dual.dual()).abs() < 1e-6, "{} in\n{record}", rules[at]);
        }
    }
}

#[test]
fn with_narrowing_off_each_linear_rule_is_one_row() {
    let text = "find a, b: 0..1\nfind c: 0..5\nrule a + b <= 1\nrule a = b\nrule c < 9\nrule c >= 2\nmaximize 0.5 * c";
    let model = Model::parse("m.gw", text).unwrap();
    let (instance, options) = (model.instance("").unwrap(), Options::default().narrow(false));
    let record = model.solve(&instance, &options.clone().engine(Engine::Milp));
    assert_eq!(
        (record.rows(), record.columns(), record.objective_f64()),
        (Some(4), Some(3), Some(2.5))
    );
    let file = model.export(&instance, &options, FileFormat::Lp).unwrap();
    assert!(file.contains("objective: +0.5 c\n") && file.contains("+1 c <= 8\n"), "{file}");
}

/// Market split: the relaxation takes a moment, and the proof takes hours.
#[test]
fn the_lp_bound_survives_a_limit() {
    let model = "let w(i, j) = (i * i * 37 + j * j * j * 11 + i * j * 53) % 97\n\
        find x: 1..60 -> 0..1\nfind over: 1..7 -> 0..3000\n\
        rule sum(w(i, j) * x[j] for j in x) - over[i] = sum(w(i, j) for j in x) / 2 for i in over\n\
        minimize sum(over) + 7";
    let options = Options::default().engine(Engine::Milp).narrow(false);
    let record = solved(model, &options.time_limit(Some(Duration::from_secs(2))));
    assert_eq!((record.status(), record.lp_bound()), (Status::Unknown, Some(7.0)));
}

#[test]
fn exact_duals_prove_an_optimum_on_which_highs_is_not_believed() {
    let model = "find x: 1..30 -> 0..1\nrule sum(x) <= 15\nmaximize sum((20000000000 + 7 * i) * x[i] for i in x)";
    let record = solved(model, &Options::default().engine(Engine::Milp));
    assert_eq!((record.status(), record.objective()), (Status::Optimal, Some(300_000_002_415)));
}

#[test]
fn a_relaxation_may_be_infeasible_or_unbounded() {
    let relaxed = |model| solved(model, &Options::default().relax(true));
    assert_eq!(relaxed("find x: 0..3\nrule 2 * x >= 7").status(), Status::Infeasible);
    assert_eq!(
        relaxed("find x: 0..3\nrule 2 * x = 3").relaxed().unwrap().number_f64("x"),
        Some(1.5)
    );
    let record = relaxed("find x: real\nfind k: 0..3\nrule 2 * k = 3\nmaximize x");
    assert_eq!((record.status(), record.bound_f64()), (Status::Relaxed, None));
}

#[test]
fn the_flow_model_of_hidato_has_its_published_bound() {
    let record = |flags: &str| {
        let command =
            format!("solve --model hidato-flow examples/hidato/monday.txt {flags} --format jsonl");
        run(&command, "").records().remove(0)
    };
    assert_eq!(record("--relax")["exact"]["objective"], "28/9");
    let (flow, tuned) =
        (record("--narrow off"), run("solve examples/hidato/monday.txt --format jsonl", ""));
    assert_eq!((&flow["objective"], &flow["stats"]["lp_bound"]), (&json!(35), &json!(3.111111)));
    assert_eq!(flow["solution"]["n"], tuned.records()[0]["solution"]["n"]);
}

/// Two triangles of free roads, and roads of length 1 between them. A tour crosses twice.
#[test]
fn the_relaxation_of_cuts_breaks_no_subtour_row() {
    let model = "find tour: subset of {link(a, b) for a in 1..6, b in a + 1..6}\nrule loop(tour)\n\
        rule degree(a, tour) = 2 for a in 1..6\nminimize sum((a <= 3) != (b <= 3) for (a, b) in tour)";
    assert_eq!(solved(model, &Options::default().relax(true)).objective(), Some(2));
}
