//! Which `given` stands next in the text, and where the instance ends.
//!
//! A line with a [`Label`] says what it is. Any other is the first `given` that is still to come.
//! After a mistake the lines of the remaining `given`s are still taken, so that the next instance
//! starts in step.

use super::lines::punctuation::OPENERS;
use super::lines::{Line, Lines};
use super::preamble::Preamble;
use super::reader::Parts;
use super::reading::Reading;
use super::typed::clues::Found;
use super::typed::expected::Expected;
use super::typed::fields::Field;
use super::typed::label::Label;
use super::typed::sequence::{List, Margin, Side};
use super::typed::settings::Settings;
use super::{settle, single};
use crate::error::Error;
use crate::grid::Grid;
use crate::instance::{Entries, Given, Layout, Shape, Typed, Value};

/// Reads the `given`s of one instance.
pub(super) struct Givens<'a> {
    pub(super) lines: &'a mut Lines,
    pub(super) settings: &'a mut Settings,
    pub(super) parts: &'a mut Parts,
    pub(super) reading: &'a Reading,
    pub(super) layout: &'a Layout,
    /// The height of the latest grid, to which a `[Solution]` would belong.
    pub(super) last_height: &'a mut usize,
    pub(super) slots: Vec<Slot>,
    pub(super) margin: Margin,
    /// How many values of the next line earlier `given`s have taken.
    pub(super) taken: usize,
    /// Whether the last line read was one that may be left out. `None` until there is such a line.
    pub(super) was_optional: Option<bool>,
}

/// What there is of one `given` so far. Of a shape in parts, the first has it all.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) is_read: bool,
    pub(super) found: Option<Found>,
    pub(super) list: List,
    pub(super) lines: Vec<(usize, String)>,
}

impl<'a> Givens<'a> {
    /// Puts them in `parts`, or else gives the place of one that is not there.
    pub(super) fn read(
        lines: &'a mut Lines,
        settings: &'a mut Settings,
        parts: &'a mut Parts,
        reading: &'a Reading,
        last_height: &'a mut usize,
    ) -> Option<usize> {
        let (layout, margin) = (&*reading.layout, Margin::default());
        let slots = layout.givens.iter().map(|_| Slot::default()).collect();
        let (taken, was_optional) = (0, None);
        let mut givens = Self {
            lines,
            settings,
            parts,
            reading,
            layout,
            last_height,
            slots,
            margin,
            taken,
            was_optional,
        };
        while let Some(due) = givens.due() {
            if givens.is_left_out(due) {
                givens.slots[due].is_read = true;
            } else if givens.taken == 0 && !givens.take_preamble(due) {
                return Some(due);
            } else if !givens.has_begun() && givens.take_exchanged() {
                return None;
            } else if !givens.take_next(due) {
                return Some(due);
            }
        }
        while let Some(index) = givens.skip_to_optional() {
            givens.take_next(index);
        }
        givens.finish();
        None
    }

