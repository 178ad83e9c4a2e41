//! One puzzle as it was read: its [`Value`]s, and the [`Layout`] that a model asks of them.

pub(crate) mod fraction;
mod layout;
mod places;
mod range;
mod shape;
mod sides;
mod value;

use std::sync::Arc;

pub(crate) use fraction::Fraction;
pub(crate) use layout::{Input, Layout, Param};
pub(crate) use places::{Places, Spot, Typed};
pub(crate) use range::{Arithmetic, Bound, Range, Scope};
pub(crate) use shape::{Column, Entries, Shape};
pub(crate) use sides::SIDES;
pub(crate) use value::{Map, Row, Value};

use crate::error::Error;
use crate::grid::{Adjacency, Grid};

/// In bytes. It also bounds an id and the value of a `param`, which are repeated in the results.
pub(crate) const LONGEST_TITLE: usize = 1000;

/// One puzzle: a value for each `given` and each `param` of the model that read it.
#[derive(Clone, Debug)]
pub struct Instance(pub(crate) Arc<Contents>);

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub(crate) id: Id,
    /// The instance written out plainly. Reading it gives the same `givens`.
    pub(crate) text: String,
    pub(crate) givens: Vec<Given>,
    pub(crate) params: Vec<Setting>,
    /// Identifies the `given`s and `param`s of the model that read it.
    pub(crate) layout: u64,
    /// Its published answer, if keys were asked for. An error says why a file of keys has none.
    pub(crate) key: Option<Box<Result<Key, Error>>>,
    pub(crate) places: Places,
}

/// What an instance is called, and whose it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Id {
    /// What its records call it.
    pub(crate) text: String,
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
}

impl Id {
    pub(crate) fn titled(title: String) -> Self {
        Self { title: Some(title.clone()), ..Self::untitled(title) }
    }

    /// Most often it says where the instance stands, like `monday.txt#2`.
    pub(crate) fn untitled(text: String) -> Self {
        Self { text, title: None, author: None }
    }
}

/// An answer as it was published. Only the puzzle's auditor knows how to read it.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) text: String,
    /// Where the text starts, for errors.
    pub(crate) file: Arc<str>,
    pub(crate) line: usize,
    /// The mark that the user has declared to be a hole.
    pub(crate) hole: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    Grid(Grid<Value>),
    /// Clues in a margin, or on links, corners or points.
    Clues {
        map: Value,
        /// The blank board that they imply, if the model has no grid and they come first.
        board: Option<Grid<Value>>,
    },
    /// A number, a word, a list, or a table as a set of rows.
    Value(Value),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub(crate) name: Arc<str>,
    pub(crate) value: Value,
    pub(crate) is_default: bool,
    /// It is left out of the identity of a run. See [`Param::is_newer`].
    pub(crate) is_tacit: bool,
}

impl Setting {
    /// The adjacency that a model's settings name, if they name one.
    pub(crate) fn adjacency(settings: &[Self]) -> Option<Adjacency> {
        match &settings.iter().find(|setting| &*setting.name == Adjacency::PARAM)?.value {
            Value::Word(name) => Adjacency::named(name),
            _ => None,
        }
    }
}

impl Instance {
    /// The given id, else the title, else the file's name and a count, like `monday.txt#2`.
    pub fn id(&self) -> &str {
        &self.0.id.text
    }

    /// The given id or the title, if it has either.
    pub fn title(&self) -> Option<&str> {
        self.0.id.title.as_deref()
    }

    /// The name in its `author:` line.
    pub fn author(&self) -> Option<&str> {
        self.0.id.author.as_deref()
    }

    /// The instance written out plainly, with `.` for a blank and `#` for a hole.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The value of a `param` for this instance, as `--set` would take it.
    pub fn param(&self, name: &str) -> Option<String> {
        let setting = self.params().iter().find(|setting| &*setting.name == name)?;
        Some(setting.value.to_string())
    }

    pub(crate) fn key(&self) -> Option<Result<&Key, &Error>> {
        self.0.key.as_deref().map(Result::as_ref)
    }

    /// A copy that is cheap to change, since it has neither its text nor its place in a file.
    pub(crate) fn without_text(&self) -> Self {
        let Contents { id, givens, params, layout, .. } = &*self.0;
        let (id, givens, params, layout) = (id.clone(), givens.clone(), params.clone(), *layout);
        let (text, key, places) = Default::default();
        Self(Arc::new(Contents { id, text, givens, params, layout, key, places }))
    }

    pub(crate) fn givens_mut(&mut self) -> &mut [Given] {
        &mut Arc::make_mut(&mut self.0).givens
    }

    /// This reading of `other`, under its id, for the model that has this `layout`.
    pub(crate) fn in_place_of(mut self, other: &Self, layout: u64) -> Self {
        let own = Arc::make_mut(&mut self.0);
        (own.id, own.layout) = (other.0.id.clone(), layout);
        self
    }

    pub(crate) fn titled(self, title: String) -> Self {
        self.called(Id::titled(title))
    }

    pub(crate) fn called(mut self, id: Id) -> Self {
        Arc::make_mut(&mut self.0).id = id;
        self
    }

    pub(crate) fn with_places(mut self, places: Places) -> Self {
        Arc::make_mut(&mut self.0).places = places;
        self
    }

    pub(crate) fn with_key(mut self, key: Result<Key, Error>) -> Self {
        Arc::make_mut(&mut self.0).key = Some(Box::new(key));
        self
    }

    pub(crate) fn givens(&self) -> &[Given] {
        &self.0.givens
    }

    pub(crate) fn params(&self) -> &[Setting] {
        &self.0.params
    }

    pub(crate) fn adjacency(&self) -> Option<Adjacency> {
        Setting::adjacency(self.params())
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = &Grid<Value>> {
        self.givens().iter().filter_map(|given| match given {
            Given::Grid(grid) => Some(grid),
            Given::Clues { .. } | Given::Value(_) => None,
        })
    }

    /// What gives the puzzle its shape: the first grid, or else the board that its clues imply.
    pub(crate) fn board(&self) -> Option<&Grid<Value>> {
        self.givens().iter().find_map(Given::board)
    }

    /// Its height and its width.
    pub(crate) fn board_size(&self) -> Option<(usize, usize)> {
        self.board().map(|grid| (grid.height(), grid.width()))
    }
}

impl Given {
    pub(crate) fn board(&self) -> Option<&Grid<Value>> {
        match self {
            Self::Grid(grid) => Some(grid),
            Self::Clues { board, .. } => board.as_ref(),
            Self::Value(_) => None,
        }
    }
}
