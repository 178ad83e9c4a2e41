//! What a model's `generate` statements say, and what its rules say about each `given`.

use std::collections::BTreeSet;

use super::program::{Clause, Definition, Domain, Node, Op, Program, Rule, Term};
use crate::instance::Value;

#[derive(Debug, Default)]
pub(super) struct Recipe {
    /// Each with the `given`s that it fills.
    pub(super) patterns: Vec<(Vec<usize>, Pattern<Term>)>,
    pub(super) rules: Vec<Rule>,
    pub(super) writings: Vec<Writing>,
}

/// How a `given` is drawn at random, before there is an answer.
#[derive(Debug)]
pub(crate) enum Pattern<Set = Value> {
    /// Some cells are holes.
    Holes,
    /// Some cells hold one of these values.
    Marks(Set),
    /// The cells are labelled as rooms of these sizes.
    Rooms(Set),
}

/// Clues that are worked out, one for each binding of the clauses.
#[derive(Debug)]
pub(super) struct Writing {
    pub(super) clauses: Vec<Clause>,
    pub(super) parts: Vec<Part<Term>>,
    pub(super) is_optional: bool,
    pub(super) needs_answer: bool,
}

/// One clue that has been worked out.
pub(crate) struct Written {
    pub(crate) parts: Vec<Part>,
    /// Whether a puzzle may do without it.
    pub(crate) is_optional: bool,
}

/// What one `given` holds at a key, or with no key as a whole.
#[derive(Debug)]
pub(crate) struct Part<T = Value> {
    pub(crate) given: usize,
    pub(crate) key: Option<T>,
    pub(crate) value: T,
}

impl Part {
    pub(crate) fn place(&self) -> (usize, Option<Value>) {
        (self.given, self.key.clone())
    }
}

impl Rule {
    fn terms(&self) -> Vec<&Term> {
        self.clauses.iter().map(Clause::term).chain([&self.body]).collect()
    }
}

impl Program {
    /// Whether this `given` is drawn as the same marks as another.
    pub(crate) fn shares_marks(&self, given: usize) -> bool {
        self.recipe.patterns.iter().any(|(givens, pattern)| {
            matches!(pattern, Pattern::Marks(_)) && givens.len() > 1 && givens.contains(&given)
        })
    }

    /// The `given`s that a `generate` works out, each with whether that needs the answer.
    pub(crate) fn written_givens(&self) -> impl Iterator<Item = (usize, bool)> {
        let writings = self.recipe.writings.iter();
        writings
            .flat_map(|writing| writing.parts.iter().map(|part| (part.given, writing.needs_answer)))
    }

    /// Whether taking a clue of this `given` away only ever lets more solutions in. That is so if no
    /// domain reads it, and either one rule does, or each goes through its clues.
    pub(crate) fn is_relaxed_without(&self, given: usize) -> bool {
        let domains = self.definitions.iter().filter_map(|definition| match definition {
            Definition::Find(find) => Some(match &find.domain {
                Domain::Partition(cells, family) => {
                    [cells].into_iter().chain(family.as_deref()).collect()
                }
                Domain::Map(keys, values) => vec![keys, values.outermost_set()],
                domain => vec![domain.outermost_set()],
            }),
            _ => None,
        });
        let goes_through = |clause: &Clause| match clause {
            Clause::Bind(_, Term { node: Node::Apply(Op::Keys, map), .. }) => {
                self.givens_behind(vec![&map[0]]) == [given].into()
            }
            _ => false,
        };
        let rules: Vec<_> = self
            .rules
            .iter()
            .filter(|rule| self.givens_behind(rule.terms()).contains(&given))
            .collect();
        !self.givens_behind(domains.flatten().collect()).contains(&given)
            && (rules.len() == 1 || rules.iter().all(|rule| rule.clauses.iter().any(goes_through)))
    }

    /// For an answer to write these `given`s from: the rules that do not read them, and the
    /// `generate rule`s that speak of the answer.
    pub(crate) fn before_writing(mut self, givens: &[usize]) -> Self {
        let rules = std::mem::take(&mut self.rules)
            .into_iter()
            .filter(|rule| !self.reads_any(rule, givens));
        let mut rules: Vec<_> = rules.collect();
        rules.extend(
            std::mem::take(&mut self.recipe.rules)
                .into_iter()
                .filter(|rule| self.speaks_of_answer(rule)),
        );
        Self { rules, ..self }
    }

    /// With only the rules that read one of these `given`s.
    pub(crate) fn about(mut self, givens: &[usize]) -> Self {
        let rules =
            std::mem::take(&mut self.rules).into_iter().filter(|rule| self.reads_any(rule, givens));
        Self { rules: rules.collect(), ..self }
    }

    pub(super) fn speaks_of_answer(&self, rule: &Rule) -> bool {
        self.needs_answer(rule.terms())
    }

    pub(super) fn needs_answer(&self, terms: Vec<&Term>) -> bool {
        let is_find = |at: usize| matches!(self.definitions[at], Definition::Find(_));
        self.definitions_behind(terms).into_iter().any(is_find)
    }

    fn reads_any(&self, rule: &Rule, givens: &[usize]) -> bool {
        self.givens_behind(rule.terms()).iter().any(|given| givens.contains(given))
    }

    fn givens_behind(&self, terms: Vec<&Term>) -> BTreeSet<usize> {
        let given = |at: usize| match self.definitions[at] {
            Definition::Given(given) => Some(given),
            _ => None,
        };
        self.definitions_behind(terms).into_iter().filter_map(given).collect()
    }
}
