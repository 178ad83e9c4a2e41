//! One operation on evaluated operands.

use itertools::Itertools;

use super::deferred::Recipe;
use super::{Grounded, Grounder, Symbol};
use crate::flat::Lit;
use crate::grid::Cell;
use crate::instance::Value;
use crate::language::board::GridWord;
use crate::language::program::{Comparison, Op};

impl Grounder<'_> {
    pub(super) fn apply(&mut self, op: Op, operands: &[Symbol]) -> Grounded {
        if operands.iter().any(|operand| operand.recipe().is_some()) {
            return self.apply_deferred(op, operands);
        }
        let is_certain = operands.iter().all(Symbol::is_known);
        let truth = |lit: Grounded<Lit>| Ok(Symbol::truth(lit?, is_certain));
        let unless = |wanted: bool, lit: Lit| if wanted { lit } else { !lit };
        match (op, operands) {
            (Op::Not, [inner]) => truth(self.lit(inner).map(|lit| !lit)),
            (Op::Compare(how), [a, b]) => truth(self.compare(how, a, b)),
            (Op::In(wanted), [member, members]) => {
                truth(self.contains(members, member).map(|lit| unless(wanted, lit)))
            }
            (Op::Between(wanted), [member, least, most]) => {
                truth(self.between(member, least, most).map(|lit| unless(wanted, lit)))
            }
            (Op::Any | Op::All, [members]) => {
                // `all` says that no member is a counterexample.
                let witnesses = self.witnesses(members, op == Op::Any)?;
                truth(self.or(witnesses).map(|any| unless(op == Op::Any, any)))
            }
            (Op::Global(global), _) => truth(self.global(global, operands)),

            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Remainder, [a, b]) => {
                self.arithmetic(op, a, b)
            }
            (Op::Exact(op), _) => self.exact(op, operands),
            (Op::Abs, [number]) => self.abs(number),
            (Op::Size, [members]) => self.size(members),
            (Op::Sum, [members]) => self.sum(members),
            (Op::Product, [factors]) if is_certain => self.multiply(factors),
            (Op::Product, [factors]) => Ok(self.defer(Recipe::Product(factors.clone()))),
            (Op::Runs, [truths]) if is_certain => self.runs(truths),
            (Op::Runs, [truths]) => Ok(self.defer(Recipe::Runs(truths.clone()))),
            (Op::Min | Op::Max, [members]) => self.extreme(members, op == Op::Min),

            (Op::Range, [least, most]) => self.range(least, most),
            (Op::List, _) => {
                self.allow(operands.iter().map(Symbol::weight).sum())?;
                Ok(Symbol::list(
                    operands.iter().map(|member| (member.clone(), Lit::TRUE)).collect(),
                    true,
                ))
            }
            (Op::Set, [list]) => self.set_of(list),
            (Op::Union | Op::Difference | Op::Intersection, [a, b]) => self.on_sets(op, a, b),
            (Op::Concatenate, [a, b]) => {
                self.allow(a.weight() + b.weight())?;
                let is_certain = a.has_known_length() && b.has_known_length();
                Ok(Symbol::list(a.members().chain(b.members()).collect(), is_certain))
            }
            (Op::Fill, [keys, value]) => {
                self.allow(keys.capacity().saturating_mul(value.weight()))?;
                self.zip(
                    keys,
                    &Symbol::list(vec![(value.clone(), Lit::TRUE); keys.capacity()], true),
                )
            }
            (Op::Zip, [keys, values]) => self.zip(keys, values),
            (Op::Map, [entries]) => self.map_of(entries),
            (Op::Keys, [map]) => Ok(Value::Set(map.keys().clone()).into()),
            (Op::Values, [map]) => Ok(map.values()),
            (Op::At, [map, key]) => self.at(map, key),
            (Op::Select, [map, keys]) => self.select(map, keys),
            (Op::Nth, [list, position]) => self.nth(list, position),
            (Op::First | Op::Last, [members]) => self.end(members, op == Op::First),

            (Op::Piece(through), [Symbol::Known(root), within]) => {
                self.piece(through, root, within)
            }
            (Op::Piece(through), [_, within]) => self.by_cases(&operands[..1], &mut |it, root| {
                it.piece(through, &root[0], within).and_then(|piece| it.force(piece))
            }),
            (Op::Ray(through), [_, _, within]) => self.by_cases(&operands[..2], &mut |it, line| {
                it.ray(through, [line[0].cell(), line[1].cell()], within)
            }),
            (Op::Degree, [_, links]) => {
                self.by_cases(&operands[..1], &mut |it, point| it.degree(&point[0], links))
            }

            _ => self.by_cases(operands, &mut |grounder, values| grounder.on_known(op, values)),
        }
    }

    /// The operations that are only ever applied to known values, one case at a time.
    fn on_known(&mut self, op: Op, operands: &[Value]) -> Grounded {
        let pair = |cell: Option<Cell>| cell.map(Value::Pair).ok_or_else(|| self.overflow());
        Ok(Symbol::Known(match (op, operands) {
            (Op::Pair, [row, column]) => Value::Pair(Cell::new(row.int(), column.int())),
            (Op::Tuple, _) => Value::Tuple(operands.into()),
            (Op::Shift, [cell, step]) => pair(cell.cell().plus(step.cell()))?,
            (Op::Scale, [factor, step]) => pair(step.cell().times(factor.int()))?,
            (Op::Corner, [cell]) => Value::Corner(cell.cell()),
            (Op::Link, [a, b]) => Value::link(a.clone(), b.clone()),
            (Op::Ends, [link]) => Value::Set(link.members().iter().dedup().cloned().collect()),
            (Op::Part(index), [whole]) => whole.part(index),
            (Op::Grid(word), _) => {
                let size = self.board.size_of(word, operands);
                // The board keeps the words that take no argument.
                match word {
                    GridWord::Whole(_) if size > 0 => self.grow(size)?,
                    _ => self.reserve(size.max(128))?,
                }
                self.board.word(word, operands).map_err(|cause| self.misfit(word, cause))?
            }
            _ => unreachable!("{op:?} is never applied to {operands:?}"),
        }))
    }

    fn between(&mut self, member: &Symbol, least: &Symbol, most: &Symbol) -> Grounded<Lit> {
        if least.known().zip(most.known()).is_some_and(|(least, most)| least > most) {
            return Ok(Lit::FALSE);
        }
        let above = self.compare(Comparison::AtMost, least, member)?;
        let below = self.compare(Comparison::AtMost, member, most)?;
        self.and([above, below])
    }

    /// For each member, the condition that it is present and is `wanted`.
    pub(super) fn witnesses(&mut self, members: &Symbol, wanted: bool) -> Grounded<Vec<Lit>> {
        let mut witnesses = Vec::with_capacity(members.capacity());
        for (member, present) in members.members() {
            let holds = self.lit(&member)?;
            witnesses.push(self.and([present, if wanted { holds } else { !holds }])?);
        }
        Ok(witnesses)
    }
}
