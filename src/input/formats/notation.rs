//! A puzzle's own way of writing its instances, in place of the reader that all models share.

use crate::error::Error;
use crate::input::lines::{Line, Lines};
use crate::instance::{Given, Id};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    /// Takes the next instance, or several that are written together. There are none at the end.
    pub(crate) read: fn(&mut Lines) -> Vec<Written>,
    /// The instance written out plainly, so that `read` gives the same `given`s again.
    pub(crate) write: fn(&[Given]) -> String,
}

/// One instance as it stands in a file.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub(crate) title: Option<Id>,
    pub(crate) givens: Result<Vec<Given>, Error>,
    /// The lines of the published answer, if there is one.
    pub(crate) key: Vec<Line>,
    /// Lines like `metric: pushes`, which hold from this instance on.
    pub(crate) settings: Vec<Line>,
}

impl Written {
    pub(crate) fn new(title: Option<Id>, givens: Result<Vec<Given>, Error>) -> Self {
        Self { title, givens, key: Vec::new(), settings: Vec::new() }
    }

    pub(crate) fn untitled(givens: Result<Vec<Given>, Error>) -> Self {
        Self::new(None, givens)
    }
}
