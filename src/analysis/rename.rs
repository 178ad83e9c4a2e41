//! Renaming, which is allowed only if the new text is seen to mean the same.

use std::ops::Range;

use super::Analysis;
use crate::error::Error;
use crate::grid::Adjacency;
use crate::language::{self, RESERVED, Target};
use crate::words::quoted;

impl Analysis {
    /// The ranges to replace with `name`, from the top, in order to rename what is at `offset`.
    ///
    /// # Errors
    /// If the model has a mistake or does not define that name; if `name` is no name, a keyword or a
    /// built-in word; or if any name would then mean something else.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Range<usize>>, Error> {
        if self.first_mistake().is_some() {
            let error = Error::new("the model has a mistake, which could hide a use of this name");
            return Err(error.help("mend that first"));
        }
        let Some((bytes, target @ Target::Defined(start))) = self.mention(offset) else {
            return Err(Error::new("only a name that the model defines can be renamed"));
        };
        let text = &*self.text.source.text;
        if text[bytes.clone()] == *name {
            return Ok(Vec::new());
        }
        let refusal = |why: &str| Err(Error::new(format!("{} {why}", quoted(name))));
        if language::statement_words().chain(RESERVED).any(|word| word == name) {
            return refusal("is a keyword");
        } else if language::words().any(|word| word.name() == name) {
            return refusal("is a built-in word");
        } else if !language::is_name(name) {
            return refusal("is not a name: a letter or `_`, then up to 99 of those or digits");
        }
        let is_param = self.survey().definitions[&start].keyword == "param";
        if is_param && [name, &text[bytes]].contains(&Adjacency::PARAM) {
            return Err(Error::new("a `param` called `adjacency` decides how grids are read"));
        }
        let (mut renamed, mut copied) = (String::new(), 0);
        for bytes in self.mentions_of(target) {
            renamed.extend([&text[copied..bytes.start], name]);
            copied = bytes.end;
        }
        let renamed = Self::new(&(renamed + &text[copied..]));
        if let Some(mistake) = renamed.first_mistake() {
            return refusal(&format!("would make a mistake: {}", mistake.message()));
        } else if renamed.bindings() != self.bindings() {
            return refusal("is in use here already, so one of the two names would hide the other");
        }
        Ok(self.mentions(offset))
    }

    fn first_mistake(&self) -> Option<&Error> {
        self.diagnostics.iter().find(|it| !it.is_warning).map(|it| &it.error)
    }

    /// For each name in the text, which definition it means, counted from the top.
    fn bindings(&self) -> Vec<Option<usize>> {
        let starts: Vec<_> = self.survey().definitions.keys().collect();
        let rank = |(_, target): &(usize, Target)| match target {
            Target::Defined(start) => starts.binary_search(&start).ok(),
            Target::Outside => None,
        };
        self.survey().mentions.values().map(rank).collect()
    }
}
