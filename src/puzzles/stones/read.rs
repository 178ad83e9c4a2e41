//! A board and its hand of cards. Each card makes one instance.
//!
//! The board is the first nine faces, on one line or three. Its hand is the rest of its line, or
//! failing that the lines that come next. A card may fill the whole board, so nothing tells a later
//! paragraph from the next board but the label `card:`.

use itertools::Itertools;

use super::board::{Board, Card, Face, SIDE};
use super::pattern::{self, Gap, Word, blame, board_length};
use crate::error::{Error, exceeded};
use crate::grid::{Grid, Square};
use crate::input::{Line, Lines, Notation, Written};
use crate::instance::{Given, Id, LONGEST_TITLE, Value};

pub(super) const NOTATION: Notation = Notation { read, write };

const BOARD: &[&str] = &["board"];
const CARD: &[&str] = &["card", "cards", "hand"];

/// The most bytes of a board with its cards, which all become instances at once.
const LONGEST_HAND: usize = 128 << 10;

fn read(lines: &mut Lines) -> Vec<Written> {
    let mut title = lines.skip_to_data(BOARD);
    if lines.peek(0).is_some_and(is_column_heading) {
        lines.advance(1);
        title = lines.skip_to_data(BOARD).or(title);
    }
    let written = board_lines(lines);
    let Some(first) = written.first() else { return Vec::new() };
    let mut bytes = length(&written);
    let too_long = || first.blame(exceeded("this board with its hand", LONGEST_HAND >> 10, "KiB"));
    if bytes > LONGEST_HAND {
        return vec![Written::new(title, Err(too_long()))];
    }
    let words =
        written.iter().flat_map(|line| pattern::words(line, line.data(BOARD))).collect_vec();
    if words.is_empty() {
        return vec![Written::new(title, Err(first.blame(Error::new("there is no face here"))))];
    }
    let (tiles, rest) = words.split_at(board_length(&words).unwrap_or(words.len()));
    let (board, style) = (pattern::board(tiles), Style::of(tiles));
    let mut hand = style.cards_in_line(rest);
    let mut is_due = hand.is_empty();
    while let Some(paragraph) = card_lines(lines, is_due) {
        bytes += length(&paragraph);
        if bytes <= LONGEST_HAND {
            hand.extend(style.cards(&paragraph));
        }
        is_due = false;
    }
    let board = match board {
        _ if bytes > LONGEST_HAND => Err(too_long()),
        Ok(_) if hand.is_empty() => Err(blame(tiles, no_card())),
        board => board,
    };
    let board = match board {
        Ok(board) => board,
        Err(error) => return vec![Written::new(title, Err(error))],
    };
    if title.as_ref().is_some_and(|title| title.text.len() > LONGEST_TITLE) {
        hand.truncate(1); // The title will be refused, and once is enough.
    }
    let is_alone = hand.len() == 1;
    let instance = |(number, card): (usize, Result<Card, Error>)| {
        let numbered = |title: Id| Id::titled(format!("{}#{number}", title.text));
        let title = title.clone().map(|title| if is_alone { title } else { numbered(title) });
        Written::new(title, card.map(|card| vec![grid(&board.into()), grid(&card)]))
    };
    (1..).zip(hand).map(instance).collect()
}

fn length(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.text.len()).sum()
}

/// A spreadsheet's `board,card`.
fn is_column_heading(line: &Line) -> bool {
    let rest = &line.text[line.data(BOARD)];
    line.has_label(BOARD) && CARD.iter().any(|label| label.eq_ignore_ascii_case(rest))
}

fn no_card() -> Error {
    Error::new("this board has no card").help("write one after it, like `024/775/364 .7./2.2`")
}

fn ends_paragraph(line: &Line) -> bool {
    line.is_empty_row() || line.title().is_some() || line.has_label(BOARD) || line.has_label(CARD)
}

/// Takes the paragraph's next line if it `belongs`, and any remarks before it.
fn take_if(lines: &mut Lines, belongs: impl Fn(&Line) -> bool) -> Option<Line> {
    while lines.peek(0)?.is_remark() {
        lines.advance(1);
    }
    lines.peek(0).filter(|line| !ends_paragraph(line) && belongs(line))?;
    lines.pop()
}

/// Whether it is no more than one row of a grid.
fn is_row(line: &Line) -> bool {
    let data = line.data(BOARD);
    !line.text[data.clone()].contains('/') && board_length(&pattern::words(line, data)).is_none()
}

fn board_lines(lines: &mut Lines) -> Vec<Line> {
    let Some(first) = lines.pop() else { return Vec::new() };
    let more = if is_row(&first) { SIDE - 1 } else { 0 };
    [first].into_iter().chain(std::iter::from_fn(|| take_if(lines, is_row)).take(more)).collect()
}

