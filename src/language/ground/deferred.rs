//! Values that are written out only when they must be.
//!
//! The list of a line's runs, a product, and the members of a piece are costly, and most rules ask
//! less of them: whether the runs are these, or how large the piece is. So each starts as a
//! [`Deferred`], which names and calls pass on. The few operations that have a shortcut take it here.
//! Everywhere else [`evaluate`](Grounder::evaluate) forces the value first.

use std::cell::OnceCell;
use std::rc::Rc;

use super::pieces::{PieceId, TerrainId};
use super::{Grounded, Grounder, Symbol};
use crate::error::Span;
use crate::flat::{Lit, Relation};
use crate::instance::Value;
use crate::language::program::{Comparison, Op, Through};

#[derive(Debug)]
pub(super) struct Deferred {
    pub(super) recipe: Recipe,
    span: Span,
    value: OnceCell<Symbol>,
}

/// Each always has a value, so it may be forced under any guards.
#[derive(Debug)]
pub(super) enum Recipe {
    Runs(Symbol),
    Product(Symbol),
    Partition(TerrainId),
    Piece(PieceId),
    /// The size of a piece, plus a known number.
    Size(PieceId, i64),
}

impl Symbol {
    pub(super) fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Deferred(deferred) => Some(&deferred.recipe),
            _ => None,
        }
    }
}

