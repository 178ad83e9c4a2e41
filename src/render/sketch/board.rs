//! A board in characters.
//!
//! If all is in the cells, they stand close, as a grid is typed. Otherwise there is a column and a row
//! of characters between the cells too, for the edges and the corners.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::lines::{Lines, Weight};
use super::token::{Token, Tokens};
use crate::figure::{Board, Place, Ruling, Slot, Stroke};
use crate::grid::{Cell, Grid, Square};
use crate::input::arrange;

const SPACES: [char; 2] = [' ', ' '];

pub(super) fn draw(board: &Board) -> String {
    let tokens = Tokens::of(board);
    let token = |(cell, square): (Cell, &Square<()>)| match square {
        Square::Hole if !board.taken_at(cell.into()) => Square::Hole,
        _ => Square::Filled(tokens.at(cell.into())),
    };
    let cells =
        Cell::rectangle(board.shape.height(), board.shape.width()).zip(board.shape.squares());
    let cells = Grid::new(board.shape.width(), cells.map(token).collect());
    let has_strokes = board.strokes.iter().any(|(stroke, _)| *stroke != Stroke::Chain);
    let has_notes = board.entries.keys().any(|&(_, slot)| slot == Slot::Note);
    let has_margins = board.taken().any(|place| board.margin(place).is_some());
    let has_gaps = board.taken().any(|place| place.cell().is_none());
    let is_open = has_strokes || has_gaps || board.ruling == Ruling::Dots;
    if !(is_open || has_notes || has_margins) && board.groups.is_empty() {
        return close(board, &cells);
    }
    let has_dots = board.ruling == Ruling::Dots || board.taken().any(Place::is_corner);
    let lines = Lines::of(board, has_margins || has_gaps && !has_dots);
    let is_padded = is_open || !board.groups.is_empty();
    Spread { board, tokens, cells, lines, has_dots, is_open, is_padded }.draw()
}

/// How wide the numbers are, and how wide a cell must be.
fn widths<'a>(tokens: impl Iterator<Item = &'a Token> + Clone, is_padded: bool) -> (usize, usize) {
    let numbers = tokens.clone().filter(|token| !token.is_split);
    let digits = numbers.map(|token| token.text.width()).fold(1, usize::max);
    let is_padded = is_padded || tokens.clone().any(|token| token.brackets.is_some());
    let splits = tokens.filter(|token| token.is_split).map(Token::width);
    (digits, splits.fold(digits + if is_padded { 2 } else { 0 }, usize::max))
}

fn close(board: &Board, cells: &Grid<Token>) -> String {
    let (digits, room) = widths(cells.squares().iter().filter_map(Square::value), false);
    let blank = if board.ruling == Ruling::None { " " } else { "." };
    let mut text = String::new();
    arrange(&mut text, cells, board.is_hex, room, |square, text| match square.value() {
        Some(token) if token.text.is_empty() && token.block.is_none() => {
            Token { text: blank.to_owned(), ..token.clone() }.write(text, room, digits, SPACES);
        }
        Some(token) => token.write(text, room, digits, SPACES),
        None => Token::default().write(text, room, digits, SPACES),
    });
    text
}

struct Spread<'a> {
    board: &'a Board,
    tokens: Tokens<'a>,
    cells: Grid<Token>,
    lines: Lines,
    /// The corners are dots, and so an empty cell is not.
    has_dots: bool,
    /// Every row between the cells is kept, even one that only carries on the lines above it.
    is_open: bool,
    is_padded: bool,
}

