//! What the model expects of the next grid.

use super::marks::Legend;
use crate::instance::Shape;

/// What the model expects of the next grid: its entries, its layout, and the `given` that follows.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub(crate) legend: Legend<'a>,
    pub(crate) is_hex: bool,
    /// No other grid of the instance comes before it.
    pub(crate) is_first: bool,
    /// The `given` after it.
    pub(crate) next: Option<&'a Shape>,
}
