//! Going on after a mistake, so that one run finds them all.
//!
//! A statement that fails leaves its names *broken*. A later one is given up without a word where it
//! uses one of those, since whatever it said would follow from the first mistake.

use rustc_hash::FxHashSet;

use super::{Checked, Checker, defined_names};
use crate::error::{Error, MOST_ERRORS};
use crate::language::syntax::tree::{Name, Statement};

#[derive(Default)]
pub(super) struct Recovery<'a> {
    broken: FxHashSet<&'a str>,
    /// The statement has failed at a broken name.
    is_echo: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn every_statement(&mut self, statements: &'a [Statement]) -> Checked<()> {
        let mut errors = Vec::new();
        for statement in statements {
            let Err(error) = self.statement(statement) else { continue };
            // A function's body can fail alike at each of its calls.
            let is_same = |other: &Error| {
                (other.line(), other.column(), other.message())
                    == (error.line(), error.column(), error.message())
            };
            if !std::mem::take(&mut self.recovery.is_echo) && !errors.iter().any(is_same) {
                errors.push(error);
            }
            if errors.len() == MOST_ERRORS || self.is_full() {
                break;
            }
            let names = defined_names(statement).into_iter();
            self.recovery.broken.extend(names.map(|name| name.text.as_str()));
            (self.locals, self.depth) = Default::default();
        }
        Error::unless_any(errors)
    }

    /// Fails at a name whose definition has failed.
    pub(super) fn unbroken(&mut self, name: &Name) -> Checked<()> {
        if self.recovery.broken.contains(&*name.text) && self.local(name).is_none() {
            self.recovery.is_echo = true;
            return Err(self.error(name.span, format!("`{}` has a mistake in it", name.text)));
        }
        Ok(())
    }
}