impl Grounder<'_> {
    pub(super) fn defer(&self, recipe: Recipe) -> Symbol {
        Symbol::Deferred(Rc::new(Deferred { recipe, span: self.span, value: OnceCell::new() }))
    }

    #[inline]
    pub(super) fn force(&mut self, symbol: Symbol) -> Grounded {
        match symbol {
            Symbol::Deferred(deferred) => self.write_out(&deferred),
            symbol => Ok(symbol),
        }
    }

    pub(super) fn force_all(&mut self, symbols: &[Symbol]) -> Grounded<Vec<Symbol>> {
        symbols.iter().map(|symbol| self.force(symbol.clone())).collect()
    }

    fn write_out(&mut self, deferred: &Deferred) -> Grounded {
        if let Some(value) = deferred.value.get() {
            return Ok(value.clone());
        }
        let outer = std::mem::replace(&mut self.span, deferred.span);
        let value = match &deferred.recipe {
            Recipe::Runs(truths) => self.runs(truths),
            Recipe::Product(factors) => self.multiply(factors),
            Recipe::Partition(terrain) => self.parts_of(*terrain),
            Recipe::Piece(piece) => self.members_of(*piece),
            Recipe::Size(piece, more) => {
                let size = self.size_of(*piece)?;
                self.arithmetic(Op::Add, &size, &Value::Int(*more).into())
            }
        }?;
        self.span = outer;
        Ok(deferred.value.get_or_init(|| value).clone())
    }

    /// Visits the members of a piece or a partition in any order, under their conditions, without
    /// writing it out. False if the source is neither.
    pub(super) fn each_deferred(
        &mut self,
        source: &Symbol,
        visit: &mut dyn FnMut(&mut Self, Symbol) -> Grounded<bool>,
    ) -> Grounded<bool> {
        let outer = self.locals.len();
        let mut visit = |grounder: &mut Self, member: Symbol, lit| {
            let visited = grounder.guarded(lit, |grounder| visit(grounder, member));
            grounder.locals.truncate(outer);
            visited.map(drop)
        };
        match source.recipe() {
            Some(&Recipe::Piece(piece)) => {
                self.each_reached(piece, |it, point, lit, _| visit(it, point.clone().into(), lit))?;
            }
            // Each part is the piece of some cell.
            Some(&Recipe::Partition(terrain)) => {
                let mut pieces = self.each_piece(terrain)?.into_iter();
                pieces.try_for_each(|(_, piece)| visit(self, piece, Lit::TRUE))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// An operation with some operand that is deferred.
    pub(super) fn apply_deferred(&mut self, op: Op, operands: &[Symbol]) -> Grounded {
        let unless = |wanted, lit: Lit| Symbol::Truth(if wanted { lit } else { !lit });
        match (op, operands, operands.last().and_then(Symbol::recipe)) {
            (Op::Size, _, Some(&Recipe::Piece(piece))) => {
                return Ok(self.defer(Recipe::Size(piece, 0)));
            }
            (Op::Add | Op::Subtract, ..) => {
                // Only a small number, so that nothing can overflow before it is forced.
                if let Some((&Recipe::Size(piece, 0), Symbol::Known(more))) = sides(operands)
                    && let Ok(more) = i32::try_from(more.int()).map(i64::from)
                    && (op == Op::Add || operands[1].is_known())
                {
                    let more = if op == Op::Add { more } else { -more };
                    return Ok(self.defer(Recipe::Size(piece, more)));
                }
            }
            (Op::In(wanted), [Symbol::Known(point), _], Some(&Recipe::Piece(piece))) => {
                return self.has(piece, point).map(|lit| unless(wanted, lit));
            }
            (Op::Piece(Through::Parts), [Symbol::Known(c), _], Some(&Recipe::Partition(rooms))) => {
                return self.piece_in(rooms, c);
            }
            (Op::Compare(how @ (Comparison::Equal | Comparison::NotEqual)), ..) => {
                if let Some((Recipe::Product(factors), Symbol::Known(target))) = sides(operands)
                    && let Some(sums) = self.prime_equations(factors, target.int())?
                {
                    let hold = sums.into_iter().map(|sum| self.relation(sum, Relation::Zero));
                    let hold = hold.collect::<Grounded<Vec<_>>>()?;
                    return self.and(hold).map(|lit| unless(how == Comparison::Equal, lit));
                }
            }
            _ => {}
        }
        self.force_all(operands).and_then(|operands| self.apply(op, &operands))
    }

    /// Makes a comparison hold under the guards in force. Some operand is deferred.
    pub(super) fn require_deferred(&mut self, how: Comparison, both: &[Symbol]) -> Grounded<()> {
        let (when, is_equation) = (self.guards.clone(), how == Comparison::Equal);
        let is_unguarded = when.iter().all(|&guard| guard == Lit::TRUE);
        match sides(both) {
            Some((Recipe::Runs(truths), Symbol::Known(Value::List(lengths))))
                if is_equation && truths.has_known_length() =>
            {
                return self.require_runs(truths, lengths);
            }
            Some((Recipe::Product(factors), Symbol::Known(target))) if is_equation => {
                if let Some(sums) = self.prime_equations(factors, target.int())? {
                    let impose = |sum| self.impose(&when, sum, Relation::Zero);
                    return sums.into_iter().try_for_each(impose);
                }
            }
            Some((&Recipe::Size(piece, more), Symbol::Known(bound))) => {
                let is_ceiling = is_equation || how != Comparison::NotEqual && both[1].is_known();
                if is_ceiling && is_unguarded {
                    self.confine(
                        piece,
                        bound.int().saturating_sub(more + i64::from(how == Comparison::Less)),
                    )?;
                }
                // Against a constant, counting the members is stronger than asking for the size.
                self.members_of(piece)?;
            }
            Some((&Recipe::Size(piece, 0), size @ Symbol::Number(_)))
                if is_equation && is_unguarded && self.require_size(piece, size)? =>
            {
                return Ok(());
            }
            _ => {}
        }
        let both = self.force_all(both)?;
        self.require_comparison(how, &both[0], &both[1])
    }
}

/// The deferred side of a comparison, and the other side. There is no shortcut against a fraction.
fn sides(both: &[Symbol]) -> Option<(&Recipe, &Symbol)> {
    let sides =
        both[0].recipe().map(|it| (it, &both[1])).or(both[1].recipe().map(|it| (it, &both[0])));
    sides.filter(|(_, other)| !other.is_fractional())
}
