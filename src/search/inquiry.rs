//! Many questions about one flat model, put to one solver that keeps what it learns.
//!
//! A question may be given up after so many conflicts. That depends on the model alone, and not on the
//! clock, so whatever is built from the replies is the same on every machine.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::cadical::Cadical;
use super::numbers::Numbers;
use super::solver::Solver;
use super::{enumerate, translate};
use crate::budget::Budget;
use crate::flat::{Constraint, Flat, Lit};
use crate::record::Halt;

pub(crate) enum Reply {
    /// A value for every variable.
    Solution(Vec<i64>),
    /// Those of the assumptions that the proof of "no" has used.
    Core(Vec<Lit>),
    /// Its patience ran out.
    Open,
}

pub(crate) struct Inquiry<'a> {
    way: Way,
    budget: Budget<'a>,
}

enum Way {
    Incremental(Box<Cadical>, Numbers),
    /// Clauses cannot say it all, so each question starts a search of its own, which never gives up
    /// and blames every assumption.
    Afresh(Box<Flat>),
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(flat: &Flat, budget: Budget<'a>) -> Result<Self, Halt> {
        let (formula, numbers) = translate(flat, budget)?;
        let way = match Cadical::new(&formula) {
            Some(solver) => Way::Incremental(solver.into(), numbers),
            None => Way::Afresh(flat.clone().into()),
        };
        Ok(Self { way, budget })
    }

    /// Whether its cores say anything.
    pub(crate) fn is_incremental(&self) -> bool {
        matches!(self.way, Way::Incremental(..))
    }

    /// The dead ends that all its questions have met.
    pub(crate) fn conflicts(&self) -> u64 {
        match &self.way {
            Way::Incremental(solver, _) => solver.conflicts(),
            Way::Afresh(_) => 0,
        }
    }

    /// From now on, one of these must hold.
    pub(crate) fn require(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let clause = clause.into_iter();
        match &mut self.way {
            Way::Incremental(solver, numbers) => {
                solver.require(&clause.map(|lit| numbers.fact(lit)).collect_vec());
            }
            Way::Afresh(flat) => flat.constraints.push((Constraint::Clause(clause.collect()), 0)),
        }
    }

    /// Is there a solution in which all of `assumed` hold? It is given `patience` conflicts.
    pub(crate) fn ask(&mut self, assumed: &[Lit], patience: u64) -> Result<Reply, Halt> {
        match &mut self.way {
            Way::Incremental(solver, numbers) => {
                let facts = assumed.iter().map(|&lit| numbers.fact(lit)).collect_vec();
                Ok(match solver.solve_patiently(&facts, patience)? {
                    None => Reply::Open,
                    Some(Some(assignment)) => Reply::Solution(numbers.values(&assignment)),
                    Some(None) => {
                        let blamed = assumed.iter().zip(facts).filter(|it| solver.blames(it.1));
                        Reply::Core(blamed.map(|(lit, _)| *lit).collect())
                    }
                })
            }
            Way::Afresh(flat) => {
                let (mut reply, own) = (Reply::Core(assumed.to_vec()), flat.constraints.len());
                flat.constraints
                    .extend(assumed.iter().map(|&lit| (Constraint::Clause(vec![lit]), 0)));
                let ending = enumerate(flat, self.budget, &mut 0, &mut |values| {
                    reply = Reply::Solution(values.to_vec());
                    ControlFlow::Break(())
                });
                flat.constraints.truncate(own);
                ending.map(|()| reply)
            }
        }
    }

    /// A solution that grants many of the wishes, the earlier ones first, if one is found.
    pub(crate) fn grant(
        &mut self,
        mut wishes: Vec<Lit>,
        patience: u64,
    ) -> Result<Option<Vec<i64>>, Halt> {
        loop {
            match self.ask(&wishes, patience)? {
                Reply::Solution(values) => return Ok(Some(values)),
                Reply::Core(core) if core.is_empty() => return Ok(None),
                Reply::Core(core) if self.is_incremental() => {
                    wishes.retain(|wish| Some(wish) != core.last());
                }
                _ if wishes.is_empty() => return Ok(None),
                _ => wishes.truncate(wishes.len() / 2),
            }
        }
    }
}
