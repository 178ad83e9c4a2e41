//! One threshold a line: a fraction, a decimal or a percentage, each taken exactly.

use num::bigint::Sign;
use num::{BigInt, BigRational, BigUint, Integer, Signed, Zero};

use super::fraction::Fraction;
use crate::error::Error;
use crate::input::{Line, Lines, Notation, Written};
use crate::instance::{Given, Instance, Value};
use crate::words::quoted;

pub(super) const NOTATION: Notation = Notation { read, write };

const LABEL: &[&str] = &["threshold"];

/// The least threshold is 1 over this. Each step further would give d three quarters more digits.
const DEEPEST: u8 = 25;

/// The most digits that a number may have, with any that its exponent stands for.
const MOST_DIGITS: usize = 100_000;

fn read(lines: &mut Lines) -> Vec<Written> {
    let title = lines.skip_to_data(LABEL);
    let written = |line: Line| {
        let data = line.data(LABEL);
        let text = tidy(&line.text[data.clone()]);
        let givens = match positive(&text) {
            Ok(_) => Ok(vec![Given::Value(Value::word(&text))]),
            Err(error) => Err(line.blame_bytes(error, data)),
        };
        Written::new(title, givens)
    };
    lines.pop().map(written).into_iter().collect()
}

fn word(givens: &[Given]) -> &Value {
    let [Given::Value(word)] = givens else { unreachable!("the model has one word") };
    word
}

fn write(givens: &[Given]) -> String {
    format!("{}\n", word(givens))
}

/// `None` if it is 0 or less.
pub(super) fn threshold(instance: &Instance) -> Option<Fraction> {
    positive(&word(instance.givens()).to_string()).expect("the reader has accepted it")
}

/// In ASCII, without spaces around its signs. `0,25` can only have a decimal comma.
fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\'').replace(['−', '–'], "-").replace(['⁄', '÷'], "/");
    let parts = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    match (parts.strip_suffix('%'), parts.split_once(',')) {
        (Some(percent), _) => format!("{}%", percent.trim_end()),
        (None, Some((whole @ ("0" | "-0"), places))) => format!("{whole}.{places}"),
        _ => parts,
    }
}

fn positive(text: &str) -> Result<Option<Fraction>, Error> {
    let (above, below) = match text.strip_suffix('%') {
        Some(percent) => (percent, "100"),
        None => text.split_once('/').unwrap_or((text, "1")),
    };
    let unreadable = || {
        Error::new(format!("{} is not a fraction or a decimal", quoted(text)))
            .help("write one threshold a line, like 4/11 or 0.25; start a title with `title:`")
    };
    let (above, below) = decimal(above)?.zip(decimal(below)?).ok_or_else(unreadable)?;
    let (numerator, denominator) = (above.numer() * below.denom(), above.denom() * below.numer());
    if denominator.is_zero() {
        return Err(Error::new("this fraction divides by 0"));
    } else if numerator.sign() * denominator.sign() != Sign::Plus {
        return Ok(None);
    }
    let threshold = Fraction::new(numerator.into_parts().1, denominator.into_parts().1);
    if threshold.is_below(&Fraction::new(1_u8, DEEPEST)) {
        let cause = "the answer to this threshold would have more than half a million digits";
        return Err(Error::new(cause).help(format!("the least threshold is 1/{DEEPEST}")));
    }
    Ok(Some(threshold))
}

/// A number like `-12`, `.25` or `2.5e-1`, if the text is one. It is not reduced.
fn decimal(text: &str) -> Result<Option<BigRational>, Error> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
    let (whole, places) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let all = [whole, places].concat();
    let is_digits = !all.is_empty() && all.bytes().all(|digit| digit.is_ascii_digit());
    let Some(exponent) = exponent.parse::<i32>().ok().filter(|_| is_digits) else {
        return Ok(None);
    };
    if all.len() + exponent.unsigned_abs() as usize > MOST_DIGITS {
        return Err(Error::new(format!("a number is limited to {MOST_DIGITS} digits")));
    }
    let number: BigInt = all.parse().expect("it is all digits");
    let signed = if digits.starts_with('-') { -number } else { number };
    let shift = exponent - places.len() as i32;
    let [up, down] = [shift, -shift].map(|power| BigInt::from(10).pow(power.max(0) as u32));
    Ok(Some(BigRational::new_raw(signed * up, down)))
}

/// A denominator on the command line, like `30030` or `1e9`.
pub(crate) fn whole_number(text: &str) -> Result<BigUint, Error> {
    let parts = decimal(text)?.map(|number| number.numer().div_rem(number.denom()));
    let whole = parts.filter(|(whole, rest)| whole.is_positive() && rest.is_zero());
    let number = whole.map(|(whole, _)| whole.into_parts().1).filter(|number| number.bits() > 1);
    number.ok_or_else(|| Error::new("it must be a whole number from 2"))
}
