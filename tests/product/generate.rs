//! `generate`: the puzzles are what was asked for.

use std::fs;

use itertools::Itertools;
use serde_json::json;

use crate::command::{run, run_in};
use crate::sheet::{ADJACENCIES, Cell, GRADES, Sheet};

#[test]
fn every_puzzle_is_new_unique_by_milp_and_of_its_grade() {
    for (adjacency, grade) in ADJACENCIES.into_iter().cartesian_product(GRADES) {
        let flags =
            format!("--size 5x6 --count 2 --set adjacency={adjacency} --difficulty {grade}");
        let made = run(&format!("generate {flags}"), "");
        let checked = run("check - --format jsonl", &made.out);
        assert_eq!((made.status, checked.status), (0, 0), "{made:?}");
        assert_eq!(checked.column("grade"), json!([grade, grade]));
        assert_eq!(checked.column("key"), json!(["matches", "matches"]));
        assert_ne!(checked.column("text")[0], checked.column("text")[1]);
        let solved = run("solve - --engine milp --unique --format jsonl", &made.out);
        assert_eq!(solved.column("unique"), json!([true, true]));
    }
}

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let made = |flags: &str| run(&format!("generate --size 6x6 --difficulty hard {flags}"), "").out;
    let ten = made("--count 10 --seed 7 --jobs 1");
    assert_eq!(ten, made("--count 10 --seed 7 --jobs 5"));
    assert!(ten.starts_with(&made("--count 3 --seed 7")));
    assert!(!ten.contains(made("--seed 8").split_once("[Solution]").unwrap().1));
}

#[test]
fn the_ends_are_shown_unless_they_are_hidden() {
    for (flag, expected) in [("", 2), ("--hide-ends", 0)] {
        for [puzzle, _] in Sheet::generated("king", &format!("--size 5x5 --count 10 {flag}")) {
            let ends = puzzle.cells().filter(|&cell| [1, 25].contains(&puzzle.at(cell)));
            assert_eq!(ends.count(), expected);
        }
    }
}

#[test]
fn symmetric_clues_are_symmetric_on_paper() {
    for ((adjacency, symmetry), size) in
        ["king", "hex"].into_iter().cartesian_product(["turn", "mirror"]).cartesian_product([5, 6])
    {
        let flags = format!("--size {size} --symmetry {symmetry} --count 2");
        for [puzzle, _] in Sheet::generated(adjacency, &flags) {
            let point =
                |(row, column): Cell| (row, 2 * column + row * usize::from(adjacency == "hex"));
            let across = puzzle.cells().map(|cell| point(cell).1).minmax().into_option().unwrap();
            let image = |&(y, x): &Cell| {
                (if symmetry == "turn" { size + 1 - y } else { y }, across.0 + across.1 - x)
            };
            let clues = puzzle.clued().into_iter().map(point).collect_vec();
            assert_eq!(clues.iter().map(image).sorted().collect_vec(), clues, "{}", puzzle.text());
        }
    }
}

#[test]
fn a_mask_gives_the_shape_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ring.txt"), "# 99 . . #\n. . . . .\n. . # . .\n. . . . .")
        .unwrap();
    let made = run_in(folder.path(), "generate --mask ring.txt --count 3 --format jsonl", "");
    assert_eq!((made.status, made.column("grade")), (0, json!(["medium", "medium", "medium"])));
    for record in made.records() {
        let marks = record["text"].as_str().unwrap().split_whitespace().collect_vec();
        assert_eq!(marks.iter().positions(|&mark| mark == "#").collect_vec(), [0, 4, 12]);
        assert!(marks.len() == 20 && !marks.contains(&"99"));
    }
    assert_eq!(run("check -", &made.out).status, 0);
}

/// A snake goes straight on at most of its steps, and always ends in the same places.
#[test]
fn paths_are_well_mixed() {
    for (adjacency, most_straight) in [("king", 0.25), ("rook", 0.55)] {
        let made = Sheet::generated(adjacency, "--size 8x8 --difficulty easy --count 20");
        let path = |sheet: &Sheet| sheet.cells().sorted_by_key(|&at| sheet.at(at)).collect_vec();
        let paths = made.iter().map(|[_, solution]| path(solution)).collect_vec();
        let is_straight = |way: &&[Cell]| {
            way[0].0 + way[2].0 == 2 * way[1].0 && way[0].1 + way[2].1 == 2 * way[1].1
        };
        let straight = paths.iter().flat_map(|path| path.windows(3)).filter(is_straight).count();
        assert!((straight as f64) < most_straight * 20.0 * 62.0, "{adjacency}: {straight}");
        assert!(paths.iter().map(|path| path[0]).unique().count() > 10);
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    for (flags, status, message) in [
        ("--size 4x4 --set adjacency=knight", 2, "no knight path visits every cell"),
        ("--size 2x2 --difficulty hard", 3, "made 0 hard puzzles of 1"),
        ("--size 1x3 --difficulty easy --count 3", 3, "made 2 easy puzzles of 3"),
        ("--size 90x90 --time-limit 0.05", 3, "the time limit was reached"),
        ("--size 300 --memory-limit 1", 3, "the memory limit was reached"),
        ("--size 0x3", 2, "like 8x10"),
        ("--size 9999x9999", 2, "at most 4000000 squares"),
        ("--model sudoku --size 4x6", 2, "is a square"),
        ("--mask examples/hidato/weekend.txt", 2, "a mask is one grid"),
    ] {
        let made = run(&format!("generate {flags}"), "");
        assert!(made.status == status && made.err.contains(message), "{made:?}");
    }
}
