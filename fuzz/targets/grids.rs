//! The reader that all models share: encodings, grids, tables, single values, JSON Lines and keys.
//!
//! The first byte chooses the model, and the rest is the file.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

const PUZZLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/hidato/monday.txt");

static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let built_in = |name| Model::built_in(name).unwrap();
    let given = |givens| Model::parse("own.gw", givens).unwrap();
    let names = ["hidato", "hitori", "killer", "kakuro", "masyu", "crucible", "knapsack", "tsp", "sudoku"];
    let others = [
        built_in("hidato").set("adjacency", "hex").unwrap(),
        built_in("hidato").hole("_"),
        given("given map: grid of char"),
        given("given a, b: int\ngiven name: word\ngiven sign: grid of word"),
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
