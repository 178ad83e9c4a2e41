//! Fits `network.txt` to self-play on random maps, in a few minutes:
//!
//! ```sh
//! cargo test --release --lib tron::tune -- --ignored --nocapture
//! ```
//!
//! A position's target is a running mean of what the searches made of the positions after it, and
//! in the end of the result. That is far less noisy than the result alone.

use fastrand::Rng;
use itertools::Itertools;

use super::board::{Board, Task, with_board};
use super::evaluate::{Evaluator, Measured, Strategy, UNIT};
use super::fill::{Fill, Region};
use super::network::{Inputs, Network, ROWS, UNITS};
use super::position::{Direction, Outcome, Position};
use super::search::{Memory, Search};
use crate::budget::Budget;
use crate::grid::Cell;

const GAMES: usize = 8000;
const NODES: u64 = 400;
/// How often a turn has a random move, so that the poor positions of a search are seen too.
const WHIMS: f32 = 0.04;
/// The share of a target that comes from the next turn's.
const FORESIGHT: f32 = 0.88;
const STEPS: usize = 60_000;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.01;
const DECAY: f32 = 2e-5;

/// A position, and player 1's expected points.
type Sample = (Inputs, f32);

#[test]
#[ignore = "it rewrites the weights"]
fn tune() {
    let mut random = Rng::with_seed(1);
    let samples = (0..GAMES).flat_map(|_| play(start(&mut random), &mut random)).collect_vec();
    let (unseen, seen) = samples.split_at(samples.len() / 20);
    let network = fit(seen, &mut random);
    let [error, guessing] = [&network, &Network([[0.0; UNITS]; ROWS])].map(|network| {
        let square = |(inputs, target): &Sample| (points(network.odds(inputs)) - target).powi(2);
        (unseen.iter().map(square).sum::<f32>() / unseen.len() as f32).sqrt()
    });
    println!(
        "{} positions; error {error:.3} on unseen games, against {guessing:.3}",
        samples.len()
    );
    assert!(error < guessing / 2.0);
    let line =
        |row: &[f32; UNITS]| row.iter().map(|weight| format!("{weight:.3}")).join(" ") + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/puzzles/tron/network.txt");
    std::fs::write(path, network.0.iter().map(line).join("")).unwrap();
}

