//! A user's mistake, with the place where it stands.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

use crate::words::{nearest, printable, printable_lines};

/// A mistake in a model, an instance or a setting.
///
/// `{}` prints one line, as `file:line:column: cause`. `{:#}` also shows the line and points at the
/// mistake, and goes on to the [`others`](Self::others).
///
/// ```
/// let error = gridwright::Model::parse("m.gw", "find total: 1..9\nrule totl > 1\nrule 2").unwrap_err();
/// assert_eq!((error.file(), error.line(), error.column()), (Some("m.gw"), Some(2), Some(6)));
/// assert_eq!((error.extent(), error.message()), (Some(4), "there is no `totl`"));
/// assert_eq!(error.hint(), Some("did you mean `total`?"));
/// assert_eq!(error.others()[0].line(), Some(3));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    cause: String,
    help: Option<String>,
    file: Option<String>,
    place: Option<Place>,
    others: Vec<Error>,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    line: usize,
    /// The column and the extent, unless the whole line is meant.
    columns: Option<(usize, usize)>,
    /// The line's text and the bytes at fault, unless it is too long to show.
    quote: Option<(String, Range<usize>)>,
}

const LONGEST_QUOTE: usize = 1 << 16;

/// The most errors that are reported for one model.
pub(crate) const MOST_ERRORS: usize = 50;

impl Error {
    /// The file that has the mistake, or the name that was given to the text.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The mistake's line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// Where the mistake starts in its line, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref()?.columns.map(|(column, _)| column)
    }

    /// How many characters of that line are at fault. It is 0 where something is lacking.
    pub fn extent(&self) -> Option<usize> {
        self.0.place.as_ref()?.columns.map(|(_, extent)| extent)
    }

    /// The cause, with no place and no help. It may quote the user's text as it is.
    pub fn message(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it: the text that is printed as help.
    pub fn hint(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The further mistakes that were found in the same model, each with none of its own.
    pub fn others(&self) -> &[Self] {
        &self.0.others
    }

    /// The first of the errors, with the rest as its others, if there are any.
    pub(crate) fn unless_any(errors: Vec<Self>) -> Result<(), Self> {
        let mut errors = errors.into_iter();
        let Some(mut first) = errors.next() else { return Ok(()) };
        first.0.others.extend(errors);
        Err(first)
    }

    /// This error, and then its others.
    pub(crate) fn into_each(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.0.others);
        [self].into_iter().chain(others).collect()
    }

    pub(crate) fn new(cause: impl Into<String>) -> Self {
        let (help, file, place, others) = Default::default();
        Self(Box::new(Details { cause: cause.into(), help, file, place, others }))
    }

    /// Points at `bytes` of `text`, which is line number `line`.
    pub(crate) fn at(mut self, line: usize, text: &str, bytes: Range<usize>) -> Self {
        let bytes = text.floor_char_boundary(bytes.start)..text.floor_char_boundary(bytes.end);
        let extent = text.get(bytes.clone()).map_or(0, |fault| fault.chars().count());
        let columns = Some((text[..bytes.start].chars().count() + 1, extent));
        let quote = (text.len() <= LONGEST_QUOTE).then(|| (text.to_owned(), bytes));
        self.0.place = Some(Place { line, columns, quote });
        self
    }

    /// For a text that starts this many lines down its file.
    pub(crate) fn lower(mut self, lines: usize) -> Self {
        self.0.place.iter_mut().for_each(|place| place.line += lines);
        self
    }

    /// Names a line that is too long, or too far from text, to quote.
    pub(crate) fn in_line(mut self, file: &str, line: usize) -> Self {
        self.0.place = Some(Place { line, columns: None, quote: None });
        self.in_file(file)
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds help, unless there is some already.
    pub(crate) fn or_help(mut self, help: String) -> Self {
        self.0.help.get_or_insert(help);
        self
    }

    /// Offers the [`nearest`] known name.
    pub(crate) fn suggest<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    fn with_snippet(&self) -> Option<String> {
        let Details { cause, help, file, place, .. } = &*self.0;
        let Place { line, quote: Some((text, bytes)), .. } = place.as_ref()? else { return None };
        let snippet = Snippet::source(text)
            .line_start(*line)
            .path(file.as_deref().map(printable))
            .annotation(AnnotationKind::Primary.span(bytes.clone()));
        let group = Group::with_title(Level::ERROR.primary_title(cause))
            .element(snippet)
            .elements(help.iter().map(|help| Level::HELP.message(printable(help))));
        Some(printable_lines(&Renderer::plain().decor_style(DecorStyle::Ascii).render(&[group])))
    }

    fn write_alone(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate()
            && let Some(snippet) = self.with_snippet()
        {
            return f.write_str(&snippet);
        }
        let Details { cause, help, file, place, .. } = &*self.0;
        let mut line = match (file, place) {
            (Some(file), Some(Place { line, columns: Some((column, _)), .. })) => {
                format!("{file}:{line}:{column}: ")
            }
            (Some(file), Some(place)) => format!("{file}:{}: ", place.line),
            (None, Some(place)) => format!("line {}: ", place.line),
            (Some(file), None) => format!("{file}: "),
            (None, None) => String::new(),
        };
        line.push_str(cause);
        let line = printable(&line);
        match (help.as_deref().map(printable), f.alternate()) {
            (Some(help), true) => write!(f, "error: {line}\n  = help: {help}"),
            (None, true) => write!(f, "error: {line}"),
            (Some(help), false) => write!(f, "{line} ({help})"),
            (None, false) => f.write_str(&line),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_alone(f)?;
        let others = if f.alternate() { self.others() } else { &[] };
        others.iter().try_for_each(|other| write!(f, "\n\n{other:#}"))
    }
}

/// As `{}`, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string())
    }
}

impl std::error::Error for Error {}

/// An object with `file`, `line`, `column`, `extent`, `message` and `hint`, and without its others.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = serde_json::json!({
            "file": self.file(), "line": self.line(), "column": self.column(), "extent": self.extent(),
            "message": self.message(), "hint": self.hint(),
        });
        fields.serialize(serializer)
    }
}

/// Like `this hand has more than 3 cards, which is the limit`.
pub(crate) fn exceeded(subject: impl fmt::Display, most: usize, unit: &str) -> Error {
    Error::new(format!("{subject} has more than {most} {unit}, which is the limit"))
}

/// The texts that a model is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum File {
    #[default]
    Model,
    /// Where the derived words are defined.
    Prelude,
}

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) file: File,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

/// A whole file, kept so that errors can quote it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<str>,
    line_starts: Arc<[usize]>,
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.into(), text: text.into(), line_starts }
    }

    pub(crate) fn line_of(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    pub(crate) fn start_of(&self, line: usize) -> usize {
        self.line_starts[line - 1]
    }

    pub(crate) fn error(&self, span: Span, cause: impl Into<String>) -> Error {
        let start = self.start_of(self.line_of(span));
        let text = self.text[start..].lines().next().unwrap_or("");
        Error::new(cause).in_file(&self.name).at(
            self.line_of(span),
            text,
            span.start - start..span.end - start,
        )
    }
}
