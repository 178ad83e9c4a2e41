//! What follows `given`: names, a shape, and the entries that stand in it.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};

use super::expressions::{close, range};
use super::statements::names;
use super::tokens::{
    Input, Parsed, expect, gap, keyword, name, nested, quoted, sign, span_between, word,
};
use super::tree::{Declared, Expr, Form, Kind, Operator, Statement};
use crate::instance::{Entries, Shape};

type Of = fn(Entries) -> Shape;

const SHAPES: [(&str, Of); 8] = [
    ("grid", Shape::Grid),
    ("square", Shape::Square),
    ("matrix", Shape::Matrix),
    ("margin", Shape::Margin),
    ("list", Shape::List),
    ("links", Shape::Links),
    ("corners", Shape::Corners),
    ("points", Shape::Points),
];

const KINDS: [(&str, Entries); 8] = [
    ("positive", Entries::Positive),
    ("int", Entries::Int),
    ("digit", Entries::Digit),
    ("real", Entries::Real),
    ("word", Entries::Word),
    ("char", Entries::Char),
    ("arrow", Entries::Arrow),
    ("cell", Entries::Cell),
];

const A_SHAPE: &str = "a shape, like `grid of …`, `list of …`, `table of …`, `int` or `word`";
const A_KIND: &str =
    "a range like 0..3, positive, int, digit, real, word, char, arrow or a set of words";

/// The words for shapes and for entries.
pub(super) fn shape_words() -> impl Iterator<Item = &'static str> {
    SHAPES.map(|(word, _)| word).into_iter().chain(["table"]).chain(KINDS.map(|(word, _)| word))
}

pub(super) fn given(input: Input<'_>) -> Parsed<'_, Statement> {
    separated_pair(names, expect("`:`", sign(":")), expect(A_SHAPE, shape))
        .map(|(names, shape)| Statement::Given(names, shape))
        .parse(input)
}

fn shape(input: Input<'_>) -> Parsed<'_, Declared> {
    let real = preceded(sign(":"), expect("`real`", keyword("real"))).map(|()| Entries::Real);
    let columns = separated_list1(sign(","), (expect("a name", name), opt(real)));
    if let (rest, Some(columns)) = opt(preceded((keyword("table"), of), columns)).parse(input)? {
        return Ok((rest, Declared::Table(columns)));
    }
    let count = preceded((keyword("list"), sign("(")), terminated(nested(range), close(")")));
    if let (rest, Some((count, (), kind))) = opt((count, of, expect(A_KIND, kind))).parse(input)? {
        return Ok((rest, Declared::Counted { count, kind, span: span_between(input, rest) }));
    }
    let (start, named) = opt(terminated(one_of(&SHAPES), of)).parse(input)?;
    let (rest, kind) = if named.is_some() { expect(A_KIND, kind)(start) } else { kind(start) }?;
    let (shape, span) = (named.unwrap_or(Shape::Single), span_between(input, rest));
    Ok((rest, Declared::Of { shape, kind, span }))
}

fn kind(input: Input<'_>) -> Parsed<'_, Kind> {
    // A range may start with any name, or with a bracket, so it is tried first.
    match verify(range, is_range).parse(input) {
        Ok((rest, range)) => return Ok((rest, Kind::Range(range))),
        Err(failure) if gap(input).starts_with(|c: char| c.is_ascii_digit()) => {
            return Err(failure);
        }
        Err(_) => {}
    }
    let inner = || nested(expect(A_KIND, kind));
    let words = separated_list1(sign(","), expect("a word in quotes", quoted));
    let parts = separated_list1(sign(","), inner());
    alt((
        one_of(&KINDS).map(Kind::Plain),
        preceded((keyword("list"), of), inner()).map(|members| Kind::List(Box::new(members))),
        preceded(sign("{"), terminated(words, close("}"))).map(Entries::OneOf).map(Kind::Plain),
        preceded(sign("("), terminated(parts, close(")"))).map(Kind::Parts),
    ))
    .parse(input)
}

fn is_range(expr: &Expr) -> bool {
    matches!(expr.form, Form::Binary(Operator::Range, _))
}

fn of(input: Input<'_>) -> Parsed<'_, ()> {
    expect("`of`", keyword("of"))(input)
}

/// What the table has for the next word.
fn one_of<'a, T: Clone>(table: &[(&str, T)]) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| {
        let meaning = |text: &str| table.iter().find(|(name, _)| *name == text);
        word.map_opt(|word| meaning(&word.text).map(|(_, meaning)| meaning.clone())).parse(input)
    }
}
