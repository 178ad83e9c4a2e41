//! Titles and comments, as a puzzle's own notation sees them.

use std::ops::Range;

use super::heading::{self, Heading};
use super::punctuation::bare;
use super::{Line, Lines};
use crate::instance::Id;

impl Line {
    /// Where its data stands: after any `label:` or `label =`, before any comment, and within the
    /// quotes and empty fields that a spreadsheet adds.
    pub(crate) fn data(&self, labels: &[&str]) -> Range<usize> {
        let text = bare(self.content().split('#').next().unwrap_or_default());
        let unlabelled = labels.iter().find_map(|label| after(label, text));
        let data =
            unlabelled.map_or(text, |rest| bare(rest.strip_prefix([':', '=']).unwrap_or(rest)));
        self.range_of(data)
    }

    fn range_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + slice.len()
    }

    pub(crate) fn has_label(&self, labels: &[&str]) -> bool {
        self.data(labels) != self.data(&[])
    }

    /// Whether it says nothing in any notation: it is blank, a `//` comment or a fence.
    pub(crate) fn is_idle(&self) -> bool {
        self.is_blank() || self.is_comment() || heading::is_fence(self)
    }

    /// Whether it is only a comment, a rule or a fence, where `#` is no mark.
    pub(crate) fn is_remark(&self) -> bool {
        bare(&self.text).starts_with('#')
            || self.is_comment()
            || self.is_rule()
            || Heading::of(self) == Some(Heading::Ignored)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        if let Some(Heading::Title(title)) = Heading::of(self) { Some(title) } else { None }
    }

    pub(crate) fn author(&self) -> Option<String> {
        let (name, author) = heading::assignment(self)?;
        name.eq_ignore_ascii_case("author").then(|| self.whole(bare(author)))
    }

    /// The id that a [`bare`] title on this line gives. Stored runs depend on its text staying bare.
    pub(crate) fn id(&self, title: &str) -> Option<Id> {
        (!title.is_empty())
            .then(|| Id { title: Some(self.whole(title)), ..Id::untitled(title.to_owned()) })
    }

    /// A [`bare`] slice of this line, with any quote at its ends that pairs with one inside it.
    fn whole(&self, slice: &str) -> String {
        let Range { start, end } = self.range_of(slice);
        let (before, after) = (&self.text[..start], &self.text[end..]);
        // Within quotes, a spreadsheet doubles them.
        let text = if before.contains('"') { slice.replace("\"\"", "\"") } else { slice.into() };
        let opens = |at: usize| text[..at].ends_with([' ', '(', '[', ':', '-']);
        let opening = before.ends_with('"') && text.find('"').is_some_and(|at| !opens(at));
        let closing = after.find('"').filter(|_| text.rfind('"').is_some_and(opens));
        [if opening { "\"" } else { "" }, &text, closing.map_or("", |at| &after[..=at])].concat()
    }
}

/// What follows `word`, if `text` starts with it.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let is_word = start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric);
    is_word.then(|| rest.trim_start())
}

impl Lines {
    /// Skips to the next line with data on it, and gives the last title on the way.
    pub(crate) fn skip_to_data(&mut self, labels: &[&str]) -> Option<Id> {
        let mut title = None;
        while let Some(line) = self.peek(0) {
            match line.title() {
                Some(given) => title = line.id(given),
                None if line.is_remark() || line.data(labels).is_empty() => {}
                None => break,
            }
            self.advance(1);
        }
        title
    }
}
