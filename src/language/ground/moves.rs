//! States and actions, evaluated alike whether the states are known or not.
//!
//! A *move* is an action with a value for each of its binders. [`Machine`](super::Machine) evaluates
//! the moves of one known state, and [`unroll`](super::unroll) those of a layer of unknowns.

use std::sync::Arc;

use itertools::Itertools;

use super::account::OVERHEAD;
use super::unknowns::Range;
use super::{Grounded, Grounder, Stop, Symbol};
use crate::error::Span;
use crate::flat::Lit;
use crate::instance::Value;
use crate::language::program::{Action, Clause, Definition, Find, Term};
use crate::record::Halt;

#[derive(Clone)]
pub(super) struct State {
    pub(super) name: Arc<str>,
    pub(super) range: Range,
    pub(super) start: Value,
}

/// What a move does.
pub(super) struct Effect {
    pub(super) changes: Vec<Change>,
    pub(super) cost: Symbol,
}

/// A value for one state, at these keys within it.
pub(super) struct Change {
    pub(super) state: usize,
    pub(super) keys: Vec<Symbol>,
    pub(super) value: Symbol,
    /// The conditions of the write's own `for`.
    pub(super) when: Lit,
    pub(super) span: Span,
}

impl Grounder<'_> {
    pub(super) fn declare(&mut self, state: &Find, start: &Term) -> Grounded<()> {
        let (range, value) = (self.domain(&state.domain)?, self.known(start)?);
        self.span = state.span;
        self.allow(range.weight())?;
        self.span = start.span;
        if let Some(why) = range.refusal(&value) {
            return Err(self.mistake(format!("`{}` starts outside its domain: {why}", state.name)));
        }
        self.states.push(State { name: state.name.clone(), range, start: value });
        Ok(())
    }

    /// Gives each state its value, and evaluates again the `let`s that read them.
    pub(super) fn enter(&mut self, state: impl IntoIterator<Item = Symbol>) -> Grounded<()> {
        // The `let`s are carried until the next state is entered.
        self.account.carried = 0;
        let mut values = state.into_iter();
        for (index, definition) in self.program.definitions.iter().enumerate() {
            self.defined[index] = match definition {
                Definition::State(..) => values.next().map(|value| (value, Vec::new())),
                Definition::Let(term) if term.reads_state => {
                    self.keep(|grounder| grounder.operand(term))?
                }
                _ => continue,
            };
        }
        Ok(())
    }

    /// Visits each binding of an action's clauses, under the guards that make it one. Unlike a `for`,
    /// it passes over a set that does not exist.
    pub(super) fn each_move(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Grounded<()>,
    ) -> Grounded<()> {
        match clauses {
            [] => visit(self),
            [Clause::Filter(test), rest @ ..] => {
                let test = self.evaluate(test)?;
                self.if_it_is(&test, true, |grounder| grounder.each_move(rest, visit)).map(drop)
            }
            [Clause::Bind(pattern, source), rest @ ..] => {
                let Some((source, needs)) = self.keep(|grounder| grounder.evaluate(source))? else {
                    return Ok(());
                };
                let is_certain = source.has_known_length() && needs.is_empty();
                let exists = self.and(needs)?;
                self.each_member(&source, |grounder, member, lit| {
                    let is_bound = Symbol::truth(grounder.and([exists, lit])?, is_certain);
                    let visited = grounder.if_it_is(&is_bound, true, |grounder| {
                        grounder.bind(pattern, member)?;
                        grounder.each_move(rest, visit)
                    });
                    visited.map(drop)
                })
            }
        }
    }

    /// What the move that is bound does, with the conditions under which all that it reads exists.
    /// The effect is carried.
    pub(super) fn effect(&mut self, action: &Action) -> Grounded<Option<(Effect, Vec<Lit>)>> {
        self.keep(|grounder| {
            let (outer, mut changes) = (grounder.guards.len(), Vec::new());
            let written = grounder.thoroughly(&action.writes, |grounder, write| {
                grounder.each(&write.clauses, &mut |grounder| {
                    let operands = write.keys.iter().chain([&write.value]).collect_vec();
                    let mut keys =
                        grounder.thoroughly(&operands, |grounder, term| grounder.operand(term))?;
                    let value = keys.pop().expect("it comes after the keys");
                    let when = grounder.and(grounder.guards[outer..].to_vec())?;
                    changes.push(Change {
                        state: write.state,
                        keys,
                        value,
                        when,
                        span: write.span,
                    });
                    grounder.span = write.span;
                    grounder.carry(2 * OVERHEAD)?;
                    grounder.allow(changes.len())
                })
            });
            match (written, grounder.evaluate(&action.cost)) {
                (Err(Stop::Absent), Err(stop)) | (Err(stop), _) | (_, Err(stop)) => Err(stop),
                (Ok(_), Ok(cost)) => Ok(Effect { changes, cost }),
            }
        })
    }

    /// Finds the values that are missing whatever the state is, which are the user's mistakes. What it
    /// writes is never used, and is dropped.
    pub(super) fn rehearse(&mut self) -> Grounded<()> {
        let (flat, account) = (self.flat.clone(), self.account);
        self.evaluate_everything()?;
        (self.flat, self.account) = (flat, account);
        (self.reusable, self.disjunctions, self.relations, self.variables) = Default::default();
        (self.memo, self.pieces) = Default::default();
        Ok(())
    }

    /// Evaluates each action and goal once, on the start in the guise of an unknown.
    fn evaluate_everything(&mut self) -> Grounded<()> {
        // What cannot be written as constraints can still be evaluated on a known state.
        let forgive = |outcome: Grounded<()>| match outcome {
            Err(Stop::Absent | Stop::Halt(Halt::Mistake(_))) => Ok(()),
            outcome => outcome,
        };
        let states = self.states.clone().into_iter();
        let starts: Grounded<Vec<_>> =
            states.map(|state| self.merge(vec![(state.start.into(), Lit::TRUE)])).collect();
        forgive(starts.and_then(|starts| self.enter(starts)))?;
        for action in &self.program.actions {
            forgive(self.each_move(&action.clauses, &mut |grounder| {
                grounder.carrying(|grounder| grounder.effect(action).map(drop))
            }))?;
        }
        self.program.rules.iter().try_for_each(|goal| forgive(self.rule(goal)))
    }
}
