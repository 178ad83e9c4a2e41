//! The values that an unknown may take, for reading one that somebody has typed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::unknowns::{Unknown, Unknowns};
use crate::flat::Flat;
use crate::instance::Value;

/// Each list of values is ascending.
pub(crate) enum Choices {
    Numbers(RangeInclusive<i64>),
    Members(Arc<[Value]>),
    Subsets(Arc<[Value]>),
    /// Of these cells.
    Partitions(Arc<[Value]>),
    Maps(Arc<[Value]>, Box<Choices>),
}

impl Choices {
    /// What an answer says something about: the keys of a map, or all that a set could hold.
    pub(crate) fn places(&self) -> &[Value] {
        match self {
            Self::Numbers(_) | Self::Members(_) => &[],
            Self::Subsets(places) | Self::Partitions(places) | Self::Maps(places, _) => places,
        }
    }

    fn of(unknown: &Unknown, flat: &Flat) -> Self {
        match unknown {
            Unknown::Number(var) => {
                Self::Numbers(flat.domain(*var).min()..=flat.domain(*var).max())
            }
            Unknown::Real(_) => unreachable!("a model with reals is grounded only for MILP"),
            Unknown::Member(_, members) => Self::Members(members.clone()),
            Unknown::Subset(members) => {
                Self::Subsets(members.iter().map(|(member, _)| member.clone()).collect())
            }
            Unknown::Parts(parts) => Self::Partitions(
                parts
                    .iter()
                    .flat_map(|(part, _)| part.members())
                    .sorted()
                    .dedup()
                    .cloned()
                    .collect(),
            ),
            Unknown::Joins(cells, _) => Self::Partitions(cells.clone()),
            Unknown::Map(keys, values) => {
                let each = values.iter().map(|value| Self::of(value, flat));
                Self::Maps(
                    keys.clone(),
                    Box::new(each.reduce(Self::or).unwrap_or(Self::Numbers(0..=0))),
                )
            }
        }
    }

    /// The values of a map have one domain, but some of them may have been narrowed since.
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => {
                Self::Numbers(*a.start().min(b.start())..=*a.end().max(b.end()))
            }
            (first, _) => first,
        }
    }
}

impl Unknowns {
    /// The name of the first `find`, and what it may be.
    pub(crate) fn first(&self, flat: &Flat) -> Option<(Arc<str>, Choices)> {
        self.finds.first().map(|(name, unknown)| (name.clone(), Choices::of(unknown, flat)))
    }
}
