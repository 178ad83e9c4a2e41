//! What `check` says of a Hidato, held against the general engine.

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::command::{blank_grid, run};
use crate::sheet::{ADJACENCIES, Cell, GRADES, Sheet, cell, list};

fn small_puzzles() -> impl Iterator<Item = Sheet> {
    let of = |adjacency| {
        let size = if adjacency == "knight" { "4x5" } else { "4x4" };
        Sheet::generated(adjacency, &format!("--size {size} --difficulty easy --count 6"))
    };
    ADJACENCIES.into_iter().flat_map(of).map(|[puzzle, _]| puzzle)
}

fn audits(sheets: &[Sheet], flags: &str) -> Vec<Json> {
    let lines = sheets.iter().map(Sheet::line).join("");
    let records = run(&format!("check - --format jsonl {flags}"), &lines).records();
    assert_eq!(records.len(), sheets.len());
    records
}

fn cells(json: &Json) -> Vec<Cell> {
    list(json).iter().map(cell).collect()
}

fn clue(json: &Json) -> (Cell, i64) {
    (cell(&json["at"]), json["value"].as_i64().unwrap())
}

#[test]
fn a_conflict_is_minimal_and_its_suspects_and_mends_are_all_there() {
    let mut rng = Rng::with_seed(1);
    let misprinted = |sheet: Sheet| {
        let wrong = rng.i64(1..=sheet.cells().count() as i64 + 1);
        sheet.with(rng.choice(sheet.clued()).unwrap(), wrong)
    };
    let sheets = small_puzzles().map(misprinted).filter(|it| it.solutions() == 0).collect_vec();
    assert!(sheets.len() >= 12);
    for (sheet, audit) in sheets.iter().zip(audits(&sheets, "")) {
        let conflict = list(&audit["conflict"]).iter().map(|it| cell(&it["at"][0])).collect_vec();
        let core = sheet.keeping(&conflict);
        assert_eq!(core.solutions(), 0, "{audit}");
        assert!(conflict.iter().all(|&cell| core.with(cell, 0).solutions() > 0), "{audit}");

        let is_suspect = |&cell: &Cell| sheet.with(cell, 0).solutions() > 0;
        let suspects = sheet.clued().into_iter().filter(is_suspect).collect_vec();
        assert_eq!(cells(&audit["suspects"]), suspects, "{audit}");

        let changes = suspects.into_iter().cartesian_product(1..=sheet.cells().count() as i64);
        let mend = |(at, value)| {
            let count = sheet.with(at, value).solutions();
            (count > 0).then(|| json!({"at": at, "value": value, "unique": count == 1}))
        };
        assert_eq!(audit["mends"], changes.filter_map(mend).collect::<Json>());
    }
}

#[test]
fn the_clues_to_add_leave_the_first_solution_alone() {
    let thinned = |(at, sheet): (usize, Sheet)| sheet.keeping(&sheet.clued()[..at % 3]);
    let sheets = small_puzzles().enumerate().map(thinned);
    let sheets = sheets.filter(|sheet| sheet.solutions() == 2).collect_vec();
    assert!(sheets.len() >= 12);
    for (sheet, audit) in sheets.iter().zip(audits(&sheets, "")) {
        let number = |name: &str, (row, column): Cell| &audit[name]["n"][row - 1][column - 1];
        let differs = sheet.cells().filter(|&at| number("solution", at) != number("rival", at));
        assert_eq!(cells(&audit["differs"]), differs.collect_vec());
        assert!(list(&audit["differs"]).len() >= 2);

        let added = list(&audit["add"]).iter().map(clue).collect_vec();
        assert!(
            added.iter().all(|&(at, value)| sheet.at(at) == 0 && number("solution", at) == value)
        );
        let fuller = added.iter().fold(sheet.clone(), |sheet, &(at, value)| sheet.with(at, value));
        assert_eq!(fuller.solutions(), 1, "{audit}");
        assert!(added.iter().all(|&(at, _)| fuller.with(at, 0).solutions() == 2), "{audit}");
    }
}

#[test]
fn the_forced_numbers_are_those_that_the_rules_alone_give() {
    let of = |adjacency| Sheet::generated(adjacency, "--size 5x6 --difficulty easy --count 3");
    let thinned = |(at, [sheet, solution]): (usize, [Sheet; 2])| {
        // With the first rows filled in and the rest blank, the solutions are too many to draw.
        let top = solution.cells().filter(|&cell| cell.0 < 3 && cell.1 % 3 > 0).collect_vec();
        [sheet.keeping(&sheet.clued()[1 + at % 3..]), solution.keeping(&top)]
    };
    let sheets = ADJACENCIES.into_iter().flat_map(of).enumerate().flat_map(thinned).collect_vec();
    let [own, general] = ["", "--model models/hidato.gw"].map(|flags| audits(&sheets, flags));
    for (own, general) in own.iter().zip(&general) {
        assert_eq!(own["forced"], general["forced"], "{own}");
    }
    let lengths = own.iter().filter_map(|audit| Some(audit["forced"].as_array()?.len()));
    assert!(lengths.filter(|&length| length > 0).count() >= 6);
}

#[test]
fn the_spare_clues_are_those_that_can_go() {
    let (sheets, mut seen) = (small_puzzles().collect_vec(), [0; 2]);
    for (sheet, audit) in sheets.iter().zip(audits(&sheets, "")) {
        let (spare, needed): (Vec<_>, Vec<_>) =
            sheet.clued().into_iter().partition(|&cell| sheet.with(cell, 0).solutions() == 1);
        assert_eq!(cells(&audit["spare"]), spare, "{audit}");
        seen = [seen[0] + spare.len(), seen[1] + needed.len()];
    }
    assert!(seen.iter().all(|&count| count > 10));
}

