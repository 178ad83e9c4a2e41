//! Tron: two light cycles move at once and leave walls behind, and whoever crashes loses.
//!
//! | Part | Does |
//! |---|---|
//! | [`position`], [`read`], [`check`] | the rules and the notation, plainly |
//! | [`bits`], [`board`] | the same position on bitboards |
//! | [`search`], [`table`] | a good move in the time given |
//! | [`evaluate`], [`territory`], [`chambers`], [`network`] | who is likely to win |
//! | [`prove`] | who is sure to |
//! | [`fill`], [`by_model`] | longest paths once the players are apart, by search and by MILP |
//! | [`analysis`], [`bot`], [`referee`] | `solve`, `tron bot` and `tron match` |

mod analysis;
mod bits;
mod board;
mod bot;
mod by_model;
mod chambers;
mod check;
mod evaluate;
mod fill;
mod network;
mod position;
mod prove;
mod read;
pub(crate) mod referee;
mod search;
mod table;
mod territory;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tune;

pub(crate) use bot::Bot;
pub(crate) use evaluate::Strategy;
pub(crate) use position::Position;
pub(crate) use read::{next_map, skip_to_map};

use super::{Hooks, Solver};
use crate::flat::Global;

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Native(analysis::solve),
    globals: &[Global::Path],
    notation: Some(read::NOTATION),
    sketch: Some(analysis::sketch),
    ..Hooks::NOTHING
};
