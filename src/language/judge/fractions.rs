//! Arithmetic on fractions, which here may be of any size.

use num::{Signed, ToPrimitive, Zero};

use crate::instance::{Fraction, Value, fraction};
use crate::language::program::{Exact, Rounding};

/// `None` if the result does not exist.
pub(super) fn apply(op: Exact, operands: &[Value]) -> Option<Value> {
    let number = |at: usize| operands[at].fraction();
    let members = || operands[0].members().iter();
    let unit = || {
        let places = operands.get(1).map_or(0, Value::int);
        (places.unsigned_abs() <= fraction::MOST_PLACES)
            .then(|| fraction::whole(10).pow(-places as i32))
    };
    let result = match op {
        Exact::Add => number(0) + number(1),
        Exact::Subtract => number(0) - number(1),
        Exact::Multiply => number(0) * number(1),
        Exact::Divide => number(0) / Some(number(1)).filter(|divisor| !divisor.is_zero())?,
        Exact::Abs => number(0).abs(),
        Exact::Sum => members().map(Value::fraction).sum(),
        Exact::Min => members().min()?.fraction(),
        Exact::Max => members().max()?.fraction(),
        Exact::Round(how) => round(how, &(number(0) / unit()?)) * unit()?,
        Exact::Root(how) => root(how, &(number(0) / unit()?.pow(2)))? * unit()?,
    };
    // What is rounded to no places is a whole number of the language.
    let is_whole = matches!((op, operands), (Exact::Round(_) | Exact::Root(_), [_]));
    (!is_whole || result.to_i64().is_some()).then(|| result.into())
}

fn round(how: Rounding, number: &Fraction) -> Fraction {
    match how {
        Rounding::Down => number.floor(),
        Rounding::Up => number.ceil(),
        Rounding::Nearest => number.round(),
    }
}

fn root(how: Rounding, square: &Fraction) -> Option<Fraction> {
    let below = Fraction::from((!square.is_negative()).then(|| square.to_integer().sqrt())?);
    let goes_up = match how {
        Rounding::Down => false,
        Rounding::Up => below.pow(2) < *square,
        Rounding::Nearest => (&below + fraction::whole(2).recip()).pow(2) <= *square,
    };
    Some(below + fraction::whole(goes_up.into()))
}
