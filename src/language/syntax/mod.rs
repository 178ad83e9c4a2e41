//! A model file to its syntax tree.
//!
//! A statement starts at the left margin, and an indented line continues it. The parsers never back
//! up past a token that they have taken, so an error is always at the first token that cannot be.

mod expressions;
mod shapes;
mod show;
mod statements;
mod tokens;
pub(super) mod tree;

#[cfg(test)]
pub(super) use statements::statement_words;
use tokens::{Input, Unexpected};
use tree::Statement;

use crate::error::{Error, File, Source};

pub(super) fn parse(source: &Source, file: File) -> Result<Vec<Statement>, Error> {
    match statements::file(Input::new_extra(&source.text, (file, 0))) {
        Ok((_, statements)) => Ok(statements),
        Err(
            nom::Err::Error(Unexpected { span, cause, help })
            | nom::Err::Failure(Unexpected { span, cause, help }),
        ) => {
            let error = source.error(span, cause);
            Err(help.into_iter().fold(error, Error::help))
        }
        Err(nom::Err::Incomplete(_)) => unreachable!("the parsers are all for complete input"),
    }
}
