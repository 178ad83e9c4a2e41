//! All that stands above a `given`: blank lines, comments, titles, settings and a size header.

use super::lines::heading::Heading;
use super::lines::punctuation::bare;
use super::lines::{Line, Lines};
use super::reader::Parts;
use super::reading::Reading;
use super::tsplib;
use super::typed::expected::Expected;
use super::typed::label::{self, Label};
use super::typed::settings::Settings;
use super::typed::{block, header, matrix, prose, table};
use super::{formats, keys};
use crate::instance::{Entries, Id, LONGEST_TITLE, Layout, Shape};

/// Takes the lines above one `given`, and notes what they say.
pub(super) struct Preamble<'a> {
    pub(super) lines: &'a mut Lines,
    pub(super) settings: &'a mut Settings,
    pub(super) parts: &'a mut Parts,
    pub(super) reading: &'a Reading,
    /// An earlier `given` of this instance has been read.
    pub(super) has_begun: bool,
    /// The height of the latest grid, to which a `[Solution]` would belong.
    pub(super) last_height: usize,
}

/// What a line above a `given` turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// It belongs to no instance.
    Filler,
    Setting,
    Size,
    Title,
    Prose,
    Solution,
    /// The `given` itself.
    Data,
}

impl Preamble<'_> {
    /// False if the `given` is not there: the input ends, or the next instance starts.
    pub(super) fn take(mut self, expected: Expected<'_>) -> bool {
        let (mut previous, mut has_size, mut has_title) = (Kind::Filler, false, false);
        while let Some(kind) = self.note(expected, has_size) {
            let kind = self.credit(kind, expected.layout);
            match kind {
                Kind::Data => return true,
                Kind::Title | Kind::Solution if self.has_begun => return false,
                Kind::Solution => {
                    drop(keys::take_section(self.lines, expected.legend, self.last_height))
                }
                Kind::Filler => self.lines.advance(1),
                Kind::Setting | Kind::Size | Kind::Title | Kind::Prose => {
                    self.parts.last = self.lines.pop();
                }
            }
            // Failing `title:`, the title is the first line of the prose nearest to the grid.
            let opens_prose = kind == Kind::Prose && previous != Kind::Prose;
            if kind == Kind::Title || opens_prose && !has_title && !self.has_begun {
                self.parts.byline.title = self.parts.last.as_ref().and_then(title);
            }
            has_size |= kind == Kind::Size;
            has_title |= kind == Kind::Title;
            previous = kind;
        }
        false
    }

    /// Notes a line like `author: NAME`, which is never data.
    fn credit(&mut self, kind: Kind, layout: &Layout) -> Kind {
        let is_open = matches!(kind, Kind::Prose | Kind::Data) && !self.has_begun;
        let is_open = is_open && !layout.givens.iter().any(|given| given.name == "author");
        let Some(author) = self.lines.peek(0).filter(|_| is_open).and_then(Line::author) else {
            return kind;
        };
        self.parts.byline.author = Some(author).filter(|author| !author.is_empty());
        if kind == Kind::Data { Kind::Setting } else { kind }
    }

    /// Tells what the next line is, and applies it if it is a setting or a size.
    fn note(&mut self, expected: Expected<'_>, has_size: bool) -> Option<Kind> {
        if !self.has_begun && self.reading.is_exchanged(self.lines) {
            return Some(Kind::Data);
        }
        let shape = expected.shape;
        let is_marked = shape.has_board() && shape.entries() != Some(&Entries::Char);
        if matches!(shape, Shape::Square(_) | Shape::Grid(Entries::Positive)) {
            formats::rewrite(self.lines);
        }
        if tsplib::is_next(self.lines, shape)
            || Label::of(self.lines.peek(0)?, expected.layout).is_some()
        {
            return Some(Kind::Data);
        }
        if self.settings.take(self.lines.peek(0)?, expected.layout) {
            return Some(Kind::Setting);
        }
        if let Some(error) = label::misspelt(self.lines.peek(0)?, expected.layout) {
            self.parts.fail(error);
            return Some(Kind::Setting);
        }
        if self.is_filler(shape) {
            return Some(Kind::Filler);
        }
        let is_over_label = self.is_over_label(expected);
        Some(match Heading::of(self.lines.peek(0)?) {
            Some(Heading::Ignored) => Kind::Filler,
            Some(Heading::Solution) => Kind::Solution,
            Some(Heading::Title(_)) => Kind::Title,
            None if is_over_label => Kind::Prose,
            None if !is_marked => Kind::Data,
            None => self.guess(expected, has_size),
        })
    }

    fn guess(&mut self, expected: Expected<'_>, has_size: bool) -> Kind {
        let is_matrix = matches!(expected.shape, Shape::Matrix(_));
        if is_matrix && matrix::starts(self.lines, expected.legend) {
            Kind::Data
        } else if !has_size && self.take_size(expected) {
            Kind::Size
        } else if !prose::stands_at(self.lines, 0, expected.legend) {
            Kind::Data
        } else if self.lines.peek(0).is_some_and(is_hash_comment) {
            Kind::Filler
        } else {
            Kind::Prose
        }
    }

    /// Whether the next line opens the instance with words that are no data, right above a label.
    fn is_over_label(&mut self, expected: Expected<'_>) -> bool {
        let is_text =
            matches!(expected.shape.entries(), None | Some(Entries::Word | Entries::Char));
        let is_word = |token: &str| {
            token.len() > 2
                && token.trim_end_matches(':').chars().all(char::is_alphabetic)
                && !expected.legend.entries.words().any(|word| word.eq_ignore_ascii_case(token))
                && !expected
                    .layout
                    .givens
                    .iter()
                    .any(|input| input.name.eq_ignore_ascii_case(token))
        };
        let is_title = |line: &Line| !is_hash_comment(line) && line.tokens().any(is_word);
        !self.has_begun
            && !is_text
            && expected.layout.givens.len() > 1
            && self.lines.peek(0).is_some_and(is_title)
            && (1..3).any(|at| {
                self.lines.peek(at).and_then(|it| Label::of(it, expected.layout)).is_some()
            })
    }

    /// Whether the next line says nothing at all.
    fn is_filler(&mut self, shape: &Shape) -> bool {
        let is_rule = self.lines.peek(0).is_some_and(Line::is_rule);
        let is_lone_rule = is_rule && self.lines.peek(1).is_none_or(Line::is_blank);
        let is_break = block::is_break(self.lines, 0);
        let Some(line) = self.lines.peek(0) else { return false };
        line.is_comment()
            || match shape {
                Shape::Grid(Entries::Char) => line.is_blank(),
                Shape::Table(columns) => line.is_empty_row() || table::is_comment(line, columns),
                Shape::Single(entries) | Shape::List(entries) | Shape::Counted(entries, _) => {
                    line.is_empty_row()
                        || !matches!(
                            entries.innermost(),
                            Entries::Word | Entries::Char | Entries::OneOf(_)
                        ) && is_hash_comment(line)
                }
                _ => is_break || is_lone_rule,
            }
    }

    /// Notes the next line if it is a size header.
    fn take_size(&mut self, expected: Expected<'_>) -> bool {
        let is_hex = self.settings.is_hex(self.parts.adjacency);
        match header::header(self.lines, Expected { is_hex, ..expected }) {
            None => {
                let Some((header, setting)) = header::with_setting(self.lines, expected) else {
                    return false;
                };
                self.settings.take(&setting, expected.layout);
                self.parts.header = Some(header);
            }
            Some(Err(error)) => self.parts.fail(error),
            Some(Ok(header)) => {
                self.parts.adjacency = header.size.adjacency.or(self.parts.adjacency);
                self.parts.header = Some(header);
            }
        }
        true
    }
}

fn title(line: &Line) -> Option<Id> {
    let title = match Heading::of(line) {
        Some(Heading::Title(title)) => title,
        // So long a line is a paragraph, and was not meant for a title.
        _ => Some(bare(line.content())).filter(|prose| prose.len() <= LONGEST_TITLE)?,
    };
    // The line that names the author serves as an id, but is no title.
    if line.author().is_some() { Some(Id::untitled(title.to_owned())) } else { line.id(title) }
}

/// `# note` is a comment, but `#12` is a title.
fn is_hash_comment(line: &Line) -> bool {
    let rest = line.text.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}
