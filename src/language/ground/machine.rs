//! A model of moves, run on known states.

use itertools::Itertools;

use super::moves::Change;
use super::packing::Field;
use super::{Grounded, Grounder, Stop, Symbol};
use crate::budget::{Budget, Limit};
use crate::error::Span;
use crate::flat::{Packed, Space, Successor};
use crate::instance::{Instance, Value};
use crate::language::program::{Action, Clause, Program};
use crate::record::{Halt, Step};

pub(crate) struct Machine<'a> {
    grounder: Grounder<'a>,
    openings: Vec<Opening<'a>>,
    /// Where the bits of each state begin, and where the last one's end.
    offsets: Vec<usize>,
    /// How many single values the states have.
    weight: usize,
}

/// An action, with values for those first binders that no state has a say in.
struct Opening<'a> {
    action: &'a Action,
    bound: Vec<Symbol>,
    rest: &'a [Clause],
}

/// Takes the action and arguments of a move, the state that it leads to, and its cost.
type Visit<'v> = dyn FnMut(&Action, &[Symbol], &[u64], i64) -> Result<(), Limit> + 'v;

impl<'a> Machine<'a> {
    pub(crate) fn new(
        program: &'a Program,
        instance: &'a Instance,
        budget: Budget<'a>,
    ) -> Result<Self, Halt> {
        Self::of(Grounder::new(program, instance, budget)).map_err(Stop::into_halt)
    }

    fn of(mut grounder: Grounder<'a>) -> Grounded<Self> {
        grounder.define()?;
        let mut openings = Vec::new();
        for action in &grounder.program.actions {
            grounder.begin(action.name.clone(), action.span);
            let fixed = action.clauses.iter().take_while(|clause| !clause.term().reads_state);
            let (fixed, rest) = action.clauses.split_at(fixed.count());
            grounder.each_move(fixed, &mut |grounder| {
                grounder.hold_locals();
                openings.push(Opening { action, bound: grounder.locals.clone(), rest });
                Ok(())
            })?;
        }
        grounder.rehearse()?;
        grounder.is_concrete = true;
        let mut offsets = vec![0];
        for state in &grounder.states {
            offsets.push(offsets[offsets.len() - 1] + state.range.width());
        }
        let weight = grounder.states.iter().map(|state| state.range.weight()).sum();
        // The state that is entered, and the fields of a move that writes all of it.
        grounder.grow(2 * weight)?;
        Ok(Self { grounder, openings, offsets, weight })
    }

    /// Takes a value from the domain of each state.
    pub(crate) fn pack<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Packed {
        let mut fields = Vec::new();
        for ((state, value), &offset) in self.grounder.states.iter().zip(values).zip(&self.offsets)
        {
            state.range.pack(value, offset, &mut fields).expect("the value is in its domain");
        }
        let mut words = vec![0; self.offsets[self.offsets.len() - 1] / 64 + 1];
        fields.into_iter().for_each(|field| field.write(&mut words));
        words.into()
    }

