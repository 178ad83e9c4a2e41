//! Tours and schedules: `circuit` and `disjoint`, tuples and maps, public files, and their pictures.

use std::fs;

use gridwright::{Model, Options, Status};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::command::{ROOT, run, run_model};
use crate::draw::{elements, number, svg_with, words};

/// Search and every formulation must each find this many solutions.
#[track_caller]
fn assert_counts(model: &str, expected: usize) {
    let run = run_model(model, "compare --formulation all --solutions all --format jsonl", "");
    let runs = run.records()[0]["runs"].as_array().unwrap().clone();
    assert!(runs.len() > 1 && run.status == 0, "{run:?}");
    runs.iter().for_each(|own| assert_eq!(own["count"], expected, "{model}\n{own}"));
}

fn solution(model: &str) -> Json {
    run_model(model, "solve --format jsonl", "").records()[0]["solution"].clone()
}

/// The message for a model, or for its instance.
fn mistake(model: &str, text: &str) -> String {
    let read = Model::parse("m.gw", model).and_then(|model| Ok((model.instance(text)?, model)));
    match read {
        Ok((instance, model)) => {
            model.solve(&instance, &Options::default()).reason().unwrap_or_default().to_owned()
        }
        Err(error) => error.to_string(),
    }
}

fn sample(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/examples/library/{name}.txt")).unwrap()
}

#[test]
fn a_circuit_is_one_directed_cycle_wherever_it_stands() {
    // Six cycles of two points, eight of three and six of four. An arc to itself is none.
    assert_counts("find a: subset of {(i, j) for i in 1..4, j in 1..4}\nrule circuit(a)", 20);
    let arcs = "find a: subset of {(p, q) for p in {\"x\", \"y\", \"z\"}, q in {\"x\", \"y\", \"z\"} if p != q}";
    assert_counts(&format!("{arcs}\nrule circuit(a)"), 5);
    assert_counts(&format!("{arcs}\nrule size(a) = 2 and not circuit(a)"), 15 - 3);
    assert_counts(&format!("{arcs}\nrule size(a) > 0 implies circuit(a)"), 6);
    assert_counts("find next: 1..4 -> 1..4\nrule circuit({(i, next[i]) for i in 1..4})", 6);
}

#[test]
fn tasks_are_disjoint_wherever_it_stands() {
    assert_counts("find s: 1..3 -> 0..4\nrule disjoint(s, [2, 1, 3])", 10);
    assert_counts("find s: 0..3\nrule disjoint([1, s], [2, 0])", 4);
    assert_counts("find s: 0..3\nrule not disjoint([1, s], [2, 1])", 2);
    assert_counts("find s, l: 0..2\nrule disjoint([1, s], [1, l])", 6);
    let optional = "find s: 1..2 -> 0..1\nfind on: subset of 1..2";
    assert_counts(&format!("{optional}\nrule disjoint(s[on], [1 for t in on])"), 14);
    let uneven = mistake("find s: 1..2 -> 0..1\nrule disjoint(s, [1])", "");
    assert!(uneven.contains("m.gw:2:6: this has 2 starts for 1 lengths"), "{uneven}");
}

#[test]
fn a_product_of_wide_unknowns_has_each_pair_of_factors() {
    assert_counts("find x: -20..20\nfind y: -30..40\nrule x * y = -247", 4);
    assert_eq!(
        solution("find x, y: 0..200\nrule x * y = 191 * 193 and x < y"),
        json!({"x": 191, "y": 193})
    );
}

