//! Optimising, as a series of questions: is there a solution that costs at most this much?
//!
//! Each yes doubles the next improvement that is asked for, so a wide range is crossed in few
//! steps. Each no is a proved bound, and the asking starts small again. All questions go to one
//! solver, which keeps what it has learnt.

use std::cell::Cell;
use std::rc::Rc;

use super::fact::Fact;
use super::inequality::{Inequality, Term};
use super::linear::{Overflow, Sum};
use super::numbers::Numbers;
use super::pumpkin::Pumpkin;
use super::solver::{Propagator, Solver, State};
use crate::flat::{Flat, Objective, Progress};
use crate::record::Halt;

pub(super) fn minimise(
    solver: &mut Pumpkin<'_>,
    numbers: &Numbers,
    flat: &Flat,
    objective: &Objective,
    progress: &mut Progress,
) -> Result<(), Halt> {
    let refuse = |overflow: Overflow| overflow.at(flat, objective.origin);
    let fit = |cost: i128| i64::try_from(cost).map_err(|_| refuse(Overflow));
    let cost = Sum::new(numbers, &objective.cost, 1).map_err(refuse)?;
    let least = fit(cost.least)?;
    cost.terms.iter().for_each(|term| solver.prefer(cheapest(term)));
    progress.bound = Some(least);
    let Some(mut found) = solver.solve()? else {
        return Ok(());
    };
    let (lowest_met, mut bound, mut step) = (Rc::new(Cell::new(i64::MAX)), least, 1_i64);
    loop {
        let values = numbers.values(&found);
        let best = fit(objective.cost.value(&values))?;
        progress.best = Some(values);
        found = loop {
            if bound >= best {
                return Ok(());
            }
            let target = best - step.min((best - bound - 1) / 2 + 1);
            let (asked, limit) = (solver.flag(), target - least);
            let inequality = Inequality::new(asked, cost.terms.clone(), limit);
            solver.add(Ceiling { inequality, limit, lowest_met: lowest_met.clone() });
            if let Some(better) = solver.solve_assuming(&[asked])? {
                solver.require(&[asked]);
                lowest_met.set(limit);
                step = step.saturating_mul(2);
                break better;
            }
            solver.require(&[!asked]);
            (bound, step) = (target + 1, 1);
            progress.bound = Some(bound);
        };
    }
}

fn cheapest(term: &Term) -> Fact {
    match *term {
        Term::Flag(_, fact) => !fact,
        Term::Table(ref entries) => entries[0].1,
        Term::Rising(_, int) => int.at_most(0),
        Term::Falling(_, int) => int.at_least(int.last),
    }
}

/// A limit on the cost, which rests once a lower one is in force.
#[derive(Clone)]
struct Ceiling {
    inequality: Inequality,
    limit: i64,
    lowest_met: Rc<Cell<i64>>,
}

impl Propagator for Ceiling {
    fn triggers(&self) -> Vec<Fact> {
        self.inequality.triggers()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        if self.limit > self.lowest_met.get() { Ok(()) } else { self.inequality.propagate(state) }
    }
}
