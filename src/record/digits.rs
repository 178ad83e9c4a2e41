//! Whole numbers that are too long for a line.

/// How many digits are kept at each end.
const ENDS: usize = 10;

/// The number as it is, or else its two ends and its length.
pub(crate) fn abridged(digits: &str) -> String {
    match digits.len() {
        length if length <= 4 * ENDS => digits.to_owned(),
        length => format!("{}…{} ({length} digits)", &digits[..ENDS], &digits[length - ENDS..]),
    }
}