#[test]
fn the_short_cuts_for_large_grids_find_the_same_spare_clues() {
    let [thin, solution] = Sheet::generated("rook", "--size 17x16 --difficulty medium").remove(0);
    let extra = thin.cells().step_by(19);
    let sheet = extra.fold(thin.clone(), |sheet, cell| sheet.with(cell, solution.at(cell)));
    let thinner = sheet.clued().into_iter().map(|cell| sheet.with(cell, 0).line()).join("");
    let solved = run("solve - --unique --format jsonl", &thinner).records();
    let spare = sheet.clued().into_iter().zip(solved).filter(|(_, it)| it["unique"] == true);
    let spare = spare.map(|(cell, _)| cell).collect_vec();
    assert!((10..sheet.clued().len() - 5).contains(&spare.len()));
    assert_eq!(cells(&audits(&[sheet], "")[0]["spare"]), spare);
}

#[test]
fn every_step_agrees_with_the_solution_and_keeps_to_the_grade() {
    let rungs = ["only cell", "only number", "dead end", "only route", "must use", "trial"];
    let mut used = Vec::new();
    for (adjacency, (grade, top)) in
        ADJACENCIES.into_iter().cartesian_product(GRADES.into_iter().zip([1, 3, 4, 5]))
    {
        let made = Sheet::generated(adjacency, &format!("--size 6 --difficulty {grade} --count 3"));
        let puzzles = made.iter().map(|[puzzle, _]| puzzle.clone()).collect_vec();
        for ([puzzle, solution], audit) in made.iter().zip(audits(&puzzles, "--explain")) {
            let mut sheet = puzzle.clone();
            for step in list(&audit["steps"]) {
                used.push(rungs[..=top].iter().position(|rung| step["rung"] == *rung).unwrap());
                assert!(step["text"].as_str().unwrap().ends_with('.'));
                let mut strikes = list(&step["strikes"]).iter().map(clue);
                assert!(strikes.all(|(at, value)| solution.at(at) != value), "{step}");
                for (at, value) in list(&step["writes"]).iter().map(clue) {
                    assert_eq!((sheet.at(at), solution.at(at)), (0, value), "{step}");
                    sheet = sheet.with(at, value);
                }
            }
            assert_eq!((&sheet.rows, &audit["grade"]), (&solution.rows, &json!(grade)));
        }
    }
    assert_eq!(used.into_iter().unique().count(), rungs.len());
}

#[test]
fn a_shape_with_no_path_is_blamed_on_no_clue() {
    let audit = &run("check - --format jsonl", "1 . # . .").records()[0];
    assert_eq!(audit["conflict"], json!([{"rule": "one chain", "at": []}]));
    assert_eq!((&audit["suspects"], &audit["mends"]), (&json!([]), &json!([])));
}

#[test]
fn two_misprints_leave_no_suspect() {
    let checked = run("check -", "1 . 1\n. . .\n9 . 9");
    assert!(checked.out.contains("no change to one clue can mend it"), "{checked:?}");
}

#[test]
fn the_exit_status_is_that_of_the_worst_finding() {
    let (good, none, several) = ("1 . 3", "1 3 .", ". 2 .");
    let draft = blank_grid(40, 40, &["1"]);
    for (flags, puzzles, status) in [
        ("", vec![good], 0),
        ("", vec![good, none], 1),
        ("", vec![several, good], 1),
        ("", vec!["1 . 3\n[Solution]\n3 2 1"], 1),
        ("", vec![none, "1 z 3"], 2),
        ("--time-limit 0.05", vec![none, &draft], 3),
    ] {
        let checked = run(&format!("check - {flags}"), &puzzles.join("\n\n"));
        assert_eq!(checked.status, status, "{checked:?}");
    }
}

#[test]
fn csv_has_the_same_columns_for_every_verdict() {
    let checked = run("check - --format csv", "1 . 3\n[Solution]\n1 2 3\n\n1 z\n\n1 3 .\n\n. 2 .");
    let mut reader = csv::Reader::from_reader(checked.out.as_bytes());
    let names = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().try_collect().unwrap();
    let column = |name| {
        let at = names.iter().position(|known| known == name).unwrap();
        rows.iter().map(|row| &row[at]).collect_vec()
    };
    assert_eq!(column("grade"), ["easy", "", "", ""]);
    assert_eq!(column("key"), ["matches", "", "", ""]);
    assert_eq!(column("suspects"), ["", "", "[[1,2]]", ""]);
    assert_eq!(column("differs"), ["", "", "", "[[1,1],[1,3]]"]);
}

#[test]
fn a_conflict_that_is_hard_to_make_minimal_is_a_core_unless_the_audit_is_thorough() {
    let puzzle = "42  .  . 46  .  .  6  .
 . 41  .  . 47  .  .  .
38  .  .  3  . 13  .  .
37  .  .  .  .  . 12  .
36  .  1  .  .  .  .  .
64 32  .  .  .  .  . 18
 .  . 60  . 56 21  .  .
 . 61  .  .  . 27 24  .";
    let [usual, thorough] = ["", " --thorough"].map(|flag| {
        let checked = run(&format!("check - --format jsonl --time-limit 0{flag}"), puzzle);
        assert_eq!((checked.status, checked.column("stopped_by")), (1, json!([null])));
        checked.records().remove(0)
    });
    assert!(usual["conflict"].is_null() && thorough["core"].is_null());
    assert!(list(&thorough["conflict"]).iter().all(|rule| list(&usual["core"]).contains(rule)));
    assert!(!list(&usual["mends"]).is_empty() && usual["mends"] == thorough["mends"]);
}
