//! Where `check` finds the answer keys, and what it says of them.

use std::fs;

use serde_json::{Value as Json, json};

use crate::command::{Run, run, run_in};

const PUZZLE: &str = "1 . .\n8 # 4\n. 6 .";
const RIGHT: &str = "1 2 3\n8 # 4\n7 6 5";
const WRONG: &str = "1 3 2\n8 # 4\n7 6 5";

fn with_file(flags: &str, puzzles: &str, keys: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("puzzles.txt"), puzzles).unwrap();
    fs::write(folder.path().join("keys.txt"), keys).unwrap();
    run_in(folder.path(), &format!("check puzzles.txt --key keys.txt --format jsonl {flags}"), "")
}

fn marked(flags: &str, text: &str, key: impl Into<Json>) -> (Json, Json) {
    let line = json!({"text": text, "key": key.into()}).to_string();
    let audit = run(&format!("check - --format jsonl {flags}"), &line).records().remove(0);
    (audit["key"].clone(), audit["key_reason"].clone())
}

#[test]
fn a_solution_section_belongs_to_the_puzzle_above_it() {
    let file = format!(
        "{PUZZLE}\n[Solution]\n{RIGHT}\n\n{PUZZLE}\n\nMonday\n{PUZZLE}\n\n// overleaf\nSolution:\n\n\
         {WRONG}\ntitle: Tuesday\n{PUZZLE}\n[Solution]\n\nWednesday\n{PUZZLE}\n\n\
         1,.,3\n,,\nSolution,,\n1,2,3\n,,\n3,.,1"
    );
    let keys = json!(["matches", null, "differs", null, null, "matches", null]);
    assert_eq!(run("check - --format jsonl", &file).column("key"), keys);
}

#[test]
fn a_short_row_of_a_key_is_not_the_size_of_the_next_puzzle() {
    let file = "adjacency: hex\n3 . 1\n 4 .\n[Solution]\n3 2 1\n 4 5\n\n\
                adjacency: king\n1 . .\n4 .\n6\n[Solution]\n1 2 3\n5 4\n6";
    assert_eq!(run("check - --format jsonl", file).column("key"), json!(["matches", "differs"]));
    assert_eq!(run("solve - --format jsonl", file).records().len(), 2);
}

#[test]
fn a_key_may_have_any_form_that_a_grid_may() {
    let forms = [
        RIGHT,
        "1,2,3\n8,,4\n7,6,5",
        "1,2,3,\n8,#,4,\n7,6,5,",
        ",1,2,3\n,8,#,4\n,7,6,5",
        "1 2 3\n8 0 4\n7 6 5",
        "3x3\n123\n8#4\n765",
    ];
    for key in
        forms.map(Json::from).into_iter().chain([json!([[1, 2, 3], [8, null, 4], [7, 6, 5]])])
    {
        assert_eq!(marked("", PUZZLE, key.clone()).0, "matches", "{key}");
    }
}

#[test]
fn a_wrong_key_is_told_by_its_first_broken_rule() {
    for (key, reason) in [
        (WRONG, "1 at (1, 1) does not touch 2 at (1, 3)"),
        ("1 2 3\n8 # 5\n7 6 4", "(2, 3) holds 5, but its clue is 4"),
        ("1 2 2\n8 # 4\n7 6 5", "3 is missing, and 2 is repeated"),
        ("1 2 9\n8 # 4\n7 6 5", "(1, 3) holds 9, which is out of range"),
        ("1 2 4294967299\n8 # 4\n7 6 5", "(1, 3) holds 4294967299, which is out of range"),
        ("1 2 .\n8 # 4\n7 6 5", "(1, 3) has no number"),
        ("1 2 3\n8 9 4\n7 6 5", "(2, 2) holds 9, but it is a hole"),
        ("1 2 3\n8 # 4", "the grid is 2x3, but the puzzle is 3x3"),
    ] {
        let (word, found) = marked("", PUZZLE, key);
        let rule = found.as_str().unwrap().split(". It differs").next();
        assert_eq!((word, rule), (json!("differs"), Some(reason)));
    }
    let places = "in 2 places: (1, 2) is 3, not 2; (1, 3) is 2, not 3";
    assert!(marked("", PUZZLE, WRONG).1.as_str().unwrap().ends_with(places));
}

#[test]
fn a_key_that_cannot_be_read_is_located_and_the_audit_stands() {
    let file = format!("{PUZZLE}\n[Solution]\n1 2 3\n// note\n8 # 4\n7 6 S");
    let checked = run("check - --format jsonl", &file);
    let audit = &checked.records()[0];
    assert!(checked.status == 2 && checked.err.contains("stdin:8:5"), "{checked:?}");
    assert_eq!((&audit["key"], &audit["grade"]), (&Json::Null, &json!("easy")));
    assert_eq!(run("solve -", &file).status, 0);
}

