//! A stream of lines to a stream of instances.
//!
//! An instance is its `given`s in order, each perhaps under headings. After a mistake the reader
//! still takes the lines of the remaining `given`s, so that the next instance starts in step.

use super::formats::Format;
use super::formats::notation::{Notation, Written};
use super::keys::{self, Keys};
use super::lines::{Line, Lines};
use super::preamble::Preamble;
use super::reading::Reading;
use super::typed::expected::Expected;
use super::typed::settings::Settings;
use super::typed::size::{Header, Size};
use super::typed::{block, grids, matrix, table};
use super::{Read, Unreadable, single};
use crate::error::{Error, exceeded};
use crate::grid::Adjacency;
use crate::instance::{Entries, Given, Id, Instance, LONGEST_TITLE, Setting, Shape};
use crate::words::quoted;

pub(crate) struct Reader {
    lines: Lines,
    settings: Settings,
    count: usize,
    last_height: usize,
    /// Instances that a notation has read ahead.
    written: std::vec::IntoIter<Written>,
}

/// What is known of the instance being read.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) title: Option<String>,
    pub(super) error: Option<Error>,
    pub(super) header: Option<Header>,
    /// Named by the instance's own header, and so not passed on to the next.
    pub(super) adjacency: Option<Adjacency>,
    /// The last line that belongs to the instance.
    pub(super) last: Option<Line>,
    pub(super) givens: Vec<Given>,
    pub(super) params: Vec<Setting>,
    /// The lines of its `[Solution]`, if keys are wanted.
    pub(super) key: Vec<Line>,
    /// How many values of the next line earlier `given`s have taken.
    taken: usize,
}

impl Parts {
    /// Only the first mistake is reported.
    pub(super) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    pub(super) fn into_instance(self, id: Id, path: &str, reading: &Reading) -> Instance {
        let instance = reading.instance(id, self.givens, self.params);
        match self.key.is_empty() {
            true => instance,
            false => instance.with_key(Ok(keys::key(&self.key, path, reading.hole.as_deref()))),
        }
    }
}

impl Reader {
    pub(crate) fn of(text: String, settings: Vec<Setting>) -> Self {
        Self::new(Lines::of(text), settings)
    }

    pub(super) fn new(lines: Lines, settings: Vec<Setting>) -> Self {
        Self {
            lines,
            settings: Settings::new(settings),
            count: 0,
            last_height: 0,
            written: Vec::new().into_iter(),
        }
    }

    /// The next instance of the file that errors call `path` and ids call `name`.
    pub(crate) fn next(&mut self, reading: &Reading, path: &str, name: &str) -> Option<Read> {
        let mut parts = self.next_parts(reading)?;
        let id = Id::of(parts.title.take(), || format!("{name}#{}", self.count));
        Some(match parts.error.take() {
            Some(error) => {
                Err(Unreadable { id: id.as_str().to_owned(), error: error.in_file(path) })
            }
            None => Ok(parts.into_instance(id, path, reading)),
        })
    }

    /// Every input yields something: if it is empty, an error that says so.
    pub(super) fn next_parts(&mut self, reading: &Reading) -> Option<Parts> {
        let first = self.lines.next_number();
        let mut parts = match reading.notation {
            Some(notation) => self.next_written(notation, reading),
            None => self.next_givens(reading),
        }?;
        parts.error = self.settings.other_model(&reading.names).or(parts.error);
        self.count += 1;
        self.lines.begin_puzzle();
        if let Some(title) = parts.title.take_if(|title| title.len() > LONGEST_TITLE) {
            let subject = format_args!("from line {first} on, the title {}", quoted(&title));
            parts.fail(exceeded(subject, LONGEST_TITLE, "bytes"));
        }
        Some(parts)
    }

    fn next_givens(&mut self, reading: &Reading) -> Option<Parts> {
        let mut parts = Parts::default();
        let inputs = &reading.layout.givens;
        let missing = (0..inputs.len()).find(|&index| !self.given(reading, index, &mut parts));
        match (self.lines.take_failure(), &parts.last, missing) {
            (Some(failure), ..) => parts.error = Some(failure),
            (None, None, _) if self.count > 0 => return None,
            (None, None, Some(_)) => parts.fail(Error::new("there is no puzzle in it")),
            (None, None, None) => parts.error = self.unwanted(),
            (None, Some(last), Some(index)) => {
                let name = &inputs[index].name;
                let error =
                    Error::new(format!("the puzzle ends here, but `{name}` is still to come"));
                let hint = if index == 0 {
                    "start a comment with `//`"
                } else {
                    "an instance is all of its `given`s, in order"
                };
                parts.fail(last.blame(error.help(hint)));
            }
            (None, Some(_), None) if matches!(reading.keys, Keys::Attached) => {
                parts.key = keys::take_following(
                    &mut self.lines,
                    reading.expected(0).legend,
                    self.last_height,
                );
            }
            (None, Some(_), None) => {}
        }
        match self.settings.with(parts.adjacency, &reading.layout) {
            Ok(params) => parts.params = params,
            Err(error) => parts.fail(error),
        }
        Some(parts)
    }

