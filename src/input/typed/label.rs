//! A line like `fleet:` or `top: 1 2 3`, which says what stands after it.

use super::fields::Field;
use crate::input::lines::Line;
use crate::input::lines::punctuation::DELIMITERS;
use crate::instance::{Layout, SIDES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Given(usize),
    /// One of the margin's [`SIDES`].
    Side(usize),
}

impl Label {
    /// The label that opens the line, and the rest of the line.
    pub(crate) fn of<'a>(line: &'a Line, layout: &Layout) -> Option<(Self, Field<'a>)> {
        let text = line.text.trim_start_matches([' ', '\t', ',', ';', '"']);
        if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return None;
        }
        let text = line.content().get(line.text.len() - text.len()..)?;
        let after = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &text[..text.len() - after.len()];
        let inputs = || layout.givens.iter();
        let given = inputs().position(|input| input.name == name);
        let given = given.or_else(|| inputs().position(|it| it.name.eq_ignore_ascii_case(name)));
        let side = SIDES.iter().position(|side| side.name.eq_ignore_ascii_case(name));
        let signed = after.trim_start_matches(' ').strip_prefix([':', '=']);
        // In a spreadsheet, the label is a field of its own.
        let beyond =
            |rest: &'a str| rest.strip_prefix('"').unwrap_or(rest).strip_prefix(DELIMITERS);
        let (label, rest) = match (side.filter(|_| layout.margin().is_some()), given) {
            (Some(side), _) => (Self::Side(side), signed.or(beyond(after).and(Some(after)))?),
            (None, given) => (Self::Given(layout.typed_with(given?)), signed?),
        };
        let extent = match beyond(rest) {
            Some(fields) => fields,
            // The whole line is one quoted field.
            None if line.text.starts_with('"') => rest.split('"').next().unwrap_or(rest),
            None => rest,
        };
        // Above a grid, `clue: a hard one` is a title.
        let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
        let is_title = matches!(label, Self::Given(index) if layout.givens[index].shape.is_grid())
            && !extent.contains(['[', '{', '('])
            && extent.split_whitespace().any(is_word);
        (!is_title).then_some((label, Field { line, extent }))
    }
}
