//! A board in characters, with a row and a column between the cells for the edges and the corners,
//! and with the margins around it.

use std::iter::repeat_n;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::lines::{Lines, Weight};
use super::token::{Field, SHADED, SPACES, Token, Tokens};
use crate::figure::{Board, Place, Ruling, Slot, Stroke};
use crate::grid::{Cell, Grid, Square};

pub(super) struct Spread<'a> {
    board: &'a Board,
    tokens: &'a Tokens<'a>,
    cells: &'a Grid<Token>,
    lines: Lines,
    /// The corners are dots, and so an empty cell is not.
    has_dots: bool,
    /// Every row between the cells is kept, even one that only carries on the lines above it.
    is_open: bool,
    /// For the columns of cells, and the width of those between them.
    field: Field,
    gap: usize,
}

/// One line of characters, and the row of places whose left and right margins stand beside it.
type Line = (String, Option<i64>);

impl<'a> Spread<'a> {
    /// `None` if there is nothing to draw between the cells or around them.
    pub(super) fn of(
        board: &'a Board,
        tokens: &'a Tokens<'a>,
        cells: &'a Grid<Token>,
    ) -> Option<Self> {
        let has_strokes = board.strokes.iter().any(|(stroke, _)| *stroke != Stroke::Chain);
        let notes = board.entries.keys().filter(|(_, slot)| *slot == Slot::Note);
        let notes = notes.map(|&(place, _)| tokens.note(place).width()).max();
        let (margins, gaps): (Vec<_>, Vec<_>) = board
            .taken()
            .filter(|&place| place.cell().is_none() || board.margin(place).is_some())
            .partition(|&place| board.margin(place).is_some());
        let is_open = has_strokes || !gaps.is_empty() || board.ruling == Ruling::Dots;
        let is_padded = is_open || !board.groups.is_empty();
        if !is_padded && notes.is_none() && margins.is_empty() {
            return None;
        }
        let has_dots = board.ruling == Ruling::Dots || gaps.iter().any(|place| place.is_corner());
        let lines = Lines::of(board, !margins.is_empty() || !gaps.is_empty() && !has_dots);

        let is_level = |place: &&Place| board.margin(**place).is_some_and(|side| side.column == 0);
        let stacked =
            margins.iter().filter(is_level).flat_map(|&at| tokens.stack(at)).collect_vec();
        let in_cells = cells.squares().iter().filter_map(Square::value);
        let mut field = Field::around(in_cells.chain(&stacked), is_padded);
        let widest = |is_wanted: fn(i64) -> bool| {
            let own = gaps.iter().filter(|place| is_wanted(place.column));
            own.map(|&place| tokens.at(place).width()).fold(1, usize::max)
        };
        field.room = field.room.max(notes.unwrap_or(0)).max(widest(|column| column % 2 == 0));
        let gap = widest(|column| column % 2 != 0);
        Some(Self { board, tokens, cells, lines, has_dots, is_open, field, gap })
    }

    pub(super) fn draw(&self) -> String {
        let last = self.board.last_place();
        let inner = (1..last.row).filter(|&row| self.is_kept(row)).map(|row| {
            let mut text = String::new();
            (1..last.column).for_each(|column| self.write(&mut text, Place { row, column }));
            (text, Some(row))
        });
        let lines = self.stacks(0).into_iter().chain(inner).chain(self.stacks(last.row));
        let beside = |(text, row): Line| {
            let [left, right] = [0, last.column].map(|column| {
                let stack = row.map(|row| self.tokens.stack(Place { row, column }));
                stack.iter().flatten().join(" ")
            });
            (left, text, right)
        };
        let lines = lines.map(beside).collect_vec();
        let indent = lines.iter().map(|(left, ..)| left.width()).max().unwrap_or(0);
        let space = if self.is_tight() { "" } else { " " };
        let line = |(left, text, right): &(String, String, String)| {
            format!("{}{left}{space}{text}{space}{right}", " ".repeat(indent - left.width()))
        };
        let undrawn = &self.lines.undrawn;
        let undrawn = (!undrawn.is_empty()).then(|| format!("links: {}\n", undrawn.join(", ")));
        trimmed(&lines.iter().map(line).collect_vec()) + &undrawn.unwrap_or_default()
    }

