//! The general engines at their limits. Each model here would take hours or many GiB without them.

use std::time::Duration;

use gridwright::{Engine, Formulation, Model, Options, Record, Status};
use serde_json::json;

use crate::command::{Run, blank_grid, run_model};

const TIME: &str = "the time limit was reached";
const MEMORY: &str = "the memory limit was reached";

pub fn solve(model: &str, instance: &str, options: &Options) -> Record {
    let model = Model::parse("m.gw", &model.replace("; ", "\n")).unwrap();
    model.solve(&model.instance(instance).unwrap(), options)
}

fn command(arguments: &str, model: &str) -> Run {
    run_model(&model.replace("; ", "\n"), arguments, "")
}

/// Only memory can end these solves.
fn cramped() -> Options {
    Options::default().time_limit(None).memory_limit_bytes(Some(16 << 20))
}

#[track_caller]
fn ends_at(limit: &str, model: &str, instance: &str, options: &Options) {
    let record = solve(model, instance, options);
    assert_eq!(
        (record.status(), record.reason().as_deref(), record.solution()),
        (Status::Unknown, Some(limit), None),
        "{model:.200}"
    );
}

fn repeated(times: usize, part: impl Fn(usize) -> String) -> String {
    (0..times).map(part).collect()
}

#[test]
fn grounding_counts_what_waits_and_what_is_kept_beside_the_flat_model() {
    for model in [
        format!("rule size([{}{{}}]) > 0", repeated(100, |i| format!("{i}..100000, "))),
        format!("rule true for a in 1..2{}", repeated(50, |i| format!(", b{i} in a..100000"))),
        "rule true for i in 1..100000, s in [i..100000]".to_owned(),
        format!(
            "find x: 1..3; let a0 = [1, 2][x]{}",
            repeated(60, |i| format!("; let a{} = a{i} - a{i}", i + 1))
        ),
        "find x: 1..250; rule not distinct([x for i in 1..50000])".to_owned(),
        "find x: 1..100000; rule not distinct([x + i for i in 1..20000])".to_owned(),
        "find x: 1..2000; find y: 1..10000 -> 0..9; rule x * sum(y) = 77".to_owned(),
    ] {
        ends_at(MEMORY, &model, "", &cramped());
    }
    let windows = "given g: grid of int; rule size(windows(100, 100)) > 0";
    ends_at(MEMORY, windows, &blank_grid(120, 120, &["1"]), &cramped());
}

#[test]
fn what_grounding_drops_is_not_counted() {
    let model = "find x: 1..3; rule size(i..20000) > x for i in 1..500";
    assert_eq!(solve(model, "", &cramped()).status(), Status::Solved);
    let moves = "state x: 0..500 = 0; let rest = x..20000
action up(k in rest & {x + 1}) then x = k cost size(x..20000); goal x = 500";
    assert_eq!(solve(moves, "", &cramped()).status(), Status::Optimal);
}

#[test]
fn too_large_a_model_is_refused_before_it_is_made() {
    for (model, limit) in [
        ("find x: 1..10000 -> 1..10000 -> bool", "the limit of 12000000 terms"),
        ("find x: 1..10000 -> subset of 1..10000", "the limit of 12000000 terms"),
        ("find m: {1} -> subset of 1..5000; let a = m[[1 for i in 1..5000]]", "2000000 members"),
    ] {
        let record = solve(model, "", &Options::default());
        assert_eq!(record.status(), Status::Error, "{model}");
        assert!(record.reason().unwrap().contains(limit), "{record:?}");
    }
}

#[test]
fn each_back_end_counts_its_own_tables() {
    let gaps =
        "find x: 1..2000 -> {2 * i for i in 1..20000}; rule x[i] < 30000 - i for i in 1..2000";
    let one_clause = "find x: 1..10000 -> 1..250; rule any(x[i] = 7 for i in 1..10000)";
    let holes = "find x: 1..3000 -> 1..10000; rule distinct(x)";
    let creep = "find x: 1..1000 -> 1..1000000000; rule x[i] < x[i % 1000 + 1] for i in 1..1000";
    // Our own rows for this one fit, and what HiGHS would make of them does not.
    let square = "find x: 1..170 -> 1..170; rule distinct(x)";
    for model in [gaps, holes, creep] {
        ends_at(MEMORY, model, "", &cramped());
    }
    for model in [gaps, one_clause, holes, square] {
        ends_at(MEMORY, model, "", &cramped().engine(Engine::Milp));
    }
}

#[test]
fn a_model_of_moves_counts_its_states_its_moves_and_its_plan() {
    let states = "state s: subset of 1..50000 = {}; action add(k in 1..5000) then s = s + {k}
goal size(s) = 9";
    let moves = "state x: 0..9 = 0; action go(i in 1..1000, j in 1..1000) then x = 1; goal x = 2";
    let graph = cramped().engine(Engine::Milp).formulation(Formulation::Graph);
    for options in [cramped(), graph, cramped().engine(Engine::Milp).horizon(100_000)] {
        ends_at(MEMORY, states, "", &options);
        ends_at(MEMORY, moves, "", &options);
    }
    let plan = "state m: 1..1000 -> 0..1 = 0; state t: 0..1000 = 0
action next then t = t + 1, m[t + 1] = 1; goal t = 1000";
    ends_at(MEMORY, plan, "", &cramped());
    assert_eq!(
        solve(plan, "", &cramped().memory_limit_bytes(Some(64 << 20))).objective(),
        Some(1000)
    );
}

#[test]
fn loops_that_write_nothing_end_at_the_time_limit() {
    let hurried = Options::default().time_limit(Some(Duration::from_millis(50)));
    for model in [
        "rule sum(sum(1 for j in 1..100000 if i + j < 0) for i in 1..100000) = 0",
        "find x: 1..250; rule size([x in 1..j for i in 1..100000]) > 0 for j in 250..100000",
        "state x: 0..9 = 0; action go then x = 1; goal all(i + j > x for i in 1..100000, j in 1..100000)",
    ] {
        ends_at(TIME, model, "", &hurried);
    }
}

#[test]
fn check_and_export_keep_to_the_memory_limit() {
    // Solving needs no value but the clues. Asking what each rule is to blame for needs them all.
    let clash = "find x: 1..3000 -> 1..3000; rule distinct(x); rule x[i] = i for i in 1..3000
rule x[1] = 2";
    let checked = command("check --format jsonl --memory-limit 64 --time-limit 0", clash);
    assert_eq!(
        [checked.column("status"), checked.column("reason"), checked.column("conflict")],
        [json!(["infeasible"]), json!([MEMORY]), json!([null])]
    );
    // The program fits, and its text does not.
    let name = "n".repeat(40);
    let long = format!("find {name}: 1..300 -> 0..9; rule sum({name}) >= k for k in 1..600");
    for format in ["lp", "mps"] {
        let exported = command(&format!("export --to {format} --memory-limit 16"), &long);
        assert_eq!((exported.status, &*exported.out), (3, ""));
        assert!(exported.err.contains(MEMORY), "{}", exported.err);
    }
}
