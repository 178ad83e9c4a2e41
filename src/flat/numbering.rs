//! A table that gives each state a number.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::budget::{Limit, Meter};

/// A state's place in the order of discovery, from 0.
pub(crate) type StateId = u32;

pub(crate) struct Numbering {
    /// The length of each state.
    width: usize,
    /// The states, one after another.
    words: Vec<u64>,
    ids: HashTable<StateId>,
}

impl Numbering {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), ids: HashTable::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn state(&self, id: StateId) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    /// The state's number, which is the next one if the state is new. After a limit the table is of
    /// no more use.
    pub(crate) fn number(&mut self, state: &[u64], meter: &mut Meter) -> Result<StateId, Limit> {
        let hash = FxBuildHasher.hash_one(state);
        if let Some(&id) = self.ids.find(hash, |&id| self.state(id) == state) {
            return Ok(id);
        }
        let id = StateId::try_from(self.len()).or(Err(Limit::Memory))?;
        if self.len() == self.ids.capacity() {
            self.grow(id, meter)?;
        }
        meter.hold(size_of_val(state))?;
        self.words.extend(state);
        self.insert(hash, id);
        Ok(id)
    }

    /// The hash table could grow by itself, but for seconds on end and with the old one still held.
    fn grow(&mut self, states: StateId, meter: &mut Meter) -> Result<(), Limit> {
        meter.hold(std::mem::take(&mut self.ids).allocation_size())?;
        self.ids = HashTable::with_capacity(states as usize + 1);
        (0..states).try_for_each(|id| {
            self.insert(FxBuildHasher.hash_one(self.state(id)), id);
            meter.work(self.width)
        })
    }

    fn insert(&mut self, hash: u64, id: StateId) {
        self.ids.insert_unique(hash, id, |_| unreachable!("the table has room"));
    }
}