/// The next paragraph, if it has the label of a card, or if one `is_due` and no board comes first.
fn card_lines(lines: &mut Lines, is_due: bool) -> Option<Vec<Line>> {
    while lines.peek(0).is_some_and(|line| line.is_remark() || line.is_empty_row()) {
        lines.advance(1);
    }
    // The words after the first nine faces, if there are nine.
    let beyond_nine = |line: &Line| {
        let words = pattern::words(line, line.data(CARD));
        let tiles = board_length(&words).filter(|&tiles| pattern::board(&words[..tiles]).is_ok());
        tiles.map(|tiles| words.len() - tiles)
    };
    let first = lines.peek(0)?;
    let is_board = ends_paragraph(first) || beyond_nine(first).is_some_and(|words| words > 0);
    if !first.has_label(CARD) && (is_board || !is_due) {
        return None;
    }
    let first = lines.pop();
    let rest = std::iter::from_fn(|| take_if(lines, |line| beyond_nine(line).is_none()));
    Some(first.into_iter().chain(rest).filter(|line| !line.data(CARD).is_empty()).collect())
}

/// How the board is written, which settles what is in doubt about its cards.
#[derive(Clone, Copy)]
struct Style {
    in_bits: bool,
    /// Its digits have nothing between them.
    is_compact: bool,
    /// It has a line for each row.
    is_grid: bool,
}

impl Style {
    fn of(tiles: &[Word<'_>]) -> Self {
        let in_bits = tiles[0].is_bits();
        let is_grid = !tiles.iter().map(|word| word.line.number).all_equal();
        Self { in_bits, is_compact: !in_bits && tiles.len() <= SIDE, is_grid }
    }

    fn cards(self, paragraph: &[Line]) -> Vec<Result<Card, Error>> {
        let lines =
            paragraph.iter().map(|line| pattern::words(line, line.data(CARD))).collect_vec();
        let words = lines.concat();
        let are_rows =
            lines.iter().all(|line| line.iter().skip(1).all(|word| word.gap != Gap::Row));
        if words.is_empty() {
            return Vec::new();
        } else if are_rows && self.is_grid {
            return vec![pattern::card(&words, self.in_bits)];
        } else if are_rows && lines.len() > 1 && pattern::card(&words, self.in_bits).is_ok() {
            let error = Error::new("these lines could be the rows of one card, or a card each");
            let help = "put them on one line, with `/` between rows or `;` between cards";
            return vec![Err(blame(&words, error.help(help)))];
        }
        lines.iter().flat_map(|line| self.cards_in_line(line)).collect()
    }

    fn cards_in_line(self, words: &[Word<'_>]) -> Vec<Result<Card, Error>> {
        let stretches = words.chunk_by(|_, next| next.gap != Gap::Bar);
        let cards = stretches.flat_map(|stretch| {
            let is_compact = self.is_compact(stretch);
            stretch.chunk_by(move |_, next| !is_compact || next.gap == Gap::Row)
        });
        cards.map(|words| pattern::card(words, self.in_bits)).collect()
    }

    /// Whether a space among these words parts two cards, and not two faces.
    fn is_compact(self, words: &[Word<'_>]) -> bool {
        let is_spelled = |word: &Word<'_>| {
            word.text().contains(char::is_alphabetic) || self.in_bits && word.is_bits()
        };
        let is_digit = |word: &Word<'_>| word.text().parse::<u8>().is_ok();
        let is_spaced = |word: &Word<'_>| word.line.text[..word.bytes.start].ends_with("/ ");
        !words.iter().any(is_spelled)
            && (words.iter().any(|word| word.text().len() > 1)
                || self.is_compact && words.iter().all(|word| is_digit(word) && !is_spaced(word)))
    }
}

fn grid(card: &Card) -> Given {
    let square = |mark: &Option<Face>| {
        mark.map_or(Square::Blank, |face| Square::Filled(Value::Int(face.0.into())))
    };
    Given::Grid(Grid::new(card.width, card.marks.iter().map(square).collect()))
}

/// The board and the card that were read.
pub(super) fn position(givens: &[Given]) -> (Board, Card) {
    let [Given::Grid(board), Given::Grid(card)] = givens else {
        unreachable!("the model has two grids")
    };
    let mark = |square: &Square<Value>| square.value().map(|face| Face(face.int() as u8));
    let marks = card.squares().iter().map(mark).collect();
    (Board::new(board.squares().iter().filter_map(mark)), Card { width: card.width(), marks })
}

fn write(givens: &[Given]) -> String {
    let (board, card) = position(givens);
    format!("{} {card}\n", Card::from(board))
}
