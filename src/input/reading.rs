//! All that is known of the instances before any is read.

use std::sync::Arc;

use super::formats::notation::Notation;
use super::keys::Keys;
use super::plain;
use super::typed::expected::Expected;
use super::typed::marks::Legend;
use crate::grid::Adjacency;
use crate::instance::{Contents, Entries, Given, Id, Instance, Layout, Places, Setting, Shape};

/// How to read: the model's layout, and what the user has said about the files.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) layout: Arc<Layout>,
    pub(crate) fingerprint: u64,
    pub(crate) settings: Vec<Setting>,
    pub(crate) hole: Option<String>,
    /// What a `model:` line may call the model, its usual name first.
    pub(crate) names: Vec<String>,
    pub(crate) notation: Option<Notation>,
    pub(crate) keys: Keys,
}

impl Reading {
    pub(crate) fn new(layout: Layout) -> Self {
        let (fingerprint, settings) = (layout.fingerprint(), layout.defaults());
        let (layout, keys) = (Arc::new(layout), Keys::Ignored);
        Self { layout, fingerprint, settings, hole: None, names: Vec::new(), notation: None, keys }
    }

    pub(crate) fn instance(&self, id: Id, givens: Vec<Given>, params: Vec<Setting>) -> Instance {
        let is_hex = Setting::adjacency(&params) == Some(Adjacency::Hex);
        let text = match self.notation {
            Some(notation) => (notation.write)(&givens),
            None => plain::write(&self.layout.givens, &givens, is_hex),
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

    pub(super) fn expected(&self, index: usize) -> Expected<'_> {
        let shapes = || self.layout.givens.iter().map(|input| &input.shape);
        let entries = match &self.layout.givens[index].shape {
            Shape::Grid(entries) | Shape::Square(entries) | Shape::Matrix(entries) => entries,
            _ => &Entries::Char,
        };
        Expected {
            legend: Legend { entries, hole: self.hole.as_deref() },
            is_hex: false,
            is_first: !shapes().take(index).any(|shape| matches!(shape, Shape::Grid(_))),
            next: shapes().nth(index + 1),
        }
    }
}
