//! The numbers that a `given` allows, as in `grid of 1..width`.
//!
//! The reader needs them before there is an instance for the language to evaluate. So a bound is
//! plain arithmetic, which always ends and takes no memory.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Given, Setting, Value};
use crate::grid::Grid;

/// Its least and its greatest number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range(pub(crate) Arc<[Bound; 2]>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    Number(i64),
    Width,
    Height,
    /// How many cells the board has.
    Cells,
    Param(usize),
    /// A `given` that is one number.
    Given(usize),
    /// How many members a `given` list or table has.
    Size(usize),
    Apply(Arithmetic, Box<[Bound; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// What a bound may depend on, as far as it is known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub(crate) board: Option<&'a Grid<Value>>,
    pub(crate) givens: &'a [Given],
    pub(crate) params: &'a [Setting],
}

impl Range {
    pub(crate) fn of(least: i64, most: i64) -> Self {
        Self(Arc::new([least, most].map(Bound::Number)))
    }

    /// `None` if a bound overflows, divides by zero, or needs what the scope lacks.
    pub(crate) fn within(&self, scope: Scope<'_>) -> Option<RangeInclusive<i64>> {
        Some(self.0[0].value(scope)?..=self.0[1].value(scope)?)
    }
}

impl Bound {
    pub(crate) fn value(&self, scope: Scope<'_>) -> Option<i64> {
        let given = |index: &usize| match scope.givens.get(*index)? {
            Given::Value(value) => Some(value),
            _ => None,
        };
        match self {
            Self::Number(number) => Some(*number),
            Self::Width => Some(scope.board?.width() as i64),
            Self::Height => Some(scope.board?.height() as i64),
            Self::Cells => Some(scope.board?.cells().count() as i64),
            Self::Param(index) => match &scope.params.get(*index)?.value {
                Value::Truth(truth) => Some((*truth).into()),
                number => Some(number.int()),
            },
            Self::Given(index) => given(index).map(Value::int),
            Self::Size(index) => given(index).map(|list| list.members().len() as i64),
            Self::Apply(arithmetic, operands) => {
                arithmetic.apply(operands[0].value(scope)?, operands[1].value(scope)?)
            }
        }
    }
}

impl Arithmetic {
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|_| num::integer::div_floor(a, b)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }
}
