//! Territory: the cells that a player can reach before the other, and how many of them it can use.
//!
//! A path fills only one chain of [chambers](super::chambers), so only one dead end counts. And a
//! player who is to hold its front must get there in time, so it cannot fill the chambers on the way.

use super::bits::Bits;
use super::board::Board;
use super::chambers::{Survey, Walk, parity_bounds};

/// A chamber with no more moves than this is a mere passage.
const PASSAGE: i32 = 4;

pub(super) struct Territories<const STRIDE: usize, const WORDS: usize> {
    /// The cells that each player reaches strictly first.
    pub(super) owned: [Bits<STRIDE, WORDS>; 2],
    /// Those of them that touch an open cell which is not the player's own.
    pub(super) fronts: [Bits<STRIDE, WORDS>; 2],
    /// The cells that both reach at once.
    pub(super) tied: Bits<STRIDE, WORDS>,
    /// How far each player is from the farthest cell that it owns.
    pub(super) depths: [i32; 2],
    /// How many turns it would take the players to come into touch.
    pub(super) gap: i32,
}

impl<const STRIDE: usize, const WORDS: usize> Territories<STRIDE, WORDS> {
    /// Floods the board from both heads at once. It is inlined, so that a caller pays only for the
    /// fields that it reads.
    #[inline(always)]
    pub(super) fn of(board: &Board<STRIDE, WORDS>) -> Self {
        let [mut ours, mut theirs] = board.heads.map(Bits::only);
        let (mut rest, mut depths, mut gap, mut is_apart) = (board.open, [0; 2], 0, true);
        loop {
            let around_ours = ours.beside();
            let (our_wave, their_wave) = (around_ours & rest, theirs.beside() & rest);
            let wave = our_wave | their_wave;
            if wave.is_empty() {
                break;
            }
            (ours, theirs, rest) = (ours | our_wave, theirs | their_wave, rest - wave);
            is_apart &= (around_ours & theirs & board.open).is_empty();
            gap += i32::from(is_apart);
            depths[0] += i32::from(!(our_wave - their_wave).is_empty());
            depths[1] += i32::from(!(their_wave - our_wave).is_empty());
        }
        let (ours, theirs) = (ours & board.open, theirs & board.open);
        let owned = [ours - theirs, theirs - ours];
        let fronts = [owned[0] & theirs.beside(), owned[1] & ours.beside()];
        Self { owned, fronts, tied: ours & theirs, depths, gap }
    }

    pub(super) fn are_separated(&self) -> bool {
        (self.fronts[0] | self.tied).is_empty()
    }

    pub(super) fn room(&self, player: usize, head: usize, walk: &mut Walk<Part>) -> Room {
        self.owned[player].for_each(walk.region(WORDS * 64, STRIDE));
        let mut chains =
            Chains { head, front: &self.fronts[player], room: Room::default(), held: 0 };
        let part = walk.survey(head, STRIDE, &mut chains);
        let (Chains { room, held, .. }, calm) = (chains, i32::from(part.calm[0]));
        Room {
            most: part.exits[0].into(),
            hurried: room.hurried.max(calm),
            calm,
            spare: room.exposed - if calm > room.hurried { 0 } else { held },
            ..room
        }
    }
}

/// How many moves a player has in its own territory.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    /// No path is longer.
    pub(super) most: i32,
    /// The same, if a chamber on the way to the front must be crossed at once and left unfilled.
    pub(super) hurried: i32,
    /// The same, for a path that turns its back on the front.
    pub(super) calm: i32,
    /// Summed over the chambers that lead to the front.
    pub(super) exposed: i32,
    /// The part of `exposed` that the hurried path leaves to the opponent.
    pub(super) spare: i32,
    /// In the largest chamber.
    pub(super) largest: i32,
    /// How many chambers lead to the front, passages apart.
    pub(super) theatres: i32,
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
    room: Room,
    /// The moves in the chamber that the hurried path fills.
    held: i32,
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
        let longest = |exits: [i16; 2]| {
            (within[0] + i32::from(exits[0])).max(within[1] + i32::from(exits[1]))
        };
        part.exits[0] = part.exits[0].max(longest(chamber.exits) as i16);
        let calm = longest(chamber.calm);
        let room = &mut self.room;
        room.largest = room.largest.max(within[0]).max(within[1]);
        if chamber.leads_to_front {
            let hurried = distance(self.head, entry, STRIDE) + calm;
            if hurried > room.hurried {
                (room.hurried, self.held) = (hurried, calm);
            }
            room.exposed += calm;
            room.theatres += i32::from(calm > PASSAGE);
            part.leads_to_front = true;
        } else {
            part.calm[0] = part.calm[0].max(calm as i16);
        }
    }
}

/// The moves from one cell to another, if no wall is in the way.
pub(super) fn distance(from: usize, to: usize, stride: usize) -> i32 {
    ((from / stride).abs_diff(to / stride) + (from % stride).abs_diff(to % stride)) as i32
}
