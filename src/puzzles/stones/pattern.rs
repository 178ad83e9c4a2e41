//! Words to faces, and faces to a board or a card.
//!
//! A word is a name, a run of digits and wildcards, or bits. Three bits in a row are never three
//! digits of a board, which has only one Sun/Moon tile. So a board's first word tells whether it
//! is in bits, and only then are its cards' words taken for bits.

use std::ops::Range;

use itertools::Itertools;

use super::board::{Board, CELLS, Card, Face, Miscount, NAMES, SIDE, census};
use crate::error::Error;
use crate::input::{Line, point};
use crate::words::{counted, quoted};

const WILDCARDS: [char; 5] = ['.', '?', '*', '_', '-'];

/// What stands before a word, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    /// `;` or `|`.
    Bar,
    /// `/`, or the start of a line.
    Row,
}

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub(super) gap: Gap,
    pub(super) line: &'a Line,
    pub(super) bytes: Range<usize>,
}

pub(super) fn words(line: &Line, data: Range<usize>) -> Vec<Word<'_>> {
    let gap_of = |sign: char| match sign {
        '/' => Some(Gap::Row),
        ';' | '|' => Some(Gap::Bar),
        _ => (sign.is_whitespace() || ",\"'[]()".contains(sign)).then_some(Gap::Space),
    };
    let (mut words, mut before) = (Vec::<Word<'_>>::new(), Some(Gap::Row));
    for (offset, sign) in line.text[data.clone()].char_indices() {
        let bytes = data.start + offset..data.start + offset + sign.len_utf8();
        match (gap_of(sign), before.take(), words.last_mut()) {
            (Some(gap), earlier, _) => before = earlier.max(Some(gap)),
            (None, None, Some(word)) => word.bytes.end = bytes.end,
            (None, gap, _) => words.push(Word { gap: gap.unwrap_or(Gap::Row), line, bytes }),
        }
    }
    words
}

impl Word<'_> {
    pub(super) fn text(&self) -> &str {
        &self.line.text[self.bytes.clone()]
    }

    pub(super) fn is_bits(&self) -> bool {
        self.text().len().is_multiple_of(3) && self.text().bytes().all(|bit| b"01".contains(&bit))
    }

    /// Its faces, with `None` for a wildcard.
    pub(super) fn marks(&self, in_bits: bool) -> Result<Vec<Option<Face>>, Error> {
        let text = self.text();
        if let Some(face) = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            return Ok(vec![Some(Face(face as u8))]);
        } else if in_bits && self.is_bits() {
            let face = |bits: &[u8]| Face(bits.iter().fold(0, |face, bit| face << 1 | bit & 1));
            return Ok(text.as_bytes().chunks(3).map(face).map(Some).collect());
        }
        let mark = |sign: char| match sign.to_digit(8) {
            Some(face) => Some(Some(Face(face as u8))),
            None => WILDCARDS.contains(&sign).then_some(None),
        };
        text.chars().map(mark).collect::<Option<_>>().ok_or_else(|| {
            let help = format!(
                "write {} or 0 to 7, and `.` for a wildcard; start a title with `title:`",
                NAMES.join(", ")
            );
            let error = Error::new(format!("{} is not a face", quoted(text)));
            blame(std::slice::from_ref(self), error.help(help).suggest(text, NAMES))
        })
    }
}

/// Points at as many of the words as stand on the first one's line. There is at least one.
pub(super) fn blame(words: &[Word<'_>], error: Error) -> Error {
    let first = &words[0];
    let last = words.iter().rfind(|word| word.line.number == first.line.number).unwrap_or(first);
    point(error, first.line.number, &first.line.text, first.bytes.start..last.bytes.end)
}

fn marks(words: &[Word<'_>], in_bits: bool) -> Result<Vec<Option<Face>>, Error> {
    words.iter().map(|word| word.marks(in_bits)).flatten_ok().collect()
}

fn rows<'a, 'b>(words: &'a [Word<'b>]) -> impl Iterator<Item = &'a [Word<'b>]> {
    words.chunk_by(|_, next| next.gap != Gap::Row)
}

/// How many of the words it takes to write nine faces, if they have so many.
pub(super) fn board_length(words: &[Word<'_>]) -> Option<usize> {
    let (in_bits, mut faces) = (words.first()?.is_bits(), 0);
    let completes = |word: &Word<'_>| {
        faces += word.marks(in_bits).map_or(1, |marks| marks.len());
        faces >= CELLS
    };
    words.iter().position(completes).map(|last| last + 1)
}

pub(super) fn board(words: &[Word<'_>]) -> Result<Board, Error> {
    let (in_bits, mut faces) = (words[0].is_bits(), Vec::new());
    for row in rows(words) {
        let marks = marks(row, in_bits)?;
        let refuse = |cause: String| {
            let help = "for one more card on the last board, start its line with `card:`";
            Err(blame(row, Error::new(cause).help(help)))
        };
        if in_bits && let Some(odd) = row.iter().position(|word| !word.is_bits()) {
            let error = Error::new("a board in bits has three for each face, 27 in all");
            return Err(blame(&row[odd..=odd], error));
        } else if marks.contains(&None) {
            return refuse("a board has no wildcards".to_owned());
        } else if row.len() == words.len() && marks.len() != CELLS {
            return refuse(format!("a board has {CELLS} tiles, but this has {}", marks.len()));
        } else if row.len() < words.len() && marks.len() != SIDE {
            let cause = format!("a board's row has {SIDE} tiles, but this has {}", marks.len());
            return Err(blame(row, Error::new(cause)));
        }
        faces.extend(marks.into_iter().flatten());
    }
    let cause = match census(faces.iter().copied(), |count, stock| count != stock) {
        None => return Ok(Board::new(faces)),
        Some(_) if faces.len() != CELLS => {
            format!("a board has {SIDE} rows, but this has {}", faces.len() / SIDE)
        }
        Some(Miscount { name, count, stock }) => {
            format!("a board has {}, but this has {count}", counted(stock, &format!("{name} tile")))
        }
    };
    Err(blame(words, Error::new(cause)))
}

pub(super) fn card(words: &[Word<'_>], in_bits: bool) -> Result<Card, Error> {
    let rows: Vec<_> = rows(words).map(|row| marks(row, in_bits)).try_collect()?;
    let cause = match rows.iter().map(Vec::len).all_equal_value() {
        Ok(width) if width.max(rows.len()) <= SIDE => {
            return Ok(Card { width, marks: rows.concat() });
        }
        Ok(width) => format!("a card is at most {SIDE}x{SIDE}, but this is {}x{width}", rows.len()),
        Err(_) => {
            let lengths = rows.iter().map(Vec::len).format(", ");
            format!("a card is a rectangle, but these rows have {lengths} faces")
        }
    };
    let help = "write `.` for a wildcard, `/` between rows, and `;` between cards";
    Err(blame(words, Error::new(cause).help(help)))
}
