//! Statements. Each starts with a word that is special only there.

use itertools::Itertools;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::multi::{separated_list0, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};

use super::expressions::{clauses, close, expression, implication, range, starts_binder};
use super::shapes::given;
use super::tokens::{
    Input, Parsed, decimal, expect, expected, fail, gap, keyword, name, nested, number, quoted,
    sign, space, word,
};
use super::tree::{Action, Clause, Domain, Expr, Name, Statement, Write};
use crate::flat::Sense;
use crate::instance::Value;
use crate::words::nearest;

type Body = for<'a> fn(Input<'a>) -> Parsed<'a, Statement>;

const STATEMENTS: [(&str, Body); 14] = [
    ("given", given),
    ("param", params),
    ("let", definition),
    ("require", |input| {
        named.map(|(message, body)| Statement::Require { message, body }).parse(input)
    }),
    ("find", |input| unknowns.map(|(names, it)| Statement::Find(names, it)).parse(input)),
    ("helper", |input| unknowns.map(|(names, it)| Statement::Helper(names, it)).parse(input)),
    ("rule", |input| named.map(|(name, body)| Statement::Rule { name, body }).parse(input)),
    ("minimize", |input| expression.map(|e| Statement::Objective(Sense::Minimize, e)).parse(input)),
    ("maximize", |input| expression.map(|e| Statement::Objective(Sense::Maximize, e)).parse(input)),
    ("state", state),
    ("action", action),
    ("goal", |input| named.map(|(name, body)| Statement::Goal { name, body }).parse(input)),
    ("show", super::show::show),
    ("generate", |input| super::recipe::generate.map(Statement::Generate).parse(input)),
];

/// The words that start a statement.
pub(crate) fn statement_words() -> impl Iterator<Item = &'static str> {
    STATEMENTS.into_iter().map(|(keyword, _)| keyword)
}

/// A statement, up to the start of the next.
pub(super) fn whole_statement(input: Input<'_>) -> Parsed<'_, Statement> {
    let (after, parsed) = statement(input)?;
    let rest = space(after);
    if rest.is_empty() || gap(after).len() != rest.len() {
        return Ok((rest, parsed));
    }
    match word(rest) {
        Ok((_, next)) if statement_words().any(|keyword| keyword == next.text) => {
            let cause = format!("this `{}` is within the statement before it", next.text);
            fail(next.span, cause, Some("start each statement at the left margin"))
        }
        _ => expected("the end of the statement", after),
    }
}

pub(super) fn statement(input: Input<'_>) -> Parsed<'_, Statement> {
    let (rest, first) = expect("a statement", word)(input)?;
    if let Some((_, body)) = STATEMENTS.iter().find(|(keyword, _)| *keyword == first.text) {
        return body(rest);
    }
    let help = match nearest(&first.text, statement_words()) {
        Some(meant) if first.text != "in" && first.text != "if" => {
            format!("did you mean `{meant}`?")
        }
        _ => format!(
            "start with {}; or indent the line to continue the one above",
            statement_words().join(", ")
        ),
    };
    fail(first.span, format!("no statement starts with `{}`", first.text), Some(&help))
}

pub(super) fn names(input: Input<'_>) -> Parsed<'_, Vec<Name>> {
    separated_list1(sign(","), expect("a name", name)).parse(input)
}

fn params(input: Input<'_>) -> Parsed<'_, Statement> {
    let literal = alt((
        decimal.map(|number| Value::Fraction(number.into())),
        preceded(sign("-"), decimal).map(|number| Value::Fraction((-number).into())),
        number.map(Value::Int),
        preceded(sign("-"), number).map(|number| Value::Int(-number)),
        quoted.map(|word| Value::word(&word)),
        value(Value::Truth(true), keyword("true")),
        value(Value::Truth(false), keyword("false")),
    ));
    let default = expect("a number, a word in quotes, `true` or `false`", literal);
    let param =
        separated_pair(expect("a name", name), expect("`=` and a default", sign("=")), default);
    separated_list1(sign(","), param).map(Statement::Params).parse(input)
}

fn definition(input: Input<'_>) -> Parsed<'_, Statement> {
    let parameters = preceded(sign("("), terminated(separated_list0(sign(","), name), close(")")));
    (expect("a name", name), opt(parameters), expect("`=`", sign("=")), expression)
        .map(|(name, parameters, (), body)| Statement::Let { name, parameters, body })
        .parse(input)
}

fn unknowns(input: Input<'_>) -> Parsed<'_, (Vec<Name>, Domain)> {
    separated_pair(names, expect("`:`", sign(":")), domain).parse(input)
}

fn domain(input: Input<'_>) -> Parsed<'_, Domain> {
    let subset = preceded((keyword("subset"), keyword("of")), range).map(Domain::Subset);
    let other = (range, opt(preceded(sign("->"), nested(domain)))).map(|parts| match parts {
        (keys, Some(values)) => Domain::Map(keys, Box::new(values)),
        (members, None) => Domain::Member(members),
    });
    let parts = (range, opt(preceded(keyword("into"), range)));
    let partition = preceded((keyword("partition"), keyword("of")), parts)
        .map(|(cells, family)| Domain::Partition(cells, family));
    alt((subset, partition, other)).parse(input)
}

/// A condition, perhaps with a name.
fn named(input: Input<'_>) -> Parsed<'_, (Option<String>, Expr)> {
    (opt(terminated(quoted, sign(":"))), expression).parse(input)
}

fn state(input: Input<'_>) -> Parsed<'_, Statement> {
    (names, expect("`:`", sign(":")), domain, expect("`=` and a start", sign("=")), expression)
        .map(|(names, (), domain, (), start)| Statement::State { names, domain, start })
        .parse(input)
}

fn action(input: Input<'_>) -> Parsed<'_, Statement> {
    let binders = alt((sign(")").map(|()| Vec::new()), terminated(clauses(|_| true), close(")"))));
    let (rest, (name, binders, when, writes, cost)) = (
        expect("a name", name),
        opt(preceded(sign("("), binders)),
        opt(preceded(keyword("when"), implication)),
        preceded(expect("`then`", keyword("then")), separated_list1(sign(","), write)),
        opt(preceded(keyword("cost"), implication)),
    )
        .parse(input)?;
    let clauses = binders.into_iter().flatten().chain(when.map(Clause::Filter)).collect();
    Ok((rest, Statement::Action(Action { name, clauses, writes, cost })))
}

fn write(input: Input<'_>) -> Parsed<'_, Write> {
    let each = opt(preceded(keyword("for"), clauses(starts_binder))).map(Option::unwrap_or_default);
    (range, expect("`=` and a new value", sign("=")), implication, each)
        .map(|(target, (), value, clauses)| Write { target, value, clauses })
        .parse(input)
}
