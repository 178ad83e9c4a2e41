//! An errand is one way to meet a card: a place for it, and a tile of its own for each of its faces.
//!
//! A tile can be flipped wherever it is, so an errand's flips are known from the start, and only
//! its swaps need a search. They have a good lower bound. Four lines part the board's rows and
//! columns, and a swap takes one tile each way over one of them. So each line needs as many swaps
//! as there are tiles that must cross it in its busier direction.

use super::board::{Board, CELLS, Card, Placement, SIDE};

/// The home of a tile that the card does not need.
const ANYWHERE: u8 = CELLS as u8;

/// For a tile in one cell with its home in another, a byte for each line and direction: 1 if it
/// must cross. So the entries of several tiles can be added up as whole words.
const CROSSINGS: [[u64; CELLS + 1]; CELLS] = {
    let mut table = [[0; CELLS + 1]; CELLS];
    let mut entry = 0;
    while entry < CELLS * CELLS * 4 {
        let (cell, home, line) = (entry / 4 / CELLS, entry / 4 % CELLS, entry % 4);
        let (from, to) =
            if line < 2 { (cell / SIDE, home / SIDE) } else { (cell % SIDE, home % SIDE) };
        let (is_beyond, ends_beyond) = (from > line % 2, to > line % 2);
        if is_beyond != ends_beyond {
            table[cell][home] |= 1 << (8 * (line + 4 * is_beyond as usize));
        }
        entry += 1;
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    /// The sum of its tiles' [`CROSSINGS`].
    crossings: u64,
    /// For the tile now in each cell, where it must go.
    homes: [u8; CELLS],
    flips: u8,
    /// One bit for each home whose tile has the wrong face up.
    upside_down: u16,
}

impl Errand {
    /// Every errand for the card. There is none if it asks for more of a kind than the board has.
    pub(super) fn all(board: Board, card: &Card) -> Vec<Self> {
        let idle = Self { crossings: 0, homes: [ANYWHERE; CELLS], flips: 0, upside_down: 0 };
        let mut errands = Vec::with_capacity(128);
        for placement in card.placements() {
            idle.complete(board, &placement, 0, &mut errands);
        }
        errands
    }

    /// Chooses a tile in every way for each home from `first` on.
    fn complete(self, board: Board, placement: &Placement, first: usize, all: &mut Vec<Self>) {
        let Some((home, face)) = (first..CELLS).find_map(|home| Some((home, placement[home]?)))
        else {
            return all.push(self);
        };
        for (cell, shown) in board.faces().enumerate() {
            if shown.kind() == face.kind() && self.homes[cell] == ANYWHERE {
                let mut errand = self;
                errand.homes[cell] = home as u8;
                errand.crossings += CROSSINGS[cell][home];
                errand.flips += u8::from(shown != face);
                errand.upside_down |= u16::from(shown != face) << home;
                errand.complete(board, placement, home + 1, all);
            }
        }
    }

    /// The same errand after a swap, unless that moves none of its tiles and so is wasted on it.
    pub(super) fn after(mut self, a: usize, b: usize) -> Option<Self> {
        let (home_a, home_b) = (usize::from(self.homes[a]), usize::from(self.homes[b]));
        self.crossings += CROSSINGS[b][home_a] + CROSSINGS[a][home_b];
        self.crossings -= CROSSINGS[a][home_a] + CROSSINGS[b][home_b];
        self.homes.swap(a, b);
        (home_a != home_b).then_some(self)
    }

    /// It takes at least this many moves.
    pub(super) fn bound(&self) -> u8 {
        let crossings = self.crossings.to_le_bytes();
        self.flips + (0..4).map(|line| crossings[line].max(crossings[line + 4])).sum::<u8>()
    }

    /// Its distances and flips, added up. This is no bound, because one swap moves two tiles.
    pub(super) fn points(&self) -> u8 {
        self.flips + self.crossings.to_le_bytes().iter().sum::<u8>()
    }

    /// Once every tile is at home, the cells that are left to flip.
    pub(super) fn last_flips(self) -> Option<impl DoubleEndedIterator<Item = usize>> {
        let flips = (0..CELLS).filter(move |home| self.upside_down >> home & 1 == 1);
        (self.crossings == 0).then_some(flips)
    }
}

/// The least total of distances and flips, over all placements and all choices of tiles.
pub(super) fn point_sum(board: Board, card: &Card) -> Option<u8> {
    Errand::all(board, card).iter().map(Errand::points).min()
}
