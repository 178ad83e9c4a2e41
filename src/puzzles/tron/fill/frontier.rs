//! How pieces of a path cross the line between the cells that a sweep has passed and the rest.
//!
//! The line has a place for each column, and one more for the side of the cell at hand. Pieces cannot
//! cross each other, so those with both ends on the line pair up like brackets. A loose piece has one
//! end on the line, and its other end is an end of the whole path.

const NONE: u8 = 0;
const OPENS: u8 = 1;
const CLOSES: u8 = 2;
const LOOSE: u8 = 3;

/// Two bits a place.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

/// What comes of putting a cell on the path.
pub(super) enum Joined {
    /// These sides of the cell lead on: south, and east.
    Pieces(Frontier, [bool; 2]),
    /// The path is whole.
    Path,
}

impl Frontier {
    pub(super) const MOST_COLUMNS: usize = 63;

    fn get(self, place: usize) -> u8 {
        (self.0 >> (2 * place)) as u8 & 3
    }

    fn with(self, place: usize, mark: u8) -> Self {
        Self(self.0 & !(3 << (2 * place)) | u128::from(mark) << (2 * place))
    }

    pub(super) fn crossings(self) -> u32 {
        ((self.0 | self.0 >> 1) & (u128::MAX / 3)).count_ones()
    }

    pub(super) fn next_row(self) -> Self {
        Self(self.0 << 2)
    }

    /// Whether no piece runs into the cell in this column.
    pub(super) fn avoids(self, column: usize) -> bool {
        (self.0 >> (2 * column)) & 15 == 0
    }

    /// The place of the other end of the piece at `place`, which is not loose.
    fn partner(self, mut place: usize) -> usize {
        let (own, mut depth) = (self.get(place), 1);
        while depth > 0 {
            place = if own == OPENS { place + 1 } else { place - 1 };
            match self.get(place) {
                NONE | LOOSE => {}
                mark if mark == own => depth += 1,
                _ => depth -= 1,
            }
        }
        place
    }

    /// Offers each way for the path to run through the cell in `column`. `exits` says whether there
    /// are cells to its south and east.
    pub(super) fn pass(self, column: usize, exits: [bool; 2], mut offer: impl FnMut(Joined)) {
        let (west, north) = (column, column + 1);
        let cleared = self.with(west, NONE).with(north, NONE);
        let mut joined = |frontier| offer(Joined::Pieces(frontier, [false; 2]));
        match (self.get(west), self.get(north)) {
            (NONE, NONE) if exits == [true; 2] => {
                offer(Joined::Pieces(cleared.with(west, OPENS).with(north, CLOSES), exits));
            }
            (NONE, NONE) => {}
            (mark, NONE) | (NONE, mark) => cleared.lead_on(column, mark, exits, offer),
            (LOOSE, LOOSE) => cleared.finish(offer),
            (LOOSE, _) => joined(cleared.with(self.partner(north), LOOSE)),
            (_, LOOSE) => joined(cleared.with(self.partner(west), LOOSE)),
            (OPENS, OPENS) => joined(cleared.with(self.partner(north), OPENS)),
            (CLOSES, CLOSES) => joined(cleared.with(self.partner(west), CLOSES)),
            (CLOSES, _) => joined(cleared),
            // The two ends of one piece would make a loop.
            _ => {}
        }
    }

    /// Offers each way for the path to have an end at the cell in `column`.
    pub(super) fn end(self, column: usize, exits: [bool; 2], mut offer: impl FnMut(Joined)) {
        let cleared = self.with(column, NONE).with(column + 1, NONE);
        let place = match (self.get(column), self.get(column + 1)) {
            (NONE, NONE) => return cleared.lead_on(column, LOOSE, exits, offer),
            (LOOSE, NONE) | (NONE, LOOSE) => return cleared.finish(offer),
            (_, NONE) => column,
            (NONE, _) => column + 1,
            _ => return,
        };
        offer(Joined::Pieces(cleared.with(self.partner(place), LOOSE), [false; 2]));
    }

    fn lead_on(self, column: usize, mark: u8, exits: [bool; 2], mut offer: impl FnMut(Joined)) {
        for side in (0..2).filter(|&side| exits[side]) {
            offer(Joined::Pieces(self.with(column + side, mark), [side == 0, side == 1]));
        }
    }

    fn finish(self, mut offer: impl FnMut(Joined)) {
        if self.0 == 0 {
            offer(Joined::Path);
        }
    }
}
