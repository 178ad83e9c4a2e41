//! A board in characters. If all is in the cells, they stand close, as a grid is typed. Otherwise
//! they are [`spread`](super::spread).

use super::spread::Spread;
use super::token::{Field, SPACES, Token, Tokens};
use crate::figure::{Board, Ruling};
use crate::grid::{Cell, Grid, Square};
use crate::input::arrange;

pub(super) fn draw(board: &Board) -> String {
    let (tokens, shape) = (Tokens::of(board), &board.shape);
    let token = |(cell, square): (Cell, &Square<()>)| match square {
        Square::Hole if !board.taken_at(cell.into()) => Square::Hole,
        _ => Square::Filled(tokens.at(cell.into())),
    };
    let cells = Cell::rectangle(shape.height(), shape.width()).zip(shape.squares()).map(token);
    let cells = Grid::new(shape.width(), cells.collect());
    Spread::of(board, &tokens, &cells).map_or_else(|| close(board, &cells), |spread| spread.draw())
}

fn close(board: &Board, cells: &Grid<Token>) -> String {
    let field = Field::around(cells.squares().iter().filter_map(Square::value), false);
    let blank = if board.ruling == Ruling::None { " " } else { "." };
    let mut text = String::new();
    arrange(&mut text, cells, board.is_hex, field.room, |square, text| match square.value() {
        Some(token) if token.text.is_empty() && token.block.is_none() => {
            Token { text: blank.to_owned(), ..token.clone() }.write(text, field, SPACES);
        }
        Some(token) => token.write(text, field, SPACES),
        None => Token::default().write(text, field, SPACES),
    });
    text
}
