//! `gridwright tron match`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::super::{Exit, flags, say, signals, unless_closed};
use crate::batch::files::Target;
use crate::error::Error;
use crate::puzzles::tron::Position;
use crate::puzzles::tron::referee::{self, CommandLine, Game, Referee, Score, Start};
use crate::render::json_line;
use crate::solve::Model;
use crate::words::{counted, printable};

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(in super::super) struct Match {
    /// The program that is scored, with its arguments, in quotes
    a: CommandLine,

    /// Its opponent
    b: CommandLine,

    /// Files or folders of maps, which are played in turn
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,

    /// How many games: two from each start, one in each seat [default: two a map]
    #[arg(long, value_name = "N", value_parser = even)]
    games: Option<usize>,

    /// Start on random cells, by the seeds N, N + 1, … [default: where the map says]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The time for each move. The programs are not told it
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = super::move_time, allow_negative_numbers = true)]
    move_time: Duration,

    /// How much longer a move may take before it is late
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = flags::seconds, allow_negative_numbers = true)]
    grace: Duration,

    /// More time for the first move of each game
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = flags::seconds, allow_negative_numbers = true)]
    start_up: Duration,

    /// Write a page that replays the games in a browser
    #[arg(long, value_name = "FILE.html", value_parser = page)]
    replay: Option<PathBuf>,

    /// How to write the results
    #[arg(long, default_value = "text")]
    format: Format,
}

const EXAMPLE: &str = "Example:
  gridwright tron match \"gridwright tron bot\" \"python3 mine.py\" maps/ --games 20 --seed 1";

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

impl Match {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let maps = read_maps(&self.maps)?;
        let wanted = self.games.unwrap_or(2 * maps.len());
        let pair = |index: usize| {
            let (name, position) = &maps[index % maps.len()];
            Start::pair(name, position, self.seed.map(|seed| seed.wrapping_add(index as u64)))
        };
        // What can be known to fail does so before a long match, and not after it.
        (0..maps.len().min(wanted / 2)).try_for_each(|index| pair(index).map(drop))?;
        let replay = self.replay.as_ref().map(|path| Target::new(path, &self.maps)).transpose()?;
        let allowance = self.move_time.saturating_add(self.grace);
        let referee = Referee {
            programs: [self.a.clone(), self.b.clone()],
            allowance,
            first_allowance: allowance.saturating_add(self.start_up),
            interrupt: signals::on_ctrl_c(),
        };

        let mut games = Vec::new();
        let ending = self.play(&referee, (0..wanted / 2).map(pair).flatten_ok(), &mut games);
        if !games.is_empty() {
            write_line(&self.summary(&Score::of(&games)))?;
            if let Some(replay) = replay {
                let page = referee::page(&referee.programs, &games);
                replay.write(|out| out.write_all(page.as_bytes()))?;
            }
        }
        ending?;
        if referee.interrupt.is_triggered() && games.len() < wanted {
            say(format_args!("interrupted after {}", counted(games.len(), "game")));
            return Ok(Exit::Open);
        }
        Ok(Exit::Fine)
    }

    /// Until the starts run out, Ctrl-C is pressed, or nobody reads the results.
    fn play(
        &self,
        referee: &Referee,
        starts: impl Iterator<Item = Result<Start, Error>>,
        games: &mut Vec<Game>,
    ) -> Result<(), Error> {
        for start in starts {
            let Some(game) = referee.play(start?)? else { break };
            let line = self.result(games.len() + 1, &game);
            games.push(game);
            if !write_line(&line)? {
                break;
            }
        }
        Ok(())
    }

    fn result(&self, number: usize, game: &Game) -> Vec<u8> {
        if let Format::Jsonl = self.format {
            return json_line(game);
        }
        let Start { map, seed, seat, .. } = &game.start;
        format!(
            "{number}. {}{}, seat {seat}: {} after {} ({})\n",
            printable(map),
            seed.map(|seed| format!(", seed {seed}")).unwrap_or_default(),
            game.outcome().name(),
            counted(game.turns.len(), "turn"),
            game.reason(),
        )
        .into_bytes()
    }

    fn summary(&self, score: &Score) -> Vec<u8> {
        if let Format::Jsonl = self.format {
            return json_line(score);
        }
        let conduct = |name: &str, program: &CommandLine, at: usize| {
            format!(
                "{name}: {program}\n   {:.1} ms a move, at most {:.1}; forfeits: {} late, {} illegal, {} missing",
                score.mean_seconds[at] * 1e3,
                score.longest_seconds[at] * 1e3,
                score.late[at],
                score.illegal[at],
                score.missing[at],
            )
        };
        let Score { wins, draws, losses, .. } = score;
        let [least, most] = score.interval.map(|end| end * 100.0);
        format!(
            "\n{}\n{}\nA won {wins}, drew {draws} and lost {losses}: {:.1}% (95% interval {least:.1}% to {most:.1}%)\n",
            conduct("A", &self.a, 0),
            conduct("B", &self.b, 1),
            score.score * 100.0,
        )
        .into_bytes()
    }
}

/// Each map with its name. There is at least one, for an empty input is an error.
fn read_maps(paths: &[PathBuf]) -> Result<Vec<(String, Position)>, Error> {
    let model = Model::built_in("tron")?;
    flags::entries(&model, paths)?
        .map(|entry| entry.read(&model.reading).map_err(|unreadable| unreadable.error))
        .map_ok(|instance| (instance.id().to_owned(), Position::of(&instance)))
        .collect()
}

/// False if the pipe is closed.
fn write_line(line: &[u8]) -> Result<bool, Error> {
    io::stdout()
        .write_all(line)
        .map(|()| true)
        .or_else(|failure| unless_closed(failure).map(|()| false))
}

fn even(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|&count: &usize| count > 0 && count.is_multiple_of(2));
    count.ok_or("it must be an even number from 2, so that each start is played from both seats")
}

fn page(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|end| text.to_lowercase().ends_with(end));
    is_page.then(|| text.into()).ok_or("its name must end in .html")
}
