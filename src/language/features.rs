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
    /// The names of the unknowns.
    pub(crate) unknowns: Vec<Arc<str>>,
    /// The `given`s whose labels mark out regions.
    pub(crate) labels: Vec<usize>,
    /// An unknown is a set of borders.
    pub(crate) has_fence: bool,
    /// The cells are numbered along a path.
    pub(crate) has_chain: bool,
    pub(crate) has_objective: bool,
    has_boxes: bool,
}

impl Program {
    pub(crate) fn features(&self) -> Features {
        let fence = Type::set(Type::link(Type::Corner));
        let mut features = Features {
            unknowns: self.finds().map(|find| find.name.clone()).collect(),
            has_fence: self.finds().any(|find| find.kind == fence),
            has_chain: self.globals.contains(&Global::Sequence),
            has_objective: self.objective.is_some(),
            ..Features::default()
        };
        let mut terms: Vec<&Term> = self.functions.iter().collect();
        terms.extend(self.objective.iter().map(|(_, term)| term));
        for definition in &self.definitions {
            match definition {
                Definition::Let(term) => terms.push(term),
                Definition::Find(find) => terms.push(keys(&find.domain)),
                _ => {}
            }
        }
        for rule in &self.rules {
            terms.extend(rule.clauses.iter().map(operand).chain([&rule.body]));
        }
        while let Some(term) = terms.pop() {
            match &term.node {
                Node::Apply(Op::Grid(GridWord::Whole(Whole::Boxes)), _) => features.has_boxes = true,
                Node::Apply(Op::Grid(GridWord::Regions(Some(given))), _) => {
                    features.labels.push(*given);
                }
                Node::Apply(_, operands) | Node::Call(_, operands) => terms.extend(operands),
                Node::And(operands) | Node::Or(operands) => terms.extend(&**operands),
                Node::If(operands) => terms.extend(&**operands),
                Node::For(body, clauses) => terms.extend(clauses.iter().map(operand).chain([&**body])),
                Node::Constant(_) | Node::Defined(_) | Node::Local(_) => {}
            }
        }
        features
    }
}

impl Features {
    /// The instance's boxes, each a set of cells, if the model has any.
    pub(crate) fn boxes(&self, instance: &Instance) -> Vec<Value> {
        let boxes = || Board::new(instance).word(GridWord::Whole(Whole::Boxes), &[]).ok();
        self.has_boxes.then(boxes).flatten().map_or(Vec::new(), |boxes| boxes.members().to_vec())
    }
}

fn operand(clause: &Clause) -> &Term {
    let (Clause::Bind(_, term) | Clause::Filter(term)) = clause;
    term
}

fn keys(domain: &Domain) -> &Term {
    let (Domain::Member(term) | Domain::Subset(term) | Domain::Map(term, _)) = domain;
    term
}
