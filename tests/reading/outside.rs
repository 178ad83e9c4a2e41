//! Clues that are in no cell: in margins, in lists, between cells and on corners.

use crate::{assert_holds, assert_means, assert_reads, assert_refuses, model_of};

const TENTS: &str = "given count: margin of int\ngiven tree: grid of {\"T\"}";
const TOWERS: &str = "given seen: margin of 1..width\ngiven clue: square of 1..width";
const NONOGRAM: &str = "given clue: margin of list of int";
const SIGNS: &str =
    "given clue: square of 1..width\ngiven sign: links of {\"<\", \">\", \"^\", \"v\"}";

#[test]
fn a_label_binds_what_follows_in_any_order() {
    let grids = model_of("given a, b: grid of int");
    let forms = ["b:\n4 5 6\n\na:\n1 2 3", "b:\n4 5 6\na: 1 2 3", "B = [[4, 5, 6]]\n1 2 3"];
    assert_reads(&grids, &forms.map(|form| (form, "1 2 3//4 5 6")));
    assert_holds(&grids, &[("a: 7 7 7\na: 1 2 3\nb: 4 5 6", &["error", "1 2 3//4 5 6"])]);
    let bag = model_of("given capacity: int\ngiven items: table of name, weight");
    assert_reads(&bag, &[("items:\ntent 5\ncapacity: 9", "9//name, weight/tent, 5")]);
}

#[test]
fn a_labelled_value_may_follow_the_grid_that_it_is_declared_before() {
    let ships = model_of("given total: 0..9\ngiven fleet: list of int\ngiven g: grid of int");
    let forms = [
        "1 2 3\n4 5 6\nfleet: 2 1\ntotal: 7",
        "total: 7\n1 2 3\n4 5 6\n\nfleet: 2 1",
        "7\n2 1\n1 2 3\n4 5 6",
    ];
    let clean = "total: 7/fleet: 2 1/1 2 3/4 5 6";
    assert_reads(&ships, &forms.map(|form| (form, clean)));
    assert_holds(
        &ships,
        &[(&format!("{}\n\n{}", forms[2], clean.replace('/', "\n")), &[clean, clean])],
    );
}

#[test]
fn a_misspelt_label_is_an_error_and_no_title() {
    let unknown = |line: usize| format!("{line}:1: this model reads nothing called");
    let tents =
        ["Top clues: 1 0\nleft: 1\n. T", "top: 1 0\nlfet: 1 .\n. T", "top: 1 0\n. T\nbotom: 1 0"];
    for (line, text) in (1..).zip(tents) {
        assert_refuses(&model_of(TENTS), &[(text, &unknown(line))]);
    }
    let bulbs = model_of("given g: square of 1..width\ngiven thermo: list of list of cell");
    assert_refuses(&bulbs, &[("1 .\n. .\ntermo: r1c1 r1c2", &unknown(3))]);
    assert_reads(&model_of(TENTS), &[("Week: 12\ntop: 1 0\n. T", "top: 1 0/. T")]);
}

#[test]
fn a_margin_is_a_map_from_the_squares_outside_the_grid() {
    let text = "right: . 7\nbottom: 5 . .\n. T .\n. . .\ntop: . . 1";
    assert_means(
        TENTS,
        text,
        "count[0, 3] = 1 and count[3, 1] = 5 and count[2, 4] = 7 and size(count) = 3",
    );
    assert_means(
        "given m: margin of int",
        "left: 1 2\n\ntop: 3 . 0",
        "last(cells) = (2, 3) and size(m) = 4",
    );
    assert_refuses(
        &model_of(TENTS),
        &[
            ("top: 1 0\n. T .\n. . .", "1:1: `top` has 2 clues, for 3 columns"),
            ("top: 1 z 0\n. T .\n. . .", "1:8: `z` is not a number or a blank"),
            (". T .\n. . .", "2:1: the puzzle ends here, but `count` is still to come"),
        ],
    );
    assert_refuses(
        &model_of("given m: margin of int"),
        &[("top: 1 2", "1:1: the puzzle ends here")],
    );
}

