//! Fractions and real unknowns.
//!
//! A whole number may stand for a fraction, and a fraction for a real. Arithmetic on either is
//! [`Exact`], so the types alone say whether `/` rounds down, and whole numbers pay nothing for it.

use super::{Checked, Checker, Type};
use crate::error::{Error, Span};
use crate::language::program::{Domain, Exact, Node, Op, Term};
use crate::language::syntax::tree::{Expr, Form, Name};

impl<'a> Checker<'a> {
    fn is_built_in(&self, name: &Name, words: &[&str]) -> bool {
        words.contains(&&*name.text) && self.local(name).is_none() && self.defined(name).is_none()
    }

    /// `+`, `-`, `*` or `/`, where an operand [is fractional](Type::is_fractional).
    pub(super) fn exact(&mut self, op: Exact, [a, b]: [Term; 2], span: Span) -> Checked {
        let (a, b) = (self.quantity(a)?, self.quantity(b)?);
        let kind = if a.kind == Type::Real { Type::Real } else { self.agree(&Type::Fraction, &b)? };
        Ok(self.apply(Op::Exact(op), [a, b], kind, span))
    }

    /// Accepts any kind of number.
    pub(super) fn quantity(&mut self, term: Term) -> Checked {
        if term.kind.is_fractional() { Ok(term) } else { self.fit(term, &Type::Int) }
    }

    /// `abs`, `sum`, `min` or `max`, if what it is given is fractional.
    pub(super) fn exact_word(&self, op: Op, argument: &Term, span: Span) -> Option<Term> {
        let values = || self.as_values(argument.clone()).ok();
        let (op, operand) = match op {
            Op::Abs => (Exact::Abs, argument.clone()),
            Op::Sum => (Exact::Sum, values()?),
            Op::Min => (Exact::Min, values()?),
            Op::Max => (Exact::Max, values()?),
            _ => return None,
        };
        let kind = if op == Exact::Abs { operand.kind.clone() } else { operand.kind.member() };
        kind.is_fractional().then(|| self.apply(Op::Exact(op), [operand], kind, span))
    }

    /// A call like `round(sqrt(x), 2)`, which is one operation.
    pub(super) fn rounded_root(
        &mut self,
        name: &Name,
        arguments: &'a [Expr],
        span: Span,
    ) -> Checked<Option<Term>> {
        let [Expr { form: Form::Call(inner, radicand), .. }, places @ ..] = arguments else {
            return Ok(None);
        };
        let is_root = radicand.len() == 1 && self.is_built_in(inner, &["sqrt"]);
        if !is_root || !self.is_built_in(name, &["floor", "ceil", "round"]) {
            return Ok(None);
        }
        self.note_use(inner);
        let arguments = radicand.iter().chain(places).map(|expr| self.expression(expr));
        let arguments = arguments.collect::<Checked<_>>()?;
        let mut term = self.builtin_call(name, arguments, span)?;
        if let Node::Apply(Op::Exact(op), _) = &mut term.node
            && let Exact::Round(how) = *op
        {
            *op = Exact::Root(how);
        }
        Ok(Some(term))
    }

    pub(super) fn bare_root(&self, span: Span) -> Error {
        self.error(span, "a square root is seldom a fraction, so it must be rounded at once")
            .help("put it directly within `floor`, `ceil` or `round`, as in `round(sqrt(x), 2)`")
    }

    /// `real`, `real(least)` or `real(least, most)`, if the domain is that.
    pub(super) fn real_domain(&mut self, expr: &'a Expr) -> Checked<Option<Domain>> {
        let bounds = match &expr.form {
            Form::Name(name) if self.is_built_in(name, &["real"]) => &[][..],
            Form::Call(name, bounds) if self.is_built_in(name, &["real"]) => bounds,
            _ => return Ok(None),
        };
        if let Some(third) = bounds.get(2) {
            let error = self.error(third.span, "`real` takes two bounds at most");
            return Err(error.help("write `real`, `real(least)` or `real(least, most)`"));
        }
        let bound = |expr| self.expression(expr).and_then(|term| self.quantity(term));
        let bounds: Vec<_> = bounds.iter().map(bound).collect::<Checked<_>>()?;
        let bounds = self.apply(Op::List, bounds, Type::list(Type::Fraction), expr.span);
        Ok(Some(Domain::Real(bounds)))
    }
}
