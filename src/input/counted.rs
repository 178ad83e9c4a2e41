//! `list(n)`: so many values, whatever lines they stand on.
//!
//! In such a file only the counts tell where anything ends. So one value too few or too many is an
//! error, since all that follows it would be misread.

use super::givens::{Givens, Slot};
use super::lines::Line;
use super::lines::limits::MOST_SQUARES;
use super::settle;
use super::typed::expected::Expected;
use super::typed::fields::Field;
use super::typed::sequence::members;
use crate::error::{Error, exceeded};
use crate::instance::{Entries, Given, Shape, Value};
use crate::words::counted;

impl Givens<'_> {
    /// How many values a counted list has, by the `given`s so far.
    fn count(&self, index: usize) -> Option<i64> {
        let Shape::Counted(_, count) = self.shape(index) else { return None };
        let given = |(at, slot): (usize, &Slot)| match (&slot.found, self.shape(at)) {
            (Some(found), _) => found.given.clone(),
            (None, Shape::List(_) | Shape::Counted(..)) if slot.is_read => {
                Given::Value(Value::List(slot.list.values().into()))
            }
            (None, _) => Given::Clues { map: Value::map([].into(), [].into()), board: None },
        };
        let givens: Vec<_> = self.slots[..index].iter().enumerate().map(given).collect();
        count.value(settle::scope(&givens, &self.settings.with(None, self.layout).ok()?))
    }

    /// A list of no values needs no line.
    pub(super) fn is_left_out(&mut self, index: usize) -> bool {
        self.count(index) == Some(0)
            && self.taken == 0
            && self.slots.iter().any(|it| it.is_read)
            && self.label(0).is_none()
    }

    pub(super) fn take_counted(
        &mut self,
        index: usize,
        entries: &Entries,
        expected: Expected<'_>,
    ) -> Result<(), Error> {
        let read = self.take_values(index, entries, expected);
        // After a mistake, the next instance is looked for beyond the paragraph.
        while read.is_err() && self.goes_on(expected) {
            self.parts.last = self.lines.pop();
        }
        read
    }

    /// Whether the next line has data, and does not say that it starts something else.
    fn goes_on(&mut self, expected: Expected<'_>) -> bool {
        self.lines.peek(0).is_some_and(|line| !is_idle(line) && !expected.is_ended_by(line))
    }

    fn take_values(
        &mut self,
        index: usize,
        entries: &Entries,
        expected: Expected<'_>,
    ) -> Result<(), Error> {
        let (name, mut skipped) =
            (&self.layout.givens[index].name, std::mem::take(&mut self.taken));
        let count = match self.count(index).map(usize::try_from) {
            Some(Ok(count @ ..=MOST_SQUARES)) => Ok(count),
            Some(Ok(_)) => {
                Err(exceeded(format_args!("the count of `{name}`"), MOST_SQUARES, "values"))
            }
            Some(Err(_)) => Err(Error::new(format!("the count of `{name}` is below zero"))),
            None => Err(Error::new(format!(
                "the count of `{name}` cannot be worked out from what is above"
            ))),
        };
        let count = count.map_err(|error| {
            self.keep(index, 1);
            self.parts.last.as_ref().expect("the preamble left a line").blame(error)
        })?;
        let left_over = |field: Field<'_>| {
            let cause = format!("`{name}` has {}, so this is left over", counted(count, "value"));
            field.blame(
                Error::new(cause)
                    .help("check the counts, and leave a blank line before another instance"),
            )
        };
        loop {
            self.keep(index, 1);
            let line = self.parts.last.clone().expect("there was a line");
            line.refuse_zero()?;
            let fields = members(Field { line: &line, extent: line.content() }, entries)?;
            let mut fields = fields.into_iter().skip(std::mem::take(&mut skipped));
            let list = &mut self.slots[index].list;
            let wanted = count - list.values().len();
            fields.by_ref().take(wanted).try_for_each(|field| list.push(field, entries))?;
            let found = list.values().len();
            match fields.next() {
                Some(field) if self.may_share_line() => {
                    let rest = Field { extent: &line.content()[field.prefix().len()..], ..field };
                    self.lines.replace(0, vec![rest.alone()]);
                    return Ok(());
                }
                Some(field) => return Err(left_over(field)),
                None if found == count => break,
                None => {}
            }
            while self.lines.peek(0).is_some_and(is_idle) {
                self.lines.advance(1);
            }
            if !self.goes_on(expected) {
                let cause = format!(
                    "`{name}` needs {}, but ends here after {found}",
                    counted(count, "value")
                );
                return Err(line.blame(Error::new(cause).help("the file may have been cut short")));
            }
        }
        let is_last = self.slots[index..].iter().all(|slot| slot.is_read);
        if is_last && self.goes_on(expected) {
            let line = &self.lines.window(1)[0];
            let fields = members(Field { line, extent: line.content() }, entries)?;
            return fields.first().map_or(Ok(()), |&field| Err(left_over(field)));
        }
        Ok(())
    }
}

/// A comment has a space or a rule after its `#`.
fn is_idle(line: &Line) -> bool {
    let after_hash = line.text.trim_start().strip_prefix('#');
    line.is_empty_row()
        || line.is_idle()
        || after_hash.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}
