//! A mixed-integer linear program, in a form that can be solved, extended and written to a file.

use std::ops::{Add, Mul, Sub};

use super::rational::Place;
use crate::budget::Meter;
use crate::flat::Var;
use crate::instance::Value;
use crate::record::Halt;

/// What each of these takes in memory, with the sums that it is made from.
pub(super) const COLUMN_BYTES: usize = 160;
const ROW_BYTES: usize = 128;
const ENTRY_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Col(pub(super) usize);

/// A linear expression in columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub(super) terms: Vec<(Col, f64)>,
    pub(super) constant: f64,
}

/// What a column stands for, so that an exported file can name it.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Value(Var),
    Is(Var, i64),
    /// A real variable, by its index.
    Real(usize),
    /// A formulation's own column, at up to two points.
    Helper(&'static str, [Option<Value>; 2]),
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) meaning: Meaning,
    pub(super) min: f64,
    pub(super) max: f64,
    pub(super) is_integer: bool,
}

/// `terms <= limit`, or `terms = limit`.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) origin: usize,
    pub(super) family: &'static str,
    /// Ascending, with each column once.
    pub(super) terms: Vec<(Col, f64)>,
    pub(super) is_equation: bool,
    pub(super) limit: f64,
}

/// Past a limit it drops all that is added, and its meter says why. It must not be read after that.
#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
    /// To be minimised.
    pub(super) cost: Sum,
    /// The statement of the model that new rows come from.
    pub(super) origin: usize,
    /// Some row has no columns and is false.
    pub(super) is_contradictory: bool,
    /// How many terms the rows have.
    pub(super) entries: usize,
    pub(super) meter: Meter,
}

/// What a solver found. With no `halt`, it says that the point is the cheapest, or that there is none.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) point: Option<Vec<f64>>,
    /// One for each row, at the optimum of a linear program.
    pub(super) duals: Vec<f64>,
    /// If it was asked for: the place of each column, and then of each row.
    pub(super) basis: Vec<Place>,
    /// No point costs less.
    pub(super) bound: Option<f64>,
    pub(super) halt: Option<Halt>,
    /// Whether it was found with no tolerance.
    pub(super) is_exact: bool,
    pub(super) nodes: u64,
}

impl Outcome {
    pub(super) fn halted(halt: Halt) -> Self {
        Self { halt: Some(halt), ..Self::default() }
    }
}

impl Column {
    /// How far from zero it can be. An infinite bound is never reached, and does not count.
    pub(super) fn reach(&self) -> f64 {
        [self.min, self.max]
            .into_iter()
            .filter(|end| end.is_finite())
            .map(f64::abs)
            .fold(0.0, f64::max)
    }
}

impl Row {
    /// With no tolerance.
    pub(super) fn holds(&self, point: &[f64]) -> bool {
        let sum: f64 = self.terms.iter().map(|&(col, factor)| factor * point[col.0]).sum();
        if self.is_equation { sum == self.limit } else { sum <= self.limit }
    }
}

impl Program {
    /// Below this, floating point adds whole numbers and halves exactly.
    pub(super) const EXACT: f64 = (1_u64 << 52) as f64;

    pub(super) fn new(meter: Meter) -> Self {
        Self { meter, ..Self::default() }
    }

    pub(super) fn column(&mut self, meaning: Meaning, min: f64, max: f64, is_integer: bool) -> Col {
        let col = Col(self.columns.len());
        if self.meter.hold(COLUMN_BYTES).is_ok() {
            self.columns.push(Column { meaning, min, max, is_integer });
        }
        col
    }

    pub(super) fn binary(&mut self, meaning: Meaning) -> Col {
        self.column(meaning, 0.0, 1.0, true)
    }

    pub(super) fn at_most(
        &mut self,
        family: &'static str,
        less: impl Into<Sum>,
        more: impl Into<Sum>,
    ) {
        self.row(family, less.into() - more, false);
    }

    pub(super) fn equal(&mut self, family: &'static str, a: impl Into<Sum>, b: impl Into<Sum>) {
        self.row(family, a.into() - b, true);
    }

