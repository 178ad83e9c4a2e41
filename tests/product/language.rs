//! What models mean. Each case runs under search and every formulation, and has its right value.

use gridwright::{Engine, Formulation, Model, Options, Record, Status, Verdict};

/// The search's record, once every route is seen to agree with it.
fn agreed(model: &str, instance: &str) -> Record {
    let parsed = Model::parse("m.gw", model).unwrap_or_else(|error| panic!("{error:#}"));
    let formulations = [Formulation::Cuts, Formulation::Flow, Formulation::Mtz];
    let has_choice =
        ["loop(", "path(", "connected(", "sequence("].iter().any(|global| model.contains(global));
    let instance = parsed.instance(instance).unwrap();
    let comparison = parsed.compare(
        &instance,
        &Options::default().solutions(u64::MAX),
        if has_choice { &formulations } else { &[] },
    );
    assert_eq!(comparison.verdict(), Verdict::Agree, "{model}\n{:?}", comparison.reason());
    comparison.runs()[0].clone()
}

pub fn assert_counts(instance: &str, cases: &[(&str, u64)]) {
    for &(model, count) in cases {
        assert_eq!(agreed(&model.replace("; ", "\n"), instance).count(), Some(count), "{model}");
    }
}

fn solution(record: &Record) -> String {
    serde_json::to_string(record.solution().unwrap()).unwrap()
}

#[test]
fn known_values_are_as_the_reference_says() {
    let facts = "-7 / 2 = -4; 7 / -2 = -4; -7 % 2 = 1; 7 % -2 = -1; 1 + 2 * 3 = 7; -2 * -3 = 6; 10 - 3 - 2 = 5; \
        true + true = 2; not 1 = 2; false implies false implies false; true or false and false; 1..1 + 2 = {1, 2, 3}; \
        {3, 1, 1} = {1, 3}; [1, 2] + [2] = [1, 2, 2]; [1, 2] < [1, 2, 0]; {1, 2} + {3} & {4} = {1, 2}; 5 not in 1..4; \
        [4, 5, 6][2] = 5; (1, 2) + 2 * south - east = (3, 1); link(2, 1) = link(1, 2); first({3, 2}) = 2; \
        first([3, 2]) = 3; max(1, 5, 2) = 5; min([\"b\", \"a\"]) = \"a\"; 7 in 1..1000000000000; \
        width = 3 and height = 2; size(cells) = 5 and size(g) = 3 and area(g) = cells; g[rows[1]] = [1, 1]; \
        sum(g) = 2; beside((1, 2)) = {(1, 1), (1, 3), (2, 2)}; size(around((2, 2))) = 4; size(links) = 5; \
        size(borders) = 15; ray((1, 3), west) = [(1, 2), (1, 1)]; ray((2, 1), east) = [(2, 2)]; \
        size(windows(2, 2)) = 1; regions(g) = [{(1, 1), (1, 3)}, {(2, 2)}]; size(steps(\"knight\")) = 8; \
        link(corner((1, 1)), corner((1, 2))) in sides((1, 1)); [a + b for (a, b) in g] = [2, 4, 4]; \
        (1, 2) in g implies g[(1, 2)] = 0; connected(cells) and not connected(keys(g)) and connected({})";
    for fact in facts.split("; ") {
        for (rule, count) in [(fact.to_owned(), 1), (format!("not ({fact})"), 0)] {
            assert_counts(
                "1 . 1\n. 0 #",
                &[(&format!("given g: grid of int; rule {rule}"), count)],
            );
        }
    }
}

#[test]
fn boxes_are_never_taller_than_wide() {
    let model = "given g: grid of int; rule first(boxes) = {(r, c) for r in 1..2, c in 1..3} and size(boxes) = 6";
    assert_counts(&". . . . . .\n".repeat(6), &[(model, 1)]);
}