impl Spread<'_> {
    fn draw(&self) -> String {
        let last = self.board.last_place();
        let margin =
            |row| (0..=last.column).map(move |column| self.tokens.stack(Place { row, column }));
        let [top, bottom] = [0, last.row].map(|row| margin(row).collect_vec());
        let inner = |margin: &'_ [Vec<Token>]| margin[1..margin.len() - 1].concat();
        let stacked = [inner(&top), inner(&bottom)].concat();
        let in_cells = self.cells.squares().iter().filter_map(Square::value);
        let (digits, room) = widths(in_cells.chain(&stacked), self.is_padded);
        let notes = self.cells.cells().map(|(cell, _)| self.tokens.note(cell).width());
        let room = notes.fold(room, usize::max);
        let at_gaps = self.board.taken().filter(|place| place.column % 2 != 0);
        let gap = at_gaps.map(|place| self.tokens.at(place).width()).fold(1, usize::max);
        let size = |column: i64| match column % 2 {
            0 => (room, digits),
            // The frame keeps clear of cells that have no padding of their own.
            _ if room == digits && [1, last.column - 1].contains(&column) => (gap + 2, 1),
            _ => (gap, 1),
        };

        let beside = |row, column| {
            let stack = self.tokens.stack(Place { row, column });
            let texts = stack.iter().map(|token| {
                let mut text = String::new();
                token.write(&mut text, 0, 0, SPACES);
                text
            });
            texts.collect_vec().join(" ")
        };
        let stacks = |margin: &[Vec<Token>], is_top: bool| {
            let depth = margin[1..margin.len() - 1].iter().map(Vec::len).max().unwrap_or(0);
            let line = |level: usize| {
                let (mut text, nothing) = (String::new(), Token::default());
                for (stack, column) in margin.iter().zip(0..last.column).skip(1) {
                    let at =
                        if is_top { (level + stack.len()).checked_sub(depth) } else { Some(level) };
                    let (room, digits) = size(column);
                    at.and_then(|at| stack.get(at))
                        .unwrap_or(&nothing)
                        .write(&mut text, room, digits, SPACES);
                }
                let is_nearest = level == if is_top { depth - 1 } else { 0 };
                (is_nearest.then_some(if is_top { 0 } else { last.row }), text)
            };
            (0..depth).map(line).collect_vec()
        };
        let rows = (1..last.row).filter(|&row| self.is_kept(row)).map(|row| {
            let mut text = String::new();
            (1..last.column)
                .for_each(|column| self.write(&mut text, Place { row, column }, size(column)));
            (Some(row), text)
        });
        let rows = stacks(&top, true).into_iter().chain(rows).chain(stacks(&bottom, false));
        let rows = rows.map(|(row, text)| {
            let [left, right] = [0, last.column]
                .map(|column| row.map(|row| beside(row, column)).unwrap_or_default());
            (left, text, right)
        });
        let rows = rows.collect_vec();
        let indent = rows.iter().map(|(left, ..)| left.width()).max().unwrap_or(0);
        let space = if room == digits { "" } else { " " };
        let line = |(left, text, right): &(String, String, String)| {
            format!("{}{left}{space}{text}{space}{right}", " ".repeat(indent - left.width()))
        };
        let undrawn = &self.lines.undrawn;
        let undrawn = (!undrawn.is_empty()).then(|| format!("links: {}\n", undrawn.join(", ")));
        trimmed(&rows.iter().map(line).collect_vec()) + &undrawn.unwrap_or_default()
    }

    fn is_kept(&self, row: i64) -> bool {
        let has_note =
            |place: Place| self.board.entry(place.plus(Cell::SOUTH), Slot::Note).is_some();
        let mut places = (1..self.board.last_place().column).map(|column| Place { row, column });
        row % 2 == 0
            || self.is_open
            || places.any(|place| self.lines.matters(place) || has_note(place))
    }

    fn write(&self, text: &mut String, place: Place, (room, digits): (usize, usize)) {
        let Self { board, lines, .. } = self;
        let mut token = match place.cell() {
            Some(cell) => self.cells.get(cell).value().cloned().unwrap_or_default(),
            None => self.tokens.at(place),
        };
        let sides = lines.sides(place);
        // A cell's small print stands in the line above it.
        let note =
            place.plus(Cell::SOUTH).cell().map(|cell| self.tokens.note(cell)).unwrap_or_default();
        let crossing = lines.glyph(place).or_else(|| {
            let [north, east, ..] = lines.arms(place);
            lines.joint(place).filter(|_| north > east.max(Weight::Light) && place.column % 2 == 0)
        });
        if token.text.is_empty() {
            let is_dot = match place.cell() {
                Some(cell) => board.has(cell) && !self.has_dots && token.block.is_none(),
                None => self.has_dots && place.is_corner() && self.touches_cell(place),
            };
            let blank = if self.is_open { '·' } else { '.' };
            let glyph = lines.glyph(place).or(lines.joint(place)).or(is_dot.then_some(blank));
            token.text.extend(glyph);
            token.brackets = token.brackets.or(token.block.and(glyph).map(|_| ['▐', '▌']));
        } else if let Some(crossing) = crossing.filter(|_| token.width() < room) {
            token.text.insert(0, crossing);
        }
        let mut own = String::new();
        token.write(&mut own, room, digits, sides);
        let is_plain = own.chars().all(|character| character == sides[0]);
        match (note.is_empty(), is_plain) {
            (true, _) => text.push_str(&own),
            (false, true) => text.extend(note.chars().chain(own.chars().skip(note.width()))),
            // Neither the note nor what crosses the edge may hide the other.
            (false, false) => {
                let rest = own.trim_start_matches(sides[0]).trim_end_matches(sides[1]);
                let spare = room.saturating_sub(note.width() + rest.width());
                text.extend(
                    note.chars().chain(rest.chars()).chain(std::iter::repeat_n(sides[1], spare)),
                );
            }
        }
    }

    fn touches_cell(&self, corner: Place) -> bool {
        let ways = [-1, 1].into_iter().cartesian_product([-1, 1]);
        ways.filter_map(|(down, across)| corner.plus(Cell::new(down, across)).cell())
            .any(|cell| self.board.has(cell))
    }
}

/// The lines, without the blank space that is around them all.
fn trimmed(lines: &[String]) -> String {
    let inked = || lines.iter().positions(|line| !line.trim().is_empty());
    let Some((first, last)) = inked().minmax().into_option() else { return String::new() };
    let indent = inked().map(|at| lines[at].len() - lines[at].trim_start_matches(' ').len()).min();
    let line =
        |line: &String| line.get(indent.unwrap_or(0)..).unwrap_or("").trim_end().to_owned() + "\n";
    lines[first..=last].iter().map(line).collect()
}
