//! Models of moves, by the planner and by both formulations.

use gridwright::{Engine, Formulation, Options, Record, Status};
use serde_json::json;

use crate::budgets::solve;
use crate::command::run;

fn milp(formulation: Formulation) -> Options {
    Options::default().engine(Engine::Milp).formulation(formulation)
}

const STAIRS: &str =
    "state at: 0..6 = 0; action climb(k in 1..3) then at = at + k cost k * k; goal at = 6";

#[test]
fn every_route_finds_the_least_cost() {
    for (model, instance, cost) in [
        (STAIRS, "", 6),
        (
            "given g: grid of int; state n: 0..3 = 0
action up when n < 3 then n = n + 1 cost sum(g[c] > 0 for c in cells); goal n = 2",
            "1 . 2",
            4,
        ),
        ("state x: 0..1 = 1; action drop then x = 0; goal x = 1", "", 0),
        // All of a `then` reads the old state.
        ("state a: 0..2 = 1; state b: 0..2 = 2; action swap then a = b, b = a; goal (a, b) = (2, 1)", "", 1),
        // A move that would leave the domain does not apply, so there is no wrapping round.
        ("state x: 1..4 = 1; action up then x = x + 1; action down then x = x - 1; goal x = 4", "", 3),
        ("state x: 0..3 = 0; action up then x = x + 1, x = 1 + x; goal x = 2", "", 2),
        (
            "state x: 0..3 = 0; let next = x + 1; let after(k) = next + k; action up then x = after(0); goal next = 4",
            "",
            3,
        ),
        (
            "given toll: grid of int; state at: cells = (1, 1)
action go(d in compass) then at = at + d cost toll[at + d]; goal at = (1, 3)",
            "1 . 1\n2 3 4",
            10,
        ),
        (
            "given g: grid of int; state lit: cells -> 0..1 = g
action press(c in cells) then lit[n] = 1 - lit[n] for n in beside(c), lit[c] = 1 - lit[c]
goal \"dark\": lit[c] = 0 for c in cells",
            "1 0 1\n1 0 1",
            2,
        ),
        (
            "given g: grid of int; state t: cells -> 0..2 = g
action slide(c in cells, d in compass) when t[c + d] = 0 then t[c + d] = t[c], t[c] = 0; goal t[1, 1] = 0",
            "1 2 0",
            2,
        ),
        (
            "state s: subset of 1..70 = {64}; action shift(i in s) then s = s - {i} + {i + 1}; goal s = {66}",
            "",
            2,
        ),
    ] {
        for options in [Options::default(), milp(Formulation::Graph), milp(Formulation::Unrolled)] {
            let record = solve(model, instance, &options);
            assert_eq!((record.status(), record.objective()), (Status::Optimal, Some(cost)), "{model} {record:?}");
        }
    }
}

#[test]
fn unrolled_claims_only_what_it_proves() {
    let unrolled = milp(Formulation::Unrolled);
    let facts = |record: Record| (record.status(), record.objective(), record.bound());
    let within = |moves| facts(solve(STAIRS, "", &unrolled.clone().horizon(moves)));
    assert_eq!(within(1), (Status::Unknown, None, Some(2)));
    assert_eq!(within(3), (Status::Unknown, Some(12), Some(4)));
    assert_eq!(within(6), (Status::Optimal, Some(6), Some(6)));

    let free = STAIRS.replace("k * k", "k - 1");
    assert_eq!(facts(solve(&free, "", &unrolled)), (Status::Unknown, Some(4), Some(0)));
    assert_eq!(
        facts(solve(&free, "", &milp(Formulation::Graph))),
        (Status::Optimal, Some(0), Some(0))
    );

    let never = STAIRS.replace("at = 6", "at = 7");
    assert_eq!(solve(&never, "", &unrolled).status(), Status::Unknown);
    for options in [Options::default(), milp(Formulation::Graph)] {
        assert_eq!(facts(solve(&never, "", &options)), (Status::Infeasible, None, None));
    }
}

#[test]
fn a_slide_as_far_as_a_rock_has_one_optimum_by_every_route() {
    let ice =
        "given g: grid of int; state at: cells = (1, 1); state rocks: subset of cells = keys(g)
action skate(d in compass) then at = last(ray(at, d, cells - rocks)); goal at = (2, 2)";
    for options in [Options::default(), milp(Formulation::Graph), milp(Formulation::Unrolled)] {
        assert_eq!(solve(ice, ". . 1\n. . .\n. 1 .", &options).objective(), Some(2));
    }
}

#[test]
fn a_limit_is_unknown_and_keeps_its_bound() {
    let far = "state x: 0..1000000000 = 0; action up then x = x + 1; goal x < 0";
    for options in [Options::default(), milp(Formulation::Graph)] {
        let record = solve(far, "", &options.memory_limit_bytes(Some(1 << 20)));
        assert_eq!(record.status(), Status::Unknown);
        assert!(record.reason().unwrap().contains("memory"));
        assert!(record.engine() == Engine::Milp || record.bound() > Some(1000));
    }
    let dear = "state x: 0..3 = 0; action up then x = x + 1 cost 4611686018427387904; goal x = 3";
    for options in [Options::default(), milp(Formulation::Graph)] {
        assert_eq!(solve(dear, "", &options).status(), Status::Unknown);
    }
}

#[test]
fn a_plan_is_a_list_of_actions_with_their_arguments() {
    let ran = run("solve --model sliding - --format jsonl --unique", "1 0\n\n0 1");
    assert_eq!(
        ran.column("solution"),
        json!([{"plan": [{"action": "slide", "args": [[1, 1], [1, 2]]}]}])
    );
    assert!(
        ran.status == 0 && ran.err.contains("no effect") && ran.column("unique") == json!([null])
    );
}

#[test]
fn a_value_that_is_absent_at_the_start_hides_no_mistake() {
    for rest in [
        "n = 1; goal 6 / n = g[9, 9]",
        "n = 6 / n, n = g[9, 9]; goal n = 1",
        "n = 6 / n cost g[9, 9]; goal n = 1",
    ] {
        let model = format!("given g: grid of int; state n: 0..3 = 0; action up then {rest}");
        let reason = solve(&model, "1 . 2", &Options::default()).reason();
        assert!(reason.unwrap().contains("no value at (9, 9)"), "{rest}");
    }
}
