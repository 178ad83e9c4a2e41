//! The `given`s: which entries each shape may hold, and the type of its value.

use itertools::Itertools;

use super::{Checked, Checker, Type};
use crate::error::Span;
use crate::instance::{Arithmetic, Bound, Column, Entries, Input, Range, SIDES, Shape};
use crate::language::board::{GridWord, Whole};
use crate::language::program::{Definition, Node, Op, Term};
use crate::language::syntax::tree::{Declared, Expr, Form, Kind, Name};
use crate::words::counted;

impl<'a> Checker<'a> {
    pub(super) fn givens(&mut self, names: &'a [Name], declared: &'a Declared) -> Checked<()> {
        let (shape, span) = match declared {
            Declared::Of { shape, kind, span } => {
                let entries = self.entries(kind)?;
                let is_guessed = matches!(shape(Entries::Int), Shape::Single(_) | Shape::Grid(_))
                    && entries.parts().len() == 1;
                (shape(if is_guessed { entries } else { without_guesses(entries) }), *span)
            }
            Declared::Counted { count, kind, span } => {
                (Shape::Counted(self.entries(kind)?, self.bound_at(count)?.into()), *span)
            }
            Declared::Table(columns) => {
                let column = |(name, entries): &(Name, Option<Entries>)| Column {
                    name: name.text.clone(),
                    entries: entries.clone(),
                    is_matched: false,
                };
                (Shape::Table(columns.iter().map(column).collect()), columns[0].0.span)
            }
        };
        let parts = shape.entries().map_or(1, |entries| entries.parts().len());
        if parts > 1 && parts != names.len() {
            let cause = format!("this has {parts} parts, for {}", counted(names.len(), "name"));
            return Err(self.error(span, cause).help("give each part a name, in the same order"));
        }
        for (name, part) in names.iter().zip((0..parts).cycle()) {
            self.allow_input(name, Some(&shape))?;
            let input = Input { name: name.text.clone(), shape: shape.clone(), part };
            if let Some(cause) = misfit(&shape).or_else(|| self.clash(&input)) {
                return Err(self.error(span, cause));
            }
            let index = self.program.layout.givens.len();
            let kind = value_type(&input, index);
            self.program.layout.givens.push(input);
            self.program.given_kinds.push(kind.clone());
            self.define(name, kind, Definition::Given(index))?;
        }
        Ok(())
    }

    /// Why the `given` could not be typed along with those before it.
    fn clash(&self, input: &Input) -> Option<&'static str> {
        let earlier = &self.program.layout.givens;
        let is_margin = |input: &Input| matches!(input.shape, Shape::Margin(_));
        let is_side = |input: &Input| SIDES.iter().any(|side| side.name == input.name);
        let all = || earlier.iter().chain([input]);
        if all().any(is_margin) && all().any(is_side) {
            return Some("with a margin, no `given` can be called top, bottom, left or right");
        }
        // The grid in whose gaps it would be typed, and what stands in them already.
        let mut before = earlier.iter().rev().map(|input| &input.shape);
        let is_in_gaps = |shape: &&Shape| matches!(shape, Shape::Links(_) | Shape::Corners(_));
        let gaps = before.take_while_ref(is_in_gaps).map(std::mem::discriminant).collect_vec();
        let has_gaps = matches!(before.next(), Some(Shape::Grid(entries) | Shape::Square(entries))
            if *entries != Entries::Char);
        match &input.shape {
            _ if input.part > 0 => None,
            Shape::Margin(_) if earlier.iter().any(is_margin) => {
                Some("a model has one margin at most, though its clues may have parts")
            }
            Shape::Links(_) if !has_gaps => {
                Some("links are typed between cells, so they must come directly after their grid")
            }
            shape if has_gaps && gaps.contains(&std::mem::discriminant(shape)) => {
                Some("these gaps are taken already, though their marks may have parts")
            }
            _ => None,
        }
    }

    fn entries(&mut self, kind: &'a Kind) -> Checked<Entries> {
        Ok(match kind {
            Kind::Plain(entries) => entries.clone(),
            Kind::Range(Expr { form: Form::Binary(_, ends), .. }) => {
                let bounds = [self.bound_at(&ends[0])?, self.bound_at(&ends[1])?];
                Entries::Range(Range(bounds.into()))
            }
            Kind::Range(_) => unreachable!("the parser has seen its `..`"),
            Kind::List(members) => Entries::List(Box::new(self.entries(members)?)),
            Kind::Parts(only) if only.len() == 1 => self.entries(&only[0])?,
            Kind::Parts(parts) => {
                Entries::Parts(parts.iter().map(|part| self.entries(part)).try_collect()?)
            }
        })
    }

    fn bound_at(&mut self, expr: &'a Expr) -> Checked<Bound> {
        let term = self.expression(expr)?;
        let term = self.fit(term, &Type::Int)?;
        self.bound(&term, expr.span, &mut 0)
    }

    /// `parts` counts the terms so far, with each `let` spelt out.
    fn bound(&self, term: &Term, span: Span, parts: &mut usize) -> Checked<Bound> {
        const MOST_PARTS: usize = 100;
        *parts += 1;
        if *parts > MOST_PARTS {
            let cause = format!("this bound has more than {MOST_PARTS} parts, which is the limit");
            return Err(self.error(span, cause));
        }
        let program = &self.program;
        let node = |term| &program.spelt_out(term).node;
        let definition = |term| match node(term) {
            Node::Defined(index) => Some(&program.definitions[*index]),
            _ => None,
        };
        let whole = |term| match node(term) {
            Node::Apply(Op::Grid(GridWord::Whole(whole)), _) => Some(*whole),
            _ => None,
        };
        let refusal = || {
            self.error(span, "this bound cannot be worked out while an instance is read").help(
                "use + - * /, min and max on numbers, params, `width`, `height`, `size(cells)` \
                 and earlier `given`s; for more, write a `require`",
            )
        };
        let (arithmetic, operands) = match (node(term), definition(term), whole(term)) {
            (Node::Constant(number), ..) => return Ok(Bound::Number(number.int())),
            (_, Some(Definition::Param(index)), _) => return Ok(Bound::Param(*index)),
            (_, Some(Definition::Given(index)), _) => return Ok(Bound::Given(*index)),
            (.., Some(Whole::Width)) => return Ok(Bound::Width),
            (.., Some(Whole::Height)) => return Ok(Bound::Height),
            (Node::Apply(Op::Size, of), ..) => {
                return match (definition(&of[0]), whole(&of[0])) {
                    (Some(Definition::Given(index)), _) => Ok(Bound::Size(*index)),
                    (_, Some(Whole::Cells)) => Ok(Bound::Cells),
                    _ => Err(refusal()),
                };
            }
            (Node::Apply(Op::Add, operands), ..) => (Arithmetic::Add, operands),
            (Node::Apply(Op::Subtract, operands), ..) => (Arithmetic::Subtract, operands),
            (Node::Apply(Op::Multiply, operands), ..) => (Arithmetic::Multiply, operands),
            (Node::Apply(Op::Divide, operands), ..) => (Arithmetic::Divide, operands),
            (Node::Apply(op @ (Op::Min | Op::Max), list), ..) => match node(&list[0]) {
                Node::Apply(Op::List, members) if *op == Op::Min => (Arithmetic::Min, members),
                Node::Apply(Op::List, members) => (Arithmetic::Max, members),
                _ => return Err(refusal()),
            },
            _ => return Err(refusal()),
        };
        let bounds = operands.iter().map(|operand| self.bound(operand, span, parts));
        let joined = |a, b| Bound::Apply(arithmetic, Box::new([a, b]));
        bounds.process_results(|bounds| bounds.reduce(joined))?.ok_or_else(refusal)
    }
}

