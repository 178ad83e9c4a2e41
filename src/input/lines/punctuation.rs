//! What stands between and around cells: delimiters, bars, brackets, rules and comments.

use super::Line;

pub(crate) const DELIMITERS: [char; 3] = [';', ',', '\t'];
pub(crate) const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];
pub(crate) const OPENERS: [char; 3] = ['[', '{', '('];
pub(crate) const CLOSERS: [char; 3] = [']', '}', ')'];

impl Line {
    /// The line up to any `//` comment that is not within quotes.
    pub(crate) fn content(&self) -> &str {
        let (text, mut quotes) = (self.text.as_str(), 0);
        if memchr::memchr(b'/', text.as_bytes()).is_none() {
            return text;
        }
        let last_quote = text.rfind('"');
        let starts_comment = |&at: &usize| {
            quotes += usize::from(text[at..].starts_with('"'));
            text[at..].starts_with("//")
                && (at == 0 || text[..at].ends_with(char::is_whitespace))
                && (quotes % 2 == 0 || last_quote < Some(at))
        };
        let comment = memchr::memchr2_iter(b'/', b'"', text.as_bytes()).find(starts_comment);
        &text[..comment.unwrap_or(text.len())]
    }

    /// What is written on the line, whatever its style.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &str> + Clone {
        self.content().split(separates).filter(|token| !token.is_empty())
    }

    /// A spreadsheet may put a comment in quotes, but then no other field follows it.
    pub(crate) fn is_comment(&self) -> bool {
        let is_field = || {
            let after = self.text.trim_start().strip_prefix('"').and_then(|it| it.rsplit_once('"'));
            after.is_some_and(|(_, rest)| !bare(rest).is_empty())
        };
        bare(&self.text).starts_with("//") && !is_field()
    }

    /// Whether the line has only empty fields, if any.
    pub(crate) fn is_empty_row(&self) -> bool {
        bare(&self.text).is_empty()
    }

    /// Whether it has a stroke in it, as `+-+`, `o---o`, `2=3` and `┌─┐` have.
    pub(crate) fn is_drawn(&self) -> bool {
        let is_point = |sign: char| sign.is_alphanumeric() || "+.*·)".contains(sign);
        let signs = || self.text.chars();
        signs().any(|sign| ('\u{2500}'..='\u{257f}').contains(&sign) || "|\"\\/".contains(sign))
            || signs()
                .zip(signs().skip(1))
                .any(|(point, next)| is_point(point) && "-=".contains(next))
    }

    /// Whether the line only draws a rule, like `+---+---+` or `|:--|:--|`.
    pub(crate) fn is_rule(&self) -> bool {
        let text = self.content().trim();
        let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
        let is_plain = |c: char| c.is_whitespace() || BARS.contains(&c) || "-+=:".contains(c);
        let is_stroke = |token: &str| token.len() > 1 && token.contains(['+', '=', ':']);
        text.chars().all(|c| is_plain(c) || is_drawing(c))
            && (text.contains(is_drawing)
                || self.tokens().any(is_stroke)
                || text.contains("---")
                    && (text.contains(BARS) || text.contains('+') || self.tokens().count() == 1))
    }
}

/// Whether `c` stands between cells in any style.
pub(crate) fn separates(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '"')
        || BARS.contains(&c)
        || OPENERS.contains(&c)
        || CLOSERS.contains(&c)
}

/// The text without the quotes and empty fields that a spreadsheet adds.
pub(crate) fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// The look of a line: enough to tell whether two lines could be rows of one grid.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) indent: usize,
    /// In characters, without the space at either end.
    pub(crate) width: usize,
    pub(crate) tokens: usize,
    pub(crate) delimiters: usize,
    /// How many empty fields it starts with.
    pub(crate) margin: usize,
}

impl Outline {
    pub(crate) fn of(line: &Line) -> Self {
        let text = line.content();
        Self {
            indent: text.chars().take_while(|c| c.is_whitespace()).count(),
            width: text.trim().chars().count(),
            tokens: line.tokens().count(),
            delimiters: text.matches(DELIMITERS).count(),
            margin: text.split(DELIMITERS).take_while(|field| bare(field).is_empty()).count(),
        }
    }

    /// Whether the line is one unbroken run of characters.
    pub(crate) fn is_run(self) -> bool {
        self.tokens == 1 && self.delimiters == 0
    }

    pub(crate) fn is_run_like(self, other: Self) -> bool {
        self.is_run() && other.is_run() && self.width == other.width
    }

    pub(crate) fn is_delimited_like(self, other: Self) -> bool {
        self.delimiters > 0 && self.delimiters == other.delimiters
    }

    /// Whether the two have the same count of cells.
    pub(crate) fn is_like(self, other: Self) -> bool {
        match other.delimiters {
            0 if other.is_run() => self.is_run_like(other),
            0 => self.tokens == other.tokens,
            _ => self.is_delimited_like(other),
        }
    }
}
