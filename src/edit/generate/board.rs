//! The part of a puzzle that is drawn before its answer: rooms, holes and marks.

use itertools::Itertools;

use super::Setter;
use super::rooms::Rooms;
use crate::budget::Budget;
use crate::edit::clues::{Draft, Site, position};
use crate::error::Error;
use crate::grid::{Cell, Square};
use crate::instance::{Entries, Value};
use crate::language::{self, Pattern};
use crate::random::Random;
use crate::record::Halt;

/// How many changes each cell is allowed, for a new board to come to obey the `generate rule`s.
const REPAIRS: usize = 30;

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub(super) draft: Draft<'a>,
    layers: Vec<Layer>,
}

#[derive(Clone)]
struct Layer {
    givens: Vec<usize>,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Rooms(Rooms),
    /// What a marked cell may hold.
    Marks(Vec<Square<Value>>),
}

impl<'a> Board<'a> {
    /// `None` if it could not be brought to obey the `generate rule`s.
    pub(super) fn new(
        setter: &'a Setter,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Halt> {
        let mut board = Self { draft: setter.draft(), layers: Vec::new() };
        for (givens, pattern) in language::patterns(&setter.model.program, &setter.start, budget)? {
            let sites = board.draft.sites(givens[0]);
            let kind = match (pattern, setter.start.board()) {
                (Pattern::Rooms(_), _) if sites.iter().any(|site| board.draft.has_clue(site)) => {
                    continue;
                }
                (Pattern::Rooms(sizes), Some(grid)) => {
                    let sizes =
                        sizes.members().iter().filter_map(|size| usize::try_from(size.int()).ok());
                    let (least, most) =
                        sizes.filter(|&size| size > 0).minmax().into_option().ok_or_else(|| {
                            Error::new("`generate` allows no size for a room here")
                        })?;
                    Kind::Rooms(Rooms::new(grid, least..=most, random))
                }
                (Pattern::Marks(values), _) => {
                    Kind::Marks(values.members().iter().cloned().map(Square::Filled).collect())
                }
                _ => Kind::Marks(vec![Square::Hole]),
            };
            board.layers.push(Layer { givens, kind });
            let (layer, share) = (board.layers.len() - 1, 10 + random.below(20));
            board.write_rooms(layer);
            let is_marked = matches!(board.layers[layer].kind, Kind::Marks(_));
            for orbit in setter.orbits(sites).into_iter().filter(|_| is_marked) {
                if random.below(100) < share {
                    board.change_layer(layer, orbit[0].at.cell(), setter, random);
                }
            }
        }
        let changes = REPAIRS * setter.start.board().map_or(0, |grid| grid.squares().len());
        board.repaired(changes, setter, random, budget)
    }

    pub(super) fn can_change(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The board with a change close to `focus`, which is in half cells.
    pub(super) fn changed(
        &self,
        focus: Cell,
        setter: &Setter,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Halt> {
        let mut board = self.clone();
        board.change_near(focus, setter, random);
        board.repaired(REPAIRS, setter, random, budget)
    }

    /// Keeps each change, close to a broken rule, that leaves no more of them broken.
    fn repaired(
        mut self,
        changes: usize,
        setter: &Setter,
        random: &mut Random,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Halt> {
        let faults =
            |board: &Self| language::faults(&setter.model.program, &board.draft.instance, budget);
        let mut broken = faults(&self)?;
        for _ in 0..if self.can_change() { changes } else { 0 } {
            let Some(binding) = random.choose(broken.iter()) else { break };
            let focus =
                binding.iter().find_map(position).unwrap_or_else(|| setter.anywhere(random));
            let mut other = self.clone();
            other.change_near(focus, setter, random);
            let still = faults(&other)?;
            if still.len() <= broken.len() {
                (self, broken) = (other, still);
            }
        }
        Ok(broken.is_empty().then_some(self))
    }

    fn change_near(&mut self, focus: Cell, setter: &Setter, random: &mut Random) {
        // The cells closest to the focus may have no change to make.
        for reach in [0, 1, 1, 1, 2, 2, 2].into_iter().skip(random.below(2)) {
            let mut near = |half: i64| half / 2 + random.below(2 * reach + 1) as i64 - reach as i64;
            let cell = Cell::new(near(focus.row), near(focus.column));
            if self.change_layer(random.below(self.layers.len()), cell, setter, random) {
                return;
            }
        }
    }

    fn change_layer(
        &mut self,
        layer: usize,
        cell: Cell,
        setter: &Setter,
        random: &mut Random,
    ) -> bool {
        let Layer { givens, kind } = &mut self.layers[layer];
        let marks = match kind {
            Kind::Marks(marks) => marks,
            Kind::Rooms(rooms) => {
                let is_changed = rooms.change_at(cell, random);
                self.write_rooms(layer);
                return is_changed;
            }
        };
        let site = |cell| Site { given: self.draft.parts(givens[0]).start, at: Value::Pair(cell) };
        let sites = [cell, setter.image(cell)].map(site);
        let start = setter.draft();
        if sites.iter().any(|site| start.entry(site) != start.blank(site)) {
            return false;
        }
        let is_blank = self.draft.entry(&sites[0]) == self.draft.blank(&sites[0]);
        let is_marking = is_blank || marks.len() > 1 && random.below(2) == 0;
        for site in &sites {
            let mark = random
                .choose(marks.iter())
                .filter(|_| is_marking)
                .cloned()
                .unwrap_or(Square::Blank);
            for &given in &*givens {
                let parts = if marks == &[Square::Hole] {
                    self.draft.parts(given)
                } else {
                    given..given + 1
                };
                parts.for_each(|part| self.draft.set(part, &site.at, mark.clone()));
            }
        }
        true
    }

    fn write_rooms(&mut self, layer: usize) {
        let Layer { givens, kind: Kind::Rooms(rooms) } = &self.layers[layer] else { return };
        let has_numbers =
            self.draft.layout.givens[givens[0]].entries().is_some_and(Entries::are_numbers);
        for (cell, room) in rooms.numbered() {
            let label =
                if has_numbers { Value::Int(room as i64 + 1) } else { Value::word(&letters(room)) };
            self.draft.set(givens[0], &Value::Pair(cell), Square::Filled(label));
        }
    }
}

/// `a` to `z`, and then `aa` onwards.
fn letters(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (number % 26) as u8))
}
