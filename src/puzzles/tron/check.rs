//! The checker: a path is walked by the rules before it is shown.

use super::position::{Direction, Position};
use crate::grid::Cell;

/// The cells that the player enters, if it never crashes.
pub(super) fn walk(
    position: &Position,
    player: usize,
    steps: &[Direction],
) -> Result<Vec<Cell>, String> {
    let (mut position, mut cell) = (position.clone(), position.heads[player]);
    let enter = |step: &Direction| {
        cell = step.of(cell);
        if !position.is_open(cell) {
            return Err(format!("player {} crashes at {cell}", player + 1));
        }
        position.set_open(cell, false);
        Ok(cell)
    };
    steps.iter().map(enter).collect()
}
