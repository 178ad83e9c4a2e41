//! Numbers lists of squares, all of one length, in the order in which they are first seen.
//!
//! The lists lie end to end in one vector. The index holds each list's number beside its hash, so it
//! grows without reading any list. Even so, 30 million entries take over a second to move, with no
//! look at the budget. So the index is in parts, which grow one at a time.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::level::Square;
use crate::budget::Limit;

const PARTS: usize = 16;

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    number: u32,
}

pub(super) struct Table {
    length: usize,
    squares: Vec<Square>,
    count: u32,
    index: [HashTable<Entry>; PARTS],
    index_bytes: usize,
}

impl Table {
    pub(super) fn new(length: usize) -> Self {
        let index = [(); PARTS].map(|()| HashTable::with_capacity(100));
        let index_bytes = index.iter().map(HashTable::allocation_size).sum();
        Self { length, squares: Vec::new(), count: 0, index, index_bytes }
    }

    pub(super) fn get(&self, number: u32) -> &[Square] {
        &self.squares[number as usize * self.length..][..self.length]
    }

    pub(super) fn find(&self, list: &[Square]) -> Option<u32> {
        self.find_at(address(list), list)
    }

    /// The list's number, and whether it is new.
    pub(super) fn add(&mut self, list: &[Square]) -> Result<(u32, bool), Limit> {
        let (part, hash) = address(list);
        if let Some(number) = self.find_at((part, hash), list) {
            return Ok((number, false));
        }
        let (part, number) = (&mut self.index[part], self.count);
        self.count = number.checked_add(1).ok_or(Limit::Memory)?;
        self.index_bytes -= part.allocation_size();
        part.insert_unique(widened(hash), Entry { hash, number }, |old| widened(old.hash));
        self.index_bytes += part.allocation_size();
        self.squares.extend_from_slice(list);
        Ok((number, true))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.squares) + self.index_bytes
    }

    fn find_at(&self, (part, hash): (usize, u32), list: &[Square]) -> Option<u32> {
        let entry = self.index[part].find(widened(hash), |entry| self.get(entry.number) == list)?;
        Some(entry.number)
    }
}

/// A list's part of the index, and its hash there.
fn address(list: &[Square]) -> (usize, u32) {
    let hash = FxBuildHasher.hash_one(list);
    ((hash >> 32) as usize % PARTS, hash as u32)
}

/// The index takes a place from the low bits of a hash, and a tag from the high ones.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
