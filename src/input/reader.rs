//! A stream of lines to a stream of instances.
//!
//! An instance is its `given`s in order, each perhaps under headings. After a mistake the reader
//! still takes the lines of the remaining `given`s, so that the next instance starts in step.

use std::sync::Arc;

use super::ascent::GameId;
use super::block::{self, Header};
use super::fields::Field;
use super::heading::{self, Heading};
use super::lines::{Line, Lines};
use super::marks::Legend;
use super::{Entries, Input, Layout, Read, Shape, Unreadable, grids, plain, table};
use crate::error::{Error, counted};
use crate::grid::Adjacency;
use crate::record::{Contents, Given, Instance, Setting};

/// How to read: the model's layout, and what the user has said about the files.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) layout: Arc<Layout>,
    pub(crate) fingerprint: u64,
    pub(crate) settings: Vec<Setting>,
    pub(crate) hole: Option<String>,
}

impl Reading {
    pub(crate) fn new(layout: Layout) -> Self {
        let (fingerprint, settings) = (layout.fingerprint(), layout.defaults());
        Self { layout: Arc::new(layout), fingerprint, settings, hole: None }
    }

    pub(crate) fn instance(
        &self,
        id: String,
        givens: Vec<Given>,
        params: Vec<Setting>,
    ) -> Instance {
        let is_hex = Setting::adjacency(&params) == Some(Adjacency::Hex);
        let text = plain::write(&self.layout.givens, &givens, is_hex);
        Instance(Arc::new(Contents { id, text, givens, params, layout: self.fingerprint }))
    }

    fn legend<'a>(&'a self, entries: &'a Entries) -> Legend<'a> {
        Legend { entries, hole: self.hole.as_deref() }
    }
}

pub(crate) struct Reader {
    lines: Lines,
    /// A setting in a file holds until the file changes it.
    settings: Vec<Setting>,
    /// A setting that could not be read spoils every instance that it would have applied to.
    spoilt: Option<(String, Error)>,
    count: usize,
}

/// What is known of the instance being read.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) title: Option<String>,
    pub(super) givens: Vec<Given>,
    pub(super) settings: Vec<Setting>,
    pub(super) error: Option<Error>,
    header: Option<Header>,
    /// Named by the instance's own header, and so not passed on to the next.
    adjacency: Option<Adjacency>,
    /// The last line that belongs to the instance.
    last: Option<Line>,
    /// How many entries of the next line earlier `given`s have taken.
    taken: usize,
}

impl Parts {
    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}

impl Reader {
    pub(crate) fn of(text: String, settings: Vec<Setting>) -> Self {
        Self::new(Lines::of(text), settings)
    }

    pub(super) fn new(lines: Lines, settings: Vec<Setting>) -> Self {
        Self { lines, settings, spoilt: None, count: 0 }
    }

    /// The next instance of the file that errors call `path` and ids call `name`.
    pub(crate) fn next(&mut self, reading: &Reading, path: &str, name: &str) -> Option<Read> {
        let parts = self.next_parts(reading)?;
        let id = parts.title.unwrap_or_else(|| format!("{name}#{}", self.count));
        Some(match parts.error {
            Some(error) => Err(Unreadable { id, error: error.in_file(path) }),
            None => Ok(reading.instance(id, parts.givens, parts.settings)),
        })
    }

    /// Every input yields something: if it is empty, an error that says so.
    pub(super) fn next_parts(&mut self, reading: &Reading) -> Option<Parts> {
        let mut parts = Parts::default();
        let inputs = &reading.layout.givens;
        let read = inputs.iter().take_while(|input| self.given(reading, input, &mut parts)).count();
        if let Some(failure) = self.lines.take_failure() {
            parts.error = Some(failure);
        } else if read == 0 && parts.last.is_none() && parts.error.is_none() {
            if self.count > 0 {
                return None;
            } else if !inputs.is_empty() {
                parts.fail(Error::new("there is no puzzle in it"));
            } else if let Some(line) =
                std::iter::from_fn(|| self.lines.pop()).find(|l| !l.is_blank())
            {
                parts
                    .fail(line.blame(Error::new("this model has no `given`, so it reads nothing")));
            }
        } else if let (Some(input), Some(last)) = (inputs.get(read), &parts.last) {
            let cause = format!("the input ends here, but `{}` is still to come", input.name);
            parts.fail(last.blame(Error::new(cause).help("start a comment with `//`")));
        }
        if let Some((_, error)) = &self.spoilt {
            parts.fail(error.clone());
        }
        self.count += 1;
        parts.settings = self.settings_for(reading, parts.adjacency).unwrap_or_else(|error| {
            parts.error.get_or_insert(error);
            Vec::new()
        });
        Some(parts)
    }

