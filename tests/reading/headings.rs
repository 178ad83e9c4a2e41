//! Titles, comments, settings and size headers, and the rows that look like them.

use crate::{assert_holds, assert_reads, assert_refuses, model, read_file};

#[test]
fn prose_above_a_grid_is_its_title() {
    let titles = [
        "Monday",
        "Puzzle 1",
        "Puzzle 12 - hard",
        "Hidato 3 x 2, easy",
        "--- Puzzle 1 ---",
        "[Monday]",
        "Monday (hard)",
        "#12",
        "12.",
        "12)",
        "B2",
        "2024-05-31",
        "Énigme nº 4",
    ];
    for title in titles {
        for grid in ["1 . .\n. . 6", "\n1,,\n,,6", "[[1, 0, 0], [0, 0, 6]]"] {
            let read = model("hidato").instance(&format!("{title}\n{grid}"));
            let read = read.unwrap_or_else(|error| panic!("{title} over {grid:?}: {error}"));
            assert_eq!((read.id(), read.text()), (title, "1 . .\n. . 6\n"));
        }
    }
}

#[test]
fn a_title_keeps_its_own_quotes_and_its_id_stays_bare() {
    for (line, title, id) in [
        (r#"The "Big One""#, r#"The "Big One""#, r#"The "Big One"#),
        (r#"title: "Up" and "Down""#, r#""Up" and "Down""#, r#"Up" and "Down"#),
        (r#"title: Say "when,""#, r#"Say "when,""#, r#"Say "when"#),
        (r#""title: The ""Big One""",,"#, r#"The "Big One""#, r#"The ""Big One"#),
        (r#""title:","Monday","""#, "Monday", "Monday"),
        (r#"title: "Monday, hard""#, "Monday, hard", "Monday, hard"),
        (r#"title: Size:"big""#, r#"Size:"big""#, r#"Size:"big"#),
        (r#"title: A 12" board"#, r#"A 12" board"#, r#"A 12" board"#),
    ] {
        let read = model("hidato").instance(&format!("{line}\n1,,\n,,6")).unwrap();
        assert_eq!((read.title(), read.id()), (Some(title), id), "{line}");
    }
    let read = model("resilience").instance("title: The \"Big One\"\n1/3").unwrap();
    assert_eq!(read.title(), Some("The \"Big One\""));
}

#[test]
fn an_author_is_no_title() {
    let read = model("hidato").instance("author: The \"Desk\"\n1 . .\n. . 6").unwrap();
    assert_eq!((read.title(), read.author()), (None, Some("The \"Desk\"")));
}

#[test]
fn a_stray_delimiter_is_blamed_and_not_the_spaced_rows() {
    let read = "1 . ./. . ./. . 9";
    assert_reads(
        &model("hidato"),
        &[("1 . .\n. . .\n. . 9;", read), ("1 . .,\n. . .\n. . 9", read)],
    );
    assert_refuses(
        &model("hidato"),
        &[
            ("1 . .\n. . .\n. . 9\nGood luck, everyone", "4:10: this line has a `,`"),
            ("1 . .\n. 5; .\n. . 9", "2:4: this line has a `;`"),
            ("1,.,.\n. 5 .\n.,.,9", "2:1: `. 5 .` is not"),
        ],
    );
}

#[test]
fn the_nearest_title_names_the_puzzle() {
    let file = "Week one\n\nMonday\nby us\n1 . 3\n\ntitle: 7\nby them\n3 . 1\n\n# a note\n. 2 .";
    let read = read_file(&model("hidato"), "week.txt", file);
    let ids: Vec<_> = read.iter().map(|instance| instance.as_ref().unwrap().id()).collect();
    assert_eq!(ids, ["Monday", "7", "week.txt#3"]);
}

#[test]
fn a_misprinted_row_is_never_a_title_or_a_comment() {
    assert_refuses(
        &model("hidato"),
        &[
            ("l7 . .\n. . .", "1:1: `l7` is not a number, a blank or a hole (did you mean 17?)"),
            ("one . 3\n. . .", "1:1: `one`"),
            ("ab 2\n. .", "1:1: `ab`"),
            ("oops .\n. .", "1:1: `oops`"),
            ("  l7\n. . .", "1:3: `l7`"),
            ("  ab\n. . .", "1:3: `ab`"),
            ("oops 0 0\n0 0 6 0", "1:1: `oops`"),
            ("Monday 1 2 3 4\n. . . .", "1:1: `Monday`"),
            ("ll,,\n,2,", "1:1: `ll`"),
            ("about 6,,9\n,2,8", "1:1: `about 6`"),
            (",,about 9\n,2,8", "1:3: `about 9`"),
            ("#REF!,,\n,2,8", "1:1: `#REF!`"),
            ("# ab 3\n1 . .", "1:3: `ab`"),
            ("1 . .\n# ab .\n. . 6", "2:3: `ab`"),
            ("1ab.\n....", "1:2: `a`"),
            ("| l | |\n|---|---|\n| | 4 |", "1:3: `l`"),
            ("[[one, 0],\n [0, 4]]", "1:3: `one`"),
        ],
    );
}

#[test]
fn comments_may_stand_anywhere() {
    assert_reads(
        &model("hidato"),
        &[
            ("// a\n1 . . // b\n// c\n. . 6\n// d", "1 . ./. . 6"),
            ("# Puzzle 1\n1 . .\n# the last row\n. . 6\n\n# done", "1 . ./. . 6"),
            ("```\n1 . .\n. . 6\n```", "1 . ./. . 6"),
        ],
    );
}

#[test]
fn a_size_header_is_not_a_row() {
    let headers = ["2x3", "2 × 3", "2 3", "2 x 3", "2,3", "Q,CA,2,3", "2 3\n", "2 3\nMonday"];
    for header in headers {
        assert_reads(&model("hidato"), &[(&format!("{header}\n1 . .\n. . ."), "1 . ./. . .")]);
    }
    assert_reads(
        &model("hidato"),
        &[
            ("2 2\n1 .\n. .", "1 ./. ."),
            ("2\n1 .\n. .", "1 ./. ."),
            ("3 2\n1 .\n. .\n. 6", "1 ./. ./. 6"),
            ("3,3,\n1,,\n,,\n,,", "1 . ./. . ./. . ."),
        ],
    );
}

#[test]
fn a_row_is_not_a_size_header() {
    assert_reads(
        &model("hidato"),
        &[
            ("1", "1"),
            ("1 2", "1 2"),
            ("1 2\n. .", "1 2/. ."),
            ("2 1\n. .", "2 1/. ."),
            ("2\n.\n1", "2/./1"),
            ("01\n..\n03", "1/./3"),
            ("3 2\n. 1\n. .\n. .", "3 2/. 1/. ./. ."),
            ("1 x 3\n. 2 .", "1 # 3/. 2 ."),
            ("1x2\n...\n...", "1 # 2/. . ./. . ."),
            ("2,\n,4\n,1", "2 ./. 4/. 1"),
            ("2,3,\n1,,\n,,", "2 3 ./1 . ./. . ."),
        ],
    );
    assert_reads(&model("hitori"), &[("12\n21", "1 2/2 1"), ("2 2\n1 1", "2 2/1 1")]);
}

#[test]
fn a_wrong_size_header_is_an_error() {
    assert_refuses(
        &model("hidato"),
        &[
            (
                "3 3\n1 . .\n. . 6",
                "1:1: this size header says 3 rows of 3, but the grid has 2 rows",
            ),
            ("1x3\n1 . .\n. . 6", "1:1: this size header says 1 row of 3, but the grid has 2 rows"),
            ("2x4\n1 . .\n. . 6", "1:1: this size header says 2 rows of 4"),
        ],
    );
}

#[test]
fn a_file_may_hold_many_puzzles() {
    let both: &[&str] = &["1 ./. 4", "4 ./. 1"];
    assert_holds(
        &model("hidato"),
        &[
            ("1 .\n. 4\n\n\n4 .\n. 1", both),
            ("1 .\n. 4\n\n---\n\n4 .\n. 1", both),
            ("1 .\n. 4\ntitle: b\n4 .\n. 1", both),
            ("2 2\n1 .\n. 4\n2 2\n4 .\n. 1", both),
            ("1 .\n. 4\n2x2\n4 .\n. 1", both),
            ("\t1 .\n\t. 4\n\t\n\t4 .\n\t. 1", both),
            ("1,.\n.,4\n,\n4,.\n.,1\n,", both),
            ("2x2,\n1,.\n.,4\n,\n4,.\n.,1", both),
            ("2x2\n[Problem]\n\n1 .\n. 4\n[Solution]\n\n1 2\n3 4\n2x2\n[Problem]\n4 .\n. 1", both),
            ("1 .\n. 4\n\nSolution:\n2x2\n1 2\n3 4\n\n4 .\n. 1", both),
            ("1 .\n. 4\n[Solution]\n\nTuesday\n4 .\n. 1", both),
            ("1 z\n. 4\n\n3x3\n1 .\n. 4\n\n4 .\n. 1", &["error", "error", "4 ./. 1"]),
        ],
    );
}

#[test]
fn a_setting_holds_until_the_file_changes_it() {
    assert_holds(
        &model("hidato"),
        &[
            (
                "adjacency: rook\n1 . 3\n\n3 . 1\n\nAdjacency = King\n. 2 .",
                &["rook/1 . 3", "rook/3 . 1", ". 2 ."],
            ),
            (
                "adjacency: roo\n1 . 3\n\n3 . 1\n\nadjacency: king\n. 2 .",
                &["error", "error", ". 2 ."],
            ),
            ("adjacancy: rook\n1 . 3", &["error"]),
            ("1 . 3\n\nadjacency: rook", &["1 . 3", "error"]),
        ],
    );
}
