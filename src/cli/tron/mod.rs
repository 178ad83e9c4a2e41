//! `gridwright tron`

mod bot;
mod contest;

use std::time::Duration;

use clap::Subcommand;

use super::{Exit, flags};
use crate::error::Error;

#[derive(Subcommand)]
pub(super) enum Tron {
    /// Play by the protocol of the 2010 Google AI Challenge, on standard input and output
    Bot(bot::Play),
    /// Referee two programs over many maps, from both seats
    Match(Box<contest::Match>),
}

impl Tron {
    pub(super) fn run(self) -> Result<Exit, Error> {
        match self {
            Self::Bot(command) => command.run(),
            Self::Match(command) => command.run(),
        }
    }
}

fn move_time(text: &str) -> Result<Duration, &'static str> {
    let time = flags::seconds(text).ok().filter(|time| !time.is_zero());
    time.ok_or("it must be a number of seconds, above 0")
}