#[test]
fn among_several_solutions_the_clues_to_add_lead_to_the_key() {
    for key in [[1, 2, 3], [3, 2, 1]] {
        let line = json!({"text": ". 2 .", "key": [key]}).to_string();
        let audit = &run("check - --format jsonl", &line).records()[0];
        assert_eq!((&audit["key"], &audit["solution"]["n"]), (&json!("matches"), &json!([key])));
        assert_eq!(audit["add"], json!([{"at": [1, 1], "value": key[0]}]));
        assert_ne!(audit["solution"], audit["rival"]);
    }
}

#[test]
fn a_file_of_keys_goes_by_title_or_else_by_order() {
    let puzzles = format!("Monday\n{PUZZLE}\n\nTuesday\n{PUZZLE}\n[Solution]\n{RIGHT}");
    let line = |id, key| json!({"id": id, "key": key});
    for keys in [
        format!("{RIGHT}\n\n{WRONG}"),
        format!("3x3\n\n{RIGHT}\n[Solution]\n{WRONG}\n").replacen("3x3", "[Solution]\n3x3", 1),
        format!("Tuesday\n{WRONG}\n\nSunday\n{WRONG}\ntitle: Monday\n\n{RIGHT}"),
        format!("Tuesday\n{PUZZLE}\n[Solution]\n{WRONG}\n\nMonday\n{PUZZLE}\n\nSolution:\n{RIGHT}"),
        format!("```json\n{}\n{}\n```", line("Tuesday", WRONG), line("Monday", RIGHT)),
    ] {
        assert_eq!(
            with_file("", &puzzles, &keys).column("key"),
            json!(["matches", "differs"]),
            "{keys}"
        );
    }
    for (keys, error) in [
        (RIGHT.to_owned(), "keys.txt: it has 1 key, for 2 puzzles"),
        (format!("Tuesday\n{RIGHT}"), "keys.txt: there is no key for `Monday`"),
        (format!("{RIGHT}\n\n1 2 3\n8 # z\n7 6 5"), "keys.txt:6:5"),
        (String::new(), "keys.txt: there is no key in it"),
    ] {
        let checked = with_file("", &puzzles, &keys);
        assert!(checked.status == 2 && checked.err.contains(error), "{checked:?}");
    }
}

#[test]
fn any_model_whose_answer_is_a_grid_has_its_key_judged() {
    let (sudoku, hitori) = ("1 . . .\n. . 1 .\n. 1 . .\n. . . .", "1 1 2\n2 3 1\n3 2 2");
    let broken = |rule: &str| json!(format!("the rule {rule}"));
    for (model, text, key, reason) in [
        ("sudoku", sudoku, "1234\n3412\n2143\n4321", Json::Null),
        ("sudoku", sudoku, "2134\n3412\n2143\n4321", broken("\"clue\" is broken for (1, 1)")),
        ("hitori", hitori, "x . .\n. . .\n. . x", Json::Null),
        ("hitori", hitori, "1 0 0\n0 0 0\n0 0 1", Json::Null),
        (
            "hitori",
            hitori,
            "# # 2\n2 3 1\n3 2 #",
            broken("\"shaded cells stay apart\" is broken for (1, 1), (1, 2)"),
        ),
        (
            "nurikabe",
            "1 . 1\n. . .\n1 . 1",
            ". # .\n# . #\n. # .",
            broken("\"sea has no owner\" is broken"),
        ),
    ] {
        let (word, found) = marked(&format!("--model {model}"), text, key);
        let rule = found.as_str().map(|found| found.split(". It differs").next());
        assert_eq!((word == "matches", json!(rule)), (reason.is_null(), reason), "{key}");
    }
}

#[test]
fn each_line_of_sudokus_is_a_key() {
    let digit = |at: usize| (at / 9 * 3 + at / 27 + at) % 9 + 1;
    let key: String = (0..81).map(|at| digit(at).to_string()).collect();
    let puzzles = format!(".{0}\n.{0}\n", &key[1..]);
    let checked = with_file("--model sudoku", &puzzles, &format!("{key}\n2{}\n", &key[1..]));
    assert_eq!(checked.column("key"), json!(["matches", "differs"]));
}

#[test]
fn a_set_of_cells_is_understood_or_refused() {
    let (regions, latin) = ("a a b b\na a b b\nc c d d\nc c d d", "1 2\n2 1");
    for (model, text, key, verdict) in [
        ("hitori", latin, "1 .\n. 1", "differs"),
        ("hitori", latin, latin, "matches"),
        ("hitori", latin, ". .\n. .", "matches"),
        ("hitori", latin, "2 .\n. 2", "key:1:1: it is not clear whether this key chooses (1, 1)"),
        ("hitori", latin, "1 2\n2 .", "chooses (1, 2)"),
        ("starbattle", regions, ". 1 . .\n. . . 1\n1 . . .\n. . 1 .", "matches"),
        ("starbattle", regions, "x 1 x x\nx x x 1\n1 x x x\nx x 1 x", "chooses (1, 2)"),
        ("akari", "0 # .", "1 0 1", "differs"),
        ("akari", "0 # . .", "* # * .", "differs"),
        ("akari", "0 # .", "0 0 1", "matches"),
        ("akari", "0 # . .", "# # * .", "matches"),
        ("akari", "1 . 1", "1 1 1", "matches"),
        ("akari", "1 . 1", "1 * 1", "matches"),
        ("akari", "1 . 1", "1 1 0", "differs"),
    ] {
        let (word, reason) = marked(&format!("--model {model}"), text, key);
        let found = word.as_str().or(reason.as_str()).unwrap();
        assert!(found.contains(verdict), "{key}: {word} {reason}");
    }
}

