//! What a name means, and which names could stand at a place.

use itertools::Itertools;

use super::Analysis;
use crate::error::Source;
use crate::language::{self, Offer, Survey, Target, Word};

/// A name or a word, described for a user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// As it is typed.
    pub name: String,
    /// What sort of word it is.
    pub kind: SymbolKind,
    /// Like `find n: map from cells to numbers`. A built-in word has one for each of its forms, and a
    /// function and the names within it one for each list of types that it is called with, up to 8.
    pub signatures: Vec<String>,
    /// For a built-in word, a paragraph of Markdown for each signature.
    pub help: Vec<String>,
}

/// What sort of word a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// It is written without brackets.
    Value,
    /// It takes arguments.
    Function,
    /// A field after a `.`, or a style after `as`.
    Choice,
    /// A word of the grammar.
    Keyword,
}

impl Analysis {
    /// What the name at `offset` means.
    pub fn symbol(&self, offset: usize) -> Option<Symbol> {
        let text = &self.text.source.text;
        match self.mention(offset)? {
            (_, Target::Defined(start)) => defined(self.survey(), text, start),
            (bytes, Target::Outside) => built_in(&text[bytes]),
        }
    }

    /// All that could be typed at `offset`, whatever letters are there already. The names in scope come
    /// first, from the innermost out.
    pub fn completions(&self, offset: usize) -> Vec<Symbol> {
        let (before, after) = self.text.source.text.split_at(self.text.clean(offset));
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_in_comment = line.split('"').step_by(2).any(|code| code.contains('#'));
        if is_in_comment || line.matches('"').count() % 2 == 1 {
            return Vec::new();
        } else if line.chars().all(language::continues_name) {
            return language::statement_words().map(keyword).collect();
        }
        // With one more letter there is a name at the cursor, and the check says what it may be.
        let source = Source::new("model", &[before, "_", after].concat());
        let survey = Survey::of(&source, Some(before.len()));
        let keywords = language::inner_words().map(keyword);
        match &survey.offer {
            Some(Offer::Scope(scope)) => {
                let own = scope.iter().filter_map(|&start| defined(&survey, &source.text, start));
                let words = language::words().map(Word::name).unique().filter_map(built_in);
                own.chain(words).chain(keywords).unique_by(|it| it.name.clone()).collect()
            }
            Some(Offer::OneOf(words)) => {
                words.iter().map(|word| bare(word, SymbolKind::Choice)).collect()
            }
            Some(Offer::Nothing) => Vec::new(),
            None => keywords.collect(),
        }
    }
}

fn bare(name: &str, kind: SymbolKind) -> Symbol {
    Symbol { name: name.to_owned(), kind, signatures: Vec::new(), help: Vec::new() }
}

fn keyword(word: &str) -> Symbol {
    bare(word, SymbolKind::Keyword)
}

fn defined(survey: &Survey, text: &str, start: usize) -> Option<Symbol> {
    let own = survey.definitions.get(&start)?;
    let name = &text[own.bytes.clone()];
    let signature = |rest| format!("{} {name}{rest}", own.keyword).trim_start().to_owned();
    let kind = if own.is_function { SymbolKind::Function } else { SymbolKind::Value };
    Some(Symbol { signatures: own.signatures.iter().map(signature).collect(), ..bare(name, kind) })
}

fn built_in(name: &str) -> Option<Symbol> {
    let forms = language::words().filter(|word| word.name() == name).collect_vec();
    let kind = if forms.first()?.is_value() { SymbolKind::Value } else { SymbolKind::Function };
    let help = |form: &&Word| format!("{} For example, {}.", form.help, form.examples_in_prose());
    let signatures = forms.iter().map(|form| form.signature.to_owned()).collect();
    Some(Symbol { signatures, help: forms.iter().map(help).collect(), ..bare(name, kind) })
}
