//! What a piece or a ray goes through: which points there are, and when one leads to the next.

use std::iter::successors;

use itertools::Itertools;

use super::{Grounded, Grounder, Symbol};
use crate::flat::{Edge, Graph, Lit, Relation};
use crate::grid::{Adjacency, Cell};
use crate::instance::Value;
use crate::language::program::Through;

/// Numbers that can differ by more than this are compared by their bounds. Value by value, a grid
/// whose numbers run to its own size would take the square of that size.
const WIDEST_BY_VALUE: i64 = 24;

#[derive(Clone)]
pub(super) enum Terrain {
    /// A set of cells.
    Cells(Symbol),
    /// A set of links.
    Links(Symbol),
    /// A map over cells.
    Equals(Symbol),
    /// Known cells, and the set of the links that lie within a part.
    Partition(Symbol, Symbol),
}

impl Terrain {
    /// The condition that a piece can start at `point`.
    pub(super) fn presence(&self, point: &Value) -> Lit {
        match self {
            Self::Cells(cells) | Self::Partition(cells, _) => cells.has(point),
            Self::Links(_) => Lit::TRUE,
            Self::Equals(map) => Lit::constant(map.keys().binary_search(point).is_ok()),
        }
    }

    /// In ascending order.
    pub(super) fn points(&self) -> Vec<Value> {
        match self {
            Self::Cells(cells) | Self::Partition(cells, _) => {
                cells.candidates().map(|(cell, _)| cell.clone()).collect()
            }
            Self::Links(links) => {
                let ends = links.candidates().flat_map(|(link, _)| link.members());
                ends.sorted().dedup().cloned().collect()
            }
            Self::Equals(map) => map.keys().to_vec(),
        }
    }

    /// No piece has more points than this beside its root.
    pub(super) fn most_steps(&self) -> usize {
        match self {
            Self::Cells(cells) | Self::Partition(cells, _) => cells.capacity().saturating_sub(1),
            Self::Links(links) => links.capacity(),
            Self::Equals(map) => map.keys().len().saturating_sub(1),
        }
    }
}

fn beside(cell: &Value) -> impl Iterator<Item = Value> {
    Adjacency::Rook.steps().iter().filter_map(|&step| cell.cell().plus(step)).map(Value::Pair)
}

