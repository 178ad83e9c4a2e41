//! The derived words, read from `prelude.gw`.

use std::sync::LazyLock;

use super::{Operation, Word};
use crate::error::{File, Source};
use crate::language::syntax::parse;
use crate::language::syntax::tree::{Expr, Name, Statement};

const TEXT: &str = include_str!("prelude.gw");

/// Only the comments are read, so a model that uses no derived word never has the `let`s parsed.
pub(super) fn words() -> Vec<Word> {
    let word = |(index, paragraph): (usize, &'static str)| {
        let comment = paragraph.split("\nlet ").next().unwrap_or_default();
        let mut lines = comment.splitn(3, '\n').map(|line| line.trim_start_matches("# "));
        let [signature, help, examples] = [(); 3].map(|()| lines.next().unwrap_or_default());
        Word { signature, operation: Operation::Derived(index), help, examples }
    };
    TEXT.split("\n\n").skip(1).enumerate().map(word).collect()
}

/// The parameters and the body of a derived word.
pub(crate) fn definition(index: usize) -> (&'static [Name], &'static Expr) {
    static LETS: LazyLock<Vec<Statement>> = LazyLock::new(|| {
        let source = Source::new("prelude.gw", TEXT);
        parse(&source, File::Prelude).expect("the tests use every word of the prelude")
    });
    match &LETS[index] {
        Statement::Let { parameters, body, .. } => (parameters.as_deref().unwrap_or(&[]), body),
        _ => unreachable!("the prelude has only `let`s"),
    }
}
