//! The sizes of pieces, as in Fillomino, with no variable for what is in which piece.
//!
//! The edges that are chosen so far join the points into *cores*. A piece is at least its core, and the
//! reason is a spanning tree. It is at most what the core can reach, and the reason is the wall around
//! that. So a core that is large enough takes no more edges, and one that is too small must leave by
//! its only way out. Points whose sizes must differ are in different pieces, and so count as wall.

use super::fact::{Fact, Knowledge};
use super::numbers::{Number, Numbers};
use super::solver::{Propagator, State};
use crate::flat::Sizes;

const POINT_BYTES: usize = 320;

/// Reach is measured up to this far beyond the least size, as a looser bound seldom helps.
const FURTHER: i64 = 2;

#[derive(Clone)]
pub(super) struct Measure {
    chosen: Vec<Fact>,
    incidence: Vec<Vec<(usize, usize)>>,
    /// For each point, the numbers that are the size of its piece.
    sizes: Vec<Vec<Number>>,
    truth: Vec<Option<bool>>,
    cores: Vec<Core>,
    core_of: Vec<usize>,
    /// The points, core by core, and for each but the first of a core the edge that joined it.
    members: Vec<(usize, Fact)>,
    /// The cores that were last found to be within reach.
    reach: Vec<usize>,
    /// For each core, the last core whose reach included it.
    reached_by: Vec<usize>,
}

#[derive(Clone)]
struct Core {
    members: std::ops::Range<usize>,
    least: Bound,
    most: Bound,
    /// The loosest bounds of its numbers. A bound outside these is no news to any of them.
    loosest: (i64, i64),
}

/// A bound on a core's size, from this number of this point.
#[derive(Clone, Copy)]
struct Bound {
    value: i64,
    from: Option<(usize, usize)>,
}

impl Core {
    fn size(&self) -> i64 {
        self.members.len() as i64
    }
}