    /// `sum <= 0`, or `sum = 0`.
    pub(super) fn row(&mut self, family: &'static str, sum: Sum, is_equation: bool) {
        if self.meter.work(1 + sum.terms.len()).is_err() {
            return;
        }
        let Sum { terms, constant } = sum.tidy();
        if terms.is_empty() {
            let holds = if is_equation { constant.abs() } else { constant } < 1e-9;
            if holds || std::mem::replace(&mut self.is_contradictory, true) {
                return;
            }
        }
        if self.meter.hold(ROW_BYTES + ENTRY_BYTES * terms.len()).is_err() {
            return;
        }
        self.entries += terms.len();
        self.rows.push(Row {
            origin: self.origin,
            family,
            terms,
            is_equation,
            limit: 0.0 - constant,
        });
    }

    /// The largest coefficient in any row.
    pub(super) fn widest(&self) -> f64 {
        self.rows.iter().map(|row| widest(&row.terms)).fold(0.0, f64::max)
    }

    pub(super) fn has_integers(&self) -> bool {
        self.columns.iter().any(|column| column.is_integer)
    }

    /// The least and the greatest value that the columns' bounds allow.
    pub(super) fn bounds(&self, sum: &Sum) -> [f64; 2] {
        sum.terms.iter().fold([sum.constant; 2], |[least, most], &(col, factor)| {
            let Column { min, max, .. } = self.columns[col.0];
            let [a, b] = [factor * min, factor * max];
            [least + a.min(b), most + a.max(b)]
        })
    }

    /// The most that the terms can add up to, were they all positive.
    pub(super) fn reach(&self, terms: &[(Col, f64)]) -> f64 {
        terms.iter().map(|&(col, factor)| factor.abs() * self.columns[col.0].reach()).sum()
    }

    /// Whether the terms and the constant add up to a whole number at every point, with no rounding.
    pub(super) fn is_whole(&self, terms: &[(Col, f64)], constant: f64) -> bool {
        terms.iter().all(|&(col, factor)| self.columns[col.0].is_integer && factor.fract() == 0.0)
            && constant.fract() == 0.0
            && self.reach(terms) + constant.abs() < Self::EXACT
    }
}

pub(super) fn widest(terms: &[(Col, f64)]) -> f64 {
    terms.iter().map(|(_, factor)| factor.abs()).fold(0.0, f64::max)
}

impl Sum {
    /// With like terms gathered.
    pub(super) fn tidy(mut self) -> Self {
        self.terms.sort_by_key(|&(col, _)| col);
        self.terms.dedup_by(|later, earlier| {
            let is_like = later.0 == earlier.0;
            earlier.1 += if is_like { later.1 } else { 0.0 };
            is_like
        });
        self.terms.retain(|&(_, factor)| factor != 0.0);
        self
    }

    pub(super) fn value(&self, point: &[f64]) -> f64 {
        self.constant + self.terms.iter().map(|&(col, factor)| factor * point[col.0]).sum::<f64>()
    }

    /// Whether this indicator is 1 at the point.
    pub(super) fn holds(&self, point: &[f64]) -> bool {
        self.value(point) > 0.5
    }

    pub(super) fn is(&self, constant: f64) -> bool {
        self.terms.is_empty() && self.constant == constant
    }
}

pub(super) fn total<T: Into<Sum>>(parts: impl IntoIterator<Item = T>) -> Sum {
    parts.into_iter().fold(Sum::default(), |sum, part| sum + part)
}

impl From<f64> for Sum {
    fn from(constant: f64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl From<Col> for Sum {
    fn from(col: Col) -> Self {
        Self { terms: vec![(col, 1.0)], constant: 0.0 }
    }
}

impl From<&Sum> for Sum {
    fn from(sum: &Sum) -> Self {
        sum.clone()
    }
}

impl<T: Into<Sum>> Add<T> for Sum {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.terms.extend(other.terms);
        self.constant += other.constant;
        self
    }
}

impl<T: Into<Sum>> Sub<T> for Sum {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().mul(-1.0))
    }
}

impl Mul<f64> for Sum {
    type Output = Self;

    fn mul(mut self, factor: f64) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 *= factor);
        self.constant *= factor;
        self
    }
}

impl Mul<f64> for &Sum {
    type Output = Sum;

    fn mul(self, factor: f64) -> Sum {
        self.clone() * factor
    }
}

impl Mul<f64> for Col {
    type Output = Sum;

    fn mul(self, factor: f64) -> Sum {
        Sum::from(self) * factor
    }
}
