//! A short cut for the grids that programs write, of which one batch may hold millions.
//!
//! It takes only what leaves nothing to decide: one rectangle of numbers, `.` and `#`, parted by
//! spaces, whose rows start together and are too long to be size headers. Anything else goes
//! through the stages, which would read these grids the same way.

use super::lines::limits::MOST_SQUARES;
use super::reading::Reading;
use crate::grid::{Adjacency, Grid, Square};
use crate::instance::{Entries, Input, Setting, Shape, Value};

pub(super) fn read(text: &str, reading: &Reading, settings: &[Setting]) -> Option<Grid<Value>> {
    let least = match &reading.layout.givens[..] {
        [Input { shape: Shape::Grid(Entries::Positive), .. }] => 1,
        [Input { shape: Shape::Grid(Entries::Int), .. }] => 0,
        _ => return None,
    };
    let is_hex = Setting::adjacency(settings) == Some(Adjacency::Hex);
    let is_special = reading.hole.is_some() || reading.blank.is_some() || reading.keeps_spots;
    if is_hex || is_special || reading.notation.is_some() || text.len() > MOST_SQUARES {
        return None;
    }
    let mut squares = Vec::with_capacity(text.len() / 2 + 1);
    let (mut width, mut latest_start, mut earliest_end) = (None, 0, usize::MAX);
    for row in text.trim_end_matches('\n').as_bytes().split(|&byte| byte == b'\n') {
        let start = row.iter().position(|&byte| byte != b' ')?;
        let end = start + row[start..].iter().take_while(|&&byte| byte != b' ').count();
        (latest_start, earliest_end) = (latest_start.max(start), earliest_end.min(end));
        let before = squares.len();
        for mark in row.split(|&byte| byte == b' ') {
            match mark {
                [] => {}
                b"." => squares.push(Square::Blank),
                b"#" => squares.push(Square::Hole),
                _ => {
                    squares.push(Square::Filled(Value::Int(number(mark).filter(|&n| n >= least)?)))
                }
            }
        }
        let length = squares.len() - before;
        if *width.get_or_insert(length) != length {
            return None;
        }
    }
    let width = width.filter(|&width| width > 2 && latest_start < earliest_end)?;
    (!squares.iter().all(Square::is_hole)).then(|| Grid::new(width, squares))
}

fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0_i64, |number, &digit| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })
}
