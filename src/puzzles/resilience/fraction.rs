//! Positive fractions of any size.
//!
//! They are never reduced. Comparing does not need it, and at a million bits one greatest common
//! divisor takes longer than everything else together.

use num::{BigUint, ToPrimitive};

/// How many decimal places are shown.
const PLACES: u32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Fraction {
    pub(super) numerator: BigUint,
    pub(super) denominator: BigUint,
}

impl Fraction {
    pub(super) fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.into() }
    }

    pub(super) fn is_below(&self, other: &Self) -> bool {
        &self.numerator * &other.denominator < &other.numerator * &self.denominator
    }

    /// In units of `1 / scale`, rounded down, or `u64::MAX` if that is less.
    pub(super) fn scaled(&self, scale: u64) -> u64 {
        (&self.numerator * scale / &self.denominator).to_u64().unwrap_or(u64::MAX)
    }

    /// Rounded to [`PLACES`]. It must be at most 1.
    pub(super) fn decimal(&self) -> String {
        let unit = 10_u64.pow(PLACES);
        let rounded = self.scaled(2 * unit).div_ceil(2);
        format!("{}.{:02$}", rounded / unit, rounded % unit, PLACES as usize)
    }
}
