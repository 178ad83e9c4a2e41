//! Keys for every kind of answer: lines, fences, bridges, partitions, words and lists.

use std::fs;

use serde_json::{Value as Json, json};

use crate::command::{ROOT, run, run_in};

/// Each key is marked under the model, as a section between two puzzles and as a field. Its verdict, or
/// else its reason, has the text that stands beside it.
#[track_caller]
fn assert_marks(model: &str, puzzle: &str, keys: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.gw"), model).unwrap();
    let model = if model.contains(' ') { "own.gw" } else { model };
    let check = |text: &str| {
        run_in(folder.path(), &format!("check - --format jsonl --model {model}"), text)
    };
    for (key, expected) in keys {
        let section = check(&format!("{puzzle}\n[Solution]\n{key}\n\n{puzzle}\n")).records();
        let field = check(&json!({"text": puzzle, "key": key}).to_string()).records();
        assert_eq!(section.len(), 2, "{key}");
        for audit in [&section[0], &field[0]] {
            let found = format!(
                "{} {}",
                audit["key"],
                audit["key_reason"].as_str().or(audit["reason"].as_str()).unwrap_or("")
            );
            assert!(found.contains(expected), "{key}\n{found}");
        }
    }
}

#[test]
fn a_fence_is_drawn_or_told_by_the_cells_inside() {
    assert_marks(
        "slitherlink",
        "2 3 .\n3 . 0\n. 0 .",
        &[
            ("x x -\nx - -\n- - -", "matches"),
            ("3 3\n1 1 0\n1 0 0\n0 0 0", "matches"),
            ("+-+-+ +\n|2 3|\n+ +-+ +\n|3|  0\n+-+ + +\n\n+ + + +", "matches"),
            (
                "+---+---+ x +\n|       |\n+   +---+   +\n|   |\n+---+   +   +\n      0\n+   +   +   +",
                "matches",
            ),
            (
                "x x -\nx x -\n- - -",
                "is broken for (1, 2). It differs from the solution in 4 places",
            ),
            ("+-+-+\n|   |\n+ +-+\n| |\n+-+", "no drawing or grid of its puzzle's size"),
        ],
    );
}

const LOOP: &str = "given wall: grid of {\"#\"}\nfind line: subset of links\n\
    rule \"one loop\": loop(line)\n\
    rule \"visit\": degree(c, line) = (if c in wall then 0 else 2) for c in cells";

#[test]
fn a_line_is_drawn_or_told_by_its_directions() {
    assert_marks(
        LOOP,
        ". . .\n. . .\n# . .",
        &[
            ("o-o-o\n|   |\no-o o\n  | |\n# o-o", "matches"),
            ("+ - + - +\n|       |\n+ - +   +\n    |   |\n.   + - +", "matches"),
            ("┌─┐\n└┐│\n#└┘", "matches"),
            ("┌ ─ ┐\n└ ┐ │\n# └ ┘", "matches"),
            ("se ew sw\nne sw ns\n- ne nw", "matches"),
            ("se ew sw\nne sw ns\n- ne n", "(3, 2)-(3, 3) is missing"),
            ("o-o-o\n|   |\no o o\n|   |\no-o-o", "differs"),
            ("o-o-o\n|\\  |\no-o o\n  | |\n# o-o", "the line from (1, 1) to (2, 2) cannot be part"),
            ("x x x\nx x x\n. x x", "differs"),
        ],
    );
    assert_marks(
        "numberlink",
        "A . A\nB . B\nC . C",
        &[
            ("A-.-A\n\nB-.-B\n\nC-.-C", "matches"),
            ("A A A\nB B B\nC C C", "matches"),
            ("A A A\nB A B\nC C C", "the rule \"every cell is used\" is broken"),
        ],
    );
}

#[test]
fn bridges_are_single_or_double() {
    let bridges = "given n: grid of int\n\
        let spans = {link(a, b) for a in n, b in n if a < b and (a.row = b.row or a.column = b.column)}\n\
        find bridges: spans -> 0..2\nrule \"count\": degree(c, bridges) = n[c] for c in n";
    assert_marks(
        bridges,
        ". . .\n4 . 2\n. . .\n2 . .",
        &[
            (". . .\n4 = 2\n\" . .\n2 . .", "matches"),
            ("4===2\nH\nH\nH\n2", "matches"),
            ("(4)═════(2)\n ║\n ║\n ║\n(2)", "matches"),
            (". . .\n4 - 2\n\" . .\n2 . .", "(2, 1)-(2, 3) is 1, not 2"),
            (". . .\n4 = 2\n\" . |\n2 . .", "cannot be part of the answer"),
        ],
    );
}

#[test]
fn diagonals_are_a_grid_of_strokes() {
    let slant = "given clue: corners of 0..4\n\
        let cross(c) = {link(corner(c), corner(c + (1, 1))), link(corner(c + east), corner(c + south))}\n\
        find line: subset of {e for c in cells, e in cross(c)}\n\
        rule \"one each\": size(line & cross(c)) = 1 for c in cells\n\
        rule \"clue\": degree(p, line) = clue[p] for p in clue";
    let keys =
        [("/ / \\\n\\ / /", "matches"), ("//\\\n\\//", "matches"), ("/ / /\n\\ / /", "differs")];
    assert_marks(slant, "0 1 2 0\n2 . . .\n0 . 1 0", &keys);
}

