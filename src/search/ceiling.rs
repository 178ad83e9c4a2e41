//! A limit on a weighted cost, which can be moved between solves.
//!
//! Each limit has a guard of its own, so all that is learnt under it stays true once it has moved.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::fact::{Assignment, Fact};
use super::formula::Formula;
use super::inequality::{Inequality, Term};
use super::pumpkin::Pumpkin;
use super::relaxation::{Bounded, Relaxation};
use super::solver::{Propagator, Solver, State};
use crate::budget::Limit;

pub(super) struct Ceiling {
    pub(super) solver: Pumpkin,
    cost: Vec<Term>,
    relaxation: Option<Rc<RefCell<Relaxation>>>,
    /// The guard of the limit in force.
    asking: Rc<Cell<Fact>>,
}

impl Ceiling {
    pub(super) fn new(formula: Formula, cost: Vec<Term>, relaxation: Option<Relaxation>) -> Self {
        let mut solver = Pumpkin::new(formula);
        cost.iter().for_each(|term| solver.prefer(cheapest(term)));
        let relaxation = relaxation.map(RefCell::new).map(Rc::new);
        Self { solver, cost, relaxation, asking: Rc::new(Cell::new(Fact::TRUE)) }
    }

    /// A solution in which the cost's terms add up to at most `limit`.
    pub(super) fn ask(&mut self, limit: i64) -> Result<Option<Assignment>, Limit> {
        let guard = self.solver.flag();
        self.set(guard, limit);
        let answer = self.solver.solve_assuming(&[guard])?;
        self.solver.require(&[if answer.is_some() { guard } else { !guard }]);
        answer.iter().for_each(|solution| self.solver.aim_at(solution));
        Ok(answer)
    }

    /// If `guard` holds, the cost's terms add up to at most `limit`. Earlier limits lapse.
    pub(super) fn set(&mut self, guard: Fact, limit: i64) {
        self.asking.set(guard);
        let inner = Inequality::new(guard, self.cost.clone(), limit);
        self.solver.add(Question { inner, guard, asking: self.asking.clone() });
        if let Some(relaxation) = self.relaxation.clone() {
            let inner = Bounded::new(relaxation, guard, limit);
            self.solver.add(Question { inner, guard, asking: self.asking.clone() });
        }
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

/// A propagator cannot be taken out of the solver, so this one rests once its question is answered.
#[derive(Clone)]
struct Question<P> {
    inner: P,
    guard: Fact,
    asking: Rc<Cell<Fact>>,
}

impl<P: Propagator> Propagator for Question<P> {
    const IS_SLOW: bool = P::IS_SLOW;

    fn triggers(&self) -> Vec<Fact> {
        self.inner.triggers()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        if self.asking.get() == self.guard { self.inner.propagate(state) } else { Ok(()) }
    }
}