    /// The cheapest move from each of these states to the next one that differs. It takes a budget of
    /// its own, as an engine may have spent the first on finding them.
    pub(crate) fn steps(
        &mut self,
        states: &[Packed],
        budget: Budget<'a>,
    ) -> Result<Vec<Step>, Halt> {
        self.grounder.budget = budget;
        let step = |(from, to): (&Packed, &Packed)| {
            let mut best: Option<(i64, Step)> = None;
            self.enter(from).map_err(Stop::into_halt)?;
            self.moves(from, &mut |action, args, next, cost| {
                if *next == **to && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    let args = args.iter().map(|arg| value(arg).clone()).collect();
                    best = Some((cost, Step { action: action.name.clone(), args }));
                }
                Ok(())
            })
            .map_err(Stop::into_halt)?;
            let unjoined = || Halt::Fault("no move joins two states of a plan".to_owned());
            best.map(|(_, step)| step).ok_or_else(unjoined)
        };
        states.iter().dedup().tuple_windows().map(step).collect()
    }

    fn enter(&mut self, state: &[u64]) -> Grounded<()> {
        let ranges = self.grounder.states.iter().zip(&self.offsets);
        let values = ranges.map(|(own, &offset)| own.range.unpack(state, offset).into());
        let values: Vec<Symbol> = values.collect();
        self.grounder.spend(self.weight)?;
        self.grounder.enter(values)
    }

    fn is_goal(&mut self) -> Grounded<bool> {
        let program = self.grounder.program;
        for goal in &program.rules {
            let holds = self.grounder.keep(|grounder| {
                grounder.each(&goal.clauses, &mut |grounder| match grounder.evaluate(&goal.body)? {
                    truth if value(&truth).int() == 0 => Err(Stop::Absent),
                    _ => Ok(()),
                })
            })?;
            if holds.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits each move that applies in `state`, which has been entered.
    fn moves(&mut self, state: &[u64], visit: &mut Visit<'_>) -> Grounded<()> {
        let Self { grounder, openings, offsets, .. } = self;
        let (mut next, mut fields) = (state.to_vec(), Vec::new());
        for Opening { action, bound, rest } in &*openings {
            grounder.locals.clone_from(bound);
            grounder.spend(1)?;
            grounder.each_move(rest, &mut |grounder| {
                let cost = grounder
                    .carrying(|grounder| grounder.pack_move(action, offsets, &mut fields))?;
                let Some(cost) = cost else { return Ok(()) };
                grounder.spend(next.len())?;
                next.copy_from_slice(state);
                fields.iter().for_each(|field| field.write(&mut next));
                Ok(visit(action, &grounder.locals, &next, cost)?)
            })?;
        }
        grounder.locals.clear();
        Ok(())
    }
}

impl Space for Machine<'_> {
    fn start(&self) -> Packed {
        self.pack(self.grounder.states.iter().map(|state| &state.start))
    }

    fn bytes(&self) -> usize {
        self.grounder.account.kept_bytes()
    }

    fn expand(&mut self, state: &[u64], successor: &mut Successor<'_>) -> Result<bool, Halt> {
        let mut expand = || {
            self.enter(state)?;
            let is_goal = self.is_goal()?;
            if !is_goal {
                self.moves(state, &mut |_, _, next, cost| successor(next, cost))?;
            }
            Ok(is_goal)
        };
        expand().map_err(Stop::into_halt)
    }
}

impl Grounder<'_> {
    /// Sets `fields` to what the move that is bound writes, and gives its cost; unless it does not apply.
    fn pack_move(
        &mut self,
        action: &Action,
        offsets: &[usize],
        fields: &mut Vec<Field>,
    ) -> Grounded<Option<i64>> {
        let Some((effect, _)) = self.effect(action)? else { return Ok(None) };
        fields.clear();
        for change in &effect.changes {
            if self.pack_change(change, offsets, fields).is_none() {
                return Ok(None);
            }
            self.reserve(fields.len())?;
        }
        let cost = value(&effect.cost).int();
        if cost < 0 {
            let cause = format!("costs {cost}, and no cost may be less than 0");
            return Err(self.mistaken_move(action, action.cost.span, &cause));
        }
        fields.sort_unstable();
        if fields.windows(2).any(|pair| pair[0].offset == pair[1].offset && pair[0] != pair[1]) {
            let span = effect.changes.iter().map(|change| change.span).reduce(Span::to);
            let cause = "writes two different values to one place";
            return Err(self.mistaken_move(action, span.unwrap_or(action.span), cause));
        }
        Ok(Some(cost))
    }

    /// `None` if the change would take its state outside its domain.
    fn pack_change(
        &self,
        change: &Change,
        offsets: &[usize],
        fields: &mut Vec<Field>,
    ) -> Option<()> {
        let (range, within) = self.states[change.state].range.at(change.keys.iter().map(value))?;
        range.pack(value(&change.value), offsets[change.state] + within, fields)
    }

    fn mistaken_move(&mut self, action: &Action, span: Span, cause: &str) -> Stop {
        let args = self.locals.iter().map(|arg| value(arg).clone()).collect();
        self.span = span;
        self.mistake(format!("the move {} {cause}", Step { action: action.name.clone(), args }))
    }
}

fn value(symbol: &Symbol) -> &Value {
    symbol.known().expect("in a known state every value is known")
}
