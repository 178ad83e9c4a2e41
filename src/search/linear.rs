//! Linear constraints. A sum is rewritten as its least value plus terms that are never negative.
//!
//! All that a sum says about one variable, such as `3·x + 5·[x = 2]`, becomes one term, so the
//! propagator knows that the variable has only one value.

use itertools::Itertools;

use super::count;
use super::fact::{Fact, Int};
use super::formula::Formula;
use super::inequality::{Inequality, Term};
use super::numbers::{Number, Numbers};
use super::tallies::Count;
use crate::flat::{Atom, Flat, Linear, Relation};
use crate::record::Halt;

/// A sum does not fit in 64 bits.
#[derive(Debug)]
pub(super) struct Overflow;

impl Overflow {
    pub(super) fn at(self, flat: &Flat, origin: usize) -> Halt {
        let cause = "the values of this sum can differ by more than 64 bits hold";
        flat.refuse(origin, cause, "use smaller factors or narrower domains")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub(super) least: i128,
    pub(super) terms: Vec<Term>,
    /// The most that the terms add up to.
    pub(super) span: i64,
}

impl Sum {
    pub(super) fn constant(least: i128) -> Self {
        Self { least, terms: Vec::new(), span: 0 }
    }

    /// The sum times a sign.
    pub(super) fn new(numbers: &Numbers, linear: &Linear, sign: i64) -> Result<Self, Overflow> {
        let signed = |value: i64| i128::from(value) * i128::from(sign);
        let mut sum = Self::constant(signed(linear.constant));
        let mut atoms =
            linear.terms.iter().map(|&(atom, factor)| (atom, signed(factor))).collect_vec();
        atoms.sort_by_key(|(atom, _)| atom.var());
        for atoms in atoms.chunk_by(|a, b| a.0.var() == b.0.var()) {
            sum.add_variable(numbers.of(atoms[0].0.var()), atoms)?;
        }
        Ok(sum)
    }

    fn add_variable(&mut self, number: &Number, atoms: &[(Atom, i128)]) -> Result<(), Overflow> {
        let factor = |atom| atoms.binary_search_by_key(&atom, |e| e.0).map_or(0, |at| atoms[at].1);
        let var = atoms[0].0.var();
        let slope = factor(Atom::Var(var));
        match *number {
            Number::Listed(ref values) if slope != 0 || atoms.len() > 1 => {
                let weight = |value| slope * i128::from(value) + factor(Atom::Is(var, value));
                return self
                    .add_table(values.iter().map(|&(value, is)| (weight(value), is)).collect());
            }
            Number::Ranged { least, above } => {
                self.widen(slope * i128::from(least), 0)?;
                self.add_range(slope, above)?;
            }
            _ => {}
        }
        atoms.iter().try_for_each(|&(atom, factor)| match atom {
            Atom::Is(_, value) => {
                self.add_table(vec![(0, !number.is(value)), (factor, number.is(value))])
            }
            Atom::Var(_) => Ok(()),
        })
    }

    /// Adds a multiple of a position.
    pub(super) fn add_range(&mut self, slope: i128, int: Int) -> Result<(), Overflow> {
        let rise = slope.checked_mul(int.last.into()).ok_or(Overflow)?;
        if self.widen(rise.min(0), rise.saturating_abs())? > 0 {
            let term = if slope > 0 { Term::Rising } else { Term::Falling };
            self.terms.push(term(slope.abs() as i64, int));
        }
        Ok(())
    }

    /// Adds the weight of whichever one of these facts holds.
    fn add_table(&mut self, mut entries: Vec<(i128, Fact)>) -> Result<(), Overflow> {
        entries.retain(|entry| entry.1 != Fact::FALSE);
        entries.sort_by_key(|entry| entry.0);
        let (least, most) = (entries[0].0, entries[entries.len() - 1].0);
        let span = self.widen(least, most.checked_sub(least).ok_or(Overflow)?)?;
        let entries = entries.into_iter().map(|(weight, fact)| ((weight - least) as i64, fact));
        match entries.collect_vec() {
            _ if span == 0 => {}
            entries if entries[entries.len() - 2].0 == 0 => {
                self.terms.push(Term::Flag(span, entries[entries.len() - 1].1));
            }
            entries if entries[1].0 == span => self.terms.push(Term::Flag(span, !entries[0].1)),
            entries => self.terms.push(Term::Table(entries)),
        }
        Ok(())
    }

    fn widen(&mut self, least: i128, span: i128) -> Result<i64, Overflow> {
        let span = i64::try_from(span).or(Err(Overflow))?;
        self.least = self.least.checked_add(least).ok_or(Overflow)?;
        self.span = self.span.checked_add(span).ok_or(Overflow)?;
        Ok(span)
    }

    /// What the terms add up to when the sum is zero, if they can.
    pub(super) fn limit(&self) -> Option<i64> {
        i64::try_from(self.least.checked_neg()?)
            .ok()
            .filter(|limit| (0..=self.span).contains(limit))
    }

    /// The one weight and the facts, if the sum only counts facts.
    pub(super) fn as_count(&self) -> Option<(i64, Vec<Fact>)> {
        let weight = self.terms.first()?.greatest();
        let fact = |term: &Term| match *term {
            Term::Flag(other, fact) if other == weight => Some(fact),
            _ => None,
        };
        Some((weight, self.terms.iter().map(fact).collect::<Option<_>>()?))
    }

    fn at_most_zero(self, formula: &mut Formula, guard: Fact) {
        if self.least > 0 {
            formula.clause([!guard]);
        } else if let Some(limit) = self.limit().filter(|&limit| limit < self.span) {
            match self.as_count() {
                Some((weight, facts)) => {
                    if guard == Fact::TRUE {
                        formula.tallies.note_at_most(&facts, limit / weight);
                    }
                    let Count { facts, offset } = formula.tallies.restate(&facts);
                    count::at_most(formula, guard, &facts, limit / weight - offset);
                }
                None => formula.inequality(Inequality::new(guard, self.terms, limit)),
            }
        }
    }
}

pub(super) fn post(
    formula: &mut Formula,
    numbers: &Numbers,
    guard: Fact,
    sum: &Linear,
    relation: Relation,
) -> Result<(), Overflow> {
    if guard != Fact::FALSE {
        Sum::new(numbers, sum, 1)?.at_most_zero(formula, guard);
        if relation == Relation::Zero {
            Sum::new(numbers, sum, -1)?.at_most_zero(formula, guard);
        }
    }
    Ok(())
}
