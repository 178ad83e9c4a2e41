//! The command line: one file for each subcommand.

mod compare;
mod export;
mod flags;
mod models;
mod solve;
mod stream;
mod tron;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Error;

/// Solves puzzles by exact search and by MILP, and checks that the two agree.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  gridwright solve monday.txt --unique
  gridwright compare puzzles/ --formulation all
  gridwright solve --model my-rules.gw grid.txt --format jsonl";

#[derive(Subcommand)]
enum Command {
    /// Solve each instance with one engine
    Solve(solve::Solve),
    /// Solve each instance by search and by MILP, and say whether they agree
    Compare(compare::Compare),
    /// Write one instance's MILP as an LP or MPS file
    Export(export::Export),
    /// List the built-in models, or print one
    Models(models::Models),
    /// Play Tron, or referee a match between two programs
    #[command(subcommand)]
    Tron(tron::Tron),
}

/// The exit statuses.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Fine = 0,
    /// Wrong usage, or an input could not be read.
    Mistake = 2,
    /// A limit left a question open.
    Open = 3,
    /// Two engines disagree, or the judge refused an answer.
    Wrong = 4,
}

/// Runs the command line. It is the binary's, and no part of the library's interface.
pub fn run() -> ExitCode {
    let exit = match Arguments::parse().command {
        Command::Solve(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Models(command) => command.run(),
        Command::Tron(command) => command.run(),
    };
    let exit = exit.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        Exit::Mistake
    });
    ExitCode::from(exit as u8)
}

/// Writes a line to standard error, which may be closed.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A closed pipe is the reader's way to say "enough", and no error.
fn unless_closed(failure: io::Error) -> Result<(), Error> {
    match failure.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Error::new(format!("the results could not be written: {failure}"))),
    }
}

fn print(text: &str) -> Result<Exit, Error> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .or_else(unless_closed)
        .map(|()| Exit::Fine)
}
