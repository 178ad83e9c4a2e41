//! Declared grids: ranges, squares, clues in parts, and errors that point at a clue.

use gridwright::{Model, Options};

use crate::{assert_holds, assert_means, assert_reads, assert_refuses, model, model_of, read_file};

const FOUR: &str = "1 . . ./. . 2 ./. 3 . ./. . . 4";

/// Why the text cannot be solved, which is known only once it has been read.
fn reason(model: &Model, text: &str) -> String {
    let record = model.solve(&model.instance(text).unwrap(), &Options::default());
    record.reason().unwrap_or_default().to_owned()
}

#[test]
fn a_range_refuses_other_numbers_and_makes_a_blank_of_a_zero_that_it_lacks() {
    let fence = model("slitherlink");
    assert_reads(&fence, &[("0 . 3\n. 1 .", "0 . 3/. 1 .")]);
    let refusal = "2:3: `clue` must be from 0 to 4, but is -1 at (2, 2) (if -1 stands for a blank";
    assert_refuses(&fence, &[("0 . 3\n. -1 .", refusal), ("Monday\n,,,\n,0,.,3\n,.,7,.", "4:4:")]);
    assert_reads(&fence.blank("-1"), &[("[[0, -1, 3], [-1.0, 1, -1]]", "0 . 3/. 1 .")]);

    let bounded =
        model_of("param least = 1\ngiven most: int\ngiven g: grid of least..most * width");
    assert_reads(&bounded, &[("2\n0 6 1", "most: 2/. 6 1")]);
    assert_refuses(&bounded, &[("2\n0 7 1", "2:3: `g` must be from 1 to 6")]);
    assert_reads(&bounded.set("least", "0").unwrap(), &[("2\n0 6 1", "most: 2/0 6 1")]);
    let divided = model_of("given n: int\ngiven g: grid of 0..9 / n");
    assert_refuses(&divided, &[("0\n1 2 3", "2:1: the range of `g` has no value")]);
}

#[test]
fn a_square_is_read_in_every_usual_form() {
    let forms = [
        "1xxx\nxx2x\nx3xx\nxxx4",
        "1 0 * .\n_ - 2 ?\n. 3 . .\n. . . 4",
        "10 00\n00 20\n\n03 00\n00 04",
        "01 00 00 00\n00 00 02 00\n00 03 00 00\n00 00 00 04",
        "1...\n..2.\n---------\n.3..\n...4",
        "1...\n\n..2.\n\n.3..\n\n...4",
        "*-----*\n|1.|..|\n|..|2.|\n|--+--|\n|.3|..|\n|..|.4|\n*-----*",
        "1.....2..3.....4",
        "[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4]",
        "[[1,0,0,0],\n [0,0,2,0],\n\n [0,3,0,0],\n [0,0,0,4]]",
        "4 4\n1 - - -\n- - 2 -\n\n- 3 - -\n- - - 4",
        "1,.,,.,.\n.,.,,2,.\n,,,,\n.,3,,.,.\n.,.,,.,4",
        ",1,2,3,4\n1,1,,,\n2,,,2,\n3,,3,,\n4,,,,4",
        "A B C D\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
    ];
    assert_reads(&model("sudoku"), &forms.map(|form| (form, FOUR)));
    assert_refuses(
        &model("sudoku"),
        &[
            ("1...\n..2.\n.3..", "1:1: this grid has 3 rows of 4, but it must be square"),
            ("1...\n..2.\n.3..\n...4\n....", "1:1: this grid has 5 rows of 4"),
            ("1...\n.#2.\n.3..\n...4", "2:2: `#` is a hole, but there can be none here"),
            ("1...\n.A2.\n.3..\n...4", "2:2: `A` is not a number or a blank"),
            ("1...\n.52.\n.3..\n...4", "2:2: `clue` must be from 1 to 4"),
            (",,,,\n,1,,,\n,,,2,\n,,3,,\n,,,,4", "1:1: the edge of this grid may be"),
        ],
    );
}

#[test]
fn a_square_ends_by_itself() {
    let (square, line) = ("1000\n0020\n0300\n0004\n", "1.....2..3.....4\n");
    let files = [
        format!("Grid 01\n{square}Grid 02\n{square}"),
        format!("{square}{square}"),
        format!("{square}========\n{square}"),
        format!("{line}{line}"),
    ];
    assert_holds(&model("sudoku"), &files.each_ref().map(|file| (&**file, &[FOUR, FOUR][..])));
    assert_holds(&model("sudoku"), &[(&format!("1000\n0020\n\n{square}"), &["error", FOUR])]);
    let second = read_file(&model("sudoku"), "a.txt", &files[0]).remove(1).unwrap();
    assert_eq!(second.id(), "Grid 02");
}

#[test]
fn letters_count_from_ten_in_a_large_square() {
    let rest = "................\n".repeat(15);
    let (givens, first) = ("given g: square of 1..width", "ABCDEFG12345678.");
    for text in [format!("{first}\n{rest}"), format!("{first}{}", rest.replace('\n', ""))] {
        assert_means(
            givens,
            &text,
            "width = 16 and g[1, 1] = 10 and g[1, 7] = 16 and size(g) = 15",
        );
    }
    let from_zero = format!("0123456789ABCDEF\n{rest}");
    assert_refuses(&model("sudoku"), &[(&from_zero, "1:1: this 0 stands among other blanks")]);
}

