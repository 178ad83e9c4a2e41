//! Sokoban: `.xsb`, `.sok` and `.slc` files, and the same bytes as a file of LURD keys.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::built_in("sokoban").unwrap());

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/sokoban/corridor.xsb");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::instances(&MODEL, bytes);
    for keyed in fuzzing::keys(&MODEL, LEVEL.as_ref(), bytes) {
        fuzzing::check(&MODEL, &keyed);
    }
});
