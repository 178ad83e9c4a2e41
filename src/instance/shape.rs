//! What a `given` declares: its shape, and the entries that stand in it.

use std::slice;
use std::sync::Arc;

use super::{Bound, Range};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Single(Entries),
    List(Entries),
    /// A list of this many values, on any number of lines.
    Counted(Entries, Arc<Bound>),
    Grid(Entries),
    /// A grid with as many rows as columns, and no holes.
    Square(Entries),
    /// A grid with no holes, whose rows and columns may have labels.
    Matrix(Entries),
    /// On the squares just outside the board.
    Margin(Entries),
    /// Between two cells that share a side.
    Links(Entries),
    Corners(Entries),
    /// At the middle of a cell, on a border between two, or at an inner corner.
    Points(Entries),
    Table(Vec<Column>),
}

/// What stands at one place of a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entries {
    Positive,
    Int,
    Digit,
    /// Any number, which is read as an exact fraction.
    Real,
    Range(Range),
    Word,
    OneOf(Vec<String>),
    Char,
    /// One of the four directions, as a step.
    Arrow,
    /// Typed like `r9c4`.
    Cell,
    List(Box<Entries>),
    /// Several kinds typed together, like `3e`. Each belongs to a `given` of its own.
    Parts(Vec<Entries>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Column {
    pub(crate) name: String,
    /// What the model uses it as. If it does not care, the entries decide.
    pub(crate) entries: Option<Entries>,
    /// The model compares its entries with those of another column.
    pub(crate) is_matched: bool,
}

impl Shape {
    /// `None` for a table, whose columns each have their own.
    pub(crate) fn entries(&self) -> Option<&Entries> {
        match self {
            Self::Single(entries)
            | Self::List(entries)
            | Self::Counted(entries, _)
            | Self::Grid(entries)
            | Self::Square(entries)
            | Self::Matrix(entries)
            | Self::Margin(entries)
            | Self::Links(entries)
            | Self::Corners(entries)
            | Self::Points(entries) => Some(entries),
            Self::Table(_) => None,
        }
    }

    /// Whether it has an entry for each cell.
    pub(crate) fn is_grid(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::Square(_) | Self::Matrix(_))
    }

    /// Whether a model with this shape has `cells`.
    pub(crate) fn has_board(&self) -> bool {
        !matches!(self, Self::Single(_) | Self::List(_) | Self::Counted(..) | Self::Table(_))
    }
}

impl Entries {
    pub(crate) fn are_numbers(&self) -> bool {
        matches!(self, Self::Positive | Self::Int | Self::Digit | Self::Real | Self::Range(_))
    }

    /// Its parts, or else itself.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Parts(parts) => parts,
            whole => slice::from_ref(whole),
        }
    }

    /// The members of a list at any depth, or else itself.
    pub(crate) fn innermost(&self) -> &Self {
        match self {
            Self::List(members) => members.innermost(),
            other => other,
        }
    }

    /// The words that the model lists, in all its parts.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let listed = self.innermost().parts().iter().flat_map(|part| match part {
            Self::OneOf(words) => &words[..],
            _ => &[],
        });
        listed.map(String::as_str)
    }
}