/// Only in a plain `grid` do `positive`, `digit` and `char` bring their own ways of reading.
fn without_guesses(entries: Entries) -> Entries {
    match entries {
        Entries::Positive => Entries::Range(Range::of(1, i64::MAX)),
        Entries::Digit => Entries::Range(Range::of(0, 9)),
        Entries::Char => Entries::Word,
        Entries::List(members) => Entries::List(Box::new(without_guesses(*members))),
        Entries::Parts(parts) => Entries::Parts(parts.into_iter().map(without_guesses).collect()),
        other => other,
    }
}

/// Why the shape cannot hold its entries.
fn misfit(shape: &Shape) -> Option<&'static str> {
    let entries = shape.entries()?;
    let is_part =
        |part: &Entries| part.are_numbers() || matches!(part, Entries::Arrow | Entries::OneOf(_));
    match (shape, entries) {
        (Shape::List(_) | Shape::Margin(_), Entries::List(members)) => {
            matches!(**members, Entries::List(_) | Entries::Parts(_))
                .then_some("the members of this list can be neither lists nor in parts")
        }
        (Shape::Counted(..), Entries::List(_)) => Some("a counted list holds single values"),
        (_, Entries::List(_)) => Some("lists can stand only in a list or in a margin"),
        (Shape::Single(_) | Shape::List(_) | Shape::Counted(..), Entries::Parts(_)) => {
            Some("only a shape that is typed like a grid can have parts")
        }
        (_, Entries::Parts(parts)) if parts.contains(&Entries::Real) => {
            Some("a part cannot be `real`")
        }
        (_, Entries::Parts(parts)) if !parts.iter().all(is_part) => {
            Some("a part is a kind of number, `arrow`, or a set of words")
        }
        (_, Entries::Parts(parts)) if parts.iter().filter(|it| it.are_numbers()).count() > 1 => {
            Some("only one part can be a number, since two would run together")
        }
        (_, Entries::Parts(_)) if !entries.words().all_unique() => {
            Some("a word can be in only one of the parts")
        }
        _ => None,
    }
}

fn value_type(input: &Input, index: usize) -> Type {
    let Some(entry) = input.entries().map(entry_type) else { return Type::set(Type::Row(index)) };
    match input.shape {
        Shape::Grid(_) | Shape::Square(_) | Shape::Matrix(_) => {
            Type::map(Type::Pair, entry, Some(index))
        }
        Shape::Margin(_) => Type::map(Type::Pair, entry, None),
        Shape::Links(_) => Type::map(Type::link(Type::Pair), entry, None),
        Shape::Corners(_) => Type::map(Type::Corner, entry, None),
        Shape::Points(_) => Type::map(Type::set(Type::Pair), entry, None),
        Shape::List(_) | Shape::Counted(..) => Type::list(entry),
        Shape::Single(_) | Shape::Table(_) => entry,
    }
}

fn entry_type(entries: &Entries) -> Type {
    match entries {
        Entries::Arrow | Entries::Cell => Type::Pair,
        Entries::List(members) => Type::list(entry_type(members)),
        Entries::Real => Type::Fraction,
        numbers if numbers.are_numbers() => Type::Int,
        _ => Type::Word,
    }
}
