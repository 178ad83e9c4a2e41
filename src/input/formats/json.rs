//! The syntax of JSON Lines, which a file of instances shares with a file of keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Error, exceeded};
use crate::input::lines::Line;
use crate::instance::{Key, LONGEST_TITLE};
use crate::words::relayed;

/// Read on its own, so that only `check` pays for it.
#[derive(Deserialize)]
pub(crate) struct Keyed<'a> {
    #[serde(borrow)]
    pub(crate) id: Option<&'a RawValue>,
    key: Option<&'a RawValue>,
}

/// Whether a file that starts with this line holds JSON Lines, and not a nested list.
pub(crate) fn is_json(line: &Line) -> bool {
    let inside = line.text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with('"') && inside.contains(':'))
}

/// The id and the key on a line of a file of keys.
pub(crate) fn filed_key(
    line: &Line,
    path: &str,
    hole: Option<&str>,
) -> Result<(Option<String>, Key), Error> {
    let (id, key) = key(line, path, hole)?;
    // A result, or its `solution` alone, is a key as it stands.
    let has_answer = || {
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(&line.text).unwrap_or_default();
        fields.contains_key("solution")
            || !fields.contains_key("id") && !fields.contains_key("text")
    };
    let whole =
        || Key { text: line.text.clone(), file: path.into(), line: line.number, hole: None };
    let key = key
        .filter(|key| !matches!(&*key.text, "matches" | "differs"))
        .or_else(|| has_answer().then(whole));
    Ok((id, key.ok_or_else(|| line.blame(Error::new("this line has no `key` field")))?))
}

/// A key may also be a list of rows, which reads as it is spelt.
pub(crate) fn key(
    line: &Line,
    path: &str,
    hole: Option<&str>,
) -> Result<(Option<String>, Option<Key>), Error> {
    let keyed: Keyed<'_> = serde_json::from_str(&line.text).map_err(|e| invalid(line, &e))?;
    let (file, hole) = (format!("{path}:{}, key", line.number).into(), hole.map(str::to_owned));
    let text = keyed.key.map(|key| spelling(key, line)).transpose()?;
    Ok((id(keyed.id, line)?, text.map(|text| Key { text, file, line: 1, hole })))
}

pub(crate) fn id(id: Option<&RawValue>, line: &Line) -> Result<Option<String>, Error> {
    match id.map(|id| spelling(id, line)).transpose()? {
        Some(id) if id.len() > LONGEST_TITLE => {
            Err(line.blame(exceeded("this line's `id`", LONGEST_TITLE, "bytes")))
        }
        id => Ok(id),
    }
}

/// What a string says, or how anything else is written.
pub(crate) fn spelling(value: &RawValue, line: &Line) -> Result<String, Error> {
    let spelt = match value.get() {
        string if string.starts_with('"') => serde_json::from_str(string),
        escaped if escaped.contains("\\u") => {
            serde_json::from_str(escaped).map(|json: serde_json::Value| json.to_string())
        }
        other => Ok(other.to_owned()),
    };
    spelt.map_err(|_| line.blame(Error::new("a `\\u` escape on this line is half a character")))
}

pub(crate) fn invalid(line: &Line, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = relayed(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause));
    let at = error.column().saturating_sub(1);
    line.blame_bytes(Error::new(format!("this line is not a JSON instance: {cause}")), at..at + 1)
}
