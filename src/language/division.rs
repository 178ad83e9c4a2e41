//! Divisions that round down where a fraction was most likely meant.
//!
//! `1 / 2 * x` is well typed, and is always 0. It earns a warning where two numbers that are written out
//! do not divide, and where one is divided by anything whole on its way into a sum of fractions.

use itertools::Itertools;

use super::program::{Exact, Node, Op, Program, Term};
use crate::error::Error;
use crate::instance::Value;

/// Each such division, from the top. The model is valid all the same.
pub(super) fn doubtful_divisions(program: &Program) -> impl Iterator<Item = Error> {
    let doubtful = Term::all_within(program.outermost_terms()).flat_map(|term| {
        let operands = match &term.node {
            Node::Apply(Op::Exact(Exact::Add | Exact::Subtract | Exact::Multiply), both) => {
                &both[..]
            }
            _ => &[],
        };
        let is_inexact = |(a, b): (i64, Option<i64>)| b.and_then(|b| a.checked_rem(b)) != Some(0);
        let alone = written(term).filter(|&(a, b)| b.is_some_and(|b| b != 0) && is_inexact((a, b)));
        let within = operands.iter().filter(move |it| written(it).is_some_and(is_inexact));
        alone.map(|_| term).into_iter().chain(within)
    });
    let doubtful = doubtful.sorted_by_key(|term| term.span.start).unique_by(|term| term.span.start);
    doubtful.filter_map(|term| {
        let error =
            program.source.error(term.span, "this divides whole numbers, so it rounds down");
        Some(error.help(format!("for a fraction, write `{}.0 / …`", written(term)?.0)))
    })
}

/// Of a whole division whose dividend is written out: that, and the divisor if it is too.
fn written(term: &Term) -> Option<(i64, Option<i64>)> {
    let number = |term: &Term| match term.node {
        Node::Constant(Value::Int(number)) => Some(number),
        _ => None,
    };
    let Node::Apply(Op::Divide, both) = &term.node else { return None };
    Some((number(&both[0])?, number(&both[1])))
}
