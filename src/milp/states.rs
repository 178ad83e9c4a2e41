//! The `graph` formulation: one unit of flow through the reachable states, at least cost.
//!
//! Each move is a column, and each state that is no goal has a row that balances its flow. The matrix is
//! a network's, so its vertices are whole and no column need be an integer. The walk that lists the
//! states never looks at a cost. The duals are whole too, so they prove the optimum in exact integers.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Milp;
use super::highs::Highs;
use super::precision::too_large;
use super::program::{Meaning, Outcome, Program, Sum};
use crate::budget::{Budget, Limit, Meter};
use crate::flat::{Numbering, Pursuit, Space, Walk};
use crate::instance::Value;
use crate::record::Halt;

/// Less flow than this is the solver's rounding.
const TRACE: f64 = 1e-6;

/// The states are numbered in the order of discovery, from 0 for the start.
pub(crate) struct StateGraph {
    states: Numbering,
    is_goal: Vec<bool>,
    /// In order of `from`. A move is left out if no goal can be reached after it.
    arcs: Vec<Arc>,
    /// What it takes in memory.
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arc {
    from: usize,
    to: usize,
    cost: i64,
}

impl StateGraph {
    /// `None` if there are more than `most` states.
    pub(crate) fn of(
        space: &mut dyn Space,
        most: usize,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Halt> {
        let (mut state, mut meter) = (space.start(), Meter::new(budget));
        meter.hold(space.bytes())?;
        let (mut states, mut is_goal, mut arcs) =
            (Numbering::new(state.len()), Vec::new(), Vec::new());
        states.number(&state, &mut meter)?;
        while is_goal.len() < states.len() {
            if states.len() > most {
                return Ok(None);
            }
            let (from, mut onward) = (is_goal.len(), Vec::new());
            state.copy_from_slice(states.state(from as _));
            is_goal.push(space.expand(&state, &mut |next, cost| {
                onward.push(Arc { from, to: states.number(next, &mut meter)? as usize, cost });
                meter.hold(size_of::<Arc>())
            })?);
            let all = arcs.len() + onward.len();
            let cheapest = onward.into_iter().sorted().dedup_by(|a, b| a.to == b.to);
            arcs.extend(cheapest.filter(|arc| arc.to != from));
            meter.release(size_of::<Arc>() * (all - arcs.len()));
        }
        drop_dead_ends(&mut arcs, &is_goal, &mut meter)?;
        Ok(Some(Self { states, is_goal, arcs, bytes: meter.bytes() }))
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.is_goal.contains(&true)
    }

    /// A row's origin is its state's number.
    pub(super) fn program(&self, budget: Budget<'_>) -> Result<Program, Limit> {
        let mut program = Program::new(Meter::new(budget));
        program.meter.hold(self.bytes + size_of::<Sum>() * self.states.len())?;
        let mut outflows = vec![Sum::default(); self.states.len()];
        for &Arc { from, to, cost } in &self.arcs {
            program.meter.status()?;
            let ends = [from, to].map(|state| Some(Value::Int(state as i64)));
            let flow = program.column(Meaning::Helper("move", ends), 0.0, 1.0, false);
            outflows[from].terms.push((flow, 1.0));
            outflows[to].terms.push((flow, -1.0));
            program.cost.terms.push((flow, cost as f64));
        }
        for (state, outflow) in
            outflows.into_iter().enumerate().filter(|&(state, _)| !self.is_goal[state])
        {
            program.origin = state;
            program.equal("balance", outflow, f64::from(state == 0));
        }
        program.meter.status().map(|()| program)
    }

    /// What every plan costs at least, whatever the `duals` of the program's rows may be. With a
    /// potential p that is 0 at each goal, a plan costs p(start) plus its moves' reduced costs.
    fn bound(&self, program: &Program, duals: &[f64]) -> i128 {
        let mut potentials = vec![0; self.is_goal.len()];
        for (row, dual) in program.rows.iter().zip(duals) {
            potentials[row.origin] = i128::from(dual.round() as i64);
        }
        let reduced = |arc: &Arc| i128::from(arc.cost) - potentials[arc.from] + potentials[arc.to];
        potentials[0] + self.arcs.iter().map(|arc| reduced(arc).min(0)).sum::<i128>()
    }

    /// A way from the start to a goal along arcs with flow. At an optimum every such way is cheapest.
    fn follow(&self, flows: &[f64]) -> Option<Walk> {
        let used = self.arcs.iter().zip(flows).filter(|(_, flow)| **flow > TRACE);
        let mut unused = used.map(|(arc, _)| (arc.from, arc)).into_group_map();
        let (mut way, mut met) = (Vec::<&Arc>::new(), FxHashSet::from_iter([0]));
        while let Some(here) =
            Some(way.last().map_or(0, |arc| arc.to)).filter(|&here| !self.is_goal[here])
        {
            match unused.get_mut(&here).and_then(Vec::pop) {
                Some(arc) if met.insert(arc.to) => way.push(arc),
                Some(_) => {}
                None => _ = way.pop()?,
            }
        }
        let states = [0].into_iter().chain(way.iter().map(|arc| arc.to));
        let cost = way.iter().try_fold(0_i64, |cost, arc| cost.checked_add(arc.cost))?;
        Some(Walk {
            states: states.map(|state| self.states.state(state as _).into()).collect(),
            cost,
        })
    }
}

/// Keeps the arcs into states from which a goal can be reached.
fn drop_dead_ends(arcs: &mut Vec<Arc>, is_goal: &[bool], meter: &mut Meter) -> Result<(), Limit> {
    // The arcs into each state are a chain: its last, and for each arc the one before.
    const NONE: usize = usize::MAX;
    meter.afford(size_of::<usize>() * (2 * is_goal.len() + arcs.len()))?;
    let (mut last, mut before) = (vec![NONE; is_goal.len()], Vec::with_capacity(arcs.len()));
    for (at, arc) in arcs.iter().enumerate() {
        meter.work(1)?;
        before.push(std::mem::replace(&mut last[arc.to], at));
    }
    let (mut is_alive, mut pending) =
        (is_goal.to_vec(), is_goal.iter().positions(|&is| is).collect_vec());
    while let Some(state) = pending.pop() {
        let mut at = last[state];
        while let Some(arc) = arcs.get(at) {
            meter.work(1)?;
            if !std::mem::replace(&mut is_alive[arc.from], true) {
                pending.push(arc.from);
            }
            at = before[at];
        }
    }
    arcs.retain(|arc| is_alive[arc.to]);
    Ok(())
}

impl Milp<'_> {
    /// `Ok` means that the best in `pursuit` is a cheapest plan, or that there is no plan.
    pub(crate) fn least_flow(
        &mut self,
        graph: &StateGraph,
        pursuit: &mut Pursuit,
    ) -> Result<(), Halt> {
        let program = graph.program(self.budget)?;
        (self.stats.rows, self.stats.columns) = (program.rows.len(), program.columns.len());
        let Outcome { point, duals, bound, halt, .. } =
            Highs::new(self.budget).solve(&program, self.settings());
        pursuit.best = point.and_then(|flows| graph.follow(&flows));
        halt.map_or(Ok(()), Err)?;
        self.stats.lp_bound = bound.filter(|_| self.stats.wants_lp_bound).map(f64::round);
        match &pursuit.best {
            // Dead ends have no columns, so with no plan the start's row is empty.
            None if program.is_contradictory => Ok(()),
            Some(walk) if i128::from(walk.cost) <= graph.bound(&program, &duals) => Ok(()),
            _ => Err(too_large()),
        }
    }
}
