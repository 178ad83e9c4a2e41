//! Exact arithmetic on fractions.
//!
//! A sum of whole unknowns with fractions for coefficients is a whole sum over a common denominator.
//! So whatever is not linear is *scaled* to whole numbers, done as for those, and scaled back. No
//! fraction reaches the flat model that way, and both engines apply.

use std::rc::Rc;
use std::slice;

use itertools::Itertools;
use num::{BigInt, Signed, ToPrimitive, Zero};

use super::{Grounded, Grounder, Stop, Symbol};
use crate::flat::{Linear, Lit, Mixed, Operand};
use crate::instance::fraction::{self, MOST_BITS, MOST_PLACES};
use crate::instance::{Fraction, Value};
use crate::language::program::{Comparison, Exact, Op, Rounding};

/// What a fraction takes in terms of memory, and an operation on it in steps of work.
pub(super) const FRACTION: usize = 6;

impl From<Mixed> for Symbol {
    fn from(sum: Mixed) -> Self {
        Self::Fraction(Rc::new(sum))
    }
}

fn known(number: impl Into<Fraction>) -> Symbol {
    Value::from(number.into()).into()
}

impl Grounder<'_> {
    pub(super) fn exact(&mut self, op: Exact, operands: &[Symbol]) -> Grounded {
        let number = &operands[0];
        match op {
            Exact::Add | Exact::Subtract => {
                let (a, b) = (self.mixed(number)?, self.mixed(&operands[1])?);
                let sum = if op == Exact::Add { Mixed::sum([a, b]) } else { a.minus(&b) };
                self.fraction(sum, operands.iter().all(Symbol::is_known))
            }
            Exact::Multiply => self.multiple(number, &operands[1]),
            Exact::Divide => self.quotient(number, &operands[1]),
            Exact::Abs if number.has_reals() => {
                let negated = self.times(number, &fraction::whole(-1))?;
                self.real_extreme(vec![(number.clone(), Lit::TRUE), (negated, Lit::TRUE)], false)
            }
            Exact::Abs => match number.known() {
                Some(value) => Ok(known(value.fraction().abs())),
                None => self.in_whole_numbers(operands, |this, whole| this.abs(&whole[0])),
            },
            Exact::Sum => self.exact_sum(number),
            Exact::Min | Exact::Max => self.exact_extreme(number, op == Exact::Min),
            Exact::Round(_) | Exact::Root(_) => self.rounded(op, number, operands.get(1)),
        }
    }

    /// Any number as a sum.
    pub(super) fn mixed(&mut self, number: &Symbol) -> Grounded<Mixed> {
        self.spend(FRACTION * number.weight())?;
        Ok(match number {
            Symbol::Known(value) => Mixed::constant(value.fraction()),
            Symbol::Fraction(sum) => Mixed::clone(sum),
            whole => Mixed::from(&self.linear(whole)?),
        })
    }

    /// The sum as a value, if its numbers fit.
    fn fraction(&mut self, sum: Mixed, is_known: bool) -> Grounded {
        if !sum.numbers().all(fraction::fits) {
            return Err(self.fraction_overflow(MOST_BITS));
        }
        Ok(if is_known { known(sum.constant) } else { sum.into() })
    }

    fn fraction_overflow(&self, bits: u64) -> Stop {
        let cause = format!("the fractions here overflow {bits} bits");
        self.mistake_with(&cause, "round them first, as in `round(x, 4)`")
    }

    fn times(&mut self, number: &Symbol, factor: &Fraction) -> Grounded {
        let product = self.mixed(number)?.times(factor);
        self.fraction(product, number.is_known())
    }

    /// The least multiples of the numbers that are all whole, and the factor that makes them so.
    pub(super) fn scaled(&mut self, numbers: &[Symbol]) -> Grounded<(Vec<Symbol>, BigInt)> {
        if numbers.iter().any(Symbol::has_reals) {
            return Err(self.not_for_reals());
        }
        let sums: Vec<_> = numbers.iter().map(|number| self.mixed(number)).try_collect()?;
        let mut scale = BigInt::from(1);
        for number in sums.iter().flat_map(Mixed::numbers) {
            scale = (number * &scale).denom() * scale;
            if scale.bits() > MOST_BITS {
                return Err(self.fraction_overflow(64));
            }
        }
        let whole = |number: &Fraction| (&scale / number.denom() * number.numer()).to_i64();
        let term = |(operand, factor): &(Operand, Fraction)| match operand {
            Operand::Whole(atom) => Some((*atom, whole(factor)?)),
            Operand::Real(_) => None,
        };
        let scaled = |(sum, number): (&Mixed, &Symbol)| {
            let terms = sum.terms.iter().map(term).collect::<Option<_>>()?;
            let sum = Linear { terms, constant: whole(&sum.constant)? };
            self.bounds(&sum).ok()?;
            Some(if number.is_known() { Value::Int(sum.constant).into() } else { sum.into() })
        };
        let scaled = sums.iter().zip(numbers).map(scaled).collect::<Option<_>>();
        Ok((scaled.ok_or_else(|| self.fraction_overflow(64))?, scale))
    }

    /// For an operation that gives a multiple of its result for the same multiple of its operands.
    pub(super) fn in_whole_numbers(
        &mut self,
        numbers: &[Symbol],
        operation: impl FnOnce(&mut Self, Vec<Symbol>) -> Grounded,
    ) -> Grounded {
        let (whole, scale) = self.scaled(numbers)?;
        let result = operation(self, whole)?;
        self.times(&result, &Fraction::from(scale).recip())
    }

    /// Two whole numbers that compare as these do.
    pub(super) fn comparable(&mut self, a: &Symbol, b: &Symbol) -> Grounded<[Symbol; 2]> {
        let gap = self.mixed(a)?.minus(&self.mixed(b)?);
        Ok([self.scaled(&[gap.into()])?.0.remove(0), Value::Int(0).into()])
    }

    pub(super) fn fraction_cases(&mut self, number: &Symbol) -> Grounded<Vec<(Value, Lit)>> {
        let (whole, scale) = self.scaled(slice::from_ref(number))?;
        let case = |(value, lit): (Value, Lit)| ((value.fraction() / &scale).into(), lit);
        Ok(self.cases(&whole[0])?.into_iter().map(case).collect())
    }

    pub(super) fn merge_fractions(&mut self, cases: Vec<(Symbol, Lit)>) -> Grounded {
        if cases.iter().any(|(number, _)| number.has_reals()) {
            return self.merge_reals(cases);
        }
        let (numbers, lits): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        self.in_whole_numbers(&numbers, |this, whole| {
            this.merge(whole.into_iter().zip(lits).collect())
        })
    }

    fn multiple(&mut self, a: &Symbol, b: &Symbol) -> Grounded {
        match (a, b) {
            (Symbol::Known(factor), other) | (other, Symbol::Known(factor)) => {
                self.times(other, &factor.fraction())
            }
            _ if a.has_reals() && b.has_reals() => Err(self.mistake_with(
                "a product of two real unknowns is not linear",
                "make one of them known, or give it a finite domain",
            )),
            (real, finite) | (finite, real) if real.has_reals() => self
                .by_cases(slice::from_ref(finite), &mut |this, factor| {
                    this.times(real, &factor[0].fraction())
                }),
            _ => self.in_whole_numbers(slice::from_ref(a), |this, a| {
                this.in_whole_numbers(slice::from_ref(b), |this, b| {
                    this.arithmetic(Op::Multiply, &a[0], &b[0])
                })
            }),
        }
    }

    fn quotient(&mut self, dividend: &Symbol, divisor: &Symbol) -> Grounded {
        if divisor.has_reals() {
            let help = "multiply both sides of the comparison by it";
            return Err(self.mistake_with("dividing by a real unknown is not linear", help));
        }
        self.by_cases(slice::from_ref(divisor), &mut |this, divisor| match (
            divisor[0].fraction(),
            dividend.known(),
        ) {
            (divisor, _) if !divisor.is_zero() => this.times(dividend, &divisor.recip()),
            (_, Some(known)) => Err(this.missing(|| format!("this divides {known} by zero"))),
            (_, None) => Err(Stop::Absent),
        })
    }

    fn exact_sum(&mut self, members: &Symbol) -> Grounded {
        let (mut parts, mut constant) = (Vec::new(), Fraction::zero());
        for (member, present) in members.members() {
            let counted = match member {
                _ if present == Lit::TRUE => member,
                Symbol::Known(value) => self.times(&Symbol::Truth(present), &value.fraction())?,
                _ => self.merge(vec![(member, present), (Value::Int(0).into(), !present)])?,
            };
            let mut part = self.mixed(&counted)?;
            // A long sum is held to the limit as it goes, since its denominator can grow and grow.
            constant += std::mem::take(&mut part.constant);
            if !fraction::fits(&constant) {
                return Err(self.fraction_overflow(MOST_BITS));
            }
            parts.push(part);
        }
        self.fraction(Mixed { constant, ..Mixed::sum(parts) }, members.is_known())
    }

    fn exact_extreme(&mut self, members: &Symbol, is_min: bool) -> Grounded {
        if members.is_known() || members.is_set() {
            return self.extreme(members, is_min);
        } else if members.members().any(|(number, _)| number.has_reals()) {
            return self.real_extreme(members.members().collect(), is_min);
        }
        let (numbers, lits): (Vec<_>, Vec<_>) = members.members().unzip();
        self.in_whole_numbers(&numbers, |this, whole| {
            this.extreme(&Symbol::list(whole.into_iter().zip(lits).collect(), false), is_min)
        })
    }

    /// The number or its root, rounded to a whole number or to so many places.
    fn rounded(&mut self, op: Exact, number: &Symbol, places: Option<&Symbol>) -> Grounded {
        let Some(places) = places else {
            return match self.rounded_to(op, number, &fraction::whole(1))? {
                Symbol::Known(Value::Fraction(_)) => Err(self.overflow()),
                known @ Symbol::Known(_) => Ok(known),
                sum => Ok(self.scaled(&[sum])?.0.remove(0)),
            };
        };
        self.by_cases(slice::from_ref(places), &mut |this, places| match places[0].int() {
            places if places.unsigned_abs() <= MOST_PLACES => {
                this.rounded_to(op, number, &fraction::whole(10).pow(places as i32))
            }
            _ => Err(this.mistake(format!("this rounds to more than {MOST_PLACES} places"))),
        })
    }

    /// Rounds to a multiple of `1 / steps`.
    fn rounded_to(&mut self, op: Exact, number: &Symbol, steps: &Fraction) -> Grounded {
        let count = match (op, number.known().map(Value::fraction)) {
            (Exact::Root(_), Some(square)) if square.is_negative() => {
                return Err(self.missing(|| "this is the root of a negative number".to_owned()));
            }
            (Exact::Root(how), Some(square)) => known(root(how, &(square * steps * steps))),
            (Exact::Round(how), _) => {
                let sum = self.mixed(number)?.times(steps);
                self.round(how, &if number.is_known() { known(sum.constant) } else { sum.into() })?
            }
            _ => {
                let help = "square the other side of the comparison instead";
                return Err(
                    self.mistake_with("`sqrt` needs a value that is known before solving", help)
                );
            }
        };
        self.times(&count, &steps.recip())
    }

    /// Every way of rounding comes down to rounding down. Halves go away from zero.
    fn round(&mut self, how: Rounding, number: &Symbol) -> Grounded {
        let half = fraction::whole(2).recip();
        let mut side = |sign: i64, lift: &Fraction| {
            let (sign, lift) = (fraction::whole(sign), Mixed::constant(lift.clone()));
            let lifted = Mixed::sum([self.mixed(number)?.times(&sign), lift]);
            if number.is_known() {
                return Ok(known(lifted.constant.floor() * sign));
            }
            let (whole, scale) = self.scaled(&[lifted.into()])?;
            let scale = scale.to_i64().ok_or_else(|| self.fraction_overflow(64))?;
            let floor = self.arithmetic(Op::Divide, &whole[0], &Value::Int(scale).into())?;
            self.times(&floor, &sign)
        };
        match how {
            Rounding::Down => side(1, &Fraction::zero()),
            Rounding::Up => side(-1, &Fraction::zero()),
            Rounding::Nearest => {
                let (below, above) = (side(-1, &half)?, side(1, &half)?);
                let is_negative = self.compare(Comparison::Less, number, &Value::Int(0).into())?;
                match is_negative {
                    Lit::TRUE => Ok(below),
                    Lit::FALSE => Ok(above),
                    _ => self.merge(vec![(below, is_negative), (above, !is_negative)]),
                }
            }
        }
    }
}

/// ⌊√x⌋ is the whole root of ⌊x⌋, and the nearest whole number to √x is ⌊(⌊√(4x)⌋ + 1) / 2⌋.
fn root(how: Rounding, square: &Fraction) -> BigInt {
    match how {
        Rounding::Down => square.to_integer().sqrt(),
        Rounding::Up if square.is_zero() => BigInt::zero(),
        Rounding::Up => (square.ceil().to_integer() - 1_u8).sqrt() + 1_u8,
        Rounding::Nearest => ((square * fraction::whole(4)).to_integer().sqrt() + 1_u8) / 2_u8,
    }
}
