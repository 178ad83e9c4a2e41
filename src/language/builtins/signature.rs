//! A word's signature, which is written as users read it.
//!
//! | A parameter that is a | Takes |
//! |---|---|
//! | `set of …` | a set, or a list as the set of its members |
//! | `list of …` | a list, a set, or a map as its values |
//! | `collection of …` | a list, a set, or a map as its keys |
//!
//! `T` is one type throughout a signature, and `anything` is any. A last parameter `…` repeats the one
//! before it.

use std::ops::RangeInclusive;

use super::Word;
use crate::language::types::Type;

/// The types that a parameter takes, or a result has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sort {
    Plain(Type),
    /// `T`
    Same,
    Anything,
    Link(Box<Sort>),
    /// `(from, to)`
    Arc(Box<Sort>),
    Set(Box<Sort>),
    List(Box<Sort>),
    Collection(Box<Sort>),
    Map(Box<[Sort; 2]>),
}

impl Word {
    pub(crate) fn name(&self) -> &'static str {
        self.signature.split(['(', ':']).next().unwrap_or_default()
    }

    /// Whether it is written without brackets.
    pub(crate) fn is_value(&self) -> bool {
        !self.signature.contains('(')
    }

    /// The name and the sort of each parameter.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let inside = self.signature.split(['(', ')']).nth(1).unwrap_or_default();
        inside.split(", ").filter_map(|parameter| parameter.split_once(": "))
    }

    /// How many arguments it takes.
    pub(crate) fn arity(&self) -> RangeInclusive<usize> {
        let least = self.parameters().count();
        least..=if self.signature.contains('…') { usize::MAX } else { least }
    }

    /// The sort of its value.
    pub(crate) fn result(&self) -> &'static str {
        self.signature.rsplit(": ").next().unwrap_or_default()
    }
}

impl Sort {
    pub(crate) fn parse(text: &str) -> Self {
        let (head, rest) = text.split_once(' ').unwrap_or((text, ""));
        let rest = rest.split_once(' ').map_or("", |(_preposition, rest)| rest);
        let inner = || Box::new(Self::parse(rest));
        match (head.trim_end_matches('s'), rest.split_once(" to ")) {
            ("truth", _) => Self::Plain(Type::Truth),
            ("number", _) => Self::Plain(Type::Int),
            ("fraction", _) => Self::Plain(Type::Fraction),
            ("word", _) => Self::Plain(Type::Word),
            ("cell" | "step", _) => Self::Plain(Type::Pair),
            ("corner", _) => Self::Plain(Type::Corner),
            ("T", _) => Self::Same,
            ("anything", _) => Self::Anything,
            ("link", _) => Self::Link(inner()),
            ("arc", _) => Self::Arc(inner()),
            ("set", _) => Self::Set(inner()),
            ("list", _) => Self::List(inner()),
            ("collection", _) => Self::Collection(inner()),
            ("map", Some((key, value))) => Self::Map(Box::new([key, value].map(Self::parse))),
            _ => unreachable!("the tests read every signature, and `{text}` is no sort"),
        }
    }

    /// The type, where `T` is `same`.
    pub(crate) fn with(&self, same: &Type) -> Type {
        match self {
            Self::Plain(kind) => kind.clone(),
            Self::Same => same.clone(),
            Self::Anything => Type::Never,
            Self::Link(end) => Type::link(end.with(same)),
            Self::Arc(end) => match end.with(same) {
                Type::Int | Type::Never => Type::Pair,
                end => Type::Tuple(vec![end; 2]),
            },
            Self::Set(member) => Type::set(member.with(same)),
            Self::List(member) | Self::Collection(member) => Type::list(member.with(same)),
            Self::Map(parts) => Type::map(parts[0].with(same), parts[1].with(same), None),
        }
    }
}
