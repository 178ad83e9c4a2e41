//! Making terms, and fitting them to the types that are wanted.

use super::{Checked, Checker, Type};
use crate::error::{Error, Span};
use crate::instance::{Entries, Shape, Value};
use crate::language::program::{Clause, Node, Op, Term};

impl Checker<'_> {
    pub(super) fn term(&self, node: Node, kind: Type, span: Span) -> Term {
        let (parts, extra): (Vec<&Term>, usize) = match &node {
            Node::Constant(_) | Node::Defined(_) | Node::Local(_) => (Vec::new(), 0),
            Node::Call(function, parts) => {
                (parts.iter().collect(), self.program.functions[*function].height)
            }
            Node::Apply(_, parts) => (parts.iter().collect(), 0),
            Node::And(parts) | Node::Or(parts) => (parts.iter().collect(), 0),
            Node::If(parts) => (parts.iter().collect(), 0),
            Node::For(body, clauses) => {
                (clauses.iter().map(Clause::term).chain([&**body]).collect(), clauses.len())
            }
        };
        let height = 1 + extra + parts.iter().map(|part| part.height).max().unwrap_or(0);
        let own = if let Node::Local(local) = node { local } else { usize::MAX };
        let outermost = parts.iter().map(|part| part.outermost).fold(own, usize::min);
        let is_costly =
            kind.is_collection() && (!parts.is_empty() || matches!(node, Node::Call(..)));
        let is_total = matches!(node, Node::Apply(Op::Sum | Op::Min | Op::Max, _));
        let reads_state = parts.iter().any(|part| part.reads_state)
            || match node {
                Node::Defined(index) => self.program.definitions[index].reads_state(),
                Node::Call(function, _) => self.program.functions[function].reads_state,
                _ => false,
            };
        // What comes after a state is evaluated again for each value that the state takes.
        let is_in_loop = !self.locals.is_empty() || self.has_state;
        let is_reusable =
            (is_costly || is_total) && is_in_loop && outermost >= self.locals.len() && !reads_state;
        Term { node, kind, span: self.located(span), is_reusable, reads_state, height, outermost }
    }

    pub(super) fn apply(
        &self,
        op: Op,
        operands: impl Into<Vec<Term>>,
        kind: Type,
        span: Span,
    ) -> Term {
        self.term(Node::Apply(op, operands.into()), kind, span)
    }

    pub(super) fn constant(&self, value: Value, kind: Type, span: Span) -> Term {
        self.term(Node::Constant(value), kind, span)
    }

    pub(super) fn number(&self, number: i64, span: Span) -> Term {
        self.constant(Value::Int(number), Type::Int, span)
    }

    fn convert(&self, op: Op, term: Term, kind: Type) -> Term {
        let span = term.span;
        self.apply(op, [term], kind, span)
    }

    pub(super) fn mismatch(&self, term: &Term, wanted: impl std::fmt::Display) -> Error {
        self.error(term.span, format!("expected {wanted}, but this is {}", term.kind))
    }

    /// The type that holds the values of both, if there is one.
    pub(super) fn join(&mut self, a: &Type, b: &Type) -> Option<Type> {
        Some(match (a, b) {
            (Type::Never, other) | (other, Type::Never) => other.clone(),
            (Type::Truth, Type::Int) | (Type::Int, Type::Truth) => Type::Int,
            (Type::Real, Type::Fraction) | (Type::Fraction, Type::Real) => Type::Real,
            (exact, whole) | (whole, exact) if exact.is_fractional() && exact != whole => {
                self.join(whole, &Type::Int).map(|_| exact.clone())?
            }
            (Type::Entry(a), Type::Entry(b)) => self.mix(*a, *b).then_some(Type::Entry(*a))?,
            (Type::Entry(column), other) | (other, Type::Entry(column)) => {
                let (entries, kind) = match other {
                    Type::Int | Type::Truth => (Entries::Int, Type::Int),
                    Type::Word => (Entries::Word, Type::Word),
                    _ => return None,
                };
                self.demand(*column, &entries).then_some(kind)?
            }
            (Type::Link(a), Type::Link(b)) => Type::link(self.join(a, b)?),
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                Type::Tuple(a.iter().zip(b).map(|(a, b)| self.join(a, b)).collect::<Option<_>>()?)
            }
            (Type::Set(a), Type::Set(b)) => Type::set(self.join(a, b)?),
            (Type::List(a), Type::List(b)) => Type::list(self.join(a, b)?),
            (Type::Map { key, value, grid }, Type::Map { key: k, value: v, grid: g }) => {
                Type::map(self.join(key, k)?, self.join(value, v)?, grid.filter(|_| grid == g))
            }
            _ => return (a == b).then(|| a.clone()),
        })
    }

    pub(super) fn demanded(&mut self, (table, column): (usize, usize)) -> &mut Option<Entries> {
        match &mut self.program.layout.givens[table].shape {
            Shape::Table(columns) => &mut columns[column].entries,
            _ => unreachable!("entries come from tables"),
        }
    }

    /// Has the reader demand `entries` of a column. False if the model demands otherwise elsewhere.
    fn demand(&mut self, column: (usize, usize), entries: &Entries) -> bool {
        let columns = self.program.mixed_with(column);
        columns
            .into_iter()
            .all(|column| self.demanded(column).get_or_insert_with(|| entries.clone()) == entries)
    }

    /// Gives two columns one type. False if the model demands different ones of them.
    fn mix(&mut self, a: (usize, usize), b: (usize, usize)) -> bool {
        let mut columns = self.program.mixed_with(a);
        if !columns.contains(&b) {
            columns.extend(self.program.mixed_with(b));
            self.program.mixed.retain(|group| !columns.contains(&group[0]));
            for &(table, column) in &columns {
                if let Shape::Table(columns) = &mut self.program.layout.givens[table].shape {
                    columns[column].is_matched = true;
                }
            }
            self.program.mixed.push(columns);
        }
        let demand = self.demanded(a).clone().or(self.demanded(b).clone());
        demand.is_none_or(|entries| self.demand(a, &entries))
    }

    /// The common type of `term` and what came before it.
    pub(super) fn agree(&mut self, before: &Type, term: &Term) -> Checked<Type> {
        self.join(before, &term.kind).ok_or_else(|| self.mismatch(term, before))
    }

    /// Accepts `term` where a value of type `wanted` belongs.
    pub(super) fn fit(&mut self, mut term: Term, wanted: &Type) -> Checked {
        if self.join(&term.kind, wanted).as_ref() != Some(wanted) {
            if term.kind == Type::Fraction && *wanted == Type::Int {
                let error = self.mismatch(&term, "a whole number");
                return Err(error.help("round it with `floor`, `ceil` or `round`"));
            } else if term.kind == Type::Real && wanted.is_number() && *wanted != Type::Truth {
                let error = self.error(term.span, "a real unknown cannot stand here");
                return Err(error.help("it can stand in sums, multiples, `min`, `max` and `abs`"));
            }
            let error = self.mismatch(&term, wanted);
            return Err(match (&term.kind, wanted) {
                (Type::List(member), Type::Truth) if **member == Type::Truth => {
                    error.help("put it in `all(…)` or `any(…)`")
                }
                (Type::List(_), Type::Int) => error.help("to add them up, write `sum(…)`"),
                (Type::Int | Type::Fraction | Type::Real, Type::Truth) => {
                    error.help("compare it with something")
                }
                _ => error,
            });
        }
        if term.kind == Type::Never && *wanted == Type::Truth {
            term.kind = Type::Truth;
        }
        Ok(term)
    }

    /// A set or a list. A map stands for its keys, and a link for its ends.
    pub(super) fn as_members(&self, term: Term) -> Checked {
        match term.kind.clone() {
            Type::Set(_) | Type::List(_) | Type::Never => Ok(term),
            Type::Map { key, .. } => Ok(self.convert(Op::Keys, term, Type::Set(key))),
            Type::Link(end) => Ok(self.convert(Op::Ends, term, Type::Set(end))),
            _ => Err(self.mismatch(&term, "a set or a list")),
        }
    }

    /// A set or a list. A map stands for its values.
    pub(super) fn as_values(&self, term: Term) -> Checked {
        match term.kind.clone() {
            Type::Map { value, .. } => Ok(self.convert(Op::Values, term, Type::List(value))),
            _ => self.as_members(term),
        }
    }

    pub(super) fn as_set(&self, term: Term) -> Checked {
        let term = self.as_members(term)?;
        Ok(match term.kind.clone() {
            Type::List(member) => self.convert(Op::Set, term, Type::Set(member)),
            _ => term,
        })
    }

    /// Accepts a set or a list whose members are of type `wanted`.
    pub(super) fn fit_members(&mut self, term: Term, wanted: Type) -> Checked {
        let is_list = matches!(term.kind, Type::List(_));
        self.fit(term, &if is_list { Type::list(wanted) } else { Type::set(wanted) })
    }

    /// What an operation comes to if one of its operands [has no value](has_never). The whole has none
    /// either, and there is nothing more to check.
    pub(super) fn impossible(
        &self,
        operands: impl Into<Vec<Term>>,
        is_condition: bool,
        span: Span,
    ) -> Term {
        let kind = if is_condition { Type::Truth } else { Type::Never };
        self.apply(Op::Impossible, operands, kind, span)
    }
}

pub(super) fn has_never(operands: &[Term]) -> bool {
    operands.iter().any(|operand| operand.kind == Type::Never)
}
