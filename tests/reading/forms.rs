//! One grid of positive numbers, in each form and with each doubt.

use crate::{assert_holds, assert_reads, assert_refuses, hex, model};

#[test]
fn two_kinds_of_blank_are_settled_by_the_largest_clue() {
    let hidato = model("hidato");
    assert_reads(&hidato, &[("1 _ .\n_ _ 5", "1 . #/. . 5"), ("1 0 .\n. . 6", "1 . ./. . 6")]);
    assert_refuses(&hidato, &[("1 _ .\n. _ 4", "1:5: `.` and `_` could each be")]);
    assert_reads(&hidato.hole("_"), &[("1 _ .\n. _ 4", "1 # ./. # 4")]);
}

#[test]
fn position_explains_a_shape_but_not_a_slip() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            ("  1\n. . .\n  .", "# 1 #/. . ./# . #"),
            ("1\n. .\n. . .", "1 # #/. . #/. . ."),
            ("  1 .\n.     .\n  . 6", "# 1 . #/. # # ./# . 6 #"),
            ("1 . .\n . . 6", "1 . ./. . 6"),
        ],
    );
    assert_refuses(
        &hidato,
        &[
            ("1 . .\n. .\n. . 9", "2:1: this row has 2 cells, but others have 3"),
            ("1 . . .\n. . .\n. . .\n. . . 16", "2:1: this row has 3 cells"),
            ("  1 . .\n. . .\n. . 9", "1:3: this row alone is shifted"),
            ("1,,\n,\n,,9", "2:1: this row has 2 cells"),
        ],
    );
}

#[test]
fn an_empty_edge_is_cells_unless_something_says_otherwise() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            (",,\n,1,\n,,", ". . ./. 1 ./. . ."),
            (",,,\n,1,,\n,,,9", ". . . ./. 1 . ./. . . 9"),
            ("1,,\n,,\n,,9\n,,", "1 . ./. . ./. . 9/. . ."),
            ("6\t\t9\t\n\t2\t8\t", "6 . 9 ./. 2 8 ."),
            ("\t\t\n\t1\t\n\t\t", ". . ./. 1 ./. . ."),
            (",,,\n,1,.,\n,.,4,\n,,,", "1 ./. 4"),
            ("2x2,,\n1,,\n,,\n,,", "1 ./. ."),
            ("Monday,,\n,,\n1,,\n,,\n,5,", "1 . ./. . ./. 5 ."),
            ("Monday,,\n,,\n1,,\n,5,", ". . ./1 . ./. 5 ."),
        ],
    );
    assert_refuses(
        &hidato,
        &[
            ("2x2\n,\n1,\n,", "2:1: the edge of this grid may be"),
            ("Monday,,,\n,,,\n1,,,\n,5,,", "2:1: the edge of this grid may be"),
            (",,,,\n,1,,,\n,,,,\n,,,,\n,,,,16", "1:1: the edge of this grid may be"),
            ("1,,,,\n,,,,\n,,,,\n,,,16,", "1:1: the edge of this grid may be"),
        ],
    );
}

#[test]
fn a_delimiter_after_every_row_is_no_column_unless_it_could_be() {
    let full = "2,4,1,\n3,0,5,\n1,1,2,";
    assert_reads(&model("crucible"), &[(full, "2 4 1/3 0 5/1 1 2")]);
    assert_reads(
        &model("hitori"),
        &[
            (&full.replace(',', "\t"), "2 4 1/3 0 5/1 1 2"),
            (&format!("3x4\n{full}"), "2 4 1 ./3 0 5 ./1 1 2 ."),
            ("2,4,1,NaN\n3,0,5,NaN\n1,1,2,NaN", "2 4 1 ./3 0 5 ./1 1 2 ."),
        ],
    );
    let sparse = "1,,,,\n,,,,\n,,2,,\n,,,,";
    let doubt = "1:1: every row ends with a delimiter";
    assert_refuses(&model("nurikabe"), &[(sparse, doubt), ("2,4,\n3,1,", doubt)]);
    assert_reads(&model("sudoku"), &[(sparse, "1 . . ./. . . ./. . 2 ./. . . .")]);
    assert_refuses(&model("hidato"), &[("6,,9,\n,2,8,\n1,,,", doubt)]);
    assert_reads(
        &model("hidato"),
        &[
            ("6,.,9,\n.,2,8,\n1,.,.,", "6 . 9/. 2 8/1 . ."),
            ("6,,12,\n,2,8,\n1,,,", "6 . 12 ./. 2 8 ./1 . . ."),
        ],
    );
}

