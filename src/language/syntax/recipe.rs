//! `generate`, in its three forms: a pattern for the board, a rule, and clues that are written from the answer.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};

use super::expressions::{clauses, close, expression, implication, range};
use super::tokens::{Input, Parsed, expect, keyword, name, quoted, sign};
use super::tree::{Clause, Expr, Name};
use crate::language::recipe::Pattern;

#[derive(Debug)]
pub(crate) enum Generate {
    Pattern(Vec<Name>, Pattern<Expr>),
    Rule { name: Option<String>, body: Expr },
    Clues { is_optional: bool, parts: Vec<Part>, clauses: Vec<Clause> },
}

/// `given[key] = value`, or with no key the whole of a `given`.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) given: Name,
    pub(crate) key: Option<Expr>,
    pub(crate) value: Expr,
}

pub(super) fn generate(input: Input<'_>) -> Parsed<'_, Generate> {
    let rule = preceded(keyword("rule"), (opt(terminated(quoted, sign(":"))), expression));
    let givens = terminated(separated_list1(sign(","), name), keyword("as"));
    let some = opt((keyword("some"), peek(name)));
    let each = opt(preceded(keyword("for"), clauses(|_| true))).map(Option::unwrap_or_default);
    alt((
        rule.map(|(name, body)| Generate::Rule { name, body }),
        (givens, pattern).map(|(names, pattern)| Generate::Pattern(names, pattern)),
        (some, separated_list1(sign(","), part), each).map(|(some, parts, clauses)| {
            Generate::Clues { is_optional: some.is_some(), parts, clauses }
        }),
    ))
    .parse(input)
}

fn pattern(input: Input<'_>) -> Parsed<'_, Pattern<Expr>> {
    let of = |word| preceded((keyword(word), expect("`of`", keyword("of"))), range);
    let pattern = alt((
        keyword("holes").map(|()| Pattern::Holes),
        of("marks").map(Pattern::Marks),
        of("rooms").map(Pattern::Rooms),
    ));
    expect("`holes`, `marks of …` or `rooms of …`", pattern).parse(input)
}

fn part(input: Input<'_>) -> Parsed<'_, Part> {
    let key = preceded(sign("["), terminated(expression, close("]")));
    let target = (expect("the name of a `given`", name), opt(key));
    separated_pair(target, expect("`=` and a clue, or `as`", sign("=")), implication)
        .map(|((given, key), value)| Part { given, key, value })
        .parse(input)
}