    /// Whether the cells have no space around their numbers.
    fn is_tight(&self) -> bool {
        self.field.room == self.field.digits
    }

    fn field(&self, column: i64) -> Field {
        let is_frame = column == 1 || column == self.board.last_place().column - 1;
        match column % 2 {
            0 => self.field,
            _ => Field {
                room: self.gap + if is_frame && self.is_tight() { 2 } else { 0 },
                digits: 1,
            },
        }
    }

    /// The top or the bottom margin. Each list ends or starts next to the grid.
    fn stacks(&self, row: i64) -> Vec<Line> {
        let stack = |column| {
            let mut stack = self.tokens.stack(Place { row, column });
            if row == 0 {
                stack.reverse();
            }
            stack
        };
        let (columns, nothing) = (1..self.board.last_place().column, Token::default());
        let stacks = columns.clone().map(stack).collect_vec();
        let line = |level: usize| {
            let mut text = String::new();
            for (stack, column) in stacks.iter().zip(columns.clone()) {
                stack.get(level).unwrap_or(&nothing).write(&mut text, self.field(column), SPACES);
            }
            (text, (level == 0).then_some(row))
        };
        let mut lines =
            (0..stacks.iter().map(Vec::len).fold(1, usize::max)).map(line).collect_vec();
        if row == 0 {
            lines.reverse();
        }
        lines
    }

    fn is_kept(&self, row: i64) -> bool {
        let has_note =
            |place: Place| self.board.entry(place.plus(Cell::SOUTH), Slot::Note).is_some();
        let mut places = (1..self.board.last_place().column).map(|column| Place { row, column });
        // A Sudoku's boxes can stand close, but rooms and dominoes would lose their shapes.
        let mut sizes = self.board.groups.iter().map(|(_, cells)| cells.len());
        let is_uneven = !sizes.clone().all_equal() || sizes.any(|size| size < 4);
        row % 2 == 0
            || self.is_open
            || is_uneven
            || places.any(|at| self.lines.matters(at) || has_note(at))
    }

    /// What stands at the place, or else the lines that meet there, or else the dot of a blank.
    fn token(&self, place: Place) -> Token {
        let Self { board, lines, .. } = self;
        let mut token = match place.cell() {
            Some(cell) => self.cells.get(cell).value().cloned().unwrap_or_default(),
            None => self.tokens.at(place),
        };
        let line = lines.glyph(place).or_else(|| lines.joint(place));
        if token.text.is_empty() {
            let is_dot = match place.cell() {
                Some(cell) => board.has(cell) && !self.has_dots && token.block.is_none(),
                None => self.has_dots && place.is_corner() && self.touches_cell(place),
            };
            token.text.extend(line.or(is_dot.then_some(if self.is_open { '·' } else { '.' })));
            token.brackets = token.brackets.or(token.block.and(line).map(|_| SHADED));
        } else if place.cell().is_none() && token.width() < self.field(place.column).room {
            // Nothing else shows that a line goes down through the edge.
            let [north, east, ..] = lines.arms(place);
            let crosses = lines.glyph(place).is_some() || north > east.max(Weight::Light);
            token.text.extend(line.filter(|_| crosses));
        }
        token
    }

    /// A cell's small print stands in the line above it.
    fn write(&self, text: &mut String, place: Place) {
        let (field, sides) = (self.field(place.column), self.lines.sides(place));
        let (token, note) = (self.token(place), self.tokens.note(place.plus(Cell::SOUTH)));
        if note.is_empty() {
            return token.write(text, field, sides);
        }
        let mut own = String::new();
        token.write(&mut own, field, sides);
        let kept = own.trim_start_matches(sides[0]).trim_end_matches(sides[1]);
        let spare = field.room.saturating_sub(note.width() + kept.width());
        text.extend(note.chars().chain(kept.chars()).chain(repeat_n(sides[1], spare)));
    }

    fn touches_cell(&self, corner: Place) -> bool {
        corner.diagonals().filter_map(Place::cell).any(|cell| self.board.has(cell))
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
