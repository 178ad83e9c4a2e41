//! What a model shows, as layers of a figure. A model with no `show` is left to [`guess`].

use std::collections::BTreeSet;
use std::sync::Arc;

use super::board::{GridWord, Whole};
use super::program::{Clause, Definition, Node, Op, Program, Term};
use super::types::Type;
use super::{guess, judge};
use crate::figure::{Illustrator, Layer, Moment, Style};
use crate::instance::{Instance, Value};

/// One value of a `show`.
#[derive(Debug)]
pub(super) struct Shown {
    /// As the model writes it.
    pub(super) name: Arc<str>,
    pub(super) caption: Option<Arc<str>>,
    pub(super) style: Style,
    pub(super) term: Term,
    /// The definitions that its value depends on.
    pub(super) reads: BTreeSet<usize>,
    /// Whether it depends on no unknown and no state.
    pub(super) is_clue: bool,
}

impl Illustrator for Program {
    fn layers(&self, instance: &Instance, moment: Moment<'_>) -> Vec<Layer> {
        if self.shown.is_empty() {
            return legible(guess::layers(self, instance, moment));
        }
        let layer = |(shown, value): (&Shown, Option<Value>)| {
            let is_awaited = matches!(moment, Moment::Puzzle) && !shown.is_clue;
            let (style, value) = match value {
                None if !is_awaited => (Style::Text, Some(Value::word("no value"))),
                value => (shown.style, value),
            };
            let is_state = |at: &usize| matches!(self.definitions[*at], Definition::State(..));
            let states = (0..self.definitions.len()).filter(is_state).zip(0..);
            Layer {
                name: shown.name.clone(),
                caption: shown.caption.clone(),
                style,
                value,
                // The start of a plan is part of its puzzle.
                is_clue: shown.is_clue || is_awaited && self.has_moves(),
                givens: self.givens_named(vec![&shown.term]),
                states: states.filter(|(at, _)| shown.reads.contains(at)).map(|it| it.1).collect(),
            }
        };
        let layers = self.shown.iter().zip(judge::shown(self, instance, moment)).map(layer);
        legible(layers.chain(self.extras(moment)).collect())
    }

    fn givens_of_rule(&self, name: &str) -> Vec<usize> {
        let rules = self.rules.iter().filter(|rule| &*rule.name == name);
        let terms =
            rules.flat_map(|rule| rule.clauses.iter().map(Clause::term).chain([&rule.body]));
        self.givens_named(terms.collect())
    }
}

/// With each long fraction rounded.
fn legible(mut layers: Vec<Layer>) -> Vec<Layer> {
    for value in layers.iter_mut().filter_map(|layer| layer.value.as_mut()) {
        *value = value.legible();
    }
    layers
}

impl Program {
    /// The names of the `given`s that a model with a `show` leaves out of its picture.
    pub(crate) fn unshown(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().enumerate().filter_map(|(at, definition)| {
            let Definition::Given(given) = definition else { return None };
            let is_left_out = !self.shown.iter().any(|shown| shown.reads.contains(&at));
            (is_left_out && !self.shown.is_empty()).then(|| &*self.layout.givens[*given].name)
        })
    }

    /// What a solver whose rules are built in has found. No `show` can name it.
    fn extras(&self, moment: Moment<'_>) -> Vec<Layer> {
        let (Moment::Answer(values), None) = (moment, self.finds().next()) else {
            return Vec::new();
        };
        let layer = |(name, value): &(Arc<str>, Value)| {
            let are_walks =
                matches!(value, Value::List(own) if matches!(own[..], [Value::List(_), ..]));
            Layer::answer(name, if are_walks { Style::Line } else { Style::Text }, value)
        };
        values.iter().map(layer).collect()
    }

    /// The style that the type gets. Links between corners are a fence if they come from `borders`.
    pub(super) fn usual_style(&self, kind: &Type, reads: &BTreeSet<usize>) -> Style {
        let domains = reads.iter().filter_map(|&at| match &self.definitions[at] {
            Definition::Find(find) => Some(self.spelt_out(find.domain.outermost_set())),
            _ => None,
        });
        let is_borders = |term: &Term| {
            matches!(term.node, Node::Apply(Op::Grid(GridWord::Whole(Whole::Borders)), _))
        };
        let is_fence = *kind == Type::set(Type::link(Type::Corner))
            && Term::all_within(domains.collect()).any(is_borders);
        if is_fence { Style::Fence } else { kind.style() }
    }

    /// The definitions that these terms read, through any `let` and the start of any state.
    pub(super) fn definitions_behind<'a>(&'a self, mut terms: Vec<&'a Term>) -> BTreeSet<usize> {
        let (mut definitions, mut functions) = (BTreeSet::new(), BTreeSet::new());
        while !terms.is_empty() {
            for term in Term::all_within(std::mem::take(&mut terms)) {
                match term.node {
                    Node::Call(at, _) if functions.insert(at) => terms.push(&self.functions[at]),
                    Node::Defined(at) if definitions.insert(at) => match &self.definitions[at] {
                        Definition::Let(term) | Definition::State(_, term) => terms.push(term),
                        _ => {}
                    },
                    _ => {}
                }
            }
        }
        definitions
    }

    /// The `given`s that the terms name. Only if they name none do those behind a `let` count.
    fn givens_named(&self, terms: Vec<&Term>) -> Vec<usize> {
        let givens = |definitions: BTreeSet<usize>| -> Vec<usize> {
            let given = |at: usize| match self.definitions[at] {
                Definition::Given(given) => Some(given),
                _ => None,
            };
            definitions.into_iter().filter_map(given).collect()
        };
        let named = Term::all_within(terms.clone()).filter_map(|term| match term.node {
            Node::Defined(at) => Some(at),
            _ => None,
        });
        let named = givens(named.collect());
        if named.is_empty() { givens(self.definitions_behind(terms)) } else { named }
    }
}
