//! Values that may depend on unknowns.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Either;

use super::deferred::Deferred;
use crate::flat::{Linear, Lit, Mixed};
use crate::instance::Value;

/// What depends on the value of an unknown never becomes `Known`, even if it turns out to be constant. Whether a
/// missing value is a mistake therefore does not depend on how much the grounder simplifies.
#[derive(Clone, Debug)]
pub(super) enum Symbol {
    Known(Value),
    Truth(Lit),
    Number(Rc<Linear>),
    /// Only a term whose type is a fraction or a real has this.
    Fraction(Rc<Mixed>),
    /// Exactly one of the conditions holds. The values ascend, and none is a collection.
    Choice(Rc<[(Value, Lit)]>),
    /// The values that may be members, ascending, each with the condition that it is.
    Set(Rc<[(Value, Lit)]>),
    /// The list of those members whose conditions hold. If it `is_certain`, they all do.
    List {
        members: Rc<[(Symbol, Lit)]>,
        is_certain: bool,
    },
    Map(Arc<[Value]>, Rc<[Symbol]>),
    /// It is never a member of another symbol.
    Deferred(Rc<Deferred>),
}

impl From<Value> for Symbol {
    fn from(value: Value) -> Self {
        Self::Known(value)
    }
}

impl From<Linear> for Symbol {
    fn from(sum: Linear) -> Self {
        Self::Number(Rc::new(sum))
    }
}

impl Symbol {
    pub(super) fn known(&self) -> Option<&Value> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn is_known(&self) -> bool {
        self.known().is_some()
    }

    /// Whether it is a whole number.
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Known(Value::Int(_)) | Self::Truth(_) | Self::Number(_))
    }

    pub(super) fn is_fractional(&self) -> bool {
        matches!(self, Self::Known(Value::Fraction(_)) | Self::Fraction(_))
    }

    pub(super) fn has_reals(&self) -> bool {
        matches!(self, Self::Fraction(sum) if sum.has_reals())
    }

    pub(super) fn is_set(&self) -> bool {
        matches!(self, Self::Known(Value::Set(_)) | Self::Set(_))
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self, Self::Known(Value::List(_)) | Self::List { .. })
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self, Self::Known(Value::Map(_)) | Self::Map(..))
    }

    /// How many single values it holds, at any depth.
    #[inline]
    pub(super) fn weight(&self) -> usize {
        fn of(value: &Value) -> usize {
            match value {
                Value::Set(members) | Value::List(members) => {
                    members.iter().map(of).sum::<usize>().max(1)
                }
                Value::Map(map) => map.values.iter().map(of).sum::<usize>().max(1),
                _ => 1,
            }
        }
        match self {
            Self::Known(value) => of(value),
            Self::Truth(_) | Self::Deferred(_) => 1,
            Self::Number(sum) => sum.terms.len().max(1),
            Self::Fraction(sum) => sum.terms.len().max(1),
            Self::Choice(members) | Self::Set(members) => members.len().max(1),
            Self::List { members, .. } => {
                members.iter().map(|(member, _)| member.weight()).sum::<usize>().max(1)
            }
            Self::Map(_, values) => values.iter().map(Self::weight).sum::<usize>().max(1),
        }
    }

    /// How many members a set or list can have.
    pub(super) fn capacity(&self) -> usize {
        match self {
            Self::Set(members) => members.len(),
            Self::List { members, .. } => members.len(),
            Self::Known(value) => value.members().len(),
            other => unreachable!("{other:?} is not a collection"),
        }
    }

    /// One possible member of a set or list, with the condition that it is one.
    #[inline]
    pub(super) fn member(&self, at: usize) -> (Self, Lit) {
        match self {
            Self::Set(members) => (members[at].0.clone().into(), members[at].1),
            Self::List { members, .. } => members[at].clone(),
            Self::Known(value) => (value.members()[at].clone().into(), Lit::TRUE),
            other => unreachable!("{other:?} is not a collection"),
        }
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (Self, Lit)> + Clone {
        (0..self.capacity()).map(|at| self.member(at))
    }

    /// Whether it is known which members a list has, though their values may not be.
    pub(super) fn has_known_length(&self) -> bool {
        !matches!(self, Self::Set(_) | Self::List { is_certain: false, .. })
    }

    /// The possible members of a set.
    pub(super) fn candidates(&self) -> impl Iterator<Item = (&Value, Lit)> + Clone {
        match self {
            Self::Set(members) => Either::Left(members.iter().map(|(value, lit)| (value, *lit))),
            Self::Known(Value::Set(members)) => {
                Either::Right(members.iter().map(|value| (value, Lit::TRUE)))
            }
            other => unreachable!("{other:?} is not a set"),
        }
    }

    /// The condition that a set holds `value`, or that a choice is it.
    pub(super) fn has(&self, value: &Value) -> Lit {
        match self {
            Self::Set(entries) | Self::Choice(entries) => entries
                .binary_search_by(|entry| entry.0.cmp(value))
                .map_or(Lit::FALSE, |at| entries[at].1),
            Self::Known(Value::Set(members)) => Lit::constant(value.position_in(members).is_some()),
            other => unreachable!("{other:?} is not a set"),
        }
    }

    pub(super) fn keys(&self) -> &Arc<[Value]> {
        match self {
            Self::Map(keys, _) => keys,
            Self::Known(map) => &map.as_map().keys,
            other => unreachable!("{other:?} is not a map"),
        }
    }

    /// A map's value at the key that is in this position.
    pub(super) fn value_at(&self, position: usize) -> Self {
        match self {
            Self::Map(_, values) => values[position].clone(),
            Self::Known(map) => map.as_map().values[position].clone().into(),
            other => unreachable!("{other:?} is not a map"),
        }
    }

    /// A map's values, as a list.
    pub(super) fn values(&self) -> Self {
        match self {
            Self::Known(map) => Value::List(map.as_map().values.clone()).into(),
            _ => Self::list(
                (0..self.keys().len()).map(|at| (self.value_at(at), Lit::TRUE)).collect(),
                true,
            ),
        }
    }

    /// A list, which is known if `is_certain` and all its members are.
    pub(super) fn list(mut members: Vec<(Self, Lit)>, is_certain: bool) -> Self {
        members.retain(|(_, lit)| *lit != Lit::FALSE);
        if is_certain && members.iter().all(|(member, _)| member.is_known()) {
            let known = |(member, _)| match member {
                Self::Known(value) => value,
                _ => unreachable!("each is known"),
            };
            return Value::List(members.into_iter().map(known).collect()).into();
        }
        Self::List { members: members.into(), is_certain }
    }

    /// A set of ascending members, which is known if `is_certain`.
    pub(super) fn set(members: impl IntoIterator<Item = (Value, Lit)>, is_certain: bool) -> Self {
        let members = members.into_iter().filter(|(_, lit)| *lit != Lit::FALSE);
        match is_certain {
            true => Value::Set(members.map(|(value, _)| value).collect()).into(),
            false => Self::Set(members.collect()),
        }
    }

    /// A truth value, which is known if `is_certain`.
    pub(super) fn truth(lit: Lit, is_certain: bool) -> Self {
        if is_certain { Self::Known((lit == Lit::TRUE).into()) } else { Self::Truth(lit) }
    }
}
