//! The typeface, Noto Sans: how wide a text is, where it breaks, and the subset that a file embeds.
//!
//! Text is set one glyph for each character, from left to right. That suits the Latin, Greek and
//! Cyrillic that the typeface has.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use crate::words::printable;

/// The height of capitals and digits, in ems.
pub(super) const CAPITALS: f32 = 0.714;

/// What a PDF shows for a character that the typeface lacks.
pub(super) const STAND_IN: char = '□';

/// Accents have no width, so a line needs this limit too.
const MOST_CHARACTERS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    Weight::ALL.map(|weight| Face::parse(weight.file(), 0).expect("the typeface is valid"))
});

impl Weight {
    pub(super) const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => notosans::REGULAR_TTF,
            Self::Bold => notosans::BOLD_TTF,
        }
    }

    pub(super) fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    pub(super) fn has(self, character: char) -> bool {
        self.face().glyph_index(character).is_some()
    }

    /// In ems. A character that is lacking gets room for the stand-in, or for a viewer's own glyph.
    pub(super) fn advance(self, character: char) -> f32 {
        let face = self.face();
        match face.glyph_index(character).and_then(|glyph| face.glyph_hor_advance(glyph)) {
            Some(units) => f32::from(units) / f32::from(face.units_per_em()),
            None if character.width() == Some(2) => 1.0,
            None => self.advance(STAND_IN),
        }
    }

    pub(super) fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// Breaks a text into lines of at most `room` ems, between words where it can. What does not
    /// fit in `most` lines gives way to an ellipsis.
    pub(super) fn wrap(self, text: &str, room: f32, most: usize) -> Vec<String> {
        let (text, mut lines) = (clean(text), Vec::new());
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let end = self.fitting(rest, room);
            if end < rest.len() && lines.len() + 1 == most {
                let kept = &rest[..self.fitting(rest, room - self.advance('…'))];
                lines.push(format!("{}…", kept.trim_end()));
                break;
            }
            let ends_word = rest[end..].chars().next().is_none_or(|next| next == ' ');
            let space = rest[..end].rfind(' ').filter(|&space| !ends_word && 2 * space > end);
            let (line, after) = rest.split_at(space.unwrap_or(end));
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines
    }

    /// How many bytes of the text fit the room. One character always does.
    fn fitting(self, text: &str, mut room: f32) -> usize {
        let is_over = |&(count, (_, character)): &(usize, (usize, char))| {
            room -= self.advance(character);
            count > 0 && room < 0.0 || count == MOST_CHARACTERS
        };
        text.char_indices().enumerate().find(is_over).map_or(text.len(), |(_, (at, _))| at)
    }

    /// A TrueType file with those of the characters that the typeface has, and the stand-in.
    pub(super) fn subset(self, characters: impl IntoIterator<Item = char>) -> Vec<u8> {
        let kept: BTreeSet<_> =
            characters.into_iter().filter(|&one| self.has(one)).chain([STAND_IN]).collect();
        let subset = font_subset::Font::opentype(self.file()).and_then(|font| font.subset(&kept));
        subset.expect("the typeface is valid").to_opentype()
    }
}

/// Six capitals that tell one subset from another, when two pictures end up in one document.
pub(super) fn tag(subset: &[u8]) -> String {
    let hash = FxBuildHasher.hash_one(subset);
    (0..6).map(|place| char::from(b'A' + (hash / 26u64.pow(place) % 26) as u8)).collect()
}

/// A user's text on one line, with nothing in it that XML forbids or that reorders its neighbours.
pub(super) fn clean(text: &str) -> String {
    printable(&text.split_whitespace().join(" ")).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_end_in_an_ellipsis() {
        let room = Weight::Bold.width("one two thr");
        assert_eq!(Weight::Bold.wrap("one two\tthree\nfour", room, 3), ["one two", "three four"]);
        assert_eq!(Weight::Bold.wrap("one two three four", room, 1), ["one two t…"]);
        assert_eq!(Weight::Bold.wrap("abc", 0.0, 9), ["a", "b", "c"]);
    }

    #[test]
    fn a_subset_can_hold_every_character_of_the_typeface() {
        for weight in Weight::ALL {
            let all = ('\0'..=char::MAX).filter(|&one| weight.has(one)).collect_vec();
            let subset = weight.subset(all.iter().copied());
            let face = Face::parse(&subset, 0).unwrap();
            assert!(
                all.contains(&STAND_IN) && all.iter().all(|&one| face.glyph_index(one).is_some())
            );
        }
    }

    #[test]
    fn any_text_keeps_to_its_room_and_loses_nothing_but_spaces() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let pick = |_| random.choice(['W', 'i', ' ', 'é', '\u{301}', '数', 'ש']).unwrap();
            let text: String = (0..80).map(pick).collect();
            let room = 2.0 + 20.0 * random.f32();
            let lines = Weight::Regular.wrap(&text, room, usize::MAX);
            assert!(lines.iter().all(|line| Weight::Regular.width(line) <= room + 1e-3));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