fn points(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// A room with straight walls and perhaps pillars, and a start that is seldom lopsided.
fn start(random: &mut Rng) -> Position {
    let side = if random.u8(..3) == 0 { 16..24 } else { 9..16 };
    let (width, height) = (random.i64(side.clone()), random.i64(side));
    let open = vec![true; (width * height) as usize];
    let mut map = Position { width: width as usize, open, heads: [Cell::new(1, 1); 2] };
    let anywhere = |random: &mut Rng| Cell::new(random.i64(1..=height), random.i64(1..=width));
    for _ in 0..random.i64(0..width) {
        let (first, length) = (anywhere(random), random.i64(1..width * 2 / 3));
        let (down, across) = [(0, 1), (1, 0), (0, 1), (1, 0), (1, 1), (1, -1)][random.usize(..6)];
        let wall =
            (0..length).map(|at| Cell::new(first.row + at * down, first.column + at * across));
        wall.filter(|cell| cell.is_within(height as usize, width as usize))
            .for_each(|cell| map.set_open(cell, false));
    }
    if random.u8(..12) == 0 {
        map.cells()
            .filter(|cell| cell.row % 2 + cell.column % 2 == 0)
            .for_each(|cell| map.set_open(cell, false));
    }
    for _ in 0..100 {
        let mut position = Position { heads: [anywhere(random), anywhere(random)], ..map.clone() };
        position.heads.into_iter().for_each(|head| position.set_open(head, false));
        if position.heads[0] != position.heads[1]
            && !position.is_separated()
            && (advise(&position, &mut Memory::new(Strategy::Chambers, 64), 20).1 - 0.5).abs()
                < 0.3 + random.f32() * 0.25
        {
            return position;
        }
    }
    start(random)
}

/// Player 1's move, and its expected points.
fn advise(position: &Position, memory: &mut Memory, nodes: u64) -> (Direction, f32) {
    let (step, score) = with_board(position, Search::new(memory, Budget::UNLIMITED, nodes));
    (step, points(score as f32 / UNIT))
}

impl Task for &mut Evaluator {
    type Output = Measured;

    fn run<const STRIDE: usize, const WORDS: usize>(self, board: Board<STRIDE, WORDS>) -> Measured {
        self.measure(&board)
    }
}

fn play(mut position: Position, random: &mut Rng) -> Vec<Sample> {
    let (mut evaluator, mut turns) = (Evaluator::new(Strategy::Chambers), Vec::new());
    let mut memories = [(); 2].map(|()| Memory::new(Strategy::Chambers, 1 << 12));
    let outcome = loop {
        let Measured::Together(inputs) = with_board(&position, &mut evaluator) else {
            break Outcome::by_more([0, 1].map(|player| {
                let mut fill = Fill::new(&Region::of(&position, player));
                fill.improve(Budget::UNLIMITED, &mut 0).unwrap();
                fill.length()
            }));
        };
        let views = [position.clone(), position.swapped()];
        let advice = [0, 1].map(|player| advise(&views[player], &mut memories[player], NODES));
        let (mut moves, is_whim) = (advice.map(|(step, _)| step), random.f32() < WHIMS);
        if is_whim {
            let player = random.usize(..2);
            moves[player] =
                random.choice(position.moves(player).collect_vec()).unwrap_or(moves[player]);
        }
        let [ours, theirs] = advice.map(|(_, points)| points);
        turns.push((inputs, (ours + 1.0 - theirs) / 2.0, if is_whim { 0.0 } else { FORESIGHT }));
        let survived = position.play(moves);
        if survived != [true; 2] {
            break Outcome::by_more(survived);
        }
    };
    let mut target = f32::from(outcome as u8) / 2.0;
    let sample = |(inputs, searched, foresight): (Inputs, f32, f32)| {
        target = foresight * target + (1.0 - foresight) * searched;
        (inputs, target)
    };
    turns.into_iter().rev().map(sample).collect()
}

/// Minimises the cross-entropy by Adam.
fn fit(samples: &[Sample], random: &mut Rng) -> Network {
    let mut network =
        Network([(); ROWS].map(|()| [(); UNITS].map(|()| 0.8 * (random.f32() - 0.5))));
    let mut moments = [(0.0, 0.0); ROWS * UNITS];
    for step in 0..STEPS {
        let mut slopes = [[0.0; UNITS]; ROWS];
        for _ in 0..BATCH {
            add_slopes(&network, &samples[random.usize(..samples.len())], &mut slopes);
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / STEPS as f32);
        let weights = network.0.as_flattened_mut().iter_mut();
        for ((weight, slope), (mean, square)) in
            weights.zip(slopes.as_flattened()).zip(&mut moments)
        {
            let slope = slope / BATCH as f32 + DECAY * *weight;
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-16;
            // A dead unit's weights would dwindle into the range where arithmetic is slow.
            *weight -= rate * *mean / f32::sqrt(*square) - 1e-12;
        }
    }
    network
}

fn add_slopes(network: &Network, (inputs, target): &Sample, slopes: &mut [[f32; UNITS]; ROWS]) {
    let error = points(network.odds(inputs)) - target;
    let views = network.views(inputs);
    let [ours, theirs] = views.map(|view| -> [f32; UNITS] {
        std::array::from_fn(|unit| f32::from(view[unit] > 0.0) * error * network.0[ROWS - 1][unit])
    });
    let signed = inputs
        .leads
        .iter()
        .map(|lead| (lead, 1.0))
        .chain(inputs.setting.iter().map(|input| (input, -1.0)));
    for (row, (input, sign)) in slopes.iter_mut().zip(signed) {
        (0..UNITS).for_each(|unit| row[unit] += input * (ours[unit] + sign * theirs[unit]));
    }
    (0..UNITS).for_each(|unit| slopes[ROWS - 1][unit] += error * (views[0][unit] - views[1][unit]));
}
