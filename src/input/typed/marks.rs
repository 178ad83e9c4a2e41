//! What one cell says: a value, a blank or a hole.

use std::sync::LazyLock;

use itertools::Itertools;

use super::entry;
use super::fields::Field;
use crate::error::{Error, exceeded};
use crate::grid::{Grid, Square};
use crate::input::lines::limits::LONGEST_WORD;
use crate::input::lines::punctuation::separates;
use crate::instance::{Entries, Scope, Value, fraction};
use crate::words::{quoted, shortened};

/// The digits and the letters. No longer row can be typed one character a cell.
pub(super) const LONGEST_RUN: usize = 36;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Value(Value),
    Blank(Blank),
    Hole,
    /// Nothing is typed here: the row starts later, or ends sooner.
    Outside,
    /// Nothing is typed here, though there are cells to the left and the right.
    Gap,
}

impl Mark {
    /// Where nothing is in doubt.
    pub(crate) fn into_square(self) -> Square<Value> {
        match self {
            Self::Value(value) => Square::Filled(value),
            Self::Blank(_) => Square::Blank,
            Self::Hole | Self::Outside | Self::Gap => Square::Hole,
        }
    }

    pub(crate) fn clue(&self) -> Option<i64> {
        match self {
            Self::Value(Value::Int(clue)) => Some(*clue),
            _ => None,
        }
    }

    /// Whether it is a blank that somebody took the trouble to type.
    pub(crate) fn is_written_blank(&self) -> bool {
        matches!(self, Self::Blank(blank) if *blank != Blank::Empty)
    }
}

/// The ways to write a blank. They are told apart because one of them may mean a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blank {
    Dot,
    Dash,
    Underscore,
    Question,
    Zero,
    /// An empty field, or a program's word for one.
    Empty,
}

impl Blank {
    pub(crate) const ALL: [Self; 6] =
        [Self::Dot, Self::Dash, Self::Underscore, Self::Question, Self::Zero, Self::Empty];

    /// As `--hole` takes it.
    pub(crate) fn sign(self) -> &'static str {
        [".", "-", "_", "?", "0", "''"][self as usize]
    }
}

/// Reads the marks of one kind of grid.
#[derive(Clone, Copy)]
pub(crate) struct Legend<'a> {
    pub(crate) entries: &'a Entries,
    /// The marks that the user has declared to be a hole and a blank.
    pub(crate) hole: Option<&'a str>,
    pub(crate) blank: Option<&'a str>,
    /// Without holes, `x` and `*` are blanks.
    pub(crate) has_holes: bool,
    pub(crate) is_square: bool,
    /// `A` is 10, and so on.
    pub(crate) has_letters: bool,
    /// A cell holds the numbers of two `given`s, like `17\24`.
    pub(crate) is_pair: bool,
}

impl<'a> Legend<'a> {
    /// For a plain grid.
    pub(crate) fn of(entries: &'a Entries) -> Self {
        let (hole, blank, has_holes) = (None, None, true);
        Self {
            entries,
            hole,
            blank,
            has_holes,
            is_square: false,
            has_letters: false,
            is_pair: false,
        }
    }

    /// For a square with a side of more than 9.
    pub(super) fn with_letters(self) -> Self {
        Self { has_letters: self.is_square && self.entries.are_numbers(), ..self }
    }

    pub(crate) fn read(self, text: &str) -> Option<Mark> {
        let mark = self.standard(text);
        let is_named = |named: &str| {
            text == named || matches!(mark, Some(Mark::Blank(_))) && mark == self.standard(named)
        };
        let is_blank =
            |blank: &str| text == blank || number(blank).is_some_and(|it| number(text) == Some(it));
        match mark {
            _ if self.hole.is_some_and(is_named) => self.has_holes.then_some(Mark::Hole),
            Some(Mark::Blank(_)) => mark,
            _ if self.blank.is_some_and(is_blank) => Some(Mark::Blank(Blank::Dot)),
            Some(Mark::Hole) if !self.has_holes => {
                text.starts_with(['x', 'X', '*']).then_some(Mark::Blank(Blank::Dot))
            }
            Some(Mark::Value(Value::Int(_))) if self.is_pair => None,
            None if self.is_pair => self.pair(text),
            None if self.has_letters => letter(text).map(|number| Mark::Value(Value::Int(number))),
            mark => mark,
        }
    }

