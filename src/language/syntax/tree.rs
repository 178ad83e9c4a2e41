//! A model as it is written.

use crate::error::Span;
use crate::flat::Sense;
use crate::instance::{Entries, Shape, Value};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Given(Vec<Name>, Declared),
    Require { message: Option<String>, body: Expr },
    Params(Vec<(Name, Value)>),
    Let { name: Name, parameters: Option<Vec<Name>>, body: Expr },
    Find(Vec<Name>, Domain),
    Helper(Vec<Name>, Domain),
    Rule { name: Option<String>, body: Expr },
    Objective(Sense, Expr),
    State { names: Vec<Name>, domain: Domain, start: Expr },
    Action(Action),
    Generate(super::recipe::Generate),
    Goal { name: Option<String>, body: Expr },
    Show { caption: Option<String>, values: Vec<Shown> },
}

/// `value for clauses as style`
#[derive(Debug)]
pub(crate) struct Shown {
    pub(crate) value: Expr,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) style: Option<Name>,
}

/// The shape of a `given`.
#[derive(Debug)]
pub(crate) enum Declared {
    Of {
        shape: fn(Entries) -> Shape,
        kind: Kind,
        span: Span,
    },
    /// `list(count) of kind`
    Counted {
        count: Expr,
        kind: Kind,
        span: Span,
    },
    /// Its columns, and the entries of those that declare them.
    Table(Vec<(Name, Option<Entries>)>),
}

/// Its entries.
#[derive(Debug)]
pub(crate) enum Kind {
    Plain(Entries),
    Range(Expr),
    List(Box<Kind>),
    Parts(Vec<Kind>),
}

#[derive(Debug)]
pub(crate) struct Action {
    pub(crate) name: Name,
    /// Its binders, and then its `when` as a filter.
    pub(crate) clauses: Vec<Clause>,
    pub(crate) writes: Vec<Write>,
    pub(crate) cost: Option<Expr>,
}

/// `target = value`, once for each binding of the clauses.
#[derive(Debug)]
pub(crate) struct Write {
    pub(crate) target: Expr,
    pub(crate) value: Expr,
    pub(crate) clauses: Vec<Clause>,
}

#[derive(Debug)]
pub(crate) enum Domain {
    Member(Expr),
    Subset(Expr),
    Map(Expr, Box<Domain>),
    Partition(Expr, Option<Expr>),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) form: Form,
    pub(crate) span: Span,
    /// The length of the longest chain of expressions within this one.
    pub(crate) height: usize,
}

#[derive(Debug)]
pub(crate) enum Form {
    Literal(Value),
    Name(Name),
    Call(Name, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Tuple(Vec<Expr>),
    Index(Box<[Expr; 2]>),
    Field(Box<Expr>, Name),
    List(Vec<Expr>),
    /// The members of a list, in braces.
    Set(Box<Expr>),
    /// A list of entries, in braces.
    Map(Box<Expr>),
    /// `key: value`
    Entry(Box<[Expr; 2]>),
    For(Box<Expr>, Vec<Clause>),
}

#[derive(Debug)]
pub(crate) enum Clause {
    Bind(Pattern, Expr),
    Filter(Expr),
}

#[derive(Debug)]
pub(crate) enum Pattern {
    Name(Name),
    Parts(Vec<Pattern>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Implies,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Range,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
    Intersect,
}

impl Expr {
    pub(super) fn new(form: Form, span: Span) -> Self {
        let tallest = |parts: &[Self]| parts.iter().map(|part| part.height).max().unwrap_or(0);
        let within = match &form {
            Form::Literal(_) | Form::Name(_) => 0,
            Form::Call(_, parts) | Form::List(parts) | Form::Tuple(parts) => tallest(parts),
            Form::Negate(part)
            | Form::Not(part)
            | Form::Field(part, _)
            | Form::Set(part)
            | Form::Map(part) => part.height,
            Form::Binary(_, parts) | Form::Entry(parts) | Form::Index(parts) => tallest(&parts[..]),
            Form::If(parts) => tallest(&parts[..]),
            Form::For(body, clauses) => {
                let parts =
                    clauses.iter().map(|(Clause::Bind(_, part) | Clause::Filter(part))| part);
                parts.fold(body.height, |tallest, part| tallest.max(part.height)) + clauses.len()
            }
        };
        Self { form, span, height: within + 1 }
    }
}