#[test]
fn nothing_has_its_right_value() {
    assert_counts(
        "",
        &[
            ("rule true", 1),
            ("rule false", 0),
            ("rule 0 >= 1", 0),
            ("find x: 1..0", 0),
            ("find x: {}; rule x = 1", 0),
            ("find f: {} -> 1..0", 1),
            ("find s: subset of {}", 1),
            ("find x: 0..2; rule sum(x for i in 1..0) = 0", 3),
            ("find x: 0..2; rule any(x = i for i in 1..0)", 0),
            ("find x: 0..2; rule all(x = i for i in 1..0)", 3),
            ("find s: subset of 1..2; rule min(s) >= 0", 3),
            ("find s: subset of 1..2; rule not min(s) >= 0", 1),
            ("find s: subset of 1..2; minimize 0 * min(i + 0 for i in s)", 3),
        ],
    );
}

#[test]
fn a_missing_value_makes_the_nearest_condition_false() {
    assert_counts(
        "",
        &[
            ("find i: 0..4; rule i in 1..3 implies [5, 6, 7][i] = 6", 3),
            ("find i: 0..4; rule [5, 6, 7][i] != 6", 2),
            ("find i: 0..4; rule not [5, 6, 7][i] = 6", 4),
            ("find b: bool; rule b implies [5][2] = 5", 1),
            ("find x: -1..1; rule 6 / x > 0 or x = 0", 2),
            ("find x: -1..1; let y = 6 / x; rule x = 0 or y < 0", 2),
            ("find x: 0..1; let one(a) = true; rule not one(1 / x)", 1),
        ],
    );
    assert_counts(
        "1 . 3",
        &[("given g: grid of int; find s: subset of cells; rule sum(g[c] for c in s) >= 0", 4)],
    );
}

#[test]
fn helpers_do_not_add_solutions() {
    assert_counts(
        "",
        &[
            ("find x, y: 0..3; rule x > 1 or y > 1 or max(x, y) < 0", 12),
            ("find s: subset of 1..3; rule size(s) = 0 or min(i * i for i in s) > 1", 4),
            ("find x: 0..1000; rule x % 250 = 1", 4),
        ],
    );
    assert_counts(
        ". .\n. .",
        &[
            ("given g: grid of int; find s: subset of cells; rule connected(s)", 14),
            ("given g: grid of int; find s: subset of cells; rule not connected(s)", 2),
            ("given g: grid of int; find s: subset of links; rule path(s, (1, 1))", 7),
            ("given g: grid of int; find s: subset of links; rule path(s, (1, 1), (2, 2))", 2),
            ("given g: grid of int; find s: subset of borders; rule loop(s)", 13),
        ],
    );
}

#[test]
fn parts_may_be_reified() {
    assert_counts(
        "",
        &[
            ("find a: bool; find x, y: 1..2; rule a implies distinct([x, y])", 6),
            ("find x, y, z: 1..2; rule (x = y) + (y = z) + distinct([x, z]) = 2", 6),
            ("find i: 1..2; find f: 1..2 -> 1..2; rule f[f[i]] = i", 6),
            ("find x, y: -3..3; rule x * y = 6", 4),
        ],
    );
}

#[test]
fn columns_that_the_model_mixes_have_one_type() {
    let model = "given edges: table of a, b; find colour: {e.a for e in edges} + {e.b for e in edges} -> bool; \
        rule colour[e.a] != colour[e.b] for e in edges";
    assert_counts("1 2\n2 3\n3 1\n3 depot", &[(model, 0)]);
    assert_counts("1 02\n2 3\n3 depot", &[(model, 2)]);
    let model = "given a: table of x; given b: table of y; rule first(a).x = first(b).y and last(b).y = \"z\"";
    assert_counts("4\n\n4\nz", &[(model, 1)]);
}

#[test]
fn a_users_name_hides_a_built_in_word() {
    assert_counts(
        "",
        &[("find sum, rule: 1..2; let size(cells) = cells + 1; rule size(sum) = rule", 1)],
    );
}