#[test]
fn a_partition_is_labelled_or_drawn() {
    let rooms = "given clue: grid of int\n\
        let fits = {r for k in clue, h in 1..clue[k], r in windows(h, clue[k] / h, k) if clue[r] = [size(r)]}\n\
        find rooms: partition of cells into fits";
    assert_marks(
        rooms,
        "4 . .\n. . 2\n3 . .",
        &[
            ("a a b\na a b\nc c c", "matches"),
            ("7,7,1\n7,7,1\n2,2,2", "matches"),
            ("+-+-+-+\n|4  | |\n+ + + +\n|   |2|\n+-+-+-+\n|3    |\n+-+-+-+", "matches"),
            ("[[[3,1],[3,2],[3,3]], [[1,3],[2,3]], [[1,1],[1,2],[2,1],[2,2]]]", "matches"),
            ("a a b\na a c\nc c c", "differs"),
            ("a a b\na . b\nc c c", "(2, 2) has no label"),
            (
                "+-+-+-+\n|4| | |\n+ + + +\n|   |2|\n+-+-+-+\n|3    |\n+-+-+-+",
                "lies within one part",
            ),
        ],
    );
}

#[test]
fn a_word_that_the_model_lists_wins_over_a_mark() {
    let poles = "given clue: grid of {\"+\", \"-\"}\nfind pole: cells -> {\"+\", \"-\", \".\"}\n\
        rule pole[c] = (if c in clue then clue[c] else \".\") for c in cells";
    let keys = [
        ("+ -\n. -", "matches"),
        ("+,-\n,-", "matches"),
        (r#"[["+", "-"], [".", "-"]]"#, "matches"),
        ("+ .\n. -", "(1, 2) is ., not -"),
        ("+ -\n. z", "(2, 2) holds `z`"),
    ];
    assert_marks(poles, "+ -\n. -", &keys);
}

#[test]
fn any_one_sign_may_choose_cells() {
    let counts = "given count: margin of int\nfind shaded: subset of cells\n\
        rule \"count\": size(shaded & facing(k)) = count[k] for k in count";
    let keys = [
        ("o o\no .", "matches"),
        ("T T\nT x", "matches"),
        ("b b\nb w", "matches"),
        ("##\n#.", "matches"),
        ("[[1, 1], [1, 2], [2, 1]]", "matches"),
        ("[[1, 1], [1, 0]]", "matches"),
        ("o o\n. o", "(2, 1) is missing; (2, 2) is extra"),
        ("o o\nq .", "it is not clear whether this key chooses (2, 1)"),
    ];
    assert_marks(counts, "top: 2 1\nleft: 2 1", &keys);
    assert_marks("akari", "0 # .", &[("x x o", "matches"), ("o x o", "differs")]);
}

#[test]
fn a_square_may_be_in_bands() {
    let keys = [
        ("12 34\n34 12\n\n21 43\n43 21", "matches"),
        ("1 2  3 4\n3 4  1 2\n\n2 1  4 3\n4 3  2 1", "matches"),
    ];
    assert_marks("sudoku", "1 2 3 .\n3 . 1 2\n. 1 4 3\n4 3 . 1", &keys);
}

#[test]
fn helpers_and_further_finds_are_found_by_solving() {
    let model = "given n: int\nfind a: 1..n\nfind b: 1..n\nhelper half: 1..n\n\
        rule \"even\": a = 2 * half\nrule \"more\": b > a";
    let keys = [
        ("2", "matches"),
        ("a = 4", "matches"),
        (r#"{"a": 6, "b": 7}"#, "matches"),
        ("3", "the rule \"even\" is broken"),
        ("8", "the rule \"more\" is broken"),
    ];
    assert_marks(model, "n: 8", &keys);
}

#[test]
fn items_and_towns_are_named() {
    assert_marks(
        "knapsack",
        "10\nbig tent,7,40\nstove,3,19\nrope,9,30",
        &[
            ("big tent, stove", "matches"),
            ("stove\n\"big tent\"", "matches"),
            ("rope", "the objective is 30, and the best is 59"),
            ("big tent, rope", "the rule \"capacity\" is broken"),
            ("stove, kettle", "`kettle` is not among"),
        ],
    );
    assert_marks(
        "tsp",
        ",Ash,Elm,Fir,Oak\nAsh,0,12,29,22\nElm,12,0,19,3\nFir,29,19,0,21\nOak,22,3,21,0",
        &[
            ("Ash, Elm, Oak, Fir", "matches"),
            ("Oak -> Elm -> Ash -> Fir -> Oak", "matches"),
            ("Ash Elm Fir Oak", "the objective is 74, and the best is 65"),
        ],
    );
}

#[test]
fn what_solve_prints_is_a_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut tried = 0;
    for file in fs::read_dir(format!("{ROOT}/examples/library")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let command = |verb: &str| format!("{verb} --model {name} examples/library/{name}.txt");
        if !run(&format!("models {name}"), "").out.contains("\nfind ")
            || ["diet", "facility", "hidato-flow", "resilience", "tron"].contains(&name)
        {
            continue;
        }
        let result = run(&format!("{} --format jsonl", command("solve")), "").out;
        let solution = serde_json::from_str::<Json>(&result).unwrap()["solution"].to_string();
        let printed = run(&command("solve"), "").out.split_once('\n').unwrap().1.to_owned();
        // These pictures do not spell out their `find`.
        let printed = Some(printed).filter(|_| !["atsp", "jobshop", "pills"].contains(&name));
        for key in printed.into_iter().chain([solution, result]) {
            let keys = folder.path().join("keys.txt");
            fs::write(&keys, &key).unwrap();
            let checked =
                run(&format!("{} --format jsonl --key {}", command("check"), keys.display()), "");
            assert!(checked.out.contains(r#""key":"matches""#), "{name}\n{key}\n{checked:?}");
        }
        tried += 1;
    }
    assert!(tried > 12);
}
