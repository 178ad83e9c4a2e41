//! Game ids of Ascent, a Hidato from the unreleased part of Simon Tatham's puzzle collection.
//!
//! An id is `WIDTHxHEIGHT`, options, a colon, and the squares in reading order. A number is a clue,
//! `a` to `z` are runs of 1 to 26 blanks, `A` to `Z` are runs of holes, and `_` parts two clues.
//! The option `m` names the mode. Hexagonal modes are stored in axial columns.

use super::{Format, OneLine};
use crate::error::Error;
use crate::grid::{Adjacency, Grid, Square};
use crate::input::lines::Line;
use crate::input::lines::limits::{MOST_SQUARES, too_large};
use crate::input::lines::punctuation::bare;
use crate::instance::{Entries, Value};
use crate::words::quoted;

pub(super) const FORMAT: Format = Format::Grid(OneLine {
    recognises: |line| GameId::find(line).is_some(),
    read: |line, entries| {
        GameId::find(line).filter(|_| *entries == Entries::Positive).map(|id| id.read())
    },
});

struct GameId<'a> {
    line: &'a Line,
    width: usize,
    height: usize,
    options: &'a str,
    /// With the colon before them.
    squares: &'a str,
}

impl<'a> GameId<'a> {
    fn find(line: &'a Line) -> Option<Self> {
        let text = bare(line.content());
        let (head, squares) = text.split_at(text.find([':', '#'])?);
        let (width, rest) = head.split_once('x')?;
        let (height, options) = rest.split_at(digits(rest));
        let (width, height) = (width.parse().ok()?, height.parse().ok()?);
        let is_id = options.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (squares.starts_with(':') || !options.is_empty())
            && squares.len() > 1
            && !squares.contains(char::is_whitespace);
        (is_id && width > 0 && height > 0).then_some(Self { line, width, height, options, squares })
    }

    /// The grid, and the adjacency if the id names one.
    fn read(&self) -> Result<(Grid<Value>, Option<Adjacency>), Error> {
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
        let Some(text) = self.squares.strip_prefix(':') else {
            return Err(Error::new("this is a random seed of Ascent, and holds no puzzle")
                .help("copy the game id, which has a `:` in it"));
        };
        let squares = squares(text, size)?;
        if squares.len() != size {
            let comparison = if squares.len() < size { "fewer" } else { "more" };
            return Err(Error::new(format!(
                "this Ascent game id describes {comparison} than the {size} squares of its size"
            )));
        }
        Ok((Grid::new(width, squares), adjacency))
    }
}

/// Stops soon after there are `most` of them.
fn squares(mut text: &str, most: usize) -> Result<Vec<Square<Value>>, Error> {
    let mut squares = Vec::new();
    while let Some(sign) = text.chars().next().filter(|_| squares.len() <= most) {
        let (token, rest) = text.split_at(digits(text).max(sign.len_utf8()));
        let run = |first: char| squares.len() + (sign as usize - first as usize) + 1;
        match (sign, token.parse()) {
            ('a'..='z', _) => squares.resize(run('a'), Square::Blank),
            ('A'..='Z', _) => squares.resize(run('A'), Square::Hole),
            ('_', _) => {}
            (_, Ok(clue @ 1..)) => squares.push(Square::Filled(Value::Int(clue))),
            _ => return Err(Error::new(format!("{} cannot be a clue", quoted(token)))),
        }
        text = rest;
    }
    Ok(squares)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
