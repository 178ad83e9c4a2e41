//! Exact fractions, and how they are typed and written.
//!
//! A fraction that is read, or worked out from what is read, must [`fit`](fits). The value of a real
//! unknown may be of any size, since a vertex of a linear program is a quotient of determinants.

use std::cmp::Ordering;
use std::sync::Arc;

use num::{BigInt, BigRational, Integer, One, Signed, ToPrimitive, Zero};

use super::Value;

pub(crate) type Fraction = BigRational;

/// The most bits of a numerator or a denominator. That holds the square of a double's 17 digits.
pub(crate) const MOST_BITS: u64 = 128;

/// The most decimal places that a number may be rounded to, on either side of the point.
pub(crate) const MOST_PLACES: u64 = 38;

/// A longer text, or a larger exponent, is not worked out to see whether it fits.
const MOST_DIGITS: usize = 200;

/// A decimal, or a fraction that has none, is rounded for people to read if it has more characters.
const LONGEST_DECIMAL: usize = 16;
const LONGEST_QUOTIENT: usize = 5;

pub(crate) fn fits(fraction: &Fraction) -> bool {
    fraction.numer().bits().max(fraction.denom().bits()) <= MOST_BITS
}

pub(crate) fn whole(number: i64) -> Fraction {
    BigInt::from(number).into()
}

/// The nearest double.
pub(crate) fn nearest(fraction: &Fraction) -> f64 {
    fraction.to_f64().expect("a denominator is never zero")
}

/// The least number that makes all of these whole.
pub(crate) fn common_denominator<'a>(fractions: impl IntoIterator<Item = &'a Fraction>) -> BigInt {
    let widen = |common: BigInt, fraction: &Fraction| match fraction.denom() {
        own if own.is_one() || common.is_multiple_of(own) => common,
        own => common.lcm(own),
    };
    fractions.into_iter().fold(BigInt::one(), widen)
}

/// A number like `12`, `0.09`, `7500.`, `.5`, `−1.5e-3` or `2/7`, if it [`fits`].
pub(crate) fn parse(text: &str) -> Option<Value> {
    let text = text.trim_start_matches('\'').replace('−', "-");
    let fraction = match text.split_once('/') {
        Some((above, below)) => decimal(above)? / decimal(below).filter(Signed::is_positive)?,
        None => decimal(&text)?,
    };
    fits(&fraction).then(|| fraction.into())
}

fn decimal(text: &str) -> Option<Fraction> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = i32::from(exponent.parse::<i16>().ok()?);
    let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
    let (units, places) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [units, places].concat();
    let is_short = digits.len().max(exponent.unsigned_abs() as usize) <= MOST_DIGITS;
    if !is_short || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size = whole(10).pow(exponent - places.len() as i32) * digits.parse::<BigInt>().ok()?;
    Some(if mantissa.starts_with('-') { -size } else { size })
}

/// As a decimal if it has one, like `0.09`, and else like `2/7`.
pub(crate) fn written(fraction: &Fraction) -> String {
    // A denominator of twos and fives has more bits than it has of either.
    let places = fraction.denom().bits() as usize;
    let (digits, rest) =
        (fraction.numer().abs() * BigInt::from(10).pow(places as u32)).div_rem(fraction.denom());
    if !rest.is_zero() {
        return fraction.to_string();
    }
    let digits = digits.to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (units, places) = digits.split_at(digits.len() - places);
    let sign = if fraction.is_negative() { "-" } else { "" };
    format!("{sign}{units}.{places}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// As it is [`written`] if that is short, and else rounded to nine digits, like `≈0.108662278`.
pub(crate) fn readable(fraction: &Fraction) -> String {
    let text = written(fraction);
    let longest = if text.contains('/') { LONGEST_QUOTIENT } else { LONGEST_DECIMAL };
    if text.len() <= longest || fraction.is_integer() {
        return text;
    }
    let rounded: f64 = format!("{:.8e}", nearest(fraction)).parse().expect("a double reads back");
    format!("≈{rounded:?}")
}

/// Each number has one form, so that equal numbers are equal values.
impl From<Fraction> for Value {
    fn from(fraction: Fraction) -> Self {
        match fraction.numer().to_i64().filter(|_| fraction.is_integer()) {
            Some(whole) => Self::Int(whole),
            None => Self::Fraction(Arc::new(fraction)),
        }
    }
}

impl Value {
    /// Any number as a fraction.
    pub(crate) fn fraction(&self) -> Fraction {
        match self {
            Self::Fraction(fraction) => Fraction::clone(fraction),
            other => whole(other.int()),
        }
    }

    /// With each long fraction, but for keys and members of sets, as the word that is [`readable`].
    pub(crate) fn legible(&self) -> Self {
        let each = |values: &[Self]| values.iter().map(Self::legible).collect();
        match self {
            Self::Fraction(number) if readable(number) != written(number) => {
                Self::word(&readable(number))
            }
            Self::List(members) => Self::List(each(members)),
            Self::Map(map) => Self::map(map.keys.clone(), each(&map.values)),
            other => other.clone(),
        }
    }

    #[cold]
    pub(super) fn cmp_as_fractions(&self, other: &Self) -> Ordering {
        self.fraction().cmp(&other.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_and_written_back() {
        for (typed, back) in [
            ("0.09", "0.09"),
            ("7500.", "7500"),
            (".00000", "0"),
            ("-.5", "-0.5"),
            ("+100", "100"),
            ("−1.5e-3", "-0.0015"),
            ("1E3", "1000"),
            ("4/14", "2/7"),
            ("-1/1024", "-0.0009765625"),
            ("0.30000000000000004", "0.30000000000000004"),
        ] {
            assert_eq!(parse(typed).unwrap().to_string(), back);
            assert_eq!(parse(back), parse(typed));
        }
        let refused = ". - e5 1e 1.2.3 1,5 1_0 --1 1.-5 1/0 1/-2 1/2/3 nan inf 1e39 1e-39 1e9999";
        refused.split(' ').chain([""]).for_each(|text| assert_eq!(parse(text), None, "{text}"));
    }

    #[test]
    fn numbers_are_ordered_by_size_whatever_their_form() {
        let ascending = ["-1e20", "-1", "-0.5", "0", "1/3", "0.5", "1", "1.5", "1e20"];
        assert!(ascending.map(parse).is_sorted_by(|a, b| a < b));
        assert_eq!(parse("2.0"), Some(Value::Int(2)));
        assert_eq!(size_of::<Value>(), 24);
    }

    #[test]
    fn a_long_fraction_is_rounded_for_reading() {
        let read = |text| readable(&parse(text).unwrap().fraction());
        assert_eq!(["2/7", "123456789/987654323"].map(read), ["2/7", "≈0.124999999"]);
    }
}
