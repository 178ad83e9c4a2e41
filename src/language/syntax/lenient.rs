//! What there is of a half-typed statement, for an editor.
//!
//! The same parsers read it again. Now a sign that is lacking is taken as read, a name or a value that
//! is lacking is a name with no letters, and whatever is left over is ignored. So `c` is still bound in
//! `rule sum(n[c] + for c in cells`.

use super::statements;
use super::tokens::{Context, Input};
use super::tree::{Declared, Expr, Form, Kind, Name, Pattern, Statement};
use crate::error::Span;
use crate::instance::Value;
use crate::language::recipe;

pub(super) fn statement(broken: Input<'_>) -> Option<Statement> {
    let lenient = broken.map_extra(|context| Context { is_lenient: true, ..context });
    statements::statement(lenient).ok().map(|(_, statement)| statement)
}

/// What takes the place of a part that is lacking. With none, the statement is given up.
pub(super) trait StandIn: Sized {
    fn stand_in(_: Span) -> Option<Self> {
        None
    }
}

impl StandIn for () {
    fn stand_in(_: Span) -> Option<Self> {
        Some(())
    }
}

impl StandIn for Name {
    fn stand_in(span: Span) -> Option<Self> {
        Some(Self { text: String::new(), span })
    }
}

impl StandIn for Expr {
    fn stand_in(span: Span) -> Option<Self> {
        Name::stand_in(span).map(|name| Self::new(Form::Name(name), span))
    }
}

impl StandIn for Pattern {
    fn stand_in(span: Span) -> Option<Self> {
        Name::stand_in(span).map(Self::Name)
    }
}

impl StandIn for Declared {}
impl StandIn for Kind {}
impl StandIn for String {}
impl StandIn for Value {}
impl StandIn for recipe::Pattern<Expr> {}
