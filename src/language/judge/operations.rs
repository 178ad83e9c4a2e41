//! What each operation gives for known operands.

use itertools::Itertools;

use super::{fractions, globals, reach};
use crate::grid::Cell;
use crate::instance::Value;
use crate::language::board::Board;
use crate::language::program::{Comparison, Op};

/// `None` if the result does not exist.
pub(super) fn apply(op: Op, operands: &[Value], board: &Board<'_>) -> Option<Value> {
    let wide = |at: usize| i128::from(operands[at].int());
    let number = |wide: i128| i64::try_from(wide).ok().map(Value::Int);
    let members = |at: usize| operands[at].members().iter();
    let is_in = |member: &Value, at: usize| match &operands[at] {
        Value::Set(members) => member.position_in(members).is_some(),
        list => list.members().contains(member),
    };
    let nth = |at: &Value| members(0).nth(usize::try_from(at.int()).ok()?.checked_sub(1)?);
    // Rounds down: the remainder has the sign of the divisor.
    let quotient = || (wide(0) * wide(1).signum()).checked_div_euclid(wide(1).abs());
    Some(match op {
        Op::Not => (wide(0) == 0).into(),
        Op::Compare(Comparison::Equal) => (operands[0] == operands[1]).into(),
        Op::Compare(Comparison::NotEqual) => (operands[0] != operands[1]).into(),
        Op::Compare(Comparison::Less) => (operands[0] < operands[1]).into(),
        Op::Compare(Comparison::AtMost) => (operands[0] <= operands[1]).into(),
        Op::In(wanted) => (is_in(&operands[0], 1) == wanted).into(),
        Op::Between(wanted) => ((wide(1)..=wide(2)).contains(&wide(0)) == wanted).into(),

        Op::Add => number(wide(0) + wide(1))?,
        Op::Subtract => number(wide(0) - wide(1))?,
        Op::Multiply => number(wide(0) * wide(1))?,
        Op::Divide => number(quotient()?)?,
        Op::Remainder => number(wide(0) - quotient()? * wide(1))?,
        Op::Abs => number(wide(0).abs())?,
        Op::Exact(op) => fractions::apply(op, operands)?,

        Op::Pair => Value::Pair(Cell::new(operands[0].int(), operands[1].int())),
        Op::Tuple => Value::Tuple(operands.into()),
        Op::Shift => Value::Pair(operands[0].cell().plus(operands[1].cell())?),
        Op::Scale => Value::Pair(operands[1].cell().times(operands[0].int())?),
        Op::Corner => Value::Corner(operands[0].cell()),
        Op::Link => Value::link(operands[0].clone(), operands[1].clone()),
        Op::Part(index) => operands[0].part(index),

        Op::Range => Value::Set((operands[0].int()..=operands[1].int()).map(Value::Int).collect()),
        Op::List => Value::List(operands.into()),
        Op::Set | Op::Ends => Value::set(members(0).cloned()),
        Op::Union => Value::set(members(0).chain(members(1)).cloned()),
        Op::Difference => Value::set(members(0).filter(|member| !is_in(member, 1)).cloned()),
        Op::Intersection => {
            let fewer = usize::from(members(1).len() < members(0).len());
            Value::set(members(fewer).filter(|member| is_in(member, 1 - fewer)).cloned())
        }
        Op::Concatenate => Value::List(members(0).chain(members(1)).cloned().collect()),
        Op::Fill => Value::map(
            members(0).cloned().collect(),
            members(0).map(|_| operands[1].clone()).collect(),
        ),
        Op::Zip if members(0).len() != members(1).len() => return None,
        Op::Zip => Value::map(members(0).cloned().collect(), members(1).cloned().collect()),
        Op::Map => {
            let entries =
                members(0).map(|entry| (entry.members()[0].clone(), entry.members()[1].clone()));
            let (keys, values): (Vec<_>, Vec<_>) = entries.sorted().unzip();
            keys.iter().all_unique().then(|| Value::map(keys.into(), values.into()))?
        }
        Op::Keys => Value::Set(operands[0].as_map().keys.clone()),
        Op::Values => Value::List(operands[0].as_map().values.clone()),
        Op::At => operands[0].as_map().get(&operands[1])?.clone(),
        Op::Select if matches!(operands[0], Value::List(_)) => {
            Value::List(members(1).filter_map(nth).cloned().collect())
        }
        Op::Select => Value::List(
            members(1).filter_map(|key| operands[0].as_map().get(key)).cloned().collect(),
        ),
        Op::Nth => nth(&operands[1])?.clone(),

        Op::Size => Value::Int(members(0).len() as i64),
        Op::Sum => number(members(0).map(|member| i128::from(member.int())).sum())?,
        Op::Product => Value::Int(members(0).map(Value::int).try_fold(1, i64::checked_mul)?),
        Op::Runs => {
            let runs = operands[0].members().chunk_by(Value::eq).filter(|run| run[0].int() != 0);
            Value::List(runs.map(|run| Value::Int(run.len() as i64)).collect())
        }
        Op::Min => members(0).min()?.clone(),
        Op::Max => members(0).max()?.clone(),
        Op::First => members(0).next()?.clone(),
        Op::Last => members(0).next_back()?.clone(),
        Op::Any => members(0).any(|member| member.int() != 0).into(),
        Op::All => members(0).all(|member| member.int() != 0).into(),

        Op::Degree => {
            let ends_here = |link: &Value| link.members().contains(&operands[0]);
            match &operands[1] {
                Value::Map(loads) => {
                    let loads = loads.iter().filter(|(link, _)| ends_here(link));
                    number(loads.map(|(_, load)| i128::from(load.int())).sum())?
                }
                _ => Value::Int(members(1).filter(|link| ends_here(link)).count() as i64),
            }
        }
        Op::Ray(through) => {
            reach::ray(through, operands[0].cell(), operands[1].cell(), &operands[2])?
        }
        Op::Piece(through) => reach::piece(through, &operands[0], &operands[1]),
        Op::Global(global) => globals::holds(global, operands).into(),
        Op::Grid(word) => board.word(word, operands).ok()?,
        Op::Impossible => return None,
    })
}
