//! What a match came to, for the first program.

use std::time::Duration;

use super::super::position::Outcome;
use super::{Ending, Forfeit, Game};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.96;

#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Score {
    pub(crate) games: usize,
    pub(crate) wins: usize,
    pub(crate) draws: usize,
    pub(crate) losses: usize,
    /// The share of the points, a draw being half a point.
    pub(crate) score: f64,
    pub(crate) interval: [f64; 2],
    /// For each program, the games that it forfeited in each way.
    pub(crate) late: [usize; 2],
    pub(crate) illegal: [usize; 2],
    pub(crate) missing: [usize; 2],
    /// For each program, the seconds that a move took.
    pub(crate) mean_seconds: [f64; 2],
    pub(crate) longest_seconds: [f64; 2],
}

impl Score {
    /// The two games of each start follow each other. There is at least one game.
    pub(crate) fn of(games: &[Game]) -> Self {
        let count = |outcome| games.iter().filter(|game| game.outcome() == outcome).count();
        let forfeits = |is_kind: fn(&Forfeit) -> bool| {
            [0, 1].map(|player| {
                let is_forfeited = |game: &&Game| {
                    matches!(&game.ending, Ending::Forfeit(by) if by[player].as_ref().is_some_and(is_kind))
                };
                games.iter().filter(is_forfeited).count()
            })
        };
        let turns = games.iter().map(|game| game.turns.len()).sum::<usize>().max(1);
        let points: Vec<_> =
            games.iter().map(|game| f64::from(game.outcome() as u8) / 2.0).collect();
        Self {
            games: games.len(),
            wins: count(Outcome::Win),
            draws: count(Outcome::Draw),
            losses: count(Outcome::Loss),
            score: mean(&points),
            interval: interval(&points),
            late: forfeits(|forfeit| *forfeit == Forfeit::Late),
            illegal: forfeits(|forfeit| matches!(forfeit, Forfeit::Illegal(_))),
            missing: forfeits(|forfeit| *forfeit == Forfeit::Missing),
            mean_seconds: [0, 1].map(|player| {
                let total: Duration = games.iter().map(|game| game.total_time[player]).sum();
                total.as_secs_f64() / turns as f64
            }),
            longest_seconds: [0, 1].map(|player| {
                let longest = games.iter().map(|game| game.longest_time[player]).max();
                longest.unwrap_or_default().as_secs_f64()
            }),
        }
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

/// A 95% interval for the score. Two games from one start are not independent, so each pair is one
/// sample. As in Agresti and Coull's interval, two won and two lost samples are added, which keeps a
/// short or one-sided match from looking certain.
fn interval(points: &[f64]) -> [f64; 2] {
    let samples: Vec<_> = points.chunks(2).map(mean).chain([0.0, 0.0, 1.0, 1.0]).collect();
    let centre = mean(&samples);
    let squares: Vec<_> = samples.iter().map(|sample| (sample - centre).powi(2)).collect();
    let reach = Z * (mean(&squares) / samples.len() as f64).sqrt();
    [centre - reach, centre + reach].map(|end| end.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::interval;

    fn percent(points: &[f64]) -> [f64; 2] {
        interval(points).map(|end| (end * 1000.0).round() / 10.0)
    }

    #[test]
    fn pairs_that_are_won_or_lost_whole_give_the_plus_four_interval() {
        // 62/104 ± 1.96 √(62 · 42 / 104³)
        assert_eq!(percent(&[[1.0; 120].as_slice(), &[0.0; 80]].concat()), [50.2, 69.0]);
        assert_eq!(percent(&[1.0; 2]), [17.1, 100.0]);
    }

    #[test]
    fn the_luck_of_a_seat_cancels() {
        assert_eq!(percent(&[1.0, 0.0].repeat(100)), [48.1, 51.9]);
    }
}
