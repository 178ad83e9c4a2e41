//! All that is known of the instances before any is read.

use std::sync::Arc;

use super::formats::notation::Notation;
use super::keys::Keys;
use super::typed::expected::Expected;
use super::typed::marks::Legend;
use super::{Read, Unreadable, data, plain, quick, settle};
use crate::error::Error;
use crate::grid::Adjacency;
use crate::instance::{
    Contents, Entries, Given, Id, Input, Instance, Layout, Places, Setting, Shape, Typed,
};

/// How to read: the model's layout, and what the user has said about the files.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) layout: Arc<Layout>,
    pub(crate) fingerprint: u64,
    pub(crate) settings: Vec<Setting>,
    pub(crate) hole: Option<String>,
    pub(crate) blank: Option<String>,
    /// A range or a `require` may refuse a clue after it has been read.
    pub(crate) keeps_spots: bool,
    /// What a `model:` line may call the model, its usual name first.
    pub(crate) names: Vec<String>,
    pub(crate) notation: Option<Notation>,
    pub(crate) keys: Keys,
}

impl Reading {
    pub(crate) fn new(layout: Layout) -> Self {
        let (fingerprint, settings) = (layout.fingerprint(), layout.defaults());
        let has_range = |it: &Input| {
            matches!(it.shape, Shape::Counted(..))
                || matches!(it.entries().map(Entries::innermost), Some(Entries::Range(_)))
        };
        let keeps_spots = layout.has_requirements || layout.givens.iter().any(has_range);
        let (layout, keys) = (Arc::new(layout), Keys::Ignored);
        Self {
            layout,
            fingerprint,
            settings,
            hole: None,
            blank: None,
            keeps_spots,
            names: Vec::new(),
            notation: None,
            keys,
        }
    }

    pub(crate) fn instance(&self, id: Id, givens: Vec<Given>, params: Vec<Setting>) -> Instance {
        let is_hex = Setting::adjacency(&params) == Some(Adjacency::Hex);
        let text = match self.notation {
            Some(notation) => (notation.write)(&givens),
            None => plain::write(&self.layout, &givens, is_hex),
        };
        Instance(Arc::new(Contents {
            id,
            text,
            givens,
            params,
            layout: self.fingerprint,
            key: None,
            places: Places::default(),
        }))
    }

    /// The instance in `text`, if it can be read the [`quick`] way. Errors say that it stands in `file`.
    pub(crate) fn quickly(
        &self,
        text: &str,
        params: &[Setting],
        id: impl FnOnce() -> Id,
        file: &str,
    ) -> Option<Instance> {
        let grid = quick::read(text, self, params)?;
        let lines = vec![(1, text.lines().next()?.to_owned())];
        let places =
            Places { file: file.to_owned(), givens: vec![Typed { lines, spots: Vec::new() }] };
        Some(self.instance(id(), vec![Given::Grid(grid)], params.to_vec()).with_places(places))
    }

    /// The instance that these `given`s make as they were read, once its blanks are settled.
    pub(crate) fn settled(
        &self,
        id: Id,
        mut givens: Vec<Given>,
        params: Vec<Setting>,
        places: Places,
    ) -> Read {
        if let Err((given, error)) = settle::one_board(&mut givens) {
            return Err(Unreadable {
                id: id.text.clone(),
                error: places.blame(given, None, error),
            });
        }
        settle::blanks(&self.layout, &mut givens, &params);
        Ok(self.instance(id, givens, params).with_places(places))
    }

    /// Whether the model was asked for by this name. Another of its names may mean other settings.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        super::typed::settings::is_among(name, &self.names[self.names.len().saturating_sub(1)..])
    }

    /// Refuses a number outside its range. This comes after reading, since the text of such an instance
    /// is part of the identity of a run.
    pub(crate) fn admit(&self, instance: Instance) -> Read {
        match self.keeps_spots.then(|| settle::refusal(&self.layout, &instance)).flatten() {
            Some(error) => Err(Unreadable { id: instance.id().to_owned(), error }),
            None => Ok(instance),
        }
    }

    /// The instance whose `given`s are the fields of `data`. Errors say that it stands in `file`.
    pub(crate) fn of_data(
        &self,
        id: Id,
        data: &serde_json::Value,
        params: Vec<Setting>,
        file: &str,
    ) -> Result<Instance, Error> {
        let is_hex = Setting::adjacency(&params) == Some(Adjacency::Hex);
        let givens = data::read(data, self, is_hex).map_err(|error| error.in_file(file))?;
        let places = Places { file: file.to_owned(), givens: Vec::new() };
        self.settled(id, givens, params, places).map_err(|unreadable| unreadable.error)
    }

    pub(super) fn expected(&self, index: usize) -> Expected<'_> {
        let (layout, keeps_spots) = (&*self.layout, self.keeps_spots);
        let shapes = || layout.givens.iter().map(|input| &input.shape);
        let shape = &layout.givens[index].shape;
        let entries = match shape {
            Shape::Single(_) => None,
            shape => shape.entries(),
        };
        let next = (index + 1..layout.givens.len()).find(|&at| layout.typed_with(at) == at);
        let is_number = matches!(shape, Shape::Grid(Entries::Int | Entries::Range(_)));
        let legend = Legend {
            hole: self.hole.as_deref(),
            blank: self.blank.as_deref(),
            has_holes: matches!(shape, Shape::Grid(_) | Shape::Matrix(_)),
            is_square: matches!(shape, Shape::Square(_)),
            ..Legend::of(entries.unwrap_or(&Entries::Char))
        };
        Expected {
            layout,
            shape,
            legend,
            is_hex: false,
            is_first: !shapes().take(index).any(Shape::is_grid),
            may_be_pair: is_number && shapes().nth(index + 1) == Some(shape),
            next: next.and_then(|at| shapes().nth(at)),
            keeps_spots,
        }
    }
}
