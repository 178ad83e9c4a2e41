//! `show "caption": VALUE for PLACE in SET as STYLE, …`, in which only the values are needed.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::expressions::{clauses, implication, starts_binder};
use super::tokens::{Input, Parsed, expect, keyword, name, quoted, sign};
use super::tree::{Shown, Statement};

pub(super) fn show(input: Input<'_>) -> Parsed<'_, Statement> {
    (opt(terminated(quoted, sign(":"))), separated_list1(sign(","), shown))
        .map(|(caption, values)| Statement::Show { caption, values })
        .parse(input)
}

fn shown(input: Input<'_>) -> Parsed<'_, Shown> {
    let each = opt(preceded(keyword("for"), clauses(starts_binder))).map(Option::unwrap_or_default);
    (implication, each, opt(preceded(keyword("as"), expect("a style", name))))
        .map(|(value, clauses, style)| Shown { value, clauses, style })
        .parse(input)
}
