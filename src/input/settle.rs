//! The last steps for an instance, once all its `given`s are there.
//!
//! Only then are the bounds of a range known, and with them whether 0 is a clue or a blank.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::typed::clues::map_of;
use super::typed::entry;
use crate::error::Error;
use crate::grid::{Grid, Square};
use crate::instance::{Entries, Given, Input, Instance, Layout, Scope, Setting, Shape, Value};
use crate::words::counted;

/// Gives each of `count` parts a `given` of its own.
pub(super) fn split(whole: Given, count: usize, givens: &mut Vec<Given>) {
    match count {
        1 => givens.push(whole),
        _ => givens
            .extend((0..count).map(|at| retained(&whole, |_, it| entry::part(it, at).cloned()))),
    }
}

/// The `given` with each clue changed, or else made a blank.
fn retained(given: &Given, change: impl Fn(&Value, &Value) -> Option<Value>) -> Given {
    match given {
        Given::Grid(grid) => Given::Grid(grid.map(|cell, square| match square {
            Square::Filled(clue) => {
                change(&Value::Pair(cell), clue).map_or(Square::Blank, Square::Filled)
            }
            other => other.clone(),
        })),
        Given::Clues { map, board } => {
            let kept =
                map.as_map().iter().filter_map(|(key, it)| Some((key.clone(), change(key, it)?)));
            Given::Clues { map: map_of(kept), board: board.clone() }
        }
        Given::Value(_) => given.clone(),
    }
}

/// Only the first `given` that implies a board keeps it, and none does beside a grid. The error is for
/// the one that implies another size.
pub(super) fn one_board(givens: &mut [Given]) -> Result<(), (usize, Error)> {
    let first = givens.iter().position(|given| matches!(given, Given::Grid(_)));
    let Some(first) = first.or_else(|| givens.iter().position(|given| given.board().is_some()))
    else {
        return Ok(());
    };
    let size = |grid: &Grid<Value>| (grid.height(), grid.width());
    let (wanted, count) = (givens[first].board().map(size), givens.len());
    for at in (0..count).filter(|&at| at != first) {
        let Given::Clues { board, .. } = &mut givens[at] else { continue };
        if let Some((own, wanted)) =
            board.take().as_ref().map(size).zip(wanted).filter(|(a, b)| a != b)
        {
            let [own, wanted] = [own, wanted].map(|(height, width)| format!("{height}x{width}"));
            return Err((
                at,
                Error::new(format!("this is for a {own} grid, but the puzzle is {wanted}")),
            ));
        }
    }
    Ok(())
}

/// Makes a blank of each lone 0 that its range lacks. Among parts, a listed `?` is one too, in a
/// grid that has no other.
pub(super) fn blanks(layout: &Layout, givens: &mut [Given], params: &[Setting]) {
    let (zero, question) =
        (Value::Int(0), |value: &Value| matches!(value, Value::Word(it) if &**it == "?"));
    let parts = |index: usize| {
        let (input, first) = (&layout.givens[index], index - layout.givens[index].part);
        first..first + input.shape.entries().map_or(1, |entries| entries.parts().len())
    };
    let blanked = |givens: &[Given], index: usize, is_blank: &dyn Fn(&Value) -> bool| {
        let is_lone = |key: &Value| parts(index).all(|at| at == index || !givens[at].has(key));
        retained(&givens[index], |key, clue| {
            (!is_blank(clue) || !is_lone(key)).then(|| clue.clone())
        })
    };
    for (index, input) in layout.givens.iter().enumerate() {
        if range(input, givens, params).flatten().is_some_and(|range| !range.contains(&0)) {
            givens[index] = blanked(givens, index, &|clue| *clue == zero);
        }
    }
    for (index, input) in layout.givens.iter().enumerate().filter(|(at, _)| parts(*at).len() > 1) {
        let Given::Grid(grid) = &givens[index] else { continue };
        let is_filled = |cell| parts(index).any(|at| givens[at].has(&Value::Pair(cell)));
        if input.entries().is_some_and(|own| own.words().contains("?"))
            && grid.cells().all(|(cell, _)| is_filled(cell))
        {
            givens[index] = blanked(givens, index, &question);
        }
    }
}

/// `None` if it declares no range, and `Some(None)` if its bounds have no value.
fn range(
    input: &Input,
    givens: &[Given],
    params: &[Setting],
) -> Option<Option<RangeInclusive<i64>>> {
    let Entries::Range(range) = input.entries()?.innermost() else { return None };
    Some(range.within(scope(givens, params)))
}

pub(super) fn scope<'a>(givens: &'a [Given], params: &'a [Setting]) -> Scope<'a> {
    Scope { board: givens.iter().find_map(Given::board), givens, params }
}

/// The error for the first number that is outside its range, or list that is not of its count.
pub(super) fn refusal(layout: &Layout, instance: &Instance) -> Option<Error> {
    layout.givens.iter().zip(instance.givens()).enumerate().find_map(|(index, (input, given))| {
        let name = &input.name;
        if let (Shape::Counted(_, count), Given::Value(list)) = (&input.shape, given)
            && let found = list.members().len()
            && count.value(scope(instance.givens(), instance.params())) != Some(found as i64)
        {
            let cause = format!("`{name}` has {}, which is not its count", counted(found, "value"));
            return Some(instance.blame(index, None, Error::new(cause)));
        }
        let Some(range) = range(input, instance.givens(), instance.params())? else {
            let error = Error::new(format!("the range of `{name}` has no value for this instance"));
            return Some(instance.blame(index, None, error));
        };
        let (key, number) = match given {
            Given::Grid(grid) => {
                grid.filled().find_map(|(cell, it)| Some((Value::Pair(cell), outside(it, &range)?)))
            }
            Given::Clues { map, .. } => {
                map.as_map().iter().find_map(|(key, it)| Some((key.clone(), outside(it, &range)?)))
            }
            Given::Value(value) => {
                outside(value, &range).map(|number| (Value::Int(number), number))
            }
        }?;
        let allowed = match range.into_inner() {
            (least, i64::MAX) => format!("at least {least}"),
            (least, most) => format!("from {least} to {most}"),
        };
        let error = match input.shape {
            Shape::Single(_) | Shape::List(_) | Shape::Counted(..) => {
                Error::new(format!("`{name}` must be {allowed}, not {number}"))
            }
            _ => Error::new(format!("`{name}` must be {allowed}, but is {number} at {key}"))
                .help(format!("if {number} stands for a blank, add --blank {number}")),
        };
        Some(instance.blame(index, Some(&key), error))
    })
}

fn outside(value: &Value, range: &RangeInclusive<i64>) -> Option<i64> {
    match value {
        Value::List(members) => members.iter().find_map(|member| outside(member, range)),
        number => Some(number.int()).filter(|number| !range.contains(number)),
    }
}