#[test]
fn a_margin_may_be_typed_as_it_is_printed() {
    let forms = [
        "Monday\ntop: 1 0 .\nleft: 1 0\n. T .\n. . .",
        "top:,1,0,\nleft:,1,0,\n.,T,.,\n.,.,.,",
        "top:\n1 0 .\nleft:\n1 0\n\n. T .\n. . .",
        "  1 0 .\n1 . T .\n0 . . .",
        ". 1 0 .\n1 . T .\n0 . . .",
        "  | 1 0 .\n--+------\n1 | . T .\n0 | . . .",
        ",1,0,\n1,,T,\n0,,,",
    ];
    assert_reads(&model_of(TENTS), &forms.map(|form| (form, "top: 1 0 ./left: 1 0/. T ./. . .")));
    assert_reads(
        &model_of(TENTS),
        &[(". T . 1\n. . . 0\n1 0 0", "bottom: 1 0 0/right: 1 0/. T ./. . .")],
    );

    let towers = "top: . 2 ./bottom: 1 . ./left: 3 . ./right: . . 2/. . ./. . ./. . .";
    let forms = [
        "  . 2 .\n3 . . . .\n. . . . .\n. . . . 2\n  1 . .",
        "    2\n3 . . .\n  . . .\n  . . . 2\n  1",
        ". . 2 . .\n3 . . . .\n. . . . .\n. . . . 2\n. 1 . . .",
        "# . 2 . #\n3 . . . .\n. . . . .\n. . . . 2\n# 1 . . #",
    ];
    assert_reads(&model_of(TOWERS), &forms.map(|form| (form, towers)));
    assert_refuses(
        &model_of(TOWERS),
        &[(". 2 . .\n3 . 1 .\n. . . .\n. 1 . .", "4:1: the puzzle ends")],
    );
    assert_reads(
        &model_of("given m: margin of int"),
        &[("  3 1 2\n4 . . .\n2 . . .", "top: 3 1 2/left: 4 2")],
    );
    let totals = model_of("given g: grid of 0..9\ngiven m: margin of int");
    assert_reads(&totals, &[("4 . 9\n. 8 .\n11 17 10", "bottom: 11 17 10/4 . 9/. 8 .")]);
}

#[test]
fn a_margin_may_hold_lists() {
    let forms = [
        "top: 2, 0, 1 1\nleft: 1 1, 1, 1",
        "left:\n1 1\n1\n1\n\ntop:\n2\n0\n1 1",
        "top: [[2], [0], [1, 1]]\nleft: [[1, 1], [1], [1]]",
        "top: [[2], [], [1, 1]]\nleft: [[1, 1], [1], [1]]",
        "top:,2,0,\"1 1\"\nleft:,1 1,1,1",
        "        1\n    2 0 1\n1 1 . . .\n  1 . . .\n  1 . . .",
    ];
    assert_reads(&model_of(NONOGRAM), &forms.map(|form| (form, "top: 2, 0, 1 1/left: 1 1, 1, 1")));
    assert_means(NONOGRAM, forms[0], "clue[0, 2] = [] and clue[1, 0] = [1, 1] and size(cells) = 9");
}

#[test]
fn lists_that_may_be_cut_in_two_ways_are_refused() {
    assert_holds(&model_of(NONOGRAM), &[("left: 1, 1\ntop:\n2\n1,1", &["error"])]);
    let lines = model_of("given g: grid of int\ngiven thermo, arrow: list of list of cell");
    assert_holds(&lines, &[("1 .\n. .\nthermo: r1c1 r1c2\n  r2c1 r2c2", &["error"])]);
}

#[test]
fn a_square_may_have_its_rows_and_columns_numbered() {
    let square = model_of("given clue: square of 1..width");
    assert_reads(&square, &[("  1 2 3\n1 3 . .\n2 . . 2\n3 . . .", "3 . ./. . 2/. . .")]);
}

#[test]
fn a_row_of_nothing_among_cells_that_run_together_is_refused() {
    assert_refuses(
        &model_of("given clue: square of 1..width"),
        &[
            ("|1..4|\n|    |\n|....|\n|4..1|", "2:1: this row has no cells"),
            ("| |\n|1..4|", "1:1: this row has no cells"),
            ("1..4\n....\n....\n4..1\n,,", "5:1: this row has no cells"),
        ],
    );
}

