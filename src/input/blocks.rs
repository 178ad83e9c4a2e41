//! The `given`s that are typed as a block of lines: a table, or a grid with all that is in it.
//!
//! One block may hold several `given`s: marks in the grid's gaps, a margin around it, or a second
//! grid after a `\` in its cells.

use super::formats::Format;
use super::givens::Givens;
use super::lines::Line;
use super::lines::limits::LOOKAHEAD;
use super::settle;
use super::tsplib;
use super::typed::clues::Found;
use super::typed::expected::Expected;
use super::typed::gaps::Gaps;
use super::typed::label::Label;
use super::typed::marks::Legend;
use super::typed::{block, frame, grids, matrix, table};
use crate::error::Error;
use crate::instance::{Entries, Given, Id, Shape, Value};

impl Givens<'_> {
    pub(super) fn take_block(&mut self, index: usize, expected: Expected<'_>) -> Result<(), Error> {
        let found = match self.shape(index) {
            Shape::Table(columns) => {
                let end = block::end(self.lines, 0, None, expected);
                let read = |lines: &[&Line]| table::read(lines, columns).map(Found::value);
                self.paragraph(index, end, expected, read)
            }
            Shape::Matrix(_) => self.matrix(index, expected),
            Shape::Margin(_) => return self.bare_margin(index, expected),
            _ => self.grid(index, expected),
        }?;
        if let Some(board) = found.given.board() {
            *self.last_height = board.height();
        }
        self.slots[index].found = Some(found);
        Ok(())
    }

    /// Takes the lines up to `end`, whether or not `read` accepts them.
    fn paragraph<T>(
        &mut self,
        index: usize,
        end: usize,
        expected: Expected<'_>,
        read: impl FnOnce(&[&Line]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let read = self.preview(end, expected, read);
        self.keep(index, end);
        read
    }

    fn preview<T>(
        &mut self,
        end: usize,
        expected: Expected<'_>,
        read: impl FnOnce(&[&Line]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.lines.fails_after(end) {
            // The failure itself is what will be reported.
            return Err(Error::new("this is cut short"));
        }
        let rows = block::rows(self.lines.window(end), expected.legend);
        rows.iter().try_for_each(|row| row.refuse_zero()).and_then(|()| read(&rows))
    }

    fn matrix(&mut self, index: usize, expected: Expected<'_>) -> Result<Found, Error> {
        if tsplib::is_next(self.lines, expected.shape) {
            let end = tsplib::end(self.lines);
            let read = tsplib::read(self.lines.window(end));
            self.keep(index, end);
            let (grid, name) = read?;
            self.parts.byline.title = self.parts.byline.title.take().or(name.map(Id::titled));
            return Ok(Found::unplaced(Given::Grid(grid)));
        }
        // Matrices differ in size, so a header covers only the one under it.
        let (header, first) = (self.parts.header.take(), &self.lines.window(1)[0]);
        let size = header.as_ref().map(|it| matrix::typed_size(first, it.size, expected.legend));
        let end = block::end(self.lines, 0, size, expected);
        self.paragraph(index, end, expected, |lines| {
            let grid = matrix::read(lines, header.as_ref(), expected)?;
            Ok(Found::unplaced(Given::Grid(grid)))
        })
    }

    fn grid(&mut self, index: usize, expected: Expected<'_>) -> Result<Found, Error> {
        let decode = |line: &Line| (Format::of(line)?.read)(line, expected.legend.entries);
        if let Some(read) = self.lines.peek(0).and_then(decode) {
            self.keep(index, 1);
            let (grid, adjacency) = read?;
            self.parts.adjacency = adjacency;
            let line = self.parts.last.as_ref().expect("it was peeked at");
            let grid = grids::finish(grid, self.settings.is_hex(adjacency));
            return Ok(Found::unplaced(Given::Grid(grid.map_err(|e| line.blame(e))?)));
        }
        if let Some(found) =
            self.with_gaps(index, expected).or_else(|| self.framed(index, expected))
        {
            return found;
        }
        let header =
            self.parts.header.clone().filter(|_| *expected.legend.entries != Entries::Char);
        let above = self.parts.last.take().filter(|_| expected.is_first);
        let end = block::end(self.lines, 0, header.as_ref().map(|header| header.size), expected);
        let is_pair = expected.may_be_pair
            && !self.slots[index + 1].is_read
            && self
                .lines
                .window(end)
                .iter()
                .any(|line| line.content().contains('\\') && !line.is_remark());
        if is_pair {
            self.slots[index + 1].is_read = true;
        }
        let expected = Expected { legend: Legend { is_pair, ..expected.legend }, ..expected };
        let found = self.paragraph(index, end, expected, |lines| {
            let found = grids::read(lines, header.as_ref(), above.as_ref(), expected)?;
            found.keyed_by(expected.shape).map_err(|error| lines[0].blame(error))
        })?;
        if !is_pair {
            return Ok(found);
        }
        let (mut both, spots) = (Vec::new(), found.spots);
        settle::split(found.given, 2, &mut both);
        self.share(index, index + 1, Found { given: both.remove(1), spots: spots.clone() });
        Ok(Found { given: both.remove(0), spots })
    }

    /// Notes a `given` that was typed within the lines of the one at `index`.
    fn share(&mut self, index: usize, other: usize, found: Found) {
        self.slots[other].lines = self.slots[index].lines.clone();
        self.slots[other].found = Some(found);
    }

    /// `None` if nothing is typed in the grid's gaps, so that it may have any form.
    fn with_gaps(&mut self, index: usize, expected: Expected<'_>) -> Option<Result<Found, Error>> {
        let places = self.layout.in_gaps_of(index);
        for at in places.into_iter().flatten() {
            let given = Given::Clues { map: Value::map([].into(), [].into()), board: None };
            self.slots[at].found = Some(Found::unplaced(given));
        }
        let [links, corners] = places.map(|at| Some(self.reading.expected(at?).legend));
        let gaps = links.or(corners).map(|_| Gaps { cells: expected.legend, links, corners })?;
        let end = gaps.end(self.lines, expected)?;
        let header = self.parts.header.clone();
        let read = self.paragraph(index, end, expected, |lines| gaps.read(lines, header.as_ref()));
        Some(read.map(|[grid, links, corners]| {
            for (at, found) in places.into_iter().zip([links, corners]) {
                at.into_iter().zip([found]).for_each(|(at, found)| self.share(index, at, found));
            }
            grid
        }))
    }

    /// `None` unless the margin is typed around this grid.
    fn framed(&mut self, index: usize, expected: Expected<'_>) -> Option<Result<Found, Error>> {
        let margin =
            self.layout.margin().filter(|&at| expected.is_first && !self.slots[at].is_read)?;
        let end = block::end_where(self.lines, 0, None, expected, |_, _| false);
        let next =
            (end..end + LOOKAHEAD).find(|&at| !self.lines.peek(at).is_some_and(Line::is_idle));
        if !expected.shape.is_grid()
            || matches!(next.and_then(|at| self.label(at)), Some((Label::Side(_), _)))
        {
            return None;
        }
        let read = self.frame(end, margin, expected).transpose()?;
        self.keep(index, end);
        self.slots[margin].lines = self.slots[index].lines.clone();
        Some(read)
    }

    /// Reads the `margin` around a grid, and gives the grid.
    fn frame(
        &mut self,
        end: usize,
        margin: usize,
        expected: Expected<'_>,
    ) -> Result<Option<Found>, Error> {
        let clues = self.reading.expected(margin).legend;
        let read = self.preview(end, expected, |lines| frame::read(lines, expected.legend, clues));
        self.slots[margin].is_read |= !matches!(read, Ok(None));
        Ok(read?.map(|(grid, sides)| {
            self.margin = sides;
            grid
        }))
    }

    /// A margin typed around blanks, where the model has no grid.
    fn bare_margin(&mut self, index: usize, expected: Expected<'_>) -> Result<(), Error> {
        let nothing = Entries::Parts(Vec::new());
        let expected =
            Expected { legend: Legend { entries: &nothing, ..expected.legend }, ..expected };
        let end = block::end_where(self.lines, 0, None, expected, |_, _| false);
        let read = self.frame(end, index, expected);
        let error = Error::new("these lines are not clues around a grid of blanks");
        let error =
            self.lines.window(1)[0].blame(error.help("give the clues as `top:` and `left:` lines"));
        self.keep(index, end);
        read?.map(drop).ok_or(error)
    }
}
