//! The board before and after, with the card in brackets, and then the moves by name.

use itertools::Itertools;

use super::board::{Board, CELLS, Move, Placement, SIDE, cell};
use super::{POINT_SUM, read};
use crate::instance::Instance;
use crate::record::Solution;

pub(super) fn sketch(instance: &Instance, solution: &Solution) -> String {
    let (start, card) = read::position(instance.givens());
    let (mut board, mut moves) = (start, String::new());
    let steps = solution.plan.as_ref().map_or(&[][..], |plan| &plan.steps);
    let width = steps.len().to_string().len();
    for (number, change) in (1..).zip(steps.iter().map(Move::of)) {
        moves += &format!("{number:width$}. {}\n", sentence(board, change));
        board = board.after(change);
    }
    let met = card.placements().find(|placement| board.shows(placement)).unwrap_or([None; CELLS]);
    let line = |at: usize| match (steps.is_empty(), row(board, &met, at)) {
        (true, only) => only + "\n",
        (false, after) => {
            let arrow = if at == SIDE / 2 { "->" } else { "" };
            format!("{} {arrow:2} {after}\n", row(start, &[None; CELLS], at))
        }
    };
    let points = solution.get(POINT_SUM).map(|points| format!(", point sum {points}"));
    let boards: String = (0..SIDE).map(line).collect();
    format!("card {card}{}\n{boards}{moves}", points.unwrap_or_default())
}

fn row(board: Board, marked: &Placement, row: usize) -> String {
    let tile = |cell: usize| match (marked[cell], board.face(cell).name()) {
        (Some(_), name) => format!("{:7}", format!("[{name}]")),
        (None, name) => format!(" {name:6}"),
    };
    (row * SIDE..(row + 1) * SIDE).map(tile).join("")
}

fn sentence(board: Board, change: Move) -> String {
    let tile = |at: usize| format!("{} {}", board.face(at).name(), cell(at));
    match change {
        Move::Swap(a, b) => format!("swap {} and {}", tile(a), tile(b)),
        Move::Flip(at) => format!("flip {} to {}", tile(at), board.after(change).face(at).name()),
    }
}
