//! Tron maps, in a file and as the bot is sent them.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::built_in("tron").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::instances(&MODEL, bytes);
    fuzzing::protocol(bytes);
});
