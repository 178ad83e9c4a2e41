//! A puzzle that is being made by hand.
//!
//! Its text is all that there is to keep. Each change is made to the values, written out, and read
//! again, and it is refused unless the same values come back. So the board and the text cannot differ.
//!
//! | File | Knows |
//! |---|---|
//! | [`fields`] | what a model's `given`s offer for entry, and where |
//! | [`change`] | each [`Edit`] |
//! | [`recipe`] | what changes along with an edit |
//! | [`frame`] | the size of a board as it is seen, also if it is hex |
//! | [`knowledge`] | the verdict, the findings that follow it, and hints |

mod change;
mod fields;
mod frame;
mod knowledge;
mod recipe;

use std::sync::Arc;

pub use change::Edit;
pub(crate) use fields::{Field, Setting};
pub(crate) use frame::Size;
use itertools::Itertools;
pub(crate) use knowledge::{Knowledge, Partial};
use rustc_hash::FxHashSet;

use super::clues::Draft;
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::input::{self, Line};
use crate::instance::{Contents, Entries, Given, Id, Input, Instance, Places, Scope, Shape, Value};
use crate::solve::Model;

/// The side of a blank board.
const SIDE: usize = 6;

/// In one edit, so many lines are tried as prose. Each costs a reading of the text.
const MOST_PROSE: usize = 200;

/// A puzzle in an editor. Unlike an [`Instance`] it may be unfinished, and have numbers out of range.
///
/// ```
/// use gridwright::{Edit, Model};
///
/// let sheet = Model::built_in("hidato")?.worksheet("1 .\n. .")?;
/// let sheet = sheet.edit(&Edit::Write { field: 0, at: vec![[4, 4]], text: "4".into() })?;
/// assert_eq!(sheet.text(), "1 .\n. 4\n");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) model: Model,
    pub(crate) instance: Instance,
    text: String,
}

impl Model {
    /// The worksheet that has this text.
    ///
    /// # Errors
    /// If the text is not one instance in the shapes of the model's `given`s.
    pub fn worksheet(&self, text: &str) -> Result<Worksheet, Error> {
        Ok(Worksheet { model: self.clone(), instance: self.as_typed(text)?, text: text.to_owned() })
    }

    /// The worksheet whose text is this instance, with its title, its author and its settings.
    ///
    /// # Errors
    /// If that text would be read as another instance.
    pub fn worksheet_of(&self, instance: &Instance) -> Result<Worksheet, Error> {
        self.written(instance, None)
    }

    /// A worksheet with an empty board, and for each other `given` the value that `generate` would give it,
    /// or else the least.
    ///
    /// # Errors
    /// If the model cannot read such an instance.
    pub fn blank_worksheet(&self) -> Result<Worksheet, Error> {
        if self.reading.notation.is_some() {
            return Err(Error::new(format!("{} has no blank board", self.name())));
        }
        let (id, params) = (Id::untitled(self.name().to_owned()), self.reading.settings.clone());
        let givens = self.program.layout.givens.iter().map(blank).collect();
        let instance = self.reading.settled(id, givens, params, Places::default());
        let instance = instance.map_err(|unreadable| unreadable.error)?;
        let mut draft = Draft::new(&self.program.layout, &instance);
        recipe::make_usual(&self.program, &mut draft, |_| true);
        self.written(&self.settled(draft.instance)?, None)
    }

    /// The instance that a draft has become, with its text.
    fn settled(&self, draft: Instance) -> Result<Instance, Error> {
        let Contents { id, givens, params, .. } = Arc::unwrap_or_clone(draft.0);
        self.reading.settled(id, givens, params, Places::default()).map_err(|it| it.error)
    }

    /// Writes the instance out, with the remarks and the key of an `earlier` sheet.
    fn written(
        &self,
        instance: &Instance,
        earlier: Option<&Worksheet>,
    ) -> Result<Worksheet, Error> {
        let (remarks, key) = earlier.map(Worksheet::remarks_and_key).unwrap_or_default();
        let byline = [("title", instance.title()), ("author", instance.author())];
        let line = |(name, text): (_, Option<&str>)| {
            Some(format!("{name}: {}\n", text?.lines().join(" ")))
        };
        let byline = byline.into_iter().filter_map(line).join("");
        let params = instance.params().iter().zip(&self.reading.settings);
        let changed = params.filter(|(own, usual)| !(own.is_default && usual.is_default));
        let settings = changed.map(|(it, _)| format!("{}: {}\n", it.name, it.value)).join("");
        let text = [&byline, &remarks, &settings, instance.text()].concat();
        // A key of another size would be taken for a second puzzle, so it becomes a remark.
        let remarked = key.lines().map(|line| format!("// {line}\n")).join("");
        let read = |text: String| self.worksheet(&text).ok().filter(|it| it.holds(instance));
        read(text.clone() + key).or_else(|| read(remarked + &text)).ok_or_else(|| {
            Error::new("that puzzle cannot be written as a text that reads back the same")
        })
    }
}

