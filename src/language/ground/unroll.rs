//! A model of moves as a constraint model: the plans of at most so many moves, with one layer for each.
//!
//! Every layer has an unknown for each state and a binary for each move. A move that is taken must
//! apply, and sets what it writes in the next layer. Whatever no taken move writes stays as it was. A
//! shorter plan leaves its last layers idle.

use std::sync::Arc;

use itertools::Itertools;

use super::moves::{Change, Effect, State};
use super::unknowns::Range;
use super::{Grounded, Grounder, Stop, Symbol, Unknowns};
use crate::budget::Budget;
use crate::flat::{Flat, Linear, Lit, Objective, Relation, Sense};
use crate::instance::{Instance, Value};
use crate::language::program::{Action, Comparison, Find, Program};
use crate::record::Halt;

pub(crate) struct Unrolled {
    pub(crate) flat: Flat,
    /// The states of the first layer, then those of the second, and so on.
    pub(crate) unknowns: Unknowns,
    /// No move costs less, in any state.
    pub(crate) least_cost: i64,
}

pub(crate) fn unroll(
    program: &Program,
    instance: &Instance,
    horizon: usize,
    budget: Budget<'_>,
) -> Result<Unrolled, Halt> {
    let mut grounder = Grounder::new(program, instance, budget);
    let least_cost = grounder.layers(horizon).map_err(Stop::into_halt)?;
    let (flat, unknowns) = grounder.finish()?;
    Ok(Unrolled { flat, unknowns, least_cost })
}

/// A state in one layer, down to the parts that can be written on their own.
enum Place {
    /// With the condition of each write to it.
    Single(Symbol, Vec<Lit>),
    Map(Symbol, Vec<Place>),
}

impl Place {
    fn new(range: &Range, symbol: Symbol) -> Self {
        let Range::Maps(keys, values) = range else { return Self::Single(symbol, Vec::new()) };
        let parts = (0..keys.len()).map(|at| Self::new(values, symbol.value_at(at))).collect();
        Self::Map(symbol, parts)
    }

    fn symbol(&self) -> &Symbol {
        let (Self::Single(symbol, _) | Self::Map(symbol, _)) = self;
        symbol
    }
}

/// A move of one layer.
struct Move {
    is_taken: Lit,
    /// 0 unless it is taken.
    paid: Linear,
    least_cost: i64,
}

