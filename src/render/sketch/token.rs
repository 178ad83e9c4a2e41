//! What stands at one place of a board, in characters.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::repeat_n;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::figure::{Board, Cells, Colour, Entry, Fill, Mark, Outline, Place, Sign, Slot};
use crate::grid::Cell;
use crate::instance::Value;
use crate::words::printable;

/// What stands on either side of a value.
type Brackets = [char; 2];
const CLUE: Brackets = ['[', ']'];
const ROUND: Brackets = ['(', ')'];
const AT_FAULT: Brackets = ['>', '<'];
pub(super) const SHADED: Brackets = ['▐', '▌'];

#[derive(Clone, Default)]
pub(super) struct Token {
    pub(super) text: String,
    pub(super) brackets: Option<Brackets>,
    /// What fills the place if it has no text.
    pub(super) block: Option<char>,
    /// It is too wide to line up with the numbers, and is centred instead.
    pub(super) is_split: bool,
}

/// The columns that a token is set in.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) room: usize,
    /// Those in the middle, in which numbers stand to the right.
    pub(super) digits: usize,
}

pub(super) const SPACES: [char; 2] = [' ', ' '];

/// What all the tokens of a board depend on.
pub(super) struct Tokens<'a> {
    board: &'a Board,
    /// Shading must differ from any walls.
    shade: char,
    tubes: BTreeSet<Place>,
    /// They are shaded, since their borders alone would not tell them from what lies between.
    pills: Cells,
}

impl<'a> Tokens<'a> {
    pub(super) fn of(board: &'a Board) -> Self {
        let shade = if board.fills.values().contains(&Fill::Wall) { '▒' } else { '█' };
        let pills = board.groups.iter().filter(|(outline, _)| *outline == Outline::Pill);
        let pills = pills.flat_map(|(_, cells)| cells).copied().collect();
        Self { board, shade, tubes: board.tubes(), pills }
    }

    pub(super) fn at(&self, place: Place) -> Token {
        let board = self.board;
        let fill = place.cell().and_then(|cell| board.fills.get(&cell).copied());
        if fill.is_some()
            && let Some(text) = self.split(place)
        {
            return Token { text, is_split: true, ..Token::default() };
        }
        let (entry, signs) = (board.entry(place, Slot::Middle), board.signs_at(place));
        let mut text = entry.map_or_else(String::new, |entry| printable(&entry.text()));
        let is_in_cell = board.cell_at(place).is_some();
        let (is_ringed, is_filled) = (signs.clone().any(is_ring), fill == Some(Fill::Shade));
        for sign in signs {
            match sign {
                Sign::End => {}
                Sign::Ring | Sign::Bulb if entry.is_some() => {}
                Sign::Bulb if is_filled => text.push('●'),
                Sign::Stone(_) => text.insert(0, glyph(sign)),
                _ => text.push(glyph(sign)),
            }
        }
        let block = match fill {
            Some(Fill::Wall) => Some('█'),
            Some(Fill::Shade) if !self.tubes.contains(&place) => Some(self.shade),
            _ => place.cell().filter(|cell| self.pills.contains(cell)).map(|_| self.shade),
        };
        let is_clue = entry.is_some_and(|entry| entry.is_clue) && board.is_filled_in;
        let brackets = match self.marked(place, Slot::Middle) {
            Some(brackets) => Some(brackets),
            None if text.is_empty() || !is_in_cell => None,
            None if block.is_some() => Some(SHADED),
            None if is_ringed && entry.is_some() => Some(ROUND),
            None => is_clue.then_some(CLUE),
        };
        Token { text, brackets, block, is_split: false }
    }

    /// The small print of a cell.
    pub(super) fn note(&self, place: Place) -> String {
        self.small(place, Slot::Note).unwrap_or_default()
    }

    /// One token for each number of a clue in a margin.
    pub(super) fn stack(&self, place: Place) -> Vec<Token> {
        let token = self.at(place);
        match self.board.entry(place, Slot::Middle) {
            Some(list @ Entry { value: Value::List(_), .. }) => list
                .words()
                .iter()
                .map(|word| Token { text: printable(word), ..token.clone() })
                .collect(),
            _ => Vec::from_iter((!token.text.is_empty()).then_some(token)),
        }
    }

