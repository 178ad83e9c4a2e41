//! A* over (cell, axis), with whole runs as edges.
//!
//! A run always ends in a turn, so a state needs neither a count of steps nor a direction: only the
//! axis of the next run.
//!
//! The estimate is the grid's cheapest toll times the distance to the far corner. It is folded into
//! the tolls: a step east or south is charged that much less, and a step back that much more. No
//! charge is negative, and all routes to one cell change alike. What a route is charged is its
//! *excess*, a small whole number, so the queue is a bucket for each.
//!
//! Most long runs need not be tried. If the next cell along is already reached on the same axis, for
//! no more than going through here would cost, its own runs cover all of ours but the shortest.
//!
//! Whether a run improves on a known excess is close to a coin toss, and a wrong guess costs the
//! processor more than the whole test. So a bucket is taken in three passes that never branch on
//! it: drop the stale entries, try the runs, and file those that improved something.

use super::read::{Puzzle, WALL};
use crate::budget::{Budget, Pacer};
use crate::puzzles::Effort;
use crate::record::Halt;

/// About how many runs are tried before the better ones are filed. They should fit in the cache.
const BATCH: usize = 1024;

/// So many buckets are made between two looks at the clock.
const BUCKETS_AT_ONCE: usize = 1 << 18;

/// Below this, adding a run to an excess cannot overflow.
const LARGEST_EXCESS: u32 = u32::MAX / 2;

pub(super) const UNREACHED: u32 = u32::MAX;

/// For each axis and place, the least excess that is known for a route whose next run is along
/// that axis. The first axis is across, and the second is down.
pub(super) struct Excesses {
    pub(super) known: [Vec<u32>; 2],
    /// What the estimate takes off a step east or south.
    pub(super) discount: u32,
}

impl Excesses {
    /// What a whole route with this excess costs.
    pub(super) fn cost(&self, puzzle: &Puzzle, excess: u32) -> i64 {
        let (start, goal) = (puzzle.cell(puzzle.start), puzzle.cell(puzzle.goal));
        let progress = goal.row - start.row + goal.column - start.column;
        i64::from(excess) + i64::from(self.discount) * progress
    }
}

/// The places that wait with one excess, by axis.
type Bucket = [Vec<u32>; 2];

#[derive(Clone, Copy, Default)]
struct Arrival {
    place: u32,
    excess: u32,
}

/// A list that is added to without a branch: an arrival is always written, but not always counted.
struct Sieve {
    slots: Box<[Arrival]>,
    count: usize,
}

impl Sieve {
    fn new(offers: usize) -> Self {
        Self { slots: vec![Arrival::default(); offers].into(), count: 0 }
    }

    fn add_if(&mut self, is_kept: bool, arrival: Arrival) {
        self.slots[self.count] = arrival;
        self.count += usize::from(is_kept);
    }

    fn kept(&self) -> &[Arrival] {
        &self.slots[..self.count]
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    excesses: Excesses,
    /// A ring: the places with the excess `e` wait at `e` modulo its length.
    buckets: Vec<Bucket>,
    waiting: usize,
    /// The ends of the shortest runs that are worth making longer.
    onward: Sieve,
}

/// Searches until the goal's excess is final. The nodes are the states whose runs are tried.
pub(super) fn search(
    puzzle: &Puzzle,
    budget: Budget<'_>,
    Effort { nodes, bound }: &mut Effort,
) -> Result<Option<Excesses>, Halt> {
    let mut search = Search::new(puzzle, budget)?;
    let runs = 2 * puzzle.lengths.clone().count().max(1);
    let batch = BATCH.div_ceil(runs);
    let mut better = Sieve::new(batch * runs);
    let (pacer, mut places, mut excess) = (Pacer::new(budget), Vec::new(), 0);
    while search.excesses.known.iter().all(|known| known[puzzle.goal] > excess) {
        *bound = Some(search.excesses.cost(puzzle, excess));
        if search.waiting == 0 || puzzle.lengths.is_empty() {
            return Ok(None);
        } else if excess > LARGEST_EXCESS {
            return Err(Halt::GaveUp(format!("no route costs {LARGEST_EXCESS} or less")));
        }
        let Some(axis) = search.settle(excess, &mut places) else {
            excess += 1;
            pacer.spend(1)?;
            continue;
        };
        for places in places.chunks(batch) {
            pacer.spend_holding(places.len() * 2 * puzzle.lengths.end(), || search.bytes())?;
            *nodes += places.len() as u64;
            better.count = 0;
            search.try_runs(places, axis, excess, &mut better);
            search.file(better.kept(), 1 - axis);
        }
    }
    Ok(Some(search.excesses))
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle, budget: Budget<'_>) -> Result<Self, Halt> {
        let discount = puzzle.tolls.iter().copied().fold(9, u8::min).into();
        let ring = ((9 + discount as usize) * puzzle.lengths.end() + 1).next_power_of_two();
        budget.afford(table_bytes(puzzle) + ring * size_of::<Bucket>())?;
        let mut buckets = Vec::with_capacity(ring);
        while buckets.len() < ring {
            budget.check()?;
            buckets.resize_with(ring.min(buckets.len() + BUCKETS_AT_ONCE), Bucket::default);
        }
        let known = [(); 2].map(|()| vec![UNREACHED; puzzle.tolls.len()]);
        let excesses = Excesses { known, discount };
        let mut search = Self { puzzle, excesses, buckets, waiting: 0, onward: Sieve::new(BATCH) };
        for axis in 0..2 {
            search.excesses.known[axis][puzzle.start] = 0;
            search.file(&[Arrival { place: puzzle.start as u32, excess: 0 }], axis);
        }
        Ok(search)
    }

