//! The longest path from a head, for a player who has a region to itself.
//!
//! The region is split into its [chambers](super::chambers), and each is solved once, the farthest
//! first: a path may end on a cut cell, and then earns the best path beyond it. A chamber starts with
//! a [quick path](detours) and the parity bound. While they differ, it is [swept](sweep) with an ever
//! wider beam. That finds better paths long before it proves one, so time may run out at any point.

mod detours;
mod frontier;
mod sweep;

use super::chambers::{Survey, Walk, parity_bounds};
use super::position::{Direction, Position};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;

const FIRST_BEAM: usize = 16;

/// The cells that one player may use, numbered with `stride` to a row. No row is full.
pub(super) struct Region {
    pub(super) stride: usize,
    pub(super) cells: Vec<usize>,
    pub(super) head: usize,
}

impl Region {
    pub(super) fn of(position: &Position, player: usize) -> Self {
        let (stride, head) = (position.width + 1, position.heads[player]);
        let index = |cell: Cell| (cell.row as usize - 1) * stride + cell.column as usize - 1;
        Self {
            stride,
            cells: position.reach(head).into_iter().map(index).collect(),
            head: index(head),
        }
    }
}

struct Chamber {
    entry: usize,
    /// Without the entry.
    cells: Vec<usize>,
    /// The best path so far, without the entry. It goes on in the chambers beyond its last cell.
    path: Vec<usize>,
    bound: i32,
}

/// What is known about the chambers beyond one cell.
#[derive(Clone, Copy, Default)]
struct Beyond {
    length: i32,
    bound: i32,
    /// The chamber that gives `length`.
    chamber: Option<usize>,
}

/// The search for one region's longest path.
pub(super) struct Fill {
    stride: usize,
    head: usize,
    /// Each comes after those beyond it.
    chambers: Vec<Chamber>,
    beyond: Vec<Beyond>,
    /// For the next sweep, if a wider one could do more.
    beam: Option<usize>,
}

impl Fill {
    /// Finds a first path and a first bound, quickly.
    pub(super) fn new(region: &Region) -> Self {
        let &Region { stride, head, ref cells } = region;
        let size = cells.iter().fold(head, |last, &cell| last.max(cell)) + 1;
        let (mut walk, mut listing) = (Walk::new(), Listing::default());
        cells.iter().copied().for_each(walk.region(size, stride));
        walk.survey(head, stride, &mut listing);
        let beyond = vec![Beyond::default(); size];
        let mut fill =
            Self { stride, head, chambers: listing.chambers, beyond, beam: Some(FIRST_BEAM) };
        for at in 0..fill.chambers.len() {
            fill.chambers[at].path = detours::path(&fill.chambers[at], &fill.beyond, stride);
            fill.pass_inwards(at);
        }
        fill
    }

    pub(super) fn length(&self) -> usize {
        self.beyond[self.head].length as usize
    }

    /// No path is longer.
    pub(super) fn bound(&self) -> usize {
        self.beyond[self.head].bound as usize
    }

    pub(super) fn is_proved(&self) -> bool {
        self.length() == self.bound()
    }

    /// The longest path found.
    pub(super) fn steps(&self) -> Vec<Direction> {
        let (mut steps, mut cell) = (Vec::new(), self.head);
        while let Some(chamber) = self.beyond[cell].chamber {
            for &next in &self.chambers[chamber].path {
                let leads_there = |step: &Direction| step.of_index(cell, self.stride) == next;
                steps.extend(Direction::ALL.into_iter().find(leads_there));
                cell = next;
            }
        }
        steps
    }

    /// False once the path is proved, or only chambers too wide to sweep are in doubt.
    pub(super) fn can_improve(&self) -> bool {
        !self.is_proved() && self.beam.is_some()
    }

    /// Sweeps each chamber that is in doubt, with a wider beam than the last time.
    pub(super) fn improve(&mut self, budget: Budget<'_>, nodes: &mut u64) -> Result<(), Limit> {
        let Some(beam) = self.beam.filter(|_| !self.is_proved()) else { return Ok(()) };
        let (mut ending, mut was_cut_short) = (Ok(()), false);
        self.beyond.fill(Beyond::default());
        for at in 0..self.chambers.len() {
            let (chamber, beyond) = (&mut self.chambers[at], &self.beyond);
            if ending.is_ok() && chamber.length(beyond) < chamber.bound {
                match sweep::improve(chamber, beyond, self.stride, beam, budget, nodes) {
                    Ok(sweep::Swept::Wholly) => {
                        let doubt = |&cell: &usize| beyond[cell].bound - beyond[cell].length;
                        let doubt = chamber.cells.iter().map(doubt).max().unwrap_or(0);
                        chamber.bound = chamber.bound.min(chamber.length(beyond) + doubt);
                    }
                    Ok(sweep::Swept::Partly) => was_cut_short = true,
                    Ok(sweep::Swept::TooWide) => {}
                    Err(limit) => ending = Err(limit),
                }
            }
            self.pass_inwards(at);
        }
        self.beam = was_cut_short.then_some(beam * 4);
        ending
    }

    /// Tells a chamber's entry what is known about it.
    fn pass_inwards(&mut self, at: usize) {
        let chamber = &mut self.chambers[at];
        let within = parity_bounds(chamber.colours(self.stride));
        let ending_on =
            |&cell: &usize| within[chamber.colour(cell, self.stride)] + self.beyond[cell].bound;
        chamber.bound = chamber.bound.min(chamber.cells.iter().map(ending_on).max().unwrap_or(0));
        let length = chamber.length(&self.beyond);
        let entry = &mut self.beyond[chamber.entry];
        entry.bound = entry.bound.max(chamber.bound);
        if length > entry.length {
            (entry.length, entry.chamber) = (length, Some(at));
        }
    }
}

impl Chamber {
    fn length(&self, beyond: &[Beyond]) -> i32 {
        self.path.len() as i32 + self.path.last().map_or(0, |&last| beyond[last].length)
    }

    /// 1 for the entry's colour and 0 for the other, as [`parity_bounds`] has them.
    fn colour(&self, cell: usize, stride: usize) -> usize {
        let diagonal = |cell: usize| cell / stride + cell % stride;
        (diagonal(cell) + diagonal(self.entry) + 1) % 2
    }

    fn colours(&self, stride: usize) -> [i32; 2] {
        let like = self.cells.iter().map(|&cell| self.colour(cell, stride)).sum::<usize>();
        [(self.cells.len() - like) as i32, like as i32]
    }
}

/// Lists the cells of each chamber. A part is a count of the latest cells that have none yet.
#[derive(Default)]
struct Listing {
    waiting: Vec<usize>,
    chambers: Vec<Chamber>,
}

impl Survey for Listing {
    type Part = usize;

    fn cell(&mut self, cell: usize) -> usize {
        self.waiting.push(cell);
        1
    }

    fn join(&mut self, count: &mut usize, more: usize) {
        *count += more;
    }

    fn close(&mut self, entry: usize, _: &mut usize, count: usize) {
        let cells = self.waiting.split_off(self.waiting.len() - count);
        self.chambers.push(Chamber { entry, cells, path: Vec::new(), bound: i32::MAX });
    }
}
