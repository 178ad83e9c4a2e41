//! Expressions, loosest first.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek, rest, value, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::tokens::{
    Input, Parsed, decimal, expect, fail, keyword, name, nested, number, quoted, sign, span_between,
};
use super::tree::{Clause, Expr, Form, Operator, Pattern};
use crate::error::Span;
use crate::instance::Value;
use crate::language::DEEPEST;

type Level = for<'a> fn(Input<'a>) -> Parsed<'a, Expr>;

/// An expression, perhaps with a `for`.
pub(super) fn expression(input: Input<'_>) -> Parsed<'_, Expr> {
    with_for(input, implication)
}

fn with_for(input: Input<'_>, body: Level) -> Parsed<'_, Expr> {
    let (rest, body) = body(input)?;
    match opt(preceded(keyword("for"), clauses(|_| true))).parse(rest)? {
        (rest, Some(clauses)) => {
            built(rest, Form::For(Box::new(body), clauses), span_between(input, rest))
        }
        (rest, None) => Ok((rest, body)),
    }
}

/// A binder, and any more binders and filters. A comma is theirs if `owns_comma` says so of the text
/// after it.
pub(super) fn clauses<'a>(
    owns_comma: fn(Input<'a>) -> bool,
) -> impl FnMut(Input<'a>) -> Parsed<'a, Vec<Clause>> {
    move |input| {
        let filter = preceded(keyword("if"), implication).map(Clause::Filter);
        let comma = verify(preceded(sign(","), peek(rest)), |after| owns_comma(*after)).map(drop);
        let another = preceded(alt((keyword("for"), comma)), binder);
        let (after, (first, mut clauses)) = (binder, many0(alt((filter, another)))).parse(input)?;
        clauses.insert(0, first);
        if clauses.len() > DEEPEST {
            let cause =
                format!("this has more than {DEEPEST} binders and filters, which is the limit");
            return fail(span_between(input, after), cause, None);
        }
        Ok((after, clauses))
    }
}

pub(super) fn starts_binder(input: Input<'_>) -> bool {
    (pattern, keyword("in")).parse(input).is_ok()
}

fn binder(input: Input<'_>) -> Parsed<'_, Clause> {
    let (rest, (pattern, (), source)) =
        (pattern, expect("`in`", keyword("in")), range).parse(input)?;
    Ok((rest, Clause::Bind(pattern, source)))
}

fn pattern(input: Input<'_>) -> Parsed<'_, Pattern> {
    let parts = |input| {
        let second = preceded(expect("`,`", sign(",")), pattern);
        let parts = (pattern, second, many0(preceded(sign(","), pattern)));
        let (rest, (first, second, more)) =
            preceded(sign("("), terminated(nested(parts), close(")"))).parse(input)?;
        let parts = [first, second].into_iter().chain(more).collect();
        Ok((rest, Pattern::Parts(parts, span_between(input, rest))))
    };
    expect("a name", alt((name.map(Pattern::Name), parts)))(input)
}

pub(super) fn implication(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, premise) = disjunction(input)?;
    match opt(preceded(keyword("implies"), nested(implication))).parse(rest)? {
        (rest, Some(conclusion)) => binary(rest, Operator::Implies, premise, conclusion),
        (rest, None) => Ok((rest, premise)),
    }
}

fn disjunction(input: Input<'_>) -> Parsed<'_, Expr> {
    chain(input, conjunction, |input| value(Operator::Or, keyword("or")).parse(input))
}

fn conjunction(input: Input<'_>) -> Parsed<'_, Expr> {
    chain(input, negation, |input| value(Operator::And, keyword("and")).parse(input))
}

fn negation(input: Input<'_>) -> Parsed<'_, Expr> {
    match opt(preceded(keyword("not"), nested(negation))).parse(input)? {
        (rest, Some(inner)) => built(rest, Form::Not(Box::new(inner)), span_between(input, rest)),
        (rest, None) => comparison(rest),
    }
}

fn comparison(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, left) = range(input)?;
    let (rest, Some((operator, right))) = opt((comparator, range)).parse(rest)? else {
        return Ok((rest, left));
    };
    if let (after, Some(_)) = opt(comparator).parse(rest)? {
        let help = "write `a < b and b < c`, or put one comparison in parentheses";
        return fail(span_between(rest, after), "comparisons do not chain", Some(help));
    }
    binary(rest, operator, left, right)
}

fn comparator(input: Input<'_>) -> Parsed<'_, Operator> {
    alt((
        value(Operator::Equal, sign("=")),
        value(Operator::NotEqual, sign("!=")),
        value(Operator::AtMost, sign("<=")),
        value(Operator::AtLeast, sign(">=")),
        value(Operator::Less, sign("<")),
        value(Operator::Greater, sign(">")),
        value(Operator::In, keyword("in")),
        value(Operator::NotIn, (keyword("not"), keyword("in"))),
    ))
    .parse(input)
}

/// Domains and binders' sets are parsed from here down, so that `=` and `in` end them.
pub(super) fn range(input: Input<'_>) -> Parsed<'_, Expr> {
    match (sum, opt(preceded(sign(".."), sum))).parse(input)? {
        (rest, (first, Some(last))) => binary(rest, Operator::Range, first, last),
        (rest, (only, None)) => Ok((rest, only)),
    }
}

fn sum(input: Input<'_>) -> Parsed<'_, Expr> {
    chain(input, product, |input| {
        alt((value(Operator::Plus, sign("+")), value(Operator::Minus, sign("-")))).parse(input)
    })
}

fn product(input: Input<'_>) -> Parsed<'_, Expr> {
    chain(input, negative, |input| {
        alt((
            value(Operator::Times, sign("*")),
            value(Operator::Divide, sign("/")),
            value(Operator::Remainder, sign("%")),
            value(Operator::Intersect, sign("&")),
        ))
        .parse(input)
    })
}

fn negative(input: Input<'_>) -> Parsed<'_, Expr> {
    match opt(preceded(sign("-"), nested(negative))).parse(input)? {
        (rest, Some(inner)) => {
            built(rest, Form::Negate(Box::new(inner)), span_between(input, rest))
        }
        (rest, None) => indexed(rest),
    }
}

fn indexed(input: Input<'_>) -> Parsed<'_, Expr> {
    let (mut rest, mut whole) = expect("a value", primary)(input)?;
    loop {
        let (after, form) = if let Ok((inside, ())) = sign("[")(rest) {
            let (after, key) = terminated(nested(tuple_or_single), close("]")).parse(inside)?;
            (after, Form::Index(Box::new([whole, key])))
        } else if let Ok((dot, ())) = sign(".")(rest) {
            let (after, field) = expect("a field's name", name)(dot)?;
            (after, Form::Field(Box::new(whole), field))
        } else {
            return Ok((rest, whole));
        };
        (rest, whole) = built(after, form, span_between(input, after))?;
    }
}

fn primary(input: Input<'_>) -> Parsed<'_, Expr> {
    let parenthesised = nested(alt((choice, tuple_or_single)));
    if let (rest, Some(inner)) =
        opt(preceded(sign("("), terminated(parenthesised, close(")")))).parse(input)?
    {
        return Ok((rest, Expr { span: span_between(input, rest), ..inner }));
    }
    let (rest, form) = alt((
        decimal.map(|number| Form::Literal(Value::Fraction(number.into()))),
        number.map(|number| Form::Literal(Value::Int(number))),
        quoted.map(|word| Form::Literal(Value::word(&word))),
        preceded(sign("["), members("]", implication)).map(|list| list.form),
        preceded(sign("{"), set_or_map),
        (name, opt(preceded(sign("("), items(")", implication)))).map(|call| match call {
            (name, Some(arguments)) => Form::Call(name, arguments),
            (name, None) => Form::Name(name),
        }),
    ))
    .parse(input)?;
    built(rest, form, span_between(input, rest))
}

fn choice(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, parts) = (
        preceded(keyword("if"), implication),
        preceded(expect("`then`", keyword("then")), implication),
        preceded(expect("`else`", keyword("else")), nested(alt((choice, implication)))),
    )
        .parse(input)?;
    built(rest, Form::If(Box::new(parts.into())), span_between(input, rest))
}

fn tuple_or_single(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, (first, mut parts)) =
        (expression, many0(preceded(sign(","), implication))).parse(input)?;
    if parts.is_empty() {
        return Ok((rest, first));
    }
    parts.insert(0, first);
    built(rest, Form::Tuple(parts), span_between(input, rest))
}

fn set_or_map(input: Input<'_>) -> Parsed<'_, Form> {
    let (rest, list) = members("}", entry_or_member)(input)?;
    let is_entry = |item: &Expr| matches!(item.form, Form::Entry(_));
    let items = match &list.form {
        Form::List(items) => &items[..],
        Form::For(body, _) => std::slice::from_ref(&**body),
        _ => &[],
    };
    let has_entry =
        |item: &Expr| is_entry(item) || matches!(&item.form, Form::For(body, _) if is_entry(body));
    match (items.iter().any(has_entry), items.iter().find(|item| !is_entry(item))) {
        (false, _) => Ok((rest, Form::Set(Box::new(list)))),
        (true, None) => Ok((rest, Form::Map(Box::new(list)))),
        (true, Some(odd)) => {
            let help = "write `{a: 1, b: 2}`, or `{key: value for …}` with one `for`";
            fail(odd.span, "in a map, each entry is `key: value`", Some(help))
        }
    }
}

fn entry_or_member(input: Input<'_>) -> Parsed<'_, Expr> {
    match (implication, opt(preceded(sign(":"), implication))).parse(input)? {
        (rest, (key, Some(value))) => {
            built(rest, Form::Entry(Box::new([key, value])), span_between(input, rest))
        }
        (rest, (member, None)) => Ok((rest, member)),
    }
}

/// The inside of a list or a set: either its members, or one `for`.
fn members<'a>(end: &'static str, item: Level) -> impl FnMut(Input<'a>) -> Parsed<'a, Expr> {
    move |input| {
        let (rest, mut items) = items(end, item)(input)?;
        // In `[(x for x in a)]` the parentheses widen the span, and the list has one member.
        let is_bare_for = |only: &Expr| matches!(&only.form, Form::For(body, _) if body.span.start == only.span.start);
        match &items[..] {
            [only] if is_bare_for(only) => Ok((rest, items.remove(0))),
            _ => built(rest, Form::List(items), span_between(input, rest)),
        }
    }
}

/// Expressions with commas between them, and the closing bracket.
fn items<'a>(end: &'static str, item: Level) -> impl FnMut(Input<'a>) -> Parsed<'a, Vec<Expr>> {
    move |mut rest| {
        let mut items = Vec::new();
        while sign(end)(rest).is_err() {
            let (after, (item, comma)) =
                (nested(|input| with_for(input, item)), opt(sign(","))).parse(rest)?;
            items.push(item);
            rest = after;
            if comma.is_none() {
                break;
            }
        }
        Ok((close(end)(rest)?.0, items))
    }
}

pub(super) fn close<'a>(end: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    let what = match end {
        ")" => "`)`",
        "]" => "`]`",
        _ => "`}`",
    };
    expect(what, sign(end))
}

/// Operands with operators between them, grouped from the left.
fn chain<'a>(
    input: Input<'a>,
    operand: Level,
    operator: fn(Input<'a>) -> Parsed<'a, Operator>,
) -> Parsed<'a, Expr> {
    let (mut rest, mut left) = operand(input)?;
    while let Ok((after, operator)) = operator(rest) {
        let (after, right) = operand(after)?;
        (rest, left) = binary(after, operator, left, right)?;
    }
    Ok((rest, left))
}

fn binary(rest: Input<'_>, operator: Operator, left: Expr, right: Expr) -> Parsed<'_, Expr> {
    let span = left.span.to(right.span);
    built(rest, Form::Binary(operator, Box::new([left, right])), span)
}

fn built(rest: Input<'_>, form: Form, span: Span) -> Parsed<'_, Expr> {
    let expr = Expr::new(form, span);
    if expr.height > DEEPEST {
        let cause =
            format!("this expression is more than {DEEPEST} steps deep, which is the limit");
        return fail(span, cause, Some("write a long sum as `sum([a, b, …])`"));
    }
    Ok((rest, expr))
}
