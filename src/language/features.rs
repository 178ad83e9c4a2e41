//! What a model says about the look of its puzzles, by the words that it uses.
//!
//! A model that speaks of `boxes` has a grid with boxes, and a `given` that goes to `regions` is a
//! grid of labels. So a picture needs no statement of its own in the language.

use std::sync::Arc;

use super::Program;
use super::board::{Board, GridWord, Whole};
use super::program::{Clause, Definition, Domain, Node, Op, Term};
use super::types::Type;
use crate::flat::Global;
use crate::record::{Instance, Value};

#[derive(Debug, Default)]
pub(crate) struct Features {
    /// The names of the `find`s and the `state`s.
    pub(crate) unknowns: Vec<Arc<str>>,
    /// What the first `find` is.
    pub(crate) answer: Answer,
    /// The `given`s whose labels mark out regions.
    pub(crate) labels: Vec<usize>,
    /// The `given`s that are read a set of cells at a time, as in `sum(total[cage])`.
    pub(crate) totals: Vec<usize>,
    /// The `given`s whose cells the first `find` leaves out, as in `subset of cells - keys(clue)`.
    pub(crate) walls: Vec<usize>,
    pub(crate) has_objective: bool,
    pub(crate) has_moves: bool,
    has_boxes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Answer {
    /// Cells that are numbered along a path.
    Chain,
    /// Any other map over cells.
    Entries,
    /// Links between cells.
    Line,
    /// Links between corners.
    Fence,
    /// Links between numbers.
    Tour,
    #[default]
    Other,
}

impl Program {
    pub(crate) fn features(&self) -> Features {
        let first = self.finds().next();
        let mut features = Features {
            unknowns: self.finds().chain(self.states()).map(|one| one.name.clone()).collect(),
            answer: first.map_or(Answer::Other, |find| self.answer(&find.kind)),
            walls: first.map_or(Vec::new(), |find| self.left_out(keys(&find.domain))),
            has_objective: self.sense().is_some(),
            has_moves: self.has_moves(),
            ..Features::default()
        };
        let mut terms = self.outermost_terms();
        while let Some(term) = terms.pop() {
            match &term.node {
                Node::Apply(op, operands) => {
                    match op {
                        Op::Grid(GridWord::Whole(Whole::Boxes)) => features.has_boxes = true,
                        Op::Grid(GridWord::Regions(given)) => features.labels.extend(given),
                        Op::Select => features.totals.extend(given_grid(&operands[0])),
                        _ => {}
                    }
                    terms.extend(operands);
                }
                Node::Call(_, operands) => terms.extend(operands),
                Node::And(operands) | Node::Or(operands) => terms.extend(&**operands),
                Node::If(operands) => terms.extend(&**operands),
                Node::For(body, clauses) => {
                    terms.extend(clauses.iter().map(Clause::term).chain([&**body]));
                }
                Node::Constant(_) | Node::Defined(_) | Node::Local(_) => {}
            }
        }
        features
    }

    fn answer(&self, kind: &Type) -> Answer {
        match kind {
            Type::Map { key, .. } if **key != Type::Pair => Answer::Other,
            Type::Map { .. } if self.globals.contains(&Global::Sequence) => Answer::Chain,
            Type::Map { .. } => Answer::Entries,
            Type::Set(member) => match &**member {
                Type::Link(end) if **end == Type::Pair => Answer::Line,
                Type::Link(end) if **end == Type::Corner => Answer::Fence,
                Type::Link(end) if **end == Type::Int => Answer::Tour,
                _ => Answer::Other,
            },
            _ => Answer::Other,
        }
    }

    /// The `given`s whose cells are taken away to make this set.
    fn left_out<'a>(&'a self, mut set: &'a Term) -> Vec<usize> {
        let mut givens = Vec::new();
        while let Node::Apply(Op::Difference, operands) = &self.spelt_out(set).node {
            if let Node::Apply(Op::Keys, map) = &self.spelt_out(&operands[1]).node {
                givens.extend(given_grid(&map[0]));
            }
            set = &operands[0];
        }
        givens
    }

    /// The term itself, or what it stands for if it is the name of a `let`.
    fn spelt_out<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let Node::Defined(index) = term.node
            && let Definition::Let(meaning) = &self.definitions[index]
        {
            term = meaning;
        }
        term
    }

    fn outermost_terms(&self) -> Vec<&Term> {
        let mut terms: Vec<_> = self.functions.iter().collect();
        terms.extend(self.objective.iter().map(|(_, term)| term));
        terms.extend(self.definitions.iter().filter_map(|definition| match definition {
            Definition::Let(term) => Some(term),
            Definition::Find(find) | Definition::State(find, _) => Some(keys(&find.domain)),
            Definition::Given(_) | Definition::Param(_) => None,
        }));
        for rule in &self.rules {
            terms.extend(rule.clauses.iter().map(Clause::term).chain([&rule.body]));
        }
        terms.extend(self.actions.iter().flat_map(|action| &action.clauses).map(Clause::term));
        terms
    }
}

impl Features {
    /// The instance's boxes, each a set of cells, if the model has any.
    pub(crate) fn boxes(&self, instance: &Instance) -> Vec<Value> {
        let boxes = || Board::new(instance).word(GridWord::Whole(Whole::Boxes), &[]).ok();
        self.has_boxes.then(boxes).flatten().map_or(Vec::new(), |boxes| boxes.members().to_vec())
    }
}

fn given_grid(term: &Term) -> Option<usize> {
    match term.kind {
        Type::Map { grid, .. } => grid,
        _ => None,
    }
}

fn keys(domain: &Domain) -> &Term {
    let (Domain::Member(term) | Domain::Subset(term) | Domain::Map(term, _)) = domain;
    term
}
