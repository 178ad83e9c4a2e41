//! Territory: the cells that a player can reach before the other, and how many of them it can use.

use super::bits::Bits;
use super::board::Board;
use super::chambers::{Survey, Walk, parity_bounds};

pub(super) struct Territories<const STRIDE: usize, const WORDS: usize> {
    /// The cells that each player reaches strictly first.
    pub(super) owned: [Bits<STRIDE, WORDS>; 2],
    /// Those of them that touch an open cell which is not the player's own.
    pub(super) fronts: [Bits<STRIDE, WORDS>; 2],
    /// The cells that both reach at once.
    pub(super) tied: Bits<STRIDE, WORDS>,
}

impl<const STRIDE: usize, const WORDS: usize> Territories<STRIDE, WORDS> {
    pub(super) fn of(board: &Board<STRIDE, WORDS>) -> Self {
        let (mut ours, mut theirs) = (Bits::only(board.heads[0]), Bits::only(board.heads[1]));
        let mut rest = board.open;
        loop {
            let (our_wave, their_wave) = (ours.beside() & rest, theirs.beside() & rest);
            let wave = our_wave | their_wave;
            if wave.is_empty() {
                break;
            }
            (ours, theirs, rest) = (ours | our_wave, theirs | their_wave, rest - wave);
        }
        let (ours, theirs) = (ours & board.open, theirs & board.open);
        let owned = [ours - theirs, theirs - ours];
        let fronts = [owned[0] & theirs.beside(), owned[1] & ours.beside()];
        Self { owned, fronts, tied: ours & theirs }
    }

    pub(super) fn are_separated(&self) -> bool {
        (self.fronts[0] | self.tied).is_empty()
    }

    pub(super) fn room(&self, player: usize, head: usize, walk: &mut Walk<Part>) -> Room {
        self.owned[player].for_each(walk.region(WORDS * 64, STRIDE));
        let mut chains = Chains { head, front: &self.fronts[player], hurried: 0, exposed: 0, chosen: 0 };
        let part = walk.survey(head, STRIDE, &mut chains);
        let calm = i32::from(part.calm[0]);
        let spare = if calm > chains.hurried { chains.exposed } else { chains.exposed - chains.chosen };
        Room { most: part.exits[0].into(), hurried: chains.hurried.max(calm), spare }
    }
}

/// How many moves a player has in its own territory.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// No path is longer.
    pub(super) most: i32,
    /// The same, if a chamber on the way to the front must be crossed at once and left unfilled.
    pub(super) hurried: i32,
    pub(super) spare: i32,
}

/// Pairs are for the colour of the cell that the part belongs to, and then for the other.
#[derive(Clone, Copy)]
pub(super) struct Part {
    cells: [i16; 2],
    /// The most moves that can follow, in the chambers beyond a cell of that colour.
    exits: [i16; 2],
    /// The same, over the chambers that do not lead to the front.
    calm: [i16; 2],
    leads_to_front: bool,
}

struct Chains<'a, const STRIDE: usize, const WORDS: usize> {
    head: usize,
    front: &'a Bits<STRIDE, WORDS>,
    hurried: i32,
    exposed: i32,
    chosen: i32,
}

impl<const STRIDE: usize, const WORDS: usize> Survey for Chains<'_, STRIDE, WORDS> {
    type Part = Part;

    fn cell(&mut self, cell: usize) -> Part {
        let stop = [0, i16::MIN];
        Part { cells: [1, 0], exits: stop, calm: stop, leads_to_front: self.front.has(cell) }
    }

    fn join(&mut self, part: &mut Part, neighbour: Part) {
        for (own, other) in [(0, 1), (1, 0)] {
            part.cells[own] += neighbour.cells[other];
            part.exits[own] = part.exits[own].max(neighbour.exits[other]);
            part.calm[own] = part.calm[own].max(neighbour.calm[other]);
        }
        part.leads_to_front |= neighbour.leads_to_front;
    }

    fn close(&mut self, entry: usize, part: &mut Part, chamber: Part) {
        let within = parity_bounds(chamber.cells.map(i32::from));
        let longest =
            |exits: [i16; 2]| (within[0] + i32::from(exits[0])).max(within[1] + i32::from(exits[1]));
        part.exits[0] = part.exits[0].max(longest(chamber.exits) as i16);
        let calm = longest(chamber.calm);
        if chamber.leads_to_front {
            let distance = (entry / STRIDE).abs_diff(self.head / STRIDE)
                + (entry % STRIDE).abs_diff(self.head % STRIDE);
            self.exposed += calm;
            if distance as i32 + calm > self.hurried {
                (self.hurried, self.chosen) = (distance as i32 + calm, calm);
            }
            part.leads_to_front = true;
        } else {
            part.calm[0] = part.calm[0].max(calm as i16);
        }
    }
}
