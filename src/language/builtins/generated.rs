//! The files that list the words are current. With `GRIDWRIGHT_BLESS=1` the tests rewrite them.

use std::fs;

use itertools::Itertools;

use super::tests::GRID;
use super::{Operation, Word, words};
use crate::language::program::Op;
use crate::language::syntax::statement_words;

/// In the file, `wanted` stands between `start` and the next `end`.
fn holds(file: &str, start: &str, wanted: &str, end: &str) {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap();
    let (before, rest) = text.split_once(start).unwrap_or_else(|| panic!("{file} lacks {start}"));
    let (found, after) = rest.split_once(end).unwrap_or_else(|| panic!("{file} lacks {end}"));
    if found != wanted {
        let is_blessed = std::env::var_os("GRIDWRIGHT_BLESS").is_some();
        assert!(is_blessed, "{file} is stale; GRIDWRIGHT_BLESS=1 writes:\n{wanted}");
        fs::write(path, [before, start, wanted, end, after].concat()).unwrap();
    }
}

fn is_global(word: &Word) -> bool {
    matches!(word.operation, Operation::Apply(Op::Global(_)))
}

fn reference(heading: &str, is_listed: fn(&Word) -> bool) -> String {
    let row = |word: &Word| {
        format!("| `{}` | {} | {} |\n", word.signature, word.help, word.examples_in_prose())
    };
    let rows = words().filter(|word| is_listed(word)).map(row).join("");
    format!("| {heading} | Example |\n|---|---|---|\n{rows}")
}

#[test]
fn the_reference_is_current() {
    let page = "docs/language.md";
    holds(page, "<!-- generated: grid -->\n", &format!("```text\n{GRID}\n```\n"), "<!-- end -->");
    let others = reference("Word | Value", |word| !is_global(word));
    holds(page, "<!-- generated: words -->\n", &others, "<!-- end -->");
    let globals = reference("Global | Holds if", is_global);
    holds(page, "<!-- generated: globals -->\n", &globals, "<!-- end -->");
}

#[test]
fn the_editor_grammar_is_current() {
    let pattern = |scope: &str, pattern: String| {
        let start = format!("\"name\": \"{scope}.gridwright\",\n      \"match\": ");
        let pattern = serde_json::to_string(&pattern).unwrap();
        holds("editors/gridwright.tmLanguage.json", &start, &pattern, "\n");
    };
    let names = |is_listed: fn(&Word) -> bool| {
        words().filter(|word| is_listed(word)).map(Word::name).unique().join("|")
    };
    let functions = names(|word| !word.is_value() && !is_global(word));
    pattern("keyword.other.statement", format!(r"^({})\b", statement_words().join("|")));
    pattern("support.function.global", format!(r"\b({})\b(?=\s*\()", names(is_global)));
    pattern("support.function", format!(r"\b({functions})\b(?=\s*\()"));
    pattern("support.constant", format!(r"\b({})\b", names(Word::is_value)));
}

#[test]
fn the_fuzz_dictionary_is_current() {
    let word = |word: &Word| format!("{}{}", word.name(), if word.is_value() { "" } else { "(" });
    let tokens = statement_words().map(|word| format!("{word} ")).chain(words().map(word));
    let lines = tokens.unique().map(|token| format!("\"{token}\"\n")).join("");
    holds("fuzz/dictionaries/models.dict", "# generated: statements and words\n", &lines, "# end");
}
