//! What a model says about the look of its puzzles, by the words that it uses.
//!
//! A model that speaks of `boxes` has a grid with boxes, and a `given` that goes to `regions` is a
//! grid of labels. So a picture needs no statement of its own in the language.

use std::sync::Arc;

use super::Program;
use super::board::{Board, GridWord, Whole};
use super::program::{Node, Op, Term};
use super::types::Type;
use crate::flat::Global;
use crate::instance::{Instance, Value};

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
            walls: first.map_or(Vec::new(), |find| self.left_out(find.domain.outermost_set())),
            has_moves: self.has_moves(),
            ..Features::default()
        };
        for term in Term::all_within(self.outermost_terms()) {
            let Node::Apply(op, operands) = &term.node else { continue };
            match op {
                Op::Grid(GridWord::Whole(Whole::Boxes)) => features.has_boxes = true,
                Op::Grid(GridWord::Regions(given)) => features.labels.extend(given),
                Op::Select => features.totals.extend(given_grid(&operands[0])),
                _ => {}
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
