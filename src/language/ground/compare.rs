//! Equality and order, for values of any type.

use itertools::{EitherOrBoth, Itertools};

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Lit, Relation};
use crate::instance::Value;
use crate::language::program::Comparison;

impl Grounder<'_> {
    pub(super) fn compare(&mut self, how: Comparison, a: &Symbol, b: &Symbol) -> Grounded<Lit> {
        match how {
            Comparison::Equal => self.equal(a, b),
            Comparison::NotEqual => self.equal(a, b).map(|lit| !lit),
            Comparison::Less => self.less(a, b),
            Comparison::AtMost => self.less(b, a).map(|lit| !lit),
        }
    }

    /// Makes the comparison hold under the guards in force.
    pub(super) fn require_comparison(
        &mut self,
        how: Comparison,
        a: &Symbol,
        b: &Symbol,
    ) -> Grounded<()> {
        let when = self.guards.clone();
        match (how, a, b) {
            _ if a.is_number() && b.is_number() => {
                let difference = self.difference(a, b)?;
                match how {
                    Comparison::Equal => self.impose(&when, difference, Relation::Zero),
                    Comparison::NotEqual => self.impose_nonzero(&when, &difference),
                    Comparison::AtMost => self.impose(&when, difference, Relation::AtMostZero),
                    Comparison::Less => {
                        let gap = self.below_zero(&difference)?;
                        self.impose(&when, gap, Relation::AtMostZero)
                    }
                }
            }
            _ if a.is_fractional() || b.is_fractional() => {
                self.comparable(a, b).and_then(|[a, b]| self.require_comparison(how, &a, &b))
            }
            (Comparison::Equal, Symbol::Choice(_), Symbol::Choice(_)) => {
                self.impose_same_choice(&when, a, b)
            }
            (Comparison::Equal, ..) if a.is_set() => {
                side_by_side(a, b).into_iter().try_for_each(|(in_a, in_b)| {
                    self.clause_when(&when, [!in_a, in_b])?;
                    self.clause_when(&when, [in_a, !in_b])
                })
            }
            _ => {
                let holds = self.compare(how, a, b)?;
                self.require([holds])
            }
        }
    }

    fn impose_same_choice(&mut self, when: &[Lit], a: &Symbol, b: &Symbol) -> Grounded<()> {
        for (one, other) in [(a, b), (b, a)] {
            for (value, lit) in self.cases(one)? {
                self.clause_when(when, [!lit, other.has(&value)])?;
            }
        }
        Ok(())
    }

    pub(super) fn equal(&mut self, a: &Symbol, b: &Symbol) -> Grounded<Lit> {
        self.spend(1)?;
        match (a, b) {
            (Symbol::Known(a), Symbol::Known(b)) => Ok(Lit::constant(a == b)),
            (choice @ Symbol::Choice(_), Symbol::Known(value))
            | (Symbol::Known(value), choice @ Symbol::Choice(_)) => Ok(choice.has(value)),
            (Symbol::Choice(cases), Symbol::Choice(_)) => {
                let same = self.new_lit()?;
                self.impose_same_choice(&[same], a, b)?;
                cases
                    .iter()
                    .try_for_each(|(value, lit)| self.clause([!*lit, !b.has(value), same]))?;
                Ok(same)
            }
            _ if a.is_number() && b.is_number() => {
                let difference = self.difference(a, b)?;
                self.relation(difference, Relation::Zero)
            }
            _ if a.is_fractional() || b.is_fractional() => {
                self.comparable(a, b).and_then(|[a, b]| self.equal(&a, &b))
            }
            _ if a.is_set() => {
                let agreements: Vec<_> =
                    side_by_side(a, b).into_iter().map(|(a, b)| self.same(a, b)).try_collect()?;
                self.and(agreements)
            }
            _ if a.is_map() && a.keys() != b.keys() => Ok(Lit::FALSE),
            _ if a.is_map() => self.equal(&a.values(), &b.values()),
            _ if a.is_list() => {
                let (sizes, mut agreements) = ((self.size(a)?, self.size(b)?), Vec::new());
                agreements.push(self.equal(&sizes.0, &sizes.1)?);
                for ((a, in_a), (b, in_b)) in self.packed(a)?.iter().zip(&self.packed(b)?) {
                    let is_same = self.equal(a, b)?;
                    agreements.push(self.or([!*in_a, !*in_b, is_same])?);
                }
                self.and(agreements)
            }
            _ => self.by_pairs(a, b, Value::eq),
        }
    }

    fn less(&mut self, a: &Symbol, b: &Symbol) -> Grounded<Lit> {
        match (a, b) {
            (Symbol::Known(a), Symbol::Known(b)) => Ok(Lit::constant(a < b)),
            _ if a.is_number() && b.is_number() => {
                let gap =
                    self.difference(a, b).and_then(|difference| self.below_zero(&difference))?;
                self.relation(gap, Relation::AtMostZero)
            }
            _ if a.is_fractional() || b.is_fractional() => {
                self.comparable(a, b).and_then(|[a, b]| self.less(&a, &b))
            }
            _ if a.is_map() && a.keys() != b.keys() => Ok(Lit::constant(a.keys() < b.keys())),
            _ if a.is_map() => self.less(&a.values(), &b.values()),
            _ if a.is_set() => self.set_is_less(a, b),
            _ if a.is_list() => {
                // As in a dictionary, worked out from the last position back to the first.
                let mut rest_is_less = Lit::FALSE;
                for place in self.packed(a)?.into_iter().zip_longest(self.packed(b)?).rev() {
                    rest_is_less = match place {
                        EitherOrBoth::Left(_) => Lit::FALSE,
                        EitherOrBoth::Right((_, in_b)) => in_b,
                        EitherOrBoth::Both((a, in_a), (b, in_b)) => {
                            let (is_less, is_same) = (self.less(&a, &b)?, self.equal(&a, &b)?);
                            let is_decided_later = self.and([is_same, rest_is_less])?;
                            let comes_first = self.or([!in_a, is_less, is_decided_later])?;
                            self.and([in_b, comes_first])?
                        }
                    };
                }
                Ok(rest_is_less)
            }
            _ => self.by_pairs(a, b, Value::lt),
        }
    }

    /// The first candidate that only one set has decides. If `a` has it, `a` is less unless `b` ends there.
    fn set_is_less(&mut self, a: &Symbol, b: &Symbol) -> Grounded<Lit> {
        let (mut is_less, mut a_goes_on, mut b_goes_on) = (Lit::FALSE, Lit::FALSE, Lit::FALSE);
        for (in_a, in_b) in side_by_side(a, b).into_iter().rev() {
            let is_undecided = self.same(in_a, in_b)?;
            let ways = [
                self.and([is_undecided, is_less])?,
                self.and([in_a, !in_b, b_goes_on])?,
                self.and([!in_a, in_b, !a_goes_on])?,
            ];
            is_less = self.or(ways)?;
            (a_goes_on, b_goes_on) = (self.or([a_goes_on, in_a])?, self.or([b_goes_on, in_b])?);
        }
        Ok(is_less)
    }

    /// The first, second, third… member, each with the condition that there are so many.
    pub(super) fn packed(&mut self, members: &Symbol) -> Grounded<Vec<(Symbol, Lit)>> {
        let positions = (1..=members.capacity() as i64).map(|at| Value::Int(at).into());
        positions.map(|position| self.member_at(members, &position)).flatten_ok().collect()
    }

    fn by_pairs(
        &mut self,
        a: &Symbol,
        b: &Symbol,
        holds: fn(&Value, &Value) -> bool,
    ) -> Grounded<Lit> {
        let (others, mut ways) = (self.cases(b)?, Vec::new());
        for (value, lit) in self.cases(a)? {
            self.spend(others.len())?;
            let fitting = others.iter().filter(|(other, _)| holds(&value, other));
            let any_fits = self.or(fitting.map(|(_, lit)| *lit))?;
            ways.push(self.and([lit, any_fits])?);
        }
        self.or(ways)
    }
}

/// For each candidate of either set, ascending, the conditions that each has it.
fn side_by_side(a: &Symbol, b: &Symbol) -> Vec<(Lit, Lit)> {
    let merged = a.candidates().merge_join_by(b.candidates(), |a, b| a.0.cmp(b.0));
    merged.map(|entry| entry.map_any(|a| a.1, |b| b.1).or(Lit::FALSE, Lit::FALSE)).collect()
}