    fn next_written(&mut self, notation: Notation, reading: &Reading) -> Option<Parts> {
        if self.written.len() == 0 {
            self.settings.take_model(&mut self.lines, &reading.layout);
            self.written = (notation.read)(&mut self.lines).into_iter();
        }
        let failed = |error| Written::untitled(Err(error));
        // What was read just before a failure may have been cut short by it.
        let failure = if self.written.len() < 2 { self.lines.take_failure() } else { None };
        let empty = || (self.count == 0).then(|| failed(Error::new("there is no puzzle in it")));
        let Written { title, givens, key, settings } =
            failure.map(failed).or(self.written.next()).or_else(empty)?;
        settings.iter().for_each(|line| _ = self.settings.take(line, &reading.layout));
        let key = if matches!(reading.keys, Keys::Attached) { key } else { Vec::new() };
        let mut parts = Parts { title, key, ..Parts::default() };
        match givens.and_then(|givens| Ok((givens, self.settings.with(None, &reading.layout)?))) {
            Ok(read) => (parts.givens, parts.params) = read,
            Err(error) => parts.fail(error),
        }
        Some(parts)
    }

    /// The error for any text at all, where the model has no `given`.
    fn unwanted(&mut self) -> Option<Error> {
        let line = std::iter::from_fn(|| self.lines.pop()).find(|line| !line.is_blank())?;
        Some(line.blame(Error::new("this model has no `given`, so it reads nothing")))
    }

    /// Reads one `given`. False if it is not there.
    fn given(&mut self, reading: &Reading, index: usize, parts: &mut Parts) -> bool {
        let (layout, expected) = (&*reading.layout, reading.expected(index));
        let (lines, settings, last_height) =
            (&mut self.lines, &mut self.settings, self.last_height);
        if parts.taken == 0
            && !(Preamble { lines, settings, parts, layout, index, last_height }).take(expected)
        {
            return false;
        }
        let expected = Expected { is_hex: self.settings.is_hex(parts.adjacency), ..expected };
        let input = &layout.givens[index];
        let given = match &input.shape {
            Shape::Grid(_) | Shape::Square(_) => self.grid(expected, parts),
            Shape::Matrix(_) => self.matrix(expected, parts),
            Shape::List(_)
            | Shape::Margin(_)
            | Shape::Links(_)
            | Shape::Corners(_)
            | Shape::Points(_) => {
                parts.last = self.lines.pop();
                Err(Error::new("this shape cannot be read"))
            }
            Shape::Single(entries) => self.single(&input.name, entries, expected, parts),
            Shape::Table(columns) => self.paragraph(None, expected, parts, |lines| {
                table::read(lines, columns).map(Given::Value)
            }),
        };
        if let Ok(Given::Grid(grid)) = &given {
            self.last_height = grid.height();
        }
        match given {
            Ok(given) => parts.givens.push(given),
            Err(error) => parts.fail(error),
        }
        true
    }

    fn grid(&mut self, expected: Expected<'_>, parts: &mut Parts) -> Result<Given, Error> {
        let decode = |line: &Line| (Format::of(line)?.read)(line, expected.legend.entries);
        if let Some(read) = self.lines.peek(0).and_then(decode) {
            parts.last = self.lines.pop();
            let (grid, adjacency) = read?;
            parts.adjacency = adjacency;
            let is_hex = self.settings.is_hex(adjacency);
            let line = parts.last.as_ref().expect("it was peeked at");
            return grids::finish(grid, is_hex).map(Given::Grid).map_err(|error| line.blame(error));
        }
        let header = parts.header.clone().filter(|_| *expected.legend.entries != Entries::Char);
        let above = parts.last.take().filter(|_| expected.is_first);
        self.paragraph(header.as_ref().map(|header| header.size), expected, parts, |lines| {
            grids::read(lines, header.as_ref(), above.as_ref(), expected).map(Given::Grid)
        })
    }

    fn matrix(&mut self, expected: Expected<'_>, parts: &mut Parts) -> Result<Given, Error> {
        // Matrices differ in size, so a header covers only the one under it.
        let (header, first) = (parts.header.take(), &self.lines.window(1)[0]);
        let size = header.as_ref().map(|it| matrix::typed_size(first, it.size, expected.legend));
        self.paragraph(size, expected, parts, |lines| {
            matrix::read(lines, header.as_ref(), expected).map(Given::Grid)
        })
    }

    /// Takes the lines of one grid or table, whether or not `read` accepts them.
    fn paragraph(
        &mut self,
        size: Option<Size>,
        expected: Expected<'_>,
        parts: &mut Parts,
        read: impl FnOnce(&[&Line]) -> Result<Given, Error>,
    ) -> Result<Given, Error> {
        let end = block::end(&mut self.lines, 0, size, expected);
        let given = match self.lines.fails_after(end) {
            // The failure itself is what will be reported.
            true => Err(Error::new("this is cut short")),
            false => {
                let rows = block::rows(self.lines.window(end), expected.legend);
                rows.iter().try_for_each(|row| row.refuse_zero()).and_then(|()| read(&rows))
            }
        };
        self.lines.advance(end - 1);
        parts.last = self.lines.pop();
        given
    }

    fn single(
        &mut self,
        name: &str,
        entries: &Entries,
        expected: Expected<'_>,
        parts: &mut Parts,
    ) -> Result<Given, Error> {
        let is_shared = matches!(expected.next, Some(Shape::Single(_)));
        let line = &self.lines.window(1)[0];
        let (value, has_more) = single::read(line, name, entries, parts.taken, is_shared);
        let value = line.refuse_zero().and(value);
        match has_more {
            true => parts.taken += 1,
            false => (parts.taken, parts.last) = (0, self.lines.pop()),
        }
        value.map(Given::Value)
    }
}
