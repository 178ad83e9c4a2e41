//! Files as other programs and collections keep them, and lines that name a model.

use gridwright::Model;

use crate::{assert_holds, assert_reads, assert_refuses, briefs, model, read_file};

/// A full Sudoku, and a puzzle made from it.
fn sudoku() -> (String, String) {
    let key: String = (0..81).map(|at| ((at / 9 * 3 + at / 27 + at) % 9 + 1).to_string()).collect();
    (key.replace(['2', '5'], "0"), key)
}

#[test]
fn a_sudoku_may_share_its_line() {
    let (model, (puzzle, key)) = (model("sudoku"), sudoku());
    let clean = model.instance(&puzzle).unwrap();
    for (heading, line, id) in [
        ("Mondays,\n,\npuzzle,key\n", format!("{puzzle},{key}\n,\n,"), "a#2"),
        ("quizzes,solutions\n", format!("{puzzle},{key}"), "a#2"),
        ("\"solution\";\"puzzle\"\n", format!("\"{key}\";\"{puzzle}\""), "a#2"),
        ("id,puzzle,solution,clues,difficulty\n", format!("17,{puzzle},{key},63,2.2"), "17"),
        ("", format!("00ab12cd34e0 {puzzle}  2.0"), "00ab12cd34e0"),
        ("", format!("{puzzle}:1:{key}"), "a#2"),
        ("", format!("{puzzle} # rated 11.9"), "a#2"),
    ] {
        let read = read_file(&model, "a", format!("{heading}{line}\n{line}\n"));
        let read: Vec<_> = read.into_iter().map(Result::unwrap).collect();
        assert!(read.len() == 2 && read.iter().all(|it| it.text() == clean.text()), "{line}");
        assert_eq!(read[1].id(), id);
    }
    let misprinted = format!("17,{},{key}", puzzle.replacen('0', "%", 1));
    assert_refuses(&model, &[(&misprinted, "1:5: `%`"), (&format!("{puzzle} {puzzle}"), "1:1: ")]);
}