#[test]
fn wide_bounds_under_a_disjunction_are_right_or_refused() {
    for most in [1_000_000, 1_000_000_000] {
        let text = format!(
            "find a, b, c, d: 0..{most}\nrule distinct([a, b, c, d])\nminimize a + b + c + d"
        );
        let model = Model::parse("m.gw", &text).unwrap();
        for record in model.compare(&model.instance("").unwrap(), &Options::default(), &[]).runs() {
            match record.status() {
                Status::Error => {
                    assert!(record.reason().unwrap().starts_with("m.gw:"), "{record:?}")
                }
                status => assert_eq!((status, record.objective()), (Status::Optimal, Some(6))),
            }
        }
    }
    let record = agreed("find x, y: 0..1000000\nrule x + y = 1000000 and x - y = 2", "");
    assert_eq!(
        (solution(&record), record.unique()),
        (r#"{"x":500001,"y":499999}"#.to_owned(), Some(true))
    );
}

#[test]
fn milp_proves_nothing_with_numbers_too_large_for_it() {
    let by_milp = |text: &str| {
        let model = Model::parse("m.gw", &text.replace("; ", "\n")).unwrap();
        model.solve(
            &model.instance("").unwrap(),
            &Options::default().engine(Engine::Milp).unique(true),
        )
    };
    // HiGHS calls 999999826 optimal here, and 999999915 is feasible.
    let record = by_milp("find x, y: 0..1000000000; rule 59 * x - 89 * y = -270; maximize x");
    assert!(record.status() == Status::Unknown || record.objective() == Some(999_999_915));
    assert!(record.bound().is_none_or(|bound| bound >= 999_999_915));
    // Each of these has several solutions.
    for text in [
        "find x, y, z: 1000000000..1000000005; rule -78 * x - 94 * y - 23 * z = -195000000468",
        "find x: 9007199254740993..9007199254741100",
        "find b: 1..6 -> bool; rule sum(b[i] * (10000000 + [1, 8, 0, 4, 2, 8][i]) for i in b) = 40000013",
    ] {
        let record = by_milp(text);
        assert!(
            matches!(record.status(), Status::Unknown | Status::Solved)
                && record.unique() != Some(true),
            "{text}"
        );
    }
    assert_eq!(by_milp("find x: 0..1000000000; rule x >= 5; minimize x").status(), Status::Optimal);
}

/// With its enumeration rule on, the presolve of HiGHS 1.16.0 finds 2 of these 21 solutions.
#[test]
fn presolve_loses_no_solutions_of_a_chain_of_divisions() {
    let text = "find x: -20..280\nrule 2 / x <= 2\nrule x / 3 % 2 = 0\nrule x / 7 % 2 = 0\nrule x / 1 % 2 = 1";
    let model = Model::parse("m.gw", text).unwrap();
    let record = model
        .solve(&model.instance("").unwrap(), &Options::default().engine(Engine::Milp).solutions(2));
    assert_eq!((record.count(), record.complete()), (Some(2), Some(false)));
}

/// With presolve, HiGHS 1.16.0 ends its third solve of this in an error.
#[test]
fn a_failed_solve_is_tried_again() {
    let model = "given g: grid of int; find s: subset of links; rule not path(s, (1, 1))";
    assert_counts(". . . .", &[(model, 4)]);
}

/// With its aggregator on, the presolve of HiGHS 1.16.0 loses some or all of the solutions of each of these.
#[test]
fn presolve_loses_no_solutions_of_a_flow() {
    let roads = "find s: subset of {link(a, b) for a in 1..4, b in a + 1..4}; rule path(s, 1, 3)
rule true for i in 1..2 if path(s + {link(3, 1)}, 1); rule size(s) % 2 = 0";
    let cells = "find n: cells -> 1..3; find s: subset of cells; rule distinct(n) for c in s; rule n[s] <= [3]
rule sequence(n, {east, south, (1, -1)}); rule connected(s); rule size(s) % 2 = 0";
    let divisions =
        "find x: -20..280; rule x != 0; rule x / 5 % 2 = 1; rule x / 1 % 2 = 1; rule x / 8 % 2 = 1
rule x / 4 % 2 = 0; rule x / 7 % 2 = 0; rule x / 2 % 2 = 0";
    for (rules, count) in [(roads, 2), (cells, 3), (divisions, 4)] {
        let model =
            Model::parse("m.gw", &format!("given g: grid of int; {rules}").replace("; ", "\n"))
                .unwrap();
        let options =
            Options::default().engine(Engine::Milp).formulation(gridwright::Formulation::Flow);
        let record = model.solve(&model.instance("0 #\n0 .").unwrap(), &options.solutions(9));
        assert_eq!(record.count(), Some(count), "{rules}");
    }
}

#[test]
fn an_optimum_is_exact() {
    let mut rng = fastrand::Rng::with_seed(1);
    let model = "given room: int\ngiven items: table of weight, value\nfind bag: subset of items\n\
        rule sum(i.weight for i in bag) <= room\nmaximize sum(i.value for i in bag) + 7";
    let mut near_ties = 0;
    for _ in 0..6 {
        let items: Vec<_> = (0..12)
            .map(|_| (rng.i64(20..60), rng.i64(0..9)))
            .map(|(weight, extra)| (weight, 1000 * weight + extra))
            .collect();
        let total = |bag: u32, part: fn(&(i64, i64)) -> i64| {
            (0..12).filter(|at| bag >> at & 1 == 1).map(|at| part(&items[at])).sum::<i64>()
        };
        let values: std::collections::BTreeSet<_> = (0..1 << 12)
            .filter(|&bag| total(bag, |item| item.0) <= 200)
            .map(|bag| total(bag, |item| item.1))
            .collect();
        let (best, second) = (values.last().unwrap(), values.iter().nth_back(1).unwrap());
        near_ties += usize::from((best - second) * 10_000 < *best);
        let table: String =
            items.iter().map(|(weight, value)| format!("{weight} {value}\n")).collect();
        let record = agreed(model, &format!("200\n{table}"));
        assert_eq!(
            (record.status(), record.objective(), record.bound()),
            (Status::Optimal, Some(best + 7), Some(best + 7))
        );
    }
    assert!(near_ties > 3);
    assert_eq!(agreed("maximize 42", "").objective(), Some(42));
    assert_eq!(agreed("find x: -2..2\nminimize 100 - x * x", "").count(), Some(2));
}

#[test]
fn values_have_their_json_forms() {
    let model = "given g: grid of int\ngiven t: table of name, size\nfind b: {true}\nfind c: {(1, 2)}\n\
        find s: subset of t\nfind l: subset of links\nfind m: keys(g) -> {\"a\"}\nfind o: {7} -> {8}\n\
        rule size(s) = 1 and size(l) = 1";
    assert_eq!(
        solution(&agreed(model, ". 5\n\nhat 3")),
        r#"{"b":true,"c":[1,2],"s":[{"name":"hat","size":3}],"l":[[[1,1],[1,2]]],"m":[[null,"a"]],"o":[[7,8]]}"#
    );
}

#[test]
fn hidato_needs_no_global() {
    let model = "given clue: grid of positive\nfind n: cells -> 1..size(cells)\nrule distinct(n)\n\
        rule n[c] = clue[c] for c in clue\n\
        rule any(n[d] = n[c] + 1 for d in around(c))\n  for c in cells if n[c] < size(cells)";
    assert_eq!(
        solution(&agreed(model, "6 . 9\n. 2 8\n1 . .")),
        r#"{"n":[[6,7,9],[5,2,8],[1,4,3]]}"#
    );
}

#[test]
fn answers_that_differ_only_in_helpers_are_one_solution() {
    let rules = "helper h: 1..3\nfind x: 1..4\nhelper s: subset of 1..2\nrule x > h + size(s)\n";
    let error = Model::parse("m.gw", &format!("{rules}show x + h")).unwrap_err();
    assert!(error.message().starts_with("`h` is a helper"), "{error}");
    for (objective, count) in [("", 3), ("maximize h + size(s)", 1), ("minimize h", 3)] {
        let model = Model::parse("m.gw", &format!("{rules}{objective}")).unwrap();
        for engine in [Engine::Search, Engine::Milp] {
            let options = Options::default().engine(engine).solutions(100);
            let record = serde_json::json!(model.solve(&model.instance("").unwrap(), &options));
            assert_eq!(record["count"], count, "{record}");
            let names: Vec<_> = record["solution"].as_object().unwrap().keys().collect();
            assert_eq!(names, ["x"]);
        }
    }
}
