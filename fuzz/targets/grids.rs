//! The reader that all models share: encodings, every shape of `given`, JSON Lines and keys.
//!
//! The first byte chooses the model, and the rest is the file.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

const PUZZLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/hidato/monday.txt");

static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let built_in = |name| Model::built_in(name).unwrap();
    let given = |givens| Model::parse("own.gw", givens).unwrap();
    let names =
        ["hidato", "hitori", "killer", "kakuro", "masyu", "crucible", "knapsack", "tsp", "sudoku"];
    let others = [
        built_in("hidato").set("adjacency", "hex").unwrap(),
        built_in("hidato").hole("_"),
        given("given map: grid of char"),
        given("given a: real\ngiven t: table of name, cost: real\ngiven m: matrix of real"),
        given("given a, b: int\ngiven name: word\ngiven sign: grid of word"),
        built_in("sudoku"),
        built_in("nurikabe").blank("-1"),
        given("given count, way, wall: grid of (int, arrow, {\"#\", \"|\"})"),
        given(
            "given fleet: list of 1..9\ngiven seen: margin of 1..width\ngiven clue: square of int",
        ),
        given("given runs: margin of list of int"),
        given(
            "given clue: square of 1..width\ngiven sign: links of {\"<\", \"v\"}\n\
             given n, op: corners of (int, {\"+\"})\ngiven thermo: list of list of cell",
        ),
        given("given clue: corners of 0..4\ngiven dot: points of {\"o\"}"),
        built_in("jobshop"),
        given(
            "given n: int\ngiven a: list(n) of word\ngiven b: list(size(a) - 1) of 0..9\ngiven last: int",
        ),
    ];
    names.map(built_in).into_iter().chain(others).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, file)) = bytes.split_first() else { return };
    match MODELS.get(usize::from(choice) % (MODELS.len() + 1)) {
        Some(model) => fuzzing::instances(model, file),
        None => drop(fuzzing::keys(&MODELS[0], PUZZLE.as_ref(), file)),
    }
});
