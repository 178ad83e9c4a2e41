//! Words, numbers and signs. Each token takes the space before it, and none after.

use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::delimited;
use nom::{IResult, Input as _, Parser};
use nom_locate::LocatedSpan;

use super::lenient::StandIn;
use super::tree::Name;
use crate::error::{File, Span};
use crate::instance::{Fraction, fraction};
use crate::language::DEEPEST;
use crate::words;

/// The text that is left.
pub(super) type Input<'a> = LocatedSpan<&'a str, Context>;

#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) file: File,
    /// How many brackets are open.
    pub(super) depth: usize,
    /// Where something is [expected](expect) in vain, its [`StandIn`] will do.
    pub(super) is_lenient: bool,
}

pub(super) type Parsed<'a, T> = IResult<Input<'a>, T, Unexpected>;

/// No later release adds to these.
pub(crate) const RESERVED: [&str; 9] =
    ["and", "else", "for", "if", "implies", "in", "not", "or", "then"];

/// How many brackets may be open at once.
const MOST_BRACKETS: usize = DEEPEST / 4;

/// In characters.
const LONGEST_NAME: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Unexpected {
    pub(super) span: Span,
    pub(super) cause: String,
    pub(super) help: Option<String>,
}

/// A parser that does not apply has nothing to say. [`expect`] says what was wanted.
impl ParseError<Input<'_>> for Unexpected {
    fn from_error_kind(_: Input<'_>, _: ErrorKind) -> Self {
        Self::default()
    }

    fn append(_: Input<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) fn fail<'a, T>(
    span: Span,
    cause: impl Into<String>,
    help: Option<&str>,
) -> Parsed<'a, T> {
    let help = help.map(str::to_owned);
    Err(nom::Err::Failure(Unexpected { span, cause: cause.into(), help }))
}

/// Fails at the next token, saying what should have been there.
pub(super) fn expected<'a, T>(what: &str, input: Input<'a>) -> Parsed<'a, T> {
    let next = gap(input);
    let word = next.split(|c: char| !continues_name(c)).next().filter(|word| !word.is_empty());
    let sign = next.split_inclusive(|_| true).next().filter(|sign| !sign.trim().is_empty());
    let Some(found) = word.or(sign).filter(|found| *found != "#") else {
        let span = span_at(input, 0);
        let help = "indent a line to continue the statement above it";
        return fail(span, format!("expected {what}, but the statement ends here"), Some(help));
    };
    let help = match found {
        "=" => Some("equality is written with one `=`"),
        "!" | "&" | "|" => Some("logic is written with the words `not`, `and` and `or`"),
        "if" => Some(
            "a choice is `(if a then b else c)`, in parentheses; a conditional rule is `a implies b`",
        ),
        ">" => Some("\"not equal\" is written `!=`"),
        "/" => Some("a comment starts with `#`"),
        "mod" | "div" => Some("write `%` for the remainder, and `/` to divide"),
        "iff" | "xor" => Some("compare the two conditions: `(a) = (b)`, or `(a) != (b)`"),
        "'" => Some("a word goes in double quotes"),
        "." => Some("a fraction is written `0.5`, and a range `1..9`"),
        _ => None,
    };
    fail(
        span_at(next, found.len()),
        format!("expected {what}, found {}", words::quoted(found)),
        help,
    )
}

/// Makes it an error if `parser` does not apply.
pub(super) fn expect<'a, T: StandIn>(
    what: &'static str,
    mut parser: impl Parser<Input<'a>, Output = T, Error = Unexpected>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => {
            let stand_in = input.extra.is_lenient.then(|| T::stand_in(span_between(input, input)));
            stand_in.flatten().map_or_else(|| expected(what, input), |it| Ok((input, it)))
        }
        other => other,
    }
}

/// Runs `parser` one level deeper.
pub(super) fn nested<'a, T>(
    mut parser: impl Parser<Input<'a>, Output = T, Error = Unexpected>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| {
        let outer = input.extra;
        if outer.depth >= MOST_BRACKETS {
            let cause =
                format!("this is nested more than {MOST_BRACKETS} deep, which is the limit");
            return fail(span_between(input, input), cause, None);
        }
        let inner = Context { depth: outer.depth + 1, ..outer };
        let (rest, value) = parser.parse(input.map_extra(|_| inner))?;
        Ok((rest.map_extra(|_| outer), value))
    }
}

