//! Numbers lists of squares, all of one length, in the order in which they are first seen.
//!
//! The lists lie end to end in one vector. Each slot of the index holds a list's number beside its
//! hash, so a probe seldom reads a list in vain, and the index grows without reading any.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::level::Square;
use crate::budget::Limit;

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// The list's number plus one, or 0 in an empty slot.
    entry: u32,
}

pub(super) struct Table {
    length: usize,
    squares: Vec<Square>,
    count: u32,
    /// A power of two of them, at most half in use.
    slots: Vec<Slot>,
}

impl Table {
    pub(super) fn new(length: usize) -> Self {
        Self { length, squares: Vec::new(), count: 0, slots: vec![Slot::default(); 1 << 10] }
    }

    pub(super) fn get(&self, number: u32) -> &[Square] {
        &self.squares[number as usize * self.length..][..self.length]
    }

    pub(super) fn find(&self, list: &[Square]) -> Option<u32> {
        self.slots[self.probe(list, hash(list))].entry.checked_sub(1)
    }

    /// The list's number, and whether it is new.
    pub(super) fn add(&mut self, list: &[Square]) -> Result<(u32, bool), Limit> {
        let hash = hash(list);
        let at = self.probe(list, hash);
        if let Some(number) = self.slots[at].entry.checked_sub(1) {
            return Ok((number, false));
        }
        self.count = self.count.checked_add(1).ok_or(Limit::Memory)?;
        self.slots[at] = Slot { hash, entry: self.count };
        self.squares.extend_from_slice(list);
        if self.count as usize * 2 > self.slots.len() {
            self.grow();
        }
        Ok((self.count - 1, true))
    }

    /// The memory in use, with what growing will take once that is near.
    pub(super) fn bytes(&self) -> usize {
        let is_nearly_full = self.count as usize * 16 > self.slots.len() * 7;
        size_of_val(&*self.squares) + size_of_val(&*self.slots) * if is_nearly_full { 3 } else { 1 }
    }

    /// The slot that holds the list, or else the empty one where it belongs.
    fn probe(&self, list: &[Square], hash: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            let slot = self.slots[at];
            if slot.entry == 0 || slot.hash == hash && self.get(slot.entry - 1) == list {
                return at;
            }
            at = (at + 1) & mask;
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![Slot::default(); self.slots.len() * 2];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|slot| slot.entry != 0) {
            let mut at = slot.hash as usize & mask;
            while slots[at].entry != 0 {
                at = (at + 1) & mask;
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}

fn hash(list: &[Square]) -> u32 {
    FxBuildHasher.hash_one(list) as u32
}
