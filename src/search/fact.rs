//! The statements that clauses are made of.
//!
//! A solver's variable is a position within a domain, never the user's value, so 32 bits are enough
//! for it. A flag is a variable with the positions 0 and 1. Variable 0 is a flag that is always 1.

use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Test {
    Above,
    AtMost,
    Is,
    IsNot,
}

/// A statement about one variable. During search it is true, false or open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fact {
    pub(super) variable: u32,
    pub(super) test: Test,
    pub(super) position: i32,
}

impl Fact {
    pub(super) const TRUE: Self = Self::flag(0);
    pub(super) const FALSE: Self = Self { test: Test::AtMost, ..Self::TRUE };

    pub(super) const fn flag(variable: u32) -> Self {
        Self { variable, test: Test::Above, position: 0 }
    }

    pub(super) fn is_constant(self) -> bool {
        self.variable == 0
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        let test = match self.test {
            Test::Above => Test::AtMost,
            Test::AtMost => Test::Above,
            Test::Is => Test::IsNot,
            Test::IsNot => Test::Is,
        };
        Self { test, ..self }
    }
}

/// A variable over the positions from 0 to `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Int {
    pub(super) variable: u32,
    pub(super) last: i32,
}

impl Int {
    /// This leaves room to count one past each end.
    pub(super) const MOST_VALUES: u64 = i32::MAX as u64 - 1;

    pub(super) fn is(self, position: i32) -> Fact {
        Fact { variable: self.variable, test: Test::Is, position }
    }

    pub(super) fn at_most(self, position: i32) -> Fact {
        Fact { variable: self.variable, test: Test::AtMost, position }
    }

    pub(super) fn at_least(self, position: i32) -> Fact {
        !self.at_most(position - 1)
    }
}

/// What is known at one node of the search, or in a solution.
pub(super) trait Knowledge {
    fn truth(&self, fact: Fact) -> Option<bool>;

    fn bounds(&self, int: Int) -> (i32, i32);

    fn holds(&self, fact: Fact) -> bool {
        self.truth(fact) == Some(true)
    }

    fn fails(&self, fact: Fact) -> bool {
        self.truth(fact) == Some(false)
    }
}

/// A position for every variable.
pub(super) struct Assignment(pub(super) Vec<i32>);

impl Knowledge for Assignment {
    fn truth(&self, fact: Fact) -> Option<bool> {
        let position = self.0[fact.variable as usize];
        Some(match fact.test {
            Test::Above => position > fact.position,
            Test::AtMost => position <= fact.position,
            Test::Is => position == fact.position,
            Test::IsNot => position != fact.position,
        })
    }

    fn bounds(&self, int: Int) -> (i32, i32) {
        let position = self.0[int.variable as usize];
        (position, position)
    }
}
