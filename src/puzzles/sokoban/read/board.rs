//! Rows of signs to a checked level. Each sign keeps its place in the file, for the errors.

use itertools::Itertools;

use super::super::level::{Flaw, Level, MOST_SQUARES};
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::instance::{Given, Value};
use crate::words::printable;

const SIGNS: &str = "# @+$*.";

/// The most signs in the rows of one level, with the spaces at their ends.
pub(super) const MOST_SIGNS: usize = 4 * MOST_SQUARES;

/// The usual sign for one that a file may hold.
pub(super) fn usual(sign: char) -> Option<u8> {
    Some(match sign {
        '-' | '_' | '\u{a0}' => b' ',
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        '#' | ' ' | '@' | '+' | '$' | '*' | '.' => sign as u8,
        _ => return None,
    })
}

/// `P` is a place in a file.
pub(super) struct Board<P> {
    /// Where the level starts. A mistake that has no square of its own is shown there.
    start: P,
    rows: Vec<Vec<(u8, P)>>,
    width: usize,
    /// How many signs it has been offered, and one for each row.
    offered: usize,
    mistake: Option<(Error, P)>,
}

impl<P: Copy> Board<P> {
    pub(super) fn new(start: P) -> Self {
        Self { start, rows: Vec::new(), width: 0, offered: 0, mistake: None }
    }

    /// Only the first mistake is reported.
    pub(super) fn fail(&mut self, error: Error, place: P) {
        self.mistake.get_or_insert((error, place));
    }

    pub(super) fn has_failed(&self) -> bool {
        self.mistake.is_some()
    }

    pub(super) fn squares(&self) -> usize {
        self.width * self.rows.len()
    }

    pub(super) fn add_row(&mut self, signs: &[(char, P)]) {
        let is_space = |sign: char| sign.is_whitespace() || usual(sign) == Some(b' ');
        let length =
            signs.iter().rposition(|&(sign, _)| !is_space(sign)).map_or(0, |last| last + 1);
        self.offered += signs.len() + 1;
        if self.offered > MOST_SIGNS {
            self.fail(explain(Flaw::too_large()), self.start);
        }
        if self.has_failed() || length == 0 && self.rows.is_empty() {
            return;
        }
        self.width = self.width.max(length);
        if self.width * (self.rows.len() + 1) > MOST_SQUARES {
            return self.fail(explain(Flaw::too_large()), self.start);
        }
        let read = |&(sign, place): &(char, P)| Ok((usual(sign).ok_or((sign, place))?, place));
        match signs[..length].iter().map(read).try_collect() {
            Ok(row) => self.rows.push(row),
            Err((sign, place)) => self.fail(foreign(sign), place),
        }
    }

    pub(super) fn finish(mut self) -> Result<Vec<Given>, (Error, P)> {
        self.mistake.take().map_or(Ok(()), Err)?;
        while self.rows.pop_if(|row| row.is_empty()).is_some() {}
        let padded = |row: &Vec<(u8, P)>| {
            row.iter().map(|&(sign, _)| sign).pad_using(self.width, |_| b' ').collect_vec()
        };
        let signs = self.rows.iter().flat_map(padded).collect_vec();
        if let Err(flaw) = Level::new(self.width, signs.clone()) {
            let place = flaw.at.and_then(|cell| {
                let row = &self.rows[cell.row as usize - 1];
                row.get(cell.column as usize - 1).or(row.last()).map(|&(_, place)| place)
            });
            return Err((explain(flaw), place.unwrap_or(self.start)));
        }
        let words = (0..SIGNS.len()).map(|at| Value::word(&SIGNS[at..=at])).collect_vec();
        let word = |sign: u8| &words[SIGNS.find(char::from(sign)).expect("the sign is usual")];
        let squares = signs.into_iter().map(|sign| Square::Filled(word(sign).clone())).collect();
        Ok(vec![Given::Grid(Grid::new(self.width, squares))])
    }
}

fn foreign(sign: char) -> Error {
    match sign {
        '\t' => Error::new("a tab does not say how many squares it is").help("use spaces"),
        _ => Error::new(format!("`{}` is not a Sokoban sign", printable(&sign.to_string())))
            .help("`#` wall, `@` player, `$` box, `.` goal, `*` box on goal, `+` player on goal"),
    }
}

fn explain(flaw: Flaw) -> Error {
    Error::new(flaw.cause).help(flaw.help)
}
