//! Boards and cards of the stones game.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::built_in("stones").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::instances(&MODEL, bytes));
