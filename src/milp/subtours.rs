//! `cuts` for a trail: rows against stray cycles, and the joining of those cycles into one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cuts::Separator;
use super::graphs::Marked;
use super::mincut::Capacities;
use super::program::{Col, Program, Sum, total};
use super::trail::Lowered;

impl Lowered<'_> {
    /// The links with both ends in a set.
    fn within(&self, set: &[usize], has: impl Fn(usize) -> bool) -> Vec<&Sum> {
        let Marked { x, incidence, .. } = &self.marked;
        let links =
            set.iter().flat_map(|&a| incidence[a].iter().map(move |&(edge, b)| (edge, a, b)));
        links.filter(|&(_, a, b)| a < b && has(b)).map(|(edge, ..)| &x[edge]).collect()
    }

    /// A forest on the visited points of S has fewer links than points: x(E(S)) ≤ y(S) − y_i. A cycle
    /// may close within S, but only if it visits no j outside: … + 1 − y_j.
    fn subtour(&self, program: &mut Program, set: &[usize], within: &[&Sum], [i, j]: [usize; 2]) {
        let y = &self.marked.y;
        let forest = total(set.iter().map(|&v| &y[v])) - &y[i];
        program.at_most("subtour", total(within.iter().copied()), forest + 1.0 - &y[j]);
    }
}

impl Separator for Lowered<'_> {
    fn separate(&self, point: &[f64], program: &mut Program) {
        let marked @ Marked { y, .. } = &self.marked;
        let (pieces, piece_of) = marked.pieces(point);
        for (own, piece) in pieces.iter().enumerate() {
            if program.meter.is_spent() {
                return;
            }
            if pieces.len() == 1 || self.start.is_some_and(|start| piece_of[start] == Some(own)) {
                continue;
            }
            let (within, i) =
                (self.within(piece, |v| piece_of[v] == Some(own)), marked.representative(piece));
            if let Some(start) = self.start {
                self.subtour(program, piece, &within, [i, start]);
                continue;
            }
            for j in marked.strangers(&pieces, own) {
                self.subtour(program, piece, &within, [i, j]);
            }
            // And this very cycle C leaves nothing else to visit: y(V − S) ≤ |V − S|·(|C| − x(C)).
            let outside = (0..y.len()).filter(|&v| piece_of[v] != Some(own)).map(|v| &y[v]);
            let missing = within.into_iter().filter(|x| x.holds(point)).map(|x| Sum::from(1.0) - x);
            let most = total(missing) * (y.len() - piece.len()) as f64;
            program.at_most("whole_cycle", total(outside), most);
        }
    }

    /// By the degree rows, a subtour row says that x(δ(S)) ≥ 2·(y_i + y_j − 1), once a path's end is
    /// joined back to its start. If any is broken, so is one whose j is the most visited point.
    fn separate_fractional(&self, point: &[f64], program: &mut Program) {
        let marked @ Marked { graph, x, y, incidence } = &self.marked;
        let Some(j) = self.start.or_else(|| marked.most_present(point)) else { return };
        let mut capacities = Capacities::new(y.len());
        let mut join = |ends, usage| capacities.join(ends, usage, usage);
        graph.edges.iter().zip(x).for_each(|(edge, x)| join(edge.ends, x.value(point)));
        for v in (0..y.len()).filter(|&v| self.start.is_some() && v != j) {
            let degree: f64 = incidence[v].iter().map(|&(edge, _)| x[edge].value(point)).sum();
            join([v, j], 2.0 * y[v].value(point) - degree);
        }
        let mut is_done = vec![false; y.len()];
        for i in (0..y.len()).filter(|&i| i != j) {
            let wanted = 2.0 * (y[i].value(point) + y[j].value(point) - 1.0);
            let cut = (!is_done[i]).then(|| capacities.cut([i, j], wanted, &mut program.meter));
            let Some(side) = cut.flatten() else { continue };
            is_done.iter_mut().zip(&side).for_each(|(is_done, is_inside)| *is_done |= is_inside);
            // For a cycle either side will do, and the smaller has fewer links.
            let is_turned =
                self.start.is_none() && 2 * side.iter().filter(|&&it| it).count() > y.len();
            let set = side.iter().positions(|&is_inside| is_inside != is_turned).collect_vec();
            let within = self.within(&set, |v| side[v] != is_turned);
            self.subtour(program, &set, &within, if is_turned { [j, i] } else { [i, j] });
        }
    }

    /// Karp's patching: two cycles become one if a → b and c → d give way to a → d and c → b. The
    /// cheapest such exchange is made, until one cycle is left or none can be.
    fn mend(&self, point: &mut [f64], program: &mut Program) {
        if self.start.is_some() {
            return;
        }
        let marked @ Marked { graph, x, incidence, .. } = &self.marked;
        let costs: FxHashMap<_, _> =
            program.cost.terms.iter().map(|&(col, it)| (col.0, it)).collect();
        let mut columns = FxHashMap::default();
        for (edge, x) in graph.edges.iter().zip(x) {
            if let ([(Col(col), 1.0)], 0.0) = (&x.terms[..], x.constant) {
                let [a, b] = edge.ends;
                columns
                    .extend([[a, b], [b, a]].into_iter().take(self.ways()).map(|arc| (arc, *col)));
            }
        }
        while program.meter.work(10 * x.len()).is_ok() {
            let piece_of = marked.pieces(point).1;
            let is_used = |arc| columns.get(&arc).is_some_and(|&col| point[col] > 0.5);
            let used = |v: usize, arc: fn(usize, usize) -> [usize; 2]| {
                incidence[v].iter().map(|it| it.1).filter(|&w| is_used(arc(v, w))).collect_vec()
            };
            let [after, before] = [|v, w| [v, w], |v, w| [w, v]]
                .map(|arc| (0..incidence.len()).map(|v| used(v, arc)).collect_vec());
            let bridges = graph.edges.iter().map(|edge| edge.ends);
            let exchanges =
                bridges.filter(|&[a, d]| piece_of[a] != piece_of[d]).flat_map(|[a, d]| {
                    let others = after[a].iter().cartesian_product(&before[d]);
                    others.map(move |(&b, &c)| [[a, b], [c, d], [a, d], [c, b]])
                });
            let priced = exchanges
                .filter(|arcs| arcs.iter().all(|arc| columns.contains_key(arc)))
                .map(|arcs| {
                    let cols = arcs.map(|arc| columns[&arc]);
                    let [ab, cd, ad, cb] = cols.map(|col| costs.get(&col).copied().unwrap_or(0.0));
                    (ad + cb - ab - cd, cols)
                });
            let Some((_, cols)) = priced.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            cols.into_iter().zip([0.0, 0.0, 1.0, 1.0]).for_each(|(col, value)| point[col] = value);
            if marked.pieces(point).0.len() >= piece_of.iter().flatten().unique().count() {
                return;
            }
        }
    }
}