    fn settings_for(
        &self,
        reading: &Reading,
        named: Option<Adjacency>,
    ) -> Result<Vec<Setting>, Error> {
        let mut settings = self.settings.clone();
        if let Some(adjacency) = named
            .filter(|&named| named != Adjacency::King || reading.layout.has_param(Adjacency::PARAM))
        {
            reading.layout.set(&mut settings, Adjacency::PARAM, adjacency.name())?;
        }
        Ok(settings)
    }

    /// Reads one `given`. False at the end of the input.
    fn given(&mut self, reading: &Reading, input: &Input, parts: &mut Parts) -> bool {
        if parts.taken == 0 && !self.headings(reading, input, parts) {
            return false;
        }
        let position = reading.layout.givens.iter().position(|other| other.name == input.name);
        let later = &reading.layout.givens[position.map_or(0, |at| at + 1)..];
        let given = match &input.shape {
            Shape::Grid(entries) => self.grid(reading.legend(entries), later.is_empty(), parts),
            Shape::Single(entries) => self.single(input, entries, later.first(), parts),
            Shape::Table(columns) => {
                let legend = reading.legend(&Entries::Char);
                self.paragraph(None, legend, parts, |lines| table::read(lines, columns))
                    .map(Given::Value)
            }
        };
        match given {
            Ok(given) => parts.givens.push(given),
            Err(error) => parts.fail(error),
        }
        true
    }

    /// Takes all that stands above a `given`. False if nothing follows.
    fn headings(&mut self, reading: &Reading, input: &Input, parts: &mut Parts) -> bool {
        loop {
            if self.lines.peek(0).is_none() {
                return false;
            }
            let is_filler = block::is_break(&mut self.lines, 0)
                || self.lines.peek(0).is_some_and(heading::is_comment);
            if !is_filler && !self.heading(reading, input, parts) {
                return true;
            }
            self.lines.advance(1);
        }
    }

    /// Notes what the next line says, if it is a heading.
    fn heading(&mut self, reading: &Reading, input: &Input, parts: &mut Parts) -> bool {
        if self.setting(reading, input) {
            return true;
        }
        let line = &self.lines.window(1)[0];
        let legend = match &input.shape {
            Shape::Grid(entries) if *entries != Entries::Char => Some(reading.legend(entries)),
            _ => None,
        };
        match heading::heading(line) {
            Some(Heading::Ignored) => return true,
            Some(Heading::Solution) => {
                self.skip_solution(reading);
                return true;
            }
            Some(Heading::Title(title)) => parts.title = Some(title.to_owned()),
            Some(Heading::Size(Ok(size))) if legend.is_some() => {
                parts.adjacency = size.adjacency;
                parts.header = Some(Header { size, line: line.clone() });
            }
            Some(Heading::Size(Err(error))) if legend.is_some() => parts.fail(line.blame(error)),
            _ => return self.guessed_heading(legend, parts),
        }
        parts.last = self.lines.peek(0).cloned();
        true
    }

    /// Applies the next line if it sets a `param`, like `adjacency: hex`.
    fn setting(&mut self, reading: &Reading, input: &Input) -> bool {
        let line = &self.lines.window(1)[0];
        let Some((name, value)) = heading::assignment(line) else { return false };
        let name = name.to_lowercase();
        let is_meant = |known: &&str| {
            let typos = if known.len() > 5 && name != input.name { 2 } else { 0 };
            strsim::damerau_levenshtein(&known.to_lowercase(), &name) <= typos
        };
        let Some(param) = reading.layout.param_names().find(is_meant) else { return false };
        let typed = if param.to_lowercase() == name { param } else { &name };
        match reading.layout.set(&mut self.settings, typed, value) {
            Ok(()) => _ = self.spoilt.take_if(|(spoilt, _)| spoilt == param),
            Err(error) => self.spoilt = Some((param.to_owned(), line.blame(error))),
        }
        true
    }

