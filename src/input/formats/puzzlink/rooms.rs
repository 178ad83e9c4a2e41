//! Rooms, which an address gives by a bit for each border, and perhaps then a number for each room.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::codes::{Body, Code, UNTOLD};
use super::sections::{BITS, Name, decoded, encoded};
use crate::input::formats::clues::{Clues, Flaw, items};

/// A floor plan, by the `given`s that it fills.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) labels: Name,
    pub(super) totals: Option<Name>,
    /// The borders within a room. The site's rules heed them, so without this they are refused.
    pub(super) inner: Option<Name>,
}

impl Plan {
    pub(super) const fn of(labels: Name) -> Self {
        Self { labels, totals: None, inner: None }
    }

    pub(super) fn read(self, body: &mut Body<'_>, clues: &mut Clues) -> Result<(), Flaw> {
        let mut edges = Vec::new();
        for own in clues.edges() {
            edges.extend(BITS.read(body, own.len())?.into_iter().zip(own));
        }
        let rooms = clues.rooms(edges.iter().filter(|(bit, _)| bit.is_none()).map(|edge| edge.1));
        let inner = edges.iter().filter(|(bit, (a, b))| bit.is_some() && rooms[*a] == rooms[*b]);
        let inner = inner.map(|&(_, edge)| sides(edge, clues.width)).collect_vec();
        match self.inner {
            Some(given) => clues.put(given, inner),
            None if inner.is_empty() => {}
            None => return Err("it has a border within a room".to_owned()),
        }
        clues.put_rooms(self.labels, &rooms);
        if let Some(totals) = self.totals {
            let entries = Code::Hex.read(body, count(&rooms))?;
            clues.put_by_room(totals, &rooms, decoded(entries, &[(UNTOLD, "")])?);
        }
        Ok(())
    }

    pub(super) fn write(self, clues: &mut Clues) -> Result<String, Flaw> {
        let (labels, edges, width) = (clues.take_rows(self.labels), clues.edges(), clues.width);
        if labels.len() != clues.cells() || labels.iter().any(|it| it.is_null() || *it == "#") {
            return Err("it has a square that is in no room".to_owned());
        }
        let inner = self.inner.map_or(Vec::new(), |given| items(clues.take(given)));
        let inner: rustc_hash::FxHashSet<_> = inner.iter().collect();
        let is_open = |&(a, b): &(usize, usize)| {
            labels[a] == labels[b]
                && ![(a, b), (b, a)].iter().any(|&it| inner.contains(&sides(it, width)))
        };
        let rooms = clues.rooms(edges.concat().into_iter().filter(is_open));
        if count(&rooms) != labels.iter().unique().count() {
            return Err("it has a room in several pieces".to_owned());
        }
        let bits = |edges: &Vec<_>| {
            BITS.write(&edges.iter().map(|edge| Some((!is_open(edge)).into())).collect_vec())
        };
        let mut text: String = edges.iter().map(bits).try_collect()?;
        if let Some(totals) = self.totals {
            let mut by_room = vec![None; count(&rooms)];
            for (total, &room) in encoded(&clues.take_rows(totals), &[])?.into_iter().zip(&rooms) {
                if total.is_some_and(|total| by_room[room].replace(total).is_some()) {
                    return Err("it has two numbers in one room".to_owned());
                }
            }
            text += &Code::Hex.write(&by_room)?;
        }
        Ok(text)
    }
}

fn count(rooms: &[usize]) -> usize {
    rooms.iter().max().map_or(0, |last| last + 1)
}

/// The two cells that a border parts.
fn sides((a, b): (usize, usize), width: usize) -> Json {
    json!([a, b].map(|at| [at / width + 1, at % width + 1]))
}
