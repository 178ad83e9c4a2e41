//! Local search for loose grids, where solutions abound and yet a tree search drowns.
//!
//! Each gap between clues gets a route. At first the routes are too short, cross each other and
//! leave cells empty. Then they negotiate, as wires do in a chip router: a crowded cell grows dearer
//! and an empty one cheaper, length grows cheaper for a route that is short, and every route near
//! trouble redraws a stretch of itself at the least cost. The prices build up into a slope that
//! carries spare cells across the grid to where they are needed.
//!
//! Routes are always walks between the right clues. So when each has its length and each cell is
//! used once, they are a solution. This engine proves nothing else: it never ends the search.

use std::ops::Range;

use super::Puzzle;
use super::detour::{Detours, Stretch};
use super::graph::{Gap, Graph};
use super::ledger::{Engine, Ledger, Stop};
use super::reach::Ripple;
use crate::budget::{Budget, Limit};
use crate::random::{Random, scramble};

/// The cost of crowding a cell, of leaving one empty, and of a cell too many or few in a route.
const PENALTY: i64 = 256;
/// How far a sweep moves the price of a cell, and of a route's length, that is wrong.
const CELL_RAISE: i64 = 20;
const LENGTH_RAISE: i64 = 32;
/// Each step costs up to this much more or less at random, which breaks ties and cycles.
const NOISE: i64 = 32;
/// The most cells that are redrawn at once.
const LONGEST_STRETCH: usize = 8;
/// Sweeps before the first fresh start. Each later start gets half as many again.
const FIRST_PATIENCE: u64 = 1000;

/// A walk that is to become one gap of the path.
#[derive(Clone)]
struct Route {
    gap: Gap,
    /// With the clues at its ends. If only one end has a clue, that end comes first.
    cells: Vec<usize>,
    /// Whether `cells` runs from high numbers to low.
    backwards: bool,
    /// What it pays for each cell of length.
    price: i64,
}

impl Route {
    /// A shortest route, if the gap has room for one.
    fn shortest(graph: &Graph, gap: Gap, ripple: &mut Ripple) -> Option<Self> {
        let cells = match gap.ends {
            [Some(from), Some(to)] => {
                ripple.spread(graph, to, gap.length);
                let (mut cells, mut cell) = (vec![from], from);
                while !graph.touch(cell, to) {
                    let nearer =
                        graph.beside(cell).filter_map(|next| Some((ripple.steps(next)?, next)));
                    (_, cell) = nearer.min()?;
                    cells.push(cell);
                }
                cells.push(to);
                cells
            }
            [from, to] => vec![from.or(to).unwrap_or(0)],
        };
        Some(Self { gap, cells, backwards: gap.ends[0].is_none(), price: 0 })
    }

    fn clues(&self) -> usize {
        self.gap.ends.iter().flatten().count()
    }

    /// Whether its last cell may move.
    fn is_loose(&self) -> bool {
        self.clues() < 2
    }

    /// How many cells too long it is.
    fn excess(&self) -> i64 {
        self.cells.len() as i64 - (self.gap.length + self.clues()) as i64
    }

    /// Lengthens a loose end by Warnsdorff's rule: go to the empty cell with the fewest ways on.
    /// That fills an open 100 x 100 grid at once, where detours alone had not in five seconds.
    fn wander(&mut self, graph: &Graph, loads: &mut [i64]) {
        while self.excess() < 0 {
            let empty_beside = |cell| graph.beside(cell).filter(|&next| loads[next] == 0);
            let onward = empty_beside(self.cells[self.cells.len() - 1]);
            let Some(next) = onward.min_by_key(|&next| empty_beside(next).count()) else { break };
            loads[next] += 1;
            self.cells.push(next);
        }
    }

    /// Reverses the part between the cell at `at` and `other`, which touches it, if the route holds
    /// together. This keeps its cells but changes their order, further than a detour can. Where
    /// gaps are long, it saves a third of the time.
    fn twist(&mut self, graph: &Graph, at: usize, other: usize) {
        let Some(found) = self.cells.iter().position(|&cell| cell == other) else { return };
        let (first, last) = (at.min(found) + 1, at.max(found));
        let after = self.cells.get(last + 1);
        if after.map_or(self.is_loose(), |&after| graph.touch(self.cells[first], after)) {
            self.cells[first..=last].reverse();
        }
    }
}

pub(super) struct Negotiation<'a> {
    graph: &'a Graph,
    detours: Detours<'a>,
    first_routes: Vec<Route>,
    routes: Vec<Route>,
    /// For each cell, how many numbers stand on it.
    loads: Vec<i64>,
    prices: Vec<i64>,
    /// For each cell, whether the routes through it should look for a detour.
    troubled: Vec<bool>,
    random: Random,
    patience: u64,
    sweeps_left: u64,
}

impl Engine for Negotiation<'_> {
    fn take_turn(&mut self, ledger: &mut Ledger<'_>) -> Result<(), Stop> {
        while ledger.has_time() {
            if self.sweeps_left == 0 {
                self.start_afresh();
            }
            self.sweeps_left -= 1;
            ledger.count_nodes(1);
            ledger.spend(self.graph.size())?;
            if !self.reprice() {
                ledger.record(self.numbers())?;
                self.stir();
            }
            let mut routes = std::mem::take(&mut self.routes);
            routes.iter_mut().try_for_each(|route| self.improve(route, ledger))?;
            self.routes = routes;
        }
        Ok(())
    }
}

