//! `piece`: what can be reached from a known point.
//!
//! Two points of a *terrain* have one literal for being in the same piece. A piece is *closed* by
//! tying its literals to their meaning: with each member it has all that lies one step on, and it is
//! connected. That is put off for as long as possible, since a point that a rule has ruled out by then
//! is a wall, and nothing behind it needs a literal. So a piece costs what it can reach, and not the
//! whole grid.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::deferred::Recipe;
use super::memo::Identity;
use super::terrain::Terrain;
use super::{Grounded, Grounder, Symbol};
use crate::flat::{Constraint, Domain, Edge, Graph, Lit, Network, Origin, Sizes, Var};
use crate::instance::Value;
use crate::language::program::Through;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TerrainId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceId(usize);

#[derive(Default)]
pub(super) struct Pieces {
    /// Each with the sizes that are asked of it.
    terrains: Vec<(Terrain, Vec<(PieceId, Var)>)>,
    terrain_ids: FxHashMap<Identity, TerrainId>,
    pieces: Vec<Piece>,
    piece_ids: FxHashMap<(TerrainId, Value), PieceId>,
    /// By the two points, the lesser first.
    together: FxHashMap<(TerrainId, [Value; 2]), Lit>,
    /// The literals that a clause of their own has made false, since there was a terrain.
    refuted: FxHashSet<Lit>,
}

struct Piece {
    terrain: TerrainId,
    root: Value,
    origin: Origin,
    /// The points that it has made a literal for, while it is not closed.
    asked: Vec<Value>,
    /// Once it is closed.
    members: Option<Symbol>,
}

impl Pieces {
    pub(super) fn note_clause(&mut self, lits: &[Lit]) {
        if let ([lit], false) = (lits, self.terrains.is_empty()) {
            self.refuted.insert(!*lit);
        }
    }

    fn of(&self, PieceId(piece): PieceId) -> (Terrain, Value) {
        let Piece { terrain, root, .. } = &self.pieces[piece];
        (self.terrains[terrain.0].0.clone(), root.clone())
    }

    fn is_closed(&self, terrain: TerrainId, root: &Value) -> bool {
        let piece = self.piece_ids.get(&(terrain, root.clone()));
        piece.is_some_and(|piece| self.pieces[piece.0].members.is_some())
    }

    pub(super) fn add_terrain(&mut self, terrain: Terrain) -> TerrainId {
        self.terrains.push((terrain, Vec::new()));
        TerrainId(self.terrains.len() - 1)
    }
}

