//! What one cell says: a value, a blank or a hole.

use itertools::Itertools;

use crate::error::Error;
use crate::input::lines::punctuation::separates;
use crate::instance::{Entries, Value};
use crate::words::quoted;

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
    /// The mark that the user has declared to be a hole.
    pub(crate) hole: Option<&'a str>,
}

impl Legend<'_> {
    pub(crate) fn read(self, text: &str) -> Option<Mark> {
        let mark = self.standard(text);
        let Some(hole) = self.hole else { return mark };
        let same_blank = matches!(mark, Some(Mark::Blank(_))) && mark == self.standard(hole);
        if same_blank || text == hole { Some(Mark::Hole) } else { mark }
    }

    fn standard(self, text: &str) -> Option<Mark> {
        let word = |word: &str| Some(Mark::Value(Value::word(word)));
        match self.entries {
            Entries::Char => word(text),
            Entries::Word if text.contains(separates) || text.starts_with("//") => None,
            Entries::Word => word_sign(text).or_else(|| word(text)),
            Entries::OneOf(words) => match words.iter().find(|word| same_word(word, text)) {
                Some(known) => word(known),
                None => word_sign(text),
            },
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
        let expected = match self.entries {
            Entries::OneOf(words) => words.iter().map(|word| format!("`{word}`")).join(", "),
            Entries::Word => "one word".to_owned(),
            Entries::Digit => "a digit".to_owned(),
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
            _ => "write `.` for a blank and `#` for a hole, or name a hole with --hole".to_owned(),
        };
        Error::new(format!("{shown} is not {expected}, a blank or a hole")).help(help)
    }
}

/// The number that was meant, if letters stand for the digits that they look like.
pub(crate) fn lookalike(text: &str) -> Option<i64> {
    if text.contains(|sign: char| sign.is_alphabetic() && !"lIOo".contains(sign)) {
        return None;
    }
    let digits = text.replace(['l', 'I'], "1").replace(['O', 'o'], "0");
    number(&digits).filter(|_| digits != text)
}

fn same_word(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A whole number, also as spreadsheets and data frames write one: `07`, `7.0`, `'7`, `−7`.
pub(crate) fn number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if !text.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let whole = match text.split_once('.') {
        Some((whole, "0" | "00")) => whole,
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
