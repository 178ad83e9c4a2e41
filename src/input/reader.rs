//! A stream of lines to a stream of instances.

use super::formats::notation::{Notation, Written};
use super::givens::Givens;
use super::keys::{self, Keys};
use super::lines::limits::LOOKAHEAD;
use super::lines::punctuation::bare;
use super::lines::{Line, Lines, heading};
use super::reading::Reading;
use super::typed::settings::Settings;
use super::typed::size::Header;
use super::{Read, Unreadable};
use crate::error::{Error, exceeded};
use crate::grid::Adjacency;
use crate::instance::{Given, Id, LONGEST_TITLE, Places, Setting, Shape, Typed};
use crate::words::quoted;

/// Gives the reading for the model of this name, or with no name for the model that a file starts
/// with. `None` keeps the reading as it is.
pub(crate) type Choice<'a> = &'a mut dyn FnMut(Option<&str>) -> Option<Reading>;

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
    pub(super) byline: Byline,
    pub(super) error: Option<Error>,
    pub(super) header: Option<Header>,
    /// Named by the instance's own header, and so not passed on to the next.
    pub(super) adjacency: Option<Adjacency>,
    /// The last line that belongs to the instance.
    pub(super) last: Option<Line>,
    pub(super) givens: Vec<Given>,
    pub(super) params: Vec<Setting>,
    /// Those that an address or a game id sets, for itself alone.
    pub(super) own_params: Vec<(&'static str, String)>,
    /// The lines of its `[Solution]`, if keys are wanted.
    pub(super) key: Vec<Line>,
    /// Where each `given` stands.
    pub(super) places: Vec<Typed>,
}

/// What an instance's text says of its name and its author.
#[derive(Default)]
pub(super) struct Byline {
    pub(super) title: Option<Id>,
    pub(super) author: Option<String>,
}

impl Byline {
    pub(super) fn id(self, place: impl FnOnce() -> String) -> Id {
        Id { author: self.author, ..self.title.unwrap_or_else(|| Id::untitled(place())) }
    }
}

impl Parts {
    /// Only the first mistake is reported.
    pub(super) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    pub(super) fn into_instance(self, id: Id, path: &str, reading: &Reading) -> Read {
        let places = Places { file: path.to_owned(), givens: self.places };
        let instance = reading.settled(id, self.givens, self.params, places)?;
        Ok(match self.key.is_empty() {
            true => instance,
            false => instance.with_key(Ok(keys::key(&self.key, path, reading.hole.as_deref()))),
        })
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
        let id = std::mem::take(&mut parts.byline).id(|| format!("{name}#{}", self.count));
        Some(match parts.error.take() {
            Some(error) => Err(Unreadable { id: id.text, error: error.in_file(path) }),
            None => parts.into_instance(id, path, reading),
        })
    }

    /// Lets `choose` see the name in a `model:` line that stands above the next instance, and starts
    /// afresh with the settings of any reading that it gives for it.
    pub(super) fn follow_model(&mut self, choose: Choice<'_>) -> Option<Reading> {
        let is_heading = |line: &Line| {
            let is_credit =
                |(name, _): (&str, _)| ["title", "author"].contains(&&*name.to_lowercase());
            line.is_idle() || heading::assignment(line).is_some_and(is_credit)
        };
        let at = (0..LOOKAHEAD).find(|&at| !self.lines.peek(at).is_some_and(is_heading))?;
        let (word, name) = heading::assignment(self.lines.peek(at)?)?;
        let is_due = word.eq_ignore_ascii_case("model") && self.written.len() == 0;
        let reading = is_due.then(|| choose(Some(bare(name)))).flatten()?;
        self.settings = Settings::new(reading.settings.clone());
        Some(reading)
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
        if let Some(title) = parts.byline.title.take_if(|title| title.text.len() > LONGEST_TITLE) {
            let subject = format_args!("from line {first} on, the title {}", quoted(&title.text));
            parts.fail(exceeded(subject, LONGEST_TITLE, "bytes"));
        }
        Some(parts)
    }

    fn next_givens(&mut self, reading: &Reading) -> Option<Parts> {
        let mut parts = Parts::default();
        let inputs = &reading.layout.givens;
        let Self { lines, settings, last_height, .. } = self;
        let missing = Givens::read(lines, settings, &mut parts, reading, last_height);
        match (self.lines.take_failure(), &parts.last, missing) {
            (Some(failure), ..) => parts.error = Some(failure),
            (None, None, _) if self.count > 0 => return None,
            (None, None, Some(_)) => parts.fail(Error::new("there is no puzzle in it")),
            (None, None, None) => parts.error = self.unwanted(),
            (None, Some(last), Some(index)) => {
                let name = &inputs[index].name;
                let error =
                    Error::new(format!("the puzzle ends here, but `{name}` is still to come"));
                let hint = if matches!(inputs[index].shape, Shape::Margin(_)) {
                    "give lines like `top: 1 . 3` and `left: 2 2 .`, or type the clues around the \
                     grid and leave its corners empty"
                } else if matches!(inputs[index].shape, Shape::Single(_)) {
                    "give it a line of its own: its name, a colon and its value"
                } else if index == 0 {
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
        for (name, value) in std::mem::take(&mut parts.own_params) {
            if parts.error.is_none() && reading.layout.has_param(name) {
                parts.error = reading.layout.set(&mut parts.params, name, &value).err();
            }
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
        let mut parts = Parts { byline: Byline { title, author: None }, key, ..Parts::default() };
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
}