impl Worksheet {
    /// What to keep, and to give to [`Model::worksheet`] again.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The puzzle, for solving, drawing or exporting.
    ///
    /// # Errors
    /// If a number is outside its range.
    pub fn instance(&self) -> Result<Instance, Error> {
        self.model.reading.admit(self.instance.clone()).map_err(|unreadable| unreadable.error)
    }

    /// The worksheet of another instance, with the comments and the key of this one.
    ///
    /// # Errors
    /// If its text would be read as another instance.
    pub fn with_instance(&self, instance: &Instance) -> Result<Self, Error> {
        self.model.written(instance, Some(self))
    }

    /// Its model, with each `param` as its text sets it.
    pub fn model(&self) -> Model {
        let changed = self.instance.params().iter().zip(&self.model.reading.settings);
        let mut changed = changed.filter(|(own, usual)| own != usual);
        let model = changed.try_fold(self.model.clone(), |model, (own, _)| {
            model.set(&own.name, &own.value.to_string())
        });
        model.expect("a setting is written as it is read")
    }

    fn inputs(&self) -> &[Input] {
        &self.model.program.layout.givens
    }

    fn holds(&self, instance: &Instance) -> bool {
        (self.instance.givens(), self.instance.params()) == (instance.givens(), instance.params())
    }

    /// The user's own notes, as lines that are safe above any puzzle, and the `[Solution]`.
    fn remarks_and_key(&self) -> (String, &str) {
        let (text, key) = input::split_at_key(&self.text);
        let lines = text.lines().collect_vec();
        let data: FxHashSet<_> = self.instance.text().split_whitespace().collect();
        // Only the reader knows prose from a row of words, so it is asked to do without the line.
        let mut trials = 0..MOST_PROSE;
        let mut is_prose = |at: usize, line: &Line| {
            let own = line.content();
            let without = || [&lines[..at], &lines[at + 1..]].concat().join("\n");
            let is_note = |word: &str| {
                is_word(word) || own.starts_with('#') && word.contains(char::is_alphabetic)
            };
            own.split_whitespace().any(|word| is_note(word) && !data.contains(word))
                && !self.writes_afresh(line)
                && trials.next().is_some()
                && self.model.worksheet(&without()).is_ok_and(|it| it.holds(&self.instance))
        };
        let remarks = lines.iter().enumerate().filter_map(|(at, text)| {
            let text = text.replace(input::INVISIBLE, "");
            let line = Line { number: at + 1, text: text.trim().to_owned() };
            let comment = &line.text[line.content().len()..];
            match line.text.strip_prefix('#') {
                Some(rest) if rest.split(' ').any(is_word) => Some(format!("//{rest}")),
                // A title takes all of its line.
                _ if line.title() == Some(input::bare(self.instance.id())) => None,
                _ if comment.is_empty() && line.is_comment() => Some(input::bare(&text).to_owned()),
                _ if is_prose(at, &line) => {
                    Some(format!("// {}", line.text.trim_start_matches(['#', ' '])))
                }
                _ => (!comment.is_empty()).then(|| comment.to_owned()),
            }
        });
        (remarks.map(|line| line + "\n").join(""), key)
    }

    /// Whether the line gives the model, a setting, the author or a guessed title.
    fn writes_afresh(&self, line: &Line) -> bool {
        let name = input::assignment(line).map(|(name, _)| name.to_lowercase());
        name.is_some_and(|name| name == "model" || self.instance.param(&name).is_some())
            || line.author().is_some_and(|name| self.instance.author() == Some(&name))
            || self.instance.title().is_some() && self.instance.id() == input::bare(line.content())
    }
}

fn is_word(word: &str) -> bool {
    word.chars().filter(|c| c.is_alphabetic()).count() > 2
}

fn blank(input: &Input) -> Given {
    let board = |square| Grid::new(SIDE, vec![square; SIDE * SIDE]);
    let least = |entries: &Entries| match entries {
        Entries::Range(range) => Value::Int(range.0[0].value(Scope::default()).unwrap_or(1)),
        Entries::Arrow => Value::Pair(Cell::NORTH),
        Entries::Cell => Value::Pair(Cell::new(1, 1)),
        _ if entries.are_numbers() => Value::Int(1),
        _ => Value::word(entries.words().next().unwrap_or("a")),
    };
    match &input.shape {
        Shape::Grid(Entries::Char) => Given::Grid(board(Square::Filled(Value::word(".")))),
        shape if shape.is_grid() => Given::Grid(board(Square::Blank)),
        shape if shape.has_board() => Given::Clues {
            map: Value::map([].into(), [].into()),
            board: Some(board(Square::Blank)),
        },
        Shape::Single(entries) => Given::Value(least(entries)),
        Shape::Table(_) => Given::Value(Value::set([])),
        _ => Given::Value(Value::List([].into())),
    }
}
