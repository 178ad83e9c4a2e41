//! JSON Lines in: one instance a line, as `{"id": …, "text": …, "set": {…}}`, or with `data`
//! in place of `text`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::formats::json::{Keyed, id, invalid, is_json, key, spelling};
use super::keys::Keys;
use super::lines::Line;
use super::reader::{Byline, Reader};
use super::reading::Reading;
use super::{Read, Unreadable};
use crate::error::Error;
use crate::instance::{Id, Instance};

/// Values of any type stay as they are spelt, so a large or a deep one costs nothing.
#[derive(Deserialize)]
#[serde(expecting = "an object like {\"text\": \"1 . 3\"}")]
struct Fields<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    text: Option<String>,
    data: Option<&'a RawValue>,
    set: Option<BTreeMap<String, &'a RawValue>>,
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
    let named = |byline: Byline| {
        Byline { title: id.clone().map(Id::titled).or(byline.title), ..byline }.id(unnamed)
    };
    let keyed = |instance: Instance| match reading.keys {
        Keys::Attached => Ok(key(line, path, reading.hole.as_deref())?
            .1
            .map(Ok)
            .into_iter()
            .fold(instance, Instance::with_key)),
        Keys::Ignored | Keys::Filed(_) => Ok(instance),
    };
    let read = instance(fields, line, path, reading, named).and_then(keyed);
    read.map_err(|error| unreadable(id, error))
}

fn instance(
    fields: Fields<'_>,
    line: &Line,
    path: &str,
    reading: &Reading,
    id: impl Fn(Byline) -> Id,
) -> Result<Instance, Error> {
    let mut settings = reading.settings.clone();
    for (name, value) in fields.set.into_iter().flatten() {
        let text = spelling(value, line)?;
        reading.layout.set(&mut settings, &name, &text).map_err(|error| line.blame(error))?;
    }
    if let (None, Some(data)) = (&fields.text, fields.data) {
        let data = serde_json::from_str(data.get()).map_err(|error| invalid(line, &error))?;
        return reading.of_data(
            id(Byline::default()),
            &data,
            settings,
            &format!("{path}:{}, data", line.number),
        );
    }
    let place = format!("{path}:{}, text", line.number);
    let text = fields.text.or_else(|| reading.layout.givens.is_empty().then(String::new));
    let text =
        text.ok_or_else(|| line.blame(Error::new("this line has no `text` field, and no `data`")))?;
    if let Some(instance) = reading.quickly(&text, &settings, || id(Byline::default()), &place) {
        return Ok(instance);
    }
    let mut reader = Reader::of(text, settings);
    let mut parts = reader.next_parts(reading).unwrap_or_default();
    if let Some(error) = parts.error {
        return Err(error.in_file(&place));
    }
    if reader.next_parts(reading).is_some() {
        let error = Error::new("this line's `text` goes on after its instance");
        return Err(line.blame(error.help("give each instance a line of its own")));
    }
    let id = id(std::mem::take(&mut parts.byline));
    parts.into_instance(id, &place, reading).map_err(|unreadable| unreadable.error)
}
