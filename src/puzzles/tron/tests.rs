//! The searches against brute forces that know only the rules.

use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;

use super::Bot;
use super::board::{Board, Task, with_board};
use super::check;
use super::evaluate::{Evaluator, Strategy};
use super::fill::{Fill, Region};
use super::position::{Direction, Outcome, Position};
use super::prove::Prover;
use super::search::{Memory, Search};
use super::territory::Territories;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;

fn random_position(random: &mut Rng, [height, width]: [usize; 2], walls: f64) -> Position {
    let cells = random.choose_multiple(Cell::rectangle(height, width), 2);
    let open = (0..height * width).map(|_| random.f64() >= walls).collect();
    let mut position = Position { width, open, heads: [cells[0], cells[1]] };
    cells.into_iter().for_each(|head| position.set_open(head, false));
    position
}

fn small_positions(count: u64, sides: [usize; 2]) -> impl Iterator<Item = Position> {
    (0..count).map(move |seed| {
        let mut random = Rng::with_seed(seed);
        let (size, walls) =
            (sides.map(|side| random.usize(side - 2..=side)), 0.05 + random.f64() * 0.3);
        random_position(&mut random, size, walls)
    })
}

fn drawn(rows: &[&str]) -> Position {
    let cells =
        || Cell::rectangle(rows.len(), rows[0].len()).zip(rows.iter().flat_map(|row| row.chars()));
    let heads = ['1', '2'].map(|head| cells().find(|&(_, mark)| mark == head).unwrap().0);
    Position { width: rows[0].len(), open: cells().map(|(_, mark)| mark == '.').collect(), heads }
}

fn longest(position: &mut Position, from: Cell) -> usize {
    let mut most = 0;
    for next in Direction::ALL.map(|step| step.of(from)) {
        if position.is_open(next) {
            position.set_open(next, false);
            most = most.max(1 + longest(position, next));
            position.set_open(next, true);
        }
    }
    most
}

/// What one move guarantees, with the game played out to the crash.
fn guarantee(position: &Position, ours: Direction) -> Outcome {
    let after = |theirs| {
        let mut next = position.clone();
        match next.play([ours, theirs]) {
            [true, true] => best_guarantee(&next),
            survived => Outcome::by_more(survived),
        }
    };
    Direction::ALL.into_iter().map(after).min().unwrap()
}

fn best_guarantee(position: &Position) -> Outcome {
    let moves = position.moves(0).pad_using(1, |_| Direction::North);
    moves.map(|step| guarantee(position, step)).max().unwrap()
}

fn filled(position: &Position) -> Fill {
    let mut fill = Fill::new(&Region::of(position, 0));
    while fill.can_improve() {
        fill.improve(Budget::UNLIMITED, &mut 0).unwrap();
    }
    assert_eq!(check::walk(position, 0, &fill.steps()).map(|cells| cells.len()), Ok(fill.length()));
    fill
}

#[test]
fn a_fill_is_as_long_as_brute_force_finds() {
    let mut swept = 0;
    for mut position in small_positions(1500, [6, 6]) {
        let (first, last, head) =
            (Fill::new(&Region::of(&position, 0)), filled(&position), position.heads[0]);
        let most = longest(&mut position, head);
        assert!((first.length()..=first.bound()).contains(&most), "{position}");
        assert_eq!((last.length(), last.bound()), (most, most), "{position}");
        swept += usize::from(first.bound() > most);
    }
    assert!(swept > 100, "only {swept} regions needed more than the parity bound");
}

#[test]
fn a_fill_does_not_depend_on_the_way_that_it_is_swept() {
    for seed in 0..30 {
        let position = random_position(&mut Rng::with_seed(seed), [9, 10], 0.17);
        let mut turned = position.clone();
        turned.open.reverse();
        turned.heads = position.heads.map(|head| Cell::new(10 - head.row, 11 - head.column));
        let [one, other] = [&position, &turned].map(filled);
        assert!(
            one.is_proved() && other.is_proved() && one.length() == other.length(),
            "{position}"
        );
    }
}

#[test]
fn a_fill_that_is_stopped_keeps_a_path_and_claims_no_proof() {
    let position = random_position(&mut Rng::with_seed(1), [20, 20], 0.15);
    let mut fill = Fill::new(&Region::of(&position, 0));
    assert_eq!(
        fill.improve(Budget::new(Instant::now(), None, 1 << 12, None), &mut 0),
        Err(Limit::Memory)
    );
    assert!(!fill.is_proved() && check::walk(&position, 0, &fill.steps()).unwrap().len() > 200);
}

