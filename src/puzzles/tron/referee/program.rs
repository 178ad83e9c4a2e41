//! A running player, which may do anything: stall, flood its output, stop reading, or die.
//!
//! A thread of its own writes to it and reads from it, and the referee only ever waits for that
//! thread with a deadline. When the game is over, the program and all that it started are killed.

use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::super::position::Direction;
#[cfg(unix)]
use super::group::Group;
use crate::budget::Interrupt;
use crate::error::Error;
use crate::words::printable;

/// No more of one answer is read, in bytes.
const LONGEST_ANSWER: u64 = 40;

/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

/// A program and its arguments, quoted as in a shell. Nothing is expanded.
#[derive(Clone)]
pub(crate) struct CommandLine {
    text: String,
    /// Never empty.
    words: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match shlex::split(text) {
            None => Err("a quotation is not closed"),
            Some(words) if words.is_empty() => Err("it names no program"),
            Some(words) => Ok(Self { text: text.to_owned(), words }),
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}

/// A way to lose without crashing into anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Forfeit {
    #[error("was late")]
    Late,
    #[error("answered `{0}`, which is no move")]
    Illegal(String),
    #[error("ended without a move")]
    Missing,
}

pub(super) struct Program {
    child: Child,
    #[cfg(unix)]
    _group: Group,
    maps: Sender<String>,
    /// Each line, and when it came.
    answers: Receiver<(String, Instant)>,
}

impl Program {
    pub(super) fn start(line: &CommandLine) -> Result<Self, Error> {
        let mut command = Command::new(&line.words[0]);
        command
            .args(&line.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        let _group = Group::around(&mut command)?;
        let mut child = command.spawn().map_err(|error| {
            Error::new(format!("`{}` cannot be started: {}", line.words[0], error.kind()))
                .help("give each program as one argument, like \"./bot --fast\"")
        })?;
        let mut input = child.stdin.take().expect("it is piped");
        let mut output = BufReader::new(child.stdout.take().expect("it is piped"));
        let ((maps, to_send), (received, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            for map in to_send {
                // A program that has closed its input may still have answered.
                let _ = input.write_all(map.as_bytes());
                let mut line = Vec::new();
                let Ok(1..) = output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)
                else {
                    return;
                };
                let _ =
                    received.send((String::from_utf8_lossy(&line).into_owned(), Instant::now()));
            }
        });
        Ok(Self {
            child,
            #[cfg(unix)]
            _group,
            maps,
            answers,
        })
    }

    /// Sends the map, and says when.
    pub(super) fn ask(&self, map: String) -> Instant {
        let now = Instant::now();
        // If the thread has ended, `answer` will find that out.
        let _ = self.maps.send(map);
        now
    }

    /// The move, and how long it took.
    pub(super) fn answer(
        &self,
        asked: Instant,
        allowance: Duration,
        interrupt: &Interrupt,
    ) -> Result<(Direction, Duration), Forfeit> {
        let (line, came) = loop {
            let left = allowance.saturating_sub(asked.elapsed());
            match self.answers.recv_timeout(left.min(GLANCE)) {
                Ok(answer) => break answer,
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Missing),
                Err(_) if left.is_zero() || interrupt.is_triggered() => return Err(Forfeit::Late),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        let (line, time) = (line.trim(), came - asked);
        match Direction::ALL.into_iter().find(|step| step.number().to_string() == line) {
            _ if time > allowance => Err(Forfeit::Late),
            Some(step) => Ok((step, time)),
            None => Err(Forfeit::Illegal(printable(line))),
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
