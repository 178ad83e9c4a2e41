//! A model file to its syntax tree.
//!
//! A statement starts at the left margin, and an indented line continues it. The parsers never back
//! up past a token that they have taken, so an error is always at the first token that cannot be.
//! After an error, parsing goes on at the next statement.

mod expressions;
mod lenient;
pub(super) mod recipe;
mod shapes;
mod show;
mod statements;
mod tokens;
pub(super) mod tree;

use nom::Input as _;
pub(crate) use statements::statement_words;
use tokens::{Context, Input, Unexpected, space};
pub(crate) use tokens::{RESERVED, continues_name};
use tree::Statement;

use crate::error::{Error, File, MOST_ERRORS, Source};
use crate::words::nearest;

pub(super) fn parse(source: &Source, file: File) -> Result<Vec<Statement>, Error> {
    let (statements, errors) = statements_and_errors(source, file);
    Error::unless_any(errors).map(|()| statements)
}

/// All that can be made of a text, with what there is of each half-typed statement.
pub(super) fn parse_leniently(source: &Source) -> Vec<Statement> {
    statements_and_errors(source, File::Model).0
}

/// Whether the whole text is one name.
pub(crate) fn is_name(text: &str) -> bool {
    tokens::name(Input::new_extra(text, Context::default())).is_ok_and(|(_, it)| it.text == text)
}

/// The words of the grammar that stand within a statement.
pub(crate) fn inner_words() -> impl Iterator<Item = &'static str> {
    let others = "subset partition of into when cost as some holes marks rooms";
    RESERVED.into_iter().chain(shapes::shape_words()).chain(others.split(' '))
}

fn statements_and_errors(source: &Source, file: File) -> (Vec<Statement>, Vec<Error>) {
    let mut rest = space(Input::new_extra(&source.text, Context { file, ..Context::default() }));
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
                statements.extend(lenient::statement(rest));
                rest = next_statement(rest);
            }
            Err(nom::Err::Incomplete(_)) => unreachable!("the parsers are all for complete input"),
        }
    }
    (statements, errors)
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
