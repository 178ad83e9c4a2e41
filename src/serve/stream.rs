//! A call's answer is a stream of JSON lines, each sent as soon as it is known.
//!
//! The page cancels a call by hanging up. Only a write can notice that, so an empty line is sent
//! whenever there has been no other for a moment.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::calls::Call;
use crate::budget::{Interrupt, STACK};
use crate::error::Error;
use crate::solve::Options;

const PULSE: Duration = Duration::from_millis(20);

/// How long a call waits for its turn. That is time enough for a cancelled solve to end.
const PATIENCE: Duration = Duration::from_secs(2);

/// For each solve.
const BYTES: usize = 1 << 30;

static CALLS: Turns = Turns::new(16, "calls");
static SOLVES: Turns = Turns::new(4, "solves");

/// The end of the stream that a call writes to.
pub(super) struct Line {
    sender: SyncSender<String>,
    interrupt: Interrupt,
}

impl Line {
    pub(super) fn send(&self, message: impl Serialize) {
        // If nobody listens any more, the call has been interrupted.
        let _ = serde_json::to_string(&message).map(|text| self.sender.send(text));
    }

    /// Waits for a turn to solve, and runs `work` with the limits.
    pub(super) fn solve<T>(
        &self,
        time: Duration,
        work: impl FnOnce(Options) -> T,
    ) -> Result<T, Error> {
        let _turn = SOLVES.take()?;
        let options = Options::default().time_limit(Some(time)).memory_limit_bytes(Some(BYTES));
        Ok(work(options.interrupt(&self.interrupt)))
    }
}

/// The last line is `{"done": true}`, or else has `errors`.
pub(super) fn run(mut page: impl Write, call: Call) {
    let ((sender, lines), interrupt) = (mpsc::sync_channel(1), Interrupt::default());
    let line = Line { sender, interrupt: interrupt.clone() };
    let work = move || match CALLS.take().map_err(Into::into).and_then(|_turn| call.answer(&line)) {
        Ok(()) => json!({"done": true}),
        Err(stopped) => {
            let first =
                stopped.mistake().cloned().unwrap_or_else(|| Error::new(stopped.to_string()));
            json!({"errors": Vec::from_iter([&first].into_iter().chain(first.others()))})
        }
    };
    let worker = thread::Builder::new().stack_size(STACK).spawn(work);
    let relay = || -> io::Result<()> {
        // A browser would go on reading a cancelled answer, if it could use the connection again.
        let head = "HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nX-Content-Type-Options: nosniff";
        write!(page, "{head}\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n")?;
        let mut send = |text: &str, end: &str| {
            page.write_all(format!("{:x}\r\n{text}\n\r\n{end}", text.len() + 1).as_bytes())?;
            page.flush()
        };
        loop {
            match lines.recv_timeout(PULSE) {
                Err(RecvTimeoutError::Disconnected) => break,
                line => send(&line.unwrap_or_default(), "")?,
            }
        }
        let fault =
            || json!({"errors": [Error::new("this crashed, which is a fault in gridwright")]});
        let last = worker.ok().and_then(|worker| worker.join().ok()).unwrap_or_else(fault);
        send(&last.to_string(), "0\r\n\r\n")
    };
    if relay().is_err() {
        interrupt.trigger();
    }
}

/// Lets only so many run at once.
struct Turns {
    most: usize,
    of: &'static str,
    taken: Mutex<usize>,
    freed: Condvar,
}

struct Turn(&'static Turns);

impl Turns {
    const fn new(most: usize, of: &'static str) -> Self {
        Self { most, of, taken: Mutex::new(0), freed: Condvar::new() }
    }

    fn take(&'static self) -> Result<Turn, Error> {
        let Self { most, of, taken, freed } = self;
        let taken = taken.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = freed.wait_timeout_while(taken, PATIENCE, |taken| *taken == *most);
        let (mut taken, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if *taken == *most {
            let cause =
                format!("{most} {of} are under way already, which is the workbench's limit");
            return Err(Error::new(cause).help("stop one in another tab, and try again"));
        }
        *taken += 1;
        Ok(Turn(self))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *self.0.taken.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        self.0.freed.notify_one();
    }
}