    /// Like `16\7`.
    fn split(&self, place: Place) -> Option<String> {
        let [down, across] = [Slot::Down, Slot::Across].map(|slot| self.small(place, slot));
        let is_split = down.is_some() || across.is_some();
        is_split
            .then(|| format!("{:>2}\\{:<2}", down.unwrap_or_default(), across.unwrap_or_default()))
    }

    fn small(&self, place: Place, slot: Slot) -> Option<String> {
        let text = printable(&self.board.entry(place, slot)?.text());
        Some(match self.marked(place, slot) {
            Some([open, close]) => format!("{open}{text}{close}"),
            None => text,
        })
    }

    fn marked(&self, place: Place, slot: Slot) -> Option<Brackets> {
        Some(match self.board.marks.get(&(place, slot))? {
            Mark::Named => CLUE,
            Mark::Spare => ROUND,
            Mark::AtFault => AT_FAULT,
        })
    }
}

impl Field {
    /// The narrowest that holds each token, with room for brackets if one has them or if `is_padded`.
    pub(super) fn around<'a>(
        tokens: impl Iterator<Item = &'a Token> + Clone,
        is_padded: bool,
    ) -> Self {
        let numbers = tokens.clone().filter(|token| !token.is_split);
        let digits = numbers.map(|token| token.text.width()).fold(1, usize::max);
        let is_padded = is_padded || tokens.clone().any(|token| token.brackets.is_some());
        let splits = tokens.filter(|token| token.is_split).map(Token::width);
        Self { room: splits.fold(digits + if is_padded { 2 } else { 0 }, usize::max), digits }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.brackets {
            Some([open, close]) => write!(f, "{open}{}{close}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

impl Token {
    pub(super) fn width(&self) -> usize {
        self.text.width() + if self.brackets.is_some() { 2 } else { 0 }
    }

    /// Sets it in the middle of the field. What is left on either side is filled with `sides`.
    pub(super) fn write(&self, out: &mut String, Field { room, digits }: Field, sides: [char; 2]) {
        let own = self.text.width();
        if let (0, Some(block), None) = (own, self.block, self.brackets) {
            return out.extend(repeat_n(block, room));
        }
        let digits = if self.is_split { own } else { digits.max(own) };
        let field = digits + if self.brackets.is_some() { 2 } else { 0 };
        let before = room.saturating_sub(field) / 2;
        out.extend(repeat_n(sides[0], before));
        out.extend(self.brackets.map(|[open, _]| open));
        let inside = if own == 0 { self.block.unwrap_or(' ') } else { ' ' };
        out.extend(repeat_n(if self.brackets.is_some() { inside } else { sides[0] }, digits - own));
        out.push_str(&self.text);
        out.extend(self.brackets.map(|[_, close]| close));
        out.extend(repeat_n(sides[1], room.saturating_sub(field + before)));
    }
}

fn is_ring(sign: Sign) -> bool {
    matches!(sign, Sign::Ring | Sign::Bulb)
}

/// One of nine characters, for the directions in reading order.
pub(super) fn towards(way: Cell, nine: &str) -> char {
    nine.chars().nth((3 * (way.row + 1) + way.column + 1) as usize).unwrap_or('?')
}

pub(super) const ARROWS: &str = "↖↑↗←·→↙↓↘";

fn glyph(sign: Sign) -> char {
    match sign {
        Sign::Bulb | Sign::Ring | Sign::End => '○',
        Sign::Stone(Colour::White) | Sign::Dot(Colour::White) => '○',
        Sign::Stone(Colour::Black) | Sign::Dot(Colour::Black) | Sign::Boat => '●',
        Sign::Pips(count) => char::from(b'0' + count),
        Sign::Arrow(way) => towards(way, ARROWS),
        Sign::Chevron(way) => towards(way, " ^ < > v "),
        Sign::Plus => '+',
        Sign::Minus => '-',
        Sign::Bar => '|',
        Sign::Cross => 'x',
        Sign::Triangle(way) | Sign::Bow(way) => towards(way, "◤▲◥◄■►◣▼◢"),
        Sign::Water => '~',
        Sign::Hull => '■',
        Sign::Star => '★',
        Sign::Lamp => '☼',
        Sign::Mine => '*',
        Sign::Tent => '▲',
        Sign::Tree => '♣',
        Sign::Goal => '◦',
        Sign::Crate => '$',
        Sign::Player => '@',
    }
}
