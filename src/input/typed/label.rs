//! A line like `fleet:` or `top: 1 2 3`, which says what stands after it.

use itertools::Itertools;

use super::fields::Field;
use super::marks::Legend;
use crate::error::Error;
use crate::input::lines::Line;
use crate::input::lines::punctuation::{DELIMITERS, bare, separates};
use crate::instance::{Entries, Input, Layout, SIDES, Shape};
use crate::words::{listed, nearest, quoted};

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

/// The error for a line like `lfet: 1 0 2`, where some lines may be left out. Taken for a title, it
/// would leave the puzzle without those clues.
pub(crate) fn misspelt(line: &Line, layout: &Layout) -> Option<Error> {
    let is_optional =
        |it: &&Input| matches!(it.shape, Shape::Margin(_) | Shape::List(Entries::List(_)));
    let mut optional = layout.givens.iter().filter(is_optional).peekable();
    optional.peek()?;
    let (name, rest) = bare(line.content()).split_once(':')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && !layout
            .param_names()
            .chain(["title"])
            .any(|known| known.eq_ignore_ascii_case(name.trim()));
    if !is_name || Label::of(line, layout).is_some() {
        return None;
    }
    let sides = SIDES.iter().map(|side| side.name).filter(|_| layout.margin().is_some());
    let lines = layout.givens.iter().filter(|input| !input.shape.has_board());
    let known = lines.map(|input| input.name.as_str()).chain(sides).collect_vec();
    let tokens = || rest.split(separates).filter(|token| !token.is_empty());
    let are_clues = |input: &Input| {
        let entries = input.shape.entries().filter(|it| *it.innermost() != Entries::Word);
        let is_clue =
            |it: &str| entries.map_or(it.len() == 1, |own| Legend::of(own).read(it).is_some());
        tokens().all(is_clue) && tokens().nth(1).is_some()
    };
    let is_meant = optional.any(are_clues)
        || rest.trim().is_empty() && nearest(name, known.iter().copied()).is_some();
    is_meant.then(|| {
        let names = listed(known.iter().map(|name| format!("`{name}:`")), "and");
        let error = Error::new(format!("this model reads nothing called {}", quoted(name)))
            .help(format!("its labels are {names}; start a title with `title:`"));
        line.blame(error.suggest(name, known.iter().copied()))
    })
}
