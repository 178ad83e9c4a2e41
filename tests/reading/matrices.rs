//! Matrices: their labels, their triangles, and the travelling salesman's two halves.

use gridwright::{Options, Status};

use crate::{assert_reads, assert_refuses, model, model_of};

const PLAIN: &str = "0 12 29/12 0 19/29 19 0";
const NAMED: &str = ", Ash, Elm, Fir/Ash, 0, 12, 29/Elm, 12, 0, 19/Fir, 29, 19, 0";

#[test]
fn labels_are_kept_apart_from_the_entries() {
    let model = model_of("given d: matrix of int");
    let numbered = ", 0, 1, 2/0, 0, 12, 29/1, 12, 0, 19/2, 29, 19, 0";
    let cases = [
        ("0 12 29\n12 0 19\n29 19 0", PLAIN),
        ("Three towns here\n3\n0 12 29\n12 0 19\n29 19 0", PLAIN),
        (",,,,\n,0,12,29,\n,12,0,19,\n,29,19,0,\n,,,,", PLAIN),
        ("0,12,29,\n12,0,19,\n29,19,0,", PLAIN),
        (",12,29\n12,,19\n29,19,", ". 12 29/12 . 19/29 19 ."),
        ("x 12 inf\n12 - 19\n29 19 #", ". 12 ./12 . 19/29 19 ."),
        (",0,1,2\n0,0,12,29\n1,12,0,19\n2,29,19,0", numbered),
        ("    0   1   2\n0   0  12  29\n1  12   0  19\n2  29  19   0", numbered),
        (",Ash,Elm,Fir\nAsh,0,12,29\nElm,12,0,19\nFir,29,19,0", NAMED),
        ("3x3\n,Ash,Elm,Fir\nAsh,0,12,29\nElm,12,0,19\nFir,29,19,0", NAMED),
        ("Roads;;;\n;;;\nkm;Ash;Elm;Fir\nAsh;0;12;29\nElm;12;0;19\nFir;29;19;0", NAMED),
        ("\tAsh\tElm\tFir\nAsh\t0\t12\t29\nElm\t12\t0\t19\nFir\t29\t19\t0", NAMED),
        ("Ash Elm Fir\nAsh 0 12 29\nElm 12 0 19\nFir 29 19 0", NAMED),
        (",Fir,Ash,Elm\nAsh,29,0,12\nElm,19,12,0\nFir,0,29,19", NAMED),
        (
            "| | Ash | Elm | Fir |\n|---|---|---|---|\n| Ash | 0 | 12 | 29 |\n| Elm | 12 | 0 | 19 |\n\
             | Fir | 29 | 19 | 0 |",
            NAMED,
        ),
        ("Ash,Elm\n0,12\n12,0", "Ash, Elm/0, 12/12, 0"),
        ("Ash 0 12 29\nElm 12 0 19", "Ash, 0, 12, 29/Elm, 12, 0, 19"),
        (",\"Ely, Cambs\",007\nMill,1,2", ", \"Ely, Cambs\", 007/Mill, 1, 2"),
        ("2x3\n0,1,2\n4,5,6", "0, 1, 2/4, 5, 6"),
        ("1x3\n0,1,2\n4,5,6", "0, 1, 2/4, 5, 6"),
    ];
    assert_reads(&model, &cases);
    for (text, _) in cases {
        let clean = model.instance(text).unwrap().text().to_owned();
        assert_eq!(model.instance(&clean).unwrap().text(), clean);
    }
    assert_refuses(
        &model,
        &[
            ("0,1,2\n0,12,29\n12,0,19\n29,19,0", "1:1: the first row or column of this matrix"),
            (",2023,2024\n101,5,6\n102,7,8", "1:1: the first row or column of this matrix"),
            ("0,l2,29\n12,0,19\n29,19,0", "1:3: `l2` is not a number"),
            (",Ash,Elm,Fir\nAsh,0,12,29\nElm,12,0\nFir,29,19,0", "3:1: this row has 2 cells"),
            (",Ash,Elm\nAsh,0,1.5\nElm,1.5,0", "2:7: `1.5` is not a number"),
        ],
    );
}

#[test]
fn a_triangle_leaves_the_other_half_blank() {
    let model = model_of("given d: matrix of int");
    let atlas = ", Ash, Elm, Fir/Ash, ., ., ./Elm, 12, ., ./Fir, 29, 19, .";
    assert_reads(
        &model,
        &[
            ("0\n12 0\n29 19 0", "0 . ./12 0 ./29 19 0"),
            ("0 12 29\n   0 19\n      0", "0 12 29/. 0 19/. . 0"),
            ("3x3\n12\n29 19", ". . ./12 . ./29 19 ."),
            (",,\n12,,\n29,19,", ". . ./12 . ./29 19 ."),
            (",\n12,\n29,19", ". . ./12 . ./29 19 ."),
            (",12,29\n,,19", ". 12 29/. . 19/. . ."),
            (",Ash,Elm,Fir\nAsh,,,\nElm,12,,\nFir,29,19,", atlas),
            (",Ash,Elm\nElm,12,\nFir,29,19", atlas),
        ],
    );
    assert_refuses(&model, &[("12\n29 19\n22 3 21", "1:1: this triangle may or may not include")]);
}

#[test]
fn a_tour_mirrors_a_half_that_is_left_out_and_refuses_halves_that_differ() {
    let tsp = model("tsp");
    let solve = |text| tsp.solve(&tsp.instance(text).unwrap(), &Options::default());
    for text in [
        "0 12 29 22\n12 0 19 3\n29 19 0 21\n22 3 21 0",
        "0 12 29 22\n0 0 19 3\n0 0 0 21\n0 0 0 0",
        "0 0 0 0\n12 0 0 0\n29 19 0 0\n22 3 21 0",
        "0\n12 0\n29 19 0\n22 3 21 0",
    ] {
        assert_eq!(solve(text).objective(), Some(65), "{text}");
    }
    for text in ["0 1 5\n9 0 1\n5 1 0", "0 1 5\n. 0 1\n5 1 0", "0 1 5\n1 0 1"] {
        assert_eq!(solve(text).status(), Status::Error, "{text}");
    }
}
