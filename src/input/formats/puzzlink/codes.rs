//! The ways in which an address packs a row of small numbers into letters and digits.

use itertools::Itertools;

use crate::input::formats::clues::Flaw;

/// A number, or nothing.
pub(super) type Entry = Option<i64>;

/// A clue whose number is not told, which is printed as `?` or as an empty circle or wall.
pub(super) const UNTOLD: i64 = -2;

/// An arrow's number is kept in one entry with its direction, as `direction * PER_DIRECTION + number`.
pub(super) const PER_DIRECTION: i64 = 256;

#[derive(Clone, Copy)]
pub(super) enum Code {
    /// Hexadecimal, after `-` or `+` if it has two or three digits. `g` to `z` skip 1 to 20 entries.
    Hex,
    /// 0 to 4, with 5 added for each of up to two entries that are skipped after it.
    Small,
    /// One digit of this base for every entry, or `-` and two.
    Digits(u32),
    /// Several entries in each character, as the digits of a number: how many, and their base. 0 is nothing.
    Packed(u32, u32),
    /// The gaps between the entries that are 1.
    Gaps,
    /// 1 or 2, with twice the count of entries that are skipped after it.
    Dots,
    /// A direction and a number. `a` to `z` skip 1 to 26 entries.
    Arrows,
}

/// The text that is still to be read.
pub(super) struct Body<'a>(pub(super) &'a str);

impl Body<'_> {
    pub(super) fn next(&mut self) -> Result<char, Flaw> {
        let sign = self.0.chars().next().ok_or("it ends before its grid is full")?;
        self.0 = &self.0[sign.len_utf8()..];
        Ok(sign)
    }

    pub(super) fn skip(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).inspect(|rest| self.0 = rest).is_some()
    }

    pub(super) fn number(&mut self, digits: usize, base: u32) -> Result<i64, Flaw> {
        (0..digits)
            .try_fold(0, |number, _| Ok(number * i64::from(base) + value(self.next()?, base)?))
    }

    /// A decimal number, and the `/` after it.
    pub(super) fn field(&mut self) -> Result<usize, Flaw> {
        let (digits, rest) = self.0.split_once('/').unwrap_or((self.0, ""));
        let number = digits.parse().map_err(|_| "a number is missing here")?;
        self.0 = rest;
        Ok(number)
    }
}

pub(super) fn value(sign: char, base: u32) -> Result<i64, Flaw> {
    let digit = sign.to_digit(base).filter(|_| !sign.is_ascii_uppercase());
    digit.map(i64::from).ok_or_else(|| format!("`{sign}` has no meaning there"))
}

pub(super) fn digit(value: i64) -> char {
    char::from_digit(value as u32, 36).expect("it is below 36")
}

impl Code {
    pub(super) fn read(self, body: &mut Body<'_>, count: usize) -> Result<Vec<Entry>, Flaw> {
        let mut entries = Vec::with_capacity(count);
        while entries.len() < count {
            let (entry, skipped) = match self {
                Self::Packed(length, base) => {
                    let packed = body.number(1, base.pow(length))?;
                    let digits = (0..length)
                        .rev()
                        .map(|at| packed / i64::from(base.pow(at)) % i64::from(base));
                    entries.extend(digits.map(|digit| Some(digit).filter(|&digit| digit > 0)));
                    continue;
                }
                _ => self.next(body)?,
            };
            if entry.is_none() && entries.len() + skipped >= count {
                return Err("it skips more squares than its grid has".to_owned());
            }
            entries.push(entry);
            entries.resize(entries.len() + skipped, None);
        }
        entries.truncate(count);
        Ok(entries)
    }