#[test]
fn sides_stay_with_their_own_puzzle() {
    let (first, second) = ("top: 1 0 0/. T .", "left: 1/T . .");
    assert_holds(
        &model_of(TENTS),
        &[
            ("top: 1 0 0\n. T .\n\nleft: 1\nT . .", &[first, second]),
            (". T .\n\ntop: 1 0 0\n\nT . .\nleft: 1", &[first, second]),
            ("top: 1 0\n. T .\n\nleft: 1\nT . .", &["error", second]),
        ],
    );
}

#[test]
fn lists_are_lines() {
    let givens = "given fleet: list of 1..4\ngiven bulbs: list of list of cell";
    let both = "fleet = [3, 1, 1] and bulbs = [[(1, 2), (9, 4)], [(2, 2)]]";
    for text in ["3 1 1\nr1c2 R9C4, r2c2", "bulbs: r1c2 r9c4\nfleet: [3, 1, 1]\nbulbs: r2c2"] {
        assert_means(givens, text, both);
    }
    assert_means(givens, "fleet:\n3,1", "fleet = [3, 1] and size(bulbs) = 0");
    assert_refuses(
        &model_of(givens),
        &[
            ("fleet: 3 5", "1:10: `fleet` must be from 1 to 4"),
            ("1\nbulbs: r1", "2:8: `r1` is not a cell"),
        ],
    );
}

#[test]
fn links_stand_between_cells() {
    let meaning = "size(sign) = 2 and sign[link((1, 1), (1, 2))] = \"<\" \
        and sign[link((2, 3), (3, 3))] = \"v\" and keys(clue) = {(2, 1)} and width = 3";
    for text in [
        ". < .   .\n2   .   .\n        v\n.   .   .",
        ".<. .\n\n2 . .\n    v\n. . .",
        ". < . . .\n. . . . .\n2 . . . .\n. . . . v\n. . . . .",
        ",<,,,\n,,,,\n2,,,,\n,,,,v\n,,,,",
    ] {
        assert_means(SIGNS, text, meaning);
    }
    assert_means(SIGNS, "1..\n...\n..2", "size(sign) = 0 and size(clue) = 2");
    assert_refuses(
        &model_of(SIGNS),
        &[
            (".   .\n  ^\n.   .", "2:3: `^` does not stand between two cells"),
            (". < .   .\n    ^\n. . .\n. . .", "2:5: `^` does not stand between two cells"),
            (". . <\n. .", "1:5: `<` does not stand"),
        ],
    );
    let (one, other) = (". < .\n.   .", ".   .\n^\n.   .");
    assert_holds(
        &model_of(SIGNS),
        &[(
            &format!("{one}\nNever mind\n{other}\n\n{one}"),
            &[". < ./. .", ". ./^/. .", ". < ./. ."],
        )],
    );
    let sums = "given g: grid of int\ngiven total: links of int";
    assert_means(sums, "1 3 2\n. . 7\n. . 5", "g[cells] = [1, 2, 5] and total[links] = [3, 7]");
}

#[test]
fn corners_and_points_may_give_the_cells() {
    let gaps = "given g: grid of int\ngiven n, op: corners of (int, {\"+\", \"E\"})";
    let meaning = "n[corner((2, 2))] = 12 and op[corner((2, 3))] = \"E\" and size(n) = 1";
    assert_means(gaps, "1     .   .\n  12+   E\n.     .   4", meaning);
    let first = "given c: corners of 0..4";
    assert_means(first, "0 . .\n. . 1", "size(cells) = 2 and c[corner((2, 3))] = 1");
    let dots = "given dot: points of {\"o\"}";
    let meaning = "keys(dot) = {{(1, 1)}, {(1, 1), (1, 2), (2, 1), (2, 2)}, {(1, 2), (2, 2)}}";
    assert_means(dots, "o . .\n. o o\n. . .", meaning);
    assert_refuses(&model_of(dots), &[("o . .\n. . .", "1:1: this grid is 2x3, but both")]);
    let both = model_of(&format!("{first}\ngiven g: grid of int"));
    assert_refuses(&both, &[("0 . .\n. . 1\n\n1 2 3", "1:1: this is for a 1x2 grid")]);
}
