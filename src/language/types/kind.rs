//! The types of the language.

use std::fmt;

use itertools::Itertools;

use crate::instance::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// May stand wherever a number is wanted.
    Truth,
    Int,
    /// An exact number that is known, or takes finitely many values.
    Fraction,
    /// A number that may depend on a real unknown.
    Real,
    Word,
    Pair,
    Corner,
    Link(Box<Type>),
    Tuple(Vec<Type>),
    Set(Box<Type>),
    List(Box<Type>),
    /// `grid` is the `given` that it is, if it is one.
    Map {
        key: Box<Type>,
        value: Box<Type>,
        grid: Option<usize>,
    },
    /// A row of the table that is this `given`.
    Row(usize),
    /// An entry of this (table, column), or of one that the model mixes with it. Using it as a number
    /// or a word makes the reader demand that of all those columns.
    Entry((usize, usize)),
    /// The type of the members of `{}`. It fits everywhere, because it has no values.
    Never,
}

impl Type {
    pub(crate) fn set(member: Self) -> Self {
        Self::Set(Box::new(member))
    }

    pub(crate) fn list(member: Self) -> Self {
        Self::List(Box::new(member))
    }

    pub(crate) fn link(end: Self) -> Self {
        Self::Link(Box::new(end))
    }

    pub(crate) fn map(key: Self, value: Self, grid: Option<usize>) -> Self {
        Self::Map { key: Box::new(key), value: Box::new(value), grid }
    }

    pub(in crate::language) fn is_number(&self) -> bool {
        matches!(self, Self::Truth | Self::Int | Self::Entry(_)) || self.is_fractional()
    }

    pub(crate) fn is_fractional(&self) -> bool {
        matches!(self, Self::Fraction | Self::Real)
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self, Self::Set(_) | Self::List(_))
    }

    /// The type of a set's or a list's members.
    pub(super) fn member(&self) -> Self {
        match self {
            Self::Set(member) | Self::List(member) => (**member).clone(),
            _ => Self::Never,
        }
    }

    pub(super) fn depth(&self) -> usize {
        match self {
            Self::Link(part) | Self::Set(part) | Self::List(part) => 1 + part.depth(),
            Self::Map { key, value, .. } => 1 + key.depth().max(value.depth()),
            Self::Tuple(parts) => 1 + parts.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// How many types it is made of, itself included.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Link(part) | Self::Set(part) | Self::List(part) => 1 + part.size(),
            Self::Map { key, value, .. } => 1 + key.size() + value.size(),
            Self::Tuple(parts) => 1 + parts.iter().map(Self::size).sum::<usize>(),
            _ => 1,
        }
    }

    /// Whether it is such a type, or holds values of one.
    pub(crate) fn has(&self, test: fn(&Self) -> bool) -> bool {
        match self {
            Self::Set(member) | Self::List(member) => member.has(test),
            Self::Map { key, value, .. } => key.has(test) || value.has(test),
            Self::Tuple(parts) => parts.iter().any(|part| part.has(test)),
            other => test(other),
        }
    }

    /// A value of this type as users see it, with `true` and `false` for its truth values.
    pub(crate) fn present(&self, value: &Value) -> Value {
        let each = |kind: &Self, values: &[Value]| values.iter().map(|v| kind.present(v)).collect();
        match (self, value) {
            _ if !self.has(|kind| *kind == Self::Truth) => value.clone(),
            (Self::Truth, Value::Int(number)) => Value::Truth(*number != 0),
            (Self::Set(member), Value::Set(members)) => Value::Set(each(member, members)),
            (Self::List(member), Value::List(members)) => Value::List(each(member, members)),
            (Self::Tuple(kinds), Value::Tuple(parts)) => Value::Tuple(
                kinds.iter().zip(&**parts).map(|(kind, it)| kind.present(it)).collect(),
            ),
            (Self::Map { key, value, .. }, Value::Map(map)) => {
                Value::map(each(key, &map.keys), each(value, &map.values))
            }
            _ => value.clone(),
        }
    }

    fn plural(&self) -> String {
        match self {
            Self::Truth => "truth values".to_owned(),
            Self::Int => "numbers".to_owned(),
            Self::Fraction => "fractions".to_owned(),
            Self::Real => "real unknowns".to_owned(),
            Self::Word => "words".to_owned(),
            Self::Pair => "cells".to_owned(),
            Self::Corner => "corners".to_owned(),
            Self::Link(end) => format!("links between {}", end.plural()),
            Self::Set(member) => format!("sets of {}", member.plural()),
            Self::List(member) => format!("lists of {}", member.plural()),
            Self::Tuple(parts) => format!("tuples ({})", parts.iter().format(", ")),
            Self::Map { .. } => "maps".to_owned(),
            Self::Row(_) => "table rows".to_owned(),
            Self::Entry(_) => "table entries".to_owned(),
            Self::Never => "nothing".to_owned(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth => f.write_str("a truth value"),
            Self::Int => f.write_str("a number"),
            Self::Fraction => f.write_str("a fraction"),
            Self::Real => f.write_str("a real unknown"),
            Self::Word => f.write_str("a word"),
            Self::Pair => f.write_str("a cell"),
            Self::Corner => f.write_str("a corner"),
            Self::Link(end) => write!(f, "a link between {}", end.plural()),
            Self::Set(member) => write!(f, "a set of {}", member.plural()),
            Self::List(member) => write!(f, "a list of {}", member.plural()),
            Self::Map { key, value, .. } => {
                write!(f, "a map from {} to {}", key.plural(), value.plural())
            }
            Self::Tuple(parts) => write!(f, "a tuple ({})", parts.iter().format(", ")),
            Self::Row(_) => f.write_str("a table row"),
            Self::Entry(_) => f.write_str("a table entry"),
            Self::Never => f.write_str("nothing"),
        }
    }
}
