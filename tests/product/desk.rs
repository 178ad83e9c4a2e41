//! Generating, grading, explaining and auditing from a model's rules alone.

use gridwright::{Engine, Grade, Instance, Model, Options, Request, Status, Symmetry};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::command::{run, run_in};

fn made(model: &Model, request: &Request, count: usize) -> Vec<Instance> {
    let puzzles = model.generate(request, &Options::default()).unwrap().take(count);
    puzzles.map(|made| made.unwrap().puzzle().clone()).collect()
}

fn findings(model: &Model, text: &str) -> Json {
    let options = Options::default().explain(true);
    serde_json::to_value(model.audit(&model.instance(text).unwrap(), &options)).unwrap()
}

#[test]
fn each_way_of_setting_gives_puzzles_that_milp_finds_unique_and_keys_that_match() {
    for name in
        ["sudoku", "futoshiki", "killer", "akari", "nonogram", "masyu", "kenken", "minesweeper"]
    {
        let command = format!("generate --model {name} --size 4x4 --count 3 --jobs");
        let puzzles = run(&format!("{command} 1"), "").out;
        assert_eq!(puzzles, run(&format!("{command} 3"), "").out, "{name}");
        let checked = run(&format!("check - --model {name} --format jsonl"), &puzzles);
        assert_eq!(checked.column("key"), json!(["matches", "matches", "matches"]), "{name}");
        let solved =
            run(&format!("solve - --model {name} --engine milp --unique --format jsonl"), &puzzles);
        assert_eq!(solved.column("unique"), json!([true, true, true]), "{name}");
    }
}

#[test]
fn a_request_for_a_grade_a_symmetry_and_a_title_is_met() {
    let sudoku = Model::built_in("sudoku").unwrap();
    let request = Request::default().size(6, 6).difficulty(Grade::Easy).symmetry(Symmetry::Turn);
    for (puzzle, day) in made(&sudoku, &request.title("May {n}, 2027"), 2).iter().zip(1..) {
        assert_eq!(sudoku.audit(puzzle, &Options::default()).grade(), Some(Grade::Easy));
        let blanks = puzzle.text().split_whitespace().map(|mark| mark == ".").collect_vec();
        assert!(blanks.iter().eq(blanks.iter().rev()), "{}", puzzle.text());
        assert_eq!(puzzle.id(), format!("May {day}, 2027"));
    }
}

#[test]
fn a_draft_keeps_its_clues_and_its_rooms() {
    let jigsaw = Model::built_in("jigsaw").unwrap();
    let rooms = "a a a b\na b b b\nc c d d\nc c d d\n";
    let draft = jigsaw.instance(&format!("3 . . .\n. . . .\n. . . .\n. . . .\n\n{rooms}")).unwrap();
    let puzzle = made(&jigsaw, &Request::default().draft(draft), 1).remove(0);
    assert!(puzzle.text().starts_with('3') && puzzle.text().ends_with(rooms), "{}", puzzle.text());
    assert_eq!(
        jigsaw.solve(&puzzle, &Options::default().engine(Engine::Milp).unique(true)).unique(),
        Some(true)
    );
}

#[test]
fn a_type_that_cannot_be_generated_says_why() {
    for (name, why) in [
        ("knapsack", "a best one"),
        ("hitori", "what `n` may hold"),
        ("hashi", "blank board"),
        ("thermometers", "needs a bulb or an arrow"),
    ] {
        let run = run(&format!("generate --model {name}"), "");
        assert!(run.status == 2 && run.err.contains(why), "{run:?}");
    }
}

#[test]
fn a_clue_outside_its_range_is_never_written_or_advised() {
    let rules = "given clue: grid of 1..2\nfind n: cells -> 1..3\nrule n[c] = clue[c] for c in clue
rule distinct(n[cells])\ngenerate some clue[c] = n[c] for c in cells";
    let model = Model::parse("low.gw", rules).unwrap();
    for puzzle in made(&model, &Request::default().size(1, 3), 6) {
        assert_eq!(puzzle.text().split_whitespace().sorted().collect_vec(), [".", "1", "2"]);
    }
    for draft in ["1 . .", ". 1 .", ". . 1"] {
        let advised = &findings(&model, draft)["add"];
        assert_eq!((&advised[0]["value"], &advised[1]), (&json!(2), &Json::Null), "{advised}");
    }
}

