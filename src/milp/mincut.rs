//! Minimum cuts by shortest augmenting paths (Edmonds and Karp), to find rows that a relaxation breaks.

use crate::budget::Meter;

/// A cut must fall short by more than this.
const TOLERANCE: f64 = 1e-6;
/// An arc with less room than this is full.
const FULL: f64 = 1e-10;

pub(super) struct Capacities {
    /// The head and the capacity of each arc. Its reverse is at `place ^ 1`.
    arcs: Vec<(usize, f64)>,
    leaving: Vec<Vec<usize>>,
}

impl Capacities {
    pub(super) fn new(nodes: usize) -> Self {
        Self { arcs: Vec::new(), leaving: vec![Vec::new(); nodes] }
    }

    /// Lets this much flow from `a` to `b`, and this much back.
    pub(super) fn join(&mut self, [a, b]: [usize; 2], there: f64, back: f64) {
        if there.max(back) > FULL {
            for (tail, arc) in [(a, (b, there)), (b, (a, back))] {
                self.leaving[tail].push(self.arcs.len());
                self.arcs.push(arc);
            }
        }
    }

    /// For each node, whether it is on the source's side of a cut that lets less than `wanted` through.
    pub(super) fn cut(
        &self,
        [source, sink]: [usize; 2],
        mut wanted: f64,
        meter: &mut Meter,
    ) -> Option<Vec<bool>> {
        let mut arcs = self.arcs.clone();
        while wanted > TOLERANCE {
            meter.work(self.leaving.len() + arcs.len()).ok()?;
            let mut entered_by = vec![None; self.leaving.len()];
            let (mut reached, mut done) = (vec![source], 0);
            while let Some(&here) = reached.get(done).filter(|_| entered_by[sink].is_none()) {
                for &arc in &self.leaving[here] {
                    let (there, room) = arcs[arc];
                    if room > FULL && there != source && entered_by[there].is_none() {
                        entered_by[there] = Some(arc);
                        reached.push(there);
                    }
                }
                done += 1;
            }
            if entered_by[sink].is_none() {
                let is_reached = |node| node == source || Option::is_some(&entered_by[node]);
                return Some((0..self.leaving.len()).map(is_reached).collect());
            }
            let path =
                std::iter::successors(entered_by[sink], |arc| entered_by[self.arcs[arc ^ 1].0]);
            let flow = path.clone().map(|arc| arcs[arc].1).fold(wanted, f64::min);
            for arc in path {
                arcs[arc].1 -= flow;
                arcs[arc ^ 1].1 += flow;
            }
            wanted -= flow;
        }
        None
    }
}
