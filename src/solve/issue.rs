//! The puzzles of a whole issue, whose files change type with lines like `model: sudoku`.

use super::Model;
use crate::error::Error;
use crate::input::{Entry, Keys, Reading, Sources};
use crate::instance::Instance;

impl Model {
    /// As [`instances_in`](Self::instances_in), but a `model:` line that names a built-in model changes
    /// to it. Each instance or error comes with the model that has read it.
    ///
    /// ```
    /// let file = "1 .\n. 4\n\nmodel: numberlink\na . a\n";
    /// let issue = gridwright::Model::built_in("hidato")?.issue_in("week.txt", file.into());
    /// let names: Vec<_> = issue.map(|(model, _)| model.name().to_owned()).collect();
    /// assert_eq!(names, ["hidato", "numberlink"]);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn issue_in(
        &self,
        name: &str,
        contents: Vec<u8>,
    ) -> impl Iterator<Item = (Self, Result<Instance, Error>)> + use<> {
        let sources = Sources::of(name, contents, self.reading.clone());
        self.issue(sources, |name| Self::built_in(name).ok()).map(|(model, entry)| {
            let read = entry.read(&model.reading).map_err(|unreadable| unreadable.error);
            (model, read)
        })
    }

    /// Each puzzle, with the model that is to read it. Each file starts with this one. A name that is no
    /// model's is left for the reader to refuse.
    pub(crate) fn issue(
        &self,
        mut sources: Sources,
        named: fn(&str) -> Option<Self>,
    ) -> impl Iterator<Item = (Self, Entry)> + use<> {
        let (usual, mut model) = (self.clone(), self.clone());
        std::iter::from_fn(move || {
            let entry = sources.next_in_any_file(Some(&mut |name| {
                model = match name {
                    Some(name) if model.reading.is_called(name) => return None,
                    Some(name) if !usual.reading.is_called(name) => named(name)?,
                    _ => usual.clone(),
                };
                // A key must be taken with its puzzle, or it would hide the `model:` line below it.
                Some(Reading { keys: Keys::Attached, ..model.reading.clone() })
            }))?;
            Some((model.clone(), entry))
        })
    }
}