impl Grounder<'_> {
    /// Gives the least cost of a move.
    fn layers(&mut self, horizon: usize) -> Grounded<i64> {
        let program = self.program;
        self.define()?;
        // The start is an unknown too, so that the costs' bounds hold for every state.
        let mut now = self.layer(0)?;
        for (at, place) in now.iter().enumerate() {
            let start = self.states[at].start.clone().into();
            self.require_comparison(Comparison::Equal, place.symbol(), &start)?;
        }
        let (mut all, mut taken_before) = (Vec::new(), Linear::constant(1));
        for time in 1..=horizon {
            self.enter(now.iter().map(|place| place.symbol().clone()))?;
            let (mut next, first) = (self.layer(time)?, all.len());
            for action in &program.actions {
                self.begin(action.name.clone(), action.span);
                self.each_move(&action.clauses, &mut |grounder| {
                    grounder.begin(format!("{}_{time}", action.name).into(), action.span);
                    all.extend(grounder.carrying(|grounder| grounder.offer(action, &mut next))?);
                    Ok(())
                })?;
            }
            self.begin(format!("layer_{time}").into(), program.actions[0].span);
            now.iter().zip(&next).try_for_each(|(now, next)| self.persist(now, next))?;
            let taken = self.count(all[first..].iter().map(|offered| offered.is_taken))?;
            let excess = self.combine([(&taken, 1), (&taken_before, -1)])?;
            self.impose(&[], excess, Relation::AtMostZero)?;
            (now, taken_before) = (next, taken);
        }
        self.enter(now.iter().map(|place| place.symbol().clone()))?;
        program.rules.iter().try_for_each(|goal| self.rule(goal))?;
        self.begin("cost".into(), program.actions[0].cost.span);
        let cost = self.combine(all.iter().map(|offered| (&offered.paid, 1)))?;
        let origin = self.flat.origins.len() - 1;
        self.flat.objective =
            Some(Objective { cost, scale: num::one(), sense: Sense::Minimize, origin });
        Ok(all.iter().map(|offered| offered.least_cost).min().unwrap_or(i64::MAX))
    }

    fn layer(&mut self, time: usize) -> Grounded<Vec<Place>> {
        let states = self.program.states().zip(self.states.clone());
        let place = |(declared, state): (&Find, State)| {
            let name: Arc<str> = format!("{}_{time}", state.name).into();
            self.begin(name.clone(), declared.span);
            Ok(Place::new(&state.range, self.named_unknown(name, &state.range)?))
        };
        states.map(place).collect()
    }

    /// Offers the move that is bound, unless it can never apply.
    fn offer(&mut self, action: &Action, next: &mut [Place]) -> Grounded<Option<Move>> {
        let Some((Effect { changes, cost }, needs)) = self.effect(action)? else { return Ok(None) };
        let is_taken = self.new_lit()?;
        // The move is kept until the cost is added up.
        self.grow(0)?;
        for condition in [self.guards.clone(), needs].concat() {
            self.clause([!is_taken, condition])?;
        }
        for Change { state, keys, value, when, span } in changes {
            self.span = span;
            let when = self.and([is_taken, when])?;
            self.assign(when, &mut next[state], &keys, &value)?;
        }
        self.span = action.cost.span;
        let sum = self.linear(&cost)?;
        let (least, _) = self.bounds(&sum)?;
        let refund = self.combine([(&sum, -1)])?;
        self.impose(&[is_taken], refund, Relation::AtMostZero)?;
        let paid = self.merge(vec![(cost, is_taken), (Value::Int(0).into(), !is_taken)])?;
        Ok(Some(Move { is_taken, paid: self.linear(&paid)?, least_cost: least.max(0) }))
    }

    /// If `when` holds, what lies at these keys within `place` is `value`.
    fn assign(
        &mut self,
        when: Lit,
        place: &mut Place,
        keys: &[Symbol],
        value: &Symbol,
    ) -> Grounded<()> {
        self.spend(1)?;
        match (place, keys) {
            _ if when == Lit::FALSE => Ok(()),
            (Place::Single(symbol, writes), _) => {
                writes.push(when);
                self.account.kept += 1;
                self.equal_when(when, symbol, value)
            }
            (Place::Map(map, _), []) if map.keys() != value.keys() => self.clause([!when]),
            (Place::Map(_, parts), []) => {
                let mut parts = parts.iter_mut().enumerate();
                parts.try_for_each(|(at, part)| self.assign(when, part, &[], &value.value_at(at)))
            }
            (Place::Map(map, parts), [key, rest @ ..]) => {
                self.spend(parts.len())?;
                let is_key = |own: &Value| self.equal(key, &own.clone().into());
                let are_key: Vec<_> = map.keys().iter().map(is_key).try_collect()?;
                self.clause_when(&[when], are_key.clone())?;
                parts.iter_mut().zip(are_key).try_for_each(|(part, is_key)| {
                    let here = self.and([when, is_key])?;
                    self.assign(here, part, rest, value)
                })
            }
        }
    }

    /// What is not written stays.
    fn persist(&mut self, now: &Place, next: &Place) -> Grounded<()> {
        match (now, next) {
            (Place::Map(_, now), Place::Map(_, next)) => {
                now.iter().zip(next).try_for_each(|(now, next)| self.persist(now, next))
            }
            (_, Place::Single(next, writes)) => {
                let is_written = self.or(writes.iter().copied())?;
                self.equal_when(!is_written, now.symbol(), next)
            }
            _ => unreachable!("all layers have one shape"),
        }
    }

    fn equal_when(&mut self, when: Lit, a: &Symbol, b: &Symbol) -> Grounded<()> {
        let guards = std::mem::replace(&mut self.guards, vec![when]);
        let required = self.require_comparison(Comparison::Equal, a, b);
        self.guards = guards;
        required
    }
}