#[test]
fn a_key_never_goes_by_order_to_a_puzzle_of_another_name() {
    let puzzles = format!("title: A\n{PUZZLE}\n\ntitle: B\n{PUZZLE}");
    for (first, second, found) in [
        ("title: B\n", "title: C\n", json!([null, "matches"])),
        ("title: B\n", "", json!([null, "matches"])),
        ("title: A\n", "title: C\n", json!(["matches", null])),
        ("title: A\n", "", json!(["matches", "differs"])),
        ("Answer one\n", "Answer two\n", json!(["matches", "differs"])),
    ] {
        let checked = with_file("", &puzzles, &format!("{first}{RIGHT}\n\n{second}{WRONG}"));
        assert_eq!(checked.column("key"), found, "{first}{second}");
    }
}

/// Solved by `RRR`, and by `L`.
const LEVELS: [&str; 2] = ["#######\n#@$  .#\n#######\n", "#####\n#.$@#\n#####\n"];

#[test]
fn a_sokoban_solution_is_played_or_reported() {
    let [long, short] = LEVELS;
    for (section, verdict) in [
        ("Solution\nRRR", "matches"),
        ("Solution\n\nL", "differs"),
        ("Solution: LLL (3 moves)", "differs"),
        ("Solution (time: 0:01): 3R", "matches"),
        ("Solution: 3 moves\nRRR", "matches"),
        ("Solution RRR", "matches"),
        ("Solution (3 moves) - LLL", "differs"),
        ("Solution\nRRR\nR:R", ":7:2: `:` is not a move"),
        ("Optimal solution = RRR", "matches"),
        ("Solution by hand\nRRR", "matches"),
        ("Solution (1/1)\nR\n2\nR", "matches"),
        ("Solution/Moves\nRRR ; best", "matches"),
        ("Solution\n; the best\nRRR.", "matches"),
        ("Solution\nMoves: 3\nLLL", "differs"),
        ("Solution\nMoves: RRR", "matches"),
        ("Solution\nR R x R", ":6:5: `x` is not a move"),
        ("Solution\nRRR\nR x R", ":7:3: `x` is not a move"),
        ("Solution: R x", ":5:13: `x` is not a move"),
        ("Solution\n\ngo east", ":7:1: `g` is not a move"),
    ] {
        let (level, next) = (format!("; 1\n{long}{section}\n"), format!("\n; 2\n{short}"));
        let keys = format!("{}{section}\n", "\n".repeat(4));
        for checked in [
            run("check - --format jsonl --model sokoban", &level),
            run("check - --format jsonl --model sokoban", &format!("{level}{next}")),
            with_file("--model sokoban", long, &level),
            with_file("--model sokoban", long, &keys),
        ] {
            let audit = &checked.records()[0];
            let found = audit["key"].as_str().or(audit["key_reason"].as_str());
            assert!(found.is_some_and(|found| found.contains(verdict)), "{section}: {checked:?}");
        }
    }
}

#[test]
fn a_sokoban_key_may_be_a_field() {
    let solved = json!("it solves the level in 3 moves, 3 pushes, and wastes 0 moves");
    assert_eq!(marked("--model sokoban", LEVELS[0], "3r"), (json!("matches"), solved));
    assert_eq!(marked("--model sokoban", LEVELS[0], "RR").0, "differs");
}

#[test]
fn a_file_of_plans_goes_by_title_or_else_by_order() {
    let [long, short] = LEVELS;
    for keys in [
        "RRR\nL",
        "; my keys\nRRR\nL",
        "RR\nR\n\nL",
        "; 2\nL\n\n; 1\nRRR",
        "; 2\nL\n; 1\nRR\nR",
        "L\n; 2\n\nRRR\n; 1",
        "Title: 2\nSolution: L\nTitle: 1\nSolution (1/1)\n3R",
        &format!("2\n{short}Solution/Moves\nL\n\n1\n{long}Solution: 3R\n"),
    ] {
        let checked = with_file("--model sokoban", &format!("; 1\n{long}\n; 2\n{short}"), keys);
        assert_eq!(checked.column("key"), json!(["matches", "matches"]), "{keys}");
    }
}

#[test]
fn escapes_in_a_list_of_rows_are_decoded() {
    let line = r#"{"text": "1 . #\n4 . #", "key": [[1, 2, "\u2588"], [4, 3, "\u2588"]]}"#;
    assert_eq!(crate::command::run("check - --format jsonl", line).column("key")[0], "matches");
}
