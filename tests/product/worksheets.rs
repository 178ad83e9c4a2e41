//! Editing by hand, through the library.

use std::time::Duration;

use gridwright::{Edit, Listing, Model, Options, Worksheet};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn sample(listing: &Listing) -> Worksheet {
    let model = Model::built_in(listing.name).unwrap();
    let instance = model.instances_in("sample", listing.sample.into()).next().unwrap().unwrap();
    let sheet = model.worksheet_of(&instance).unwrap();
    assert_eq!(sheet.instance().unwrap().text(), instance.text());
    sheet
}

fn sheet(model: &str, text: &str) -> Worksheet {
    Model::built_in(model).unwrap().worksheet(text).unwrap()
}

fn edit(sheet: &Worksheet, edit: Json) -> Worksheet {
    let edited = sheet.edit(&serde_json::from_value(edit.clone()).unwrap());
    edited.unwrap_or_else(|error| {
        panic!("{}: {edit}: {error}\n{}", sheet.model().name(), sheet.text())
    })
}

fn write(sheet: &Worksheet, field: usize, at: [i64; 2], text: &str) -> Worksheet {
    edit(sheet, json!({"op": "write", "field": field, "at": [at], "text": text}))
}

fn resize(sheet: &Worksheet, rows: u64, columns: u64) -> Worksheet {
    edit(sheet, json!({"op": "resize", "rows": rows, "columns": columns}))
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

/// The last view of its audit.
fn checked(sheet: &Worksheet, options: &Options) -> Json {
    let mut last = Json::Null;
    sheet.check(options, |view| last = json!(view));
    last
}

fn count(view: &Json, kind: &str) -> usize {
    list(&view["marks"]).iter().filter(|mark| mark["kind"] == kind).count()
}

#[test]
fn every_grid_type_can_be_cleared_and_entered_again() {
    let mut text_only = Vec::new();
    for listing in Model::listings() {
        let original = sample(&listing);
        let view = json!(original.view());
        if view["size"].is_null() {
            text_only.push(listing.name);
            continue;
        }
        let mut sheet = edit(&original, json!({"op": "clear"}));
        assert_ne!(sheet.text(), original.text());
        assert_eq!(list(&json!(sheet.view())["fields"]).len(), list(&view["fields"]).len());
        for field in list(&view["fields"]).iter().filter(|field| field["kind"] != "holes") {
            for site in list(&field["sites"]).iter().filter(|site| site["text"] != "") {
                let (id, at, text) = (&field["id"], [&site["at"]], &site["text"]);
                sheet = edit(&sheet, json!({"op": "write", "field": id, "at": at, "text": text}));
            }
            let label = format!("{}: ", field["name"].as_str().unwrap());
            for cells in original.text().lines().filter_map(|line| line.strip_prefix(&label)) {
                let place = |cell: &str| [1, 3].map(|at| 2 * cell[at..=at].parse::<i64>().unwrap());
                let at: Vec<_> = cells.split(' ').map(place).collect();
                sheet = edit(&sheet, json!({"op": "join", "field": field["id"], "at": at}));
            }
        }
        assert_eq!(sheet.text(), original.text(), "{}", listing.name);

        let [rows, columns] = ["rows", "columns"].map(|side| view["size"][side].as_u64().unwrap());
        let larger = resize(&original, rows + 1, columns + 1);
        assert_eq!(json!(larger.view())["size"], json!({"rows": rows + 1, "columns": columns + 1}));
        assert_eq!(resize(&larger, rows, columns).text(), original.text(), "{}", listing.name);
        assert!(!list(&json!(resize(&original, 3, 3).view())["fields"]).is_empty());
        let blank = original.model().blank_worksheet().unwrap();
        assert_eq!(json!(blank.view())["size"], json!({"rows": 6, "columns": 6}));
    }
    let others = "knapsack diet tsp atsp jobshop facility resilience sokoban stones tron";
    assert_eq!(text_only.join(" "), others);
}

#[test]
fn a_hex_board_keeps_its_places_through_holes_sizes_and_adjacencies() {
    let square = sheet("hidato", "1 . .\n. 5 .\n. . 9\n");
    let hex = edit(&square, json!({"op": "set", "name": "adjacency", "value": "hex"}));
    let staggered = "adjacency: hex\n1 . .\n . 5 .\n. . 9\n";
    assert_eq!(hex.text(), staggered);
    let holed = write(&hex, 0, [6, 2], "#");
    assert_eq!(holed.text(), "adjacency: hex\n1 . .\n . 5 .\n  . 9\n");
    assert_eq!(write(&holed, 0, [6, 2], "").text(), staggered);
    assert_eq!(resize(&hex, 4, 2).text(), "adjacency: hex\n1 .\n . 5\n. .\n . .\n");
    let back = edit(&hex, json!({"op": "set", "name": "adjacency", "value": "king"}));
    assert_eq!(back.text(), square.text());
}

#[test]
fn margins_move_with_their_sides_and_a_pair_is_typed_at_once() {
    let tents = sheet("tents", "bottom: 1 0 2\nright: 1 2\n. T .\n. . T");
    assert_eq!(resize(&tents, 3, 2).text(), "bottom: 1 0\nright: 1 2 .\n. T\n. .\n. .\n");
    let kakuro = write(&sheet("kakuro", ". . .\n\n. . ."), 0, [2, 2], "\\3");
    assert_eq!(kakuro.text(), "0 . .\n\n3 . .\n");
}

#[test]
fn givens_that_share_their_marks_are_blank_together() {
    let total = write(&sheet("kakuro", ". . .\n\n. . ."), 1, [2, 2], "3");
    assert_eq!(total.text(), "0 . .\n\n3 . .\n");
    assert_eq!(write(&total, 0, [2, 2], "").text(), ". . .\n\n. . .\n");
}

#[test]
fn a_usual_value_follows_the_size_and_a_chosen_one_stays() {
    let blank = Model::built_in("skyscrapers").unwrap().blank_worksheet().unwrap();
    let tallest = |sheet: &Worksheet| sheet.text().lines().next().unwrap().to_owned();
    assert_eq!([&blank, &resize(&blank, 4, 4)].map(tallest), ["tallest: 6", "tallest: 4"]);
    let chosen = blank.edit(&Edit::Set { name: "tallest".into(), value: "3".into() }).unwrap();
    assert_eq!(tallest(&resize(&chosen, 5, 5)), "tallest: 3");
    let model = "given k: digit\ngiven g: grid of int\nfind x: 0..1\ngenerate k = width * width";
    let unfit = Model::parse("m.gw", model).unwrap().blank_worksheet().unwrap();
    assert!(unfit.instance().is_ok() && !unfit.text().contains("36"), "{}", unfit.text());
}

#[test]
fn a_hint_marks_its_clue_in_the_margin() {
    let puzzle = sheet("nonogram", "top: 1, 0\nleft: 1");
    let view = serde_json::to_value(puzzle.hint(&[], &Options::default()).unwrap()).unwrap();
    let clues = view["fields"][0]["sites"].as_array().unwrap().iter().filter(|it| it["text"] != "");
    let marks = view["marks"].as_array().unwrap().iter().filter(|mark| mark["kind"] == "reason");
    assert!(
        marks.cartesian_product(clues).any(|(it, clue)| it["point"] == clue["point"]),
        "{view}"
    );
}

#[test]
fn an_edit_keeps_the_title_the_remarks_and_the_key() {
    let text = "Monday\nauthor: Staff\n# for the back page\n1 . . // start here\n. . 6\n[Solution]\n1 2 3\n4 5 6\n";
    let edited = write(&sheet("hidato", text), 0, [2, 4], "2");
    let heading = "title: Monday\nauthor: Staff\n// for the back page\n// start here\n";
    assert_eq!(edited.text(), format!("{heading}1 2 .\n. . 6\n[Solution]\n1 2 3\n4 5 6\n"));
    assert!(resize(&edited, 1, 3).text().contains("4 5 6"));
}

#[test]
fn an_edit_keeps_prose_as_a_comment() {
    let text = "model: hidato\ntitle: Monday\nFor the back page // maybe\n1 . .\n. . 6\n";
    let edited = write(&write(&sheet("hidato", text), 0, [2, 4], "2"), 0, [2, 6], "3");
    assert_eq!(edited.text(), "title: Monday\n// For the back page // maybe\n1 2 3\n. . 6\n");
    let signed = write(&sheet("hidato", "author: Staff\n1 . .\n. . 6\n"), 0, [2, 4], "2");
    assert_eq!(signed.text(), "author: Staff\n1 2 .\n. . 6\n");
    let brief = write(&sheet("hidato", "# ok\n1 . .\n. . 6\n"), 0, [2, 4], "2");
    assert!(brief.text().contains("// ok\n1 2 .\n"), "{}", brief.text());
    let words = write(&sheet("numberlink", "red,,red\nblue,,blue"), 0, [2, 4], "red");
    assert!(!words.text().contains("//"), "{}", words.text());
}

#[test]
fn edits_neither_lose_nor_double_a_heading() {
    for (typed, kept) in [
        ("author: Ann//Bob\n", "author: Ann//Bob\n"),
        ("author: Ann // guest\n", "author: Ann\n// guest\n"),
        ("author: Ann\nauthor: Bob\n", "author: Bob\n// author: Ann\n"),
        ("\"title: a, bee\",,\n\"author: Lee, Ann\",,\n", "title: a, bee\nauthor: Lee, Ann\n"),
        ("\"// up, on\",,\n", "// up, on\n"),
        ("\u{feff}title: Monday\n", "title: Monday\n"),
        ("title: Old\ntitle: New\n", "title: New\n// title: Old\n"),
        ("See https://x.org/a\n", "title: See https://x.org/a\n"),
        ("The \"Big One\"\n", "title: The \"Big One\"\n"),
    ] {
        let once = write(&sheet("hidato", &format!("{typed}1,,\n,,6\n")), 0, [2, 4], "2");
        assert_eq!(write(&once, 0, [2, 6], "3").text(), format!("{kept}1 2 3\n. . 6\n"));
    }
}

#[test]
fn an_edit_keeps_a_key_under_any_heading() {
    for (above, key) in
        [("", "Solution:\n1 2 3\n"), ("", "[Answer]\n1 2 3\n"), ("// no [solution] yet\n", "")]
    {
        let edited = write(&sheet("hidato", &format!("{above}1 . .\n{key}")), 0, [2, 4], "2");
        assert_eq!(edited.text(), format!("{above}1 2 .\n{key}"));
    }
}

#[test]
fn a_wrong_edit_is_refused_in_words() {
    let sudoku = sheet("sudoku", "1 . . .\n. . . .\n. . . .\n. . . .");
    let write = |field, at, text: &str| Edit::Write { field, at: vec![at], text: text.to_owned() };
    for (edit, message) in [
        (write(0, [2, 4], "5"), "`clue` must be from 1 to 4, not 5"),
        (write(0, [2, 4], "five"), "`five` is not a whole number"),
        (write(0, [i64::MAX, 4], "2"), "that place is not on the board"),
        (write(7, [2, 4], "2"), "there is no field 7"),
        (Edit::Join { field: 0, at: vec![[2, 2]] }, "that field has neither rooms nor lines"),
        (Edit::Resize { rows: 0, columns: 4 }, "a grid has at least one row and one column"),
        (
            Edit::Resize { rows: usize::MAX, columns: 4 },
            "that board has more than 10000 squares, which is the limit",
        ),
        (Edit::Set { name: "clue".into(), value: "1".into() }, "`clue` cannot be set"),
    ] {
        assert_eq!(sudoku.edit(&edit).unwrap_err().message(), message);
    }
}

#[test]
fn an_unfinished_puzzle_is_drawn_and_says_what_it_lacks() {
    let blank = Model::built_in("lits").unwrap().blank_worksheet().unwrap();
    let begun = edit(&blank, json!({"op": "join", "field": 0, "at": [[2, 2], [2, 4]]}));
    let shrunk = resize(&sheet("sudoku", "4 . . .\n. . . .\n. . . .\n. . . ."), 3, 4);
    for (sheet, message, sites) in [
        (begun, "every cell needs a room, at (1, 3)", 36),
        (shrunk, "`clue` must be from 1 to 3, but is 4 at (1, 1)", 9),
    ] {
        let view = checked(&sheet, &Options::default());
        assert_eq!([&view["verdict"]["kind"], &view["error"]["message"]], ["unfinished", message]);
        assert_eq!(list(&view["fields"][0]["sites"]).len(), sites);
    }
}

#[test]
fn each_verdict_has_its_marks_and_a_limit_is_unknown() {
    let view = |text| checked(&sheet("hidato", text), &Options::default());
    let unique = view("14 . . 7\n. 16 . 6\n. 10 1 5\n. . . .");
    assert_eq!(unique["verdict"], json!({"kind": "unique", "title": "Unique", "grade": "medium"}));
    assert_eq!(count(&unique, "spare"), 3);
    let none = view("14 . . 7\n. 16 . 6\n. . 1 9\n. . . .");
    assert_eq!((count(&none, "conflict"), count(&none, "suspect")), (4, 1));

    // The 2 is forced, and the 4 and the 5 may change places.
    let several = view("1 # # . #\n# . 3 . 6");
    let svg = several["picture"]["svg"].as_str().unwrap();
    assert_eq!((&several["verdict"]["kind"], count(&several, "open")), (&json!("several"), 2));
    assert!(svg.contains(">2</text>") && !svg.contains(">4</text>"), "{svg}");

    let hurried = Options::default().time_limit(Some(Duration::ZERO));
    let unknown = checked(&sheet("sudoku", "1 1 . .\n. . . .\n. . . .\n. . . ."), &hurried);
    assert_eq!(unknown["verdict"]["kind"], "unknown");
}

#[test]
fn several_solutions_show_what_they_share_or_with_no_board_one_of_them() {
    let view = |model, text| {
        checked(&Model::parse("m", model).unwrap().worksheet(text).unwrap(), &Options::default())
    };
    let plain = view("find x, y: 1..2\nrule x = 2", "");
    assert_eq!(plain["notes"], json!(["one of them is shown", "forced already: x = 2"]));
    assert!(plain["picture"]["svg"].as_str().unwrap().contains(">y = "));

    let model = "given clue: grid of int
find n: cells -> 1..2 -> 1..2
rule n[c][k] = 2 for c in cells, k in 1..2 if c not in clue or k = 1
show clue, n[c][1] + n[c][2] for c in cells";
    let nested = view(model, "7 . .");
    assert_eq!(
        (&nested["notes"][0], count(&nested, "open")),
        (&json!("5 values forced, and 1 open"), 1)
    );
    assert_eq!(nested["picture"]["svg"].as_str().unwrap().matches("</text></g>").count(), 2);
}

#[test]
fn hints_lead_to_the_end_of_a_puzzle() {
    for (model, text, count) in
        [("hidato", "6 . 9\n. 2 8\n1 . .", 4), ("sudoku", "1 . . .\n. . 3 .\n. 4 . .\n. . . 2", 12)]
    {
        let (sheet, mut written, mut hints) = (sheet(model, text), Vec::new(), 0);
        while let view = json!(sheet.hint(&written, &Options::default()).unwrap())
            && view["verdict"]["kind"] == "hint"
            && hints <= count
        {
            written = serde_json::from_value(view["written"].clone()).unwrap();
            hints += 1;
            assert_eq!(
                view["picture"]["svg"].as_str().unwrap().matches("</text></g>").count(),
                hints
            );
        }
        assert_eq!(hints, count);
    }
}