/// Skips blank space and comments, over any number of lines.
pub(super) fn space(input: Input<'_>) -> Input<'_> {
    let mut rest = input.trim_start();
    while rest.starts_with('#') {
        rest = rest.trim_start_matches(|c| c != '\n').trim_start();
    }
    input.take_from(input.len() - rest.len())
}

/// Skips space within a statement, and so stops short of a line that starts another.
pub(super) fn gap(input: Input<'_>) -> Input<'_> {
    let next = space(input);
    let at_margin = input[..input.len() - next.len()].ends_with('\n');
    if at_margin && !next.starts_with([')', ']', '}']) { input } else { next }
}

/// From the next token of `from` to the start of `to`.
pub(super) fn span_between(from: Input<'_>, to: Input<'_>) -> Span {
    let start = gap(from);
    span_at(start, to.location_offset().saturating_sub(start.location_offset()))
}

/// So many bytes from the start of `input`.
fn span_at(input: Input<'_>, bytes: usize) -> Span {
    let start = input.location_offset();
    Span { file: input.extra.file, start, end: start + bytes }
}

pub(super) fn sign<'a>(sign: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    move |input| {
        let (rest, _) = tag(sign)(gap(input))?;
        let is_longer = matches!(
            (sign, rest.chars().next()),
            ("-", Some('>')) | (".", Some('.' | '0'..='9')) | ("<" | ">", Some('='))
        );
        if is_longer { Err(nom::Err::Error(Unexpected::default())) } else { Ok((rest, ())) }
    }
}

pub(crate) fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn word(input: Input<'_>) -> Parsed<'_, Name> {
    let first = satisfy(|c| c.is_alphabetic() || c == '_');
    let (rest, text) = recognize((first, take_while(continues_name))).parse(gap(input))?;
    let span = span_at(text, text.len());
    if text.chars().nth(LONGEST_NAME).is_some() {
        let cause =
            format!("this name has more than {LONGEST_NAME} characters, which is the limit");
        return fail(span, cause, None);
    }
    Ok((rest, Name { text: text.to_string(), span }))
}

pub(super) fn keyword<'a>(keyword: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    move |input| verify(word, |word| word.text == keyword).map(drop).parse(input)
}

pub(super) fn name(input: Input<'_>) -> Parsed<'_, Name> {
    verify(word, |word| !RESERVED.contains(&&*word.text)).parse(input)
}

pub(super) fn number(input: Input<'_>) -> Parsed<'_, i64> {
    let (rest, digits) = digit1(gap(input))?;
    match digits.parse() {
        Ok(number) => Ok((rest, number)),
        Err(_) => fail(span_between(input, rest), "this number does not fit in 64 bits", None),
    }
}

/// A number with a point or an exponent, like `0.09` or `1e-9`. It is a fraction even if it is whole.
pub(super) fn decimal(input: Input<'_>) -> Parsed<'_, Fraction> {
    let exponent = || recognize((one_of("eE"), opt(one_of("+-")), digit1));
    let tail = recognize((char('.'), digit1, opt(exponent()))).or(exponent());
    let (rest, text) = recognize((digit1, tail)).parse(gap(input))?;
    match fraction::parse(&text) {
        Some(number) => Ok((rest, number.fraction())),
        None => {
            let cause = format!("this fraction overflows {} bits", fraction::MOST_BITS);
            fail(span_between(input, rest), cause, None)
        }
    }
}

pub(super) fn quoted(input: Input<'_>) -> Parsed<'_, String> {
    let text = take_till(|c| c == '"' || c == '\n');
    let closed = |rest| match char::<_, Unexpected>('"')(rest) {
        Err(_) => fail(span_between(input, rest), "this word has no closing quote", None),
        closed => closed,
    };
    delimited(char('"'), text, closed).map(|text: Input<'_>| text.to_string()).parse(gap(input))
}
