//! The referee: games between two programs that speak the contest's protocol.
//!
//! Each game starts both programs afresh. Each turn both are sent the map, and think at once.

#[cfg(unix)]
mod group;
mod program;
mod replay;
mod score;

use std::time::Duration;

pub(crate) use program::CommandLine;
pub(crate) use replay::page;
pub(crate) use score::Score;

use self::program::{Forfeit, Program};
use super::position::{Direction, Outcome, Position};
use crate::budget::Interrupt;
use crate::error::Error;

/// How many pairs of cells are drawn before a map is held to have no room for a game.
const DRAWS: usize = 10_000;

pub(crate) struct Referee {
    pub(crate) programs: [CommandLine; 2],
    /// The longest wait for a move.
    pub(crate) allowance: Duration,
    /// The same, for the first move of a game.
    pub(crate) first_allowance: Duration,
    pub(crate) interrupt: Interrupt,
}

/// Where a game begins. The first program is player 1.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) map: String,
    pub(crate) seed: Option<u64>,
    /// The head that the first program has, of the two as they were drawn or written: 1 or 2.
    pub(crate) seat: u8,
    position: Position,
}

impl Start {
    /// The same start from both seats. With a seed it is random, and otherwise the map's own.
    pub(crate) fn pair(
        map: &str,
        position: &Position,
        seed: Option<u64>,
    ) -> Result<[Self; 2], Error> {
        let no_room = || Error::new(format!("{map} has no room for random starts"));
        let position = match seed {
            Some(seed) => scattered(position, seed).ok_or_else(no_room)?,
            None => position.clone(),
        };
        let seats = [(2, position.swapped()), (1, position)];
        let [second, first] =
            seats.map(|(seat, position)| Self { map: map.to_owned(), seed, seat, position });
        Ok([first, second])
    }
}

/// The map with its heads on any two cells from which the players can meet, all equally likely.
fn scattered(map: &Position, seed: u64) -> Option<Position> {
    let (mut random, mut empty) = (fastrand::Rng::with_seed(seed), map.clone());
    map.heads.into_iter().for_each(|head| empty.set_open(head, true));
    let cells: Vec<_> = empty.cells().filter(|&cell| empty.is_open(cell)).collect();
    let draw = || {
        let heads = [(); 2].map(|()| cells[random.u32(..cells.len() as u32) as usize]);
        let mut position = Position { heads, ..empty.clone() };
        heads.into_iter().for_each(|head| position.set_open(head, false));
        position
    };
    std::iter::repeat_with(draw)
        .take(DRAWS)
        .find(|drawn| drawn.heads[0] != drawn.heads[1] && !drawn.is_separated())
}

pub(crate) struct Game {
    pub(crate) start: Start,
    /// Both moves of each turn, with any that crashed.
    pub(crate) turns: Vec<[Direction; 2]>,
    ending: Ending,
    /// For each program, how long its moves took in all, and the longest that one took.
    total_time: [Duration; 2],
    longest_time: [Duration; 2],
}

enum Ending {
    /// Who crashed.
    Crash([bool; 2]),
    /// At least one program gave no move.
    Forfeit([Option<Forfeit>; 2]),
}

impl Game {
    /// For the first program.
    pub(crate) fn outcome(&self) -> Outcome {
        Outcome::by_more(match &self.ending {
            Ending::Crash(crashed) => crashed.map(|crashed| !crashed),
            Ending::Forfeit(forfeits) => forfeits.each_ref().map(Option::is_none),
        })
    }

    /// Why the game ended, like `B crashed`.
    pub(crate) fn reason(&self) -> String {
        let reasons = match &self.ending {
            Ending::Crash([true, true]) => return "both crashed".to_owned(),
            Ending::Crash(crashed) => crashed.map(|crashed| crashed.then(|| "crashed".to_owned())),
            Ending::Forfeit(forfeits) => {
                forfeits.each_ref().map(|forfeit| forfeit.as_ref().map(Forfeit::to_string))
            }
        };
        let named = ["A", "B"]
            .iter()
            .zip(reasons)
            .filter_map(|(name, why)| Some(format!("{name} {}", why?)));
        named.collect::<Vec<_>>().join(", and ")
    }
}

impl Referee {
    /// Plays one game. There is none if it was interrupted.
    pub(crate) fn play(&self, start: Start) -> Result<Option<Game>, Error> {
        let programs = [Program::start(&self.programs[0])?, Program::start(&self.programs[1])?];
        let (mut position, mut turns) = (start.position.clone(), Vec::new());
        let (mut total_time, mut longest_time) = ([Duration::ZERO; 2], [Duration::ZERO; 2]);
        let ending = loop {
            let allowance = if turns.is_empty() { self.first_allowance } else { self.allowance };
            let maps = [position.to_string(), position.swapped().to_string()];
            // Whoever is asked first may get a core first, so they take turns at that too.
            let order = [turns.len() % 2, 1 - turns.len() % 2];
            let mut asked = order.map(|player| programs[player].ask(maps[player].clone()));
            asked.rotate_left(order[0]);
            let answers = [0, 1]
                .map(|player| programs[player].answer(asked[player], allowance, &self.interrupt));
            if self.interrupt.is_triggered() {
                return Ok(None);
            }
            let [Ok(first), Ok(second)] = answers else {
                break Ending::Forfeit(answers.map(Result::err));
            };
            for (player, (_, time)) in [first, second].into_iter().enumerate() {
                total_time[player] += time;
                longest_time[player] = longest_time[player].max(time);
            }
            turns.push([first.0, second.0]);
            let survived = position.play([first.0, second.0]);
            if survived != [true; 2] {
                break Ending::Crash(survived.map(|survived| !survived));
            }
        };
        Ok(Some(Game { start, turns, ending, total_time, longest_time }))
    }
}
