//! The puzzles of a whole issue, whose files change type with lines like `model: sudoku`.

use std::path::{Path, PathBuf};

use super::flags;
use crate::error::Error;
use crate::input::{Entry, Keys, Reading, Sources};
use crate::solve::Model;

/// One puzzle, with the model that is to read it.
pub(super) struct Listed {
    pub(super) entry: Entry,
    pub(super) model: Model,
    pub(super) author: Option<String>,
}

/// Each file starts with the `usual` model. A name that is no model's is left for the reader to refuse.
pub(super) fn entries(
    usual: &Model,
    paths: &[PathBuf],
) -> Result<Box<dyn Iterator<Item = Listed> + Send>, Error> {
    let (only, usual) = (flags::entries(usual, paths)?, usual.clone());
    if paths.is_empty() {
        return Ok(Box::new(only.map(move |entry| Listed {
            entry,
            model: usual.clone(),
            author: None,
        })));
    }
    // A key must be taken with its puzzle, or it would hide the `model:` line below it.
    let reading = |model: &Model| Reading { keys: Keys::Attached, ..model.reading.clone() };
    let (mut sources, mut model) = (Sources::new(paths, reading(&usual)), usual.clone());
    Ok(Box::new(std::iter::from_fn(move || {
        let (entry, author) = sources.next_of_any_model(&mut |name| {
            model = match name {
                Some(name) if model.reading.is_called(name) => return None,
                Some(name) if !usual.reading.is_called(name) => named(name)?,
                _ => usual.clone(),
            };
            Some(reading(&model))
        })?;
        Some(Listed { entry, model: model.clone(), author })
    })))
}

/// A built-in model, however its name is spaced, or a model file.
fn named(name: &str) -> Option<Model> {
    if name.ends_with(".gw") {
        return Path::new(name).is_file().then(|| Model::load(name).ok()).flatten();
    }
    Model::built_in(&name.to_lowercase().replace(' ', "")).ok()
}