/// Each step is put to a model of its own, with only the houses and the values that it names.
#[test]
fn every_step_follows_from_the_reasons_that_it_names() {
    let sudoku = Model::built_in("sudoku").unwrap();
    let cell = |at: &Json| format!("n[({}, {})]", at[0], at[1]);
    for puzzle in made(&sudoku, &Request::default().size(6, 6), 3) {
        let steps = findings(&sudoku, puzzle.text())["steps"].as_array().unwrap().clone();
        assert_eq!(steps.len(), puzzle.text().matches('.').count());
        for step in steps {
            let each = |name: &str| step[name].as_array().cloned().unwrap_or_default().into_iter();
            let house = |rule: Json| {
                format!(
                    "distinct([{}])",
                    rule["at"].as_array().unwrap().iter().map(cell).join(", ")
                )
            };
            let is = |clue: Json| format!("{} = {}", cell(&clue["at"]), clue["value"]);
            let denial = each("writes").map(|clue| format!("not {}", is(clue)));
            let rules =
                each("rules").map(house).chain(each("known").map(is)).chain(denial).join("\nrule ");
            let text = format!("find n: {{(r, c) for r in 1..6, c in 1..6}} -> 1..6\nrule {rules}");
            let model = Model::parse("step", &text).unwrap();
            let record = model.solve(&model.instance("").unwrap(), &Options::default());
            assert_eq!(record.status(), Status::Infeasible, "{step}");
        }
    }
}

#[test]
fn a_changed_clue_that_leaves_no_solution_is_a_suspect_with_its_old_value_as_a_mend() {
    let mut misprints = 0;
    for (name, size) in [("sudoku", 4), ("slitherlink", 4), ("nurikabe", 4)] {
        let model = Model::built_in(name).unwrap();
        for puzzle in made(&model, &Request::default().size(size, size), 4) {
            let marks = puzzle.text().split_whitespace().collect_vec();
            for (at, old) in marks
                .iter()
                .enumerate()
                .filter_map(|(at, mark)| Some((at, mark.parse::<u8>().ok()?)))
            {
                let new = (old % 3 + 1).to_string();
                let changed = [&marks[..at], &[&*new], &marks[at + 1..]].concat();
                let found =
                    findings(&model, &changed.chunks(size).map(|row| row.join(" ")).join("\n"));
                let place = json!([at / size + 1, at % size + 1]);
                if found["status"] == "infeasible" {
                    let mend = json!({"at": place, "value": old, "unique": true});
                    assert!(found["suspects"].as_array().unwrap().contains(&place), "{found}");
                    assert!(found["mends"].as_array().unwrap().contains(&mend), "{found}");
                    misprints += 1;
                }
            }
        }
    }
    assert!(misprints > 10, "{misprints}");
}

const DRAFT: &str = "1 2 3 4\n3 4 1 2\n2 . . .\n. . . .\n";

#[test]
fn a_draft_is_told_what_is_forced_and_what_to_add() {
    let found = findings(&Model::built_in("sudoku").unwrap(), DRAFT);
    let forced =
        json!([{"at": [3, 3], "value": 4}, {"at": [4, 1], "value": 4}, {"at": [4, 3], "value": 2}]);
    assert_eq!((&found["forced"], found["add"].as_array().unwrap().len()), (&forced, 1));
    assert!(run("check - --model sudoku", DRAFT).err.contains("1 ambiguous"));
}

#[test]
fn a_hint_gives_one_step_or_names_a_wrong_entry() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), DRAFT.replace("2 . .", "2 1 ."));
    let hint = |progress: &str| {
        std::fs::write(folder.path().join("so-far.txt"), progress).unwrap();
        let command = "hint - --model sudoku --progress so-far.txt --format jsonl";
        run_in(folder.path(), command, &puzzle).records().remove(0)
    };
    let last = hint("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 .");
    assert_eq!(last["steps"][0]["writes"], json!([{"at": [4, 4], "value": 1}]));
    let wrong = hint("1 2 3 4\n3 4 1 2\n2 1 3 .\n. . . .");
    assert_eq!(
        (&wrong["wrong"], &wrong["steps"]),
        (&json!([{"at": [3, 3], "value": 3}]), &json!([]))
    );
    assert!(run("hint -", "1 . 3").out.contains("2 must touch both the 1 and the 3"));
}
