//! What an editor asks of a model's text.
//!
//! The mistakes are those of the ordinary parse and check. All else comes from a [`Survey`], which is
//! the same two steps made lenient, and is not taken until it is needed.

mod rename;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;
use std::sync::OnceLock;

pub use symbols::{Symbol, SymbolKind};
use text::Text;

use crate::error::{Error, MOST_ERRORS, exceeded};
use crate::input::LONGEST_MODEL;
use crate::language::{self, Survey, Target};

/// A model's text as an editor sees it: its mistakes, and what each name in it means.
///
/// The text may be half typed. Offsets and ranges count its bytes, and any offset is allowed. A name
/// is *at* each offset from its start to just after its end.
///
/// ```
/// let text = "find total: 1..9\nrule total > totl";
/// let analysis = gridwright::Analysis::new(text);
///
/// let mistake = &analysis.diagnostics()[0];
/// assert_eq!((&text[mistake.bytes.clone()], mistake.error.message()), ("totl", "there is no `totl`"));
/// assert_eq!(analysis.symbol(22).unwrap().signatures, ["find total: number"]);
/// assert_eq!(analysis.mentions(22), [5..10, 22..27]);
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    text: Text,
    diagnostics: Vec<Diagnostic>,
    survey: OnceLock<Survey>,
}

/// A mistake or a likely slip, and where it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The bytes at fault, as far as the end of their first line. It is empty where something is lacking.
    pub bytes: Range<usize>,
    /// Its message and its hint.
    pub error: Error,
    /// The model is valid all the same.
    pub is_warning: bool,
}

impl Analysis {
    /// Checks the text, as `Model::load` would check a file that held it.
    pub fn new(text: &str) -> Self {
        let is_too_long = text.len() > LONGEST_MODEL;
        let text = Text::new(if is_too_long { "" } else { text });
        let checked = match is_too_long {
            true => Err(exceeded("this model", LONGEST_MODEL >> 20, "MiB")),
            false => language::compile(text.source.clone()),
        };
        let is_warning = checked.is_ok();
        let errors = match checked {
            Ok(program) => language::doubts(&program).take(MOST_ERRORS).collect(),
            Err(error) => error.into_each(),
        };
        let diagnostic = |error| Diagnostic { bytes: text.bytes_of(&error), error, is_warning };
        let diagnostics = errors.into_iter().map(diagnostic).collect();
        Self { text, diagnostics, survey: OnceLock::new() }
    }

    /// Its mistakes of syntax; or if there are none, those of names and types; or else its warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Where the name at `offset` is defined, unless it is built in.
    pub fn definition(&self, offset: usize) -> Option<Range<usize>> {
        let (_, Target::Defined(start)) = self.mention(offset)? else { return None };
        Some(self.text.original(self.survey().definitions.get(&start)?.bytes.clone()))
    }

    /// The definition of the name at `offset` and each of its uses, from the top. Another name of the
    /// same spelling is not among them.
    pub fn mentions(&self, offset: usize) -> Vec<Range<usize>> {
        let Some((_, target @ Target::Defined(_))) = self.mention(offset) else {
            return Vec::new();
        };
        self.mentions_of(target).map(|bytes| self.text.original(bytes)).collect()
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.text.source, None))
    }

    /// The name at this offset, with its bytes in the clean text.
    fn mention(&self, offset: usize) -> Option<(Range<usize>, Target)> {
        let offset = self.text.clean(offset);
        let (&start, &(end, target)) = self.survey().mentions.range(..=offset).next_back()?;
        (offset <= end).then_some((start..end, target))
    }

    fn mentions_of(&self, target: Target) -> impl Iterator<Item = Range<usize>> {
        let mentions = self.survey().mentions.iter().filter(move |(_, (_, it))| *it == target);
        mentions.map(|(&start, &(end, _))| start..end)
    }
}
