//! The lines that say for themselves what they are.

use super::Line;
use super::punctuation::bare;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Heading<'a> {
    Title(&'a str),
    /// The published answer follows.
    Solution,
    /// `[Problem]`, a Markdown fence, or a spreadsheet's `sep=;`.
    Ignored,
}

impl<'a> Heading<'a> {
    pub(crate) fn of(line: &'a Line) -> Option<Self> {
        if let Some((name, title)) = bare(&line.text).split_once(':')
            && name.eq_ignore_ascii_case("title")
        {
            return Some(Self::Title(bare(title)));
        }
        let text = bare(line.content());
        let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
        if is_among(&["[solution]", "solution:", "solution", "[answer]", "answer:"]) {
            return Some(Self::Solution);
        }
        let is_ignored = is_among(&["[problem]", "[puzzle]", "[end]", "sep=", "sep=|"]);
        (is_ignored || is_fence(line)).then_some(Self::Ignored)
    }
}

/// A text up to the heading of its published answer, and from there on.
pub(crate) fn split_at_key(text: &str) -> (&str, &str) {
    let is_heading = |line: &str| {
        Heading::of(&Line { number: 0, text: line.trim_end().to_owned() })
            == Some(Heading::Solution)
    };
    text.split_at(
        text.split_inclusive('\n').take_while(|line| !is_heading(line)).map(str::len).sum(),
    )
}

pub(crate) fn is_fence(line: &Line) -> bool {
    line.text.trim_start().starts_with("```")
}

/// Reads `name: value` or `name = value`.
pub(crate) fn assignment(line: &Line) -> Option<(&str, &str)> {
    let (name, value) = bare(line.content()).split_once([':', '='])?;
    let name = name.trim_start_matches('#').trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some((name, value.trim()))
}
