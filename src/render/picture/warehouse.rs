//! A map in Sokoban's signs, as walls, goals, crates and a player.

use super::board::Board;
use super::lattice::{Cells, Lattice};
use super::scene::Grey;
use super::signs::Sign;
use crate::grid::Grid;
use crate::instance::Value;

const WALL: &str = "#";
const FLOOR: &str = " -_";
const PLAYER: &str = "@+";
const CRATES: &str = "$*";
const GOALS: &str = ".+*";

fn marked(map: &Grid<Value>, signs: &str) -> Cells {
    let is_marked = |value: &Value| matches!(value, Value::Word(word) if word.len() == 1 && signs.contains(&**word));
    map.filled().filter(|(_, value)| is_marked(value)).map(|(cell, _)| cell).collect()
}

/// What never moves, if the grid is such a map. The floor outside the walls is left out.
pub(super) fn floor(map: &Grid<Value>) -> Option<Board> {
    let known = marked(map, &[WALL, FLOOR, PLAYER, CRATES, GOALS].concat());
    let (walls, player) = (marked(map, WALL), marked(map, PLAYER));
    if known.len() < map.cells().count() || player.len() != 1 || marked(map, CRATES).is_empty() {
        return None;
    }
    let is_open = |cell| known.contains(&cell) && !walls.contains(&cell);
    let inside = Lattice::around(&player, false).flood(player.iter().copied().collect(), is_open);
    let mut board = Board::new(&(&known - &marked(map, FLOOR)) | &inside, false);
    board.shades.clear();
    board.shade(walls, Grey::MIDDLE);
    board.sign(marked(map, GOALS), Sign::Goal);
    Some(board)
}

/// Adds the crates and the player where the map has them.
pub(super) fn stock(board: &mut Board, map: &Grid<Value>) {
    board.sign(marked(map, CRATES), Sign::Crate);
    board.sign(marked(map, PLAYER), Sign::Player);
}
