//! `draw` on a whole issue: several types, with their rules and authors, set as an editor asks.

use std::fs;

use gridwright::{FileKind, Model, Options, Pages, Show};
use itertools::Itertools;

use crate::command::{ROOT, run_in};
use crate::draw::{runs, svg_with, words};

const HIDATO: &str = "6 . 9\n. 2 8\n1 . .\n";
const SUDOKU: &str = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n";
const STARS: &str = "A A B B\nA A B B\nC C D D\nC C D D\n";

fn text(flags: &str, input: &str) -> String {
    words(&svg_with(
        "# Mine: shade nothing.\n#\n# A remark.\ngiven g: grid of int\nfind s: subset of {}",
        &format!("- {flags}"),
        input,
    ))
    .join(" ")
}

#[test]
fn model_lines_mix_types_each_with_its_rules_and_author() {
    let issue = format!(
        "title: One\nauthor: The Editor\n{HIDATO}[Solution]\n6 7 9\n5 2 8\n1 4 3\n\n\
         title: Two\nmodel: Sudoku\n{SUDOKU}\nmodel: star battle\nauthor: Staff\n{STARS}\n\
         model: m.gw\n7 .\n. .\n\nmodel: hidato\nauthor: Guest\n{HIDATO}"
    );
    let page = text("--show puzzles --paper a4", &issue);
    let due = [
        "1. One",
        "by The Editor",
        "Hidato: number",
        "2. Two",
        "Sudoku: fill",
        "Puzzle 3",
        "by Staff",
        "Star Battle:",
        "Mine: shade nothing.",
        "Puzzle 5",
        "by Guest",
    ];
    let places = due.map(|words| page.find(words).unwrap_or_else(|| panic!("{words}: {page}")));
    assert!(
        places.is_sorted()
            && page.matches("by The Editor").count() == 1
            && !page.contains("remark"),
        "{page}"
    );
}

#[test]
fn the_library_prints_the_author_too() {
    let model = Model::built_in("hidato").unwrap();
    let puzzle = model.instance(&format!("author: Staff\n{HIDATO}")).unwrap();
    let pages = Pages::new(FileKind::Svg).show(Show::Puzzles);
    let drawing = model.draw(&[puzzle], &pages, &Options::default()).unwrap();
    let page = words(str::from_utf8(drawing.bytes()).unwrap()).join(" ");
    assert!(page.contains("by Staff") && !page.contains("author"), "{page}");
}

#[test]
fn the_contents_of_an_issue_cannot_name_a_model_file() {
    let file = format!("model: sudoku\n{SUDOKU}\nmodel: {ROOT}/models/hidato.gw\n{HIDATO}");
    let issue = Model::built_in("numberlink").unwrap().issue_in("week.txt", file.into());
    let read = issue.map(|(model, read)| (model.name().to_owned(), read.is_ok())).collect_vec();
    assert_eq!(read, [("sudoku".to_owned(), true), ("sudoku".to_owned(), false)]);
}

#[test]
fn one_type_has_its_rules_only_if_they_are_asked_for() {
    assert!(!text("", HIDATO).contains("Hidato:") && text("--rules", HIDATO).contains("Hidato:"));
}

#[test]
fn each_file_starts_with_the_usual_model_and_an_unknown_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.txt"),
        format!("model: sudoku\n{SUDOKU}\nmodel: sudokku\n{SUDOKU}"),
    )
    .unwrap();
    fs::write(folder.path().join("b.txt"), HIDATO).unwrap();
    let drawn = run_in(folder.path(), "draw a.txt b.txt --out a.pdf", "");
    assert!(
        drawn.status == 2 && drawn.err.contains("a.txt:7:1") && drawn.err.contains("2 puzzles"),
        "{drawn:?}"
    );
}

#[test]
fn captions_and_paths_can_be_left_out() {
    let titled = format!("title: Monday\n{HIDATO}");
    assert_eq!(text("--no-captions --show puzzles", &titled), "6 9 2 8 1");
    let paths = |flags| {
        let picture = svg_with("", &format!("- {flags}"), &titled);
        runs(&picture, |node| node.attribute("stroke") == Some("#cccccc")).len()
    };
    assert_eq!([paths(""), paths("--no-path")], [1, 0]);
}

#[test]
fn cells_have_the_size_that_is_asked_for_or_earn_a_warning() {
    for (flags, millimetres) in [
        ("--cell-size 7 --paper a4", 7.0),
        ("--cell-size 25 --paper a4", 25.0),
        ("--cell-size 6.5", 6.5),
    ] {
        let picture = svg_with("", &format!("- --show puzzles {flags}"), &[HIDATO; 5].join("\n"));
        let outlines = runs(&picture, |_| true).into_iter().filter(|run| run.len() == 4);
        let widths = outlines.map(|run| (run[2].0 - run[0].0) / 3.0 * 25.4 / 72.0).collect_vec();
        assert!(
            widths.len() == 5 && widths.iter().all(|width| (width - millimetres).abs() < 0.02),
            "{widths:?}"
        );
    }
    let drawn =
        run_in(tempfile::tempdir().unwrap().path(), "draw - --cell-size 90 --out a.pdf", HIDATO);
    assert!(drawn.err.contains("warning: some cells are only"), "{drawn:?}");
}
