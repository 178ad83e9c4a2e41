//! Puzz.link addresses, and the game ids of Simon Tatham's collection.

use std::fs;

use gridwright::{Model, Options};
use serde_json::json;

use crate::command::{ROOT, run};

/// The addresses are as pzprjs writes these puzzles.
const ADDRESSES: [(&str, &str, &str); 6] = [
    ("slitherlink", "2 3 .\n3 . 0\n. 0 .", "slither/3/3/2885a"),
    ("akari", ". # .\n. . 2", "akari/3/2/g.ic"),
    ("masyu", "w . b\n. b .", "masyu/3/2/b6"),
    ("araf", "16 . .\n. . 3", "araf/3/2/-10j3"),
    ("kakuro", "\\ 4\\ 6\\\n\\3 . .\n\\7 . .", "kakuro/2/2/n4637"),
    ("nonogram", "top: 1 1, 0, 3\nleft: 1 1, 1, 1 1", "nonogram/3/3/11h3g111g11"),
];

#[test]
fn an_address_is_the_puzzle_that_it_stands_for() {
    for (name, text, body) in ADDRESSES {
        let (model, address) =
            (Model::built_in(name).unwrap(), format!("https://puzz.link/p?{body}"));
        let instance = model.instance(text).unwrap();
        assert_eq!(model.address(&instance).unwrap(), address);
        assert_eq!(model.instance(&address).unwrap().text(), instance.text());
    }
}

