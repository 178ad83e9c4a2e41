//! The built-in models, as a program would offer them.

use serde::Serialize;

use super::Model;
use crate::input;
use crate::puzzles::GROUPS;

/// One line of `gridwright models`, with the model's text and a sample.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// What [`Model::built_in`] takes.
    pub name: &'static str,
    /// The other names by which people know it.
    pub other_names: Vec<&'static str>,
    /// Its heading, like `Shading`.
    pub group: &'static str,
    /// Its rules, in a sentence.
    pub summary: String,
    /// Its model file.
    pub source: &'static str,
    /// A file of one instance or more, for [`Model::instances_in`].
    pub sample: &'static str,
}

impl Model {
    /// Every built-in model, group by group.
    pub fn listings() -> impl Iterator<Item = Listing> {
        GROUPS.iter().flat_map(|&(group, models)| {
            models.iter().map(move |model| Listing {
                name: model.name,
                other_names: model.other_names().collect(),
                group,
                summary: model.summary(),
                source: model.text,
                sample: model.sample,
            })
        })
    }

    /// The built-in model that a file's contents name for their first puzzle, by a `model:` line or an
    /// address. The name of a model file is passed over.
    pub fn named_in(contents: &[u8]) -> Option<Self> {
        Self::built_in(&input::model_named_in(contents)?).ok()
    }
}
