//! The values that a variable may take.

use std::sync::Arc;

use itertools::Either;

use crate::budget::{Limit, Meter};

/// Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    min: i64,
    max: i64,
    /// Every value in ascending order, if some between the bounds are missing.
    sparse: Option<Arc<[i64]>>,
}

impl Domain {
    pub(crate) fn range(min: i64, max: i64) -> Self {
        assert!(min <= max, "a domain is never empty");
        Self { min, max, sparse: None }
    }

    /// `None` if there are no values. They must be ascending, with no repeats.
    pub(crate) fn of(values: Vec<i64>) -> Option<Self> {
        let range = Self::range(*values.first()?, *values.last()?);
        let has_gaps = range.size() != values.len() as u64;
        Some(Self { sparse: has_gaps.then(|| values.into()), ..range })
    }

    pub(crate) fn min(&self) -> i64 {
        self.min
    }

    pub(crate) fn max(&self) -> i64 {
        self.max
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.sparse.is_some()
    }

    pub(crate) fn size(&self) -> u64 {
        match &self.sparse {
            Some(values) => values.len() as u64,
            None => self.max.abs_diff(self.min).saturating_add(1),
        }
    }

    pub(crate) fn fixed(&self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.position(value).is_some()
    }

    /// How many of the values are below `value`, if it is one of them.
    pub(crate) fn position(&self, value: i64) -> Option<usize> {
        match &self.sparse {
            Some(values) => values.binary_search(&value).ok(),
            None => {
                (self.min..=self.max).contains(&value).then(|| value.abs_diff(self.min) as usize)
            }
        }
    }

    /// The value that has this [`position`](Self::position).
    pub(crate) fn nth(&self, position: u64) -> i64 {
        match &self.sparse {
            Some(values) => values[position as usize],
            None => self.min.wrapping_add_unsigned(position),
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i64> + Clone + use<> {
        match self.sparse.clone() {
            Some(values) => Either::Left((0..values.len()).map(move |at| values[at])),
            None => Either::Right(self.min..=self.max),
        }
    }

    /// The values from `min` to `max`, if there are any.
    pub(crate) fn within(&self, min: i64, max: i64) -> Option<Self> {
        let (min, max) = (min.max(self.min), max.min(self.max));
        match &self.sparse {
            _ if min > max => None,
            _ if (min, max) == (self.min, self.max) => Some(self.clone()),
            Some(values) => {
                let values = &values[values.partition_point(|&value| value < min)..];
                Self::of(values[..values.partition_point(|&value| value <= max)].to_vec())
            }
            None => Some(Self::range(min, max)),
        }
    }

    /// Becomes `other`, and tells the meter what that frees and takes.
    pub(crate) fn set(&mut self, other: Self, meter: &mut Meter) -> Result<(), Limit> {
        meter.release(self.own_bytes());
        let bytes = other.own_bytes();
        *self = other;
        meter.hold(bytes)
    }

    /// The memory of its list of values, unless it has none or shares it.
    fn own_bytes(&self) -> usize {
        let own = self.sparse.as_ref().filter(|values| Arc::strong_count(values) == 1);
        own.map_or(0, |values| size_of_val(&**values))
    }
}
