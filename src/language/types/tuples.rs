//! Tuples, the patterns that take them apart, and the `key: value` entries of a map.

use itertools::Itertools;

use super::{Checked, Checker, Type};
use crate::error::Span;
use crate::instance::Entries;
use crate::language::program::{Op, Pattern, Term};
use crate::language::syntax::tree;

impl<'a> Checker<'a> {
    /// Two whole numbers are a pair. So are two entries of tables, unless the model has used one as a word.
    pub(super) fn tuple(&mut self, parts: Vec<Term>, span: Span) -> Checked {
        let is_many =
            |part: &&Term| part.kind.is_collection() || matches!(part.kind, Type::Map { .. });
        if let Some(many) = parts.iter().find(is_many) {
            let help = "a set of pairs is `{(r, c) for r in 1..3, c in 1..3}`";
            return Err(self.mismatch(many, "a single value").help(help));
        }
        let is_number = |part: &Term| match part.kind {
            Type::Entry(column) => *self.demanded(column) != Some(Entries::Word),
            ref kind => kind.is_number() && !kind.is_fractional() || *kind == Type::Never,
        };
        if parts.len() == 2 && parts.iter().all(is_number) {
            let parts: Vec<_> =
                parts.into_iter().map(|it| self.fit(it, &Type::Int)).try_collect()?;
            return Ok(self.apply(Op::Pair, parts, Type::Pair, span));
        }
        let kind = Type::Tuple(parts.iter().map(|part| part.kind.clone()).collect());
        Ok(self.apply(Op::Tuple, parts, kind, span))
    }

    /// It is evaluated as a list of two, since its value may be an unknown or a collection.
    pub(super) fn entry(&self, parts: Vec<Term>, span: Span) -> Term {
        let kind = Type::Tuple(parts.iter().map(|part| part.kind.clone()).collect());
        self.apply(Op::List, parts, kind, span)
    }

    pub(super) fn known_map(&self, entries: Term, span: Span) -> Term {
        // Only entries whose mistake has been forgiven are no tuples.
        let Type::Tuple(parts) = entries.kind.member() else { return entries };
        self.apply(Op::Map, [entries], Type::map(parts[0].clone(), parts[1].clone(), None), span)
    }

    /// Puts its names in scope.
    pub(super) fn pattern(&mut self, pattern: &'a tree::Pattern, kind: Type) -> Checked<Pattern> {
        let (parts, span) = match pattern {
            tree::Pattern::Name(name) => {
                self.bind(name, kind);
                return Ok(Pattern::Whole);
            }
            tree::Pattern::Parts(parts, span) => (parts, *span),
        };
        let kinds = match &kind {
            Type::Pair | Type::Corner => vec![Type::Int; 2],
            Type::Link(end) => vec![(**end).clone(); 2],
            Type::Tuple(kinds) => kinds.clone(),
            Type::Never => vec![Type::Never; parts.len()],
            _ => {
                let cause = format!("only a cell, a link or a tuple has parts, and this is {kind}");
                return Err(self.error(span, cause));
            }
        };
        if kinds.len() != parts.len() {
            let cause = format!("this names {} parts, but {kind} has {}", parts.len(), kinds.len());
            return Err(self.error(span, cause));
        }
        let parts = parts.iter().zip(kinds).map(|(part, kind)| self.pattern(part, kind));
        parts.try_collect().map(Pattern::Parts)
    }
}
