//! Puzz.link addresses and game ids. What can be read and written again must read back the same.
//!
//! The first byte chooses the model, and the rest is the line. A line that starts with a letter is an
//! address without its page.
#![no_main]

use std::sync::LazyLock;

use gridwright::{Model, fuzzing};

static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/library"));
    let mut paths: Vec<_> = samples.unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .map(|path| Model::built_in(path.file_stem().unwrap().to_str().unwrap()).unwrap())
        .collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, line)) = bytes.split_first() else { return };
    let (model, line) =
        (&MODELS[usize::from(choice) % MODELS.len()], String::from_utf8_lossy(line));
    let page = if line.starts_with(char::is_alphabetic) { "https://puzz.link/p?" } else { "" };
    let text = format!("{page}{line}");
    fuzzing::instances(model, text.as_bytes());
    if let Ok(address) = model.instance(&text).and_then(|instance| model.address(&instance)) {
        assert_eq!(model.address(&model.instance(&address).unwrap()).unwrap(), address);
    }
});
