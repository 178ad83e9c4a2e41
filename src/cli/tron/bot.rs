//! `gridwright tron bot`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;

use super::super::{Exit, unless_closed};
use crate::error::Error;
use crate::input::Lines;
use crate::puzzles::tron::{self, Bot, Strategy};

#[derive(Args)]
pub(in super::super) struct Play {
    /// The time for each move, from when its map starts to arrive
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = super::move_time, allow_negative_numbers = true)]
    move_time: Duration,

    /// How to judge a position while the players can still meet
    #[arg(long, default_value = "chambers")]
    strategy: Strategy,
}

impl Play {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut bot = Bot::new(self.strategy, self.move_time);
        let mut lines = Lines::open(io::stdin())
            .map_err(|error| Error::new(format!("standard input cannot be read: {error}")))?;
        while tron::skip_to_map(&mut lines) {
            let start = Instant::now();
            let position = tron::next_map(&mut lines)
                .map_err(|error| lines.take_failure().unwrap_or(error).in_file("stdin"))?;
            if let Err(failure) =
                writeln!(io::stdout(), "{}", bot.choose(&position, start).number())
            {
                return unless_closed(failure).map(|()| Exit::Fine);
            }
        }
        lines.take_failure().map_or(Ok(Exit::Fine), |error| Err(error.in_file("stdin")))
    }
}