impl Measure {
    pub(super) fn new(numbers: &Numbers, Sizes { graph, sizes: asked }: &Sizes) -> Self {
        let mut sizes = vec![Vec::new(); graph.points.len()];
        asked.iter().for_each(|&(point, size)| sizes[point].push(numbers.of(size).clone()));
        let chosen = graph.edges.iter().map(|edge| numbers.fact(edge.chosen)).collect();
        let (truth, cores, core_of, members, reach, reached_by) = Default::default();
        Self {
            chosen,
            incidence: graph.incidence(),
            sizes,
            truth,
            cores,
            core_of,
            members,
            reach,
            reached_by,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        POINT_BYTES * self.sizes.len()
    }

    fn find_cores(&mut self, known: &impl Knowledge) {
        self.truth.clear();
        self.truth.extend(self.chosen.iter().map(|&chosen| known.truth(chosen)));
        self.cores.clear();
        self.members.clear();
        self.core_of.clear();
        self.core_of.resize(self.sizes.len(), usize::MAX);
        for root in 0..self.sizes.len() {
            if self.core_of[root] != usize::MAX {
                continue;
            }
            let [least, most] = [i64::MIN, i64::MAX].map(|value| Bound { value, from: None });
            let members = self.members.len()..self.members.len();
            let mut core = Core { members, least, most, loosest: (i64::MAX, i64::MIN) };
            self.core_of[root] = self.cores.len();
            self.members.push((root, Fact::TRUE));
            while let Some(&(point, _)) = self.members.get(core.members.end) {
                core.members.end += 1;
                for (at, size) in self.sizes[point].iter().enumerate() {
                    let ((low, high), from) = (size.bounds(known), Some((point, at)));
                    core.loosest = (low.min(core.loosest.0), high.max(core.loosest.1));
                    if low > core.least.value {
                        core.least = Bound { value: low, from };
                    }
                    if high < core.most.value {
                        core.most = Bound { value: high, from };
                    }
                }
                for &(edge, next) in &self.incidence[point] {
                    if self.truth[edge] == Some(true) && self.core_of[next] == usize::MAX {
                        self.core_of[next] = self.cores.len();
                        self.members.push((next, self.chosen[edge]));
                    }
                }
            }
            self.cores.push(core);
        }
        self.reached_by.clear();
        self.reached_by.resize(self.cores.len(), usize::MAX);
    }

    fn points(&self, core: &Core) -> impl Iterator<Item = usize> {
        self.members[core.members.clone()].iter().map(|&(point, _)| point)
    }

    /// The edges that leave a core, each with the core that it leads to.
    fn exits(&self, core: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = self.points(&self.cores[core]).flat_map(|point| &self.incidence[point]);
        edges.map(|&(edge, next)| (edge, self.core_of[next])).filter(move |exit| exit.1 != core)
    }

    fn tree(&self, core: &Core) -> impl Iterator<Item = Fact> {
        self.members[core.members.clone()][1..].iter().map(|&(_, edge)| edge)
    }

    fn number(&self, bound: Bound) -> Option<&Number> {
        bound.from.map(|(point, at)| &self.sizes[point][at])
    }

    /// Why the core's piece has at least, or at most, so many points.
    fn at_least(&self, core: &Core, least: i64) -> Vec<Fact> {
        let own = self.number(core.least).into_iter().flat_map(|size| size.within(least, i64::MAX));
        self.tree(core).chain(own).collect()
    }

    fn at_most(&self, core: &Core, most: i64) -> Vec<Fact> {
        let own = self.number(core.most).into_iter().flat_map(|size| size.within(i64::MIN, most));
        self.tree(core).chain(own).collect()
    }

    /// Keeps each of the core's numbers within these bounds. The reason is asked for only if needed.
    fn bound<S: State>(
        &self,
        core: &Core,
        (least, most): (i64, i64),
        state: &mut S,
        reason: impl Fn() -> Vec<Fact>,
    ) -> Result<(), S::Conflict> {
        if least <= core.loosest.0 && most >= core.loosest.1 {
            return Ok(());
        }
        for size in self.points(core).flat_map(|point| &self.sizes[point]) {
            let (low, high) = size.bounds(state);
            if least > high {
                return Err(state.conflict(&[reason(), size.within(i64::MIN, least - 1)].concat()));
            } else if most < low {
                return Err(state.conflict(&[reason(), size.within(most + 1, i64::MAX)].concat()));
            } else if least > low || most < high {
                let mut news = size.within(least, most);
                news.retain(|&fact| !state.holds(fact));
                state.infer(&news, &reason())?;
            }
        }
        Ok(())
    }

    /// Whether two cores cannot be in one piece.
    fn are_apart(&self, a: &Core, b: &Core) -> bool {
        a.most.value < b.least.value.max(a.size() + b.size())
            || b.most.value < a.least.value.max(a.size() + b.size())
    }

    fn why_apart(&self, a: &Core, b: &Core) -> Vec<Fact> {
        let both = a.size() + b.size();
        let (small, other) = if a.most.value < b.least.value.max(both) { (a, b) } else { (b, a) };
        match small.most.value < both {
            true => self.at_most(small, both - 1).into_iter().chain(self.tree(other)).collect(),
            false => {
                let most = small.most.value;
                [self.at_most(small, most), self.at_least(other, most + 1)].concat()
            }
        }
    }

    /// Finds the cores that this one's piece can include, and counts their points, up to `enough`.
    fn reach(&mut self, own: usize, enough: i64) -> Option<i64> {
        let mut reached_by = std::mem::take(&mut self.reached_by);
        let mut reach = std::mem::take(&mut self.reach);
        let (mut done, mut size) = (0, self.cores[own].size());
        reach.clear();
        reach.push(own);
        reached_by[own] = own;
        while let Some(&core) = reach.get(done).filter(|_| size <= enough) {
            for (edge, next) in self.exits(core) {
                let is_open = self.truth[edge].is_none() && reached_by[next] != own;
                if is_open && !self.are_apart(&self.cores[own], &self.cores[next]) {
                    reached_by[next] = own;
                    size += self.cores[next].size();
                    reach.push(next);
                }
            }
            done += 1;
        }
        (self.reach, self.reached_by) = (reach, reached_by);
        (size <= enough).then_some(size)
    }

    /// Why the piece of the first of these cores lies within them, unless it leaves for `gap`.
    fn wall(&self, within: &[usize], gap: Option<usize>) -> Vec<Fact> {
        let (own, mut wall) = (&self.cores[within[0]], Vec::new());
        for (edge, next) in within.iter().flat_map(|&core| self.exits(core)) {
            match self.truth[edge] {
                None if gap == Some(next) => {}
                _ if within.contains(&next) => {}
                Some(_) => wall.push(!self.chosen[edge]),
                None => wall.extend(self.why_apart(own, &self.cores[next])),
            }
        }
        wall.sort_unstable();
        wall.dedup();
        wall
    }

    fn settle<S: State>(&mut self, own: usize, state: &mut S) -> Result<(), S::Conflict> {
        let core = self.cores[own].clone();
        let (least, most) = (core.least.value.max(core.size()), core.most.value);
        self.bound(&core, (core.size(), i64::MAX), state, || self.tree(&core).collect())?;
        self.bound(&core, (least, i64::MAX), state, || self.at_least(&core, least))?;
        self.bound(&core, (i64::MIN, most), state, || self.at_most(&core, most))?;
        // The first way out, how many there are, and whether they all lead to one core.
        let (mut way, mut ways, mut is_one_neighbour) = (None, 0, true);
        for (edge, next) in self.exits(own).filter(|&(edge, _)| self.truth[edge].is_none()) {
            if !self.are_apart(&core, &self.cores[next]) {
                is_one_neighbour &= way.get_or_insert((edge, next)).1 == next;
                ways += 1;
            } else if !state.fails(self.chosen[edge]) {
                state.infer(&[!self.chosen[edge]], &self.why_apart(&core, &self.cores[next]))?;
            }
        }
        if let Some(size) = self.reach(own, (most - 1).min(least.saturating_add(FURTHER))) {
            self.bound(&core, (i64::MIN, size), state, || self.wall(&self.reach, None))?;
        }
        match way {
            Some((edge, next)) if least > core.size() && is_one_neighbour => {
                let grows =
                    || [self.wall(&[own], Some(next)), self.at_least(&core, least)].concat();
                if ways == 1 && !state.holds(self.chosen[edge]) {
                    state.infer(&[self.chosen[edge]], &grows())?;
                }
                let next = &self.cores[next];
                let joins = || grows().into_iter().chain(self.tree(next)).collect::<Vec<_>>();
                self.bound(next, (least, i64::MAX), state, joins)?;
                self.bound(next, (i64::MIN, most), state, || {
                    [joins(), self.at_most(&core, most)].concat()
                })
            }
            _ => Ok(()),
        }
    }
}

impl Propagator for Measure {
    const IS_SLOW: bool = true;

    fn triggers(&self) -> Vec<Fact> {
        let bounds = |size: &Number| match size {
            Number::Listed(values) => values.iter().map(|&(_, is)| !is).collect(),
            Number::Ranged { above, .. } => vec![above.at_least(1), above.at_most(0)],
        };
        let edges = self.chosen.iter().flat_map(|&chosen| [chosen, !chosen]);
        edges.chain(self.sizes.iter().flatten().flat_map(bounds)).collect()
    }

    fn propagate<S: State>(&mut self, state: &mut S) -> Result<(), S::Conflict> {
        self.find_cores(state);
        for core in 0..self.cores.len() {
            if self.cores[core].most.from.is_some() {
                self.settle(core, state)?;
            }
        }
        Ok(())
    }
}
