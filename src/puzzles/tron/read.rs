//! The contest's notation: a line `W H`, then H rows of `#`, space, `1` and `2`.
//!
//! A space is a cell, so nothing is trimmed or padded to make a row fit. `.` is an open cell too.

use super::position::{LONGEST_SIDE, Position};
use crate::error::Error;
use crate::grid::{Cell, Grid, Square};
use crate::input::{Line, Lines, Notation, Written};
use crate::instance::{Given, Id, Instance, Value};
use crate::words::counted;

pub(super) const NOTATION: Notation =
    Notation { read, write: |givens| Position::of_givens(givens).to_string() };

impl Position {
    pub(crate) fn of(instance: &Instance) -> Self {
        Self::of_givens(instance.givens())
    }

    fn of_givens(givens: &[Given]) -> Self {
        let [Given::Grid(grid)] = givens else { unreachable!("the model has one grid") };
        let head = |number| grid.filled().find(|(_, value)| value.int() == number);
        Self {
            width: grid.width(),
            open: grid.squares().iter().map(|square| *square == Square::Blank).collect(),
            heads: [1, 2].map(|number| head(number).expect("the reader found both players").0),
        }
    }

    fn givens(&self) -> Vec<Given> {
        let square = |cell| match self.heads.iter().position(|&head| head == cell) {
            Some(player) => Square::Filled(Value::Int(player as i64 + 1)),
            None if self.is_open(cell) => Square::Blank,
            None => Square::Hole,
        };
        vec![Given::Grid(Grid::new(self.width, self.cells().map(square).collect()))]
    }
}

/// In a file a map may have a title, and a mistake spoils only its own map.
fn read(lines: &mut Lines) -> Vec<Written> {
    let mut title = None;
    while skip_to_map(lines) && title.is_none() && starts_with_title(lines) {
        title = lines.pop().map(|line| Id::titled(name(&line)));
    }
    if title.is_none() && lines.peek(0).is_none() {
        return Vec::new();
    }
    let position = next_map(lines).and_then(|position| match lines.peek(0) {
        Some(line) if is_row(line) => {
            let rows = counted(position.height(), "row");
            Err(line.blame(Error::new(format!("the map goes on after its {rows}"))))
        }
        _ => Ok(position),
    });
    if position.is_err() {
        while lines.peek(0).is_some_and(|line| size(line).is_none()) && !starts_with_title(lines) {
            lines.advance(1);
        }
    }
    vec![Written::new(title, position.map(|position| position.givens()))]
}

/// Waits for a line that says something. False at the end of the input.
pub(crate) fn skip_to_map(lines: &mut Lines) -> bool {
    while lines.peek(0).is_some_and(Line::is_idle) {
        lines.advance(1);
    }
    lines.peek(0).is_some()
}

/// Words that the size of a map follows.
fn starts_with_title(lines: &mut Lines) -> bool {
    let is_words = |line: &Line| line.text.contains(char::is_alphabetic) && !line.is_idle();
    lines.peek(0).is_some_and(is_words)
        && (1..)
            .find(|&ahead| !lines.peek(ahead).is_some_and(Line::is_idle))
            .is_some_and(|ahead| lines.peek(ahead).and_then(size).is_some())
}

fn name(line: &Line) -> String {
    match line.text.split_once(':') {
        Some((word, name)) if word.trim().eq_ignore_ascii_case("title") => name,
        _ => &line.text,
    }
    .trim()
    .to_owned()
}

fn size(line: &Line) -> Option<[usize; 2]> {
    let mut numbers = line.text.split_whitespace().map(str::parse);
    let size = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    numbers.next().is_none().then_some(size)
}

fn is_row(line: &Line) -> bool {
    !line.is_blank() && size(line).is_none() && line.text.trim_end().chars().all(is_mark)
}

fn is_mark(mark: char) -> bool {
    matches!(mark, '#' | '1' | '2') || is_open(mark)
}

fn is_open(mark: char) -> bool {
    matches!(mark, ' ' | '.' | '\u{a0}')
}

/// Takes one map and looks no further, for the referee sends no more until it has our move.
pub(crate) fn next_map(lines: &mut Lines) -> Result<Position, Error> {
    lines.begin_puzzle();
    let header = lines.pop().ok_or_else(|| Error::new("there is no map"))?;
    let Some([width, height]) = size(&header) else {
        let error = Error::new("a map starts with its width and height, like `15 15`");
        return Err(header.blame(error));
    };
    if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        let cause = format!("a map's width and height must be from 1 to {LONGEST_SIDE}");
        return Err(header.blame(Error::new(cause)));
    }
    let mut rows = Rows { width, open: Vec::new(), heads: [None; 2] };
    for count in 0..height {
        let too_few = || {
            let cause = format!("this map has {}, not {height}", counted(count, "row"));
            header.blame(Error::new(cause))
        };
        let line = lines.peek(0).ok_or_else(too_few)?;
        if let Err(error) = rows.add(line) {
            return Err(if size(line).is_some() { too_few() } else { error });
        }
        lines.advance(1);
    }
    let head = |player: usize| {
        let missing = || header.blame(Error::new(format!("this map has no `{}`", player + 1)));
        rows.heads[player].ok_or_else(missing)
    };
    Ok(Position { width, heads: [head(0)?, head(1)?], open: rows.open })
}

/// The rows read so far.
struct Rows {
    width: usize,
    open: Vec<bool>,
    heads: [Option<Cell>; 2],
}

impl Rows {
    fn add(&mut self, line: &Line) -> Result<(), Error> {
        let (row, width) = (self.open.len() / self.width + 1, self.width);
        let written = line.text.trim_end().chars().count();
        let marks = || line.text.char_indices().take(written.max(width));
        for (column, (at, mark)) in marks().enumerate() {
            let blame = |error| line.blame_bytes(error, at..at + mark.len_utf8());
            if !is_mark(mark) {
                let cause = format!("`{}` is not a wall, a cell or a player", mark.escape_debug());
                return Err(blame(
                    Error::new(cause).help("a map has `#`, space or `.`, `1` and `2`"),
                ));
            }
            let cell = Cell::new(row as i64, column as i64 + 1);
            if let Some(player) = ['1', '2'].iter().position(|&head| head == mark)
                && self.heads[player].replace(cell).is_some()
            {
                return Err(blame(Error::new(format!("this map has a `{mark}` already"))));
            }
            self.open.push(is_open(mark));
        }
        let length = marks().count();
        if length == width {
            return Ok(());
        }
        let cause =
            format!("this row has {}, but the map is {width} wide", counted(length, "cell"));
        let help = match length < width {
            true => "the width comes first; if an editor trims spaces, write `.` for them",
            false => "the width comes first, and each character is one cell",
        };
        Err(line.blame(Error::new(cause).help(help)))
    }
}