    /// As [`read`](Self::read), with the error for a mark that it does not know.
    pub(crate) fn mark(self, field: Field<'_>) -> Result<Mark, Error> {
        match self.read(field.text()) {
            None => Err(field.blame(self.refuse(field.text()))),
            Some(Mark::Value(Value::Word(word))) if word.chars().count() > LONGEST_WORD => {
                Err(field.blame(exceeded("this word", LONGEST_WORD, "characters")))
            }
            Some(mark) => Ok(mark),
        }
    }

    /// Whether it knows the mark, and no fixed bound rules it out.
    pub(super) fn allows(self, text: &str) -> bool {
        let range = match self.entries.innermost() {
            Entries::Range(range) => range.within(Scope::default()),
            _ => None,
        };
        let is_within = |clue| clue == 0 || range.is_none_or(|range| range.contains(&clue));
        self.read(text).is_some_and(|mark| mark.clue().is_none_or(is_within))
    }

    /// Whether one character is enough for any entry of a 9x9.
    pub(super) fn is_terse(self) -> bool {
        static NINE: LazyLock<Grid<Value>> =
            LazyLock::new(|| Grid::new(9, vec![Square::Blank; 81]));
        let scope = Scope { board: Some(&NINE), ..Scope::default() };
        match self.entries {
            Entries::Range(range) => {
                range.within(scope).is_none_or(|it| *it.end() < LONGEST_RUN as i64)
            }
            Entries::OneOf(words) => words.iter().all(|word| word.chars().count() == 1),
            entries => *entries == Entries::Arrow,
        }
    }

    /// Whether a word that the model lists could be taken for a delimiter, or for part of a rule.
    pub(super) fn lists_signs(self) -> bool {
        self.entries.words().any(|word| word.contains(|c| separates(c) || "-+=:".contains(c)))
    }

    /// A side with no number is 0.
    fn pair(self, text: &str) -> Option<Mark> {
        let side =
            |text: &str| number(text.trim()).or(sign(text.trim()).map(|_| 0)).map(Value::Int);
        let (first, second) = text.split_once('\\')?;
        entry::joined([Some(side(first)?), Some(side(second)?)]).map(Mark::Value)
    }

    fn standard(self, text: &str) -> Option<Mark> {
        let word = |word: &str| Some(Mark::Value(Value::word(word)));
        let declared = || entry::read(self.entries, text).map(Mark::Value);
        match self.entries.innermost() {
            Entries::Char => word(text),
            Entries::Word if text.contains(separates) || text.starts_with("//") => None,
            Entries::Word => word_sign(text).or_else(|| word(text)),
            Entries::OneOf(_) => declared().or_else(|| word_sign(text)),
            Entries::Parts(_) | Entries::Arrow | Entries::Cell | Entries::Real => {
                declared().or_else(|| sign(text))
            }
            entries => match (entries, number(text)) {
                (_, None) => sign(text),
                (Entries::Positive, Some(0)) => Some(Mark::Blank(Blank::Zero)),
                (Entries::Positive, Some(-1)) => Some(Mark::Hole),
                (Entries::Positive, Some(..0)) | (Entries::Digit, Some(..0 | 10..)) => None,
                (_, Some(number)) => Some(Mark::Value(Value::Int(number))),
            },
        }
    }

    /// The number that `text` stands for, if it is one.
    pub(crate) fn clue(self, text: &str) -> Option<i64> {
        self.read(text)?.clue()
    }

