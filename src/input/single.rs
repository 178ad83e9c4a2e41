//! A `given` that is one number or one word.

use super::lines::{Line, heading};
use super::typed::fields::Field;
use super::typed::table;
use crate::error::Error;
use crate::instance::{Entries, Value};
use crate::words::counted;

/// The values on a line, after the `given`'s name if the line starts with it.
fn values<'a>(line: &'a Line, name: &str) -> Vec<Field<'a>> {
    if let Some((typed, extent)) = heading::assignment(line)
        && typed.eq_ignore_ascii_case(name)
    {
        return vec![Field { line, extent: extent.trim_start_matches([',', ';']) }];
    }
    let fields = table::entries(line, table::delimiter(line));
    let mut fields: Vec<_> = fields.filter(|field| !field.text().is_empty()).collect();
    if fields.len() == 2 && fields[0].text().eq_ignore_ascii_case(name) {
        fields.remove(0);
    }
    fields
}

/// Reads the value after the first `taken` on the line, and says whether the line has more.
/// It may have more only if it `is_shared` with another single `given`.
pub(super) fn read(
    line: &Line,
    name: &str,
    entries: &Entries,
    taken: usize,
    is_shared: bool,
) -> (Result<Value, Error>, bool) {
    let fields = values(line, name);
    match fields.get(taken..).unwrap_or_default() {
        [] => (Err(line.blame(Error::new(format!("`{name}` is missing here")))), false),
        [_, extra, ..] if !is_shared => {
            let found = counted(fields.len(), "value");
            let error = Error::new(format!("`{name}` is one value, but this line has {found}"));
            (Err(extra.blame(error)), false)
        }
        [field, rest @ ..] => (table::value(*field, entries, name), !rest.is_empty()),
    }
}
