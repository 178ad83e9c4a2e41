//! Answers in the cells: a value for each, or some of them chosen.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::signs::{SHADED, Signs, is_blank};
use super::{Fault, Reader};
use crate::grid::Cell;
use crate::instance::{Entries, Value};
use crate::language::Choices;
use crate::words::quoted;

/// What is printed in a chosen cell. Beside any of these, `█` is a wall.
const PICTURES: &str = "▒★☼▲▼◄►■●";

/// The signs that are printed for some words.
const SPELT: [(&str, &str); 9] = [
    ("◤", "nw"),
    ("◥", "ne"),
    ("◣", "sw"),
    ("◢", "se"),
    ("●", "b"),
    ("○", "w"),
    ("", "none"),
    ("", "."),
    ("", "-"),
];

fn is_wall(sign: &str) -> bool {
    matches!(sign, "#" | "x" | "X" | "*" | "█" | "■") || sign.starts_with(SHADED)
}

fn number(sign: &str) -> Option<i64> {
    sign.parse().ok()
}

impl Reader<'_> {
    /// A value for each of `cells`.
    pub(super) fn entries(&self, cells: &Arc<[Value]>, choices: &Choices) -> Result<Value, Fault> {
        let signs = self.signs(match choices {
            Choices::Numbers(range) if *range.start() > 0 => Entries::Positive,
            Choices::Numbers(_) => Entries::Int,
            _ => Entries::Word,
        })?;
        let own = || cells.iter().map(|cell| signs.at(cell.cell()));
        let is_shading = |sign: &str| is_wall(sign) || PICTURES.contains(sign) && !sign.is_empty();
        if matches!(choices, Choices::Numbers(range) if *range == (0..=1))
            && own().any(is_shading)
            && !own().contains(&"1")
        {
            let chosen = self.chosen_among(cells, &signs)?;
            let bits = cells.iter().map(|cell| chosen.members().binary_search(cell).is_ok().into());
            return Ok(Value::map(cells.clone(), bits.collect()));
        }
        self.nothing_beyond(cells, &signs, |_| false)?;
        let is_zero_unwritten = !self.is_partial && !own().contains(&"0");
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for (cell, sign) in cells.iter().zip(own()) {
            let is_nothing = is_blank(sign)
                || is_wall(sign) && number(sign.trim_start_matches(SHADED)).is_none();
            let value = match choices {
                Choices::Numbers(range) if is_nothing => {
                    (range.contains(&0) && is_zero_unwritten).then_some(Value::Int(0))
                }
                Choices::Numbers(range) if sign == "0" && *range.start() > 0 => None,
                Choices::Numbers(range) => Some(self.number_in(sign, *range.end())?),
                Choices::Members(_) if self.is_partial && is_blank(sign) => None,
                Choices::Members(words) => match word(sign, words) {
                    None if is_nothing => None,
                    None => {
                        return Err(Fault::Differs(format!(
                            "{cell} holds {}, which it cannot",
                            quoted(sign)
                        )));
                    }
                    known => known,
                },
                _ => return Err(self.only_as_json()),
            };
            match value {
                Some(value) => (keys.push(cell.clone()), values.push(value)).1,
                None if self.is_partial => {}
                None => return Err(Fault::Differs(format!("{cell} has no value"))),
            }
        }
        Ok(Value::map(keys.into(), values.into()))
    }

    /// Where numbers go past 9, a letter may stand for 10 and up.
    fn number_in(&self, sign: &str, greatest: i64) -> Result<Value, Fault> {
        let sign = sign.trim_start_matches(SHADED).trim_end_matches('#');
        let letter = sign.chars().exactly_one().ok().and_then(|sign| sign.to_digit(36));
        let read =
            number(sign).or(letter.map(i64::from).filter(|&it| it <= greatest && greatest < 36));
        read.map(Value::Int).ok_or_else(|| {
            self.unreadable(sign, format!("{} is not a number", quoted(sign))).into()
        })
    }

    /// Some of `cells`.
    pub(super) fn chosen(&self, cells: &[Value]) -> Result<Value, Fault> {
        self.chosen_among(cells, &self.signs(Entries::Int)?)
    }

    fn chosen_among(&self, cells: &[Value], signs: &Signs) -> Result<Value, Fault> {
        let marks = self.marks(cells, signs)?;
        self.nothing_beyond(cells, signs, |sign| marks.contains(sign))?;
        // A clue like the end of a snake may be left to stand for itself.
        let is_chosen = |cell: &&Value| match signs.at(cell.cell()) {
            sign if marks.contains(sign) => true,
            sign => self.is_worded_clue(cell.cell(), sign) && self.known_has(cell),
        };
        Ok(Value::Set(cells.iter().filter(is_chosen).cloned().collect()))
    }

    /// The signs that choose a cell.
    fn marks<'a>(&self, cells: &[Value], signs: &'a Signs) -> Result<FxHashSet<&'a str>, Fault> {
        let all = || cells.iter().map(|cell| (cell.cell(), signs.at(cell.cell())));
        let written = || all().filter(|(_, sign)| !is_blank(sign) && !matches!(*sign, "0" | "~"));
        let own = || written().filter(|&(cell, sign)| !self.is_copied(cell, sign));
        let unclear = |(cell, _): (Cell, &str)| {
            let error =
                self.unreadable("", format!("it is not clear whether this key chooses {cell}"));
            Err(error
                .help(
                    "mark the chosen cells with `#`, or else write 1 for them and 0 for the others",
                )
                .into())
        };
        let mut marks: FxHashSet<_> =
            own().map(|(_, sign)| sign).filter(|sign| number(sign).is_none()).collect();
        let is_picture = |sign: &str| sign.contains(|sign| PICTURES.contains(sign));
        if marks.iter().any(|sign| is_picture(sign) || sign.starts_with([SHADED, '█'])) {
            let has_pictures = marks.iter().any(|sign| is_picture(sign));
            marks.retain(|sign| {
                is_picture(sign) || sign.starts_with(SHADED) || *sign == "█" && !has_pictures
            });
            return Ok(marks);
        } else if marks.is_empty() {
            let is_untouched = |(cell, sign)| {
                self.is_copied(cell, sign)
                    || is_blank(sign) && self.board.get(cell).value().is_none()
            };
            let doubt =
                written().find(|&(cell, sign)| sign != "1" && !self.is_worded_clue(cell, sign));
            return match doubt {
                _ if all().all(is_untouched) => Ok(marks),
                Some(doubt) => unclear(doubt),
                None => Ok(FxHashSet::from_iter(["1"])),
            };
        }
        // White is no choice beside black, nor is a cross beside any other sign.
        if written().any(|(_, sign)| sign.eq_ignore_ascii_case("b")) {
            marks.retain(|sign| !sign.eq_ignore_ascii_case("w"));
        }
        if marks.iter().any(|sign| !sign.eq_ignore_ascii_case("x")) {
            marks.retain(|sign| !sign.eq_ignore_ascii_case("x"));
        }
        let are_alike = marks.len() < 2
            || marks.iter().all(|sign| is_wall(sign))
            || marks.iter().all(|sign| self.is_listed(sign));
        let first = own().map(|(_, sign)| sign).find(|sign| marks.contains(sign));
        let is_doubt = |(_, sign): &(Cell, &str)| {
            *sign == "1" || !are_alike && marks.contains(sign) && Some(*sign) != first
        };
        own().find(is_doubt).map_or(Ok(marks.clone()), unclear)
    }

    /// Outside the answer's `cells`, a key may repeat the puzzle, draw a wall or leave a gap.
    fn nothing_beyond(
        &self,
        cells: &[Value],
        signs: &Signs,
        chooses: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let is_beyond =
            |(cell, _): &(Cell, &str)| cells.binary_search(&Value::Pair(*cell)).is_err();
        let has_clue = |cell| self.instance.grids().any(|grid| grid.get(cell).value().is_some());
        // Where the other clues are left out, a 1 is no clue either.
        let keeps_clues = signs.iter().filter(is_beyond).all(|(cell, sign)| {
            self.board.get(cell).value().is_none() || self.is_copied(cell, sign)
        });
        let is_astray = |&(cell, sign): &(Cell, &str)| match sign {
            _ if is_blank(sign) || sign == "0" => false,
            _ if self.board.get(cell).is_hole() => {
                number(sign).is_some() || chooses(sign) && !is_wall(sign)
            }
            _ if self.is_copied(cell, sign) => chooses(sign) && !keeps_clues,
            _ if sign.starts_with(['#', '█', SHADED]) => chooses(sign) && !has_clue(cell),
            _ => chooses(sign) || number(sign).is_some(),
        };
        match signs.iter().filter(is_beyond).find(is_astray) {
            Some((cell, sign)) if self.board.get(cell).is_hole() => {
                Err(Fault::Differs(format!("{cell} holds {sign}, but it is a hole")))
            }
            Some((cell, _)) => Err(Fault::Differs(format!(
                "{cell} is marked, but it cannot be part of the answer"
            ))),
            None => Ok(()),
        }
    }

    /// Whether the key only repeats what one of the puzzle's grids has here.
    fn is_copied(&self, cell: Cell, sign: &str) -> bool {
        let mut clues = self.instance.grids().filter_map(|grid| grid.get(cell).value());
        clues.any(|clue| clue.to_string().eq_ignore_ascii_case(sign))
    }

    fn is_worded_clue(&self, cell: Cell, sign: &str) -> bool {
        self.is_listed(sign) && self.is_copied(cell, sign)
    }
}

/// The word that a sign spells. One that the model lists wins over any other meaning.
fn word(sign: &str, words: &[Value]) -> Option<Value> {
    let named = |name: &str| {
        let exact = words.iter().find(|word| word.to_string() == name);
        exact.or_else(|| words.iter().find(|word| word.to_string().eq_ignore_ascii_case(name)))
    };
    let printed = if is_blank(sign) || is_wall(sign) { "" } else { sign };
    let mut spelt = SPELT.iter().filter(|(own, _)| *own == printed);
    named(sign).or_else(|| spelt.find_map(|(_, name)| named(name))).cloned()
}
