//! Questions about one cell, answered from the instance itself.
//!
//! A plan may visit a few hundred cells of a million, and listing them all would take longer than
//! finding the plan. So a `given` becomes a value only when it is used whole.

use itertools::Itertools;

use super::{Evaluated, Judge, Missing};
use crate::grid::Grid;
use crate::instance::{Given, Value};
use crate::language::board::{GridWord, Whole};
use crate::language::inputs;
use crate::language::program::{Definition, Node, Op, Term};

impl<'a> Judge<'a> {
    pub(super) fn given(&mut self, index: usize) -> Value {
        let whole = || inputs::given(self.program, &self.board, index);
        self.givens.entry(index).or_insert_with(whole).clone()
    }

    /// The grid, if the term is just its name.
    fn named_grid(&self, term: &Term) -> Option<&'a Grid<Value>> {
        let Node::Defined(index) = term.node else { return None };
        let Definition::Given(index) = self.program.definitions[index] else { return None };
        if let Given::Grid(grid) = &self.board.instance.givens()[index] { Some(grid) } else { None }
    }

    /// The first grid, if the term is just `cells`.
    pub(super) fn grid_of_cells(&self, term: &Term) -> Option<&'a Grid<Value>> {
        let is_cells = matches!(term.node, Node::Apply(Op::Grid(GridWord::Whole(Whole::Cells)), _));
        is_cells.then(|| self.board.instance.board()).flatten()
    }

    /// The result of the operation, if it is such a question.
    pub(super) fn look_up(&mut self, op: Op, operands: &[Term]) -> Option<Evaluated> {
        Some(match (op, operands) {
            (Op::At, [map, key]) => {
                let grid = self.named_grid(map)?;
                self.evaluate(key)
                    .and_then(|key| grid.get(key.cell()).value().cloned().ok_or(Missing))
            }
            (Op::In(wanted), [member, set]) => {
                let grid = self.grid_of_cells(set)?;
                self.evaluate(member).map(|member| (has(grid, &member) == wanted).into())
            }
            (Op::First | Op::Last, [set]) => {
                let grid = self.grid_of_cells(set)?;
                let mut cells = grid.squares().iter().positions(|square| !square.is_hole());
                let end = if op == Op::First { cells.next() } else { cells.next_back() };
                end.map(|at| Value::Pair(grid.cell_at(at))).ok_or(Missing)
            }
            _ => return None,
        })
    }
}

pub(super) fn has(grid: &Grid<Value>, value: &Value) -> bool {
    matches!(value, Value::Pair(cell) if !grid.get(*cell).is_hole())
}