    /// Takes the places that wait with this excess on one axis, less those that were bettered in
    /// the meantime. Returns the axis, unless the bucket is empty.
    fn settle(&mut self, excess: u32, places: &mut Vec<u32>) -> Option<usize> {
        let slot = excess as usize & (self.buckets.len() - 1);
        let axis = self.buckets[slot].iter().position(|waiting| !waiting.is_empty())?;
        places.clear();
        std::mem::swap(places, &mut self.buckets[slot][axis]);
        self.waiting -= places.len();
        let (known, entries, mut kept) = (&self.excesses.known[axis][..], &mut places[..], 0);
        for at in 0..entries.len() {
            let place = entries[at];
            entries[kept] = place;
            kept += usize::from(known[place as usize] == excess);
        }
        places.truncate(kept);
        Some(axis)
    }

    /// Tries the runs from these places. Those that lower an excess are added to `better`.
    fn try_runs(&mut self, places: &[u32], axis: usize, excess: u32, better: &mut Sieve) {
        let Self { puzzle, excesses: Excesses { known: [across, down], discount }, onward, .. } =
            self;
        let (own, turned) = if axis == 0 { (across, down) } else { (down, across) };
        let tolls = &puzzle.tolls[..];
        let (own, turned) = (&own[..tolls.len()], &mut turned[..tolls.len()]);
        let (least, most) = (*puzzle.lengths.start(), *puzzle.lengths.end());
        let mut offer = |end: Arrival| {
            let before = turned[end.place as usize];
            turned[end.place as usize] = end.excess.min(before);
            better.add_if(end.excess < before, end);
        };
        let step = [1, puzzle.stride as i32][axis];
        for (step, surcharge) in [(step, -(*discount as i32)), (-step, *discount as i32)] {
            let advance = |Arrival { place, excess }| {
                let place = place.wrapping_add_signed(step);
                let toll = tolls[place as usize];
                let excess = excess.wrapping_add_signed(i32::from(toll) + surcharge);
                (toll != WALL).then_some(Arrival { place, excess })
            };
            onward.count = 0;
            for &place in places {
                let Some(next) = advance(Arrival { place, excess }) else { continue };
                let Some(end) = (1..least).try_fold(next, |at, _| advance(at)) else { continue };
                offer(end);
                onward.add_if(next.excess < own[next.place as usize], end);
            }
            for &shortest in onward.kept() {
                (least..most).try_fold(shortest, |at, _| advance(at).inspect(|&end| offer(end)));
            }
        }
    }

    fn file(&mut self, arrivals: &[Arrival], axis: usize) {
        let buckets = &mut self.buckets[..];
        for &Arrival { place, excess } in arrivals {
            buckets[excess as usize & (buckets.len() - 1)][axis].push(place);
        }
        self.waiting += arrivals.len();
    }

    fn bytes(&self) -> usize {
        let entries: usize = self.buckets.iter().flatten().map(Vec::capacity).sum();
        table_bytes(self.puzzle) + size_of_val(&*self.buckets) + size_of::<u32>() * entries
    }
}

/// The tolls, the excesses, and as much again to trace the route.
pub(super) fn table_bytes(puzzle: &Puzzle) -> usize {
    (1 + 4 * size_of::<u32>()) * puzzle.tolls.len()
}