#[test]
fn an_sdk_file_is_read_without_its_header_and_its_state() {
    let (model, (puzzle, key)) = (model("sudoku"), sudoku());
    let rows =
        |cells: &str| (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect::<String>();
    for text in [
        format!("#AAnn Setter\n#B01-02-2024\n#N12\n{}", rows(&puzzle)),
        format!("#B2024\n{}", rows(&puzzle)),
        format!("[Puzzle]\n{}\n[State]\n{}", rows(&puzzle), rows(&key)),
    ] {
        assert_eq!(model.instance(&text).unwrap().text(), model.instance(&puzzle).unwrap().text());
    }
}

#[test]
fn a_line_that_names_another_model_is_never_ignored() {
    let book =
        "model: Hidato\n1 . 3\n\nmodel: sudoku\n1 2\n2 .\n\n2 .\n. .\n\nmodel: hidato\n3 . 1";
    assert_holds(&model("hidato"), &[(book, &["1 . 3", "error", "error", "3 . 1"])]);
    let cause = "1:1: this puzzle is for the model `akari`";
    for (name, text) in [
        ("hidato", "1 . 3"),
        ("knapsack", "10\ntent 5 9"),
        ("resilience", "4/10"),
        ("sokoban", "#####\n#@$.#\n#####"),
    ] {
        assert_refuses(&model(name), &[(&format!("model: akari\n{text}"), cause)]);
        let named = model(name).instance(&format!("model: {name}\n{text}")).unwrap();
        assert_eq!(named.text(), model(name).instance(text).unwrap().text());
    }
    assert_refuses(&model("sokoban"), &[("; 1\nmodel: akari\n#####\n#@$.#\n#####", "2:1: this")]);
    let own =
        |givens: &str| Model::parse("rules/mine.gw", &format!("{givens}\nfind x: 0..1")).unwrap();
    assert_reads(&own("given n: int"), &[("model: mine\n3", "3")]);
    assert_reads(&own("given model: word"), &[("model: T", "T")]);
}

#[test]
fn two_grids_on_one_sheet_are_not_read_as_one() {
    let (hidato, parted) = (model("hidato"), "1:1: an empty row here may be blank cells");
    assert_refuses(
        &hidato,
        &[
            ("1,,\n,5,\n,,8\n,,\n1,,\n,5,\n,,8", parted),
            ("1,,,\n,5,,\n,,,12\n,,,\n1,,,\n,5,,\n,,,12", parted),
            ("1,,,\n,5,,\n,,,12\n,,,\n,,,", parted),
            ("1,,,,1,,\n,5,,,,5,\n,,9,,,,9", "1:1: an empty column here"),
        ],
    );
    assert_refuses(&model("slitherlink"), &[("1,,\n,2,\n,,3\n,,\n1,,\n,2,\n,,3", parted)]);
    let one = "1 . ./. 5 ./. . 9/. . ./14 . ./. . ./. . 21";
    assert_reads(&hidato, &[("1,,\n,5,\n,,9\n,,\n14,,\n,,\n,,21", one)]);
}

#[test]
fn a_size_that_cannot_be_is_no_title() {
    let cause = "1:1: a grid has 1 to 4000000 squares";
    assert_refuses(
        &model("hidato"),
        &[("Q,CA,999999999,999999999\n1,?", cause), ("Q,C,0,2\n1,?", cause)],
    );
}

#[test]
fn legacy_text_keeps_its_letters() {
    let hidato = model("hidato");
    let titles = [
        "Niño",
        "Größe",
        "Æble på én ø",
        "Crème brûlée",
        "São João",
        "£5 prize",
        "Nº 3",
        "À côté",
        "Più difficile",
        "Ärger",
        "20° – “hard”",
        "År",
        "L’été",
        "½ time",
        "Þórður",
        "È",
    ];
    for title in titles {
        let text = format!("title: {title}\n2×3\n1 · ·\n… – 6\n");
        let read = read_file(&hidato, "a", encoding_rs::WINDOWS_1252.encode(&text).0);
        assert_eq!(read[0].as_ref().unwrap().id(), title);
    }
    let russian = "title: Воскресная головоломка для начинающих\n1 . 3\n\n";
    let joined = [&encoding_rs::WINDOWS_1251.encode(russian).0, russian.as_bytes()].concat();
    let read = read_file(&hidato, "a", joined);
    assert_eq!(briefs(&hidato, &read), ["1 . 3", "1 . 3"]);
    assert_eq!(read[0].as_ref().unwrap().id(), read[1].as_ref().unwrap().id());
}

#[test]
fn a_collection_of_levels_is_in_the_encoding_that_it_declares() {
    let text = "<?xml version=\"1.0\" encoding=\"ISO-8859-2\"?>\n<SokobanLevels><Level Id=\"Łoś\">\n\
                <L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    for bytes in [&*encoding_rs::ISO_8859_2.encode(text).0, text.as_bytes()] {
        assert_eq!(read_file(&model("sokoban"), "a.slc", bytes)[0].as_ref().unwrap().id(), "Łoś");
    }
}

#[test]
fn minus_one_is_the_blank_where_only_that_fits_the_largest_clue() {
    let hidato = model("hidato");
    assert_reads(
        &hidato,
        &[
            ("1 -1 0\n-1 -1 5", "1 . #/. . 5"),
            ("1 0 -1\n0 0 5", "1 . #/. . 5"),
            ("1 -1 0\n0 -1 4", "1 # ./. # 4"),
            ("1 -1 0\n-1 -1 4", "1 # ./# # 4"),
        ],
    );
    assert_reads(
        &hidato.hole("0"),
        &[("1 -1 0\n-1 -1 4", "1 . #/. . 4"), ("1 -1 0\n. . 4", "1 # #/. . 4")],
    );
}

#[test]
fn a_comment_above_a_grid_of_words_is_no_puzzle() {
    let text = "# Set for the weekend\n# by the setter\n\n2 2\nAA\nBB";
    assert_holds(&model("numberlink"), &[(text, &["A A/B B"])]);
}
