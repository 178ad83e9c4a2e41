//! Numberlink: look at the taut solutions first, of which there are far fewer to rule out.
//!
//! Let cells stay empty, and pull the lines of any solution taut, by two moves:
//!
//! - A *hairpin*, which is three links in a 2x2 block, is cut short. That empties two cells.
//! - A corner that opens downwards is flipped into the cell that it holds, if that is empty.
//!
//! The first move shortens a line and the second lowers one, so they come to an end. Then there is
//! no hairpin, and each such corner holds another like it, until a label or a hole ends the diagonal.
//! `taut.gw` states those two rules.
//!
//! So a puzzle with no taut solution has no solution. And since either move leaves a cell empty, a
//! taut solution that fills the grid comes from no solution but itself: if it is the only taut one,
//! it is the only one. A published puzzle nearly always ends so. Any other goes to the plain model.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

use super::{Hooks, Solver, Tuned};
use crate::budget::Budget;
use crate::engine::Answers;
use crate::error::Source;
use crate::instance::{Instance, Value};
use crate::language::{self, Program};
use crate::record::Halt;
use crate::search;

pub(super) const HOOKS: Hooks = Hooks {
    solver: Solver::Search(Tuned { search: solve, refute: |_, _| None }),
    ..Hooks::NOTHING
};

static TAUT: LazyLock<Program> = LazyLock::new(|| compile(include_str!("taut.gw")));
static PLAIN: LazyLock<Program> =
    LazyLock::new(|| compile(include_str!("../../../models/numberlink.gw")));

/// As many as `taut.gw` has binary digits for.
const MOST_PAIRS: usize = 512;

fn compile(text: &str) -> Program {
    language::compile(Source::new("numberlink.gw", text)).expect("a built-in model compiles")
}

fn solve(
    instance: &Instance,
    budget: Budget<'_>,
    nodes: &mut u64,
    answers: &mut dyn Answers,
) -> Result<(), Halt> {
    let board = instance.board().expect("the model has a grid");
    let (cells, pairs) = (board.cells().count(), board.filled().count() / 2);
    let verdict = |answer: &[Value]| language::judge(&PLAIN, instance, answer, budget.with_grace());
    let (mut offered, mut is_open) = (None, pairs > MOST_PAIRS);
    if !is_open {
        each_solution(&TAUT, instance, budget, nodes, |values| {
            let answer = coloured(instance, values);
            let fills = answer[0].members().len() + pairs == cells;
            is_open = offered.is_some() || !fills || verdict(&answer)?.is_err();
            Ok(if is_open { Break(()) } else { offer(offered.insert(answer), answers) })
        })?;
    }
    if !is_open {
        return Ok(());
    }
    each_solution(&PLAIN, instance, budget, nodes, |answer| match verdict(&answer)? {
        Err(why) => Err(Halt::Fault(format!("the judge refused an answer: {why}"))),
        Ok(_) if offered.as_ref() == Some(&answer) => Ok(Continue(())),
        Ok(_) => Ok(offer(&answer, answers)),
    })
}

fn offer(answer: &[Value], answers: &mut dyn Answers) -> ControlFlow<()> {
    answers.accept(&|| answer.to_vec())
}

/// Visits the values of a model's unknowns in each of its solutions, by the general search.
fn each_solution(
    program: &Program,
    instance: &Instance,
    budget: Budget<'_>,
    nodes: &mut u64,
    mut visit: impl FnMut(Vec<Value>) -> Result<ControlFlow<()>, Halt>,
) -> Result<(), Halt> {
    let (flat, unknowns) = language::ground(program, instance, budget)?;
    let mut flow = Ok(Continue(()));
    let ending = search::enumerate(&flat, budget, nodes, &mut |values| {
        flow = visit(unknowns.decode(values));
        *flow.as_ref().unwrap_or(&Break(()))
    });
    flow.and(ending)
}

/// From the taut model's `line` and `ones` to the plain model's `line` and `colour`.
fn coloured(instance: &Instance, mut values: Vec<Value>) -> Vec<Value> {
    let board = instance.board().expect("the model has a grid");
    let cells: Vec<_> = board.cells().map(|(cell, _)| Value::Pair(cell)).collect();
    let colour = |cell| {
        let digits = values[1].as_map().iter();
        let ones = digits.filter(|(_, ones)| ones.members().binary_search(cell).is_ok());
        Value::Int(1 + ones.map(|(place, _)| place.int()).sum::<i64>())
    };
    let colours = cells.iter().map(colour).collect();
    values[1] = Value::map(cells.into(), colours);
    values
}
