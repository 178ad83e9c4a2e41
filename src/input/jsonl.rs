//! JSON Lines in: one instance a line, as `{"id": …, "text": …, "set": {…}}`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::lines::Line;
use super::{Keys, Read, Reader, Reading, Unreadable, quick};
use crate::error::{Error, exceeded};
use crate::instance::{Given, Id, Instance, Key, LONGEST_TITLE};
use crate::words::relayed;

/// Values of any type stay as they are spelt, so a large or a deep one costs nothing.
#[derive(Deserialize)]
#[serde(expecting = "an object like {\"text\": \"1 . 3\"}")]
struct Fields<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    text: Option<String>,
    set: Option<BTreeMap<String, &'a RawValue>>,
}

/// Read on its own, so that only `check` pays for it.
#[derive(Deserialize)]
struct Keyed<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    key: Option<&'a RawValue>,
}

/// Whether a file that starts with this line holds JSON Lines, and not a nested list.
pub(super) fn is_json(line: &Line) -> bool {
    let inside = line.text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with('"') && inside.contains(':'))
}

/// Reads the `count`th instance of the file that errors call `path` and ids call `name`.
pub(super) fn read(line: &Line, count: usize, path: &str, name: &str, reading: &Reading) -> Read {
    let unnamed = || format!("{name}#{count}");
    let unreadable = |id: Option<String>, error: Error| Unreadable {
        id: id.unwrap_or_else(unnamed),
        error: error.in_file(path),
    };
    let fields: Fields<'_> = serde_json::from_str(&line.text).map_err(|error| {
        let keyed = serde_json::from_str::<Keyed<'_>>(&line.text).ok().filter(|_| is_json(line));
        unreadable(keyed.and_then(|keyed| id(keyed.id, line).ok()?), invalid(line, &error))
    })?;
    let id = id(fields.id, line).map_err(|error| unreadable(None, error))?;
    let named = |title| Id::of(id.clone().or(title), unnamed);
    let keyed = |instance: Instance| match reading.keys {
        Keys::Attached => {
            Ok(key(line, path, reading)?.1.map(Ok).into_iter().fold(instance, Instance::with_key))
        }
        Keys::Ignored | Keys::Filed(_) => Ok(instance),
    };
    let read = instance(fields, line, path, reading, named).and_then(keyed);
    read.map_err(|error| unreadable(id, error))
}

/// The id and the key on a line of a file of keys.
pub(super) fn filed_key(
    line: &Line,
    path: &str,
    reading: &Reading,
) -> Result<(Option<String>, Key), Error> {
    let (id, key) = key(line, path, reading)?;
    Ok((id, key.ok_or_else(|| line.blame(Error::new("this line has no `key` field")))?))
}

/// A key may also be a list of rows, which reads as it is spelt.
fn key(line: &Line, path: &str, reading: &Reading) -> Result<(Option<String>, Option<Key>), Error> {
    let keyed: Keyed<'_> = serde_json::from_str(&line.text).map_err(|e| invalid(line, &e))?;
    let (file, hole) = (format!("{path}:{}, key", line.number).into(), reading.hole.clone());
    let text = keyed.key.map(|key| spelling(key, line)).transpose()?;
    Ok((id(keyed.id, line)?, text.map(|text| Key { text, file, line: 1, hole })))
}

fn id(id: Option<&RawValue>, line: &Line) -> Result<Option<String>, Error> {
    match id.map(|id| spelling(id, line)).transpose()? {
        Some(id) if id.len() > LONGEST_TITLE => {
            Err(line.blame(exceeded("this line's `id`", LONGEST_TITLE, "bytes")))
        }
        id => Ok(id),
    }
}

fn instance(
    fields: Fields<'_>,
    line: &Line,
    path: &str,
    reading: &Reading,
    id: impl FnOnce(Option<String>) -> Id,
) -> Result<Instance, Error> {
    let mut settings = reading.settings.clone();
    for (name, value) in fields.set.into_iter().flatten() {
        let text = spelling(value, line)?;
        reading.layout.set(&mut settings, &name, &text).map_err(|error| line.blame(error))?;
    }
    let text = fields.text.or_else(|| reading.layout.givens.is_empty().then(String::new));
    let text = text.ok_or_else(|| line.blame(Error::new("this line has no `text` field")))?;
    if let Some(grid) = quick::read(&text, reading, &settings) {
        return Ok(reading.instance(id(None), vec![Given::Grid(grid)], settings));
    }
    let mut reader = Reader::of(text, settings);
    let mut parts = reader.next_parts(reading).unwrap_or_default();
    let place = format!("{path}:{}, text", line.number);
    if let Some(error) = parts.error {
        return Err(error.in_file(&place));
    }
    if reader.next_parts(reading).is_some() {
        let error = Error::new("this line's `text` goes on after its instance");
        return Err(line.blame(error.help("give each instance a line of its own")));
    }
    let id = id(parts.title.take());
    Ok(parts.into_instance(id, &place, reading))
}

/// What a string says, or how anything else is written.
fn spelling(value: &RawValue, line: &Line) -> Result<String, Error> {
    let spelt = match value.get() {
        string if string.starts_with('"') => serde_json::from_str(string),
        escaped if escaped.contains("\\u") => {
            serde_json::from_str(escaped).map(|json: serde_json::Value| json.to_string())
        }
        other => Ok(other.to_owned()),
    };
    spelt.map_err(|_| line.blame(Error::new("a `\\u` escape on this line is half a character")))
}

fn invalid(line: &Line, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = relayed(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause));
    let at = error.column().saturating_sub(1);
    line.blame_bytes(Error::new(format!("this line is not a JSON instance: {cause}")), at..at + 1)
}
