//! The part of a flat model that only MILP reads: real variables, and rows with fractions in them.

use super::{Affine, Atom, Flat, Interval, Linear, Lit, Relation, Var};
use crate::instance::{Fraction, fraction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operand {
    Whole(Atom),
    /// A real variable, by its index.
    Real(usize),
}

/// A sum of whole and real variables.
pub(crate) type Mixed = Affine<Operand>;

/// The sum stands to zero as `relation` says, if `when` holds.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) when: Lit,
    pub(crate) sum: Mixed,
    pub(crate) relation: Relation,
    pub(crate) origin: usize,
    /// If it is a rule as the user wrote it, what one more unit on the right side adds to the sum.
    pub(crate) right_side: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Continuous {
    /// For each real variable. None is empty.
    pub(crate) domains: Vec<Interval>,
    /// Those of the `find`s.
    pub(crate) decisions: Vec<usize>,
    pub(crate) rows: Vec<Row>,
    /// With real variables, this stands in for the objective's own cost.
    pub(crate) cost: Mixed,
}

/// A value for each whole variable, and for each real one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Point {
    pub(crate) whole: Vec<i64>,
    pub(crate) real: Vec<Fraction>,
}

impl From<&Linear> for Mixed {
    fn from(sum: &Linear) -> Self {
        let term = |&(atom, factor): &_| (Operand::Whole(atom), fraction::whole(factor));
        Self {
            terms: sum.terms.iter().map(term).collect(),
            constant: fraction::whole(sum.constant),
        }
    }
}

impl Mixed {
    pub(crate) fn reals(&self) -> impl Iterator<Item = (usize, &Fraction)> {
        self.terms.iter().filter_map(|(operand, factor)| match operand {
            Operand::Real(real) => Some((*real, factor)),
            Operand::Whole(_) => None,
        })
    }

    pub(crate) fn has_reals(&self) -> bool {
        matches!(self.terms.last(), Some((Operand::Real(_), _)))
    }

    /// What is left over the real variables, once the whole ones have these values.
    pub(crate) fn given(&self, whole: &[i64]) -> Affine<usize> {
        self.substitute(|operand| match operand {
            Operand::Whole(atom) => Affine::constant(fraction::whole(atom.value(whole))),
            Operand::Real(real) => Affine::of(real),
        })
    }
}

impl Continuous {
    /// The whole variables that it depends on, with repeats.
    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> {
        let sums = self.rows.iter().map(|row| &row.sum).chain([&self.cost]);
        let within = sums.flat_map(|sum| &sum.terms).filter_map(|(operand, _)| match operand {
            Operand::Whole(atom) => Some(atom.var()),
            Operand::Real(_) => None,
        });
        within.chain(self.rows.iter().map(|row| row.when.var))
    }
}

impl Flat {
    pub(crate) fn has_reals(&self) -> bool {
        !self.continuous.domains.is_empty()
    }

    /// Whether there is nothing to it but real variables and their rows.
    pub(crate) fn is_pure_lp(&self) -> bool {
        let is_fixed = |var| self.domain(var).fixed().is_some();
        self.has_reals() && self.constraints.is_empty() && self.vars().all(is_fixed)
    }

    /// Where the sum lies, by the domains alone.
    pub(crate) fn range(&self, sum: &Mixed) -> Interval {
        sum.range(|operand| match operand {
            Operand::Whole(atom) => Interval::between(self.ends(atom)),
            Operand::Real(real) => self.continuous.domains[real].clone(),
        })
    }
}
