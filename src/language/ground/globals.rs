//! The global constraints.
//!
//! One that must simply hold goes to the back ends whole. Anywhere else it is spelt out as linear
//! conditions and, for a graph, one test of connectivity or for cycles. Under a guard that test still goes to the
//! back ends, since an empty graph passes it. Only as a literal is it spelt out too.

use itertools::Itertools;

use super::graphs::{cell_network, link_network, onward};
use super::{Grounded, Grounder, SMALL, Symbol};
use crate::flat::{
    Constraint, Edge, Ends, Global, Graph, Linear, Lit, Network, Relation, Sequence, Trail, Var,
};
use crate::instance::Value;

/// A global holds if each sum is at most zero, the network is in one piece, and the
/// forest has no cycle.
#[derive(Default)]
struct Parts {
    at_most_zero: Vec<Linear>,
    network: Option<Network>,
    forest: Option<Graph>,
}

impl Grounder<'_> {
    /// The literal that holds just when the global does.
    pub(super) fn global(&mut self, global: Global, operands: &[Symbol]) -> Grounded<Lit> {
        let Parts { at_most_zero, network, forest } = self.parts(global, operands)?;
        let relation = |sum| self.relation(sum, Relation::AtMostZero);
        let mut lits: Vec<_> = at_most_zero.into_iter().map(relation).try_collect()?;
        if let Some(network) = network {
            lits.push(self.is_connected(&network)?);
        }
        lits.extend(forest.map(|forest| self.is_acyclic(&forest)).transpose()?);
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
        let Parts { at_most_zero, network, forest } = self.parts(global, operands)?;
        at_most_zero
            .into_iter()
            .try_for_each(|sum| self.impose(&[when], sum, Relation::AtMostZero))?;
        if let Some(mut forest) = forest {
            for edge in &mut forest.edges {
                edge.chosen = self.and([when, edge.chosen])?;
            }
            self.add(Constraint::Acyclic(Box::new(forest)))?;
        }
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
                vars.filter(|vars| are_narrow(vars) && Var::are_distinct(vars))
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
                let is_plain = !numbers.is_empty() && Var::are_distinct(&numbers);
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
            (Global::Circuit, [arcs]) => {
                let (graph, self_arcs) = self.link_graph(arcs)?;
                self_arcs.into_iter().try_for_each(|arc| self.require([!arc]))?;
                Some(Constraint::Trail(Box::new(Trail { graph, ends: Ends::Circuit })))
            }
            (Global::Disjoint, [starts, lengths]) => self.whole_disjoint(starts, lengths)?,
            _ => None,
        })
    }

    fn parts(&mut self, global: Global, operands: &[Symbol]) -> Grounded<Parts> {
        match global {
            Global::Distinct => {
                Ok(Parts { at_most_zero: self.no_repeats(&operands[0])?, ..Parts::default() })
            }
            Global::Sequence => self.sequence_parts(&operands[0], &operands[1]),
            Global::Loop | Global::Path => self.trail_parts(&operands[0], &operands[1..]),
            Global::Circuit => self.circuit_parts(&operands[0]),
            Global::Disjoint => Ok(Parts {
                at_most_zero: self.no_overlaps(&operands[0], &operands[1])?,
                ..Parts::default()
            }),
            Global::Connected => {
                let network = match operands {
                    [points, links] => link_network(points, links),
                    _ => cell_network(&operands[0]),
                };
                Ok(Parts { network: Some(network), ..Parts::default() })
            }
            Global::Acyclic => {
                let (graph, self_links) = self.link_graph(&operands[0])?;
                let at_most_zero = vec![self.at_most(0, self_links)?];
                Ok(Parts { at_most_zero, network: None, forest: Some(graph) })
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
    pub(super) fn some(&mut self, lits: impl IntoIterator<Item = Lit>) -> Grounded<Linear> {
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

    /// At each point as many arcs enter as leave, which is one at most. Some are used, in one piece.
    fn circuit_parts(&mut self, arcs: &Symbol) -> Grounded<Parts> {
        let (graph, self_arcs) = self.link_graph(arcs)?;
        let (mut sums, mut present) = (vec![self.at_most(0, self_arcs)?], Vec::new());
        for (point, incident) in graph.incidence().iter().enumerate() {
            let is_used = self.or(incident.iter().map(|&(arc, _)| graph.edges[arc].chosen))?;
            for arcs in graph.out_and_in(point, incident) {
                let arcs = arcs.into_iter().map(|arc| graph.edges[arc].chosen);
                sums.push(self.at_most(1, arcs.clone())?);
                sums.push(self.some(arcs.chain([!is_used]))?);
            }
            present.push(is_used);
        }
        sums.push(self.some(present.clone())?);
        let unordered = |&Edge { ends: [a, b], chosen }: &Edge| ([a.min(b), a.max(b)], chosen);
        let arcs = graph.edges.iter().map(unordered).sorted().collect_vec();
        let edge = |both: &[([usize; 2], Lit)]| {
            self.or(both.iter().map(|arc| arc.1)).map(|chosen| Edge { ends: both[0].0, chosen })
        };
        let edges = arcs.chunk_by(|a, b| a.0 == b.0).map(edge).try_collect()?;
        let graph = Graph { points: graph.points, edges };
        Ok(Parts { at_most_zero: sums, network: Some(Network { graph, present }), forest: None })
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
        Ok(Parts { at_most_zero: sums, network: Some(Network { graph, present }), forest: None })
    }
}