    /// The error for a mark that [`read`](Self::read) does not know.
    pub(crate) fn refuse(self, text: &str) -> Error {
        let shown = quoted(text);
        let help = format!("if it stands for a blank, add --blank {}", shortened(text));
        if self.is_pair && number(text).is_some() {
            return Error::new(format!("{shown} stands alone, among clues like `17\\24`"))
                .help(help);
        } else if !self.has_holes && (Self { has_holes: true, ..self }).read(text).is_some() {
            let help = "write `.` for a blank, or name a blank with --blank";
            return Error::new(format!("{shown} is a hole, but there can be none here")).help(help);
        }
        let expected = match self.entries.innermost() {
            Entries::Parts(parts) if parts.is_empty() => {
                return Error::new(format!(
                    "{shown} is in the grid, but this model has only a margin"
                ));
            }
            Entries::Parts(_) | Entries::Arrow | Entries::Cell => entry::described(self.entries),
            Entries::OneOf(words) => words.iter().map(|word| format!("`{word}`")).join(", "),
            Entries::Word => "one word".to_owned(),
            Entries::Digit => "a digit".to_owned(),
            Entries::Real if text.parse::<f64>().is_ok_and(f64::is_finite) => {
                return too_fine(text);
            }
            Entries::Positive if number(text).is_some() => "a positive number".to_owned(),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Error::new(format!("{shown} is too large a number"));
            }
            _ => "a number".to_owned(),
        };
        let help = match lookalike(text) {
            Some(meant @ 1..) => format!("did you mean {meant}?"),
            _ if text.chars().filter(|c| c.is_alphabetic()).count() > 2 => {
                "start a title with `title:`, and a comment with `//`".to_owned()
            }
            _ if !self.has_holes => {
                "write `.` for a blank, or name a blank with --blank".to_owned()
            }
            _ => "write `.` for a blank and `#` for a hole, or name a hole with --hole".to_owned(),
        };
        let others = if self.has_holes { ", a blank or a hole" } else { " or a blank" };
        Error::new(format!("{shown} is not {expected}{others}")).help(help)
    }
}

/// The error for a number that no fraction of the language can hold.
pub(crate) fn too_fine(text: &str) -> Error {
    let cause = format!("{} overflows a fraction of {} bits", quoted(text), fraction::MOST_BITS);
    Error::new(cause).help("round it, or choose another unit")
}

/// The number that was meant, if letters stand for the digits that they look like.
pub(crate) fn lookalike(text: &str) -> Option<i64> {
    if text.contains(|sign: char| sign.is_alphabetic() && !"lIOo".contains(sign)) {
        return None;
    }
    let digits = text.replace(['l', 'I'], "1").replace(['O', 'o'], "0");
    number(&digits).filter(|_| digits != text)
}

/// `A` is 10.
fn letter(text: &str) -> Option<i64> {
    text.chars().exactly_one().ok()?.to_digit(LONGEST_RUN as u32).map(i64::from)
}

/// A whole number, also as spreadsheets and data frames write one: `07`, `7.0`, `7E+00`, `'7`, `−7`.
pub(crate) fn number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if !text.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let has_exponent =
        text.rsplit_once(['e', 'E']).is_some_and(|(_, it)| it.starts_with(['+', '-']));
    let whole = match text.split_once('.') {
        _ if has_exponent => return fraction::parse(text)?.to_string().parse().ok(),
        // With three zeros, the point may part thousands.
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|it| it == b'0') => whole,
        _ => text,
    };
    whole.trim_start_matches('\'').replace('−', "-").parse().ok()
}

/// A blank or a hole. Its sign may be repeated, to keep columns aligned.
fn sign(text: &str) -> Option<Mark> {
    let kind = |c: char| match c {
        '.' | '·' | '…' => Some(Mark::Blank(Blank::Dot)),
        '-' | '–' | '—' | '−' => Some(Mark::Blank(Blank::Dash)),
        '_' => Some(Mark::Blank(Blank::Underscore)),
        '?' => Some(Mark::Blank(Blank::Question)),
        '#' | 'x' | 'X' | '*' | '█' | '■' => Some(Mark::Hole),
        _ => None,
    };
    let mut signs = text.chars();
    match signs.next() {
        Some(first) if signs.all(|c| c == first) => kind(first),
        _ if matches!(text, "" | "None" | "null" | "NULL" | "nan" | "NaN" | "NA") => {
            Some(Mark::Blank(Blank::Empty))
        }
        _ => None,
    }
}

/// Among words, fewer signs are special.
fn word_sign(text: &str) -> Option<Mark> {
    (text.is_empty() || text.starts_with(['.', '-', '#'])).then(|| sign(text)).flatten()
}
