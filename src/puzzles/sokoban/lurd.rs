//! LURD: one letter a move, for left, up, right and down, and a capital for a push.

use super::level::{Direction, Move};
use super::runs;
use crate::error::Error;
use crate::words::printable;

/// The longest string of moves, once its run lengths are spelt out.
const MOST_MOVES: usize = 1 << 20;

pub(super) fn write(moves: &[Move]) -> String {
    moves.iter().copied().map(letter).collect()
}

pub(super) fn letter(Move { direction, is_push }: Move) -> char {
    let letter = ['l', 'u', 'r', 'd'][direction as usize];
    if is_push { letter.to_ascii_uppercase() } else { letter }
}

/// The directions alone. The board decides which moves push, and many writers use only one case.
pub(super) fn read(lurd: &str) -> Result<Vec<Direction>, Error> {
    let blame = |error: Error, at: usize| {
        let start = lurd[..at].rfind('\n').map_or(0, |end| end + 1);
        let (number, line) = (lurd[..at].matches('\n').count() + 1, lurd[start..].lines().next());
        error.at(number, line.unwrap_or(""), at - start..at - start + 1)
    };
    // A line may be wrapped anywhere, even inside a number.
    let (bytes, text): (Vec<_>, String) =
        lurd.char_indices().filter(|&(_, sign)| !sign.is_whitespace() && sign != ',').unzip();
    let is_known = |sign: char| direction(sign).is_some() || "0123456789()".contains(sign);
    if let Some((at, sign)) = text.char_indices().find(|&(_, sign)| !is_known(sign)) {
        let error = Error::new(format!("`{}` is not a move", printable(&sign.to_string())));
        return Err(blame(error.help("the moves are l, u, r and d, in either case"), bytes[at]));
    }
    let signs = runs::expand(&text, MOST_MOVES).map_err(|(error, at)| blame(error, bytes[at]))?;
    Ok(signs.into_iter().filter_map(|(sign, _)| direction(sign)).collect())
}

pub(super) fn direction(sign: char) -> Option<Direction> {
    "lurd".find(sign.to_ascii_lowercase()).map(|index| Direction::ALL[index])
}
