//! A model file to its syntax tree.
//!
//! A statement starts at the left margin, and an indented line continues it. The parsers never back
//! up past a token that they have taken, so an error is always at the first token that cannot be.
//! After an error, parsing goes on at the next statement.

mod expressions;
pub(super) mod recipe;
mod shapes;
mod show;
mod statements;
mod tokens;
pub(super) mod tree;

use nom::Input as _;
pub(super) use statements::statement_words;
use tokens::{Input, Unexpected, space};
use tree::Statement;

use crate::error::{Error, File, MOST_ERRORS, Source};
use crate::words::nearest;

pub(super) fn parse(source: &Source, file: File) -> Result<Vec<Statement>, Error> {
    let mut rest = space(Input::new_extra(&source.text, (file, 0)));
    let (mut statements, mut errors) = (Vec::new(), Vec::new());
    while !rest.is_empty() && errors.len() < MOST_ERRORS {
        match statements::whole_statement(rest) {
            Ok((after, statement)) => {
                statements.push(statement);
                rest = after;
            }
            Err(
                nom::Err::Error(Unexpected { span, cause, help })
                | nom::Err::Failure(Unexpected { span, cause, help }),
            ) => {
                errors.push(help.into_iter().fold(source.error(span, cause), Error::help));
                rest = next_statement(rest);
            }
            Err(nom::Err::Incomplete(_)) => unreachable!("the parsers are all for complete input"),
        }
    }
    Error::unless_any(errors).map(|()| statements)
}

/// The next line that starts with a statement's word, or with a slip for one. Any other line at the
/// margin may be the rest of the broken statement.
fn next_statement(broken: Input<'_>) -> Input<'_> {
    let starts_one = |line: &usize| {
        let word = broken[*line..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        nearest(word, statement_words()).is_some()
    };
    let line = broken.match_indices('\n').map(|(at, _)| at + 1).find(starts_one);
    broken.take_from(line.unwrap_or(broken.len()))
}
