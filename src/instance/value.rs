//! The values of the model language.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::fraction::{self, Fraction};
use crate::grid::Cell;

/// Values are cheap to clone, and any two of one type are ordered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// While a model is evaluated, truth values are the integers 0 and 1.
    Int(i64),
    /// A truth value as users see it, in a setting or a finished solution.
    Truth(bool),
    /// While a model is evaluated, a number that is no `Int`. As users see it, any of a fraction's type.
    Fraction(Arc<Fraction>),
    Word(Arc<str>),
    /// A cell or a step.
    Pair(Cell),
    /// The top-left corner of a cell.
    Corner(Cell),
    /// Two ends, the smaller first.
    Link(Arc<[Value; 2]>),
    /// Ascending, with no repeats.
    Set(Arc<[Value]>),
    List(Arc<[Value]>),
    Map(Arc<Map>),
    Row(Arc<Row>),
    /// Two parts or more. Two numbers are a `Pair`.
    Tuple(Arc<[Value]>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Map {
    /// Ascending, with no repeats.
    pub(crate) keys: Arc<[Value]>,
    pub(crate) values: Arc<[Value]>,
}

/// One line of a table. Its `position` keeps equal lines apart, and keeps the file's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Row {
    pub(crate) position: usize,
    pub(crate) columns: Arc<[String]>,
    pub(crate) entries: Vec<Value>,
}

impl Map {
    pub(crate) fn get(&self, key: &Value) -> Option<&Value> {
        key.position_in(&self.keys).map(|at| &self.values[at])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> + Clone {
        self.keys.iter().zip(self.values.iter())
    }
}

impl Value {
    pub(crate) fn word(word: &str) -> Self {
        Self::Word(word.into())
    }

    pub(crate) fn link(a: Self, b: Self) -> Self {
        Self::Link(Arc::new(if a <= b { [a, b] } else { [b, a] }))
    }

    pub(crate) fn set(members: impl IntoIterator<Item = Self>) -> Self {
        let mut members = Vec::from_iter(members);
        if !members.is_sorted_by(|a, b| a < b) {
            members.sort();
            members.dedup();
        }
        Self::Set(members.into())
    }

    pub(crate) fn map(keys: Arc<[Self]>, values: Arc<[Self]>) -> Self {
        debug_assert!(keys.len() == values.len() && keys.is_sorted());
        Self::Map(Arc::new(Map { keys, values }))
    }

    /// A value of a solution, with 1 and 0 again for its truth values.
    pub(crate) fn as_evaluated(&self) -> Self {
        let each = |values: &[Self]| values.iter().map(Self::as_evaluated).collect();
        match self {
            Self::Truth(truth) => (*truth).into(),
            Self::Set(members) => Self::Set(each(members)),
            Self::List(members) => Self::List(each(members)),
            Self::Tuple(parts) => Self::Tuple(each(parts)),
            Self::Map(map) => Self::map(each(&map.keys), each(&map.values)),
            other => other.clone(),
        }
    }

    /// Where it stands among ascending values. Grounding and judging do nothing more often than look
    /// for a cell, so that search has a loop of its own.
    pub(crate) fn position_in(&self, ascending: &[Self]) -> Option<usize> {
        let Self::Pair(cell) = *self else { return ascending.binary_search(self).ok() };
        let at = ascending.partition_point(|it| matches!(it, Self::Pair(own) if *own < cell));
        matches!(ascending.get(at), Some(Self::Pair(own)) if *own == cell).then_some(at)
    }

    // The type check vouches for the accessors below.

    pub(crate) fn int(&self) -> i64 {
        match self {
            Self::Int(number) => *number,
            other => unreachable!("{other} is not a number"),
        }
    }

    pub(crate) fn cell(&self) -> Cell {
        match self {
            Self::Pair(cell) | Self::Corner(cell) => *cell,
            other => unreachable!("{other} is not a pair"),
        }
    }

    pub(crate) fn as_map(&self) -> &Map {
        match self {
            Self::Map(map) => map,
            other => unreachable!("{other} is not a map"),
        }
    }

    /// The members of a set or a list, the parts of a tuple, or the two ends of a link.
    pub(crate) fn members(&self) -> &[Self] {
        match self {
            Self::Set(members) | Self::List(members) | Self::Tuple(members) => members,
            Self::Link(ends) => &ends[..],
            other => unreachable!("{other} is not a collection"),
        }
    }

    /// One part of a pair, corner, link, tuple or table row.
    pub(crate) fn part(&self, index: usize) -> Self {
        match self {
            Self::Pair(cell) | Self::Corner(cell) => Self::Int([cell.row, cell.column][index]),
            Self::Link(ends) => ends[index].clone(),
            Self::Tuple(parts) => parts[index].clone(),
            Self::Row(row) => row.entries[index].clone(),
            other => unreachable!("{other} has no parts"),
        }
    }
}

/// As it would be derived, but that whole numbers and fractions are in one order.
impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Pair(a), Self::Pair(b)) | (Self::Corner(a), Self::Corner(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            _ => cmp_others(self, other),
        }
    }
}

/// Kept apart, so that the comparison of cells and of numbers is small enough to be inlined.
#[inline(never)]
fn cmp_others(one: &Value, other: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Int(_) | Value::Fraction(_) => 0,
        Value::Truth(_) => 1,
        Value::Word(_) => 2,
        Value::Pair(_) => 3,
        Value::Corner(_) => 4,
        Value::Link(_) => 5,
        Value::Set(_) => 6,
        Value::List(_) => 7,
        Value::Map(_) => 8,
        Value::Row(_) => 9,
        Value::Tuple(_) => 10,
    };
    match (one, other) {
        (Value::Link(a), Value::Link(b)) => a[0].cmp(&b[0]).then_with(|| a[1].cmp(&b[1])),
        (Value::Int(_) | Value::Fraction(_), Value::Int(_) | Value::Fraction(_)) => {
            one.cmp_as_fractions(other)
        }
        (Value::Truth(a), Value::Truth(b)) => a.cmp(b),
        (Value::Word(a), Value::Word(b)) => a.cmp(b),
        (Value::Map(a), Value::Map(b)) => a.cmp(b),
        (Value::Row(a), Value::Row(b)) => a.cmp(b),
        _ => rank(one).cmp(&rank(other)).then_with(|| one.members().cmp(other.members())),
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Fraction(number) => fraction::written(number).fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Pair(cell) | Self::Corner(cell) => cell.fmt(f),
            Self::Link(ends) => write!(f, "{}-{}", ends[0], ends[1]),
            Self::Set(members) => write!(f, "{{{}}}", members.iter().format(", ")),
            Self::List(members) => write!(f, "[{}]", members.iter().format(", ")),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "{{{}}}", entries.format(", "))
            }
            Self::Tuple(parts) => write!(f, "({})", parts.iter().format(", ")),
            Self::Row(row) => write!(f, "({})", row.entries.iter().format(", ")),
        }
    }
}
