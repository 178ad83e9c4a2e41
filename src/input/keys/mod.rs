//! Answer keys: the `[Solution]` that is [`attached`] to a puzzle, or a [`file`] that has nothing but keys.
//!
//! A key is kept as text, since only the puzzle's auditor knows whether it should be a grid. Only
//! `check` asks for keys. Other commands never wait for the lines after a puzzle.

mod attached;
mod file;
mod sections;

use std::sync::Arc;

use crate::input::lines::Line;
use crate::instance::Key;

pub(super) use attached::{take_following, take_section};
pub(crate) use file::KeyFile;

/// Where the keys come from.
#[derive(Clone, Debug, Default)]
pub(crate) enum Keys {
    #[default]
    Ignored,
    /// Each puzzle's own `[Solution]` section or `key` field.
    Attached,
    Filed(Arc<KeyFile>),
}

/// Each line keeps its number, whatever was left out between them. There is at least one.
pub(super) fn key(lines: &[Line], file: &str, hole: Option<&str>) -> Key {
    let (first, mut text) = (lines[0].number, String::new());
    let mut next = first;
    for line in lines {
        text.extend(std::iter::repeat_n("//\n", line.number - next));
        text.extend([&line.text, "\n"]);
        next = line.number + 1;
    }
    Key { text, file: file.into(), line: first, hole: hole.map(str::to_owned) }
}
