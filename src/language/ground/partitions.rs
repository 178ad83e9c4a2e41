//! The domain `partition of S`: disjoint connected sets that cover the cells `S`.
//!
//! It has no labels, so each partition is one assignment of its unknowns. With `into F` those say
//! which sets of `F` are taken, which is an exact cover. Without, they say which links lie within a
//! part. The other links must then run between different parts. By the four colour theorem that is so
//! just when the cells can be given four colours that change across those links and no others.

use std::sync::Arc;

use itertools::Itertools;

use super::deferred::Recipe;
use super::terrain::Terrain;
use super::unknowns::Unknown;
use super::{Grounded, Grounder, Symbol};
use crate::flat::{Domain, Relation};
use crate::grid::Cell;
use crate::instance::Value;
use crate::language::program::{Find, Through};

impl Grounder<'_> {
    pub(super) fn partition(&mut self, cells: Arc<[Value]>) -> Grounded<(Unknown, Symbol)> {
        let place =
            |cell: &Value, step| cells.binary_search(&Value::Pair(cell.cell().plus(step)?)).ok();
        let colour = |at| self.new_var(Domain::range(0, if at == 0 { 0 } else { 3 }));
        let colours: Vec<_> = (0..cells.len()).map(colour).try_collect()?;
        let mut links = Vec::new();
        for ((from, cell), step) in
            cells.iter().enumerate().cartesian_product([Cell::EAST, Cell::SOUTH])
        {
            let Some(to) = place(cell, step) else { continue };
            let is_within = self.choice_lit()?;
            let [a, b] = [from, to].map(|at| self.value_of(colours[at]));
            let change = self.combine([(&a, 1), (&b, -1)])?;
            self.impose_nonzero(&[!is_within], &change)?;
            self.impose(&[is_within], change, Relation::Zero)?;
            links.push((Value::link(cell.clone(), cells[to].clone()), is_within));
        }
        let within = Symbol::set(links.clone(), false);
        // No border ends at a corner. The colours say so too, but only once they are chosen.
        for cell in cells.iter() {
            let round = [Cell::new(0, 0), Cell::EAST, Cell::new(1, 1), Cell::SOUTH];
            let Some(round) =
                round.iter().map(|&step| place(cell, step)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let side = |at: usize| {
                Value::link(cells[round[at % 4]].clone(), cells[round[(at + 1) % 4]].clone())
            };
            for first in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|turn| within.has(&side(first + turn)));
                self.clause([!a, !b, !c, d])?;
            }
        }
        let terrain = Terrain::Partition(Value::Set(cells.clone()).into(), within);
        let terrain = self.pieces.add_terrain(terrain);
        Ok((Unknown::Joins(cells, links), self.defer(Recipe::Partition(terrain))))
    }

    pub(super) fn partition_into(
        &mut self,
        cells: &[Value],
        family: &[Value],
        find: &Find,
    ) -> Grounded<(Unknown, Symbol)> {
        let (mut parts, mut covers) = (Vec::new(), vec![Vec::new(); cells.len()]);
        for part in family {
            let places = part.members().iter().map(|cell| cells.binary_search(cell));
            let (Ok(places), Some(first)) =
                (places.try_collect::<_, Vec<_>, _>(), part.members().first())
            else {
                continue;
            };
            if self.piece(Through::Cells, first, &part.clone().into())?.capacity() == places.len() {
                let is_taken = self.choice_lit()?;
                self.grow(places.len())?;
                places.into_iter().for_each(|place| covers[place].push(is_taken));
                parts.push((part.clone(), is_taken));
            }
        }
        // Each cell's cover is a rule of its own, so that a conflict can name the cell.
        for (cell, cover) in cells.iter().zip(covers) {
            self.locals = vec![cell.clone().into()];
            self.begin(find.name.clone(), find.span);
            let mut excess = self.count(cover)?;
            excess.constant -= 1;
            self.switched(|it| it.impose(&it.guards.clone(), excess, Relation::Zero))?;
        }
        self.locals.clear();
        let members = parts.iter().map(|(part, lit)| (part.clone().into(), *lit)).collect();
        Ok((Unknown::Parts(parts), Symbol::list(members, false)))
    }

    /// The union of those of the sets that hold `cell`.
    pub(super) fn part_holding(&mut self, cell: &Value, parts: &Symbol) -> Grounded {
        let mut members = Vec::new();
        for (part, present) in self.holders(parts, cell)?.into_iter().map(|at| parts.member(at)) {
            let is_it = self.and([present, part.has(cell)])?;
            for (member, lit) in part.members() {
                members.push((member, self.and([is_it, lit])?));
            }
        }
        Ok(Symbol::set(self.gather(members)?, parts.is_known()))
    }
}

/// The parts that these links join the cells into, in order.
pub(super) fn joined<'v>(cells: &[Value], links: impl Iterator<Item = &'v Value>) -> Value {
    // Each cell points to an earlier one of its part, or else to itself.
    let mut earlier = (0..cells.len()).collect_vec();
    let first = |earlier: &mut [usize], mut at: usize| {
        while earlier[at] != at {
            (earlier[at], at) = (earlier[earlier[at]], earlier[at]);
        }
        at
    };
    for ends in links.map(Value::members) {
        let [a, b] =
            [0, 1].map(|end| first(&mut earlier, cells.partition_point(|it| *it < ends[end])));
        earlier[a.max(b)] = a.min(b);
    }
    let parts = cells.iter().enumerate().map(|(at, cell)| (first(&mut earlier, at), cell.clone()));
    Value::List(
        parts.into_group_map().into_values().map(|part| Value::Set(part.into())).sorted().collect(),
    )
}
