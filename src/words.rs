//! Small pieces of English for messages, and users' text made safe to show.

use std::borrow::Cow;
use std::fmt;

const LONGEST_TYPO: usize = 80;

/// How many characters of a word a message shows.
const WORD_SHOWN: usize = 40;

/// How many characters of a library's message are passed on.
const CAUSE_SHOWN: usize = 200;

/// The known name that is nearest to `wrong`, if one is near enough to have been meant.
pub(crate) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // A distance takes time and memory as the product of the two lengths.
    let is_short = |name: &&str| name.len() <= LONGEST_TYPO;
    let wrong = Some(wrong).filter(is_short)?.to_lowercase();
    let distance = |name: &&str| strsim::damerau_levenshtein(&wrong, &name.to_lowercase());
    let is_near = |name: &&str| distance(name) <= (wrong.len() + 1) / 3;
    known.into_iter().filter(is_short).filter(is_near).min_by_key(distance)
}

/// A user's text, with nothing in it that a terminal would obey, or that reorders its neighbours.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), "\u{fffd}")
}

/// The same, but that lines stay lines.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// The text, or its first `most` characters and `…`.
pub(crate) fn cut(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    cut(text, WORD_SHOWN)
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

/// A library's message, which may quote a whole string or tag.
pub(crate) fn relayed(cause: impl ToString) -> String {
    cut(&cause.to_string(), CAUSE_SHOWN).into_owned()
}

/// `1 row` or `3 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a or b`, or `a, b or c`, with this word before the last.
pub(crate) fn listed(items: impl IntoIterator<Item: fmt::Display>, word: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}