#[test]
fn a_proof_and_its_move_are_what_brute_force_finds() {
    let mut seen = Vec::new();
    for position in small_positions(400, [4, 5]) {
        let (proof, ending) =
            with_board(&position, Prover { budget: Budget::UNLIMITED, nodes: &mut 0 });
        let outcome = best_guarantee(&position);
        assert_eq!((proof.least, proof.most, ending), (outcome, outcome, Ok(())), "{position}");
        if !position.is_separated() {
            assert_eq!(
                proof.step.map_or(Outcome::Loss, |step| guarantee(&position, step)),
                outcome,
                "{position}"
            );
            seen.push(outcome);
        }
    }
    assert_eq!(seen.into_iter().sorted().dedup().count(), 3);
}

#[test]
fn both_strategies_keep_a_won_position_won() {
    let won = small_positions(300, [4, 5])
        .filter(|position| !position.is_separated() && best_guarantee(position) == Outcome::Win);
    let won = won.collect_vec();
    assert!(won.len() > 30);
    for (position, strategy) in
        won.iter().cartesian_product([Strategy::Chambers, Strategy::Voronoi])
    {
        let mut memory = Memory::new(strategy, 1 << 10);
        let (step, _) = with_board(position, Search::new(&mut memory, Budget::UNLIMITED, 100_000));
        assert_eq!(guarantee(position, step), Outcome::Win, "{strategy:?} {position}");
    }
}

/// The plain count of each player's territory, and the score of the default strategy.
struct Measure;

impl Task for Measure {
    type Output = ([i32; 2], i32);

    fn run<const STRIDE: usize, const WORDS: usize>(
        self,
        board: Board<STRIDE, WORDS>,
    ) -> Self::Output {
        let owned = Territories::of(&board).owned.map(|cells| cells.count());
        (owned, Evaluator::new(Strategy::Chambers).estimate(&board).score)
    }
}

#[test]
fn territory_is_right_and_the_odds_are_opposite_on_every_size_of_board() {
    for size in [[16, 15], [15, 16], [24, 23], [25, 23], [51, 49], [3, 50], [128, 128]] {
        let position = random_position(&mut Rng::with_seed(3), size, 0.1);
        let (mut rest, mut waves, mut owned) =
            (position.clone(), position.heads.map(|head| vec![head]), [0; 2]);
        while waves.iter().any(|wave| !wave.is_empty()) {
            waves = waves.map(|wave| {
                let around =
                    wave.into_iter().flat_map(|cell| Direction::ALL.map(|step| step.of(cell)));
                around.filter(|&cell| rest.is_open(cell)).unique().collect()
            });
            for player in 0..2 {
                owned[player] +=
                    waves[player].iter().filter(|cell| !waves[1 - player].contains(cell)).count()
                        as i32;
                waves[player].iter().for_each(|&cell| rest.set_open(cell, false));
            }
        }
        let [ours, theirs] = [&position, &position.swapped()].map(|view| with_board(view, Measure));
        assert_eq!((ours.0, ours.1), (owned, -theirs.1), "{size:?}");
    }
}

#[test]
fn the_default_strategy_counts_only_one_dead_end() {
    let position = drawn(&["....1....#2.....", "####.###########", "####.###########"]);
    let (owned, score) = with_board(&position, Measure);
    assert!(owned == [10, 5] && score < 0, "{owned:?} {score}");
}

#[test]
fn the_bot_walks_a_longest_path_whatever_it_was_shown_before() {
    let mut bot = Bot::new(Strategy::Chambers, Duration::from_secs(60));
    for mut position in small_positions(300, [6, 6]) {
        let [head, other] = position.heads;
        position
            .moves(1)
            .collect_vec()
            .into_iter()
            .for_each(|step| position.set_open(step.of(other), false));
        // It is left in the middle of its path, for the next position to interrupt.
        for left in (3..longest(&mut position, head)).rev() {
            let head = bot.choose(&position, Instant::now()).of(position.heads[0]);
            assert!(position.is_open(head));
            position.set_open(head, false);
            position.heads[0] = head;
            assert_eq!(longest(&mut position, head), left, "{position}");
        }
    }
}

#[test]
fn with_no_time_the_bot_still_avoids_the_walls() {
    for position in small_positions(200, [6, 6]).filter(|position| position.moves(0).count() > 0) {
        let step = Bot::new(Strategy::Chambers, Duration::ZERO).choose(&position, Instant::now());
        assert!(position.moves(0).contains(&step), "{position}");
    }
}

#[test]
fn the_checker_refuses_a_crash() {
    use Direction::*;
    let position = drawn(&["1..", ".#2"]);
    assert_eq!(
        check::walk(&position, 0, &[East, East]),
        Ok(vec![Cell::new(1, 2), Cell::new(1, 3)])
    );
    for steps in
        [&[North][..], &[East, South], &[East, West], &[East, East, West], &[East, East, South]]
    {
        assert!(check::walk(&position, 0, steps).is_err(), "{steps:?}");
    }
}
