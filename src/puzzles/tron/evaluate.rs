//! Who is likely to win, without looking ahead.
//!
//! The default strategy measures each player's [territory](super::territory), and gives the log-odds
//! of a win in thousandths. What a lead is worth depends on the rest: a long front or a large board
//! can still swallow it, and a bottleneck at the front can make it void. A small [`network`] weighs
//! that. Once the players are apart, little but the parity bound matters.

use std::array;

use super::board::Board;
use super::chambers::Walk;
use super::network::{self, Inputs};
use super::territory::{Part, Territories, distance};

/// The score of one unit of log-odds.
pub(super) const UNIT: f32 = 1000.0;

/// The score of one cell of plain territory.
const CELL: i32 = 50;

/// Apart, and with odds of over fifty to one, a position is not worth a search.
const SETTLED: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Strategy {
    /// Territory that can be used, given cut cells and checkerboard parity
    Chambers,
    /// Plain territory: the cells that a player can reach first
    Voronoi,
}

pub(super) struct Estimate {
    pub(super) score: i32,
    pub(super) is_settled: bool,
}

pub(super) enum Measured {
    /// With the log-odds.
    Apart(f32),
    Together(Inputs),
}

pub(super) struct Evaluator {
    pub(super) strategy: Strategy,
    walk: Walk<Part>,
}

impl Evaluator {
    pub(super) fn new(strategy: Strategy) -> Self {
        Self { strategy, walk: Walk::new() }
    }

    /// It is never inlined, or its many bitboards would swell each frame of a recursive search.
    #[inline(never)]
    pub(super) fn estimate<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
    ) -> Estimate {
        if self.strategy == Strategy::Voronoi {
            let [ours, theirs] = Territories::of(board).owned;
            return Estimate { score: CELL * (ours.count() - theirs.count()), is_settled: false };
        }
        let (odds, is_settled) = match self.measure(board) {
            Measured::Apart(odds) => (odds, odds.abs() > SETTLED),
            Measured::Together(inputs) => (network::TUNED.odds(&inputs), false),
        };
        Estimate { score: (odds * UNIT) as i32, is_settled }
    }

    pub(super) fn measure<const STRIDE: usize, const WORDS: usize>(
        &mut self,
        board: &Board<STRIDE, WORDS>,
    ) -> Measured {
        let territories = Territories::of(board);
        let Territories { owned, fronts, tied, depths, gap } = territories;
        let rooms =
            [0, 1].map(|player| territories.room(player, board.heads[player], &mut self.walk));
        // A cell with three or four open sides is seldom wasted.
        let [north, east, south, west] = board.open.sides();
        let roomy = north & east & (south | west) | south & west & (north | east);
        let inner = north & east & south & west;
        let [cells, roomy, inner] =
            [board.open, roomy, inner].map(|kind| owned.map(|own| (own & kind).count()));
        let most = rooms.map(|room| room.most);
        if territories.are_separated() {
            // Fitted to self-play, as is `doubt`.
            return Measured::Apart(
                (8.4 * lead(most) + 1.5 * lead(roomy)) / (1.0 + 0.145 * sum(cells)),
            );
        }

        let (front, tied) = (fronts.map(|front| front.count()), tied.count() as f32);
        let moves =
            [0, 1].map(|player| owned[player].count_around(board.heads[player], [1, STRIDE]));
        let corners =
            board.heads.map(|head| board.open.count_around(head, [STRIDE - 1, STRIDE + 1]));
        let (hurried, calm) = (rooms.map(|room| room.hurried), rooms.map(|room| room.calm));
        let (exposed, spare) = (rooms.map(|room| room.exposed), rooms.map(|room| room.spare));
        let (largest, theatres) = (rooms.map(|room| room.largest), rooms.map(|room| room.theatres));
        let leads = [
            hurried, most, cells, inner, roomy, calm, exposed, spare, largest, depths, front,
            theatres, moves, corners,
        ]
        .map(lead);
        // About how many cells may yet change hands.
        let doubt = 1.0 + 0.7 * sum(front) + 0.097 * sum(cells) + 0.78 * tied;
        let apart = distance(board.heads[0], board.heads[1], STRIDE);
        let share = |pair| sum(pair) / (sum(cells) + 1.0);
        Measured::Together(Inputs {
            // Each lead twice: against the doubt, and as it is.
            leads: array::from_fn(|at| match leads.get(at) {
                Some(lead) => 4.0 * squash(lead / doubt, 4.0),
                None => squash(leads[at - leads.len()], 4.0),
            }),
            setting: [
                squash(sum(front), 6.0),
                squash(tied, 3.0),
                squash(sum(cells), 100.0),
                squash(apart as f32, 5.0),
                // Only heads of one colour can collide.
                (apart % 2) as f32,
                share(calm),
                share(largest),
                share(inner),
                squash(sum(theatres), 2.0),
                squash(gap as f32, 5.0),
                share(hurried),
                share(exposed),
                sum(moves) / 6.0,
                1.0,
            ],
        })
    }
}

fn lead([ours, theirs]: [i32; 2]) -> f32 {
    (ours - theirs) as f32
}

fn sum([ours, theirs]: [i32; 2]) -> f32 {
    (ours + theirs) as f32
}

/// Brings any number between -1 and 1, and `half` to a half.
fn squash(number: f32, half: f32) -> f32 {
    number / (half + number.abs())
}
