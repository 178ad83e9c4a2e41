//! The global constraints.
//!
//! One that must simply hold goes to the back ends whole. Anywhere else it is spelt out as linear
//! conditions and, for a graph, one test of connectivity. Under a guard that test still goes to the
//! back ends, since an empty graph passes it. Only as a literal is it spelt out too.

use itertools::Itertools;

use super::{Grounded, Grounder, SMALL, Symbol};
use crate::flat::{
    Constraint, Edge, Ends, Global, Graph, Linear, Lit, Network, Relation, Sequence, Trail,
};
use crate::grid::Cell;
use crate::instance::Value;

/// A global holds if each sum is at most zero and the network is in one piece.
#[derive(Default)]
struct Parts {
    at_most_zero: Vec<Linear>,
    network: Option<Network>,
}

impl Grounder<'_> {
    /// The literal that holds just when the global does.
    pub(super) fn global(&mut self, global: Global, operands: &[Symbol]) -> Grounded<Lit> {
        let Parts { at_most_zero, network } = self.parts(global, operands)?;
        let relation = |sum| self.relation(sum, Relation::AtMostZero);
        let mut lits: Vec<_> = at_most_zero.into_iter().map(relation).try_collect()?;
        if let Some(network) = network {
            lits.push(self.is_connected(&network)?);
        }
        self.and(lits)
    }

    /// Makes the global hold under the guards in force.
    pub(super) fn require_global(&mut self, global: Global, operands: &[Symbol]) -> Grounded<()> {
        let when = self.and(self.guards.clone())?;
        if when == self.switch()
            && let Some(whole) = self.whole(global, operands)?
        {
            return self.add(whole);
        }
        let Parts { at_most_zero, network } = self.parts(global, operands)?;
        at_most_zero
            .into_iter()
            .try_for_each(|sum| self.impose(&[when], sum, Relation::AtMostZero))?;
        let Some(Network { graph, present }) = network else { return Ok(()) };
        let present = present.into_iter().map(|lit| self.and([when, lit])).try_collect()?;
        self.add(Constraint::Connected(Box::new(Network { graph, present })))
    }

    /// The global as one constraint, if its operands have the form that the back ends take.
    fn whole(&mut self, global: Global, operands: &[Symbol]) -> Grounded<Option<Constraint>> {
        let mut variables = |members: &Symbol| -> Grounded<Vec<_>> {
            members
                .members()
                .map(|(member, _)| self.linear(&member).and_then(|sum| self.variable(sum)))
                .collect()
        };
        Ok(match (global, operands) {
            (Global::Distinct, [values]) => {
                let is_plain =
                    values.has_known_length() && values.members().all(|(v, _)| v.is_number());
                let vars = is_plain.then(|| variables(values)).transpose()?;
                let widest = SMALL.max(4 * values.capacity() as u64);
                let are_narrow =
                    |vars: &Vec<_>| vars.iter().all(|&var| self.flat.domain(var).size() <= widest);
                vars.filter(|vars| are_narrow(vars) && vars.iter().all_unique())
                    .map(Constraint::Distinct)
            }
            (Global::Sequence, [map, Symbol::Known(steps)]) => {
                let (numbers, cells) = (variables(&map.values())?, map.keys().to_vec());
                let leads = |from| {
                    let steps = steps.members().iter();
                    let to =
                        steps.filter_map(|step| onward(&cells, from, step.cell())).collect_vec();
                    self.carry(to.len() / 2)?;
                    self.spend(operands[1].capacity()).map(|()| to)
                };
                let successors = (0..cells.len()).map(leads).try_collect()?;
                let is_plain = !numbers.is_empty() && numbers.iter().all_unique();
                is_plain.then(|| {
                    Constraint::Sequence(Box::new(Sequence { numbers, successors, cells }))
                })
            }
            (Global::Loop | Global::Path, [links, points @ ..]) => {
                let (graph, self_links) = self.link_graph(links)?;
                let point = |point: &Symbol| graph.points.binary_search(point.known()?).ok();
                let ends = match points.iter().map(point).collect::<Option<Vec<_>>>().as_deref() {
                    Some([]) => Ends::Closed,
                    Some(&[from]) => Ends::From(from),
                    Some(&[from, to]) if from != to => Ends::Between(from, to),
                    _ => return Ok(None),
                };
                self_links.into_iter().try_for_each(|link| self.require([!link]))?;
                Some(Constraint::Trail(Box::new(Trail { graph, ends })))
            }
            _ => None,
        })
    }

    fn parts(&mut self, global: Global, operands: &[Symbol]) -> Grounded<Parts> {
        match global {
            Global::Distinct => {
                Ok(Parts { at_most_zero: self.no_repeats(&operands[0])?, network: None })
            }
            Global::Sequence => self.sequence_parts(&operands[0], &operands[1]),
            Global::Loop | Global::Path => self.trail_parts(&operands[0], &operands[1..]),
            Global::Connected => {
                Ok(Parts { network: Some(cell_network(&operands[0])), ..Parts::default() })
            }
        }
    }

    /// At most `most` of the literals hold, as a sum that is at most zero.
    fn at_most(&mut self, most: i64, lits: impl IntoIterator<Item = Lit>) -> Grounded<Linear> {
        let count = self.count(lits)?;
        self.carry(2 + count.terms.len())?;
        Ok(Linear { constant: count.constant - most, ..count })
    }

    /// One of the literals holds, as a sum that is at most zero.
    fn some(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<Linear> {
        let failures = lits.into_iter().map(|lit| !lit).collect_vec();
        self.at_most(failures.len() as i64 - 1, failures)
    }

    fn no_repeats(&mut self, values: &Symbol) -> Grounded<Vec<Linear>> {
        let is_listed = |value: &Symbol| match value {
            Symbol::Known(_) | Symbol::Choice(_) | Symbol::Truth(_) => true,
            Symbol::Number(sum) => self.listed(sum).is_some(),
            _ => false,
        };
        if values.members().all(|(value, _)| is_listed(&value)) {
            let ways = self.by_value(values.members())?.into_values().filter(|ways| ways.len() > 1);
            return ways.map(|ways| self.at_most(1, ways)).collect();
        }
        let clash = |[(a, has_a), (b, has_b)]: [(Symbol, Lit); 2]| {
            let are_equal = self.equal(&a, &b)?;
            self.at_most(2, [has_a, has_b, are_equal])
        };
        values.members().array_combinations().map(clash).collect()
    }

    /// Some cell has 1, and the cell of each number but the last leads to a cell with the next one.
    /// With as many numbers as cells, that makes them all different.
    fn sequence_parts(&mut self, map: &Symbol, steps: &Symbol) -> Grounded<Parts> {
        let (cells, mut parts) = (map.keys(), Parts::default());
        self.reserve(cells.len() * cells.len() / 2)?;
        let mut has = |cell: usize, number: usize| {
            self.equal(&map.value_at(cell), &Value::Int(number as i64).into())
        };
        let layers: Vec<Vec<Lit>> = (1..=cells.len())
            .map(|number| (0..cells.len()).map(|cell| has(cell, number)).collect())
            .try_collect()?;
        if let Some(first) = layers.first() {
            parts.at_most_zero.push(self.some(first.clone())?);
        }
        for (layer, next) in layers.iter().tuple_windows() {
            for (from, &is_here) in layer.iter().enumerate() {
                self.spend(steps.capacity())?;
                let leads = steps
                    .candidates()
                    .filter_map(|(step, lit)| Some([lit, next[onward(cells, from, step.cell())?]]));
                let ways: Vec<_> = leads.map(|lits| self.and(lits)).try_collect()?;
                parts.at_most_zero.push(self.some(ways.into_iter().chain([!is_here]))?);
            }
        }
        Ok(parts)
    }

    /// A connected graph with at most two links at a point is a path or a cycle. It is a cycle if no
    /// point has just one, and a path from a point if that point has just one.
    fn trail_parts(&mut self, links: &Symbol, ends: &[Symbol]) -> Grounded<Parts> {
        let (graph, self_links) = self.link_graph(links)?;
        let mut sums = vec![self.at_most(0, self_links)?];
        let (mut present, mut reached) = (Vec::new(), vec![Vec::new(); ends.len()]);
        for (point, edges) in graph.points.iter().zip(graph.incidence()) {
            let links = edges.iter().map(|&(edge, _)| graph.edges[edge].chosen).collect_vec();
            let is_used = self.or(links.clone())?;
            present.push(is_used);
            sums.push(self.at_most(2, links.clone())?);
            if ends.is_empty() {
                let degree = self.count(links.clone())?;
                sums.push(self.combine([(&self.indicator(is_used), 2), (&degree, -1)])?);
            }
            for (end, reached) in ends.iter().zip(&mut reached) {
                let is_end = self.equal(end, &point.clone().into())?;
                sums.push(self.at_most(2, links.iter().copied().chain([is_end]))?);
                reached.push(self.and([is_end, is_used])?);
            }
        }
        let is_empty = !self.or(present.clone())?;
        match ends {
            [] => sums.push(self.some([!is_empty])?),
            [_] => {}
            [from, to, ..] => {
                let goes_nowhere = self.equal(from, to)?;
                let is_right = self.same(is_empty, goes_nowhere)?;
                sums.push(self.some([is_right])?);
            }
        }
        for reached in reached {
            sums.push(self.some(reached.into_iter().chain([is_empty]))?);
        }
        Ok(Parts { at_most_zero: sums, network: Some(Network { graph, present }) })
    }

    /// The graph of a set of links, and the conditions of those that join a point to itself.
    fn link_graph(&mut self, links: &Symbol) -> Grounded<(Graph, Vec<Lit>)> {
        let ends = links.candidates().flat_map(|(link, _)| link.members());
        let points = ends.sorted().dedup().cloned().collect_vec();
        let (mut edges, mut self_links) = (Vec::with_capacity(links.capacity()), Vec::new());
        for (link, chosen) in links.candidates() {
            self.spend(1)?;
            let position =
                |end: usize| points.partition_point(|point| *point < link.members()[end]);
            match [0, 1].map(position) {
                [a, b] if a == b => self_links.push(chosen),
                ends => edges.push(Edge { ends, chosen }),
            }
        }
        Ok((Graph { points, edges }, self_links))
    }

    /// Spreads out from the first present point, one step a round. Its size is points times edges.
    fn is_connected(&mut self, Network { graph, present }: &Network) -> Grounded<Lit> {
        let (mut reached, mut none_before) = (Vec::new(), Lit::TRUE);
        for &lit in present {
            reached.push(self.and([none_before, lit])?);
            none_before = self.and([none_before, !lit])?;
        }
        let incidence = graph.incidence();
        for _ in 1..present.len() {
            let before = reached.clone();
            for (point, edges) in incidence.iter().enumerate() {
                let way = |&(edge, from): &(usize, usize)| {
                    self.and([graph.edges[edge].chosen, reached[from]])
                };
                let ways: Vec<_> = edges.iter().map(way).try_collect()?;
                let is_near = self.or(ways.into_iter().chain([reached[point]]))?;
                reached[point] = self.and([present[point], is_near])?;
            }
            self.spend(present.len())?;
            if reached == before {
                break;
            }
        }
        let covered: Vec<_> = present
            .iter()
            .zip(reached)
            .map(|(&lit, reached)| self.or([!lit, reached]))
            .try_collect()?;
        self.and(covered)
    }
}

/// The position of the other cell that is one `step` on from the cell at `from`.
fn onward(cells: &[Value], from: usize, step: Cell) -> Option<usize> {
    let to = Value::Pair(cells[from].cell().plus(step)?);
    cells.binary_search(&to).ok().filter(|&to| to != from)
}

fn cell_network(cells: &Symbol) -> Network {
    let (points, present): (Vec<_>, Vec<_>) =
        cells.candidates().map(|(cell, lit)| (cell.clone(), lit)).unzip();
    let sides = (0..points.len()).cartesian_product([Cell::EAST, Cell::SOUTH]);
    let edge =
        |(from, step)| Some(Edge { ends: [from, onward(&points, from, step)?], chosen: Lit::TRUE });
    let edges = sides.filter_map(edge).collect();
    Network { graph: Graph { points, edges }, present }
}
