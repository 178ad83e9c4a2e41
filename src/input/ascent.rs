//! Game ids of Ascent, a Hidato from the unreleased part of Simon Tatham's puzzle collection.
//!
//! An id is `WIDTHxHEIGHT`, options, a colon, and the squares in reading order. A number is a clue,
//! `a` to `z` are runs of 1 to 26 blanks, `A` to `Z` are runs of holes, and `_` parts two clues.
//! The option `m` names the mode. Hexagonal modes are stored in axial columns.

use super::fields::content;
use super::lines::Line;
use super::{MOST_SQUARES, too_large};
use crate::error::Error;
use crate::grid::{Adjacency, Grid, Square};
use crate::record::Value;

pub(super) struct GameId<'a> {
    line: &'a Line,
    width: usize,
    height: usize,
    options: &'a str,
    squares: &'a str,
}

impl<'a> GameId<'a> {
    pub(super) fn find(line: &'a Line) -> Option<Self> {
        let (head, squares) = content(line).trim().split_once(':')?;
        let (width, rest) = head.split_once('x')?;
        let (height, options) = rest.split_at(digits(rest));
        let is_plain = |text: &str| text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let (width, height) = (width.parse().ok()?, height.parse().ok()?);
        let is_id = is_plain(options) && is_plain(squares) && !squares.is_empty();
        (is_id && width > 0 && height > 0).then_some(Self { line, width, height, options, squares })
    }

    /// The grid, and the adjacency if the id names one.
    pub(super) fn read(&self) -> Result<(Grid<Value>, Option<Adjacency>), Error> {
        self.decode().map_err(|error| self.line.blame(error))
    }

    fn decode(&self) -> Result<(Grid<Value>, Option<Adjacency>), Error> {
        let shear = (self.height - 1) / 2;
        let (adjacency, width) = match self.options.strip_prefix('m').map(|mode| mode.get(..1)) {
            None => (None, self.width),
            Some(Some("R")) => (Some(Adjacency::King), self.width),
            Some(Some("O")) => (Some(Adjacency::Rook), self.width),
            Some(Some("H")) => (Some(Adjacency::Hex), self.width),
            Some(Some("C")) => (Some(Adjacency::Hex), self.width.saturating_add(shear)),
            Some(Some("E")) => return Err(Error::new("Ascent's Edges mode is not supported")),
            Some(_) => return Err(Error::new("this Ascent game id has an unknown mode")),
        };
        let size = width.checked_mul(self.height).filter(|&size| size <= MOST_SQUARES);
        let size = size.ok_or_else(too_large)?;
        let (mut squares, mut rest) = (Vec::new(), self.squares);
        while let Some(sign) = rest.bytes().next().filter(|_| squares.len() <= size) {
            let (token, after) = rest.split_at(digits(rest).max(1));
            let run = |first: u8| squares.len() + usize::from(sign - first) + 1;
            match sign {
                b'a'..=b'z' => squares.resize(run(b'a'), Square::Blank),
                b'A'..=b'Z' => squares.resize(run(b'A'), Square::Hole),
                b'_' => {}
                _ => match token.parse() {
                    Ok(clue @ 1..) => squares.push(Square::Filled(Value::Int(clue))),
                    _ => return Err(Error::new(format!("`{token}` cannot be a clue"))),
                },
            }
            rest = after;
        }
        if squares.len() != size {
            let comparison = if squares.len() < size { "fewer" } else { "more" };
            return Err(Error::new(format!(
                "this Ascent game id describes {comparison} than the {size} squares of its size"
            )));
        }
        if squares.iter().all(Square::is_hole) {
            return Err(Error::new("this grid has only holes"));
        }
        Ok((Grid::new(width, squares), adjacency))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