impl<'a> Negotiation<'a> {
    /// `None` if some clue cannot be reached from the one before.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        graph: &'a Graph,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let mut ripple = Ripple::new(graph);
        let mut first_routes = Vec::new();
        for gap in graph.gaps() {
            let Some(route) = Route::shortest(graph, gap, &mut ripple) else { return Ok(None) };
            budget.check()?;
            if gap.length > 0 {
                first_routes.push(route);
            }
        }
        Ok(Some(Self {
            graph,
            detours: Detours::new(puzzle, graph),
            first_routes,
            routes: Vec::new(),
            loads: Vec::new(),
            prices: vec![0; graph.size()],
            troubled: vec![false; graph.size()],
            random: Random::default(),
            patience: FIRST_PATIENCE,
            sweeps_left: 0,
        }))
    }

    fn start_afresh(&mut self) {
        self.sweeps_left = self.patience;
        self.patience += self.patience / 2;
        self.routes.clone_from(&self.first_routes);
        self.prices.fill(0);
        self.loads = self.graph.clues.iter().map(|&clue| i64::from(clue != 0)).collect();
        let cells = self.routes.iter().flat_map(|route| &route.cells);
        cells.filter(|&&cell| self.graph.is_blank(cell)).for_each(|&cell| self.loads[cell] += 1);
        for route in self.routes.iter_mut().filter(|route| route.is_loose()) {
            route.wander(self.graph, &mut self.loads);
        }
    }

    /// Moves the price of everything that is wrong. Returns whether anything is.
    fn reprice(&mut self) -> bool {
        let mut wrong = false;
        self.troubled.fill(false);
        for (cell, &load) in self.loads.iter().enumerate().filter(|&(_, &load)| load != 1) {
            wrong = true;
            self.prices[cell] += (load - 1).signum() * CELL_RAISE;
            self.troubled[cell] = true;
            if load == 0 {
                self.graph.beside(cell).for_each(|next| self.troubled[next] = true);
            }
        }
        for route in &mut self.routes {
            wrong |= route.excess() != 0;
            route.price += route.excess().signum() * LENGTH_RAISE;
        }
        wrong
    }

    /// Unsettles a solution here and there, so that the next sweep may come to another.
    fn stir(&mut self) {
        self.troubled.fill_with(|| self.random.below(4) == 0);
    }

    /// Looks for detours around half of a route's troubled cells. If the length is wrong, it also
    /// looks in one place at random.
    fn improve(&mut self, route: &mut Route, ledger: &mut Ledger<'_>) -> Result<(), Limit> {
        // Detours start from the front, so each end that can takes its turn there.
        if route.clues() != 1 {
            route.cells.reverse();
            route.backwards = !route.backwards;
        }
        let mut at = 0;
        while let Some(&cell) = route.cells.get(at) {
            let count = route.cells.len();
            if self.troubled[cell] && self.random.below(2) == 0
                || route.excess() != 0 && self.random.below(count) == 0
            {
                let pivot = (at + self.random.below(5)).saturating_sub(2).min(count - 1);
                let mut beside = self.graph.beside(route.cells[pivot]);
                if let Some(other) = beside.nth(self.random.below(beside.len())) {
                    route.twist(self.graph, pivot, other);
                }
                let length = 2 + self.random.below(LONGEST_STRETCH - 1);
                let start = at.saturating_sub(self.random.below(length)).min(count - 1).max(1);
                let end = (start + length).min(count - usize::from(!route.is_loose()));
                self.redraw(route, start..end);
                ledger.spend(30 + 4 * self.detours.effort() + count / 32)?;
                at = at.max(end - 1);
            }
            at += 1;
        }
        Ok(())
    }

    /// Replaces a part of a route with the cheapest detour, unless that is clearly worse.
    fn redraw(&mut self, route: &mut Route, part: Range<usize>) {
        let old = &route.cells[part.clone()];
        old.iter().for_each(|&cell| self.loads[cell] -= 1);

        let rent = |cell: usize| {
            let load = self.loads[cell];
            self.prices[cell] + PENALTY * if load == 0 { -1 } else { load }
        };
        let salt = self.random.next();
        let noise =
            |from, to| scramble(salt ^ (from as u64) << 32 ^ to as u64) % (2 * NOISE as u64);
        let toll = |from, to| rent(to) + noise(from, to) as i64 - NOISE;
        let fee = |length: usize| {
            let excess = route.excess() - old.len() as i64 + length as i64;
            route.price * length as i64 + PENALTY * excess.abs()
        };
        let stretch = Stretch {
            from: route.cells[part.start - 1],
            to: route.cells.get(part.end).copied(),
            longest: old.len() + if route.excess() < 2 { 2 } else { 0 },
        };
        let old_cost = old.iter().map(|&cell| rent(cell)).sum::<i64>() + fee(old.len());
        // A loop in the old part was charged as if its cell were empty both times.
        let has_loop =
            part.clone().any(|at| route.cells[part.start - 1..at].contains(&route.cells[at]));
        let cells = match self.detours.cheapest(stretch, toll, fee) {
            Some((cost, cells)) if has_loop || cost <= old_cost + 4 * NOISE => cells,
            _ => old.to_vec(),
        };

        cells.iter().for_each(|&cell| self.loads[cell] += 1);
        route.cells.splice(part, cells);
    }

    fn numbers(&self) -> Vec<u32> {
        let mut numbers = self.graph.clues.clone();
        for Route { gap, cells, backwards, .. } in &self.routes {
            let blanks = cells.iter().filter(|&&cell| self.graph.is_blank(cell));
            for (at, &cell) in blanks.enumerate() {
                let offset = if *backwards { gap.length - 1 - at } else { at };
                numbers[cell] = (gap.first + offset) as u32;
            }
        }
        numbers
    }
}
