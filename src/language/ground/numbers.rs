//! Arithmetic. Whatever is linear stays a sum; the rest gets a helper variable.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cases::MOST_CASES;
use super::{Grounded, Grounder, SMALL, Stop, Symbol};
use crate::flat::{Atom, Domain, Linear, Lit, Relation, Var};
use crate::instance::Value;
use crate::language::program::Op;

/// A factor with more values than this is taken bit by bit.
const MOST_MULTIPLES: u64 = 32;

/// Division that rounds down.
fn quotient(a: i64, b: i64) -> Option<i64> {
    let toward_zero = a.checked_div(b)?;
    Some(toward_zero - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

fn number(value: i64) -> Symbol {
    Value::Int(value).into()
}

impl Grounder<'_> {
    pub(super) fn linear(&mut self, number: &Symbol) -> Grounded<Linear> {
        Ok(match number {
            Symbol::Known(value) => Linear::constant(value.int()),
            Symbol::Truth(lit) => self.indicator(*lit),
            Symbol::Number(sum) => {
                self.spend(1 + sum.terms.len())?;
                Linear::clone(sum)
            }
            other => unreachable!("{other:?} is not a number"),
        })
    }

    /// 1 if `lit` holds, else 0.
    pub(super) fn indicator(&self, lit: Lit) -> Linear {
        let (term, constant) = self.indicator_parts(lit);
        Linear { terms: Vec::from_iter(term), constant }
    }

    fn indicator_parts(&self, lit: Lit) -> (Option<(Atom, i64)>, i64) {
        let domain = self.flat.domain(lit.var);
        if domain.size() == 1 {
            return (None, (lit == Lit::TRUE).into());
        }
        let is_boolean = (domain.min(), domain.max()) == (0, 1);
        let atom = if is_boolean { Atom::Var(lit.var) } else { Atom::Is(lit.var, lit.value) };
        if lit.is_equal { (Some((atom, 1)), 0) } else { (Some((atom, -1)), 1) }
    }

    pub(super) fn value_of(&self, var: Var) -> Linear {
        self.flat.domain(var).fixed().map_or_else(|| Linear::atom(Atom::Var(var)), Linear::constant)
    }

    /// The sum of each part times its factor, which must fit in 64 bits whatever the unknowns are.
    pub(super) fn combine<'p>(
        &mut self,
        parts: impl IntoIterator<Item = (&'p Linear, i64)>,
    ) -> Grounded<Linear> {
        let sum = Linear::combine(parts).ok_or_else(|| self.overflow())?;
        self.bounds(&sum)?;
        self.spend(1 + sum.terms.len())?;
        Ok(sum)
    }

    pub(super) fn bounds(&self, sum: &Linear) -> Grounded<(i64, i64)> {
        let (least, most) = self.flat.bounds(sum);
        least.try_into().ok().zip(most.try_into().ok()).ok_or_else(|| self.overflow())
    }

    pub(super) fn difference(&mut self, a: &Symbol, b: &Symbol) -> Grounded<Linear> {
        if let (Symbol::Number(sum), Symbol::Known(number)) = (a, b) {
            let constant = sum.constant.checked_sub(number.int()).ok_or_else(|| self.overflow())?;
            let difference = Linear { constant, ..self.linear(a)? };
            return self.bounds(&difference).map(|_| difference);
        }
        let (a, b) = (self.linear(a)?, self.linear(b)?);
        self.combine([(&a, 1), (&b, -1)])
    }

    /// How many of the literals hold.
    pub(super) fn count(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<Linear> {
        let mut count = Linear::default();
        for (term, constant) in lits.into_iter().map(|lit| self.indicator_parts(lit)) {
            count.terms.extend(term);
            count.constant += constant;
        }
        match count.terms.is_sorted_by(|a, b| a.0 < b.0) {
            true => self.spend(1 + count.terms.len()).map(|()| count),
            false => self.combine([(&count, 1)]),
        }
    }

    /// Makes `var` equal to `sum` if all of `when` hold.
    pub(super) fn tie(&mut self, when: &[Lit], var: Var, sum: &Linear) -> Grounded<()> {
        let difference = self.combine([(&self.value_of(var), 1), (sum, -1)])?;
        self.impose(when, difference, Relation::Zero)
    }

    /// A variable that equals the sum.
    pub(super) fn variable(&mut self, sum: Linear) -> Grounded<Var> {
        if let ([(Atom::Var(var), 1)], 0) = (&sum.terms[..], sum.constant) {
            return Ok(*var);
        }
        if let Some(&var) = self.variables.get(&sum) {
            return Ok(var);
        }
        let domain = self.domain_of([&sum])?;
        let var = self.new_var(domain)?;
        self.tie(&[], var, &sum)?;
        self.variables.insert(sum, var);
        Ok(var)
    }

    /// The values of a constant or of one small term, each with the condition that it has the value.
    pub(super) fn listed(&self, sum: &Linear) -> Option<Vec<(i64, Lit)>> {
        match sum.terms[..] {
            [] => Some(vec![(sum.constant, Lit::TRUE)]),
            [(atom, factor)] => {
                // The sum's bounds were checked, so its true value is what wrapping arrives at.
                let value = |own: i64| own.wrapping_mul(factor).wrapping_add(sum.constant);
                Some(
                    self.small_cases(atom)?
                        .into_iter()
                        .map(|(own, lit)| (value(own), lit))
                        .sorted()
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// The values of all the sums in ascending order, if each is listed and they are few.
    fn few_values<'s>(
        &mut self,
        sums: impl IntoIterator<Item = &'s Linear>,
    ) -> Grounded<Option<Vec<i64>>> {
        let mut values = BTreeSet::new();
        for sum in sums {
            let Some(cases) = self.listed(sum) else { return Ok(None) };
            self.spend(cases.len())?;
            values.extend(cases.iter().map(|case| case.0));
            if values.len() as u64 > SMALL {
                return Ok(None);
            }
        }
        Ok(Some(values.into_iter().collect()))
    }

    /// A domain that has every value of each sum. There is at least one sum.
    pub(super) fn domain_of<'s>(
        &mut self,
        sums: impl IntoIterator<Item = &'s Linear> + Clone,
    ) -> Grounded<Domain> {
        if let Some(domain) = self.few_values(sums.clone())?.and_then(Domain::of) {
            return Ok(domain);
        }
        let (least, most) =
            sums.into_iter().try_fold((i64::MAX, i64::MIN), |(least, most), sum| {
                self.bounds(sum).map(|(low, high)| (least.min(low), most.max(high)))
            })?;
        Ok(Domain::range(least, most))
    }

    pub(super) fn arithmetic(&mut self, op: Op, a: &Symbol, b: &Symbol) -> Grounded {
        if let (Some(a), Some(b)) = (a.known(), b.known()) {
            return self.known_arithmetic(op, a.int(), b.int());
        }
        let (x, y) = (self.linear(a)?, self.linear(b)?);
        match op {
            Op::Add => self.combine([(&x, 1), (&y, 1)]).map(Symbol::from),
            Op::Subtract => self.combine([(&x, 1), (&y, -1)]).map(Symbol::from),
            Op::Multiply => self.product(x, y),
            _ if b.known() == Some(&Value::Int(0)) => Err(Stop::Absent),
            _ => self.by_cases(std::slice::from_ref(b), &mut |grounder, divisor| {
                grounder.divide(op, &x, divisor[0].int())
            }),
        }
    }

    fn known_arithmetic(&self, op: Op, a: i64, b: i64) -> Grounded {
        let result = match op {
            Op::Add => a.checked_add(b),
            Op::Subtract => a.checked_sub(b),
            Op::Multiply => a.checked_mul(b),
            _ if b == 0 => return Err(self.missing(|| format!("this divides {a} by zero"))),
            Op::Divide => quotient(a, b),
            _ => {
                Some(quotient(a, b).map_or(0, |quotient| a.wrapping_sub(quotient.wrapping_mul(b))))
            }
        };
        result.map(number).ok_or_else(|| self.overflow())
    }

    /// A product is expanded by the values of its narrower factor.
    fn product(&mut self, x: Linear, y: Linear) -> Grounded {
        let (x_size, y_size) = (self.domain_of([&x])?.size(), self.domain_of([&y])?.size());
        let (narrow, wide) = if x_size <= y_size { (x, y) } else { (y, x) };
        if x_size.min(y_size) > MOST_CASES {
            let help = format!("give one of them at most {MOST_CASES} values");
            return Err(
                self.mistake_with("this product of two wide unknowns cannot be made linear", &help)
            );
        }
        if narrow.terms.is_empty() {
            return self.combine([(&wide, narrow.constant)]).map(Symbol::from);
        }
        let is_square = narrow == wide;
        if x_size.min(y_size) > MOST_MULTIPLES
            && !is_square
            && let Some(product) = self.long_product(&narrow, &wide)?
        {
            return Ok(self.value_of(product).into());
        }
        self.by_cases(&[narrow.into()], &mut |grounder, factor| match is_square {
            true => grounder.known_arithmetic(Op::Multiply, factor[0].int(), factor[0].int()),
            false => grounder.combine([(&wide, factor[0].int())]).map(Symbol::from),
        })
    }

    fn divide(&mut self, op: Op, dividend: &Linear, divisor: i64) -> Grounded {
        if divisor == 0 {
            return Err(Stop::Absent);
        }
        if self.listed(dividend).is_some() {
            let dividend = [dividend.clone().into()];
            return self.by_cases(&dividend, &mut |grounder, a| {
                grounder.known_arithmetic(op, a[0].int(), divisor)
            });
        }
        let (least, most) = self.bounds(dividend)?;
        let (a, b) =
            quotient(least, divisor).zip(quotient(most, divisor)).ok_or_else(|| self.overflow())?;
        let whole = self.new_var(Domain::range(a.min(b), a.max(b)))?;
        let last = divisor - divisor.signum();
        let rest = self.new_var(Domain::range(last.min(0), last.max(0)))?;
        let left_over =
            self.combine([(dividend, 1), (&self.value_of(whole), divisor.wrapping_neg())])?;
        self.tie(&[], rest, &left_over)?;
        Ok(self.value_of(if op == Op::Divide { whole } else { rest }).into())
    }

    pub(super) fn abs(&mut self, value: &Symbol) -> Grounded {
        if let Some(known) = value.known() {
            return known.int().checked_abs().map(number).ok_or_else(|| self.overflow());
        }
        let sum = self.linear(value)?;
        if self.listed(&sum).is_some() {
            return self.by_cases(&[sum.into()], &mut |grounder, value| {
                grounder.abs(&value[0].clone().into())
            });
        }
        let negated = self.combine([(&sum, -1)])?;
        let (least, most) = self.bounds(&sum)?;
        let result = self.new_var(Domain::range(0, most.max(-least)))?;
        let is_negative = self.relation(sum.clone(), Relation::AtMostZero)?;
        for (when, side) in [(is_negative, negated), (!is_negative, sum)] {
            // The bound on its own holds always, and gives the LP something to work with.
            let excess = self.combine([(&side, 1), (&self.value_of(result), -1)])?;
            self.impose(&[], excess, Relation::AtMostZero)?;
            self.tie(&[when], result, &side)?;
        }
        Ok(self.value_of(result).into())
    }

    pub(super) fn size(&mut self, members: &Symbol) -> Grounded {
        match members.has_known_length() {
            true => Ok(number(members.capacity() as i64)),
            false => self.count(members.members().map(|(_, lit)| lit)).map(Symbol::from),
        }
    }

    pub(super) fn sum(&mut self, members: &Symbol) -> Grounded {
        let mut parts = Vec::with_capacity(members.capacity());
        for (member, present) in members.members() {
            parts.push(match member {
                Symbol::Known(value) => (self.indicator(present), value.int()),
                member => {
                    let counted = self.merge(vec![(member, present), (number(0), !present)])?;
                    (self.linear(&counted)?, 1)
                }
            });
        }
        let sum = self.combine(parts.iter().map(|(part, factor)| (part, *factor)))?;
        self.spend(parts.len())?;
        Ok(if members.is_known() { number(sum.constant) } else { sum.into() })
    }

    pub(super) fn extreme(&mut self, members: &Symbol, is_min: bool) -> Grounded {
        if members.is_known() || members.is_set() {
            let ascending = self.set_of(members)?;
            return self.end(&ascending, is_min);
        }
        let present = members.members().map(|(_, lit)| lit).collect_vec();
        let any = self.or(present.clone())?;
        if any == Lit::FALSE {
            return Err(Stop::Absent);
        }
        self.needs.push(any);
        let sums: Vec<_> =
            members.members().map(|(member, _)| self.linear(&member)).try_collect()?;
        let result = self.domain_of(&sums).and_then(|domain| self.new_var(domain))?;
        let sign = if is_min { 1 } else { -1 };
        let mut reached = vec![!any];
        for (sum, present) in sums.iter().zip(present) {
            let excess = self.combine([(&self.value_of(result), sign), (sum, -sign)])?;
            let shortfall = self.combine([(&excess, -1)])?;
            self.impose(&[present], excess, Relation::AtMostZero)?;
            let is_it = self.relation(shortfall, Relation::AtMostZero)?;
            reached.push(self.and([present, is_it])?);
        }
        self.clause(reached)?;
        Ok(self.value_of(result).into())
    }
}