#[test]
fn tuples_are_keys_and_maps_are_written_out() {
    let model = "let cost = {(i, w, true): i * i for i in 1..2, w in {\"a\"}}
find pick: subset of keys(cost)
find i: 1..2
rule size(pick) = 1 and cost[i, \"a\", true] = {1: 0, 2: 4}[i]
maximize sum(cost[k, w, t] for (k, w, t) in pick)";
    assert_eq!(solution(model), json!({"pick": [[2, "a", true]], "i": 2}));
    for (rule, message) in [
        ("size({1: 2, 1: 3}) = x", "m.gw:2:11: this map has the key 1 twice"),
        ("size({x: 2}) = 1", "m.gw:2:11: the keys of a map must be known"),
        ("size({1: 2, 3}) = 1", "m.gw:2:18: in a map, each entry is `key: value`"),
        ("a = x for (a, b) in {(1, 2, 3)}", "m.gw:2:16: this names 2 parts, but a tuple"),
    ] {
        let found = mistake(&format!("find x: 0..1\nrule {rule}"), "");
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn a_counted_list_has_just_its_count() {
    let model = "given n: int\ngiven a: list(n) of int\ngiven b: list(2 * n) of 0..9\ngiven last: int\nfind x: 0..1";
    let clean =
        |text| Model::parse("m.gw", model).unwrap().instance(text).unwrap().text().to_owned();
    let expected = "n: 2\na: 7 8\nb: 1 2 3 4\nlast: 5\n";
    for text in ["2 7 8 1 2 3 4 5", "# A note\n2\n7\n\n8 1,2\n# Another\n3 4\n5\n", expected] {
        assert_eq!(clean(text), expected, "{text}");
    }
    assert_eq!(clean("0\n5"), clean("n: 0\na: []\nb: []\nlast: 5"));
    let shop = fs::read_to_string(format!("{ROOT}/models/jobshop.gw")).unwrap();
    for (model, text, message) in [
        (model, "2\n7 8\n1 2 3\n", "3:1: `b` needs 4 values, but ends here after 3"),
        (model, "2\n7 x\n1 2 3 4 5", "2:3: `x` is not a whole number"),
        (model, "1\n7\n1 20 5", "3:3: `b` must be from 0 to 9, not 20"),
        (model, "-1\n7", "2:1: the count of `a` is below zero"),
        (model, "99999999\n7", "2:1: the count of `a` has more than"),
        (&shop, "1 2\n0 3 1 4 9", "2:9: `data` has 4 values, so this is left over"),
        (&shop, "1 2\n0 3 1 4\n1 2 0 6", "3:1: `data` has 4 values, so this is left over"),
        (&shop, "1 2\n1 3 2 4", "2:5: the machines are numbered from 0"),
    ] {
        assert!(mistake(model, text).contains(message), "{}", mistake(model, text));
    }
    let data = r#"{"data": {"jobs": 1, "machines": 1, "data": [0, 3, 4]}}"#;
    assert!(run("solve --model jobshop -", data).err.contains("`data` has 3 values"));
}

/// The three distances among three towns, as digits in base 100,000.
fn distances(header: &str) -> Result<i64, String> {
    let model = "given d: matrix of int\nrule d[a, b] = d[b, a] for (a, b) in d\nfind x: 0..0
minimize (d[1, 2] * 100000 + d[1, 3]) * 100000 + d[2, 3]";
    let model = Model::parse("m.gw", model).unwrap();
    let instance = model
        .instance(&format!("NAME : x\nDIMENSION : 3\n{header}"))
        .map_err(|it| it.to_string())?;
    assert_eq!(model.instance(instance.text()).unwrap().text(), instance.text());
    Ok(model.solve(&instance, &Options::default()).objective().unwrap())
}

#[test]
fn tsplib_distances_are_as_the_format_defines_them() {
    let towns = |kind| {
        format!("EDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n2 3.30 4e0\n1 0 0\n3 0 -10.5\n")
    };
    // By the formulas of the format's own description.
    for (kind, expected) in [
        ("EUC_2D", [5, 11, 15]),
        ("CEIL_2D", [6, 11, 15]),
        ("ATT", [2, 4, 5]),
        ("GEO", [592, 1207, 1696]),
    ] {
        assert_eq!(
            distances(&towns(kind)),
            Ok((expected[0] * 100_000 + expected[1]) * 100_000 + expected[2]),
            "{kind}"
        );
    }
    for (layouts, numbers) in [
        ("FULL_MATRIX", "0 1 2 1\n0 3 2 3 0"),
        ("UPPER_ROW LOWER_ROW UPPER_COL LOWER_COL", "1 2 3"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 0 3 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 1 0 2 3 0"),
    ] {
        for layout in layouts.split(' ') {
            let header = format!(
                "EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout} \nEDGE_WEIGHT_SECTION\n{numbers}\nEOF"
            );
            assert_eq!(distances(&header), Ok(1_00002_00003), "{layout}");
        }
    }
}

#[test]
fn what_a_tsplib_file_lacks_or_adds_is_a_located_error() {
    let points = "EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0 1\n";
    let weights =
        "EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n";
    for (text, message) in [
        (points.to_owned(), "6:1: `NODE_COORD_SECTION` needs 3 towns, but ends here after 2"),
        (
            format!("{points}3 1 1\n4 2 2"),
            "8:1: `NODE_COORD_SECTION` has 3 towns, so this is left over",
        ),
        (format!("{points}2 1 1"), "7:1: the towns must be numbered from 1 to 3, each once"),
        (format!("{points}3 nan 1"), "7:3: `nan` is not a coordinate"),
        (
            format!("{points}3 1 1\nFIXED_EDGES_SECTION\n1 2\n-1"),
            "8:1: a TSPLIB file with `FIXED_EDGES_SECTION`",
        ),
        (format!("TYPE: CVRP\n{points}"), "3:7: the TYPE `CVRP` cannot be read"),
        (points.replace("EUC_2D", "MAN_2D"), "3:19: the EDGE_WEIGHT_TYPE `MAN_2D` cannot be read"),
        (
            format!("{weights}1 2\nEOF"),
            "6:1: `EDGE_WEIGHT_SECTION` needs 3 numbers, but ends here after 2",
        ),
        (
            format!("{weights}1 2 3 4"),
            "6:7: `EDGE_WEIGHT_SECTION` has 3 numbers, so this is left over",
        ),
    ] {
        let found = distances(&text).unwrap_err();
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn a_damaged_public_file_is_read_the_same_twice_or_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, text) in
        [("atsp", sample("atsp")), ("jobshop", sample("jobshop")), ("tsp", SQUARE.to_owned())]
    {
        let (model, pieces) =
            (Model::built_in(name).unwrap(), text.split_inclusive([' ', '\n']).collect_vec());
        for _ in 0..1500 {
            let mut damaged = pieces.clone();
            for _ in 0..rng.usize(1..4) {
                let odd = [
                    "",
                    "\n",
                    "é ",
                    "-1 ",
                    "0 ",
                    "1e99 ",
                    "\"",
                    ": ",
                    "99999999999999999999 ",
                    "EOF\n",
                ];
                let at = rng.usize(..damaged.len());
                damaged[at] = if rng.bool() {
                    odd[rng.usize(..odd.len())]
                } else {
                    pieces[rng.usize(..pieces.len())]
                };
            }
            damaged.truncate(rng.usize(..4 * pieces.len()));
            if let Ok(instance) = model.instance(&damaged.concat()) {
                assert_eq!(model.instance(instance.text()).unwrap().text(), instance.text());
            }
        }
    }
}

const SQUARE: &str = "NAME: Kite\nTYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION\n1 0 0\n2 40 10\n3 40 0\n4 0 20\nEOF\n";

#[test]
fn a_tour_is_drawn_at_its_coordinates() {
    let picture = svg_with("", "- --model tsp --show answers", SQUARE);
    let towns = elements(&picture, "circle", |it| Some([number(it, "cx"), number(it, "cy")]));
    let [[x, y], unit] = [towns[0], [towns[2][0] - towns[0][0]; 2]];
    let places = towns
        .iter()
        .map(|at| [at[0] - x, y - at[1]].map(|it| (40.0 * it / unit[0]).round() as i64));
    assert_eq!(places.collect_vec(), [[0, 0], [40, 10], [40, 0], [0, 20]]);
    assert!(run("solve --model atsp -", &sample("atsp")).out.contains("1 → 2 → 4 → 3 → 6 → 5 → 1"));
}

#[test]
fn a_schedule_is_drawn_as_a_gantt_chart() {
    let model = "find s: 5..5\nshow [(\"saw\", 0, s, \"a\"), (\"saw\", s, 3, \"b\"), (\"saw\", 4, 2, \"c\")] as gantt";
    let (bar, out) = (|length| "═".repeat(length), run_model(model, "solve", "").out);
    let rows = format!("  saw [a{}[b{}\n  saw {}[c{}\n", bar(38), bar(22), " ".repeat(32), bar(14));
    assert!(out.contains(&rows), "{out}");
    let written = words(&svg_with("", "- --model jobshop --show answers", &sample("jobshop")));
    assert!(written.iter().any(|word| word == "15"), "{written:?}");
}

#[test]
fn a_tour_by_cuts_is_the_one_that_search_proves() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (name, towns) in [("tsp", 16), ("tsp", 20), ("atsp", 14), ("atsp", 18)] {
        // Towns in clusters make many subtours.
        let mut place =
            |town: usize| [town % 4 * 300, town % 2 * 200].map(|it| it + rng.usize(..60));
        let lines =
            (1..=towns).map(|town| format!("{town} {}\n", place(town).iter().join(" "))).join("");
        let text =
            format!("DIMENSION: {towns}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{lines}");
        let model = Model::built_in(name).unwrap();
        let comparison = model.compare(&model.instance(&text).unwrap(), &Options::default(), &[]);
        let endings = comparison.runs().iter().map(|it| (it.status(), it.objective())).dedup();
        assert!(matches!(endings.collect_vec()[..], [(Status::Optimal, Some(_))]), "{text}");
    }
}

#[test]
fn a_customer_is_shared_only_where_capacities_bind() {
    let least = |flags| {
        let run =
            run(&format!("solve --model facility - --format jsonl {flags}"), &sample("facility"));
        run.records()[0]["exact"]["objective"].clone()
    };
    // The first site alone is cheapest. With capacities the second opens too, and passes on a fifth of
    // one customer.
    assert_eq!(least("--set capacities=false --engine search"), "491/2");
    assert_eq!(least("--set capacities=false --engine milp"), "491/2");
    assert_eq!(least(""), "2841/10");
}