impl Grounder<'_> {
    /// The points that may be one step on from `point`, each with the condition that a piece which
    /// holds `point` goes on to it.
    pub(super) fn steps(
        &mut self,
        terrain: &Terrain,
        point: &Value,
    ) -> Grounded<Vec<(Value, Lit)>> {
        self.spend(4)?;
        let mut steps = Vec::new();
        if let Terrain::Links(links) = terrain {
            for (link, lit) in self.holders(links, point)?.into_iter().map(|at| links.member(at)) {
                let ends = link.known().into_iter().flat_map(Value::members);
                steps.extend(ends.filter(|end| *end != point).map(|end| (end.clone(), lit)));
            }
            return Ok(steps);
        }
        for next in beside(point) {
            let is_open = self.step(terrain, point, &next)?;
            steps.extend(Some((next, is_open)).filter(|_| is_open != Lit::FALSE));
        }
        Ok(steps)
    }

    fn step(&mut self, terrain: &Terrain, from: &Value, to: &Value) -> Grounded<Lit> {
        match terrain {
            Terrain::Cells(cells) => Ok(cells.has(to)),
            Terrain::Links(links) | Terrain::Partition(_, links) => {
                Ok(links.has(&Value::link(from.clone(), to.clone())))
            }
            Terrain::Equals(map) => {
                match [from.min(to), from.max(to)].map(|key| map.keys().binary_search(key)) {
                    [Ok(a), Ok(b)] => self.alike(&map.value_at(a), &map.value_at(b)),
                    _ => Ok(Lit::FALSE),
                }
            }
        }
    }

    fn alike(&mut self, a: &Symbol, b: &Symbol) -> Grounded<Lit> {
        if let (Symbol::Number(_), Symbol::Number(_)) = (a, b) {
            let (up, down) = (self.difference(a, b)?, self.difference(b, a)?);
            if self.bounds(&up)?.1 > WIDEST_BY_VALUE {
                let sides = [up, down].map(|side| self.relation(side, Relation::AtMostZero));
                return sides.into_iter().try_collect().and_then(|both: Vec<_>| self.and(both));
            }
        }
        self.equal(a, b)
    }

    /// The condition that two points are in one piece, if no way round can make a difference.
    pub(super) fn plainly_together(
        &mut self,
        terrain: &Terrain,
        [a, b]: [&Value; 2],
    ) -> Grounded<Option<Lit>> {
        let (has_a, has_b) = (terrain.presence(a), terrain.presence(b));
        if a == b || has_a == Lit::FALSE || has_b == Lit::FALSE {
            return self.and([has_a, has_b]).map(Some);
        }
        if matches!(terrain, Terrain::Links(_)) || !beside(a).contains(b) {
            return Ok(None);
        }
        self.step(terrain, a, b).and_then(|is_open| self.and([has_a, is_open])).map(Some)
    }

    /// The whole terrain and these other points. An edge is chosen if its ends are in one piece by it.
    pub(super) fn graph_of(&mut self, terrain: &Terrain, others: &[Value]) -> Grounded<Graph> {
        let points = terrain.points().into_iter().chain(others.iter().cloned());
        let (points, mut edges) = (points.sorted().dedup().collect_vec(), Vec::new());
        for (from, point) in points.iter().enumerate() {
            for (next, is_open) in self.steps(terrain, point)?.iter().filter(|it| it.0 > *point) {
                let ends = [from, points.partition_point(|other| other < next)];
                edges.push(Edge { ends, chosen: self.and([terrain.presence(point), *is_open])? });
            }
        }
        Ok(Graph { points, edges })
    }

    /// Each cell is on the ray if the one before it is, and leads to it.
    pub(super) fn ray(
        &mut self,
        through: Through,
        [from, step]: [Cell; 2],
        within: &Symbol,
    ) -> Grounded {
        if step == Cell::new(0, 0) {
            return Err(self.missing(|| "a ray needs a direction, and (0, 0) is none".to_owned()));
        }
        if let (Through::Cells, Symbol::Known(Value::Set(open))) = (through, within) {
            let line = successors(from.plus(step), |cell| cell.plus(step)).map(Value::Pair);
            let cells = line.take_while(|cell| cell.position_in(open).is_some()).collect_vec();
            return self.spend(cells.len()).map(|()| Value::List(cells.into()).into());
        }
        let terrain = if through == Through::Links { Terrain::Links } else { Terrain::Cells };
        let (terrain, mut cells, mut is_on) = (terrain(within.clone()), Vec::new(), Lit::TRUE);
        let mut here = from;
        while let Some(next) = here.plus(step) {
            let goes = self.step(&terrain, &Value::Pair(here), &Value::Pair(next))?;
            is_on = self.and([is_on, goes])?;
            if is_on == Lit::FALSE {
                break;
            }
            cells.push((Value::Pair(next).into(), is_on));
            here = next;
        }
        Ok(Symbol::list(cells, within.is_known()))
    }

    /// How many of the links end at `point`. For a map from links, the sum of their values.
    pub(super) fn degree(&mut self, point: &Value, links: &Symbol) -> Grounded {
        if links.is_map() {
            let ending = self.holders(&Value::Set(links.keys().clone()).into(), point)?;
            let values = ending.into_iter().map(|at| (links.value_at(at), Lit::TRUE)).collect();
            return self.sum(&Symbol::list(values, links.is_known()));
        }
        let ending = self.holders(links, point)?.into_iter().map(|at| links.member(at)).collect();
        self.size(&Symbol::list(ending, links.is_known()))
    }
}
