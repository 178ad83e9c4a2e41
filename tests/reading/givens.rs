//! The other kinds of `given`: grids of integers, digits, words and characters, tables and singles.

use crate::{assert_holds, assert_reads, assert_refuses, model, model_of};

#[test]
fn integers_are_never_guessed_to_be_holes() {
    let model = model("hitori");
    assert_reads(
        &model,
        &[("0 -1 .\n_ x 7.0", "0 -1 ./. # 7"), ("  1 . .\n. . .\n. . 9", "1 . ./. . ./. . 9")],
    );
    assert_refuses(&model, &[("  1\n. . .\n. . .", "1:3: this row has 1 cell")]);
}

#[test]
fn digits_need_no_separator() {
    let model = model_of("given toll: grid of digit");
    assert_reads(&model, &[("241\n305", "2 4 1/3 0 5"), ("21\n11\n11", "2 1/1 1/1 1")]);
    assert_holds(&model, &[("241\n\n305", &["2 4 1", "3 0 5"])]);
    assert_refuses(&model, &[("1 23\n4 5", "1:3: `23` is not a digit")]);
}

#[test]
fn characters_are_taken_as_they_stand() {
    let read = model_of("given map: grid of char").instance("title: a\n ###\n#@.1#\n##").unwrap();
    assert_eq!(read.text(), " ### \n#@.1#\n##   \n");
}

#[test]
fn a_zero_byte_is_no_character_and_no_word() {
    for shape in ["grid of char", "grid of word", "table of name", "word"] {
        let model = model_of(&format!("given g: {shape}"));
        assert_refuses(&model, &[("title: a\nb\0", "2:2: this zero byte is not text")]);
    }
}

#[test]
fn a_set_of_words_refuses_others() {
    let masyu = model("masyu");
    assert_reads(&masyu, &[("W . b\n- # .", "w . b/. # ."), ("wb\n..", "w b/. .")]);
    assert_refuses(&masyu, &[("w . q", "1:5: `q` is not `w`, `b`")]);
}

#[test]
fn signs_may_be_words() {
    let words = model_of("given sign: grid of word");
    assert_reads(
        &words,
        &[("+ - +\nx * 0", "+ . +/x * 0"), ("# AA BB\nAA AA BB", "# AA BB/AA AA BB")],
    );
    assert_refuses(&words, &[("a,b c\nd,e", "1:3: `b c` is not one word")]);
}

#[test]
fn one_long_word_does_not_widen_every_square() {
    let words = model_of("given sign: grid of word");
    let clean = "abcdefghijklmnopqrst        a\n       b        c\n";
    for text in ["abcdefghijklmnopqrst a\nb c", clean] {
        assert_eq!(words.instance(text).unwrap().text(), clean);
    }
}

#[test]
fn a_header_covers_both_grids() {
    let both = "3 ./. 3//a b/a b";
    assert_reads(
        &model("killer"),
        &[
            ("3 .\n. 3\n\nab\nab", both),
            ("2x2\n3 .\n. 3\na b\na b", both),
            ("2 2\n3,\n,3\n,\na,b\na,b", both),
            ("3 .\n. 3\n\n2 2\n1 1", "3 ./. 3//2 2/1 1"),
        ],
    );
    assert_reads(
        &model("kakuro"),
        &[("2 3\n0 3 4\n0 . .\n\n2 3\n0 0 0\n7 . .", "0 3 4/0 . .//0 0 0/7 . .")],
    );
}

#[test]
fn a_bad_grid_leaves_the_next_instance_in_step() {
    let next = "3 .\n. 3\n\na b\na b";
    for bad in ["3 z\n. 3\n\na b\na b", "2x2\n3 .\n. 3\n. .\n\na b\na b", "3 .\n. 3\n\ntitle: b"] {
        let file = format!("{bad}\n\n{next}");
        assert_holds(&model("killer"), &[(&file, &["error", "3 ./. 3//a b/a b"])]);
    }
}

#[test]
fn a_number_and_a_table() {
    let knapsack = model("knapsack");
    let texts = [
        "10\ntent 5 9",
        "capacity: 10\n\nValue;Name;Weight;Note\n9;tent;5;old",
        "capacity,10,\n,,\nname,weight,value\ntent,5,9\n,,",
        "# the bag\ncapacity 10\n# the items\nitem weight value\ntent 5 9",
        "10\n\n| name | weight | value |\n|---|---|---|\n| tent | 5 | 9 |",
    ];
    assert_reads(&knapsack, &texts.map(|text| (text, "10//name, weight, value/tent, 5, 9")));
    assert_refuses(
        &knapsack,
        &[
            ("10 kg\ntent 5 9", "1:4: `capacity` is one value"),
            ("10\nbig tent 5 9", "2:1: this row has 4 fields, not 3"),
            ("10\ntent 5.5 9", "2:6: `weight` must be a whole number"),
            ("10\ntent 5 9\nrope 1 2\nTotal 6 11", "4:1: this line adds up the others"),
            ("10", "1:1: the puzzle ends here, but `items` is still to come"),
        ],
    );
}

#[test]
fn single_values_may_share_a_line() {
    assert_reads(&model_of("given a, b: int"), &[("3 4", "3//4"), ("a = 3\nb = 4", "3//4")]);
}

#[test]
fn a_line_of_totals_is_no_row() {
    let knapsack = model("knapsack");
    let items = "10\na,1,4\nb,2,5\n";
    for last in ["Grand Total,3,9", "Summe:,3,9", ",3,9", "c,1,1\nd,1,1\neverything,5,11"] {
        let error = knapsack.instance(&format!("{items}{last}")).unwrap_err();
        assert!(error.to_string().contains("this line adds up the others"), "{last}");
    }
    for last in ["c,3,9", "dim sum,4,7"] {
        assert!(knapsack.instance(&format!("{items}{last}")).is_ok(), "{last}");
    }
}

#[test]
fn a_name_stays_as_it_is_typed() {
    let heading = "10//name, weight, value";
    assert_reads(
        &model("knapsack"),
        &[
            ("10\n007,1,4\n1.0,2.0,5", &format!("{heading}/007, 1, 4/\"1.0\", 2, 5")),
            ("10\n\"a // b\",1,4 // \"c\"", &format!("{heading}/\"a // b\", 1, 4")),
            ("10\n\"// a\",1,4\n\"// b, c\",,", &format!("{heading}/\"// a\", 1, 4")),
        ],
    );
    let graph =
        model_of("given arc: table of a, b\nlet ends = {e.a for e in arc} + {e.b for e in arc}");
    assert_reads(&graph, &[("1.0,2\n2.0,01", "a, b/1, 2/2, 1")]);
}