    pub(super) fn shape(&self, index: usize) -> &'a Shape {
        &self.layout.givens[index].shape
    }

    /// The first `given` that must still come. A margin is last, as it may be typed around its grid.
    pub(super) fn due(&self) -> Option<usize> {
        let is_due = |&index: &usize| {
            !self.slots[index].is_read
                && self.layout.typed_with(index) == index
                && !matches!(self.shape(index), Shape::Margin(_) | Shape::List(Entries::List(_)))
        };
        let is_lacking = |&index: &usize| match self.layout.has_grid() {
            true => !self.slots[index].is_read,
            false => {
                !self.slots[index].is_read || self.board().is_none() && self.margin.size().is_none()
            }
        };
        let is_empty = !self.slots.is_empty() && !self.has_begun();
        let first = (0..self.slots.len()).find(is_due);
        first.or(self.layout.margin().filter(is_lacking)).or(is_empty.then_some(0))
    }

    fn has_begun(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_read)
    }

    fn board(&self) -> Option<&Grid<Value>> {
        let givens = || self.slots.iter().filter_map(|slot| Some(&slot.found.as_ref()?.given));
        givens()
            .find(|given| matches!(given, Given::Grid(_)))
            .or(givens().find(|it| it.board().is_some()))?
            .board()
    }

    /// False if the input ends, or the next instance starts.
    fn take_preamble(&mut self, index: usize) -> bool {
        let (has_begun, last_height) = (self.has_begun(), *self.last_height);
        let (lines, settings, parts) = (&mut *self.lines, &mut *self.settings, &mut *self.parts);
        Preamble { lines, settings, parts, reading: self.reading, has_begun, last_height }
            .take(self.reading.expected(index))
    }

    /// The label of the line `at`, and whether anything follows it on that line.
    pub(super) fn label(&mut self, at: usize) -> Option<(Label, bool)> {
        let (label, rest) = Label::of(self.lines.peek(at)?, self.layout)?;
        Some((label, !rest.extent.trim_matches([' ', '\t', ',', ';', '"']).is_empty()))
    }

    pub(super) fn is_open(&self, label: Label) -> bool {
        match label {
            Label::Side(side) => self.margin.0[side].is_none(),
            Label::Given(index) => {
                !self.slots[index].is_read
                    || matches!(self.shape(index), Shape::List(Entries::List(_)))
            }
        }
    }

    /// Reads what the next line names, or else the `given` that is `due`. False if it is not there.
    fn take_next(&mut self, due: usize) -> bool {
        let (index, side, label) = match self.label(0).filter(|_| self.taken == 0) {
            None => match self.block_before(due) {
                Some(block) => return self.take_preamble(block) && self.take_next(block),
                None => (due, None, None),
            },
            Some((label, _)) if !self.is_open(label) => return false,
            Some((Label::Given(index), has_rest)) => (index, None, Some(has_rest)),
            Some((Label::Side(side), has_rest)) => {
                (self.layout.margin().unwrap_or(due), Some(side), Some(has_rest))
            }
        };
        let shape = self.shape(index);
        let is_optional = side.is_some() || matches!(shape, Shape::List(Entries::List(_)));
        self.was_optional = self.was_optional.or(is_optional.then_some(true)).map(|_| is_optional);
        let is_by_line = side.is_some() || matches!(shape, Shape::List(_));
        if label == Some(false) && !is_by_line {
            self.parts.last = self.lines.pop();
            let is_there = self.take_preamble(index);
            if !is_there || self.label(0).is_some() {
                return is_there;
            }
        } else if label == Some(true) && !is_by_line && !matches!(shape, Shape::Single(_)) {
            self.erase_label();
        }
        let is_margin = matches!(shape, Shape::Margin(_));
        if is_margin && side.is_none() && (self.layout.has_grid() || self.slots[index].is_read) {
            return false;
        }
        self.slots[index].is_read = true;
        let expected = self.reading.expected(index);
        let expected = Expected { is_hex: self.settings.is_hex(self.parts.adjacency), ..expected };
        let read = match shape {
            _ if is_by_line => self.take_lines(index, side, label, expected),
            Shape::Counted(entries, _) => self.take_counted(index, entries, expected),
            Shape::Single(entries) => self.take_single(index, entries),
            _ => self.take_block(index, expected),
        };
        read.unwrap_or_else(|error| self.parts.fail(error));
        true
    }

    /// Leaves the rest of the line where it stands, as the first line of a grid or a table.
    fn erase_label(&mut self) {
        let Some((_, rest)) = self.lines.peek(0).and_then(|it| Label::of(it, self.layout)) else {
            return;
        };
        let line = rest.alone();
        self.lines.replace(1, vec![line]);
    }

    /// Takes `count` lines as those of a `given`.
    pub(super) fn keep(&mut self, index: usize, count: usize) {
        let kept = &mut self.slots[index].lines;
        let wanted = if self.reading.keeps_spots { count } else { usize::from(kept.is_empty()) };
        kept.extend(
            self.lines.window(count).iter().take(wanted).map(|it| (it.number, it.text.clone())),
        );
        self.lines.advance(count - 1);
        self.parts.last = self.lines.pop();
    }

    /// Whether the next `given` may start on the line where the last one ends.
    pub(super) fn may_share_line(&self) -> bool {
        self.due()
            .is_some_and(|next| matches!(self.shape(next), Shape::Single(_) | Shape::Counted(..)))
    }

    fn take_single(&mut self, index: usize, entries: &Entries) -> Result<(), Error> {
        let is_shared = self.may_share_line();
        let (line, name) = (&self.lines.window(1)[0], &self.layout.givens[index].name);
        let (value, has_more) = single::read(line, name, entries, self.taken, is_shared);
        let value = line.refuse_zero().and(value);
        self.taken = if has_more { self.taken + 1 } else { 0 };
        match has_more {
            true => self.slots[index].lines.push((line.number, line.text.clone())),
            false => self.keep(index, 1),
        }
        self.slots[index].found = Some(Found::value(value?));
        Ok(())
    }

    /// Reads a list, or a `side` of a margin. Under a label that stands alone, it is the next line;
    /// or if it holds lists, the whole paragraph.
    fn take_lines(
        &mut self,
        index: usize,
        side: Option<usize>,
        label: Option<bool>,
        expected: Expected<'_>,
    ) -> Result<(), Error> {
        let is_nested = matches!(expected.legend.entries, Entries::List(_));
        let most = if label != Some(false) {
            0
        } else if is_nested {
            usize::MAX
        } else {
            1
        };
        let goes_on = |line: &Line| !line.is_empty_row() && !expected.is_ended_by(line);
        let count =
            1 + (1..=most).take_while(|&at| self.lines.peek(at).is_some_and(goes_on)).count();
        let lines = self.lines.window(count);
        let mut side = side.map(|side| self.margin.0[side].insert(Side::new(&lines[0])));
        let list = &mut self.slots[index].list;
        let skipped = usize::from(label == Some(false));
        let read = lines[skipped..].iter().try_for_each(|line| {
            line.refuse_zero()?;
            let whole = Field { line, extent: line.content() };
            let field = Label::of(line, self.layout).map_or(whole, |(_, rest)| rest);
            let is_cut = field.text().trim_end_matches(',').contains(',');
            if count > 2 && is_cut && !field.text().contains(OPENERS) {
                let error = Error::new("these commas may part lists, or the members of one");
                return Err(line.blame(error.help(
                    "write one list to a line with spaces in it, or all on one line with commas \
                     between them",
                )));
            }
            match &mut side {
                Some(side) => side.extend(field, expected.legend),
                None => list.extend(field, expected.legend.entries),
            }
        });
        self.keep(index, count);
        read
    }

    fn finish(mut self) {
        if self.parts.error.is_some() {
            return;
        }
        if let Some(index) = self.layout.margin() {
            match std::mem::take(&mut self.margin).around(self.board()) {
                Ok(found) => self.slots[index].found = Some(found),
                Err(error) => return self.parts.fail(error),
            }
        }
        let (givens, places) = (&mut self.parts.givens, &mut self.parts.places);
        for (input, slot) in
            self.layout.givens.iter().zip(self.slots).filter(|(it, _)| it.part == 0)
        {
            let Found { given, spots } = slot.found.unwrap_or_else(|| slot.list.found());
            let count = input.shape.entries().map_or(1, |entries| entries.parts().len());
            settle::split(given, count, givens);
            places.extend(std::iter::repeat_n(Typed { lines: slot.lines, spots }, count));
        }
    }
}
