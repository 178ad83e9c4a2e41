//! A Kakuro's address. The inner squares come first, each wall with its two totals. Then come the totals
//! of the top row and the left column, only for the lines that start with a white cell.

use itertools::Itertools;

use super::codes::{Body, digit, value};
use crate::input::formats::clues::Flaw;

/// The totals down and across, where 0 is none. A white cell has neither.
type Square = Option<[i64; 2]>;

/// The letters that skip 1 to 16 white cells.
const SKIPS: &str = "klmnopqrstuvwxyz";

fn inner(count: usize, width: usize) -> impl Iterator<Item = usize> {
    (width..count).filter(move |at| at % width > 0)
}

/// The places of the outer walls that have a run, and which of their totals it is.
fn outer(squares: &[Square], width: usize) -> Vec<(usize, usize)> {
    let top = (1..width).filter(|at| squares[at + width].is_none()).map(|at| (at, 0));
    let left = (width..squares.len()).step_by(width).filter(|at| squares[at + 1].is_none());
    top.chain(left.map(|at| (at, 1))).collect()
}

fn total(body: &mut Body<'_>) -> Result<i64, Flaw> {
    match body.next()? {
        '-' => Ok(0),
        large @ 'A'..='Z' => Ok(value(large.to_ascii_lowercase(), 36)? + 10),
        small => value(small, 20),
    }
}

/// The grid is at least 2 by 2.
pub(super) fn read(body: &mut Body<'_>, height: usize, width: usize) -> Result<Vec<Square>, Flaw> {
    let mut squares = vec![Some([0, 0]); height * width];
    let mut places = inner(squares.len(), width);
    while let Some(at) = places.next() {
        if let Some(more) = body.0.chars().next().and_then(|sign| SKIPS.find(sign)) {
            body.next()?;
            [at].into_iter().chain(places.by_ref().take(more)).for_each(|at| squares[at] = None);
        } else if !body.skip(".") {
            squares[at] = Some([total(body)?, total(body)?]);
        }
    }
    for (at, part) in outer(&squares, width) {
        squares[at].get_or_insert_default()[part] = total(body)?;
    }
    Ok(squares)
}

pub(super) fn write(squares: &[Square], width: usize) -> Result<String, Flaw> {
    let is_open =
        |(at, square): (usize, &Square)| square.is_none() && (at < width || at % width == 0);
    if width < 2 || squares.len() < 2 * width || squares.iter().enumerate().any(is_open) {
        return Err("an address needs walls along the top and the left".to_owned());
    }
    let spelling = |total: i64| match total {
        1..20 => digit(total),
        20..46 => digit(total - 10).to_ascii_uppercase(),
        _ => '-',
    };
    let mut text = String::new();
    for (count, square) in inner(squares.len(), width).map(|at| squares[at]).dedup_with_count() {
        match square {
            None => text.extend(
                vec![(); count].chunks(SKIPS.len()).map(|run| &SKIPS[run.len() - 1..run.len()]),
            ),
            Some([0, 0]) => text += &".".repeat(count),
            Some(totals) => text += &String::from_iter(totals.map(spelling)).repeat(count),
        }
    }
    let totals =
        outer(squares, width).into_iter().map(|(at, part)| squares[at].unwrap_or_default()[part]);
    Ok(text + &totals.map(spelling).collect::<String>())
}
