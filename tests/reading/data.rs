//! Instances from values, and their clean text.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::{brief, model, model_of, read_file};

#[test]
fn a_json_line_may_have_data_in_place_of_text() {
    let lines = [
        json!({"data": {"clue": [[1, null, "#"], [null, 4, 5]]}}),
        json!({"data": {"clue": [[1, 2], [3]]}}),
        json!({"data": {"clues": []}}),
        json!({"data": {"clue": [[1, 2.5]]}}),
    ];
    let read = read_file(&model("hidato"), "a.jsonl", lines.map(|it| it.to_string()).join("\n"));
    assert_eq!(read[0].as_ref().unwrap().text(), "1 . #\n. 4 5\n");
    let causes = ["2, data: `clue` needs rows of one length", "did you mean `clue`?", "not `2.5`"];
    for (read, cause) in read[1..].iter().zip(causes) {
        assert!(read.as_ref().unwrap_err().to_string().contains(cause), "{read:?}");
    }
}

#[test]
fn values_are_written_as_in_solutions() {
    for (givens, data, expected) in [
        (
            "given most: int\ngiven items: table of name, weight",
            json!({"most": 9, "items": [{"name": "big tent", "weight": 7}, ["rope", 1]]}),
            "9//name, weight/\"big tent\", 7/rope, 1",
        ),
        (
            "given m: margin of list of int",
            json!({"m": [[[0, 1], [1, 1]], [[0, 2], []], [[1, 0], [2]]]}),
            "top: 1 1, 0/left: 2",
        ),
        (
            "given n, way: grid of (int, arrow)\ngiven dot: links of {\"o\"}",
            json!({"n": [[3, null, 1]], "way": [[[0, 1], null, "w"]], "dot": [[[[1, 2], [1, 3]], "o"]]}),
            "3e . o 1w",
        ),
    ] {
        let model = model_of(givens);
        assert_eq!(brief(&model, &model.instance_of(&data).unwrap()), expected);
    }
    let refusal = |name, data: Json| model(name).instance_of(&data).unwrap_err().to_string();
    assert!(refusal("sudoku", json!({"clue": [[1, 2]]})).contains("must be square"));
    assert!(refusal("sudoku", json!({"clue": [[1, 3], [0, 0]]})).contains("is 3 at (1, 2)"));
    assert!(refusal("knapsack", json!({"capacity": 1})).contains("has no `items`"));
    assert!(refusal("sokoban", json!({"map": [["@"]]})).contains("as text"));
    let ragged = json!({"columns": ["a", "b"], "index": ["b", "a"], "data": [[1, 2], [3]]});
    assert!(refusal("atsp", json!({"distance": ragged})).contains("for each label"));
}

fn rows(rng: &mut Rng, height: usize, width: usize, entries: &[Json]) -> Json {
    let blanks = rng.usize(..3 * entries.len());
    let mut entry =
        || entries.get(rng.usize(..entries.len() + blanks)).cloned().unwrap_or_default();
    (0..height).map(|_| (0..width).map(|_| entry()).collect::<Json>()).collect()
}

/// Some of the links of a square, or of its inner corners.
fn gaps(rng: &mut Rng, side: usize, marks: &[Json], are_links: bool) -> Json {
    let cells = itertools::iproduct!(1..=side, 1..=side);
    let keys = cells.flat_map(|(row, column)| match are_links {
        true => [
            (column > 1).then(|| json!([[row, column - 1], [row, column]])),
            (row > 1).then(|| json!([[row - 1, column], [row, column]])),
        ],
        false => [(row > 1 && column > 1).then(|| json!([row, column])), None],
    });
    let odds = marks.len() * rng.usize(1..6);
    keys.flatten().filter_map(|key| Some(json!([key, marks.get(rng.usize(..odds))?]))).collect()
}

fn random_instances(rng: &mut Rng) -> Vec<(&'static str, Json)> {
    let (height, width) = (rng.usize(1..6), rng.usize(1..6));
    let (numbers, ones) = ([json!(0), json!(2), json!(13)], [json!(1)]);
    let signs = [json!("+"), json!("-"), json!("|")];
    let lists = [json!([]), json!([2]), json!([1, 10])];
    let mut sides = |entries: &[Json]| {
        let mut side = |length| rows(rng, 1, length, entries)[0].take();
        json!({"top": side(width), "left": side(height), "right": side(height)})
    };
    let (margin, runs) = (sides(&numbers), sides(&lists));
    vec![
        ("given m: margin of list of int", json!({"m": runs})),
        (
            "given g: grid of {\"+\", \"-\", \"|\"}\ngiven m: margin of int\ngiven l: list of list of int",
            json!({"g": rows(rng, height, width, &signs), "m": margin, "l": lists[..rng.usize(..4)]}),
        ),
        (
            "given n, op, way: grid of (0..20, {\"+\", \"-\", \"|\"}, arrow)",
            json!({"n": rows(rng, height, width, &numbers), "op": rows(rng, height, width, &signs),
                "way": rows(rng, height, width, &[json!("n"), json!("w")])}),
        ),
        (
            "given g: square of 1..width\ngiven l: links of {\"+\", \"-\", \"|\"}\ngiven c: corners of int",
            json!({"g": rows(rng, width, width, &ones), "l": gaps(rng, width, &signs, true),
                "c": gaps(rng, width, &numbers, false)}),
        ),
        (
            "given g: grid of int\ngiven l: links of int",
            json!({"g": rows(rng, width, width, &numbers), "l": gaps(rng, width, &numbers, true)}),
        ),
        ("given c: corners of 0..20", json!({"c": rows(rng, height + 1, width + 1, &numbers)})),
        (
            "given p: points of {\"+\", \"-\", \"|\"}",
            json!({"p": rows(rng, 2 * height - 1, 2 * width - 1, &signs)}),
        ),
    ]
}

#[test]
fn the_clean_text_of_every_shape_reads_back_and_a_slip_in_it_never_panics() {
    let mut rng = Rng::with_seed(12);
    let models: Vec<_> =
        random_instances(&mut rng).iter().map(|(givens, _)| model_of(givens)).collect();
    for _ in 0..150 {
        for (model, (givens, data)) in models.iter().zip(random_instances(&mut rng)) {
            let text = model.instance_of(&data).unwrap().text().to_owned();
            let again = model.instance(&text).map(|instance| instance.text().to_owned());
            assert_eq!(again, Ok(text.clone()), "{givens}\n{text}");

            let mut slipped = text.into_bytes();
            for _ in 0..2 {
                let at = rng.usize(..slipped.len());
                slipped[at] = *rng.choice(b" \n\t,.#|-+:[]\"x07").unwrap();
            }
            let slipped = String::from_utf8(slipped).unwrap();
            if let Ok(read) = model.instance(&slipped) {
                let again = model.instance(read.text()).map(|instance| instance.text().to_owned());
                assert_eq!(again.as_deref(), Ok(read.text()), "{givens}\n{slipped}");
            }
        }
    }
}
