//! The command line: one file for each subcommand.

mod check;
mod compare;
mod completions;
mod draw;
mod export;
mod flags;
mod generate;
mod hint;
mod lsp;
mod models;
mod output;
mod report;
mod resilience;
mod serve;
mod signals;
mod sokoban;
mod solve;
mod stream;
mod tron;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{Parser, Subcommand};

use crate::error::Error;
use crate::milp;
use crate::words::printable_lines;

/// Solves puzzles by exact search and by MILP, and checks that the two agree.
#[derive(Parser)]
#[command(version = VERSION.as_str(), max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), milp::version()));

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
    /// Audit each puzzle: unique or not, the clues at fault or to spare, the grade, the key
    Check(check::Check),
    /// Give the easiest next step of a half-solved puzzle, or say which entry is wrong
    Hint(hint::Hint),
    /// Make new puzzles of a given size and grade
    Generate(generate::Generate),
    /// Draw puzzles and their answers as an SVG or PDF file
    Draw(draw::Draw),
    /// Open the workbench: write a model and draft a puzzle in the browser
    Serve(serve::Serve),
    /// Merge results files into one, or into an HTML page
    Report(report::Report),
    /// Write one instance's MILP as an LP or MPS file, or each instance's puzz.link address
    Export(export::Export),
    /// List the built-in models, or print one
    Models(models::Models),
    /// Make training data from Sokoban levels
    #[command(subcommand)]
    Sokoban(sokoban::Sokoban),
    /// Give the resilience R(d) of a denominator, or list its record lows
    #[command(subcommand)]
    Resilience(resilience::Resilience),
    /// Play Tron, or referee a match between two programs
    #[command(subcommand)]
    Tron(tron::Tron),
    /// Serve an editor as a language server, on standard input and output
    Lsp(lsp::Lsp),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Completions),
}

/// The exit statuses.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Fine = 0,
    /// `check` found no solution, several, or a key that differs.
    Flawed = 1,
    /// Wrong usage, or an input could not be read.
    Mistake = 2,
    /// A limit left a question open.
    Open = 3,
    /// Two engines disagree, or the judge refused an answer.
    Wrong = 4,
}

/// Runs the command line on the process's own arguments.
pub fn run_command_line() -> ExitCode {
    run_command(env::args_os()).into()
}

/// Runs the `gridwright` command, and gives its exit status. The first argument is the program's name.
///
/// It writes to standard output and standard error, and takes over Ctrl-C for the rest of the process.
pub fn run_command(arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let command = match Arguments::try_parse_from(&arguments) {
        Ok(parsed) => parsed.command,
        Err(error) => return usage(&error, &arguments) as u8,
    };
    let exit = match command {
        Command::Solve(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Draw(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Hint(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Models(command) => command.run(),
        Command::Sokoban(command) => command.run(),
        Command::Resilience(command) => command.run(),
        Command::Tron(command) => command.run(),
    };
    let exit = exit.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        Exit::Mistake
    });
    exit as u8
}

/// Prints the help, the version or an error of usage. An error quotes the arguments, so if one holds an
/// escape code, it is shown without any.
fn usage(error: &clap::Error, arguments: &[OsString]) -> Exit {
    let has_code = |word: &OsString| word.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && arguments.iter().any(has_code) {
        say(error.to_string().trim_end());
    } else {
        let _ = error.print();
    }
    if error.use_stderr() { Exit::Mistake } else { Exit::Fine }
}

/// Writes a line to standard error, which may be closed. It may hold a user's text.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&line.to_string()));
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
