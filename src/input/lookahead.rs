//! Where the order of an instance's `given`s depends on the lines further down.

use itertools::Itertools;

use super::givens::Givens;
use super::lines::Line;
use super::lines::limits::LOOKAHEAD;
use super::typed::fields::Field;
use super::typed::label::{self, Label};
use super::typed::sequence::List;
use crate::error::Error;
use crate::instance::{Entries, Shape};

impl Givens<'_> {
    /// The grid or the table that starts here, if the value or the list that is `due` has its label
    /// under it.
    pub(super) fn block_before(&mut self, due: usize) -> Option<usize> {
        let is_one_value = |line: &Line| line.tokens().exactly_one().is_ok_and(|it| it.len() < 4);
        match self.shape(due) {
            Shape::Single(_) if self.lines.peek(0).is_some_and(is_one_value) => return None,
            Shape::Single(_) | Shape::List(_) if self.taken == 0 => {}
            _ => return None,
        }
        let is_block = |&at: &usize| {
            let shape = self.shape(at);
            !self.slots[at].is_read && (shape.is_grid() || matches!(shape, Shape::Table(_)))
        };
        let (block, expected) = ((0..self.slots.len()).find(is_block)?, self.reading.expected(due));
        let is_row = |line: &Line| !line.is_blank() && !expected.is_ended_by(line);
        let end =
            (0..).find(|&at| !self.lines.peek(at).is_some_and(is_row)).filter(|&end| end > 1)?;
        let first =
            (end..end + LOOKAHEAD).find(|&at| !self.lines.peek(at).is_some_and(Line::is_idle))?;
        let labels = (first..first + LOOKAHEAD).map_while(|at| self.label(at)).collect_vec();
        // Labels that stand apart from these rows and touch others open the next instance.
        let is_next = first > end && self.lines.peek(first + labels.len()).is_some_and(is_row);
        (labels.contains(&(Label::Given(due), true)) && !is_next).then_some(block)
    }

    /// Skips to a further side or list of an instance that has all it needs, if one follows. After
    /// a blank line it starts the next instance instead, if this one had such lines above its grid.
    pub(super) fn skip_to_optional(&mut self) -> Option<usize> {
        let is_nested = |&index: &usize| matches!(self.shape(index), Shape::List(Entries::List(_)));
        let lists = (0..self.slots.len()).filter(is_nested).collect_vec();
        let first = self.layout.margin().or(lists.first().copied())?;
        loop {
            let is_idle = |line: &Line| line.is_empty_row() || line.is_comment();
            let at = (0..LOOKAHEAD).find(|&at| !self.lines.peek(at).is_some_and(is_idle))?;
            let is_apart = self.lines.window(at).iter().any(|line| !line.is_comment());
            let is_closed =
                is_apart && (self.was_optional == Some(false) || lists.len() == self.slots.len());
            let index = match (self.label(at), label::misspelt(self.lines.peek(at)?, self.layout)) {
                (Some(_), _) | (_, Some(_)) if is_closed => return None,
                (Some((label, _)), _) => self.is_open(label).then_some(first)?,
                (None, Some(error)) => {
                    self.parts.fail(error);
                    self.lines.advance(at + 1);
                    continue;
                }
                (None, None) => {
                    let unread = lists.iter().copied().find(|&index| !self.slots[index].is_read)?;
                    let is_list = self.is_list(unread, at, is_apart);
                    let above = self.parts.last.as_ref().and_then(|it| Label::of(it, self.layout));
                    if is_list
                        && !is_apart
                        && matches!(above, Some((Label::Given(index), _)) if lists.contains(&index))
                    {
                        let error =
                            Error::new("this line may be a new list, or the rest of the last")
                                .help("keep each list on one line, with its label");
                        self.parts.fail(self.lines.peek(at)?.blame(error));
                    }
                    is_list.then_some(unread)?
                }
            };
            self.lines.advance(at);
            return Some(index);
        }
    }

    /// Whether the line `at`, which has no label, is this list of lists and not the next instance.
    fn is_list(&mut self, index: usize, at: usize, is_apart: bool) -> bool {
        let (expected, Some(line)) = (self.reading.expected(index), self.lines.peek(at)) else {
            return false;
        };
        let has_board = self.layout.givens.iter().any(|input| input.shape.has_board());
        let whole = Field { line, extent: line.content() };
        (!is_apart || !has_board && line.content().contains([',', '[']))
            && !expected.is_ended_by(line)
            && List::default().extend(whole, expected.legend.entries).is_ok()
    }
}
