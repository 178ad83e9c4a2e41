//! What each operator means for the types of its operands.

use super::fitting::has_never;
use super::{Checked, Checker, Type};
use crate::error::Span;
use crate::language::program::{Comparison, Exact, Node, Op, Term};
use crate::language::syntax::tree::{Expr, Operator};

impl<'a> Checker<'a> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        [a, b]: &'a [Expr; 2],
        span: Span,
    ) -> Checked {
        if matches!(operator, Operator::And | Operator::Or | Operator::Implies) {
            let (a, b) = (self.condition(a)?, self.condition(b)?);
            return Ok(self.connective(operator, a, b, span));
        }
        let operands = [self.expression(a)?, self.expression(b)?];
        self.operation(operator, operands, span)
    }

    fn connective(&self, operator: Operator, a: Term, b: Term, span: Span) -> Term {
        let node = match operator {
            Operator::And => Node::And(Box::new([a, b])),
            Operator::Or => Node::Or(Box::new([a, b])),
            _ => Node::Or(Box::new([self.apply(Op::Not, [a], Type::Truth, span), b])),
        };
        self.term(node, Type::Truth, span)
    }

    fn operation(&mut self, operator: Operator, operands: [Term; 2], span: Span) -> Checked {
        use Operator::*;
        let is_condition =
            matches!(operator, Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn);
        if has_never(&operands) {
            return Ok(self.impossible(operands, is_condition, span));
        }
        let [a, b] = operands;
        let is_exact = a.kind.is_fractional() || b.kind.is_fractional();
        match (operator, &a.kind, &b.kind) {
            (Equal, ..) => self.compare(Comparison::Equal, [a, b], false, span),
            (NotEqual, ..) => self.compare(Comparison::NotEqual, [a, b], false, span),
            (Less | Greater, ..) => {
                self.compare(Comparison::Less, [a, b], operator == Greater, span)
            }
            (AtMost | AtLeast, ..) => {
                self.compare(Comparison::AtMost, [a, b], operator == AtLeast, span)
            }
            (In | NotIn, ..) => self.membership(operator == In, a, b, span),
            (Range, ..) => self.numeric(Op::Range, [a, b], Type::set(Type::Int), span),

            (Plus | Minus, Type::Pair, _) => {
                let b = self.fit(b, &Type::Pair)?;
                let b = if operator == Minus { self.negate(b, span)? } else { b };
                Ok(self.apply(Op::Shift, [a, b], Type::Pair, span))
            }
            (Times, _, Type::Pair) => self.scale(a, b, span),
            (Times, Type::Pair, _) => self.scale(b, a, span),

            (Plus, Type::List(_), Type::List(_)) => {
                let kind = self.agree(&a.kind, &b)?;
                Ok(self.apply(Op::Concatenate, [a, b], kind, span))
            }
            (Plus | Minus, kind, _) if !kind.is_number() => self.on_sets(
                if operator == Plus { Op::Union } else { Op::Difference },
                [a, b],
                span,
            ),
            (Intersect, ..) => self.on_sets(Op::Intersection, [a, b], span),

            (Plus, ..) if is_exact => self.exact(Exact::Add, [a, b], span),
            (Minus, ..) if is_exact => self.exact(Exact::Subtract, [a, b], span),
            (Times, ..) if is_exact => self.exact(Exact::Multiply, [a, b], span),
            (Divide, ..) if is_exact => self.exact(Exact::Divide, [a, b], span),
            (Plus, ..) => self.numeric(Op::Add, [a, b], Type::Int, span),
            (Minus, ..) => self.numeric(Op::Subtract, [a, b], Type::Int, span),
            (Times, ..) => self.numeric(Op::Multiply, [a, b], Type::Int, span),
            (Divide, ..) => self.numeric(Op::Divide, [a, b], Type::Int, span),
            (Remainder, ..) => self.numeric(Op::Remainder, [a, b], Type::Int, span),
            (And | Or | Implies, ..) => unreachable!("these are connectives"),
        }
    }

    pub(super) fn negate(&mut self, term: Term, span: Span) -> Checked {
        match term.kind {
            Type::Never => Ok(term),
            Type::Fraction | Type::Real => {
                self.exact(Exact::Subtract, [self.number(0, span), term], span)
            }
            Type::Pair => self.scale(self.number(-1, span), term, span),
            _ => self.numeric(Op::Subtract, [self.number(0, span), term], Type::Int, span),
        }
    }

    fn numeric(&mut self, op: Op, [a, b]: [Term; 2], kind: Type, span: Span) -> Checked {
        let operands = [self.fit(a, &Type::Int)?, self.fit(b, &Type::Int)?];
        Ok(self.apply(op, operands, kind, span))
    }

    fn scale(&mut self, factor: Term, pair: Term, span: Span) -> Checked {
        let factor = self.fit(factor, &Type::Int)?;
        Ok(self.apply(Op::Scale, [factor, pair], Type::Pair, span))
    }

    fn compare(
        &mut self,
        how: Comparison,
        mut operands: [Term; 2],
        swap: bool,
        span: Span,
    ) -> Checked {
        self.agree(&operands[0].kind, &operands[1])?;
        if swap {
            operands.reverse();
        }
        Ok(self.apply(Op::Compare(how), operands, Type::Truth, span))
    }

    fn membership(&mut self, wanted: bool, member: Term, members: Term, span: Span) -> Checked {
        let members = self.as_members(members)?;
        self.agree(&members.kind.member(), &member)?;
        let (op, mut operands) = match members.node {
            Node::Apply(Op::Range, ends) if !member.kind.is_fractional() => {
                (Op::Between(wanted), ends)
            }
            _ => (Op::In(wanted), vec![members]),
        };
        operands.insert(0, member);
        Ok(self.apply(op, operands, Type::Truth, span))
    }

    fn on_sets(&mut self, op: Op, operands: [Term; 2], span: Span) -> Checked {
        if let Some(odd) = operands.iter().find(|operand| !operand.kind.is_collection()) {
            return Err(match odd.kind {
                Type::Map { .. } => {
                    self.mismatch(odd, "a set").help("write `keys(…)` for its keys")
                }
                Type::Truth if op == Op::Intersection => {
                    self.mismatch(odd, "a set").help("write `and`")
                }
                _ if operands[0].kind.is_collection() => {
                    self.mismatch(odd, "a set").help("put it in braces")
                }
                _ if op == Op::Intersection => self.mismatch(odd, "a set"),
                _ => self.mismatch(odd, "a number, a cell or a set"),
            });
        }
        let [a, b] = operands;
        let [a, b] = [self.as_set(a)?, self.as_set(b)?];
        let kind = self.agree(&a.kind, &b)?;
        Ok(self.apply(op, [a, b], kind, span))
    }
}