#[test]
fn every_sample_that_has_an_address_comes_back_from_it() {
    let mut count = 0;
    for file in fs::read_dir(format!("{ROOT}/examples/library")).unwrap() {
        let path = file.unwrap().path();
        let model = Model::built_in(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        let instance = model.instances(&path).next().unwrap().unwrap();
        let Ok(address) = model.address(&instance) else { continue };
        let again = model.instance(&address).unwrap();
        let answer = |instance| json!(model.solve(instance, &Options::default()).solution());
        assert_eq!(answer(&again), answer(&instance), "{address}");
        assert_eq!(model.address(&again).unwrap(), address);
        count += 1;
    }
    assert!(count > 36, "{count}");
}

#[test]
fn an_address_names_its_model_and_may_have_a_title_and_a_key() {
    let address = "https://puzz.link/p?slither/3/3/2885a";
    let file = format!(
        "title: Monday\n{address}\n[Solution]\nx x -\nx - -\n- - -\n\n{address}\n{address}"
    );
    let checked = run("check - --format jsonl", &file);
    assert_eq!(checked.column("model"), json!(["slitherlink", "slitherlink", "slitherlink"]));
    assert_eq!(
        (&checked.column("id")[0], checked.column("key")),
        (&json!("Monday"), json!(["matches", null, null]))
    );
    assert_eq!(run("export - --to url", &file).out, format!("{address}\n").repeat(3));
    let line = json!({"text": address}).to_string();
    assert_eq!(run("solve - --format jsonl", &line).column("status"), json!(["solved"]));
    assert!(run("solve - --model akari", address).err.contains("is for the model `slitherlink`"));
    assert_eq!(
        run("solve - --format jsonl", "model: akari\n0 # .").column("model"),
        json!(["akari"])
    );
    let sourced = run("solve - --format jsonl --model hidato", &format!("{address}\n1 . 3"));
    assert_eq!(sourced.column("id"), json!([address]));
}

#[test]
fn what_cannot_be_exchanged_says_why() {
    for (name, text, cause) in [
        ("slitherlink", "https://puzz.link/p?slither/3/3/288", "it ends before its grid is full"),
        ("slitherlink", "https://puzz.link/p?slither/3/3/2885a1", "it has more in it"),
        (
            "slitherlink",
            "https://puzz.link/p?slither/3/3/28!5a",
            "1:35: this address cannot be read: `!`",
        ),
        ("slitherlink", "https://puzz.link/p?slither/f/3/3/2885a", "a variant of the rules"),
        ("slitherlink", "https://puzz.link/p?slither/99999/99999/a", "1 to 250000 squares"),
        ("slitherlink", "https://puzz.link/p?tapa/2/2/j", "no built-in model has the rules"),
        ("shikaku", "https://puzz.link/p?shikaku/2/1/.g", "a clue `?`"),
        ("slitherlink", "4x4t1:0a12", "its options `t1` are for other rules"),
        ("sudoku", "2x2:f4", "fewer than the 16"),
        ("sudoku", "3x3#123456789012345", "a random seed"),
    ] {
        let error = Model::built_in(name).unwrap().instance(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (name, text, cause) in [
        ("hidato", "1 . 3", "puzz.link has no type"),
        ("masyu", "w # b\n. . .", "no way to write"),
        ("lits", "a b a\nb b b", "a room in several pieces"),
        ("tents", "top: 1 0\nright: 1 0\n. T\n. .", "no place for some of `count`"),
    ] {
        let exported = run(&format!("export - --to url --model {name}"), text);
        assert!(exported.status == 2 && exported.err.contains(cause), "{exported:?}");
    }
}

/// Each game made its own id, so each has exactly one solution.
#[test]
fn a_game_id_is_read_by_the_model_of_its_game() {
    for (name, id) in [
        ("akari", "5x5:b0g0a2aBg1b"),
        ("binairo", "6x6:ADaCACDcbBAak"),
        ("binairo", "6x6u:CeEEADcbBg"),
        ("consecutive", "4a:0,0RD,0DL,0,4,0UR,0UL,0,0D,0,0,0D,0U,0,0,0U,"),
        ("dominosa", "3:11321222213100030033"),
        ("fillomino", "5x4:b522b1d4b2a344"),
        ("futoshiki", "4:0,0D,0,2,0,0L,0L,0L,0R,0,0,0,0,0,0,0U,"),
        ("galaxies", "5x4:bgpegte"),
        ("hashi", "7x7m2:3e3h2m5d62g3a4b4"),
        ("hitori", "5x5:2321314232553435542421454"),
        ("jigsaw", "5j:1c5a3k1a2c3,_d__aaaabcaaba_b_c"),
        ("kenken", "5:_a__a__a3b_ba_7b__a_3,s1s1d2m20a6d2s1a6m40s1m5a7"),
        ("killer", "2x2k:p,aaaa_aaa_____aa_,6a4a6_7a6b6a5c"),
        ("kuromasu", "5x4:3a4e6b5e5a5"),
        ("magnets", "6x5:.....2,2..3.,11...2,2..2.,TLRTLRBLRBTTTTLRBBBBTTTTLRBBBB"),
        ("masyu", "6x6:cBdBaWeWaWgWWaWf"),
        ("mosaic", "4x5:b6b7c5a2d01a1"),
        ("nonogram", "6x5:3/3/4/3/1/1/2/2/4/3/3.1"),
        ("shikaku", "6x5:b4a2a3d3b4a2c2_3a2d5a"),
        ("skyscrapers", "5://1////2/3/2////2/2////3//,t3d"),
        ("slant", "5x4:c1c1a2a211b2a0c4c0c"),
        ("slitherlink", "5x4t0:3b20d2a3c3a3a3"),
        ("sudoku", "2x3:c3_5_1_3b6f6b6f1b2_2_5_4c"),
        ("tents", "5x6:de_fd_e,1,1,1,0,3,0,2,0,2,1,1"),
    ] {
        let model = Model::built_in(name).unwrap();
        let record = model.solve(&model.instance(id).unwrap(), &Options::default().unique(true));
        assert_eq!(record.unique(), Some(true), "{name} {id}");
    }
}

#[test]
fn a_border_within_a_room_counts_or_is_refused() {
    let norinori = Model::built_in("norinori").unwrap();
    assert!(norinori.instance("https://puzz.link/p?norinori/2/2/00").is_ok());
    let error = norinori.instance("https://puzz.link/p?norinori/2/2/g0").unwrap_err();
    assert!(error.to_string().contains("a border within a room"), "{error}");

    // Of the eight tetrominoes in two rows of three, four have both of the first two cells.
    // With two borders across it, a row of three cannot stay white.
    for (name, address, count) in [
        ("lits", "lits/3/2/00", 8),
        ("lits", "lits/3/2/g0", 4),
        ("heyawake", "heyawake/3/2/00g", 11),
        ("heyawake", "heyawake/3/2/o0g", 6),
    ] {
        let address = format!("https://puzz.link/p?{address}");
        let model = Model::built_in(name).unwrap();
        let puzzle = model.instance(&address).unwrap();
        let counted = model.solve(&puzzle, &Options::default().solutions(100));
        assert_eq!(counted.count(), Some(count), "{address}");
        let written = run(&format!("export --to url --model {name} -"), puzzle.text());
        assert_eq!(written.out.trim(), address);
    }
}