#[test]
fn each_part_of_a_clue_goes_to_its_own_name() {
    let givens = "given count, way, wall: grid of (int, arrow, {\"#\"})";
    let meaning = "count[1, 1] = 3 and way[1, 1] = east and count[1, 3] = 12 and way[1, 3] = north \
        and keys(wall) = {(2, 1)} and keys(way) = {(1, 1), (1, 3), (2, 2)} and size(cells) = 5";
    assert_means(givens, "3e . ↑12\n# v x", meaning);
    assert_reads(&model_of(givens), &[("3E,,^12\n#,v,x", "3e . 12n/# s x")]);
    assert_refuses(&model_of(givens), &[("3e . 1ee\n. . .", "1:6: `1ee` is not a clue in parts")]);
    let cages = "given n, op: square of (positive, {\"+\", \"-\", \"*\"})";
    assert_means(cages, "-3 0\n2* 7.0", "n[cells] = [3, 2, 7] and op[cells] = [\"-\", \"*\"]");
    assert_refuses(&model_of(cages), &[("0+ .\n. .", "1:1: `n` must be at least 1")]);
}

#[test]
fn a_listed_word_wins_over_a_mark_or_a_delimiter() {
    let signs = model_of("given sign: grid of {\"+\", \"-\", \"|\"}");
    let forms = ["| . |\n+ - +", "|.|\n+-+", "|,,|\n+,-,+"];
    assert_reads(&signs, &forms.map(|form| (form, "| . |/+ - +")));
    assert_reads(
        &model_of("given g: grid of {\".\", \"#\"}"),
        &[(". - #\n## . .", ". - #/## . .")],
    );
}

#[test]
fn a_question_mark_is_an_island_unless_it_is_the_only_blank() {
    assert_reads(
        &model("nurikabe"),
        &[("? . 2\n. . .", "? . 2/. . ."), ("? ? 2\n? ? ?", ". . 2/. . .")],
    );
}

#[test]
fn two_grids_of_numbers_may_share_their_cells() {
    let two = "0 3 4/0 . ./0 . .//0 0 0/3 . ./4 . .";
    let forms = ["\\ 3\\ 4\\\n\\3 . .\n\\4 . .", "0\\0,3\\-,4\\0\nx\\3,,\n-\\4,,"];
    assert_reads(&model("kakuro"), &forms.map(|form| (form, two)));
    assert_holds(&model("kakuro"), &[(&format!("{0}\n\n{0}", forms[0]), &[two, two])]);
    assert_refuses(&model("kakuro"), &[("\\ 3\\ 4\\\n\\3 0 0", "2:4: `0` stands alone")]);
}

#[test]
fn a_header_may_give_the_one_param() {
    let instance =
        model("starbattle").instance("4 4 2\na a b b\na a b b\nc c d d\nc c d d").unwrap();
    assert_eq!(
        (instance.param("stars").unwrap(), instance.text().lines().count()),
        ("2".into(), 4)
    );
}

#[test]
fn a_requirement_points_at_the_clue_that_breaks_it() {
    for (name, text, expected) in [
        (
            "numberlink",
            "A . A\n. . B",
            "text:2:5: a label must stand in exactly two cells, at (2, 3)",
        ),
        ("suguru", ". . 3\n. . .\n\na a b\na a b", "text:1:5: this clue is larger than its region"),
        ("suguru", ". . .\n. . .\n\na a b b\na a b b", "text:4:7: the regions must cover"),
        ("kakuro", "\\ 3\\ 4\\\n\\3 . \\", "text:1:6: this total has no run below it, at (1, 3)"),
        ("killer", "3 .\n3 .\n\na b\na b", "text:1:1: a cage has one total at most"),
        ("starbattle", "title: a\na a b\na b b", "text:2:1: the grid must be square"),
    ] {
        let reason = reason(&model(name), text);
        assert!(reason.starts_with(expected), "{reason}");
    }
    let sorted =
        model_of("given l: list of int\nlet even(k) = k % 2 = 0\nrequire even(k) for k in l");
    assert_eq!(
        reason(&sorted, "2 5 4"),
        "text:1:3: this model requires `even(k) for k in l`, for 5"
    );
    assert_eq!(reason(&sorted, "2 4"), "");
}

#[test]
fn a_grid_that_does_not_suit_a_grid_word_is_blamed_and_not_the_model() {
    let rooms = model_of("given a, b: grid of int\nrule size(regions(b)) = size(boxes)");
    assert!(reason(&rooms, "1 1 1\n\n1 1 1 1").starts_with("text:3:1: this grid of labels is 1x4"));
    assert!(
        reason(&rooms, "\n1 1 1\n\n1 1 1").starts_with("text:2:1: only a square grid has boxes")
    );
}

#[test]
fn a_declaration_that_could_not_be_read_is_a_mistake_in_the_model() {
    for (text, cause) in [
        ("given a: grid of (int, arrow)", "this has 2 parts, for 1 name"),
        ("given a, b: grid of (int, 0..3)", "only one part can be a number"),
        ("given a, b: grid of (word, int)", "a part is a kind of number"),
        ("given a: grid of list of int", "lists can stand only in a list or in a margin"),
        ("given a: links of int", "must come directly after their grid"),
        ("given a, b: margin of int", "one margin at most"),
        ("given a: grid of 1..sum(1..9)", "this bound cannot be worked out"),
        ("given a: grid of 1..", "expected a value"),
        ("find x: 1..3\nlet y = x + 1\nrequire y > 2", "a `require` cannot depend on `x`"),
    ] {
        let error = Model::parse("m.gw", text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
