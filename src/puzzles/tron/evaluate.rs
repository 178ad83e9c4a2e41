use super::board::Board;
use super::chambers::Walk;
use super::territory::{Part, Territories};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Strategy {
    /// Territory that can be used, given cut cells and checkerboard parity
    Chambers,
    /// Plain territory: the cells that a player can reach first
    Voronoi,
}

pub(super) struct Estimate { pub(super) score: i32, pub(super) is_settled: bool }

pub(super) struct Evaluator { pub strategy: Strategy, walk: Walk<Part>, pub p: [f32; 40] }
pub const NF: usize = 12;
impl Evaluator {
    pub(super) fn new(strategy: Strategy) -> Self { Self { strategy, walk: Walk::new(), p: [0.0; 40] } }

    #[inline(always)]
    pub fn features<const S: usize, const W: usize>(&mut self, board: &Board<S, W>) -> ([i32; 8], [i32; 4]) {
        let t = Territories::of(board);
        let f = [0, 1].map(|p| {
            let room = t.room(p, board.heads[p], &mut self.walk);
            let o = t.owned[p];
            let [n, e, s, w] = o.sides();
            let two = (n & e) | (s & w) | ((n | e) & (s | w));
            [o.count(), o.edges(), room.most, room.hurried, room.spare, t.fronts[p].count(), board.moves(p).count() as i32, (o - two).count()]
        });
        let [a, b] = board.heads;
        let d = (a / S).abs_diff(b / S) + (a % S).abs_diff(b % S);
        let front = if t.are_separated() { 0 } else { (f[0][5] + f[1][5]).max(1) };
        (std::array::from_fn(|i| f[0][i] - f[1][i]), [front, f[0][0] + f[1][0], t.tied.count(), d as i32])
    }

    pub(super) fn estimate<const S: usize, const W: usize>(&mut self, board: &Board<S, W>) -> Estimate {
        if self.strategy == Strategy::Voronoi {
            let t = Territories::of(board);
            return Estimate { score: 100 * (t.owned[0].count() - t.owned[1].count()), is_settled: false };
        }
        let (f, g) = self.features(board);
        let p = &self.p;
        let dot = |o: usize| (0..8).map(|i| f[i] as f32 * p[o + i]).sum::<f32>();
        if g[0] == 0 {
            let z = dot(8) / (1.0 + p[16] * g[1] as f32);
            return Estimate { score: (z * 1000.0) as i32, is_settled: z.abs() > p[24] };
        }
        let z = dot(0) / (1.0 + p[17] * g[0] as f32 + p[18] * g[1] as f32 + p[19] * g[2] as f32 + p[20] * g[3] as f32);
        Estimate { score: (z * 1000.0) as i32, is_settled: false }
    }
}