impl Grounder<'_> {
    pub(super) fn piece(&mut self, through: Through, root: &Value, within: &Symbol) -> Grounded {
        let identity = within.identity();
        let terrain = match through {
            Through::Cells => Terrain::Cells(within.clone()),
            Through::Links => Terrain::Links(within.clone()),
            Through::Equals => Terrain::Equals(within.clone()),
            Through::Parts => return self.part_holding(root, within),
        };
        if within.is_known() {
            let reached = self.flood(&terrain, root, &mut |_, _, _| Ok(true))?;
            return Ok(Value::set(reached).into());
        }
        let id = match identity.as_ref().and_then(|it| self.pieces.terrain_ids.get(it)) {
            Some(&id) => id,
            None => {
                self.grow(terrain.most_steps())?;
                self.pieces.add_terrain(terrain)
            }
        };
        self.pieces.terrain_ids.extend(identity.map(|identity| (identity, id)));
        self.piece_in(id, root)
    }

    pub(super) fn piece_in(&mut self, terrain: TerrainId, root: &Value) -> Grounded {
        let Pieces { pieces, piece_ids, .. } = &mut self.pieces;
        let piece = *piece_ids.entry((terrain, root.clone())).or_insert_with(|| {
            let origin = self.flat.origins.last().expect("a statement has begun").clone();
            let (root, asked) = (root.clone(), Vec::new());
            pieces.push(Piece { terrain, root, origin, asked, members: None });
            PieceId(pieces.len() - 1)
        });
        Ok(self.defer(Recipe::Piece(piece)))
    }

    /// Visits the points that `root` may reach, nearest first, each with its distance. It goes on from
    /// those that `visit` admits, and gives them.
    fn flood(
        &mut self,
        terrain: &Terrain,
        root: &Value,
        visit: &mut dyn FnMut(&mut Self, &Value, i64) -> Grounded<bool>,
    ) -> Grounded<Vec<Value>> {
        let start = Some((root.clone(), 0)).filter(|_| terrain.presence(root) != Lit::FALSE);
        let (mut waiting, mut admitted) = (VecDeque::from_iter(start), Vec::new());
        let mut seen = FxHashSet::from_iter([root.clone()]);
        while let Some((point, distance)) = waiting.pop_front() {
            if visit(self, &point, distance)? {
                let onward = self.steps(terrain, &point)?.into_iter();
                let onward = onward.filter(|(next, _)| seen.insert(next.clone()));
                waiting.extend(onward.map(|(next, _)| (next, distance + 1)));
                admitted.push(point);
            }
        }
        Ok(admitted)
    }

    /// The condition that the piece holds `point`.
    pub(super) fn has(&mut self, piece: PieceId, point: &Value) -> Grounded<Lit> {
        let ((terrain, root), id) = (self.pieces.of(piece), self.pieces.pieces[piece.0].terrain);
        let ends = if root < *point { [&root, point] } else { [point, &root] };
        let key = (id, ends.map(Value::clone));
        let lit = match (self.plainly_together(&terrain, ends)?, self.pieces.together.get(&key)) {
            (Some(lit), _) | (None, Some(&lit)) => lit,
            _ if ends.iter().any(|end| self.pieces.is_closed(id, end)) => Lit::FALSE,
            _ => {
                let lit = self.new_lit()?;
                self.grow(0)?;
                self.pieces.together.insert(key, lit);
                self.pieces.pieces[piece.0].asked.push(point.clone());
                lit
            }
        };
        Ok(if self.pieces.refuted.contains(&lit) { Lit::FALSE } else { lit })
    }

    /// Visits each possible member with its condition, nearest first. Where a visit rules its member
    /// out, what lies behind is not visited.
    pub(super) fn each_reached(
        &mut self,
        piece: PieceId,
        mut visit: impl FnMut(&mut Self, &Value, Lit, i64) -> Grounded<()>,
    ) -> Grounded<Vec<Value>> {
        let (terrain, root) = self.pieces.of(piece);
        self.flood(&terrain, &root, &mut |grounder, point, distance| {
            let lit = grounder.has(piece, point)?;
            if lit != Lit::FALSE {
                visit(grounder, point, lit, distance)?;
            }
            Ok(lit != Lit::FALSE && !grounder.pieces.refuted.contains(&lit))
        })
    }

    /// Rules out the points that a piece of at most `size` cannot stretch to.
    pub(super) fn confine(&mut self, piece: PieceId, size: i64) -> Grounded<()> {
        let visit = |grounder: &mut Self, _: &Value, lit: Lit, distance| match distance < size {
            true => Ok(()),
            false => grounder.clause([!lit]),
        };
        self.each_reached(piece, visit).map(drop)
    }

    /// Closes the piece.
    pub(super) fn members_of(&mut self, piece: PieceId) -> Grounded {
        if let Some(members) = &self.pieces.pieces[piece.0].members {
            return Ok(members.clone());
        }
        let mut points = self.each_reached(piece, |_, _, _, _| Ok(()))?;
        points.sort_unstable();
        let present: Vec<_> = points.iter().map(|point| self.has(piece, point)).try_collect()?;
        let members = Symbol::set(points.iter().cloned().zip(present.iter().copied()), false);
        for point in std::mem::take(&mut self.pieces.pieces[piece.0].asked) {
            if members.has(&point) == Lit::FALSE {
                self.has(piece, &point).and_then(|lit| self.clause([!lit]))?;
            }
        }
        let ((terrain, root), mut edges) = (self.pieces.of(piece), Vec::new());
        for (from, (point, &is_member)) in points.iter().zip(&present).enumerate() {
            self.clause([!is_member, terrain.presence(point)])?;
            self.clause([!is_member, members.has(&root)])?;
            for (next, is_open) in self.steps(&terrain, point)? {
                self.clause([!is_member, !is_open, members.has(&next)])?;
                let Some(to) = points.binary_search(&next).ok().filter(|&to| to > from) else {
                    continue;
                };
                // Cells of one piece that share a side always have a way between them.
                let chosen = if matches!(terrain, Terrain::Links(_)) { is_open } else { Lit::TRUE };
                self.clause([!is_member, !present[to], !chosen, is_open])?;
                edges.push(Edge { ends: [from, to], chosen });
            }
        }
        if members.has(&root) == Lit::FALSE {
            self.clause([!terrain.presence(&root)])?;
        }
        self.grow(points.len())?;
        let network = Network { graph: Graph { points, edges }, present };
        self.add(Constraint::Connected(Box::new(network)))?;
        Ok(self.pieces.pieces[piece.0].members.insert(members).clone())
    }

    /// The members are counted if they have been written out. Otherwise the back ends measure it.
    pub(super) fn size_of(&mut self, piece: PieceId) -> Grounded {
        if let Some(members) = self.pieces.pieces[piece.0].members.clone() {
            return self.size(&members);
        }
        let (terrain, root) = self.pieces.of(piece);
        let size = self.new_var(Domain::range(1, 1 + terrain.most_steps() as i64))?;
        self.ask_size(piece, size);
        // A root that is absent has no way out, so it was measured as 1.
        let (size, is_absent) = (self.value_of(size), self.indicator(!terrain.presence(&root)));
        self.combine([(&size, 1), (&is_absent, -1)]).map(Symbol::from)
    }

    /// Makes `size` the size of the piece with no variable between them, if that can be done.
    pub(super) fn require_size(&mut self, piece: PieceId, size: &Symbol) -> Grounded<bool> {
        let (terrain, root) = self.pieces.of(piece);
        let is_open = self.pieces.pieces[piece.0].members.is_none();
        let is_possible = is_open && terrain.presence(&root) == Lit::TRUE;
        if is_possible {
            let size = self.linear(size).and_then(|sum| self.variable(sum))?;
            self.ask_size(piece, size);
        }
        Ok(is_possible)
    }

    fn ask_size(&mut self, piece: PieceId, size: Var) {
        self.pieces.terrains[self.pieces.pieces[piece.0].terrain.0].1.push((piece, size));
    }

    /// The parts in order, each as the piece of its first cell.
    pub(super) fn parts_of(&mut self, terrain: TerrainId) -> Grounded {
        let mut parts = Vec::new();
        for (cell, piece) in self.each_piece(terrain)? {
            let members = self.force(piece)?;
            let earlier = members.candidates().take_while(|(other, _)| **other < cell);
            let is_first = self.and(earlier.map(|(_, lit)| !lit))?;
            let later = members.candidates().skip_while(|(other, _)| **other < cell);
            parts.push((Symbol::set(later.map(|(it, lit)| (it.clone(), lit)), false), is_first));
        }
        Ok(Symbol::list(parts, false))
    }

    /// Each point of the terrain, with its piece.
    pub(super) fn each_piece(&mut self, terrain: TerrainId) -> Grounded<Vec<(Value, Symbol)>> {
        let points = self.pieces.terrains[terrain.0].0.points().into_iter();
        points.map(|point| Ok((point.clone(), self.piece_in(terrain, &point)?))).collect()
    }

    /// Writes what was put off, once the last rule has been posted.
    pub(super) fn close_pieces(&mut self) -> Grounded<()> {
        for piece in (0..self.pieces.pieces.len()).map(PieceId) {
            if !self.pieces.pieces[piece.0].asked.is_empty() {
                self.resume(piece);
                self.members_of(piece)?;
            }
        }
        for (terrain, asked) in std::mem::take(&mut self.pieces.terrains) {
            let Some(&(first, _)) = asked.first() else { continue };
            self.resume(first);
            let roots = asked.iter().map(|(piece, _)| self.pieces.pieces[piece.0].root.clone());
            let roots = roots.collect_vec();
            let graph = self.graph_of(&terrain, &roots)?;
            let points = roots.iter().map(|root| graph.points.partition_point(|it| it < root));
            let sizes = points.zip(asked).map(|(point, (_, size))| (point, size)).collect();
            self.add(Constraint::Sizes(Box::new(Sizes { graph, sizes })))?;
        }
        Ok(())
    }

    /// What is written from now on comes from the statement that first spoke of the piece.
    fn resume(&mut self, piece: PieceId) {
        let origin = self.pieces.pieces[piece.0].origin.clone();
        self.span = origin.span;
        self.flat.origins.push(origin);
    }
}
