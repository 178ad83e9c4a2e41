//! How large a checked model may be.
//!
//! A function is checked again for each list of types, and a domain is copied for each name that has
//! it. So a short file could make a vast program, unless what is made is counted.

use super::{Checked, Checker};
use crate::error::{Error, Span};
use crate::instance::{Entries, Shape};
use crate::language::DEEPEST;
use crate::language::program::{Domain, Term};
use crate::language::syntax::tree::{Expr, Name};

/// The most names that a model may define. A function counts again for each list of types.
const MOST_NAMES: usize = 5000;

/// The most `given`s and `param`s, the most columns of a table, and the most words that a grid allows.
const MOST_INPUTS: usize = 200;

/// How many sets, lists and maps may lie within each other.
const DEEPEST_TYPE: usize = 16;

/// The most parts of all the checked expressions. Each counts once for each part of its type.
const MOST_PARTS: usize = 1_000_000;

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Checked {
        let (locals, depth) = (self.locals.len(), self.depth);
        self.within_limits(expr).or_else(|error| {
            self.locals.truncate(locals);
            self.depth = depth;
            self.forgiven(expr.span).ok_or(error)
        })
    }

    fn within_limits(&mut self, expr: &'a Expr) -> Checked {
        if self.locals.len() > MOST_NAMES {
            return Err(self.past(expr.span, MOST_NAMES, "names"));
        }
        self.depth += 1;
        let term = if self.depth <= DEEPEST { Some(self.form(expr)?) } else { None };
        self.depth -= 1;
        let cause = match term.filter(|term| term.height <= DEEPEST) {
            Some(term) if term.kind.depth() <= DEEPEST_TYPE => {
                return self.spend(term.kind.size(), expr.span).map(|()| term);
            }
            Some(_) => {
                format!("collections lie more than {DEEPEST_TYPE} deep here, which is the limit")
            }
            None => {
                format!("with the `let`s it calls, this is over the limit of {DEEPEST} steps deep")
            }
        };
        Err(self.error(expr.span, cause))
    }

    /// Counts one more copy of `term`, made for what stands at `span`, by the length of its text.
    pub(super) fn allow_copy(&mut self, term: &Term, span: Span) -> Checked<()> {
        self.spend(term.span.end - term.span.start + term.kind.size(), span)
    }

    pub(super) fn allow_copy_of_domain(&mut self, domain: &Domain, span: Span) -> Checked<()> {
        match domain {
            Domain::Member(set) | Domain::Subset(set) | Domain::Real(set) => {
                self.allow_copy(set, span)
            }
            Domain::Partition(cells, family) => {
                family.iter().try_for_each(|family| self.allow_copy(family, span))?;
                self.allow_copy(cells, span)
            }
            Domain::Map(keys, values) => {
                self.allow_copy(keys, span)?;
                self.allow_copy_of_domain(values, span)
            }
        }
    }

    fn names_so_far(&self) -> usize {
        self.names.len() + self.program.functions.len() + self.program.actions.len()
    }

    /// Whether a limit has been reached that every later statement would run into as well.
    pub(super) fn is_full(&self) -> bool {
        let inputs = self.program.layout.givens.len() + self.program.layout.params.len();
        self.parts > MOST_PARTS || self.names_so_far() >= MOST_NAMES || inputs >= MOST_INPUTS
    }

    pub(super) fn allow_name(&self, name: &Name) -> Checked<()> {
        match self.names_so_far() {
            MOST_NAMES.. => Err(self.past(name.span, MOST_NAMES, "names")),
            _ => Ok(()),
        }
    }

    /// A `param` has no `shape`.
    pub(super) fn allow_input(&self, name: &Name, shape: Option<&Shape>) -> Checked<()> {
        let (count, unit) = match shape {
            Some(Shape::Table(columns)) => (columns.len(), "columns in a table"),
            _ => {
                let words = shape.and_then(Shape::entries).into_iter().flat_map(Entries::words);
                (words.count(), "words in a `given`")
            }
        };
        let layout = &self.program.layout;
        if count > MOST_INPUTS {
            Err(self.past(name.span, MOST_INPUTS, unit))
        } else if layout.givens.len() + layout.params.len() >= MOST_INPUTS {
            Err(self.past(name.span, MOST_INPUTS, "`given`s and `param`s"))
        } else {
            Ok(())
        }
    }

    fn spend(&mut self, parts: usize, span: Span) -> Checked<()> {
        self.parts += parts;
        if self.parts > MOST_PARTS {
            return Err(self.past(span, MOST_PARTS, "parts of expressions"));
        }
        Ok(())
    }

    fn past(&self, span: Span, most: usize, unit: &str) -> Error {
        self.error(span, format!("this takes the model past the limit of {most} {unit}"))
    }
}