    /// Takes the next line if it cannot be data: a `#` comment, a title or a bare size header.
    fn guessed_heading(&mut self, legend: Option<Legend<'_>>, parts: &mut Parts) -> bool {
        let line = &self.lines.window(1)[0];
        let Some(legend) = legend else { return false };
        let is_hashed = line.text.trim_start().starts_with('#');
        if GameId::find(line).is_some() {
            return false;
        }
        let window = self.lines.window(2);
        let may_be_text = is_hashed || legend.entries.are_numbers();
        if may_be_text
            && heading::is_text(&window[0], window.get(1).filter(|l| !l.is_blank()), legend)
        {
            if !is_hashed
                || window[0].text.trim_start()[1..].starts_with(|c: char| c.is_ascii_digit())
            {
                if parts.givens.is_empty() && !heading::is_column_labels(&window[0]) {
                    parts.title.get_or_insert_with(|| heading::bare(&window[0].text).to_owned());
                }
                parts.last = Some(window[0].clone());
            }
            return true;
        }
        if parts.header.is_none()
            && parts.givens.iter().all(|given| matches!(given, Given::Value(_)))
        {
            parts.header = block::bare_header(&mut self.lines, legend);
            return parts.header.is_some();
        }
        false
    }

    /// Skips a `[Solution]` line and the grid under it, but for the grid's last line.
    fn skip_solution(&mut self, reading: &Reading) {
        while self.lines.peek(1).is_some_and(Line::is_blank) {
            self.lines.advance(1);
        }
        let is_grid = self.lines.peek(1).is_some_and(|line| heading::heading(line).is_none());
        let end = block::paragraph_end(&mut self.lines, 1, None, reading.legend(&Entries::Int));
        if let (true, Ok(end)) = (is_grid, end) {
            self.lines.advance(end - 1);
        }
    }

    fn grid(
        &mut self,
        legend: Legend<'_>,
        is_last: bool,
        parts: &mut Parts,
    ) -> Result<Given, Error> {
        let line = &self.lines.window(1)[0];
        if let Some(id) = GameId::find(line).filter(|_| *legend.entries == Entries::Positive) {
            let read = id.read();
            parts.last = self.lines.pop();
            let (grid, adjacency) = read?;
            parts.adjacency = adjacency;
            return Ok(Given::Grid(grid));
        }
        let header = parts.header.clone();
        let mut most = header.as_ref().map(|header| header.size.rows);
        if most.is_some() && is_last {
            // Rows past the header's count belong to this grid, which then does not fit.
            let end = block::paragraph_end(&mut self.lines, 0, most, legend).unwrap_or(0);
            most = most.filter(|_| end == 0 || !block::continues(&mut self.lines, end, legend));
        }
        let is_hex = parts.adjacency.or(Setting::adjacency(&self.settings)) == Some(Adjacency::Hex);
        self.paragraph(most, legend, parts, |lines| {
            grids::read(lines, legend, header.as_ref(), is_hex)
        })
        .map(Given::Grid)
    }

    /// Takes the next paragraph, or its first `most` rows, whether or not `read` accepts it.
    fn paragraph<T>(
        &mut self,
        most: Option<usize>,
        legend: Legend<'_>,
        parts: &mut Parts,
        read: impl FnOnce(&[&Line]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let end = block::paragraph_end(&mut self.lines, 0, most, legend)
            .inspect_err(|_| block::skip_paragraph(&mut self.lines))?;
        let result = read(&block::rows_of(self.lines.window(end), legend));
        self.lines.advance(end - 1);
        parts.last = self.lines.pop();
        result
    }

    /// A number or a word. It may follow its name, and may share its line with the next one.
    fn single(
        &mut self,
        input: &Input,
        entries: &Entries,
        next: Option<&Input>,
        parts: &mut Parts,
    ) -> Result<Given, Error> {
        let line = &self.lines.window(1)[0];
        let mut fields = match heading::assignment(line) {
            Some((name, extent)) if name.eq_ignore_ascii_case(&input.name) => {
                vec![Field { line, extent }]
            }
            _ => table::entries(line, table::delimiter(line)),
        };
        fields.retain(|field| !field.text().is_empty());
        let missing = || line.blame(Error::new(format!("`{}` is missing here", input.name)));
        let value = fields.get(parts.taken).ok_or_else(missing);
        let mut value = value.and_then(|field| table::value(*field, entries, &input.name));
        parts.taken += 1;
        if let Some(extra) = fields.get(parts.taken) {
            if next.is_some_and(|next| matches!(next.shape, Shape::Single(_))) {
                return value.map(Given::Value);
            }
            let (name, found) = (&input.name, counted(fields.len(), "value"));
            let cause = format!("`{name}` is one value, but this line has {found}");
            value = Err(extra.blame(Error::new(cause)));
        }
        (parts.taken, parts.last) = (0, self.lines.pop());
        value.map(Given::Value)
    }
}