    /// An entry, and how many are skipped after it.
    fn next(self, body: &mut Body<'_>) -> Result<(Entry, usize), Flaw> {
        let sign = body.next()?;
        let after = |first: char| sign as usize - first as usize;
        Ok(match (self, sign) {
            (Self::Hex | Self::Small, '.') | (Self::Digits(_), '%' | '@') => (Some(UNTOLD), 0),
            (Self::Hex | Self::Small | Self::Dots, 'g'..='z') => (None, after('g')),
            (Self::Hex, '-') => (Some(body.number(2, 16)?), 0),
            (Self::Hex, '+') => (Some(body.number(3, 16)?), 0),
            (Self::Hex, _) => (Some(value(sign, 16)?), 0),
            (Self::Small, _) => value(sign, 15).map(|both| (Some(both % 5), both as usize / 5))?,
            (Self::Digits(base), '-') => (Some(body.number(2, base)?), 0),
            (Self::Digits(base), _) => (Some(value(sign, base)?), 0),
            (Self::Gaps, 'i'..='z') => (None, after('i')),
            (Self::Gaps, _) => (Some(1), value(sign, 18)? as usize),
            (Self::Dots, _) => {
                value(sign, 16).map(|both| (Some(both % 2 + 1), both as usize / 2))?
            }
            (Self::Arrows, 'a'..='z') => (None, after('a')),
            (Self::Arrows, '+') => (Some(UNTOLD), 0),
            (Self::Arrows, '0'..='4') if body.skip(".") => (Some(UNTOLD), 0),
            (Self::Arrows, _) => {
                let way = value(sign, 10)?;
                (Some(way % 5 * PER_DIRECTION + body.number(1 + way as usize / 5, 16)?), 0)
            }
            (Self::Packed(..), _) => unreachable!("it has several entries in a character"),
        })
    }

    pub(super) fn write(self, entries: &[Entry]) -> Result<String, Flaw> {
        if let Self::Packed(length, base) = self {
            let pack = |chunk: &[Entry]| {
                let digits =
                    chunk.iter().map(|entry| entry.unwrap_or(0)).pad_using(length as usize, |_| 0);
                digit(digits.fold(0, |packed, digit| packed * i64::from(base) + digit))
            };
            return Ok(entries.chunks(length as usize).map(pack).collect());
        }
        // How many entries may be skipped after a clue, and how the longer gaps are written.
        let (most_after, first_skip, longest_skip) = match self {
            Self::Small => (2, 16, 20),
            Self::Gaps => (17, 18, 18),
            Self::Dots => (7, 16, 20),
            Self::Arrows => (0, 10, 26),
            _ => (0, 16, 20),
        };
        let (mut text, mut rest) = (String::new(), entries);
        while let Some((first, later)) = rest.split_first() {
            let most = if first.is_some() { most_after } else { longest_skip - 1 };
            let skipped = later.iter().take(most).take_while(|entry| entry.is_none()).count();
            let skipped = if *first == Some(UNTOLD) { 0 } else { skipped };
            // After its last clue, an address skips as far as it can.
            let is_last = skipped == later.len() && matches!(self, Self::Small | Self::Dots);
            let told = if is_last { most_after } else { skipped };
            match (first, self) {
                (None, Self::Digits(_)) => {
                    return Err("it has a blank where an address needs a number".to_owned());
                }
                (None, _) => text.push(digit((first_skip + skipped) as i64)),
                (&Some(number), _) => {
                    text += &self
                        .spelling(number, told as i64)
                        .ok_or(format!("an address has no room for {number}"))?
                }
            }
            rest = &later[skipped..];
        }
        Ok(text)
    }

    fn spelling(self, number: i64, skipped: i64) -> Option<String> {
        let (way, own) = (number / PER_DIRECTION, number % PER_DIRECTION);
        Some(match (self, number) {
            (Self::Hex | Self::Small, UNTOLD) => ".".to_owned(),
            (Self::Hex, 0..16) => format!("{number:x}"),
            (Self::Hex, 16..256) => format!("-{number:x}"),
            (Self::Hex, 256..4096) => format!("+{number:x}"),
            (Self::Small, 0..5) => digit(number + 5 * skipped).into(),
            (Self::Digits(base), 0..) => match (number / i64::from(base), number % i64::from(base))
            {
                (0, low) => digit(low).into(),
                (high, low) => {
                    (high < base.into()).then(|| format!("-{}{}", digit(high), digit(low)))?
                }
            },
            (Self::Gaps, 1) => digit(skipped).into(),
            (Self::Dots, 1) => digit(2 * skipped).into(),
            (Self::Arrows, UNTOLD) => "0.".to_owned(),
            (Self::Arrows, 0..) => format!("{}{own:x}", if own < 16 { way } else { way + 5 }),
            _ => return None,
        })
    }
}