#[test]
fn empty_edges_around_a_full_block_are_never_silently_cells() {
    let full = "2,4,1,3\n3,0,5,3\n1,1,2,3";
    let [above, below] = [format!("Tolls,,,\n,,,\n{full}"), format!("{full}\n,,,\n,,,")];
    let read = "2 4 1 3/3 0 5 3/1 1 2 3";
    assert_reads(&model("crucible"), &[(&above, read), (&below, read)]);
    assert_refuses(&model("hitori"), &[(&below, "1:1: the edge of this grid may be")]);
}

#[test]
fn labels_are_not_cells() {
    assert_reads(
        &model("hidato"),
        &[
            ("A,B,C\n1,,\n,,6", "1 . ./. . 6"),
            (",A,B,C\n1,1,,\n2,,,6", "1 . ./. . 6"),
            ("  A B C\n1 1 . .\n2 . . 6", "1 . ./. . 6"),
            (",0,1,2\n0,1,0,0\n1,0,0,6", "1 . ./. . 6"),
            ("| left side | right side |\n|---|---|\n| 1 | |\n| | 4 |", "1 ./. 4"),
            ("| | |\n|:-:|:-:|\n| 1 | |\n| | |", "1 ./. ."),
            ("| 1 | 2 |\n|---|---|\n| | 4 |", "1 2/. 4"),
        ],
    );
}

#[test]
fn dashes_are_blanks_where_the_other_rows_are_typed_so() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            ("1--\n---\n--9", "1 . ./. . ./. . 9"),
            ("001\t---\n---\t---", "1 ./. ."),
            ("|001|---|\n|---|---|\n|---|006|", "1 ./. ./. 6"),
        ],
    );
    assert_refuses(&hidato, &[("1 . 3\n---\n3 . 1", "2:1: this rule may stand between")]);
}

#[test]
fn lists_may_be_named_and_spread_over_lines() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            ("grid = np.array([[1, None],\n  [-1, 3]])", "1 ./# 3"),
            ("[\n [\n  1,\n  0\n ],\n [\n  0,\n  4\n ]\n]", "1 ./. 4"),
            ("[[1 0]\n [0 4]]", "1 ./. 4"),
        ],
    );
    assert_holds(&hidato, &[("[[1, 0], [0, 4\n\n[[4, 0], [0, 1]]", &["error", "4 ./. 1"])]);
}

#[test]
fn hex_rows_are_sheared() {
    let text = |typed| hex().instance(typed).unwrap().text().to_owned();
    assert_eq!(text("  2   3\n.   .   .\n  .   7"), " 2 3\n. . .\n . 7\n");
    assert_eq!(text("2 3\n . . .\n. ."), "2 3\n . . .\n. .\n");
    assert_refuses(
        &hex(),
        &[
            ("1 . .\n. . 6", "2:1: this row is not staggered"),
            (",1,,2\n3,,4,", "2:1: this row is not staggered"),
        ],
    );
    assert_refuses(&model("hidato"), &[("1 . .\n . . .\n. . 9", "2:2: these rows are staggered")]);
}

#[test]
fn an_ascent_id_names_its_adjacency() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            ("3x2dt:1_2bA5", "1 2 ./. # 5"),
            ("3x2mR:1d6", "1 . ./. . 6"),
            ("3x2mO:1d6", "rook/1 . ./. . 6"),
            ("3x3mH:A1e7A", "hex/1 ./. . ./. 7"),
            ("2x3mC:A1aAc6A", "hex/1 ./. ./. 6"),
        ],
    );
    assert_refuses(
        &hidato,
        &[
            ("3x3mE:1g9", "1:1: Ascent's Edges mode"),
            ("3x3:1a9", "1:1: this Ascent game id describes fewer"),
            ("3x3dt#12345", "1:1: this is a random seed"),
        ],
    );
    assert_holds(&hidato, &[("3x1:1ab!3\n3x1:3a1", &["error", "3 . 1"])]);
}

#[test]
fn each_line_of_81_characters_is_a_sudoku() {
    let line = "1........".repeat(9);
    let grid = ["1 . . . . . . . ."; 9].join("/");
    let (short, misprinted) = (&line[1..], line.replacen("..", "ab", 1));
    let file = format!("{line}\n{short}\n{}\n{misprinted}\n{line}", line.replace('.', "0"));
    assert_holds(&model("sudoku"), &[(&file, &[&grid, "error", &grid, "error", &grid])]);
    assert_holds(&model("sudoku"), &[(&format!("{line} easy\n{line}"), &[&grid, &grid])]);
}

#[test]
fn bars_may_only_group_the_cells() {
    assert_reads(
        &model("sudoku"),
        &[
            (
                "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4",
                "1 . . ./. . 2 ./. 3 . ./. . . 4",
            ),
            ("1.|.2\n.3|4.\n--+--\n..|1.\n2.|..", "1 . . 2/. 3 4 ./. . 1 ./2 . . ."),
        ],
    );
}
